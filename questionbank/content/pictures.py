"""Turns a picture of any common kind into a figure that browsers, Word and Typst all show."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, Any

from questionbank.base.errors import UnusableInput

from .draft import Figure

if TYPE_CHECKING:
    from PIL import Image

MAX_PIXELS = 50_000_000
MAX_WIDTH_PT = 400
POINTS_PER_PIXEL = 0.75  # as a screen shows it
KINDS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "AVIF", "HEIF")
_ORIENTATION = 0x0112


def open_picture(data: bytes) -> Image.Image:
    from PIL import Image
    from pillow_heif import register_heif_opener

    register_heif_opener()
    return Image.open(io.BytesIO(data), formats=KINDS)


def as_figure(name: str, data: bytes, **details: Any) -> Figure:
    from PIL import Image, ImageOps

    try:
        with open_picture(data) as image:
            if image.width * image.height > MAX_PIXELS:
                raise UnusableInput(f"{name} has more than {MAX_PIXELS // 10**6} million pixels. Make it smaller.")
            image.load()
            upright = ImageOps.exif_transpose(image)
            is_usable = image.format == "PNG" or (image.format == "JPEG" and data[6:10] == b"JFIF")
            if not is_usable or image.getexif().get(_ORIENTATION, 1) != 1:
                out, is_photo = io.BytesIO(), image.format in ("JPEG", "MPO", "HEIF")
                upright.convert("RGB" if is_photo else "RGBA").save(out, "JPEG" if is_photo else "PNG", quality=92)
                data = out.getvalue()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise UnusableInput(f"{name} is not a picture that Parcha can read. Use PNG or JPEG.") from error
    return Figure.of(data, **{"width_pt": min(upright.width * POINTS_PER_PIXEL, MAX_WIDTH_PT), **details})


def pixel_size(data: bytes) -> tuple[int, int]:
    from PIL import Image

    with Image.open(io.BytesIO(data)) as image:
        return image.size
