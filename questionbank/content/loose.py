r"""Markup from text as language models write it: with Markdown's bold, padded dollars, and `\frac` in the open."""

import re

from . import markup

_MATHS = re.compile(
    r"\$\$(?P<display>[^$]{1,4000})\$\$|\\\[(?P<bracket>.{1,4000}?)\\\]|\\\((?P<paren>.{1,4000}?)\\\)"
    r"|(?<!\\)\$(?P<inline>[^\s$](?:[^$\n]{0,4000}[^\s$])?)\$(?!\d)"
    r"|(?<!\\)\$(?P<padded> ?[^$\n]{0,2000}?[\\^_=][^$\n]{0,2000}? ?| \S{1,20} )\$(?!\d)",
    re.DOTALL,
)
_DOUBLED = re.compile(r"\\\\(?=[()\[\]]|[a-zA-Z]{2})")  # escaped once too often
_BOLD = re.compile(r"(?<![\w*])\*\*(?=[^\s*])([^*{}\n]+?)(?<=\S)\*\*(?![\w*])")
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_PIECE = re.compile(rf"(?:[^\s{{}}]|{_GROUP})+")  # a word, with the spaces inside its braces
_LATEX = re.compile(r"(?<![:\\])\\(?!textbf|textit|textcolor|underline)[a-zA-Z]{2,}|[\w)}]\^[\w{(-]|[A-Za-z]_\{")
_BETWEEN = re.compile(r"[-+=<>×/]|-?\d+(?:\.\d+)?")
_AFTER = ".,;:?!"
_CHEMICAL = re.compile(r"\\ce\{((?:[^{}]|\{[^{}]*\})*)\}")


def tightened(text: str) -> str:
    return markup.outside_code(text.replace("\0", "").strip(), _tightened)


def _tightened(text: str) -> str:
    if not re.search(r"(?<!\\)\\[a-zA-Z(\[]", text):
        text = _DOUBLED.sub(r"\\", text)
    pieces, position = [], 0
    for found in _MATHS.finditer(text):
        latex = _formula(found[found.lastgroup or 0])
        is_alone_on_its_line = not text[: found.start()].rpartition("\n")[2].strip()
        is_display = found.lastgroup in ("display", "bracket") and is_alone_on_its_line
        pieces += [_prose(text[position : found.start()])]
        pieces += [f"$${latex}$$" if is_display else markup.maths(latex, text[found.end() :][:1])]
        position = found.end()
    return _BOLD.sub(r"\\textbf{\1}", "".join([*pieces, _prose(text[position:])]))


def _formula(latex: str) -> str:
    latex = _CHEMICAL.sub(lambda found: rf"\mathrm{{{_chemical(found[1])}}}", " ".join(latex.split()))
    return re.sub(r"\^(-?\d{2,}|-\d)", r"^{\1}", latex)


def _chemical(formula: str) -> str:
    formula = re.sub(r"(?<=[A-Za-z)])(\d+)", r"_{\1}", formula)
    formula = re.sub(r"\^(\d?[+-])|(?<=[A-Za-z}])([+-])(?=\s|$)", lambda found: f"^{{{found[1] or found[2]}}}", formula)
    return formula.replace("<=>", r"\rightleftharpoons ").replace("->", r"\rightarrow ")


def _prose(text: str) -> str:
    """Each run of LaTeX, with the numbers and signs that adjoin it, becomes a formula."""
    runs: list[list[re.Match[str]]] = [[]]
    for piece in _PIECE.finditer(text):
        last = runs[-1][-1] if runs[-1] else None
        if last and (last[0][-1] in _AFTER or text[last.end() : piece.start()] != " "):
            runs.append([])
        if _LATEX.search(piece[0]) or _BETWEEN.fullmatch(piece[0].rstrip(_AFTER)):
            runs[-1].append(piece)
        else:
            runs.append([])
    for run in reversed([run for run in runs if any(_LATEX.search(piece[0]) for piece in run)]):
        start = run[0].start()
        latex = text[start : run[-1].end()].rstrip(_AFTER)
        latex_in_braces = re.sub(r"\^\(([^()]*)\)", r"^{\1}", latex)
        text = f"{text[:start]}${_formula(latex_in_braces)}${text[start + len(latex) :]}"
    return text
