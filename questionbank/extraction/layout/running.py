"""Takes out what is printed on page after page: headers, footers, page numbers, adverts."""

import re
from collections import Counter, defaultdict

from ..types import Line, Page
from ..wording import ANSWER, HEADING, NUMBER, OR_LINE, PART

MARGIN = 0.135  # of a page's height
EDGE = 0.1
ENOUGH_PAGES = 4
DENSITY = 0.3  # of the pages between its first and its last
DRIFT = {"text": 5, "ocr": 60}  # how far the same header may move between pages
_ALWAYS = re.compile(
    r"\W*(?:P\.?\s?T\.?\s?O|turn over|over|continue|go on to the next page"
    r"|page\s*(?:no\.?)?\s*\d+(?:\s*(?:of|/)\s*\d+)?"
    r"|P a g e.*|\d+\s*\|\s*P ?a ?g ?e|(?:https?://|www\.)\S+|scanned (?:by|with) \w+)\W*|©.*",
    re.IGNORECASE,
)
_ADVERT = re.compile(
    r"(?:whats\s?app|contact|call|cell|mob(?:ile)?|ph(?:one)?|academy)\b.{0,40}\d{3,4}[- ]?\d{6,7}"
    r"|(?:visit|download(?:ed)?|join|follow)\b.{0,60}(?:www\.|https?://|t\.me/)",
    re.IGNORECASE,
)
_CONTINUED = re.compile(
    r"\W*(?:(?:question|Q\.?) ?\d+ (?:is )?\(?(?:continue[sd]|contd)(?: on (?:the )?(?:next page|page \d+))?"
    r"|continued (?:on|from) (?:the )?(?:\w+ page|page \d+))\W*",
    re.IGNORECASE,
)
_PAGE_NUMBER = re.compile(r"[\[(\-– ]*(\d{1,4})[\])\-– ]*(?:[/|] ?\d+)?")


def remove_running_text(pages: list[Page]) -> list[Line]:
    """Removes it from the pages, and returns it."""
    if any(page.ordered for page in pages):
        return _remove_repeated_ends(pages)
    places: dict[object, list[tuple[Page, Line]]] = defaultdict(list)
    running: set[int] = set()
    read = [page for page in pages if page.pieces]
    margins = {page.number: _marginal(page) for page in read}
    for page in read:
        for piece in page.pieces:
            marginal = id(piece) in margins[page.number]
            if (marginal and _ALWAYS.fullmatch(piece.text)) or _is_advert(piece) or _CONTINUED.fullmatch(piece.text):
                running.add(id(piece))
            for signature in _signatures(piece, page, marginal):
                places[signature].append((page, piece))
    needed = max(2, min(0.3 * len(read), ENOUGH_PAGES))
    for group in places.values():
        if len(group) >= needed:
            running.update(id(piece) for piece in _at_one_height(group, needed))
    running.update(map(id, _stamped([page for page in read if page.reader == "ocr"])))
    removed = []
    aside = {p.text for page in read for p in page.pieces if id(p) in running and len(p.text) > 9}
    spots = Counter(_spot(p) for page in read for p in page.pieces if id(p) in running and p.is_prose)
    heights = {y for _, _, y in spots}
    for page in read:
        # On a full page the text comes so near to a footer that only its exact place gives it away.
        running.update(id(p) for p in page.pieces if round(p.y) in heights and spots[_spot(p)] >= needed)
        running.update(id(p) for p in page.pieces if p.text in aside and p.box.x0 > 0.6 * page.width)
        _add_companions(page, running, margins[page.number])
        removed += [piece for piece in page.pieces if id(piece) in running]
        page.pieces = [piece for piece in page.pieces if id(piece) not in running]
    return removed


def _remove_repeated_ends(pages: list[Page]) -> list[Line]:
    """Without geometry, the margins are a page's first two and last two lines."""

    def signature(line: Line) -> str:
        return line.text if line.text.endswith("?") else re.sub(r"\d+$", "#", line.text)

    ends = [line for page in pages for line in page.pieces[:2] + page.pieces[2:][-2:] if line.text]
    ends = [line for line in ends if not _is_structure(line.text) and not HEADING.match(line.text)]
    counts = Counter(signature(line) for line in ends if line.text[0] != "•")
    needed = max(2, min(0.3 * len(pages), ENOUGH_PAGES))
    removed = [line for line in ends if counts[signature(line)] >= needed or _ALWAYS.fullmatch(line.text)]
    removed += [line for page in pages for line in page.pieces if _is_advert(line)]
    gone = set(map(id, removed))
    for page in pages:
        page.pieces = [line for line in page.pieces if id(line) not in gone]
    return removed


def _stamped(scans: list[Page]) -> list[Line]:
    """Words in the same place on nearly every scanned page, wherever that is."""
    places: dict[tuple[str, int], list[Line]] = defaultdict(list)
    for piece in (piece for page in scans for piece in page.pieces):
        if len(piece.text) > 4 and piece.is_prose and not _is_structure(piece.text):
            places[piece.text.casefold(), round(piece.box.cy / 15)].append(piece)
    near = {(text, y): group + places.get((text, y + 1), []) for (text, y), group in places.items()}
    enough = max(ENOUGH_PAGES, 0.75 * len(scans))
    return [piece for group in near.values() if len({piece.page for piece in group}) >= enough for piece in group]


