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
    """The blueprint under the syllabus's names, and a warning for each name that has no match.

    `whole` is the policy's word for all the topics of a chapter.
    """
    resolver = _Resolver(blueprint, syllabus, whole)
    sections = tuple(resolver.section(index, section) for index, section in enumerate(blueprint.sections))
    return replace(blueprint, scope=resolver.scope, sections=sections), list(dict.fromkeys(resolver.warnings))


class _Resolver:
    def __init__(self, blueprint: Blueprint, syllabus: Syllabus | None, whole: str) -> None:
        self.syllabus, self.whole = syllabus, whole
        self.warnings: list[Problem] = []
        self.chapters = {name: _chapter(name, syllabus, self.warnings) for name in blueprint.scope}
        self.topics: dict[str, str] = {}  # by a topic's folded name in the scope; blank where nothing matches it
        self.scope: dict[str, tuple[str, ...]] = {}
        for written, name in self.chapters.items():
            own = [self._scope_topic(name, topic) for topic in blueprint.scope[written] or (ALL_TOPICS,)]
            topics = [*self.scope.get(name, ()), *own]
            self.scope[name] = (ALL_TOPICS,) if ALL_TOPICS in topics else tuple(dict.fromkeys(topics))

    def _scope_topic(self, chapter: str, topic: str) -> str:
        if fold(topic) in (fold(ALL_TOPICS), fold(self.whole)):
            return ALL_TOPICS
        if not (self.syllabus and self.syllabus.match_chapter(chapter)):
            return topic
        match = self.topics[fold(topic)] = self.syllabus.match_topic(chapter, topic) or ""
        if not match:
            message = f'"{topic}" matches no topic of {chapter} in the syllabus, so the whole chapter is used.'
            self.warnings.append(Problem("syllabus_scope", message))
        return match or ALL_TOPICS

    def section(self, index: int, section: Section) -> Section:
        if section.subject:  # its names are of another syllabus
            return section
        return replace(
            section,
            chapters=self._chapter_names(section.chapters),
            slots=tuple(replace(slot, chapters=self._chapter_names(slot.chapters)) for slot in section.slots),
            topic_focus=self._topic_names(section.topic_focus, f"sections[{index}].topic_focus"),
            skip_topics=self._topic_names(section.skip_topics, f"sections[{index}].skip_topics"),
        )

    def _chapter_names(self, names: tuple[str, ...]) -> tuple[str, ...]:
        matches = (self.chapters.get(name) or _chapter(name, self.syllabus, self.warnings) for name in names)
        return tuple(dict.fromkeys(matches))

    def _topic_names(self, names: tuple[str, ...], field: str) -> tuple[str, ...]:
        found = []
        for name in names:
            match = self.topics.get(fold(name)) or _topic_anywhere(name, self.scope, self.syllabus)
            if not match and fold(name) not in self.topics:
                self.warnings.append(Problem(field, f'"{name}" matches no topic of these chapters in the syllabus.'))
            found.append(match or name)
        return tuple(dict.fromkeys(found))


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
