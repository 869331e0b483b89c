"""Circles, squares and rectangles with ruler and compass."""

import math
from fractions import Fraction as F

from papers.authoring.checks import area_of, near, root_between
from papers.authoring.family import (
    EASY,
    HARD,
    LONG,
    MCQ,
    MEDIUM,
    SHORT,
    VERY_SHORT,
    Dice,
    WorkedQuestion,
    need,
    written,
)
from papers.authoring.numbers import around, dec
from papers.authoring.sketches import Points, angle, perimeter, rectangle, side, sketch
from papers.authoring.skills import CM, EITHER, FACT, WORDS, Skills, ask
from papers.diagrams.canvas import arc, polar
from papers.diagrams.shapes import apex

skills = Skills()


def _named(a: float, b: float) -> Points:
    return dict(zip("ABCD", rectangle(a, b), strict=True))


@skills.add("opening_the_compass", FACT, EASY, "understand")
def opening_the_compass(r: Dice) -> WorkedQuestion:
    across = r(5, 15)
    return ask(
        f"To draw a circle that is {across} cm across, a compass is opened to _____ cm.",
        dec(F(across, 2)),
        [across, 2 * across, dec(F(across, 4))],
        "The opening is the radius, which is half of the distance across.",
        check=lambda v: near(abs(polar(v, 0) - polar(v, 180)), across),
    )


@skills.add("wave_of_half_circles", FACT, MEDIUM)
def wave_of_half_circles(r: Dice) -> WorkedQuestion:
    halves, radius = r(2, 4), r(2, 5)
    return ask(
        f"A wave is drawn as {halves} equal half circles, end to end along a line {2 * halves * radius} cm long. Each "
        "has a radius of _____ cm.",
        radius,
        [2 * radius, halves * radius, *around(radius)],
        f"Each is {2 * radius} cm across, and the radius is half of that.",
        check=lambda v: sum([v, v] * halves) == 2 * halves * radius,
    )


@skills.add("naming_a_rectangle", MCQ, EASY, "understand")
def naming_a_rectangle(r: Dice) -> WorkedQuestion:
    a, b, c, d = list(r.pick("ABCD", "PQRS", "KLMN", "WXYZ"))
    at = dict(zip((a, b, c, d), rectangle(2, 1), strict=True))
    return ask(
        f"Which of these is not a name for the rectangle {a}{b}{c}{d}?",
        r.pick(a + c + b + d, a + b + d + c, b + d + a + c),
        [b + c + d + a, d + c + b + a, c + b + a + d],
        "A name must take the corners in order round the rectangle.",
        check=lambda name: not near(perimeter([at[letter] for letter in name]), 6),
        show=WORDS,
    )


@skills.add("diagonal_splits_a_corner", FACT, EASY)
def diagonal_splits_a_corner(r: Dice) -> WorkedQuestion:
    size = r(20, 70, 5)
    need(size != 45)
    return ask(
        f"A diagonal of a rectangle splits a corner into two angles. If one is {size}°, the other is _____ degrees.",
        90 - size,
        [size, 180 - size, 45],
        f"$90 - {size} = {90 - size}$.",
        check=angle(_named(1, math.tan(math.radians(size))), "CAD"),
    )


@skills.add("rectangle_of_squares", EITHER, MEDIUM)
def rectangle_of_squares(r: Dice) -> WorkedQuestion:
    count, s = r(2, 4), r(3, 7)
    return ask(
        f"A rectangle {count * s} cm long is to be made of {count} identical squares in a row. Find its breadth and "
        "its perimeter.",
        (s, 2 * s * (count + 1)),
        [(s, 4 * s * count), (s, s * (count + 1)), (2 * s, 2 * s * (count + 2))],
        f"The breadth is the side of a square: ${count * s} ÷ {count} = {s}$ cm.",
        f"$2 × ({count * s} + {s}) = {2 * s * (count + 1)}$ cm.",
        check=lambda b, p: (
            near(area_of(rectangle(count * s, b)), count * b * b) and near(perimeter(rectangle(count * s, b)), p)
        ),
        show="{} cm and {} cm",
    )


