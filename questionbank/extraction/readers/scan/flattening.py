"""Straightens a page by its own print: lines are made level, and margins upright.

That undoes a tilt, a camera's perspective and the curve of a book's page alike, and needs no edge of the paper.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from ...types import Box
from .cleaning import INK

LONG_LINE = 5  # times its height
# A line's drop at (x, y) is a sum of these powers of x and y.
# All but the tilt have a price, so that few lines give few bends.
_TERMS = ((1, 0), (1, 1), (1, 2), (1, 3), (1, 4), (2, 0), (2, 1), (2, 2), (2, 3), (3, 0), (3, 1))
BEND_PRICE = 0.015
USUAL_MISS = 0.002  # of a point that the fit explains, in halves of the page
SLANTS = np.linspace(-0.16, 0.16, 65)  # those that a margin is tried at
FEWEST_AT_A_MARGIN = 6  # lines
CLEARLY_SLANTED = 1.5  # times as good a fit as an upright margin has
CLEARLY_BENT = 0.8  # a bend must leave at most this share of what a flat page leaves unexplained
MAP_STEP = 16
RULE_STEP, THICKEST_RULE = 61, 16


def length_of(corners: np.ndarray) -> float:
    return math.dist(corners[0], corners[1])


def height_of(corners: np.ndarray) -> float:
    return math.dist(corners[0], corners[3])


def corners_of(box: Box) -> np.ndarray:
    return np.array([(box.x0, box.y0), (box.x1, box.y0), (box.x1, box.y1), (box.x0, box.y1)], dtype=float)


def box_around(points: np.ndarray) -> Box:
    return Box(*map(float, points.min(axis=0)), *map(float, points.max(axis=0)))


def strip_of(grey: np.ndarray, corners: np.ndarray) -> np.ndarray:
    size = (max(1, round(length_of(corners))), max(1, round(height_of(corners))))
    turn = cv2.getAffineTransform(corners[:3].astype(np.float32), corners_of(Box(0, 0, *size))[:3].astype(np.float32))
    return cv2.warpAffine(grey, turn, size, borderValue=(255,))


class Flattening:
    """Maps points between the page as it was photographed and the flat page."""

    def __init__(self, grey: np.ndarray, lines: list[np.ndarray]) -> None:
        self._middle = np.array(grey.shape[::-1]) / 2
        self._unit = float(self._middle.max())
        long = [corners for corners in lines if length_of(corners) > LONG_LINE * height_of(corners)]
        rises = [corners[1] - corners[0] for corners in long]
        self.tilt = float(np.median([math.atan2(dy, dx) for dx, dy in rises])) if long else 0.0
        cos, sin = math.cos(self.tilt), math.sin(self.tilt)
        self._turn = np.array([[cos, -sin], [sin, cos]])
        self._weights, self._span = np.zeros(len(_TERMS)), np.array([[-1.0, -1.0], [1.0, 1.0]])
        self._margins = [_Margin(-1, 0), _Margin(1, 0)]
        self._origin = -self._middle
        traces = [self._turned(trace) for corners in long if len(trace := _middle_of_line(grey, corners)) > 1]
        if len(rules := _long_rules(grey)) > len(traces):  # a grid of answers has hardly any line of text
            traces += [self._turned(rule) for rule in rules]
        if len(traces) > 2:
            self._fit_drop(traces)
            self._fit_margins(lines)
        frame = corners_of(Box(0, 0, *grey.shape[::-1]))
        whole = box_around(self.flat(frame))
        self._origin = self._origin + np.array([whole.x0, whole.y0])
        self.size = (max(1, round(whole.width)), max(1, round(whole.height)))

    def _turned(self, points: np.ndarray) -> np.ndarray:
        return (points - self._middle) @ self._turn / self._unit

    def _terms(self, points: np.ndarray) -> np.ndarray:
        x, y = np.clip(points, *self._span).T
        return np.stack([x**across * y**down for across, down in _TERMS], axis=1)

    def _fit_drop(self, traces: list[np.ndarray]) -> None:
        every = np.concatenate(traces)
        self._span = np.array([every.min(axis=0), every.max(axis=0)]) + np.array([[-0.15, -0.05], [0.15, 0.05]])
        terms = np.concatenate([(own := self._terms(trace)) - own.mean(axis=0) for trace in traces])
        drops = np.concatenate([trace[:, 1] - trace[:, 1].mean() for trace in traces])
        prices = np.diag([1e-6, *[BEND_PRICE**2] * (len(_TERMS) - 1)])
        trust = np.ones(len(drops))
        for _ in range(4):  # a fraction or a slanting watermark pulls less each time
            trusted = terms.T * trust
            self._weights = np.linalg.solve(trusted @ terms + prices, trusted @ drops)
            misses = np.abs(terms @ self._weights - drops)
            trust = 1 / (1 + (misses / max(2 * np.median(misses), USUAL_MISS)) ** 2)
        if misses.mean() > CLEARLY_BENT * np.abs(drops).mean():
            self._weights = np.zeros(len(_TERMS))

    def _fit_margins(self, lines: list[np.ndarray]) -> None:
        tolerance = 0.25 * float(np.median([height_of(corners) for corners in lines])) / self._unit
        starts = self._turned(np.array([corners[[0, 3]].mean(axis=0) for corners in lines]))
        ends = self._turned(np.array([corners[[1, 2]].mean(axis=0) for corners in lines]))
        left = _margin(starts[starts[:, 0] < np.percentile(starts[:, 0], 5) + 0.3], tolerance)
        right = _margin(ends[ends[:, 0] > np.percentile(ends[:, 0], 95) - 0.3], tolerance)
        if left and right and right.x - left.x > 0.5:
            self._margins = [left, right]
        elif only := left or right:
            self._margins = [_Margin(-1, only.slant), _Margin(1, only.slant)]

    def _shift(self, points: np.ndarray) -> np.ndarray:
        left, right = self._margins
        slants = left.slant + (right.slant - left.slant) * (points[:, 0] - left.x) / (right.x - left.x)
        return np.stack([slants * points[:, 1], self._terms(points) @ self._weights], axis=1)

    def flat(self, points: np.ndarray) -> np.ndarray:
        turned = self._turned(points)
        return (turned - self._shift(turned)) * self._unit - self._origin

    def photographed(self, points: np.ndarray) -> np.ndarray:
        level = (points + self._origin) / self._unit
        turned = level
        for _ in range(4):
            turned = level + self._shift(turned)
        return turned * self._unit @ self._turn.T + self._middle

    def flat_image(self, image: np.ndarray, blank: int) -> np.ndarray:
        """The image may be a smaller copy of the page, and the result is as much smaller."""
        shrink = image.shape[1] / (2 * self._middle[0])
        size = (max(1, round(self.size[0] * shrink)), max(1, round(self.size[1] * shrink)))
        counts = [max(2, side // MAP_STEP) for side in size]
        xs, ys = ((np.arange(n) + 0.5) * side / n for n, side in zip(counts, self.size, strict=True))
        grid = np.stack(np.meshgrid(xs, ys), axis=-1)
        sources = (self.photographed(grid.reshape(-1, 2)) * shrink - 0.5).reshape(grid.shape).astype(np.float32)
        return cv2.remap(image, cv2.resize(sources, size), None, cv2.INTER_LINEAR, borderValue=(blank,))

    def flat_box(self, corners: np.ndarray) -> Box:
        """Of a line that was found on the photograph."""
        points = self.flat(corners)
        return Box(
            *map(float, (points[[0, 3], 0].min(), points[:2, 1].mean(), points[1:3, 0].max(), points[2:, 1].mean()))
        )


@dataclass(frozen=True)
class _Margin:
    x: float
    slant: float


def _margin(points: np.ndarray, tolerance: float) -> _Margin | None:
    """The slant at which most of the points stand under one another."""
    if len(points) < FEWEST_AT_A_MARGIN or np.ptp(points[:, 1]) < 0.5:
        return None
    points = points[:: 1 + len(points) // 200]
    apart = np.abs(points[:, None, 1] - points[None, :, 1])  # neighbours are in line at any slant

    def fit(slant: float) -> float:
        xs = points[:, 0] - slant * points[:, 1]
        return float((apart * np.exp(-(((xs[:, None] - xs[None, :]) / tolerance) ** 2))).sum())

    best = float(max(SLANTS, key=fit))
    slant = best if fit(best) > CLEARLY_SLANTED * fit(0) else 0.0
    xs = points[:, 0] - slant * points[:, 1]
    in_line = (np.abs(xs[:, None] - xs[None, :]) < tolerance).sum(axis=1)
    if in_line.max() < max(FEWEST_AT_A_MARGIN, 0.25 * len(points)):
        return None
    return _Margin(float(xs[in_line.argmax()]), slant)


def _long_rules(grey: np.ndarray) -> list[np.ndarray]:
    """Points along each thin rule that runs across much of the page."""
    thick = cv2.dilate((grey < INK).astype(np.uint8), np.ones((3, 1), np.uint8))
    across = cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones((1, RULE_STEP), np.uint8))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(across)
    rules = []
    for label, (left, top, width, height, area) in enumerate(stats.tolist()):
        if label and width > max(0.3 * grey.shape[1], 3 * RULE_STEP) and area < THICKEST_RULE * width:
            own = labels[top : top + height, left : left + width] == label
            xs = range(0, width, RULE_STEP)
            rules.append(np.array([(left + x, top + np.flatnonzero(own[:, x]).mean()) for x in xs]))
    return rules


def _middle_of_line(grey: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """Points along a line, at the height where its ink is."""
    ink = strip_of(grey, corners) < INK
    height, length = ink.shape
    along, down = (corners[1] - corners[0]) / length, (corners[3] - corners[0]) / height
    points = []
    for columns in np.array_split(np.arange(length), max(2, length // (3 * height))):
        rows = ink[:, columns].sum(axis=1) ** 2  # the body of the letters, more than their stems and tails
        if rows.any():
            points.append(corners[0] + along * columns.mean() + down * np.average(np.arange(height), weights=rows))
    return np.array(points)


@dataclass(frozen=True)
class ScanView:
    """Leads from points of the flat page to points of the page as it is displayed."""

    area: Box  # what was read of the displayed page, in points
    scale: float  # pixels to a point
    turn: int  # anticlockwise, which set the photograph upright
    size: tuple[int, int]  # of the upright photograph
    flattening: Flattening

    @property
    def angle(self) -> float:
        tilt = math.degrees(self.flattening.tilt)
        return self.turn + (tilt if abs(tilt) > 0.5 else 0)

    def displayed(self, box: Box) -> Box:
        (width, height), (x, y) = self.size, self.flattening.photographed(corners_of(box) * self.scale).T
        x, y = {0: (x, y), 90: (height - y, x), 180: (width - x, height - y), 270: (y, width - x)}[self.turn]
        return box_around(np.stack([x / self.scale + self.area.x0, y / self.scale + self.area.y0], axis=1))
