from fractions import Fraction as F
from itertools import pairwise
from math import gcd, lcm, prod, sqrt

from papers.authoring.checks import holds, is_rational, near, zeroes
from papers.authoring.family import (
    ASSERTION,
    CASE_STUDY,
    EASY,
    HARD,
    LONG,
    MCQ,
    MEDIUM,
    SHORT,
    VERY_SHORT,
    Chapter,
    Dice,
    WorkedQuestion,
    assertion,
    case,
    mcq,
    need,
    written,
)
from papers.authoring.notation import value
from papers.authoring.numbers import Exact, br, commas, poly
from papers.diagrams.graphs import Plane

chapter = Chapter("Polynomials")
ZEROES, GRAPHS, COEFFICIENTS = "Zeroes of a Polynomial", "Graphs of Polynomials", "Zeroes and Coefficients"


def _quadratic(r: Dice) -> tuple[int, int, int]:
    """With two real zeroes, and no common factor."""
    a, b, c = r(1, 4), r.signed(2, 9), r.signed(1, 7)
    need(b * b > 4 * a * c, gcd(a, b, c) == 1)
    return a, b, c


def _sum_and_product(a: int, b: int, c: int) -> str:
    return f"$α + β = {F(-b, a)}$ and $αβ = {F(c, a)}$."


def _greek(a: int, b: int, c: int) -> dict[str, float]:
    return dict(zip("αβ", zeroes(a, b, c), strict=True))


def _whole(total: Exact, product: Exact) -> str:
    """The quadratic with least whole coefficients whose zeroes have that sum and product."""
    times = lcm(total.denominator, product.denominator)
    return poly(times, -total * times, product * times)


@chapter.family("mathematics.polynomials.zeroes_from_a_graph", MCQ, EASY, GRAPHS, "understand")
def zeroes_from_a_graph(r: Dice) -> WorkedQuestion:
    a, b, c = r(-4, -2), r(-1, 1), r(2, 4)
    lift, k = r.pick(0, 0, 1), F(r.pick(1, -1), 4)
    need(b - a > 1, c - b > 1, a and b and c)
    curve = (
        [k, -k * (a + b + c), k * (a * b + b * c + c * a), -k * a * b * c]
        if not lift
        else [2 * k, -2 * k * (a + c), 2 * k * a * c]
    )
    where = [a, c] if lift else [a, b, c]
    heights = [value(poly(*curve), x=x + 0.5) for x in range(-6, 6)]
    need(all(abs(height) < 5.5 for height in heights[a + 6 : c + 6]))
    return mcq(
        "The figure shows the graph of a polynomial $y = p(x)$. The number of zeroes of $p(x)$ is",
        len(where),
        [len(where) + 1, 1, len(where) - 1, 0],
        f"The graph meets the $x$-axis at {len(where)} points. Where it meets the $y$-axis does not count.",
        check=sum(one * other < 0 for one, other in pairwise(heights)),
        figure=Plane(x=(-5, 5), y=(-6, 6), curves=[[float(n) for n in curve]], grid=False),
        spoken=(
            f"The graph of a polynomial $y = p(x)$ meets the axes only at {commas(f'$({x}, 0)$' for x in where)} and "
            f"$(0, {curve[-1]})$. The number of zeroes of $p(x)$ is"
        ),
    )


@chapter.family("mathematics.polynomials.unknown_from_one_zero", MCQ, EASY, ZEROES, "understand")
def unknown_from_one_zero(r: Dice) -> WorkedQuestion:
    a, z, k = r(1, 3), r.signed(2, 4), r.signed(1, 7)
    c = -a * z * z - k * z
    need(c)
    text = f"{a}x^2 + kx + {c}"
    return mcq(
        f"If ${z}$ is a zero of the polynomial ${text}$, then the value of $k$ is",
        k,
        [-k, k * z, F(a * z * z - c, z), k + z],
        f"Putting $x = {z}$ gives ${a * z * z} + {z}k + {c} = 0$, so $k = {k}$.",
        check=lambda v: holds(f"{text} = 0", x=z, k=v),
        given={"k": k},
    )


