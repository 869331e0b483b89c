"""Puts a page's pieces into lines, column by column, and parts the margin from each line."""

import re
from itertools import pairwise

from questionbank.content import codes
from questionbank.content.draft import Finding

from ..readers.scripts import is_right_to_left, opens_with_latin_label
from ..settings import SAME_LINE, TAB_GAP
from ..types import Box, Label, Line, Page, Role, joined, without
from ..wording import BRACKETED_MARKS, KEY_LETTER, MARGIN_MARKS, NUMBER, OR_LINE, PART
from .gutters import columns_of

MARKS_FROM = 0.8  # of a column's width
FEWEST_KEYS = 3
_STACKED = Finding(codes.MATHS_UNSURE, "Some symbols stand above or below their line, as in a matrix.", field="text")
_MARKS_OF_PARTS = re.compile(r"[1-5](?:, ?[1-5])+")
_FRAME_HEADING = re.compile(
    r"(?:(?:S[rl]?|Q|Ques)\.? ?Nos?|No|Marks?|MA|RKS|Questions?|Answers?|Expected|Value points?|Total|[./\s])+", re.I
)


def page_lines(page: Page) -> list[Line]:
    if page.ordered or not page.pieces:
        return page.pieces
    lines: list[Line] = []
    for index, column in enumerate(columns_of(page)):
        for line in _column_lines(column, index, page):
            for cell in line.cell_lines or ():
                lines += _column_lines(cell, index, page)
            if not line.cell_lines:
                lines.append(line)
    return lines


