"""Maps, ratios of three terms, pie charts, and inverse proportion."""

from fractions import Fraction as F
from itertools import pairwise

from papers.authoring.checks import near, root_between
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import around, dec, grouped, table
from papers.authoring.skills import EITHER, FACT, Skills, ask
from papers.blueprints.model import listed
from papers.diagrams.charts import PieChart

skills = Skills()


@skills.add("inverse_pair", FACT, EASY, "understand")
def inverse_pair(r: Dice) -> WorkedQuestion:
    a, b, k = r(2, 9), r(2, 9), r(2, 4)
    return ask(
        f"$x$ and $y$ are inversely proportional, and $y = {b * k}$ when $x = {a}$. When $x = {a * k}$, $y$ is _____.",
        b,
        [b * k * k, b * k, *around(b)],
        f"$xy$ stays {a * b * k}.",
        check=lambda v: v * a * k == a * (b * k),
    )


@skills.add("which_table_is_inverse", MCQ, MEDIUM, "analyse")
def which_table_is_inverse(r: Dice) -> WorkedQuestion:
    a, k = r(2, 5), r(2, 6)
    return ask(
        f"As $x$ takes the values {a}, {2 * a} and {3 * a}, which values of $y$ are inversely proportional to it?",
        (6 * k, 3 * k, 2 * k),
        [(2 * k, 4 * k, 6 * k), (6 * k, 4 * k, 2 * k), (8 * k, 4 * k, 2 * k)],
        f"Each product $xy$ is {6 * a * k}.",
        check=lambda p, q, s: p == 2 * q == 3 * s,
        show="{}, {}, {}",
    )


