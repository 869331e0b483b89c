"""A sheet as rows of text, each cell as it was typed."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from questionbank.base.errors import UnusableInput
from questionbank.content import markup

from ..colours import Coloured

MAX_ROWS = 200_000
DELIMITERS = ",;\t|"
SAMPLE_LENGTH = 50_000  # characters
RUNS = re.compile(r"'*[=+\-@\t\r]")  # a cell that starts so could be run as a formula, so it gets an apostrophe
_MONTH = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
_WAS_A_FRACTION = re.compile(rf"\d\d?-(?:{_MONTH})|(?:{_MONTH})-\d\d")
ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|NUM!)")
WAS_A_DATE = "is a date, which a spreadsheet may have made of a fraction or a range"


class Cell(NamedTuple):
    text: str
    doubt: str = ""  # completes "Cell C4 ..."
    pictures: tuple[bytes, ...] = ()
    is_marked: bool = False  # filled, coloured or bold, as a key may be
    is_carried: bool = False  # down from the first row of a merge
    colours: tuple[Coloured, ...] = ()


class Row(NamedTuple):
    number: int
    cells: list[Cell]  # without empty ones at the end


@dataclass
class Grid:
    name: str  # of the sheet; blank in a CSV
    rows: list[Row] = field(default_factory=list)  # without empty ones
    hidden_rows: list[int] = field(default_factory=list)  # by number
    hidden_columns: list[int] = field(default_factory=list)  # by index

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
    text = markup.with_plain_references(text)
    return Cell(
        text, WAS_A_DATE if _WAS_A_FRACTION.fullmatch(text) else "holds an error" if ERROR.fullmatch(text) else ""
    )
