"""Rational numbers: their forms, order and arithmetic."""

import math
from fractions import Fraction as F

from papers.authoring.checks import near
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.notation import value
from papers.authoring.skills import EITHER, FACT, Skills, ask
from papers.diagrams.number_line import NumberLine

skills = Skills()


def _rational(r: Dice) -> F:
    found = F(r(1, 11), r(2, 12))
    need(found.denominator > 1)
    return found


@skills.add("standard_form_of_a_rational", FACT, EASY, "remember")
def standard_form_of_a_rational(r: Dice) -> WorkedQuestion:
    part, k = _rational(r), r(3, 9)
    return ask(
        f"In standard form, ${part.numerator * k}/({-part.denominator * k})$ is _____.",
        -part,
        [part, -1 / part, 1 / part],
        f"Divide above and below by ${-k}$.",
        check=part.numerator * k / (-part.denominator * k),
    )


@skills.add("inverse_of_a_rational", FACT, EASY, "remember")
def inverse_of_a_rational(r: Dice) -> WorkedQuestion:
    part, kind = -_rational(r), r.pick("additive", "multiplicative")
    return ask(
        f"The {kind} inverse of ${part}$ is _____.",
        -part if kind == "additive" else 1 / part,
        [-part, 1 / part, -1 / part, part],
        f"Their {'sum must be 0' if kind == 'additive' else 'product must be 1'}.",
        check=lambda v: v + part == 0 if kind == "additive" else v * part == 1,
    )


@skills.add("greatest_negative_rational", MCQ, MEDIUM, "understand")
def greatest_negative_rational(r: Dice) -> WorkedQuestion:
    parts = sorted({-_rational(r) for _ in range(4)}, reverse=True)
    return ask(
        "Which of these is the greatest?",
        parts[0],
        parts[1:],
        "Among negative numbers, the one nearest to 0 is the greatest.",
        check=max(map(float, parts)),
    )


@skills.add("rational_on_a_line", MCQ, EASY, "understand")
def rational_on_a_line(r: Dice) -> WorkedQuestion:
    b = r.pick(3, 4, 5, 6)
    a = r(1, 2 * b - 1)
    need(math.gcd(a, b) == 1)
    return ask(
        "Which number does P mark in the figure?",
        F(-a, b),
        [F(a, b), F(-a - 1, b), F(a - 3 * b, b), F(-a, b + 1)],
        f"Each unit has {b} equal parts, and P is {a} of them to the left of 0.",
        check=-2 + (2 * b - a) / b,
        figure=NumberLine(start=-2, end=1, gaps=3 * b, numbered=b, points={"P": -a / b}),
        spoken=f"Each unit of a number line has {b} equal parts. Which number is {a} of them to the left of 0?",
    )


@skills.add("adding_rationals", EITHER, EASY)
def adding_rationals(r: Dice) -> WorkedQuestion:
    a, b = -_rational(r), _rational(r)
    below = math.lcm(a.denominator, b.denominator)
    need(a.denominator != b.denominator, below <= 36)
    return ask(
        f"Find ${a} + {b}$.",
        a + b,
        [-a - b, a - b, F(a.numerator + b.numerator, a.denominator + b.denominator), b - a],
        f"With a common denominator it is $({a * below} + {b * below})/{below}$.",
        f"That is ${a + b}$.",
        check=float(a) + float(b),
    )


@skills.add("missing_factor", EITHER, MEDIUM)
def missing_factor(r: Dice) -> WorkedQuestion:
    a, found = -_rational(r), _rational(r) * r.pick(1, -1)
    need((a * found).denominator < 30)
    return ask(
        f"The product of two rational numbers is ${a * found}$. One of them is ${a}$. Find the other.",
        found,
        [-found, 1 / found, a * a * found],
        f"It is $({a * found}) ÷ ({a}) = ({a * found}) × ({1 / a})$.",
        f"That is ${found}$.",
        check=lambda v: near(float(a) * v, a * found),
    )


@skills.add("halfway_between", EITHER, MEDIUM)
def halfway_between(r: Dice) -> WorkedQuestion:
    a, b = sorted((_rational(r), _rational(r)))
    need(a != b, (a + b).denominator <= 24)
    return ask(
        f"Find the rational number halfway between ${a}$ and ${b}$.",
        (a + b) / 2,
        [a + b, (b - a) / 2, a * b, b - a],
        f"${a} + {b} = {a + b}$.",
        f"Half of that is ${(a + b) / 2}$.",
        check=lambda v: near(v - a, b - v),
    )


@skills.add("three_in_between", SHORT, EASY)
def three_in_between(r: Dice) -> WorkedQuestion:
    a, b = r.pick(
        (F(1, 3), F(1, 2)),
        (F(3, 5), F(3, 4)),
        (F(2, 3), F(4, 5)),
        (F(-1, 2), F(-1, 3)),
        (F(-2, 5), F(-1, 4)),
        (F(1, 4), F(2, 7)),
    )
    below = 4 * a.denominator * b.denominator
    found = [f"{a * below + k}/{below}" for k in (1, 2, 3)]
    return written(
        f"List any three rational numbers that are greater than ${a}$ but less than ${b}$.",
        tuple(found),
        f"${a} = {a * below}/{below}$.",
        f"${b} = {b * below}/{below}$.",
        "Take any three numerators between these.",
        check=lambda x, y, z: a < x < y < z < b,
        show="For example, ${}$, ${}$ and ${}$",
    )


@skills.add("distributing_a_rational", SHORT, HARD)
def distributing_a_rational(r: Dice) -> WorkedQuestion:
    a, b, c = _rational(r), _rational(r), _rational(r)
    need(b != c, b.denominator == c.denominator)
    asked = f"({-a}) × {b} + {c} × ({-a})"
    return written(
        f"Use properties of rational numbers to find ${asked}$. Name the properties.",
        -a * (b + c),
        f"By commutativity, the second product is $({-a}) × {c}$.",
        f"By distributivity, the whole is $({-a}) × ({b} + {c})$.",
        f"$({-a}) × {b + c} = {-a * (b + c)}$.",
        check=value(asked),
    )


@skills.add("sum_divided_by_difference", LONG, MEDIUM)
def sum_divided_by_difference(r: Dice) -> WorkedQuestion:
    a, b = _rational(r), -_rational(r)
    below = math.lcm(a.denominator, b.denominator)
    need(a.denominator != b.denominator, below <= 24)
    return written(
        f"Let $x = {a}$ and $y = {b}$. Find (a) $x + y$, (b) $x - y$, (c) $xy$ and (d) $(x + y) ÷ (x - y)$. (e) Is "
        "$x - y$ equal to $y - x$? What does that show?",
        (a + b, a - b, a * b, (a + b) / (a - b)),
        f"(a) $({a * below} - {-b * below})/{below} = {a + b}$.",
        f"(b) $({a * below} + {-b * below})/{below} = {a - b}$.",
        f"(c) ${a} × ({b}) = {a * b}$.",
        f"(d) $({a + b}) × {1 / (a - b)} = {(a + b) / (a - b)}$.",
        f"(e) No: $y - x = {b - a}$. Subtraction is not commutative.",
        check=tuple(value(text, x=a, y=b) for text in ("x + y", "x - y", "xy", "(x + y) ÷ (x - y)")),
        show="(a) ${}$ (b) ${}$ (c) ${}$ (d) ${}$",
        given={"x": float(a), "y": float(b)},
    )
