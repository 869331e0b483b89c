"""Further questions on sectors, and on solids that are joined."""

import math
from fractions import Fraction as F

from papers.authoring.checks import about, area_of, dome, elevation, length_of, near, rim, turned_area, turned_volume
from papers.authoring.family import (
    ASSERTION,
    EASY,
    HARD,
    MCQ,
    MEDIUM,
    SHORT,
    VERY_SHORT,
    Chapter,
    Dice,
    WorkedQuestion,
    assertion,
    mcq,
    written,
)
from papers.authoring.numbers import PI, USE_PI, dec

from .areas_related_to_circles import ARC, SECTOR
from .surface_areas_and_volumes import AREA, VOLUME

areas, solids = Chapter("Areas Related to Circles"), Chapter("Surface Areas and Volumes")


@areas.family("mathematics.areas_related_to_circles.sector_from_its_arc", MCQ, MEDIUM, SECTOR)
def sector_from_its_arc(r: Dice) -> WorkedQuestion:
    radius, length = r(6, 20, 2), r(5, 15)
    return mcq(
        f"A slice of a round cake has straight edges of {radius} cm, and a curved edge of {length} cm. The area of "
        "its top is",
        radius * length // 2,
        [radius * length, 2 * radius + length, 2 * radius * length],
        f"A sector's area is half its arc times its radius: $1/2 × {length} × {radius} = {radius * length // 2}$.",
        check=lambda v: about(v, area_of([0, *rim(radius, math.degrees(length / radius))])),
        show="{} cm²",
    )


@areas.family("mathematics.areas_related_to_circles.share_of_a_circle", MCQ, EASY, SECTOR, "understand")
def share_of_a_circle(r: Dice) -> WorkedQuestion:
    part = F(r(1, 5), r.pick(8, 9, 12, 18))
    return mcq(
        f"A sprinkler waters a sector that is ${part}$ of a full circle. It turns through",
        360 * part,
        [180 * part, 360 - 360 * part, 720 * part, 360 * part + 15],
        f"${part} × 360° = {360 * part}°$.",
        check=lambda v: about(area_of([0, *rim(1, float(v))]) / math.pi, part),
        show="${}°$",
    )


@areas.family("mathematics.areas_related_to_circles.same_arc_on_two_circles", MCQ, HARD, ARC, "analyse")
def same_arc_on_two_circles(r: Dice) -> WorkedQuestion:
    a, b = r.pick((30, 45), (40, 60), (45, 60), (60, 90), (60, 75), (72, 120))
    found = F(b, a)

    def ratio(number: F) -> str:
        return f"{number.numerator} : {number.denominator}"

    return mcq(
        f"Two bends of a road are arcs of equal length. The first turns through ${a}°$ and the second through ${b}°$. "
        "Their radii are in the ratio",
        ratio(found),
        [ratio(1 / found), ratio(found**2), ratio(1 / found**2)],
        "For a given arc, the radius is inversely proportional to the angle.",
        check=lambda v: about(length_of(rim(v, a)), length_of(rim(1, b))),
    )


@areas.family("mathematics.areas_related_to_circles.circle_in_a_square", MCQ, EASY, SECTOR)
def circle_in_a_square(r: Dice) -> WorkedQuestion:
    k = r(2, 9)
    return mcq(
        f"The largest possible disc is cut from a square sheet of side {2 * k} cm, and is folded into four equal "
        "quadrants. The area of one quadrant is",
        f"{F(k * k, 4)} π",
        [f"{k * k}π", f"{F(k * k, 2)} π", f"{4 * k * k}π"],
        f"The radius is {k} cm, and a quadrant is a quarter of $π × {k}^2$.",
        check=lambda v: about(v, area_of([0, *rim(k, 90)])),
        show="${}$ cm²",
    )


@areas.family("mathematics.areas_related_to_circles.sector_claim", ASSERTION, MEDIUM, SECTOR, "analyse")
def sector_claim(r: Dice) -> WorkedQuestion:
    k = r(2, 5)
    return assertion(
        r,
        f"If the radius of a sector is made {k} times as large and its angle is kept, its area becomes {{}} times as "
        "large.",
        k * k,
        k,
        f"The radius is squared, and ${k}^2 = {k * k}$.",
        check=area_of([0, *rim(k, 50)]) / area_of([0, *rim(1, 50)]),
        because="A sector of angle $θ$ degrees has the area $θ/360 × πr^2$.",
        aside="The areas of a minor sector and its major sector add up to that of the circle.",
        false="A sector of angle $θ$ degrees has the area $θ/360 × 2πr$.",
    )


