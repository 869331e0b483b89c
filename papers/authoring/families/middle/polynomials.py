"""Polynomials, their zeroes and factors, and the identities for cubes."""

import math
from fractions import Fraction as F

from papers.authoring.checks import near, same_as, zeroes
from papers.authoring.family import (
    ASSERTION,
    EASY,
    HARD,
    LONG,
    MCQ,
    MEDIUM,
    SHORT,
    VERY_SHORT,
    Dice,
    WorkedQuestion,
    assertion,
    need,
    written,
)
from papers.authoring.notation import value
from papers.authoring.numbers import poly
from papers.authoring.skills import EITHER, FACT, Skills, ask

skills = Skills()


@skills.add("degree_of_a_product", FACT, EASY, "understand")
def degree_of_a_product(r: Dice) -> WorkedQuestion:
    m, n, a, b = r(2, 5), r(2, 4), r(2, 9), r(2, 9)
    asked = f"(x^{m} + {a})({b} - x^{n})"
    return ask(
        f"The degree of the polynomial ${asked}$ is _____.",
        m + n,
        [m * n, max(m, n), 0, m + n + 1],
        "The highest powers multiply, so their exponents add.",
        check=round(math.log(abs(value(asked, x=1000)), 1000)),
    )


@skills.add("value_of_a_polynomial", FACT, EASY)
def value_of_a_polynomial(r: Dice) -> WorkedQuestion:
    a, b, c, x = r(2, 5), r.signed(2, 7), r.signed(1, 9), -r(1, 3)
    found = a * x * x + b * x + c
    return ask(
        f"If $p(x) = {poly(a, b, c)}$, then $p({x})$ is _____.",
        found,
        [a * x * x - b * x + c, -a * x * x + b * x + c, found - 2 * c],
        f"${a * x * x} + {b * x} + {c} = {found}$.",
        check=value(poly(a, b, c), x=x),
    )


@skills.add("zero_of_a_linear_polynomial", FACT, EASY, "remember")
def zero_of_a_linear_polynomial(r: Dice) -> WorkedQuestion:
    a, b = r(2, 7), r.signed(2, 15)
    return ask(
        f"The zero of the polynomial ${a}x + {b}$ is _____.",
        F(-b, a),
        [F(b, a), F(-a, b), F(a, b), -b],
        f"Solve ${a}x + {b} = 0$.",
        check=lambda v: a * v + b == 0,
    )


@skills.add("which_is_a_factor", MCQ, MEDIUM)
def which_is_a_factor(r: Dice) -> WorkedQuestion:
    a, b, c = r(1, 3), r(1, 4), r(1, 5)
    asked = poly(1, b - a, c - a * b, -a * c)
    need(b * b < 4 * c)
    return ask(
        f"Which of these is a factor of ${asked}$?",
        f"x - {a}",
        [f"x + {a}", f"x - {a + 1}", f"x + {a + 1}"],
        f"The polynomial is 0 at $x = {a}$.",
        check=lambda text: near(value(asked, x=-value(text, x=0)), 0),
    )


@skills.add("unknown_from_a_factor", EITHER, MEDIUM)
def unknown_from_a_factor(r: Dice) -> WorkedQuestion:
    a, k, x = r(1, 4), r.signed(2, 7), r.signed(1, 3)
    c = -a * x * x - k * x
    need(c)
    return ask(
        f"Find $k$ if $x + {-x}$ is a factor of ${a}x^2 + kx + {c}$.",
        k,
        [-k, k + 1, c, k - 2],
        f"By the factor theorem it is 0 at $x = {x}$, so ${a * x * x} + {x}k + {c} = 0$.",
        f"$k = {k}$.",
        check=lambda v: any(near(z, x) for z in zeroes(a, v, c)),
        given={"k": k},
    )


@skills.add("splitting_the_middle_term", EITHER, EASY)
def splitting_the_middle_term(r: Dice) -> WorkedQuestion:
    (a, b), (c, d) = r.pick((2, 1), (2, 3), (3, 1), (3, 2), (2, 5)), r.pick((1, -2), (1, 4), (2, -3), (3, -4), (1, -5))
    need(a * d + b * c, a != c, b != -d)
    asked = poly(a * c, a * d + b * c, b * d)
    return ask(
        f"Factorise ${asked}$.",
        f"({a}x + {b})({c}x + {d})",
        [f"({a}x - {b})({c}x + {-d})", f"({a}x + {d})({c}x + {b})", f"({a}x + {b})({c}x + {-d})"],
        f"Split the middle term: ${a * c}x^2 + {a * d}x + {b * c}x + {b * d}$.",
        f"Grouping gives $({a}x + {b})({c}x + {d})$.",
        check=same_as(asked),
    )


