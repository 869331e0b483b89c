"""Differences that folding loses, and that make another question: Tt and TT, (2, 5) and [2, 5], an underline."""

import re

from .fingerprint import Fingerprint

_EXPRESSION = re.compile(r"[-−(\[|]{0,9}\d(?:[-−+×÷*/^=(),\[\]|\d. ]*[\d)\]|])?")
_OPERATION = re.compile(r"(?<=\d)!|\|-?\w{1,9}\|")  # a factorial or a modulus
_BRACKET = re.compile(r"[()\[\]|]")
_CASED = re.compile(r"\b(?:(?i:([a-z])\1){1,3})\b|(?<=\d) ?[mMkKpP][A-Za-z]{1,2}\b|(?<=[a-z] )[A-Z][A-Za-z]\b")
_UNDERLINED = re.compile(r"\\(?:underline|textcolor\{\w+\})\{(?:\\text\w\w\{)*([^{}]*)\}")


def notation_differs(a: Fingerprint, b: Fingerprint) -> bool:
    """Of two questions with the same words."""
    if _OPERATION.findall(a.text.replace("−", "-")) != _OPERATION.findall(b.text.replace("−", "-")):
        return True
    return _brackets_differ(a.text, b.text) or _case_differs(a.text, b.text) or _underlines_differ(a, b)


def _brackets_differ(a: str, b: str) -> bool:
    first, second = ([found.replace(" ", "").replace("−", "-") for found in _EXPRESSION.findall(t)] for t in (a, b))
    return len(first) == len(second) and any(
        x != y and _BRACKET.sub("", x) == _BRACKET.sub("", y) and _is_bracketed(x) and _is_bracketed(y)
        for x, y in zip(first, second, strict=True)
    )


def _is_bracketed(expression: str) -> bool:
    """A number alone in brackets is its marks, or a label."""
    return len(_BRACKET.findall(expression)) > 1 and not re.fullmatch(r"[(\[][\d.]+[)\]]", expression)


def _case_differs(a: str, b: str) -> bool:
    if any(text.isupper() or text.islower() or text.istitle() for text in (a, b)):
        return False
    first, second = ([found[0].strip() for found in _CASED.finditer(text)] for text in (a, b))
    return len(first) == len(second) and any(
        x != y and x.lower() == y.lower() and _changes_meaning(x, y) for x, y in zip(first, second, strict=True)
    )


def _changes_meaning(x: str, y: str) -> bool:
    """Not "Km" for "km", nor "II" for "ii"."""
    if x[0] != y[0] and x[1:] == y[1:] and x[0].lower() != x[1].lower():
        return x[0] in "mMpP" and x[1].isupper()
    return x.lower() not in ("ii", "km", "kg", "ml", "pm", "is", "of", "in", "to", "no")


def _underlines_differ(a: Fingerprint, b: Fingerprint) -> bool:
    first, second = ("".join("".join(_UNDERLINED.findall(side.content.whole_text)).split()) for side in (a, b))
    return bool(first and second) and first.casefold() != second.casefold()
