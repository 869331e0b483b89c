"""A page whose text was laid on its side or upside down is read from an upright copy."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pymupdf

from ..types import Box


@dataclass(frozen=True)
class TurnedView:
    clockwise: int  # the turn that sets the page upright: 90, 180 or 270
    width: float  # of the page as it is displayed
    height: float

    @property
    def angle(self) -> float:
        return 360 - self.clockwise

    @contextmanager
    def upright_copy(self, source: Any) -> Iterator[Any]:
        with pymupdf.open() as copy:
            copy.insert_pdf(source.parent, from_page=source.number, to_page=source.number)
            copy[0].set_rotation(self.clockwise)
            copy[0].remove_rotation()
            yield copy[0]

    def upright(self, box: Box) -> Box:
        return _turned(box, self.clockwise, self.width, self.height)

    def displayed(self, box: Box) -> Box:
        if self.clockwise == 180:
            return self.upright(box)
        return _turned(box, 360 - self.clockwise, self.height, self.width)


def _turned(box: Box, clockwise: int, width: float, height: float) -> Box:
    if clockwise == 90:
        return Box(height - box.y1, box.x0, height - box.y0, box.x1)
    if clockwise == 180:
        return Box(width - box.x1, height - box.y1, width - box.x0, height - box.y0)
    return Box(box.y0, width - box.x1, box.y1, width - box.x0)
