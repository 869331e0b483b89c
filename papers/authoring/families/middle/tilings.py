"""Bisectors and angles by compass, and tilings."""

import math
from fractions import Fraction as F
from itertools import product

from papers.authoring.checks import crossing
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import around, dec
from papers.authoring.sketches import perimeter, rays, regular, sketch
from papers.authoring.skills import CM, EITHER, FACT, Skills, ask
from papers.diagrams.canvas import bearing, polar
from papers.diagrams.geometry import angle_at
from papers.diagrams.shapes import apex

skills = Skills()


@skills.add("bisecting_again", FACT, EASY, "understand")
def bisecting_again(r: Dice) -> WorkedQuestion:
    start, times = r.pick(60, 90, 120, 180), r(1, 2)
    return ask(
        f"An angle of {start}° is bisected{', and one half is bisected again' if times > 1 else ''}. The smallest "
        "angle made is _____ degrees.",
        dec(F(start, 2**times)),
        [dec(F(start, k)) for k in (2, 4, 3, 8)],
        "Each bisection halves the angle.",
        check=bearing(polar(1, start) ** (0.5**times)),
    )


@skills.add("on_the_perpendicular_bisector", FACT, EASY, "understand")
def on_the_perpendicular_bisector(r: Dice) -> WorkedQuestion:
    length, reach = r(6, 12, 2), r(7, 11)
    need(length != reach)
    return ask(
        f"P lies on the perpendicular bisector of a segment AB of {length} cm. If PA = {reach} cm, then PB is _____ "
        "cm.",
        reach,
        [length // 2, length, 2 * reach, reach + length],
        "Every point of the perpendicular bisector is equally far from A and B.",
        check=abs(complex(length / 2, math.sqrt(reach**2 - length**2 / 4)) - length),
    )


@skills.add("tiles_round_a_point", FACT, MEDIUM)
def tiles_round_a_point(r: Dice) -> WorkedQuestion:
    name, sides = r.pick(("equilateral triangles", 3), ("squares", 4), ("regular hexagons", 6))
    corner = 180 - 360 // sides
    return ask(
        f"A {r.pick('floor', 'wall', 'courtyard')} is tiled with equal {name}, corner to corner. The number of tiles "
        "that meet at each corner is _____.",
        360 // corner,
        [3, 4, 6, 5],
        f"Each angle is {corner}°, and $360 ÷ {corner} = {360 // corner}$.",
        check=360 / angle_at(*regular(sides)[:3]),
    )


@skills.add("grid_for_dominoes", MCQ, MEDIUM, "analyse")
def grid_for_dominoes(r: Dice) -> WorkedQuestion:
    a, b, c = r(3, 9, 2), r(5, 11, 2), r(4, 10, 2)
    return ask(
        "Which grid of unit squares cannot be covered exactly by 2 × 1 tiles?",
        (a, b),
        [(a, c), (c, b), (c, c + 2)],
        "It has an odd number of squares, and each tile covers two.",
        check=lambda x, y: sum((-1) ** (i + j) for i in range(x) for j in range(y)) != 0,
        show="{} × {}",
    )


@skills.add("counting_dominoes", EITHER, EASY)
def counting_dominoes(r: Dice) -> WorkedQuestion:
    a, b = r(4, 12, 2), r(3, 9)
    return ask(
        f"How many 2 × 1 tiles cover a grid of {a} × {b} unit squares?",
        a * b // 2,
        [a * b, a + b, *around(a * b // 2, 2)],
        f"The grid has ${a} × {b} = {a * b}$ squares.",
        f"Each tile covers two: ${a * b} ÷ 2 = {a * b // 2}$.",
        check=len(list(product(range(0, a, 2), range(b)))),
    )


@skills.add("hexagon_in_a_circle", EITHER, MEDIUM)
def hexagon_in_a_circle(r: Dice) -> WorkedQuestion:
    radius = r(3, 9)
    return ask(
        f"A compass opened to {radius} cm draws a circle, and then steps round it, marking six points. Find the "
        "perimeter of the hexagon that joins them.",
        6 * radius,
        [3 * radius, 12 * radius, 4 * radius],
        "Each side is one step of the compass, and so equals the radius.",
        f"$6 × {radius} = {6 * radius}$ cm.",
        check=radius * perimeter(regular(6)),
        show=CM,
    )


@skills.add("corners_removed", SHORT, HARD, "analyse")
def corners_removed(r: Dice) -> WorkedQuestion:
    n = r(4, 10, 2)
    left = [(x + y) % 2 for x, y in product(range(n), repeat=2) if (x, y) not in ((0, 0), (n - 1, n - 1))]
    return written(
        f"A board of {n} × {n} squares is coloured like a chessboard. Two opposite corner squares, both white, are "
        "removed. How many squares of each colour remain? Can 2 × 1 tiles cover them exactly? Explain.",
        (n * n // 2 - 2, n * n // 2),
        f"There remain {n * n // 2 - 2} white and {n * n // 2} black squares.",
        "Every tile covers one white square and one black square.",
        "So the tiles cannot cover unequal numbers of them.",
        check=(left.count(0), left.count(1)),
        show="{} white and {} black; no",
    )


@skills.add("constructing_a_bisector", SHORT, EASY)
def constructing_a_bisector(r: Dice) -> WorkedQuestion:
    length = F(r(54, 96, 2), 10)
    top = apex(float(length), float(length) * 0.7, float(length) * 0.7)
    at = {"A": 0j, "B": complex(length), "P": top, "Q": top.conjugate(), "M": complex(length / 2)}
    return written(
        f"Draw AB = {dec(length)} cm. With ruler and compass, construct its perpendicular bisector, meeting it at M. "
        "Measure AM.",
        dec(length / 2),
        "Arcs of one radius, more than half of AB, drawn from A and from B.",
        "Their crossings P and Q joined, cutting AB at M.",
        f"AM = {dec(length / 2)} cm.",
        check=crossing(at["A"], at["B"], at["P"], at["Q"]).real,
        show=CM,
        answer_figure=sketch(at, "AB PQ", angles={"PMB": "90°"}),
    )


@skills.add("constructing_an_angle", LONG, MEDIUM)
def constructing_an_angle(r: Dice) -> WorkedQuestion:
    found, low, high, how = r.pick(
        (45, 0, 90, "OA and OC"),
        (75, 60, 90, "OB and OC"),
        (30, 0, 60, "OA and OB"),
        (105, 90, 120, "OC and the 120° ray"),
    )
    at = rays(A=0, B=60, C=90, D=found)
    return written(
        "With ruler and compass only, construct on a ray OA the angles $∠AOB = 60°$ and $∠AOC = 90°$, on the same "
        f"side. Then construct $∠AOD = {found}°$. Explain why your first angle is 60°, and say which two rays OD lies "
        "halfway between.",
        found,
        "An arc from O, cut by an arc of the same radius from where it meets OA, gives OB.",
        "Those two points and O make an equilateral triangle, so the angle is 60°.",
        "A second step along the arc gives 120°, and bisecting between 60° and 120° gives OC.",
        f"Bisecting between {how} gives OD.",
        f"$({low}° + {high}°) ÷ 2 = {found}°$.",
        check=bearing(polar(1, low) + polar(1, high)),
        show="$∠AOD = {}°$",
        answer_figure=sketch(at, "AOB COD"),
    )
