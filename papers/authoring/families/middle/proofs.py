"""Proofs about lines, triangles and quadrilaterals. Each claim is also measured on its figure."""

from fractions import Fraction as F
from itertools import combinations, pairwise

from papers.authoring.checks import crossing, near
from papers.authoring.family import (
    CASE_STUDY,
    EASY,
    HARD,
    LONG,
    MEDIUM,
    SHORT,
    Dice,
    WorkedQuestion,
    case,
    need,
    written,
)
from papers.authoring.numbers import around, dec
from papers.authoring.sketches import Points, angle, parallelogram, perimeter, rays, side, sketch, transversal, triangle
from papers.authoring.skills import CM, DEGREES, EITHER, FACT, METRES, Skills, ask
from papers.diagrams.canvas import polar
from papers.diagrams.shapes import apex

skills = Skills()


def _isosceles(r: Dice) -> Points:
    base = r(58, 70)
    return triangle(base, base, 4)


def _foot(point: complex, start: complex, end: complex) -> complex:
    return crossing(point, point + (end - start) * 1j, start, end)


@skills.add("vertically_opposite_angles", SHORT, EASY, "understand")
def vertically_opposite_angles(r: Dice) -> WorkedQuestion:
    size, x = r(40, 70, 2), r(10, 18)
    at = rays(A=180, B=0, C=180 + size, D=size)
    return written(
        f"Lines AB and CD cross at O. Prove that $∠AOC = ∠BOD$. If these angles are $(2x + {size - 2 * x})°$ and "
        f"{size}°, find $x$.",
        x,
        "$∠AOC + ∠AOD = 180°$ and $∠AOD + ∠BOD = 180°$, as linear pairs.",
        "Taking $∠AOD$ from both gives $∠AOC = ∠BOD$.",
        f"$2x + {size - 2 * x} = {size}$, so $x = {x}$.",
        check=lambda v: near(2 * v + size - 2 * x, angle(at, "AOC")),
        show="$x = {}$",
        figure=sketch(at, "AB CD"),
        given=at,
    )


@skills.add("bisectors_of_a_linear_pair", SHORT, MEDIUM, "analyse")
def bisectors_of_a_linear_pair(r: Dice) -> WorkedQuestion:
    size = r(56, 80, 2)
    at = rays(A=180, B=0, C=size, P=90 + size / 2, Q=size / 2)
    return written(
        "The ray OC stands on the line AOB. OP bisects $∠AOC$ and OQ bisects $∠BOC$. Prove that $∠POQ = 90°$. If "
        f"$∠BOC = {size}°$, find $∠AOP$.",
        90 - size // 2,
        "$∠AOC + ∠BOC = 180°$, as a linear pair.",
        "Halving each, $∠POC + ∠COQ = 90°$, which is $∠POQ$.",
        f"$∠AOP = (180° - {size}°) ÷ 2 = {90 - size // 2}°$.",
        check=angle(at, "AOP"),
        show=DEGREES,
        figure=sketch(at, "AB OC", dashed=["OP", "OQ"]),
        given=at,
    )


@skills.add("interior_angles_in_x", EITHER, MEDIUM)
def interior_angles_in_x(r: Dice) -> WorkedQuestion:
    x, (a, b), p = r(15, 30), r.pick((2, 3), (3, 4), (1, 4), (2, 5)), r(5, 20)
    q = 180 - (a + b) * x - p
    need(0 < abs(q) < 40)
    return ask(
        f"A transversal cuts two parallel lines. The interior angles on one side of it are $({a}x + {p})°$ and "
        f"$({b}x + {q})°$. Find $x$.",
        x,
        around(x, 4),
        f"They add up to 180°, so ${a + b}x + {p + q} = 180$.",
        f"$x = {x}$.",
        check=lambda v: near(angle(transversal(a * v + p), "BPQ"), b * v + q),
        given={"x": x},
    )


