from fractions import Fraction as F
from math import gcd, pi
from typing import Any

from papers.authoring.checks import about, area_of, dome, near, rim, turned_area, turned_volume
from papers.authoring.family import (
    CASE_STUDY,
    EASY,
    HARD,
    LONG,
    MCQ,
    MEDIUM,
    SHORT,
    VERY_SHORT,
    Chapter,
    Dice,
    WorkedQuestion,
    case,
    mcq,
    need,
    written,
)
from papers.authoring.numbers import PI, USE_PI, dec, ends
from papers.diagrams.solids import Solid

chapter = Chapter("Surface Areas and Volumes")
AREA, VOLUME = "Surface Area of Combined Solids", "Volume of Combined Solids"


def _tube(radius: Any, height: Any) -> list[complex]:
    return [complex(radius), complex(radius, height)]


@chapter.family("mathematics.surface_areas_and_volumes.cubes_in_a_row", MCQ, EASY, AREA, "understand")
def cubes_in_a_row(r: Dice) -> WorkedQuestion:
    edge, n = r(2, 8), r(2, 4)
    area = (4 * n + 2) * edge**2
    return mcq(
        f"{('Two', 'Three', 'Four')[n - 2]} cubes of edge {edge} cm are joined face to face in a row. The surface "
        "area of the cuboid so formed is",
        area,
        [6 * n * edge**2, (5 * n + 1) * edge**2, n * edge**3, 4 * n * edge**2],
        f"It is {n * edge} cm by {edge} cm by {edge} cm: $2({n * edge**2} + {edge**2} + {n * edge**2}) = {area}$ cm².",
        check=(6 * n - 2 * (n - 1)) * edge * edge,
        show="${}$ cm²",
    )