@skills.add("cubes_that_sum_to_zero", EITHER, MEDIUM)
def cubes_that_sum_to_zero(r: Dice) -> WorkedQuestion:
    a, b = r(7, 18), r(5, 15)
    found = -3 * a * b * (a + b)
    return ask(
        f"Without finding the cubes, evaluate ${a}^3 + {b}^3 + ({-a - b})^3$.",
        found,
        [0, -found, found // 3],
        "The three numbers add up to 0, so their cubes add up to three times their product.",
        f"$3 × {a} × {b} × ({-a - b}) = {found}$.",
        check=a**3 + b**3 - (a + b) ** 3,
    )


@skills.add("square_of_three_terms", VERY_SHORT, EASY)
def square_of_three_terms(r: Dice) -> WorkedQuestion:
    a, b = r(2, 5), r(2, 5)
    asked, found = f"(x - {a}y + {b}z)^2", f"x^2 + {a * a}y^2 + {b * b}z^2 - {2 * a}xy - {2 * a * b}yz + {2 * b}zx"
    return written(
        f"Expand ${asked}$.",
        found,
        "It is the sum of the three squares, and of twice the product of each pair.",
        f"That is ${found}$.",
        check=same_as(asked),
    )


@skills.add("cube_by_an_identity", SHORT, EASY)
def cube_by_an_identity(r: Dice) -> WorkedQuestion:
    gap = r.signed(1, 4)
    parts = [10**6, 30_000 * gap, 300 * gap * gap, gap**3]
    return written(
        f"Use an identity to find ${100 + gap}^3$.",
        sum(parts),
        f"It is $(100 + {gap})^3$.",
        "$(a + b)^3 = a^3 + 3a^2b + 3ab^2 + b^3$.",
        f"${' + '.join(map(str, parts))} = {sum(parts)}$.",
        check=lambda v: v == (100 + gap) ** 3,
        given={"a": 100, "b": gap},
    )


@skills.add("sum_of_two_cubes", SHORT, HARD)
def sum_of_two_cubes(r: Dice) -> WorkedQuestion:
    (a, b), sign = r.pick((2, 3), (3, 4), (2, 5), (3, 5), (4, 5)), r.pick(1, -1)
    asked, found = f"{a**3}x^3 + {sign * b**3}y^3", f"({a}x + {sign * b}y)({a * a}x^2 + {-sign * a * b}xy + {b * b}y^2)"
    return written(
        f"Factorise ${asked}$.",
        found,
        f"It is $({a}x)^3 + ({sign * b}y)^3$.",
        "$a^3 + b^3 = (a + b)(a^2 - ab + b^2)$.",
        f"So it is ${found}$.",
        check=same_as(asked),
        given={"a": 2, "b": 5},
    )


@skills.add("factorising_a_cubic", LONG, HARD)
def factorising_a_cubic(r: Dice) -> WorkedQuestion:
    a, (b, c) = r.pick(1, -1, 2), r.sample([-5, -4, -3, -2, 3, 4, 5], 2)
    asked, rest = poly(1, -(a + b + c), a * b + b * c + a * c, -a * b * c), poly(1, -(b + c), b * c)
    return written(
        f"Use the factor theorem to factorise $p(x) = {asked}$.",
        f"(x + {-a})(x + {-b})(x + {-c})",
        f"Try the factors of {abs(a * b * c)}. The polynomial is 0 at $x = {a}$.",
        f"So $x + {-a}$ is a factor.",
        f"Dividing by it gives ${rest}$.",
        f"${-b}$ and ${-c}$ have the sum ${-b - c}$ and the product ${b * c}$.",
        f"So ${rest} = (x + {-b})(x + {-c})$.",
        check=same_as(asked),
    )


@skills.add("factor_claim", ASSERTION, MEDIUM, "understand")
def factor_claim(r: Dice) -> WorkedQuestion:
    a, b = r.distinct(2, 1, 7)
    asked = poly(1, b - a, -a * b)
    return assertion(
        r,
        f"${{}}$ is a factor of ${asked}$.",
        f"x - {a}",
        f"x + {a}",
        f"The polynomial is 0 at $x = {a}$, and not at $x = {-a}$.",
        check=lambda text: near(value(asked, x=-value(text, x=0)), 0),
        because="If $p(a) = 0$, then $x - a$ is a factor of $p(x)$.",
        aside="A quadratic polynomial has at most two zeroes.",
        false="If $p(a) = 0$, then $x + a$ is a factor of $p(x)$.",
    )
