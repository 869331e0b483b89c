"""LaTeX formulas as Word equations and as Typst maths, by one Pandoc call for all that a document needs."""

import html
import io
import json
import re
import subprocess
import zipfile
from collections.abc import Iterable
from typing import Any

from questionbank.content.latex import FUNCTIONS

MATHS = "http://schemas.openxmlformats.org/officeDocument/2006/math"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
TIMEOUT_SECONDS = 300
_SEPARATOR = "PARCHAFORMULA"
_COMMANDS = {  # what school papers write, and Pandoc lacks or sets too small
    **dict.fromkeys(("square", "Box"), r"\text{□}"),
    **dict.fromkeys(("rupee", "textrupee"), r"\text{₹}"),
    "cosec": r"\operatorname{cosec}",
    "celsius": r"\text{°C}",
    "ohm": r"\Omega ",
    "AA": r"\text{Å}",
    "textdegree": "°",
    "doubleprime": "″",
    "arc": r"\overset{\frown}",
    "cfrac": r"\frac",
    "hbox": r"\text",
    **dict.fromkeys(("rm", "bf", "it", "small", "large", "Large"), " "),
    # The equation editor's own spellings.
    "mleft": r"\left",
    "mright": r"\right",
    "differentialD": r"\mathrm{d}",
    "exponentialE": " e",
    "imaginaryI": " i",
}
_BARS = ('delim: "|"', 'delim: "‖"')
ZERO_WIDTH = "\u200b"
# LibreOffice prints a red "¿" where a sign lacks one of its sides, as in "7 + 8 =".
_SIGN = r"(?:[=<>×÷]|\\(?:times|div|approx|[lg]eq?|neq?|cong|sim|perp|parallel|therefore|[Rr]ightarrow)(?![a-zA-Z]))"
_OPEN_END = re.compile(rf"^(?=\s*{_SIGN})|((?:{_SIGN}|(?<![_^\\])[+-]))\s*$")
_DEGREES = re.compile(r"\^\s*(?:\{\s*\\circ\s*\}|\\circ(?![a-zA-Z]))|\\degree(?![a-zA-Z])")
_NESTING = re.compile(r"\\text[a-z]*\{[^{}]*\}|\\(?:left|right|[bB]ig+[lr]?)\s*\\?.|\\.|[(){}\[\]&]")


def word_equations(formulas: Iterable[str]) -> dict[str, bytes]:
    """Each formula's `m:oMath` element. One that Pandoc cannot read is left out."""
    from lxml import etree

    unique = list(dict.fromkeys(formulas))
    if not unique:
        return {}
    with zipfile.ZipFile(io.BytesIO(_pandoc([_grouped(latex) for latex in unique], "docx"))) as package:
        paragraphs = etree.fromstring(package.read("word/document.xml")).iter(f"{{{WORD}}}p")
    found = (paragraph.find(f"{{{MATHS}}}oMath") for paragraph in paragraphs)
    return {
        latex: etree.tostring(_with_upright_letters(e)) for latex, e in zip(unique, found, strict=True) if e is not None
    }


def _with_upright_letters(equation: Any) -> Any:
    """Pandoc marks them as "plain" maths, which LibreOffice slants all the same. Both programs heed "normal text"."""
    for run in equation.iter(f"{{{MATHS}}}r"):
        style, text = run.find(f"{{{MATHS}}}rPr/{{{MATHS}}}sty"), run.findtext(f"{{{MATHS}}}t") or ""
        is_plain = style is not None and style.get(f"{{{MATHS}}}val") == "p" and len(style.getparent()) == 1
        if is_plain and text.isascii() and text.isalpha() and not re.fullmatch(FUNCTIONS, text):
            style.tag = f"{{{MATHS}}}nor"
            style.attrib.clear()
    return equation


