"""Ray diagrams and circuits, to be read or drawn."""

from fractions import Fraction as F

from papers.authoring.checks import crossing, near, root_between
from papers.authoring.family import (
    EASY,
    HARD,
    MCQ,
    MEDIUM,
    SHORT,
    VERY_SHORT,
    Chapter,
    Dice,
    WorkedQuestion,
    mcq,
    need,
    written,
)
from papers.authoring.numbers import dec, ends
from papers.diagrams.circuits import Circuit
from papers.diagrams.optics import RayDiagram

from .electricity import CIRCUITS, POWER
from .light import LENSES, MIRRORS

light = Chapter("Light – Reflection and Refraction", "Science", is_favoured=True)
electricity = Chapter("Electricity", "Science", is_favoured=True)
IMAGES = (
    "real, inverted and smaller",
    "real, inverted and larger",
    "virtual, erect and larger",
    "virtual, erect and smaller",
)


def _traced(distance: float) -> str:
    """The image in a converging mirror or lens of focal length 1, by crossing two rays."""
    height = crossing(0, complex(-distance, 1), 1j, 1).imag
    return f"{'real, inverted' if height < 0 else 'virtual, erect'} and {'larger' if abs(height) > 1 else 'smaller'}"


@light.family("science.diagrams.image_in_a_concave_mirror", MCQ, EASY, MIRRORS)
def image_in_a_concave_mirror(r: Dice) -> WorkedQuestion:
    distance, place, image = r.pick(
        (2.7, "beyond C", IMAGES[0]), (1.5, "between F and C", IMAGES[1]), (0.5, "between P and F", IMAGES[2])
    )
    thing = r.pick("candle", "pencil", "pin")
    return mcq(
        f"A {thing} AB stands before a concave mirror as shown in the figure. Its image is",
        image,
        IMAGES,
        f"The object is {place}.",
        check=_traced(distance),
        show="{}",
        figure=RayDiagram(device="concave mirror", distance=distance, rays=False),
        spoken=(
            f"A concave mirror has the pole P, focus F and centre of curvature C. A {thing} stands {place}. Its image "
            "is"
        ),
    )


@light.family(
    "science.diagrams.completing_a_ray_diagram",
    VERY_SHORT,
    MEDIUM,
    LENSES,
    akin_to="science.optics.image_from_a_position",
)
def completing_a_ray_diagram(r: Dice) -> WorkedQuestion:
    focus, (times, place, image) = (
        r(10, 30, 2),
        r.pick((F(3), "between F₂ and 2F₂", IMAGES[0]), (F(3, 2), "beyond 2F₂", IMAGES[1])),
    )
    setting = f"An object AB is {times * focus} cm from a convex lens of focal length {focus} cm."
    return written(
        f"{setting} Copy the figure, and draw two rays to find the image. State its nature and size.",
        image,
        "One ray parallel to the axis and then through F₂, and one straight through O, with arrows.",
        f"They meet {place}, below the axis.",
        check=_traced(float(times)),
        show="It is {}",
        figure=RayDiagram(device="convex lens", distance=float(times), rays=False),
        answer_figure=RayDiagram(device="convex lens", distance=float(times)),
        spoken=f"{setting} Describe two rays that find the image. State its nature and size.",
    )


@light.family("science.diagrams.focal_length_from_an_image", SHORT, HARD, LENSES, "analyse")
def focal_length_from_an_image(r: Dice) -> WorkedQuestion:
    focus, times = r(6, 24, 6), r.pick(F(3), F(3, 2), F(4))
    u, v = focus * times, focus * times / (times - 1)
    return written(
        f"A convex lens forms the real image A′B′ of an object AB. The object is {u} cm from the lens, and the image "
        f"is {v} cm from it. Find the focal length and the magnification, with their signs. If AB is 6 cm tall, how "
        "tall is A′B′?",
        (focus, -v / u, 6 * v / u),
        f"$1/f = 1/v - 1/u = 1/{v} + 1/{u} = 1/{focus}$.",
        f"$m = v/u = {-v / u}$.",
        f"The image is inverted, and $6 × {v / u} = {6 * v / u}$ cm tall.",
        check=lambda f, m, tall: near(crossing(0, complex(-u, 1), 1j, f), complex(v, m)) and near(tall, -6 * m),
        show="$+{}$ cm; ${}$; {} cm",
        answer_figure=RayDiagram(device="convex lens", distance=float(times)),
        given={"u": -float(u), "v": float(v), "f": focus},
    )