@skills.add("equal_altitudes", SHORT, MEDIUM, "analyse")
def equal_altitudes(r: Dice) -> WorkedQuestion:
    at, length = _isosceles(r), r(5, 12)
    at |= {"E": _foot(at["B"], at["A"], at["C"]), "F": _foot(at["C"], at["A"], at["B"])}
    return written(
        f"In $△ABC$, AB = AC. BE and CF are the altitudes to AC and AB. Prove that $△ABE ≅ △ACF$. If BE = {length} "
        "cm, find CF.",
        length,
        "$∠AEB = ∠AFC = 90°$, $∠A$ is common, and AB = AC.",
        "So $△ABE ≅ △ACF$, by AAS.",
        f"Matching sides are equal, so CF = {length} cm.",
        check=length * side(at, "CF") / side(at, "BE"),
        show=CM,
        figure=sketch(at, "ABCA BE CF", angles={"BEA": "90°", "CFA": "90°"}),
        given=at,
    )


@skills.add("base_angles_theorem", LONG, MEDIUM, "understand")
def base_angles_theorem(r: Dice) -> WorkedQuestion:
    at = _isosceles(r) | {"D": 2 + 0j}
    base = round(angle(at, "ABC"))
    return written(
        "(a) Prove that the angles opposite the equal sides of an isosceles triangle are equal.\n(b) In $△ABC$, AB = "
        f"AC and $∠A = {180 - 2 * base}°$. Find $∠B$.",
        base,
        "(a) Let AB = AC, and let the bisector of $∠A$ meet BC at D.",
        "In $△BAD$ and $△CAD$, AB = AC, $∠BAD = ∠CAD$ and AD is common.",
        "So they are congruent, by SAS.",
        "Their matching angles B and C are equal.",
        f"(b) $(180° - {180 - 2 * base}°) ÷ 2 = {base}°$.",
        check=angle(at, "ACB"),
        show="(b) {}°",
        answer_figure=sketch(at, "ABCA", dashed=["AD"], equal=["AB = AC"]),
        given=at,
    )


@skills.add("joining_mid_points", FACT, EASY, "remember")
def joining_mid_points(r: Dice) -> WorkedQuestion:
    base = r(7, 19)
    top = complex(2, 5)
    return ask(
        f"D and E are the mid-points of the sides AB and AC of $△ABC$. If BC = {base} cm, then DE is _____ cm.",
        dec(F(base, 2)),
        [base, 2 * base, dec(F(base, 4))],
        "The segment that joins the mid-points of two sides is half of the third.",
        check=abs(top / 2 - (top + base) / 2),
    )


@skills.add("triangle_of_mid_points", EITHER, MEDIUM)
def triangle_of_mid_points(r: Dice) -> WorkedQuestion:
    a, b, c = r.sample(range(8, 15), 3)
    corners = [0j, complex(a), apex(a, b, c)]
    return ask(
        f"A triangle has sides of {a} cm, {b} cm and {c} cm. Find the perimeter of the triangle that joins the "
        "mid-points of its sides.",
        dec(F(a + b + c, 2)),
        [a + b + c, dec(F(a + b + c, 4)), 2 * (a + b + c)],
        "By the mid-point theorem, each new side is half of an old one.",
        f"$({a} + {b} + {c}) ÷ 2 = {dec(F(a + b + c, 2))}$ cm.",
        check=perimeter([(p + q) / 2 for p, q in combinations(corners, 2)]),
        show=CM,
    )


