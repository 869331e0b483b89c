"""Reads one page of a PDF from its text layer, or finds that it has none worth reading."""

from collections import Counter
from contextlib import suppress
from typing import Any

from questionbank.content import codes
from questionbank.content.draft import Finding

from ..types import UNREADABLE, Box, Drawings, Glyph, Page
from .corrections import remove_notes, without_corrected
from .document import COARSE_DPI, LOCK
from .drawings import read_drawings, visible_paths
from .glyphs import TextLayer
from .hidden_letters import with_hidden_hindi_read
from .maths import build_maths
from .pieces import build_pieces
from .scripts import has_arabic, has_devanagari, is_scattered, ocr_doubt
from .sideways import TurnedView
from .stencils import is_stencil, painted_glyphs

SAMPLE_PAGES = 8
LITTLE_TEXT = 60  # characters
OUTLINED_TEXT = 300  # shapes: this many on a page without text are letters turned into curves
Stamp = tuple[int, ...]
Placed = list[dict[str, Any]]  # a page's images, as PyMuPDF describes them


def stamp_of(image: dict[str, Any]) -> Stamp:
    return (*(round(edge / 3) for edge in image["bbox"]), image["width"], image["height"])


def _images_of(source: Any) -> Placed:
    return source.get_image_info() if source.get_images() else []


