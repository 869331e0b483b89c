from fractions import Fraction as F
from math import hypot, sqrt

from papers.authoring.checks import about, crossing, elevation, length_of, near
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
    written,
)
from papers.authoring.notation import value
from papers.authoring.numbers import Exact, dec, surd
from papers.authoring.sketches import sketch
from papers.diagrams.canvas import polar
from papers.diagrams.geometry import Geometry, placed
from papers.diagrams.shapes import Elevation

chapter = Chapter("Some Applications of Trigonometry")
HEIGHTS, ANGLES = "Heights and Distances", "Angles of Elevation and Depression"
ROOT_3 = F(173, 100)


def _by_tangent(size: Exact, angle: int) -> str:
    """`size` times the tangent of 30°, 45° or 60°."""
    return {30: surd(3, F(size) / 3), 45: str(size), 60: surd(3, size)}[angle]


@chapter.family("mathematics.heights_and_distances.height_of_a_tower", MCQ, EASY, HEIGHTS)
def height_of_a_tower(r: Dice) -> WorkedQuestion:
    far, angle = r(12, 90, 3), r.pick(30, 60)
    return mcq(
        f"From a point $C$ on level ground, {far} m from the foot $B$ of a tower, the angle of elevation of its top "
        f"$A$ is ${angle}°$. The height of the tower is",
        _by_tangent(far, angle),
        [_by_tangent(far, 90 - angle), surd(3, F(far, 2)), dec(F(far, 2)), 2 * far],
        f"$AB = {far} tan{angle}° = {_by_tangent(far, angle)}$ m.",
        check=lambda h: near(elevation(h, far), angle),
        show="${}$ m",
        figure=Elevation(angles=[angle], distances={"BC": f"{far} m"}),
    )


@chapter.family("mathematics.heights_and_distances.elevation_of_the_sun", MCQ, EASY, ANGLES, "understand")
def elevation_of_the_sun(r: Dice) -> WorkedQuestion:
    height, angle = r(3, 24, 3), r.pick(30, 60)
    shadow = _by_tangent(height, 90 - angle)
    return mcq(
        f"An upright pole {height} m high casts a shadow ${shadow}$ m long on level ground. The sun's angle of "
        "elevation is",
        angle,
        [90 - angle, 45, 90],
        f"$tanθ = {height}/({shadow}) = {_by_tangent(1, angle)}$.",
        check=elevation(height, value(shadow)),
        show="${}°$",
        given={"θ": angle},
    )


