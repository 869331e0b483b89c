"""Reads one page of a PDF from its text layer, or finds that it has none worth reading."""

from collections import Counter
from dataclasses import replace
from typing import Any

from questionbank.content.draft import Finding

from ..layout.figures import find_figures, is_backdrop
from ..layout.tables import read_tables
from ..types import UNREADABLE, Box, Glyph, Line, Page
from .drawings import Drawings, read_drawings, visible_paths
from .glyphs import TextLayer
from .maths import build_maths
from .pieces import build_pieces
from .scripts import has_arabic, is_scattered
from .stencils import is_stencil, painted_glyphs

SAMPLE_PAGES = 8
LITTLE_TEXT = 60  # characters
OUTLINED_TEXT = 300  # shapes: this many on a page without text are letters turned into curves
Stamp = tuple[int, ...]


def stamp_of(image: dict[str, Any]) -> Stamp:
    return (*(round(edge / 3) for edge in image["bbox"]), image["width"], image["height"])


def repeated_images(document: Any) -> set[Stamp]:
    """Logos and watermarks: images at the same place on many pages."""
    sample = range(0, document.page_count, max(1, document.page_count // SAMPLE_PAGES))
    counts: Counter[Stamp] = Counter()
    for index in sample:
        try:
            if document.get_page_images(index):
                counts.update({stamp_of(image) for image in document[index].get_image_info()})
        except Exception:  # reported when the page itself is read
            continue
    return {stamp for stamp, count in counts.items() if count >= max(2, 0.4 * len(sample))}


def read_page(source: Any, stamps: set[Stamp], clip: Box | None = None) -> Page:
    if source.rotation:
        source.remove_rotation()
    page = Page(source.number + 1, source.rect.width, source.rect.height)
    size = Box(0, 0, page.width, page.height)
    placed = source.get_image_info() if source.get_images() else []
    drawings = read_drawings(visible_paths(source), page.width, page.height)
    layer = TextLayer(source, drawings.fills + [Box(*image["bbox"]) for image in placed])
    glyphs = layer.glyphs
    page.text_bytes = len("".join([glyph.text for glyph in glyphs]).encode())
    covered = sum(_area(_clipped(Box(*image["bbox"]), size)) for image in placed) / _area(size)
    if _needs_ocr(glyphs, covered, placed, stamps, drawings):
        page.reader = "scan"
        page.risks.add("page-sized image" if covered > 0.5 else "little text")
        return page
    stencils = [image for image in placed if is_stencil(image)]
    picture = source.get_displaylist() if stencils else None
    for stencil in stencils:
        painted = painted_glyphs(picture, Box(*stencil["bbox"]), glyphs, drawings.across + drawings.shapes)
        if painted is not None:
            glyphs += painted
            placed.remove(stencil)
    images = [_clipped(Box(*image["bbox"]), size) for image in placed if stamp_of(image) not in stamps]
    images = [box for box in _without_tiles(images) if _area(box) < 0.85 * _area(size)]
    if clip:
        glyphs = [glyph for glyph in glyphs if clip.holds(glyph.box)]
        images = [box for box in images if clip.holds(box)]
        for name in ("across", "down", "shapes", "fills"):
            setattr(drawings, name, [box for box in getattr(drawings, name) if clip.grown(4).covers(box)])
    pieces = build_pieces(build_maths(glyphs, drawings), drawings.down, page.number)
    if layer.is_shaped and is_scattered(pieces):
        message = f"The Urdu on page {page.number} is in a font whose letters could not be put in order."
        page.findings.append(Finding("UNREADABLE_SCRIPT", message, page=page.number))
        for piece in pieces:
            piece.doubts += (Finding("UNREADABLE_SCRIPT", message, field="text"),) * has_arabic(piece.text)
    arrange(page, pieces, drawings, images, layer.sideways)
    backdrops = [Box(*image["bbox"]) for image in placed if _area(Box(*image["bbox"])) > 0.1 * _area(size)]
    if layer.watermarked or drawings.watermarked or len(placed) > 40 or any(is_backdrop(b, pieces) for b in backdrops):
        page.risks.add("watermark")
    if any(_area(box) > 0.01 * _area(size) for box in images):
        page.risks.add("figures that are only pixels")
    if any(_may_be_qr_code(image) for image in placed):
        page.risks.add("possible QR code")
    return page


def arrange(page: Page, pieces: list[Line], drawings: Drawings, images: list[Box], sideways: list[Box]) -> None:
    """Finds the tables and figures among a page's pieces."""
    size = Box(0, 0, page.width, page.height)
    ruling = read_tables(pieces, drawings.across, drawings.down, drawings.shapes + images, size)
    upright = drawings.down + drawings.shapes + images + sideways
    page.dividers = [box for box in upright if box.height > 0.45 * page.height and box.width < 16]
    sideways, images = ([box for box in boxes if box not in page.dividers] for boxes in (sideways, images))
    pieces, loose = _fill_blanks(ruling.pieces, [rule for rule in ruling.loose if rule not in page.dividers])
    bars = [box for box in drawings.fills if box.height > 25 and not any(box.holds(piece.box) for piece in pieces)]
    art = [box for box in drawings.shapes if box not in page.dividers] + ruling.drawn + bars
    art += [box for box in sideways if any(box.distance(other) < 40 for other in art + images)]
    walls = [r.cy for f in ruling.frames if len(f.xs) > 2 for r in f.across if r.width > 0.9 * f.box.width]
    # A figure ends at the rule before a frame's column of marks.
    edges = [f.xs[-2] for f in ruling.frames if len(f.xs) > 3 and f.xs[-1] - f.xs[-2] < 0.12 * f.box.width]
    edge = max(edges, default=page.width + 9)
    art, images = ([b._replace(x1=min(b.x1, edge - 3.5)) for b in boxes if b.x0 < edge - 4] for boxes in (art, images))
    marks, rest = [p for p in pieces if p.box.x0 > edge], [p for p in pieces if p.box.x0 <= edge]
    page.pieces = find_figures(rest, art, images, loose, walls, page.number) + marks if art or images else pieces


def _fill_blanks(pieces: list[Line], rules: list[Box]) -> tuple[list[Line], list[Box]]:
    """A bare rule on the baseline of a sentence is a blank to fill in."""
    blanks, others = [], []
    for rule in rules:
        level = (
            [p for p in pieces if -1 < rule.cy - p.y < 0.35 * p.size]
            if 14 < rule.width < 220 and rule.height < 3
            else []
        )
        hosts = [p for p in level if p.box.distance(rule) < p.size and len(p.text) > 3]
        stacked = sum(p.box.distance(rule) < 0.4 * p.size and rule.grown(p.size).covers(p.box) for p in pieces if hosts)
        if hosts and stacked < 2 and not any(p.box.x0 < rule.cx < p.box.x1 for p in level):
            box = Box(rule.x0, hosts[0].box.y0, rule.x1, hosts[0].box.y1)
            blanks.append(replace(Line.of("______"), box=box, page=hosts[0].page, y=hosts[0].y, size=hosts[0].size))
        else:
            others.append(rule)
    return pieces + blanks, others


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