@chapter.family("mathematics.polynomials.from_sum_and_product", MCQ, EASY, COEFFICIENTS, "remember")
def from_sum_and_product(r: Dice) -> WorkedQuestion:
    s, p = r.signed(2, 9), r.signed(2, 12)
    need(abs(s) != abs(p), s * s > 4 * p)
    return mcq(
        f"A quadratic polynomial whose zeroes have the sum ${s}$ and the product ${p}$ is",
        poly(1, -s, p),
        [poly(1, s, p), poly(1, -s, -p), poly(1, -p, s)],
        f"It is $x^2$ − (sum)$x$ + (product), that is, ${poly(1, -s, p)}$.",
        check=lambda v: all(holds(f"{v} = 0", x=x) and holds(f"{v} = 0", x=s - x) for x in zeroes(1, -s, p)),
    )


@chapter.family("mathematics.polynomials.sum_of_reciprocals", MCQ, MEDIUM, COEFFICIENTS)
def sum_of_reciprocals(r: Dice) -> WorkedQuestion:
    a, b, c = _quadratic(r)
    return mcq(
        f"If $α$ and $β$ are the zeroes of ${poly(a, b, c)}$, then $1/α + 1/β$ equals",
        F(-b, c),
        [F(b, c), F(-c, b), F(-b, a), F(c, a), F(c, b)],
        f"$1/α + 1/β = (α + β)/αβ = {br(F(-b, a))} ÷ {br(F(c, a))} = {F(-b, c)}$.",
        check=sum(1 / z for z in zeroes(a, b, c)),
        given=_greek(a, b, c),
    )


@chapter.family("mathematics.polynomials.reciprocal_zeroes", MCQ, MEDIUM, COEFFICIENTS, "analyse")
def reciprocal_zeroes(r: Dice) -> WorkedQuestion:
    k, m, n = r(2, 6), r(2, 4), r.signed(1, 5)
    a = m * k + n
    b = r.pick(1, -1) * (2 * a + r(1, 5))
    need(a > 1)
    return mcq(
        f"One zero of ${a}x^2 + {b}x + ({m}k + {n})$ is the reciprocal of the other. The value of $k$ is",
        k,
        [F(1 - n, m), F(-a - n, m), a, F(-n, m)],
        f"The product of the zeroes is 1, so ${m}k + {n} = {a}$ and $k = {k}$.",
        check=lambda v: near(prod(zeroes(a, b, m * v + n)), 1) and b * b > 4 * a * (m * v + n),
        given={"k": k},
    )


@chapter.family("mathematics.polynomials.signs_from_a_parabola", MCQ, HARD, GRAPHS, "analyse")
def signs_from_a_parabola(r: Dice) -> WorkedQuestion:
    left, right = r.distinct(2, -4, 4)
    a = r.pick(0.5, -0.5)
    b, c = -a * (left + right), a * left * right
    need(b, c, 3 <= right - left <= 6)

    def signs(*numbers: float) -> str:
        return commas(f"${letter} {'>' if n > 0 else '<'} 0$" for letter, n in zip("abc", numbers, strict=True))

    way, turn = "upwards" if a > 0 else "downwards", (left + right) / 2
    return mcq(
        "The figure shows the graph of $y = ax^2 + bx + c$. Which of these is true?",
        signs(a, b, c),
        [signs(a, -b, c), signs(a, b, -c), signs(-a, -b, c)],
        f"It opens {way}, which gives the sign of $a$. It cuts the $y$-axis at $c$. The sum of the zeroes, $-b/a$, "
        f"is {'positive' if turn > 0 else 'negative'}.",
        check=signs(a, (1 - left) * (1 - right) * a - (1 + left) * (1 + right) * a, a * (0 - left) * (0 - right)),
        show="{}",
        figure=Plane(x=(-5, 5), y=(-5, 5), curves=[[a, b, c]]),
        spoken=(
            f"The graph of $y = ax^2 + bx + c$ opens {way} and cuts the $x$-axis at ${left}$ and ${right}$. Which of "
            "these is true?"
        ),
    )