@areas.family("mathematics.areas_related_to_circles.two_wipers", VERY_SHORT, EASY, SECTOR)
def two_wipers(r: Dice) -> WorkedQuestion:
    radius, size = r.pick(21, 42), r(90, 150, 30)
    one = PI * radius**2 * size / 360
    return written(
        f"A bus has two wipers that do not overlap. Each has a blade {radius} cm long, turning about one end through "
        f"${size}°$. What area do they clean in one sweep? {USE_PI}",
        2 * one,
        f"One cleans ${size}/360 × 22/7 × {radius}^2 = {dec(one)}$ cm².",
        f"Two clean {2 * one} cm².",
        check=lambda v: about(v, 2 * area_of([0, *rim(radius, size)])),
        show="{} cm²",
    )


@areas.family("mathematics.areas_related_to_circles.grazing_at_three_corners", SHORT, MEDIUM, SECTOR, "analyse")
def grazing_at_three_corners(r: Dice) -> WorkedQuestion:
    (a, b), rope = r.pick((30, 40), (36, 48), (40, 42), (32, 60)), r.pick(7, 14)
    grazed = PI * rope**2 / 2
    corners = (90, elevation(a, b), elevation(b, a))
    return written(
        f"A field is a right triangle whose shorter sides are {a} m and {b} m. A goat is tied at each corner with a "
        f"rope of {rope} m. Find the area of the field that they can graze, and the area that they cannot. {USE_PI}",
        (grazed, a * b // 2 - grazed),
        "The angles of the three sectors add up to 180°.",
        f"So they graze $1/2 × 22/7 × {rope}^2 = {grazed}$ m².",
        f"$1/2 × {a} × {b} - {grazed} = {a * b // 2 - grazed}$ m² is left.",
        check=lambda v, rest: (
            about(v, sum(area_of([0, *rim(rope, size)]) for size in corners))
            and near(v + rest, area_of([0, a, b * 1j]))
        ),
        show="{} m² and {} m²",
    )


@solids.family("mathematics.surface_areas_and_volumes.surface_of_a_pencil", MCQ, MEDIUM, AREA, "understand")
def surface_of_a_pencil(r: Dice) -> WorkedQuestion:
    (radius, tip, slant), length = r.triple(13, scaled=False), r(14, 30)
    found = radius * (radius + 2 * length + slant)
    return mcq(
        f"A solid wooden peg is a cylinder of radius {radius} cm and length {length} cm, with a cone of the same "
        f"radius and slant height {slant} cm on one end. Its whole surface is",
        f"{found}π",
        [f"{found + k * radius * radius}π" for k in (-1, 1, 2)],
        "Add the flat end, the curved side of the cylinder and the curved side of the cone.",
        check=turned_area(0, radius, complex(radius, length), 1j * (length + tip)),
        show="${}$ cm²",
    )


@solids.family("mathematics.surface_areas_and_volumes.ball_in_a_tin", MCQ, MEDIUM, VOLUME)
def ball_in_a_tin(r: Dice) -> WorkedQuestion:
    k = r(3, 12, 3)
    return mcq(
        f"A ball of radius {k} cm just fits in a closed cylindrical tin, touching its side, base and lid. The empty "
        "space in the tin is",
        f"{2 * k**3 // 3}π",
        [f"{4 * k**3 // 3}π", f"{2 * k**3}π", f"{k**3 // 3}π"],
        f"$2π × {k}^3 - 4/3 π × {k}^3 = {2 * k**3 // 3}π$.",
        check=lambda v: about(v + 2 * turned_volume(*dome(k, 0)), turned_volume(k, complex(k, 2 * k))),
        show="${}$ cm³",
    )


@solids.family("mathematics.surface_areas_and_volumes.cone_as_large_as_its_dome", MCQ, HARD, VOLUME, "analyse")
def cone_as_large_as_its_dome(r: Dice) -> WorkedQuestion:
    radius = r(3, 14)
    return mcq(
        f"A toy is a cone on a hemisphere, both of radius {radius} cm. The two parts have equal volumes. The height "
        "of the whole toy is",
        3 * radius,
        [2 * radius, 4 * radius, dec(F(3 * radius, 2))],
        "$1/3 πr^2h = 2/3 πr^3$ gives a cone twice as high as the radius, and the hemisphere adds one radius.",
        check=lambda v: about(turned_volume(radius, 1j * (v - radius)), turned_volume(*dome(radius, 0))),
        show="{} cm",
    )


@solids.family("mathematics.surface_areas_and_volumes.length_of_the_middle", MCQ, EASY, AREA, "understand")
def length_of_the_middle(r: Dice) -> WorkedQuestion:
    across, middle = r(4, 10, 2), r(7, 15)
    return mcq(
        f"A medicine capsule is a cylinder with a hemisphere on each end. It is {middle + across} mm long and "
        f"{across} mm across. The curved surface of its cylindrical part is",
        f"{across * middle}π",
        [f"{across * (middle + across)}π", f"{2 * across * middle}π", f"{across * (middle + across // 2)}π"],
        f"That part is {middle} mm long, and $π × {across} × {middle} = {across * middle}π$.",
        check=turned_area(complex(across / 2, across / 2), complex(across / 2, middle + across / 2)),
        show="${}$ mm²",
    )


@solids.family("mathematics.surface_areas_and_volumes.joined_cones_claim", ASSERTION, MEDIUM, AREA, "analyse")
def joined_cones_claim(r: Dice) -> WorkedQuestion:
    radius, height, slant = r.triple(15)
    return assertion(
        r,
        f"Two solid cones, each of radius {radius} cm and slant height {slant} cm, are glued base to base. The new "
        f"solid has a surface area of ${{}}π$ cm².",
        2 * radius * slant,
        2 * radius * (slant + radius),
        f"$2 × {radius} × {slant} = {2 * radius * slant}$.",
        check=turned_area(-1j * height, radius, 1j * height) / math.pi,
        because="The faces along which two solids are joined are no part of the new surface.",
        aside="When two solids are joined, the new volume is the sum of their volumes.",
        false="When two solids are joined, the new surface area is the sum of their total surface areas.",
    )


@solids.family("mathematics.surface_areas_and_volumes.glass_with_a_raised_bottom", VERY_SHORT, MEDIUM, VOLUME)
def glass_with_a_raised_bottom(r: Dice) -> WorkedQuestion:
    radius, height = 3, r(8, 14)
    found = radius * radius * height - 18
    return written(
        f"A juice seller's glass is a cylinder of inner radius {radius} cm and height {height} cm. Its bottom is "
        "raised into a hemisphere of the same radius. How much does it really hold, in terms of $π$?",
        f"{found}π",
        f"The cylinder is ${9 * height}π$ cm³, and the hemisphere is $2/3 π × 3^3 = 18π$ cm³.",
        f"${9 * height}π - 18π = {found}π$ cm³.",
        check=lambda v: about(v, turned_volume(*dome(radius, 0)[::-1], complex(radius, height))),
        show="${}$ cm³",
    )


@solids.family("mathematics.surface_areas_and_volumes.air_in_a_shed", SHORT, MEDIUM, VOLUME)
def air_in_a_shed(r: Dice) -> WorkedQuestion:
    width, length, wall = r.pick(7, 14), r(12, 30, 2), r(3, 6)
    roof = PI * F(width, 2) ** 2 * length / 2
    return written(
        f"A workshop is a cuboid {length} m long, {width} m wide and {wall} m high, under a roof that is half a "
        f"cylinder, running its whole length and as wide as it is. Find the volume of air inside. {USE_PI}",
        dec(width * length * wall + roof),
        f"The cuboid is ${length} × {width} × {wall} = {width * length * wall}$ m³.",
        f"The roof is $1/2 × 22/7 × {dec(F(width, 2))}^2 × {length} = {dec(roof)}$ m³.",
        f"Together they are {dec(width * length * wall + roof)} m³.",
        check=lambda v: about(
            v, length * area_of([*rim(width / 2, 180), complex(-width / 2, -wall), complex(width / 2, -wall)])
        ),
        show="{} m³",
    )
