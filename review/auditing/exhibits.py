"""A question's pictures and tables, and whether two readings of one agree."""

import hashlib
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from questionbank.content import markup
from questionbank.content.draft import Content
from questionbank.validation.text.answers import answer_form

from .answers import blinded

FIELDS = {"axes": "Axes", "scale": "Scale", "legend": "Legend", "values": "Data values"}
MATCHES = {
    "exact": "It is as the source has it",
    "source_defect": "The source itself is faulty",
    "reconstructed": "It was redrawn",
}
DOUBTS = {
    "faint": "Faint fills",
    "zero": "A bar may be zero, or may be absent",
    "labels": "Labels are at odds with the question",
    "explanation": "The explanation uses values that the picture lacks",
    "blur": "Blur shifts the heights",
    "answer": "It gives the answer away",
}
REDRAWN = "redrawn"  # a `Figure.type`
_WORD = re.compile(r"[-−]?\d+(?:[./]\d+)?|[^\W\d]+|[%°<>≤≥]")


@dataclass(frozen=True)
class Found:
    sha256: str  # of the picture, or of the table's cells
    kind: str  # "figure" or "table"
    is_redrawn: bool = False


def exhibits_of(content: Content) -> list[Found]:
    """Those that a solver will see."""
    shown = blinded(content)
    tables = (block for text in shown.texts() for block in markup.parse(text) if isinstance(block, markup.Table))
    found = [Found(figure.sha256, "figure", figure.type == REDRAWN) for figure in shown.figures]
    found += [Found(hashlib.sha256(_cells(table).encode()).hexdigest(), "table") for table in tables]
    return list(dict.fromkeys(found))


def _cells(table: markup.Table) -> str:
    def word(inline: markup.Inline) -> str:
        if isinstance(inline, markup.Picture):
            return inline.sha256
        return inline.latex if isinstance(inline, markup.Maths) else inline.text

    return "\n".join("\t".join("".join(map(word, cell)) for cell in row) for row in table.rows)


def differences(first: Mapping[str, str], second: Mapping[str, str]) -> list[str]:
    """The fields in which two readings differ. Case, punctuation, the order of lines and "5" or "5.0" do not count."""
    return [name for name in (*FIELDS, "source_match") if _facts(first.get(name, "")) != _facts(second.get(name, ""))]


def _facts(text: str) -> list[list[str]]:
    lines = ([answer_form(word) for word in _WORD.findall(line)] for line in re.split(r"[\n;]", text))
    return sorted(line for line in lines if line)


def described(reading: Mapping[str, str]) -> str:
    return "\n".join(f"{label}: {reading[name]}" for name, label in FIELDS.items() if reading.get(name))


def stacked(pictures: Sequence[bytes]) -> bytes:
    """One PNG of crops that run over a page."""
    from PIL import Image

    images = [Image.open(io.BytesIO(data)) for data in pictures]
    sheet = Image.new("RGB", (max(i.width for i in images), sum(i.height for i in images)), "white")
    top, out = 0, io.BytesIO()
    for image in images:
        sheet.paste(image, (0, top))
        top += image.height
    sheet.save(out, "PNG")
    return out.getvalue()
