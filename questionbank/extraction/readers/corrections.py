"""What was done to a page after it was typed: words struck out or covered in white, and readers' notes."""

from contextlib import suppress
from typing import Any

import pymupdf

from questionbank.content import codes
from questionbank.content.draft import Finding

from ..types import UNSURE, Box, Drawings, Glyph, union

TALLEST_PATCH = 40
NOTES_SHARE = 0.3  # notes with more of the page's words than this are how the page was typed


def remove_notes(source: Any, number: int) -> list[Finding]:
    """From the copy in memory. Each is reported, since it may be a correction."""
    notes = list(source.annots(types=[pymupdf.PDF_ANNOT_FREE_TEXT])) if source.first_annot else []
    texts = [" ".join(note.info["content"].split()) for note in notes]
    if not notes or sum(map(len, texts)) > NOTES_SHARE * len(source.get_text()):
        return []
    for note in notes:
        source.delete_annot(note)
    message = "A note on page {} was left out: “{}”"
    return [Finding(codes.TEXT_LEFT_OUT, message.format(number, text[:200]), page=number) for text in texts]


def without_corrected(glyphs: list[Glyph], source: Any, paths: list[dict[str, Any]], drawings: Drawings) -> list[Glyph]:
    """The glyph next to what goes is put in doubt: a strike may be meant, and a patch may be clipped away."""
    gone = [*_struck_out(glyphs, drawings), *_covered(glyphs, source, paths)]
    if not gone:
        return glyphs
    ids = set(map(id, gone))
    kept = [glyph for glyph in glyphs if id(glyph) not in ids]
    for glyph in gone:
        with suppress(ValueError):
            min(kept, key=lambda other: abs(other.x0 - glyph.x0) + 10 * abs(other.y - glyph.y)).style |= UNSURE
    return kept


def _struck_out(glyphs: list[Glyph], drawings: Drawings) -> list[Glyph]:
    """A bar through the middle of a word, and no longer than it."""
    rows: dict[int, list[Glyph]] = {}
    for glyph in glyphs if drawings.across else ():
        rows.setdefault(round(glyph.y), []).append(glyph)
    struck: list[Glyph] = []
    for bar in list(drawings.across):
        near = (glyph for y in range(round(bar.cy) + 1, round(bar.cy) + 8) for glyph in rows.get(y, ()))
        under = [g for g in near if 0.18 < (g.y - bar.cy) / g.size < 0.42 and bar.x0 < g.box.cx < bar.x1]
        filled = sum(glyph.x1 - glyph.x0 for glyph in under if glyph.text.isalnum())
        if filled > 0.6 * bar.width and abs(union(glyph.box for glyph in under).width - bar.width) < 4:
            struck += under
            drawings.across.remove(bar)
    return struck


def _covered(glyphs: list[Glyph], source: Any, paths: list[dict[str, Any]]) -> list[Glyph]:
    patches = [(path["seqno"], Box(*path["rect"])) for path in paths if _is_a_white_patch(path)]
    if not patches:
        return []
    texts = [(order, Box(*box)) for order, (kind, box) in enumerate(source.get_bboxlog()) if kind == "fill-text"]
    patches = [(at, box) for at, box in patches if any(o < at and not box.grown(-3).distance(own) for o, own in texts)]
    hidden = set()
    for span in source.get_texttrace() if patches else ():
        for box in (box for order, box in patches if span["seqno"] < order):
            inside = (
                own for own in span["chars"] if box.grown(1).covers(Box(own[3][0], own[2][1] - 4, own[3][2], own[2][1]))
            )
            hidden |= {(chr(code), round(x), round(y)) for code, _, (x, y), _ in inside}
    covered = []
    for glyph in glyphs if hidden else ():
        if (place := (glyph.text, round(glyph.x0), round(glyph.y))) in hidden:
            hidden.remove(place)  # the same letter may have been typed over it
            covered.append(glyph)
    return covered


def _is_a_white_patch(path: dict[str, Any]) -> bool:
    _, top, _, bottom = path["rect"]
    is_white = "f" in path["type"] and min(path.get("fill") or (0,)) > 0.98 and path.get("fill_opacity") in (None, 1)
    return is_white and 6 < bottom - top < TALLEST_PATCH and len(path["items"]) == 1 and path["items"][0][0] == "re"
