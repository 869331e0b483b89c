"""Further questions on the four chapters of algebra, most of them set in a situation or asked backwards."""

import math
from fractions import Fraction as F
from itertools import combinations

from papers.authoring.checks import crossing, least, near, solutions, zeroes
from papers.authoring.family import (
    EASY,
    HARD,
    MCQ,
    MEDIUM,
    SHORT,
    VERY_SHORT,
    Chapter,
    Dice,
    WorkedQuestion,
    mcq,
    need,
    written,
)
from papers.authoring.notation import value
from papers.authoring.numbers import line, poly

from .arithmetic_progressions import DIFFERENCE, SUM, TERM
from .linear_equations import CONSISTENCY, GRAPHICAL, SOLVING
from .polynomials import COEFFICIENTS, ZEROES
from .quadratic_equations import FACTORISING, FORMULA, NATURE

progressions, pairs = Chapter("Arithmetic Progressions"), Chapter("Pair of Linear Equations in Two Variables")
polynomials, quadratics = Chapter("Polynomials"), Chapter("Quadratic Equations")


@progressions.family("mathematics.arithmetic_progressions.number_of_terms", MCQ, EASY, TERM)
def number_of_terms(r: Dice) -> WorkedQuestion:
    a, d, n = r(3, 15), r(3, 8), r(14, 32)
    last = a + (n - 1) * d
    return mcq(
        f"The lockers in a corridor are numbered {a}, {a + d}, {a + 2 * d}, …, {last}. How many lockers are there?",
        n,
        [n - 1, n + 1, n + 2],
        f"$({last} - {a}) ÷ {d} + 1 = {n}$.",
        check=len(range(a, last + 1, d)),
    )


@progressions.family("mathematics.arithmetic_progressions.which_is_an_ap", MCQ, EASY, DIFFERENCE, "understand")
def which_is_an_ap(r: Dice) -> WorkedQuestion:
    n, a, k = r.pick(2, 3, 5, 6, 7), r(2, 5), r(2, 3)
    return mcq(
        "Which of these lists is an arithmetic progression?",
        tuple(f"√{n * m * m}" for m in (1, 2, 3, 4)),
        [
            tuple(f"√{n * m}" for m in (1, 2, 3, 4)),
            tuple(a * k**m for m in range(4)),
            tuple(f"{a + m}^2" for m in range(4)),
        ],
        f"Its terms are $√{n}$, $2√{n}$, $3√{n}$ and $4√{n}$.",
        check=lambda p, q, s, t: near(q - p, s - q) and near(s - q, t - s),
        show="${}, {}, {}, {}$",
    )


@progressions.family("mathematics.arithmetic_progressions.sum_from_the_middle_term", MCQ, HARD, SUM, "analyse")
def sum_from_the_middle_term(r: Dice) -> WorkedQuestion:
    half, middle, d = r(4, 10), r(12, 40), r(2, 5)
    n = 2 * half + 1
    return mcq(
        f"An AP has {n} terms, and its middle term is {middle}. The sum of all its terms is",
        n * middle,
        [half * middle, (n - 1) * middle, 2 * n * middle],
        f"Terms equally far from the middle add up to twice it, so the sum is ${n} × {middle} = {n * middle}$.",
        check=sum(middle + d * k for k in range(-half, half + 1)),
    )


@progressions.family("mathematics.arithmetic_progressions.when_two_aps_meet", SHORT, MEDIUM, TERM)
def when_two_aps_meet(r: Dice) -> WorkedQuestion:
    (d, e), n, b = r.distinct(2, 2, 9), r(8, 16), r(20, 40, 5)
    a = b + (e - d) * (n - 1)
    return written(
        f"In the first week Anita saves ₹{a} and Imran saves ₹{b}. Each week she saves ₹{d} more than the week "
        f"before, and he saves ₹{e} more. In which week do they save the same amount, and what is it?",
        (n, a + (n - 1) * d),
        f"In week $n$, ${a} + {d}(n - 1) = {b} + {e}(n - 1)$.",
        f"${e - d}(n - 1) = {a - b}$, so $n = {n}$.",
        f"${a} + {d} × {n - 1} = {a + (n - 1) * d}$ rupees.",
        check=next(
            (week, x) for week, (x, y) in enumerate(zip(range(a, 999, d), range(b, 999, e), strict=False), 1) if x == y
        ),
        show="Week {}; ₹{}",
        given={"n": n},
    )


