"""Angles, sides and diagonals of quadrilaterals and other polygons."""

import math
from fractions import Fraction as F

from papers.authoring.checks import crossing, near
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import around, dec
from papers.authoring.sketches import (
    Points,
    angle,
    parallelogram,
    perimeter,
    rectangle,
    regular,
    side,
    sketch,
    triangle,
)
from papers.authoring.skills import DEGREES, EITHER, FACT, WORDS, Skills, ask
from papers.diagrams.canvas import polar
from papers.diagrams.geometry import angle_at

skills = Skills()


def _with_diagonals(across: float, up: float, degrees: float = 90) -> Points:
    """Diagonals of those lengths that bisect each other at O."""
    half = polar(up / 2, degrees)
    return {"A": complex(-across / 2), "B": -half, "C": complex(across / 2), "D": half, "O": 0j}


@skills.add("fourth_angle", FACT, EASY, "remember")
def fourth_angle(r: Dice) -> WorkedQuestion:
    a, b, c = r(65, 110), r(70, 120), r(60, 115)
    found = 360 - a - b - c
    need(50 < found < 150)
    return ask(
        f"Three angles of a quadrilateral are {a}°, {b}° and {c}°. The fourth is _____ degrees.",
        found,
        [180 - found, *around(found, 10)],
        f"$360 - {a + b + c} = {found}$.",
        check=lambda v: near(math.prod(polar(1, 180 - size) for size in (a, b, c, v)), 1),
    )


@skills.add("next_angle_of_a_parallelogram", FACT, EASY, "understand")
def next_angle_of_a_parallelogram(r: Dice) -> WorkedQuestion:
    size = r(50, 130)
    return ask(
        f"In parallelogram ABCD, $∠A = {size}°$. Then $∠B$ is _____ degrees.",
        180 - size,
        [size, 360 - size, abs(90 - size), 190 - size],
        "Adjacent angles of a parallelogram add up to 180°.",
        check=angle(parallelogram(size), "ABC"),
    )


@skills.add("shape_from_diagonals", MCQ, MEDIUM, "understand")
def shape_from_diagonals(r: Dice) -> WorkedQuestion:
    a, b, turn = r(6, 12, 2), r(6, 12, 2), r.pick(90, 90, 60, 70)
    at = _with_diagonals(a, b, turn)
    names = {
        (True, True): "square",
        (True, False): "rectangle",
        (False, True): "rhombus",
        (False, False): "parallelogram",
    }
    return ask(
        f"The diagonals of a quadrilateral are {a} cm and {b} cm long, and bisect each other at {turn}°. The most "
        "exact name for it is",
        names[a == b, turn == 90],
        [*names.values()],
        "Diagonals that bisect each other make a parallelogram. Equal ones give it right angles, and perpendicular "
        "ones give it equal sides.",
        check=names[near(angle(at, "ABC"), 90), near(side(at, "AB"), side(at, "BC"))],
        show=WORDS,
    )


@skills.add("half_a_diagonal", FACT, EASY, "understand")
def half_a_diagonal(r: Dice) -> WorkedQuestion:
    half = F(r(7, 25), 2)
    return ask(
        f"The diagonals of rectangle ABCD meet at O. If OA = {dec(half)} cm, then BD is _____ cm.",
        2 * half,
        [dec(half), 4 * half, dec(half / 2)],
        "The diagonals of a rectangle are equal, and bisect each other.",
        check=side(_with_diagonals(float(2 * half), float(2 * half), 50), "BD"),
    )


@skills.add("sides_of_a_regular_polygon", EITHER, MEDIUM)
def sides_of_a_regular_polygon(r: Dice) -> WorkedQuestion:
    n = r.pick(8, 9, 10, 12, 15, 18, 20, 24)
    outside = 360 // n
    return ask(
        f"Each interior angle of a regular polygon is {180 - outside}°. How many sides has it?",
        n,
        [outside, *around(n, 2)],
        f"Each exterior angle is $180° - {180 - outside}° = {outside}°$.",
        f"$360 ÷ {outside} = {n}$.",
        check=lambda v: near(angle_at(*regular(v)[:3]), 180 - outside),
    )


@skills.add("adjacent_angles_in_a_ratio", EITHER, EASY)
def adjacent_angles_in_a_ratio(r: Dice) -> WorkedQuestion:
    a, b = r.pick((2, 3), (4, 5), (1, 2), (5, 7), (7, 11), (3, 7))
    one = 180 // (a + b)
    return ask(
        f"Two adjacent angles of a parallelogram are in the ratio {a} : {b}. Find them.",
        (a * one, b * one),
        [(2 * a * one, 2 * b * one), (a * one - 10, b * one + 10), (a * one + 5, b * one - 5)],
        f"They add up to 180°, so one part is $180° ÷ {a + b} = {one}°$.",
        f"They are {a * one}° and {b * one}°.",
        check=lambda x, y: x * b == y * a and near(angle(parallelogram(x), "ABC"), y),
        show="{}° and {}°",
    )


