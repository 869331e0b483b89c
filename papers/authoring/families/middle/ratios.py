"""Ratios, and quantities in direct proportion."""

import math
from fractions import Fraction as F

from papers.authoring.checks import least
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import around, grouped
from papers.authoring.skills import EITHER, FACT, RUPEES, Skills, ask

skills = Skills()


def _ratio(r: Dice) -> tuple[int, int]:
    a, b = r.distinct(2, 2, 9)
    need(math.gcd(a, b) == 1)
    return a, b


@skills.add("simplest_ratio", FACT, EASY, "remember")
def simplest_ratio(r: Dice) -> WorkedQuestion:
    (a, b), k = _ratio(r), r(4, 15)
    return ask(
        f"In its simplest form, the ratio {a * k} : {b * k} is _____.",
        f"{a} : {b}",
        [f"{b} : {a}", f"{a} : {a + b}", f"{a + 1} : {b + 1}"],
        f"Divide both terms by {k}.",
        check=a * k / (b * k),
    )


@skills.add("missing_term", FACT, EASY, "understand")
def missing_term(r: Dice) -> WorkedQuestion:
    (a, b), m, n = _ratio(r), r(2, 4), r(5, 9)
    return ask(
        f"If {a * m} : {b * m} and {a * n} : $x$ are in proportion, then $x$ is _____.",
        b * n,
        [a * n + (b - a) * m, b * m * n, *around(b * n, b)],
        f"$x = {b * m} × {a * n} ÷ {a * m} = {b * n}$.",
        check=lambda v: a * m * v == b * m * a * n,
    )


@skills.add("proportional_pair", MCQ, MEDIUM, "understand")
def proportional_pair(r: Dice) -> WorkedQuestion:
    (a, b), k = _ratio(r), r(3, 7)
    return ask(
        f"Which ratio is proportional to {a} : {b}?",
        f"{a * k} : {b * k}",
        [f"{a + k} : {b + k}", f"{b * k} : {a * k}", f"{a * a} : {b * b}"],
        f"Both terms are multiplied by {k}.",
        check=a / b,
    )


@skills.add("part_to_whole", FACT, EASY)
def part_to_whole(r: Dice) -> WorkedQuestion:
    (a, b), k = _ratio(r), r(3, 6)
    return ask(
        f"A class of {(a + b) * k} has {a * k} boys. The ratio of girls to boys, in its simplest form, is _____.",
        f"{b} : {a}",
        [f"{a} : {b}", f"{b} : {a + b}", f"{a + b} : {a}"],
        f"There are {b * k} girls.",
        check=((a + b) * k - a * k) / (a * k),
    )


@skills.add("ratio_across_units", EITHER, MEDIUM)
def ratio_across_units(r: Dice) -> WorkedQuestion:
    (small, large, size), part, whole = (
        r.pick(("cm", "m", 100), ("minutes", "hours", 60), ("paise", "rupees", 100)),
        r(15, 50, 5),
        r(2, 4),
    )
    found = F(part, whole * size)
    return ask(
        f"Find the ratio of {part} {small} to {whole} {large}, in its simplest form.",
        f"{found.numerator} : {found.denominator}",
        [f"{x.numerator} : {x.denominator}" for x in (F(part, whole), 1 / found, found * 10)],
        f"{whole} {large} is {whole * size} {small}.",
        f"${part} : {whole * size} = {found.numerator} : {found.denominator}$.",
        check=part / size / whole,
    )


@skills.add("unitary_method", EITHER, EASY)
def unitary_method(r: Dice) -> WorkedQuestion:
    each, (a, b), things = r(12, 45), _ratio(r), r.pick("notebooks", "pens", "mangoes")
    return ask(
        f"If {a} {things} cost ₹{a * each}, what do {b} cost?",
        b * each,
        [a * each + b - a, a * b * each, *around(b * each, each)],
        f"One costs ${a * each} ÷ {a} = {each}$ rupees.",
        f"${b} × {each} = {b * each}$ rupees.",
        check=lambda v: v * a == a * each * b,
        show=RUPEES,
    )


