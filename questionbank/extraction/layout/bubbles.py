"""Options that have no letters, only a circle to fill in, and stand in columns beside their stem."""

from dataclasses import replace
from itertools import pairwise

from ..types import Box, Label, Line, Page, joined, without
from ..wording import NUMBER

SMALLEST, LARGEST = 5, 16  # points across
FEWEST_ROWS = 2


def read_bubbles(page: Page, shapes: list[Box]) -> list[Box]:
    """Gives each option its letter and sets it below its stem. Returns the shapes that were bubbles."""
    circles = [box for box in shapes if SMALLEST < box.width < LARGEST and 0.75 < box.width / max(box.height, 1) < 1.3]
    columns = _column_edges(circles)
    numbers = sorted((p for p in page.pieces if NUMBER.match(p.text) and p.box.x0 < 0.2 * page.width), key=_top)
    if len(columns) != 4 or not numbers:
        return []
    used: list[Box] = []
    tops = [_top(number) - 0.8 * number.size for number in numbers]
    for top, bottom in pairwise([*tops, max(box.y1 for box in circles) + 25]):
        row = [box for box in circles if top < box.cy < bottom]
        band = [piece for piece in page.pieces if top < piece.box.cy < bottom and piece.is_prose]
        cells = [[p for p in band if left < p.box.x0 < right] for left, right in pairwise([*columns, page.width])]
        stem = without(band, (piece for cell in cells for piece in cell))
        if row and stem and all(cells):
            below = max(piece.y for piece in stem) + 0.55 * stem[0].size
            options = joined([_option(letter, cell) for letter, cell in zip("abcd", cells, strict=True)], "\t")
            page.pieces = [*without(page.pieces, without(band, stem)), replace(options, y=below, label=Label())]
            used += row
    return used


def _top(piece: Line) -> float:
    return piece.box.cy


def _column_edges(circles: list[Box]) -> list[float]:
    columns: list[list[Box]] = []
    for circle in sorted(circles):
        if not columns or circle.x0 - columns[-1][-1].x0 > 2 * LARGEST:
            columns.append([])
        columns[-1].append(circle)
    return [column[0].x0 for column in columns if len(column) >= FEWEST_ROWS]


def _option(letter: str, cell: list[Line]) -> Line:
    words = joined(sorted(cell, key=lambda piece: (round(piece.y / 4), piece.box.x0)))
    return joined([replace(Line.of(f"({letter})"), box=words.box, page=words.page, size=words.size), words])