@chapter.family("mathematics.polynomials.sum_of_zeroes_claim", ASSERTION, EASY, COEFFICIENTS, "understand")
def sum_of_zeroes_claim(r: Dice) -> WorkedQuestion:
    a, b, c = _quadratic(r)
    return assertion(
        r,
        f"The sum of the zeroes of ${poly(a, b, c)}$ is ${{}}$.",
        F(-b, a),
        F(b, a),
        f"The sum is $-b/a = {F(-b, a)}$.",
        check=sum(zeroes(a, b, c)),
        because="The sum of the zeroes of $ax^2 + bx + c$, where $a ≠ 0$, is $-b/a$.",
        aside="The product of the zeroes of $ax^2 + bx + c$, where $a ≠ 0$, is $c/a$.",
        false="The sum of the zeroes of $ax^2 + bx + c$, where $a ≠ 0$, is $b/a$.",
    )


@chapter.family("mathematics.polynomials.zeroes_by_factorising", VERY_SHORT, EASY, ZEROES, "understand")
def zeroes_by_factorising(r: Dice) -> WorkedQuestion:
    p, q = r.distinct(2, -9, 9)
    need(p, q, p + q)
    text = poly(1, -p - q, p * q)
    return written(
        f"Find the zeroes of the polynomial ${text}$.",
        (p, q),
        f"${text} = (x - {p})(x - {q})$.",
        f"It is zero when $x - {p} = 0$ or $x - {q} = 0$.",
        check=lambda *found: all(holds(f"{text} = 0", x=x) for x in found),
        show="${}$ and ${}$",
    )


@chapter.family("mathematics.polynomials.from_conjugate_zeroes", VERY_SHORT, EASY, COEFFICIENTS, "understand")
def from_conjugate_zeroes(r: Dice) -> WorkedQuestion:
    a, p = r(1, 7), r.pick(2, 3, 5, 6, 7)
    return written(
        f"Find a quadratic polynomial whose zeroes are ${a} + √{p}$ and ${a} - √{p}$.",
        poly(1, -2 * a, a * a - p),
        f"Their sum is {2 * a}, and their product is ${a}^2 - {p} = {a * a - p}$.",
        f"So one such polynomial is ${poly(1, -2 * a, a * a - p)}$.",
        check=lambda v: all(holds(f"{v} = 0", x=a + s * sqrt(p)) for s in (1, -1)),
    )


@chapter.family("mathematics.polynomials.sum_of_squares_of_zeroes", VERY_SHORT, MEDIUM, COEFFICIENTS)
def sum_of_squares_of_zeroes(r: Dice) -> WorkedQuestion:
    a, b, c = _quadratic(r)
    answer = F(b * b - 2 * a * c, a * a)
    return written(
        f"Without finding the zeroes $α$ and $β$ of ${poly(a, b, c)}$, evaluate $α^2 + β^2$.",
        answer,
        _sum_and_product(a, b, c),
        f"$α^2 + β^2 = (α + β)^2 - 2αβ = {F(b * b, a * a)} - {F(2 * c, a)} = {answer}$.",
        check=sum(z * z for z in zeroes(a, b, c)),
        given=_greek(a, b, c),
    )


