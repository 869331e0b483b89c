"""Finds fractions in the ink: a bar with something close above and below it, which goes no further than it does."""

from dataclasses import dataclass

from ...types import Box, union
from .ink import Blot, Ink, box_of

TOUCH = 4
# In heights of a capital.
REACH = 0.75  # from the bar to what stands above or below it
LONGEST_BAR = 25
TALLEST_SIDE = 2.1
OVERHANG = 0.25
NEXT_LETTER = 0.3


@dataclass
class Fraction:
    bar: Blot
    top: list[Blot]
    bottom: list[Blot]

    @property
    def blots(self) -> list[Blot]:
        return [self.bar, *self.top, *self.bottom]


def find_fractions(ink: Ink) -> list[Fraction]:
    found: list[Fraction] = []
    taken: set[Blot] = set()
    bars = [blot for blot in ink.blots if ink.is_bar(blot) and blot.box.width < LONGEST_BAR * ink.capital]
    bars = [bar for bar in bars if not any(rule.distance(bar.box) < TOUCH for rule in ink.down)]  # not a table's
    for bar in sorted(bars, key=lambda blot: -blot.box.width):
        top = [] if bar in taken else _side(ink, bar, above=True)
        bottom = _side(ink, bar, above=False) if top else []
        if bottom and taken.isdisjoint(top + bottom) and _are_centred(ink, bar.box, box_of(top), box_of(bottom)):
            found.append(Fraction(bar, top, bottom))
            taken.update(found[-1].blots)
    return found


def _side(ink: Ink, bar: Blot, *, above: bool) -> list[Blot]:
    unit, box = ink.capital, bar.box
    band = (
        box._replace(y0=box.y0 - REACH * unit, y1=box.y0)
        if above
        else box._replace(y0=box.y1, y1=box.y1 + REACH * unit)
    )
    close = [blot for blot in ink.touching(band) if blot is not bar and blot.box.height > 0.4 * unit]
    close = [blot for blot in close if box.x0 < blot.box.cx < box.x1]
    if not close:
        return []
    row = box_of(close)
    is_clear_of_the_bar = row.y1 <= box.y1 if above else row.y0 >= box.y0
    if not is_clear_of_the_bar or row.height > TALLEST_SIDE * unit or row.width > box.width + 2 * OVERHANG * unit:
        return []
    area = union([row, box._replace(y0=row.y0, y1=row.y1)])
    area = area._replace(y0=area.y0 - 0.3 * unit) if above else area._replace(y0=box.y1, y1=area.y1 + 0.1 * unit)
    own = [blot for blot in ink.touching(area) if blot is not bar and area.holds(blot.box)]
    whole = box_of([*own, *close])
    for other in ink.touching(whole._replace(x0=whole.x0 - NEXT_LETTER * unit, x1=whole.x1 + NEXT_LETTER * unit)):
        is_level = whole.y0 < other.box.cy < whole.y1 and not other.box.y0 < box.cy < other.box.y1
        if other not in own and is_level and other.box.height > 0.5 * unit:
            return []  # a word of the line above or below runs on past the bar
    return list(dict.fromkeys([*close, *own]))


def _are_centred(ink: Ink, bar: Box, top: Box, bottom: Box) -> bool:
    slack = 0.35 * ink.capital + 0.06 * bar.width
    fills_the_bar = max(top.width, bottom.width) > 0.6 * bar.width - 0.4 * ink.capital
    return fills_the_bar and abs(top.cx - bar.cx) < slack and abs(bottom.cx - bar.cx) < slack
