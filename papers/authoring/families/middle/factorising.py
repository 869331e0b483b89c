"""Factorising expressions, and dividing by their factors."""

import math

from papers.authoring.checks import same_as
from papers.authoring.family import EASY, HARD, LONG, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.notation import value
from papers.authoring.numbers import poly
from papers.authoring.sketches import perimeter, rectangle
from papers.authoring.skills import EITHER, FACT, Skills, ask

skills = Skills()


@skills.add("common_factor_of_terms", FACT, EASY, "understand")
def common_factor_of_terms(r: Dice) -> WorkedQuestion:
    k, (a, b) = r(2, 9), r.pick((2, 3), (3, 4), (2, 5), (3, 5))
    first, second = f"{k * a}x^2y", f"{k * b}xy^2"
    return ask(
        f"The highest common factor of ${first}$ and ${second}$ is _____.",
        f"{k}xy",
        [f"{k}x^2y^2", f"{k * a * b}xy", f"{k}x"],
        f"{k} divides both coefficients, and both have one $x$ and one $y$.",
        check=lambda text: value(text, x=11, y=13) == math.gcd(k * a * 11 * 11 * 13, k * b * 11 * 13 * 13),
    )


@skills.add("taking_out_a_monomial", FACT, EASY, "understand")
def taking_out_a_monomial(r: Dice) -> WorkedQuestion:
    k, (a, b) = r(2, 9), r.pick((2, 3), (3, 4), (2, 5), (5, 3))
    asked = f"{k * a}a^2 + {k * b}a"
    return ask(
        f"Fully factorised, ${asked}$ is _____.",
        f"{k}a({a}a + {b})",
        [f"{k}a({a}a + {k * b})", f"{k}({a}a + {b})", f"{k}a^2({a} + {b}a)"],
        f"${k}a$ is common to both terms.",
        check=same_as(asked),
    )


@skills.add("difference_of_squares", FACT, EASY, "remember")
def difference_of_squares(r: Dice) -> WorkedQuestion:
    a, b = r.pick((2, 3), (3, 4), (4, 5), (5, 7), (7, 2), (9, 4), (6, 5))
    asked = f"{a * a}x^2 - {b * b}"
    return ask(
        f"Factorised, ${asked}$ is _____.",
        f"({a}x + {b})({a}x - {b})",
        [f"({a}x - {b})^2", f"({a * a}x + {b})(x - {b})", f"({a}x + {b})^2"],
        f"It is $({a}x)^2 - {b}^2$.",
        check=same_as(asked),
    )


@skills.add("dividing_monomials", FACT, MEDIUM)
def dividing_monomials(r: Dice) -> WorkedQuestion:
    a, k, m, n = r(2, 9), r(2, 7), r(2, 3), r(2, 4)
    asked = f"({a * k}x^{m + n}) ÷ ({k}x^{n})"
    return ask(
        f"The quotient ${asked}$ is _____.",
        f"{a}x^{m}",
        [f"{a}x^{m + 2 * n}", f"{a * k - k}x^{m}", f"{a}x", f"{a * k}x^{m}"],
        "Divide the coefficients, and subtract the exponents.",
        check=same_as(asked),
    )


@skills.add("perfect_square_trinomial", EITHER, EASY)
def perfect_square_trinomial(r: Dice) -> WorkedQuestion:
    (a, b), sign = r.pick((2, 3), (3, 4), (2, 5), (5, 1), (3, 7), (4, 3)), r.pick(1, -1)
    asked = poly(a * a, 2 * a * b * sign, b * b, x="y")
    return ask(
        f"Factorise ${asked}$.",
        f"({a}y + {b * sign})^2",
        [f"({a}y + {-b * sign})^2", f"({a}y + {b})({a}y - {b})", f"({a * a}y + {b * sign})^2"],
        f"The outer terms are $({a}y)^2$ and ${b}^2$, and the middle one is twice their roots' product.",
        f"So it is $({a}y + {b * sign})^2$.",
        check=same_as(asked),
    )


