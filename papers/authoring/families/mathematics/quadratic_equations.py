from fractions import Fraction as F
from math import gcd, hypot, isqrt, sqrt

from papers.authoring.checks import holds, is_rational, least, near, zeroes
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
from papers.authoring.numbers import br, poly, surd
from papers.authoring.sketches import rectangle, sketch

chapter = Chapter("Quadratic Equations")
FACTORISING, FORMULA = "Solving by Factorisation", "Quadratic Formula"
NATURE, WORDS = "Discriminant and Nature of Roots", "Word Problems on Quadratic Equations"


def _keeping(wanted: int, other: int, reason: str) -> tuple[str, str, str]:
    """The three steps from an equation in standard form to the root that the problem allows."""
    return (
        f"This simplifies to ${poly(1, -wanted - other, wanted * other)} = 0$.",
        f"So $(x - {wanted})(x - {other}) = 0$, and $x$ is ${wanted}$ or ${other}$.",
        f"{reason}, so $x = {wanted}$.",
    )


@chapter.family("mathematics.quadratic_equations.discriminant", MCQ, EASY, NATURE, "remember")
def discriminant(r: Dice) -> WorkedQuestion:
    a, b, c = r(2, 5), r.signed(2, 9), r.signed(1, 6)
    d = b * b - 4 * a * c
    return mcq(
        f"The discriminant of ${poly(a, b, c)} = 0$ is",
        d,
        [b * b + 4 * a * c, -b * b - 4 * a * c, b * b - a * c, b - 4 * a * c],
        f"$b^2 - 4ac = {br(b)}^2 - 4 × {a} × {br(c)} = {d}$.",
        check=-4 * a * value(poly(a, b, c), x=-b / (2 * a)),
    )


@chapter.family("mathematics.quadratic_equations.root_lost_by_cancelling", MCQ, EASY, FACTORISING, "understand")
def root_lost_by_cancelling(r: Dice) -> WorkedQuestion:
    a, b = r(2, 5), r(2, 15)
    need(a != b)
    return mcq(
        f"The roots of the equation ${a}x^2 = {b}x$ are",
        (0, F(b, a)),
        [(0, -F(b, a)), (F(b, a), -F(b, a)), (0, F(a, b))],
        f"$x({a}x - {b}) = 0$. Cancelling $x$ would lose the root 0.",
        check=tuple(zeroes(a, -b, 0)),
        show="${}$ and ${}$",
    )


@chapter.family("mathematics.quadratic_equations.which_has_no_real_roots", MCQ, MEDIUM, NATURE, "understand")
def which_has_no_real_roots(r: Dice) -> WorkedQuestion:
    a, c, k = r(1, 3), r(3, 7), r(2, 5)
    b = r.pick(1, -1) * r(2, isqrt(4 * a * c - 1))
    options = [(a, b, c), (a, b, -c), (1, -2 * k, k * k), (a, isqrt(4 * a * c) + r(1, 3), c)]
    texts = {f"{poly(*option)} = 0": option for option in options}
    answer, *wrong = texts
    return mcq(
        "Which of these equations has no real roots?",
        answer,
        wrong,
        f"Only for ${answer}$ is the discriminant negative: ${b * b} - {4 * a * c} = {b * b - 4 * a * c}$.",
        check=lambda v: not zeroes(*texts[v]),
    )


@chapter.family("mathematics.quadratic_equations.two_copying_mistakes", MCQ, HARD, FACTORISING, "analyse")
def two_copying_mistakes(r: Dice) -> WorkedQuestion:
    p, q = r.distinct(2, 2, 9)
    slip = r(1, p - 1)
    return mcq(
        f"Two students solve $x^2 + bx + c = 0$. One copies only $c$ wrongly, and gets the roots {p - slip} and "
        f"{q + slip}. The other copies only $b$ wrongly, and gets $-1$ and ${-p * q}$. The true roots are",
        (p, q),
        [(-q, -p), (1, p * q), (-p, q), (p - slip, q + slip)],
        f"The first has the true sum, {p + q}, and the second the true product, {p * q}. So the equation is "
        f"${poly(1, -p - q, p * q)} = 0$.",
        check=tuple(zeroes(1, -(p - slip) - (q + slip), -1 * -p * q)),
        show="${}$ and ${}$",
    )


@chapter.family("mathematics.quadratic_equations.real_roots_claim", ASSERTION, HARD, NATURE, "analyse")
def real_roots_claim(r: Dice) -> WorkedQuestion:
    a, b = r(1, 3), r(5, 11)
    k = b * b // (4 * a)
    return assertion(
        r,
        f"The greatest integer $k$ for which ${a}x^2 - {b}x + k = 0$ has real roots is {{}}.",
        k,
        k + 1,
        f"We need ${b * b} - {4 * a}k ≥ 0$, that is, $k ≤ {F(b * b, 4 * a)}$.",
        check=max(n for n in range(1, 40) if zeroes(a, -b, n)),
        because="A quadratic equation has real roots exactly when its discriminant is not negative.",
        aside="If a quadratic equation has two equal roots, each is $-b/2a$.",
        false="A quadratic equation has real roots only when its discriminant is greater than 0.",
    )


