"""Reading and drawing graphs of one quantity against another."""

import math
import statistics
from itertools import accumulate, pairwise

from papers.authoring.checks import crossing, parallel
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, VERY_SHORT, Dice, WorkedQuestion, written
from papers.authoring.numbers import around, commas, table
from papers.authoring.skills import CM, EITHER, FACT, WORDS, Skills, ask
from papers.diagrams.canvas import bearing
from papers.diagrams.graphs import Plane

skills = Skills()


def _readings(r: Dice) -> tuple[list[int], Plane]:
    heights = list(accumulate(r.sample([0, 1, 2, 3], 4), initial=r(1, 2)))
    points = {name: (2 * index, height) for index, (name, height) in enumerate(zip("ABCDE", heights, strict=True))}
    return heights, Plane(x=(0, 9), y=(0, 9), points={**points}, joins=["ABCDE"])


@skills.add("reading_a_line_graph", MCQ, EASY, "understand")
def reading_a_line_graph(r: Dice) -> WorkedQuestion:
    (heights, graph), index = _readings(r), r(1, 4)
    asked = f"How tall was it after {2 * index} weeks?"
    return ask(
        f"In the figure, $y$ is the height of a seedling in centimetres after $x$ weeks. {asked}",
        heights[index],
        [heights[index - 1], 2 * index, *around(heights[index])],
        f"Go up from {2 * index} on the $x$-axis to the line, and then across.",
        check=dict(graph.points.values())[2 * index],
        show=CM,
        figure=graph,
        spoken=f"After 0, 2, 4, 6 and 8 weeks a seedling was {commas(heights)} cm tall. {asked}",
    )


