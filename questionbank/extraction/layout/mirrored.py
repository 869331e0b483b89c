"""A bilingual table that runs from right to left: number, question, then options A to D, with Urdu above English.

Its rules are seldom whole on a scan, so its columns are taken from its heading, and its rows from its numbers.
"""

from bisect import bisect
from itertools import pairwise

from ..readers.scripts import has_arabic
from ..settings import SAME_LINE
from ..types import Box, Drawings, Label, Line, Page, Role, joined, union, without

FEWEST_ROWS = 3
HEADINGS = ("No.", "Question", "A", "B", "C", "D")


def read_mirrored_table(page: Page, drawings: Drawings) -> None:
    """Its pieces become one table in the usual order, whose cells hold the Urdu as their translation."""
    letters = _heading(page.pieces)
    if not letters:
        return
    pitch = (letters[-1].box.cx - letters[0].box.cx) / 3
    below = [piece for piece in page.pieces if piece.y > letters[0].y + letters[0].size]
    numbers = _numbers([piece for piece in below if piece.box.x0 > letters[-1].box.cx + 2 * pitch])
    if len(numbers) < FEWEST_ROWS:
        return
    rise = numbers[0].y - letters[0].y - 0.6 * letters[0].size  # from a row's number up to its top
    tops = [number.y - rise for number in numbers]
    bottom = tops[-1] + 1.5 * max(after - before for before, after in pairwise(tops))
    walls = [letter.box.cx + pitch / 2 for letter in letters]
    inside = [piece for piece in without(below, numbers) if tops[0] <= piece.y < bottom]
    if closing := [rule.cy for rule in drawings.across if rule.width > pitch and tops[-1] + rise < rule.cy < bottom]:
        inside = [piece for piece in inside if piece.y < max(closing) + 2]
    cells: dict[tuple[int, int], list[Line]] = {}
    for piece in inside:
        cells.setdefault((bisect(tops, piece.y) - 1, 4 - bisect(walls, piece.box.cx)), []).append(piece)
    rows = [
        [number, *(_cell(cells.get((row, column), [])) for column in range(5))] for row, number in enumerate(numbers)
    ]
    heading = [piece for piece in page.pieces if abs(piece.y - letters[0].y) < letters[0].size]
    whole = joined([*numbers, *inside])
    table = whole.changed(text="", style=b"", xs=(), y=tops[0], foreign=False, translation=None, label=Label())
    table.rows = [[Line.of(text) for text in HEADINGS], *rows]
    page.put_aside(heading, Role.HEADING, "heads a table of questions")
    page.pieces = [*without(page.pieces, [*numbers, *inside]), table]
    _clear(drawings, union([whole.box, *(piece.box for piece in heading)]).grown(12))


def _heading(pieces: list[Line]) -> list[Line]:
    """D, C, B and A, evenly spaced on one line."""
    letters = sorted((piece for piece in pieces if piece.text in HEADINGS[2:]), key=lambda piece: piece.box.x0)
    for first in (letter for letter in letters if letter.text == "D"):
        row = [letter for letter in letters if abs(letter.y - first.y) < SAME_LINE * first.size]
        gaps = [after.box.cx - before.box.cx for before, after in pairwise(row)]
        if [letter.text for letter in row] == list("DCBA") and 3 * first.size < max(gaps) < 1.5 * min(gaps):
            return row
    return []


def _numbers(pieces: list[Line]) -> list[Line]:
    """Those of the rightmost column, if they count on."""
    numbers = [piece for piece in pieces if piece.text.rstrip(".-").isdigit()]
    right = max((number.box.cx for number in numbers), default=0)
    column = sorted((own for own in numbers if right - own.box.cx < 1.5 * own.size), key=lambda own: own.y)
    values = [int(number.text.rstrip(".-")) for number in column]
    return column if all(after == before + 1 for before, after in pairwise(values)) else []


def _cell(pieces: list[Line]) -> Line:
    urdu = [piece for piece in pieces if piece.foreign or has_arabic(piece.text)]
    urdu += [piece for piece in without(pieces, urdu) if any(abs(piece.y - own.y) < 0.7 * piece.size for own in urdu)]
    english = joined(_in_order(without(pieces, urdu), across=1))
    return english.changed(translation=joined(_in_order(urdu, across=-1)) if urdu else english)


def _in_order(pieces: list[Line], across: int) -> list[Line]:
    top = min((piece.y for piece in pieces), default=0)
    return sorted(pieces, key=lambda piece: (round((piece.y - top) / (1.3 * piece.size)), across * piece.box.x0))


def _clear(drawings: Drawings, area: Box) -> None:
    for boxes in (drawings.across, drawings.down, drawings.shapes):
        boxes[:] = [box for box in boxes if not area.holds(box)]
