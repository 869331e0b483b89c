"""Finds what is printed on page after page: headers, footers and page numbers.

Repetition and position decide. A publisher's phrase counts only in a page's margin.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

from .. import phrases
from ..types import Line, Page, Role
from ..wording import ANSWER, HEADING, NUMBER, OR_LINE, PART

# Shares of a page's height.
MARGIN = 0.135
SCAN_MARGIN = 0.175
EDGE = 0.1
HEAD = 0.09

ENOUGH_PAGES = 4
DENSITY = 0.3  # of the pages between its first and its last
DRIFT = {"text": 5, "ocr": 60}  # how far the same header may move between pages, in points
_PAGE_NUMBER = re.compile(r"[\[(\-– ]*(\d{1,4})[\])\-– ]*(?:[/|] ?\d+)?")
Placed = tuple[Page, Line]


def label_running_text(pages: Sequence[Page]) -> None:
    pages = [page for page in pages if page.pieces]
    needed = max(2, min(0.3 * len(pages), ENOUGH_PAGES))
    if any(page.ordered for page in pages):
        _set_aside(pages, _repeated_ends(pages, needed), "opens or closes many pages")
        return
    margins = {id(piece) for page in pages for piece in _in_margins(page)}
    repeated = list(_repeated(pages, margins, needed))
    _set_aside(pages, repeated, "repeated at one height")
    _set_aside(pages, _in_the_same_spot(pages, repeated, needed), "in the spot where it is repeated")
    _set_aside(pages, _stamped([page for page in pages if page.reader == "ocr"]), "stamped on every scan")
    _set_aside(pages, _titles_again(pages, margins), "repeats the first page's title")
    _set_aside(pages, _repeated_adverts(pages), "repeated, and worded as an advert")
    for page in pages:
        page.put_aside(_lone_footer(page), Role.RUNNING_TEXT, "stands apart at the foot")
        marginal = [piece for piece in page.pieces if id(piece) in margins]
        page.put_aside([p for p in marginal if _is_furniture(p, page)], Role.RUNNING_TEXT, "a phrase in the margin")
        page.put_aside(_closing_number(page, marginal), Role.RUNNING_TEXT, "a lone number at the foot")
        page.put_aside(_companions(page, margins), Role.RUNNING_TEXT, "beside running text, or further out")


def _set_aside(pages: Sequence[Page], pieces: Sequence[Line], rule: str) -> None:
    by_page: dict[int, dict[int, Line]] = defaultdict(dict)
    for piece in pieces:
        by_page[piece.page][id(piece)] = piece
    for page in pages:
        page.put_aside(list(by_page[page.number].values()), Role.RUNNING_TEXT, rule)


def _is_structure(text: str) -> bool:
    number = NUMBER.match(text)
    numbered = number and (number["prefix"] or number["stop"])
    return bool(numbered or PART.match(text) or ANSWER.match(text) or OR_LINE.fullmatch(text))


def _in_margins(page: Page) -> list[Line]:
    """The pieces in the top and bottom margins, and a last line that stands apart, as on a page with a wide foot."""
    margin = (SCAN_MARGIN if page.reader == "ocr" else MARGIN) * page.height
    placed = [piece for piece in page.pieces if piece.box.height]
    lowest = max((piece.box.y0 for piece in placed), default=0)
    apart = lowest > 0.75 * page.height and not any(lowest - 12 < p.box.y1 < lowest + 2 for p in placed)
    foot = min(page.height - margin, lowest if apart else page.height)
    return [piece for piece in placed if not margin < piece.box.cy < foot]


def _is_furniture(piece: Line, page: Page) -> bool:
    if phrases.CONTINUATION.match(piece.text):
        return True
    is_outermost = min(piece.box.cy, page.height - piece.box.cy) < 0.06 * page.height
    is_advert = is_outermost and phrases.ADVERT.search(piece.text) and not _is_structure(piece.text)
    return bool(phrases.FURNITURE.match(piece.text) or is_advert) and not _is_in_the_text(piece, page)


def _is_in_the_text(piece: Line, page: Page) -> bool:
    """Whether it follows a label on its line, or stands flush with the line just above or below it."""
    for other in page.pieces:
        if other is piece or not other.is_prose:
            continue
        step = abs(other.y - piece.y)
        if step < 3 and 0 < piece.box.x0 - other.box.x1 < 40 and _is_label(other.text):
            return True
        is_flush = abs(other.box.x0 - piece.box.x0) < 2 and abs(other.size - piece.size) < 0.5
        if is_flush and 3 < step < 1.7 * piece.size and not phrases.FURNITURE.match(other.text):
            return True
    return False


def _is_label(text: str) -> bool:
    return bool(text) and (_is_structure(text) or text in "o•◦ABCDE" or text.isdigit())


def _repeated(pages: Sequence[Page], margins: set[int], needed: float) -> Iterator[Line]:
    groups: dict[object, list[Placed]] = defaultdict(list)
    for page in pages:
        for piece in page.pieces:
            for signature in _signatures(piece, page, id(piece) in margins):
                groups[signature].append((page, piece))
    for group in groups.values():
        if len(group) >= needed:
            yield from _at_one_height(group, needed)


def _signatures(piece: Line, page: Page, marginal: bool) -> list[object]:
    """What stays the same when the piece is repeated on another page; nothing if it cannot be running text."""
    if not marginal and piece.box.x0 < 0.6 * page.width and piece.size < 20:
        return []
    if piece.in_side_column:
        return []
    if piece.rows:
        return [re.sub(r"\d+", "#", piece.plain)] if marginal else []
    if piece.is_picture:
        return (
            [tuple(round(side / 12) for side in (piece.box.x0, piece.box.width, piece.box.height))] if marginal else []
        )
    if number := _PAGE_NUMBER.fullmatch(piece.text):
        if not marginal or piece.in_number_column or _heads_text(piece, page):
            return []
        counted = ("page", int(number[1]) - page.number)
        return [counted, piece.text] if "/" in piece.text or piece.size >= 20 else [counted]
    if _is_structure(piece.text) or (HEADING.match(piece.text) and "odule" not in piece.text):
        return []
    return _wording(piece, page, marginal)


def _wording(piece: Line, page: Page, marginal: bool) -> list[object]:
    text = re.sub(r"\W+", "", piece.text.lower())
    before = [p.text for p in page.pieces if abs(p.y - piece.y) < 3 and 0 < piece.box.x0 - p.box.x1 < 40]
    if len(text) < 4 or any(map(_is_label, before)):
        return []
    if not marginal:
        return [(text, round(piece.box.x0 / 4))] if len(text) > 9 and page.reader == "text" else []
    is_outermost = min(piece.box.cy, page.height - piece.box.cy) < EDGE * page.height
    may_count_pages = (is_outermost and not piece.text.endswith("?")) or "page" in text or "module" in text
    return [re.sub(r"\d+", "#", text) if may_count_pages else text]


def _heads_text(number: Line, page: Page) -> bool:
    """A bare question number, which may also rise by one with each page."""
    return any(abs(p.y - number.y) < 3 and 0 < p.box.x0 - number.box.x1 < 25 and len(p.text) > 25 for p in page.pieces)


def _at_one_height(group: list[Placed], needed: float) -> Iterator[Line]:
    """In a long book the same words recur in the same place by chance, so the pages must also lie close together."""
    group.sort(key=lambda entry: entry[1].box.cy)
    start = 0
    for end in range(1, len(group) + 1):
        if end == len(group) or group[end][1].box.cy - group[end - 1][1].box.cy > DRIFT[group[end][0].reader]:
            numbers = {page.number for page, _ in group[start:end]}
            if len(numbers) >= max(needed, DENSITY * (max(numbers) - min(numbers) + 1)):
                yield from (piece for _, piece in group[start:end])
            start = end


def _in_the_same_spot(pages: Sequence[Page], repeated: Sequence[Line], needed: float) -> list[Line]:
    """On a full page the text comes so near to a footer that only its exact place gives it away."""
    spots = Counter(_spot(piece) for piece in repeated if piece.is_prose)
    heights = {y for _, _, y in spots}
    words = {piece.text for piece in repeated if len(piece.text) > 9}
    return [
        piece
        for page in pages
        for piece in page.pieces
        if (round(piece.y) in heights and spots[_spot(piece)] >= needed)
        or (piece.text in words and piece.box.x0 > 0.6 * page.width)
    ]


def _spot(piece: Line) -> tuple[str, int, int]:
    return re.sub(r"\d+", "#", piece.text), round(piece.box.cx / 8), round(piece.y)


def _stamped(scans: list[Page]) -> list[Line]:
    """Words in the same place on nearly every scanned page, wherever that is."""
    places: dict[tuple[str, int], list[Line]] = defaultdict(list)
    for piece in (piece for page in scans for piece in page.pieces):
        if len(piece.text) > 4 and piece.is_prose and not _is_structure(piece.text):
            places[piece.text.casefold(), round(piece.box.cy / 15)].append(piece)
    near = [group + places.get((text, y + 1), []) for (text, y), group in places.items()]
    enough = max(ENOUGH_PAGES, 0.75 * len(scans))
    return [piece for group in near if len({piece.page for piece in group}) >= enough for piece in group]


def _titles_again(pages: Sequence[Page], margins: set[int]) -> list[Line]:
    head = [piece for page in pages[:1] for piece in page.pieces if piece.y < 0.25 * page.height]
    titles = {piece.text for piece in head if len(piece.text) > 12 and not _is_structure(piece.text)}
    tops = [piece for page in pages[1:] for piece in page.pieces if id(piece) in margins and piece.y < page.height / 2]
    return [piece for piece in tops if piece.text in titles and piece.text.isupper() and not HEADING.match(piece.text)]


def _repeated_adverts(pages: Sequence[Page]) -> list[Line]:
    """A paragraph that comes again, word for word, anywhere in the paper."""
    counts = Counter(piece.text for page in pages for piece in page.pieces if len(piece.text) > 15)
    found = []
    for page in pages:
        again = sorted((piece for piece in page.pieces if counts[piece.text] > 1), key=lambda piece: piece.y)
        last = None
        for piece in again:
            goes_on = last is not None and piece.y - last.y < 2 * piece.size
            last = piece if (goes_on or phrases.ADVERT.search(piece.text)) and not _is_structure(piece.text) else None
            found += [last] if last else []
    return found


def _lone_footer(page: Page) -> list[Line]:
    """On a single sheet nothing repeats: its footer is a last line, in small type, far below the text."""
    prose = [piece for piece in page.pieces if piece.is_prose and piece.score is None]
    lowest = max((piece.y for piece in prose), default=0)
    foot = [piece for piece in prose if lowest - piece.y < 3]
    above = [piece for piece in prose if lowest - piece.y >= 3]
    if lowest < (1 - EDGE) * page.height or not above or any(_is_label(p.text) or p.text.endswith("?") for p in foot):
        return []
    if lowest > 0.965 * page.height and not any(
        piece.text.endswith((".", ":")) or piece.text.islower() for piece in foot
    ):
        return foot if len(foot) > 1 or lowest - max(piece.y for piece in above) > 2 * foot[0].size else []
    gap = lowest - max(piece.box.y1 for piece in page.pieces if piece.y <= lowest - 3)
    if gap > 6 * foot[0].size and not any(piece.text.endswith(".") for piece in foot):
        return foot
    is_small = max(piece.size for piece in foot) < 0.95 * median(piece.size for piece in above)
    return foot if is_small and lowest - max(piece.y for piece in above) > 3 * foot[0].size else []


def _closing_number(page: Page, marginal: Sequence[Line]) -> list[Line]:
    lowest = max(page.pieces, key=lambda piece: piece.box.y0, default=None)
    if lowest is None or not any(lowest is piece for piece in marginal) or not _PAGE_NUMBER.fullmatch(lowest.text):
        return []
    is_alone = not any(piece is not lowest and piece.box.y1 > lowest.box.y0 - 4 for piece in page.pieces)
    return [lowest] if is_alone and abs(lowest.box.cx - page.width / 2) < 30 else []


def _companions(page: Page, margins: set[int]) -> list[Line]:
    known = [p.box for p in page.set_aside if p.label.role == Role.RUNNING_TEXT and id(p) in margins and p.is_prose]
    top = max((box.y1 for box in known if box.cy < HEAD * page.height), default=0)
    bottom = min((box.y0 for box in known if box.cy > page.height / 2), default=page.height)
    found = []
    for piece in page.pieces:
        if not piece.box.height or top <= piece.box.cy <= bottom or piece.rows:
            continue
        if piece.in_number_column or piece.in_side_column or _is_structure(piece.text) or HEADING.match(piece.text):
            continue
        if piece.is_picture or _is_slight(piece, page):
            found.append(piece)
    return found


def _is_slight(piece: Line, page: Page) -> bool:
    """A few words that are not set as the text is: from its left edge, or just under another of its lines."""
    if page.reader == "ocr":
        return len(piece.text) < 25 or piece.box.x0 > 0.6 * page.width
    edges = sum(abs(other.box.x0 - piece.box.x0) < 1 and abs(other.size - piece.size) < 0.5 for other in page.pieces)
    goes_on = piece.text[:1].islower() and " " in piece.text
    return len(piece.text) < 45 and edges < 3 and not goes_on and not _is_in_the_text(piece, page)


def _repeated_ends(pages: Sequence[Page], needed: float) -> list[Line]:
    """Without geometry, the margins are a page's first two and last two lines."""

    def signature(line: Line) -> str:
        return line.text if line.text.endswith("?") else re.sub(r"\d+$", "#", line.text)

    ends = [line for page in pages for line in page.pieces[:2] + page.pieces[2:][-2:] if line.text]
    ends = [line for line in ends if not _is_structure(line.text) and not HEADING.match(line.text)]
    counts = Counter(signature(line) for line in ends if line.text[0] != "•")
    return [line for line in ends if counts[signature(line)] >= needed or phrases.FURNITURE.match(line.text)]
