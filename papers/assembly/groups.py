"""Candidates in groups that differ only in their ids, so that a rule is asked once a group, not 100,000 times."""

import random
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, filterfalse

from .paper import Candidate


@dataclass(frozen=True)
class Group:
    tags: Candidate  # its id is blank
    ids: Sequence[str]

    def __iter__(self) -> Iterator[Candidate]:
        rest = self.tags[1:]
        return (Candidate._make((id, *rest)) for id in self.ids)


class Grouped:
    def __init__(self, groups: Iterable[Group]) -> None:
        self.groups = [group for group in groups if group.ids]

    def __iter__(self) -> Iterator[Candidate]:
        return (candidate for group in self.groups for candidate in group)

    def __add__(self, others: Iterable[Candidate]) -> "Grouped":
        return Grouped([*self.groups, *grouped(others).groups])

    def where(self, wanted: Callable[[Candidate], bool]) -> "Grouped":
        """`wanted` is shown a group's tags, and no id."""
        return Grouped(group for group in self.groups if wanted(group.tags))

    def only(self, ids: Container[str]) -> "Grouped":
        return Grouped(Group(group.tags, list(filter(ids.__contains__, group.ids))) for group in self.groups)

    def without(self, ids: Container[str]) -> "Grouped":
        return Grouped(Group(group.tags, list(filterfalse(ids.__contains__, group.ids))) for group in self.groups)


def grouped(candidates: Iterable[Candidate]) -> Grouped:
    if isinstance(candidates, Grouped):
        return candidates
    ids = defaultdict(list)
    for candidate in candidates:
        ids[candidate[1:]].append(candidate.id)
    return Grouped(Group(Candidate._make(("", *tags)), own) for tags, own in ids.items())


def shuffled(groups: Sequence[Group], rng: random.Random) -> Iterator[Candidate]:
    """All their members in a random order. It costs only as many as are taken: Fisher and Yates, done lazily."""
    ends = list(accumulate(len(group.ids) for group in groups))
    moved: dict[int, int] = {}
    for last in reversed(range(ends[-1] if ends else 0)):
        pick = rng.randint(0, last)
        position, moved[pick] = moved.get(pick, pick), moved.get(last, last)
        index = bisect(ends, position)
        yield groups[index].tags._replace(id=groups[index].ids[position - ends[index]])
