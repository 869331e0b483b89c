"""Second routes to an answer: searching, counting and measuring, where the worked solution uses a formula."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import count, pairwise
from typing import Any

from papers.diagrams.canvas import arc, polar

from .notation import value


def near(one: Any, other: Any) -> bool:
    return bool(abs(one - other) <= 1e-7 * max(1, abs(other)))


def about(one: Any, other: Any) -> bool:
    """Near enough for π taken as 22/7 or 3.14, and √3 as 1.73."""
    return bool(abs(one - other) <= 2e-3 * abs(other))


def holds(*equations: str, **given: Any) -> bool:
    sides = ([value(side, **given) for side in equation.split("=")] for equation in equations)
    return all(near(one, other) for values in sides for one, other in pairwise(values))


def identity(equation: str, letter: str = "θ") -> bool:
    return all(holds(equation, **{letter: size}) for size in (7, 23, 58, 81))


def same_as(expression: str) -> Callable[[Any], bool]:
    """A test of whether another expression has the same value, tried on unrelated values of every letter."""
    trials = [{letter: math.sqrt(start + ord(letter) % 17) for letter in "abcmnpqtxyz"} for start in (2.3, 5.9, 11.2)]
    return lambda other: all(near(value(str(other), **given), value(expression, **given)) for given in trials)


def divisors(number: int) -> list[int]:
    return [d for d in range(1, number + 1) if number % d == 0]


def is_prime(number: int) -> bool:
    return number > 1 and all(number % d for d in range(2, math.isqrt(number) + 1))


def least(test: Callable[[int], object], start: int = 1) -> int:
    return next(number for number in count(start) if test(number))


def greatest_divisor(*numbers: int) -> int:
    return next(d for d in range(min(numbers), 0, -1) if not any(number % d for number in numbers))


def least_multiple(*numbers: int) -> int:
    return next(m for m in count(max(numbers), max(numbers)) if not any(m % number for number in numbers))


def is_rational(number: float) -> bool:
    """Whether it is a fraction with a small denominator, as every rational number in a school question is."""
    return abs(number - Fraction(number).limit_denominator(500)) < 1e-10


def zeroes(a: Any, b: Any, c: Any) -> list[float]:
    """The distinct real zeroes of a quadratic, the smaller first: by walking out from its turning point."""
    turn = -b / (2 * a)
    lowest = (a * turn**2 + b * turn + c) / a
    return [] if lowest > 1e-9 else [turn] if lowest > -1e-9 else [turn + s * math.sqrt(-lowest) for s in (-1, 1)]


def solutions(first: Sequence[Any], second: Sequence[Any]) -> float:
    """How many points two lines `ax + by = c` share."""
    (a, b, c), (d, e, f) = first, second
    return 1 if a * e != b * d else math.inf if (a * f, b * f) == (c * d, c * e) else 0


def root_between(function: Callable[[float], float], low: float, high: float) -> float:
    rising = function(high) > function(low)
    for _ in range(45):
        middle = (low + high) / 2
        low, high = (low, middle) if (function(middle) > 0) == rising else (middle, high)
    return low


def chance(outcomes: Iterable[Any], event: Callable[[Any], object]) -> Fraction:
    happened = [bool(event(outcome)) for outcome in outcomes]
    return Fraction(sum(happened), len(happened))


def elevation(height: Any, distance: Any) -> float:
    return math.degrees(math.atan2(height, distance))


def crossing(a: complex, b: complex, c: complex, d: complex) -> complex:
    """Where the lines AB and CD meet."""
    return a + (b - a) * ((c - a) / (d - c)).imag / ((b - a) / (d - c)).imag


def parallel(one: complex, other: complex) -> bool:
    return near((one / other).imag, 0)


def length_of(points: Sequence[complex]) -> float:
    return sum(abs(one - other) for one, other in pairwise(points))


def area_of(points: Sequence[complex]) -> float:
    return abs(sum((one.conjugate() * other).imag for one, other in pairwise([*points, points[0]]))) / 2


def rim(radius: Any, degrees: float) -> list[complex]:
    """An arc around the origin, in steps fine enough to measure by."""
    steps = max(40, int(degrees / 2))
    return [polar(float(radius), degrees * step / steps) for step in range(steps + 1)]


def dome(radius: Any, level: Any, up: int = 1) -> list[complex]:
    """The outline of a hemisphere from its rim to its pole, for `turned_area` and `turned_volume`."""
    return [complex(0, level) + point for point in arc(0, float(radius), 0, 90 * up)]


def turned_area(*outline: complex) -> float:
    """Of the surface made by turning an outline about the upright axis."""
    return sum(math.pi * (one.real + other.real) * abs(one - other) for one, other in pairwise(outline))


def turned_volume(*outline: complex) -> float:
    slices = ((a.real**2 + a.real * b.real + b.real**2) * (b - a).imag for a, b in pairwise(outline))
    return abs(sum(slices)) * math.pi / 3
