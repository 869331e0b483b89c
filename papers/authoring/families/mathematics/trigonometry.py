import re
from fractions import Fraction as F
from math import gcd, hypot

from papers.authoring.checks import elevation, holds, identity, root_between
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
    proof,
    written,
)
from papers.authoring.notation import value
from papers.authoring.numbers import commas, dec, surd
from papers.diagrams.shapes import Triangle

chapter = Chapter("Introduction to Trigonometry")
RATIOS, STANDARD, IDENTITIES = "Trigonometric Ratios", "Ratios of Standard Angles", "Trigonometric Identities"
SQUARES = {"sin": (F(1, 4), F(1, 2), F(3, 4)), "cos": (F(3, 4), F(1, 2), F(1, 4)), "tan": (F(1, 3), F(1), F(3))}
SQUARES |= {
    name: (1 / a, 1 / b, 1 / c) for name, (a, b, c) in zip(("cosec", "sec", "cot"), SQUARES.values(), strict=True)
}


def _exact(ratio: str, angle: int) -> str:
    square = SQUARES[ratio][(angle - 30) // 15]
    return surd(square.numerator * square.denominator, F(1, square.denominator))


def _identity(r: Dice, claim: str, *steps: str, where: str = "is acute") -> WorkedQuestion:
    """Under any letter, and as it stands or with each ratio changed for that of the complementary angle."""
    letter, turned = r.pick("θ", "A", "α", "β"), r.pick(True, False)
    other = dict(zip(SQUARES, ("cos", "sin", "cot", "sec", "cosec", "tan"), strict=True))
    claim, *lines = (
        re.sub("cosec|sin|cos|tan|sec|cot", lambda found: other[found[0]] if turned else found[0], text).replace(
            "θ", letter
        )
        for text in (claim, *steps)
    )
    return proof(
        f"Prove that ${claim}$, where ${letter}$ {where}.", *lines, check=identity(claim, letter), given={letter: 37}
    )


@chapter.family("mathematics.trigonometry.ratio_in_a_triangle", MCQ, EASY, RATIOS, "remember")
def ratio_in_a_triangle(r: Dice) -> WorkedQuestion:
    a, b, c = r.triple(29)
    need(max(a, b) < 2.5 * min(a, b))
    ratios = {"sin": F(a, c), "cos": F(b, c), "tan": F(a, b), "sec": F(c, b), "cot": F(b, a)}
    name = r.pick("sin", "cos", "sec")
    return mcq(
        f"In $△ABC$, $∠B = 90°$, $AB = {a}$ cm and $BC = {b}$ cm. The value of ${name}C$ is",
        ratios[name],
        list(ratios.values()),
        f"$AC = √({a}^2 + {b}^2) = {c}$ cm, so ${name}C = {ratios[name]}$.",
        check=value(f"{name}C", C=elevation(a, b)),
        figure=Triangle(name="ABC", sides={"AB": f"{a} cm", "BC": f"{b} cm"}, angles={"B": "90°"}),
    )


@chapter.family("mathematics.trigonometry.multiple_of_an_identity", MCQ, EASY, IDENTITIES, "remember")
def multiple_of_an_identity(r: Dice) -> WorkedQuestion:
    k = r(2, 12)
    one, other, sign = r.pick(("sec", "tan", 1), ("tan", "sec", -1), ("cosec", "cot", 1), ("cot", "cosec", -1))
    text = f"{k}{one}^2A - {k}{other}^2A"
    return mcq(
        f"For an acute angle $A$, ${text}$ equals",
        sign * k,
        [-sign * k, 0, sign],
        f"${one}^2A - {other}^2A = {sign}$.",
        check=value(text, A=31),
        given={"A": 50},
    )


@chapter.family("mathematics.trigonometry.divide_through_by_cosine", MCQ, MEDIUM, RATIOS)
def divide_through_by_cosine(r: Dice) -> WorkedQuestion:
    (m, n), a, b = r.sample(range(2, 6), 2), r(2, 6), r(1, 4)
    need(gcd(m, n) == gcd(a, b) == 1, a * m > b * n, a * n != b * m)
    answer, text = F(a * m - b * n, a * m + b * n), f"({a}sinθ - {b}cosθ)/({a}sinθ + {b}cosθ)"
    return mcq(
        f"If ${n}tanθ = {m}$, then ${text}$ equals",
        answer,
        [1 / answer, F(a * n - b * m, a * n + b * m), F(a - b, a + b), F(m, n)],
        f"Divide above and below by $cosθ$: $({a}tanθ - {b})/({a}tanθ + {b}) = {answer}$.",
        check=value(text, θ=elevation(m, n)),
        given={"θ": elevation(m, n)},
    )


@chapter.family("mathematics.trigonometry.secant_plus_tangent", MCQ, HARD, IDENTITIES, "analyse")
def secant_plus_tangent(r: Dice) -> WorkedQuestion:
    k = r(2, 9)
    secant, tangent = F(k * k + 1, 2 * k), F(k * k - 1, 2 * k)
    angle = root_between(lambda t: value("secθ + tanθ", θ=t) - k, 1, 89)
    return mcq(
        f"If $secθ + tanθ = {k}$, where $θ$ is acute, then $sinθ$ is",
        tangent / secant,
        [1 / secant, F(1, k), secant / tangent, F(k - 1, k + 1)],
        f"$secθ - tanθ = 1/{k}$, so $secθ = {secant}$ and $tanθ = {tangent}$. Their quotient is $sinθ$.",
        check=value("sinθ", θ=angle),
        given={"θ": angle},
    )


@chapter.family("mathematics.trigonometry.possible_sine", ASSERTION, MEDIUM, RATIOS, "evaluate")
def possible_sine(r: Dice) -> WorkedQuestion:
    (a, b), name = r.distinct(2, 2, 13), r.pick("sin", "cos")
    return assertion(
        r,
        f"There is an acute angle $θ$ for which ${name}θ = {{}}$.",
        F(a, b),
        F(b, a),
        "The ratio is a leg divided by the hypotenuse, which is the longest side.",
        check=lambda v: value(f"{name}1°") < v < value(f"{name}89°") or value(f"{name}89°") < v < value(f"{name}1°"),
        because="In a right triangle, a leg can be any fraction of the hypotenuse, but is always shorter than it.",
        aside="As an acute angle grows, its sine increases and its cosine decreases.",
        false="The sine and the cosine of an acute angle always add up to 1.",
    )


@chapter.family("mathematics.trigonometry.evaluate_standard_angles", VERY_SHORT, EASY, STANDARD)
def evaluate_standard_angles(r: Dice) -> WorkedQuestion:
    parts = [
        (r(2, 5) * sign, name, index)
        for sign, name, index in zip((1, 1, -1), r.sample(list(SQUARES), 3), r.sample(range(3), 3), strict=True)
    ]
    text = " + ".join(f"{k}{name}^(2){30 + 15 * i}°" for k, name, i in parts)
    answer = sum(k * SQUARES[name][i] for k, name, i in parts)
    return written(
        f"Evaluate ${text}$.",
        answer,
        commas(f"${name}{30 + 15 * i}° = {_exact(name, 30 + 15 * i)}$" for _, name, i in parts) + ".",
        f"So the value is ${' + '.join(f'{k} × {SQUARES[name][i]}' for k, name, i in parts)} = {answer}$.",
        check=value(text),
    )


@chapter.family("mathematics.trigonometry.angles_from_sum_and_difference", VERY_SHORT, MEDIUM, STANDARD)
def angles_from_sum_and_difference(r: Dice) -> WorkedQuestion:
    (gap, total), one, other = sorted(r.sample((30, 45, 60), 2)), r.pick("sin", "tan"), r.pick("cos", "tan", "sin")
    a, b = F(total + gap, 2), F(total - gap, 2)
    first, second = f"{one}(A + B) = {_exact(one, total)}", f"{other}(A - B) = {_exact(other, gap)}"
    return written(
        f"If ${first}$ and ${second}$, where $A + B$ and $A - B$ are acute, find $A$ and $B$.",
        (dec(a), dec(b)),
        f"$A + B = {total}°$ and $A - B = {gap}°$.",
        f"Adding gives $2A = {total + gap}°$, and subtracting gives $2B = {total - gap}°$.",
        check=lambda a, b: holds(first, second, A=a, B=b),
        show="$A = {}°$, $B = {}°$",
        given={"A": a, "B": b},
    )


@chapter.family("mathematics.trigonometry.other_ratios_from_one", SHORT, EASY, RATIOS)
def other_ratios_from_one(r: Dice) -> WorkedQuestion:
    a, b, c = r.triple(41, scaled=False)
    text, answer, working = r.pick(
        ("secA + tanA", F(c + a, b), f"{c}/{b} + {a}/{b}"),
        ("cosecA - cotA", F(c - b, a), f"{c}/{a} - {b}/{a}"),
        ("cosA × cotA", F(b * b, a * c), f"{b}/{c} × {b}/{a}"),
    )
    return written(
        f"Given $sinA = {a}/{c}$, where $A$ is acute, find $cosA$ and $tanA$, and evaluate ${text}$.",
        answer,
        f"Take the opposite side as ${a}k$ and the hypotenuse as ${c}k$. The third side is $k√({c}^2 - {a}^2) = {b}k$.",
        f"So $cosA = {b}/{c}$ and $tanA = {a}/{b}$.",
        f"${text} = {working} = {answer}$.",
        check=value(text, A=elevation(a, b)),
        given={"A": elevation(a, b), "k": 2},
    )


@chapter.family("mathematics.trigonometry.fraction_plus_its_reciprocal", SHORT, MEDIUM, IDENTITIES, "analyse")
def fraction_plus_its_reciprocal(r: Dice) -> WorkedQuestion:
    s = r.pick("+", "-")
    return _identity(
        r,
        f"sinθ/(1 {s} cosθ) + (1 {s} cosθ)/sinθ = 2cosecθ",
        f"The left side is $(sin^2θ + 1 {s} 2cosθ + cos^2θ)/(sinθ(1 {s} cosθ))$.",
        f"As $sin^2θ + cos^2θ = 1$, the numerator is $2(1 {s} cosθ)$.",
        f"So it equals $(2(1 {s} cosθ))/(sinθ(1 {s} cosθ)) = 2/sinθ = 2cosecθ$.",
    )


@chapter.family("mathematics.trigonometry.identity_under_a_root", SHORT, MEDIUM, IDENTITIES, "analyse")
def identity_under_a_root(r: Dice) -> WorkedQuestion:
    s, t = r.pick(("+", "-"), ("-", "+"))
    return _identity(
        r,
        f"√((1 {s} sinθ)/(1 {t} sinθ)) = secθ {s} tanθ",
        f"Multiply above and below by $1 {s} sinθ$: $(1 {s} sinθ)/(1 {t} sinθ) = (1 {s} sinθ)^2/(1 - sin^2θ)$.",
        f"As $1 - sin^2θ = cos^2θ$, its square root is $(1 {s} sinθ)/cosθ$.",
        f"This is $1/cosθ {s} sinθ/cosθ = secθ {s} tanθ$.",
    )


@chapter.family("mathematics.trigonometry.squaring_a_sum", SHORT, HARD, IDENTITIES, "analyse")
def squaring_a_sum(r: Dice) -> WorkedQuestion:
    a, b, c = r.triple(17, scaled=False)
    k, both, angle = F(a + b, c), F(a * b, c * c), elevation(a, b)
    text, answer, working = r.pick(
        ("tanθ + cotθ", 1 / both, "(sin^2θ + cos^2θ)/(sinθ cosθ)"),
        ("secθ + cosecθ", k / both, "(sinθ + cosθ)/(sinθ cosθ)"),
    )
    return written(
        f"If $sinθ + cosθ = {k}$, find the value of ${text}$.",
        answer,
        f"Squaring gives $1 + 2sinθ cosθ = {k * k}$.",
        f"So $sinθ cosθ = {both}$.",
        f"${text} = {working} = {answer}$.",
        check=value(text, θ=angle),
        given={"θ": angle},
    )


@chapter.family("mathematics.trigonometry.sixth_powers", LONG, HARD, IDENTITIES, "evaluate")
def sixth_powers(r: Dice) -> WorkedQuestion:
    k, letter, angle = r(1, 4), r.pick("θ", "A"), r.pick(30, 45, 60)
    left = f"{3 * k}(sin^4θ + cos^4θ) - {2 * k}(sin^6θ + cos^6θ)"
    s, c = (SQUARES[name][(angle - 30) // 15] for name in ("sin", "cos"))
    text, *steps = (
        line.replace("θ", letter)
        for line in (
            f"Show that ${left}$ has the same value for every acute angle $θ$, and find that value. Verify it for "
            f"$θ = {angle}°$.",
            "Square $sin^2θ + cos^2θ = 1$: $sin^4θ + cos^4θ = 1 - 2sin^2θ cos^2θ$.",
            "Use $a^3 + b^3 = (a + b)^3 - 3ab(a + b)$ with $a = sin^2θ$ and $b = cos^2θ$.",
            "This gives $sin^6θ + cos^6θ = 1 - 3sin^2θ cos^2θ$.",
            f"So the expression is ${3 * k} - {6 * k}sin^2θ cos^2θ - {2 * k} + {6 * k}sin^2θ cos^2θ = {k}$.",
            f"At ${angle}°$ it is ${3 * k}({s**2} + {c**2}) - {2 * k}({s**3} + {c**3}) = {k}$.",
        )
    )
    return written(text, k, *steps, check=lambda v: identity(f"{left} = {v}"), given={letter: 20})


@chapter.family("mathematics.trigonometry.expression_equal_to_a_ratio", MCQ, MEDIUM, STANDARD)
def expression_equal_to_a_ratio(r: Dice) -> WorkedQuestion:
    text, answer, working = r.pick(
        ("(2tan30°)/(1 + tan^(2)30°)", "sin60°", "√3/2"),
        ("(2tan30°)/(1 - tan^(2)30°)", "tan60°", "√3"),
        ("(1 - tan^(2)30°)/(1 + tan^(2)30°)", "cos60°", "1/2"),
        ("cos^(2)30° - sin^(2)30°", "cos60°", "1/2"),
        ("2sin30° cos30°", "sin60°", "√3/2"),
        ("sin30° cos60° + cos30° sin60°", "tan45°", "1"),
    )
    return mcq(
        f"${text}$ is equal to",
        answer,
        ["sin60°", "cos60°", "tan60°", "tan45°"],
        f"Putting in the values gives ${text} = {working}$.",
        check=value(text),
    )


@chapter.family("mathematics.trigonometry.eliminating_the_angle", VERY_SHORT, MEDIUM, IDENTITIES)
def eliminating_the_angle(r: Dice) -> WorkedQuestion:
    (a, b), (one, other, sign) = (
        r.sample(range(2, 7), 2),
        r.pick(("sin", "cos", "+"), ("sec", "tan", "-"), ("cosec", "cot", "-")),
    )
    text = f"{b * b}x^2 {sign} {a * a}y^2"
    given = {"θ": 35, "x": value(f"{a}{one}35°"), "y": value(f"{b}{other}35°")}
    return written(
        f"If $x = {a}{one}θ$ and $y = {b}{other}θ$, find the value of ${text}$.",
        (a * b) ** 2,
        f"${text} = {(a * b) ** 2}({one}^2θ {sign} {other}^2θ)$.",
        f"And ${one}^2θ {sign} {other}^2θ = 1$.",
        check=value(text, **given),
        given=given,
    )


@chapter.family("mathematics.trigonometry.sides_from_their_sum", LONG, MEDIUM, RATIOS)
def sides_from_their_sum(r: Dice) -> WorkedQuestion:
    a, b, c = r.triple(41, scaled=False)
    angle = elevation(b, a)
    return written(
        f"In $△PQR$, $∠Q = 90°$, $PQ = {a}$ cm and $PR + QR = {b + c}$ cm. Find $sinP$, $cosP$ and $tanP$, and "
        "verify that $1 + tan^2P = sec^2P$.",
        (F(b, c), F(a, c), F(b, a)),
        f"Let $QR = x$ cm. Then $({b + c} - x)^2 = x^2 + {a}^2$.",
        f"So ${2 * (b + c)}x = {(b + c) ** 2 - a * a}$, which gives $QR = {b}$ cm and $PR = {c}$ cm.",
        f"$sinP = {b}/{c}$ and $cosP = {a}/{c}$.",
        f"$tanP = {b}/{a}$.",
        f"$1 + {b * b}/{a * a} = {c * c}/{a * a} = sec^2P$.",
        check=lambda s, k, t: holds(
            f"sinP = {s}", f"cosP = {k}", f"tanP = {t}", f"{a}secP + {a}tanP = {b + c}", P=angle
        ),
        show="${}$, ${}$ and ${}$",
        given={"x": b, "P": angle},
    )


@chapter.family("mathematics.trigonometry.difference_of_cubes", LONG, HARD, IDENTITIES, "analyse")
def difference_of_cubes(r: Dice) -> WorkedQuestion:
    return _identity(
        r,
        "tanθ/(1 - cotθ) + cotθ/(1 - tanθ) = 1 + secθ cosecθ",
        "In sines and cosines, the left side is $sin^2θ/(cosθ(sinθ - cosθ)) - cos^2θ/(sinθ(sinθ - cosθ))$.",
        "Over one denominator, this is $(sin^3θ - cos^3θ)/(sinθ cosθ(sinθ - cosθ))$.",
        "$sin^3θ - cos^3θ = (sinθ - cosθ)(sin^2θ + sinθ cosθ + cos^2θ)$.",
        "Cancelling, and using $sin^2θ + cos^2θ = 1$, leaves $(1 + sinθ cosθ)/(sinθ cosθ)$.",
        "$(1 + sinθ cosθ)/(sinθ cosθ) = 1 + secθ cosecθ$.",
        where="is acute and not $45°$",
    )


@chapter.family("mathematics.trigonometry.loading_ramp", CASE_STUDY, EASY, RATIOS)
def loading_ramp(r: Dice) -> WorkedQuestion:
    a, b, c = r.triple(30)
    need(a < b < 2.5 * a)
    rise, run, angle = dec(F(a, 10)), dec(F(b, 10)), elevation(a, b)
    return case(
        "Heavy boxes are easier to wheel up a slope than to lift, but a slope that is too steep is unsafe. A "
        "carpenter is making a straight ramp $AC$ from the level road at $C$ to the floor $A$ of a "
        f"{r.pick('lorry', 'warehouse', 'stage')}. The floor is {rise} m above the point $B$ of the road, and $BC$ is "
        f"{run} m. The ramp makes the angle $θ$ with the road, and the safety inspector asks for some of its ratios.",
        written(
            "Find the length of the ramp.",
            dec(F(c, 10)),
            f"$√({rise}^2 + {run}^2) = {dec(F(c, 10))}$.",
            check=hypot(a, b) / 10,
            show="{} m",
        ),
        written("Find $tanθ$.", F(a, b), f"$tanθ = {rise}/{run} = {F(a, b)}$.", check=value("tanθ", θ=angle)),
        written(
            "Find the value of $sinθ + cosθ$.",
            F(a + b, c),
            f"$sinθ = {F(a, c)}$ and $cosθ = {F(b, c)}$.",
            f"Their sum is ${F(a + b, c)}$.",
            check=value("sinθ + cosθ", θ=angle),
        ),
        written(
            "Find the value of $cosecθ + cotθ$.",
            F(c + b, a),
            f"$cosecθ = {F(c, a)}$ and $cotθ = {F(b, a)}$.",
            f"Their sum is ${F(c + b, a)}$.",
            check=value("cosecθ + cotθ", θ=angle),
        ),
        figure=Triangle(name="ABC", sides={"AB": f"{rise} m", "BC": f"{run} m"}, angles={"B": "90°", "C": "θ"}),
        given={"θ": angle},
    )