@chapter.family("mathematics.polynomials.verify_relationship", SHORT, EASY, COEFFICIENTS, "understand")
def verify_relationship(r: Dice) -> WorkedQuestion:
    m, n, p, q = r(2, 4), r(1, 3), r.signed(1, 5), r.signed(1, 5)
    a, b, c = m * n, -(m * q + n * p), p * q
    need(gcd(m, p) == gcd(n, q) == 1, b, F(p, m) != F(q, n))
    u, v = sorted((F(p, m), F(q, n)))
    return written(
        f"Find the zeroes of ${poly(a, b, c)}$, and verify the relationship between its zeroes and its coefficients.",
        (u, v),
        f"${poly(a, b, c)} = ({m}x - {p})({n}x - {q})$, so the zeroes are ${u}$ and ${v}$.",
        f"Their sum is ${u} + {v} = {u + v}$, and $-b/a = {F(-b, a)}$.",
        f"Their product is ${br(u)} × {br(v)} = {u * v}$, and $c/a = {F(c, a)}$.",
        check=tuple(zeroes(a, b, c)),
        show="${}$ and ${}$",
        given={"x": 1.7, "a": a, "b": b, "c": c},
    )


@chapter.family("mathematics.polynomials.shifted_zeroes", SHORT, MEDIUM, COEFFICIENTS)
def shifted_zeroes(r: Dice) -> WorkedQuestion:
    _, b, c = _quadratic(r)
    m, n = r(2, 3), r.signed(1, 3)
    total, product = -m * b + 2 * n, m * m * c - m * n * b + n * n
    need(b * b > 4 * c)
    return written(
        f"$α$ and $β$ are the zeroes of ${poly(1, b, c)}$. Form a quadratic polynomial with the zeroes ${m}α + {n}$ "
        f"and ${m}β + {n}$.",
        poly(1, -total, product),
        _sum_and_product(1, b, c),
        f"The new sum is ${m}(α + β) + {2 * n} = {total}$.",
        f"The new product is ${m * m}αβ + {m * n}(α + β) + {n * n} = {product}$.",
        check=lambda v: all(holds(f"{v} = 0", x=m * z + n) for z in zeroes(1, b, c)),
        given=_greek(1, b, c),
    )


@chapter.family("mathematics.polynomials.one_zero_a_multiple", SHORT, MEDIUM, COEFFICIENTS, "analyse")
def one_zero_a_multiple(r: Dice) -> WorkedQuestion:
    a, times, z = r(1, 3), r(3, 6), F(r.signed(1, 4), r(1, 3))
    b, k = -a * (times + 1) * z, a * times * z * z
    need(b.denominator == 1, k.denominator <= 4)
    return written(
        f"One zero of the polynomial ${a}x^2 + {b}x + k$ is {times} times the other. Find both zeroes and the value "
        "of $k$.",
        (z, times * z, k),
        f"Let the zeroes be $α$ and ${times}α$. Their sum is ${times + 1}α = {-b / a}$.",
        f"So $α = {z}$, and the other zero is ${times * z}$.",
        f"Their product is $k ÷ {a} = {times * z * z}$, so $k = {k}$.",
        check=lambda u, v, k: v == times * u and all(a * x * x + b * x + k == 0 for x in (u, v)),
        show="${}$ and ${}$; $k = {}$",
        given={"α": z, "k": k},
    )


@chapter.family("mathematics.polynomials.unknown_from_difference", SHORT, HARD, COEFFICIENTS, "analyse")
def unknown_from_difference(r: Dice) -> WorkedQuestion:
    p, q = r.distinct(2, 1, 12)
    need(q - p > 1)
    return written(
        f"The square of the difference of the zeroes of $x^2 + kx + {p * q}$ is {(q - p) ** 2}. Find all possible "
        "values of $k$, and the zeroes when $k$ is negative.",
        (p + q, p, q),
        f"$α + β = -k$ and $αβ = {p * q}$, and $(α - β)^2 = (α + β)^2 - 4αβ$.",
        f"So $k^2 - {4 * p * q} = {(q - p) ** 2}$, which gives $k = ±{p + q}$.",
        f"For $k = {-p - q}$ the polynomial is $(x - {p})(x - {q})$.",
        check=lambda k, u, v: near(u, zeroes(1, -k, p * q)[0]) and near(v, zeroes(1, -k, p * q)[1]),
        show="$k = ±{}$; the zeroes are {} and {}",
        given={"α": p, "β": q, "k": -p - q},
    )


