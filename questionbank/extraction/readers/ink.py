"""What a scan holds besides text: rules, table cells, fraction bars and drawings. Lengths are pixels."""

import cv2
import numpy as np
from PIL import Image

from ..types import Box

CONTRAST = 22  # how much darker than the paper around it ink is, out of 255
# In points.
SHORTEST_RULE = 26
SMALLEST_DRAWING = 28
CELL_HEIGHT = (7, 30)
CELL_WIDTH = (9, 70)
FEWEST_CELLS = 8


def _boxes(mask: np.ndarray) -> list[tuple[Box, int]]:
    """Each connected patch, and its area."""
    stats = cv2.connectedComponentsWithStats(mask, connectivity=8)[2][1:]
    return [(Box(int(x), int(y), int(x + w), int(y + h)), int(area)) for x, y, w, h, area in stats]


class Ink:
    def __init__(self, image: Image.Image, text: list[np.ndarray], scale: float) -> None:
        grey = np.asarray(image).max(axis=2)  # the lightest channel, in which coloured watermarks vanish
        self._mask = cv2.adaptiveThreshold(grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 41, CONTRAST)
        self._text, self._scale = text, scale
        length = round(SHORTEST_RULE * scale)
        thick = cv2.dilate(self._mask, np.ones((2, 2), np.uint8))
        self._across = cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones((1, length), np.uint8))
        self._down = cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones((length, 1), np.uint8))
        self._rules = cv2.dilate(cv2.bitwise_or(self._across, self._down), np.ones((3, 3), np.uint8))
        self.cells = self._find_cells()

    def _find_cells(self) -> list[Box]:
        cells = [
            box.grown(-1)
            for box, area in _boxes(cv2.bitwise_not(self._rules))
            if CELL_HEIGHT[0] < box.height / self._scale < CELL_HEIGHT[1]
            and CELL_WIDTH[0] < box.width / self._scale < CELL_WIDTH[1]
            and area > 0.8 * box.width * box.height
        ]
        return cells if len(cells) >= FEWEST_CELLS else []

    def _is_inside(self, box: Box) -> bool:
        """What touches the picture's edge is the desk, a shadow or the binding."""
        height, width = self._mask.shape
        return box.x0 > 3 and box.y0 > 3 and box.x1 < width - 3 and box.y1 < height - 3

    def drawings(self) -> tuple[list[Box], list[Box], list[Box]]:
        """Horizontal rules, upright rules, and drawings."""
        across = [
            box for box, area in _boxes(self._across) if area / box.width < 4 * self._scale and self._is_inside(box)
        ]
        down = [box for box, area in _boxes(self._down) if area / box.height < 4 * self._scale and self._is_inside(box)]
        rest = self._mask.copy()
        for corners in self._text:
            cv2.fillConvexPoly(rest, corners.astype(np.int32), 0)
        shapes = []
        for box, area in _boxes(cv2.dilate(rest, np.ones((3, 3), np.uint8))):
            window = np.s_[int(box.y0) : int(box.y1), int(box.x0) : int(box.x1)]
            unruled = np.count_nonzero((rest[window] > 0) & (self._rules[window] == 0))
            large = min(box.width, box.height) > SMALLEST_DRAWING * self._scale
            if large and self._is_inside(box) and unruled > 0.1 * area and not self._is_code(box, area):
                shapes.append(box)
        return across, down, shapes

    def _is_code(self, box: Box, area: int) -> bool:
        """A QR code: small, square and dense."""
        return (
            box.width < 60 * self._scale
            and 0.8 < box.width / box.height < 1.25
            and area > 0.55 * box.width * box.height
        )

    def is_in_cell(self, corners: np.ndarray) -> bool:
        return any(cell.holds(Box(*corners[0], *corners[2])) for cell in self.cells)

    def has_bar(self, corners: np.ndarray) -> bool:
        (x0, y0), (x1, y1) = corners.min(axis=0).clip(0).astype(int), corners.max(axis=0).clip(0).astype(int)
        window = self._mask[y0:y1, x0:x1]
        return bool(window.size) and (cv2.dilate(window, np.ones((3, 1), np.uint8)) > 0).mean(axis=1).max() > 0.55
