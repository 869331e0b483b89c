"""Questions that cannot be computed. They are data: a TOML file for each chapter, with a table for each question."""

import tomllib
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from papers.diagrams.drawing import read_spec
from questionbank.content.draft import LETTERS, Format

from .chemistry import with_subscripts
from .family import ASSERTION_OPTIONS, Family, WorkedQuestion

FORMATS = {
    "mcq": Format.MCQ,
    "assertion": Format.MCQ_ASSERTION_REASON,
    "very_short": Format.VERY_SHORT,
    "short": Format.SHORT,
    "long": Format.LONG,
    "case": Format.CASE_STUDY,
}


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    tags: tuple[str, str, str]  # topic, difficulty and Bloom level
    text: str
    points: list[str] = []  # the value points, which share the marks; of a choice, the one line that explains it
    options: list[str] = []  # the right one first
    reason: str = ""
    key: Literal["A", "B", "C", "D"] | None = None  # of an assertion
    parts: list[list[str]] = []  # of a case: each is its question, then its value points
    figure: dict[str, Any] | None = None
    answer_figure: dict[str, Any] | None = None
    spoken: str = ""
    akin_to: str = ""  # a question that would give this one away: its name in this file, or a family's id

    def question(self) -> WorkedQuestion:
        text, options = self.text, [*map(with_subscripts, self.options)]
        if self.key:
            text = f"Assertion (A): {self.text}\nReason (R): {self.reason}"
            options = [ASSERTION_OPTIONS[LETTERS.index(self.key)]]
        parts = ([*map(with_subscripts, part)] for part in self.parts)
        return WorkedQuestion(
            with_subscripts(text),
            [*map(with_subscripts, self.points)],
            answer=options[0] if options else "",
            wrong=options[1:],
            parts=[WorkedQuestion(asked, points) for asked, *points in parts],
            figure=read_spec(self.figure) if self.figure else None,
            answer_figure=read_spec(self.answer_figure) if self.answer_figure else None,
            spoken=with_subscripts(self.spoken),
        )


def families_in(path: Path, subject: str, grade: int) -> list[Family]:
    document = tomllib.loads(path.read_text(encoding="utf-8"))
    chapter, prefix = document.pop("chapter"), document.pop("ids_start_with")

    def family(name: str, form: Format, entry: Entry) -> Family:
        topic, difficulty, bloom_level = entry.tags
        is_in_this_file = entry.akin_to and "." not in entry.akin_to
        return Family(
            id=prefix + name,
            subject=subject,
            grade=grade,
            chapter=chapter,
            topic=topic,
            format=form,
            difficulty=difficulty,
            bloom_level=bloom_level,
            writer=lambda _: entry.question(),
            akin_to=prefix + entry.akin_to if is_in_this_file else entry.akin_to,
            is_favoured=entry.figure is not None,
            is_fixed=True,
        )

    return [
        family(name, FORMATS[kind], Entry.model_validate(entry))
        for kind, entries in document.items()
        for name, entry in entries.items()
    ]
