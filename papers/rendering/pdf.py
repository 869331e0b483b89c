"""A document as a print-ready PDF."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from questionbank.content import markup
from questionbank.content.render.layout import Entry, PictureBytes
from questionbank.content.render.typst import TypstWriter

from .document import GUTTER, SIDE_MARGIN, Block, Document, Grid, Heading


def to_pdf(document: Document, equations: Mapping[str, str], pictures: PictureBytes) -> bytes:
    layout, logo = document.layout, document.header.letterhead.logo
    language = document.header.language
    writer = TypstWriter(equations, pictures, room=layout.room)

    def node(block: Block) -> dict[str, Any]:
        if isinstance(block, Entry):
            return {"kind": "entry", **writer.entry(block, layout.characters)}
        if isinstance(block, Grid):
            return {"kind": "grid", "table": writer.text(block.table)[0]}
        if isinstance(block, Heading):
            return {"kind": "heading", **asdict(block)}
        if block.is_brief:
            return {"kind": "note", "text": writer.text(block.run_on, language)}
        return {
            "kind": "instructions",
            "heading": block.heading,
            "lines": [writer.text(line, language) for line in block.lines],
        }

    data = {
        **asdict(layout),
        "margin": SIDE_MARGIN,
        "gutter": GUTTER,
        "header": asdict(document.header),
        "logo": writer.inline(markup.Picture(logo), layout.room)["picture"] if logo else None,
        "blocks": [node(block) for block in document.blocks],
    }
    return writer.pdf(Path(__file__).with_name("page.typ").read_bytes(), data)
