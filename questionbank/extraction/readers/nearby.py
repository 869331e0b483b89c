"""A page's glyphs in the order of their baselines, so that those near a place are found quickly."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable
from operator import attrgetter

from ..types import LATEX, UNREADABLE, UNSURE, Box, Glyph, union

_BASELINE = attrgetter("y")


class Glyphs:
    def __init__(self, glyphs: Iterable[Glyph]) -> None:
        self.all = sorted(glyphs, key=_BASELINE)

    def within(self, area: Box) -> list[Glyph]:
        """Those whose baseline is in the area, and that reach into it from the side."""
        start, end = self._between(area.y0, area.y1)
        x0, x1 = area.x0, area.x1
        return [glyph for glyph in self.all[start:end] if glyph.x1 > x0 and glyph.x0 < x1]

    def add(self, glyph: Glyph) -> None:
        insort(self.all, glyph, key=_BASELINE)

    def remove(self, parts: list[Glyph]) -> None:
        start, end = self._between(min(glyph.y for glyph in parts), max(glyph.y for glyph in parts))
        taken = set(map(id, parts))
        self.all[start:end] = [glyph for glyph in self.all[start:end] if id(glyph) not in taken]

    def replace(self, parts: list[Glyph], whole: Glyph) -> None:
        self.remove(parts)
        self.add(whole)

    def _between(self, top: float, bottom: float) -> tuple[int, int]:
        return bisect_left(self.all, top, key=_BASELINE), bisect_right(self.all, bottom, key=_BASELINE)


def combined(latex: str, parts: list[Glyph], box: Box, y: float, size: float) -> Glyph:
    """One glyph for a finished piece of a formula. It is unsure if any part is."""
    box = union([box, *(glyph.box for glyph in parts)])
    style = LATEX | (UNSURE if any(glyph.style & (UNSURE | UNREADABLE) for glyph in parts) else 0)
    return Glyph(latex, box.x0, box.x1, y, size, style, box.y0, box.y1, foreign=any(g.foreign for g in parts))


def in_rows(glyphs: Iterable[Glyph], gap: float) -> list[list[Glyph]]:
    """From the top down. Baselines within `gap` of a row's first belong to it."""
    rows: list[list[Glyph]] = []
    for glyph in sorted(glyphs, key=_BASELINE):
        if not rows or glyph.y - rows[-1][0].y > gap:
            rows.append([])
        rows[-1].append(glyph)
    return [sorted(row, key=attrgetter("x0")) for row in rows]


def text_of(glyphs: Iterable[Glyph]) -> str:
    return "".join(glyph.text for glyph in sorted(glyphs, key=attrgetter("x0")))
