"""The ink of a flat page, as rules and blots. A blot is one connected patch: most often a letter."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ...types import Box, union
from .cleaning import INK

BLACK = 125
HEAVY_STROKE = 4
SHORTEST_RULE = 26  # points
THICKEST_RULE = 4
USUAL_CAPITAL = 8
SMALLEST_BLOT = 4  # pixels


@dataclass(frozen=True, eq=False)
class Blot:
    label: int
    box: Box
    area: int


def box_of(blots: Iterable[Blot]) -> Box:
    return union(blot.box for blot in blots)


def window(box: Box) -> tuple[slice, slice]:
    return np.s_[max(0, round(box.y0)) : max(0, round(box.y1)), max(0, round(box.x0)) : max(0, round(box.x1))]


def patches(mask: np.ndarray) -> tuple[np.ndarray, list[Blot]]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=8)
    rows = enumerate(stats.tolist())
    return labels, [
        Blot(n, Box(x, y, x + w, y + h), area) for n, (x, y, w, h, area) in rows if n and area >= SMALLEST_BLOT
    ]


def runs(blots: Iterable[Blot], gap: float) -> list[list[Blot]]:
    """From left to right, parted wherever the paper is bare for more than `gap`."""
    found: list[list[Blot]] = []
    right = -1e9
    for blot in sorted(blots, key=lambda blot: blot.box.x0):
        if blot.box.x0 - right > gap:
            found.append([])
        found[-1].append(blot)
        right = max(right, blot.box.x1)
    return found


def stroke_width(shape: np.ndarray) -> float:
    """Their area over half their outline."""
    shape = np.pad(shape, 1)
    outline = np.count_nonzero(shape[1:] != shape[:-1]) + np.count_nonzero(shape[:, 1:] != shape[:, :-1])
    return 2 * np.count_nonzero(shape) / max(1, int(outline))


def _inked(grey: np.ndarray) -> np.ndarray:
    """In heavy print, grey beside black is a letter's soft edge, by which it would stick to the next."""
    black, grey_too, edge = (grey < BLACK).astype(np.uint8), (grey < INK).astype(np.uint8), np.ones((5, 5), np.uint8)
    height, width = grey.shape
    if stroke_width(grey_too[height // 10 : -height // 10, width // 10 : -width // 10]) < HEAVY_STROKE:
        return grey_too
    hairlines = cv2.subtract(grey_too, cv2.dilate(black, edge))
    return cv2.max(black, cv2.min(cv2.dilate(hairlines, edge), grey_too))


class Ink:
    def __init__(self, grey: np.ndarray, lines: Sequence[Box], scale: float) -> None:
        """`lines` are where text was found, and `scale` is the pixels to a point."""
        self.grey, self.scale = grey, scale
        self.mask = _inked(grey)
        self._labels, self.blots = patches(self.mask)
        in_text = np.zeros_like(self.mask)
        for line in lines:
            in_text[window(line._replace(y1=line.y1 - 0.3 * line.height))] = 1
        heights = [
            b.box.height for b in self.blots if in_text[int(b.box.cy), int(b.box.cx)] and b.box.height > 2 * scale
        ]
        self.capital = float(np.percentile(heights, 75)) if heights else USUAL_CAPITAL * scale  # a capital's height
        self.across: list[Box] = []
        self.down: list[Box] = []
        self._lift_rules(in_text)
        self._boxes = np.array([blot.box for blot in self.blots]).reshape(-1, 4)

    def _lift_rules(self, in_text: np.ndarray) -> None:
        """Frees the letters that touch a rule or an underline. A bar by itself stays: it may be a fraction's."""
        length = round(max(SHORTEST_RULE * self.scale, 3 * self.capital))
        thick = cv2.dilate(self.mask, np.ones((3, 3), np.uint8))
        across = cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones((1, length | 1), np.uint8))
        down = cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones((length | 1, 1), np.uint8))
        lifted = np.zeros_like(self.mask)
        for mask, rules in ((across, self.across), (down, self.down)):
            labels, found = patches(mask)
            for rule in found:
                area = window(rule.box)
                own = labels[area] == rule.label
                is_thin = rule.area / max(rule.box.width, rule.box.height) < THICKEST_RULE * self.scale
                if is_thin and in_text[area][own].mean() < 0.6:  # not the line from which Hindi letters hang
                    rules.append(rule.box)
                    lifted[area] |= own
        for blot in self.blots:
            if self.is_bar(blot):
                lifted[window(blot.box)] = 0
        self._labels, self.blots = patches(self.mask & ~lifted)

    def is_bar(self, blot: Blot) -> bool:
        box = blot.box
        is_thin = blot.area / box.width < 0.3 * self.capital and box.height < 0.3 * self.capital + 0.02 * box.width
        return is_thin and box.width > max(2.5 * box.height, 0.4 * self.capital)

    def touching(self, box: Box) -> list[Blot]:
        x0, y0, x1, y1 = self._boxes.T
        return [self.blots[i] for i in np.flatnonzero((x0 < box.x1) & (x1 > box.x0) & (y0 < box.y1) & (y1 > box.y0))]

    def shape(self, blots: Sequence[Blot], box: Box | None = None) -> np.ndarray:
        """Where in their box the blots have ink."""
        return np.isin(self._labels[window(box or box_of(blots))], [blot.label for blot in blots])

    def picture(self, blots: Sequence[Blot], box: Box | None = None) -> np.ndarray:
        """The blots with their soft edges, and without their neighbours."""
        box = box or box_of(blots)
        others = (self.mask[window(box)] > 0) & ~self.shape(blots, box)
        hidden = cv2.dilate(others.astype(np.uint8), np.ones((3, 3), np.uint8))
        return np.where(hidden, 255, self.grey[window(box)]).astype(np.uint8)

    def is_at_the_edge(self, box: Box) -> bool:
        """What touches the picture's edge is the desk, a shadow or the binding."""
        height, width = self.mask.shape
        return not Box(0, 0, width, height).grown(-2 * self.scale).covers(box)
