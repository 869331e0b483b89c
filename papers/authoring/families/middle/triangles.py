"""The sides and angles of a triangle, and constructing one."""

import math

from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.sketches import angle, side, sketch, triangle
from papers.authoring.skills import DEGREES, EITHER, FACT, WORDS, Skills, ask
from papers.diagrams.canvas import polar
from papers.diagrams.geometry import angle_at
from papers.diagrams.shapes import apex

skills = Skills()


def _closes(*sides: float) -> bool:
    """Whether arcs from the ends of one side meet off it: Heron's product is positive."""
    return math.prod(sum(sides) - 2 * length for length in sides) > 0


@skills.add("third_angle", FACT, EASY, "remember")
def third_angle(r: Dice) -> WorkedQuestion:
    b, c = r(35, 80), r(30, 75)
    return ask(
        f"Two angles of a triangle are {b}° and {c}°. The third is _____ degrees.",
        180 - b - c,
        [b + c, 360 - b - c, 190 - b - c, 170 - b - c],
        f"$180 - {b} - {c} = {180 - b - c}$.",
        check=angle(triangle(b, c), "BAC"),
    )


@skills.add("which_make_a_triangle", MCQ, MEDIUM, "understand")
def which_make_a_triangle(r: Dice) -> WorkedQuestion:
    a, b = r.distinct(2, 3, 9)
    return ask(
        "Which three lengths, in centimetres, can be the sides of a triangle?",
        (a, b, a + b - 1),
        [(a, b + 1, a + b + 1), (a - 1, b, a + b + 1), (a + 1, a + 1, 2 * a + 3)],
        "The two shorter sides together must be longer than the third.",
        check=_closes,
        show="{}, {}, {}",
    )


@skills.add("kind_by_angles", MCQ, EASY, "understand")
def kind_by_angles(r: Dice) -> WorkedQuestion:
    b, c = r(20, 70, 5), r(20, 70, 5)
    need(b != c, 180 - b - c not in (b, c))
    third = 180 - b - c
    kind = "right-angled" if third == 90 else "obtuse-angled" if third > 90 else "acute-angled"
    at = triangle(b, c)
    excess = round(side(at, "AB") ** 2 + side(at, "AC") ** 2 - 1, 9)
    return ask(
        f"A triangle has angles of {b}° and {c}°. It is",
        kind,
        ["acute-angled", "right-angled", "obtuse-angled", "equilateral"],
        f"Its third angle is {third}°.",
        check="acute-angled" if excess > 0 else "obtuse-angled" if excess else "right-angled",
        show=WORDS,
    )


@skills.add("other_acute_angle", FACT, EASY, "understand")
def other_acute_angle(r: Dice) -> WorkedQuestion:
    size = r(18, 72)
    return ask(
        f"One angle of a right-angled triangle is {size}°. Its other acute angle is _____ degrees.",
        90 - size,
        [180 - size, size, 90 + size, 100 - size],
        "The two acute angles add up to 90°.",
        check=angle(triangle(90, size), "BAC"),
    )


@skills.add("exterior_angle", EITHER, EASY)
def exterior_angle(r: Dice) -> WorkedQuestion:
    a, b = r(45, 80), r(40, 70)
    at = triangle(b, 180 - a - b) | {"D": 1.5 + 0j}
    return ask(
        f"The side BC of $△ABC$ is extended to D. If $∠A = {a}°$ and $∠B = {b}°$, find $∠ACD$.",
        a + b,
        [180 - a - b, 180 - a, 180 - b, a + b + 10],
        "An exterior angle is the sum of the two opposite interior angles.",
        f"${a}° + {b}° = {a + b}°$.",
        check=angle(at, "ACD"),
        show=DEGREES,
        figure=sketch(at, "CABD", angles={"BAC": f"{a}°", "ABC": f"{b}°"}),
    )


@skills.add("range_of_the_third_side", EITHER, MEDIUM, "analyse")
def range_of_the_third_side(r: Dice) -> WorkedQuestion:
    a, b = r.distinct(2, 4, 15)
    fitting = [c for c in range(1, 40) if _closes(a, b, c)]
    return ask(
        f"Two sides of a triangle are {a} cm and {b} cm. The third is a whole number of centimetres. What are its "
        "least and greatest possible lengths?",
        (b - a + 1, a + b - 1),
        [(b - a, a + b), (a, b), (b - a + 1, a + b), (b - a, a + b - 1)],
        f"It must be more than ${b} - {a} = {b - a}$.",
        f"It must be less than ${b} + {a} = {a + b}$.",
        check=(fitting[0], fitting[-1]),
        show="{} cm and {} cm",
    )


