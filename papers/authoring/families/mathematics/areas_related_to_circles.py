from fractions import Fraction as F
from math import pi
from typing import Any

from papers.authoring.checks import about, area_of, length_of, near, rim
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
from papers.authoring.numbers import PI, USE_PI, Exact, dec, ends, surd
from papers.diagrams.canvas import polar
from papers.diagrams.geometry import Geometry, placed
from papers.diagrams.shapes import Circle

chapter = Chapter("Areas Related to Circles")
ARC, SECTOR, SEGMENT = "Length of an Arc", "Area of a Sector", "Area of a Segment"


def _sector(radius: Exact, angle: Exact) -> F:
    return PI * radius**2 * angle / 360


def _arc(radius: Exact, angle: Exact) -> F:
    return PI * radius * angle / 180


def _swept(radius: Exact, angle: float) -> float:
    """A sector's area, measured from its outline."""
    return area_of([0, *rim(radius, angle)])


def _figure(radius: int, angle: int, **marks: Any) -> Circle:
    turns = {"A": 270 - angle / 2, "B": 270 + angle / 2}
    return Circle(radius=radius, on_circle=turns, angles={"AOB": f"{angle}°"}, **{"lines": ["AOB"], **marks})


@chapter.family("mathematics.areas_related_to_circles.area_of_a_sector", MCQ, EASY, SECTOR, "remember")
def area_of_a_sector(r: Dice) -> WorkedQuestion:
    radius, angle = r.pick(7, 14, 21, 28, 42), r.pick(45, 60, 72, 90, 120)
    area = _sector(radius, angle)
    need(ends(area, 1))
    return mcq(
        f"Taking $π = 22/7$, the area of a sector $AOB$ of radius {radius} cm and angle ${angle}°$ is",
        dec(area),
        [dec(n) for n in (_arc(radius, angle), 2 * area, _sector(radius, 360 - angle), area / 2)],
        f"${angle}/360 × 22/7 × {radius}^2 = {dec(area)}$ cm².",
        check=lambda v: about(v, _swept(radius, angle)),
        show="${}$ cm²",
        figure=_figure(radius, angle, sectors=["AOB"], lengths={"OA": f"{radius} cm"}),
    )


