"""The part of a straightened page that a person must look at."""

import io
from dataclasses import dataclass

from PIL import Image, ImageDraw

from papers.marking.sheet import Sheet

LEAST_WIDTH = 600  # pixels
POINTER, POINTER_COLOUR = 4, (200, 30, 30)  # points


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float


def crop(jpeg: bytes, sheet: Sheet, box: Box, pointer: float | None = None) -> bytes:
    """`pointer` is the height of a row, which gets an arrow at the left edge."""
    with Image.open(io.BytesIO(jpeg)) as page:
        stored = page.width / sheet.width
        left, top, right, bottom = (edge * stored for edge in (box.left, box.top, box.right, box.bottom))
        part = page.crop((left, top, right, bottom))
    zoom = max(1.0, LEAST_WIDTH / part.width)
    part = part.resize((round(part.width * zoom), round(part.height * zoom)), Image.Resampling.BICUBIC).convert("RGB")
    if pointer is not None:
        y, size = (pointer - box.top) * stored * zoom, POINTER * stored * zoom
        ImageDraw.Draw(part).polygon([(0, y - size), (2 * size, y), (0, y + size)], POINTER_COLOUR)
    out = io.BytesIO()
    part.save(out, "JPEG", quality=85)
    return out.getvalue()
