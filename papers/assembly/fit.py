"""Whether a question may stand in a slot, and how well it suits it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from papers.blueprints.model import ALL_TOPICS, Blueprint, Section, Slot
from questionbank.content.draft import Format

from .groups import Grouped, grouped
from .paper import Candidate, Item

# Costs of one question, on the solver's scale, where a point off the difficulty target costs 6.
STAND_IN = 60  # assertion-reason for a plain MCQ, or a question set for one mark more or less
RECENT = 40
OFF_FOCUS = 8
OFF_TOPICS = 6
NO_ANSWER = 4
OFF_LEVEL = 3


@dataclass(frozen=True)
class Pool:
    """The questions on offer. Their words are fetched only for those that are about to be used."""

    candidates: Iterable[Candidate]
    load: Callable[[Sequence[Candidate]], list[Item]]
    on_passage: Callable[[str], set[str]] = lambda passage: set()  # the ids of the questions that share one

    @cached_property
    def grouped(self) -> Grouped:
        return grouped(self.candidates)


def fitter(blueprint: Blueprint, section: Section, slot: Slot) -> Callable[[Candidate], float | None]:
    """A function that gives a candidate's cost in this slot, or None where it may not stand there."""
    chapters = frozenset(blueprint.chapters_for(section, slot))
    skipped, focus = frozenset(section.skip_topics), frozenset(section.topic_focus)
    listed = {name: frozenset(topics) for name, topics in blueprint.scope.items() if ALL_TOPICS not in topics}
    formats = formats_for(slot)
    reserved = set() if slot.kind else {other.kind for _, _, other in blueprint.slots()} - {""}
    any_marks = slot.format.response_type != "written"

    def cost(candidate: Candidate) -> float | None:
        if candidate.format not in formats or (chapters and candidate.chapter not in chapters):
            return None
        if candidate.kind in reserved:  # a letter is no answer to a question on a poem
            return None
        remarked = not any_marks and candidate.marks not in (None, slot.marks)
        if (remarked and not _may_remark(candidate, slot)) or not _from_source(candidate, section, slot):
            return None
        if (blueprint.audited_only and not candidate.audited) or not skipped.isdisjoint(candidate.topics):
            return None
        topics = listed.get(candidate.chapter)
        return (
            candidate.cost
            + STAND_IN * (remarked or candidate.format != slot.format)
            + RECENT * candidate.recent
            + NO_ANSWER * (not candidate.has_answer)
            + OFF_FOCUS * bool(focus and focus.isdisjoint(candidate.topics))
            + OFF_TOPICS * bool(topics and topics.isdisjoint(candidate.topics))
            + OFF_LEVEL * bool(section.levels and candidate.bloom_level not in section.levels)
        )

    return cost


def formats_for(slot: Slot) -> tuple[Format, ...]:
    return (Format.MCQ, Format.MCQ_ASSERTION_REASON) if slot.format == Format.MCQ else (slot.format,)


def _may_remark(candidate: Candidate, slot: Slot) -> bool:
    """A slot with unusual marks may take a question of nearly those marks, unless its parts fix them."""
    unusual = slot.marks != slot.format.usual_marks and slot.format != Format.CASE_STUDY
    return unusual and not candidate.part_marks and abs((candidate.marks or 0) - slot.marks) <= 1


def _from_source(candidate: Candidate, section: Section, slot: Slot) -> bool:
    return (
        (not section.subject or candidate.subject == section.subject)
        and (section.year is None or candidate.year == section.year)
        and (section.batch is None or section.batch in candidate.batches)
        and (not section.label or section.label.casefold() in map(str.casefold, candidate.labels))
        and (not slot.kind or candidate.kind == slot.kind)
        and (not slot.part_marks or sorted(candidate.part_marks) == sorted(slot.part_marks))
    )