@chapter.family("mathematics.polynomials.reading_a_parabola", LONG, EASY, GRAPHS, "understand")
def reading_a_parabola(r: Dice) -> WorkedQuestion:
    p, q = r.distinct(2, -4, 4)
    need(p, q, p + q, 2 <= q - p <= 5, abs(p * q) <= 6)
    at, text = q + r(2, 5), poly(1, -p - q, p * q)
    asks = (
        "\n(a) Write the zeroes of $p(x)$.\n(b) Find their sum and their product.\n(c) Hence find $b$ and $c$.\n(d) "
        f"Find the value of $p({at})$."
    )
    return written(
        f"The figure shows the graph of $p(x) = x^2 + bx + c$.{asks}",
        (-p - q, p * q, (at - p) * (at - q)),
        f"(a) The graph meets the $x$-axis at ${p}$ and ${q}$, which are the zeroes.",
        f"(b) Their sum is ${p + q}$ and their product is ${p * q}$.",
        f"(c) The sum is $-b$, so $b = {-p - q}$.",
        f"The product is $c$, so $c = {p * q}$ and $p(x) = {text}$.",
        f"(d) $p({at}) = {at * at} + {-(p + q) * at} + {p * q} = {(at - p) * (at - q)}$.",
        check=lambda b, c, v: p * p + b * p + c == q * q + b * q + c == 0 and v == value(text, x=at),
        show="$b = {}$, $c = {}$; the value is {}",
        figure=Plane(x=(-5, 5), y=(-7, 7), curves=[[1, -p - q, p * q]]),
        spoken=f"The graph of $p(x) = x^2 + bx + c$ passes through $({p}, 0)$ and $({q}, 0)$.{asks}",
    )


@chapter.family("mathematics.polynomials.two_unknown_coefficients", LONG, MEDIUM, ZEROES)
def two_unknown_coefficients(r: Dice) -> WorkedQuestion:
    p, q = r.distinct(2, -5, 6)
    m, n = r(1, 4), r(1, 4)
    need(p, q, p + q)
    a, b = -p - q - m, p * q + n
    text = f"x^2 + (a + {m})x + (b - {n})"
    return written(
        f"The zeroes of $p(x) = {text}$ are ${p}$ and ${q}$.\n(a) Find $a$ and $b$.\n(b) Find a quadratic "
        "polynomial, with integer coefficients, whose zeroes are the reciprocals of those of $p(x)$.",
        (a, b, _whole(F(p + q, p * q), F(1, p * q))),
        f"(a) The sum of the zeroes gives $-(a + {m}) = {p + q}$, so $a = {a}$.",
        f"Their product gives $b - {n} = {p * q}$, so $b = {b}$.",
        f"(b) The sum of the reciprocals is ${F(1, p)} + {F(1, q)} = {F(p + q, p * q)}$.",
        f"Their product is ${F(1, p * q)}$.",
        f"Clearing the fractions from ${poly(1, -F(p + q, p * q), F(1, p * q))}$ gives the polynomial.",
        check=lambda a, b, new: all(
            holds(f"{text} = 0", x=z, a=a, b=b) and holds(f"{new} = 0", x=1 / z) for z in (p, q)
        ),
        show="$a = {}$, $b = {}$; ${}$",
        given={"a": a, "b": b},
    )


@chapter.family("mathematics.polynomials.symmetric_functions", LONG, HARD, COEFFICIENTS, "analyse")
def symmetric_functions(r: Dice) -> WorkedQuestion:
    a, b, c = _quadratic(r)
    need(a <= 2, abs(b) <= 6, not is_rational(sqrt(b * b - 4 * a * c)))
    s, p = F(-b, a), F(c, a)
    cubes = s**3 - 3 * p * s
    u, v = zeroes(a, b, c)
    return written(
        f"Let $α$ and $β$ be the zeroes of ${poly(a, b, c)}$. Evaluate $α^3 + β^3$, and hence find a quadratic "
        "polynomial whose zeroes are $α^2/β$ and $β^2/α$.",
        (cubes, _whole(cubes / p, p)),
        _sum_and_product(a, b, c),
        "$α^3 + β^3 = (α + β)^3 - 3αβ(α + β)$.",
        f"This is ${s**3} - {3 * p * s} = {cubes}$.",
        f"The new sum is $α^2/β + β^2/α = (α^3 + β^3)/αβ = {cubes / p}$.",
        f"The new product is $α^2/β × β^2/α = αβ = {p}$.",
        check=lambda total, new: (
            near(total, u**3 + v**3) and all(abs(value(new, x=x)) < 1e-6 for x in (u * u / v, v * v / u))
        ),
        show="${}$; ${}$",
        given=_greek(a, b, c),
    )


