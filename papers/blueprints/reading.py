"""Both file shapes to a `Blueprint`. The shape is told by its keys, since real files misstate their version."""

import re
from dataclasses import dataclass, field
from typing import Any

from questionbank.content.draft import DIFFICULTIES, LETTERS, MOST_MARKS, Format, written_format
from questionbank.content.numerals import class_in

from .fields import Fields, Problem, tidy
from .model import ALL_CHAPTERS, COGNITIVE_GROUPS, FORMAT_CODES, USUAL_MIX, Blueprint, Section, Slot, fold

SCHEMA_VERSIONS = ("1.0", "1.1")
MAX_QUESTIONS = 500
MAX_SECTIONS = 26
MAX_MARKS = 1000
_FORMAT_NAMES = {
    **{fold(name): form for form in Format for name in (form.value, form.label, FORMAT_CODES[form])},
    "assertion reason": Format.MCQ_ASSERTION_REASON,
    "case based": Format.CASE_STUDY,
}


@dataclass(frozen=True)
class StatedSlot:
    """What a file says of one slot, before it is made sense of: the policy's checks are about this."""

    path: str
    section: str
    format: str
    choice: str  # "" for none
    provided: int
    attempt: int
    choice_provided: int | None
    choice_attempt: int | None


@dataclass
class StatedBlueprint:
    """A blueprint with what its file or form said, and what was wrong there."""

    blueprint: Blueprint
    schema_version: str
    problems: list[Problem]
    stated: list[StatedSlot] = field(default_factory=list)
    scope_field: str = "syllabus_scope"
    total_field: str = "total_marks"
    every_chapter: bool = False


def is_blueprint(data: dict[str, Any]) -> bool:
    """A policy has no sections, and a paper's sections hold questions."""
    sections = data.get("sections")
    return isinstance(sections, list) and not any(isinstance(s, dict) and "questions" in s for s in sections)


def read_blueprint(data: dict[str, Any]) -> StatedBlueprint:
    """Never fails: whatever cannot be read is among the problems."""
    problems: list[Problem] = []
    root = Fields(data, "", problems)
    version = root.text("schema_version")
    version = "1.0" if version == "1" else version
    if version not in SCHEMA_VERSIONS:
        root.note("schema_version", f'is {version or "missing"}. Set it to "1.0" or "1.1".')
    head = root.child("exam_metadata" if "exam_metadata" in root.data else "metadata")
    scope, scope_field = _scope(root.child("syllabus_scope"))
    every_chapter = ALL_CHAPTERS in scope
    stated: list[StatedSlot] = []
    preferences = root.child("advisory_preferences")
    blueprint = Blueprint(
        exam=head.text("board") or head.text("exam") or "CBSE",
        grade=_grade(head),
        subject=head.text("subject", required=True),
        subject_code=head.text("subject_code"),
        exam_type=head.text("exam_type") or head.text("assessment_type") or "Test",
        total_marks=head.number("total_marks", 0.5, MAX_MARKS, step=0.5, required=True) or 0,
        duration_minutes=head.whole("duration_minutes", 1, 600),
        academic_year=head.text("academic_year"),
        negative_marks=head.number("negative_marks", 0, 10) or 0,
        scope={} if every_chapter else scope,
        sections=_sections(root, stated),
        mix=_percentages(preferences.child("difficulty_mix"), DIFFICULTIES, exact=True) or USUAL_MIX.copy(),
        cognitive_mix=_percentages(
            preferences.child("cognitive_mix_target"), tuple(dict.fromkeys(COGNITIVE_GROUPS.values()))
        ),
        audited_only=root.flag("audited_only"),
        note=root.text("special_note", limit=2000),
    )
    return StatedBlueprint(blueprint, version, problems, stated, scope_field, head.name("total_marks"), every_chapter)


def as_stated(blueprint: Blueprint) -> StatedBlueprint:
    """A blueprint that came from no file, in the terms that a file of the newest shape would use."""
    stated = []
    for (section_index, slot_index), section, slot in blueprint.slots():
        path = f"sections[{section_index}]" + ("" if section.is_uniform else f".slots[{slot_index}]")
        has_choice = bool(slot.choice_type)
        stated.append(
            StatedSlot(
                path=path,
                section=section.id,
                format=slot.format,
                choice=slot.choice_type,
                provided=slot.count,
                attempt=slot.attempt,
                choice_provided=slot.printed if has_choice else None,
                choice_attempt=slot.attempt if has_choice else None,
            )
        )
    return StatedBlueprint(
        blueprint,
        schema_version=SCHEMA_VERSIONS[-1],
        problems=_section_problems(blueprint.sections, len(blueprint.sections)),
        stated=stated,
        scope_field="syllabus_scope.chapters",
        total_field="metadata.total_marks",
        every_chapter=not blueprint.scope,
    )


def _grade(head: Fields) -> int | None:
    return class_in(str(head.data.get("class", ""))) or head.whole("class", 1, 12)


def _percentages(fields: Fields, keys: tuple[str, ...], *, exact: bool = False) -> dict[str, float]:
    shares = {key: fields.number(key, 0, 100) or 0 for key in keys} if fields.data else {}
    if exact and shares and abs(sum(shares.values()) - 100) > 1:
        message = f"{', '.join(keys)} add up to {sum(shares.values()):g}%. Make them add up to 100."
        fields.problems.append(Problem(fields.path, message))
    return shares if any(shares.values()) else {}


