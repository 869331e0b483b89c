"""The ink that is no text: rules, blanks and drawings. Whatever is none of these puts the nearest words in doubt."""

import cv2
import numpy as np

from questionbank.content import codes
from questionbank.content.draft import Finding

from ...types import Box, Drawings, Line, Page, union
from .ink import Blot, Ink, patches, window

# In heights of a capital.
SMALLEST_DRAWING = 3
SMALLEST_MARK = 0.55
MARK_REACH = 6
LONG_RULE = 25
WIDEST_QR_CODE = 60  # points
UNREAD = Finding(
    codes.INK_UNREAD, "Some ink here was not read: a sign, a small drawing or a pen's mark. See the page.", field="text"
)


def account_for_the_rest(page: Page, ink: Ink, read: set[Blot]) -> None:
    def in_points(box: Box) -> Box:
        return Box(*(edge / ink.scale for edge in box))

    rest = ink.mask.copy()
    for blot in read:
        rest[window(blot.box)][ink.shape([blot])] = 0
    for blot in ink.blots:  # a rule that bends with the page
        if (
            blot.box.width > LONG_RULE * ink.capital
            and blot.area / blot.box.width < 0.3 * ink.capital > blot.box.height / 8
        ):
            rest[window(blot.box)][ink.shape([blot])] = 0
    shapes, marks = _drawings_and_marks(ink, rest)
    bars = [
        blot.box for blot in ink.blots if blot not in read and ink.is_bar(blot) and blot.box.width > 1.5 * ink.capital
    ]
    across = [box for box in ink.across if rest[window(box)].mean() > 0.1 and not ink.is_at_the_edge(box)]
    across += [bar for bar in bars if not any(rule.distance(bar) == 0 for rule in across)]
    down = [box for box in ink.down if not ink.is_at_the_edge(box)]
    page.drawings = Drawings(
        across=[in_points(box._replace(y0=box.cy, y1=box.cy)) for box in across],
        down=[in_points(box._replace(x0=box.cx, x1=box.cx)) for box in down],
        shapes=[in_points(box) for box in shapes],
    )
    for mark in map(in_points, marks):
        reach = MARK_REACH * ink.capital / ink.scale
        if nearest := _owner(mark, page.pieces, reach if mark.width < reach / 2 else page.height):
            nearest.doubts += (UNREAD,)
            if nearest.box.distance(mark) < ink.capital / ink.scale:  # so that a crop of the words shows it
                nearest.box = union([nearest.box, mark])


def _owner(mark: Box, pieces: list[Line], reach: float) -> Line | None:
    """The words nearest to it, those on its own line first."""
    near = [piece for piece in pieces if piece.box.distance(mark) < reach]
    return min(near, key=lambda piece: piece.box.distance(mark) + 2 * abs(piece.box.cy - mark.cy), default=None)


def _drawings_and_marks(ink: Ink, rest: np.ndarray) -> tuple[list[Box], list[Box]]:
    ruled = np.zeros_like(rest)
    for rule in ink.across + ink.down:
        ruled[window(rule.grown(1))] = 1
    reach = max(1, round(0.3 * ink.capital))
    labels, found = patches(cv2.dilate(rest, np.ones((2 * reach + 1, 2 * reach + 1), np.uint8)))
    shapes, marks = [], []
    for patch in found:
        box, area = patch.box.grown(-reach), window(patch.box)
        own = (labels[area] == patch.label) & (rest[area] > 0)
        amount, unruled = int(own.sum()), int((own & (ruled[area] == 0)).sum())
        if ink.is_at_the_edge(patch.box) or _is_qr_code(box, amount, ink.scale):
            continue
        if min(box.width, box.height) > SMALLEST_DRAWING * ink.capital:
            if unruled > 0.1 * amount or _is_an_empty_figure(ink, box):
                shapes.append(box)
        elif unruled > 0.06 * ink.capital**2 and box.height > SMALLEST_MARK * ink.capital and unruled > 0.3 * amount:
            marks.append(box)
    return shapes, [mark for mark in marks if not any(shape.grown(ink.capital).holds(mark) for shape in shapes)]


def _is_an_empty_figure(ink: Ink, box: Box) -> bool:
    """A rectangle with nothing in it is no table. A wide one is room for an answer."""
    inside = box.grown(-0.6 * ink.capital)
    return box.width < 2 * box.height and not ink.mask[window(inside)].any()


def _is_qr_code(box: Box, amount: int, scale: float) -> bool:
    """Small, square and dense."""
    is_square = 0.8 * box.height < box.width < 1.25 * box.height
    return is_square and 15 * scale < box.width < WIDEST_QR_CODE * scale and amount > 0.35 * box.width * box.height