@skills.add("sharing_in_a_ratio", EITHER, EASY)
def sharing_in_a_ratio(r: Dice) -> WorkedQuestion:
    (a, b), one = _ratio(r), r(40, 250, 10)
    return ask(
        f"Two friends share ₹{(a + b) * one} in the ratio {a} : {b}. Find the larger share.",
        b * one,
        [a * one, (b - a) * one, *around(b * one, one)],
        f"One part is ${(a + b) * one} ÷ {a + b} = {one}$ rupees.",
        f"${b} × {one} = {b * one}$ rupees.",
        check=lambda v: ((a + b) * one - v) * b == v * a,
        show=RUPEES,
    )


@skills.add("better_buy", SHORT, MEDIUM, "analyse")
def better_buy(r: Dice) -> WorkedQuestion:
    small, large, a, b = r.pick(200, 300), r.pick(500, 800), r(18, 30), r(18, 30)
    need(0 < abs(a - b) < 5)
    costs = (a * small // 100, b * large // 100)
    return written(
        f"A {small} g packet of tea costs ₹{costs[0]}, and a {large} g packet costs ₹{costs[1]}. Are the prices "
        "proportional to the weights? Which packet is the better buy?",
        small if a < b else large,
        f"100 g of the first costs ₹{a}.",
        f"100 g of the second costs ₹{b}.",
        "These differ, so the prices are not proportional. The lower one is the better buy.",
        check=small if costs[0] * large < costs[1] * small else large,
        show="No; the {} g packet",
    )


@skills.add("changing_a_mixture", SHORT, HARD, "analyse")
def changing_a_mixture(r: Dice) -> WorkedQuestion:
    (a, b), k = _ratio(r), r(2, 6)
    more = r(1, 3)
    need(math.gcd(a + more, b) == 1, a + more != b)
    return written(
        f"{(a + b) * k} litres of green paint has blue and yellow in the ratio {a} : {b}. How much blue must be added "
        f"to make the ratio {a + more} : {b}?",
        more * k,
        f"It has {a * k} litres of blue and {b * k} litres of yellow.",
        f"With {b * k} litres of yellow, the new ratio needs {(a + more) * k} litres of blue.",
        f"${(a + more) * k} - {a * k} = {more * k}$ litres.",
        check=least(lambda v: F(a * k + v, b * k) == F(a + more, b)),
        show="{} litres",
    )


@skills.add("partners_in_a_shop", LONG, MEDIUM)
def partners_in_a_shop(r: Dice) -> WorkedQuestion:
    (a, b), k, one = _ratio(r), r(5, 15, 5) * 1000, r(400, 900, 100)
    return written(
        f"Sana puts ₹{grouped(a * k)} into a shop, and Manoj puts in ₹{grouped(b * k)}. They share each month's "
        "profit in the same ratio.\n(a) Write that ratio in its simplest form.\n(b) Share a profit of "
        f"₹{grouped((a + b) * one)}.\n(c) In another month Sana gets ₹{grouped(a * (one + 300))}. What is the whole "
        "profit?",
        (a * one, b * one, (a + b) * (one + 300)),
        f"(a) {a} : {b}",
        f"(b) One part is ${(a + b) * one} ÷ {a + b} = {one}$ rupees.",
        f"Sana gets ₹{a * one}, and Manoj ₹{b * one}.",
        f"(c) One part is ${a * (one + 300)} ÷ {a} = {one + 300}$ rupees.",
        f"${a + b} × {one + 300} = {(a + b) * (one + 300)}$ rupees.",
        check=lambda x, y, whole: (
            x + y == (a + b) * one and F(x, y) == F(a * k, b * k) and F(a * (one + 300), whole) == F(x, x + y)
        ),
        show="(b) ₹{} and ₹{} (c) ₹{}",
    )
