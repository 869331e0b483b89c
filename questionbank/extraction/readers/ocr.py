"""Reads a scanned or photographed page offline, and straightens what it finds."""

import math
import re
import threading
import unicodedata
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
from PIL import Image

from questionbank.content import codes, latex
from questionbank.content.draft import Finding

from ..types import LATEX, UNSURE, Box, Drawings, Line, Page, union
from ..wording import PROSE_WORD
from . import ink
from .document import LOCK, render

LONG_SIDE = 1600  # pixels; more is slower and reads no better
MAX_DPI = 330
POOR_SCORE = 0.8
WATERMARK_GREY = 205
_ENGINE_LOCK = threading.Lock()
_SCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ₀₁₂₃₄₅₆₇₈₉"
_NOT_LATIN = re.compile("[\u2e80-\u9fff\uac00-\ud7af]")


@dataclass
class Word:
    """A stretch of text that OCR found, with its corners clockwise from the top left, in pixels."""

    text: str
    score: float
    corners: np.ndarray

    @property
    def length(self) -> float:
        return math.dist(self.corners[0], self.corners[1])

    @property
    def height(self) -> float:
        return math.dist(self.corners[0], self.corners[3])


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    # A sloping line fills its box poorly: at the default box_thresh of 0.5, whole lines of a photo are lost.
    thresholds = {"Global.text_score": 0.3, "Det.box_thresh": 0.3}
    return RapidOCR(params={"Global.use_cls": False, "Global.log_level": "critical", **thresholds})


def recognise(image: Image.Image, *, whole: bool = False) -> list[Word]:
    """`whole` takes the image for a single line."""
    with _ENGINE_LOCK:
        result = _engine()(np.asarray(image)[:, :, ::-1].copy(), use_det=not whole, use_cls=False, use_rec=True)
    frame = [(0, 0), (image.width, 0), image.size, (0, image.height)]
    texts = getattr(result, "txts", None) or ()
    return [
        Word(text.strip(), float(result.scores[i]), np.array(frame if whole else result.boxes[i], dtype=float))
        for i, text in enumerate(texts)
        if text.strip()
    ]


class ScanView:
    """Maps between the pixels that OCR saw, straightened points, and points on the page as it is displayed."""

    def __init__(self, area: Box, scale: float, turn: int, size: tuple[int, int], words: list[Word]) -> None:
        self.area, self.scale, self.turn, self.size = area, scale, turn, size
        long = [word for word in words if word.length > 7 * word.height]
        slopes = np.array(
            [(w.corners[1][1] - w.corners[0][1]) / max(1, w.corners[1][0] - w.corners[0][0]) for w in long]
        )
        self.slope = float(np.median(slopes)) if long else 0.0
        # A photographed page curves: its lines slope differently at the top and at the bottom.
        self._levels = np.array([word.corners[:, 1].mean() for word in long])
        self._slopes, self._weights = slopes, np.array([word.length**2 for word in long])

    def _slope_at(self, y: float) -> float:
        if len(self._slopes) < 4:
            return self.slope
        weights = self._weights * (np.exp(-(((self._levels - y) / (0.1 * self.size[1])) ** 2)) + 1e-6)
        return float(np.average(self._slopes, weights=weights))

    def straight(self, corners: np.ndarray) -> Box:
        slope = self._slope_at(corners[:, 1].mean())
        xs = corners[:, 0] + self.slope * (corners[:, 1] - self.size[1] / 2)
        ys = corners[:, 1] - slope * (corners[:, 0] - self.size[0] / 2)
        edges = (xs[[0, 3]].mean(), ys[:2].mean(), xs[1:3].mean(), ys[2:].mean())
        return Box(*(float(edge) / self.scale for edge in edges))

    def pixels(self, box: Box) -> np.ndarray:
        corners = corners_of(box) * self.scale
        corners[:, 1] += self._slope_at(corners[:, 1].mean()) * (corners[:, 0] - self.size[0] / 2)
        corners[:, 0] -= self.slope * (corners[:, 1] - self.size[1] / 2)
        return corners

    @property
    def angle(self) -> float:
        skew = math.degrees(math.atan(self.slope))
        return self.turn + (skew if abs(skew) > 1 else 0)

    def displayed(self, box: Box) -> Box:
        return self.shown(self.pixels(box))

    def shown(self, corners: np.ndarray) -> Box:
        (width, height), x, y = self.size, corners[:, 0], corners[:, 1]
        x, y = {0: (x, y), 90: (height - y, x), 180: (width - x, height - y), 270: (y, width - x)}[self.turn]
        x, y = x / self.scale + self.area.x0, y / self.scale + self.area.y0
        return Box(float(x.min()), float(y.min()), float(x.max()), float(y.max()))


