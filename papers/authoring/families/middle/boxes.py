"""Surface area and volume of cuboids and cylinders."""

from itertools import product

from papers.authoring.checks import about, area_of, near, rim
from papers.authoring.family import EASY, LONG, MEDIUM, SHORT, Dice, WorkedQuestion, written
from papers.authoring.numbers import PI, USE_PI, dec
from papers.authoring.skills import CU_CM, EITHER, FACT, RUPEES, Skills, ask

skills = Skills()


@skills.add("volume_of_a_cuboid", FACT, EASY, "remember")
def volume_of_a_cuboid(r: Dice) -> WorkedQuestion:
    c, b, a = r.distinct(3, 3, 15)
    return ask(
        f"A cuboid {a} cm by {b} cm by {c} cm has a volume of _____ cm³.",
        a * b * c,
        [2 * (a * b + b * c + a * c), a + b + c, a * b, 4 * (a + b + c)],
        f"${a} × {b} × {c} = {a * b * c}$.",
        check=len(list(product(range(a), range(b), range(c)))),
    )


@skills.add("edge_from_surface_area", EITHER, MEDIUM)
def edge_from_surface_area(r: Dice) -> WorkedQuestion:
    s = r(4, 15)
    return ask(
        f"The total surface area of a cube is {6 * s * s} cm². Find its volume.",
        s**3,
        [s * s, 6 * s**3, 3 * s * s, 12 * s],
        f"One face is {s * s} cm², so the edge is {s} cm.",
        f"${s}^3 = {s**3}$ cm³.",
        check=lambda v: near(6 * v ** (2 / 3), 6 * s * s),
        show=CU_CM,
    )


@skills.add("water_in_a_drum", SHORT, MEDIUM)
def water_in_a_drum(r: Dice) -> WorkedQuestion:
    radius, height = 7 * r(2, 6), r(50, 150, 50)
    volume = PI * radius**2 * height
    return written(
        f"A cylindrical drum has an inner radius of {radius} cm and a height of {height} cm. How many litres does it "
        f"hold? {USE_PI}",
        dec(volume / 1000),
        "The volume is $πr^2h$.",
        f"$22/7 × {radius}^2 × {height} = {volume}$ cm³.",
        f"A litre is 1000 cm³, so it holds {dec(volume / 1000)} litres.",
        check=lambda v: about(1000 * v, area_of(rim(radius, 360)) * height),
        show="{} litres",
    )


@skills.add("painting_a_room", LONG, MEDIUM)
def painting_a_room(r: Dice) -> WorkedQuestion:
    a, b, h, gaps, rate = r(6, 10), r(4, 5), r(3, 4), r(5, 9), r(20, 45, 5)
    walls = 2 * (a + b) * h
    area = walls + a * b - gaps
    return written(
        f"A room is {a} m long, {b} m wide and {h} m high. Its door and windows take up {gaps} m² of the walls. Find "
        f"the cost of painting the rest of the walls, and the ceiling, at ₹{rate} a square metre.",
        area * rate,
        f"The floor's perimeter is $2 × ({a} + {b}) = {2 * (a + b)}$ m.",
        f"The walls are ${2 * (a + b)} × {h} = {walls}$ m².",
        f"The ceiling is ${a} × {b} = {a * b}$ m².",
        f"${walls} + {a * b} - {gaps} = {area}$ m² is painted.",
        f"${area} × {rate} = {area * rate}$ rupees.",
        check=(2 * (a * b + b * h + a * h) - a * b - gaps) * rate,
        show=RUPEES,
    )