@chapter.family("mathematics.areas_related_to_circles.angle_from_an_arc", MCQ, EASY, ARC, "understand")
def angle_from_an_arc(r: Dice) -> WorkedQuestion:
    radius, angle = r(6, 36, 3), r.pick(30, 40, 60, 80, 100, 120, 150)
    times = F(radius * angle, 180)
    need(times.denominator == 1, times > 1)
    return mcq(
        f"An arc ${times}π$ cm long is part of a circle of radius {radius} cm. The angle that it subtends at the "
        "centre is",
        angle,
        [2 * angle, angle // 2, 180 - angle, 360 - angle],
        f"$θ/360 × 2π × {radius} = {times}π$ gives $θ = {angle}$.",
        check=lambda v: about(length_of(rim(radius, v)), times * pi),
        show="${}°$",
        given={"θ": angle},
    )


@chapter.family("mathematics.areas_related_to_circles.area_from_the_perimeter", MCQ, HARD, SECTOR, "analyse")
def area_from_the_perimeter(r: Dice) -> WorkedQuestion:
    radius, arc = r(4, 12), r(4, 20, 2)
    whole = 2 * radius + arc
    return mcq(
        f"A wire {whole} cm long is bent into the whole boundary of a sector of radius {radius} cm. The area of the "
        "sector is",
        arc * radius // 2,
        [dec(F(n, 2)) for n in (whole * radius, 2 * arc * radius, (whole - radius) * radius, arc * arc)],
        f"The arc is ${whole} - 2 × {radius} = {arc}$ cm, and the area is $1/2 lr = 1/2 × {arc} × {radius}$ cm².",
        check=lambda v: about(v, _swept(radius, 180 * arc / radius / pi)),
        show="${}$ cm²",
    )


@chapter.family("mathematics.areas_related_to_circles.minute_hand", VERY_SHORT, EASY, SECTOR)
def minute_hand(r: Dice) -> WorkedQuestion:
    length, start, minutes = r.pick(7, 14, 21), r(5, 20, 5), r(10, 35, 5)
    area, hour = _sector(length, 6 * minutes), r(7, 11)
    need(ends(area))
    return written(
        f"The minute hand of a wall clock is {length} cm long. What area does it sweep from {hour}:{start:02} a.m. "
        f"to {hour}:{start + minutes} a.m.? {USE_PI}",
        dec(area),
        f"In {minutes} minutes it turns through ${minutes} × 6° = {6 * minutes}°$.",
        f"The area is ${6 * minutes}/360 × 22/7 × {length}^2 = {dec(area)}$ cm².",
        check=lambda v: about(v, _swept(length, 360 * minutes / 60)),
        show="{} cm²",
    )


@chapter.family("mathematics.areas_related_to_circles.turns_of_a_wheel", VERY_SHORT, MEDIUM, ARC)
def turns_of_a_wheel(r: Dice) -> WorkedQuestion:
    diameter, turns = r(56, 84, 7), r(250, 2500, 250)
    metres = PI * diameter * turns / 100
    return written(
        f"A {r.pick('cart', 'bicycle', 'rickshaw')} wheel has a diameter of {diameter} cm. How many complete turns "
        f"does it make in rolling {dec(metres)} m? {USE_PI}",
        turns,
        f"One turn covers $22/7 × {diameter} = {PI * diameter}$ cm.",
        f"The number of turns is ${metres * 100}/{PI * diameter} = {turns}$.",
        check=lambda n: about(n * length_of(rim(diameter / 200, 360)), metres),
    )


@chapter.family("mathematics.areas_related_to_circles.segment_of_a_quadrant", SHORT, MEDIUM, SEGMENT)
def segment_of_a_quadrant(r: Dice) -> WorkedQuestion:
    radius = r(4, 20, 2)
    sector, triangle = F(314, 400) * radius**2, radius**2 // 2
    return written(
        f"A chord $AB$ of a circle of radius {radius} cm subtends a right angle at the centre $O$. Find the area of "
        "the minor segment. (Use $π = 3.14$.)",
        dec(sector - triangle),
        f"The sector has the area $1/4 × 3.14 × {radius}^2 = {dec(sector)}$ cm².",
        f"$△AOB$ has the area $1/2 × {radius} × {radius} = {triangle}$ cm².",
        f"The segment is ${dec(sector)} - {triangle} = {dec(sector - triangle)}$ cm².",
        check=lambda v: about(v, area_of(rim(radius, 90))),
        show="{} cm²",
        figure=_figure(radius, 90, lines=["AOBA"], segments=["AOB"], lengths={"OA": f"{radius} cm"}),
    )


@chapter.family("mathematics.areas_related_to_circles.longer_tether", SHORT, EASY, SECTOR)
def longer_tether(r: Dice) -> WorkedQuestion:
    short, long = (7 * n for n in r.distinct(2, 1, 4))
    small, large, side = _sector(short, 90), _sector(long, 90), long + r(2, 12)
    return written(
        f"A {r.pick('goat', 'calf', 'pony')} is tied by a rope {short} m long at one corner of a fenced square field "
        f"of side {side} m. What area of the field can it graze? How much more could it graze with a rope {long} m "
        f"long? {USE_PI}",
        (dec(small), dec(large - small)),
        f"It grazes a quadrant: $1/4 × 22/7 × {short}^2 = {dec(small)}$ m².",
        f"With the longer rope: $1/4 × 22/7 × {long}^2 = {dec(large)}$ m².",
        f"The increase is ${dec(large)} - {dec(small)} = {dec(large - small)}$ m².",
        check=lambda a, more: about(a, _swept(short, 90)) and about(a + more, _swept(long, 90)),
        show="{} m²; {} m² more",
    )


@chapter.family("mathematics.areas_related_to_circles.chord_equal_to_the_radius", LONG, HARD, SEGMENT, "analyse")
def chord_equal_to_the_radius(r: Dice) -> WorkedQuestion:
    radius = r(6, 48, 6)
    sector, triangle = F(radius**2, 6), surd(3, radius**2 // 4)
    return written(
        f"In a circle with centre $O$ and radius {radius} cm, the chord $AB$ is as long as the radius. Find the "
        "perimeter and the area of the minor segment, and the area of the major segment. Leave $π$ and surds in "
        "your answers.",
        (f"{radius} + {radius // 3}π", f"{sector}π - {triangle}", f"{5 * sector}π + {triangle}"),
        "$△AOB$ is equilateral, so $∠AOB = 60°$.",
        f"The arc is $60/360 × 2π × {radius} = {radius // 3}π$ cm. The chord adds {radius} cm.",
        f"The sector is $60/360 × π × {radius}^2 = {sector}π$ cm².",
        f"The triangle is $√3/4 × {radius}^2 = {triangle}$ cm², and the minor segment is the sector less the triangle.",
        f"The major segment is the circle, ${radius**2}π$ cm², less the minor segment.",
        check=lambda edge, minor, major: (
            about(edge, length_of([*rim(radius, 60), radius]))
            and about(minor, area_of(rim(radius, 60)))
            and about(major, area_of(rim(radius, 300)))
        ),
        show="$({})$ cm; $({})$ cm²; $({})$ cm²",
        figure=Circle(radius=radius, on_circle={"A": 240, "B": 300}, lines=["AOBA"], segments=["AOB"]),
    )


@chapter.family("mathematics.areas_related_to_circles.folding_fan", CASE_STUDY, MEDIUM, SECTOR)
def folding_fan(r: Dice) -> WorkedQuestion:
    inner, outer, angle = r.pick(7, 14), r.pick(21, 28, 35), r.pick(90, 120, 135, 150)
    band, edge = (
        _sector(outer, angle) - _sector(inner, angle),
        _arc(outer, angle) + _arc(inner, angle) + 2 * (outer - inner),
    )
    need(ends(band), ends(edge), ends(_sector(outer, angle)), ends(_arc(outer, angle)))
    at = {"O": 0j} | {
        name: polar(size, 90 + side * angle / 2)
        for name, size, side in (("A", outer, -1), ("B", outer, 1), ("C", inner, -1), ("D", inner, 1))
    }
    outline = [*rim(outer, angle), *reversed(rim(inner, angle)), outer]
    return case(
        "A women's craft co-operative makes folding fans to sell at a summer fair, and must work out how much cloth "
        "and lace to buy. Each fan has bamboo ribs that are pinned together at $O$. When fully open it is a sector "
        f"$AOB$ of radius {outer} cm and angle ${angle}°$. The ribs are left bare near the pin, so the painted cloth "
        f"covers only the part between the outer arc $AB$ and an inner arc $CD$ of radius {inner} cm. {USE_PI}",
        written(
            "Find the length of the arc $AB$.",
            dec(_arc(outer, angle)),
            f"${angle}/360 × 2 × 22/7 × {outer} = {dec(_arc(outer, angle))}$.",
            check=lambda v: about(v, length_of(rim(outer, angle))),
            show="{} cm",
        ),
        written(
            "Find the area of the sector $AOB$.",
            dec(_sector(outer, angle)),
            f"${angle}/360 × 22/7 × {outer}^2 = {dec(_sector(outer, angle))}$.",
            check=lambda v: about(v, _swept(outer, angle)),
            show="{} cm²",
        ),
        written(
            "Find the area of the cloth.",
            dec(band),
            "It is the outer sector less the inner one.",
            f"${angle}/360 × 22/7 × ({outer}^2 - {inner}^2) = {dec(band)}$.",
            check=lambda v: about(v, area_of(outline)),
            show="{} cm²",
        ),
        written(
            "Lace is stitched along all four edges of the cloth. Find its length.",
            dec(edge),
            f"The inner arc is ${dec(_arc(inner, angle))}$ cm, and each straight edge is {outer - inner} cm.",
            f"${dec(_arc(outer, angle))} + {dec(_arc(inner, angle))} + 2 × {outer - inner} = {dec(edge)}$.",
            check=lambda v: about(v, length_of(outline)),
            show="{} cm",
        ),
        figure=Geometry(points=placed(at), lines=["AOB"], arcs=["AOB", "COD"], angles={"AOB": f"{angle}°"}),
    )


@chapter.family("mathematics.areas_related_to_circles.one_circle_for_two", MCQ, MEDIUM, SECTOR)
def one_circle_for_two(r: Dice) -> WorkedQuestion:
    a, b, c = r.triple(26)
    return mcq(
        f"A circular park is to have the same area as two circular parks of diameters {2 * a} m and {2 * b} m "
        "together. Its radius should be",
        c,
        [a + b, 2 * c, 2 * (a + b)],
        f"$πr^2 = π × {a}^2 + π × {b}^2$, so $r = {c}$.",
        check=lambda v: near(_swept(v, 360), _swept(a, 360) + _swept(b, 360)),
        show="{} m",
        given={"r": c},
    )


@chapter.family("mathematics.areas_related_to_circles.edge_of_a_protractor", MCQ, MEDIUM, ARC)
def edge_of_a_protractor(r: Dice) -> WorkedQuestion:
    radius = F(r(1, 6) * 7, 2)
    arc = _arc(radius, 180)
    return mcq(
        f"Taking $π = 22/7$, the perimeter of a semicircular plate of diameter {2 * radius} cm is",
        dec(arc + 2 * radius),
        [dec(n) for n in (arc, arc + radius, 2 * arc, 2 * arc + 2 * radius)],
        f"The curved edge is ${dec(arc)}$ cm, and the straight edge adds {2 * radius} cm.",
        check=lambda v: about(v, length_of([*rim(radius, 180), float(radius)])),
        show="{} cm",
    )


@chapter.family("mathematics.areas_related_to_circles.swing_of_a_pendulum", VERY_SHORT, EASY, ARC)
def swing_of_a_pendulum(r: Dice) -> WorkedQuestion:
    length, angle = r(21, 105, 21), r.pick(12, 18, 24, 30, 36)
    arc = _arc(length, angle)
    need(ends(arc, 1))
    return written(
        f"The bob of a pendulum traces an arc {dec(arc)} cm long as it swings through ${angle}°$. Find the length of "
        f"the pendulum. {USE_PI}",
        length,
        f"${angle}/360 × 2 × 22/7 × r = {dec(arc)}$.",
        f"So $r = {length}$.",
        check=lambda v: about(length_of(rim(v, angle)), arc),
        show="{} cm",
        given={"r": length},
    )


@chapter.family("mathematics.areas_related_to_circles.between_three_coins", SHORT, HARD, SECTOR, "analyse")
def between_three_coins(r: Dice) -> WorkedQuestion:
    radius = r(2, 14, 2)
    at = {"A": polar(2 * radius, 60), "B": 0j, "C": complex(2 * radius)}
    corners = area_of([*at.values()]) - 3 * _swept(radius, 60)
    return written(
        f"Three circular discs, each of radius {radius} cm and with the centres $A$, $B$ and $C$, lie on a table so "
        "that each touches the other two. Find the area of the gap that they enclose, in terms of $π$ and $√3$.",
        f"{radius**2}√3 - {radius**2 // 2}π",
        f"$△ABC$ is equilateral with the side {2 * radius} cm, so its area is "
        f"$√3/4 × {2 * radius}^2 = {radius**2}√3$ cm².",
        f"It holds three sectors of $60°$, which make $3 × 60/360 × π × {radius}^2 = {radius**2 // 2}π$ cm².",
        "The gap is the triangle less the sectors.",
        check=lambda v: abs(v - corners) < corners / 200,
        show="$({})$ cm²",
        figure=Geometry(points=placed(at), dashed=["ABCA"], circles=[(name, radius) for name in at]),
    )


@chapter.family("mathematics.areas_related_to_circles.wheel_of_equal_sectors", LONG, EASY, SECTOR)
def wheel_of_equal_sectors(r: Dice) -> WorkedQuestion:
    radius, n = r.pick(14, 21, 28, 35), r.pick(4, 5, 6)
    angle, around = 180 // n, 2 * PI * radius
    need(ends(_sector(radius, angle)), ends(_arc(radius, angle)))
    return written(
        f"A round window of radius {radius} cm has a metal strip along its edge, and {n} more strips along "
        f"diameters, which cut it into {2 * n} equal panes. Find the total length of the strips, and the area and "
        f"the perimeter of one pane. {USE_PI}",
        (around + 2 * n * radius, dec(_sector(radius, angle)), dec(_arc(radius, angle) + 2 * radius)),
        f"The edge is $2 × 22/7 × {radius} = {around}$ cm.",
        f"With the diameters, the strips are ${around} + {n} × {2 * radius} = {around + 2 * n * radius}$ cm.",
        f"Each pane is a sector of $360°/{2 * n} = {angle}°$.",
        f"Its area is ${angle}/360 × 22/7 × {radius}^2 = {dec(_sector(radius, angle))}$ cm².",
        f"Its perimeter is ${around}/{2 * n} + 2 × {radius} = {dec(_arc(radius, angle) + 2 * radius)}$ cm.",
        check=lambda strips, area, edge: (
            about(strips, 2 * n * length_of([0, *rim(radius, angle)]))
            and about(area, _swept(radius, angle))
            and about(edge, length_of([0, *rim(radius, angle), 0]))
        ),
        show="{} cm; {} cm²; {} cm",
    )


@chapter.family("mathematics.areas_related_to_circles.running_track", LONG, MEDIUM, SECTOR)
def running_track(r: Dice) -> WorkedQuestion:
    radius, width, straight = r(21, 42, 7), 7, r(60, 110, 10)
    inner, outer = (2 * straight + 2 * PI * size for size in (radius, radius + width))
    ring = PI * ((radius + width) ** 2 - radius**2)

    def lap(size: int) -> list[complex]:
        return [*rim(size, 180), *(-point - 1j * straight for point in rim(size, 180)), size]

    return written(
        f"The inner edge of a running track is two straight lines, each {straight} m long, joined by two semicircles "
        f"of radius {radius} m. The track is {width} m wide throughout. Find the length of its inner edge, how much "
        f"longer its outer edge is, and its area. {USE_PI}",
        (inner, outer - inner, ring + 2 * straight * width),
        f"The inner edge is $2 × {straight} + 2 × 22/7 × {radius} = {inner}$ m.",
        f"The outer edge is longer by $2 × 22/7 × {width} = {outer - inner}$ m.",
        f"The straight parts cover $2 × {straight} × {width} = {2 * straight * width}$ m².",
        f"The curved parts make a ring: $22/7 × ({radius + width}^2 - {radius}^2) = {ring}$ m².",
        f"The area is ${2 * straight * width} + {ring} = {ring + 2 * straight * width}$ m².",
        check=lambda edge, more, area: (
            about(edge, length_of(lap(radius)))
            and about(edge + more, length_of(lap(radius + width)))
            and about(area, area_of(lap(radius + width)) - area_of(lap(radius)))
        ),
        show="{} m; {} m; {} m²",
    )
