"""Makes a scan's paper white and its print black: shadows, tint, show-through and pale watermarks go."""

import cv2
import numpy as np

WIDEST_INK = 66  # what is dark for further than this is a shadow
DARKEST_PAPER = 60  # what is darker than this over a wide area is a desk or a picture
LEAST_CONTRAST = 45
PALE = 0.22  # of the print's darkness: anything paler shows through from the back, or is a watermark
HAIRLINE = 7  # but this close to dark ink, it is a thin stroke of a letter
INK = 180  # on the cleaned page, anything darker is ink


def levelled(channel: np.ndarray, widest_ink: int) -> np.ndarray:
    """Each pixel as a share of the paper around it."""
    height, width = channel.shape
    shrink = 11 / widest_ink
    size = (max(1, round(width * shrink)), max(1, round(height * shrink)))
    small = cv2.resize(cv2.dilate(channel, np.ones((3, 3), np.uint8)), size, interpolation=cv2.INTER_AREA)
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8))  # keeps a shadow's edge in place
    paper = cv2.resize(cv2.blur(paper, (3, 3)), (width, height), interpolation=cv2.INTER_LINEAR)
    return cv2.divide(channel, np.maximum(paper, DARKEST_PAPER), scale=255)


def cleaned(colour: np.ndarray, widest_ink: int = WIDEST_INK) -> np.ndarray:
    grey = levelled(cv2.GaussianBlur(cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY), (3, 3), 0.7), widest_ink)
    height, width = grey.shape
    middle = grey[height // 10 : height - height // 10, width // 10 : width - width // 10]
    paper = float(np.median(middle))
    marked = middle[middle < paper - LEAST_CONTRAST]
    if not marked.size:
        return np.full_like(grey, 255)
    black = float(np.percentile(marked, 15))

    def stretched(pale: float) -> np.ndarray:
        white = paper - pale * (paper - black)
        return cv2.LUT(grey, np.clip((np.arange(256) - black) * 255 / (white - black), 0, 255).astype(np.uint8))

    strict = stretched(PALE)
    near_print = cv2.dilate((strict < INK).astype(np.uint8), np.ones((HAIRLINE, HAIRLINE), np.uint8))
    return np.where(near_print, stretched(PALE / 3), strict)


def tint(colour: np.ndarray) -> np.ndarray:
    """How far each pixel is from grey, once the paper's own colour is taken out. It is half the page's size."""
    small = cv2.resize(colour, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    red, green, blue = (levelled(channel, WIDEST_INK // 2) for channel in cv2.split(small))
    return cv2.max(cv2.max(red, green), blue) - cv2.min(cv2.min(red, green), blue)
