"""Further questions on tangents to a circle."""

import math
from fractions import Fraction as F

from papers.authoring.checks import least, length_of, near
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
from papers.authoring.numbers import dec
from papers.authoring.sketches import Points, angle, rays, side, sketch
from papers.diagrams.canvas import polar, unit
from papers.diagrams.shapes import contact

from .circles import EXTERNAL, RADIUS

circles = Chapter("Circles")


def _tangents(at_p: float) -> Points:
    """PA and PB touch the circle of radius 1 around O, and make that angle."""
    p = complex(1 / math.sin(math.radians(at_p / 2)))
    return {"O": 0j, "P": p, "A": contact(p, 1), "B": contact(p, 1, -1)}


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
