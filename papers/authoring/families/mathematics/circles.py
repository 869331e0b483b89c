from collections.abc import Sequence
from fractions import Fraction as F
from itertools import accumulate, pairwise
from math import hypot, sqrt
from typing import Any

from papers.authoring.checks import area_of, crossing, elevation, holds, near
from papers.authoring.family import (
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
    case,
    mcq,
    need,
    written,
)
from papers.authoring.notation import value
from papers.authoring.numbers import dec, ends, surd
from papers.diagrams.canvas import polar
from papers.diagrams.geometry import Geometry, placed
from papers.diagrams.shapes import Circle, contact

chapter = Chapter("Circles")
RADIUS, EXTERNAL = "Tangent and Radius", "Tangents from an External Point"


def _tangents(radius: float, distance: float, **marks: Any) -> tuple[Circle, dict[str, complex]]:
    """PA and PB touching the circle with centre O, and where those points are."""
    figure = Circle(radius=radius, outside={"P": distance}, **{"touching": "AB", **marks})
    return figure, figure.geometry().at


def _distance_for(angle: int) -> float:
    """From the centre of a unit circle to where two tangents meet at that angle."""
    return 1 / polar(1, angle / 2).imag


def _plump(r: Dice, longest: int = 30) -> tuple[int, int, int]:
    """A radius, a tangent and the distance from the centre, in proportions that draw well."""
    radius, tangent, distance = r.triple(longest)
    need(1.3 < distance / radius < 2.7)
    return radius, tangent, distance


def _around(corners: str, touching: str, turns: Sequence[float], radius: float = 1) -> dict[str, complex]:
    """A polygon whose sides touch a circle. Each corner lies between a point of contact and the one before it."""
    touch = [polar(radius, turn) for turn in turns]
    meet = [crossing(a, a + a * 1j, b, b + b * 1j) for a, b in pairwise([touch[-1], *touch])]
    return {"O": 0j, **dict(zip(corners + touching, meet + touch, strict=True))}


def _circumscribed(at: dict[str, complex], sides: str, lines: Sequence[str] = (), **marks: Any) -> Geometry:
    return Geometry(points=placed(at), lines=[sides, *lines], circles=[("O", abs(at["P"] - at["O"]))], **marks)


@chapter.family("mathematics.circles.length_of_a_tangent", MCQ, EASY, RADIUS, "understand")
def length_of_a_tangent(r: Dice) -> WorkedQuestion:
    radius, tangent, distance = _plump(r)
    figure, at = _tangents(radius, distance, touching="A", lines=["AOP"], lengths={"OA": f"{radius} cm"})
    return mcq(
        f"$PA$ touches a circle with centre $O$ and radius {radius} cm at $A$. If $OP = {distance}$ cm, the length "
        "of $PA$ is",
        tangent,
        [surd(radius**2 + distance**2), distance - radius, distance + radius, distance],
        f"$∠OAP = 90°$, so $PA = √({distance}^2 - {radius}^2) = {tangent}$ cm.",
        check=value("PA", **at),
        show="${}$ cm",
        figure=figure,
        given=at,
    )