def _scope(fields: Fields) -> tuple[dict[str, tuple[str, ...]], str]:
    check = "SYLLABUS_SCOPE_ENFORCEMENT"

    def topics(owner: Fields, values: Any, key: str) -> tuple[str, ...]:
        return owner.names_in([values] if isinstance(values, str) else values or [], key, check)

    chapters = fields.data.get("chapters")
    if isinstance(chapters, list) and any(isinstance(chapter, dict) for chapter in chapters):
        scope: dict[str, tuple[str, ...]] = {}
        for chapter in fields.children("chapters"):
            name = chapter.text("chapter_name", required=True)
            scope[name] = scope.get(name, ()) + topics(chapter, chapter.data.get("topics"), "topics")
        return {name: found for name, found in scope.items() if name}, fields.name("chapters")
    key = "chapters" if chapters is not None else "chapters_included"
    by_chapter = {fold(tidy(name)): values for name, values in fields.child("topics").data.items()}
    names = fields.names(key, check)
    return {name: topics(fields, by_chapter.get(fold(name)), f"topics.{name}") for name in names}, fields.name(key)


def _sections(root: Fields, stated: list[StatedSlot]) -> tuple[Section, ...]:
    entries = root.children("sections")
    sections = tuple(_section(entry, letter, stated) for entry, letter in zip(entries, LETTERS, strict=False))
    root.problems += _section_problems(sections, len(entries))
    return sections


def _section_problems(sections: tuple[Section, ...], stated_count: int) -> list[Problem]:
    problems = []
    if not 1 <= stated_count <= MAX_SECTIONS:
        message = f"A paper has from 1 to {MAX_SECTIONS} sections; this one has {stated_count}."
        problems.append(Problem("sections", message))
    ids = [section.id.casefold() for section in sections]
    for index, section in enumerate(sections):
        if ids[index] in ids[:index]:
            message = f"Two sections are called {section.id}. Give each its own letter."
            problems.append(Problem(f"sections[{index}].section_id", message))
    printed = sum(slot.printed for section in sections for slot in section.slots)
    if printed > MAX_QUESTIONS:
        problems.append(
            Problem("sections", f"These come to {printed} questions. A paper holds at most {MAX_QUESTIONS}.")
        )
    return problems


def section_id_in(written: str) -> str:
    """The "B" of "Section B"."""
    return re.sub(r"(?i)^section\s+", "", written)


def _section(fields: Fields, letter: str, stated: list[StatedSlot]) -> Section:
    section_id = section_id_in(fields.text("section_id", limit=20)) or letter
    source = fields.child("source")
    mixed = fields.children("slots")
    return Section(
        id=section_id,
        title=fields.text("title"),
        slots=tuple(_slot(entry, section_id, stated, own_chapters=bool(mixed)) for entry in mixed or [fields]),
        subject=fields.text("subject"),
        chapters=fields.names("chapters"),
        topic_focus=fields.names("topic_focus", "TOPIC_SCOPE_ENFORCEMENT"),
        levels=tuple(
            level.lower().replace("yze", "yse")
            for level in fields.names("cognitive_level_hint", "COGNITIVE_DISTRIBUTION")
        ),
        natures=tuple(n.upper() for n in fields.names("allowed_question_natures", "QUESTION_NATURE_BALANCE")),
        skip_topics=fields.names("skip_topics"),
        batch=source.whole("batch", 1, 2**31 - 1),
        year=source.whole("year", 1900, 2200),
        label=source.text("label"),
        vi_alternative=fields.flag("vi_alternative") or fields.flag("accessibility"),
    )


def _slot(fields: Fields, section_id: str, stated: list[StatedSlot], *, own_chapters: bool) -> Slot:
    name = fields.text("question_format", required=True)
    known = _FORMAT_NAMES.get(fold(name))
    marks = fields.number("marks_per_question", 0.5, MOST_MARKS, step=0.5, required=known is None)
    count = fields.whole("questions_provided", 1, MAX_QUESTIONS, required=True) or 1
    choice = fields.child("internal_choice")
    kind = fold(choice.text("type")).upper().replace(" ", "_")
    kind = "" if kind == "NONE" else kind
    provided = choice.whole("provided", 0, 2 * MAX_QUESTIONS) if kind else None
    choice_attempt = choice.whole("attempt", 0, MAX_QUESTIONS) if kind else None
    attempt = fields.whole("questions_attempt", 1, MAX_QUESTIONS) or choice_attempt or count
    stated.append(StatedSlot(fields.path, section_id, known or name, kind, count, attempt, provided, choice_attempt))
    form = known or written_format(marks)
    return Slot(
        format=form,
        marks=marks or form.usual_marks,
        count=count,
        attempt=attempt,
        alternatives=min(count, max(0, (provided or 0) - count)),  # the surplus are ORs, whatever the type says
        kind=fields.text("kind").lower(),
        word_limit=fields.whole("word_limit", 1, 5000),
        part_marks=_part_marks(fields, marks or form.usual_marks),
        chapters=fields.names("chapters") if own_chapters else (),
    )


def _part_marks(fields: Fields, marks: float) -> tuple[float, ...]:
    written = fields.text("part_marks")
    parts = part_marks_in(written)
    if written and sum(parts) != marks:
        fields.note("part_marks", f'is {written}. Write marks that add up to {marks:g}, as in "1+1+2".')
        return ()
    return parts


def part_marks_in(written: str) -> tuple[float, ...]:
    """The marks in "1+1+2"; none for anything else."""
    is_sum = re.fullmatch(r"[0-9]{1,2}(\.5)?( ?\+ ?[0-9]{1,2}(\.5)?)+", written)
    return tuple(float(part) for part in written.split("+")) if is_sum else ()
