"""Classes, histograms and frequency polygons."""

import statistics
from collections.abc import Sequence
from fractions import Fraction as F
from itertools import accumulate

from papers.authoring.checks import area_of
from papers.authoring.family import (
    CASE_STUDY,
    EASY,
    HARD,
    LONG,
    MCQ,
    MEDIUM,
    SHORT,
    Dice,
    WorkedQuestion,
    case,
    need,
    written,
)
from papers.authoring.numbers import commas, dec, table
from papers.authoring.sketches import rectangle
from papers.authoring.skills import EITHER, FACT, Skills, ask
from papers.diagrams.charts import Histogram
from papers.diagrams.graphs import Plane

skills = Skills()


def _classes(r: Dice) -> tuple[int, int, list[int], list[str]]:
    start, width = r.pick((0, 10), (10, 10), (20, 5), (100, 20))
    counts = [r(2, 6), r(7, 11), r(12, 16), r(7, 11), r(2, 6)]
    return start, width, counts, [f"{start + width * k}–{start + width * (k + 1)}" for k in range(5)]


def _table(names: Sequence[str], counts: Sequence[int]) -> str:
    return table(["Score", *names], ["Players", *counts])


@skills.add("class_mark", FACT, EASY, "remember")
def class_mark(r: Dice) -> WorkedQuestion:
    low, width = r(10, 120, 10), r.pick(10, 20, 30)
    return ask(
        f"The class mark of the class {low}–{low + width} is _____.",
        low + width // 2,
        [width, low, low + width, 2 * low + width],
        f"$({low} + {low + width}) ÷ 2 = {low + width // 2}$.",
        check=statistics.median(range(low, low + width + 1)),
    )


@skills.add("limit_from_the_mark", FACT, MEDIUM)
def limit_from_the_mark(r: Dice) -> WorkedQuestion:
    mark, half = r(12, 60), r(2, 6)
    return ask(
        f"A class has the mark {mark} and the width {2 * half}. Its lower limit is _____.",
        mark - half,
        [mark - 2 * half, mark + half, mark + 2 * half],
        f"${mark} - {half} = {mark - half}$.",
        check=lambda v: statistics.mean([v, v + 2 * half]) == mark,
    )


@skills.add("class_of_a_boundary_value", MCQ, EASY, "understand")
def class_of_a_boundary_value(r: Dice) -> WorkedQuestion:
    width, k = r.pick(5, 10, 20), r(3, 8)
    n = width * k
    return ask(
        f"Data are put in the classes 0–{width}, {width}–{2 * width}, and so on, in the usual way. In which class is "
        f"{n} counted?",
        (n, n + width),
        [(n - width, n), (n - 2 * width, n - width), (n + width, n + 2 * width)],
        "A class includes its lower limit, and not its upper one.",
        check=lambda low, high: n in range(low, high),
        show="{}–{}",
    )


@skills.add("closing_the_gaps", MCQ, MEDIUM, "understand")
def closing_the_gaps(r: Dice) -> WorkedQuestion:
    low, width = r(101, 141, 10), r.pick(5, 9, 10)
    high = low + width - 1
    return ask(
        f"The classes {low - width}–{low - 1}, {low}–{high} and {high + 1}–{high + width} are made continuous for a "
        "histogram. The middle one becomes",
        (low - 0.5, high + 0.5),
        [(low + 0.5, high - 0.5), (low - 1, high + 1), (low + 0.5, high + 0.5)],
        "Each limit moves outwards by half of the gap.",
        check=(statistics.mean([low - 1, low]), statistics.mean([high, high + 1])),
        show="{}–{}",
    )


@skills.add("reading_a_histogram", EITHER, EASY, "understand")
def reading_a_histogram(r: Dice) -> WorkedQuestion:
    start, width, counts, names = _classes(r)
    asked, found = f"How many players scored {start + 3 * width} or more?", counts[3] + counts[4]
    return ask(
        f"The histogram shows the scores in a game. {asked}",
        found,
        [counts[3], sum(counts[2:]), sum(counts[:3])],
        f"They are in the classes {names[3]} and {names[4]}.",
        f"${counts[3]} + {counts[4]} = {found}$.",
        check=sum(counts) - sum(counts[:3]),
        figure=Histogram(start=start, width=width, frequencies=[*counts], across="Score", up="Players"),
        spoken=f"These are the scores in a game. {asked}{_table(names, counts)}",
    )


@skills.add("adjusted_height", EITHER, HARD)
def adjusted_height(r: Dice) -> WorkedQuestion:
    least_width, k, height = r.pick(5, 10), r(2, 4), r(3, 9)
    return ask(
        f"The narrowest class of a histogram has the width {least_width}, and its bar is as high as its frequency. "
        f"Another class has the width {least_width * k} and the frequency {height * k}. How high is its bar?",
        height,
        [height * k, height * k * k, height + k],
        "The areas of the bars must be proportional to the frequencies.",
        f"${height * k} × {least_width}/{least_width * k} = {height}$.",
        check=lambda v: area_of(rectangle(least_width * k, v)) == least_width * height * k,
    )


