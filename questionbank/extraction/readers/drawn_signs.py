"""Signs that a PDF draws as shapes within a line of text, because their font could not be embedded."""

from ..settings import AXIS
from ..types import UNSURE, Box, Drawings, Glyph
from .nearby import Glyphs

WIDEST = 14  # points


def read_drawn_signs(glyphs: Glyphs, drawings: Drawings, bars: list[Box]) -> None:
    """A short bar at the height of a minus is one, and a small square shape between two digits is a times sign.

    Any other is left to `layout.figures`, which flags its line.
    """
    for bar in [bar for bar in bars if 3 < bar.width < WIDEST]:
        beside = _beside(bar, glyphs)
        if beside and any(abs(glyph.y - bar.cy - AXIS * glyph.size) < 0.15 * glyph.size for glyph in beside):
            _add("−", bar, beside, glyphs, 0)
            drawings.across.remove(bar)
            bars.remove(bar)
    for shape in [box for box in drawings.shapes[:300] if 3 < box.width < WIDEST and abs(box.width - box.height) < 1]:
        beside = _beside(shape, glyphs)
        if len(beside) == 2 and all(glyph.text[0].isdigit() or glyph.text.startswith("\\frac") for glyph in beside):
            _add("×", shape, beside, glyphs, UNSURE)
            drawings.shapes.remove(shape)


def _beside(box: Box, glyphs: Glyphs) -> list[Glyph]:
    """The glyphs next to it in its line; none if one lies over or under it."""
    near = glyphs.within(Box(box.x0 - 5, box.cy, box.x1 + 5, box.cy + 7))
    return [] if any(box.x0 + 1 < glyph.box.cx < box.x1 - 1 for glyph in near) else near


def _add(sign: str, box: Box, beside: list[Glyph], glyphs: Glyphs, style: int) -> None:
    host = min(beside, key=lambda glyph: abs(glyph.y - box.cy - AXIS * glyph.size))
    glyphs.add(Glyph(sign, box.x0, box.x1, host.y, host.size, style, host.top, host.bottom))
