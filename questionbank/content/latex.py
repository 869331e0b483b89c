"""Characters as LaTeX that both KaTeX and Pandoc read."""

import re
from collections.abc import Callable

_GREEK = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi o pi rho varsigma sigma tau"
_GREEK += " upsilon varphi chi psi omega"
_NAMES = dict(zip("αβγδεζηθικλμνξοπρςστυφχψω", _GREEK.split(), strict=True)) | {
    "Γ": "Gamma", "Δ": "Delta", "Θ": "Theta", "Λ": "Lambda", "Π": "Pi", "Σ": "Sigma", "Φ": "Phi", "Ψ": "Psi",
    "Ω": "Omega", "ϕ": "phi", "ϵ": "epsilon", "×": "times", "÷": "div", "±": "pm", "∓": "mp", "≤": "le", "≥": "ge",
    "≠": "ne", "≈": "approx", "≅": "cong", "≡": "equiv", "∼": "sim", "~": "sim", "∝": "propto", "∞": "infty",
    "∠": "angle", "△": "triangle", "⊥": "perp", "∥": "parallel", "‖": "parallel", "→": "rightarrow",
    "←": "leftarrow", "↔": "leftrightarrow", "⇒": "Rightarrow", "⇔": "Leftrightarrow", "⇌": "rightleftharpoons",
    "⋅": "cdot", "·": "cdot", "•": "cdot", "∙": "cdot", "∴": "therefore", "∵": "because", "∈": "in", "∉": "notin",
    "∩": "cap", "∪": "cup", "⊂": "subset", "⊆": "subseteq", "∑": "sum", "∫": "int", "∂": "partial", "…": "ldots",
    "√": "surd", "∏": "prod", "\\": "backslash", "↑": "uparrow", "↓": "downarrow",
}  # fmt: skip
_SYMBOLS = {character: f"\\{name} " for character, name in _NAMES.items()} | {
    "ο": "o", "ℓ": "ℓ", "∣": "|", "−": "-", "–": "-", "—": "-", "∗": "*", "′": "'", "’": "'", "″": "''",
    "⁄": "/", "∶": ":",
    "°": "^{\\circ}", "%": "\\%", "#": "\\#", "&": "\\&", "$": "\\$", "_": "\\_", "{": "\\{", "}": "\\}",
    "^": "\\wedge ", "\t": " ", "\ufffd": "\\square ", '"': "''",
}  # fmt: skip
FUNCTIONS = "cosec|sinh|cosh|tanh|sin|cos|tan|cot|sec|csc|log|ln|lim"
UNITS = "cm|mm|km|kg|dm|nm|mol|mL|ml|Hz|Pa|ms|eV|sq"
_WORD = re.compile(
    rf"\\(?:text|mathrm|operatorname|begin|end)\{{[^{{}}]*\}}|\\[A-Za-z]+|({FUNCTIONS})|([A-Za-z]+(?: [a-z]{{2,}})*)"
)
_WORDS = re.compile(r"(\\(?:text\w*|math\w+|operatorname|ce|begin|end)\{(?:[^{}]|\{[^{}]*\})*\}|\\[A-Za-z]+)")
_MEASURE = re.compile(
    r"(\d)(?:(?:\s|\\[ ,;]|~)*((?:cm|mm|km|kg|nm|mol|mL|Hz|Pa|eV|kJ|kW)(?:/(?:s|h|L))?|m/s)"
    r"|\s*(?:\\[ ,;]|~)\s*([mgsNJWVAKL]))(?![A-Za-z])"
)
_SYMBOL = "(?:He|Li|Be|Ne|Na|Mg|Al|Si|Cl|Ar|Ca|Cr|Mn|Fe|Co|Ni|Cu|Zn|Br|Sr|Ag|Cd|Sn|Xe|Ba|Pt|Au|Hg|Pb|[HBCNOFPSKI])"
_COUNT = r"(?:_\d|_\{\d+\})?"
_ELEMENTS = re.compile(
    rf"(?<![A-Za-z])(?:{_SYMBOL}{_COUNT}|\((?:{_SYMBOL}{_COUNT})+\){_COUNT})+(?:\^[+-]|\^\{{\d?[+-]\}})?"
    r"(?:\((?:aq|[slg])\))?(?![A-Za-z_])"
)


