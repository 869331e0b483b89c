"""Rational and irrational numbers, surds and fractional exponents."""

import math
from fractions import Fraction as F

from papers.authoring.checks import is_rational
from papers.authoring.family import (
    ASSERTION,
    EASY,
    HARD,
    LONG,
    MCQ,
    MEDIUM,
    SHORT,
    Dice,
    WorkedQuestion,
    assertion,
    need,
    written,
)
from papers.authoring.notation import value
from papers.authoring.numbers import ends
from papers.authoring.sketches import side, sketch
from papers.authoring.skills import EITHER, FACT, Skills, ask

skills = Skills()


@skills.add("which_is_irrational", MCQ, EASY, "understand")
def which_is_irrational(r: Dice) -> WorkedQuestion:
    n, k, m = r.pick(2, 3, 5, 6, 7), r(2, 3), r(4, 15)
    return ask(
        "Which of these is irrational?",
        f"√{n * k * k}",
        [f"√{m * m}", f"√{n} × √{n * k * k}", f"√{n * 16} ÷ √{n}"],
        f"{n * k * k} is not a perfect square. The others are {m}, {n * k} and 4.",
        check=lambda v: not is_rational(v),
    )


@skills.add("terminating_decimal", MCQ, MEDIUM, "understand")
def terminating_decimal(r: Dice) -> WorkedQuestion:
    top = r.pick(1, 13, 17, 19)
    return ask(
        "Which of these has a decimal expansion that ends?",
        F(top, r.pick(8, 16, 20, 25, 40, 80)),
        [F(top, n) for n in r.sample([6, 7, 12, 15, 22, 30], 3)],
        "Its denominator has no prime factor but 2 or 5.",
        check=lambda v: ends(v, 6),
    )


@skills.add("fractional_exponent", FACT, EASY)
def fractional_exponent(r: Dice) -> WorkedQuestion:
    base, root, power = r.pick(
        (2, 3, 2), (3, 3, 2), (4, 3, 2), (5, 3, 2), (2, 4, 3), (3, 4, 3), (2, 5, 2), (2, 5, 3), (3, 2, 3)
    )
    asked = f"{base**root}^({power}/{root})"
    return ask(
        f"The value of ${asked}$ is _____.",
        base**power,
        [base, base**root * power, base ** (power + 1), base * power + 1],
        f"${base**root} = {base}^{root}$, so it is ${base}^{power}$.",
        check=value(asked),
    )


@skills.add("product_of_conjugates", FACT, EASY, "understand")
def product_of_conjugates(r: Dice) -> WorkedQuestion:
    a, n = r(3, 9), r.pick(2, 3, 5, 6, 7)
    asked = f"({a} + √{n})({a} - √{n})"
    return ask(
        f"The value of ${asked}$ is _____.",
        a * a - n,
        [a * a + n, a * a - n * n, 2 * a, a - n],
        f"${a}^2 - {n} = {a * a - n}$.",
        check=value(asked),
    )


@skills.add("adding_surds", EITHER, EASY)
def adding_surds(r: Dice) -> WorkedQuestion:
    n, (a, b) = r.pick(2, 3, 5), r.distinct(2, 2, 6)
    asked = f"√{n * a * a} + √{n * b * b}"
    return ask(
        f"Simplify ${asked}$.",
        f"{a + b}√{n}",
        [f"√{n * (a * a + b * b)}", f"{a * b}√{n}", f"{a + b}√{2 * n}"],
        f"$√{n * a * a} = {a}√{n}$ and $√{n * b * b} = {b}√{n}$.",
        f"Their sum is ${a + b}√{n}$.",
        check=value(asked),
    )


@skills.add("recurring_decimal", EITHER, MEDIUM)
def recurring_decimal(r: Dice) -> WorkedQuestion:
    n = r(12, 98)
    need(n % 11)
    return ask(
        f"Write 0.{n}{n}{n}…, in which {n} repeats for ever, as a fraction in its lowest terms.",
        F(n, 99),
        [F(n, 100), F(n, 90), F(n, 999)],
        f"If it is $x$, then $100x - x = {n}$.",
        f"So $x = {F(n, 99)}$.",
        check=float("0." + str(n) * 8),
        given={"x": n / 99},
    )


