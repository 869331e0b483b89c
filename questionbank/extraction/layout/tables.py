"""Ruled grids: a table of data, the frame that a paper sets its questions in, or the grid of a graph."""

import re
from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from ..types import Box, Line, joined, union
from ..wording import NUMBER, PART

TOUCH = 2.5
NARROWEST_CELL = 6
MAIN_COLUMN_SHARE = 0.6  # of a frame's width: its questions' column
NUMBER_COLUMN_SHARE, SIDE_COLUMN_SHARE = 0.2, 0.27
_AMOUNT = re.compile(r"(?:Rs\.?|₹)? ?\(?\d[\d,.]*\)?")
_NUMBER = re.compile(r"(?:(?:Q|A|Ans)\.?\s?)?\d{1,3}\s?[.)]?(?:\s?\(?[a-dA-D]\)?\.?)?")


@dataclass
class Grid:
    across: list[Box]
    down: list[Box]

    def __post_init__(self) -> None:
        self.box = union(self.across + self.down)
        self.xs = _levels([rule.cx for rule in self.down], self.box.x0, self.box.x1)
        self.ys = _levels([rule.cy for rule in self.across], self.box.y0, self.box.y1)

    @property
    def main_column(self) -> tuple[float, float]:
        """The edges of the widest column, in which a frame holds its questions."""
        return max(pairwise(self.xs), key=lambda edges: edges[1] - edges[0], default=(self.box.x0, self.box.x1))

    @property
    def has_number_column(self) -> bool:
        return 0 < self.main_column[0] - self.xs[0] <= NUMBER_COLUMN_SHARE * self.box.width

    @property
    def has_side_column(self) -> bool:
        return self.has_number_column and 0 < self.xs[-1] - self.main_column[1] < SIDE_COLUMN_SHARE * self.box.width


@dataclass
class Ruling:
    """A page's pieces, with tables made of some, and what the rules turned out to be."""

    pieces: list[Line]
    frames: list[Grid]
    drawn: list[Box]  # grids and boxes that belong to figures
    loose: list[Box]  # single rules, and low boxes, which are part of a figure only if they touch one


def _levels(values: Iterable[float], first: float, last: float) -> list[float]:
    levels: list[float] = []
    for value in sorted([first, *values, last]):
        if not levels or value - levels[-1] > NARROWEST_CELL:
            levels.append(value)
    return levels


def find_grids(across: list[Box], down: list[Box]) -> tuple[list[Grid], list[Box]]:
    """Groups of rules that touch, and the rules that touch none."""
    groups: list[tuple[set[Box], list[Box]]] = []
    loose = []
    for upright in down:
        x0, y0, x1, y1 = upright.grown(TOUCH)
        met = {rule for rule in across if rule.y0 <= y1 and rule.y1 >= y0 and rule.x0 <= x1 and rule.x1 >= x0}
        if not met:
            loose.append(upright)
            continue
        uprights = [upright]
        for group in [group for group in groups if not met.isdisjoint(group[0])]:
            groups.remove(group)
            met |= group[0]
            uprights += group[1]
        groups.append((met, uprights))
    used = {rule for met, _ in groups for rule in met}
    return [Grid(sorted(met), uprights) for met, uprights in groups], loose + [r for r in across if r not in used]


def read_tables(pieces: list[Line], across: list[Box], down: list[Box], art: list[Box], size: Box) -> Ruling:
    grids, loose = find_grids(across, down)
    ruling = Ruling(pieces, [], [], loose)
    grids.sort(key=lambda grid: grid.box.width * grid.box.height)
    while grids:
        grid = grids.pop()
        inside = [piece for piece in ruling.pieces if grid.box.holds(piece.box)]
        nested = any(len(frame.xs) > 2 and frame.box.covers(grid.box) for frame in ruling.frames)
        if _is_chart(grid, inside, art):
            ruling.drawn.append(grid.box)
            grids = [other for other in grids if not grid.box.covers(other.box)]
        elif not nested and _is_frame(grid, inside, size):
            frame, inner = _split_frame(grid)
            ruling.frames.append(frame)
            grids += inner
            ruling.pieces = _with_whole_numbers(frame, ruling.pieces)
            framed = [piece for piece in ruling.pieces if grid.box.holds(piece.box)]
            _lift_numbers(frame, framed)
            _mark_side_column(frame, framed)
        elif table := _table(grid, inside, art):
            taken = set(map(id, inside))
            ruling.pieces = [piece for piece in ruling.pieces if id(piece) not in taken] + [table]
        elif sum(len(piece.text) for piece in inside if len(piece.text) > 25) < 40:
            (ruling.loose if _is_label_box(grid, inside) else ruling.drawn).append(grid.box)
    return ruling


