"""Tables without rules: lines whose wide gaps fall one under another."""

from collections.abc import Sequence
from dataclasses import replace

from ..settings import COLUMN_SLACK
from ..types import Line, joined
from ..wording import PART

FEWEST_ROWS = 2
LONGEST_CELL = 70  # characters


def with_unruled_tables(lines: Sequence[Line]) -> list[Line]:
    result: list[Line] = []
    index = 0
    while index < len(lines):
        rows = _rows_from(lines, index)
        table = _aligned(rows) if len(rows) >= FEWEST_ROWS else None
        if table:
            result.append(replace(lines[index].cut(0, 0), rows=table))
            index += len(rows)
        else:
            result.append(lines[index])
            index += 1
    return result


def _cells(line: Line) -> list[Line]:
    """A label or bullet is one cell with the words after it."""
    if "\t" not in line.text or not line.is_prose or line.monospaced:
        return [line]
    cells: list[Line] = []
    for cell in line.cells():
        if cells and (PART.fullmatch(cells[-1].text) or cells[-1].text in "•●▪◦-"):
            cells[-1] = joined([cells[-1], cell])
        else:
            cells.append(cell)
    return cells


def _rows_from(lines: Sequence[Line], start: int) -> list[list[Line]]:
    rows = []
    for line in lines[start:]:
        cells = _cells(line)
        if len(cells) < 2 or any(len(cell.text) > LONGEST_CELL or cell.text.startswith("=") for cell in cells):
            break
        if cells[0].text.endswith(":") and len(cells) == 2 and len(cells[1].text) > 25:
            break  # a sentence after its label
        rows.append(cells)
    return rows


def _aligned(rows: list[list[Line]]) -> list[list[Line]] | None:
    """The rows with a cell for each column; None if they do not share their columns."""
    widest = max(rows, key=len)
    if not widest[0].page:
        return rows if all(len(row) == len(widest) for row in rows) else None
    table = []
    for row in rows:
        columns = [_column_of(cell, widest) for cell in row]
        if len(row) == len(widest):
            if columns.count(None) > len(row) / 2:
                return None
            table.append(row)
        elif None in columns or len(set(columns)) < len(columns):
            return None
        else:
            cells = dict(zip(columns, row, strict=True))
            table.append([cells.get(column, Line.of("")) for column in range(len(widest))])
    return table


def _column_of(cell: Line, columns: list[Line]) -> int | None:
    slack = COLUMN_SLACK * cell.size
    near = [
        i
        for i, other in enumerate(columns)
        if cell.box.x0 < other.box.x1 + slack and other.box.x0 < cell.box.x1 + slack
    ]
    return min(near, key=lambda index: abs(columns[index].box.cx - cell.box.cx), default=None)
