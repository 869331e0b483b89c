"""What a fraction is, and comparing, adding and subtracting fractions."""

import math
from fractions import Fraction as F
from itertools import pairwise

from papers.authoring.checks import near
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.notation import value
from papers.authoring.numbers import around, commas
from papers.authoring.skills import EITHER, FACT, METRES, Skills, ask
from papers.diagrams.number_line import NumberLine

skills = Skills()


def _proper(r: Dice, *denominators: int) -> F:
    below = r.pick(*denominators)
    found = F(r(1, below - 1), below)
    need(found.denominator == below)
    return found


def _over(fraction: F, below: int) -> str:
    return f"{fraction * below}/{below}"


@skills.add("equivalent_fraction", FACT, EASY, "understand")
def equivalent_fraction(r: Dice) -> WorkedQuestion:
    part, k = _proper(r, 3, 4, 5, 7, 8, 9), r(3, 8)
    a, b = part.numerator, part.denominator
    return ask(
        f"If ${part} = □/{b * k}$, the number in the box is _____.",
        a * k,
        [a + b * k - b, a * b, k, *around(a * k)],
        f"Multiply above and below by {k}.",
        check=lambda v: v * b == a * (b * k),
    )


@skills.add("mixed_to_improper", FACT, EASY, "understand")
def mixed_to_improper(r: Dice) -> WorkedQuestion:
    whole, part = r(2, 7), _proper(r, 3, 4, 5, 6, 7, 8)
    a, b = part.numerator, part.denominator
    return ask(
        f"As an improper fraction, the mixed number ${whole} {part}$ is _____.",
        f"{whole * b + a}/{b}",
        [f"{whole + a}/{b}", f"{whole * a + b}/{b}", f"{whole * b - a}/{b}", f"{whole * b}/{b}"],
        f"${whole} × {b} + {a} = {whole * b + a}$, over {b}.",
        check=whole + a / b,
    )


@skills.add("fraction_on_a_line", MCQ, EASY, "understand")
def fraction_on_a_line(r: Dice) -> WorkedQuestion:
    b = r.pick(3, 4, 5, 6, 8)
    a = r(2, 2 * b - 1)
    need(math.gcd(a, b) == 1)
    return ask(
        "Which fraction does P mark in the figure?",
        f"{a}/{b}",
        [f"{a}/{2 * b}", f"{a + 1}/{b}", f"{a}/{b + 1}", f"{b}/{a}"],
        f"Each unit is cut into {b} equal parts, and P is {a} parts from 0.",
        check=a * 2 / (2 * b),
        figure=NumberLine(start=0, end=2, gaps=2 * b, numbered=b, points={"P": a / b}),
        spoken=(
            f"Each unit of a number line is cut into {b} equal parts. Which fraction is {a} parts to the right of 0?"
        ),
    )


@skills.add("equal_shares", FACT, MEDIUM)
def equal_shares(r: Dice) -> WorkedQuestion:
    rotis, children = r.distinct(2, 2, 9)
    need(math.gcd(rotis, children) == 1)
    return ask(
        f"When {rotis} rotis are shared equally among {children} children, each gets _____ of a roti.",
        F(rotis, children),
        [F(children, rotis), F(1, children), F(rotis, rotis + children)],
        f"Each child gets $1/{children}$ of each of the {rotis} rotis.",
        check=lambda v: near(sum([v] * children), rotis),
    )


@skills.add("lowest_terms", EITHER, EASY)
def lowest_terms(r: Dice) -> WorkedQuestion:
    part, k = _proper(r, 3, 4, 5, 7, 8, 9), r.pick(4, 6, 8, 9, 12, 15)
    a, b = part.numerator, part.denominator
    return ask(
        f"Write ${a * k}/{b * k}$ in its lowest terms.",
        part,
        [F(a + 1, b + 1), F(a, b + 1), F(b, a), F(a, b + 2)],
        f"The greatest common factor of {a * k} and {b * k} is {k}.",
        f"Dividing both by it gives ${part}$.",
        check=lambda v: near(v, a * k / (b * k)),
    )


