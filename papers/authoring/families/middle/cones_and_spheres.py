"""Surface areas and volumes of cones, spheres and hemispheres."""

import math
from collections.abc import Callable
from fractions import Fraction as F
from typing import Any

from papers.authoring.checks import about, area_of, dome, near, rim, turned_area, turned_volume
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
    need,
    written,
)
from papers.authoring.numbers import PI, USE_PI, br, dec
from papers.authoring.skills import CM, CU_CM, EITHER, FACT, METRES, RUPEES, SQ_CM, SQ_M, Skills, ask
from papers.diagrams.solids import Solid

skills = Skills()


def _ball_area(radius: Any) -> float:
    return 2 * turned_area(*dome(radius, 0))


def _ball_volume(radius: Any) -> float:
    return 2 * turned_volume(*dome(radius, 0))


def _about(size: float) -> Callable[[float], bool]:
    return lambda v: about(v, size)


@skills.add("slant_height", FACT, EASY, "remember")
def slant_height(r: Dice) -> WorkedQuestion:
    radius, height, slant = r.triple(26)
    return ask(
        f"A cone has a radius of {radius} cm and a height of {height} cm. Its slant height is _____ cm.",
        slant,
        [radius + height, slant + 1, slant - 1, 2 * slant],
        f"$√({radius}^2 + {height}^2) = {slant}$.",
        check=abs(radius - height * 1j),
    )


@skills.add("surface_of_a_sphere", FACT, EASY, "remember")
def surface_of_a_sphere(r: Dice) -> WorkedQuestion:
    k = r(2, 9)
    return ask(
        f"A sphere of diameter {2 * k} cm has a surface area of _____ cm².",
        f"{4 * k * k}π",
        [f"{16 * k * k}π", f"{2 * k * k}π", f"{3 * k * k}π"],
        f"$4π × {k}^2 = {4 * k * k}π$.",
        check=_about(_ball_area(k)),
    )


@skills.add("growing_balloon", MCQ, MEDIUM, "analyse")
def growing_balloon(r: Dice) -> WorkedQuestion:
    (a, b), (what, power, measure) = (
        r.pick((1, 2), (2, 3), (1, 3), (3, 4), (2, 5)),
        r.pick(("surface areas", 2, _ball_area), ("volumes", 3, _ball_volume)),
    )
    return ask(
        f"The radius of a round balloon grows from {5 * a} cm to {5 * b} cm. The ratio of its {what}, before and "
        "after, is",
        f"{a**power} : {b**power}",
        [f"{a**k} : {b**k}" for k in (1, 2, 3, 4)],
        f"It is the ratio of the {'squares' if power == 2 else 'cubes'} of the radii.",
        check=measure(5 * a) / measure(5 * b),
    )


@skills.add("whole_surface_of_a_hemisphere", FACT, MEDIUM, "understand")
def whole_surface_of_a_hemisphere(r: Dice) -> WorkedQuestion:
    k = r(2, 10)
    return ask(
        f"A solid hemisphere of radius {k} cm has a total surface area of _____ cm².",
        f"{3 * k * k}π",
        [f"{n * k * k}π" for n in (2, 4, 1)],
        "The curved part is $2πr^2$, and the flat face is $πr^2$.",
        check=_about(turned_area(0, *dome(k, 0))),
    )


@skills.add("curved_surface_of_a_cone", EITHER, EASY)
def curved_surface_of_a_cone(r: Dice) -> WorkedQuestion:
    radius = 7 * r(1, 2)
    slant = radius + r(5, 16)
    found = PI * radius * slant
    return ask(
        f"A party hat is a cone of radius {radius} cm and slant height {slant} cm, open at the base. How much card is "
        f"in it? {USE_PI}",
        found,
        [2 * found, found + PI * radius**2, found + 44],
        "Its curved surface is $πrl$.",
        f"$22/7 × {radius} × {slant} = {found}$ cm².",
        check=_about(turned_area(radius, 1j * math.sqrt(slant**2 - radius**2))),
        show=SQ_CM,
    )


@skills.add("volume_of_a_cone", EITHER, EASY)
def volume_of_a_cone(r: Dice) -> WorkedQuestion:
    radius, height = r(3, 9, 3), 7 * r(1, 4)
    found = PI * radius**2 * height / 3
    return ask(
        f"Find the volume of a cone of radius {radius} cm and height {height} cm. {USE_PI}",
        found,
        [3 * found, 2 * found, 4 * found],
        "It is $1/3 πr^2h$.",
        f"$1/3 × 22/7 × {radius}^2 × {height} = {found}$ cm³.",
        check=_about(turned_volume(radius, height * 1j)),
        show=CU_CM,
    )


@skills.add("radius_from_the_surface", EITHER, MEDIUM)
def radius_from_the_surface(r: Dice) -> WorkedQuestion:
    radius = F(7 * r(1, 6), 2)
    area = 4 * PI * radius**2
    return ask(
        f"The surface area of a ball is {area} cm². Find its radius. {USE_PI}",
        dec(radius),
        [dec(2 * radius), dec(radius / 2), dec(radius + 7)],
        f"$4 × 22/7 × r^2 = {area}$, so $r^2 = {dec(radius**2)}$.",
        f"$r = {dec(radius)}$ cm.",
        check=lambda v: about(_ball_area(v), area),
        show=CM,
        given={"r": float(radius)},
    )