@chapter.family("mathematics.heights_and_distances.ladder_against_a_wall", MCQ, MEDIUM, HEIGHTS)
def ladder_against_a_wall(r: Dice) -> WorkedQuestion:
    length = r(4, 16, 2)
    return mcq(
        f"A ladder {length} m long leans on an upright wall, making an angle of $30°$ with the wall. How high up the "
        "wall does it reach?",
        surd(3, length // 2),
        [length // 2, surd(3, length), surd(3, F(length, 3))],
        f"The angle is with the wall, so the height is ${length} cos30° = {surd(3, length // 2)}$ m.",
        check=polar(length, 90 - 30).imag,
        show="${}$ m",
    )


@chapter.family("mathematics.heights_and_distances.cable_of_a_balloon", VERY_SHORT, EASY, HEIGHTS)
def cable_of_a_balloon(r: Dice) -> WorkedQuestion:
    height, angle = r(30, 90, 3), r.pick(30, 45, 60)
    answer = {30: str(2 * height), 45: surd(2, height), 60: surd(3, F(2 * height, 3))}[angle]
    return written(
        f"A balloon $A$ floats {height} m above the point $B$ on level ground. It is held by a straight cable tied "
        f"to the ground at $C$, which makes ${angle}°$ with the ground. Find the length of the cable.",
        answer,
        f"$sin{angle}° = AB/AC = {height}/AC$.",
        f"So $AC = {height}/sin{angle}° = {answer}$ m.",
        check=lambda v: near(polar(v, angle).imag, height),
        show="${}$ m",
        answer_figure=Elevation(angles=[angle], height=f"{height} m"),
    )


@chapter.family("mathematics.heights_and_distances.broken_bamboo", SHORT, MEDIUM, HEIGHTS)
def broken_bamboo(r: Dice) -> WorkedQuestion:
    far = r(6, 24, 3)
    return written(
        "A bamboo snaps in a gale at a point $A$ above its foot $B$. The upper part stays joined at $A$, and its "
        f"tip rests on the level ground at $C$, {far} m from $B$, at $30°$ to the ground. How tall was the bamboo?",
        surd(3, far),
        f"$AB = {far} tan30° = {surd(3, far // 3)}$ m.",
        f"$AC = {far}/cos30° = {surd(3, 2 * far // 3)}$ m.",
        f"Its height was $AB + AC = {surd(3, far)}$ m.",
        check=length_of([0, crossing(0, 1j, far, far + polar(1, 150)), far]),
        show="${}$ m",
        answer_figure=Elevation(angles=[30], distances={"BC": f"{far} m"}),
    )


@chapter.family("mathematics.heights_and_distances.width_of_a_river", SHORT, MEDIUM, ANGLES)
def width_of_a_river(r: Dice) -> WorkedQuestion:
    height, angle = r(6, 30, 3), r.pick(30, 60)
    answer = f"{height} + {_by_tangent(height, 90 - angle)}"
    return written(
        f"A drone $A$ hovers {height} m above a point $B$ on a river. The angles of depression of $C$ and $D$, on "
        f"opposite banks and in line with $B$, are $45°$ and ${angle}°$. Find the width $CD$ of the river.",
        answer,
        f"$∠ACB = 45°$, so $BC = {height}/tan45° = {height}$ m.",
        f"$∠ADB = {angle}°$, so $BD = {height}/tan{angle}° = {_by_tangent(height, 90 - angle)}$ m.",
        f"$CD = BC + BD = {answer}$.",
        check=lambda width: near(elevation(height, width - height), angle),
        show="$({})$ m",
        answer_figure=Elevation(angles=[45, angle], depression=True, opposite=True, height=f"{height} m"),
    )


@chapter.family("mathematics.heights_and_distances.walking_towards_a_tower", LONG, MEDIUM, ANGLES)
def walking_towards_a_tower(r: Dice) -> WorkedQuestion:
    gap = r(20, 100, 10)
    x = gap // 2
    return written(
        "From a point $D$ on a straight, level road, the angle of elevation of the top $A$ of a "
        f"{r.pick('clock tower', 'chimney', 'minaret')} $AB$ is $30°$. From $C$, {gap} m nearer to its foot, the "
        "angle is $60°$. Find its height, and the distance $BD$. (Use $√3 = 1.73$.)",
        (dec(x * ROOT_3), 3 * x),
        "Let $AB = h$ and $BC = x$, in metres. In $△ABC$, $h = x tan60° = x√3$.",
        f"In $△ABD$, $h = (x + {gap}) tan30° = (x + {gap})/√3$.",
        f"So $3x = x + {gap}$, and $x = {x}$.",
        f"$h = {x}√3 ≈ {dec(x * ROOT_3)}$.",
        f"$BD = {x} + {gap} = {3 * x}$ m.",
        check=lambda h, far: about(elevation(h, far), 30) and about(elevation(h, far - gap), 60),
        show="{} m high; $BD = {}$ m",
        given={"x": x, "h": x * sqrt(3)},
        answer_figure=Elevation(angles=[60, 30], distances={"CD": f"{gap} m"}),
    )


@chapter.family("mathematics.heights_and_distances.cloud_and_its_reflection", LONG, HARD, ANGLES, "analyse")
def cloud_and_its_reflection(r: Dice) -> WorkedQuestion:
    h, thing = r(20, 120, 10), r.pick("cloud", "hot-air balloon", "hovering helicopter")
    at = {"W": h * 1j, "a": 0j, "L": complex(h * sqrt(3)), "m": complex(h * sqrt(3), h)}
    at |= {"C": at["L"] + 2j * h, "R": at["L"] - 2j * h}
    return written(
        f"From a window {h} m above a still lake, the angle of elevation of a {thing} is $30°$, and the angle of "
        "depression of its reflection in the lake is $60°$. Draw a diagram, and find its height above the lake and "
        "its distance from the window.",
        (2 * h, 2 * h),
        "Diagram: the reflection is as far below the surface as the object is above it. Call that $H$ m, and the "
        "horizontal distance $x$ m.",
        f"From the elevation, $H - {h} = x tan30° = x/√3$.",
        f"From the depression, $H + {h} = x tan60° = x√3$.",
        f"So $H + {h} = 3(H - {h})$, and $H = {2 * h}$.",
        f"The distance from the window is $(H - {h})/sin30° = {2 * h}$ m.",
        check=lambda high, far: (
            near(h + polar(far, 30).imag, high) and near(elevation(high + h, polar(far, 30).real), 60)
        ),
        show="{} m above the lake; {} m from the window",
        given={"H": 2 * h, "x": h * sqrt(3)},
        answer_figure=sketch(at, "WaL WCRW", dashed=["Wm"], angles={"CWm": "30°", "RWm": "60°"}),
    )


@chapter.family("mathematics.heights_and_distances.boat_and_lighthouse", CASE_STUDY, MEDIUM, ANGLES)
def boat_and_lighthouse(r: Dice) -> WorkedQuestion:
    h, minutes = r(30, 120, 15), r(2, 8, 2)
    close, far = (crossing(h * 1j, h * 1j + polar(1, -angle), 0, 1).real for angle in (60, 30))
    return case(
        "Lighthouses warn boats away from rocks, and also serve as look-outs. One evening a coastguard at the top "
        f"$A$ of a lighthouse $AB$, {h} m above the sea, watches a fishing boat sail straight towards its foot at a "
        "steady speed. She must tell the harbour when it will arrive, and has only an instrument that measures "
        f"angles. At $D$ the boat's angle of depression is $30°$. After {minutes} minutes it is at $C$, and the angle "
        "is $60°$.",
        written(
            "Find the distance $BD$.", surd(3, h), f"$BD = {h}/tan30° = {surd(3, h)}$ m.", check=far, show="${}$ m"
        ),
        written(
            "How far is the boat at $D$ from the coastguard?",
            2 * h,
            f"$AD = {h}/sin30° = {2 * h}$ m.",
            check=hypot(h, far),
            show="{} m",
        ),
        written(
            "How far does the boat sail from $D$ to $C$?",
            surd(3, 2 * h // 3),
            f"$BC = {h}/tan60° = {surd(3, h // 3)}$ m.",
            f"$CD = {surd(3, h)} - {surd(3, h // 3)} = {surd(3, 2 * h // 3)}$ m.",
            check=far - close,
            show="${}$ m",
        ),
        written(
            "How many more minutes will it take from $C$ to the foot of the lighthouse?",
            minutes // 2,
            f"$BC = {surd(3, h // 3)}$ m and $CD = {surd(3, 2 * h // 3)}$ m.",
            f"$BC$ is half of $CD$, so it takes half of {minutes} minutes.",
            check=minutes * close / (far - close),
            show="{} min",
        ),
        figure=Elevation(angles=[60, 30], depression=True, height=f"{h} m"),
    )


@chapter.family("mathematics.heights_and_distances.distance_from_a_depression", MCQ, MEDIUM, ANGLES, "understand")
def distance_from_a_depression(r: Dice) -> WorkedQuestion:
    height, angle = r(15, 90, 15), r.pick(30, 60)
    return mcq(
        f"From the top of a cliff {height} m high, the angle of depression of a boat is ${angle}°$. The distance of "
        "the boat from the foot of the cliff is",
        _by_tangent(height, 90 - angle),
        [_by_tangent(height, angle), 2 * height, height],
        f"The elevation of the top from the boat is also ${angle}°$, so the distance is "
        f"${height}/tan{angle}° = {_by_tangent(height, 90 - angle)}$ m.",
        check=crossing(height * 1j, height * 1j + polar(1, -angle), 0, 1).real,
        show="${}$ m",
    )


@chapter.family("mathematics.heights_and_distances.complementary_elevations", MCQ, HARD, ANGLES, "analyse")
def complementary_elevations(r: Dice) -> WorkedQuestion:
    m, n = r.distinct(2, 2, 7)
    a, b = m * m, n * n
    return mcq(
        f"Two points on level ground are {a} m and {b} m from the foot of a tower. The angles of elevation of its "
        "top from them add up to $90°$. The height of the tower is",
        m * n,
        [dec(F(a + b, 2)), a * b, b - a, m + n],
        f"The two right triangles are similar, so $h/{a} = {b}/h$ and $h^2 = {a * b}$.",
        check=lambda h: near(elevation(h, a) + elevation(h, b), 90),
        show="${}$ m",
        given={"h": m * n},
    )


@chapter.family("mathematics.heights_and_distances.height_above_the_eye", VERY_SHORT, MEDIUM, ANGLES)
def height_above_the_eye(r: Dice) -> WorkedQuestion:
    eye, far = dec(F(r(14, 17), 10)), r(8, 30)
    height = dec(F(eye) + far)
    return written(
        f"{r.name()}'s eyes are {eye} m above level ground, {far} m from a flagpole. The angle of elevation of its "
        "top from the eyes is $45°$. How tall is the flagpole?",
        height,
        f"The part above eye level is ${far} tan45° = {far}$ m.",
        f"The whole is ${far} + {eye} = {height}$ m.",
        check=lambda h: near(elevation(h - float(eye), far), 45),
        show="{} m",
    )


@chapter.family("mathematics.heights_and_distances.rise_of_a_slope", VERY_SHORT, EASY, HEIGHTS)
def rise_of_a_slope(r: Dice) -> WorkedQuestion:
    length, slope = r(12, 60, 2), r.pick("An escalator", "A ropeway", "A conveyor belt")
    return written(
        f"{slope} runs in a straight line for {length} m, at $30°$ to the horizontal. How high does it rise, and how "
        "far does it go horizontally?",
        (length // 2, surd(3, length // 2)),
        f"It rises ${length} sin30° = {length // 2}$ m.",
        f"Horizontally it goes ${length} cos30° = {surd(3, length // 2)}$ m.",
        check=(polar(length, 30).imag, polar(length, 30).real),
        show="{} m; ${}$ m",
    )


@chapter.family("mathematics.heights_and_distances.mast_on_a_roof", SHORT, EASY, ANGLES)
def mast_on_a_roof(r: Dice) -> WorkedQuestion:
    height = r(10, 40, 5)
    at = {"P": complex(height), "B": 0j, "A": height * 1j, "T": height * sqrt(3) * 1j}
    return written(
        f"A mast $AT$ stands on a building $AB$, which is {height} m high. From a point $P$ on level ground, the "
        "angles of elevation of $A$ and $T$ are $45°$ and $60°$. Find the height of the mast. (Use $√3 = 1.73$.)",
        dec(height * (ROOT_3 - 1)),
        f"$BP = {height}/tan45° = {height}$ m.",
        f"$BT = {height} tan60° = {height}√3$ m.",
        f"So $AT = {height}(√3 - 1)$ m, and $√3 - 1$ is taken as 0.73.",
        check=lambda v: about(elevation(height + v, height), 60),
        show="{} m",
        given=at,
        answer_figure=Geometry(
            points=placed(at),
            lines=["TBPT", "PA"],
            lengths={"AB": f"{height} m"},
            angles={"APB": "45°", "TPB": "60°", "ABP": "90°"},
        ),
    )


@chapter.family("mathematics.heights_and_distances.tower_seen_from_a_roof", LONG, EASY, ANGLES)
def tower_seen_from_a_roof(r: Dice) -> WorkedQuestion:
    height = r(6, 30, 2)
    far = height * sqrt(3)
    at = {"A": height * 1j, "B": 0j, "D": complex(far), "E": complex(far, height), "C": complex(far, 4 * height)}
    return written(
        f"From the top $A$ of a house $AB$, {height} m high, the top $C$ of a tower $CD$ is at an angle of elevation "
        "of $60°$, and its foot $D$ is at an angle of depression of $30°$. The ground is level. Find the distance "
        "between the house and the tower, and the height of the tower.",
        (surd(3, height), 4 * height),
        f"Let the horizontal through $A$ meet $CD$ at $E$. Then $DE = AB = {height}$ m.",
        "In $△AED$, $tan30° = DE/AE$.",
        f"So $BD = AE = {height}√3$ m.",
        f"In $△AEC$, $CE = AE tan60° = {3 * height}$ m.",
        f"So $CD = {3 * height} + {height} = {4 * height}$ m.",
        check=lambda d, h: near(elevation(height, d), 30) and near(elevation(h - height, d), 60),
        show="${}$ m; {} m",
        given=at,
        answer_figure=Geometry(
            points=placed(at),
            lines=["ABDCAD"],
            dashed=["AE"],
            angles={"CAE": "60°", "DAE": "30°"},
            lengths={"AB": f"{height} m"},
        ),
    )