def _sample_of_images(document: Any) -> dict[int, Placed]:
    """By page number. Finding where a page's images lie costs as much as reading its text."""
    sample = {}
    for index in range(0, document.page_count, max(1, document.page_count // SAMPLE_PAGES)):
        with suppress(Exception):  # reported when the page itself is read
            sample[index + 1] = _images_of(document[index])
    return sample


def _repeated(sample: dict[int, Placed]) -> set[Stamp]:
    """Logos and watermarks: images at the same place on many pages."""
    counts = Counter(stamp for placed in sample.values() for stamp in set(map(stamp_of, placed)))
    return {stamp for stamp, count in counts.items() if count >= max(2, 0.4 * len(sample))}


class TextLayerReader:
    """Reads the text that a PDF holds. A page without any comes back empty, with "scan" as its reader."""

    def __init__(self, document: Any) -> None:
        self._document = document
        with LOCK:
            self._sample = _sample_of_images(document)
        self._stamps = _repeated(self._sample)

    def read(self, number: int, clip: Box | None = None) -> Page:
        with LOCK:
            source = self._document[number - 1]
            placed = self._sample.pop(number, None)
            if source.rotation:
                source.remove_rotation()
                placed = None
            return _read_page(source, number, _images_of(source) if placed is None else placed, self._stamps, clip)


def _read_page(
    source: Any, number: int, placed: Placed, stamps: set[Stamp], clip: Box | None = None, *, may_turn: bool = True
) -> Page:
    page = Page(number, source.rect.width, source.rect.height)
    size = Box(0, 0, page.width, page.height)
    own_sizes = {(image["width"], image["height"]) for image in placed if stamp_of(image) not in stamps}
    page.stamp_sizes = {(image["width"], image["height"]) for image in placed} - own_sizes
    page.findings += remove_notes(source, number)
    paths = visible_paths(source)
    drawings = page.drawings = read_drawings(paths, page.width, page.height)
    layer = TextLayer(source, drawings.fills + [Box(*image["bbox"]) for image in placed])
    view = TurnedView(layer.turn, page.width, page.height)
    if may_turn and (layer.turn or (view.scale != 1 and layer.glyphs)):
        return _read_turned(source, number, view, clip)
    glyphs = layer.glyphs
    page.text_bytes = len("".join([glyph.text for glyph in glyphs]).encode())
    covered = sum(_area(_clipped(Box(*image["bbox"]), size)) for image in placed) / _area(size)
    if _needs_ocr(glyphs, covered, placed, stamps, drawings):
        page.reader, page.drawings = "scan", Drawings()
        page.risks.add("page-sized image" if covered > 0.5 else "little text")
        return page
    glyphs = without_corrected(glyphs, source, paths, drawings)
    _read_stencils(source, placed, glyphs, drawings)
    images = [_clipped(Box(*image["bbox"]), size) for image in placed if stamp_of(image) not in stamps]
    drawings.images = [box for box in _without_tiles(images) if _area(box) < 0.85 * _area(size)]
    drawings.turned_text = layer.sideways
    drawings.watermarked |= layer.watermarked or len(placed) > 40
    if clip:
        glyphs = [glyph for glyph in glyphs if clip.holds(glyph.box)]
        _keep_inside(drawings, clip)
    read_again = with_hidden_hindi_read(glyphs, source)
    page.pieces = build_pieces(build_maths(read_again or glyphs, drawings), drawings.down, number)
    for piece in page.pieces if read_again else ():
        piece.doubts += (ocr_doubt("hi"),) if has_devanagari(piece.text) else ()
    coarse = [Box(*image["bbox"]) for image in placed if 72 * image["width"] < COARSE_DPI * Box(*image["bbox"]).width]
    page.coarse_images = [box for box in coarse if not any(box.holds(piece.box) for piece in page.pieces)]
    if layer.is_shaped and is_scattered(page.pieces):
        _doubt_urdu(page)
    if any(_may_be_qr_code(image) for image in placed):
        page.risks.add("possible QR code")
    return page


def _read_turned(source: Any, number: int, view: TurnedView, clip: Box | None) -> Page:
    with view.upright_copy(source) as upright:
        page = _read_page(upright, number, _images_of(upright), set(), clip and view.upright(clip), may_turn=False)
    page.view = view
    for piece in page.pieces:
        piece.shown = view.displayed(piece.box)
    return page


def _read_stencils(source: Any, placed: list[Any], glyphs: list[Glyph], drawings: Drawings) -> None:
    """Moves the images that are only painted symbols from `placed` to `glyphs`."""
    stencils = [image for image in placed if is_stencil(image)]
    picture = source.get_displaylist() if stencils else None
    for stencil in stencils:
        painted = painted_glyphs(picture, Box(*stencil["bbox"]), glyphs, drawings.across + drawings.shapes)
        if painted is not None:
            glyphs += painted
            placed.remove(stencil)


def _keep_inside(drawings: Drawings, clip: Box) -> None:
    drawings.images = [box for box in drawings.images if clip.holds(box)]
    for boxes in (drawings.across, drawings.down, drawings.shapes, drawings.fills):
        boxes[:] = [box for box in boxes if clip.grown(4).covers(box)]


def _doubt_urdu(page: Page) -> None:
    message = f"The Urdu on page {page.number} is in a font whose letters could not be put in order."
    page.findings.append(Finding(codes.UNREADABLE_SCRIPT, message, page=page.number))
    for piece in page.pieces:
        if has_arabic(piece.text):
            piece.doubts += (Finding(codes.UNREADABLE_SCRIPT, message, field="text"),)


def _needs_ocr(glyphs: list[Glyph], covered: float, placed: list[Any], stamps: set[Stamp], drawings: Drawings) -> bool:
    unreadable = sum([bool(glyph.style & UNREADABLE) for glyph in glyphs])
    if unreadable > 0.85 * len(glyphs) > 20:
        return True
    photographed = any(image["width"] * image["height"] > 250_000 and not image.get("has-mask") for image in placed)
    if covered > 0.7 and photographed:
        return len(glyphs) < 3 * LITTLE_TEXT
    if len(glyphs) < 3 * LITTLE_TEXT and sum(2 < box.height < 14 for box in drawings.shapes) > 2 * OUTLINED_TEXT:
        return True  # only its header and footer are text
    fresh = any(stamp_of(image) not in stamps for image in placed) or not glyphs
    return len(glyphs) < LITTLE_TEXT and ((covered > 0.25 and fresh) or len(drawings.shapes) > OUTLINED_TEXT)


def _area(box: Box) -> float:
    return max(0, box.width) * max(0, box.height)


def _clipped(box: Box, size: Box) -> Box:
    return Box(max(box.x0, 0), max(box.y0, 0), min(box.x1, size.x1), min(box.y1, size.y1))


def _without_tiles(images: list[Box]) -> list[Box]:
    """Drops a watermark that is one small picture repeated all over the page."""
    sizes = Counter((round(box.width), round(box.height)) for box in images)
    return [b for b in images if _area(b) and (sizes[round(b.width), round(b.height)] < 20 or b.height < 12)]


def _may_be_qr_code(image: dict[str, Any]) -> bool:
    box = Box(*image["bbox"])
    return bool(image["width"] == image["height"] and 18 < box.width < 90 and not image.get("has-mask"))
