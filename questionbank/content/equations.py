"""LaTeX formulas as Word equations and as Typst maths, by one Pandoc call for all that a document needs."""

import io
import json
import re
import subprocess
import zipfile
from collections.abc import Iterable

MATHS = "http://schemas.openxmlformats.org/officeDocument/2006/math"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
TIMEOUT_SECONDS = 60
_SEPARATOR = "PARCHAFORMULA"
_DEGREES = re.compile(r"\^\s*(?:\{\s*\\circ\s*\}|\\circ(?![a-zA-Z]))|\\degree(?![a-zA-Z])")


def word_equations(formulas: Iterable[str]) -> dict[str, bytes]:
    """Each formula's `m:oMath` element. One that Pandoc cannot read is left out."""
    from lxml import etree

    unique = list(dict.fromkeys(formulas))
    if not unique:
        return {}
    with zipfile.ZipFile(io.BytesIO(_pandoc(unique, "docx"))) as package:
        paragraphs = etree.fromstring(package.read("word/document.xml")).iter(f"{{{WORD}}}p")
    found = (paragraph.find(f"{{{MATHS}}}oMath") for paragraph in paragraphs)
    return {latex: etree.tostring(e) for latex, e in zip(unique, found, strict=True) if e is not None}


def typst_equations(formulas: Iterable[str]) -> dict[str, str]:
    """Each formula in Typst's notation, without its dollar signs. One that Pandoc cannot read is left out."""
    unique = list(dict.fromkeys(formulas))
    pieces = _pandoc(unique, "typst").decode().split(_SEPARATOR)[1:] if unique else []
    found = (re.fullmatch(r"\$(.*)\$", piece.strip(), re.DOTALL) for piece in pieces)
    return {latex: match[1] for latex, match in zip(unique, found, strict=True) if match}


def mathml_equations(formulas: Iterable[str]) -> dict[str, str]:
    """Each formula's `math` element, its text escaped. One that Pandoc cannot read is left out."""
    unique = list(dict.fromkeys(formulas))
    pieces = _pandoc(unique, "html", "--mathml").decode().split(_SEPARATOR)[1:] if unique else []
    found = (re.search(r"<math .*</math>", piece, re.DOTALL) for piece in pieces)
    return {latex: match[0] for latex, match in zip(unique, found, strict=True) if match}


def _prepared(latex: str) -> str:
    """Pandoc sets "^\\circ" as a ring operator, and reads neither a bare "%" nor the blanks of a question."""
    latex = re.sub(r"(?<!\\)%", r"\\%", _DEGREES.sub("°", latex).replace(_SEPARATOR, ""))
    latex = re.sub(r"(?<=\d),(?=\d{2,3}(?:,\d{2,3})*(?<=\d{3})(?!\d))", r"\\text{,}", latex)
    return re.sub(r"(?<!\\)_{2,}", r"\\underline{\\qquad}", re.sub(r"[\x00-\x1f]", " ", latex))


def _pandoc(formulas: list[str], to: str, *flags: str) -> bytes:
    import pypandoc

    blocks = [
        {"t": "Para", "c": [{"t": "Str", "c": _SEPARATOR}, {"t": "Math", "c": [{"t": "InlineMath"}, _prepared(latex)]}]}
        for latex in formulas
    ]
    document = json.dumps({"pandoc-api-version": [1, 23, 1], "meta": {}, "blocks": blocks}).encode()
    command = [pypandoc.get_pandoc_path(), "--sandbox", "--quiet", "--wrap=none", "-f", "json", "-t", to, "-o", "-"]
    return subprocess.run(
        [*command, *flags], input=document, capture_output=True, check=True, timeout=TIMEOUT_SECONDS
    ).stdout