def _is_chart(grid: Grid, inside: list[Line], art: list[Box]) -> bool:
    """A border or gridlines around a large drawing, with no more words than a title and a legend."""
    box = grid.box
    drawn = any(box.grown(12).covers(own) and own.width * own.height > 0.25 * box.width * box.height for own in art)
    if not drawn or box.height > 400 or any(re.match(r"(?:Q\.? ?)?\d+[.)](?!\d)|\(\w\)", p.text) for p in inside):
        return False
    sentences = sum(len(piece.text) > 30 for piece in inside)
    return sentences <= 2 if len(grid.xs) == 2 else not inside


def _is_label_box(grid: Grid, inside: list[Line]) -> bool:
    return grid.box.height < 32 and (bool(inside) or grid.box.width > 8 * grid.box.height or grid.box.width < 32)


def _is_frame(grid: Grid, inside: list[Line], size: Box) -> bool:
    if grid.box.width < 0.6 * size.width:
        return False
    tall = grid.box.height > 0.5 * size.height
    lengths = [sum(rule.height for rule in grid.down if abs(rule.cx - x) <= NARROWEST_CELL) for x in grid.xs]
    xs = _levels(
        [x for x, n in zip(grid.xs, lengths, strict=True) if n > 0.55 * grid.box.height], grid.box.x0, grid.box.x1
    )
    if len(xs) < 2:
        return False
    left, right = max(pairwise(xs), key=lambda pair: pair[1] - pair[0])
    if _holds_one_wide_text(xs, inside):
        return True
    if right - left < MAIN_COLUMN_SHARE * grid.box.width:
        return tall and len(xs) <= 5 and max(b - a for a, b in pairwise(grid.ys)) > 0.3 * size.height
    if len(xs) == 2:
        return tall or len(grid.xs) == 2 or any(_NUMBER.fullmatch(p.text) and p.box.x0 < xs[0] + 30 for p in inside)
    margin = [piece.text for piece in inside if piece.box.cx < left]
    return tall or not margin or any(_NUMBER.fullmatch(text) for text in margin)


def _holds_one_wide_text(xs: list[float], inside: list[Line]) -> bool:
    """Labels, then many lines for each label, then columns left empty for the student's answers."""
    if len(xs) < 4 or xs[1] - xs[0] > NUMBER_COLUMN_SHARE * (xs[-1] - xs[0]):
        return False
    labels = [piece for piece in inside if piece.box.cx < xs[1] and PART.fullmatch(piece.text)]
    beyond = [piece for piece in inside if piece.box.cx > xs[2]]
    return len(labels) > 1 and len(beyond) <= 2 and len(inside) > 5 * len(labels)


def _mark_side_column(frame: Grid, inside: list[Line]) -> None:
    if frame.has_side_column:
        edge = frame.main_column[1]
        walls = [rule for rule in frame.down if abs(rule.cx - edge) <= NARROWEST_CELL]
        for piece in inside:
            if piece.box.x0 > edge - 2 and any(wall.y0 <= piece.box.cy <= wall.y1 for wall in walls):
                piece.in_side_column = True


def _split_frame(grid: Grid) -> tuple[Grid, list[Grid]]:
    """Parts a frame from the tables inside it that touch it."""
    edge = 0.14 * grid.box.width
    inner = [
        r for r in grid.down if grid.box.x0 + edge < r.cx < grid.box.x1 - edge and r.height < 0.55 * grid.box.height
    ]
    if not inner:
        return grid, []
    short = [rule for rule in grid.across if rule.width < 0.93 * grid.box.width]
    outer = [rule for rule in grid.down if rule not in inner]
    tables = []
    for table in find_grids(short, inner)[0]:
        tables.append(Grid(table.across, table.down))
        outer = [rule for rule in outer if not table.box.grown(TOUCH).covers(rule)]
    used = {rule for table in tables for rule in table.across}
    kept = [rule for rule in grid.across if rule not in used]
    return Grid(kept, outer) if kept or outer else grid, tables


def _with_whole_numbers(frame: Grid, pieces: list[Line]) -> list[Line]:
    """In a narrow column, "37 b." wraps on to two lines."""
    if not frame.has_number_column:
        return pieces
    column = sorted(
        (p for p in pieces if frame.box.holds(p.box) and p.box.x1 < frame.main_column[0] + 2), key=lambda p: p.y
    )
    for number, label in pairwise(column):
        is_wrapped = label.y - number.y < 1.4 * number.size and PART.fullmatch(label.text)
        if is_wrapped and _NUMBER.fullmatch(f"{number.text} {label.text}"):
            whole = replace(joined([number, label]), box=number.box, y=number.y)
            pieces = [whole if piece is number else piece for piece in pieces if piece is not label]
    return pieces