@skills.add("square_in_the_middle", EITHER, HARD, "analyse")
def square_in_the_middle(r: Dice) -> WorkedQuestion:
    s, gap = r(3, 7), r(2, 4)
    return ask(
        f"The largest possible square is drawn inside a rectangle {s + 2 * gap} cm by {s} cm, with the same centre. "
        "How far is it from each short side of the rectangle?",
        gap,
        [2 * gap, s, s + gap, 1],
        f"The side of the square is {s} cm, which leaves {2 * gap} cm of the length.",
        f"Half of that is on each side: {gap} cm.",
        check=lambda v: near(v + s / 2, (s + 2 * gap) / 2),
        show=CM,
    )


@skills.add("two_circles_in_a_row", VERY_SHORT, EASY)
def two_circles_in_a_row(r: Dice) -> WorkedQuestion:
    a, b = r.distinct(2, 2, 6)
    return written(
        f"Draw a segment AB of {a + b} cm. Draw a circle of radius {a} cm with centre A. Then draw the circle with "
        "centre B that just touches it from outside. What is the radius of the second circle?",
        b,
        "The segment and both circles, drawn with a compass.",
        f"${a + b} - {a} = {b}$ cm.",
        check=min(abs(a + b - point) for point in arc(0, a)),
        show=CM,
        answer_figure=sketch({"A": 0j, "B": complex(a + b)}, "AB", circles=[("A", a), ("B", b)]),
    )


@skills.add("constructing_a_square", SHORT, EASY)
def constructing_a_square(r: Dice) -> WorkedQuestion:
    s = r(4, 8)
    diagonal = round(s * 1.4142, 1)
    return written(
        f"Construct a square ABCD of side {s} cm. Measure its two diagonals.",
        diagonal,
        f"AB = {s} cm, with perpendiculars at A and B.",
        f"D and C marked {s} cm along them, and joined.",
        f"The diagonals are equal: about {diagonal} cm (allow 2 mm).",
        check=round(side(_named(s, s), "AC"), 1),
        show="About {} cm each",
        answer_figure=sketch(_named(s, s), "ABCDA", dashed=["AC", "BD"], lengths={"AB": f"{s} cm"}),
    )


@skills.add("point_at_equal_distances", SHORT, MEDIUM)
def point_at_equal_distances(r: Dice) -> WorkedQuestion:
    base, reach = r(4, 7), r(4, 6)
    need(2 * reach > base + 1)
    at = {"A": apex(base, reach, reach), "B": 0j, "C": complex(base)}
    height = round(math.sqrt(reach**2 - base**2 / 4), 1)
    return written(
        f"Draw BC = {base} cm. With a compass, find a point A that is {reach} cm from both B and C. Measure how far A "
        "is from the middle of BC.",
        height,
        f"BC drawn, and an arc of radius {reach} cm from B.",
        "An arc of the same radius from C, cutting the first at A.",
        f"A is about {height} cm from the middle of BC (allow 2 mm).",
        check=round(abs(at["A"] - base / 2), 1),
        show="About {} cm",
        answer_figure=sketch(at, "ABCA", lengths={"AB": f"{reach} cm", "AC": f"{reach} cm", "BC": f"{base} cm"}),
    )


@skills.add("rectangle_from_a_diagonal", LONG, HARD)
def rectangle_from_a_diagonal(r: Dice) -> WorkedQuestion:
    a, d = r(4, 8), r(6, 10)
    need(d > a + 1, d < 2 * a)
    b = math.sqrt(d * d - a * a)
    return written(
        f"Construct a rectangle ABCD in which AB = {a} cm and the diagonal AC = {d} cm. Write your steps, and measure "
        "BC.",
        round(b, 1),
        f"Draw AB = {a} cm.",
        "Draw the perpendicular to AB at B.",
        f"With centre A and radius {d} cm, cut it at C.",
        "Draw perpendiculars to AB at A and to BC at C. They meet at D.",
        f"BC is about {round(b, 1)} cm (allow 2 mm).",
        check=round(root_between(lambda y: abs(complex(a, y)) - d, 0, d), 1),
        show="About {} cm",
        answer_figure=sketch(_named(a, b), "ABCDA", dashed=["AC"], lengths={"AB": f"{a} cm", "AC": f"{d} cm"}),
    )