def typst_equations(formulas: Iterable[str]) -> dict[str, str]:
    """Each formula in Typst's notation, without its dollar signs. One that Pandoc cannot read is left out."""
    unique = list(dict.fromkeys(formulas))
    pieces = _pandoc(unique, "typst").decode().split(_SEPARATOR)[1:] if unique else []
    found = (re.fullmatch(r"\$(.*)\$", piece.strip(), re.DOTALL) for piece in pieces)
    pairs = ((latex, match[1]) for latex, match in zip(unique, found, strict=True) if match)
    # Pandoc gives a determinant's bars, and a norm's, as a pair of characters that Typst refuses.
    return {latex: maths.replace('delim: "||"', _BARS["Vmatrix" in latex]) for latex, maths in pairs}


def mathml_equations(formulas: Iterable[str]) -> dict[str, str]:
    """Each formula's `math` element, its text escaped. One that Pandoc cannot read is left out."""
    unique = list(dict.fromkeys(formulas))
    pieces = _pandoc(unique, "html", "--mathml").decode().split(_SEPARATOR)[1:] if unique else []
    found = (re.search(r"<math .*</math>", piece, re.DOTALL) for piece in pieces)
    return {latex: _annotated(match[0], latex) for latex, match in zip(unique, found, strict=True) if match}


def _annotated(mathml: str, latex: str) -> str:
    """With the formula as it was typed, not as it was prepared for Pandoc."""
    source = f'<annotation encoding="application/x-tex">{html.escape(latex)}</annotation>'
    return re.sub(r"<annotation.*</annotation>", lambda _: source, mathml, flags=re.DOTALL)


def _grouped(latex: str) -> str:
    """Makes "(a + b)" the base of its power. Pandoc takes the ")" alone, which LibreOffice prints as a red "¿"."""
    opened: list[re.Match[str]] = []
    inserts = []
    for token in _NESTING.finditer(latex):
        if token[0] in ("(", "[", "{") or token[0].startswith(r"\left"):
            opened.append(token)
        elif token[0] in ("&", "\\\\"):  # a group cannot span cells
            opened.clear()
        elif opened and (token[0] in (")", "]", "}") or token[0].startswith(r"\right")):
            start = opened.pop()
            if start[0] + token[0] in ("()", "[]") and latex[token.end() :].lstrip().startswith(("^", "_")):
                inserts += [(start.start(), r"\left"), (token.start(), r"\right")]
    for at, command in sorted(inserts, reverse=True):
        latex = latex[:at] + command + latex[at:]
    return latex


def _prepared(latex: str) -> str:
    """Pandoc sets "^\\circ" as a ring operator, and reads neither a bare "%" nor the blanks of a question."""
    latex = re.sub(r"(?<!\\)%", r"\\%", _DEGREES.sub("°", latex).replace(_SEPARATOR, ""))
    latex = re.sub(r"\\u([0-9a-c][0-9a-f]{3})", lambda code: rf"\text{{{chr(int(code[1], 16))}}}", latex)
    latex = re.sub(r"\\([a-zA-Z]+)", lambda command: _COMMANDS.get(command[1], command[0]), latex)
    latex = _OPEN_END.sub(lambda found: rf"{found[1] or ''}\text{{{ZERO_WIDTH}}}", latex)
    latex = re.sub(r"(?<=\d),(?=\d{2,3}(?:,\d{2,3})*(?<=\d{3})(?!\d))", r"\\text{,}", latex)
    return re.sub(r"(?<!\\)_{2,}", r"\\underline{\\qquad}", re.sub(r"[\x00-\x1f]", " ", latex))


def _pandoc(formulas: list[str], to: str, *flags: str) -> bytes:
    blocks = [
        {"t": "Para", "c": [{"t": "Str", "c": _SEPARATOR}, {"t": "Math", "c": [{"t": "InlineMath"}, _prepared(latex)]}]}
        for latex in formulas
    ]
    document = json.dumps({"pandoc-api-version": [1, 23, 1], "meta": {}, "blocks": blocks}).encode()
    return run_pandoc(document, "json", to, *flags)


def run_pandoc(document: bytes, source: str, target: str, *flags: str) -> bytes:
    import pypandoc

    command = [pypandoc.get_pandoc_path(), "--sandbox", "--quiet", "--wrap=none", "-f", source, "-t", target, "-o", "-"]
    return subprocess.run(
        [*command, *flags], input=document, capture_output=True, check=True, timeout=TIMEOUT_SECONDS
    ).stdout
