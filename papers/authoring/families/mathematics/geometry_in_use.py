"""Further questions on triangles and coordinates."""

import math
from fractions import Fraction as F

from papers.authoring.checks import crossing, elevation, near, parallel
from papers.authoring.family import (
    ASSERTION,
    EASY,
    HARD,
    MCQ,
    MEDIUM,
    SHORT,
    VERY_SHORT,
    Chapter,
    Dice,
    WorkedQuestion,
    assertion,
    mcq,
    need,
    written,
)
from papers.authoring.numbers import dec, surd
from papers.authoring.sketches import angle, side, sketch
from papers.diagrams.canvas import polar
from papers.diagrams.shapes import apex

from .coordinate_geometry import DISTANCE, MIDDLE, PAIR, SECTION
from .triangles import BPT, SIMILARITY

triangles, coordinates = Chapter("Triangles"), Chapter("Coordinate Geometry")


@triangles.family("mathematics.triangles.enlarged_photograph", MCQ, EASY, SIMILARITY)
def enlarged_photograph(r: Dice) -> WorkedQuestion:
    (a, b), k = r.pick((4, 6), (6, 8), (8, 10), (10, 14)), F(r(3, 7, 2), 2)
    return mcq(
        f"A triangular logo has a base of {a} cm and a height of {b} cm. It is enlarged to a similar logo with a base "
        f"of {a * k} cm. The new height is",
        b * k,
        [b + a * k - a, a * k, b * k + a, 2 * b * k],
        f"Every length is multiplied by {dec(k)}.",
        check=lambda v: near(elevation(v, a * k), elevation(b, a)),
        show="{} cm",
    )


@triangles.family("mathematics.triangles.which_sides_are_similar", MCQ, MEDIUM, SIMILARITY, "understand")
def which_sides_are_similar(r: Dice) -> WorkedQuestion:
    (a, b, c), k = r.pick((4, 5, 6), (3, 5, 7), (4, 6, 7), (5, 6, 8)), r(2, 4)
    return mcq(
        f"A triangle has sides of {a}, {b} and {c} cm. Which sides, in centimetres, make a triangle similar to it?",
        (k * a, k * b, k * c),
        [(a + k, b + k, c + k), (k * a, k * b, k * c - 1), (k * a + 1, k * b, k * c)],
        f"Each side is multiplied by {k}.",
        check=lambda x, y, z: near(apex(z, x, y) / z, apex(c, a, b) / c),
        show="{}, {}, {}",
    )


@triangles.family("mathematics.triangles.what_makes_them_similar", MCQ, HARD, SIMILARITY, "analyse")
def what_makes_them_similar(r: Dice) -> WorkedQuestion:
    a, b, k = r(3, 5), r(6, 8), r(2, 3)
    ours = {"A": polar(a, 70), "B": 0j, "C": complex(b)}
    theirs = {"D": polar(k * a, 70), "E": 0j, "F": complex(k * b)}
    return mcq(
        f"In $△ABC$ and $△DEF$, $AB = {a}$ cm, $BC = {b}$ cm, $DE = {k * a}$ cm and $EF = {k * b}$ cm. Which pair of "
        "equal angles makes the triangles similar by SAS?",
        ("B", "E"),
        [("A", "F"), ("C", "D"), ("B", "D")],
        "The equal angles must lie between the sides that are in proportion.",
        check=lambda p, q: near(angle(ours, p.join("ABC".replace(p, ""))), angle(theirs, q.join("DEF".replace(q, "")))),
        show="$∠{} = ∠{}$",
    )


@triangles.family("mathematics.triangles.side_from_a_shared_angle", VERY_SHORT, HARD, SIMILARITY, "analyse")
def side_from_a_shared_angle(r: Dice) -> WorkedQuestion:
    (m, n), k = r.pick((2, 3), (3, 4), (3, 5)), r(1, 3)
    at = {"C": 0j, "B": complex(-n * n * k), "D": complex(-m * m * k), "A": polar(m * n * k, 125)}
    return written(
        f"$D$ is on the side $BC$ of $△ABC$, and $∠ADC = ∠BAC$. If $CB = {n * n * k}$ cm and $CD = {m * m * k}$ cm, "
        "find $CA$.",
        m * n * k,
        "$∠C$ is common, so $△ADC ∼ △BAC$ by AA, and $CA/CB = CD/CA$.",
        f"$CA^2 = {n * n * k} × {m * m * k}$, so $CA = {m * n * k}$ cm.",
        check=lambda v: near(angle(at, "ADC"), angle(at, "BAC")) and near(side(at, "CA"), v),
        show="{} cm",
        figure=sketch(at, "ABCA AD"),
        given=at,
    )