def corners_of(box: Box) -> np.ndarray:
    return np.array([(box.x0, box.y0), (box.x1, box.y0), (box.x1, box.y1), (box.x0, box.y1)], dtype=float)


class OcrReader:
    def __init__(self, document: Any) -> None:
        self._document = document

    def read(self, number: int, clip: Box | None = None) -> Page:
        with LOCK:
            size = self._document[number - 1].rect
        return _read_scan(self._document, Page(number, size.width, size.height), clip)


def _read_scan(document: Any, blank: Page, clip: Box | None = None) -> Page:
    whole = Box(0, 0, blank.width, blank.height)
    area = Box(max(clip.x0, 0), max(clip.y0, 0), min(clip.x1, whole.x1), min(clip.y1, whole.y1)) if clip else whole
    image = render(document, blank.number, min(MAX_DPI, 72 * LONG_SIDE / max(whole.width, whole.height)), area)
    scale = image.width / area.width
    turn, image, words = _upright(_without_watermark(image))
    view = ScanView(area, scale, turn, image.size, words)
    width, height = (blank.height, blank.width) if turn in (90, 270) else (blank.width, blank.height)
    page = replace(blank, width=width, height=height, reader="ocr", pieces=[], findings=[])
    if _is_other_script(words):
        message = f"Page {page.number} could not be read: it is blurred, or in Hindi or Urdu, which OCR does not read."
        page.findings.append(Finding(codes.UNREADABLE_SCRIPT, message, page=page.number))
        page.reader = "foreign"
        return page
    marks = ink.Ink(image, [word.corners for word in words if word.score > POOR_SCORE], scale)
    words = _with_cells(words, marks.cells, image)
    pieces = [_piece(word, view, page.number) for word in words]
    pieces = _with_fractions([piece for piece in pieces if not _is_speck(piece)], marks, view)
    across, down, shapes = ([view.straight(corners_of(box)) for box in boxes] for boxes in marks.drawings())
    across = [box._replace(y0=box.cy, y1=box.cy) for box in across]
    down = [box._replace(x0=box.cx, x1=box.cx) for box in down]
    page.pieces, page.drawings, page.view = pieces, Drawings(across, down, shapes), view
    return page


def _quality(words: list[Word]) -> float:
    return sum(len(word.text) * word.score**4 for word in words if word.length > word.height)


def _mean_score(words: list[Word]) -> float:
    return sum(len(word.text) * word.score for word in words) / max(1, sum(len(word.text) for word in words))


def _upright(image: Image.Image) -> tuple[int, Image.Image, list[Word]]:
    """The turn, anticlockwise, after which the page reads best."""
    if np.asarray(image.convert("L").reduce(2)).std() < 1:
        return 0, image, []
    words = recognise(image)
    sideways = sum(w.height > 2 * w.length for w in words) > sum(w.length > 2 * w.height for w in words)
    if sideways:
        tries = [(turn, turned := image.rotate(turn, expand=True), recognise(turned)) for turn in (90, 270)]
        return max(tries, key=lambda attempt: _quality(attempt[2]))
    if words and _mean_score(words) < 0.9:
        longest = sorted(words, key=lambda word: word.length)[-4:]
        strips = [image.crop((*w.corners.min(axis=0), *w.corners.max(axis=0))).rotate(180) for w in longest]
        if _quality([word for strip in strips for word in recognise(strip, whole=True)]) > 1.5 * _quality(longest) + 20:
            return 180, image.rotate(180), recognise(image.rotate(180))
    return 0, image, words


def _is_other_script(words: list[Word]) -> bool:
    long = [word for word in words if word.length > 5 * word.height]
    read = [word for word in long if word.score > 0.9 and len(word.text) > word.length / word.height]
    return len(long) > 3 and len(read) < 0.3 * len(long)