@chapter.family("mathematics.polynomials.arch_of_a_gateway", CASE_STUDY, MEDIUM, GRAPHS)
def arch_of_a_gateway(r: Dice) -> WorkedQuestion:
    p, half = r(1, 3), r(2, 3)
    q, drop = p + 2 * half, r(1, half - 1)
    text, middle, level = poly(-1, p + q, -p * q), p + half, half**2 - drop**2
    return case(
        "Builders often give an arch the shape of a parabola, because it carries its load well. An engineer is "
        f"checking the design of one for a {r.pick('garden gateway', 'railway tunnel', 'festival pandal')}, to see "
        "what can pass under it. She takes the level ground as the $x$-axis, and a lamp post beside the arch as the "
        f"$y$-axis. At $x$ metres from the lamp post, the height of the arch in metres is $p(x) = {text}$.",
        written(
            "Find the zeroes of $p(x)$.",
            (p, q),
            f"$p(x) = -(x - {p})(x - {q})$.",
            check=tuple(zeroes(-1, p + q, -p * q)),
            show="{} and {}",
        ),
        written(
            "How wide is the arch at the ground?",
            q - p,
            f"The feet are at the zeroes: ${q} - {p} = {q - p}$.",
            check=sqrt((p + q) ** 2 - 4 * p * q),
            show="{} m",
        ),
        written(
            "The arch is highest midway between its feet. Find its greatest height.",
            half**2,
            f"Midway, $x = ({p} + {q})/2 = {middle}$.",
            f"$p({middle}) = -{middle**2} + {(p + q) * middle} - {p * q} = {half**2}$.",
            check=max(value(text, x=x / 2) for x in range(20)),
            show="{} m",
        ),
        written(
            f"For which values of $x$ is the arch {level} m high?",
            (middle - drop, middle + drop),
            f"${text} = {level}$ gives ${poly(1, -p - q, p * q + level)} = 0$.",
            f"So $(x - {middle - drop})(x - {middle + drop}) = 0$.",
            check=lambda *xs: all(value(text, x=x) == level for x in xs),
            show="{} and {}",
        ),
        figure=Plane(x=(0, q + 1), y=(0, half**2 + 1), curves=[[-1, p + q, -p * q]], grid=False),
    )


@chapter.family("mathematics.polynomials.a_zero_in_common", VERY_SHORT, HARD, ZEROES, "analyse")
def a_zero_in_common(r: Dice) -> WorkedQuestion:
    z, (p, q) = r.signed(1, 5), r.sample(range(1, 7), 2)
    need(z not in (p, q, -p, -q))
    first, second = poly(1, -z - p, 0), poly(1, -z - q, 0)
    gap = z * (q - p)
    return written(
        f"The polynomials ${first} + k$ and ${second} + (k + {gap})$ have a zero in common. Find that zero, and $k$.",
        (z, z * p),
        f"At the common zero their difference is zero too: ${p - q}x + {gap} = 0$, so $x = {z}$.",
        f"Putting this in the first gives ${z * z} - {(z + p) * z} + k = 0$.",
        check=lambda x, k: holds(f"{first} + k = {second} + (k + {gap}) = 0", x=x, k=k),
        show="${}$; $k = {}$",
        given={"x": z, "k": z * p},
    )
