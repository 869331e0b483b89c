"""Tallies, pictographs and bar graphs."""

import math
import statistics
from collections import Counter
from fractions import Fraction as F
from itertools import permutations

from papers.authoring.family import EASY, LONG, MEDIUM, SHORT, VERY_SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import around, commas, dec, table
from papers.authoring.skills import EITHER, FACT, Skills, ask
from papers.blueprints.model import listed
from papers.diagrams.charts import BarChart

skills = Skills()
SURVEYS = (
    ("favourite fruit", "Mango Apple Guava Banana Orange"),
    ("favourite game", "Cricket Hockey Kabaddi Chess Football"),
    ("favourite colour", "Red Blue Green Yellow Pink"),
)


def _survey(r: Dice, step: int) -> tuple[str, dict[str, int]]:
    about, names = r.pick(*SURVEYS)
    return about, dict(zip(names.split(), (step * n for n in r.sample(range(1, 8), 5)), strict=True))


@skills.add("tally_marks", FACT, EASY, "remember")
def tally_marks(r: Dice) -> WorkedQuestion:
    bundles, singles = r(2, 7), r(2, 4)
    return ask(
        f"A count in tally marks has {bundles} crossed bundles and {singles} single strokes. The count is _____.",
        5 * bundles + singles,
        [4 * bundles + singles, bundles + singles, 10 * bundles + singles],
        f"A bundle is 5, and ${bundles} × 5 + {singles} = {5 * bundles + singles}$.",
        check=len("||||/" * bundles + "|" * singles),
    )


@skills.add("reading_a_pictograph", FACT, EASY, "understand")
def reading_a_pictograph(r: Dice) -> WorkedQuestion:
    each, whole = r.pick(4, 6, 8, 10, 20), r(3, 8)
    found = each * whole + each // 2
    return ask(
        f"In a pictograph one symbol stands for {each} books. A row of {whole} whole symbols and one half symbol "
        "stands for _____ books.",
        found,
        [each * whole, each * (whole + 1), each * whole + 1],
        f"${whole} × {each} + {each // 2} = {found}$.",
        check=(whole + 0.5) * each,
    )


@skills.add("height_of_a_bar", FACT, EASY)
def height_of_a_bar(r: Dice) -> WorkedQuestion:
    scale, units = r.pick(5, 20, 25, 50), r(4, 12)
    return ask(
        f"In a bar graph, 1 unit of length stands for {scale} people. The bar for {scale * units} people is _____ "
        "units long.",
        units,
        [2 * units, *around(units)],
        f"${scale * units} ÷ {scale} = {units}$.",
        check=len(range(0, scale * units, scale)),
    )


@skills.add("frequency_of_a_value", FACT, EASY, "remember")
def frequency_of_a_value(r: Dice) -> WorkedQuestion:
    throws, face = [r(1, 6) for _ in range(14)], r(1, 6)
    count = throws.count(face)
    need(count > 1)
    return ask(
        f"A die showed {commas(throws)}. The frequency of {face} is _____.",
        count,
        around(count),
        f"{face} comes {count} times.",
        check=len(throws) - len([throw for throw in throws if throw != face]),
    )


@skills.add("finding_the_key", EITHER, MEDIUM, "analyse")
def finding_the_key(r: Dice) -> WorkedQuestion:
    each, (a, b) = r.pick(5, 6, 8, 12, 15, 25), r.distinct(2, 3, 9)
    return ask(
        f"In a pictograph, {a} symbols stand for {a * each} trees. How many trees do {b} symbols stand for?",
        b * each,
        [a * each + b - a, a * b * each, *around(b * each, each)],
        f"One symbol stands for ${a * each} ÷ {a} = {each}$ trees.",
        f"${b} × {each} = {b * each}$.",
        check=lambda v: v * a == b * (a * each),
    )


