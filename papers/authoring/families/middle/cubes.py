"""Cubes and cube roots."""

from fractions import Fraction as F

from papers.authoring.checks import least
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, written
from papers.authoring.numbers import around, dec, factored
from papers.authoring.skills import EITHER, FACT, SQ_CM, Skills, ask

skills = Skills()


def _is_cube(number: float) -> bool:
    return round(number ** (1 / 3)) ** 3 == number


@skills.add("which_is_a_cube", MCQ, EASY, "remember")
def which_is_a_cube(r: Dice) -> WorkedQuestion:
    n = r(5, 12)
    return ask(
        "Which of these is a perfect cube?",
        n**3,
        r.sample([100, 144, 243, 256, 400, 625, 900, 1024], 3),
        f"${n}^3 = {n**3}$.",
        check=_is_cube,
    )


@skills.add("last_digit_of_a_cube", FACT, EASY, "understand")
def last_digit_of_a_cube(r: Dice) -> WorkedQuestion:
    n = 10 * r(2, 30) + r.pick(2, 3, 7, 8)
    last = n % 10
    return ask(
        f"The ones digit of ${n}^3$ is _____.",
        last**3 % 10,
        [last, last * last % 10, 3 * last % 10, 1],
        f"${last}^3 = {last**3}$.",
        check=int(str(n**3)[-1]),
    )


@skills.add("zeroes_of_a_cube", FACT, EASY, "understand")
def zeroes_of_a_cube(r: Dice) -> WorkedQuestion:
    digit, zeroes = r.pick(2, 3, 4, 7), r(1, 3)
    n = digit * 10**zeroes
    return ask(
        f"The number of zeroes at the end of ${n}^3$ is _____.",
        3 * zeroes,
        [zeroes, 2 * zeroes, zeroes + 3, 3 * zeroes + 1],
        "Cubing trebles the number of zeroes at the end.",
        check=len(str(n**3)) - len(str(n**3).rstrip("0")),
    )


@skills.add("cube_of_a_decimal", FACT, MEDIUM)
def cube_of_a_decimal(r: Dice) -> WorkedQuestion:
    n = r(2, 9)
    return ask(
        f"The value of $0.{n}^3$ is _____.",
        dec(F(n**3, 1000)),
        [dec(F(n**3, 100)), dec(F(n**3, 10)), dec(F(3 * n, 10)), dec(F(n * n, 100))],
        f"${n}^3 = {n**3}$, with three decimal places.",
        check=(n / 10) ** 3,
    )


@skills.add("cube_root_by_factorising", EITHER, EASY)
def cube_root_by_factorising(r: Dice) -> WorkedQuestion:
    n = r.pick(12, 14, 15, 18, 20, 21, 22, 24, 28)
    return ask(
        f"Find the cube root of {n**3} by prime factorisation.",
        n,
        around(n, 2),
        f"${n**3} = {factored(n**3)}$.",
        f"One factor from each three gives {n}.",
        check=lambda v: v * v * v == n**3,
    )


@skills.add("odd_numbers_make_a_cube", EITHER, MEDIUM, "analyse")
def odd_numbers_make_a_cube(r: Dice) -> WorkedQuestion:
    n = r(5, 10)
    odds = range(n * n - n + 1, n * n + n, 2)
    return ask(
        f"Since $3 + 5 = 2^3$ and $7 + 9 + 11 = 3^3$, what is ${odds[0]} + {odds[1]} + … + {odds[-1]}$?",
        n**3,
        [(n - 1) ** 3, (n + 1) ** 3, n * n],
        f"It has {n} odd numbers, and carries on the pattern.",
        f"So it is ${n}^3 = {n**3}$.",
        check=sum(odds),
    )


@skills.add("face_of_a_cube", EITHER, MEDIUM)
def face_of_a_cube(r: Dice) -> WorkedQuestion:
    n = r(6, 15)
    return ask(
        f"A cube has a volume of {n**3} cm³. Find the area of one face.",
        n * n,
        [n, 6 * n * n, 4 * n, 3 * n],
        f"${n}^3 = {n**3}$, so its edge is {n} cm.",
        f"${n} × {n} = {n * n}$ cm².",
        check=(n**3) ** (2 / 3),
        show=SQ_CM,
    )


@skills.add("multiplier_for_a_cube", SHORT, MEDIUM)
def multiplier_for_a_cube(r: Dice) -> WorkedQuestion:
    n, p, short = r.pick(2, 3, 4, 5, 6), r.pick(2, 3, 5, 7), r(1, 2)
    number = n**3 * p ** (3 - short)
    return written(
        f"Find the smallest number by which {number} must be multiplied to give a perfect cube, and the cube root of "
        "the product.",
        (p**short, n * p),
        f"${number} = {factored(number)}$.",
        f"To complete the threes, multiply by {p**short}.",
        f"${number * p**short} = {n * p}^3$.",
        check=lambda by, root: by == least(lambda m: _is_cube(number * m)) and root**3 == number * by,
        show="{}; the cube root is {}",
    )


@skills.add("divisor_for_a_cube", SHORT, HARD)
def divisor_for_a_cube(r: Dice) -> WorkedQuestion:
    n, k = r.pick(3, 4, 5, 6, 7), r.pick(2, 3, 4, 5, 6, 9, 10)
    number = n**3 * k
    return written(
        f"Find the smallest number by which {number} must be divided to give a perfect cube, and the cube root of the "
        "quotient.",
        (k, n),
        f"${number} = {factored(number)}$.",
        f"The factors left out of the threes multiply to {k}.",
        f"${number} ÷ {k} = {n}^3$.",
        check=lambda by, root: by == least(lambda m: _is_cube(number / m)) and root**3 * by == number,
        show="{}; the cube root is {}",
    )


@skills.add("three_cubes_melted", LONG, HARD)
def three_cubes_melted(r: Dice) -> WorkedQuestion:
    k, (a, b, c, d) = r(1, 3), r.pick((3, 4, 5, 6), (1, 6, 8, 9))
    a, b, c, d = (k * n for n in (a, b, c, d))
    return written(
        f"Three cubes of wax, with edges of {a} cm, {b} cm and {c} cm, are melted and made into one cube.\n(a) Find "
        "its volume.\n(b) Find its edge, by prime factorisation.\n(c) How many cubes of edge 3 cm could be made "
        "instead?",
        (d**3, d, (d // 3) ** 3),
        f"(a) The volumes are {a**3}, {b**3} and {c**3} cm³.",
        f"Their sum is {d**3} cm³.",
        f"(b) ${d**3} = {factored(d**3)}$.",
        f"So the edge is {d} cm.",
        f"(c) ${d**3} ÷ 27 = {(d // 3) ** 3}$.",
        check=lambda v, e, n: v == a**3 + b**3 + c**3 == e * e * e == 27 * n,
        show="(a) {} cm³ (b) {} cm (c) {}",
    )
