"""How many questions each slot takes from each cell of interchangeable ones: an integer programme for HiGHS."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from papers.blueprints.model import COGNITIVE_GROUPS, Blueprint

from .paper import Address, Candidate, Place

# What each departure from the blueprint's wishes costs. The costs of single questions are in `fit`.
CHAPTER_ABSENT = 2000
CHAPTER_ONLY_IN_AN_OR = 80
DIFFICULTY_POINT = 6
DIFFICULTY_POINT_PAST_TOLERANCE = 40
DIFFICULTY_TOLERANCE = 4  # points
CHAPTER_POINT = 1.2
CHAPTER_POINT_PAST_TOLERANCE = 26  # more than it costs to generate a question in place of one of the bank's
CHAPTER_TOLERANCE = 4  # points
COMPETENCY_POINT = 1.5
COGNITIVE_POINT = 0.4
OR_OTHER_CHAPTER = 14
OR_OTHER_DIFFICULTY = 7
CROWDING = 2  # a slot's questions from one chapter, or of one difficulty, beyond a fair share
UNGRADED = 30  # a level of difficulty that a slot of several questions lacks
GRADED_FROM = 4  # questions
SCARCE = 3  # for the only question of its kind, which every paper would otherwise be apt to take
JITTER = 1.5  # lets the seed choose among papers that are equally good
GOOD_ENOUGH = 12  # the search stops this close to the best possible; limits are never by time, so a seed repeats
MAX_NODES = 30

# HiGHS's own effort goes mostly into the last point or two of chapter marks: these settings halve its time.
_QUICK = {"mip_allow_restart": False, "mip_pool_soft_limit": 10} | {
    f"mip_heuristic_run_{name}": False for name in ("root_reduced_cost", "feasibility_jump", "rins")
}

Terms = list[tuple[int, float]]


@dataclass
class Cell:
    costs: dict[Address, float]  # in each slot that may take it
    members: list[Candidate] = field(default_factory=list)


@dataclass(frozen=True)
class Take:
    address: Address
    cell: int
    side: int  # 1 for the second question of an OR
    variable: int
    sample: Candidate


@dataclass(frozen=True)
class Problem:
    blueprint: Blueprint
    cells: Sequence[Cell]
    kept: Sequence[Place]
    exclusive: Sequence[Sequence[int]]  # groups of cells that give one question between them
    chapter_weights: dict[str, float]
    gaps: dict[Address, int] = field(default_factory=dict)  # how many of each slot's questions are left out

    def wanted(self, address: Address) -> tuple[int, int]:
        """The numbered questions and the alternatives that a slot still needs. Its gaps are ORs first."""
        slot, kept = self.blueprint.at(address)[1], [place for place in self.kept if place.address == address]
        alternatives = slot.alternatives - sum(place.alternative is not None for place in kept)
        gaps = self.gaps.get(address, 0)
        return slot.count - len(kept) - max(0, gaps - alternatives), max(0, alternatives - gaps)


class _Model:
    def __init__(self) -> None:
        import highspy

        self.highs = highspy.Highs()
        options = {"output_flag": False, "threads": 1, "mip_rel_gap": 0.03, "mip_abs_gap": float(GOOD_ENOUGH)}
        for name, value in (options | _QUICK).items():
            self.highs.setOptionValue(name, value)
        self.size = 0
        self.integers: list[int] = []

    def variable(self, cost: float, upper: float = math.inf, *, integer: bool = False) -> int:
        self.highs.addCol(cost, 0, upper, 0, [], [])
        if integer:
            self.integers.append(self.size)
        self.size += 1
        return self.size - 1

    def row(self, terms: Terms, low: float = -math.inf, high: float = math.inf) -> None:
        self.highs.addRow(low, high, len(terms), [index for index, _ in terms], [value for _, value in terms])

    def aim(self, terms: Terms, low: float, high: float, cost: float) -> None:
        """A wish: each unit below `low` or above `high` costs `cost`."""
        under = [(self.variable(cost), 1.0)] if low > -math.inf else []
        over = [(self.variable(cost), -1.0)] if high < math.inf else []
        self.row(terms + under + over, low, high)

    def solve(self, max_nodes: int | None = None) -> list[int] | None:
        import numpy

        self.highs.changeColsIntegrality(len(self.integers), self.integers, numpy.ones(len(self.integers), numpy.uint8))
        self.highs.setOptionValue("mip_max_nodes", max_nodes or 2**31 - 1)
        self.highs.run()
        solution = self.highs.getSolution()
        if not solution.value_valid:
            return self.solve() if max_nodes else None
        return [round(value) for value in solution.col_value]


def missing(problem: Problem) -> dict[Address, int]:
    """How many questions each slot lacks when as many as possible are placed. Empty when a paper exists."""
    model = _Model()
    model.highs.setOptionValue("mip_rel_gap", 0.0)
    model.highs.setOptionValue("mip_abs_gap", 0.0)
    by_slot = _grouped(_takes(model, problem, None), lambda take: take.address)
    gaps = {address: model.variable(1) for address, _, _ in problem.blueprint.slots()}
    for address, gap in gaps.items():
        wanted = sum(problem.wanted(address))
        model.row([*_ones(by_slot[address]), (gap, 1)], wanted, wanted)
    values = model.solve()
    assert values is not None, "leaving every slot empty is always possible"
    return {address: values[gap] for address, gap in gaps.items() if values[gap]}


def solve(problem: Problem, rng: random.Random) -> list[tuple[Take, int]]:
    """The best counts, for a problem in which nothing is `missing`."""
    model = _Model()
    takes = _takes(model, problem, rng)
    by_side = _grouped(takes, lambda take: (take.address, take.side))
    for address, _, _ in problem.blueprint.slots():
        for side, wanted in enumerate(problem.wanted(address)):
            model.row(_ones(by_side[address, side]), wanted, wanted)
        _match_alternatives(model, by_side[address, 0], by_side[address, 1], problem.wanted(address)[1])
        _vary(model, by_side[address, 0], problem.wanted(address)[0])
        _grade(model, by_side[address, 0], problem.wanted(address)[0], problem.blueprint.mix)
    _cover_chapters(model, problem, takes)
    _balance(model, problem, [take for take in takes if not take.side])
    values = model.solve(MAX_NODES)
    assert values is not None, "only the counts are hard, and they can be met"
    return [(take, values[take.variable]) for take in takes if values[take.variable]]


def _takes(model: _Model, problem: Problem, rng: random.Random | None) -> list[Take]:
    """One variable for each slot, cell and side, bounded by what the cells hold. Without `rng`, all are free."""
    wanted = {address: problem.wanted(address) for address, _, _ in problem.blueprint.slots()}
    takes = []
    for index, cell in enumerate(problem.cells):
        for address, cost in cell.costs.items():
            for side, count in enumerate(wanted[address]):
                if count > 0:
                    price = cost + SCARCE / len(cell.members) + rng.random() * JITTER if rng else 0
                    variable = model.variable(price, min(count, len(cell.members)), integer=True)
                    takes.append(Take(address, index, side, variable, cell.members[0]))
    by_cell = _grouped(takes, lambda take: take.cell)
    for index, cell in enumerate(problem.cells):
        if len(by_cell[index]) > 1:
            model.row(_ones(by_cell[index]), high=len(cell.members))
    for group in problem.exclusive:
        model.row([term for index in group for term in _ones(by_cell[index])], high=1)
    return takes


def _match_alternatives(model: _Model, mains: list[Take], alternatives: list[Take], wanted: int) -> None:
    """Each OR costs, unless the slot has a numbered question of its chapter, and of its difficulty, to go with it."""
    keys: list[tuple[Callable[[Take], Hashable], float]] = [
        (lambda take: take.sample.chapter, OR_OTHER_CHAPTER),
        (lambda take: (take.sample.chapter, take.sample.difficulty), OR_OTHER_DIFFICULTY),
    ]
    for key, cost in keys if wanted else ():
        partners = _grouped(mains, key)
        for value, group in _grouped(alternatives, key).items():
            model.aim(_ones(group) + [(take.variable, -1) for take in partners[value]], -math.inf, 0, cost)


def _vary(model: _Model, mains: list[Take], wanted: int) -> None:
    chapters = _grouped(mains, lambda take: take.sample.chapter)
    for group in chapters.values():
        model.aim(_ones(group), -math.inf, math.ceil(wanted / len(chapters)) + (wanted > 6), CROWDING)
    for group in _grouped(mains, lambda take: take.sample.difficulty).values():
        model.aim(_ones(group), -math.inf, math.ceil(wanted * 0.7), CROWDING)


def _grade(model: _Model, mains: list[Take], wanted: int, mix: dict[str, float]) -> None:
    """Each section runs from easy to hard, so that no one of them holds all that is hard in the paper."""
    for level, group in _grouped(mains, lambda take: take.sample.difficulty).items():
        if wanted >= GRADED_FROM and mix.get(str(level)):
            model.aim(_ones(group), 1, math.inf, UNGRADED)


def _cover_chapters(model: _Model, problem: Problem, takes: list[Take]) -> None:
    by_chapter = _grouped(takes, lambda take: take.sample.chapter)
    for chapter in problem.blueprint.scope:
        if by_chapter[chapter] and not any(place.main.candidate.chapter == chapter for place in problem.kept):
            model.aim(_ones(by_chapter[chapter]), 1, math.inf, CHAPTER_ABSENT)
            model.aim(_ones([t for t in by_chapter[chapter] if not t.side]), 1, math.inf, CHAPTER_ONLY_IN_AN_OR)


def _balance(model: _Model, problem: Problem, mains: list[Take]) -> None:
    """Shares of the numbered questions' marks: by difficulty, by chapter and by cognitive level."""
    blueprint = problem.blueprint
    total = sum(slot.count * slot.marks for _, _, slot in blueprint.slots())
    point, heaviest = total / 100, max(slot.marks for _, _, slot in blueprint.slots())

    def aim(key: Callable[[Candidate], str], shares: dict[str, float], cost: float, slack: float = 0) -> None:
        groups = _grouped(mains, lambda take: key(take.sample))
        for value, share in shares.items():
            kept = sum(blueprint.at(p.address)[1].marks for p in problem.kept if key(p.main.candidate) == value)
            target = total * share / sum(shares.values()) - kept
            terms = [(take.variable, blueprint.at(take.address)[1].marks) for take in groups[value]]
            low, high = (target - slack, target + slack) if slack else (math.floor(target), math.ceil(target))
            model.aim(terms, low, high, cost / point)

    aim(lambda c: c.difficulty, blueprint.mix, DIFFICULTY_POINT)
    aim(lambda c: c.difficulty, blueprint.mix, DIFFICULTY_POINT_PAST_TOLERANCE, DIFFICULTY_TOLERANCE * point)
    aim(lambda c: c.chapter, problem.chapter_weights, CHAPTER_POINT)
    offered = {take.sample.chapter for take in mains} | {place.main.candidate.chapter for place in problem.kept}
    if len(weights := {name: own for name, own in problem.chapter_weights.items() if name in offered}) > 1:
        aim(lambda c: c.chapter, weights, CHAPTER_POINT_PAST_TOLERANCE, max(CHAPTER_TOLERANCE * point, heaviest / 2))
    aim(lambda c: COGNITIVE_GROUPS.get(c.bloom_level, ""), blueprint.cognitive_mix, COGNITIVE_POINT)
    if share := blueprint.competency_target:
        kept = sum(blueprint.at(p.address)[1].marks for p in problem.kept if p.main.candidate.is_competency_based)
        terms = [(t.variable, blueprint.at(t.address)[1].marks) for t in mains if t.sample.is_competency_based]
        model.aim(terms, share * point - kept, math.inf, COMPETENCY_POINT / point)


def _ones(takes: list[Take]) -> Terms:
    return [(take.variable, 1) for take in takes]


def _grouped(takes: list[Take], key: Callable[[Take], Hashable]) -> defaultdict[Hashable, list[Take]]:
    groups = defaultdict(list)
    for take in takes:
        groups[key(take)].append(take)
    return groups
