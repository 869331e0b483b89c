"""Sums that are set in columns, whose rule is no fraction bar."""

import re

from ..settings import AXIS
from ..types import Box, Glyph, union
from .nearby import Glyphs, combined, in_rows, text_of
from .pieces import formula

_ROW = re.compile(r"([+−–\-×x])?[A-Z\d□☐?*.,₹]+")
_AMOUNT = re.compile(r"\(?\d[\d,.]{2,}\)?")
ROW_STEP = 2.0  # in ems: the most between two rows
MOST_ROWS = 6


def read_column_sum(bar: Box, glyphs: Glyphs, bars: list[Box]) -> list[Box]:
    """Makes one glyph of the sum that the bar closes, if it closes one. Returns the rules that were used."""
    nearest = glyphs.within(Box(bar.x0, bar.cy - 14, bar.x1, bar.cy))
    if not nearest:
        return []
    size = max(glyph.size for glyph in nearest)
    left, right = bar.x0 - 1.8 * size, bar.x1 + 0.3 * size
    axis = bar.cy + AXIS * size
    if glyphs.within(Box(left, axis - 0.15 * size, right + size, axis + 0.15 * size)):
        return []
    terms = _terms(
        in_rows(glyphs.within(Box(left, bar.cy - MOST_ROWS * ROW_STEP * size, right, bar.cy)), 0.4 * size), bar
    )
    if len(terms) < 2 or not any(text_of(row)[0] in "+−–-×x" for row in terms[1:]):
        return []
    below = in_rows(glyphs.within(Box(left, bar.cy + 1, right + size, bar.cy + 1.6 * size)), 0.4 * size)
    total = below[0] if below and _is_row(below[0], terms[-1]) else []
    texts = [f"\\mathrm{{{formula(row)}}}" for row in terms]
    texts[-1] = f"\\underline{{{texts[-1]}}}"
    if total:
        texts.append(f"\\mathrm{{{formula(total)}}}")
    parts = [glyph for row in terms for glyph in row] + total
    latex = "\\begin{aligned}" + " \\\\ ".join(texts) + "\\end{aligned}"
    glyphs.replace(parts, combined(latex, parts, parts[0].box, terms[0][0].y, size))
    return [other for other in bars if abs(other.cx - bar.cx) < size and 0 <= other.cy - bar.cy < 2.6 * size]


def _terms(rows: list[list[Glyph]], bar: Box) -> list[list[Glyph]]:
    """The rows of figures that stand one above another, up from the bar."""
    terms: list[list[Glyph]] = []
    for row in reversed(rows):
        label_ends = [
            index + 1 for index, glyph in enumerate(row) if glyph.text == ")" and glyph.x0 < bar.x0 + glyph.size
        ]
        row = row[max(label_ends, default=0) :]
        if (
            not row
            or not _is_row(row, terms[0] if terms else row)
            or (terms and terms[0][0].y - row[0].y > ROW_STEP * row[0].size)
        ):
            break
        terms.insert(0, row)
    return terms


def _is_row(row: list[Glyph], other: list[Glyph]) -> bool:
    """Figures, or capitals that stand for them, which end where the other row does."""
    return bool(_ROW.fullmatch(text_of(row))) and abs(row[-1].x1 - other[-1].x1) < 1.1 * row[-1].size


def is_subtotal(top: list[Glyph], bottom: list[Glyph], near: list[Glyph]) -> bool:
    """Two amounts of an account, one under the other, with nothing beside them."""
    if not _AMOUNT.fullmatch(text_of(top)) or not _AMOUNT.fullmatch(text_of(bottom)):
        return False
    box, size = union(glyph.box for glyph in top + bottom), top[0].size
    beside = [glyph for glyph in near if box.y0 < glyph.box.cy < box.y1 and not box.holds(glyph.box)]
    return not any(glyph.box.distance(box) < 2.5 * size for glyph in beside)
