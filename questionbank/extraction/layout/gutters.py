"""Divides a page's pieces among its columns, in the order in which they are read."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from ..readers.scripts import is_right_to_left
from ..types import BOLD, Line, Page
from ..wording import KEY_HEADING, KEY_LETTER, NUMBER, PART, PROSE_WORD

FEWEST_PROSE_LINES = 6  # on each side, before a band of a page is taken for two columns


def columns_of(page: Page) -> list[list[Line]]:
    return _side_by_side(page.pieces, page) or _columns(page.pieces, page)


def _side_by_side(pieces: list[Line], page: Page) -> list[list[Line]] | None:
    """A worksheet may set its questions across the page, 1 and 2 and then 3 and 4. Each becomes a column."""
    numbered = [(piece, value) for piece in pieces if (value := _question_number(piece))]
    rows: list[list[Line]] = []
    taken: set[int] = set()
    for piece, value in sorted(numbered, key=lambda entry: entry[0].box.x0):
        level = {v: p for p, v in numbered if abs(p.y - piece.y) < 0.6 * piece.size and p.box.x0 > piece.box.x1}
        row = [piece]
        while (following := level.get(value + len(row))) and following.box.x0 - row[-1].box.x0 > 7 * piece.size:
            row.append(following)
        if len(row) > 1 and id(piece) not in taken and not _are_options(row, value, numbered):
            rows.append(row)
            taken.update(map(id, row))
    if not rows or len(rows) < sum(_is_beyond_the_middle(piece, page) for piece, _ in numbered) / 4:
        return None
    columns: list[list[Line]] = []
    rest = sorted(pieces, key=lambda piece: piece.y)
    for row in sorted(rows, key=lambda row: row[0].y):
        top, edges = row[0].y - 0.7 * row[0].size, [piece.box.x0 - 3 for piece in row[1:]]
        ends = [
            piece.y for piece, _ in numbered if piece.y > row[0].y + row[0].size and piece.box.x0 < row[0].box.x0 + 12
        ]
        ends += [p.y for p in rest if p.y > row[0].y and p.is_prose and any(_crosses(p, edge) for edge in edges)]
        bottom = min(ends, default=page.height) - 0.7 * row[0].size
        above, band = [p for p in rest if p.y < top], [p for p in rest if top <= p.y < bottom]
        rest = [piece for piece in rest if piece.y >= max(top, bottom)]
        cells = [[p for p in band if left <= p.box.cx < right] for left, right in pairwise([-1e9, *edges, 1e9])]
        columns += [*(_columns(above, page) if above else ()), *cells]
    return [column for column in [*columns, *(_columns(rest, page) if rest else ())] if column]


def _is_beyond_the_middle(piece: Line, page: Page) -> bool:
    return piece.box.x0 > 0.45 * page.width


def _question_number(piece: Line) -> int:
    number = NUMBER.match(piece.text) if piece.text[:1] in "123456789Q" else None
    if not number or not (number["prefix"] or number["stop"]) or KEY_LETTER.fullmatch(piece.text, number.end()):
        return 0
    return int(number["named"] or number["plain"])


def _are_options(row: list[Line], first: int, numbered: list[tuple[Line, int]]) -> bool:
    """Options that are numbered 1 to 4 come again under each question, as do the entries of a column."""
    return first + len(row) <= 6 and sum(value == first + 1 for _, value in numbered) > 1


def _columns(pieces: list[Line], page: Page) -> list[list[Line]]:
    gutter = _find_gutter(pieces, page)
    if gutter is None:
        return _banded(pieces, page)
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
    if not number:
        return False
    is_past_the_options = int(number["bracketed"] or 0) > 5  # (1) to (5) may be those
    if not (number["prefix"] or number["stop"] or number["dash"] or is_past_the_options):
        return False
    level = [other for other in pieces if abs(other.y - piece.y) < 5 and other is not piece]
    if any(PART.match(other.text) and other.text[0] not in "123456789" for other in level) and number[0].strip() in (
        "1.", "2.", "3.", "4.", "5.",
    ) and not any(re.match(r"\(?[aA][).]", p.text) and p.box.x0 > piece.box.x0 - 5 for p in pieces):  # fmt: skip
        return False  # the right-hand list of a match-the-columns question
    words = piece.text[number.end() :] + " ".join(p.text for p in level if 0 < p.box.x0 - piece.box.x1 < 40)
    return len(re.findall(r"[^\W\d]{2,}", words)) >= 2


def _banded(pieces: list[Line], page: Page) -> list[list[Line]]:
    """Two columns of prose may fill only a band of the page, between stretches that run across it."""
    starts = Counter(round(p.box.x0 / 4) for p in pieces if 0.4 < p.box.x0 / page.width < 0.62 and _prose_lines([p]))
    if starts.total() < FEWEST_PROSE_LINES:
        return [pieces]
    first = 4 * min(start for start, count in starts.items() if count > 1 or len(starts) == starts.total())
    gutter = min(range(first - 32, first, 2), key=lambda x: sum(_crosses(p, x) for p in pieces if p.is_prose))
    columns: list[list[Line]] = [[]]
    band: list[Line] = []
    for piece in [*sorted(pieces, key=lambda piece: piece.y), None]:
        if piece and not (piece.is_prose and _crosses(piece, gutter)):
            band.append(piece)
            continue
        sides = [[p for p in band if p.box.cx < gutter], [p for p in band if p.box.cx >= gutter]]
        if min(map(_prose_lines, sides)) >= FEWEST_PROSE_LINES and not _are_rows(*sides):
            columns += [*sides, []]
        else:
            columns[-1] += band
        band = []
        if piece:
            columns[-1].append(piece)
    return [column for column in columns if column]


def _are_rows(left: list[Line], right: list[Line]) -> bool:
    """Options, or entries to be matched, stand level with one another, each after its label."""
    labelled = [piece for piece in right if PART.match(piece.text)]
    level = [piece for piece in labelled if any(abs(p.y - piece.y) < 1 and PART.match(p.text) for p in left)]
    return len(level) > 0.6 * len(labelled) > 0