@chapter.family("mathematics.quadratic_equations.splitting_the_middle_term", VERY_SHORT, EASY, FACTORISING)
def splitting_the_middle_term(r: Dice) -> WorkedQuestion:
    m, p, q = r(2, 5), r.signed(1, 5), r.signed(1, 5)
    need(gcd(m, p) == 1, m * q + p)
    text = f"{poly(m, -m * q - p, p * q)} = 0"
    return written(
        f"Solve by factorisation: ${text}$.",
        tuple(sorted((F(p, m), F(q)))),
        f"Split the middle term: ${m}x^2 - {m * q}x - {p}x + {p * q} = 0$.",
        f"So $({m}x - {p})(x - {q}) = 0$.",
        check=lambda *xs: all(holds(text, x=x) for x in xs),
        show="$x = {}$ or $x = {}$",
        given={"x": q},
    )


@chapter.family("mathematics.quadratic_equations.value_for_equal_roots", VERY_SHORT, MEDIUM, NATURE)
def value_for_equal_roots(r: Dice) -> WorkedQuestion:
    m, c = r(1, 3), r(2, 12)
    k = F(c, m * m)
    return written(
        f"Find the non-zero value of $k$ for which $kx(x - {2 * m}) + {c} = 0$ has two equal roots.",
        k,
        f"In $kx^2 - {2 * m}kx + {c} = 0$ the discriminant must be zero: ${4 * m * m}k^2 - {4 * c}k = 0$.",
        f"As $k ≠ 0$, $k = {k}$.",
        check=lambda k: len(zeroes(k, -2 * m * k, c)) == 1,
        show="$k = {}$",
        given={"k": k, "x": m},
    )


@chapter.family("mathematics.quadratic_equations.the_other_root", VERY_SHORT, MEDIUM, FACTORISING)
def the_other_root(r: Dice) -> WorkedQuestion:
    a, z, c = r(2, 4), r.signed(1, 4), r.signed(2, 12)
    k, other = F(-a * z * z - c, z), F(c, a * z)
    need(k.denominator == 1, k, other != z)
    return written(
        f"One root of ${a}x^2 + kx + {c} = 0$ is ${z}$. Find $k$ and the other root.",
        (k, other),
        f"Putting $x = {z}$ gives ${a * z * z} + {z}k + {c} = 0$, so $k = {k}$.",
        f"The product of the roots is ${F(c, a)}$, so the other is ${other}$.",
        check=lambda k, v: all(a * x * x + k * x + c == 0 for x in (z, v)),
        show="$k = {}$; the other root is ${}$",
        given={"k": k},
    )


@chapter.family("mathematics.quadratic_equations.by_the_formula", SHORT, EASY, FORMULA)
def by_the_formula(r: Dice) -> WorkedQuestion:
    a, b, c = r(1, 3), r.signed(3, 9), r.signed(1, 5)
    d = b * b - 4 * a * c
    need(0 < d < 100, b % 2, not is_rational(sqrt(abs(d))), gcd(a, b, c) == 1)
    roots = tuple(f"({-b} {sign} {surd(d)})/{2 * a}" for sign in "-+")
    return written(
        f"Show that ${poly(a, b, c)} = 0$ has real roots, and find them by the quadratic formula.",
        roots,
        f"$D = b^2 - 4ac = {b * b} - {4 * a * c} = {d}$.",
        "As $D > 0$, there are two different real roots.",
        f"$x = (-b ± √D)/2a = ({-b} ± √{d})/{2 * a}$.",
        check=tuple(zeroes(a, b, c)),
        show="${}$ and ${}$",
    )


@chapter.family("mathematics.quadratic_equations.consecutive_squares", SHORT, MEDIUM, WORDS)
def consecutive_squares(r: Dice) -> WorkedQuestion:
    x = r(7, 22)
    total = x * x + (x + 2) ** 2
    return written(
        f"The squares of two consecutive positive {'odd' if x % 2 else 'even'} numbers add up to {total}. Find the "
        "numbers.",
        (x, x + 2),
        f"Let them be $x$ and $x + 2$. Then $x^2 + (x + 2)^2 = {total}$.",
        *_keeping(x, -x - 2, "The numbers are positive"),
        check=lambda a, b: b - a == 2 and a * a + b * b == total,
        show="{} and {}",
        given={"x": x},
    )


