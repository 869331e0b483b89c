"""Turns references to parts of pages into figures."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from PIL import Image, ImageChops, ImageOps

from questionbank.base.errors import UnusableInput
from questionbank.content import markup
from questionbank.content.draft import Content, Figure
from questionbank.content.offers import AS_PRINTED, Crop

from .readers.document import COARSE_DPI, LOCK, MAX_PRINT_WIDTH, PRINT_DPI, cropped, opened, png, render
from .types import PICTURE, Box, InputFile, Page, union

SURROUNDINGS = 30  # points round a crop, from which the shade of its paper is taken
PAPER_TYPE_SIZE = 11.5  # points, of the papers that Parcha prints


class Cropper:
    def __init__(self, document: Any, pages: Sequence[Page]) -> None:
        self._document = document
        self._scans = {page.number for page in pages if page.reader == "ocr"}
        self._stamp_sizes = {page.number: page.stamp_sizes for page in pages if not self._scans}
        self._coarse = {page.number: page.coarse_images for page in pages}
        self._made: dict[str, Figure | None] = {}
        self._deleted: set[int] = set()

    def resolved(self, content: Content) -> Content:
        """With the pictures of the question and of its answer cropped."""
        figures = list(content.figures)
        return replace(content.mapped(lambda text: self.resolve_text(text, figures)), figures=figures)

    def resolve_text(self, text: str, figures: list[Figure]) -> str:
        def reference(match: re.Match[str]) -> str:
            if match[0] not in self._made:
                self._made[match[0]] = self._crop(int(match[1]), *map(float, match[2].split(":")))
            figure = self._made[match[0]]
            if figure and figure not in figures:
                figures.append(figure)
            return markup.picture(figure.sha256) if figure else ""

        return PICTURE.sub(reference, text) if "![" in text else text

    def _remove_stamps(self, number: int, sizes: set[tuple[int, int]]) -> None:
        """Takes logos and picture watermarks off the copy in memory, so that they do not show through a figure."""
        page = self._document[number - 1]
        for xref, _, width, height, *_ in page.get_images():
            if (width, height) in sizes and xref not in self._deleted:
                self._deleted.add(xref)
                page.delete_image(xref)

    def _crop(self, page: int, *numbers: float) -> Figure | None:
        if sizes := self._stamp_sizes.pop(page, None):
            with LOCK, suppress(Exception):  # at worst the watermark stays
                self._remove_stamps(page, sizes)
        try:
            blanks = [Box(*numbers[index : index + 4]) for index in range(5, len(numbers) - 3, 4)]
            box, clean = Box(*numbers[:4]), page in self._scans
            is_coarse = any(image.grown(3).covers(box) for image in self._coarse.get(page, ()))
            dpi = COARSE_DPI if is_coarse else PRINT_DPI
            return cropped(self._document, page, box, clean=clean, turn=numbers[4], blanks=blanks, dpi=dpi)
        except (UnusableInput, IndexError):  # it lies off the page, where nobody sees it
            return None


def cut_crops(data: bytes, crops: Sequence[Crop]) -> list[Figure]:
    """Upright, on white, and so wide that their letters print as large as the paper's own."""
    import numpy as np

    from .readers.scan.cleaning import cleaned  # it loads OpenCV

    figures = []
    with opened(InputFile("The file", data)) as document:
        for crop in crops:
            area = union(Box(x, y, x, y) for x, y in crop.corners).grown(SURROUNDINGS)
            area = area._replace(x0=max(0, math.floor(area.x0)), y0=max(0, math.floor(area.y0)))
            picture = np.asarray(render(document, crop.page, PRINT_DPI, area))
            figures.append(_cut(Image.fromarray(cleaned(picture, widest_ink=PRINT_DPI // 6)), area, crop))
    return figures


def _cut(image: Image.Image, area: Box, crop: Crop) -> Figure:
    zoom = PRINT_DPI / 72
    top_left, top_right, bottom_right, bottom_left = (
        ((x - area.x0) * zoom, (y - area.y0) * zoom) for x, y in crop.corners
    )
    size = (max(1, round(crop.width * zoom)), max(1, round(crop.height * zoom)))
    quad = (*top_left, *bottom_left, *bottom_right, *top_right)
    upright = image.transform(size, Image.Transform.QUAD, quad, Image.Resampling.BICUBIC, fillcolor=255)
    for x0, y0, x1, y1 in crop.blanks:
        upright.paste(255, (round(x0 * zoom), round(y0 * zoom), round(x1 * zoom), round(y1 * zoom)))
    if ink := ImageChops.invert(upright).getbbox():
        upright = ImageOps.expand(upright.crop(ink), border=3, fill=255)
    width = upright.width / zoom * PAPER_TYPE_SIZE / crop.type_size
    return Figure.of(png(upright), type=AS_PRINTED, width_pt=round(min(width, MAX_PRINT_WIDTH), 1))
