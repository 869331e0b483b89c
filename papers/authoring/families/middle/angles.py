"""Points, lines and the measuring of angles."""

from fractions import Fraction as F
from itertools import combinations

from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import around
from papers.authoring.sketches import angle, rays, regular, sketch
from papers.authoring.skills import DEGREES, EITHER, FACT, WORDS, Skills, ask
from papers.blueprints.model import listed
from papers.diagrams.canvas import bearing, polar
from papers.diagrams.geometry import angle_at

skills = Skills()


def _kind(degrees: float) -> str:
    turned = polar(1, degrees)
    return "reflex" if turned.imag < 0 else "acute" if turned.real > 0 else "obtuse"


@skills.add("kind_of_angle", MCQ, EASY, "remember")
def kind_of_angle(r: Dice) -> WorkedQuestion:
    kind, low, high = r.pick(("acute", 10, 85), ("obtuse", 95, 175), ("reflex", 185, 350))
    size = r(low, high)
    return ask(
        f"An angle of ${size}°$ is",
        kind,
        ["acute", "obtuse", "reflex", "straight"],
        "An acute angle is less than 90°, an obtuse one is between 90° and 180°, and a reflex one is more than 180°.",
        check=_kind(size),
        show=WORDS,
    )


@skills.add("part_of_a_turn", FACT, EASY, "understand")
def part_of_a_turn(r: Dice) -> WorkedQuestion:
    part = F(r(1, 5), r.pick(3, 4, 6, 8, 10, 12))
    need(part < 1)
    return ask(
        f"In ${part}$ of a full turn there are _____ degrees.",
        360 * part,
        [180 * part, 360 - 360 * part, *around(360 * part, 15)],
        f"${part} × 360 = {360 * part}$.",
        check=bearing(polar(1, 360 / part.denominator) ** part.numerator) % 360,
    )


@skills.add("counting_segments", FACT, MEDIUM, "analyse")
def counting_segments(r: Dice) -> WorkedQuestion:
    n = r(3, 7)
    return ask(
        f"The points {listed(list('PQRSTUV'[:n]))} are marked on a line. The number of line segments that have two of "
        "them as ends is _____.",
        n * (n - 1) // 2,
        [n - 1, n, n * (n - 1), n + 1, 1],
        f"Count from each point to those after it: ${' + '.join(map(str, range(n - 1, 0, -1)))} = {n * (n - 1) // 2}$.",
        check=len(list(combinations(range(n), 2))),
    )


@skills.add("reading_a_protractor", FACT, MEDIUM)
def reading_a_protractor(r: Dice) -> WorkedQuestion:
    a, b = r(15, 60, 5), r(75, 165, 5)
    return ask(
        f"The centre of a protractor is on the vertex of an angle. The two arms pass through the marks {a} and {b} of "
        "the same scale. The angle measures _____ degrees.",
        b - a,
        [b, a + b, 180 - b, 180 - b + a],
        f"${b} - {a} = {b - a}$.",
        check=angle(rays(A=a, B=b), "AOB"),
    )


@skills.add("hands_of_a_clock", EITHER, EASY)
def hands_of_a_clock(r: Dice) -> WorkedQuestion:
    hour = r.pick(1, 2, 4, 5, 7, 8, 10, 11)
    gaps = min(hour, 12 - hour)
    return ask(
        f"What is the smaller angle between the hands of a clock at {hour} o'clock?",
        30 * gaps,
        [5 * gaps, 360 - 30 * gaps, *around(30 * gaps, 30)],
        "From one number to the next is $360 ÷ 12 = 30$ degrees.",
        f"The hands are {gaps} × 30° = {30 * gaps}° apart.",
        check=angle(rays(H=90 - 360 * hour / 12, M=90), "HOM"),
        show=DEGREES,
    )


@skills.add("reflex_partner", EITHER, EASY)
def reflex_partner(r: Dice) -> WorkedQuestion:
    size = r(35, 160, 5)
    return ask(
        f"$∠AOB = {size}°$. Find the reflex angle between the same two arms.",
        360 - size,
        [180 - size, 180 + size, 270 - size, 90 + size],
        "The two angles make a full turn.",
        f"$360° - {size}° = {360 - size}°$.",
        check=-bearing(polar(1, size)) % 360,
        show=DEGREES,
    )