@skills.add("angle_of_a_slice", FACT, EASY)
def angle_of_a_slice(r: Dice) -> WorkedQuestion:
    total = r.pick(40, 60, 72, 90, 120)
    part = r(5, total // 2)
    found = 360 * part // total
    return ask(
        f"In a pie chart of {total} students, the slice for {part} of them has an angle of _____ degrees.",
        found,
        [part, 360 - found, *around(found, 10)],
        f"${part}/{total} × 360 = {found}$.",
        check=lambda v: F(v, 360) == F(part, total),
    )


@skills.add("largest_angle_in_a_ratio", FACT, MEDIUM)
def largest_angle_in_a_ratio(r: Dice) -> WorkedQuestion:
    a, b, c = r.pick((1, 2, 3), (2, 3, 4), (1, 3, 5), (3, 4, 5), (2, 3, 5), (4, 5, 6))
    one = 180 // (a + b + c)
    return ask(
        f"The angles of a triangle are in the ratio {a} : {b} : {c}. The largest is _____ degrees.",
        c * one,
        [a * one, b * one, 2 * c * one],
        f"${c}/{a + b + c} × 180 = {c * one}$.",
        check=lambda v: F(v * (a + b), c) + v == 180,
    )


@skills.add("scale_of_a_map", EITHER, MEDIUM)
def scale_of_a_map(r: Dice) -> WorkedQuestion:
    km, cm = r.pick(2, 5, 20, 25, 60), r(3, 12)
    return ask(
        f"A map has the scale 1 : {grouped(km * 100_000)}. Two towns are {cm} cm apart on it. How far apart are they "
        "really?",
        km * cm,
        [km * cm * 10, dec(F(km * cm, 10)), km * cm * 100],
        f"1 cm stands for {grouped(km * 100_000)} cm, which is {km} km.",
        f"${cm} × {km} = {km * cm}$ km.",
        check=cm * km * 100_000 / 100 / 1000,
        show="{} km",
    )


@skills.add("workers_and_days", EITHER, EASY)
def workers_and_days(r: Dice) -> WorkedQuestion:
    (a, b), k = r.distinct(2, 4, 12), r(2, 4)
    return ask(
        f"{a} workers can build a wall in {b * k} days. How long would {b} workers take, at the same rate?",
        a * k,
        [b * k - (b - a), *around(a * k, 2), b * k],
        f"The wall takes ${a} × {b * k} = {a * b * k}$ worker-days.",
        f"${a * b * k} ÷ {b} = {a * k}$ days.",
        check=lambda v: v * b == a * b * k,
        show="{} days",
    )


@skills.add("faster_journey", EITHER, EASY)
def faster_journey(r: Dice) -> WorkedQuestion:
    (slow, fast), k = r.pick((40, 60), (30, 45), (45, 60), (50, 75), (48, 64), (60, 80)), r(1, 2)
    hours = F(fast, slow).numerator * k
    found = slow * hours // fast
    return ask(
        f"A journey takes {hours} hours at {slow} km/h. How long does it take at {fast} km/h?",
        found,
        [dec(F(hours * fast, slow)), *around(found)],
        f"The distance is ${slow} × {hours} = {slow * hours}$ km.",
        f"${slow * hours} ÷ {fast} = {found}$ hours.",
        check=lambda v: near(v / hours, slow / fast),
        show="{} h",
    )


@skills.add("working_together", SHORT, HARD)
def working_together(r: Dice) -> WorkedQuestion:
    a, b = r.pick((3, 6), (4, 12), (6, 12), (10, 15), (12, 24), (20, 30), (9, 18))
    found = a * b // (a + b)
    return written(
        f"One tap fills a tank in {a} hours, and another in {b} hours. How long do they take together?",
        found,
        f"In an hour they fill $1/{a}$ and $1/{b}$ of it.",
        f"$1/{a} + 1/{b} = 1/{found}$.",
        f"So they fill it in {found} hours.",
        check=root_between(lambda t: t / a + t / b - 1, 0, a),
        show="{} hours",
    )


@skills.add("food_for_a_hostel", SHORT, MEDIUM)
def food_for_a_hostel(r: Dice) -> WorkedQuestion:
    (a, b), k, size = r.distinct(2, 3, 8), r(4, 8), r(20, 40, 10)
    return written(
        f"A hostel has food for {a * size} students for {b * k} days. How long will it last if {(b - a) * size} more "
        "students join at the start?",
        a * k,
        f"There are now {b * size} students, and more students means fewer days.",
        f"${a * size} × {b * k} = {b * size} × x$.",
        f"$x = {a * k}$.",
        check=len(range(0, a * size * b * k, b * size)),
        show="{} days",
        given={"x": a * k},
    )


@skills.add("mixing_concrete", SHORT, EASY)
def mixing_concrete(r: Dice) -> WorkedQuestion:
    (a, b, c), k = r.pick((1, 2, 4), (1, 3, 6), (2, 3, 5), (2, 3, 6)), r(15, 60, 5)
    total = (a + b + c) * k
    return written(
        f"Concrete is mixed from cement, sand and gravel in the ratio {a} : {b} : {c}, by weight. How much of each is "
        f"in {total} kg of the mix?",
        (a * k, b * k, c * k),
        f"There are {a + b + c} parts.",
        f"One part is ${total} ÷ {a + b + c} = {k}$ kg.",
        f"Multiply it by {a}, by {b} and by {c}.",
        check=lambda x, y, z: x + y + z == total and x * b == y * a and y * c == z * b,
        show="{} kg, {} kg and {} kg",
    )


@skills.add("drawing_a_pie_chart", LONG, MEDIUM)
def drawing_a_pie_chart(r: Dice) -> WorkedQuestion:
    cuts, k = r.distinct(3, 2, 16), r.pick(2, 4, 5, 10)
    parts = [b - a for a, b in pairwise([0, *cuts, 18])]
    need(min(parts) > 1)
    counts = dict(zip(("Walk", "Cycle", "Bus", "Van"), (k * part for part in parts), strict=True))
    return written(
        "The students of a group come to school in these ways. Find the angle of each slice, and draw a pie "
        f"chart.{table(['Way', *counts], ['Students', *counts.values()])}",
        tuple(20 * part for part in parts),
        f"There are {18 * k} students.",
        f"Each has $360 ÷ {18 * k} = {F(20, k)}$ degrees.",
        f"The angles are {listed([f'{20 * part}°' for part in parts])}.",
        "The slices drawn with a protractor, each within 2°.",
        "Each slice labelled.",
        check=tuple(360 * count / sum(counts.values()) for count in counts.values()),
        show="{}°, {}°, {}° and {}°",
        answer_figure=PieChart(values={**counts}),
    )
