"""Hindi whose font hides its letters, or names them wrongly, is read from a picture of the page."""

import re
from dataclasses import replace
from typing import Any

import pymupdf

from questionbank.base import ocr_data
from questionbank.content.script import HINDI

from ..settings import PIECE_GAP
from ..types import UNREADABLE, Glyph
from .fonts import URDU_FONT
from .scripts import MISSPELT

DPI = 260
FEWEST_HIDDEN = 12  # glyphs: fewer are signs that English borrows from such a font
MISSPELT_SHARE = 0.015  # of a page's Hindi words
ABOVE, BELOW = 1.0, 0.42  # in ems, how far vowel signs reach from the baseline
_HINDI = re.compile(f"[{HINDI}]")
_PLAIN_SIGNS = "0123456789.,:;()-–"  # the same in nearly every such font


def with_hidden_hindi_read(glyphs: list[Glyph], page: Any) -> list[Glyph] | None:
    """None if nothing is hidden, or there is no data to read it by. Formulas and numbers keep their own glyphs."""
    hidden = _hidden(glyphs)
    if len(hidden) < FEWEST_HIDDEN or not ocr_data.is_present("hi"):
        return None
    if any(URDU_FONT.search(font[3]) for font in page.get_fonts()):
        return None
    import numpy as np

    from .scan.tesseract import read_strips

    zoom = DPI / 72
    pixels = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY)
    picture = np.frombuffer(pixels.samples, np.uint8).reshape(pixels.height, pixels.width)
    runs, strips = [], []
    for run in _runs(glyphs, set(map(id, hidden))):
        size, y = max(glyph.size for glyph in run), run[0].y
        edges = (y - ABOVE * size, y + BELOW * size, run[0].x0 - 0.5, max(glyph.x1 for glyph in run) + 0.5)
        top, bottom, left, right = (max(0, round(edge * zoom)) for edge in edges)
        if (strip := picture[top:bottom, left:right]).size:
            runs.append(run)
            strips.append(strip)
    taken = {id(glyph) for run in runs for glyph in run}
    kept = [replace(glyph, foreign=False) for glyph in glyphs if id(glyph) not in taken]
    for run, text in zip(runs, read_strips(strips, "hi"), strict=True):
        style = run[0].style & ~UNREADABLE
        kept.append(replace(run[0], text=text or "\ufffd", x1=max(g.x1 for g in run), style=style, foreign=False))
    return kept


def _hidden(glyphs: list[Glyph]) -> list[Glyph]:
    foreign = [glyph for glyph in glyphs if glyph.foreign]
    hindi = [glyph for glyph in glyphs if not glyph.text.isascii() and _HINDI.search(glyph.text)]
    if sum(bool(MISSPELT.search(word.text)) for word in hindi) <= max(1, MISSPELT_SHARE * len(hindi)):
        return foreign
    lines = {round(word.y) for word in hindi}
    unnamed = [glyph for glyph in glyphs if round(glyph.y) in lines and _may_be_a_conjunct(glyph)]
    return foreign + hindi + unnamed


def _may_be_a_conjunct(glyph: Glyph) -> bool:
    return bool(glyph.style & UNREADABLE) or "\u0100" <= glyph.text[0] < "\u0370"


def _runs(glyphs: list[Glyph], hidden: set[int]) -> list[list[Glyph]]:
    """Hidden glyphs that follow one another on a line."""
    runs: list[list[Glyph]] = []
    last, right = None, 0.0
    for glyph in sorted(glyphs, key=lambda glyph: (round(glyph.y / 2), glyph.x0)):
        if id(glyph) not in hidden or (glyph.foreign and glyph.text.isdigit()):
            last = None
            continue
        if last is None or abs(glyph.y - last.y) > 2 or glyph.x0 - right > PIECE_GAP * glyph.size:
            runs.append([])
            right = glyph.x1
        runs[-1].append(glyph)
        last, right = glyph, max(right, glyph.x1)
    return [run for run in runs if any(not glyph.foreign or glyph.text not in _PLAIN_SIGNS for glyph in run)]
