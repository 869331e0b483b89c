"""A sheet as rows of text, each cell as it was typed."""

import csv
import io
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from questionbank.base.errors import UnusableInput
from questionbank.content import markup

from ..gathering import scripted

MAX_ROWS = 200_000
DELIMITERS = ",;\t|"
SAMPLE_LENGTH = 50_000  # characters
RUNS = re.compile(r"'*[=+\-@\t\r]")  # a cell that starts so could be run as a formula, so it gets an apostrophe
_MONTH = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
_WAS_A_FRACTION = re.compile(rf"\d\d?-(?:{_MONTH})|(?:{_MONTH})-\d\d")
_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|NUM!)")
_DATE = "is a date, which a spreadsheet may have made of a fraction or a range"


class Cell(NamedTuple):
    text: str
    doubt: str = ""  # completes "Cell C4 ..."
    pictures: tuple[bytes, ...] = ()


class Row(NamedTuple):
    number: int
    cells: list[Cell]  # without empty ones at the end


@dataclass
class Grid:
    name: str  # of the sheet; blank in a CSV
    rows: list[Row] = field(default_factory=list)  # without empty ones

    def add(self, file: str, number: int, cells: list[Cell]) -> None:
        while cells and not any(cells[-1]):
            cells.pop()
        if cells:
            self.rows.append(Row(number, cells))
        if len(self.rows) > MAX_ROWS:
            raise UnusableInput(f"{file} has more than {MAX_ROWS:,} rows. Split it.")


def from_csv(name: str, text: str, worth: Callable[[Grid], float], *, is_sample: bool = False) -> Grid | None:
    """With the separator that gives the start of the text the most `worth`; None if each makes it worth 0.

    What a sheet should hold tells its separator better than counting can: a title may stand above the headings.
    """
    if stated := re.match(r'"?sep=(.)"?[,;]*\n', text, re.IGNORECASE):
        text, best = text[stated.end() - 1 :], stated[1]
    else:
        worths = {each: worth(_split(name, text[:SAMPLE_LENGTH], each, is_sample=True)) for each in DELIMITERS}
        best = max(worths, key=worths.__getitem__)
        if not worths[best]:
            return None
    return _split(name, text[:SAMPLE_LENGTH] if is_sample else text, best, is_sample=is_sample)


def _split(name: str, text: str, delimiter: str, *, is_sample: bool) -> Grid:
    csv.field_size_limit(2**31 - 1)
    grid = Grid("")
    quoting: Any = csv.QUOTE_NONE if delimiter == "\t" and not _is_well_quoted(text, "\t") else csv.QUOTE_MINIMAL
    rows = csv.reader(
        io.StringIO(text.replace("\0", "\ufffd")), delimiter=delimiter, quoting=quoting, skipinitialspace=True
    )
    for number, row in enumerate(rows, 1):
        grid.add(name, number, [_typed(cell.strip()) for cell in row])
    last = grid.rows[-1] if grid.rows else Row(0, [Cell("")])
    if not is_sample and "\n" in last.cells[-1].text and not text.rstrip(f"\n {delimiter}").endswith('"'):
        raise UnusableInput(f"{name}, row {last.number}: a quotation mark opens a cell and is never closed.")
    return grid


def _is_well_quoted(text: str, delimiter: str) -> bool:
    try:
        return sum(1 for _ in csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)) >= 0
    except csv.Error:
        return False


def _typed(text: str) -> Cell:
    if text.startswith("'") and RUNS.match(text):
        return Cell(text[1:])
    if kept_as_text := re.fullmatch(r'="([^"]*)"', text):
        return Cell(kept_as_text[1])
    return Cell(text, _DATE if _WAS_A_FRACTION.fullmatch(text) else "holds an error" if _ERROR.fullmatch(text) else "")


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
    for merge in merges.mergeCell if merges else ():
        rows, columns = range(merge.min_row, merge.max_row + 1), range(merge.min_col, merge.max_col + 1)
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
    grid = Grid(sheet.title)
    for number, cells in sorted(rows.items()):
        grid.add(name, number, [cells.get(column, Cell("")) for column in range(1, max(cells) + 1)])
    return grid


def _cell(cell: Any, value: Any) -> Cell:
    if cell.data_type == "f" and (value is None or _ERROR.fullmatch(str(value))):
        return Cell(str(getattr(cell.value, "text", cell.value)), "is a formula with no result")
    if isinstance(value, bool):
        return Cell(str(value).upper())
    if isinstance(value, date):
        return Cell(f"{value.day}-{value:%b}" + (f"-{value.year}" if "y" in cell.number_format.lower() else ""), _DATE)
    if isinstance(value, time | timedelta):
        return Cell(str(value).removesuffix(":00"), "is a time, which a spreadsheet may have made of a ratio")
    if isinstance(value, int | float):
        return Cell(_shown(value, cell.number_format))
    text = re.sub(r"(?:_x000D_|\r)\n", "\n", _rich(value) if isinstance(value, list) else str(value))
    return Cell(text.replace("_x005F_", "_").strip(), "holds an error" if cell.data_type == "e" else "")


def _rich(pieces: list[Any]) -> str:
    inlines: list[markup.Inline] = []
    for piece in pieces:
        sign = {"superscript": "^", "subscript": "_"}.get(getattr(getattr(piece, "font", None), "vertAlign", ""))
        inlines += scripted(markup.Text(str(piece)), sign) if sign else [markup.Text(str(piece))]
    return markup.written(inlines)


def _shown(value: float, style: str) -> str:
    """A number as its cell shows it, but never rounded."""
    style = style.split(";")[0]
    bare = re.sub(r'\[[^\]]*\]|"[^"]*"|[_*\\].', "", style)
    if "/" in bare and abs((fraction := Fraction(value).limit_denominator(1000)) - value) < 1e-9:
        whole, rest = divmod(abs(fraction), 1) if " " in bare.strip() else (0, abs(fraction))
        return ("-" if value < 0 else "") + (" ".join(str(piece) for piece in (whole, rest) if piece) or "0")
    value = value * 100 if "%" in bare else value
    digits = re.search(r"(0+)(?:\.(0+))?", bare)
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    if digits and "E" not in bare.upper() and len(text.partition(".")[2]) <= len(digits[2] or "") and "e" not in text:
        places = len(digits[2] or "")
        text = f"{value:0{len(digits[1]) + (places and places + 1)}{',' if ',' in bare else ''}.{places}f}"
    currency = re.search(r"[₹£€]|\$(?![-₹£€R])|Rs\.?", style)
    return f"{currency[0] if currency else ''}{text}{'%' if '%' in bare else ''}"