@triangles.family("mathematics.triangles.rung_of_a_ladder", VERY_SHORT, MEDIUM, BPT)
def rung_of_a_ladder(r: Dice) -> WorkedQuestion:
    m, n, k, j = r(2, 4), r(3, 6), r(20, 30, 10), r(22, 28, 2)
    at = {"A": apex(20 * (m + n), (m + n) * k, (m + n) * j), "B": 0j, "C": complex(20 * (m + n))}
    at["D"] = at["A"] * n / (m + n)
    at["E"] = crossing(at["D"], at["D"] + 1, at["A"], at["C"])
    return written(
        "The legs AB and AC of an easel stand on a level floor BC. A level bar joins D on AB to E on AC. If AD = "
        f"{m * k} cm, DB = {n * k} cm and AC = {(m + n) * j} cm, find EC.",
        n * j,
        f"$DE ∥ BC$, so $AE : EC = {m * k} : {n * k}$.",
        f"$EC = {n}/{m + n} × {(m + n) * j} = {n * j}$ cm.",
        check=side(at, "EC"),
        show="{} cm",
        figure=sketch(at, "ABCA DE"),
        given=at,
    )


@triangles.family("mathematics.triangles.mirror_on_the_ground", SHORT, MEDIUM, SIMILARITY)
def mirror_on_the_ground(r: Dice) -> WorkedQuestion:
    eye, near_by, k = F(r(14, 17), 10), r(2, 3), r(4, 9)
    at = {
        "A": 1j * float(eye * k),
        "B": 0j,
        "M": complex(near_by * k),
        "D": complex(near_by * (k + 1)),
        "C": complex(near_by * (k + 1), eye),
    }
    return written(
        f"{r.name()} lays a small mirror M on level ground, {near_by * k} m from the foot B of a tree AB, and steps "
        f"back to D, {near_by} m beyond it. From there the top of the tree is seen in the mirror. The eye C is "
        f"{dec(eye)} m above D. Show that two triangles are similar, and find the height of the tree.",
        dec(eye * k),
        "$∠AMB = ∠CMD$ by the law of reflection, and the angles at B and D are right angles.",
        "So $△ABM ∼ △CDM$, by AA, and $AB/CD = BM/DM$.",
        f"$AB = {dec(eye)} × {near_by * k}/{near_by} = {dec(eye * k)}$ m.",
        check=crossing(at["C"].conjugate(), at["M"], 0, 1j).imag,
        show="{} m",
        answer_figure=sketch(at, "ABDC", dashed=["AMC"]),
        given=at,
    )


@coordinates.family("mathematics.coordinate_geometry.within_range_of_a_mast", MCQ, MEDIUM, DISTANCE)
def within_range_of_a_mast(r: Dice) -> WorkedQuestion:
    a, b, c = r.triple(17)
    return mcq(
        f"A radio mast at the origin reaches {c} km, and a unit is 1 km. Which village is exactly at the edge of its "
        "range?",
        (-a, b),
        [(a + 1, b - 1) if b != a + 1 else (a + 2, b), (c, -a), (-a, b - 1)],
        f"$√({a}^2 + {b}^2) = {c}$.",
        check=lambda x, y: near(math.hypot(x, y), c),
        show=PAIR,
    )


@coordinates.family("mathematics.coordinate_geometry.fourth_corner_of_a_parallelogram", MCQ, MEDIUM, MIDDLE)
def fourth_corner_of_a_parallelogram(r: Dice) -> WorkedQuestion:
    a, b, c = complex(-r(1, 4), r(0, 2)), complex(r(2, 5), -r(1, 3)), complex(r(6, 9), r(3, 6))

    def pair(point: complex) -> tuple[int, int]:
        return round(point.real), round(point.imag)

    return mcq(
        f"Three corners of a parallelogram $ABCD$ are $A{pair(a)}$, $B{pair(b)}$ and $C{pair(c)}$. Then $D$ is",
        pair(a + c - b),
        [pair(a + b - c), pair(b + c - a), pair(a + b + c)],
        "The diagonals $AC$ and $BD$ have the same mid-point.",
        check=lambda x, y: parallel(complex(x, y) - a, c - b) and parallel(complex(x, y) - c, a - b),
        show=PAIR,
    )


