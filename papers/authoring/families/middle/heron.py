"""The area of a triangle from its sides."""

import math
from fractions import Fraction as F

from papers.authoring.checks import area_of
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
from papers.authoring.numbers import dec, ends, surd
from papers.authoring.sketches import perimeter, sketch
from papers.authoring.skills import EITHER, FACT, METRES, RUPEES, SQ_CM, SQ_M, Skills, ask
from papers.diagrams.shapes import apex

skills = Skills()
WHOLE = (
    (13, 14, 15),
    (9, 10, 17),
    (7, 15, 20),
    (11, 13, 20),
    (13, 20, 21),
    (10, 17, 21),
    (12, 17, 25),
    (17, 25, 26),
    (4, 13, 15),
)


def _measured(a: float, b: float, c: float) -> float:
    return area_of([0, c, apex(c, a, b)])


def _heron(a: int, b: int, c: int) -> tuple[int, int, str]:
    """The half perimeter, the area, and the working."""
    s = (a + b + c) // 2
    area = math.isqrt(s * (s - a) * (s - b) * (s - c))
    return s, area, f"$√({s} × {s - a} × {s - b} × {s - c}) = {area}$"


@skills.add("semi_perimeter", FACT, EASY, "remember")
def semi_perimeter(r: Dice) -> WorkedQuestion:
    a, b, c = r.pick(*WHOLE)
    s = (a + b + c) // 2
    return ask(
        f"For a triangle with sides of {a} cm, {b} cm and {c} cm, the $s$ of Heron's formula is _____ cm.",
        s,
        [2 * s, s - a, s + 2],
        "It is half of the perimeter.",
        check=perimeter([0, c, apex(c, a, b)]) / 2,
    )


@skills.add("equilateral_area", FACT, EASY)
def equilateral_area(r: Dice) -> WorkedQuestion:
    k = r(2, 9)
    return ask(
        f"An equilateral triangle of side {2 * k} cm has an area of _____ cm².",
        f"{k * k}√3",
        [f"{2 * k * k}√3", f"{4 * k * k}√3", f"{k}√3", 2 * k * k],
        f"$√3/4 × {2 * k}^2 = {k * k}√3$.",
        check=_measured(2 * k, 2 * k, 2 * k),
    )


@skills.add("sides_from_differences", FACT, MEDIUM, "analyse")
def sides_from_differences(r: Dice) -> WorkedQuestion:
    x, y, z = r.sample(range(3, 12), 3)
    return ask(
        f"In a triangle, $s - a = {x}$, $s - b = {y}$ and $s - c = {z}$, where $s$ is half the perimeter. Then $s$ is "
        "_____.",
        x + y + z,
        [2 * (x + y + z), x * y * z, F(x + y + z, 2)],
        "Adding the three gives $3s - 2s$, which is $s$.",
        check=((y + z) + (x + z) + (x + y)) / 2,
    )


@skills.add("enlarged_triangle", FACT, MEDIUM, "analyse")
def enlarged_triangle(r: Dice) -> WorkedQuestion:
    (a, b, c), k = r.pick(*WHOLE), r(2, 4)
    _, area, _ = _heron(a, b, c)
    return ask(
        f"A triangle has an area of {area} cm². If every side is made {k} times as long, the area becomes _____ cm².",
        k * k * area,
        [k * area, k**4 * area, 3 * k * area, k**3 * area],
        f"Each of the four factors under the root is multiplied by {k}, so the area is multiplied by {k * k}.",
        check=_measured(k * a, k * b, k * c),
    )


@skills.add("area_from_three_sides", EITHER, EASY)
def area_from_three_sides(r: Dice) -> WorkedQuestion:
    a, b, c = r.pick(*WHOLE)
    s, area, working = _heron(a, b, c)
    return ask(
        f"Find the area of a triangle with sides of {a} cm, {b} cm and {c} cm.",
        area,
        [2 * area, dec(F(a * b, 2)), 2 * s, area + 6],
        f"$s = {s}$ cm.",
        f"The area is {working} cm².",
        check=_measured(a, b, c),
        show=SQ_CM,
    )


@skills.add("isosceles_area", EITHER, MEDIUM)
def isosceles_area(r: Dice) -> WorkedQuestion:
    half, height, leg = r.triple(17)
    s, area, working = _heron(leg, leg, 2 * half)
    return ask(
        f"An isosceles triangle has a perimeter of {2 * s} cm, and its equal sides are {leg} cm each. Find its area.",
        area,
        [2 * area, half * leg, leg * height, area + half],
        f"The base is {2 * half} cm, and $s = {s}$ cm.",
        f"The area is {working} cm².",
        check=half * height,
        show=SQ_CM,
    )