def _spot(piece: Line) -> tuple[str, int, int]:
    return re.sub(r"\d+", "#", piece.text), round(piece.box.cx / 8), round(piece.y)


def _is_advert(piece: Line) -> bool:
    return len(piece.text) > 18 and bool(_ADVERT.search(piece.text)) and not _is_structure(piece.text)


def _marginal(page: Page) -> set[int]:
    """The pieces in the top and bottom margins, and a last line that stands apart, as on a page with a wide foot."""
    margin = (MARGIN + (0.04 if page.reader == "ocr" else 0)) * page.height
    placed = [piece for piece in page.pieces if piece.box.height]
    lowest = max((piece.box.y0 for piece in placed), default=0)
    apart = lowest > 0.75 * page.height and not any(lowest - 12 < p.box.y1 < lowest + 2 for p in placed)
    foot = min(page.height - margin, lowest if apart else page.height)
    return {id(piece) for piece in placed if not margin < piece.box.cy < foot}


def _is_structure(text: str) -> bool:
    number = NUMBER.match(text)
    numbered = number and (number["prefix"] or number["stop"])
    return bool(numbered or PART.match(text) or ANSWER.match(text) or OR_LINE.fullmatch(text))


def _signatures(piece: Line, page: Page, marginal: bool) -> list[object]:
    """What stays the same when the piece is repeated on another page; nothing if it cannot be running text."""
    if not marginal and piece.box.x0 < 0.6 * page.width and piece.size < 20:
        return []
    if not piece.is_prose:
        return [tuple(round(side / 12) for side in (piece.box.x0, piece.box.width, piece.box.height))] * marginal
    if number := _PAGE_NUMBER.fullmatch(piece.text):
        if not marginal or piece.in_number_column or _heads_text(piece, page):
            return []
        code = "/" in piece.text or piece.size >= 20
        return [("page", int(number[1]) - page.number), *([piece.text] if code else [])]
    if _is_structure(piece.text) or (HEADING.match(piece.text) and "odule" not in piece.text):
        return []
    text = re.sub(r"\W+", "", piece.text.lower())
    before = [p.text for p in page.pieces if abs(p.y - piece.y) < 3 and 0 < piece.box.x0 - p.box.x1 < 40 and p.text]
    if len(text) < 4 or any(_is_structure(label) or label in "o•◦ABCDE" or label.isdigit() for label in before):
        return []
    if not marginal:
        return [(text, round(piece.box.x0 / 4))] * (len(text) > 9 and page.reader == "text")
    outermost = min(piece.box.cy, page.height - piece.box.cy) < EDGE * page.height
    counted = (outermost and not piece.text.endswith("?")) or "page" in text or "module" in text
    return [re.sub(r"\d+", "#", text) if counted else text]


def _heads_text(number: Line, page: Page) -> bool:
    """A bare question number, which may also rise by one with each page."""
    return any(abs(p.y - number.y) < 3 and 0 < p.box.x0 - number.box.x1 < 25 and len(p.text) > 25 for p in page.pieces)


def _at_one_height(group: list[tuple[Page, Line]], needed: float) -> list[Line]:
    """In a long book the same words recur in the same place by chance, so the pages must also lie close together."""
    found = []
    group.sort(key=lambda entry: entry[1].box.cy)
    start = 0
    for end in range(1, len(group) + 1):
        if end == len(group) or group[end][1].box.cy - group[end - 1][1].box.cy > DRIFT[group[end][0].reader]:
            numbers = {page.number for page, _ in group[start:end]}
            if len(numbers) >= max(needed, DENSITY * (max(numbers) - min(numbers) + 1)):
                found += [piece for _, piece in group[start:end]]
            start = end
    return found


def _add_companions(page: Page, running: set[int], marginal: set[int]) -> None:
    """Short pieces level with running text, or further out, are running text too; so is a lone closing number."""
    known = [p.box for p in page.pieces if id(p) in running and id(p) in marginal and p.is_prose]
    top = max((box.y1 for box in known if box.cy < 0.09 * page.height), default=0)
    bottom = min((box.y0 for box in known if box.cy > page.height / 2), default=page.height)
    lowest = max(page.pieces, key=lambda piece: piece.box.y0)
    for piece in page.pieces:
        outside = piece.box.height and (piece.box.cy < top or piece.box.cy > bottom)
        # A website's stamp in the corner of a scan is too small to be read alike on every page.
        stamp = page.reader == "ocr" and piece.box.y0 > bottom + 15 and piece.box.x0 > 0.6 * page.width
        slight = len(piece.text) < 25 or piece.is_picture or stamp
        if outside and slight and not piece.rows and not piece.in_number_column:
            if not _is_structure(piece.text) and not HEADING.match(piece.text):
                running.add(id(piece))
        elif piece is lowest and id(piece) in marginal and _PAGE_NUMBER.fullmatch(piece.text):
            alone = not any(p is not piece and p.box.y1 > piece.box.y0 - 4 for p in page.pieces)
            if alone and abs(piece.box.cx - page.width / 2) < 30:
                running.add(id(piece))
