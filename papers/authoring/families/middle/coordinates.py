"""Points of the coordinate plane."""

import math
from fractions import Fraction as F

from papers.authoring.checks import area_of, length_of, near
from papers.authoring.family import (
    CASE_STUDY,
    EASY,
    HARD,
    LONG,
    MCQ,
    MEDIUM,
    SHORT,
    Dice,
    WorkedQuestion,
    case,
    written,
)
from papers.authoring.numbers import around, dec
from papers.authoring.skills import EITHER, FACT, METRES, WORDS, Skills, ask
from papers.blueprints.model import listed
from papers.diagrams.canvas import bearing
from papers.diagrams.graphs import Plane

skills = Skills()
POINT = "$({}, {})$"


def _quadrant(x: float, y: float) -> str:
    return ("I", "II", "III", "IV")[int(bearing(complex(x, y)) % 360 // 90)]


@skills.add("which_quadrant", FACT, EASY, "remember")
def which_quadrant(r: Dice) -> WorkedQuestion:
    x, y = r.signed(1, 9), r.signed(1, 9)
    found = {(True, True): "I", (False, True): "II", (False, False): "III", (True, False): "IV"}[x > 0, y > 0]
    return ask(
        f"The point $({x}, {y})$ lies in quadrant _____.",
        found,
        ["I", "II", "III", "IV"],
        f"It is to the {'right' if x > 0 else 'left'} of the origin, and {'above' if y > 0 else 'below'} it.",
        check=_quadrant(x, y),
        show=WORDS,
    )


@skills.add("point_on_an_axis", MCQ, EASY, "understand")
def point_on_an_axis(r: Dice) -> WorkedQuestion:
    n, (axis, way, direction) = (
        r(2, 9),
        r.pick(("y", "below", -1j), ("y", "above", 1j), ("x", "to the left of", -1 + 0j)),
    )
    found = (round(n * direction.real), round(n * direction.imag))
    return ask(
        f"Which point is on the ${axis}$-axis, {n} units {way} the origin?",
        found,
        [(0, n), (0, -n), (n, 0), (-n, 0)],
        f"On the ${axis}$-axis, the other coordinate is 0.",
        check=lambda x, y: complex(x, y) == n * direction,
        show=POINT,
    )


@skills.add("distance_to_an_axis", FACT, EASY, "understand")
def distance_to_an_axis(r: Dice) -> WorkedQuestion:
    x, y, axis = -r(2, 9), r.signed(2, 9), r.pick("x", "y")
    found, other = (abs(y), abs(x)) if axis == "x" else (abs(x), abs(y))
    return ask(
        f"The distance of the point $({x}, {y})$ from the ${axis}$-axis is _____ units.",
        found,
        [other, -found, found + other],
        "It is the size of the other coordinate.",
        check=math.dist((x, y), (x, 0) if axis == "x" else (0, y)),
    )


@skills.add("reading_a_point", MCQ, EASY, "understand")
def reading_a_point(r: Dice) -> WorkedQuestion:
    x, y = r.signed(1, 4), r.signed(1, 4)
    return ask(
        "What are the coordinates of P in the figure?",
        (x, y),
        [(y, x), (-x, y), (x, -y)],
        "Read across first, and then up or down.",
        check=lambda a, b: complex(a, b) == x + y * 1j,
        show=POINT,
        figure=Plane(x=(-5, 5), y=(-5, 5), points={"P": (x, y)}),
        spoken=(
            f"P is {abs(x)} to the {'right' if x > 0 else 'left'} of the origin, and {abs(y)} "
            f"{'up' if y > 0 else 'down'}. What are its coordinates?"
        ),
    )


@skills.add("mirror_image", EITHER, MEDIUM)
def mirror_image(r: Dice) -> WorkedQuestion:
    x, y, axis = r.signed(1, 8), r.signed(1, 8), r.pick("x", "y")
    found = (x, -y) if axis == "x" else (-x, y)
    image = complex(x, y).conjugate() * (1 if axis == "x" else -1)
    return ask(
        f"Find the mirror image of $({x}, {y})$ in the ${axis}$-axis.",
        found,
        [(x, -y), (-x, y), (-x, -y), (y, x)],
        f"The ${axis}$-coordinate stays, and the other changes sign: $({found[0]}, {found[1]})$.",
        check=(image.real, image.imag),
        show=POINT,
    )


@skills.add("equal_ordered_pairs", EITHER, MEDIUM)
def equal_ordered_pairs(r: Dice) -> WorkedQuestion:
    x, y, a, b = r.signed(1, 7), r.signed(1, 7), r(2, 6), r(1, 6)
    return ask(
        f"The points $(x + {a}, {y - b})$ and $({x + a}, y - {b})$ are the same. Find $(x, y)$.",
        (x, y),
        [(x + 2 * a, y - 2 * b), (y, x), (x + a, y - b)],
        f"$x + {a} = {x + a}$, so $x = {x}$.",
        f"$y - {b} = {y - b}$, so $y = {y}$.",
        check=lambda p, q: (p + a, y - b) == (x + a, q - b),
        show=POINT,
        given={"x": x, "y": y},
    )


@skills.add("along_a_grid_line", EITHER, EASY)
def along_a_grid_line(r: Dice) -> WorkedQuestion:
    a, b, y = -r(1, 8), r(2, 9), r.signed(1, 6)
    return ask(
        f"Find the distance between $A({a}, {y})$ and $B({b}, {y})$.",
        b - a,
        [abs(a + b), b, *around(b - a)],
        "They have the same ordinate, so AB is parallel to the $x$-axis.",
        f"${b} - ({a}) = {b - a}$ units.",
        check=math.dist((a, y), (b, y)),
        show="{} units",
    )


@skills.add("fourth_corner", SHORT, MEDIUM)
def fourth_corner(r: Dice) -> WorkedQuestion:
    left, right, low, high = -r(1, 4), r(2, 5), -r(1, 4), r(1, 4)
    points = {"A": (left, low), "B": (right, low), "C": (right, high), "D": (left, high)}
    return written(
        f"Plot $A({left}, {low})$, $B({right}, {low})$ and $C({right}, {high})$. Find the point D that makes ABCD a "
        "rectangle, and find its area.",
        (left, high, (right - left) * (high - low)),
        "The three points plotted.",
        f"D is above A and level with C, at $({left}, {high})$.",
        f"${right - left} × {high - low} = {(right - left) * (high - low)}$ square units.",
        check=lambda x, y, area: (
            complex(x, y) == complex(left, low) + complex(right, high) - complex(right, low)
            and near(area, area_of([complex(*p) for p in points.values()]))
        ),
        show="$D({}, {})$; {} square units",
        answer_figure=Plane(x=(-5, 6), y=(-5, 5), points={**points}, joins=["ABCDA"]),
    )


@skills.add("triangle_on_an_axis", SHORT, HARD)
def triangle_on_an_axis(r: Dice) -> WorkedQuestion:
    a, b, x, y = -r(1, 4), r(2, 5), r.signed(1, 3), r.signed(2, 5)
    points = {"A": (a, 0), "B": (b, 0), "C": (x, y)}
    return written(
        f"Plot $A({a}, 0)$, $B({b}, 0)$ and $C({x}, {y})$, and find the area of $△ABC$.",
        dec(F((b - a) * abs(y), 2)),
        "The three points plotted and joined.",
        f"The base AB is {b - a} units, and the height is {abs(y)} units.",
        f"$1/2 × {b - a} × {abs(y)} = {dec(F((b - a) * abs(y), 2))}$ square units.",
        check=area_of([complex(*p) for p in points.values()]),
        show="{} square units",
        answer_figure=Plane(x=(-5, 6), y=(-6, 6), points={**points}, joins=["ABCA"]),
    )


@skills.add("naming_a_plotted_shape", LONG, MEDIUM)
def naming_a_plotted_shape(r: Dice) -> WorkedQuestion:
    left, right, inset, low, high = -r(3, 5), r(3, 5), r(1, 2), -r(1, 3), r(2, 4)
    points = {"A": (left, low), "B": (right, low), "C": (right - inset, high), "D": (left + inset, high)}
    long, short = right - left, right - left - 2 * inset
    area = (long + short) * (high - low) // 2
    return written(
        f"(a) Plot {listed([f'${name}({x}, {y})$' for name, (x, y) in points.items()])}, and say in which quadrant "
        "each lies.\n(b) What kind of quadrilateral is ABCD?\n(c) Find its area.",
        area,
        "(a) The four points plotted.",
        "A is in III, B in IV, C in I and D in II.",
        "(b) A trapezium: only AB and DC are parallel.",
        f"(c) They are {long} and {short} units long, and {high - low} units apart.",
        f"$1/2 × {long + short} × {high - low} = {area}$ square units.",
        check=area_of([complex(*p) for p in points.values()]),
        show="(c) {} square units",
        answer_figure=Plane(x=(-6, 6), y=(-4, 5), points={**points}, joins=["ABCDA"]),
    )


@skills.add("map_of_a_village", CASE_STUDY, EASY)
def map_of_a_village(r: Dice) -> WorkedQuestion:
    left, right, low, high = -r(2, 5), r(2, 5), -r(1, 4), r(2, 4)
    points = {"S": (left, high), "H": (right, high), "M": (right, low)}
    story = (
        "The panchayat of a village has drawn a map on a grid, to plan where to lay water pipes. Two straight roads "
        "are its axes, and they cross at the water tank O. One unit is 100 m. S is the school, H the health centre "
        "and M the market."
    )
    wide, tall = right - left, high - low
    return case(
        f"{story} The figure shows the map.",
        written(
            "Write the coordinates of the school.",
            (left, high),
            "Read across, and then up.",
            check=points["S"],
            show=POINT,
        ),
        written(
            "In which quadrant is the market?",
            "IV",
            "It is to the right of O, and below it.",
            check=_quadrant(*points["M"]),
            show=WORDS,
        ),
        written(
            "A pipe runs straight from S to H, and then straight to M. Find its length in metres.",
            100 * (wide + tall),
            f"SH is {wide} units and HM is {tall} units.",
            f"${wide + tall} × 100 = {100 * (wide + tall)}$ m.",
            check=100 * length_of([complex(*p) for p in points.values()]),
            show=METRES,
        ),
        written(
            "A library L is to make SHML a rectangle. Find its coordinates, and the area of SHML in square units.",
            (left, low, wide * tall),
            f"L is below S and level with M, at $({left}, {low})$.",
            f"${wide} × {tall} = {wide * tall}$.",
            check=(points["S"][0], points["M"][1], 2 * area_of([complex(*p) for p in points.values()])),
            show="$({}, {})$; {}",
        ),
        figure=Plane(x=(-6, 6), y=(-5, 5), points={**points}),
        spoken=(
            f"{story} S is {-left} units west and {high} north of O. H is {right} east and {high} north. M is {right} "
            f"east and {-low} south. East is the positive $x$ direction, and north the positive $y$ direction."
        ),
    )