@skills.add("factorising_a_trinomial", EITHER, MEDIUM)
def factorising_a_trinomial(r: Dice) -> WorkedQuestion:
    a, b = r(2, 9), r.signed(2, 9)
    need(abs(b) != a)
    asked = poly(1, a + b, a * b)
    return ask(
        f"Factorise ${asked}$.",
        f"(x + {a})(x + {b})",
        [f"(x - {a})(x + {-b})", f"(x + {a})(x + {-b})", f"(x + 1)(x + {a * b})"],
        f"${a}$ and ${b}$ have the sum ${a + b}$ and the product ${a * b}$.",
        f"So it is $(x + {a})(x + {b})$.",
        check=same_as(asked),
    )


@skills.add("factorising_by_grouping", EITHER, MEDIUM)
def factorising_by_grouping(r: Dice) -> WorkedQuestion:
    (a, b), c = r.pick((2, 3), (3, 4), (5, 2), (3, 5)), r(2, 7)
    asked = f"{a}xy + {b}y + {a * c}x + {b * c}"
    return ask(
        f"Factorise ${asked}$.",
        f"({a}x + {b})(y + {c})",
        [f"({a}x + {c})(y + {b})", f"({a}y + {b})(x + {c})", f"({a}x + {b})(y + {b * c})"],
        f"In pairs it is $y({a}x + {b}) + {c}({a}x + {b})$.",
        f"So it is $({a}x + {b})(y + {c})$.",
        check=same_as(asked),
    )


@skills.add("fourth_powers", SHORT, HARD)
def fourth_powers(r: Dice) -> WorkedQuestion:
    n, k = r(2, 5), r(2, 5)
    asked = f"{k}x^4 - {k * n**4}"
    return written(
        f"Factorise ${asked}$ as far as you can.",
        f"{k}(x^2 + {n * n})(x + {n})(x - {n})",
        f"${asked} = {k}(x^4 - {n**4})$.",
        f"$x^4 - {n**4} = (x^2 + {n * n})(x^2 - {n * n})$.",
        f"$x^2 - {n * n} = (x + {n})(x - {n})$.",
        check=same_as(asked),
        given={"x": 1.3},
    )


@skills.add("dividing_by_a_factor", SHORT, MEDIUM)
def dividing_by_a_factor(r: Dice) -> WorkedQuestion:
    k, a, b = r(2, 6), r(1, 8), r(1, 8)
    need(a != b)
    asked = poly(k, k * (a - b), -k * a * b)
    return written(
        f"Factorise ${asked}$, and so divide it by $x + {a}$.",
        f"{k}(x - {b})",
        f"${asked} = {k}({poly(1, a - b, -a * b)})$.",
        f"${poly(1, a - b, -a * b)} = (x + {a})(x - {b})$.",
        f"Cancelling $x + {a}$ leaves ${k}(x - {b})$.",
        check=same_as(f"({asked}) ÷ (x + {a})"),
        given={"x": 1.3},
    )


@skills.add("sides_from_an_area", LONG, MEDIUM)
def sides_from_an_area(r: Dice) -> WorkedQuestion:
    (b, a), x = r.distinct(2, 2, 9), r(5, 12)
    need((a + b) % 2 == 0)
    area, half = poly(1, a + b, a * b), (a + b) // 2
    return written(
        f"A rectangle has the area ${area}$, and each side is $x$ plus a whole number.\n(a) Find its sides.\n(b) Find "
        "its perimeter, and the side of the square with the same perimeter.\n(c) By how much does the square's area "
        "exceed the rectangle's?",
        half * half - a * b,
        f"(a) {a} and {b} have the sum {a + b} and the product {a * b}.",
        f"The sides are $x + {a}$ and $x + {b}$.",
        f"(b) The perimeter is $4x + {4 * half}$, so the square's side is $x + {half}$.",
        f"(c) $(x + {half})^2 = {poly(1, a + b, half * half)}$.",
        f"${half * half} - {a * b} = {half * half - a * b}$.",
        check=(perimeter(rectangle(x + a, x + b)) / 4) ** 2 - value(area, x=x),
        show="(c) {}",
        given={"x": x},
    )
