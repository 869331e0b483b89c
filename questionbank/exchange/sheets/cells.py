"""What every kind of workbook does with a cell's value, its looks, and merges."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time, timedelta

from questionbank.content import markup

from ..colours import coloured_in
from ..looks import Looks, as_seen
from .grid import WAS_A_DATE, Cell, Grid
from .number_formats import as_shown

A_TIME = "is a time, which a spreadsheet may have made of a ratio"
FAINTEST_MARK = 20  # between a fill's strongest and weakest channel, of 255
Rows = dict[int, dict[int, Cell]]  # by row and column, both from 1


def of_value(value: object, number_format: str) -> Cell | None:
    """None for words."""
    if isinstance(value, bool):
        return Cell(str(value).upper())
    if isinstance(value, date):
        return Cell(f"{value.day}-{value:%b}" + (f"-{value.year}" if "y" in number_format.lower() else ""), WAS_A_DATE)
    if isinstance(value, time | timedelta):
        return Cell(str(value).removesuffix(":00"), A_TIME)
    return Cell(as_shown(value, number_format)) if isinstance(value, int | float) else None


def of_words(pieces: Sequence[tuple[str, Looks]]) -> Cell:
    """A style of the whole cell is the sheet's typography. Only a strike means something there."""
    if len({looks for _, looks in pieces}) <= 1:
        standing = "".join(words for words, looks in pieces if not looks.struck)
        return Cell(markup.with_plain_references(standing).strip())
    worded = [looks for words, looks in pieces if words.strip()]
    is_all_bold, is_all_italic = all(own.bold for own in worded), all(own.italic for own in worded)
    inlines: list[markup.Inline] = []
    for words, looks in pieces:
        inlines += replace(looks, bold=looks.bold and not is_all_bold, italic=looks.italic and not is_all_italic).of(
            words
        )
    text = markup.written(as_seen(inlines))
    if any(looks.struck for _, looks in pieces):
        text = re.sub(r"(?<=\S)  (?=\S)", " ", text)
    return Cell(markup.with_plain_references(text).strip(), colours=tuple(coloured_in(inlines)))


def is_tinted(ink: str) -> bool:
    """Of six hexadecimal digits."""
    levels = bytes.fromhex(ink) if re.fullmatch("[0-9A-Fa-f]{6}", ink) else b"\0"
    return max(levels) - min(levels) > FAINTEST_MARK


def carry_down(rows: Rows, covered: range, column: int) -> None:
    if first := rows.get(covered[0], {}).get(column):
        for number in covered[1:] if len(covered) < len(rows) else [n for n in rows if n in covered[1:]]:
            if number in rows:
                rows[number][column] = first._replace(is_carried=True)


def grid_of(name: str, title: str, rows: Rows) -> Grid:
    grid = Grid(title)
    for number, cells in sorted(rows.items()):
        grid.add(name, number, [cells.get(column, Cell("")) for column in range(1, max(cells) + 1)])
    return grid
