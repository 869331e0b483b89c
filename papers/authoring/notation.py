"""The maths that families write between dollar signs. It is typeset as LaTeX, and can be worked out as a number.

It reads as on a blackboard: `(a + b)/2`, `10√3`, `x^2`, `a_n`, `sin^2θ`, `tan30°`, `∠ABC`. A fraction takes all
that touches its stroke, so `1/3 πr^2h` is a third of a cylinder and `3/4x` has the x below. Checks work on what is
printed, not on the numbers that it was made from.
"""

import cmath
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any

_RATIOS = {"sin": math.sin, "cos": math.cos, "tan": math.tan}
_RECIPROCALS = {"cosec": "sin", "sec": "cos", "cot": "tan"}
_TOKEN = re.compile(r"\d+(?:\.\d+)?|cosec|sin|cos|tan|sec|cot|HCF|LCM|∠[A-Z]+|.")
_BREAKS = frozenset(" +-×÷=≈≠<>≤≥,:±∥⊥∼≅⇒…")
_COMMANDS = (
    "alpha beta theta pi rho angle triangle times div approx ne le ge pm parallel perp sim cong Rightarrow ldots"
)
_LATEX = {
    **{sign: f"\\{name} " for sign, name in zip("αβθπρ∠△×÷≈≠≤≥±∥⊥∼≅⇒…", _COMMANDS.split(), strict=True)},
    **{name: f"\\{name} " for name in (*_RATIOS, "sec", "cot")},
    **{name: f"\\operatorname{{{name}}}" for name in ("cosec", "HCF", "LCM")},
    "°": "^{\\circ}",
    "□": "\\square ",
    "Σ": "\\Sigma ",
    "%": "\\%",
}
FORMULA = re.compile(r"\$([^$]+)\$")


class NotANumber(Exception):
    """The formula has a letter that was given no value, or is not an expression."""


@dataclass(frozen=True)
class Brackets:
    kind: str
    inside: tuple["Atom", ...]


Atom = str | Brackets
Atoms = tuple[Atom, ...]


@lru_cache(maxsize=4096)
def _parse(formula: str) -> Atoms:
    """Also tidies what filling in numbers leaves behind: `+ -3`, `- -3` and `1x`."""
    tidy = re.sub(r"(?<![\d._^/√])1(?=[a-zαβθπ√(])", "", formula.replace("+ -", "- ").replace("- -", "+ "))
    stack: list[list[Atom]] = [[]]
    for token in _TOKEN.findall(tidy):
        if token in "([":
            stack.append([])
        elif token in ")]":
            inside = tuple(stack.pop())
            stack[-1].append(Brackets("()" if token == ")" else "[]", inside))
        else:
            stack[-1].append(token)
    (atoms,) = stack
    return tuple(atoms)


def _runs(atoms: Atoms) -> Iterator[Atoms]:
    """Each operator alone, and the atoms that touch one another together."""
    for is_break, run in groupby(atoms, lambda atom: isinstance(atom, str) and atom in _BREAKS):
        together = tuple(run)
        yield from ((atom,) for atom in together) if is_break else [together]


def _bare(atoms: Atoms) -> Atoms:
    return atoms[0].inside if len(atoms) == 1 and isinstance(atoms[0], Brackets) else atoms


def typeset(text: str) -> str:
    """A family's text as question markup."""
    return FORMULA.sub(lambda found: f"${' '.join(_latex(_parse(found[1])).split())}$", text)


def _latex(atoms: Atoms) -> str:
    pieces = []
    for run in _runs(atoms):
        if "/" in run:
            cut = run.index("/")
            pieces.append(f"\\frac{{{_latex(_bare(run[:cut]))}}}{{{_latex(_bare(run[cut + 1 :]))}}}")
            continue
        rest = iter(run)
        for atom in rest:
            if isinstance(atom, Brackets):
                inside = _latex(atom.inside)
                left, right = ("\\left", "\\right") if "\\frac" in inside else ("", "")
                pieces.append(f"{left}{atom.kind[0]}{inside}{right}{atom.kind[1]}")
            elif atom in "^_√":
                pieces.append(atom.replace("√", "\\sqrt") + f"{{{_latex(_bare((next(rest),)))}}}")
            else:
                pieces.append(_LATEX.get(atom) or atom.replace("∠", _LATEX["∠"]))
    return "".join(pieces)


def value(formula: str, **given: Any) -> float:
    """Angles are in degrees. Where A and B are given as complex numbers, AB is their distance and ∠ABC an angle."""
    try:
        return _sum(_parse(formula), {"π": math.pi, **given})
    except (KeyError, IndexError) as error:
        raise NotANumber(formula) from error


def _sum(atoms: Atoms, given: dict[str, float]) -> float:
    if atoms.count(":") == 1:
        return _sum(atoms[: atoms.index(":")], given) / _sum(atoms[atoms.index(":") + 1 :], given)
    total, sign, dividing = 0.0, 1, False
    term: float | None = None
    for run in _runs(atoms):
        if run[0] in ("+", "-"):
            total, sign, term = total + sign * (term or 0), -1 if run[0] == "-" else 1, None
        elif run[0] == "÷":
            dividing = True
        elif run[0] not in (" ", "×"):
            cut = run.index("/") if "/" in run else len(run)
            factor = _product(list(run[:cut]), given) / _product(list(run[cut + 1 :]), given)
            term, dividing = (1 if term is None else term) * (1 / factor if dividing else factor), False
    if term is None:
        raise NotANumber
    return total + sign * term


def _product(atoms: list[Atom], given: dict[str, float]) -> float:
    product = 1.0
    while atoms:
        product *= _factor(atoms, given)
    return product


def _factor(atoms: list[Atom], given: dict[str, float]) -> float:
    """Takes one factor, with its power, off the front."""

    def follows(sign: str) -> bool:
        return bool(atoms and atoms[0] == sign and atoms.pop(0))

    def power() -> float:
        return _product([atoms.pop(0)], given) if follows("^") else 1

    atom = atoms.pop(0)
    if isinstance(atom, Brackets):
        base = _sum(atom.inside, given)
    elif atom in _RATIOS or atom in _RECIPROCALS:
        exponent, angle = power(), _factor(atoms, given)
        if atoms and isinstance(atoms[0], str) and atoms[0] in given:  # sin2A
            angle *= _factor(atoms, given)
        ratio = _RATIOS[_RECIPROCALS.get(atom, atom)](math.radians(angle))
        return float(ratio ** (exponent if atom in _RATIOS else -exponent))
    elif atom == "√":
        base = math.sqrt(_product([atoms.pop(0)], given))
    elif atom[0].isdigit():
        base = float(atom)
        follows("°")
    elif atom[0] == "∠":
        first, vertex, second = (given[name] for name in atom[1:].ljust(3))
        base = abs(math.degrees(cmath.phase((second - vertex) / (first - vertex))))
    elif follows("_"):
        base = float(given[f"{atom}_{atoms.pop(0)}"])
    elif isinstance(given[atom], complex):
        base = abs(given[atom] - given[str(atoms.pop(0))])
    else:
        base = float(given[atom])
    return float(base ** power())
