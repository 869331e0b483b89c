"""Group the candidates into cells, solve for counts, draw within the cells, and put the questions in order."""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from papers.blueprints.model import COGNITIVE_GROUPS, Blueprint
from questionbank.content.draft import DIFFICULTIES, Format

from . import gaps, solver
from .fit import Pool, fitter, formats_for
from .groups import Group, Grouped, grouped
from .options import spread_keys
from .paper import Address, Candidate, Item, Place
from .passages import by_passage, gathered
from .shortage import Short, shortage
from .solver import Cell, Problem, Take
from .twins import Company

SPARES = 2  # fetched with each cell's draw, in case some are twins
Drawn = dict[tuple[Address, int], list[Item]]


def assemble(
    blueprint: Blueprint,
    pool: Pool,
    seed: int,
    *,
    kept: dict[int, Place] | None = None,
    chapter_weights: dict[str, float] | None = None,
    with_gaps: bool = False,
) -> tuple[Place, ...]:
    """A paper's questions, with each of `kept` at its index. When no paper exists it raises `Short`, or leaves gaps.

    Twins show only once their words are read. Those that stop a draw become constraints, and it is solved again.
    """
    rng, kept = random.Random(seed), kept or {}
    held = [item for place in kept.values() for item in place.sides]
    barred = {item.id for item in held}
    families = {item.candidate.family for item in held} - {""}
    fitting = _fitting(blueprint, pool.grouped.where(lambda tags: tags.family not in families).without(barred))
    weights = chapter_weights or dict.fromkeys(blueprint.scope, 1.0)
    twins: set[frozenset[str]] = set()
    while True:
        cells = _cells(blueprint, fitting, barred, {id for pair in twins for id in pair})
        problem = Problem(blueprint, cells, list(kept.values()), _exclusive(cells, twins), weights)
        lacking = solver.missing(problem)
        if lacking and not with_gaps:
            have = _count((cell.costs, len(cell.members)) for cell in fitting)
            have += Counter(place.address for place in kept.values() for _ in place.sides)
            raise Short([shortage(blueprint, address, count, have[address]) for address, count in lacking.items()])
        drawn, clashes = _draw(solver.solve(replace(problem, gaps=lacking), rng), cells, pool, held, rng)
        if drawn is not None:
            _gather(blueprint, drawn, pool, held, rng)
            places = gaps.balanced(blueprint, _in_order(blueprint, drawn, kept, rng), weights)
            return tuple(spread_keys(gaps.numbered(places), rng))
        for newcomer, member in clashes:
            if member is newcomer or newcomer.candidate.is_practice or any(member is item for item in held):
                barred.add(newcomer.id)
            else:
                twins.add(frozenset((newcomer.id, member.id)))


def availability(blueprint: Blueprint, candidates: Iterable[Candidate]) -> Counter[Address]:
    """How many candidates each slot could take."""
    return _count((costs, len(group.ids)) for group, costs in _with_costs(blueprint, grouped(candidates)))


def _count(sizes: Iterable[tuple[Iterable[Address], int]]) -> Counter[Address]:
    counts: Counter[Address] = Counter()
    for addresses, size in sizes:
        counts.update(dict.fromkeys(addresses, size))
    return counts


def _with_costs(blueprint: Blueprint, candidates: Grouped) -> Iterator[tuple[Group, dict[Address, float]]]:
    """The groups that some slot can take, with their cost in each such slot."""
    fitters = defaultdict(list)
    for address, section, slot in blueprint.slots():
        for form in formats_for(slot):
            fitters[form].append((address, fitter(blueprint, section, slot)))
    for group in candidates.groups:
        costs = {address: cost for address, fit in fitters[group.tags.format] if (cost := fit(group.tags)) is not None}
        if costs:
            yield group, costs


def _fitting(blueprint: Blueprint, candidates: Grouped) -> list[Cell]:
    """The candidates that some slot can take, in cells so that the solver could not tell two of a cell apart."""
    cells: dict[Hashable, Cell] = {}
    for group, costs in _with_costs(blueprint, candidates):
        key = (_kind(blueprint, group.tags), group.tags.family, *costs.items())
        cells.setdefault(key, Cell(costs)).members.extend(group)
    return list(cells.values())


def _kind(blueprint: Blueprint, candidate: Candidate) -> Hashable:
    level = COGNITIVE_GROUPS.get(candidate.bloom_level) if blueprint.cognitive_mix else None
    is_competency_based = candidate.is_competency_based if blueprint.competency_target else None
    return candidate.chapter, candidate.difficulty, level, is_competency_based


