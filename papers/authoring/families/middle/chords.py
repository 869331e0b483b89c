"""Chords of a circle, the angles that they make, and cyclic quadrilaterals."""

from typing import Any

from papers.authoring.checks import near
from papers.authoring.family import (
    ASSERTION,
    CASE_STUDY,
    EASY,
    HARD,
    LONG,
    MCQ,
    MEDIUM,
    SHORT,
    Dice,
    WorkedQuestion,
    assertion,
    case,
    written,
)
from papers.authoring.sketches import Points, angle, rays, side, sketch
from papers.authoring.skills import CM, DEGREES, EITHER, FACT, METRES, RUPEES, Skills, ask
from papers.diagrams.geometry import Geometry
from papers.diagrams.shapes import apex

skills = Skills()


def _drawn(at: Points, lines: str, **marks: Any) -> Geometry:
    return sketch(at, lines, circles=[("O", side(at, "OA"))], **marks)


@skills.add("angle_at_the_centre", MCQ, EASY, "remember")
def angle_at_the_centre(r: Dice) -> WorkedQuestion:
    size = r(35, 65)
    at = rays(A=270 - size, B=270 + size, C=100)
    return ask(
        f"A, B and C are on a circle with centre O, and C is on the major arc AB. If $∠AOB = {2 * size}°$, then "
        "$∠ACB$ is",
        size,
        [2 * size, 180 - size, 180 - 2 * size, 90 - size],
        "An arc makes twice the angle at the centre that it makes on the rest of the circle.",
        check=angle(at, "ACB"),
        show=DEGREES,
        figure=_drawn(at, "AOBCA", angles={"AOB": f"{2 * size}°"}),
    )


@skills.add("opposite_angles_of_a_cyclic_quadrilateral", FACT, EASY, "remember")
def opposite_angles_of_a_cyclic_quadrilateral(r: Dice) -> WorkedQuestion:
    size = r(62, 118)
    return ask(
        f"ABCD is a cyclic quadrilateral, and $∠A = {size}°$. Then $∠C$ is _____ degrees.",
        180 - size,
        [size, 360 - size, abs(90 - size), 190 - size],
        "Its opposite angles add up to 180°.",
        check=angle(rays(B=-size, C=10, D=size), "BCD"),
    )


@skills.add("angle_in_a_semicircle", MCQ, EASY, "understand")
def angle_in_a_semicircle(r: Dice) -> WorkedQuestion:
    size = r(28, 60)
    at = rays(A=180, B=0, C=2 * size)
    return ask(
        f"AB is a diameter of a circle with centre O, and C is on the circle. If $∠CAB = {size}°$, then $∠CBA$ is",
        90 - size,
        [size, 180 - size, 90, 2 * size],
        "The angle in a semicircle is 90°, so the other two add up to 90°.",
        check=angle(at, "CBA"),
        show=DEGREES,
        figure=_drawn(at, "ABCA", angles={"CAB": f"{size}°"}),
    )


