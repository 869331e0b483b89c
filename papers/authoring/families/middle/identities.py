"""Multiplying expressions, and the identities for squares."""

from papers.authoring.checks import area_of, same_as, zeroes
from papers.authoring.family import EASY, HARD, LONG, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import poly
from papers.authoring.sketches import rectangle
from papers.authoring.skills import EITHER, FACT, Skills, ask

skills = Skills()


@skills.add("product_of_monomials", FACT, EASY, "remember")
def product_of_monomials(r: Dice) -> WorkedQuestion:
    a, b, m, n = r(2, 9), r(3, 9), r(2, 4), r(3, 5)
    return ask(
        f"The product of ${a}x^{m}$ and ${-b}x^{n}$ is _____.",
        f"{-a * b}x^{m + n}",
        [f"{a * b}x^{m + n}", f"{-a * b}x^{m * n}", f"{-a - b}x^{m + n}"],
        "Multiply the coefficients, and add the exponents.",
        check=same_as(f"({a}x^{m})({-b}x^{n})"),
    )


@skills.add("monomial_times_a_binomial", FACT, EASY, "understand")
def monomial_times_a_binomial(r: Dice) -> WorkedQuestion:
    a, b, c = r(2, 7), r(2, 6), r(2, 9)
    return ask(
        f"When expanded, ${a}p({b}p - {c})$ is _____.",
        f"{a * b}p^2 - {a * c}p",
        [f"{a * b}p^2 - {c}", f"{a * b}p - {a * c}", f"{a * b}p^2 + {a * c}p"],
        f"${a}p$ multiplies both terms.",
        check=same_as(f"{a}p({b}p - {c})"),
    )


@skills.add("middle_term_of_a_square", FACT, MEDIUM, "understand")
def middle_term_of_a_square(r: Dice) -> WorkedQuestion:
    a, b = r(2, 7), r(2, 9)
    return ask(
        f"If $({a}x + {b})^2 = {a * a}x^2 + kx + {b * b}$, then $k$ is _____.",
        2 * a * b,
        [a * b, a + b, 0, 2 * b],
        f"The middle term is twice the product: $2 × {a} × {b} = {2 * a * b}$.",
        check=(a + b) ** 2 - a * a - b * b,
    )


@skills.add("sum_times_difference", FACT, EASY, "remember")
def sum_times_difference(r: Dice) -> WorkedQuestion:
    a, b = r(2, 9), r(2, 9)
    return ask(
        f"The product $({a}a + {b}b)({a}a - {b}b)$ is _____.",
        f"{a * a}a^2 - {b * b}b^2",
        [f"{a * a}a^2 + {b * b}b^2", f"{a}a^2 - {b}b^2", f"{a * a}a^2 - {2 * a * b}ab + {b * b}b^2"],
        "A sum times a difference is the difference of the squares.",
        check=same_as(f"({a}a + {b}b)({a}a - {b}b)"),
    )


@skills.add("product_of_binomials", EITHER, EASY)
def product_of_binomials(r: Dice) -> WorkedQuestion:
    a, b, c, d = r(1, 4), r(1, 7), r(2, 5), r(1, 7)
    need(b * c != a * d)
    asked, found = f"({a}x + {b})({c}x - {d})", poly(a * c, b * c - a * d, -b * d)
    return ask(
        f"Expand ${asked}$.",
        found,
        [poly(a * c, 0, -b * d), poly(a * c, b * c + a * d, -b * d), poly(a * c, b * c - a * d, b * d)],
        f"The four products are ${a * c}x^2 - {a * d}x + {b * c}x - {b * d}$.",
        f"That is ${found}$.",
        check=same_as(asked),
    )