@pairs.family("mathematics.linear_equations.point_on_both_lines", MCQ, EASY, GRAPHICAL, "understand")
def point_on_both_lines(r: Dice) -> WorkedQuestion:
    a, b = r(2, 7), -r(2, 7)
    return mcq(
        f"On a map, one road runs along $x = {a}$ and another along $y = {b}$. They cross at",
        (a, b),
        [(b, a), (a, 0), (0, b)],
        "The crossing satisfies both equations.",
        check=((at := crossing(a, a + 1j, b * 1j, 1 + b * 1j)).real, at.imag),
        show="$({}, {})$",
    )


@pairs.family("mathematics.linear_equations.a_parallel_partner", MCQ, MEDIUM, CONSISTENCY, "analyse")
def a_parallel_partner(r: Dice) -> WorkedQuestion:
    (a, b), c, k = r.pick((2, 3), (3, 4), (2, 5), (5, 3)), r(5, 12), r(2, 4)
    return mcq(
        f"One rail of a straight track lies along ${line(a, b, c)}$. Which equation can give the other rail?",
        (k * a, k * b, k * c + 1),
        [(k * a, k * b, k * c), (k * b, k * a, c), (k * a, -k * b, k * c + 1)],
        "The rails are parallel: the coefficients of $x$ and $y$ are in one ratio, and the constants are not.",
        check=lambda *other: solutions((a, b, c), other) == 0,
        show="${}x + {}y = {}$",
    )


@pairs.family("mathematics.linear_equations.fraction_from_two_clues", VERY_SHORT, MEDIUM, SOLVING)
def fraction_from_two_clues(r: Dice) -> WorkedQuestion:
    x, k = r(3, 11), r(1, 5)
    y = 2 * x - k
    need(y > x, math.gcd(x, y) == 1)
    return written(
        f"The numerator and the denominator of a fraction add up to {x + y}. If {k} is added to the denominator, the "
        "fraction becomes $1/2$. Find the fraction.",
        F(x, y),
        f"For $x/y$, $x + y = {x + y}$ and $2x = y + {k}$.",
        f"So $3x = {3 * x}$, which gives $x = {x}$ and $y = {y}$.",
        check=next(F(n, x + y - n) for n in range(1, x + y) if F(n, x + y - n + k) == F(1, 2)),
        given={"x": x, "y": y},
    )


@polynomials.family("mathematics.polynomials.when_the_ball_lands", MCQ, MEDIUM, ZEROES)
def when_the_ball_lands(r: Dice) -> WorkedQuestion:
    a, b = r(3, 7), r(1, 2)
    height = poly(-5, 5 * (a - b), 5 * a * b, x="t")
    return mcq(
        f"A ball is thrown up from a roof. After $t$ seconds its height above the ground is ${height}$ metres. It "
        "reaches the ground after",
        a,
        [b, a - b, a + b, a * b + 1, a + 3],
        f"The zeroes are {a} and ${-b}$, and the time is positive.",
        check=lambda t: near(value(height, t=t), 0),
        show="{} s",
    )


@polynomials.family("mathematics.polynomials.zeroes_of_opposite_sign", MCQ, HARD, COEFFICIENTS, "analyse")
def zeroes_of_opposite_sign(r: Dice) -> WorkedQuestion:
    a, b, c = r(2, 5), r(2, 9), r(2, 12)
    return mcq(
        f"The zeroes of $x^2 + ({a}k - {a * b})x - {c}$ are equal in size and opposite in sign. Then $k$ is",
        b,
        [-b, 0, a * b],
        f"Their sum is 0, so ${a}k - {a * b} = 0$.",
        check=lambda k: near(sum(zeroes(1, a * k - a * b, -c)), 0),
        given={"k": b},
    )


