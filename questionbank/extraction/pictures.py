"""Turns references to parts of pages into figures."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from questionbank.base.errors import UnusableInput
from questionbank.content import markup
from questionbank.content.draft import Content, Figure

from .readers.document import COARSE_DPI, LOCK, PRINT_DPI, cropped
from .types import PICTURE, Box, Page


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
