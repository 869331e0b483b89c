"""Finds each bubble on a straightened page by its printed ring, and weighs the ink in and around it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import cv2
import numpy as np

from papers.marking.sheet import Bubble, Sheet

from .locating import ink_of
from .pictures import Picture

SCALE = 2  # pixels to a point
WIDEST_INK = 26 * SCALE  # anything wider is a shadow
BLOCK_REACH, ROW_REACH = 14 * SCALE, 1 * SCALE  # how far a bent page may move a block, and a row within it
MOST_BEND = 8 * SCALE  # between the shifts of neighbouring blocks
RING_INK = 0.35  # more ink than this adds nothing to a ring's likeness, so that filled bubbles do not outweigh the rest
LEAST_RING, LEAST_SHARE_OF_RING = 0.03, 0.4
INSIDE = 0.68  # of the radius
USUAL_BLACK = 0.75
MOST_SHADOW = 0.08
MOST_TINT = 0.06  # by which a block's empty bubbles may be darker than the page's


@dataclass(frozen=True)
class Ink:
    """Of one bubble. Levels run from 0, for an empty one, to 1 for black."""

    bubble: Bubble
    level: float  # the mean inside it
    evenness: float  # its paler parts against its darkest: near 1 when filled, near 0 for a stroke
    halo: float  # the mean just outside it
    rim: float  # by what share its printed ring has more ink than those of its row, as when it is drawn over
    arms: float  # the third darkest of the four places where a cross would stick out
    has_ring: bool
    is_placed: bool  # its block was found for certain


def measure(page: Picture, sheet: Sheet, number: int) -> list[Ink]:
    bubbles = [bubble for bubble in sheet.bubbles if bubble.page == number]
    shapes = _Shapes(bubbles[0].r * SCALE)
    border = BLOCK_REACH + ROW_REACH + shapes.reach
    ink = cv2.copyMakeBorder(
        _at_full_strength(ink_of(page, WIDEST_INK), sheet), border, border, border, border, cv2.BORDER_CONSTANT
    )
    ink = cv2.GaussianBlur(ink, (0, 0), 0.4 * SCALE)
    rings = cv2.filter2D(np.minimum(ink, RING_INK), -1, shapes.ring)
    printed = np.array([(bubble.y, bubble.x) for bubble in bubbles]) * SCALE
    centres = printed.round().astype(int) + border
    blocks = _indexes([bubble.block for bubble in bubbles])
    shifts = np.array([_best_shift(rings, centres[block], BLOCK_REACH) for block in blocks])
    for block, shift in zip(blocks, shifts, strict=True):
        centres[block] += shift
    rows = _indexes([(bubble.field, bubble.index) for bubble in bubbles])
    for row in rows:
        centres[row] += _best_shift(rings, centres[row], ROW_REACH)

    patches = _windows(ink, centres, shapes.reach)
    inside = patches[:, shapes.inside]
    # The edge of a shadow tints the paper around a bubble as much as its inside.
    tints = np.sort([patches[:, arm].mean(axis=1) for arm in shapes.arms], axis=0)[1:3].mean(axis=0)
    tints = tints.clip(0, MOST_SHADOW)
    levels, halos = inside.mean(axis=1) - tints, patches[:, shapes.halo].mean(axis=1) - tints
    arms = np.sort([patches[:, arm].max(axis=1) for arm in shapes.arms], axis=0)[1]
    rims = (patches[:, shapes.rim].mean(axis=1) - tints).clip(LEAST_RING)
    for row in rows:
        rims[row] = rims[row] / np.quantile(rims[row], 0.5, method="lower") - 1
    likeness = rings[centres[:, 0], centres[:, 1]]
    has_ring = likeness > max(LEAST_RING, LEAST_SHARE_OF_RING * float(np.median(likeness)))
    empty = np.zeros(len(bubbles))
    for block in blocks:
        empty[block] = min(_of_empty_ones(levels[block]), _of_empty_ones(levels) + MOST_TINT)
    pale, dark = np.quantile(inside, (0.25, 0.9), axis=1)
    evenness = pale / np.maximum(dark, 0.01)
    levels, halos = (levels - empty) / (1 - empty), halos - _of_empty_ones(halos)

    is_placed = np.zeros(len(bubbles), bool)
    is_missing = ~has_ring & (levels < RING_INK / 2)
    middles = np.array([printed[block].mean(axis=0) for block in blocks])
    for number, block in enumerate(blocks):
        # A block that is a whole row or column out of place has rings where there are none.
        is_placed[block] = is_missing[block].sum() < 2 and _bends_like_its_neighbour(number, middles, shifts)
    columns = (levels, evenness, halos, rims, arms, has_ring, is_placed)
    return [Ink(*values) for values in zip(bubbles, *(column.tolist() for column in columns), strict=True)]


def _at_full_strength(ink: Picture, sheet: Sheet) -> Picture:
    """In a washed-out picture even the corner squares are grey, and every mark is paler by as much."""
    corners = (np.array(sheet.corners)[:, ::-1] * SCALE).round().astype(int)
    black = float(np.median(_windows(ink, corners, 2 * SCALE)))
    return ink * (USUAL_BLACK / min(max(black, USUAL_BLACK / 2), USUAL_BLACK))


class _Shapes:
    """Masks of a square around one bubble."""

    def __init__(self, radius: float) -> None:
        self.reach = round(1.6 * radius)
        down, across = np.mgrid[-self.reach : self.reach + 1, -self.reach : self.reach + 1] / radius
        distance = np.hypot(down, across)
        self.inside = distance <= INSIDE
        self.halo = (distance > 1.25) & (distance <= 1.6)
        self.rim = (distance > INSIDE) & (distance <= 1.5)
        line = abs(distance - 1) <= 0.09
        gap = (distance > 1.33) & (distance <= 1.55)
        self.ring = (line / line.sum() - gap / gap.sum()).astype(np.float32)
        self.arms = [np.hypot(down - y, across - x) <= 0.22 for y in (-1.2, 1.2) for x in (-1.2, 1.2)]


def _indexes(keys: Sequence[object]) -> list[list[int]]:
    """The positions of each run of equal keys."""
    return [list(run) for _, run in groupby(range(len(keys)), keys.__getitem__)]


def _windows(picture: Picture, centres: Picture, reach: int) -> Picture:
    views = np.lib.stride_tricks.sliding_window_view(picture, (2 * reach + 1, 2 * reach + 1))
    return views[centres[:, 0] - reach, centres[:, 1] - reach]


def _best_shift(rings: Picture, centres: Picture, reach: int) -> Picture:
    together = _windows(rings, centres, reach).sum(axis=0)
    return np.array(np.unravel_index(together.argmax(), together.shape)) - reach


def _of_empty_ones(values: Picture) -> float:
    return float(np.quantile(values, 0.3, method="lower"))


def _bends_like_its_neighbour(number: int, middles: Picture, shifts: Picture) -> bool:
    nearest = np.argsort(np.linalg.norm(middles - middles[number], axis=1))[1]
    return bool(min(abs(shifts[number] - shifts[nearest]).max(), abs(shifts[number]).max()) <= MOST_BEND)
