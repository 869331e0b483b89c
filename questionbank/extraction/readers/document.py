"""Opens PDFs and pictures, and renders them. PyMuPDF is not thread-safe, so every use of it holds `LOCK`."""

import io
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import pymupdf
from PIL import Image, ImageChops, ImageFilter, ImageMath, ImageOps

from questionbank.base.errors import UnusableInput
from questionbank.base.file_types import kind_of
from questionbank.content.draft import Figure, Region

from ..types import Box, InputFile
from . import photos
from .photos import MAX_PIXELS

LOCK = threading.RLock()
MAX_PAGES = 2000
MAX_PAGE_POINTS = 14_400  # 200 inches
MAX_RENDER_PIXELS = 25_000_000
PRINT_DPI = 300
COARSE_DPI = 180  # enough for a picture that has no more itself
MAX_PRINT_WIDTH = 450
PHOTO_COLOURS = 3000  # a figure with more is a photograph, which JPEG keeps at a tenth of the size
PAPER_WHITE = 200  # after levelling, anything lighter is background or watermark

pymupdf.TOOLS.mupdf_display_errors(False)
pymupdf.TOOLS.mupdf_display_warnings(False)


@contextmanager
def opened(file: InputFile) -> Iterator[Any]:
    """The file as a PyMuPDF document. The caller takes `LOCK` around each use."""
    with LOCK:
        document = open_document(file)
    try:
        yield document
    finally:
        with LOCK:
            document.close()


def open_document(file: InputFile) -> Any:
    kind = kind_of(file.data)
    if not file.data.strip():
        raise UnusableInput(f"{file.name} is empty. Save or download it again, then upload the new copy.")
    if kind == "image":
        return photos.as_document([file])
    if kind == "llamaparse":
        from .llamaparse import as_document

        return as_document(file, MAX_PAGES)
    if kind != "pdf":
        raise UnusableInput(f"{file.name} is not a PDF or a photo. Save it as a PDF and try again.")
    damaged = UnusableInput(f"{file.name} is damaged and cannot be read. Download or export it again.")
    try:
        document = pymupdf.open(stream=file.data, filetype="pdf")
        locked = document.needs_pass
        count = 0 if locked else document.page_count
    except Exception as error:
        raise damaged from error
    if locked:
        raise UnusableInput(f"{file.name} is locked with a password. Save a copy without the password and use that.")
    if not count or (document.is_repaired and b"%%EOF" not in file.data[-4096:]):
        raise damaged
    if count > MAX_PAGES:
        raise UnusableInput(
            f"{file.name} has {count:,} pages; the limit is {MAX_PAGES:,}. Split it into smaller files."
        )
    return document


def check_sizes(document: Any, name: str) -> None:
    for index in range(document.page_count):
        try:
            with LOCK:
                box, images = document.page_cropbox(index), document.get_page_images(index)
        except Exception:  # a broken page is reported when it is read, and costs only itself
            continue
        if max(box.width, box.height) > MAX_PAGE_POINTS or any(i[2] * i[3] > MAX_PIXELS for i in images):
            raise UnusableInput(
                f"Page {index + 1} of {name} is too large: the limits are 200 inches a side and "
                f"{MAX_PIXELS // 10**6} million pixels. Scan it again at 300 dpi."
            )


def render(document: Any, number: int, dpi: float, box: Box | None = None) -> Image.Image:
    with LOCK:
        if not 1 <= number <= document.page_count:
            raise UnusableInput(f"There is no page {number}: the file has {document.page_count}.")
        page = document[number - 1]
        clip = page.rect & pymupdf.Rect(*box) if box else page.rect
        if clip.is_empty or min(clip.width, clip.height) < 1:
            raise UnusableInput(f"The rectangle is empty or lies outside page {number}. Drag it again.")
        zoom = min(dpi / 72, (MAX_RENDER_PIXELS / clip.get_area()) ** 0.5)
        pixels = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), clip=clip, alpha=False)
        image = Image.frombytes("RGB", (pixels.width, pixels.height), pixels.samples)
        del pixels, page
    return image


def png(image: Image.Image) -> bytes:
    image.save(stream := io.BytesIO(), "PNG", compress_level=1)
    return stream.getvalue()


def box_of(region: Region) -> Box:
    x0, y0, x1, y1 = region.bbox
    return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def cropped(
    document: Any,
    page: int,
    box: Box,
    *,
    clean: bool = False,
    turn: float = 0,
    blanks: Sequence[Box] = (),
    dpi: float = PRINT_DPI,
) -> Figure:
    image = render(document, page, dpi, box)
    for blank in blanks:
        origin = (max(0, box.x0), max(0, box.y0)) * 2
        x0, y0, x1, y1 = (round((edge - start) * dpi / 72) for edge, start in zip(blank, origin, strict=True))
        image.paste("white", (x0, y0, x1, y1))
    if not clean and not turn:
        return _compressed(image, dpi)
    if clean:
        image = _whitened(image)
    if turn:
        image = image.rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    if clean and (ink := ImageChops.invert(image.convert("L")).getbbox()):
        image = ImageOps.expand(image.crop(ink), border=6, fill="white")
    return Figure.of(png(image), width_pt=_print_width(image.width, dpi))


def _compressed(image: Image.Image, dpi: float) -> Figure:
    small = image.reduce(4)
    red, green, blue = small.split()
    if not ImageChops.difference(red, green).getbbox() and not ImageChops.difference(red, blue).getbbox():
        image = image.getchannel(0)  # a third of the bytes to compress
    elif small.getcolors(PHOTO_COLOURS) is None:
        image.save(stream := io.BytesIO(), "JPEG", quality=92, subsampling=0)
        return Figure.of(stream.getvalue(), width_pt=_print_width(image.width, dpi))
    return Figure.of(png(image), width_pt=_print_width(image.width, dpi))


def _print_width(pixels: int, dpi: float) -> float:
    return round(min(pixels * 72 / dpi, MAX_PRINT_WIDTH), 1)


def _whitened(image: Image.Image) -> Image.Image:
    """Divides by the local paper colour, which removes shadows as well as tint."""
    grey = image.convert("L")
    paper = grey.reduce(8).filter(ImageFilter.MaxFilter(9)).filter(ImageFilter.BoxBlur(3)).resize(grey.size)
    level = ImageMath.lambda_eval(lambda v: v["ink"] * 255 / v["max"](v["paper"], 90), ink=grey, paper=paper)
    return level.convert("L").point(lambda value: 255 if value > PAPER_WHITE else max(0, value - 60) * 255 // 170)