@coordinates.family("mathematics.coordinate_geometry.ends_on_the_axes", MCQ, HARD, MIDDLE, "analyse")
def ends_on_the_axes(r: Dice) -> WorkedQuestion:
    x, y = r.signed(2, 7), r.signed(2, 7)
    need(abs(x) != abs(y))
    return mcq(
        f"A segment has one end on the $x$-axis and the other on the $y$-axis. Its mid-point is $({x}, {y})$. The end "
        "on the $x$-axis is",
        (2 * x, 0),
        [(x, 0), (2 * y, 0), (0, 2 * y)],
        "The other end has the abscissa 0, so this one's is twice that of the mid-point.",
        check=lambda p, q: q == 0 and (2 * complex(x, y) - complex(p, q)).real == 0,
        show=PAIR,
    )


@coordinates.family("mathematics.coordinate_geometry.quarter_of_the_way", MCQ, EASY, SECTION)
def quarter_of_the_way(r: Dice) -> WorkedQuestion:
    x, y, p, q = r(-4, 3), r(-4, 3), r(1, 3), r.signed(1, 3)
    return mcq(
        f"A drone flies straight from $({x}, {y})$ to $({x + 4 * p}, {y + 4 * q})$. A quarter of the way along, it is "
        "at",
        (x + p, y + q),
        [(x + 2 * p, y + 2 * q), (x + 3 * p, y + 3 * q), (p, q), (x - p, y - q)],
        "That point divides the path in the ratio $1 : 3$.",
        check=((3 * x + (x + 4 * p)) / 4, (3 * y + (y + 4 * q)) / 4),
        show=PAIR,
    )


@coordinates.family("mathematics.coordinate_geometry.mid_point_claim", ASSERTION, EASY, MIDDLE, "understand")
def mid_point_claim(r: Dice) -> WorkedQuestion:
    x, y, p, q = r(1, 6), r(1, 6), r(1, 4), r(2, 5)
    need(x != y or p != q)
    return assertion(
        r,
        f"The mid-point of the segment from $({x - p}, {y - q})$ to $({x + p}, {y + q})$ is $({{}}, {{}})$.",
        (x, y),
        (p, q),
        f"The averages of the coordinates are {x} and {y}.",
        check=lambda a, b: (
            near(math.dist((a, b), (x - p, y - q)), math.hypot(p, q))
            and near(math.dist((a, b), (x + p, y + q)), math.hypot(p, q))
        ),
        because="Each coordinate of a mid-point is half the sum of those of the ends.",
        aside="Every point on the perpendicular bisector of a segment is equally far from its ends.",
        false="Each coordinate of a mid-point is half the difference of those of the ends.",
    )


@coordinates.family("mathematics.coordinate_geometry.length_of_a_median", VERY_SHORT, MEDIUM, MIDDLE)
def length_of_a_median(r: Dice) -> WorkedQuestion:
    (a, b, c), x, y, p, q = r.triple(13), r(-2, 3), r(-2, 3), r(2, 4), -r(1, 3)
    return written(
        f"A triangle has the vertices $A({x + a}, {y + b})$, $B({x - p}, {y - q})$ and $C({x + p}, {y + q})$. Find "
        "the length of its median from $A$.",
        c,
        f"The mid-point of $BC$ is $({x}, {y})$.",
        f"The median is $√({a}^2 + {b}^2) = {c}$ units.",
        check=math.sqrt(((a + p) ** 2 + (b + q) ** 2 + (a - p) ** 2 + (b - q) ** 2) / 2 - p * p - q * q),
        show="{} units",
    )


@coordinates.family("mathematics.coordinate_geometry.are_three_poles_in_line", SHORT, MEDIUM, DISTANCE, "analyse")
def are_three_poles_in_line(r: Dice) -> WorkedQuestion:
    x, y, (p, q), m, n = r(-4, 1), r(-3, 2), r.pick((1, 1), (1, 2), (2, 1), (1, 3)), r(1, 2), r(2, 3)
    square = p * p + q * q
    a, b, c = ((x + k * p, y + k * q) for k in (0, m, m + n))
    return written(
        f"Three poles stand at $A{a}$, $B{b}$ and $C{c}$. Use distances to show that they are in a straight line, and "
        "find $AB : BC$.",
        F(m, n),
        f"$AB = {surd(square, m)}$ and $BC = {surd(square, n)}$.",
        f"$AC = {surd(square, m + n)}$, which is their sum, so the poles are in line.",
        f"$AB : BC = {m} : {n}$.",
        check=math.dist(a, b) / math.dist(b, c),
        show="$AB/BC = {}$",
        given={"A": complex(*a), "B": complex(*b), "C": complex(*c)},
    )