@skills.add("steepest_part", VERY_SHORT, MEDIUM, "analyse")
def steepest_part(r: Dice) -> WorkedQuestion:
    heights, graph = _readings(r)
    rises = [b - a for a, b in pairwise(heights)]
    fast, still = rises.index(3), rises.index(0)
    asked = "In which two-week period did the level rise fastest, and in which did it not change?"
    slopes = [bearing(complex(*b) - complex(*a)) for a, b in pairwise(graph.points.values())]
    return written(
        f"In the figure, $y$ is the level of a lake in metres, $x$ weeks into the monsoon. {asked}",
        (2 * fast, 2 * fast + 2, 2 * still, 2 * still + 2),
        "It rose fastest where the line is steepest.",
        "It did not change where the line is level.",
        check=lambda a, _, c, __: slopes[a // 2] == max(slopes) and slopes[c // 2] == 0,
        show="Weeks {} to {}; weeks {} to {}",
        figure=graph,
        spoken=f"After 0, 2, 4, 6 and 8 weeks of the monsoon, a lake's level was {commas(heights)} m. {asked}",
    )


@skills.add("point_on_a_perimeter_graph", MCQ, EASY, "understand")
def point_on_a_perimeter_graph(r: Dice) -> WorkedQuestion:
    (name, sides), s = r.pick(("a square", 4), ("an equilateral triangle", 3)), r(5, 9)
    return ask(
        f"The perimeter of {name} is plotted upwards against its side. Which point is on the graph?",
        (s, sides * s),
        [(sides * s, s), (s, s * s), (s, s + sides)],
        f"A side of {s} gives a perimeter of {sides * s}.",
        check=lambda x, y: y == sum([x] * sides),
        show="({}, {})",
    )


@skills.add("extending_a_straight_graph", FACT, MEDIUM)
def extending_a_straight_graph(r: Dice) -> WorkedQuestion:
    rate, (a, b) = r(3, 15), r.distinct(2, 2, 9)
    return ask(
        f"A straight graph passes through the origin and ({a}, {a * rate}). It also passes through ({b}, _____).",
        b * rate,
        [a * rate + b - a, a * b * rate, *around(b * rate, rate)],
        f"The second number is always {rate} times the first.",
        check=lambda v: parallel(complex(a, a * rate), complex(b, v)),
    )


@skills.add("speed_from_a_graph", FACT, EASY)
def speed_from_a_graph(r: Dice) -> WorkedQuestion:
    speed, hours, start = r(30, 60, 5), r(2, 4), r(6, 8)
    return ask(
        f"A straight distance-time graph shows 20 km at {start} a.m. and {20 + speed * hours} km, {hours} hours "
        "later. The speed is _____ km/h.",
        speed,
        [speed * hours, speed + 20, *around(speed, 5)],
        f"$({20 + speed * hours} - 20) ÷ {hours} = {speed}$.",
        check=lambda v: sum([v] * hours, 20) == 20 + speed * hours,
    )


@skills.add("between_two_readings", EITHER, MEDIUM)
def between_two_readings(r: Dice) -> WorkedQuestion:
    low, rise = r(18, 26), r(2, 8, 2)
    return ask(
        f"A line graph joins a reading of {low} °C at 8 a.m. to one of {low + 2 * rise} °C at noon by a straight "
        "line. What does it show at 9 a.m.?",
        low + rise // 2,
        [low + rise, low, low + 2 * rise],
        f"It rises ${2 * rise} ÷ 4 = {rise // 2}$ °C in an hour.",
        f"${low} + {rise // 2} = {low + rise // 2}$ °C.",
        check=crossing(complex(8, low), complex(12, low + 2 * rise), 9, 9 + 1j).imag,
        show="{} °C",
    )


@skills.add("is_the_graph_straight", VERY_SHORT, EASY, "analyse")
def is_the_graph_straight(r: Dice) -> WorkedQuestion:
    start, step, bend = r(2, 9), r(2, 5), r.pick(0, 0, 1, 2)
    ys = [start + step * x + bend * x * x for x in range(4)]
    return written(
        f"Would these points lie on one straight line? Give a reason.{table(['$x$', 1, 2, 3, 4], ['$y$', *ys])}",
        "No" if bend else "Yes",
        f"For equal steps of $x$, $y$ rises by {commas(b - a for a, b in pairwise(ys))}.",
        "The graph is straight exactly when these are equal.",
        check="Yes" if parallel(complex(1, ys[1] - ys[0]), complex(3, ys[3] - ys[0])) else "No",
        show=WORDS,
    )


@skills.add("where_a_line_meets_the_axes", SHORT, MEDIUM)
def where_a_line_meets_the_axes(r: Dice) -> WorkedQuestion:
    total = r(5, 8)
    a, b = r.distinct(2, 1, total - 1)
    return written(
        f"Draw the straight line through A({a}, {total - a}) and B({b}, {total - b}). Where does it meet the two axes?",
        (total, total),
        "Axes with a scale, and both points plotted.",
        "The line drawn through them, as far as both axes.",
        f"It meets them at ({total}, 0) and (0, {total}).",
        check=(crossing(p := complex(a, total - a), q := complex(b, total - b), 0, 1).real, crossing(p, q, 0, 1j).imag),
        show="({}, 0) and (0, {})",
        answer_figure=Plane(
            x=(0, 9), y=(0, 9), points={"A": (a, total - a), "B": (b, total - b)}, lines=[(1, 1, total)]
        ),
    )


@skills.add("story_of_a_ride", SHORT, HARD, "analyse")
def story_of_a_ride(r: Dice) -> WorkedQuestion:
    first, rest, second = r(2, 4, 2), r(1, 3), r(1, 2)
    points = {"O": (0, 0), "A": (2, first), "B": (2 + rest, first), "C": (4 + rest, first + 2 * second)}
    asked = "For how long did the walker rest? Find the speed before the rest, and the speed after it."
    return written(
        "In the figure, $y$ is the distance in kilometres that a walker has climbed along a hill path after $x$ "
        f"hours. {asked}",
        (rest, first // 2, second),
        f"The line is level from A to B, for {rest} h.",
        f"Before it, ${first} ÷ 2 = {first // 2}$ km/h.",
        f"After it, ${2 * second} ÷ 2 = {second}$ km/h.",
        check=(
            math.dist(points["A"], points["B"]),
            *(math.tan(math.radians(bearing(complex(*points[b]) - complex(*points[a])))) for a, b in ("OA", "BC")),
        ),
        show="{} h; {} km/h; {} km/h",
        figure=Plane(x=(0, 8), y=(0, 9), points={**points}, joins=["OABC"]),
        spoken=(
            f"After 2, {2 + rest} and {4 + rest} hours a walker has gone {first}, {first} and {first + 2 * second} "
            f"km, at a steady speed in each stage. {asked}"
        ),
    )


@skills.add("drawing_a_line_graph", LONG, MEDIUM)
def drawing_a_line_graph(r: Dice) -> WorkedQuestion:
    start, rate = r(1, 4), r(1, 3)
    levels = [start + rate * minute for minute in (0, 2, 4, 6)]
    return written(
        f"A tap runs steadily into a bucket.{table(['Time (minutes)', 0, 2, 4, 6], ['Water (litres)', *levels])}\n(a) "
        "Draw a line graph of this.\n(b) From it, find how much water there is after 3 minutes.\n(c) When are there "
        f"{start + 5 * rate} litres?",
        (start + 3 * rate, 5),
        "(a) Both axes labelled, with even scales.",
        "The four points plotted.",
        "They are joined by a straight line.",
        f"(b) {start + 3 * rate} litres.",
        "(c) After 5 minutes.",
        check=(
            statistics.mean(levels[1:3]),
            crossing(levels[0] * 1j, complex(6, levels[3]), (level := (start + 5 * rate) * 1j), level + 1).real,
        ),
        show="(b) {} litres (c) after {} minutes",
        answer_figure=Plane(
            x=(0, 7),
            y=(0, levels[3] + 1),
            curves=[[rate, start]],
            points={name: (2 * index, levels[index]) for index, name in enumerate("ABCD")},
        ),
    )
