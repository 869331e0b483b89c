"""Reads a scanned page: cleans it, sets it upright and flat, reads its words, and accounts for the rest of its ink."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from questionbank.base import ocr_data
from questionbank.content import codes
from questionbank.content.draft import Finding

from ...settings import SAME_LINE
from ...types import BOLD, Box, Line, Page, joined
from ...wording import NUMBER, PART
from ..document import LOCK, render
from ..scripts import has_devanagari, ocr_doubt
from . import cleaning, engine, leftovers, writing
from .flattening import Flattening, ScanView, height_of, length_of, strip_of
from .ink import Ink, stroke_width
from .latin import metrics_of
from .words import Words, read_words

LONG_SIDE = 2400
MAX_DPI = 400
CAPITAL = 0.68  # of an em
UNSURE_LETTER = 0.6
LINES_TRIED, CELLS_TRIED = 5, 24  # to tell which way up a page is
BOLD_WEIGHT = 1.25  # times the usual thickness of a stroke
NOT_READ = "\ufffd"
_HANDWRITING = Finding(codes.HANDWRITING, "Some of it may be handwriting. Compare it with the page.", field="text")
_UNSURE_LETTER = Finding(
    codes.OCR_UNSURE, "A letter or digit was hard to read. Compare it with the page.", field="text"
)


class OcrReader:
    def __init__(self, document: Any) -> None:
        self._document = document

    def read(self, number: int, clip: Box | None = None) -> Page:
        with LOCK:
            size = self._document[number - 1].rect
        area = Box(0, 0, size.width, size.height)
        if clip:
            area = Box(max(clip.x0, 0), max(clip.y0, 0), min(clip.x1, area.x1), min(clip.y1, area.y1))
        image = render(self._document, number, min(MAX_DPI, 72 * LONG_SIDE / max(size.width, size.height)), area)
        scale, colour = image.width / area.width, np.asarray(image)
        turn, grey, lines = _upright(cleaning.cleaned(colour))
        flattening = Flattening(grey, lines)
        view = ScanView(area, scale, turn, (grey.shape[1], grey.shape[0]), flattening)
        boxes = [flattening.flat_box(corners) for corners in lines]
        ink = Ink(flattening.flat_image(grey, 255), boxes, scale)
        tint = flattening.flat_image(np.ascontiguousarray(np.rot90(cleaning.tint(colour), turn // 90)), 0)
        width, height = (size.width, size.height) if clip else (side / scale for side in flattening.size)
        page = Page(number, width, height, view=view, reader="ocr")
        _fill(page, ink, read_words(ink, boxes), tint, view)
        return page


def _upright(grey: np.ndarray) -> tuple[int, np.ndarray, list[np.ndarray]]:
    """The turn, anticlockwise, after which the page reads best; the page so turned; and its lines."""
    if grey.min() > cleaning.INK:
        return 0, grey, []
    shrink = engine.FINDING_SIDE / LONG_SIDE
    turn, lines = 0, engine.find_lines(grey, shrink)
    across = sum(length_of(corners) ** 2 for corners in lines if length_of(corners) > 2 * height_of(corners))
    down = sum(height_of(corners) ** 2 for corners in lines if height_of(corners) > 2 * length_of(corners))
    if down > across:  # by length, since each fraction is a short upright box
        turn, grey = 90, np.ascontiguousarray(np.rot90(grey))
        lines = engine.find_lines(grey, shrink)
    longest = [strip_of(grey, corners) for corners in sorted(lines, key=length_of)[-CELLS_TRIED:]]
    long = [strip for strip in longest[-LINES_TRIED:] if strip.shape[1] > 4 * len(strip)]
    if _is_upside_down(long) if long else _cells_are_upside_down(longest):
        far_corner = np.array(grey.shape[::-1])
        return turn + 180, grey[::-1, ::-1].copy(), [far_corner - np.roll(corners, 2, axis=0) for corners in lines]
    return turn, grey, lines


def _cells_are_upside_down(cells: list[np.ndarray]) -> bool:
    """A grid of answers has no line of words. One 6 or 9 tells nothing, but many cells together do."""

    def read_surely(cell: np.ndarray) -> bool:
        letters = engine.read_line(np.ascontiguousarray(cell))
        return bool(letters) and all(letter.score > 0.95 for letter in letters)

    upright = sum(map(read_surely, cells))
    return sum(read_surely(cell[::-1, ::-1]) for cell in cells) > upright + 2


def _is_upside_down(strips: list[np.ndarray]) -> bool:
    def sure_letters(strip: np.ndarray) -> int:
        start = np.ascontiguousarray(strip[:, : 8 * len(strip)])
        return sum(letter.score > 0.95 and letter.text.isalpha() for letter in engine.read_line(start))

    upright = sum(map(sure_letters, strips))
    if upright > 8 * len(strips):
        return False
    if (turned := sum(sure_letters(strip[::-1, ::-1]) for strip in strips)) > 6 * len(strips):
        return turned > 1.5 * upright
    rows = [
        (strip < cleaning.INK).mean(axis=1) for strip in strips
    ]  # Hindi hangs from a line, which is its fullest row
    hangs_low = [row.argmax() > np.average(np.arange(len(row)), weights=row) for row in rows if row.max() > 0.6]
    return len(hangs_low) > 2 and all(hangs_low)


def _fill(page: Page, ink: Ink, found: list[Words], tint: np.ndarray, view: ScanView) -> None:
    tints = [writing.tint_of(ink, tint, words.blots) for words in found]
    long = [own for words, own in zip(found, tints, strict=True) if len(words.blots) > 8]
    pen_from = float(np.median(long or [0])) + writing.PEN_TINT
    usual_weight = float(np.median([stroke_width(ink.shape(w.blots)) for w in found if len(w.blots) > 8] or [np.inf]))
    coloured = [words.box for words, own in zip(found, tints, strict=True) if own > pen_from]
    for words, own_tint in zip(found, tints, strict=True):
        piece = _piece(ink, words, view, page.number)
        is_plain = words.language == "en" and words.baseline is None
        is_by_a_pen = own_tint > pen_from and not _is_in_a_column(words, coloured, ink.capital)
        if is_plain and (is_by_a_pen or (writing.is_uneven(ink, words.blots) and piece.masked == piece.text)):
            piece.doubts += (_HANDWRITING,)
        elif is_plain and _is_a_title(ink, words, found, usual_weight):
            piece.style = bytes(style | BOLD for style in piece.style)
        page.pieces.append(piece)
    page.pieces = _with_hindi_lines_whole(page.pieces)
    leftovers.account_for_the_rest(page, ink, {blot for words in found for blot in words.blots})
    for language, data in ocr_data.LANGUAGES.items():
        if not ocr_data.is_present(language) and sum(words.language == language for words in found) > 3:
            message = f"Page {page.number} has {data.name}, or is blurred. {ocr_data.ADVICE}"
            page.findings.append(Finding(codes.UNREADABLE_SCRIPT, message, page=page.number))


def _with_hindi_lines_whole(pieces: list[Line]) -> list[Line]:
    """Hindi and the numbers among it were read apart. Alone, a short stretch could pass for a figure's label."""
    whole: list[Line] = []
    for piece in sorted(pieces, key=lambda piece: piece.box.x0):
        for index, before in enumerate(whole):
            is_next = (
                abs(before.y - piece.y) < SAME_LINE * piece.size and abs(piece.box.x0 - before.box.x1) < piece.size
            )
            if is_next and has_devanagari(before.text + piece.text):
                whole[index] = joined([before, piece])
                break
        else:
            whole.append(piece)
    return whole


