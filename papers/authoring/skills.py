"""A skill is an idea that belongs to no one class. `books.toml` says which chapters of which books teach it."""

import importlib
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from questionbank.content.draft import Format

from .family import BLANK, MCQ, VERY_SHORT, Chapter, Dice, Family, WorkedQuestion, Writer, mcq, need

FACT = (MCQ, BLANK)  # worded with a blank
EITHER = (MCQ, VERY_SHORT)
WORDS, DEGREES, RUPEES = "{}", "${}°$", "₹{}"
CM, SQ_CM, CU_CM, METRES, SQ_M = "${}$ cm", "${}$ cm²", "${}$ cm³", "${}$ m", "${}$ m²"
BOOKS = Path(__file__).parent / "families" / "books.toml"


def ask(text: str, answer: Any, wrong: Sequence[Any], *steps: str, check: Any, **more: Any) -> WorkedQuestion:
    """A question that reads as well with its options as without them."""
    return replace(mcq(text, answer, wrong, "", check=check, **more), steps=steps)


def _in_format(write: Writer, form: Format, r: Dice) -> WorkedQuestion:
    """A question of one step earns more marks by being asked again, with other numbers, as parts (a), (b) and (c)."""
    question = write(r)
    if form.response_type != "written":
        return replace(question, steps=[" ".join(question.steps)] if question.steps else [])
    if len(question.steps) != 1:
        return question
    parts = dict(zip("abc", [question, *(write(r) for _ in range(int(form.usual_marks) - 1))], strict=False))
    need(len({part.answer for part in parts.values()}) == len({part.text for part in parts.values()}) == len(parts))
    return WorkedQuestion(
        "\n".join(f"({label}) {part.text}" for label, part in parts.items()),
        [f"({label}) {part.steps[0]}" for label, part in parts.items()],
        "; ".join(f"({label}) {part.answer}" for label, part in parts.items()),
        confirmed=all(part.confirmed for part in parts.values()),
    )


@dataclass(frozen=True)
class Skill:
    name: str  # part of the id of each of its families, so it never changes
    formats: tuple[Format, ...]
    difficulty: str
    bloom_level: str
    write: Writer

    @cached_property
    def writers(self) -> dict[Format, Writer]:
        return {form: partial(_in_format, self.write, form) for form in self.formats}


@dataclass
class Skills:
    """Those of one module."""

    found: list[Skill] = field(default_factory=list)

    def add(
        self, name: str, formats: Format | tuple[Format, ...], difficulty: str, bloom_level: str = "apply"
    ) -> Callable[[Writer], Writer]:
        def keep(write: Writer) -> Writer:
            forms = formats if isinstance(formats, tuple) else (formats,)
            self.found.append(Skill(name, forms, difficulty, bloom_level, write))
            return write

        return keep


def _skills_named(entry: str) -> list[Skill]:
    """An entry is a module under `families`, or "module: name name" for some of it. Class 10's families serve too."""
    module_name, _, names = entry.partition(":")
    by_name = {skill.name: skill for skill in _skills_in(module_name)}
    return [by_name[name] for name in names.split() or by_name]


@cache
def _skills_in(module_name: str) -> list[Skill]:
    package = "" if "." in module_name else "middle."
    module = importlib.import_module(f"papers.authoring.families.{package}{module_name}")
    if not isinstance(chapter := vars(module).get("chapter"), Chapter):
        return list(module.skills.found)
    return [
        Skill(f.id.rpartition(".")[2], (f.format,), f.difficulty, f.bloom_level, f.writer) for f in chapter.families
    ]


def families_of_books(grade: int) -> Iterator[Family]:
    """A family for each format of each skill of each chapter. In one book, all those of a skill count as one idea."""
    for book, chapters in tomllib.loads(BOOKS.read_text(encoding="utf-8"))[str(grade)].items():
        first_ids: dict[Writer, str] = {}
        for key, (chapter, *entries) in chapters.items():
            for skill in (skill for entry in entries for skill in _skills_named(entry)):
                for form, writer in skill.writers.items():
                    id = f"mathematics.{grade}.{book}.{key}.{skill.name}.{form.lower()}"
                    first_id = first_ids.setdefault(skill.write, id)
                    yield Family(
                        id=id,
                        subject="Mathematics",
                        grade=grade,
                        chapter=chapter,
                        topic="",
                        format=form,
                        difficulty=skill.difficulty,
                        bloom_level=skill.bloom_level,
                        writer=writer,
                        akin_to="" if first_id == id else first_id,
                        book=book,
                    )
