"""The workbooks of Excel 97 to 2003, each cell as it shows."""

import io
from itertools import pairwise, product
from typing import Any

from questionbank.base.errors import UnusableInput

from ..colours import colour_named
from ..looks import Looks
from .cells import Rows, carry_down, grid_of, is_tinted, of_value, of_words
from .grid import Cell, Grid

_LEVELS = {1: "^", 2: "_"}
SOLID = 1


def from_xls(name: str, data: bytes) -> list[Grid]:
    import xlrd

    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
        return [_sheet(name, book, sheet) for sheet in book.sheets()]
    except UnusableInput:
        raise
    except Exception as error:  # xlrd lets through whatever its parsers raise
        raise UnusableInput(f"{name} is damaged or has a password. Save it as .xlsx, with no password.") from error


def _sheet(name: str, book: Any, sheet: Any) -> Grid:
    rows: Rows = {}
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            if cell.value != "":
                runs = sheet.rich_text_runlist_map.get((row, column), [])
                rows.setdefault(row + 1, {})[column + 1] = _cell(book, cell, runs)
    for top, bottom, left, right in sheet.merged_cells:
        for row, column in product(range(top + 1, min(bottom, sheet.nrows) + 1), range(left + 1, right + 1)):
            if (row, column) != (top + 1, left + 1):
                rows.get(row, {}).pop(column, None)
    rows = {number: cells for number, cells in rows.items() if cells}
    for top, bottom, left, _ in sheet.merged_cells:
        carry_down(rows, range(top + 1, bottom + 1), left + 1)
    grid = grid_of(name, sheet.name, rows)
    hidden = {row + 1 for row, facts in sheet.rowinfo_map.items() if facts.hidden}
    grid.hidden_rows = [number for number in rows if sheet.visibility or number in hidden]
    grid.hidden_columns = [
        column for column, facts in sheet.colinfo_map.items() if facts.hidden and column < sheet.ncols
    ]
    return grid


def _cell(book: Any, cell: Any, runs: list[tuple[int, int]]) -> Cell:
    """`runs` give the font from each offset on."""
    import xlrd

    style = book.xf_list[cell.xf_index]
    font, number_format = book.font_list[style.font_index], book.format_map[style.format_key].format_str
    value = cell.value
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return Cell(xlrd.error_text_from_code.get(value, "#N/A"), "holds an error")
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        value = bool(value)
    elif cell.ctype == xlrd.XL_CELL_DATE:
        moment = xlrd.xldate_as_datetime(value, book.datemode)
        value = moment if value >= 1 else moment.time()
    shown = of_value(value, number_format)
    if shown is None or font.struck_out:
        text = shown.text if shown else value
        starts = [(0, style.font_index), *runs, (len(text), 0)]
        pieces = [
            (text[start:end], _looks(book, book.font_list[index])) for (start, index), (end, _) in pairwise(starts)
        ]
        shown = of_words([piece for piece in pieces if piece[0]])
    is_filled = style.background.fill_pattern == SOLID and is_tinted(_ink(book, style.background.pattern_colour_index))
    is_marked = is_filled or _is_bold(font) or is_tinted(_ink(book, font.colour_index))
    return shown._replace(is_marked=bool(shown.text) and is_marked)


def _is_bold(font: Any) -> bool:
    return bool(font.weight >= 600)


def _looks(book: Any, font: Any) -> Looks:
    return Looks(
        bold=_is_bold(font),
        italic=bool(font.italic),
        underline=bool(font.underline_type),
        struck=bool(font.struck_out),
        level=_LEVELS.get(font.escapement, ""),
        colour=colour_named(_ink(book, font.colour_index)),
    )


def _ink(book: Any, index: int) -> str:
    return bytes(book.colour_map.get(index) or (0, 0, 0)).hex()