@skills.add("missing_frequency", EITHER, MEDIUM)
def missing_frequency(r: Dice) -> WorkedQuestion:
    about, counts = _survey(r, r(2, 3))
    *known, missing = counts.values()
    return ask(
        f"Each of {sum(counts.values())} children named one {about}. Find the missing "
        f"number.{table(['Choice', *counts], ['Children', *known, '?'])}",
        missing,
        [sum(known), *around(missing, 2)],
        f"The others add up to ${' + '.join(map(str, known))} = {sum(known)}$.",
        f"${sum(counts.values())} - {sum(known)} = {missing}$.",
        check=lambda v: v + sum(known) == sum(counts.values()),
    )


@skills.add("comparing_two_bars", VERY_SHORT, EASY, "understand")
def comparing_two_bars(r: Dice) -> WorkedQuestion:
    about, counts = _survey(r, 10)
    most, fewest = max(counts, key=lambda name: counts[name]), min(counts, key=lambda name: counts[name])
    asked = "How many more chose the most popular one than the least popular?"
    return written(
        f"The bar chart shows the {about} of some students. {asked}",
        counts[most] - counts[fewest],
        f"{most} has {counts[most]}, and {fewest} has {counts[fewest]}.",
        f"${counts[most]} - {counts[fewest]} = {counts[most] - counts[fewest]}$.",
        check=max(a - b for a, b in permutations(counts.values(), 2)),
        figure=BarChart(values={**counts}, up="Students", numbered=False),
        spoken=(
            f"Some students named their {about}. {asked}{table(['Choice', *counts], ['Students', *counts.values()])}"
        ),
    )


@skills.add("frequency_table", SHORT, MEDIUM)
def frequency_table(r: Dice) -> WorkedQuestion:
    sizes = [r(3, 7) for _ in range(20)]
    (commonest, times), (_, next_times) = Counter(sizes).most_common(2)
    need(times > next_times, len(set(sizes)) == 5)
    return written(
        f"The shoe sizes of 20 children are {commas(sizes)}. Make a frequency table with tally marks. Which size is "
        "the commonest?",
        commonest,
        "A table with a row for each size, and the tally marks in fives.",
        f"The sizes 3, 4, 5, 6 and 7 have the frequencies {commas(sizes.count(size) for size in range(3, 8))}.",
        f"Size {commonest} comes most often.",
        check=statistics.mode(sizes),
        show="Size {}",
    )


@skills.add("making_a_pictograph", SHORT, MEDIUM)
def making_a_pictograph(r: Dice) -> WorkedQuestion:
    each = r.pick(4, 6, 10, 20)
    sold = [each // 2 * halves for halves in r.sample(range(3, 13), 3)]
    symbols = [dec(F(count, each)) for count in sold]
    return written(
        f"Draw a pictograph of the kites that a shop sold, with one symbol for {each} "
        f"kites.{table(['Day', 'Friday', 'Saturday', 'Sunday'], ['Kites', *sold])}",
        tuple(symbols),
        "A title, a row for each day, and the key.",
        f"Divide each number by {each}. Half a symbol stands for {each // 2} kites.",
        f"The rows have {listed(symbols)} symbols.",
        check=lambda *rows: [row * each for row in rows] == sold,
        show="{}, {} and {} symbols",
    )


@skills.add("drawing_a_bar_graph", LONG, MEDIUM)
def drawing_a_bar_graph(r: Dice) -> WorkedQuestion:
    about, counts = _survey(r, 5)
    first, second, *_ = counts
    total, gap = sum(counts.values()), abs(counts[first] - counts[second])
    return written(
        f"Each student of a group named one {about}.{table(['Choice', *counts], ['Students', *counts.values()])}\n(a) "
        "Draw a bar graph, with 1 unit of length for 5 students.\n(b) How many students are in the group?\n(c) By "
        f"how many students do {first} and {second} differ?",
        (total, gap),
        "(a) Both axes labelled, and the scale stated.",
        "Bars of equal width, with equal gaps.",
        f"Their lengths are {commas(count // 5 for count in counts.values())} units.",
        f"(b) ${' + '.join(map(str, counts.values()))} = {total}$.",
        f"(c) They differ by {gap}.",
        check=(Counter(counts).total(), math.dist([counts[first]], [counts[second]])),
        show="(b) {} (c) {}",
        answer_figure=BarChart(values={**counts}, up="Students"),
    )
