"""Symbols that Word paints as pictures over a line, when it may not embed their font."""

from itertools import groupby
from typing import Any

import pymupdf

from ..types import UNREADABLE, Box, Glyph

ZOOM = 2
TALLEST = 70
_DARK = bytes(value < 140 for value in range(256))


def is_stencil(image: dict[str, Any]) -> bool:
    """A patch of one colour, whose shape is all in its mask."""
    return bool(
        image.get("has-mask") and image["width"] * image["height"] <= 4 and Box(*image["bbox"]).height < TALLEST
    )


def painted_glyphs(picture: Any, stencil: Box, glyphs: list[Glyph], drawn: list[Box]) -> list[Glyph] | None:
    """The ink in the stencil that is neither text nor drawing; None if it lies on no line of text.

    `picture` is the page's display list.
    """
    level = [glyph for glyph in glyphs if stencil.y0 < glyph.box.cy < stencil.y1 and glyph.box.distance(stencil) < 20]
    if not level:
        return None
    known = [box for box in [glyph.box for glyph in level] + drawn if stencil.grown(20).holds(box)]
    pixels = picture.get_pixmap(pymupdf.Matrix(ZOOM, ZOOM), pymupdf.csGRAY, False, pymupdf.Rect(*stencil))
    ink = pixels.samples.translate(_DARK)

    def is_painted(column: int) -> bool:
        x = (pixels.x + column + 0.5) / ZOOM
        return any(ink[column :: pixels.stride]) and not any(box.x0 - 0.5 < x < box.x1 + 0.5 for box in known)

    found = []
    for painted, group in groupby(range(pixels.width), key=is_painted):
        xs = [(pixels.x + column) / ZOOM for column in group]
        if painted and xs[-1] - xs[0] > 1.5:
            host = min(level, key=lambda glyph: abs(glyph.box.cx - xs[0]) - glyph.size)
            found.append(Glyph("\ufffd", xs[0], xs[-1] + 0.5, host.y, host.size, UNREADABLE, host.top, host.bottom))
    return found
