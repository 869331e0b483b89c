"""Areas of triangles, parallelograms, rhombuses and trapeziums."""

import math
from fractions import Fraction as F

from papers.authoring.checks import area_of, near
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, written
from papers.authoring.numbers import around, dec
from papers.authoring.sketches import sketch
from papers.authoring.skills import CM, EITHER, FACT, SQ_CM, SQ_M, Skills, ask
from papers.diagrams.canvas import bearing
from papers.diagrams.shapes import apex

skills = Skills()


@skills.add("area_of_a_triangle", FACT, EASY, "remember")
def area_of_a_triangle(r: Dice) -> WorkedQuestion:
    base, height = r(6, 24, 2), r(5, 15)
    return ask(
        f"A triangle has a base of {base} cm and a height of {height} cm. Its area is _____ cm².",
        base * height // 2,
        [base * height, base + height, 2 * (base + height), base * height // 2 + base],
        f"$1/2 × {base} × {height} = {base * height // 2}$.",
        check=area_of([0, base, complex(2, height)]),
    )


@skills.add("area_of_a_parallelogram", MCQ, EASY, "understand")
def area_of_a_parallelogram(r: Dice) -> WorkedQuestion:
    (shift, height, slant), base = r.triple(13), r(14, 20)
    corners = [0j, complex(base), complex(base + shift, height), complex(shift, height)]
    return ask(
        f"A parallelogram has sides of {base} cm and {slant} cm. The distance between its longer sides is {height} "
        "cm. Its area is",
        base * height,
        [base * slant, slant * height, dec(F(base * height, 2))],
        f"Base times height: ${base} × {height} = {base * height}$.",
        check=area_of(corners),
        show=SQ_CM,
    )


@skills.add("area_of_a_rhombus", FACT, EASY, "remember")
def area_of_a_rhombus(r: Dice) -> WorkedQuestion:
    p, q = r(6, 24, 2), r(5, 19, 2)
    return ask(
        f"A rhombus has diagonals of {p} cm and {q} cm. Its area is _____ cm².",
        p * q // 2,
        [p * q, 2 * (p + q), 2 * p * q, p + q],
        f"$1/2 × {p} × {q} = {p * q // 2}$.",
        check=area_of([p / 2, q * 0.5j, -p / 2, -q * 0.5j]),
    )


@skills.add("height_from_area", FACT, MEDIUM)
def height_from_area(r: Dice) -> WorkedQuestion:
    base, height = r(6, 20, 2), r(5, 15)
    return ask(
        f"A triangular flag covers {base * height // 2} cm². If one edge measures {base} cm, the altitude on that "
        "edge is _____ cm.",
        height,
        [dec(F(height, 2)), 2 * height, *around(height)],
        f"$2 × {base * height // 2} ÷ {base} = {height}$.",
        check=lambda v: near(area_of([0, base, v * 1j]), base * height / 2),
    )


@skills.add("area_of_a_trapezium", EITHER, EASY)
def area_of_a_trapezium(r: Dice) -> WorkedQuestion:
    top, more, height = r(5, 12), r(4, 10, 2), r(5, 9)
    corners = [0j, complex(top + more), complex(top + 1.5, height), complex(1.5, height)]
    found = (2 * top + more) * height // 2
    return ask(
        f"The parallel sides of a trapezium are {top + more} cm and {top} cm, and are {height} cm apart. Find its "
        "area.",
        found,
        [2 * found, top * height, (top + more) * height],
        "Its area is half the sum of the parallel sides, times the height.",
        f"$1/2 × {2 * top + more} × {height} = {found}$ cm².",
        check=area_of(corners),
        show=SQ_CM,
    )


@skills.add("the_other_height", EITHER, MEDIUM, "analyse")
def the_other_height(r: Dice) -> WorkedQuestion:
    (b, a), k = r.distinct(2, 3, 7), r(1, 2)
    return ask(
        f"A parallelogram has sides of {3 * a} cm and {3 * b} cm. Its height on the longer side is {k * b} cm. Find "
        "its height on the shorter side.",
        k * a,
        [k * b, *around(k * a)],
        f"Its area is ${3 * a} × {k * b} = {3 * a * k * b}$ cm².",
        f"${3 * a * k * b} ÷ {3 * b} = {k * a}$ cm.",
        check=3 * a * math.sin(math.radians(bearing(complex(math.sqrt(9 - k * k), k)))),
        show=CM,
    )


@skills.add("quadrilateral_from_offsets", EITHER, MEDIUM)
def quadrilateral_from_offsets(r: Dice) -> WorkedQuestion:
    d, p, q = r(12, 24, 2), r(4, 8), r(3, 7)
    at = {
        "A": 0j,
        "B": complex(d * 0.6, -q),
        "C": complex(d),
        "D": complex(d * 0.35, p),
        "m": complex(d * 0.35),
        "n": complex(d * 0.6),
    }
    return ask(
        f"In a field ABCD, the diagonal AC is {d} m. The perpendiculars to it from D and B are {p} m and {q} m. Find "
        "the area of the field.",
        d * (p + q) // 2,
        [d * (p + q), d * p // 2, d * p * q // 2],
        f"The two triangles are {d * p // 2} m² and {d * q // 2} m².",
        f"Together they are {d * (p + q) // 2} m².",
        check=area_of([at[name] for name in "ABCD"]),
        show=SQ_M,
        figure=sketch(at, "ABCDA AC", dashed=["Dm", "Bn"], angles={"DmC": "90°", "BnA": "90°"}),
    )


@skills.add("missing_parallel_side", SHORT, MEDIUM)
def missing_parallel_side(r: Dice) -> WorkedQuestion:
    a, b, height = r(6, 14), r(15, 26), r(4, 12, 2)
    area = (a + b) * height // 2
    return written(
        f"A trapezium has an area of {area} cm² and a height of {height} cm. One of its parallel sides is {a} cm. "
        "Find the other.",
        b,
        f"$1/2 × ({a} + x) × {height} = {area}$.",
        f"${a} + x = {a + b}$.",
        f"$x = {b}$.",
        check=lambda v: near(area_of([0, v, complex(a, height), height * 1j]), area),
        show=CM,
        given={"x": b},
    )


@skills.add("altitude_on_the_hypotenuse", SHORT, HARD, "analyse")
def altitude_on_the_hypotenuse(r: Dice) -> WorkedQuestion:
    k = r(1, 8)
    at = {"A": 3j * k, "B": 0j, "C": complex(4 * k)}
    return written(
        f"In $△ABC$, $∠B = 90°$, AB = {3 * k} cm, BC = {4 * k} cm and AC = {5 * k} cm. Find its area, and so the "
        "length of the perpendicular from B to AC.",
        (6 * k * k, dec(F(12 * k, 5))),
        f"The area is $1/2 × {4 * k} × {3 * k} = {6 * k * k}$ cm².",
        f"With AC as the base, $1/2 × {5 * k} × h = {6 * k * k}$.",
        f"$h = {dec(F(12 * k, 5))}$.",
        check=(area_of([*at.values()]), apex(5 * k, 3 * k, 4 * k).imag),
        show="{} cm² and {} cm",
        given={"h": 2.4 * k},
    )


@skills.add("path_round_a_lawn", LONG, MEDIUM)
def path_round_a_lawn(r: Dice) -> WorkedQuestion:
    a, b, w, rate = r(20, 45, 5), r(12, 18), r(1, 3), r(60, 150, 10)
    outer = (a + 2 * w) * (b + 2 * w)
    return written(
        f"A lawn is {a} m long and {b} m wide. A path {w} m wide runs all round the outside of it. Find the area of "
        f"the path, and the cost of paving it at ₹{rate} a square metre.",
        (outer - a * b, (outer - a * b) * rate),
        f"With the path, the sides are {a + 2 * w} m and {b + 2 * w} m.",
        f"${a + 2 * w} × {b + 2 * w} = {outer}$ m².",
        f"The lawn is ${a} × {b} = {a * b}$ m².",
        f"The path is ${outer} - {a * b} = {outer - a * b}$ m².",
        f"${outer - a * b} × {rate} = {(outer - a * b) * rate}$ rupees.",
        check=(strips := 2 * w * (a + b) + 4 * w * w, strips * rate),
        show="{} m²; ₹{}",
    )
