"""Perimeter, and the area of squares and rectangles."""

import math

from papers.authoring.checks import area_of, length_of, near
from papers.authoring.family import EASY, HARD, LONG, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import around
from papers.authoring.sketches import outline, perimeter, rectangle, regular
from papers.authoring.skills import CM, EITHER, FACT, METRES, SQ_CM, SQ_M, Skills, ask

skills = Skills()


@skills.add("perimeter_of_a_regular_shape", FACT, EASY, "remember")
def perimeter_of_a_regular_shape(r: Dice) -> WorkedQuestion:
    (name, sides), length = (
        r.pick(("an equilateral triangle", 3), ("a square", 4), ("a regular pentagon", 5), ("a regular hexagon", 6)),
        r(7, 19),
    )
    return ask(
        f"The perimeter of {name} of side {length} cm is _____ cm.",
        sides * length,
        [length * length, *around(sides * length, length)],
        f"${sides} × {length} = {sides * length}$.",
        check=length * perimeter(regular(sides)) / abs(regular(sides)[0] - regular(sides)[1]),
    )


@skills.add("third_side", FACT, EASY)
def third_side(r: Dice) -> WorkedQuestion:
    a, b, c = r(9, 16), r(10, 17), r(8, 18)
    return ask(
        f"A triangle has the perimeter {a + b + c} cm, and two sides of {a} cm and {b} cm. Its third side is _____ cm.",
        c,
        [a + b, b + c, a + c, c + 2],
        f"${a + b + c} - {a} - {b} = {c}$.",
        check=lambda v: v + a + b == a + b + c,
    )


@skills.add("width_from_area", FACT, EASY)
def width_from_area(r: Dice) -> WorkedQuestion:
    b, a = r.distinct(2, 6, 25)
    return ask(
        f"A rectangular garden {a} m long has an area of {a * b} m². It is _____ m wide.",
        b,
        [a * b - a, 2 * b, *around(b)],
        f"${a * b} ÷ {a} = {b}$.",
        check=lambda v: near(area_of(rectangle(a, v)), a * b),
    )