@quadratics.family("mathematics.quadratic_equations.handshakes", MCQ, MEDIUM, FACTORISING)
def handshakes(r: Dice) -> WorkedQuestion:
    n = r(8, 20)
    games = n * (n - 1) // 2
    return mcq(
        f"In a tournament, every team plays every other team once. There are {games} matches. The number of teams is",
        n,
        [n - 1, n + 1, n + 2],
        f"$n(n - 1) = {2 * games}$, whose positive root is {n}.",
        check=lambda v: len(list(combinations(range(v), 2))) == games,
        given={"n": n},
    )


@quadratics.family("mathematics.quadratic_equations.gap_between_the_roots", MCQ, HARD, FORMULA, "analyse")
def gap_between_the_roots(r: Dice) -> WorkedQuestion:
    p, n = r(2, 7), r.pick(2, 3, 5, 7)
    need(p * p != n)
    return mcq(
        f"The two roots of ${poly(1, -2 * p, p * p - n)} = 0$ differ by",
        f"2√{n}",
        [f"√{n}", 2 * p, 4 * n, f"4√{n}"],
        f"By the formula they are ${p} + √{n}$ and ${p} - √{n}$.",
        check=(roots := zeroes(1, -2 * p, p * p - n))[1] - roots[0],
    )


@quadratics.family("mathematics.quadratic_equations.equation_for_a_plot", MCQ, EASY, FACTORISING, "understand")
def equation_for_a_plot(r: Dice) -> WorkedQuestion:
    x, more = r(6, 18), r(1, 5)
    area = x * (2 * x + more)
    return mcq(
        f"A plot of area {area} m² is $x$ m wide. Its length is {more} m more than twice its width. Which equation "
        "does $x$ satisfy?",
        poly(2, more, -area),
        [poly(2, -more, -area), poly(2, more, area), poly(1, 2 * more, -area)],
        f"$x(2x + {more}) = {area}$.",
        check=lambda text: near(value(text, x=x), 0),
        show="${} = 0$",
        given={"x": x},
    )


@quadratics.family("mathematics.quadratic_equations.age_from_a_product", VERY_SHORT, MEDIUM, FACTORISING)
def age_from_a_product(r: Dice) -> WorkedQuestion:
    age, ago, ahead = r(9, 16), r(2, 4), r(5, 8)
    found = (age - ago) * (age + ahead)
    return written(
        f"{r.name()}'s age {ago} years ago, multiplied by the age {ahead} years from now, gives {found}. Find the "
        "present age.",
        age,
        f"$(x - {ago})(x + {ahead}) = {found}$, so ${poly(1, ahead - ago, -ago * ahead - found)} = 0$.",
        f"$(x - {age})(x + {age + ahead - ago}) = 0$, and an age is positive.",
        check=least(lambda n: (n - ago) * (n + ahead) == found),
        show="{} years",
        given={"x": age},
    )


@quadratics.family("mathematics.quadratic_equations.is_the_design_possible", VERY_SHORT, MEDIUM, NATURE, "evaluate")
def is_the_design_possible(r: Dice) -> WorkedQuestion:
    half, off = r(8, 20), r.pick(-9, -4, 5, 11, 20)
    area = half * half + off
    return written(
        f"Can a rectangular park have a perimeter of {4 * half} m and an area of {area} m²? Use a discriminant to "
        "decide.",
        "Yes" if off < 0 else "No",
        f"If one side is $x$ m, then ${poly(1, -2 * half, area)} = 0$.",
        f"The discriminant is ${4 * half * half} - {4 * area} = {-4 * off}$, so there are "
        f"{'' if off < 0 else 'no '}real roots.",
        check="Yes" if max(x * (2 * half - x) for x in range(2 * half)) >= area else "No",
        show="{}",
    )
