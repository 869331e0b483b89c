"""Multiplying and dividing integers."""

from papers.authoring.checks import least
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.notation import value
from papers.authoring.numbers import around, br
from papers.authoring.skills import EITHER, FACT, Skills, ask

skills = Skills()


@skills.add("product_of_integers", FACT, EASY, "remember")
def product_of_integers(r: Dice) -> WorkedQuestion:
    a, b = -r(4, 19), r.signed(3, 12)
    return ask(
        f"The value of ${br(a)} × {br(b)}$ is _____.",
        a * b,
        [-a * b, a + b, a - b, a * b + a],
        f"The signs are {'alike, so it is positive' if b < 0 else 'unlike, so it is negative'}.",
        check=sum([a if b > 0 else -a] * abs(b)),
    )


@skills.add("quotient_of_integers", FACT, EASY, "remember")
def quotient_of_integers(r: Dice) -> WorkedQuestion:
    found, b = r.signed(4, 15), -r(3, 12)
    return ask(
        f"The value of ${br(found * b)} ÷ {br(b)}$ is _____.",
        found,
        [-found, found * b - b, found + 1, -found - 1],
        f"${br(b)} × {br(found)} = {found * b}$.",
        check=lambda v: v * b == found * b,
    )


@skills.add("sign_of_a_product", MCQ, MEDIUM, "understand")
def sign_of_a_product(r: Dice) -> WorkedQuestion:
    a, b, c = r.sample(range(2, 10), 3)
    return ask(
        "Which of these is negative?",
        f"({-a}) × ({-b}) × ({-c})",
        [f"({-a}) × ({-b}) × {c}", f"({-a * b}) ÷ ({-b})", f"({-a}) × 0 × {c}"],
        "An odd number of negative factors, and no zero, gives a negative product.",
        check=lambda v: v < 0,
    )


@skills.add("pair_from_sum_and_product", MCQ, HARD, "analyse")
def pair_from_sum_and_product(r: Dice) -> WorkedQuestion:
    a, b = r.distinct(2, 2, 9)
    return ask(
        f"Which two integers have the product ${-a * b}$ and the sum ${a - b}$?",
        (a, -b),
        [(-a, b), (-a, -b), (1, -a * b)],
        f"${a} × ({-b}) = {-a * b}$ and ${a} + ({-b}) = {a - b}$.",
        check=lambda x, y: (x * y, x + y) == (-a * b, a - b),
        show="${}$ and ${}$",
    )


@skills.add("cooling_room", EITHER, EASY)
def cooling_room(r: Dice) -> WorkedQuestion:
    start, rate, hours = r(12, 30), r(4, 7), r(6, 9)
    found = start - rate * hours
    need(found < 0)
    return ask(
        f"A cold store is at {start} °C, and cools by {rate} °C every hour. What is its temperature after {hours} "
        "hours?",
        found,
        [-found, -rate * hours, start + rate * hours, found + rate],
        f"The change is ${hours} × ({-rate}) = {-rate * hours}$ °C.",
        f"${start} + ({-rate * hours}) = {found}$ °C.",
        check=range(start, -99, -rate)[hours],
        show="${}$ °C",
    )


@skills.add("distributing_a_negative", EITHER, MEDIUM)
def distributing_a_negative(r: Dice) -> WorkedQuestion:
    a, b = -r(12, 48), r(23, 77, 2)
    asked = f"({a}) × {b} + ({a}) × {100 - b}"
    return ask(
        f"Use a property of integers to find ${asked}$.",
        100 * a,
        [-100 * a, 200 * a, 10 * a],
        f"By the distributive property it is $({a}) × ({b} + {100 - b})$.",
        f"$({a}) × 100 = {100 * a}$.",
        check=value(asked),
    )


@skills.add("descending_shaft", EITHER, MEDIUM)
def descending_shaft(r: Dice) -> WorkedQuestion:
    above, rate, minutes = r(10, 30, 5), r(4, 8), r(20, 60, 5)
    depth = rate * minutes - above
    return ask(
        f"A lift starts {above} m above the ground and goes down a mine at {rate} m a minute. How long does it take "
        f"to reach ${-depth}$ m?",
        minutes,
        around(minutes, 5),
        f"Its change of height is ${-depth} - {above} = {-depth - above}$ m.",
        f"$({-depth - above}) ÷ ({-rate}) = {minutes}$ minutes.",
        check=len(range(above, -depth, -rate)),
        show="{} minutes",
    )


@skills.add("four_operations", SHORT, MEDIUM)
def four_operations(r: Dice) -> WorkedQuestion:
    a, b, c, k, d = r(3, 9), r(3, 9), r(2, 8), r(2, 9), r(5, 30)
    asked = f"({-a}) × {b} - ({-c * k}) ÷ {c} + {d}"
    return written(
        f"Find the value of ${asked}$.",
        k + d - a * b,
        f"$({-a}) × {b} = {-a * b}$.",
        f"$({-c * k}) ÷ {c} = {-k}$.",
        f"${-a * b} + {k} + {d} = {k + d - a * b}$.",
        check=value(asked),
    )


@skills.add("profit_and_loss_on_bags", SHORT, HARD, "analyse")
def profit_and_loss_on_bags(r: Dice) -> WorkedQuestion:
    gain, loss, k = r(6, 9), r(4, 5), r(20, 60, 10)
    good, bad = loss * k, gain * k
    return written(
        f"A trader gains ₹{gain} on each bag of white cement and loses ₹{loss} on each bag of grey cement. He sells "
        f"{bad} grey bags. How many white bags must he sell to make neither a profit nor a loss?",
        good,
        f"The grey bags give ${bad} × ({-loss}) = {-bad * loss}$ rupees.",
        f"The white bags must give ₹{bad * loss}.",
        f"${bad * loss} ÷ {gain} = {good}$.",
        check=least(lambda n: n * gain >= bad * loss),
        show="{} bags",
    )


@skills.add("marks_in_a_quiz", LONG, MEDIUM)
def marks_in_a_quiz(r: Dice) -> WorkedQuestion:
    plus, minus, right, few, wrong, (one, other) = (
        r(3, 5),
        r(2, 3),
        r(11, 16),
        r(2, 5),
        r(9, 14),
        r.pick(("Anita", "Bilal"), ("Meera", "Joseph")),
    )
    first, second = plus * right - minus * (20 - right), plus * few - minus * wrong
    need(second < 0)
    return written(
        f"A quiz of 20 questions gives {plus} marks for a right answer, ${-minus}$ for a wrong one and 0 for one left "
        f"out.\n(a) {one} answers all 20, and gets {right} right. Find her score.\n(b) {other} gets {few} right, and "
        f"scores ${second}$. How many does he get wrong?\n(c) By how many marks does {one} beat {other}?",
        (first, wrong, first - second),
        f"(a) She gets {20 - right} wrong.",
        f"${right} × {plus} + {20 - right} × ({-minus}) = {first}$.",
        f"(b) His wrong answers give ${second} - {plus * few} = {-minus * wrong}$.",
        f"$({-minus * wrong}) ÷ ({-minus}) = {wrong}$.",
        f"(c) ${first} - ({second}) = {first - second}$.",
        check=lambda a, n, gap: (
            a == sum(plus if k < right else -minus for k in range(20)) and plus * few - minus * n == second == a - gap
        ),
        show="(a) {} (b) {} (c) {}",
    )