@skills.add("angle_in_a_rhombus", EITHER, MEDIUM)
def angle_in_a_rhombus(r: Dice) -> WorkedQuestion:
    size = r(25, 40)
    at = parallelogram(2 * size, 3, 3)
    return ask(
        f"In rhombus ABCD, $∠BAC = {size}°$. Find $∠ABC$.",
        180 - 2 * size,
        [2 * size, 90 - size, 180 - size],
        f"BA = BC, so $∠BCA = {size}°$ too.",
        f"$∠ABC = 180° - {2 * size}° = {180 - 2 * size}°$.",
        check=angle(at, "ABC"),
        show=DEGREES,
        figure=sketch(at, "ABCDA AC", angles={"BAC": f"{size}°"}),
    )


@skills.add("angles_of_a_trapezium", EITHER, EASY)
def angles_of_a_trapezium(r: Dice) -> WorkedQuestion:
    a, b = r(55, 80), r(50, 78)
    top = triangle(a, b, 6)["A"]
    at = {"A": 0j, "B": 6 + 0j, "C": 6 + (top - 6) * 0.4, "D": top * 0.4}
    return ask(
        f"In trapezium ABCD, AB is parallel to DC, $∠A = {a}°$ and $∠B = {b}°$. Find $∠C$ and $∠D$.",
        (180 - b, 180 - a),
        [(180 - a, 180 - b), (a, b), (90 + b, 90 + a)],
        f"Interior angles on one side of BC add up to 180°, so $∠C = {180 - b}°$.",
        f"Likewise $∠D = {180 - a}°$.",
        check=(angle(at, "BCD"), angle(at, "CDA")),
        show="{}° and {}°",
        figure=sketch(at, "ABCDA", angles={"DAB": f"{a}°", "ABC": f"{b}°"}),
    )


@skills.add("diagonals_of_a_rectangle", SHORT, MEDIUM, "analyse")
def diagonals_of_a_rectangle(r: Dice) -> WorkedQuestion:
    size = r(110, 130, 2)
    base = (180 - size) // 2
    at = dict(zip("ABCD", rectangle(1, math.tan(math.radians(base))), strict=True))
    at["O"] = at["C"] / 2
    return written(
        f"The diagonals of rectangle ABCD meet at O, and $∠AOB = {size}°$. Find $∠OAB$ and $∠OBC$, with reasons.",
        (base, 90 - base),
        "The diagonals are equal and bisect each other, so OA = OB.",
        f"$∠OAB = ∠OBA = (180° - {size}°) ÷ 2 = {base}°$.",
        f"$∠OBC = 90° - {base}° = {90 - base}°$.",
        check=lambda x, y: near(angle(at, "AOB"), size) and near(angle(at, "OAB"), x) and near(angle(at, "OBC"), y),
        show="{}° and {}°",
        figure=sketch(at, "ABCDA AC BD", angles={"AOB": f"{size}°"}),
        given=at,
    )


@skills.add("angles_in_a_ratio", SHORT, EASY)
def angles_in_a_ratio(r: Dice) -> WorkedQuestion:
    parts = r.pick((1, 2, 3, 4), (2, 3, 4, 6), (3, 4, 5, 6), (3, 5, 7, 9), (2, 4, 5, 7), (3, 4, 4, 7))
    one = 360 // sum(parts)
    return written(
        f"The angles of a quadrilateral are in the ratio {' : '.join(map(str, parts))}. Find them.",
        tuple(one * part for part in parts),
        f"They add up to 360°, in {sum(parts)} equal parts.",
        f"One part is $360° ÷ {sum(parts)} = {one}°$.",
        "Multiply it by each term of the ratio.",
        check=lambda *sizes: sum(sizes) == 360 and len({F(s, p) for s, p in zip(sizes, parts, strict=True)}) == 1,
        show="{}°, {}°, {}° and {}°",
    )


@skills.add("bisector_in_a_parallelogram", LONG, HARD, "analyse")
def bisector_in_a_parallelogram(r: Dice) -> WorkedQuestion:
    size, slant, rest = r(56, 80, 2), r(4, 7), r(2, 5)
    at = parallelogram(size, slant + rest, slant)
    at["E"] = crossing(0, polar(1, size / 2), at["D"], at["C"])
    return written(
        f"In parallelogram ABCD, $∠A = {size}°$, AB = {slant + rest} cm and AD = {slant} cm. The bisector of $∠A$ "
        "meets DC at E. With reasons, find (a) $∠ADC$, (b) $∠AED$, (c) DE, (d) EC and (e) the perimeter of ABCD.",
        (180 - size, size // 2, slant, rest, 4 * slant + 2 * rest),
        f"(a) Adjacent angles add up to 180°, so it is {180 - size}°.",
        f"(b) It is alternate to $∠EAB$, so it is {size // 2}°.",
        f"(c) $∠DAE = ∠AED$, so DE = AD = {slant} cm.",
        f"(d) DC = AB, so EC = {rest} cm.",
        f"(e) $2 × ({slant + rest} + {slant}) = {4 * slant + 2 * rest}$ cm.",
        check=(
            angle(at, "ADC"),
            angle(at, "AED"),
            side(at, "DE"),
            side(at, "EC"),
            perimeter([at[name] for name in "ABCD"]),
        ),
        show="{}°, {}°, {} cm, {} cm and {} cm",
        figure=sketch(at, "ABCDA AE", lengths={"AD": f"{slant} cm", "AB": f"{slant + rest} cm"}),
        given=at,
    )
