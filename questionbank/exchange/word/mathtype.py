"""MathType and Equation Editor objects as LaTeX. Whatever is not understood makes the whole formula unreadable."""

import re
from collections.abc import Sequence
from itertools import groupby

from questionbank.content.latex import FUNCTIONS, escaped
from questionbank.extraction import meaning

from .mtef import CHAR, LINE, MATRIX, PILE, TEMPLATE, Node, Unreadable, read_object

TEXT, FUNCTION = 1, 2  # typefaces
_FENCES = [("\\langle", "\\rangle"), ("(", ")"), ("\\{", "\\}"), ("[", "]"), ("|", "|"), ("\\|", "\\|")]
_FENCES += [("\\lfloor", "\\rfloor"), ("\\lceil", "\\rceil")]
_OPERATORS = {"sum": "\\sum", "product": "\\prod", "union": "\\bigcup", "intersection": "\\bigcap"}
_OVER = {"under": "underline", "over": "overline", "vector": "overrightarrow", "tilde": "widetilde", "hat": "widehat"}
_OVER |= {"box": "boxed"}
_SELECTORS = {
    5: {9: "interval", 10: "root", 11: "fraction", 12: "under", 13: "over", 14: "arrow", 15: "integral", 16: "sum"}
    | {17: "product", 19: "union", 20: "intersection", 23: "limit", 27: "script", 28: "script", 29: "script"}
    | {31: "vector", 32: "tilde", 33: "hat", 34: "arc", 37: "box"},
    3: {13: "root", 14: "fraction", 15: "script", 16: "under", 17: "over", 21: "integral", 29: "sum", 30: "sum"}
    | {31: "product", 32: "product", 35: "union", 37: "intersection", 39: "limit", 41: "fraction", 44: "script before"}
    | {47: "vector", 48: "arc"},
}
_EMBELLISHED = {2: "\\dot{%s}", 3: "\\ddot{%s}", 5: "%s'", 6: "%s''", 8: "\\tilde{%s}", 9: "\\hat{%s}", 10: "\\not{%s}"}
_EMBELLISHED |= {11: "\\vec{%s}", 14: "\\vec{%s}", 17: "\\bar{%s}", 18: "%s'''", 19: "\\overset{\\frown}{%s}"}
_MORE = {"∘": "\\circ ", "ℏ": "\\hbar ", "⋯": "\\cdots ", "∇": "\\nabla ", "⟶": "\\longrightarrow ", " ": "\\ "}
_MORE |= {"∀": "\\forall ", "∃": "\\exists ", "∅": "\\emptyset ", "⊕": "\\oplus ", "≪": "\\ll ", "≫": "\\gg "}


def latex_of(ole: bytes) -> str:
    """Blank if it cannot be read."""
    try:
        return latex_of_records(*read_object(ole))
    except (Unreadable, LookupError):
        return ""


def latex_of_records(version: int, nodes: Sequence[Node]) -> str:
    return re.sub(r"^(?:\\[, ])+|(?:\\[, ])+$", "", _Writer(version).line(nodes)).strip()


def _character(node: Node) -> str:
    if 0xEF00 <= node.code <= 0xEF0F or 0xEB00 <= node.code <= 0xEB08:  # marks for alignment, and spaces
        return " " if node.code & 15 in (4, 5) else ""
    if (text := meaning(chr(node.code), "")[0]) == "\ufffd":
        raise Unreadable
    return text


