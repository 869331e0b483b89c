"""Puts a page's pieces into columns, lines and reading order, and parts the margin from each line."""

import re
from dataclasses import replace
from itertools import pairwise
from statistics import median

from questionbank.content.draft import Finding

from ..readers.scripts import is_right_to_left, opens_with_latin_label
from ..settings import SAME_LINE, TAB_GAP
from ..types import BOLD, Box, Label, Line, Page, Role, joined, without
from ..wording import BRACKETED_MARKS, KEY_HEADING, MARGIN_MARKS, NUMBER, OR_LINE, PART, PROSE_WORD

MARKS_FROM = 0.8  # of a column's width
_STACKED = Finding("MATHS_UNSURE", "Some symbols stand above or below their line, as in a matrix.", field="text")
_FRAME_HEADING = re.compile(
    r"(?:(?:S[rl]?|Q|Ques)\.? ?Nos?|No|Marks?|MA|RKS|Questions?|Answers?|Expected|Value points?|Total|[./\s])+", re.I
)


def page_lines(page: Page) -> list[Line]:
    if page.ordered or not page.pieces:
        return page.pieces
    lines: list[Line] = []
    for index, column in enumerate(_columns(page.pieces, page)):
        for line in _column_lines(column, index, page):
            for cell in line.cell_lines or ():
                lines += _column_lines(cell, index, page)
            if not line.cell_lines:
                lines.append(line)
    return lines


def _columns(pieces: list[Line], page: Page) -> list[list[Line]]:
    gutter = _find_gutter(pieces, page)
    if gutter is None:
        return [pieces]
    columns: list[list[Line]] = []
    left: list[Line] = []
    right: list[Line] = []
    across: list[Line] = []

    def close_band() -> None:
        sides = [right, left] if is_right_to_left("".join(piece.text for piece in left + right)) else [left, right]
        columns.extend(column for side in sides if side for column in _columns(side[:], page))
        left.clear()
        right.clear()

    spanning = [p for p in pieces if min(gutter - p.box.x0, p.box.x1 - gutter) > min(0.2 * p.box.width, 50)]
    spanning += _titles(pieces, spanning)
    for piece in sorted(pieces, key=lambda piece: piece.y):
        if any(piece is other or abs(piece.y - other.y) < 3 for other in spanning):
            close_band()
            across.append(piece)
            continue
        if across:
            columns.append(across)
            across = []
        (left if piece.box.cx < gutter else right).append(piece)
    close_band()
    return columns + ([across] if across else [])


def _titles(pieces: list[Line], spanning: list[Line]) -> list[Line]:
    """Short headings belong to no column: one above all the text, or one just over something that spans the page."""
    ordered = sorted(pieces, key=lambda piece: piece.y)
    usual = median(piece.size for piece in pieces)
    return [
        piece
        for index, (piece, below) in enumerate(pairwise(ordered))
        if piece.is_prose
        and (piece.size > 1.12 * usual or KEY_HEADING.match(piece.text))
        and not NUMBER.match(piece.text)
        and below.y - piece.y > piece.size / 2
        and (index == 0 or (piece.y - ordered[index - 1].y > piece.size and any(below is p for p in spanning)))
    ]


def _crosses(piece: Line, x: float) -> bool:
    return piece.box.x0 < x - 2 and piece.box.x1 > x + 2