@skills.add("soup_in_a_bowl", SHORT, MEDIUM)
def soup_in_a_bowl(r: Dice) -> WorkedQuestion:
    radius, cups = r(6, 15, 3), r(2, 3)
    big, small = 2 * radius**3 // 3, F(2 * cups**3, 3)
    need(radius % cups == 0)
    return written(
        f"A hemispherical pot of inner radius {radius} cm is full of kheer. How many level ladles does it hold, if "
        f"the ladle is a hemisphere of inner radius {cups} cm?",
        (radius // cups) ** 3,
        f"The pot holds $2/3 π × {radius}^3 = {big}π$ cm³.",
        f"The ladle holds $2/3 π × {cups}^3 = {small} π$ cm³.",
        f"${big} ÷ {br(small)} = {(radius // cups) ** 3}$.",
        check=_ball_volume(radius) / _ball_volume(cups),
    )


@skills.add("turning_a_triangle", SHORT, HARD, "analyse")
def turning_a_triangle(r: Dice) -> WorkedQuestion:
    a, b, c = r.triple(15)
    need(a * a * b % 3 == 0)
    return written(
        f"A right triangle with sides of {a} cm, {b} cm and {c} cm is turned about its side of {b} cm. Name the solid "
        "that it sweeps out, and find its volume and curved surface area in terms of $π$.",
        (f"{a * a * b // 3}π", f"{a * c}π"),
        f"It is a cone of radius {a} cm, height {b} cm and slant height {c} cm.",
        f"$1/3 π × {a}^2 × {b} = {a * a * b // 3}π$ cm³.",
        f"$π × {a} × {c} = {a * c}π$ cm².",
        check=(turned_volume(a, b * 1j), turned_area(a, b * 1j)),
        show="A cone; ${}$ cm³; ${}$ cm²",
    )


@skills.add("whitewashing_a_dome", LONG, MEDIUM)
def whitewashing_a_dome(r: Dice) -> WorkedQuestion:
    radius, rate = F(21 * r(1, 4), 10), r(25, 100, 25)
    area, volume = 2 * PI * radius**2, 2 * PI * radius**3 / 3
    return written(
        f"The inside of a hemispherical dome is whitewashed at ₹{rate} a square metre, for ₹{dec(area * rate)} in "
        f"all. Find its inner surface area, its radius, and the volume of air in it. {USE_PI}",
        (dec(area), dec(radius), dec(volume)),
        f"The area is ${dec(area * rate)} ÷ {rate} = {dec(area)}$ m².",
        f"$2 × 22/7 × r^2 = {dec(area)}$, so $r^2 = {dec(radius**2)}$.",
        f"$r = {dec(radius)}$ m.",
        "The volume is $2/3 πr^3$.",
        f"$2/3 × 22/7 × {dec(radius)}^3 = {dec(volume)}$ m³.",
        check=lambda s, v, air: (
            near(s * rate, area * rate) and about(_ball_area(v), 2 * s) and about(_ball_volume(v), 2 * air)
        ),
        show="{} m²; {} m; {} m³",
        given={"r": float(radius)},
    )


@skills.add("heap_of_wheat", CASE_STUDY, MEDIUM)
def heap_of_wheat(r: Dice) -> WorkedQuestion:
    k, rate = F(7 * r(1, 3), 10), r(50, 150, 50)
    radius, height, slant = 4 * k, 3 * k, 5 * k
    area, volume = PI * radius * slant, PI * radius**2 * height / 3
    return case(
        "After the harvest, a farmers' cooperative pours its wheat on a level yard, where it settles as a cone of "
        f"radius {dec(radius)} m and height {dec(height)} m. Rain is forecast before the lorries can come. The "
        f"secretary must order just enough tarpaulin to cover the sloping surface, at ₹{rate} a square metre, and "
        f"must tell the mill how much wheat to expect. {USE_PI}",
        written(
            "Find the slant height of the heap.",
            dec(slant),
            f"$√({dec(radius)}^2 + {dec(height)}^2) = {dec(slant)}$ m.",
            check=math.hypot(radius, height),
            show=METRES,
        ),
        written(
            "What area of the yard does it cover?",
            dec(PI * radius**2),
            f"$22/7 × {dec(radius)}^2 = {dec(PI * radius**2)}$ m².",
            check=_about(area_of(rim(radius, 360))),
            show=SQ_M,
        ),
        written(
            "Find the cost of the tarpaulin.",
            dec(area * rate),
            f"$22/7 × {dec(radius)} × {dec(slant)} = {dec(area)}$ m².",
            f"${dec(area)} × {rate} = {dec(area * rate)}$ rupees.",
            check=_about(rate * turned_area(complex(radius), float(height) * 1j)),
            show=RUPEES,
        ),
        written(
            "Find the volume of the wheat.",
            dec(volume),
            "It is $1/3 πr^2h$.",
            f"$1/3 × 22/7 × {dec(radius)}^2 × {dec(height)} = {dec(volume)}$ m³.",
            check=_about(turned_volume(complex(radius), float(height) * 1j)),
            show="{} m³",
        ),
        figure=Solid(radius=float(radius), parts=[("cone", float(height))], unit="m"),
    )


@skills.add("cone_claim", ASSERTION, HARD, "analyse")
def cone_claim(r: Dice) -> WorkedQuestion:
    k = r(2, 5)
    return assertion(
        r,
        f"If the radius of a cone is made {k} times as large and its height is kept, its volume becomes {{}} times as "
        "large.",
        k * k,
        k,
        f"The radius is squared, and ${k}^2 = {k * k}$.",
        check=turned_volume(k, 1j) / turned_volume(1, 1j),
        because="The volume of a cone is a third of its base area times its height.",
        aside="The curved surface of a cone is half its base's circumference times its slant height.",
        false="The volume of a cone is a third of its base area times its slant height.",
    )
