"""A page that lies on its side, or is many times the size of a sheet, is read from an upright copy of usual size."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pymupdf

from ..types import Box

USUAL_SIDE, LARGEST_SIDE = 595, 1000  # the shorter side, in points


@dataclass(frozen=True)
class TurnedView:
    clockwise: int  # the turn that sets the page upright: 0, 90, 180 or 270
    width: float  # of the page as it is displayed
    height: float

    @property
    def scale(self) -> float:
        shorter = min(self.width, self.height)
        return USUAL_SIDE / shorter if shorter > LARGEST_SIDE else 1

    @property
    def angle(self) -> float:
        return -self.clockwise % 360

    @contextmanager
    def upright_copy(self, source: Any) -> Iterator[Any]:
        size = self.upright(Box(0, 0, self.width, self.height))
        with pymupdf.open() as copy:
            page = copy.new_page(width=size.width, height=size.height)
            page.show_pdf_page(page.rect, source.parent, source.number, rotate=self.angle)
            yield page

    def upright(self, box: Box) -> Box:
        return Box(*(edge * self.scale for edge in _turned(box, self.clockwise, self.width, self.height)))

    def displayed(self, box: Box) -> Box:
        size = (self.height, self.width) if self.clockwise % 180 else (self.width, self.height)
        return _turned(Box(*(edge / self.scale for edge in box)), -self.clockwise % 360, *size)


def _turned(box: Box, clockwise: int, width: float, height: float) -> Box:
    if not clockwise:
        return box
    if clockwise == 90:
        return Box(height - box.y1, box.x0, height - box.y0, box.x1)
    if clockwise == 180:
        return Box(width - box.x1, height - box.y1, width - box.x0, height - box.y0)
    return Box(box.y0, width - box.x1, box.y1, width - box.x0)
