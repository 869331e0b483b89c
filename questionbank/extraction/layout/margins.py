"""Decides what the numbers and words beside a paper's lines are: marks, answers, or the last cells of a table."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from ..settings import MARKS_COLUMN_SLACK
from ..types import Line, joined
from ..wording import BRACKETED_MARKS, KEY_LETTER, NUMBER, PART, marks_in, value_of

MOST_BARE_MARKS = 20
FEWEST_IN_A_COLUMN = 4
SHORTEST_TABLE = 3  # rows


def settle_margins(lines: Sequence[Line]) -> list[Line]:
    """Marks go to `marks`, and data back into the line. Anything else in a side column stays `beside`."""
    lines = _without_numbers_again(lines)
    sides = [line.beside for line in lines if line.beside]
    bracketed = [side for side in sides if BRACKETED_MARKS.fullmatch(side.text)]
    if len(bracketed) >= SHORTEST_TABLE:
        edge = min(side.box.x0 for side in sorted(bracketed, key=lambda side: side.box.x0)[len(bracketed) // 4 :])
        lines = [_parted_at(edge, line) for line in lines]
    if len(bare := [side for side in sides if side.text.isdigit()]) >= FEWEST_IN_A_COLUMN:
        centre = median(side.box.cx for side in bare)
        lines = [_parted_from_digit_at(centre, line) for line in lines]
    column = [side for side in sides if side.in_side_column]
    holds_answers = sum(bool(KEY_LETTER.fullmatch(side.text)) for side in column) > sum(map(_is_marks, column))
    settled = []
    for index, line in enumerate(lines):
        side = line.beside
        if side is None or (side.in_side_column and (holds_answers or not _is_marks(side))):
            settled.append(line)
        elif not side.in_side_column and _is_data(lines, index, sides):
            whole = joined([line, side], "\t") if line.text else side.changed(column=line.column, label=line.label)
            settled.append(replace(whole, beside=None, room=line.room))
        else:
            settled.append(_with_marks(line, side))
    return settled


def _without_numbers_again(lines: Sequence[Line]) -> Sequence[Line]:
    """A paper in two languages prints each number at both ends of its line. A question's number is never its marks."""
    numbered = [(line, line.beside, number) for line in lines if line.beside and (number := NUMBER.match(line.masked))]
    again = [line for line, side, number in numbered if re.findall(r"\d+", side.text) == re.findall(r"\d+", number[0])]
    if len(again) < max(SHORTEST_TABLE, 0.7 * len(numbered)):
        return lines
    repeating = set(map(id, again))
    return [line.changed(beside=None) if id(line) in repeating else line for line in lines]


def _parted_at(edge: float, line: Line) -> Line:
    """A full line may run right up to its marks, which still stand where the others do."""
    if line.beside or not line.text.endswith((")", "]")) or not line.xs:
        return line
    for bracket in re.finditer(r"(?<= )[(\[]", line.text):
        start = bracket.start()
        if line.xs[start] > edge - 2 * line.size and BRACKETED_MARKS.fullmatch(line.text, start):
            return line.cut(0, start).changed(beside=line.cut(start))
    return line


def _parted_from_digit_at(centre: float, line: Line) -> Line:
    """The same for marks without brackets, after the end of a sentence."""
    if line.beside or not line.xs or not re.search(r"[a-z][.?:] [1-9]$", line.masked):
        return line
    digit = line.cut(len(line.text) - 1)
    return replace(line.cut(0, len(line.text) - 1), beside=digit) if abs(digit.box.cx - centre) < line.size else line


def _is_marks(side: Line) -> bool:
    return bool(marks_in(side.text))


def _with_marks(line: Line, side: Line) -> Line:
    first, *others = marks_in(side.text)
    if others and not BRACKETED_MARKS.fullmatch(side.text) and value_of(others[-1]) < value_of(first):
        return line.changed(beside=None, marks="+".join([first, *others]))
    return line.changed(beside=None, marks=first, total_marks=others[-1] if others else "")


def _is_data(lines: Sequence[Line], index: int, sides: Sequence[Line]) -> bool:
    side = lines[index].beside
    if side is None or not side.text.isdigit():
        return False
    if int(side.text) > MOST_BARE_MARKS or not int(side.text):
        return True
    in_line = sum(abs(other.box.cx - side.box.cx) < MARKS_COLUMN_SLACK * side.size for other in sides[:200])
    if len(sides) > 3 * FEWEST_IN_A_COLUMN and in_line < FEWEST_IN_A_COLUMN and lines[index].text:
        return True
    return _rows_around(lines, index) >= SHORTEST_TABLE


def _rows_around(lines: Sequence[Line], index: int) -> int:
    """How many lines in a row, this one among them, are a short entry and then a number."""
    count = 0
    for step, first in ((-1, index), (1, index + 1)):
        position = first
        while 0 <= position < len(lines) and _is_row(lines[position]) and count < SHORTEST_TABLE:
            count, position = count + 1, position + step
        if not count:
            break
    return count


def _is_row(line: Line) -> bool:
    last = line.beside.text if line.beside else line.text.rpartition("\t")[2] if "\t" in line.text else ""
    is_labelled = NUMBER.match(line.text) or PART.match(line.text)
    is_entry = 0 < len(line.text) < 50 and not line.text.endswith((".", "?")) and "=" not in line.text
    return bool(re.fullmatch(r"[\d,.]+", last)) and is_entry and not is_labelled