@chapter.family("mathematics.quadratic_equations.equation_with_fractions", SHORT, HARD, FACTORISING, "analyse")
def equation_with_fractions(r: Dice) -> WorkedQuestion:
    a, b, x = r(1, 5), r(1, 7), r(1, 9)
    other = b - a - x
    need(x > b, other not in (x, -a))
    k = F(1, x - b) - F(1, x + a)
    text = f"1/(x - {b}) - 1/(x + {a}) = {k}"
    return written(
        f"Solve for $x$: ${text}$, where $x ≠ {b}$ and $x ≠ {-a}$.",
        (x, other),
        f"Combine the fractions: ${a + b}/((x - {b})(x + {a})) = {k}$.",
        f"So $(x - {b})(x + {a}) = {(x - b) * (x + a)}$.",
        *_keeping(x, other, "")[:2],
        check=lambda *xs: all(holds(text, x=x) for x in xs),
        show="$x = {}$ or $x = {}$",
        given={"x": x},
    )


@chapter.family("mathematics.quadratic_equations.sides_from_the_diagonal", LONG, EASY, WORDS)
def sides_from_the_diagonal(r: Dice) -> WorkedQuestion:
    x, long, diagonal = r.triple(41)
    need(long > x)
    gap = long - x
    return written(
        f"A rectangular {r.pick('lawn', 'courtyard', 'vegetable bed')} is {gap} m longer than it is wide, and its "
        f"diagonal measures {diagonal} m. Form a quadratic equation, and find its sides and its area.",
        (x, long, x * long),
        f"Let the width be $x$ m. By Pythagoras' theorem, $x^2 + (x + {gap})^2 = {diagonal}^2$.",
        *_keeping(x, -long, "A width is positive"),
        f"The length is {long} m and the area is ${x} × {long} = {x * long}$ m².",
        check=lambda a, b, area: b - a == gap and hypot(a, b) == diagonal and area == a * b,
        show="{} m and {} m; {} m²",
        given={"x": x},
    )


@chapter.family("mathematics.quadratic_equations.delayed_journey", LONG, MEDIUM, WORDS)
def delayed_journey(r: Dice) -> WorkedQuestion:
    x, more, hours = r(30, 75, 5), r.pick(5, 10, 15, 20), r(1, 2)
    distance = F(x * (x + more) * hours, more)
    need(distance.denominator == 1, 150 <= distance <= 720)
    return written(
        f"A bus sets out {'an hour' if hours == 1 else 'two hours'} late on a journey of {distance} km. By going "
        f"{more} km/h faster than usual, it arrives on time. Find its usual speed.",
        x,
        f"Let the usual speed be $x$ km/h. The two times, in hours, are ${distance}/x$ and ${distance}/(x + {more})$.",
        f"So ${distance}/x - {distance}/(x + {more}) = {hours}$.",
        *_keeping(x, -x - more, "A speed is positive"),
        check=least(lambda v: distance / v - distance / (v + more) <= hours),
        show="{} km/h",
        given={"x": x},
    )


@chapter.family("mathematics.quadratic_equations.two_pipes", LONG, HARD, WORDS, "analyse")
def two_pipes(r: Dice) -> WorkedQuestion:
    x, gap = r(4, 30), r(3, 16)
    both = F(x * (x + gap), 2 * x + gap)
    need(both.denominator == 1)
    return written(
        f"Two pumps working together empty a flooded basement in {both} hours. Alone, the smaller pump would take "
        f"{gap} hours longer than the larger. How long would each take alone?",
        (x, x + gap),
        f"Let the larger take $x$ hours. In an hour the pumps do $1/x$ and $1/(x + {gap})$ of the work.",
        f"So $1/x + 1/(x + {gap}) = 1/{both}$.",
        *_keeping(x, int(2 * both) - gap - x, "A time is positive"),
        check=lambda a, b: b - a == gap and both / a + both / b == 1,
        show="{} hours and {} hours",
        given={"x": x},
    )


