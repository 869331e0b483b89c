"""Which question of a new reading is which of an earlier one, by place on the page and by wording."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz import fuzz

from questionbank.content.draft import Content, Origin, Region

COMPARED_CHARACTERS = 600
NEARBY = 100  # in a file without pages, how far apart among the unpaired two questions can be and still be compared


class Likeness(NamedTuple):
    place: float  # the share of their area that the two have in common
    wording: float


# Either measure is enough when it reaches these. A weaker likeness of wording will do where the places agree at all.
USUAL = Likeness(place=0.6, wording=0.9)
WORDING_IN_THE_SAME_PLACE = 0.6
# A question that a person threw out must not take a better reading of its page with it.
STRICT = Likeness(place=0.8, wording=0.85)
INSIDE_FROM = 0.8
SAME_START_PT = 6
OPENING_BONUS = 1  # of two questions that a reading runs together, the first is the one that goes on


@dataclass(frozen=True)
class Sighting:
    """A question where one reading saw it."""

    origin: Origin
    wordings: tuple[str, ...]  # as it was read, and as it stands now
    is_thrown_out: bool = False
    is_spare: bool = False  # an earlier reading left it behind; it is paired only with what no other wants


def wording_of(content: Content) -> str:
    """Without the passage, which its neighbours share."""
    own = content.whole_text.removeprefix(content.passage)
    texts = [own, *(content.options or {}).values(), *(entry for pair in content.pairs for entry in pair)]
    return "".join("".join(texts).casefold().split())[:COMPARED_CHARACTERS]


def pair(old: Sequence[Sighting], new: Sequence[Sighting]) -> dict[int, int]:
    """For each index of `new` that was seen before, its index in `old`."""
    pairs = _unmoved(old, new)
    paired = set(pairs.values())
    left_old = [index for index in range(len(old)) if index not in paired]
    left_new = [index for index in range(len(new)) if index not in pairs]
    ranked = []
    for was, now in _neighbours(old, new, left_old, left_new):
        likeness = _likeness(old[was], new[now])
        has_grown = not old[was].is_thrown_out and _is_the_opening(old[was], new[now])
        if has_grown or _is_the_same(old[was], new[now], likeness):
            score = sum(likeness) + (OPENING_BONUS if has_grown else 0)
            ranked.append((old[was].is_spare, -score, abs(was - now), was, now))
    for *_, was, now in sorted(ranked):
        if now not in pairs and was not in paired:
            pairs[now] = was
            paired.add(was)
    return pairs


def _unmoved(old: Sequence[Sighting], new: Sequence[Sighting]) -> dict[int, int]:
    """Those with the very same words in the very same place, as nearly all of a large sheet are."""

    def key(sighting: Sighting) -> tuple[object, ...]:
        origin = sighting.origin
        return origin.page, origin.place, origin.number, origin.alternative, sighting.wordings[0]

    waiting = defaultdict(list)
    for index, sighting in enumerate(old):
        if not sighting.is_spare:
            waiting[key(sighting)].append(index)
    found = {index: waiting.get(key(sighting), []) for index, sighting in enumerate(new)}
    return {index: earlier.pop(0) for index, earlier in found.items() if earlier}


def _neighbours(
    old: Sequence[Sighting], new: Sequence[Sighting], left_old: list[int], left_new: list[int]
) -> Iterator[tuple[int, int]]:
    """The pairs worth comparing: those that share a page or, without pages, stand about as far into the file."""
    on_page = defaultdict(list)
    for was in left_old:
        for page in {region.page for region in old[was].origin.regions}:
            on_page[page].append(was)
    without_page = [was for was in left_old if not old[was].origin.regions]
    for rank, now in enumerate(left_new):
        middle = rank * len(without_page) // len(left_new)
        near = {was for region in new[now].origin.regions for was in on_page[region.page]}
        near.update(without_page[max(0, middle - NEARBY) : middle + NEARBY])
        yield from ((was, now) for was in near)


def _likeness(was: Sighting, now: Sighting) -> Likeness:
    shared = _shared_area(was.origin.regions, now.origin.regions)
    both = _area(was.origin.regions) + _area(now.origin.regions) - shared
    wording = max(fuzz.ratio(earlier, later) for earlier in was.wordings for later in now.wordings) / 100
    return Likeness(shared / both if both > 0 else 0, wording)


def _is_the_same(was: Sighting, now: Sighting, likeness: Likeness) -> bool:
    before, after = was.origin, now.origin
    if before.regions and after.regions:
        places_agree = likeness.place > 0
        if not places_agree:  # two sums on one page can differ by a single digit
            return likeness.wording == 1
    else:
        same_number = bool(before.number) and (before.number, before.alternative) == (after.number, after.alternative)
        places_agree = same_number or before.place == after.place
    enough = STRICT if was.is_thrown_out else USUAL
    if likeness.place >= enough.place or likeness.wording >= enough.wording:
        return True
    return places_agree and not was.is_thrown_out and likeness.wording >= WORDING_IN_THE_SAME_PLACE


def _is_the_opening(part: Sighting, whole: Sighting) -> bool:
    """Whether the two start at the same spot and with the same words, and the second takes in all of the first."""
    if not (part.origin.regions and whole.origin.regions):
        return False
    first, second = part.origin.regions[0], whole.origin.regions[0]
    if first.page != second.page or abs(first.bbox[1] - second.bbox[1]) > SAME_START_PT:
        return False
    own = part.wordings[0]
    return lies_inside(part, whole) and fuzz.ratio(own, whole.wordings[0][: len(own)]) >= 100 * USUAL.wording


def lies_inside(part: Sighting, whole: Sighting) -> bool:
    """Whether a reading ran the one into the other."""
    if area := _area(part.origin.regions):
        return _shared_area(part.origin.regions, whole.origin.regions) >= INSIDE_FROM * area
    own, other = part.wordings[0], whole.wordings[0]
    return len(own) < len(other) and fuzz.partial_ratio(own, other) >= 100 * USUAL.wording


def _area(regions: Sequence[Region]) -> float:
    return sum((right - left) * (bottom - top) for left, top, right, bottom in (region.bbox for region in regions))


def _shared_area(first: Sequence[Region], second: Sequence[Region]) -> float:
    total = 0.0
    for one in first:
        for other in second:
            width = min(one.bbox[2], other.bbox[2]) - max(one.bbox[0], other.bbox[0])
            height = min(one.bbox[3], other.bbox[3]) - max(one.bbox[1], other.bbox[1])
            if one.page == other.page and width > 0 and height > 0:
                total += width * height
    return total
