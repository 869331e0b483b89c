"""Photos as the pages of a PDF."""

import io
import re
from collections.abc import Iterator, Sequence
from typing import Any

import pymupdf
from PIL import Image, ImageOps, ImageSequence

from questionbank.base.errors import UnusableInput
from questionbank.content.pictures import open_picture

from ..types import InputFile

MAX_PIXELS = 120_000_000  # of one picture, as a file or on a page
MOST_PHOTOS = 200
LONGEST_SIDE = 4000  # pixels
PAGE_WIDTH = 595  # a photo is taken for an A4 page
_EXIF, _TAKEN_AT = 0x8769, 0x9003


def as_document(files: Sequence[InputFile]) -> Any:
    """A page for each photo, and for each sheet of a TIFF."""
    document = pymupdf.open()
    for file in files:
        for picture in _sheets(file):
            if document.page_count == MOST_PHOTOS:
                raise UnusableInput(f"One paper may have {MOST_PHOTOS} photos. Upload these in parts.")
            picture.save(stream := io.BytesIO(), "JPEG", quality=92)
            page = document.new_page(width=PAGE_WIDTH, height=PAGE_WIDTH * picture.height / picture.width)
            page.insert_image(page.rect, stream=stream.getvalue())
    return document


def _sheets(file: InputFile) -> Iterator[Image.Image]:
    too_large = UnusableInput(f"{file.name} has more than {MAX_PIXELS // 10**6} million pixels. Save a smaller copy.")
    try:
        with open_picture(file.data) as source:
            for sheet in ImageSequence.Iterator(source) if source.format == "TIFF" else [source]:
                if sheet.width * sheet.height > MAX_PIXELS:
                    raise too_large
                yield _on_white(sheet)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise UnusableInput(f"{file.name} is a damaged picture. Take or save it again.") from error


def _on_white(sheet: Image.Image) -> Image.Image:
    sheet.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    upright = ImageOps.exif_transpose(sheet)
    if upright.mode.startswith("I;16"):  # a scanner's 16 bits, which converting would cut off at 255
        upright = upright.point(lambda value: value / 256)
    upright = upright.convert("RGBA")
    upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    return flat


def in_order_taken(photos: Sequence[InputFile]) -> list[InputFile]:
    """By the camera's clock if every one has its time, and otherwise by name, with 2 before 10."""

    def by_name(photo: InputFile) -> list[str]:
        return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", photo.name.casefold())]

    named = sorted(photos, key=by_name)
    times = [_taken_at(photo) for photo in named]
    return [named[place] for place in sorted(range(len(named)), key=times.__getitem__)] if all(times) else named


def _taken_at(photo: InputFile) -> str:
    try:
        with open_picture(photo.data) as picture:
            return str(picture.getexif().get_ifd(_EXIF).get(_TAKEN_AT, ""))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):  # it is refused when it is read
        return ""


def as_one_paper(photos: Sequence[InputFile], *, keep_order: bool) -> InputFile:
    """The same photos always give the same bytes, so that a second upload of them is known. Their EXIF is left out."""
    photos = photos if keep_order else in_order_taken(photos)
    with as_document(photos) as document:
        name = f"{photos[0].name.rpartition('.')[0] or photos[0].name} and {len(photos) - 1} more.pdf"
        return InputFile(name, document.tobytes(no_new_id=True))
