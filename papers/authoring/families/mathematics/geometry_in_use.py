"""Further questions on triangles, circles and coordinates."""

import math
from fractions import Fraction as F

from papers.authoring.checks import crossing, elevation, least, length_of, near, parallel
from papers.authoring.family import (
    ASSERTION,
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
    mcq,
    need,
    written,
)
from papers.authoring.numbers import dec, surd
from papers.authoring.sketches import Points, angle, rays, side, sketch
from papers.diagrams.canvas import polar, unit
from papers.diagrams.shapes import apex, contact

from .circles import EXTERNAL, RADIUS
from .coordinate_geometry import DISTANCE, MIDDLE, PAIR, SECTION
from .triangles import BPT, SIMILARITY

triangles, circles, coordinates = Chapter("Triangles"), Chapter("Circles"), Chapter("Coordinate Geometry")


def _tangents(at_p: float) -> Points:
    """PA and PB touch the circle of radius 1 around O, and make that angle."""
    p = complex(1 / math.sin(math.radians(at_p / 2)))
    return {"O": 0j, "P": p, "A": contact(p, 1), "B": contact(p, 1, -1)}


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


@circles.family("mathematics.circles.parallel_tangents", MCQ, EASY, RADIUS, "understand")
def parallel_tangents(r: Dice) -> WorkedQuestion:
    gap = r(7, 25)
    return mcq(
        f"A round table top just fits between two parallel walls that are {gap}0 cm apart. Its radius is",
        5 * gap,
        [10 * gap, 20 * gap, dec(F(5 * gap, 2))],
        "The walls are tangents at the two ends of a diameter.",
        check=lambda v: near(abs(polar(v, 90) - polar(v, 270)), 10 * gap),
        show="{} cm",
    )


@circles.family("mathematics.circles.angle_at_the_centre_from_a_tangent", MCQ, MEDIUM, RADIUS)
def angle_at_the_centre_from_a_tangent(r: Dice) -> WorkedQuestion:
    size = r(22, 40)
    at = _tangents(2 * size)
    at["Q"] = -1 + 0j
    del at["B"]
    return mcq(
        "$PA$ touches a circle with centre $O$ at $A$, and $PO$ produced meets the circle at $Q$. If "
        f"$∠APO = {size}°$, then $∠AOQ$ is",
        90 + size,
        [90 - size, 180 - size, 2 * size, 180 - 2 * size],
        f"$∠OAP = 90°$, and $∠AOQ$ is an exterior angle of $△OAP$: $90° + {size}° = {90 + size}°$.",
        check=angle(at, "AOQ"),
        show="${}°$",
        figure=sketch(at, "QPAO", circles=[("O", 1)]),
    )


@circles.family("mathematics.circles.equal_tangents_in_x", MCQ, EASY, EXTERNAL)
def equal_tangents_in_x(r: Dice) -> WorkedQuestion:
    x, (b, a), p = r(3, 9), r.distinct(2, 2, 6), r(1, 5)
    q = (a - b) * x - p
    need(q > 0)
    return mcq(
        f"Two straight belts run from a peg and touch a wheel. From the peg to the wheel they measure $({a}x - {p})$ "
        f"cm and $({b}x + {q})$ cm. Each is",
        a * x - p,
        [x, 2 * (a * x - p), a * x, a * x - p + b],
        f"Tangents from one point are equal, so $x = {x}$.",
        check=a * least(lambda v: a * v - p == b * v + q) - p,
        show="{} cm",
    )


@circles.family("mathematics.circles.perpendicular_tangents", MCQ, HARD, EXTERNAL, "analyse")
def perpendicular_tangents(r: Dice) -> WorkedQuestion:
    radius = r(3, 12)
    return mcq(
        f"A round drum of radius {radius}0 cm stands in the corner of a room, and touches both walls, which are at "
        "right angles. Its centre's distance from the corner is",
        f"{10 * radius}√2",
        [10 * radius, 20 * radius, f"{10 * radius}√3"],
        "The two radii and the two tangents make a square, and this is its diagonal.",
        check=10 * radius * side(_tangents(90), "OP"),
        show="${}$ cm",
    )


@circles.family("mathematics.circles.tangents_claim", ASSERTION, MEDIUM, EXTERNAL, "understand")
def tangents_claim(r: Dice) -> WorkedQuestion:
    size = r(40, 80, 10)
    return assertion(
        r,
        f"If the tangents $PA$ and $PB$ to a circle with centre $O$ make $∠APB = {size}°$, then $∠AOP = {{}}°$.",
        90 - size // 2,
        180 - size,
        f"$OP$ bisects $∠APB$, and $90° - {size // 2}° = {90 - size // 2}°$.",
        check=angle(_tangents(size), "AOP"),
        because="Each tangent is perpendicular to its radius, and $OP$ bisects the angle between the tangents.",
        aside="A circle has exactly two tangents that are parallel to a given chord.",
        false="The angle between two tangents equals the angle between the radii to their points of contact.",
    )


