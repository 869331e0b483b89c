"""The Baudhayana-Pythagoras theorem."""

import math

from papers.authoring.checks import area_of, length_of, near
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import around
from papers.authoring.sketches import angle, perimeter, rectangle, side, sketch
from papers.authoring.skills import CM, EITHER, FACT, METRES, Skills, ask
from papers.diagrams.shapes import apex

skills = Skills()


@skills.add("hypotenuse", FACT, EASY, "remember")
def hypotenuse(r: Dice) -> WorkedQuestion:
    a, b, c = r.triple(30)
    return ask(
        f"The shorter sides of a right triangle are {a} cm and {b} cm. Its hypotenuse is _____ cm.",
        c,
        [a + b, c * c, c + 1, c - 1],
        f"${a}^2 + {b}^2 = {c * c} = {c}^2$.",
        check=abs(complex(a, b)),
    )


@skills.add("which_is_a_right_triangle", MCQ, EASY, "understand")
def which_is_a_right_triangle(r: Dice) -> WorkedQuestion:
    a, b, c = sorted(r.triple(41))
    return ask(
        "Which three numbers are the sides of a right triangle?",
        (a, b, c),
        [(a + 1, b + 1, c + 1), (a, b, c + 1), (a + 2, b + 3, c + 2)],
        f"${a}^2 + {b}^2 = {c}^2$.",
        check=lambda x, y, z: near(math.hypot(x, y), z),
        show="{}, {}, {}",
    )


@skills.add("square_on_a_diagonal", FACT, MEDIUM, "understand")
def square_on_a_diagonal(r: Dice) -> WorkedQuestion:
    s = r(3, 15)
    return ask(
        f"A square has the side {s} cm. The square drawn on its diagonal has an area of _____ cm².",
        2 * s * s,
        [s * s, 4 * s * s, 2 * s, 3 * s * s],
        f"${s}^2 + {s}^2 = {2 * s * s}$: twice the first square.",
        check=area_of([0, complex(s, s), 2j * s, complex(-s, s)]),
    )


@skills.add("between_whole_numbers", MCQ, MEDIUM)
def between_whole_numbers(r: Dice) -> WorkedQuestion:
    a, b = r(3, 10), r(3, 10)
    low = math.isqrt(a * a + b * b)
    need(low * low != a * a + b * b)
    return ask(
        f"The shorter sides of a right triangle are {a} and {b} units. Its hypotenuse lies between",
        (low, low + 1),
        [(low - 1, low), (low + 1, low + 2), (a + b, a + b + 1), (low - 2, low - 1)],
        f"Its square is {a * a + b * b}, which is between ${low}^2$ and ${low + 1}^2$.",
        check=lambda x, y: x < abs(complex(a, b)) < y,
        show="{} and {}",
    )


@skills.add("height_reached_by_a_ladder", EITHER, EASY)
def height_reached_by_a_ladder(r: Dice) -> WorkedQuestion:
    a, b, c = sorted(r.triple(17))
    return ask(
        f"A ladder {c} m long leans on an upright wall, with its foot {a} m from the wall on level ground. How high "
        "does it reach?",
        b,
        [c - a, c + a, *around(b)],
        f"The square of the height is ${c}^2 - {a}^2 = {b * b}$.",
        f"So it reaches {b} m.",
        check=lambda v: near(math.hypot(a, v), c),
        show=METRES,
    )


@skills.add("short_cut", EITHER, EASY)
def short_cut(r: Dice) -> WorkedQuestion:
    a, b, c = (10 * n for n in r.triple(17))
    return ask(
        f"A field is a rectangle {max(a, b)} m by {min(a, b)} m. How much shorter is the walk along its diagonal than "
        "along two sides?",
        a + b - c,
        [c, a + b, *around(a + b - c, 10)],
        f"The diagonal is $√({a}^2 + {b}^2) = {c}$ m.",
        f"${a + b} - {c} = {a + b - c}$ m.",
        check=length_of(rectangle(a, b)[:3]) - abs(complex(a, b)),
        show=METRES,
    )


