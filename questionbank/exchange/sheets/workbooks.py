"""Excel's and LibreOffice's workbooks, each cell as it shows."""

import io
import re
import warnings
from datetime import date, time, timedelta
from itertools import product
from typing import Any

from questionbank.base.errors import UnusableInput
from questionbank.content import markup

from ..looks import Looks, as_seen
from .grid import ERROR, WAS_A_DATE, Cell, Grid
from .number_formats import as_shown

_A_TIME = "is a time, which a spreadsheet may have made of a ratio"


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
    rows: dict[int, dict[int, Cell]] = {}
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
        _carry_down(rows, covered, column)
    grid = _grid(name, sheet.title, rows)
    is_hidden = sheet.sheet_state != "visible"
    grid.hidden_rows = [n for n in rows if is_hidden or (n in sheet.row_dimensions and sheet.row_dimensions[n].hidden)]
    widest = max(map(max, rows.values()), default=0)
    hidden = (own for own in sheet.column_dimensions.values() if own.hidden and own.min)
    grid.hidden_columns = [index for own in hidden for index in range(own.min - 1, min(own.max, widest))]
    return grid


def _carry_down(rows: dict[int, dict[int, Cell]], covered: range, column: int) -> None:
    if first := rows.get(covered[0], {}).get(column):
        for number in covered[1:] if len(covered) < len(rows) else [n for n in rows if n in covered[1:]]:
            if number in rows:
                rows[number][column] = first._replace(is_carried=True)


def _grid(name: str, title: str, rows: dict[int, dict[int, Cell]]) -> Grid:
    grid = Grid(title)
    for number, cells in sorted(rows.items()):
        grid.add(name, number, [cells.get(column, Cell("")) for column in range(1, max(cells) + 1)])
    return grid


def _cell(cell: Any, value: Any) -> Cell:
    if cell.data_type == "f" and (value is None or ERROR.fullmatch(str(value))):
        return Cell(str(getattr(cell.value, "text", cell.value)), "is a formula with no result")
    shown = _of_value(value, cell.number_format)
    if shown is None or cell.font.strike:
        text = re.sub(r"(?:_x000D_|\r)\n", "\n", _rich(value, cell.font))
        shown = Cell(text.replace("_x005F_", "_").strip(), "holds an error" if cell.data_type == "e" else "")
    return shown._replace(is_marked=True) if shown.text and cell.has_style and _is_marked(cell) else shown


def _of_value(value: Any, number_format: str) -> Cell | None:
    """None for words."""
    if isinstance(value, bool):
        return Cell(str(value).upper())
    if isinstance(value, date):
        return Cell(f"{value.day}-{value:%b}" + (f"-{value.year}" if "y" in number_format.lower() else ""), WAS_A_DATE)
    if isinstance(value, time | timedelta):
        return Cell(str(value).removesuffix(":00"), _A_TIME)
    return Cell(as_shown(value, number_format)) if isinstance(value, int | float) else None


def _rich(value: Any, font: Any) -> str:
    """A style of the whole cell is the sheet's typography. Only a strike means something there."""
    if not isinstance(value, list):
        return "" if font.strike else markup.with_plain_references(str(value))
    fonts = [getattr(piece, "font", None) or font for piece in value]
    worded = [own for own, piece in zip(fonts, value, strict=True) if str(piece).strip()]
    varies = {name: len({bool(getattr(own, name)) for own in worded}) > 1 for name in "bi"}
    inlines: list[markup.Inline] = []
    for piece, own in zip(value, fonts, strict=True):
        looks = Looks(
            bold=bool(own.b) and varies["b"],
            italic=bool(own.i) and varies["i"],
            underline=own.u not in (None, "none"),
            struck=bool(own.strike),
            level={"superscript": "^", "subscript": "_"}.get(own.vertAlign, ""),
        )
        inlines += looks.of(str(piece))
    text = markup.written(as_seen(inlines))
    return markup.with_plain_references(re.sub(r"(?<=\S)  (?=\S)", " ", text) if any(f.strike for f in fonts) else text)


def _is_marked(cell: Any) -> bool:
    def is_tinted(colour: Any) -> bool:
        if colour is None or colour.type != "rgb":
            return colour is not None and colour.type == "theme" and colour.theme > 3  # the first four are greys
        levels = bytes.fromhex(colour.rgb[-6:])
        return max(levels) - min(levels) > 20

    is_filled = getattr(cell.fill, "fill_type", None) == "solid" and is_tinted(cell.fill.fgColor)
    return bool(is_filled or cell.font.b or is_tinted(cell.font.color))


def from_other_workbook(name: str, data: bytes) -> list[Grid]:
    """An .xls or .ods file. Its library gives values and merges, but no formatting."""
    from python_calamine import CalamineError, CalamineWorkbook

    grids = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in map(book.get_sheet_by_name, book.sheet_names):
            cells = enumerate(sheet.to_python(skip_empty_area=False), 1)
            rows = {n: own for n, row in cells if (own := {c: _bare(v) for c, v in enumerate(row, 1) if v != ""})}
            for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
                _carry_down(rows, range(top + 1, bottom + 2), left + 1)
            grids.append(_grid(name, sheet.name, rows))
    except CalamineError as error:
        raise UnusableInput(f"{name} is damaged or has a password. Save it as .xlsx, with no password.") from error
    return grids


def _bare(value: Any) -> Cell:
    if isinstance(value, float) and not value.is_integer():
        return Cell(f"{value:.15g}", "is a decimal, which the sheet may show rounded, as a fraction or in per cent")
    return _of_value(value, "General") or Cell(markup.with_plain_references(str(value).strip()))