def _with_cells(words: list[Word], cells: list[Box], image: Image.Image) -> list[Word]:
    """Reads small ruled cells one by one: in a grid, detection skips single letters and runs across the rules."""
    if not cells:
        return words
    kept = [w for w in words if not any(cell.grown(5).holds(Box(*w.corners[0], *w.corners[2])) for cell in cells)]
    for cell in cells:
        part = image.crop((round(cell.x0), round(cell.y0), round(cell.x1), round(cell.y1)))
        if np.asarray(part.convert("L")).std() > 14:
            kept += [Word(word.text, word.score, corners_of(cell)) for word in recognise(part, whole=True)]
    return kept


def _piece(word: Word, view: ScanView, page: int) -> Line:
    box, text = view.straight(word.corners), word.text
    box = box._replace(y0=box.y0 + 0.12 * box.height, y1=box.y1 - 0.12 * box.height)
    foreign = bool(_NOT_LATIN.search(text)) or (word.length > 5 * word.height and word.score < 0.7)
    text = re.sub("[\uff01-\uff5e]", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    text = re.sub(r"^\(α\)", "(a)", text)
    text = re.sub(r"^(\d{1,3}\.|\([a-dA-D]\))(?=[A-Za-z(])", r"\1 ", text)
    # A digit straight after a lone x or a unit of length is a power.
    text = re.sub(
        r"(?:(?<=(?<![A-Za-z])[xyz])|(?<=\bcm)|(?<=\d m))[23](?![\d.]\d|\d)", lambda m: "²³"[int(m[0]) - 2], text
    )
    line = Line.of("")
    for index, chunk in enumerate(re.split(f"([{_SCRIPTS}]+)", text)):
        if index % 2:
            plain = unicodedata.normalize("NFKC", chunk).replace("−", "-")
            chunk = f"{'_' if chunk[0] >= '₀' else '^'}{{{plain}}}"
        line.text, line.style = line.text + chunk, line.style + bytes([LATEX * (index % 2)]) * len(chunk)
    xs = [box.x0 + box.width * index / len(line.text) for index in range(len(line.text))]
    size = min(box.height, box.width * 2.5)
    shown = view.shown(word.corners)
    return replace(
        line, xs=xs, box=box, page=page, y=box.cy + 3, size=size, shown=shown, score=word.score, foreign=foreign
    )


def _is_speck(piece: Line) -> bool:
    return (piece.score or 0) < 0.6 and len(piece.text) < 8


def _with_fractions(pieces: list[Line], marks: ink.Ink, view: ScanView) -> list[Line]:
    """Two short pieces, one above the other with a bar between them."""
    short = [p for p in pieces if len(PROSE_WORD.findall(re.sub(latex.FUNCTIONS, "", p.text))) < 1]
    short = [piece for piece in short if not re.match(r"\(\w\)|\d+\.$", piece.text)]
    for top in sorted(short, key=lambda piece: piece.y):
        for bottom in short:
            if not (
                0.5 * top.size < bottom.y - top.y < 1.9 * top.size and abs(top.box.cx - bottom.box.cx) < 0.7 * top.size
            ):
                continue
            both = union([top.box, bottom.box])
            between = both._replace(y0=top.box.cy + 2, y1=bottom.box.cy - 2)
            beyond = (
                between._replace(x0=both.x1, x1=both.x1 + top.size),
                between._replace(x0=both.x0 - top.size, x1=both.x0),
            )
            ruled = all(marks.has_bar(view.pixels(side)) for side in beyond) or marks.is_in_cell(view.pixels(top.box))
            if top in pieces and bottom in pieces and marks.has_bar(view.pixels(between)) and not ruled:
                text = f"\\frac{{{_latex(top)}}}{{{_latex(bottom)}}}"
                whole = replace(top, text=text, style=bytes([LATEX | UNSURE]) * len(text), xs=[both.x0] * len(text))
                whole.box, whole.y, whole.shown = both, both.cy + 3, view.shown(view.pixels(both))
                pieces = [piece for piece in pieces if piece is not top and piece is not bottom] + [whole]
    return pieces


def _latex(piece: Line) -> str:
    text = "".join(c if s & LATEX else latex.escaped(c) for c, s in zip(piece.text, piece.style, strict=True))
    return latex.with_roots(text)


def _without_watermark(image: Image.Image) -> Image.Image:
    """On white paper, whatever is pale is a watermark. A photo's grey paper allows no such cut."""
    grey = np.asarray(image.convert("L"))
    if np.median(grey) < 240 or np.percentile(grey, 0.5) > 110:
        return image
    return image.convert("L").point(lambda value: min(255, value * 255 // WATERMARK_GREY)).convert("RGB")
