"""The part of a straightened page that a person must look at."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageOps

from papers.marking.sheet import Bubble, Sheet

HEAD_OF_SHEET = 250  # points: the name, the roll and the set
LEFT_OF_ROW, RIGHT_OF_ROW, ABOVE_AND_BELOW = 46, 14, 28
ROW_ZOOM = 5  # pixels to a point
LETTERS_HEIGHT, ARROW, RED = 60, 20, (190, 25, 25)


def head_of(jpeg: bytes, sheet: Sheet) -> bytes:
    return _saved(_part(jpeg, sheet, (0, 0, sheet.width, HEAD_OF_SHEET), zoom=1.5))


def row_of(jpeg: bytes, sheet: Sheet, row: Sequence[Bubble]) -> bytes:
    """With its neighbours, an arrow beside it and the letters above."""
    left, y = row[0].x - LEFT_OF_ROW, row[0].y
    part = _part(jpeg, sheet, (left, y - ABOVE_AND_BELOW, row[-1].x + RIGHT_OF_ROW, y + ABOVE_AND_BELOW), ROW_ZOOM)
    picture = ImageOps.expand(part.convert("RGB"), (0, LETTERS_HEIGHT, 0, 0), "white")
    pen, middle = ImageDraw.Draw(picture), LETTERS_HEIGHT + part.height / 2
    pen.polygon([(0, middle - ARROW), (2 * ARROW, middle), (0, middle + ARROW)], RED)
    for bubble in row:
        place = ((bubble.x - left) * ROW_ZOOM, LETTERS_HEIGHT / 2)
        pen.text(place, bubble.value, RED, anchor="mm", font_size=0.7 * LETTERS_HEIGHT)
    return _saved(picture)


def _part(jpeg: bytes, sheet: Sheet, box: tuple[float, float, float, float], zoom: float) -> Image.Image:
    """Brightened, since it may have lain in shadow."""
    left, top, right, bottom = box
    with Image.open(io.BytesIO(jpeg)) as page:
        stored = page.width / sheet.width
        part = page.crop((left * stored, top * stored, right * stored, bottom * stored))
    size = (round((right - left) * zoom), round((bottom - top) * zoom))
    return ImageOps.autocontrast(part, cutoff=(0, 10)).resize(size, Image.Resampling.BICUBIC)


def _saved(picture: Image.Image) -> bytes:
    out = io.BytesIO()
    picture.save(out, "JPEG", quality=85)
    return out.getvalue()