@skills.add("equal_chords", FACT, MEDIUM, "understand")
def equal_chords(r: Dice) -> WorkedQuestion:
    size = r(50, 110, 2)
    return ask(
        f"AB and CD are equal chords of a circle with centre O, and $∠AOB = {size}°$. Then $∠OCD$ is _____ degrees.",
        90 - size // 2,
        [size, size // 2, 180 - size, 90],
        f"$∠COD = {size}°$ too, and $△OCD$ is isosceles.",
        check=angle(rays(C=140, D=140 + size), "OCD"),
    )


@skills.add("chord_from_its_distance", EITHER, EASY)
def chord_from_its_distance(r: Dice) -> WorkedQuestion:
    half, gap, radius = r.triple(26)
    return ask(
        f"A chord is {gap} cm from the centre of a circle of radius {radius} cm. Find its length.",
        2 * half,
        [half, 2 * (radius - gap), radius + gap, 2 * radius],
        f"The perpendicular from the centre bisects it, and each half is $√({radius}^2 - {gap}^2) = {half}$ cm.",
        f"So it is {2 * half} cm long.",
        check=lambda v: near(abs(complex(v / 2, gap)), radius),
        show=CM,
    )


@skills.add("angles_in_one_segment", EITHER, MEDIUM)
def angles_in_one_segment(r: Dice) -> WorkedQuestion:
    b, c = r(58, 75), r(32, 48)
    top = 180 - b - c
    at = rays(B=270 - top, C=270 + top, A=270 - top - 2 * c, D=40)
    return ask(
        f"A and D are on a circle with centre O, on the same side of the chord BC. If $∠ABC = {b}°$ and "
        f"$∠ACB = {c}°$, find $∠BDC$.",
        top,
        [b, c, b + c, 2 * top],
        f"$∠BAC = 180° - {b}° - {c}° = {top}°$.",
        "Angles in the same segment are equal.",
        check=angle(at, "BDC"),
        show=DEGREES,
        figure=_drawn(at, "ABCA BDC"),
    )


@skills.add("from_a_base_angle", EITHER, MEDIUM)
def from_a_base_angle(r: Dice) -> WorkedQuestion:
    size = r(25, 50)
    at = rays(A=180 + size, B=-size, C=80)
    return ask(
        f"AB is a chord of a circle with centre O, and $∠OAB = {size}°$. C is on the major arc. Find $∠ACB$.",
        90 - size,
        [size, 180 - 2 * size, 2 * size, 90 + size],
        f"OA = OB, so $∠AOB = 180° - {2 * size}° = {180 - 2 * size}°$.",
        f"$∠ACB$ is half of that, {90 - size}°.",
        check=angle(at, "ACB"),
        show=DEGREES,
        figure=_drawn(at, "AOBCAB"),
    )


@skills.add("parallel_chords", SHORT, HARD)
def parallel_chords(r: Dice) -> WorkedQuestion:
    radius, p, q = r.pick((5, 3, 4), (10, 6, 8), (13, 5, 12), (17, 8, 15), (25, 7, 24), (25, 15, 20))
    where, found = r.pick(("opposite sides", p + q), ("the same side", q - p))
    heights = [apex(2 * half, radius, radius).imag for half in (p, q)]
    return written(
        f"Two parallel chords of {2 * p} cm and {2 * q} cm lie on {where} of the centre of a circle of radius "
        f"{radius} cm. How far apart are they?",
        found,
        f"The shorter is $√({radius}^2 - {p}^2) = {q}$ cm from the centre.",
        f"The longer is $√({radius}^2 - {q}^2) = {p}$ cm from it.",
        f"On {where}, they are {found} cm apart.",
        check=heights[0] + (heights[1] if "opposite" in where else -heights[1]),
        show=CM,
    )


@skills.add("diagonals_of_a_cyclic_quadrilateral", SHORT, MEDIUM, "analyse")
def diagonals_of_a_cyclic_quadrilateral(r: Dice) -> WorkedQuestion:
    p, q = r(45, 60), r(30, 44)
    at = rays(B=200, C=200 + 2 * q, D=200 + 2 * q + 2 * p, A=120)
    return written(
        f"ABCD is a cyclic quadrilateral, on a circle with centre O. If $∠DBC = {p}°$ and $∠BAC = {q}°$, find $∠BCD$, "
        "with reasons.",
        180 - p - q,
        f"$∠DAC = ∠DBC = {p}°$, as angles in the same segment.",
        f"So $∠BAD = {p + q}°$.",
        f"Opposite angles add up to 180°, so $∠BCD = {180 - p - q}°$.",
        check=angle(at, "BCD"),
        show=DEGREES,
        figure=_drawn(at, "ABCDA AC BD"),
        given=at,
    )


@skills.add("angle_at_the_centre_theorem", LONG, HARD, "understand")
def angle_at_the_centre_theorem(r: Dice) -> WorkedQuestion:
    size = r(40, 62)
    at = rays(A=270 - size, B=270 + size, P=100, Q=280)
    return written(
        "(a) Prove that the angle that a minor arc AB makes at the centre O of a circle is twice the angle that it "
        f"makes at a point P of the major arc. Take O to be inside $∠APB$.\n(b) If $∠APB = {size}°$, find $∠OAB$.",
        90 - size,
        "(a) Produce PO to Q. OA = OP, so $∠OAP = ∠OPA$.",
        "The exterior angle $∠AOQ$ is their sum, and so is twice $∠OPA$.",
        "In the same way, $∠BOQ$ is twice $∠OPB$.",
        "Adding, $∠AOB = 2 × ∠APB$.",
        f"(b) $∠AOB = {2 * size}°$, so $∠OAB = (180° - {2 * size}°) ÷ 2 = {90 - size}°$.",
        check=angle(at, "OAB"),
        show="(b) {}°",
        answer_figure=_drawn(at, "AOBPA", dashed=["PQ"]),
        given=at,
    )


@skills.add("bridge_over_a_pond", CASE_STUDY, MEDIUM)
def bridge_over_a_pond(r: Dice) -> WorkedQuestion:
    (gap, half, radius), rate = sorted(r.triple(26)), r(2, 6) * 1000
    at = {"O": 0j, "A": complex(-half, -gap), "B": complex(half, -gap), "M": -gap * 1j, "C": complex(half, gap)}
    return case(
        f"A town park has a circular pond of radius {radius} m, with a fountain at its centre O. A straight "
        f"footbridge AB, {2 * half} m long, crosses the pond. Visitors stop at M, the point of the bridge that is "
        "nearest to the fountain. A rope of lights runs straight from A, through O, to a post C on the far bank.",
        written(
            "How far is M from A?",
            half,
            "The perpendicular from the centre bisects a chord.",
            check=side(at, "AM"),
            show=METRES,
        ),
        written(
            "What is $∠ABC$? Give the reason.",
            90,
            "AC is a diameter, and the angle in a semicircle is a right angle.",
            check=angle(at, "ABC"),
            show=DEGREES,
        ),
        written(
            "How far is M from the fountain?",
            gap,
            f"$OM^2 = {radius}^2 - {half}^2 = {gap * gap}$.",
            f"So OM = {gap} m.",
            check=apex(2 * half, radius, radius).imag,
            show=METRES,
        ),
        written(
            f"A second bridge is to run straight from B to C. Find its cost at ₹{rate} a metre.",
            2 * gap * rate,
            f"$BC = √({2 * radius}^2 - {2 * half}^2) = {2 * gap}$ m.",
            f"${2 * gap} × {rate} = {2 * gap * rate}$ rupees.",
            check=side(at, "BC") * rate,
            show=RUPEES,
        ),
        figure=_drawn(at, "BAC", dashed=["OM", "BC"]),
        given=at,
    )


@skills.add("cyclic_claim", ASSERTION, EASY, "understand")
def cyclic_claim(r: Dice) -> WorkedQuestion:
    size = r(62, 85)
    return assertion(
        r,
        f"If $∠A = {size}°$ in a cyclic quadrilateral ABCD, then $∠C = {{}}°$.",
        180 - size,
        size,
        f"$180° - {size}° = {180 - size}°$.",
        check=angle(rays(B=-size, C=10, D=size), "BCD"),
        because="The opposite angles of a cyclic quadrilateral are supplementary.",
        aside="The perpendicular bisectors of the sides of a cyclic quadrilateral all pass through one point.",
        false="The adjacent angles of every cyclic quadrilateral are supplementary.",
    )
