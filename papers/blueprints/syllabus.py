"""A blueprint's chapters and topics in our syllabus's own names."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from .fields import Problem
from .model import ALL_TOPICS, Blueprint, Section, fold


@dataclass(frozen=True)
class Chapter:
    name: str
    code: str = ""
    unit: str = ""
    weight: float | None = None  # its part of its unit's marks
    other_names: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()


@dataclass(frozen=True)
class Syllabus:
    chapters: tuple[Chapter, ...]
    match_chapter: Callable[[str], str | None]
    match_topic: Callable[[str, str], str | None]  # from a chapter's name and a topic as a teacher words it

    def weights(self, blueprint: Blueprint) -> dict[str, float]:
        """Each chapter's claim on the paper. One without unit marks counts as an average one."""
        known = {chapter.name: chapter.weight for chapter in self.chapters if chapter.weight}
        average = sum(known.values()) / len(known) if known else 1.0
        return {name: round(known.get(name, average), 3) for name in blueprint.scope}


def resolve(blueprint: Blueprint, syllabus: Syllabus | None, whole: str) -> tuple[Blueprint, list[Problem]]:
    """The blueprint under the syllabus's names, and a warning for each name that has no match."""
    warnings: list[Problem] = []
    chapters = {name: _chapter(name, syllabus, warnings) for name in blueprint.scope}
    topics: dict[str, str] = {}
    scope: dict[str, tuple[str, ...]] = {}
    for written, name in chapters.items():
        found = []
        for topic in blueprint.scope[written] or (ALL_TOPICS,):
            if fold(topic) in (fold(ALL_TOPICS), fold(whole)):
                found.append(ALL_TOPICS)
            elif syllabus and syllabus.match_chapter(name):
                found.append(syllabus.match_topic(name, topic) or "")
                topics[fold(topic)] = found[-1]
                if not found[-1]:
                    message = f'"{topic}" matches no topic of {name} in the syllabus, so the whole chapter is used.'
                    warnings.append(Problem("syllabus_scope", message))
            else:
                found.append(topic)
        found = [*scope.get(name, ()), *found]
        scope[name] = (ALL_TOPICS,) if {"", ALL_TOPICS} & set(found) else tuple(dict.fromkeys(found))

    def topic_names(names: tuple[str, ...], field: str) -> tuple[str, ...]:
        matches = {name: topics.get(fold(name)) or _topic_anywhere(name, scope, syllabus) for name in names}
        for name in (name for name, match in matches.items() if not match and fold(name) not in topics):
            warnings.append(Problem(field, f'"{name}" matches no topic of these chapters in the syllabus.'))
        return tuple(dict.fromkeys(match or name for name, match in matches.items()))

    def chapter_names(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(chapters.get(name) or _chapter(name, syllabus, warnings) for name in names))

    def resolved(index: int, section: Section) -> Section:
        return (
            section
            if section.subject
            else replace(
                section,
                chapters=chapter_names(section.chapters),
                slots=tuple(replace(slot, chapters=chapter_names(slot.chapters)) for slot in section.slots),
                topic_focus=topic_names(section.topic_focus, f"sections[{index}].topic_focus"),
                skip_topics=topic_names(section.skip_topics, f"sections[{index}].skip_topics"),
            )
        )

    sections = tuple(resolved(index, section) for index, section in enumerate(blueprint.sections))
    return replace(blueprint, scope=scope, sections=sections), list(dict.fromkeys(warnings))


def strays(blueprint: Blueprint) -> list[Problem]:
    """Chapters that a section is tied to, but the paper does not cover."""
    return [
        Problem(
            f"sections[{index}].chapters",
            f"Section {section.id} draws on {name}, which is not among the paper's chapters. Add it, or take it out.",
        )
        for index, section in enumerate(blueprint.sections)
        for name in dict.fromkeys([*section.chapters, *(name for slot in section.slots for name in slot.chapters)])
        if blueprint.scope and not section.subject and name not in blueprint.scope
    ]


def _chapter(name: str, syllabus: Syllabus | None, warnings: list[Problem]) -> str:
    match = syllabus.match_chapter(name) if syllabus else name
    if not match:
        message = f'The syllabus has no chapter "{name}". Only questions filed under that very name can be used.'
        warnings.append(Problem("syllabus_scope", message))
    return match or name


def _topic_anywhere(name: str, scope: dict[str, tuple[str, ...]], syllabus: Syllabus | None) -> str | None:
    if syllabus is None:
        return name
    exact = (topic for chapter in syllabus.chapters for topic in chapter.topics if fold(topic) == fold(name))
    near = (syllabus.match_topic(chapter, name) for chapter in scope or [c.name for c in syllabus.chapters])
    return next(exact, None) or next(filter(None, near), None)
