"""Sections for a number of marks: chosen for a quick test, or scaled from a pattern's own."""

import math
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from questionbank.content.draft import LETTERS, Format

from .model import LANGUAGES, Blueprint, Section, Slot

LAST_PRIMARY_CLASS, LAST_MIDDLE_CLASS = 5, 8
# Beside these, a kind that misses its share of a 20-mark test by three marks costs about 1.
GAP_MARK = 1000
TIRED_QUESTION = 8


class Kind(NamedTuple):
    format: Format
    marks: float


@dataclass
class Supply:
    """How many questions of one kind a paper could draw."""

    total: int = 0
    fresh: int = 0  # of those, the ones that it would like to


def _usual(**shares: float) -> dict[Kind, float]:
    return {Kind(Format[name], Format[name].usual_marks): share for name, share in shares.items()}


_COMPETITIVE = _usual(MCQ=100)
_PRIMARY = _usual(MCQ=20, FILL_BLANK=20, TRUE_FALSE=15, VERY_SHORT=30, SHORT=15)
_LANGUAGE = _usual(MCQ=20, FILL_BLANK=15, VERY_SHORT=20, SHORT=25, LONG=20)
_MIDDLE = _usual(MCQ=20, FILL_BLANK=10, VERY_SHORT=20, SHORT=30, LONG=20)
_SENIOR = _usual(MCQ=22, MCQ_ASSERTION_REASON=4, VERY_SHORT=18, SHORT=27, LONG=20, CASE_STUDY=9)


def shares_for(subject: str, grade: int | None, formats: Container[str]) -> dict[Kind, float]:
    """The share of the marks that suits each kind of question, among the `formats` that the paper rules allow."""
    if grade is None:
        usual = _COMPETITIVE
    elif grade <= LAST_PRIMARY_CLASS:
        usual = _PRIMARY
    elif subject in LANGUAGES:
        usual = _LANGUAGE
    else:
        usual = _MIDDLE if grade <= LAST_MIDDLE_CLASS else _SENIOR
    allowed = {kind: share for kind, share in usual.items() if kind.format in formats}
    allowed = allowed or {Kind(form, form.usual_marks): 1 for form in Format if form in formats}
    return {kind: share / sum(allowed.values()) for kind, share in allowed.items()}


def counts_for(marks: float, shares: Mapping[Kind, float], supply: Mapping[Kind, Supply]) -> dict[Kind, int] | None:
    """As few gaps as can be, then fresh questions, then the shares. None if no counts add up to the marks."""
    kinds = list(dict.fromkeys([*shares, *supply]))

    def cost(kind: Kind, count: int) -> float:
        have = supply.get(kind, Supply())
        lacking, tired = max(0, count - have.total), max(0, min(count, have.total) - have.fresh)
        if lacking and kind not in shares:
            return math.inf
        miss = _miss(kind.marks, marks * shares.get(kind, 0), count)
        return GAP_MARK * lacking * kind.marks + TIRED_QUESTION * tired + miss

    counts = _cheapest(marks, [(kind.marks, partial(cost, kind)) for kind in kinds])
    return None if counts is None else {kind: count for kind, count in zip(kinds, counts, strict=True) if count}


def sections_of(slots: Sequence[Slot], like: Section) -> tuple[Section, ...]:
    """The objective questions in one section, then one for each written format. Each has the limits of `like`."""
    order = sorted(Format, key=lambda form: (form.response_type == "written", form.usual_marks))

    def title(slot: Slot) -> str:
        return slot.format.label if slot.format.response_type == "written" else "Objective questions"

    in_order = sorted(slots, key=lambda slot: (order.index(slot.format), slot.marks))
    runs = [(name, tuple(run)) for name, run in groupby(in_order, title)]
    return tuple(replace(like, id=id, title=name, slots=run) for id, (name, run) in zip(LETTERS, runs, strict=False))


def rescaled_slots(blueprint: Blueprint, total: float) -> list[Slot] | None:
    """Each of its slots, in order, so that it keeps its share of the new total. One may be left with no questions.

    None if its questions' marks cannot add up to that total.
    """
    slots = [slot for _, _, slot in blueprint.slots()]
    ratio = total / sum(slot.total for slot in slots)
    answered = _cheapest(total, [(slot.marks, partial(_miss, slot.marks, slot.total * ratio)) for slot in slots])
    return None if answered is None else list(map(_with_answers, slots, answered))


def _with_answers(slot: Slot, attempt: int) -> Slot:
    """A choice stays a choice, in proportion."""
    ratio = attempt / slot.attempt
    count = attempt + math.ceil((slot.count - slot.attempt) * ratio)
    return replace(slot, count=count, attempt=attempt, alternatives=min(count, round(slot.alternatives * ratio)))


def _miss(each: float, target: float, count: int) -> float:
    return (each * count - target) ** 2 / (target + 2)


def _cheapest(total: float, kinds: Sequence[tuple[float, Callable[[int], float]]]) -> list[int] | None:
    """How many of each kind add up to `total` at the least cost. A kind is its marks, and the cost of a count."""
    unit = 1 if total % 1 == 0 and all(marks % 1 == 0 for marks, _ in kinds) else 0.5
    goal = round(total / unit)
    best: dict[int, tuple[float, list[int]]] = {0: (0, [])}  # by the units used so far
    for marks, cost_of in kinds:
        step = round(marks / unit)
        costs = [cost_of(count) for count in range(goal // step + 1)]
        reached: dict[int, tuple[float, list[int]]] = {}
        for used, (so_far, counts) in best.items():
            for count in range((goal - used) // step + 1):
                now = used + count * step
                if so_far + costs[count] < reached.get(now, (math.inf,))[0]:
                    reached[now] = so_far + costs[count], [*counts, count]
        best = reached
    return best[goal][1] if goal in best else None
