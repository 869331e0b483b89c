"""Pages and parts of pages, for checking a question against its source."""

from dataclasses import replace
from typing import Any

from questionbank.base.errors import UnusableInput
from questionbank.content import codes
from questionbank.content.draft import Draft, Figure, Region

from .answers.inline import give_inline_answers
from .assembly import finished
from .checks.likeness import check_likeness
from .checks.sense import check_sense
from .layout.arrange import arrange
from .layout.columns import page_lines
from .layout.margins import settle_margins
from .layout.translations import english_only
from .pages import ocr_reader
from .pictures import Cropper
from .readers.document import LOCK, box_of, cropped, opened, png, render
from .readers.text_layer import TextLayerReader
from .structure.alternatives import read_block
from .structure.directions import Directions
from .structure.numbers import BARE, BRACKETED, number_of
from .structure.typeset import to_markup
from .types import PICTURE, InputFile, Line, Page

_NAME = "The file"


def render_page(data: bytes, page: int, *, dpi: float) -> bytes:
    with opened(InputFile(_NAME, data)) as document:
        return png(render(document, page, dpi))


def page_sizes(data: bytes) -> list[tuple[float, float]]:
    with opened(InputFile(_NAME, data)) as document, LOCK:
        return [(page.rect.width, page.rect.height) for page in document]


def crop(data: bytes, region: Region, *, clean: bool = False) -> Figure:
    """At print resolution. `clean` whitens the paper and light watermarks, and trims the edges. A scan is cleaned."""
    with opened(InputFile(_NAME, data)) as document:
        render(document, region.page, 8, box_of(region))  # refuses a page or rectangle that does not exist
        is_scan = TextLayerReader(document).read(region.page).reader == "scan"
        return cropped(document, region.page, box_of(region), clean=clean or is_scan)


def read_region(data: bytes, region: Region) -> Draft:
    """The rectangle as one question. Of an OR pair, the first is returned and the rest is noted."""
    with opened(InputFile(_NAME, data)) as document:
        page, lines = _read(document, region)
        if not lines:
            raise UnusableInput("Nothing could be read in that rectangle. Drag it again, or keep it as a picture.")
        name, lines[0] = _numbered(lines[0])
        directions = Directions()
        question, *others = read_block(english_only(lines), int(name) if name.isdigit() else 0, directions)
        question.draft.origin = replace(question.draft.origin, number=name, regions=[region])
        if others or question.after:
            question.doubt(codes.TEXT_LEFT_OUT, "The rectangle holds more than one question; only the first was read.")
        give_inline_answers([question])
        check_likeness([question], directions.stated)
        check_sense(question)
        draft = finished(question, "")
        draft.content = Cropper(document, [page]).resolved(draft.content)
        return draft


def _numbered(line: Line) -> tuple[str, Line]:
    """The line's number and its words. A bare number is the question's only if it stands apart."""
    number = number_of(line)
    if number is None or number.form == BRACKETED:
        return "", line
    stands_apart = "\t" in line.text[: number.end] or number.end == len(line.text)
    return (number.name, line.cut(number.end)) if number.form != BARE or stands_apart else ("", line)


def read_region_text(data: bytes, region: Region) -> str:
    """The rectangle's words and maths as markup, without its pictures."""
    with opened(InputFile(_NAME, data)) as document:
        return PICTURE.sub("", to_markup([line for line in _read(document, region)[1] if not line.foreign])).strip()


def _read(document: Any, region: Region) -> tuple[Page, list[Line]]:
    box = box_of(region)
    render(document, region.page, 8, box)  # refuses a page or rectangle that does not exist
    page = arrange(TextLayerReader(document).read(region.page, box))
    if not any(piece.rows or (piece.is_prose and piece.text) for piece in page.pieces):
        page = arrange(ocr_reader(document).read(region.page, box))
    return page, settle_margins(page_lines(page))
