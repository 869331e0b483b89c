"""The pages of a PDF or a picture file as grey pictures, no larger than reading needs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from questionbank.base.errors import UnusableInput
from questionbank.base.file_types import kind_of

Picture = NDArray[Any]
LONG_SIDE = 2000  # pixels
KINDS = ("JPEG", "PNG", "TIFF", "HEIF", "WEBP", "BMP", "GIF")
MAX_PAGES = 2000
MAX_PIXELS = 60_000_000  # after a JPEG has been reduced while it is decoded


@dataclass(frozen=True)
class Pages:
    count: int
    picture: Callable[[int], Picture]


@contextmanager
def opened(name: str, path: Path) -> Iterator[Pages]:
    with path.open("rb") as file:
        is_pdf = kind_of(file.read(2048)) == "pdf"
    with (_pdf if is_pdf else _image)(name, path) as pages:
        if pages.count > MAX_PAGES:
            raise UnusableInput(f"{name} has more than {MAX_PAGES:,} pages. Split it.")
        yield pages


@contextmanager
def _pdf(name: str, path: Path) -> Iterator[Pages]:
    import pymupdf

    def picture(number: int) -> Picture:
        page = document[number]
        zoom = LONG_SIDE / max(page.rect.width, page.rect.height)
        drawn = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY)
        pymupdf.TOOLS.store_shrink(100)  # or it keeps every page's decoded scan
        return np.frombuffer(drawn.samples, np.uint8).reshape(drawn.height, drawn.width)

    damaged = UnusableInput(f"{name} is damaged. Scan or save it again.")
    pymupdf.TOOLS.mupdf_display_errors(False)
    try:
        with pymupdf.open(path, filetype="pdf") as document:
            if document.needs_pass:
                raise UnusableInput(f"{name} needs a password. Upload an unlocked copy.")
            if not document.page_count:
                raise damaged
            yield Pages(document.page_count, picture)
    except (pymupdf.FileDataError, pymupdf.mupdf.FzErrorBase) as error:
        raise damaged from error


@contextmanager
def _image(name: str, path: Path) -> Iterator[Pages]:
    import cv2
    from PIL import Image
    from pillow_heif import register_heif_opener

    register_heif_opener()

    def picture(number: int) -> Picture:
        image.seek(number)
        share = LONG_SIDE / max(image.size)
        image.draft("L", (round(image.width * share), round(image.height * share)))
        if image.width * image.height > MAX_PIXELS:
            raise UnusableInput(f"{name} has more than {MAX_PIXELS // 10**6} million pixels. Scan it at 200 dpi.")
        grey, share = _grey(image), LONG_SIDE / max(image.size)
        return cv2.resize(grey, None, fx=share, fy=share, interpolation=cv2.INTER_AREA) if share < 0.9 else grey

    try:
        with Image.open(path, formats=KINDS) as image:
            # Only a TIFF's frames are pages. A phone's JPEG may hold a depth map or a preview as its second.
            yield Pages(getattr(image, "n_frames", 1) if image.format == "TIFF" else 1, picture)
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, Image.DecompressionBombError) as error:
        raise UnusableInput(
            f"{name} is damaged, or not a picture that Parcha reads. Use JPEG, PNG, HEIC or PDF."
        ) from error


def _grey(image: Any) -> Picture:
    from PIL import Image

    if image.mode.startswith("I;16"):
        return (np.asarray(image) // 256).astype(np.uint8)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image.convert("L"))
