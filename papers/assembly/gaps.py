"""Places that still lack their question. Each says what it wants, so that any way of filling it keeps the balance."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from papers.blueprints.model import FORMAT_NOUNS, Blueprint, counted
from questionbank.content.draft import DIFFICULTIES, Content

from .paper import Address, Candidate, Item, Place

ID_PREFIX = "gap-"


def gap_in(blueprint: Blueprint, address: Address, chapter: str = "", difficulty: str = "medium") -> Item:
    """It has no id until `numbered` gives it one."""
    section, slot = blueprint.at(address)
    wanted = Candidate("", slot.format, slot.marks, chapter, difficulty, subject=section.subject or blueprint.subject)
    return Item(wanted, Content(format=slot.format, marks=slot.marks), is_gap=True)


def number_of(gap: Item) -> int:
    """It stays the gap's own while others are filled or moved."""
    return int(gap.id.removeprefix(ID_PREFIX))


def wanted_in_words(gap: Item) -> str:
    """ "a short answer of 3 marks, from Motion"."""
    wanted, noun = gap.candidate, FORMAT_NOUNS[gap.candidate.format]
    words = f"{'an' if noun[0] in 'ae' else 'a'} {noun} of {counted(wanted.marks or 0, 'mark')}"
    return f"{words}, from {wanted.chapter}" if wanted.chapter else words


def numbered(places: Sequence[Place]) -> list[Place]:
    places = list(places)
    for count, (index, side) in enumerate(_spots(places), 1):
        places[index] = _changed(places[index], side, id=f"{ID_PREFIX}{count}")
    return places


def balanced(blueprint: Blueprint, places: Sequence[Place], chapter_weights: Mapping[str, float]) -> list[Place]:
    """Each gap asks for the chapter and the difficulty that are furthest behind their shares."""
    places = list(places)
    chapters: dict[str, float] = defaultdict(float)
    difficulties: dict[str, float] = defaultdict(float)

    def marks_at(index: int) -> float:
        return blueprint.at(places[index].address)[1].marks

    def count(index: int) -> None:
        chapters[places[index].main.candidate.chapter] += marks_at(index)
        difficulties[places[index].main.candidate.difficulty] += marks_at(index)

    empty = [index for index, place in enumerate(places) if place.main.is_gap]
    for index in sorted(set(range(len(places))) - set(empty)):
        count(index)
    for index in sorted(empty, key=marks_at, reverse=True):
        allowed = blueprint.chapters_for(*blueprint.at(places[index].address))
        weights = {name: chapter_weights.get(name, 1.0) for name in allowed}
        chapter = _furthest_behind(weights, chapters)
        difficulty = _furthest_behind(blueprint.mix, difficulties) or "medium"
        places[index] = _changed(places[index], 0, chapter=chapter, difficulty=difficulty)
        count(index)
    for address in {places[index].address for index in empty}:
        _easy_first(places, [index for index in empty if places[index].address == address])
    for index, side in _spots(places):
        main = places[index].main.candidate
        places[index] = _changed(places[index], side, chapter=main.chapter, difficulty=main.difficulty)
    return places


def _furthest_behind(weights: Mapping[str, float], marks: dict[str, float]) -> str:
    """Measured against its own share, so that a small share is not passed over for a large one."""
    shares = {name: weight for name, weight in weights.items() if weight}
    return min(shares, key=lambda name: (marks[name] / shares[name], -shares[name], name != "medium"), default="")


def _easy_first(places: list[Place], indexes: list[int]) -> None:
    mains = sorted((places[i].main for i in indexes), key=lambda item: DIFFICULTIES.index(item.candidate.difficulty))
    for index, main in zip(indexes, mains, strict=True):
        places[index] = replace(places[index], main=main)


def _spots(places: Sequence[Place]) -> list[tuple[int, int]]:
    return [(i, side) for i, place in enumerate(places) for side, item in enumerate(place.sides) if item.is_gap]


def _changed(place: Place, side: int, **tags: str) -> Place:
    item = place.sides[side]
    return place.with_side(side, replace(item, candidate=item.candidate._replace(**tags)))  # type: ignore[arg-type]
