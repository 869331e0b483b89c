"""One picture, from end to end."""

from itertools import islice

import cv2
import numpy as np

from papers.marking.sheet import Sheet

from . import Doubt, Outcome, Scan
from .judging import judge
from .locating import Location, locations
from .measuring import SCALE, measure
from .pictures import Picture

MOST_UNSEEN = 0.3  # of a page's rows; past this, another picture is quicker than clearing its doubts
WELL_SEEN, MOST_TRIES = 0.05, 6
KEPT_SIDE, KEPT_QUALITY = 1260, 60  # of the copy that a person looks at
LEAST_SIDE = 200  # pixels
BLANK_PAPER, BLANK_INK, MOST_INK_ON_A_BLANK = 200, 0.75, 0.0005


def read_picture(grey: Picture, sheet: Sheet) -> Scan:
    if _is_blank(grey):
        return Scan(Outcome.BLANK)
    readings: list[Scan] = []
    for location in islice(locations(grey, sheet), MOST_TRIES) if min(grey.shape) >= LEAST_SIDE else ():
        page = _straightened(grey, location, sheet)
        if location.page is None:
            if readings:
                continue
            return Scan(Outcome.OTHER_PAPER, _to_keep(grey))
        marks = judge(measure(page, sheet, location.page))
        readings.append(Scan(Outcome.READ, _to_keep(page), location.page, marks))
        if _unseen(readings[-1]) <= WELL_SEEN:
            break
    best = min(readings, key=_unseen, default=None)
    return best if best and _unseen(best) <= MOST_UNSEEN else Scan(Outcome.UNREADABLE, _to_keep(grey))


def _straightened(grey: Picture, location: Location, sheet: Sheet) -> Picture:
    from_page = location.to_picture @ np.diag([1 / SCALE, 1 / SCALE, 1])
    size = (round(sheet.width * SCALE), round(sheet.height * SCALE))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(grey, from_page, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _unseen(scan: Scan) -> float:
    return sum(mark.doubt == Doubt.UNSEEN for mark in scan.marks.values()) / len(scan.marks)


def _is_blank(grey: Picture) -> bool:
    """White, but for the edges where a scanner leaves a shadow."""
    height, width = grey.shape
    middle = grey[height // 20 : height - height // 20 : 3, width // 20 : width - width // 20 : 3]
    paper = np.median(middle)
    return bool(paper > BLANK_PAPER and (middle < BLANK_INK * paper).mean() < MOST_INK_ON_A_BLANK)


def _to_keep(grey: Picture) -> bytes:
    share = min(1.0, KEPT_SIDE / max(grey.shape))
    size = (max(1, round(grey.shape[1] * share)), max(1, round(grey.shape[0] * share)))
    return cv2.imencode(".jpg", cv2.resize(grey, size), [cv2.IMWRITE_JPEG_QUALITY, KEPT_QUALITY])[1].tobytes()
