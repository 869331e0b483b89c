"""Further questions on trigonometric ratios, and on heights and distances."""

import math
from fractions import Fraction as F

from papers.authoring.checks import crossing, elevation, holds, near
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
from papers.authoring.notation import value
from papers.authoring.numbers import dec, surd
from papers.authoring.sketches import side, sketch
from papers.diagrams.canvas import bearing, polar
from papers.diagrams.shapes import Elevation

from .heights_and_distances import ANGLES, HEIGHTS
from .trigonometry import IDENTITIES, RATIOS, STANDARD

ratios, heights = Chapter("Introduction to Trigonometry"), Chapter("Some Applications of Trigonometry")


@ratios.family("mathematics.trigonometry.angle_from_an_equation", MCQ, EASY, STANDARD)
def angle_from_an_equation(r: Dice) -> WorkedQuestion:
    k, (equation, size) = (
        r(2, 3),
        r.pick(("2sin({}θ) = √3", 60), ("2cos({}θ) = √3", 30), ("√3 tan({}θ) = 1", 30), ("2cos({}θ) = 1", 60)),
    )
    asked = equation.format(k)
    return mcq(
        f"If ${asked}$ and ${k}θ$ is acute, then $θ$ is",
        size // k,
        [size, (90 - size) // k, 90 - size, 45],
        f"${k}θ = {size}°$.",
        check=lambda v: k * v < 90 and holds(asked, θ=v),
        show="${}°$",
        given={"θ": size // k},
    )


@ratios.family("mathematics.trigonometry.ratio_after_enlarging", MCQ, MEDIUM, RATIOS, "analyse")
def ratio_after_enlarging(r: Dice) -> WorkedQuestion:
    (a, b, c), k = r.triple(17, scaled=False), r(2, 4)
    return mcq(
        f"In a right triangle, $sinA = {a}/{c}$. Every side is made {k} times as long. In the new triangle, $cosA$ is",
        F(b, c),
        [F(k * b, c), F(b, k * c), F(a, c)],
        "The angle is unchanged, and so are its ratios.",
        check=math.cos(math.radians(elevation(k * a, k * b))),
    )


@ratios.family("mathematics.trigonometry.which_ratio_is_greatest", MCQ, MEDIUM, RATIOS, "understand")
def which_ratio_is_greatest(r: Dice) -> WorkedQuestion:
    small, large = r(10, 35, 5), r(55, 80, 5)
    return mcq(
        "Which of these is the greatest?",
        f"tan{large}°",
        [f"sin{large}°", f"cos{small}°", f"tan{small}°"],
        "The tangent of an angle above 45° is more than 1, and the other three are less than 1.",
        check=lambda v: v > 1,
    )


@ratios.family("mathematics.trigonometry.testing_a_false_rule", VERY_SHORT, EASY, STANDARD, "evaluate")
def testing_a_false_rule(r: Dice) -> WorkedQuestion:
    name, (a, b) = r.pick("sin", "cos"), r.pick((30, 60), (30, 30), (45, 45))
    exact = {"sin": {30: "1/2", 45: "√2/2", 60: "√3/2", 90: "1"}, "cos": {30: "√3/2", 45: "√2/2", 60: "1/2", 90: "0"}}[
        name
    ]
    return written(
        f"{r.name()} says that ${name}(A + B)$ is always ${name}A + {name}B$. Test this with $A = {a}°$ and "
        f"$B = {b}°$. Is it right?",
        "No",
        f"${name}{a + b}° = {exact[a + b]}$.",
        f"${name}{a}° + {name}{b}° = {exact[a]} + {exact[b]}$, which is different.",
        check="Yes" if holds(f"{name}{a + b}° = {name}{a}° + {name}{b}°") else "No",
        show="{}",
    )


@ratios.family("mathematics.trigonometry.product_from_a_sum", VERY_SHORT, HARD, IDENTITIES, "analyse")
def product_from_a_sum(r: Dice) -> WorkedQuestion:
    a, b, c = r.triple(29, scaled=False)
    return written(
        f"If $sinθ + cosθ = {F(a + b, c)}$, find $sinθ cosθ$.",
        F(a * b, c * c),
        f"Squaring, $1 + 2sinθ cosθ = {F(a + b, c) ** 2}$.",
        f"So $sinθ cosθ = {F(a * b, c * c)}$.",
        check=value("sinθ cosθ", θ=elevation(a, b)),
        given={"θ": elevation(a, b)},
    )


@heights.family("mathematics.heights_and_distances.shadow_at_two_times", MCQ, HARD, ANGLES, "analyse")
def shadow_at_two_times(r: Dice) -> WorkedQuestion:
    h = r(3, 15, 3)
    return mcq(
        f"As the Sun climbs from $30°$ to $60°$, the shadow of an upright pole {h} m tall gets shorter by",
        surd(3, F(2 * h, 3)),
        [surd(3, h), surd(3, F(h, 3)), surd(3, F(4 * h, 3))],
        f"${h}√3 - {h}/√3 = {surd(3, F(2 * h, 3))}$.",
        check=crossing(h * 1j, h * 1j + polar(1, -30), 0, 1).real - crossing(h * 1j, h * 1j + polar(1, -60), 0, 1).real,
        show="${}$ m",
    )


@heights.family("mathematics.heights_and_distances.length_of_an_escalator", MCQ, EASY, HEIGHTS)
def length_of_an_escalator(r: Dice) -> WorkedQuestion:
    rise, size = r(4, 9), r.pick(30, 45)
    found = 2 * rise if size == 30 else surd(2, rise)
    return mcq(
        f"An escalator slopes at ${size}°$, and joins two floors that are {rise} m apart. Its length is",
        found,
        [2 * rise, surd(2, rise), surd(3, rise), dec(F(rise, 2))],
        f"${rise}/sin{size}° = {found}$.",
        check=lambda v: near(polar(v, size).imag, rise),
        show="${}$ m",
    )


@heights.family("mathematics.heights_and_distances.both_doubled", MCQ, MEDIUM, ANGLES, "analyse")
def both_doubled(r: Dice) -> WorkedQuestion:
    size, k = r.pick(30, 60), r(10, 50, 10)
    return mcq(
        f"The top of a model tower is seen from the floor at an elevation of ${size}°$. Its height and the distance "
        f"from its foot are both increased by {k}%. The angle of elevation is now",
        size,
        [size + size * k // 100, size - size * k // 100, 45, 90 - size],
        "The ratio of height to distance is unchanged.",
        check=bearing(polar(1, size) * (1 + k / 100)),
        show="${}°$",
    )


@heights.family("mathematics.heights_and_distances.wire_between_two_tops", MCQ, MEDIUM, HEIGHTS)
def wire_between_two_tops(r: Dice) -> WorkedQuestion:
    low, gap = r(6, 14), r(3, 9)
    return mcq(
        f"Two upright poles on level ground are {low} m and {low + gap} m tall. A taut wire between their tops makes "
        "$30°$ with the horizontal. The poles are apart by",
        surd(3, gap),
        [2 * gap, surd(3, low + gap), surd(3, F(gap, 3))],
        f"The wire rises {gap} m, and ${gap}/tan30° = {surd(3, gap)}$.",
        check=lambda v: near(elevation(gap, v), 30),
        show="${}$ m",
    )


@heights.family("mathematics.heights_and_distances.elevation_claim", ASSERTION, MEDIUM, ANGLES, "understand")
def elevation_claim(r: Dice) -> WorkedQuestion:
    h, (far, size, other) = r(5, 20), r.pick(("√3", 30, 60), ("/√3", 60, 30))
    return assertion(
        r,
        f"From a point on level ground ${h}{far}$ m from the foot of a tower {h} m high, the angle of elevation of "
        f"its top is ${{}}°$.",
        size,
        other,
        f"The height divided by the distance is $tan{size}°$.",
        check=elevation(h, value(f"{h}{far}")),
        because="The tangent of the angle of elevation is the height divided by the distance from the foot.",
        aside="The angle of elevation of a tower's top gets smaller as one walks away from it.",
        false="The sine of the angle of elevation is the height divided by the distance from the foot.",
    )


@heights.family("mathematics.heights_and_distances.speed_of_a_rising_balloon", VERY_SHORT, HARD, ANGLES)
def speed_of_a_rising_balloon(r: Dice) -> WorkedQuestion:
    k, seconds = r(1, 4), r(10, 30, 10)
    far = k * seconds
    return written(
        f"A balloon is let go from level ground, ${far}√3$ m from a camera on the ground, and rises straight up at a "
        f"steady speed. After {seconds} seconds its angle of elevation is $60°$. Find its speed.",
        3 * k,
        f"Its height is ${far}√3 × tan60° = {3 * far}$ m.",
        f"${3 * far} ÷ {seconds} = {3 * k}$ m/s.",
        check=lambda v: near(elevation(v * seconds, far * math.sqrt(3)), 60),
        show="{} m/s",
        answer_figure=Elevation(angles=[60], distances={"BC": f"{far}√3 m"}),
    )


@heights.family("mathematics.heights_and_distances.ladder_across_a_lane", SHORT, HARD, HEIGHTS)
def ladder_across_a_lane(r: Dice) -> WorkedQuestion:
    half = r(3, 8)
    at = {"P": 0j, "A": polar(2 * half, 120), "C": polar(2 * half, 30)}
    at |= {"B": complex(at["A"].real), "D": complex(at["C"].real)}
    return written(
        f"A ladder {2 * half} m long has its foot in a level lane between two upright walls. Leaning on one wall it "
        "makes $60°$ with the ground. Turned about its foot to the other wall, it makes $30°$. How wide is the lane?",
        f"{half} + {half}√3",
        f"The foot is ${2 * half} × cos60° = {half}$ m from the first wall.",
        f"It is ${2 * half} × cos30° = {half}√3$ m from the second.",
        "The width is the sum of these.",
        check=side(at, "BD"),
        show="$({})$ m",
        answer_figure=sketch(at, "ABDC APC", angles={"APB": "60°", "CPD": "30°"}),
    )