@chapter.family("mathematics.circles.angle_between_radii", MCQ, EASY, EXTERNAL, "understand")
def angle_between_radii(r: Dice) -> WorkedQuestion:
    angle = r(40, 80, 2)
    figure, at = _tangents(1, _distance_for(angle), lines=["AOB"], angles={"APB": f"{angle}°"})
    return mcq(
        f"Tangents $PA$ and $PB$ to a circle with centre $O$ meet at ${angle}°$. Then $∠AOB$ is",
        180 - angle,
        [2 * angle, 90 - angle // 2, 90 + angle, angle],
        f"The angles of $OAPB$ at $A$ and $B$ are right angles, so $∠AOB = 180° - {angle}°$.",
        check=value("∠AOB", **at),
        show="${}°$",
        figure=figure,
        given=at,
    )


@chapter.family("mathematics.circles.chord_and_tangent", MCQ, MEDIUM, RADIUS)
def chord_and_tangent(r: Dice) -> WorkedQuestion:
    angle = r(70, 130, 4)
    at = {"O": 0j, "P": -1j, "Q": polar(1, angle - 90), "T": 1.6 - 1j, "s": -1.2 - 1j}
    return mcq(
        f"The chord $PQ$ of a circle subtends ${angle}°$ at the centre $O$, and $PT$ is the tangent at $P$. The "
        "acute angle $QPT$ is",
        angle // 2,
        [90 - angle // 2, 180 - angle, abs(90 - angle), angle],
        f"$∠OPQ = (180° - {angle}°)/2 = {90 - angle // 2}°$, and $∠OPT = 90°$.",
        check=value("∠QPT", **at),
        show="${}°$",
        given=at,
        figure=Geometry(points=placed(at), lines=["OPQO", "sPT"], circles=[("O", 1)], angles={"POQ": f"{angle}°"}),
    )


@chapter.family("mathematics.circles.perimeter_cut_by_a_third_tangent", MCQ, HARD, EXTERNAL, "analyse")
def perimeter_cut_by_a_third_tangent(r: Dice) -> WorkedQuestion:
    radius, tangent, distance = _plump(r)
    at, e = _tangents(radius, distance)[1], polar(radius, r(8, 16))
    at |= {"E": e, "C": crossing(at["P"], at["A"], e, e + e * 1j), "D": crossing(at["P"], at["B"], e, e + e * 1j)}
    return mcq(
        f"From a point $P$, {distance} cm from the centre $O$ of a circle of radius {radius} cm, tangents $PA$ and "
        "$PB$ are drawn. The tangent at a point $E$ of the minor arc $AB$ cuts them at $C$ and $D$. The perimeter "
        "of $△PCD$ is",
        2 * tangent,
        [tangent, 2 * distance, 3 * tangent, tangent + distance + radius],
        f"$CE = CA$ and $DE = DB$, so the perimeter is $PA + PB = 2√({distance}^2 - {radius}^2) = {2 * tangent}$ cm.",
        check=value("PC + CD + DP", **at),
        show="${}$ cm",
        given=at,
        figure=Geometry(points=placed(at), lines=["APB", "CD"], circles=[("O", radius)]),
    )


@chapter.family("mathematics.circles.concentric_circles", VERY_SHORT, EASY, RADIUS)
def concentric_circles(r: Dice) -> WorkedQuestion:
    small, half, large = r.triple(30)
    need(0.45 < small / large < 0.75)
    at = {"O": 0j, "P": -1j * small, "A": complex(-half, -small), "B": complex(half, -small)}
    return written(
        f"Two circles with the same centre $O$ have the radii {large} cm and {small} cm. A chord $AB$ of the larger "
        "touches the smaller at $P$. Find the length of $AB$.",
        2 * half,
        f"$OP ⊥ AB$, so $AP = √({large}^2 - {small}^2) = {half}$ cm.",
        f"The perpendicular from the centre bisects a chord, so $AB = {2 * half}$ cm.",
        check=lambda v: near(abs(complex(v / 2, small)), large),
        show="{} cm",
        given=at,
        figure=Geometry(points=placed(at), lines=["AB"], dashed=["AOP"], circles=[("O", small), ("O", large)]),
    )


@chapter.family("mathematics.circles.tangents_at_sixty_degrees", VERY_SHORT, MEDIUM, EXTERNAL)
def tangents_at_sixty_degrees(r: Dice) -> WorkedQuestion:
    radius = r(3, 12)
    figure, at = _tangents(radius, 2 * radius, lines=["AOB"], angles={"APB": "60°"})
    return written(
        f"Two tangents $PA$ and $PB$ to a circle with centre $O$ and radius {radius} cm make an angle of $60°$. Find "
        "$OP$ and the length of each tangent.",
        (2 * radius, surd(3, radius)),
        f"$OP$ bisects the angle and $∠OAP = 90°$, so $OP = {radius}/sin30° = {2 * radius}$ cm.",
        f"$PA = PB = {radius}/tan30° = {surd(3, radius)}$ cm.",
        check=(radius * _distance_for(60), value("PA", **at)),
        show="$OP = {}$ cm; ${}$ cm",
        figure=figure,
        given=at,
    )


@chapter.family("mathematics.circles.quadrilateral_round_a_circle", SHORT, EASY, EXTERNAL, "understand")
def quadrilateral_round_a_circle(r: Dice) -> WorkedQuestion:
    a, b, c, d = (r(3, 8) for _ in range(4))
    need(len({a + b, b + c, c + d, d + a}) == 4)
    radius = sqrt((a * b * c + b * c * d + c * d * a + d * a * b) / (a + b + c + d))
    at = _around("ABCD", "PQRS", list(accumulate((2 * elevation(t, radius) for t in (b, c, d)), initial=-90.0)), radius)
    return written(
        "The sides $AB$, $BC$, $CD$ and $DA$ of a quadrilateral touch a circle at $P$, $Q$, $R$ and $S$. Prove that "
        f"$AB + CD = BC + DA$. Find $DA$ if $AB = {a + b}$ cm, $BC = {b + c}$ cm and $CD = {c + d}$ cm.",
        d + a,
        "Tangents from a point are equal: $AP = AS$, $BP = BQ$, $CR = CQ$ and $DR = DS$.",
        "Adding these gives $AB + CD = BC + DA$.",
        f"So $DA = {a + b} + {c + d} - {b + c} = {d + a}$ cm.",
        check=value("DA", **at),
        show="{} cm",
        given=at,
        figure=_circumscribed(at, "ABCDA"),
    )


@chapter.family("mathematics.circles.circle_in_a_right_triangle", SHORT, MEDIUM, EXTERNAL)
def circle_in_a_right_triangle(r: Dice) -> WorkedQuestion:
    a, b, c = r.triple(35)
    need(a < b < 2.5 * a)
    radius = (a + b - c) // 2
    at = _around("BCA", "QRP", [-90, 90 - elevation(a, b), 180], radius)
    return written(
        "A circle with centre $O$ touches the sides $AB$, $BC$ and $CA$ of $△ABC$ at $P$, $Q$ and $R$. If "
        f"$∠B = 90°$, $AB = {a}$ cm and $BC = {b}$ cm, find the radius of the circle.",
        radius,
        f"$AC = √({a}^2 + {b}^2) = {c}$ cm.",
        f"$OPBQ$ is a square of side $r$, so $AR = AP = {a} - r$ and $CR = CQ = {b} - r$.",
        f"$({a} - r) + ({b} - r) = {c}$ gives $r = {radius}$.",
        check=a * b / (a + b + hypot(a, b)),
        show="{} cm",
        given=at | {"r": radius},
        figure=_circumscribed(at, "ABCA", angles={"ABC": "90°"}, dashed=["POQ"]),
    )


@chapter.family("mathematics.circles.angle_with_the_chord_of_contact", SHORT, HARD, EXTERNAL, "analyse")
def angle_with_the_chord_of_contact(r: Dice) -> WorkedQuestion:
    half = r(20, 38)
    figure, at = _tangents(1, _distance_for(2 * half), lines=["OAB"])
    return written(
        "$PA$ and $PB$ touch a circle with centre $O$ at $A$ and $B$. Prove that $∠APB = 2∠OAB$. Hence find $∠APB$ "
        f"when $∠PBA = {90 - half}°$.",
        2 * half,
        "$PA = PB$, so $∠PAB = ∠PBA = 90° - 1/2 ∠APB$.",
        "$∠OAP = 90°$, so $∠OAB = 90° - ∠PAB = 1/2 ∠APB$.",
        f"Here $∠OAB = 90° - {90 - half}° = {half}°$, so $∠APB = {2 * half}°$.",
        check=lambda v: holds(f"∠APB = 2∠OAB = {v}", **at),
        show="${}°$",
        figure=figure,
        given=at,
    )


@chapter.family("mathematics.circles.equal_tangents_theorem", LONG, MEDIUM, EXTERNAL, "understand")
def equal_tangents_theorem(r: Dice) -> WorkedQuestion:
    x, y, z = r.sample(range(3, 10), 3)
    radius = sqrt(x * y * z / (x + y + z))
    at = _around("BCA", "QRP", list(accumulate((2 * elevation(t, radius) for t in (z, x)), initial=-90.0)), radius)
    return written(
        "(a) Prove that the two tangents to a circle from a point outside it are equal in length.\n(b) A circle "
        f"touches the sides $AB$, $BC$ and $CA$ of $△ABC$ at $P$, $Q$ and $R$. If $AB = {x + y}$ cm, $BC = {y + z}$ "
        f"cm and $CA = {z + x}$ cm, find $AP$, $BQ$ and $CR$.",
        (x, y, z),
        "(a) Let $TM$ and $TN$ touch a circle with centre $O$ at $M$ and $N$. Join $OM$, $ON$ and $OT$.",
        "$∠OMT = ∠ONT = 90°$, $OM = ON$, and $OT$ is common.",
        "So $△OMT ≅ △ONT$ (RHS), and $TM = TN$.",
        f"(b) Let $AP = AR = x$, $BP = BQ = y$ and $CQ = CR = z$. Then $x + y = {x + y}$, $y + z = {y + z}$ and "
        f"$z + x = {z + x}$.",
        f"Adding gives $x + y + z = {x + y + z}$, from which each follows.",
        check=tuple(value(side, **at) for side in ("AP", "BQ", "CR")),
        show="{} cm, {} cm and {} cm",
        given=at | {"x": x, "y": y, "z": z},
        figure=_circumscribed(at, "ABCA"),
    )


@chapter.family("mathematics.circles.tangents_at_the_ends_of_a_chord", LONG, HARD, EXTERNAL, "analyse")
def tangents_at_the_ends_of_a_chord(r: Dice) -> WorkedQuestion:
    inner, half, radius = r.triple(30)
    need(0.45 < inner / radius < 0.75)
    tangent, distance = F(half * radius, inner), F(radius * radius, inner)
    need(tangent.denominator <= 4)
    at = _tangents(radius, float(distance))[1] | {"M": complex(inner)}
    return written(
        f"$AB$ is a chord {2 * half} cm long in a circle with centre $O$ and radius {radius} cm. The tangents at $A$ "
        "and $B$ meet at $P$, and $OP$ cuts $AB$ at $M$. Find $PA$ and $OP$.",
        (tangent, distance),
        f"$PA = PB$ and $OA = OB$, so $OP$ is the perpendicular bisector of $AB$, and $AM = {half}$ cm.",
        f"$OM = √({radius}^2 - {half}^2) = {inner}$ cm.",
        "$∠OAP = ∠OMA = 90°$ and $∠O$ is common, so $△OAP ∼ △OMA$ (AA).",
        f"$PA/AM = OA/OM$, so $PA = ({half} × {radius})/{inner} = {tangent}$ cm.",
        f"$OP/OA = OA/OM$, so $OP = {radius}^2/{inner} = {distance}$ cm.",
        check=lambda t, d: holds(f"AB = {2 * half}", f"PA = {t}", f"OP = {d}", **at),
        show="$PA = {}$ cm, $OP = {}$ cm",
        given=at,
        figure=Geometry(points=placed(at), lines=["APBA", "AOP"], circles=[("O", radius)]),
    )


@chapter.family("mathematics.circles.paths_to_a_pond", CASE_STUDY, MEDIUM, EXTERNAL)
def paths_to_a_pond(r: Dice) -> WorkedQuestion:
    radius, tangent, distance = _plump(r, 40)
    figure, at = _tangents(radius, distance, lines=["AOB", "OP"], lengths={"OA": f"{radius} m"})
    chord = F(2 * radius * tangent, distance)
    need(ends(chord))
    return case(
        "A town council is laying out a new park. Its main attraction is a circular "
        f"{r.pick('pond', 'flower bed', 'skating rink')}, with the centre $O$ and the radius {radius} m. Visitors "
        f"come in by a gate $P$, which is {distance} m from $O$. So that they can walk past on either side without "
        "turning, the architect plans two straight paths from the gate that just touch its edge, at $A$ and $B$. She "
        "needs some measurements before ordering the paving and the lights.",
        written(
            "What is the measure of $∠OAP$? Give a reason.",
            90,
            "A tangent is perpendicular to the radius at its point of contact.",
            check=value("∠OAP", **at),
            show="${}°$",
        ),
        written(
            "Find the length of the path $PA$.",
            tangent,
            f"$PA = √({distance}^2 - {radius}^2) = {tangent}$ m.",
            check=value("PA", **at),
            show="{} m",
        ),
        written(
            "Find the area of the quadrilateral $OAPB$.",
            radius * tangent,
            "It is made of two congruent right triangles.",
            f"Its area is $2 × 1/2 × {radius} × {tangent} = {radius * tangent}$ m².",
            check=area_of([at[name] for name in "OAPB"]),
            show="{} m²",
        ),
        written(
            "A string of lights runs straight from $A$ to $B$. Find its length.",
            dec(chord),
            f"$OP$ bisects $AB$ at right angles, so twice the area of $△OAP$ is $OP × AB/2 = {radius} × {tangent}$.",
            f"So $AB = {dec(chord)}$ m.",
            check=value("AB", **at),
            show="{} m",
        ),
        figure=figure,
        given=at,
    )


@chapter.family("mathematics.circles.between_parallel_tangents", MCQ, EASY, RADIUS, "understand")
def between_parallel_tangents(r: Dice) -> WorkedQuestion:
    small = F(r(5, 30), 2)
    return mcq(
        f"Two parallel tangents to a circle are {dec(2 * small)} cm apart. The radius of the circle is",
        dec(small),
        [dec(n * small) for n in (2, 4, F(1, 2))],
        "The points of contact of parallel tangents are the ends of a diameter.",
        check=lambda v: near(abs(polar(v, 40) - polar(v, 220)), 2 * small),
        show="{} cm",
    )


@chapter.family("mathematics.circles.radius_from_the_gap", VERY_SHORT, HARD, RADIUS, "analyse")
def radius_from_the_gap(r: Dice) -> WorkedQuestion:
    radius, tangent, distance = _plump(r)
    gap = distance - radius
    at = _tangents(radius, distance, touching="A")[1] | {"B": complex(radius)}
    return written(
        f"$PA$ is a tangent at $A$ to a circle with centre $O$, and $OP$ cuts the circle at $B$. If $PA = {tangent}$ "
        f"cm and $PB = {gap}$ cm, find the radius.",
        radius,
        f"$∠OAP = 90°$, so $(r + {gap})^2 = r^2 + {tangent}^2$.",
        f"So ${2 * gap}r = {tangent**2 - gap**2}$, and $r = {radius}$.",
        check=lambda v: near(abs(contact(v + gap, v) - (v + gap)), tangent),
        show="{} cm",
        given=at | {"r": radius},
        figure=Geometry(points=placed(at), lines=["OAPO"], circles=[("O", radius)]),
    )