def escaped(character: str) -> str:
    if character in _SYMBOLS:
        return _SYMBOLS[character]
    return character if character.isascii() else f"\\text{{{character}}}"


def tidy(latex: str) -> str:
    """Sets functions, units and words upright, and removes what would not parse."""

    def upright(match: re.Match[str]) -> str:
        if match[1]:
            return "\\operatorname{cosec}" if match[1] == "cosec" else f"\\{match[1]} "
        word = match[2] or ""
        if re.fullmatch(UNITS, word):
            return f"\\mathrm{{{word}}}"
        if name := re.search(rf"(?<![a-z]{{2}})({FUNCTIONS})(?![a-z]{{2}})", word):
            return word[: name.start()] + _WORD.sub(upright, word[name.start() :])
        return f"\\text{{{word} }}" if re.search("[a-z]{4}", word) and re.search("[aeiou]", word) else match[0]

    latex = _WORD.sub(upright, latex)
    latex = re.sub(r"(\^\{(?:[^{}]|\{[^{}]*\})*\}(?:_\{[^{}]*\})?)\s*(?=[\^'])", r"\1{}", latex)
    latex = re.sub(r"(_\{(?:[^{}]|\{[^{}]*\})*\}(?:\^\{[^{}]*\})?)\s*(?=_)", r"\1{}", latex)
    latex = re.sub(r"(?<=[A-Za-z]) +(?=[\^_}])(?<!\\text\{)", "", latex)
    latex = re.sub(r"(\\text\{[^{}]*)\}(?= ?[A-Za-z\\])", r"\1 }", latex).replace("  ", " ")
    return ("{}" if latex[:1] in "^_" else "") + latex.strip()


def with_roots(latex: str) -> str:
    """A root sign without its bar covers the number or letter after it."""
    return re.sub(r"\\surd +(\d+(?:\.\d+)?|[A-Za-z](?![A-Za-z]))", r"\\sqrt{\1}", latex)


def with_upright_units(latex: str) -> str:
    """A unit after a number. One of a single letter could be a variable, unless a space sets it apart."""
    return _outside_words(_MEASURE, lambda found: f"{found[1]}\\,\\mathrm{{{found[2] or found[3]}}}", latex)


def with_upright_elements(latex: str) -> str:
    """If it holds a chemical formula, every run of elements in it is upright."""
    runs = [found[0] for found in _ELEMENTS.finditer(_WORDS.sub(" ", latex))]
    if not any(_is_a_substance(run, latex) for run in runs):
        return latex
    return _outside_words(_ELEMENTS, lambda found: f"\\mathrm{{{found[0]}}}", latex)


def _is_a_substance(run: str, latex: str) -> bool:
    symbols, counts = re.findall("[A-Z][a-z]?", run), re.findall(r"_\{?(\d+)", run)
    if len(symbols) == 1:
        is_molecule = re.fullmatch(r"(?:H|O|N|Cl|Br)_\{?2\}?|O_\{?3\}?", run) and not re.search(r"_\{?1", latex)
        return bool(is_molecule or re.search(r"\^\{?\d?[+-]\}?$", run))
    has_long_symbol = any(len(symbol) == 2 for symbol in symbols)
    return "1" not in counts and (has_long_symbol or (bool(counts) and set(symbols) <= set("HCONSPK")))


def _outside_words(pattern: re.Pattern[str], change: Callable[[re.Match[str]], str], latex: str) -> str:
    pieces = _WORDS.split(latex)
    return "".join(piece if index % 2 else pattern.sub(change, piece) for index, piece in enumerate(pieces))
