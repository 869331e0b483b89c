"""Tricks with numbers, and the algebra that explains them."""

from itertools import permutations

from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, written
from papers.authoring.numbers import around
from papers.authoring.skills import EITHER, FACT, Skills, ask

skills = Skills()


@skills.add("top_of_a_pyramid", FACT, EASY, "understand")
def top_of_a_pyramid(r: Dice) -> WorkedQuestion:
    a, b, c = r.sample(range(3, 20), 3)
    return ask(
        f"In a number pyramid, each number is the sum of the two just below it. If the bottom row is {a}, {b}, {c}, "
        "the top is _____.",
        a + 2 * b + c,
        [a + b + c, 2 * (a + b + c), 2 * a + b + c],
        f"The middle row is {a + b}, {b + c}.",
        check=(a + b) + (b + c),
    )


@skills.add("result_of_a_trick", FACT, MEDIUM, "analyse")
def result_of_a_trick(r: Dice) -> WorkedQuestion:
    k, m = r(2, 5), r(2, 9)
    return ask(
        f"Think of a number, multiply it by {k}, add {k * m}, divide by {k} and take away your first number. The "
        "result is always _____.",
        m,
        [k * m, k, 0, m + k],
        f"$({k}x + {k * m}) ÷ {k} - x = {m}$.",
        check=lambda v: all((k * x + k * m) / k - x == v for x in (3, 17)),
        given={"x": 3},
    )


@skills.add("number_and_its_reverse", FACT, EASY, "understand")
def number_and_its_reverse(r: Dice) -> WorkedQuestion:
    gap = r(2, 7)
    return ask(
        f"The digits of a two-digit number differ by {gap}. The number and its reverse differ by _____.",
        9 * gap,
        [gap, 11 * gap, 10 * gap],
        "$(10a + b) - (10b + a) = 9(a - b)$.",
        check=int(f"9{9 - gap}") - int(f"{9 - gap}9"),
        given={"a": 7, "b": 2},
    )


@skills.add("largest_product", MCQ, MEDIUM, "analyse")
def largest_product(r: Dice) -> WorkedQuestion:
    a, b, c = r.distinct(3, 2, 9)
    return ask(
        f"The digits {a}, {b} and {c} make a two-digit and a one-digit number. Which product is the largest?",
        f"{b}{a} × {c}",
        [f"{c}{a} × {b}", f"{c}{b} × {a}", f"{a}{b} × {c}"],
        "The largest digit is the multiplier, and the other two go in falling order.",
        check=max((10 * x + y) * z for x, y, z in permutations((a, b, c))),
    )


@skills.add("missing_foot_of_a_pyramid", EITHER, MEDIUM)
def missing_foot_of_a_pyramid(r: Dice) -> WorkedQuestion:
    a, b, c = r.sample(range(3, 20), 3)
    top = a + 2 * b + c
    return ask(
        f"Three bricks marked {a}, $x$ and {c} lie in a row. Two bricks rest on them, and one marked {top} rests on "
        "those. Every upper brick shows the total of the pair under it. Find $x$.",
        b,
        [2 * b, *around(b)],
        f"$({a} + x) + (x + {c}) = {top}$.",
        f"$2x = {2 * b}$, so $x = {b}$.",
        check=lambda x: (a + x) + (x + c) == top,
        given={"x": b},
    )


@skills.add("square_on_a_calendar", EITHER, MEDIUM)
def square_on_a_calendar(r: Dice) -> WorkedQuestion:
    a = r(2, 22)
    return ask(
        f"Four dates make a 2 × 2 square on a calendar, and add up to {4 * a + 16}. Find the earliest.",
        a,
        [a + 4, a + 1, a + 8],
        f"They are $a$, $a + 1$, $a + 7$ and $a + 8$, so $4a + 16 = {4 * a + 16}$.",
        f"$a = {a}$.",
        check=lambda v: sum(v + 7 * week + day for week in (0, 1) for day in (0, 1)) == 4 * a + 16,
        given={"a": a},
    )


@skills.add("guessing_a_birthday", SHORT, HARD, "analyse")
def guessing_a_birthday(r: Dice) -> WorkedQuestion:
    month, day, more = r(2, 12), r(2, 28), r(3, 9)
    said = (5 * month + more) * 20 + day
    return written(
        f"{r.name()} multiplies the number of a birth month by 5, adds {more}, multiplies by 20 and adds the day of "
        f"the month. The result is {said}. Use algebra to find the month and the day.",
        (month, day),
        f"For month $m$ and day $d$, $20(5m + {more}) + d = 100m + {20 * more} + d$.",
        f"So $100m + d = {100 * month + day}$.",
        f"The day is less than 100, so $m = {month}$ and $d = {day}$.",
        check=lambda m, d: (
            [(x, y) for x in range(1, 13) for y in range(1, 32) if (5 * x + more) * 20 + y == said] == [(m, d)]
        ),
        show="Month {}, day {}",
        given={"m": month, "d": day},
    )


@skills.add("doubling_and_paying", LONG, HARD, "analyse")
def doubling_and_paying(r: Dice) -> WorkedQuestion:
    k = r(2, 12)
    return written(
        f"At each of three gates, a traveller's coins are doubled, and then she pays a toll of {8 * k} coins. After "
        "the third gate she has none left. Write an expression for what she has after each gate, and find how many "
        "coins she started with. Check your answer.",
        7 * k,
        f"From $x$ coins, she has $2x - {8 * k}$ after the first gate.",
        f"After the second, $4x - {24 * k}$.",
        f"After the third, $8x - {56 * k}$.",
        f"That is 0, so $x = {7 * k}$.",
        f"Check: she has {6 * k}, then {4 * k}, then 0.",
        check=((8 * k / 2 + 8 * k) / 2 + 8 * k) / 2,
        show="{} coins",
    )
