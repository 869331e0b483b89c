"""Takes out what is printed on page after page: headers, footers, page numbers, adverts."""

import re
from collections import defaultdict

from .model import Line, Page
from .patterns import ANSWER, HEADING, NUMBER, OR_LINE, PART

MARGIN = 0.135  # of a page's height
DRIFT = {"text": 5, "cloud": 12, "ocr": 60}  # how far the same header may move between pages
_ALWAYS = re.compile(
    r"\W*(?:P\.?\s?T\.?\s?O|turn over|over|continue|go on to the next page|page\s*(?:no\.?)?\s*\d+(?:\s*(?:of|/)\s*\d+)?"
    r"|P a g e.*|\d+\s*\|\s*P ?a ?g ?e|(?:https?://|www\.)\S+|scanned (?:by|with) \w+)\W*|©.*",
    re.IGNORECASE,
)
_ADVERT = re.compile(
    r"(?:whats\s?app|contact|call|cell|mob(?:ile)?|ph(?:one)?|academy)\b.{0,40}\d{3,4}[- ]?\d{6,7}"
    r"|(?:visit|download(?:ed)?|join|follow)\b.{0,60}(?:www\.|https?://|t\.me/)",
    re.IGNORECASE,
)
_PAGE_NUMBER = re.compile(r"[\[(\-– ]*(\d{1,4})[\])\-– ]*(?:[/|] ?\d+)?")


def remove_running_text(pages: list[Page]) -> list[Line]:
    """Removes it from the pages, and returns it."""
    places: dict[object, list[tuple[Page, Line]]] = defaultdict(list)
    running: set[int] = set()
    read = [page for page in pages if page.pieces]
    for page in read:
        for piece in page.pieces:
            if (_in_margin(piece, page) and _ALWAYS.fullmatch(piece.text)) or _is_advert(piece):
                running.add(id(piece))
            elif signature := _signature(piece, page):
                places[signature].append((page, piece))
    needed = max(2, min(0.3 * len(read), 6))
    for group in places.values():
        if len(group) >= needed:
            running.update(id(piece) for piece in _at_one_height(group, needed))
    removed = []
    for page in read:
        _add_companions(page, running)
        removed += [piece for piece in page.pieces if id(piece) in running]
        page.pieces = [piece for piece in page.pieces if id(piece) not in running]
    return removed


def _is_advert(piece: Line) -> bool:
    return len(piece.text) > 18 and bool(_ADVERT.search(piece.text)) and not _is_structure(piece.text)


def _in_margin(piece: Line, page: Page) -> bool:
    margin = MARGIN + (0.04 if page.reader == "ocr" else 0)
    return bool(piece.box.height) and not margin < piece.box.cy / page.height < 1 - margin


def _is_structure(text: str) -> bool:
    number = NUMBER.match(text)
    numbered = number and (number["prefix"] or number["stop"])
    return bool(numbered or PART.match(text) or ANSWER.match(text) or OR_LINE.fullmatch(text))


def _signature(piece: Line, page: Page) -> object:
    """What stays the same when the piece is repeated on another page; None if it cannot be running text."""
    margin = _in_margin(piece, page)
    if not margin and piece.box.x0 < 0.6 * page.width and piece.size < 20:
        return None
    if not piece.is_prose:
        return margin and (round(piece.box.x0 / 12), round(piece.box.width / 12), round(piece.box.height / 12))
    if number := _PAGE_NUMBER.fullmatch(piece.text):
        if not margin or piece.in_number_column:
            return None
        return ("page", int(number[1]) - page.number) if piece.size < 20 else "large number"
    if _is_structure(piece.text) or (HEADING.match(piece.text) and "odule" not in piece.text):
        return None
    text = re.sub(r"\W+", "", piece.text.lower())
    if not margin:
        return len(text) > 9 and page.reader == "text" and (text, round(piece.box.x0 / 4))
    if len(text) < 4 and "/" not in piece.text:
        return None
    # Option and stem text repeats too, but deep in the margin only running text does.
    edge = min(piece.box.cy, page.height - piece.box.cy) / page.height
    beside = any(p is not piece and abs(p.y - piece.y) < 3 and _is_structure(p.text) for p in page.pieces)
    beside = beside or any(p.text in "o•◦ABCDE" and abs(p.y - piece.y) < 3 for p in page.pieces if p.text)
    return None if beside else re.sub(r"\d+", "#", text) if edge < 0.1 or "page" in text or "module" in text else text


def _at_one_height(group: list[tuple[Page, Line]], needed: float) -> list[Line]:
    found = []
    group.sort(key=lambda entry: entry[1].box.cy)
    start = 0
    for end in range(1, len(group) + 1):
        if end == len(group) or group[end][1].box.cy - group[end - 1][1].box.cy > DRIFT[group[end][0].reader]:
            if len({page.number for page, _ in group[start:end]}) >= needed:
                found += [piece for _, piece in group[start:end]]
            start = end
    return found


def _add_companions(page: Page, running: set[int]) -> None:
    """Short pieces level with running text, or further out, are running text too; so is a lone closing number."""
    known = [p.box for p in page.pieces if id(p) in running and _in_margin(p, page) and p.is_prose]
    top = max((box.y1 for box in known if box.cy < 0.09 * page.height), default=0)
    bottom = min((box.y0 for box in known if box.cy > page.height / 2), default=page.height)
    lowest = max(page.pieces, key=lambda piece: piece.box.y0)
    for piece in page.pieces:
        outside = piece.box.height and (piece.box.cy < top or piece.box.cy > bottom)
        if outside and (len(piece.text) < 25 or piece.is_picture) and not piece.rows and not piece.in_number_column:
            if not _is_structure(piece.text) and not HEADING.match(piece.text):
                running.add(id(piece))
        elif piece is lowest and _in_margin(piece, page) and _PAGE_NUMBER.fullmatch(piece.text):
            alone = not any(p is not piece and p.box.y1 > piece.box.y0 - 4 for p in page.pieces)
            if alone and abs(piece.box.cx - page.width / 2) < 30:
                running.add(id(piece))
