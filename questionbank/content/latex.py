"""Characters as LaTeX that both KaTeX and Pandoc read."""

import re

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
