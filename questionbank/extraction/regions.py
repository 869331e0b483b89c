"""Pages and parts of pages, for checking a question against its source."""

from dataclasses import replace
from typing import Any

from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Draft, Figure, Region

from .assembly import finish, keep_unreadable_as_picture
from .checks import doubts
from .layout.columns import page_lines
from .layout.translations import english_only
from .pictures import Cropper
from .readers.document import LOCK, box_of, cropped, opened, png, render
from .readers.text_layer import read_page, repeated_images
from .structure.directions import Directions
from .structure.questions import read_block
from .structure.typeset import to_markup
from .types import PICTURE, InputFile, Line, Page
from .wording import NUMBER

_NAME = "The file"


def render_page(data: bytes, page: int, *, dpi: float) -> bytes:
    with opened(InputFile(_NAME, data)) as document:
        return png(render(document, page, dpi))


def page_sizes(data: bytes) -> list[tuple[float, float]]:
    with opened(InputFile(_NAME, data)) as document, LOCK:
        return [(page.rect.width, page.rect.height) for page in document]


def crop(data: bytes, region: Region, *, clean: bool = False) -> Figure:
    """At print resolution. `clean` whitens a scan's paper and light watermarks, and trims the edges."""
    with opened(InputFile(_NAME, data)) as document:
        return cropped(document, region.page, box_of(region), clean=clean)


def read_region(data: bytes, region: Region) -> Draft:
    """The rectangle as one question. Of an OR pair, the first is returned and the rest is noted."""
    with opened(InputFile(_NAME, data)) as document:
        page, lines = _read(document, region)
        if not lines:
            raise UnusableInput("Nothing could be read in that rectangle. Drag it again, or keep it as a picture.")
        label = NUMBER.match(lines[0].masked)
        label = (
            label
            if label and (label["prefix"] or label["stop"] or label[0].endswith("\t") or label[0] == lines[0].text)
            else None
        )
        number = (label["named"] or label["plain"]) if label else ""
        lines[0] = lines[0].cut(label.end()) if label else lines[0]
        question, *others = read_block(english_only(lines), int(number or 0), Directions())
        question.draft.origin = replace(question.draft.origin, number=number, regions=[region])
        if others or question.after:
            question.doubt("TEXT_LEFT_OUT", "The rectangle holds more than one question; only the first was read.")
        keep_unreadable_as_picture(question)
        doubts.check([question])
        finish(question, "")
        Cropper(document, [page.number] if page.reader == "ocr" else []).resolve(question.draft.content)
        return question.draft


def read_region_text(data: bytes, region: Region) -> str:
    """The rectangle's words and maths as markup, without its pictures."""
    with opened(InputFile(_NAME, data)) as document:
        return PICTURE.sub("", to_markup([line for line in _read(document, region)[1] if not line.foreign])).strip()


def _read(document: Any, region: Region) -> tuple[Page, list[Line]]:
    box = box_of(region)
    render(document, region.page, 8, box)  # refuses a page or rectangle that does not exist
    with LOCK:
        page = read_page(document[region.page - 1], repeated_images(document), box)
    if not any(piece.rows or (piece.is_prose and piece.text) for piece in page.pieces):
        from .readers.ocr import read_scan

        page = read_scan(document, page, box)
    return page, page_lines(page)