@skills.add("area_as_a_surd", EITHER, MEDIUM)
def area_as_a_surd(r: Dice) -> WorkedQuestion:
    a, b, c = r.pick((5, 6, 7), (7, 8, 9), (8, 11, 13), (4, 6, 8), (6, 8, 12), (5, 7, 8), (10, 14, 18))
    s = (a + b + c) // 2
    square = s * (s - a) * (s - b) * (s - c)
    return ask(
        f"Two sides of a triangle are {a} cm and {b} cm, and its perimeter is {2 * s} cm. Find its area as a surd.",
        surd(square),
        [surd(square, 2), surd(square // s), surd(2 * square), surd(square, 3)],
        f"The third side is {c} cm, and $s = {s}$ cm.",
        f"$√({s} × {s - a} × {s - b} × {s - c}) = {surd(square)}$ cm².",
        check=_measured(a, b, c),
        show=SQ_CM,
    )


@skills.add("sides_in_a_ratio", SHORT, MEDIUM)
def sides_in_a_ratio(r: Dice) -> WorkedQuestion:
    (a, b, c), k = r.pick(*WHOLE), r.pick(2, 3, 5, 10)
    s, area, working = _heron(k * a, k * b, k * c)
    return written(
        f"The sides of a triangular plot are in the ratio {a} : {b} : {c}, and its perimeter is {2 * s} m. Find its "
        "area.",
        area,
        f"One part is ${2 * s} ÷ {a + b + c} = {k}$ m, so the sides are {k * a}, {k * b} and {k * c} m.",
        f"$s = {s}$ m.",
        f"The area is {working} m².",
        check=k * k * _measured(a, b, c),
        show=SQ_M,
    )


@skills.add("shortest_altitude", SHORT, HARD, "analyse")
def shortest_altitude(r: Dice) -> WorkedQuestion:
    a, b, c = r.pick(*WHOLE)
    s, area, working = _heron(a, b, c)
    need(ends(F(2 * area, c)))
    return written(
        f"A triangle has sides of {a} cm, {b} cm and {c} cm. Find its area, and its altitude on the longest side.",
        (area, dec(F(2 * area, c))),
        f"$s = {s}$ cm.",
        f"The area is {working} cm².",
        f"The altitude is $2 × {area} ÷ {c} = {dec(F(2 * area, c))}$ cm.",
        check=(_measured(a, b, c), apex(c, a, b).imag),
        show="{} cm²; {} cm",
    )


@skills.add("four_sided_park", LONG, HARD)
def four_sided_park(r: Dice) -> WorkedQuestion:
    p, q, d, a, b = r.pick(
        (9, 12, 15, 13, 14),
        (12, 16, 20, 13, 21),
        (8, 15, 17, 10, 21),
        (5, 12, 13, 14, 15),
        (12, 16, 20, 11, 13),
        (15, 20, 25, 17, 26),
    )
    s, area, working = _heron(a, b, d)
    at = {"A": 0j, "B": apex(d, p, q).conjugate(), "C": complex(d), "D": apex(d, b, a)}
    return written(
        f"In a park ABCD, $∠B = 90°$, AB = {p} m, BC = {q} m, CD = {a} m and DA = {b} m. Find its area.",
        p * q // 2 + area,
        f"$AC = √({p}^2 + {q}^2) = {d}$ m.",
        f"$△ABC$ has the area $1/2 × {p} × {q} = {p * q // 2}$ m².",
        f"For $△ACD$, $s = {s}$ m.",
        f"Its area is {working} m².",
        f"${p * q // 2} + {area} = {p * q // 2 + area}$ m².",
        check=area_of([*at.values()]),
        show=SQ_M,
        figure=sketch(
            at,
            "ABCDA",
            dashed=["AC"],
            angles={"ABC": "90°"},
            lengths={"AB": f"{p} m", "BC": f"{q} m", "CD": f"{a} m", "DA": f"{b} m"},
        ),
        given=at,
    )


@skills.add("traffic_island", CASE_STUDY, MEDIUM)
def traffic_island(r: Dice) -> WorkedQuestion:
    (a, b, c), rail, grass = r.pick(*WHOLE[:-1]), r(200, 450, 50), r(40, 90, 10)
    s, area, working = _heron(a, b, c)
    need(ends(F(2 * area, c)))
    at = {"A": apex(c, a, b), "B": 0j, "C": complex(c)}
    return case(
        f"Where three roads meet, the town council has a triangular island ABC with sides of {a} m, {b} m and {c} m. "
        "It wants to put a railing round the island, leaving a gap of 2 m for the gardener, and to cover the ground "
        f"with grass. The railing costs ₹{rail} a metre and the grass ₹{grass} a square metre. No one has measured "
        "the island's height, so the engineer works from its sides.",
        written(
            "Find half of the island's perimeter.",
            s,
            f"$({a} + {b} + {c}) ÷ 2 = {s}$ m.",
            check=perimeter([*at.values()]) / 2,
            show=METRES,
        ),
        written(
            "Find the cost of the railing.",
            (2 * s - 2) * rail,
            f"$({2 * s} - 2) × {rail} = {(2 * s - 2) * rail}$ rupees.",
            check=(perimeter([*at.values()]) - 2) * rail,
            show=RUPEES,
        ),
        written(
            "Find the cost of the grass.",
            area * grass,
            f"The area is {working} m².",
            f"${area} × {grass} = {area * grass}$ rupees.",
            check=_measured(a, b, c) * grass,
            show=RUPEES,
        ),
        written(
            "A pipe is to run from A to the side BC by the shortest way. How long is it?",
            dec(F(2 * area, c)),
            f"The area is {working} m².",
            f"$2 × {area} ÷ {c} = {dec(F(2 * area, c))}$ m.",
            check=at["A"].imag,
            show=METRES,
        ),
        figure=sketch(at, "ABCA", lengths={"AB": f"{a} m", "AC": f"{b} m", "BC": f"{c} m"}),
    )