@chapter.family("mathematics.surface_areas_and_volumes.cone_on_a_hemisphere_volume", MCQ, EASY, VOLUME, "understand")
def cone_on_a_hemisphere_volume(r: Dice) -> WorkedQuestion:
    radius, height = r.pick(3, 6), r(4, 12)
    cone, half = radius**2 * height // 3, 2 * radius**3 // 3
    return mcq(
        f"A solid is a cone of height {height} cm standing on a hemisphere. Both have the radius {radius} cm. Its "
        "volume is",
        cone + half,
        [cone + 2 * half, 3 * cone + half, cone + half // 2, cone],
        f"$1/3 π × {radius}^2 × {height} + 2/3 π × {radius}^3 = {cone + half}π$ cm³.",
        check=lambda v: about(v * pi, turned_volume(height * 1j, *dome(radius, 0, -1))),
        show="${}π$ cm³",
        figure=Solid(radius=radius, parts=[("hemisphere", radius), ("cone", height)]),
    )


@chapter.family("mathematics.surface_areas_and_volumes.largest_cone_from_a_cube", MCQ, HARD, VOLUME, "analyse")
def largest_cone_from_a_cube(r: Dice) -> WorkedQuestion:
    edge = r(6, 30, 6)
    cube = edge**3
    return mcq(
        f"The largest possible cone, with its base on one face, is carved from a wooden cube of edge {edge} cm. The "
        "volume of wood cut away, in cm³, is",
        f"{cube} - {cube // 12}π",
        [f"{cube} - {cube // n}π" for n in (4, 6, 24)],
        f"The cone has the radius {edge // 2} cm and the height {edge} cm, so its volume is "
        f"$1/3 π × {edge // 2}^2 × {edge} = {cube // 12}π$ cm³.",
        check=cube - turned_volume(edge / 2, edge * 1j),
    )


@chapter.family("mathematics.surface_areas_and_volumes.marbles_in_a_jar", VERY_SHORT, MEDIUM, VOLUME)
def marbles_in_a_jar(r: Dice) -> WorkedQuestion:
    small, radius, n = r.pick(1, 2), r(4, 10), r(12, 150, 3)
    rise = F(4 * n * small**3, 3 * radius**2)
    need(ends(rise, 1), 1 <= rise <= 8)
    return written(
        f"When {n} marbles, each of radius {small} cm, are dropped into a cylindrical jar of radius {radius} cm, "
        "they sink fully and no water spills. By how much does the water rise?",
        dec(rise),
        f"The marbles take up ${n} × 4/3 π × {small}^3 = {4 * n * small**3 // 3}π$ cm³.",
        f"$π × {radius}^2 × h = {4 * n * small**3 // 3}π$ gives $h = {dec(rise)}$.",
        check=lambda h: about(turned_volume(*_tube(radius, h)), 2 * n * turned_volume(*dome(small, 0))),
        show="{} cm",
        given={"h": rise},
    )


@chapter.family("mathematics.surface_areas_and_volumes.inside_of_a_vessel", VERY_SHORT, EASY, AREA)
def inside_of_a_vessel(r: Dice) -> WorkedQuestion:
    radius = r.pick(7, 14)
    height = r(radius - 2, 2 * radius)
    area = 2 * PI * radius * (height + radius)
    return written(
        f"An open vessel is a hollow cylinder, {height} cm high, on a hollow hemisphere. Both have the inner radius "
        f"{radius} cm. Find its inner surface area. {USE_PI}",
        area,
        "The area is $2πrh + 2πr^2 = 2πr(h + r)$.",
        f"$2 × 22/7 × {radius} × {height + radius} = {area}$ cm².",
        check=lambda v: about(v, turned_area(complex(radius, height), *dome(radius, 0, -1))),
        show="{} cm²",
        figure=Solid(radius=radius, parts=[("hemisphere", radius), ("cylinder", height)]),
    )


@chapter.family("mathematics.surface_areas_and_volumes.painting_a_toy", SHORT, MEDIUM, AREA)
def painting_a_toy(r: Dice) -> WorkedQuestion:
    radius, height, slant = r.triple(20)
    need(radius < height < 2.5 * radius)
    area = F(314, 100) * radius * (slant + 2 * radius)
    return written(
        f"A wooden toy is a cone on a hemisphere of the same radius, {radius} cm. The whole toy is {height + radius} "
        "cm tall. Find the area to be painted. (Use $π = 3.14$.)",
        dec(area),
        f"The cone is {height} cm high, so its slant height is $√({radius}^2 + {height}^2) = {slant}$ cm.",
        "The area is $πrl + 2πr^2 = πr(l + 2r)$.",
        f"$3.14 × {radius} × {slant + 2 * radius} = {dec(area)}$ cm².",
        check=lambda v: about(v, turned_area(height * 1j, *dome(radius, 0, -1))),
        show="{} cm²",
        figure=Solid(radius=radius, parts=[("hemisphere", radius), ("cone", height)], measures=["radius", "total"]),
    )


@chapter.family("mathematics.surface_areas_and_volumes.capsule_shaped_tank", SHORT, EASY, VOLUME)
def capsule_shaped_tank(r: Dice) -> WorkedQuestion:
    radius = r.pick(3, 6)
    height = r(2 * radius, 5 * radius)
    tube, ball = radius**2 * height, 4 * radius**3 // 3
    return written(
        f"A steel float is a cylinder with a hemisphere at each end. It is {height + 2 * radius} cm long in all, and "
        f"{2 * radius} cm in diameter. Find its volume in terms of $π$.",
        tube + ball,
        f"The radius is {radius} cm, so the cylinder is ${height + 2 * radius} - {2 * radius} = {height}$ cm long.",
        f"Its volume is $π × {radius}^2 × {height} = {tube}π$ cm³.",
        f"The two ends add $4/3 π × {radius}^3 = {ball}π$ cm³.",
        check=lambda v: about(v * pi, turned_volume(*reversed(dome(radius, 0, -1)), *dome(radius, height))),
        show="${}π$ cm³",
        figure=Solid(
            radius=radius,
            parts=[("hemisphere", radius), ("cylinder", height), ("hemisphere", radius)],
            measures=["diameter", "total"],
        ),
    )


@chapter.family("mathematics.surface_areas_and_volumes.conical_cavity", LONG, HARD, AREA, "analyse")
def conical_cavity(r: Dice) -> WorkedQuestion:
    radius, height, slant = r.triple(35)
    need(radius % 7 == 0 or height % 7 == 0, height % 3 == 0 or radius % 3 == 0)
    volume, area = 2 * PI * radius**2 * height / 3, PI * radius * (2 * height + radius + slant)
    need(area.denominator == 1)
    outline = [0, *_tube(radius, height), 0]
    return written(
        f"From a solid {r.pick('wooden', 'brass', 'clay')} cylinder of height {height} cm and diameter {2 * radius} "
        "cm, a conical hollow of the same height and diameter is scooped out. Find the volume and the total surface "
        f"area of what is left. {USE_PI}",
        (volume, area),
        "The volume left is $πr^2h - 1/3 πr^2h = 2/3 πr^2h$.",
        f"$2/3 × 22/7 × {radius}^2 × {height} = {volume}$ cm³.",
        f"The slant height of the hollow is $√({radius}^2 + {height}^2) = {slant}$ cm.",
        "The surface is the curved side, one base and the inside of the hollow: $2πrh + πr^2 + πrl$.",
        f"$22/7 × {radius} × ({2 * height} + {radius} + {slant}) = {area}$ cm².",
        check=lambda v, a: about(v, turned_volume(*outline)) and about(a, turned_area(*outline)),
        show="{} cm³; {} cm²",
    )


@chapter.family("mathematics.surface_areas_and_volumes.canvas_for_a_tent", LONG, MEDIUM, AREA)
def canvas_for_a_tent(r: Dice) -> WorkedQuestion:
    radius, top, slant = r.triple(17)
    wall, price = r(3, 6), r(50, 200, 50)
    need(top < radius <= 2 * top)
    side, roof, air = 2 * radius * wall, radius * slant, radius**2 * (wall + F(top, 3))
    canvas = F(314, 100) * (side + roof)
    outline = [*_tube(radius, wall), 1j * (wall + top)]
    return written(
        f"A circus tent is a cylinder of radius {radius} m and height {wall} m, under a cone that rises {top} m "
        f"more. Find the area of its canvas, the cost of the canvas at ₹{price} a square metre, and the volume of "
        "air inside. (Use $π = 3.14$.)",
        (dec(canvas), dec(canvas * price), dec(air * F(314, 100))),
        f"The slant height is $√({radius}^2 + {top}^2) = {slant}$ m.",
        f"The wall is $2πrh = {side}π$ m² and the roof is $πrl = {roof}π$ m².",
        f"The canvas is ${side + roof} × 3.14 = {dec(canvas)}$ m².",
        f"It costs ${dec(canvas)} × {price} = {dec(canvas * price)}$ rupees.",
        f"The volume is $π × {radius}^2 × ({wall} + {top}/3) = {dec(air * F(314, 100))}$ m³.",
        check=lambda a, cost, v: (
            about(a, turned_area(*outline)) and near(cost, a * price) and about(v, turned_volume(*outline))
        ),
        show="{} m²; ₹{}; {} m³",
        figure=Solid(radius=radius, parts=[("cylinder", wall), ("cone", top)], unit="m"),
    )


@chapter.family("mathematics.surface_areas_and_volumes.grain_silo", CASE_STUDY, MEDIUM, VOLUME)
def grain_silo(r: Dice) -> WorkedQuestion:
    radius, height, price = F(21, r.pick(10, 5)), r(5, 12), r(50, 150, 25)
    tube, top, area = PI * radius**2 * height, 2 * PI * radius**3 / 3, 2 * PI * radius * (height + radius)
    outline = [complex(radius), *dome(radius, height)]
    return case(
        "Much grain is lost to rain and rats when it is kept in sacks. To prevent this, a farmers' co-operative "
        f"builds a steel silo for its wheat. The silo is a cylinder of radius {dec(radius)} m and height {height} m, "
        "roofed by a hemisphere so that rain runs off. Before the harvest, the members need to know how much it "
        f"holds, and what it will cost to paint. The thickness of its wall can be ignored. {USE_PI}",
        written(
            "Find the area of its floor.",
            dec(PI * radius**2),
            f"$22/7 × {dec(radius)}^2 = {dec(PI * radius**2)}$.",
            check=lambda v: about(v, turned_area(0, complex(radius))),
            show="{} m²",
        ),
        written(
            "How much wheat fills the cylindrical part?",
            dec(tube),
            f"${dec(PI * radius**2)} × {height} = {dec(tube)}$.",
            check=lambda v: about(v, turned_volume(*outline[:2])),
            show="{} m³",
        ),
        written(
            f"Find the cost of painting the wall and the roof outside, at ₹{price} a square metre.",
            dec(area * price),
            f"$2πr(h + r) = 2 × 22/7 × {dec(radius)} × {dec(height + radius)} = {dec(area)}$ m².",
            f"${dec(area)} × {price} = {dec(area * price)}$.",
            check=lambda v: about(v, price * turned_area(*outline)),
            show="₹{}",
        ),
        written(
            "Find the volume of the whole silo.",
            dec(tube + top),
            f"The roof holds $2/3 × 22/7 × {dec(radius)}^3 = {dec(top)}$ m³.",
            f"${dec(tube)} + {dec(top)} = {dec(tube + top)}$.",
            check=lambda v: about(v, turned_volume(*outline)),
            show="{} m³",
        ),
        figure=Solid(radius=float(radius), parts=[("cylinder", height), ("hemisphere", float(radius))], unit="m"),
    )


@chapter.family("mathematics.surface_areas_and_volumes.sphere_cut_in_two", MCQ, MEDIUM, AREA, "analyse")
def sphere_cut_in_two(r: Dice) -> WorkedQuestion:
    radius = r(2, 12)
    return mcq(
        f"A solid ball of radius {radius} cm is cut into two hemispheres. Their total surface area, taken together, is",
        6 * radius**2,
        [n * radius**2 for n in (4, 3, 5)],
        f"Each has a curved face and a flat one: $2 × 3π × {radius}^2 = {6 * radius**2}π$ cm².",
        check=lambda v: about(v * pi, 2 * turned_area(0, *dome(radius, 0))),
        show="${}π$ cm²",
    )


@chapter.family("mathematics.surface_areas_and_volumes.surfaces_from_volumes", MCQ, MEDIUM, VOLUME)
def surfaces_from_volumes(r: Dice) -> WorkedQuestion:
    a, b = r.distinct(2, 2, 7)
    need(gcd(a, b) == 1)
    return mcq(
        f"The volumes of two spheres are in the ratio ${a**3} : {b**3}$. Their surface areas are in the ratio",
        f"{a * a} : {b * b}",
        [f"{a} : {b}", f"{a**3} : {b**3}", f"{b * b} : {a * a}"],
        f"Their radii are as ${a} : {b}$, and area goes with the square of the radius.",
        check=turned_area(*dome(a, 0)) / turned_area(*dome(b, 0)),
    )


@chapter.family("mathematics.surface_areas_and_volumes.dome_on_a_cube", VERY_SHORT, MEDIUM, AREA)
def dome_on_a_cube(r: Dice) -> WorkedQuestion:
    edge = r(7, 42, 7)
    radius = F(edge, 2)
    area = 6 * edge**2 + PI * radius**2
    return written(
        f"The largest possible hemisphere is fixed, flat side down, on top of a cube of edge {edge} cm. Find the "
        f"total surface area of the solid. {USE_PI}",
        dec(area),
        f"The radius is {dec(radius)} cm. The hemisphere hides $πr^2$ and adds $2πr^2$.",
        f"$6 × {edge}^2 + 22/7 × {dec(radius)}^2 = {dec(area)}$ cm².",
        check=lambda v: about(v, 6 * edge**2 - area_of(rim(radius, 360)) + turned_area(*dome(radius, 0))),
        show="{} cm²",
    )


@chapter.family("mathematics.surface_areas_and_volumes.height_of_a_domed_hall", SHORT, HARD, VOLUME, "analyse")
def height_of_a_domed_hall(r: Dice) -> WorkedQuestion:
    radius, times = r.pick(3, 6, 9), r(1, 3)
    volume = radius**3 * (times + F(2, 3))
    return written(
        "A hall is a cylinder under a hemispherical dome of the same radius. Its whole height is "
        f"{('twice', 'three times', 'four times')[times - 1]} its radius, and it holds ${volume}π$ m³ of air. Find "
        "its height.",
        radius * (times + 1),
        f"With the radius $r$, the cylinder is ${times}r$ high.",
        f"The volume is ${times}πr^3 + 2/3 πr^3 = {times + F(2, 3)} πr^3$.",
        f"So $r^3 = {radius**3}$, and $r = {radius}$.",
        check=lambda h: about(turned_volume(complex(size := h / (times + 1)), *dome(size, h - size)), volume * pi),
        show="{} m",
        given={"r": radius},
    )


@chapter.family("mathematics.surface_areas_and_volumes.filling_ice_cream_cones", LONG, EASY, VOLUME)
def filling_ice_cream_cones(r: Dice) -> WorkedQuestion:
    radius, height, wide = 3, r(8, 14, 2), r.pick(6, 9, 12)
    each, deep = 3 * height + 18, r(10, 30)
    count = F(wide**2 * deep, each)
    need(count.denominator == 1)
    return written(
        f"A cylindrical tub of radius {wide} cm is filled with ice cream to a depth of {deep} cm. It is served in "
        f"cones of radius {radius} cm and height {height} cm, each filled and then topped with a hemisphere of the "
        "same radius. How many such cones can be served?",
        count,
        f"The tub holds $π × {wide}^2 × {deep} = {wide**2 * deep}π$ cm³.",
        f"A cone holds $1/3 π × 3^2 × {height} = {3 * height}π$ cm³.",
        "Its top holds $2/3 π × 3^3 = 18π$ cm³.",
        f"One serving is ${each}π$ cm³.",
        f"The number is ${wide**2 * deep}/{each} = {count}$.",
        check=lambda n: about(n * turned_volume(0, *dome(radius, height)), turned_volume(*_tube(wide, deep))),
        figure=Solid(radius=radius, parts=[("cone", height), ("hemisphere", radius)]),
    )