def _column_lines(pieces: list[Line], column: int, page: Page) -> list[Line]:
    text = [piece for piece in pieces if _sits_in_text(piece)]
    rows: list[list[Line]] = []
    for piece in sorted(text, key=lambda piece: piece.y):
        row = rows[-1] if rows else []
        level = row and piece.y - max(row, key=lambda p: p.box.width).y < SAME_LINE * min(piece.size, 14)
        if level and not any(min(p.box.x1, piece.box.x1) - max(p.box.x0, piece.box.x0) > 2.5 * piece.size for p in row):
            row.append(piece)
        else:
            rows.append([piece])
    left, right = min(piece.box.x0 for piece in pieces), max(piece.box.x1 for piece in pieces)
    reach = max((piece.box.x1 for piece in text if len(piece.text) > 45), default=right)
    edge = max(left + MARKS_FROM * (reach - left), (0.42 if right < 0.55 * page.width else 0.6) * page.width)
    _mark_column_of_keys(rows, edge)
    headings = [row for row in rows if _heads_a_frame(row)]
    page.put_aside([piece for row in headings for piece in row], Role.HEADING, "heads the columns of a frame")
    lines = [_line(row, edge) for row in rows if not any(row is heading for heading in headings)]
    if page.reader == "text":
        _doubt_stacked(lines)
    blocks = [piece for piece in pieces if not _sits_in_text(piece)]
    ends = sorted(line.box.x1 for line in lines if line.is_prose and line.text) or [right]
    right = max(ends[-1 - len(ends) // 12], left + 0.3 * page.width)
    for block in blocks:
        block.y = _place_of(block.box, lines)
    for line in lines + blocks:
        walls = [b.box.x0 - 8 for b in blocks if b.box.y0 < line.box.cy < b.box.y1 and b.box.x0 > line.box.x1]
        line.column, line.indent, line.room = column, line.box.x0 - left, min([right, *walls]) - line.box.x1
    return sorted(lines + blocks, key=lambda line: (round(line.y) if line.rows else line.y, line.box.x0))


def _mark_column_of_keys(rows: list[list[Line]], margin: float) -> None:
    """Letters in the margin, each level with a question's number, are a column of answers that has no rule."""
    letters = []
    for row in rows:
        first, last = min(row, key=lambda piece: piece.box.x0), max(row, key=lambda piece: piece.box.x0)
        if last is not first and last.box.x0 > margin and KEY_LETTER.fullmatch(last.text) and NUMBER.match(first.text):
            letters.append(last)
    for letter in letters:
        if sum(abs(other.box.cx - letter.box.cx) < letter.size for other in letters) >= FEWEST_KEYS:
            letter.in_side_column = True


def _doubt_stacked(lines: list[Line]) -> None:
    """Symbols nearer to a line than the next line would be are a part of a formula that found no place in it."""
    for above, below in pairwise(line for line in lines if line.text and line.is_prose and not line.foreign):
        short, long = sorted((above, below), key=lambda line: line.box.width)
        inside = long.box.x0 < short.box.cx < long.box.x1 and not re.search(r"[^\W\d]{4}", short.masked)
        if inside and below.y - above.y < 1.02 * max(above.size, below.size) and not PART.match(short.masked):
            above.doubts, below.doubts = (*above.doubts, _STACKED), (*below.doubts, _STACKED)


def _sits_in_text(piece: Line) -> bool:
    """An inline picture has been given the baseline of its line; a figure starts at its top."""
    return piece.is_prose or (piece.is_picture and piece.y > piece.box.y0)


def _place_of(box: Box, lines: list[Line]) -> float:
    """A figure beside text goes after the sentence that is level with its top."""
    below = [line for line in lines if line.is_prose and line.text and box.y0 - 2 < line.y]
    beside = [line for line in below if line.y < box.y0 + min(box.height / 2, 26)]
    if opening := _question_beside(box, below):
        beside = [line for line in below if line.y <= max(own.y for own in [opening, *beside])]
    if not beside:
        return box.y0
    last = beside[-1]
    for line in below[len(beside) :]:
        opens = PART.match(line.masked) or OR_LINE.fullmatch(line.text) or line.box.x0 < last.box.x0 - 30
        is_numbered = (number := NUMBER.match(line.masked)) and (number["stop"] or line.box.x0 < last.box.x0 - 5)
        if last.text.endswith((".", "?", ":")) or opens or is_numbered or line.y - last.y > 2.2 * line.size:
            break
        last = line
    return last.y + 0.1


def _question_beside(figure: Box, below: list[Line]) -> Line | None:
    """The first line of the question that has most of the text to the figure's left, if it begins there.

    Only on a scan, where a figure's box takes in its labels and so begins too high.
    """
    opening: Line | None = None
    widths: list[tuple[Line | None, float]] = [(None, 0)]
    for line in (line for line in below if line.y < figure.y1 and line.box.x1 < figure.x0 and line.score):
        if (number := NUMBER.match(line.masked)) and number["stop"]:
            opening = line
            widths.append((opening, 0))
        widths[-1] = (opening, widths[-1][1] + line.box.width)
    return max(widths, key=lambda entry: entry[1])[0]


def _heads_a_frame(row: list[Line]) -> bool:
    if len(row) == 1:
        return bool(re.fullmatch(r"(?:S[rl]?|Q)\.? ?No\.?|MARKS", row[0].text, re.IGNORECASE))
    return all(_FRAME_HEADING.fullmatch(piece.text) for piece in row)


def _line(row: list[Line], margin: float) -> Line:
    """What stands in a side column, or may be marks, is kept beside the line. `margins.py` decides what it is."""
    row = sorted(row, key=lambda piece: piece.box.x0)
    if is_right_to_left("".join(piece.text for piece in row)) and not _is_labelled_at_left(row):
        row.reverse()
    side = [piece for piece in row if piece.in_side_column]
    if not side and not _ends_a_series(row):
        side = _closing_numbers(row, margin)
    row = without(row, side)
    line = row[0] if row else side[0].cut(0, 0)
    for piece in row[1:]:
        wide = line.box.distance(piece.box) > TAB_GAP * piece.size or (line.in_number_column and len(line.text) < 5)
        line = joined([line, piece], "\t" if wide else " ")
    return line.changed(beside=joined(side) if side else None, label=Label())


def _closing_numbers(row: list[Line], margin: float) -> list[Line]:
    """One bare number, or any in brackets, as "(4) (10)" are a part's marks and its question's."""
    found: list[Line] = []
    for piece in reversed(row):
        if (
            piece.box.x0 > margin
            and _MARKS_OF_PARTS.fullmatch(piece.text)
            and (len(row) == 1 or len(row[-2].text) > 25)
        ):
            piece.text = piece.text.replace(",", "+")
        is_bracketed = BRACKETED_MARKS.fullmatch(piece.text)
        is_sum = re.fullmatch(r"\d(?:\.5)?(?:\+\d(?:\.5)?)+", piece.text) and piece.box.x0 > 0.8 * margin
        if (piece.box.x0 < margin and not is_sum) or not (
            is_bracketed or (not found and MARGIN_MARKS.fullmatch(piece.text))
        ):
            break
        found.insert(0, piece)
        if not is_bracketed:
            break
    return found


def _is_labelled_at_left(row: list[Line]) -> bool:
    """Urdu options of an English question run from left to right, each after its label."""
    return opens_with_latin_label(row[0].text) and row[0].text.lstrip("(")[0] in "aAcC" and len(row) > 1


def _ends_a_series(row: list[Line]) -> bool:
    """The number is an option's text or a table's last cell, not marks."""
    if len(row) < 2 or BRACKETED_MARKS.fullmatch(row[-1].text):
        return False
    before = row[-2]
    if re.search(r"(?:^|\s)(?:\(?[a-eA-E][).]|[A-E])$", before.text) and row[-1].box.x0 - before.box.x1 < 35:
        return True
    return len(row) > 3 and all(MARGIN_MARKS.fullmatch(piece.text) for piece in row[-3:])
