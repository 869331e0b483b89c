"""Hindi and Urdu, read by the Tesseract engine inside PyMuPDF, given its language data."""

import re
from collections.abc import Sequence

import cv2
import numpy as np
import pymupdf

from questionbank.base import ocr_data

from ..document import LOCK

ROW_HEIGHT = {"hi": 44, "ur": 64}  # each strip is scaled to about this
MARGIN = 24
MOST_ROWS = 60  # on one sheet
# What Tesseract found comes back as a PDF's text: a move, then a word as UTF-16 in one or more strings.
_WORD = re.compile(r"(?P<begin>BT)|(?P<dx>-?[\d.]+) (?P<dy>-?[\d.]+) Td\s*(?P<word>[^T]*)T[jJ]")
_HEX = re.compile(r"<([0-9a-fA-F]+)>")


def read_strips(strips: Sequence[np.ndarray], language: str) -> list[str]:
    """Each strip holds words of one line, dark on white. Starting the engine is slow, so they are read together."""
    texts: list[str] = []
    for start in range(0, len(strips), MOST_ROWS):
        own = strips[start : start + MOST_ROWS]
        pitch = ROW_HEIGHT[language] + MARGIN
        rows: list[list[str]] = [[] for _ in own]
        for y, word in read_sheet(_sheet(own, language), language):
            rows[min(len(own) - 1, max(0, int((y - MARGIN * 0.75) // pitch)))].append(word)
        texts += [_tidy(" ".join(row)) for row in rows]
    return texts


def _sheet(strips: Sequence[np.ndarray], language: str) -> np.ndarray:
    height = ROW_HEIGHT[language]
    usual = float(np.percentile([strip.shape[0] for strip in strips], 75))
    scales = [height / max(usual, strip.shape[0]) for strip in strips]
    sizes = [
        (max(1, round(s.shape[1] * k)), max(1, round(s.shape[0] * k))) for s, k in zip(strips, scales, strict=True)
    ]
    width = max(size[0] for size in sizes) + 2 * MARGIN
    sheet = np.full((len(strips) * (height + MARGIN) + MARGIN, width), 255, np.uint8)
    for index, (strip, size) in enumerate(zip(strips, sizes, strict=True)):
        top = MARGIN + index * (height + MARGIN) + (height - size[1]) // 2
        left = width - MARGIN - size[0] if language == "ur" else MARGIN
        sheet[top : top + size[1], left : left + size[0]] = cv2.resize(strip, size, interpolation=cv2.INTER_AREA)
    return sheet


def read_sheet(sheet: np.ndarray, language: str) -> list[tuple[float, str]]:
    """Each word in reading order, with the height of its foot. PyMuPDF's own reading of the PDF loses the spaces."""
    height, width = sheet.shape
    with LOCK:
        pixels = pymupdf.Pixmap(pymupdf.csRGB, width, height, cv2.cvtColor(sheet, cv2.COLOR_GRAY2RGB).tobytes(), False)
        pixels.set_dpi(300, 300)
        code, folder = ocr_data.LANGUAGES[language].code, str(ocr_data.folder())
        with pymupdf.open("pdf", pixels.pdfocr_tobytes(compress=False, language=code, tessdata=folder)) as result:
            commands = result[0].read_contents().decode("latin-1")
    words, y = [], 0.0
    for match in _WORD.finditer(commands):
        y = 0 if match["begin"] else y + float(match["dy"])
        if word := bytes.fromhex("".join(_HEX.findall(match["word"] or ""))).decode("utf-16-be", "ignore"):
            words.append((height - y * 300 / 72, word))
    return words


def _tidy(text: str) -> str:
    """Without hidden marks, or a halant under nothing, and with the full stop that is taken for a 1 or a bar."""
    text = re.sub("[\u200c-\u200f]|(?<![\u0900-\u097f])\u094d", "", text)
    return re.sub(r"(?<=[\u0900-\u097f]) ?(?:[|॥](?= |$)|1$)", " ।", text).strip()