@circles.family("mathematics.circles.belt_round_a_pulley", VERY_SHORT, MEDIUM, EXTERNAL)
def belt_round_a_pulley(r: Dice) -> WorkedQuestion:
    radius, tangent, far = r.triple(30)
    touch = contact(far, radius)
    return written(
        f"A round mirror of radius {radius} cm hangs in a loop of cord from a hook that is {far} cm from its centre. "
        "Find the total length of the two straight parts of the cord, from the hook to where they touch the mirror.",
        2 * tangent,
        f"Each is a tangent, of length $√({far}^2 - {radius}^2) = {tangent}$ cm.",
        f"The two are equal, so together they are {2 * tangent} cm.",
        check=length_of([touch, far, touch.conjugate()]),
        show="{} cm",
    )


@circles.family("mathematics.circles.two_circles_that_touch", VERY_SHORT, HARD, EXTERNAL, "analyse")
def two_circles_that_touch(r: Dice) -> WorkedQuestion:
    a, b = r.pick((1, 4), (4, 9), (2, 8), (9, 16), (3, 12), (4, 16))
    half = math.isqrt(a * b)
    at = {"A": 0j, "B": complex(2 * half), "P": complex(half), "m": a * 1j, "n": complex(2 * half, b)}
    at["T"] = at["m"] + a * unit(at["n"] - at["m"])
    return written(
        "Two circles touch each other from outside at $T$. A line touches them at $A$ and $B$, and their common "
        f"tangent at $T$ meets it at $P$. If $PT = {half}$ cm, find $AB$, with a reason.",
        2 * half,
        "Tangents from one point to a circle are equal, so $PA = PT$ and $PB = PT$.",
        f"$AB = {half} + {half} = {2 * half}$ cm.",
        check=side(at, "AB") * half / side(at, "PT"),
        show="{} cm",
        figure=sketch(at, "AB PT", circles=[("m", a), ("n", b)]),
        given=at,
    )


@circles.family("mathematics.circles.tangent_and_a_diameter", SHORT, MEDIUM, RADIUS, "analyse")
def tangent_and_a_diameter(r: Dice) -> WorkedQuestion:
    size = r(24, 34)
    at = rays(A=180, B=0, C=2 * size) | {"D": complex(1 / math.cos(math.radians(2 * size)))}
    return written(
        f"$AB$ is a diameter of a circle with centre $O$, and $C$ is on the circle, with $∠CAB = {size}°$. The "
        "tangent at $C$ meets $AB$ produced at $D$. Find $∠CDA$, with reasons.",
        90 - 2 * size,
        f"$OA = OC$, so $∠OCA = {size}°$.",
        f"As an exterior angle of $△AOC$, $∠COD = {2 * size}°$.",
        f"$∠OCD = 90°$, so $∠CDA = {90 - 2 * size}°$.",
        check=angle(at, "CDA"),
        show="${}°$",
        figure=sketch(at, "ADCA", dashed=["OC"], circles=[("O", 1)]),
        given=at,
    )


@circles.family("mathematics.circles.radius_is_perpendicular_theorem", LONG, MEDIUM, RADIUS, "understand")
def radius_is_perpendicular_theorem(r: Dice) -> WorkedQuestion:
    radius, tangent, far = r.triple(26)
    at = {
        "O": 0j,
        "P": -1j * radius,
        "Q": complex(1.2 * radius, -radius),
        "x": complex(-1.3 * radius, -radius),
        "y": complex(1.7 * radius, -radius),
    }
    return written(
        "(a) Prove that the tangent at any point of a circle is perpendicular to the radius through that point.\n(b) "
        f"A tangent of length {tangent} cm is drawn to a circle from a point {far} cm from its centre. Find the "
        "diameter.",
        2 * radius,
        "(a) Let the tangent touch the circle, with centre $O$, at $P$. Take any other point $Q$ on it.",
        "$Q$ is outside the circle, or the line would be a secant. So $OQ > OP$.",
        "So $OP$ is the shortest distance from $O$ to the line, and is perpendicular to it.",
        f"(b) The radius is $√({far}^2 - {tangent}^2) = {radius}$ cm.",
        f"The diameter is {2 * radius} cm.",
        check=lambda v: near(abs(contact(far, v / 2) - far), tangent),
        show="(b) {} cm",
        answer_figure=sketch(at, "xy OP", dashed=["OQ"], circles=[("O", radius)]),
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
