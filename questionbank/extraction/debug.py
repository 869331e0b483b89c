"""Draws what each stage found on pictures of the pages."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Reading

from .readers.document import box_of, render
from .types import LATEX, Box, Line, Page

DPI = 100
Mark = tuple[Box, str, str]  # where, its colour, its caption


def draw_stages(document: Any, pages: Iterable[Page], lines: Sequence[Line], reading: Reading, folder: Path) -> None:
    """Writes page-001-1-pieces.png, page-001-2-lines.png and page-001-3-questions.png for each page."""
    for page in pages:
        if page.reader == "failed":
            continue
        own = [line for line in lines if line.page == page.number]
        stages = {
            "1-pieces": [(_shown(piece), _colour(piece), "") for piece in page.pieces]
            + [(_shown(piece), "grey", piece.label.role) for piece in page.set_aside],
            "2-lines": [
                (_shown(line), ("blue", "darkgreen")[line.column % 2], _caption(order, line))
                for order, line in enumerate(own, 1)
            ],
            "3-questions": _questions(reading, page.number),
        }
        image = render(document, page.number, DPI)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for name, marks in stages.items():
                _drawn(image, marks).save(folder / f"page-{page.number:03}-{name}.png")
        except OSError as error:
            raise UnusableInput(f"The pictures cannot be written to {folder}: {error.strerror}.") from error


def _caption(order: int, line: Line) -> str:
    marks = f" [{line.marks}]" if line.marks else ""
    return f"{order}{marks} {line.label.role}: {line.label.rule}"


def _shown(line: Line) -> Box:
    return line.shown or line.box


def _colour(piece: Line) -> str:
    if not piece.is_prose:
        return "darkorange" if piece.rows else "magenta"
    return "red" if piece.foreign else "darkgreen" if max(piece.style, default=0) >= LATEX else "blue"


def _questions(reading: Reading, page: int) -> list[Mark]:
    marks = [(stray.region, "grey", stray.reason) for stray in reading.stray if stray.region]
    for draft in reading.drafts:
        name = draft.origin.number + " or" * bool(draft.origin.alternative)
        caption = " ".join([name, *(finding.code for finding in draft.findings)])
        marks += [(region, "red" if draft.findings else "darkgreen", caption) for region in draft.origin.regions]
        marks += [(region, "blue", f"answer {name}") for region in draft.origin.key_regions]
    return [(box_of(r), colour, caption) for r, colour, caption in marks if (r.page, r.role) == (page, "questions")]


def _drawn(page: Image.Image, marks: list[Mark]) -> Image.Image:
    image = page.copy()
    pen = ImageDraw.Draw(image)
    for box, colour, caption in marks:
        x0, y0, x1, y1 = (edge * DPI / 72 for edge in box)
        pen.rectangle((x0, y0, max(x0, x1), max(y0, y1)), outline=colour)
        pen.text((max(0, x0 - 16), max(0, y0 - 9)), caption, fill=colour)
    return image