@skills.add("adding_unlike_fractions", EITHER, MEDIUM)
def adding_unlike_fractions(r: Dice) -> WorkedQuestion:
    a, b = _proper(r, 3, 4, 5, 6), _proper(r, 4, 7, 8, 9, 10)
    below = math.lcm(a.denominator, b.denominator)
    need(a.denominator != b.denominator)
    return ask(
        f"Find ${a} + {b}$.",
        a + b,
        [
            F(a.numerator + b.numerator, a.denominator + b.denominator),
            F(a.numerator + b.numerator, below),
            a * b,
            a + b + F(1, below),
        ],
        f"With a common denominator, it is ${_over(a, below)} + {_over(b, below)}$.",
        f"That is ${a + b}$.",
        check=value(f"{a} + {b}"),
    )


@skills.add("ribbon_left_over", EITHER, MEDIUM)
def ribbon_left_over(r: Dice) -> WorkedQuestion:
    a, b = _proper(r, 4, 5, 8, 10), _proper(r, 2, 3, 6)
    need(a > b)
    below = math.lcm(a.denominator, b.denominator)
    return ask(
        f"{r.name()} cuts ${b}$ m from a ribbon that is ${a}$ m long. How much is left?",
        a - b,
        [a + b, a * b, a - b + F(1, below), 1 - b],
        f"${a} - {b} = {_over(a, below)} - {_over(b, below)}$.",
        f"That is ${a - b}$ m.",
        check=lambda v: near(v + b, a),
        show=METRES,
    )


@skills.add("ordering_fractions", SHORT, MEDIUM)
def ordering_fractions(r: Dice) -> WorkedQuestion:
    parts = [_proper(r, 3, 6), _proper(r, 4, 8), _proper(r, 12), _proper(r, 2, 24)]
    order = " < ".join(map(str, sorted(parts)))
    return written(
        f"Arrange in ascending order: {commas(f'${part}$' for part in parts)}.",
        order,
        "24 is a common multiple of the denominators.",
        f"The fractions are {commas(f'${_over(part, 24)}$' for part in parts)}.",
        "Put them in the order of these numerators.",
        check=lambda text: all(value(a) < value(b) for a, b in pairwise(text.split("<"))),
    )


@skills.add("adding_mixed_numbers", SHORT, HARD)
def adding_mixed_numbers(r: Dice) -> WorkedQuestion:
    m, n, a, b = r(1, 4), r(1, 3), _proper(r, 2, 3, 4), _proper(r, 5, 6, 8)
    total, below = m + a + n + b, math.lcm(a.denominator, b.denominator)
    need(a + b > 1)
    return written(
        f"A family buys ${m} {a}$ kg of rice and ${n} {b}$ kg of wheat. Find the total weight, as a mixed number.",
        (int(total), total % 1),
        f"The weights are ${m + a}$ kg and ${n + b}$ kg.",
        f"${_over(m + a, below)} + {_over(n + b, below)} = {total}$.",
        f"${total} = {int(total)} + {total % 1}$.",
        check=lambda whole, part: near(whole + part, value(f"{m} + {a} + {n} + {b}")),
        show="${} {}$ kg",
    )


@skills.add("sharing_a_field", LONG, MEDIUM)
def sharing_a_field(r: Dice) -> WorkedQuestion:
    a, b = _proper(r, 3, 5), _proper(r, 4, 8)
    need(a + b < 1)
    below, more = a.denominator * b.denominator, "wheat" if a > b else "mustard"
    return written(
        f"A farmer sows wheat on ${a}$ of a field and mustard on ${b}$ of it. The rest is left for grass.\n(a) Which "
        "of the two crops has more land, and by what fraction of the field?\n(b) What fraction of the field is sown "
        "with the two crops?\n(c) What fraction is left for grass?",
        (more, abs(a - b), a + b, 1 - a - b),
        f"(a) ${a} = {_over(a, below)}$ and ${b} = {_over(b, below)}$.",
        f"So {more} has more, by ${abs(a - b)}$.",
        f"(b) ${_over(a, below)} + {_over(b, below)} = {a + b}$.",
        f"(c) The whole field is ${below}/{below}$.",
        f"$1 - {a + b} = {1 - a - b}$.",
        check=lambda crop, gap, sown, rest: (
            near(float(a) - float(b), gap if crop == "wheat" else -gap)
            and near(sown, float(a) + float(b))
            and near(sown + rest, 1)
        ),
        show="(a) {}, by ${}$ (b) ${}$ (c) ${}$",
    )