@skills.add("spokes_of_a_wheel", EITHER, MEDIUM)
def spokes_of_a_wheel(r: Dice) -> WorkedQuestion:
    spokes, gaps = r.pick(8, 9, 10, 12, 18, 20, 24), r(2, 3)
    each = 360 // spokes
    return ask(
        f"A wheel has {spokes} equally spaced spokes. Find the angle between two spokes that are {gaps} gaps apart.",
        each * gaps,
        [each, each * (gaps + 1), spokes * gaps, each * (gaps + 2)],
        f"Each gap is $360° ÷ {spokes} = {each}°$.",
        f"${gaps} × {each}° = {each * gaps}°$.",
        check=angle_at(regular(spokes)[0], 0, regular(spokes)[gaps]),
        show=DEGREES,
    )


@skills.add("bisector_on_a_line", SHORT, MEDIUM)
def bisector_on_a_line(r: Dice) -> WorkedQuestion:
    size = r(40, 110, 10)
    rest = 180 - size
    at = rays(A=180, B=0, C=size, D=size + rest / 2)
    return written(
        f"AOB is a straight line, and $∠BOC = {size}°$. The ray OD bisects $∠AOC$. Find $∠AOC$, $∠COD$ and $∠BOD$.",
        (rest, rest // 2, size + rest // 2),
        f"$∠AOC = 180° - {size}° = {rest}°$.",
        f"$∠COD = {rest}° ÷ 2 = {rest // 2}°$.",
        f"$∠BOD = {size}° + {rest // 2}° = {size + rest // 2}°$.",
        check=tuple(angle(at, name) for name in ("AOC", "DOA", "BOD")),
        show="{}°, {}° and {}°",
        figure=sketch(at, "AOB OC OD", angles={"BOC": f"{size}°"}),
        given=at,
    )


@skills.add("drawing_an_angle", SHORT, EASY)
def drawing_an_angle(r: Dice) -> WorkedQuestion:
    size = r(50, 160, 10)
    need(size != 90)
    at = rays(A=0, B=size, C=size / 2)
    return written(
        f"With a protractor, draw $∠AOB = {size}°$, and then its bisector OC. What kind of angle is $∠AOB$, and what "
        "does $∠AOC$ measure?",
        ("acute" if size < 90 else "obtuse", size // 2),
        f"$∠AOB$ drawn within 2° of {size}°, and labelled.",
        "OC drawn halfway between its arms.",
        f"$∠AOC = {size}° ÷ 2 = {size // 2}°$.",
        check=(_kind(size), angle(at, "BOC")),
        show="It is {}; {}°",
        answer_figure=sketch(at, "AOB OC", angles={"AOC": f"{size // 2}°"}),
    )


@skills.add("angles_round_a_point", LONG, HARD, "analyse")
def angles_round_a_point(r: Dice) -> WorkedQuestion:
    a, b = r(30, 70, 5), r(100, 140, 10)
    x = (270 - a - b) // 2
    need((a + b) % 2 == 0, 25 < x < 90)
    at = rays(A=0, B=a, C=a + 90, D=a + 90 + b, E=360 - x)
    return written(
        f"Five rays OA, OB, OC, OD and OE go round O in that order. $∠AOB = {a}°$, $∠BOC$ is a right angle, "
        f"$∠COD = {b}°$, and OE bisects $∠DOA$.\n(a) Find $∠AOC$, and say what kind of angle it is.\n(b) Find "
        "$∠DOA$.\n(c) Find $∠DOE$.\n(d) Find the reflex angle AOC.",
        (a + 90, 2 * x, x, 270 - a),
        f"(a) ${a}° + 90° = {a + 90}°$, which is obtuse.",
        "(b) The angles round a point add up to 360°.",
        f"$360° - {a + 90}° - {b}° = {2 * x}°$.",
        f"(c) ${2 * x}° ÷ 2 = {x}°$.",
        f"(d) $360° - {a + 90}° = {270 - a}°$.",
        check=(angle(at, "AOC"), angle(at, "DOA"), angle(at, "DOE"), angle(at, "COD") + angle(at, "DOA")),
        show="(a) {}°, obtuse (b) {}° (c) {}° (d) {}°",
        figure=sketch(at, "AOB COD OE", angles={"AOB": f"{a}°", "BOC": "90°"}),
    )