@skills.add("half_a_rectangle", FACT, MEDIUM, "understand")
def half_a_rectangle(r: Dice) -> WorkedQuestion:
    a, b = r(8, 20, 2), r(3, 7)
    return ask(
        f"A sheet {a} cm by {b} cm is cut along a diagonal. Each triangle has an area of _____ cm².",
        a * b // 2,
        [a * b, a + b, 2 * (a + b), a * b // 2 + b],
        f"Each is half of the rectangle: ${a} × {b} ÷ 2 = {a * b // 2}$.",
        check=area_of(rectangle(a, b)[:3]),
    )


@skills.add("wire_bent_again", EITHER, MEDIUM)
def wire_bent_again(r: Dice) -> WorkedQuestion:
    b, a = r.distinct(2, 4, 24)
    need((a + b) % 2 == 0)
    return ask(
        f"A wire in the shape of a rectangle {a} cm by {b} cm is bent into a square. Find the side of the square.",
        (a + b) // 2,
        [a + b, 2 * (a + b), *around((a + b) // 2)],
        f"The wire is $2 × ({a} + {b}) = {2 * (a + b)}$ cm long.",
        f"${2 * (a + b)} ÷ 4 = {(a + b) // 2}$ cm.",
        check=lambda v: near(perimeter(rectangle(v, v)), perimeter(rectangle(a, b))),
        show=CM,
    )


@skills.add("rounds_of_a_park", EITHER, EASY)
def rounds_of_a_park(r: Dice) -> WorkedQuestion:
    a, b, rounds = r(60, 120, 10), r(25, 55, 5), r(3, 6)
    lap = 2 * (a + b)
    return ask(
        f"{r.name()} runs {rounds} times round a rectangular park {a} m long and {b} m wide. How far is that?",
        rounds * lap,
        [lap, rounds * (a + b), a * b, (rounds + 1) * lap],
        f"One round is $2 × ({a} + {b}) = {lap}$ m.",
        f"${rounds} × {lap} = {rounds * lap}$ m.",
        check=length_of([*rectangle(a, b) * rounds, 0]),
        show=METRES,
    )


@skills.add("area_from_perimeter", EITHER, MEDIUM)
def area_from_perimeter(r: Dice) -> WorkedQuestion:
    s = r(5, 18)
    return ask(
        f"The perimeter of a square is {4 * s} cm. Find its area.",
        s * s,
        [4 * s, 4 * s * s, 2 * s, 16 * s],
        f"Its side is ${4 * s} ÷ 4 = {s}$ cm.",
        f"${s} × {s} = {s * s}$ cm².",
        check=lambda v: near(perimeter(rectangle(math.sqrt(v), math.sqrt(v))), 4 * s),
        show=SQ_CM,
    )


@skills.add("floor_left_bare", SHORT, EASY)
def floor_left_bare(r: Dice) -> WorkedQuestion:
    a, b, s = r(7, 10), r(4, 6), r(2, 3)
    return written(
        f"A square carpet of side {s} m is laid on a floor {a} m long and {b} m wide. What area of the floor is left "
        "bare?",
        a * b - s * s,
        f"The floor is ${a} × {b} = {a * b}$ m².",
        f"The carpet is ${s} × {s} = {s * s}$ m².",
        f"${a * b} - {s * s} = {a * b - s * s}$ m².",
        check=sum(x >= s or y >= s for x in range(a) for y in range(b)),
        show=SQ_M,
    )


@skills.add("corner_cut_away", SHORT, HARD, "analyse")
def corner_cut_away(r: Dice) -> WorkedQuestion:
    a, b, c, d = r(9, 14), r(7, 9), r(3, 5), r(3, 4)
    corners = [0j, complex(a), complex(a, b - d), complex(a - c, b - d), complex(a - c, b), b * 1j]
    return written(
        f"A piece {c} cm by {d} cm is cut from one corner of a rectangular card {a} cm by {b} cm. Find the area and "
        "the perimeter of the L-shape that is left.",
        (a * b - c * d, 2 * (a + b)),
        f"The area is ${a} × {b} - {c} × {d} = {a * b - c * d}$ cm².",
        f"The two shortened sides are {a - c} cm and {b - d} cm.",
        f"The perimeter is ${a} + {b - d} + {c} + {d} + {a - c} + {b} = {2 * (a + b)}$ cm.",
        check=(area_of(corners), perimeter(corners)),
        show="{} cm² and {} cm",
        figure=outline(corners, lengths={"ab": f"{a} cm", "fa": f"{b} cm", "cd": f"{c} cm", "de": f"{d} cm"}),
    )


@skills.add("fence_and_grass", LONG, MEDIUM)
def fence_and_grass(r: Dice) -> WorkedQuestion:
    a, b, s, fence, grass = r(20, 40, 5), r(12, 18), r(2, 4), r(40, 90, 10), r(10, 30, 10)
    lap, lawn = 2 * (a + b), a * b - 4 * s * s
    return written(
        f"A rectangular garden is {a} m long and {b} m wide. It has a square flower bed of side {s} m in each of its "
        f"four corners, and the rest is lawn.\n(a) Find the cost of fencing the garden at ₹{fence} a metre.\n(b) Find "
        f"the cost of planting the lawn at ₹{grass} a square metre.",
        (lap * fence, lawn * grass),
        f"(a) The perimeter is $2 × ({a} + {b}) = {lap}$ m.",
        f"${lap} × {fence} = {lap * fence}$ rupees.",
        f"(b) The garden is ${a} × {b} = {a * b}$ m², and the beds are $4 × {s} × {s} = {4 * s * s}$ m².",
        f"The lawn is ${a * b} - {4 * s * s} = {lawn}$ m².",
        f"${lawn} × {grass} = {lawn * grass}$ rupees.",
        check=(
            perimeter(rectangle(a, b)) * fence,
            grass * sum(s <= x < a - s or s <= y < b - s for x in range(a) for y in range(b)),
        ),
        show="(a) ₹{} (b) ₹{}",
    )