def _is_in_a_column(words: Words, coloured: list[Box], capital: float) -> bool:
    """Clear words in colour that begin or end exactly where others do are printed."""
    box, slack = words.box, 0.25 * capital
    in_line = sum(abs(other.x0 - box.x0) < slack or abs(other.x1 - box.x1) < slack for other in coloured)
    return in_line > 2 and words.score > 0.98


def _is_a_title(ink: Ink, words: Words, others: list[Words], usual_weight: float) -> bool:
    """Bold, with no label, and alone on its line. Elsewhere bold is not trusted: it could pass for a key."""
    if len(words.blots) < 4 or PART.match(words.text) or NUMBER.match(words.text):
        return False
    if stroke_width(ink.shape(words.blots)) < BOLD_WEIGHT * usual_weight:
        return False
    box = words.box
    return not any(other is not words and other.box.x0 < box.x0 and box.y0 < other.box.cy < box.y1 for other in others)


def _piece(ink: Ink, words: Words, view: ScanView, page: int) -> Line:
    box, signs = words.box, words.signs
    baseline, capital = _place_of(ink, words)
    text = "".join(sign.text for sign in signs) or NOT_READ
    styles = bytes(sign.style for sign in signs for _ in sign.text) or bytes(1)
    xs = [min(box.x1, max(box.x0, sign.x - 0.35 * capital)) for sign in signs for _ in sign.text] or [box.x0]
    xs[0] = box.x0
    size = capital / CAPITAL
    top, bottom = min(box.y0, baseline - 0.75 * size), max(box.y1, baseline + 0.22 * size)
    flat = Box(*(edge / ink.scale for edge in (box.x0, top, box.x1, bottom)))
    piece = Line(text, styles, [x / ink.scale for x in xs], flat, page, baseline / ink.scale, size / ink.scale)
    piece.shown, piece.score, piece.foreign = view.displayed(flat), words.score, not signs
    if words.language != "en":
        piece.doubts = (ocr_doubt(words.language),) if signs else ()
    elif any(sign.score < UNSURE_LETTER and (sign.text.isalnum() or sign.style or not sign.text) for sign in signs):
        piece.doubts = (_UNSURE_LETTER,)
    elif words.baseline is None and writing.has_unread_letter(ink, words.blots, signs):
        piece.doubts = (leftovers.UNREAD,)
    return _with_label_apart(piece)


def _place_of(ink: Ink, words: Words) -> tuple[float, float]:
    """Its baseline and the height of its capitals. Signs and other scripts are placed by the middle of their ink."""
    if words.baseline is not None:
        return words.baseline, ink.capital
    box = words.box
    if words.language == "en" and any(character.isalnum() for character in words.text):
        baseline, capital = metrics_of(ink, words.blots)
        is_own_size = len(words.blots) > 3 and abs(capital / ink.capital - 1) > 0.25
        return baseline, capital if is_own_size else ink.capital
    rows = ink.shape(words.blots).sum(axis=1)
    return box.y0 + float(np.average(np.arange(len(rows)), weights=rows)) + 0.45 * ink.capital, ink.capital


def _with_label_apart(piece: Line) -> Line:
    """The model drops the space after a label, and takes an italic (a) for an alpha."""
    piece.text = re.sub(r"^\(α\)", "(a)", piece.text)
    if not (label := re.match(r"(?:\d{1,3}\.|\([a-dA-D]\))(?=[A-Za-z(])", piece.text)):
        return piece
    end = label.end()
    text, style = f"{piece.text[:end]} {piece.text[end:]}", piece.style[:end] + bytes(1) + piece.style[end:]
    return replace(piece, text=text, style=style, xs=[*piece.xs[: end + 1], *piece.xs[end:]])
