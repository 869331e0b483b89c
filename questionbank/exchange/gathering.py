"""What the readers of rich text share: pictures and formulas met on the way, and raised or lowered words."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from questionbank.base.errors import UnusableInput
from questionbank.content import codes, markup
from questionbank.content.draft import Draft, Figure, Finding
from questionbank.content.latex import escaped
from questionbank.content.pictures import as_figure
from questionbank.content.render.equations import run_pandoc

from .colours import Coloured, with_colours

LOST_PICTURE, LOST_FORMULA = markup.Text("[picture not read]"), markup.Text("[formula not read]")
STRUCK_OUT = "[struck out: "
_DOUBTS = {
    STRUCK_OUT: Finding(
        codes.TEXT_LEFT_OUT,
        "Some words are struck out, and may be part of the question. Keep or delete them.",
        field="text",
    ),
    LOST_PICTURE.text: Finding(
        codes.FIGURE_MISSING, "A picture could not be read from the file. Add it.", field="figures"
    ),
    LOST_FORMULA.text: Finding(codes.MATHS_UNSURE, "A formula could not be read from the file. Type it.", field="text"),
    "![Formula](": Finding(codes.MATHS_UNSURE, "A formula is kept as its picture. Check it.", field="text"),
}
_SCRIPTS = {
    "^": dict(zip("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ", strict=True)),
    "_": dict(zip("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎", strict=True)),
}
_WAITING = re.compile(r"(\$\$?|\\\()\ue010(\d+)\ue011(\$\$?|\\\))")


@dataclass
class Gathered:
    figures: dict[str, Figure] = field(default_factory=dict)
    mathml: list[str] = field(default_factory=list)
    colours: list[Sequence[Coloured]] = field(default_factory=list)  # for each line that has some

    def keep_colours(self, line: Sequence[Coloured]) -> None:
        if line:
            self.colours.append(line)

    def picture(self, data: bytes | None, alt: str = "", width_pt: float | None = None) -> markup.Inline:
        try:
            figure = as_figure("", _drawn(data or b""), alt=" ".join(alt.split())[:2000])
        except UnusableInput:
            return LOST_PICTURE
        self.figures.setdefault(figure.sha256, replace(figure, width_pt=width_pt or figure.width_pt))
        return markup.Picture(figure.sha256)

    def formula(self, mathml: str, *, display: bool) -> markup.Maths:
        """Stands in for the formula until `finish` converts them all in one call."""
        self.mathml.append(mathml)
        return markup.Maths(f"\ue010{len(self.mathml) - 1}\ue011", display)

    def finish(self, drafts: Sequence[Draft]) -> None:
        """Gives each question its formulas and pictures, and a flag for each kind that was lost."""
        page = "".join(f"<p>x{formula}</p>" for formula in self.mathml)
        latex = formulas_in(page.encode(), "html", len(self.mathml))

        def converted(found: re.Match[str]) -> str:
            formula = latex[int(found[2])] if int(found[2]) < len(latex) else ""
            return f"{found[1]}{formula}{found[3]}" if formula else LOST_FORMULA.text

        for draft in drafts:
            content = draft.content.mapped(lambda text: _WAITING.sub(converted, text))
            content = draft.content = with_colours(content, self.colours) if self.colours else content
            texts = content.texts()
            content.figures = [self.figures[sha256] for sha256 in content.pictures() if sha256 in self.figures]
            doubts = (doubt for sign, doubt in _DOUBTS.items() if any(sign in text for text in texts))
            draft.findings += [doubt for doubt in doubts if doubt not in draft.findings]


def formulas_in(document: bytes, kind: str, count: int) -> list[str]:
    """The LaTeX of the formula in each of a document's paragraphs; blank where Pandoc cannot read it."""
    blocks = json.loads(run_pandoc(document, kind, "json"))["blocks"] if count else []
    found = [[item["c"][1] for item in block["c"] if item["t"] == "Math"] for block in blocks if block["t"] == "Para"]
    return [" ".join(" ".join(own).split()) for own in found] if len(found) == count else [""] * count


def _drawn(data: bytes) -> bytes:
    """SVG becomes PNG. Opened from bytes, it can load no other file."""
    if b"<svg" not in data[:2000]:
        return data
    from questionbank.base.isolation import isolated

    return isolated(_svg_as_png)(data)


def _svg_as_png(data: bytes) -> bytes:
    import pymupdf

    try:
        page = pymupdf.open(stream=data, filetype="svg")[0]
        zoom = min(3, 1600 / max(page.rect.width, page.rect.height, 1))
        return bytes(page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom)).tobytes())
    except Exception:  # MuPDF's errors share no base class
        return b""


def scripted(text: markup.Text, sign: str) -> list[markup.Inline]:
    """Raised ("^") or lowered ("_") words: as Unicode where it has them, else as a formula."""
    words = text.text.strip()
    before, after = (replace(text, text=" " if edge.isspace() else "") for edge in (text.text[:1], text.text[-1:]))
    if not words or (sign == "^" and words in ("st", "nd", "rd", "th", "°", "®", "™")):
        return [text]
    if sign == "^" and words in ("o", "º"):
        return [replace(text, text="°"), after]
    if all(character in _SCRIPTS[sign] for character in words):
        return [before, replace(text, text="".join(_SCRIPTS[sign][character] for character in words)), after]
    return [before, markup.Maths(f"{{}}{sign}{{\\mathrm{{{''.join(map(escaped, words))}}}}}"), after]