class _Writer:
    def __init__(self, version: int) -> None:
        self.version = version

    def line(self, nodes: Sequence[Node]) -> str:
        latex = ""
        for face, run in groupby(nodes, lambda n: n.variation if n.kind == CHAR and not n.children else 0):
            for piece in [self.words(list(run))] if face in (TEXT, FUNCTION) else map(self.node, run):
                has_no_base = piece[:1] in ("^", "_") and (not latex or re.search(r"[\^_]\{[^{}]*\}$|'$", latex))
                latex += ("{}" if has_no_base else "") + piece
        return latex

    def words(self, nodes: Sequence[Node]) -> str:
        def upright(found: re.Match[str]) -> str:
            if not found["word"]:
                return _MORE.get(found[0]) or escaped(found[0])
            if re.fullmatch(FUNCTIONS, word := found[0].strip()):
                return "\\operatorname{cosec}" if word == "cosec" else f"\\{word} "
            return f"\\text{{{found[0]}}}" if " " in found[0] else f"\\mathrm{{{word}}}"

        return re.sub(r"(?P<word> *[A-Za-z][A-Za-z ]*)|.", upright, "".join(map(_character, nodes)))

    def node(self, node: Node) -> str:
        if node.kind == CHAR:
            latex = "".join(_MORE.get(character) or escaped(character) for character in _character(node))
            for mark in node.children:
                latex = _EMBELLISHED[mark.code] % latex
            return latex
        if node.kind == TEMPLATE:
            return self.template(node, [self.node(child) for child in node.children if child.kind != CHAR])
        if node.kind == LINE:
            return self.line(node.children)
        if node.kind not in (PILE, MATRIX):
            raise Unreadable
        cells, width = [self.node(child) for child in node.children], max(node.code, 1)
        rows = " \\\\ ".join(" & ".join(cells[start : start + width]) for start in range(0, len(cells), width))
        return f"\\begin{{matrix}}{rows}\\end{{matrix}}" if len(cells) > 1 else rows

    def template(self, node: Node, slots: list[str]) -> str:
        first, second, third = [*slots, "", "", ""][:3]
        signs = [self.node(child) for child in node.children if child.kind == CHAR and child.code < 128]
        if node.code < len(_FENCES):
            return self.fenced(node, first)
        match kind := _SELECTORS[self.version][node.code]:
            case "interval":
                return f"\\left{signs[0]} {first}\\right{signs[1]} "
            case "root":
                return f"\\sqrt[{second}]{{{first}}}" if second else f"\\sqrt{{{first}}}"
            case "fraction":
                return f"\\frac{{{first}}}{{{second}}}"
            case "script" | "script before":
                scripts = _scripts(first, second).replace("^{^{\\circ}}", "^{\\circ}")
                is_before = kind == "script before" or (self.version == 5 and node.variation & 1)
                return "{}" + scripts if is_before else scripts
            case "arrow":
                return _arrow(node.variation, above=first, below=second)
            case "integral":
                return f"{self.integral_sign(node)}{_scripts(second, third)} {first}"
            case "limit":
                return f"{first.strip()}{_scripts(second, third)} "
            case "arc":
                return f"\\overset{{\\frown}}{{{first}}}"
        if kind in _OVER:
            return f"\\{_OVER[kind]}{{{first}}}"
        return f"{_OPERATORS[kind]}{_scripts(second, third)} {first}"

    def fenced(self, node: Node, inside: str) -> str:
        sides = node.variation if self.version == 5 else node.variation or 3
        left, right = (fence if sides & bit else "." for fence, bit in zip(_FENCES[node.code], (1, 2), strict=True))
        return f"\\left{left} {inside}\\right{right} "

    def integral_sign(self, node: Node) -> str:
        is_loop = node.variation & 12 if self.version == 5 else node.variation > 2
        count = node.variation & 3 if self.version == 5 else 1
        name = "i" * max(count, 1) + "nt"
        return f"\\o{name}" if is_loop else f"\\{name}"


def _arrow(variation: int, *, above: str, below: str) -> str:
    if variation & 3:
        arrow = "rightleftharpoons"
    elif variation & 16:
        arrow = "leftarrow"
    else:
        arrow = "longrightarrow"
    latex = f"\\overset{{{above}}}{{\\{arrow}}}" if above else f"\\{arrow} "
    return f"\\underset{{{below}}}{{{latex}}}" if below else latex


def _scripts(lower: str, upper: str) -> str:
    subscript = f"_{{{lower}}}" if lower else ""
    superscript = f"^{{{upper}}}" if upper else ""
    return subscript + superscript
