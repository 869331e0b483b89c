"""Chemical formulas as they are typed, `2Pb(NO3)2`: printing them, and counting their atoms."""

import re
from collections import Counter

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_TERM = r"[0-9]*(?:[A-Z][a-z]?[₀-₉]*|\((?:[A-Z][a-z]?[₀-₉]*)+\)[₀-₉]+)+"
EQUATION = re.compile(rf"\b{_TERM}(?: \+ {_TERM})* → {_TERM}(?: \+ {_TERM})*(?![\w⁺⁻²³])")


def with_subscripts(text: str) -> str:
    return re.sub(r"(?<=[A-Za-z)])[0-9]+", lambda count: count[0].translate(_LOWERED), text)


def atoms(side: str) -> Counter[str]:
    """Counted from the formulas as they are printed."""
    found: Counter[str] = Counter()
    for term in side.split("+"):
        times, formula = re.findall(r"([0-9]*)(\S+)", term)[0]
        formula = formula.translate({low: digit for digit, low in _LOWERED.items()})
        formula = re.sub(r"\((\w+)\)(\d)", lambda group: group[1] * int(group[2]), formula)
        for element, count in re.findall(r"([A-Z][a-z]?)(\d*)", formula):
            found[element] += int(times or 1) * int(count or 1)
    return found


def is_balanced(equation: str) -> bool:
    left, right = equation.split("→")
    return atoms(left) == atoms(right)