@skills.add("side_of_a_rhombus", EITHER, MEDIUM)
def side_of_a_rhombus(r: Dice) -> WorkedQuestion:
    a, b, c = r.triple(25)
    return ask(
        f"The diagonals of a rhombus are {2 * a} cm and {2 * b} cm. Find its side.",
        c,
        [2 * c, a + b, 4 * c],
        f"They bisect each other at right angles, into {a} cm and {b} cm.",
        f"$√({a}^2 + {b}^2) = {c}$ cm.",
        check=perimeter([a, b * 1j, -a, -b * 1j]) / 4,
        show=CM,
    )


@skills.add("tree_broken_by_a_storm", SHORT, MEDIUM)
def tree_broken_by_a_storm(r: Dice) -> WorkedQuestion:
    a, b, c = r.triple(17)
    return written(
        f"An upright tree breaks {a} m above the ground. Its top touches the level ground {b} m from its foot, with "
        "the broken part still joined to the stump. How tall was the tree?",
        a + c,
        "The broken part is the hypotenuse of a right triangle.",
        f"$√({a}^2 + {b}^2) = {c}$ m.",
        f"${a} + {c} = {a + c}$ m.",
        check=length_of([0, a * 1j, b]),
        show=METRES,
    )


@skills.add("wire_between_poles", SHORT, HARD)
def wire_between_poles(r: Dice) -> WorkedQuestion:
    (a, b, c), short = r.triple(17), r(4, 9)
    at = {"A": short * 1j, "B": 0j, "C": complex(b), "D": complex(b, short + a)}
    return written(
        f"Two upright poles AB and DC, {short} m and {short + a} m tall, stand {b} m apart on level ground. How long "
        "is a straight wire between their tops?",
        c,
        f"One top is {a} m higher than the other.",
        f"So the wire is the hypotenuse of a right triangle with sides of {a} m and {b} m.",
        f"$√({a * a} + {b * b}) = {c}$ m.",
        check=side(at, "AD"),
        show=METRES,
        figure=sketch(at, "ABCDA", lengths={"AB": f"{short} m", "BC": f"{b} m", "CD": f"{short + a} m"}),
    )


@skills.add("two_right_triangles", LONG, HARD)
def two_right_triangles(r: Dice) -> WorkedQuestion:
    h, (p, c), (q, b) = r.pick(
        (12, (5, 13), (9, 15)),
        (12, (9, 15), (16, 20)),
        (8, (6, 10), (15, 17)),
        (15, (8, 17), (20, 25)),
        (24, (7, 25), (10, 26)),
        (24, (10, 26), (18, 30)),
    )
    at = {"A": h * 1j, "B": complex(-p), "C": complex(q), "D": 0j}
    right = c * c + b * b == (p + q) ** 2
    return written(
        f"In $△ABC$, AD is perpendicular to BC, with D between B and C. AB = {c} cm, BD = {p} cm and AC = {b} cm.\n"
        "(a) Find AD.\n(b) Find DC, and the perimeter of $△ABC$.\n(c) Is $∠BAC$ a right angle? Give the reason.",
        (h, q, b + c + p + q, "Yes" if right else "No"),
        f"(a) $AD = √({c}^2 - {p}^2) = {h}$ cm.",
        f"(b) $DC = √({b}^2 - {h}^2) = {q}$ cm.",
        f"The perimeter is ${c} + {b} + {p + q} = {b + c + p + q}$ cm.",
        f"(c) $AB^2 + AC^2 = {c * c + b * b}$ and $BC^2 = {(p + q) ** 2}$.",
        "It is a right angle exactly when these are equal.",
        check=(
            apex(p + q, c, b).imag,
            side(at, "DC"),
            perimeter([at[name] for name in "ABC"]),
            "Yes" if near(angle(at, "BAC"), 90) else "No",
        ),
        show="(a) {} cm (b) {} cm; {} cm (c) {}",
        figure=sketch(at, "ABCA AD", angles={"ADC": "90°"}, lengths={"AB": f"{c} cm", "AC": f"{b} cm"}),
        given=at,
    )