@skills.add("ends_of_a_frequency_polygon", EITHER, MEDIUM)
def ends_of_a_frequency_polygon(r: Dice) -> WorkedQuestion:
    start, width = r(20, 60, 10), r.pick(4, 10, 20)
    end = start + 5 * width
    marks = range(start + width // 2, end, width)
    return ask(
        f"A frequency polygon is drawn for five equal classes that run from {start} to {end}. At which two values "
        "does it meet the horizontal axis?",
        (start - width // 2, end + width // 2),
        [(start, end), (start - width, end + width), (marks[0], marks[-1])],
        f"Each class is {width} wide. Imagine an empty class at each end.",
        f"Their class marks are {start - width // 2} and {end + width // 2}.",
        check=(2 * marks[0] - marks[1], 2 * marks[-1] - marks[-2]),
        show="{} and {}",
    )


@skills.add("grouping_raw_data", SHORT, EASY)
def grouping_raw_data(r: Dice) -> WorkedQuestion:
    marks = [r(10, 49) for _ in range(20)]
    counts = [sum(low <= mark < low + 10 for mark in marks) for low in (10, 20, 30, 40)]
    return written(
        f"Twenty students scored {commas(marks)}. Make a frequency table with the classes 10–20, 20–30, 30–40 and "
        "40–50. How many scored less than 30?",
        counts[0] + counts[1],
        "A table with the four classes, each including its lower limit.",
        f"The frequencies are {commas(counts)}.",
        f"${counts[0]} + {counts[1]} = {counts[0] + counts[1]}$.",
        check=len([mark for mark in marks if mark < 30]),
    )


@skills.add("drawing_a_histogram", SHORT, MEDIUM)
def drawing_a_histogram(r: Dice) -> WorkedQuestion:
    start, width, counts, names = _classes(r)
    return written(
        f"Draw a histogram of these scores. How many players are there in all?{_table(names, counts)}",
        sum(counts),
        "Both axes labelled, with even scales.",
        "Five bars of the right heights, with no gaps.",
        f"${' + '.join(map(str, counts))} = {sum(counts)}$.",
        check=list(accumulate(counts))[-1],
        answer_figure=Histogram(start=start, width=width, frequencies=[*counts], across="Score", up="Players"),
    )


@skills.add("drawing_a_frequency_polygon", LONG, MEDIUM)
def drawing_a_frequency_polygon(r: Dice) -> WorkedQuestion:
    counts = [r(2, 4), r(5, 8), r(9, 12), r(5, 8), r(1, 4)]
    need(100 * sum(counts[:2]) % sum(counts) == 0)
    names, share = [f"{low}–{low + 2}" for low in range(2, 12, 2)], 100 * sum(counts[:2]) // sum(counts)
    points = {
        name: (2 * index + 1, count) for index, (name, count) in enumerate(zip("ABCDEFG", [0, *counts, 0], strict=True))
    }
    return written(
        f"Some students noted the hours that they read in a week.{table(['Hours', *names], ['Students', *counts])}\n"
        "(a) Find the class marks, and draw a frequency polygon.\n(b) What percentage read for less than 6 hours?",
        share,
        "(a) The class marks are 3, 5, 7, 9 and 11.",
        "Both axes labelled, with even scales.",
        "Each frequency plotted over its class mark, and the points joined.",
        "The polygon closed at (1, 0) and (13, 0).",
        f"(b) ${sum(counts[:2])}/{sum(counts)} × 100 = {share}$.",
        check=100 - 100 * sum(counts[2:]) / sum(counts),
        show="(b) {}%",
        answer_figure=Plane(x=(0, 14), y=(0, 13), points={**points}, joins=["ABCDEFG"]),
    )


@skills.add("waiting_at_a_clinic", CASE_STUDY, EASY)
def waiting_at_a_clinic(r: Dice) -> WorkedQuestion:
    counts = [r(4, 9), r(10, 14), r(15, 18), r(6, 9), r(2, 5)]
    total, late, names = sum(counts), sum(counts[3:]), [f"{low}–{low + 10}" for low in range(0, 50, 10)]
    need(total in (40, 50))
    story = (
        "Patients at a health centre have complained of long waits. For one morning, a nurse notes how many minutes "
        "each patient waits before seeing the doctor. The centre has promised that nobody will wait for 30 minutes "
        "or more, and will ask for a second doctor if that promise is often broken."
    )
    return case(
        f"{story} The histogram shows what she found.",
        written(
            "Which class has the most patients?",
            (20, 30),
            "Its frequency is the greatest.",
            check=(low := 10 * counts.index(max(counts)), low + 10),
            show="{}–{} minutes",
        ),
        written(
            "How many patients waited less than 20 minutes?",
            sum(counts[:2]),
            f"${counts[0]} + {counts[1]} = {sum(counts[:2])}$.",
            check=total - sum(counts[2:]),
        ),
        written(
            "For what percentage of the patients was the promise broken?",
            dec(F(100 * late, total)),
            f"It was broken for {late} of the {total} patients.",
            f"${late}/{total} × 100 = {dec(F(100 * late, total))}$.",
            check=100 - 100 * sum(counts[:3]) / total,
            show="{}%",
        ),
        written(
            "She also draws a frequency polygon. Write the points that she plots for the first class and for the last.",
            (5, counts[0], 45, counts[4]),
            "Each point is a class mark with its frequency.",
            "The two class marks are 5 and 45.",
            check=(statistics.mean([0, 10]), counts[0], statistics.mean([40, 50]), counts[-1]),
            show="({}, {}) and ({}, {})",
        ),
        figure=Histogram(start=0, width=10, frequencies=[*counts], across="Minutes", up="Patients"),
        spoken=f"{story}{table(['Minutes', *names], ['Patients', *counts])}",
    )