@skills.add("two_equal_angles", EITHER, MEDIUM)
def two_equal_angles(r: Dice) -> WorkedQuestion:
    top = r(20, 130, 2)
    base = (180 - top) // 2
    return ask(
        f"In $△ABC$, $∠A = {top}°$ and $∠B = ∠C$. Find $∠B$.",
        base,
        [180 - top, top, base + 10, top // 2],
        f"$∠B + ∠C = 180° - {top}° = {180 - top}°$.",
        f"Each is half of that, {base}°.",
        check=angle_at(0, polar(1, 0), polar(1, top)),
        show=DEGREES,
    )


@skills.add("constructing_from_three_sides", SHORT, EASY)
def constructing_from_three_sides(r: Dice) -> WorkedQuestion:
    a, b, c = r(5, 8), r(4, 7), r(4, 7)
    need(a < b + c - 1)
    kind = {1: "equilateral", 2: "isosceles", 3: "scalene"}[len({a, b, c})]
    at = {"A": apex(a, c, b), "B": 0j, "C": complex(a)}
    sizes = {round(angle(at, name), 5) for name in ("ABC", "BCA", "CAB")}
    return written(
        f"Construct $△ABC$ with BC = {a} cm, CA = {b} cm and AB = {c} cm. What kind of triangle is it, by its sides?",
        kind,
        f"BC = {a} cm drawn, with an arc of radius {c} cm from B.",
        f"An arc of radius {b} cm from C cuts it at A, and the sides are joined.",
        f"It is {kind}.",
        check=("equilateral", "isosceles", "scalene")[len(sizes) - 1],
        show="It is {}",
        answer_figure=sketch(at, "ABCA", lengths={"BC": f"{a} cm", "CA": f"{b} cm", "AB": f"{c} cm"}),
    )


@skills.add("constructing_from_two_angles", SHORT, MEDIUM)
def constructing_from_two_angles(r: Dice) -> WorkedQuestion:
    base, b, c = r(5, 8), r(40, 75, 5), r(30, 60, 5)
    at = triangle(b, c, base)
    return written(
        f"Construct $△ABC$ with BC = {base} cm, $∠B = {b}°$ and $∠C = {c}°$. Calculate $∠A$, and check it by "
        "measuring.",
        180 - b - c,
        f"BC = {base} cm drawn, with {b}° at B.",
        f"{c}° drawn at C, and the two arms meeting at A.",
        f"$∠A = 180° - {b}° - {c}° = {180 - b - c}°$.",
        check=angle(at, "BAC"),
        show=DEGREES,
        answer_figure=sketch(at, "ABCA", lengths={"BC": f"{base} cm"}, angles={"ABC": f"{b}°", "ACB": f"{c}°"}),
    )


@skills.add("altitude_and_bisector", LONG, HARD, "analyse")
def altitude_and_bisector(r: Dice) -> WorkedQuestion:
    b, c = r(64, 76, 2), r(30, 40, 2)
    a, at = 180 - b - c, triangle(b, c, 6)
    at |= {"D": complex(at["A"].real), "E": complex(6 * side(at, "AB") / (side(at, "AB") + side(at, "AC")))}
    return written(
        f"In $△ABC$, $∠B = {b}°$ and $∠C = {c}°$. AD is the altitude from A, and AE bisects $∠BAC$. Find (a) $∠BAC$, "
        "(b) $∠BAD$, (c) $∠DAE$ and (d) $∠AEC$.",
        (a, 90 - b, (b - c) // 2, 180 - c - a // 2),
        f"(a) $180° - {b}° - {c}° = {a}°$.",
        f"(b) In the right triangle ABD, $90° - {b}° = {90 - b}°$.",
        f"(c) $∠BAE = {a}° ÷ 2 = {a // 2}°$.",
        f"$∠DAE = {a // 2}° - {90 - b}° = {(b - c) // 2}°$.",
        f"(d) In $△AEC$, $180° - {a // 2}° - {c}° = {180 - c - a // 2}°$.",
        check=tuple(angle(at, name) for name in ("BAC", "BAD", "DAE", "AEC")),
        show="{}°, {}°, {}° and {}°",
        figure=sketch(at, "ABCA AD AE", angles={"ADB": "90°", "ACB": f"{c}°"}),
        given=at,
    )