@skills.add("diagonal_of_a_parallelogram", SHORT, EASY, "understand")
def diagonal_of_a_parallelogram(r: Dice) -> WorkedQuestion:
    base, slant = r(7, 10), r(4, 6)
    at = parallelogram(65, base, slant)
    return written(
        f"Prove that the diagonal AC divides a parallelogram ABCD into two congruent triangles. If AB = {base} cm and "
        f"BC = {slant} cm, find CD and DA.",
        (base, slant),
        "$∠BAC = ∠DCA$ and $∠BCA = ∠DAC$, as alternate angles, and AC is common.",
        "So $△ABC ≅ △CDA$, by ASA.",
        f"Matching sides are equal: CD = {base} cm and DA = {slant} cm.",
        check=(side(at, "CD"), side(at, "DA")),
        show="{} cm and {} cm",
        figure=sketch(at, "ABCDA AC"),
        given=at,
    )


@skills.add("mid_points_of_a_quadrilateral", LONG, HARD, "analyse")
def mid_points_of_a_quadrilateral(r: Dice) -> WorkedQuestion:
    p, q = r(10, 16), r(7, 9)
    at = {"A": 0j, "C": complex(p), "B": p * 0.35 - polar(q * 0.4, 70), "D": p * 0.35 + polar(q * 0.6, 70)}
    at |= {name: (at[a] + at[b]) / 2 for name, (a, b) in zip("PQRS", pairwise("ABCDA"), strict=True)}
    return written(
        "P, Q, R and S are the mid-points of the sides AB, BC, CD and DA of a quadrilateral ABCD.\n(a) Prove that "
        f"PQRS is a parallelogram.\n(b) If AC = {p} cm and BD = {q} cm, find its perimeter.",
        p + q,
        "(a) In $△ABC$, by the mid-point theorem, PQ is parallel to AC and half as long.",
        "In $△ADC$, likewise, SR is parallel to AC and half as long.",
        "So PQ and SR are equal and parallel, and PQRS is a parallelogram.",
        f"(b) PQ = {dec(F(p, 2))} cm. In the same way QR is half of BD, {dec(F(q, 2))} cm.",
        f"$2 × ({dec(F(p, 2))} + {dec(F(q, 2))}) = {p + q}$ cm.",
        check=perimeter([at[name] for name in "PQRS"]),
        show="(b) {} cm",
        figure=sketch(at, "ABCDA PQRSP", dashed=["AC"]),
    )


@skills.add("truss_of_a_roof", CASE_STUDY, MEDIUM)
def truss_of_a_roof(r: Dice) -> WorkedQuestion:
    slope, half = r(32, 42), r(3, 6)
    at = triangle(slope, slope, 2 * half) | {"D": complex(half)}
    at |= {"E": at["A"] / 2, "F": (at["A"] + at["C"]) / 2}
    return case(
        "A welder is making steel frames for the roof of a school's cycle shed. In each frame the rafters AB and AC "
        f"are equal, and the beam BC is {2 * half} m long. A post AD joins the top to the mid-point D of the beam. "
        "For strength, a tie EF joins the mid-points of the two rafters. Rain runs off well because "
        f"$∠ABC = {slope}°$.",
        written("Find $∠ACB$.", slope, "Angles opposite equal sides are equal.", check=angle(at, "ACB"), show=DEGREES),
        written(
            "How long is the tie EF?",
            half,
            "By the mid-point theorem it is half of BC.",
            check=side(at, "EF"),
            show=METRES,
        ),
        written(
            "Prove that $△ABD ≅ △ACD$, and so find $∠ADB$.",
            90,
            "AB = AC, BD = CD and AD is common, so they are congruent by SSS.",
            "The angles at D are equal and make a linear pair, so each is 90°.",
            check=angle(at, "ADB"),
            show=DEGREES,
        ),
        written(
            "Find $∠BAC$ and $∠BEF$, with reasons.",
            (180 - 2 * slope, 180 - slope),
            f"By the angle sum, $∠BAC = {180 - 2 * slope}°$.",
            f"EF is parallel to BC, so $∠BEF = 180° - {slope}° = {180 - slope}°$.",
            check=(angle(at, "BAC"), angle(at, "BEF")),
            show="{}° and {}°",
        ),
        figure=sketch(at, "ABCA AD EF"),
        given=at,
    )