@chapter.family("mathematics.quadratic_equations.path_round_a_pool", CASE_STUDY, HARD, WORDS, "analyse")
def path_round_a_pool(r: Dice) -> WorkedQuestion:
    (b, a), x = r.distinct(2, 4, 12), r(1, 3)
    a, b, price = 2 * a, 2 * b, r(200, 500, 50)
    area, half = (a + 2 * x) * (b + 2 * x) - a * b, (a + b) // 2
    equation = f"{poly(1, half, -area // 4)} = 0"
    solved = f"$(x - {x})(x + {x + half}) = 0$, and a width is positive, so $x = {x}$."
    pool, edge = [corner + complex(x, x) for corner in rectangle(a, b)], rectangle(a + 2 * x, b + 2 * x)
    return case(
        f"A sports club has a rectangular swimming pool, {a} m long and {b} m wide. Swimmers have been slipping on "
        "the wet grass round it, so the club will lay a path of non-slip tiles outside the pool, $x$ metres wide all "
        f"round. A donor has given enough tiles to cover exactly {area} m². The secretary wants to use them all, and "
        "must tell the mason how wide to make the path.",
        written(
            "Write, in terms of $x$, the area of the pool and the path together.",
            f"({a} + 2x)({b} + 2x)",
            "Each side grows by $2x$.",
            check=lambda v: value(v, x=x) == a * b + area,
            show="${}$ m²",
        ),
        written(
            "Form a quadratic equation in $x$, in standard form.",
            equation,
            f"$({a} + 2x)({b} + 2x) - {a * b} = {area}$.",
            check=lambda v: holds(v, x=x),
        ),
        written(
            "Find the width of the path.",
            x,
            f"Solve ${equation}$.",
            solved,
            check=zeroes(4, 2 * (a + b), -area)[1],
            show="{} m",
        ),
        written(
            f"Find the cost of a fence along the outer edge of the path, at ₹{price} a metre.",
            price * (2 * a + 2 * b + 8 * x),
            solved,
            f"The cost is $2({a + 2 * x} + {b + 2 * x}) × {price} = {price * (2 * a + 2 * b + 8 * x)}$.",
            check=price * 2 * sqrt((a - b) ** 2 + 4 * (a * b + area)),
            show="₹{}",
        ),
        given={"x": x},
        figure=sketch(
            dict(zip("abcdefgh", [*pool, *edge], strict=True)), "abcda efghe", lengths={"ab": f"{a} m", "da": f"{b} m"}
        ),
    )


@chapter.family("mathematics.quadratic_equations.which_is_not_quadratic", MCQ, MEDIUM, FACTORISING, "understand")
def which_is_not_quadratic(r: Dice) -> WorkedQuestion:
    a, b, c = r.sample(range(2, 7), 3)
    answer = f"(x + {a})^2 = x(x - {b})"
    wrong = [f"(x + {a})(x - {c}) = {b}", f"(x - {b})^3 = x^3 - {c}", f"x({a}x + 1) = x^2 + {c}"]

    def is_linear(equation: str) -> bool:
        gaps = [value("({}) - ({})".format(*equation.split(" = ")), x=x) for x in range(3)]
        return near(gaps[0] + gaps[2], 2 * gaps[1])

    return mcq(
        "Which of these is not a quadratic equation?",
        answer,
        wrong,
        f"In ${answer}$ the $x^2$ terms cancel, leaving ${2 * a + b}x + {a * a} = 0$.",
        check=is_linear,
    )


@chapter.family("mathematics.quadratic_equations.roots_with_surds", SHORT, MEDIUM, FACTORISING)
def roots_with_surds(r: Dice) -> WorkedQuestion:
    p, a, b = r.pick(2, 3, 5), r(1, 4), r(1, 7)
    need(b % p)
    text = f"√{p}x^2 + {a * p + b}x + {a * b}√{p} = 0"
    return written(
        f"Find the roots of ${text}$ by splitting the middle term.",
        (surd(p, -a), surd(p, F(-b, p))),
        f"We need two numbers with the sum {a * p + b} and the product {a * b * p}: they are {a * p} and {b}.",
        f"$√{p}x(x + {a}√{p}) + {b}(x + {a}√{p}) = 0$.",
        f"So $(√{p}x + {b})(x + {a}√{p}) = 0$.",
        check=lambda *xs: all(holds(text, x=x) for x in xs),
        show="${}$ and ${}$",
        given={"x": -a * sqrt(p)},
    )


@chapter.family("mathematics.quadratic_equations.sharing_a_bill", LONG, MEDIUM, WORDS)
def sharing_a_bill(r: Dice) -> WorkedQuestion:
    x, fewer, more = r(12, 40), r(2, 6), r(10, 60, 10)
    bill = F(more * x * (x - fewer), fewer)
    need(bill % 100 == 0, bill <= 9000)
    return written(
        f"Some students hire a van for ₹{bill}, to be shared equally. On the day, {fewer} of them cannot come, so "
        f"each of the others pays ₹{more} more. How many students go, and what does each pay?",
        (x - fewer, bill / (x - fewer)),
        f"If $x$ students had planned to go, ${bill}/(x - {fewer}) - {bill}/x = {more}$.",
        *_keeping(x, fewer - x, "A number of students is positive"),
        f"So {x - fewer} go, and each pays ${bill}/{x - fewer} = {bill / (x - fewer)}$ rupees.",
        check=lambda n, each: n * each == bill == (n + fewer) * (each - more),
        show="{} students; ₹{}",
        given={"x": x},
    )
