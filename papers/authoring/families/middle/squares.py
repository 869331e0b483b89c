"""Squares and square roots."""

import math

from papers.authoring.checks import area_of, least, near
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import around, factored, primes_of
from papers.authoring.sketches import rectangle
from papers.authoring.skills import EITHER, FACT, METRES, Skills, ask
from papers.blueprints.model import listed

skills = Skills()


@skills.add("cannot_be_a_square", MCQ, EASY, "understand")
def cannot_be_a_square(r: Dice) -> WorkedQuestion:
    found = 10 * r(102, 890) + r.pick(2, 3, 7, 8)
    return ask(
        "Three of these are perfect squares. Which one is not?",
        found,
        [n * n for n in r.sample(range(32, 95), 3)],
        "No square ends in 2, 3, 7 or 8.",
        check=lambda v: math.isqrt(v) ** 2 != v,
    )


@skills.add("between_two_squares", FACT, MEDIUM, "understand")
def between_two_squares(r: Dice) -> WorkedQuestion:
    n = r(11, 45)
    return ask(
        f"Between ${n}^2$ and ${n + 1}^2$ there are _____ whole numbers, not counting these two.",
        2 * n,
        [2 * n + 1, 2 * n - 1, n, 2 * n + 2],
        f"Between the squares of $n$ and $n + 1$ lie $2n$ numbers, and $2 × {n} = {2 * n}$.",
        check=len(range(n * n + 1, (n + 1) ** 2)),
    )


@skills.add("last_digit_of_a_square", FACT, EASY, "understand")
def last_digit_of_a_square(r: Dice) -> WorkedQuestion:
    n = 10 * r(12, 98) + r.pick(2, 3, 4, 7, 8, 9)
    last = n % 10
    return ask(
        f"The ones digit of ${n}^2$ is _____.",
        last * last % 10,
        [last, 2 * last % 10, 1, 4, 6, 9],
        f"${last} × {last} = {last * last}$.",
        check=int(str(n * n)[-1]),
    )


@skills.add("estimating_a_root", MCQ, MEDIUM, "understand")
def estimating_a_root(r: Dice) -> WorkedQuestion:
    n = r(11, 29)
    number = n * n + r(4, 2 * n - 3)
    return ask(
        f"Between which two whole numbers does $√{number}$ lie?",
        (n, n + 1),
        [(n - 1, n), (n + 1, n + 2), (n + 2, n + 3)],
        f"${n}^2 = {n * n}$ and ${n + 1}^2 = {(n + 1) ** 2}$.",
        check=lambda a, b: a < math.sqrt(number) < b,
        show="{} and {}",
    )


@skills.add("next_square_from_the_last", EITHER, EASY)
def next_square_from_the_last(r: Dice) -> WorkedQuestion:
    n = r(35, 125, 5)
    return ask(
        f"Given that ${n}^2 = {n * n}$, find ${n + 1}^2$ without multiplying it out.",
        n * n + 2 * n + 1,
        [n * n + 1, n * n + n + 1, n * n + 2 * n],
        f"Add the next odd number, ${n} + {n + 1} = {2 * n + 1}$.",
        f"${n * n} + {2 * n + 1} = {(n + 1) ** 2}$.",
        check=(n + 1) * (n + 1),
    )


@skills.add("root_by_factorising", EITHER, EASY)
def root_by_factorising(r: Dice) -> WorkedQuestion:
    n = r.pick(18, 24, 28, 36, 42, 45, 48, 54, 56, 63, 66, 72, 84)
    return ask(
        f"Find $√{n * n}$ by prime factorisation.",
        n,
        around(n, 4),
        f"${n * n} = {factored(n * n)}$.",
        f"One factor from each pair gives {n}.",
        check=math.sqrt(n * n),
    )


@skills.add("side_of_a_square_plot", EITHER, MEDIUM)
def side_of_a_square_plot(r: Dice) -> WorkedQuestion:
    n = r(13, 35)
    return ask(
        f"A square plot has an area of {n * n} m². How long is the fence round it?",
        4 * n,
        [n, 2 * n, *around(4 * n, 8)],
        f"Its side is $√{n * n} = {n}$ m.",
        f"$4 × {n} = {4 * n}$ m.",
        check=lambda v: near(area_of(rectangle(v / 4, v / 4)), n * n),
        show=METRES,
    )


@skills.add("multiplier_for_a_square", SHORT, MEDIUM)
def multiplier_for_a_square(r: Dice) -> WorkedQuestion:
    n, k = r.pick(6, 10, 12, 14, 15, 18, 21), r.pick(2, 3, 5, 7)
    number = n * n * k
    return written(
        f"Find the smallest number by which {number} must be multiplied to give a perfect square. Find the square "
        "root of the product.",
        (k, n * k),
        f"${number} = {factored(number)}$.",
        f"Only a {k} is without a partner, so multiply by {k}.",
        f"$√{number * k} = {n * k}$.",
        check=(by := least(lambda m: math.sqrt(number * m).is_integer()), math.sqrt(number * by)),
        show="{}; the root is {}",
    )


@skills.add("square_divisible_by_three", SHORT, HARD, "analyse")
def square_divisible_by_three(r: Dice) -> WorkedQuestion:
    numbers = sorted(r.sample([4, 6, 8, 9, 10, 12, 15], 3))
    common = math.lcm(*numbers)
    k = math.prod(p for p, power in primes_of(common).items() if power % 2)
    need(k > 1)
    return written(
        f"Find the smallest square number that is divisible by each of {listed([*map(str, numbers)])}.",
        common * k,
        f"Their LCM is ${common} = {factored(common)}$.",
        f"To pair every prime, multiply by {k}.",
        f"${common} × {k} = {common * k}$.",
        check=least(lambda m: not any(m * m % n for n in numbers)) ** 2,
    )


@skills.add("plants_in_a_square", LONG, MEDIUM)
def plants_in_a_square(r: Dice) -> WorkedQuestion:
    n = r(21, 45)
    spare = r(5, 2 * n - 4)
    plants = n * n + spare
    return written(
        f"A gardener has {plants} saplings, to be planted with as many rows as there are saplings in a row.\n(a) What "
        "is the greatest number of rows that she can make?\n(b) How many saplings are left over?\n(c) How many more "
        "would she need to make the next larger square?",
        (n, spare, 2 * n + 1 - spare),
        f"(a) ${n}^2 = {n * n}$, which is less than {plants}.",
        f"${n + 1}^2 = {(n + 1) ** 2}$, which is more.",
        f"So she can make {n} rows.",
        f"(b) ${plants} - {n * n} = {spare}$.",
        f"(c) ${(n + 1) ** 2} - {plants} = {2 * n + 1 - spare}$.",
        check=(
            math.isqrt(plants),
            least(lambda m: math.sqrt(plants - m).is_integer()),
            least(lambda m: math.sqrt(plants + m).is_integer()),
        ),
        show="(a) {} (b) {} (c) {}",
    )
