"""Finds the sheet in a picture. Black squares suggest where its corners are, and its code proves which way it lies."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations, product

import cv2
import numpy as np

from papers.marking.sheet import Sheet, code_bits, is_a_code

from .pictures import Picture

SEARCH_SIDE = 1200  # pixels
WIDEST_MARK = 0.05  # of the picture's longer side
INK_LEVELS = (0.45, 0.25)  # the second is for a pale copy
LEAST_AREA, MOST_STRETCH, LEAST_SQUARENESS = 30, 2.2, 0.7
MOST_SQUARES, MOST_BY_ONE_COPY = 10, 3
ODD_CELLS = 3  # of a code, that may be smudged or worn
CODE_SHIFTS = np.array(list(product((0, -2.5, 2.5), (0, -2.5, 2.5, -5, 5))), np.float32)  # points, for a bent page
LEAST_CODE_CONTRAST = 0.2
MOST_SIZE_ERROR = 2.5  # between a square's area and what its place in the page predicts


@dataclass(frozen=True)
class Location:
    to_picture: Picture  # the perspective transform from the sheet's points to the picture's pixels
    page: int | None  # None for a sheet of another paper


@dataclass(frozen=True)
class _Square:
    centre: tuple[float, float]
    area: float
    likeness: float


def ink_of(grey: Picture, widest: int) -> Picture:
    """How much darker each pixel is than the paper around it, from 0 to 1, whatever the light."""
    shape = cv2.getStructuringElement(cv2.MORPH_RECT, (widest | 1, widest | 1))
    paper = cv2.morphologyEx(cv2.blur(grey, (5, 5)), cv2.MORPH_CLOSE, shape)
    return 1 - cv2.divide(grey, cv2.max(paper, np.ones_like(paper)), dtype=cv2.CV_32F)


def locations(grey: Picture, sheet: Sheet) -> Iterator[Location]:
    """The likeliest first. One in which a single copy of the code reads may have a wrong corner at the far end."""
    share = min(1.0, SEARCH_SIDE / max(grey.shape))
    small = cv2.resize(grey, None, fx=share, fy=share, interpolation=cv2.INTER_AREA)
    ink = cv2.GaussianBlur(ink_of(small, round(WIDEST_MARK * max(small.shape))), (0, 0), 0.8)
    half_pixel = 0.5 / share - 0.5
    enlarge = np.array([[1 / share, 0, half_pixel], [0, 1 / share, half_pixel], [0, 0, 1]])
    codes = _Codes(sheet, ink)
    for level in INK_LEVELS:
        squares, by_one_copy = _squares(ink, level), []
        for transform in chain(_by_four_corners(squares, sheet), _by_three_corners(squares, sheet)):
            pages = codes.pages_through(transform)
            if len(pages) == len(sheet.code_origins):
                yield Location(enlarge @ transform, pages[0])
            elif pages:
                by_one_copy.append(Location(enlarge @ transform, pages[0]))
        yield from by_one_copy[:MOST_BY_ONE_COPY]


def _squares(ink: Picture, level: float) -> list[_Square]:
    """The solid blots that are most like a corner mark: large, square, and with clean paper around them."""
    black = cv2.morphologyEx((ink > level).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    _, _, boxes, centres = cv2.connectedComponentsWithStats(black)
    squares = []
    for (left, top, width, height, area), (x, y) in zip(boxes[1:].tolist(), centres[1:].tolist(), strict=True):
        if area < max(LEAST_AREA, 0.4 * width * height) or max(width, height) > MOST_STRETCH * min(width, height):
            continue
        box = np.s_[top : top + height, left : left + width]
        outlines, _ = cv2.findContours(black[box], cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        _, (long, short), _ = cv2.minAreaRect(max(outlines, key=cv2.contourArea))
        squareness = area / ((long + 1) * (short + 1))
        if squareness < LEAST_SQUARENESS:
            continue
        margin = max(width, height) // 2
        near = np.s_[max(0, top - margin) : top + height + margin, max(0, left - margin) : left + width + margin]
        ink_near = float(ink[near].clip(0).sum())
        own_ink = float((ink[box] * black[box]).sum())
        squares.append(_Square((x, y), area, likeness=own_ink * squareness**2 * (own_ink / ink_near) ** 3))
    return sorted(squares, key=lambda square: -square.likeness)[:MOST_SQUARES]


def _by_four_corners(squares: list[_Square], sheet: Sheet) -> Iterator[Picture]:
    corners = np.array(sheet.corners, np.float32)
    for four in sorted(combinations(squares, 4), key=lambda four: -four[-1].likeness):
        points = np.array([square.centre for square in four], np.float32)
        order = cv2.convexHull(points, returnPoints=False).ravel()
        if len(order) < 4:
            continue
        for direction, turn in product((order, order[::-1]), range(4)):  # a front camera gives a mirror image
            turned = np.roll(direction, turn)
            transform = cv2.getPerspectiveTransform(corners, points[turned])
            if _sizes_fit(transform, corners, [four[index] for index in turned], sheet):
                yield transform


def _by_three_corners(squares: list[_Square], sheet: Sheet) -> Iterator[Picture]:
    """For a scan with one corner torn, stapled or cut off."""
    for three, missing in product(combinations(squares[:5], 3), range(4)):
        corners = np.delete(np.array(sheet.corners, np.float32), missing, axis=0)
        for direction, turn in product((three, three[::-1]), range(3)):
            turned = [*direction[turn:], *direction[:turn]]
            points = np.array([square.centre for square in turned], np.float32)
            transform = np.vstack([cv2.getAffineTransform(corners, points), [0, 0, 1]])
            if _sizes_fit(transform, corners, turned, sheet):
                yield transform


def _sizes_fit(transform: Picture, corners: Picture, squares: list[_Square], sheet: Sheet) -> bool:
    depths = corners @ transform[2, :2] + transform[2, 2]
    if depths.min() <= 0:
        return False
    expected = sheet.corner_size**2 * abs(np.linalg.det(transform)) / depths**3
    areas = np.array([square.area for square in squares])
    return bool(np.all((areas < expected * MOST_SIZE_ERROR) & (expected < areas * MOST_SIZE_ERROR)))


class _Codes:
    def __init__(self, sheet: Sheet, ink: Picture) -> None:
        cells = np.array([sheet.code_cells(origin) for origin in sheet.code_origins], np.float32)
        self._points = (cells[:, None] + CODE_SHIFTS[None, :, None]).reshape(-1, cells.shape[1], 2)
        self._codes = {page: np.array(code_bits(sheet.code, page)) for page in sheet.pages}
        self._ink = ink

    def pages_through(self, transform: Picture) -> list[int | None]:
        """What each copy of the code says, if it can be read. None is a page of another paper."""
        where = cv2.perspectiveTransform(self._points, transform)
        levels = cv2.remap(self._ink, where[..., 0], where[..., 1], cv2.INTER_LINEAR)
        pages: list[int | None] = []
        for copy in levels.reshape(-1, len(CODE_SHIFTS), levels.shape[1]):
            ordered = np.sort(copy, axis=1)
            white, black = ordered[:, [ODD_CELLS]], ordered[:, [-1 - ODD_CELLS]]
            readings = (copy > (white + black) / 2)[(black - white).ravel() > LEAST_CODE_CONTRAST]
            wrong = {page: (readings != bits).sum(axis=1).min(initial=len(bits)) for page, bits in self._codes.items()}
            if wrong[page := min(wrong, key=wrong.__getitem__)] <= ODD_CELLS:
                pages.append(page)
            elif any(map(is_a_code, readings.tolist())):
                pages.append(None)
        return pages