def _lift_numbers(frame: Grid, inside: list[Line]) -> None:
    """A number that is centred in its cell belongs at the top of the row."""
    if not frame.has_number_column:
        return
    ys = _levels(
        [r.cy for r in frame.across if r.x0 < frame.main_column[0] - NARROWEST_CELL], frame.box.y0, frame.box.y1
    )
    for top, bottom in pairwise(ys):
        row = [piece for piece in inside if top < piece.box.cy < bottom]
        numbers = [p for p in row if p.box.x1 < frame.main_column[0] + 2 and _NUMBER.fullmatch(p.text)]
        for number in numbers:
            number.in_number_column = True
        if len(numbers) == 1:
            number, first = numbers[0], min(row, key=lambda piece: piece.y)
            number.shown = number.shown or number.box
            number.y = first.y if first.box.y0 - top < 1.5 * first.size else top + 1
            number.box = number.box._replace(y0=max(top, number.y - number.size), y1=number.y + 2)


def _table(grid: Grid, inside: list[Line], art: list[Box]) -> Line | None:
    rows, columns = len(grid.ys) - 1, len(grid.xs) - 1
    if rows < 2 or columns < 2 or any(grid.box.covers(box) and min(box.width, box.height) > 14 for box in art):
        return None
    cells: dict[tuple[int, int], list[Line]] = {}
    for piece in sorted(inside, key=lambda piece: (round(piece.y / 4), piece.box.x0)):
        row, column = bisect(grid.ys, piece.box.cy) - 1, bisect(grid.xs, piece.box.cx) - 1
        cells.setdefault((min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)), []).append(piece)
    used_rows, used_columns = sorted({row for row, _ in cells}), sorted({column for _, column in cells})
    if len(cells) < max(3, 0.3 * rows * columns) or len(used_rows) < 2:
        return None
    table = [own for row in used_rows for own in _unruled_rows([cells.get((row, c), []) for c in used_columns])]
    whole = joined([piece for cell in cells.values() for piece in cell])
    shown = union([whole.shown or whole.box, grid.box]) if whole.score is None else whole.shown
    whole = replace(whole, text="", style=b"", xs=(), box=grid.box, shown=shown, y=grid.box.y0 + 5, rows=table)
    whole.cell_lines = _in_question_order(list(cells.values()))
    return whole


def _in_question_order(cells: list[list[Line]]) -> list[list[Line]] | None:
    """The cells by their numbers, if each holds a numbered question of its own."""
    numbered = []
    for cell in cells:
        number = NUMBER.match(cell[0].text)
        words = sum(len(piece.text) for piece in cell)
        if number and (number["prefix"] or number["stop"]) and words > number.end() + 5:
            numbered.append((int(number["named"] or number["plain"]), cell))
    numbers = sorted(number for number, _ in numbered)
    if len(numbered) < max(3, len(cells)) or numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return None
    return [cell for _, cell in sorted(numbered, key=lambda entry: entry[0])]


def _unruled_rows(cells: list[list[Line]]) -> list[list[Line]]:
    """Between two rules there may be several rows, each begun by a short label or number."""
    if any(sum(bool(_AMOUNT.fullmatch(piece.text)) for piece in cell) >= max(3, len(cell) - 1) for cell in cells):
        return _rows_by_baseline(cells)
    firsts = cells[0]
    levels = [piece.y for piece in firsts]
    if (
        len(firsts) < 3
        or any(len(piece.text) > 9 for piece in firsts)
        or any(len(cell) < len(firsts) for cell in cells)
    ):
        return [[joined(cell) for cell in cells]]

    return [list(row) for row in zip(*(_shared_out(cell, levels) for cell in cells), strict=True)]


def _rows_by_baseline(cells: list[list[Line]]) -> list[list[Line]]:
    """An account lists its entries line by line, with no rule between them."""
    cells = [[piece for piece in cell if piece.text.strip("_-")] for cell in cells]
    levels: list[float] = []
    for piece in sorted((piece for cell in cells for piece in cell), key=lambda piece: piece.y):
        if not levels or piece.y - levels[-1] > 0.6 * piece.size:
            levels.append(piece.y)
    spans = pairwise([*levels, 1e9])
    return [[joined([piece for piece in cell if top <= piece.y < bottom]) for cell in cells] for top, bottom in spans]


def _shared_out(cell: list[Line], levels: list[float]) -> list[Line]:
    """A column's text for each label: parted at clear gaps, or else by whether labels top their rows or centre."""
    steps = [below.y - above.y for above, below in pairwise(cell)]
    widest = sorted(steps, reverse=True)
    count = len(levels) - 1
    if len(steps) > count and widest[count - 1] > max(6, 1.2 * widest[count]):
        cuts = [index + 1 for index, step in enumerate(steps) if step >= widest[count - 1]]
        return [joined(cell[start:end]) for start, end in pairwise([0, *cuts, len(cell)])]

    def row_of(piece: Line) -> float:
        above = [y for y in levels if y < piece.y + 3] if cell[0].y > levels[0] - 3 else levels
        return min(above, key=lambda y: abs(y - piece.y))

    return [joined([piece for piece in cell if row_of(piece) == y]) for y in levels]