def _cells(blueprint: Blueprint, fitting: list[Cell], barred: set[str], twinned: set[str]) -> list[Cell]:
    """A known twin gets a cell of its own. A cell is left out where enough of its kind suit every slot better."""
    cells: list[Cell] = []
    better: dict[Hashable, list[Cell]] = defaultdict(list)
    printed = {address: slot.printed for address, _, slot in blueprint.slots()}
    apart = barred | twinned
    for cell in sorted(fitting, key=lambda cell: sum(cell.costs.values())):
        rivals = better[_kind(blueprint, cell.members[0]), *cell.costs]
        ahead = sum(len(r.members) for r in rivals if all(r.costs[a] <= cost for a, cost in cell.costs.items()))
        if ahead >= sum(count for address, count in printed.items() if address in cell.costs):
            continue
        cells += [Cell(cell.costs, [c]) for c in cell.members if c.id in twinned and c.id not in barred]
        if rest := [c for c in cell.members if c.id not in apart]:
            cells.append(Cell(cell.costs, rest))
            if not rest[0].family:
                rivals.append(cells[-1])
    return cells


def _exclusive(cells: list[Cell], twins: set[frozenset[str]]) -> list[list[int]]:
    families = defaultdict(list)
    for index, cell in enumerate(cells):
        families[cell.members[0].family].append(index)
    alone = {cell.members[0].id: index for index, cell in enumerate(cells)}
    pairs = sorted(sorted(alone[id] for id in pair) for pair in twins if pair <= alone.keys())
    return [group for family, group in families.items() if family] + pairs


def _draw(
    counts: list[tuple[Take, int]], cells: list[Cell], pool: Pool, held: list[Item], rng: random.Random
) -> tuple[Drawn | None, list[tuple[Item, Item]]]:
    """The questions for each slot and side; or None, and the twins that made a cell run out."""
    needs: Counter[int] = Counter()
    for take, count in counts:
        needs[take.cell] += count
    hands = {
        index: rng.sample(cells[index].members, min(len(cells[index].members), 2 * need + SPARES))
        for index, need in needs.items()
    }
    items = {item.id: item for item in pool.load([candidate for hand in hands.values() for candidate in hand])}
    company, blocking = Company(held), []
    chosen: dict[int, list[Item]] = defaultdict(list)
    for index in sorted(hands, key=lambda index: len(hands[index]) - needs[index]):  # the tightest cells first
        clashes = []
        for item in (items[candidate.id] for candidate in hands[index]):
            if len(chosen[index]) == needs[index]:
                break
            if member := company.clash(item):
                clashes.append((item, member))
            else:
                company.add(item)
                chosen[index].append(item)
        if len(chosen[index]) < needs[index]:
            blocking += clashes
    if blocking:
        return None, blocking
    drawn: Drawn = defaultdict(list)
    for take, count in counts:
        drawn[take.address, take.side] += [chosen[take.cell].pop() for _ in range(count)]
    return drawn, []


def _gather(blueprint: Blueprint, drawn: Drawn, pool: Pool, held: list[Item], rng: random.Random) -> None:
    for address, section, slot in blueprint.slots():
        others = [*held, *(item for key, items in drawn.items() if key != (address, 0) for item in items)]
        drawn[address, 0] = gathered(drawn[address, 0], others, pool, fitter(blueprint, section, slot), rng)


def _in_order(blueprint: Blueprint, drawn: Drawn, kept: dict[int, Place], rng: random.Random) -> list[Place]:
    places: list[Place] = []
    for address, _, slot in blueprint.slots():
        mains = rng.sample(drawn[address, 0], len(drawn[address, 0]))
        mains.sort(key=lambda item: (item.content.format == Format.MCQ_ASSERTION_REASON, _rank(item)))
        own, gap = [place for place in kept.values() if place.address == address], gaps.gap_in(blueprint, address)
        mains += [gap] * (slot.count - len(own) - len(mains))
        choices = slot.alternatives - sum(place.alternative is not None for place in own)
        alternatives = drawn[address, 1] + [gap] * (choices - len(drawn[address, 1]))
        fresh = iter(by_passage(_paired(address, mains, alternatives)))
        places += [kept.get(index) or next(fresh) for index in range(len(places), len(places) + slot.count)]
    return places


def _rank(item: Item) -> int:
    return DIFFICULTIES.index(item.candidate.difficulty)


def _paired(address: Address, mains: list[Item], alternatives: list[Item]) -> list[Place]:
    def distance(pair: tuple[int, int]) -> tuple[bool, int]:
        main, other = mains[pair[0]], alternatives[pair[1]]
        return main.candidate.chapter != other.candidate.chapter, abs(_rank(main) - _rank(other))

    partners: dict[int, int] = {}
    for main, other in sorted(((m, a) for m in range(len(mains)) for a in range(len(alternatives))), key=distance):
        if main not in partners and other not in partners.values():
            partners[main] = other
    return [Place(address, main, alternatives[partners[i]] if i in partners else None) for i, main in enumerate(mains)]