def _pair(r: Dice) -> tuple[int, int]:
    return r.pick((3, 6), (4, 12), (6, 12), (5, 20), (10, 15), (12, 24))


@electricity.family("science.diagrams.ammeter_with_a_parallel_pair", MCQ, MEDIUM, CIRCUITS)
def ammeter_with_a_parallel_pair(r: Dice) -> WorkedQuestion:
    (a, b), volts = _pair(r), r(6, 24, 6)
    both = F(a * b, a + b)
    need(ends(volts / both), ends(F(volts, a + b)))
    return mcq(
        "What does the ideal ammeter read in the circuit in the figure?",
        dec(volts / both),
        [dec(current) for current in (F(volts, a + b), F(volts, a), F(volts, b), 2 * volts / both)],
        f"The pair has a resistance of {both} Ω, and ${volts}/{both} = {dec(volts / both)}$ A.",
        check=volts / a + volts / b,
        show="{} A",
        figure=Circuit(battery=f"{volts} V", resistors=[[f"{a} Ω", f"{b} Ω"]], ammeter=True),
        spoken=f"Resistors of {a} Ω and {b} Ω are in parallel across {volts} V. What current does the battery supply?",
    )


@electricity.family(
    "science.diagrams.unknown_resistor", VERY_SHORT, EASY, CIRCUITS, akin_to="science.current.reading_two_meters"
)
def unknown_resistor(r: Dice) -> WorkedQuestion:
    known, unknown, current = r(2, 8, 2), r(4, 16, 2), F(r(1, 3), 2)
    volts = current * (known + unknown)
    return written(
        f"In the circuit in the figure, the ammeter reads {dec(current)} A. Find R.",
        unknown,
        f"The total resistance is ${volts}/{dec(current)} = {known + unknown}$ Ω.",
        f"In series, $R = {known + unknown} - {known} = {unknown}$ Ω.",
        check=lambda ohms: near(current * known + current * ohms, volts),
        show="{} Ω",
        figure=Circuit(battery=f"{volts} V", resistors=[[f"{known} Ω"], ["R"]], ammeter=True),
        spoken=f"A resistor R is in series with {known} Ω across {volts} V, and carries {dec(current)} A. Find R.",
    )


@electricity.family(
    "science.diagrams.power_in_one_resistor",
    SHORT,
    HARD,
    POWER,
    "analyse",
    akin_to="science.electricity.series_with_a_parallel_pair",
)
def power_in_one_resistor(r: Dice) -> WorkedQuestion:
    (a, b), series, current = _pair(r), r(2, 8), r(1, 3)
    both = a * b // (a + b)
    volts, shared = current * (both + series), current * both
    need(ends(F(shared**2, a)), series not in (a, b))
    asked = f"the power used in the {a} Ω resistor"
    across = root_between(lambda v: v / a + v / b - (volts - v) / series, 0, volts)
    return written(
        f"In the circuit in the figure, find the reading of the ideal voltmeter, and {asked}.",
        (shared, dec(F(shared**2, a))),
        f"The pair is {both} Ω, so the current is ${volts}/({both} + {series}) = {current}$ A.",
        f"The voltmeter reads ${current} × {both} = {shared}$ V.",
        f"$P = {shared}^2/{a} = {dec(F(shared**2, a))}$ W.",
        check=(across, across * across / a),
        show="{} V; {} W",
        figure=Circuit(battery=f"{volts} V", resistors=[[f"{a} Ω", f"{b} Ω"], [f"{series} Ω"]], voltmeter=True),
        spoken=(
            f"A parallel pair of {a} Ω and {b} Ω is in series with {series} Ω across {volts} V. Find the voltage "
            f"across the pair, and {asked}."
        ),
    )
