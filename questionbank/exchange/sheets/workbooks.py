"""Excel's workbooks, each cell as it shows."""

import io
import re
import warnings
from itertools import product
from typing import Any

from questionbank.base.errors import UnusableInput

from ..colours import colour_named
from ..looks import Looks
from .cells import Rows, carry_down, grid_of, is_tinted, of_value, of_words
from .grid import ERROR, Cell, Grid


def from_xlsx(name: str, data: bytes) -> list[Grid]:
    from openpyxl import load_workbook
    from openpyxl.worksheet._reader import WorksheetReader

    # openpyxl makes an object for every cell that a merge or a link covers: two million for two whole columns.
    WorksheetReader.bind_merged_cells = _drop_covered_cells
    WorksheetReader.bind_hyperlinks = lambda reader: None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            book = load_workbook(io.BytesIO(data), rich_text=True, keep_links=False)
            has_formulas = any(cell.data_type == "f" for sheet in book.worksheets for cell in sheet._cells.values())
            values = load_workbook(io.BytesIO(data), data_only=True, keep_links=False) if has_formulas else book
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise UnusableInput(f"{name} is damaged. Open it, save it again, then upload it.") from error
    return [_sheet(name, sheet, values[sheet.title]) for sheet in book.worksheets]


def _drop_covered_cells(reader: Any) -> None:
    """A merge shows only its first cell, though a spreadsheet may keep what the others held."""
    cells, merges = reader.ws._cells, reader.parser.merged_cells
    reader.ws.merges = []
    for merge in merges.mergeCell if merges else ():
        rows, columns = range(merge.min_row, merge.max_row + 1), range(merge.min_col, merge.max_col + 1)
        reader.ws.merges.append((rows, merge.min_col))
        places = product(rows, columns) if len(rows) * len(columns) < len(cells) else list(cells)
        for row, column in places:
            if row in rows and column in columns and (row, column) != (rows[0], columns[0]):
                cells.pop((row, column), None)


def _sheet(name: str, sheet: Any, values: Any) -> Grid:
    rows: Rows = {}
    for (row, column), cell in sheet._cells.items():  # its iterators would fill in every empty cell of a sparse sheet
        if cell.value is not None:
            rows.setdefault(row, {})[column] = _cell(
                cell, (values.cell(row, column) if cell.data_type == "f" else cell).value
            )
    for image in sheet._images:
        if corner := getattr(image.anchor, "_from", None):
            old = rows.setdefault(corner.row + 1, {}).get(corner.col + 1, Cell(""))
            rows[corner.row + 1][corner.col + 1] = old._replace(pictures=(*old.pictures, image._data()))
    for covered, column in sheet.merges:
        carry_down(rows, covered, column)
    grid = grid_of(name, sheet.title, rows)
    is_hidden = sheet.sheet_state != "visible"
    grid.hidden_rows = [n for n in rows if is_hidden or (n in sheet.row_dimensions and sheet.row_dimensions[n].hidden)]
    widest = max(map(max, rows.values()), default=0)
    hidden = (own for own in sheet.column_dimensions.values() if own.hidden and own.min)
    grid.hidden_columns = [index for own in hidden for index in range(own.min - 1, min(own.max, widest))]
    return grid


def _cell(cell: Any, value: Any) -> Cell:
    if cell.data_type == "f" and (value is None or ERROR.fullmatch(str(value))):
        return Cell(str(getattr(cell.value, "text", cell.value)), "is a formula with no result")
    shown = of_value(value, cell.number_format)
    if shown is None or cell.font.strike:
        pieces = value if isinstance(value, list) else [value]
        shown = of_words([(_unescaped(str(own)), _looks(getattr(own, "font", None) or cell.font)) for own in pieces])
        shown = shown._replace(doubt="holds an error" if cell.data_type == "e" else "")
    return shown._replace(is_marked=True) if shown.text and cell.has_style and _is_marked(cell) else shown


def _unescaped(text: str) -> str:
    return re.sub(r"(?:_x000D_|\r)\n", "\n", text).replace("_x005F_", "_")


def _looks(font: Any) -> Looks:
    colour = font.color
    return Looks(
        bold=bool(font.b),
        italic=bool(font.i),
        underline=font.u not in (None, "none"),
        struck=bool(font.strike),
        level={"superscript": "^", "subscript": "_"}.get(font.vertAlign, ""),
        colour=colour_named(colour.rgb[-6:]) if colour is not None and colour.type == "rgb" else "",
    )


def _is_marked(cell: Any) -> bool:
    def is_coloured(colour: Any) -> bool:
        if colour is None or colour.type != "rgb":
            return colour is not None and colour.type == "theme" and colour.theme > 3  # the first four are greys
        return is_tinted(colour.rgb[-6:])

    is_filled = getattr(cell.fill, "fill_type", None) == "solid" and is_coloured(cell.fill.fgColor)
    return bool(is_filled or cell.font.b or is_coloured(cell.font.color))
