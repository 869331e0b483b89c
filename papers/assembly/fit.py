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
LAST_TIME = 1000  # an idea of the last short test: in one, a single question moves the mix by ten points
OFF_FOCUS = 8
OFF_FOCUS_ON_A_WORKSHEET = 500
OFF_TOPICS = 6
NO_ANSWER = 20
OFF_LEVEL = 3
NEVER_SET = 4  # not from a real paper
RECALL = 3
FIRST_BOARD_CLASS = 9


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
    skipped = frozenset(section.skip_topics)
    listed = {name: frozenset(topics) for name, topics in blueprint.scope.items() if ALL_TOPICS not in topics}
    formats = formats_for(slot)
    reserved = set() if slot.kind else {other.kind for _, _, other in blueprint.slots()} - {""}
    any_marks = slot.format.response_type != "written"

    def is_for_other_marks(candidate: Candidate) -> bool:
        return not any_marks and candidate.marks not in (None, slot.marks)

    def may_stand(candidate: Candidate) -> bool:
        return (
            candidate.format in formats
            and (not chapters or candidate.chapter in chapters)
            and candidate.kind not in reserved  # a letter is no answer to a question on a poem
            and (not is_for_other_marks(candidate) or _may_remark(candidate, slot))
            and _from_source(candidate, section, slot)
            and (candidate.audited or not blueprint.audited_only)
            and skipped.isdisjoint(candidate.topics)
        )

    def cost(candidate: Candidate) -> float | None:
        if not may_stand(candidate):
            return None
        total = candidate.cost
        if is_for_other_marks(candidate) or candidate.format != slot.format:
            total += STAND_IN
        if (blueprint.grade or 0) >= FIRST_BOARD_CLASS and not candidate.from_a_paper and not candidate.family:
            total += NEVER_SET + (RECALL if candidate.bloom_level == "remember" else 0)
        if section.topic_focus and set(section.topic_focus).isdisjoint(candidate.topics):
            total += OFF_FOCUS_ON_A_WORKSHEET if blueprint.is_worksheet else OFF_FOCUS
        return _with_preferences(total, candidate, section, listed.get(candidate.chapter))

    return cost


def _with_preferences(cost: float, candidate: Candidate, section: Section, topics: frozenset[str] | None) -> float:
    """`topics` are those that the blueprint lists for the candidate's chapter."""
    if candidate.recent:
        cost += RECENT
    if not candidate.has_answer:
        cost += NO_ANSWER
    if topics and topics.isdisjoint(candidate.topics):
        cost += OFF_TOPICS
    if section.levels and candidate.bloom_level not in section.levels:
        cost += OFF_LEVEL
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