def _find_gutter(pieces: list[Line], page: Page) -> float | None:
    """A gap down the page counts only if questions or paragraphs begin to its right: a grid of options has one."""
    left, right = min(piece.box.x0 for piece in pieces), max(piece.box.x1 for piece in pieces)
    if right - left < 0.5 * page.width:
        return None
    low, high = left + 0.27 * (right - left), left + 0.75 * (right - left)
    slack = 6 if page.reader == "ocr" else 3
    starts = [piece for piece in pieces if low < piece.box.x0 < high and piece.is_prose]
    numbered = [piece for piece in starts if _opens_question(piece, pieces)]
    long = [piece for piece in starts if len(PROSE_WORD.findall(piece.text)) >= 4 or piece.foreign]
    ruled = [rule.cx for rule in page.dividers if low < rule.cx < high]
    labelled = [piece for piece in starts if re.match(r"\(?[aA][).]", piece.text)]
    best: tuple[float, float] | None = None
    for x in ruled + sorted({round(piece.box.x0) - slack for piece in numbered + long + labelled}):
        crossing = [piece for piece in pieces if _crosses(piece, x)]
        beyond = [piece for piece in pieces if piece.box.x0 >= x - 2]
        if not beyond:
            continue
        top, bottom = min(piece.y for piece in beyond), max(piece.y for piece in beyond)
        before = [piece for piece in pieces if piece.box.x1 <= x + 2]
        within = sum(top < piece.y < bottom for piece in crossing)
        if len(before) < 2 or within > 0.1 * min(len(before), len(beyond)):
            continue
        opening = sum(x - 2 <= piece.box.x0 < x + 25 for piece in numbered)
        prose = sum(x - 2 <= piece.box.x0 < x + 50 and not PART.match(piece.text) for piece in long)
        close = sum(top - 150 < piece.y < bottom + 150 for piece in crossing)
        paragraphs = not within and min(prose, _prose_lines(before)) >= (2 if close < 2 else 7)
        if x in ruled or opening or paragraphs:
            score = opening + 5 * (x in ruled) - len(crossing) + 0.01 * prose
            best = (score, x) if best is None or score > best[0] else best
    return best[1] if best else None


def _prose_lines(pieces: list[Line]) -> int:
    return sum(len(PROSE_WORD.findall(piece.text)) >= 4 or piece.foreign for piece in pieces)


def _opens_question(piece: Line, pieces: list[Line]) -> bool:
    number = NUMBER.match(piece.text)
    if number and piece.text.isdigit() and piece.style[0] & BOLD:  # a number in a tab above its question
        under = [other for other in pieces if 0 < other.y - piece.y < 45 and 0 < other.box.x0 - piece.box.x0 < 25]
        return _prose_lines(under) > 0
    if not number or not (number["prefix"] or number["stop"] or number["dash"]):
        return False
    level = [other for other in pieces if abs(other.y - piece.y) < 5 and other is not piece]
    if any(PART.match(other.text) and other.text[0] not in "123456789" for other in level) and number[0].strip() in (
        "1.", "2.", "3.", "4.", "5.",
    ) and not any(re.match(r"\(?[aA][).]", p.text) and p.box.x0 > piece.box.x0 - 5 for p in pieces):  # fmt: skip
        return False  # the right-hand list of a match-the-columns question
    words = piece.text[number.end() :] + " ".join(p.text for p in level if 0 < p.box.x0 - piece.box.x1 < 40)
    return len(re.findall(r"[^\W\d]{2,}", words)) >= 2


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
    if not beside:
        return box.y0
    last = beside[-1]
    for line in below[len(beside) :]:
        opens = PART.match(line.masked) or OR_LINE.fullmatch(line.text) or line.box.x0 < last.box.x0 - 30
        numbered = (number := NUMBER.match(line.masked)) and (number["stop"] or line.box.x0 < last.box.x0 - 5)
        if last.text.endswith((".", "?", ":")) or opens or numbered or line.y - last.y > 2.2 * line.size:
            break
        last = line
    return last.y + 0.1


def _heads_a_frame(row: list[Line]) -> bool:
    return len(row) > 1 and all(_FRAME_HEADING.fullmatch(piece.text) for piece in row)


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
    return replace(line, beside=joined(side) if side else None, label=Label())


def _closing_numbers(row: list[Line], margin: float) -> list[Line]:
    """One bare number, or any in brackets, as "(4) (10)" are a part's marks and its question's."""
    found: list[Line] = []
    for piece in reversed(row):
        is_bracketed = BRACKETED_MARKS.fullmatch(piece.text)
        if piece.box.x0 < margin or not (is_bracketed or (not found and MARGIN_MARKS.fullmatch(piece.text))):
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
