"""Writing numbers and expressions in the notation, exactly."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from questionbank.content import markup

Exact = int | Fraction
PI = Fraction(22, 7)
USE_PI = "(Use $π = 22/7$.)"


def br(number: Exact) -> str:
    """In brackets if it is negative or a fraction."""
    return f"({number})" if number < 0 or number.denominator > 1 else str(number)


def ends(number: Exact, places: int = 2) -> bool:
    """Whether it is a decimal of at most so many places."""
    return (number * 10**places).denominator == 1


def dec(number: Exact) -> str:
    """As a decimal if that is short, or else as a fraction."""
    return f"{Decimal(number.numerator) / number.denominator:f}" if ends(number, 4) else str(number)


def surd(square: int, times: Exact = 1) -> str:
    """`times` the square root, in its simplest form: `10√3/3`."""
    outside = next(n for n in range(math.isqrt(square), 0, -1) if square % (n * n) == 0) if square else 0
    factor = Fraction(times * outside)
    if not square or square == outside**2 or not factor:
        return str(factor)
    return f"{factor.numerator}√{square // outside**2}" + (f"/{factor.denominator}" if factor.denominator > 1 else "")


def terms(*pairs: tuple[Exact, str]) -> str:
    """A sum of coefficients with their letters, without the terms that are zero."""
    return " + ".join(f"{c}{' ' if c.denominator > 1 else ''}{letter}".strip() for c, letter in pairs if c) or "0"


def poly(*coefficients: Exact, x: str = "x") -> str:
    letters = ["", x, f"{x}^2", f"{x}^3"][: len(coefficients)]
    return terms(*zip(coefficients, reversed(letters), strict=True))


def line(a: Exact, b: Exact, c: Exact) -> str:
    return f"{terms((a, 'x'), (b, 'y'))} = {c}"


def primes_of(number: int) -> Counter[int]:
    found: Counter[int] = Counter()
    prime = 2
    while number > 1:
        while number % prime == 0:
            found[prime] += 1
            number //= prime
        prime += 1
    return found


def factored(number: int) -> str:
    return " × ".join(f"{p}^{n}" if n > 1 else str(p) for p, n in primes_of(number).items()) or "1"


def ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def commas(entries: Iterable[object]) -> str:
    return ", ".join(map(str, entries))


def grouped(number: int) -> str:
    """With commas in the Indian way: 12,34,567."""
    return re.sub(r"(?<=\d)(?=(\d\d)*\d{3}$)", ",", str(number))


def around(number: Exact, step: Exact = 1) -> list[Exact]:
    """Positive neighbours, as wrong options where too few mistakes give one."""
    return [other for other in (number + step, number - step, number + 2 * step, number + 3 * step) if other > 0]


def table(*rows: Iterable[object]) -> str:
    return "\n" + markup.table([[str(cell) for cell in row] for row in rows])