@skills.add("squaring_by_an_identity", EITHER, EASY)
def squaring_by_an_identity(r: Dice) -> WorkedQuestion:
    base, gap = r.pick(50, 100, 200), r.signed(2, 6)
    found = base * base + 2 * base * gap + gap * gap
    return ask(
        f"Use an identity to find ${base + gap}^2$.",
        found,
        [base * base + gap * gap, found - base * gap, found - 2 * gap * gap],
        f"$({base} + {gap})^2 = {base * base} + {2 * base * gap} + {gap * gap}$.",
        f"That is {found}.",
        check=(base + gap) ** 2,
    )


@skills.add("either_side_of_a_round_number", EITHER, MEDIUM)
def either_side_of_a_round_number(r: Dice) -> WorkedQuestion:
    base, gap = r.pick(40, 60, 100, 200, 300), r(2, 8)
    found = base * base - gap * gap
    return ask(
        f"Use an identity to find ${base + gap} × {base - gap}$.",
        found,
        [base * base + gap * gap, base * base - gap, base * base - 2 * base * gap],
        f"It is $({base} + {gap})({base} - {gap}) = {base}^2 - {gap}^2$.",
        f"${base * base} - {gap * gap} = {found}$.",
        check=(base + gap) * (base - gap),
    )


@skills.add("difference_of_two_expansions", SHORT, MEDIUM)
def difference_of_two_expansions(r: Dice) -> WorkedQuestion:
    a, b = r(2, 7), r(2, 9)
    asked = f"({a}m + {b}n)^2 - ({a}m - {b}n)^2"
    return written(
        f"Simplify ${asked}$.",
        f"{4 * a * b}mn",
        f"$({a}m + {b}n)^2 = {a * a}m^2 + {2 * a * b}mn + {b * b}n^2$.",
        f"$({a}m - {b}n)^2 = {a * a}m^2 - {2 * a * b}mn + {b * b}n^2$.",
        f"The difference is ${4 * a * b}mn$.",
        check=same_as(asked),
        given={"m": 1.3, "n": 2.9},
    )


@skills.add("squares_from_sum_and_product", SHORT, HARD, "analyse")
def squares_from_sum_and_product(r: Dice) -> WorkedQuestion:
    b, a = r.distinct(2, 2, 12)
    return written(
        f"If $a + b = {a + b}$ and $ab = {a * b}$, find $a^2 + b^2$ and $(a - b)^2$ by using identities.",
        (a * a + b * b, (a - b) ** 2),
        "$a^2 + b^2 = (a + b)^2 - 2ab$.",
        f"That is ${(a + b) ** 2} - {2 * a * b} = {a * a + b * b}$.",
        f"$(a - b)^2 = {a * a + b * b} - {2 * a * b} = {(a - b) ** 2}$.",
        check=(sum(z * z for z in zeroes(1, -a - b, a * b)), (a + b) ** 2 - 4 * a * b),
        show="{} and {}",
        given={"a": a, "b": b},
    )


@skills.add("reshaping_a_garden", LONG, MEDIUM, "analyse")
def reshaping_a_garden(r: Dice) -> WorkedQuestion:
    (b, a), x = r.distinct(2, 2, 7), r(15, 30)
    change = (a - b) * x - a * b
    need(change > 0)
    return written(
        f"A square garden has the side $x$ m. It is made {a} m longer and {b} m narrower.\n(a) Write its new area as "
        "a product, and expand it.\n(b) Write an expression for the increase in area.\n(c) Find the increase when "
        f"$x = {x}$, and check it from the two areas.",
        change,
        f"(a) $(x + {a})(x - {b})$",
        f"That is ${poly(1, a - b, -a * b)}$.",
        f"(b) Subtracting $x^2$ leaves ${poly(a - b, -a * b)}$.",
        f"(c) ${a - b} × {x} - {a * b} = {change}$ m².",
        f"Check: ${x + a} × {x - b} - {x * x} = {change}$.",
        check=area_of(rectangle(x + a, x - b)) - area_of(rectangle(x, x)),
        show="(c) ${}$ m²",
    )
