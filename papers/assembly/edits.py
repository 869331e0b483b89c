"""Changes to single questions of a paper, and the report of what a revision changed."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, product, repeat
from typing import NotRequired, TypedDict

from questionbank.content.draft import DIFFICULTIES
from questionbank.content.markup import plain

from .fit import Pool, fitter
from .groups import shuffled
from .options import arranged, keys_used
from .paper import SET_NAMES, Candidate, Item, PaperContent
from .twins import Company

# What a replacement costs for being unlike the question it replaces, on the scale of `fit`.
OTHER_CHAPTER = 16
LAST_OF_ITS_CHAPTER = 200
DIFFICULTY_STEP = 10
OTHER_FORMAT = 100
LOADED_AT_ONCE = 8


class CannotBeDone(Exception):
    """The request is clear, but the blueprint or the bank does not allow it."""


def ranked(
    paper: PaperContent, index: int, side: int, pool: Pool, wanted: Callable[[Candidate], bool], rng: random.Random
) -> Iterator[tuple[float, Candidate]]:
    """The candidates that could replace a question, with their costs, the most like it first. `wanted` judges tags."""
    place = paper.places[index]
    old, cost_of = place.sides[side].candidate, fitter(paper.blueprint, *paper.blueprint.at(place.address))
    taken = {item.id for item in paper.items()} | set(paper.sent_back)
    alone = old.chapter in paper.blueprint.scope and not any(
        item.candidate.chapter == old.chapter and item.id != old.id for other in paper.places for item in other.sides
    )
    by_cost = defaultdict(list)
    for group in pool.grouped.groups:
        if (cost := cost_of(new := group.tags)) is not None and wanted(new) and paper.admits(new):
            if new.chapter != old.chapter:
                cost += OTHER_CHAPTER + LAST_OF_ITS_CHAPTER if alone else OTHER_CHAPTER
            if new.format != old.format:
                cost += OTHER_FORMAT
            cost += abs(rank(new) - rank(old)) * DIFFICULTY_STEP
            by_cost[cost].append(group)
    return ((cost, new) for cost in sorted(by_cost) for new in shuffled(by_cost[cost], rng) if new.id not in taken)


def replacements(paper: PaperContent, candidates: Iterable[Candidate], pool: Pool) -> Iterator[Item]:
    """Those of the candidates, in order, that are no twin of a question in the paper, the outgoing one included."""
    company, remaining = Company([item for place in paper.places for item in place.sides]), iter(candidates)
    sizes = chain([1], repeat(LOADED_AT_ONCE))  # the first is nearly always taken
    while some := list(islice(remaining, next(sizes))):
        yield from (item for item in pool.load(some) if not company.clash(item))


def put(paper: PaperContent, index: int, side: int, item: Item, rng: random.Random) -> PaperContent:
    """The paper with `item` in a place. The question it displaces will not return."""
    place = paper.places[index]
    old = place.sides[side]
    if not item.order:
        item = arranged(item, keys_used(i for other in paper.places for i in other.sides if i is not old), rng)
    gone = paper.sent_back if old.is_gap else (*paper.sent_back, old.id)
    sent_back = tuple(id for id in dict.fromkeys(gone) if id != item.id)
    return replace(paper.with_place(index, replace(place.with_side(side, item), asked=True)), sent_back=sent_back)


def lock(paper: PaperContent, index: int, locked: bool) -> PaperContent:
    if locked and any(item.is_gap for item in paper.places[index].sides):
        raise CannotBeDone(f"{paper.name_of(index)} has a gap. Fill it first.")
    return paper.with_place(index, replace(paper.places[index], locked=locked))


def move(paper: PaperContent, index: int, to: int) -> PaperContent:
    if not 0 <= to < len(paper.places) or paper.places[to].address != paper.places[index].address:
        raise CannotBeDone(f"{paper.name_of(index)} can move only among the questions of its own type and section.")
    places = list(paper.places)
    places.insert(to, places.pop(index))
    return replace(paper, places=tuple(places))


def drop_or(paper: PaperContent, index: int) -> PaperContent:
    """The paper's own pattern then has one OR fewer."""
    place = paper.places[index]
    if place.alternative is None:
        raise CannotBeDone(f"{paper.name_of(index)} has no OR.")
    if paper.parallels:
        raise CannotBeDone("Parallel sets share one pattern. Go back to one set before you take an OR out.")
    section, slot = paper.blueprint.at(place.address)
    slots = list(section.slots)
    slots[place.address[1]] = replace(slot, alternatives=slot.alternatives - 1)
    sections = list(paper.blueprint.sections)
    sections[place.address[0]] = replace(section, slots=tuple(slots))
    paper = paper.with_place(index, replace(place, alternative=None))
    return replace(paper, blueprint=replace(paper.blueprint, sections=tuple(sections)))


def lift(paper: PaperContent, name: str) -> PaperContent:
    """What was left out under that name may be drawn again."""
    return replace(paper, left_out=tuple(exclusion for exclusion in paper.left_out if exclusion.name != name))


def set_marks(paper: PaperContent, index: int, marks: float) -> PaperContent:
    place = paper.places[index]
    usual = paper.blueprint.at(place.address)[1].marks
    return paper.with_place(index, replace(place, marks=None if marks == usual else marks))


def rank(candidate: Candidate) -> int:
    return DIFFICULTIES.index(candidate.difficulty)


class QuestionSummary(TypedDict):
    id: str
    version: int | None
    chapter: str
    difficulty: str
    marks: float
    figures: NotRequired[list[str]]
    question_text: str


class Difference(TypedDict):
    """As a revision stores it, and as a paper's JSON shows it."""

    question: str  # its name: "Set B Q7 (OR)"
    set: int
    index: int
    number: str
    alternative: int
    before: QuestionSummary | None
    after: QuestionSummary | None


def differences(before: PaperContent, after: PaperContent) -> list[Difference]:
    """One entry for each printed position that holds another question, other words or other marks."""
    changes = []
    for set_index in range(1 + min(len(before.parallels), len(after.parallels))):
        old, new = before.turned_to(set_index), after.turned_to(set_index)
        of_set = f"Set {SET_NAMES[set_index]} " if set_index else ""
        for index, side in product(range(len(new.places)), (0, 1)):
            was, now = _summary(old, index, side), _summary(new, index, side)
            if was != now:
                change = Difference(
                    question=of_set + new.name_of(index, side),
                    set=set_index,
                    index=index,
                    number=str(new.numbers()[index]),
                    alternative=side,
                    before=was,
                    after=now,
                )
                changes.append(change)
    return changes


def _summary(paper: PaperContent, index: int, side: int) -> QuestionSummary | None:
    if index >= len(paper.places) or side >= len(paper.places[index].sides):
        return None
    item = paper.places[index].sides[side]
    if item.is_gap:
        return None
    summary = QuestionSummary(
        id=item.id,
        version=item.version,
        chapter=item.candidate.chapter,
        difficulty=item.candidate.difficulty,
        marks=paper.marks_of(paper.places[index]),
        question_text=item.content.text or plain(item.content.whole_text),
    )
    if figures := item.content.question_figures():
        summary["figures"] = [figure.sha256 for figure in figures]
    return summary