@skills.add("rationalising", EITHER, MEDIUM)
def rationalising(r: Dice) -> WorkedQuestion:
    (b, a), k = r.pick((2, 5), (3, 5), (2, 7), (3, 7), (5, 7), (2, 6)), r(2, 4)
    asked = f"{k * (a - b)}/(√{a} + √{b})"
    return ask(
        f"Rationalise the denominator of ${asked}$.",
        f"{k}(√{a} - √{b})",
        [f"{k}(√{a} + √{b})", f"{k * (a - b)}(√{a} - √{b})", f"{k}√{a * b}"],
        f"Multiply above and below by $√{a} - √{b}$. The denominator becomes {a - b}.",
        f"That gives ${k}(√{a} - √{b})$.",
        check=value(asked),
    )


@skills.add("partly_recurring", SHORT, MEDIUM)
def partly_recurring(r: Dice) -> WorkedQuestion:
    whole, a, b = r(0, 3), r(1, 8), r(1, 8)
    need(a != b)
    top = 90 * whole + 9 * a + b
    return written(
        f"Write {whole}.{a}{b}{b}{b}…, in which only the {b} repeats, in the form $p/q$.",
        F(top, 90),
        f"If it is $x$, then $10x$ is {10 * whole + a}.{b}{b}{b}… and $100x$ is {100 * whole + 10 * a + b}.{b}{b}{b}…",
        f"Subtracting, $90x = {top}$.",
        f"$x = {F(top, 90)}$.",
        check=float(f"{whole}.{a}" + str(b) * 14),
        given={"x": top / 90},
    )


@skills.add("root_on_the_number_line", SHORT, EASY)
def root_on_the_number_line(r: Dice) -> WorkedQuestion:
    a = r(1, 4)
    n = a * a + 1
    at = {"O": 0j, "A": complex(a), "B": complex(a, 1), "P": complex(math.sqrt(n)), "e": complex(a + 1.2)}
    return written(
        f"Show by a construction where $√{n}$ lies on the number line, and explain why it is right.",
        f"√{n}",
        f"From O at 0, mark A at {a}. Draw AB = 1 unit, perpendicular to the line.",
        f"By Pythagoras, $OB = √({a}^2 + 1) = √{n}$.",
        "An arc with centre O and radius OB cuts the line at the point P that is wanted.",
        check=side(at, "OB"),
        show="$OP = {}$",
        answer_figure=sketch(at, "Oe OBA", arcs=["POB"]),
        given=at,
    )


@skills.add("number_and_its_reciprocal", LONG, HARD)
def number_and_its_reciprocal(r: Dice) -> WorkedQuestion:
    a, b, n = r.pick((2, 1, 3), (3, 2, 2), (5, 2, 6), (4, 1, 15), (7, 4, 3), (9, 4, 5))
    x = a + b * math.sqrt(n)
    return written(
        f"If $x = {a} + {b}√{n}$, find (a) $1/x$, with a rational denominator, (b) $x + 1/x$ and (c) $x^2 + 1/x^2$.",
        (f"{a} - {b}√{n}", 2 * a, 4 * a * a - 2),
        f"(a) Multiply above and below by ${a} - {b}√{n}$.",
        f"The denominator is ${a * a} - {b * b * n} = 1$, so $1/x = {a} - {b}√{n}$.",
        f"(b) $x + 1/x = {2 * a}$.",
        "(c) $x^2 + 1/x^2 = (x + 1/x)^2 - 2$.",
        f"That is ${4 * a * a} - 2 = {4 * a * a - 2}$.",
        check=(1 / x, x + 1 / x, x * x + x**-2),
        show="(a) ${}$ (b) {} (c) {}",
        given={"x": x},
    )


@skills.add("product_of_roots_claim", ASSERTION, MEDIUM, "understand")
def product_of_roots_claim(r: Dice) -> WorkedQuestion:
    n, k = r.pick(2, 3, 5, 7), r(2, 5)
    return assertion(
        r,
        f"$√{n} × √{n * k * k} = {{}}$.",
        n * k,
        n * k * k,
        f"$√({n} × {n * k * k}) = {n * k}$.",
        check=math.sqrt(n) * math.sqrt(n * k * k),
        because="For positive $a$ and $b$, $√a × √b = √(ab)$.",
        aside="The square root of a prime number is irrational.",
        false="For positive $a$ and $b$, $√a + √b = √(a + b)$.",
    )
