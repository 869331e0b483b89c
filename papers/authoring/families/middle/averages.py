"""Mean, median, mode and range."""

import statistics
from fractions import Fraction as F
from itertools import permutations

from papers.authoring.family import EASY, HARD, LONG, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import around, commas, dec, table
from papers.authoring.skills import CM, EITHER, FACT, Skills, ask

skills = Skills()


def _scores(r: Dice, count: int, low: int = 4, high: int = 40) -> list[int]:
    """Different numbers whose mean is whole."""
    found = r.sample(range(low, high), count)
    need(sum(found) % count == 0)
    return found


@skills.add("range_of_data", FACT, EASY, "remember")
def range_of_data(r: Dice) -> WorkedQuestion:
    data = r.sample(range(12, 70), 7)
    found = max(data) - min(data)
    return ask(
        f"The range of {commas(data)} is _____.",
        found,
        [max(data), abs(data[-1] - data[0]), *around(found, 2)],
        f"${max(data)} - {min(data)} = {found}$.",
        check=max(a - b for a, b in permutations(data, 2)),
    )


@skills.add("median_of_an_odd_count", FACT, EASY, "understand")
def median_of_an_odd_count(r: Dice) -> WorkedQuestion:
    data = r.sample(range(5, 50), 7)
    order = sorted(data)
    return ask(
        f"The median of {commas(data)} is _____.",
        order[3],
        [data[3], order[2], order[4], order[5]],
        f"In order they are {commas(order)}. Take the middle one.",
        check=statistics.median(data),
    )


@skills.add("total_from_the_mean", FACT, EASY)
def total_from_the_mean(r: Dice) -> WorkedQuestion:
    n, mean = r(5, 12), r(13, 45)
    return ask(
        f"The mean weight of {n} boxes is {mean} kg. Together they weigh _____ kg.",
        n * mean,
        [n + mean, *around(n * mean, mean)],
        f"${n} × {mean} = {n * mean}$.",
        check=lambda v: v / n == mean,
    )


@skills.add("adding_to_every_value", FACT, MEDIUM, "analyse")
def adding_to_every_value(r: Dice) -> WorkedQuestion:
    data, more = _scores(r, 5), r(2, 6)
    mean = sum(data) // 5
    return ask(
        f"The mean of five marks is {mean}. If {more} is added to every mark, the mean becomes _____.",
        mean + more,
        [mean, mean + 5 * more, mean * more, mean + 1],
        "Every value moves up by the same amount, and so does the mean.",
        check=statistics.mean(mark + more for mark in data),
    )


@skills.add("mean_of_a_few", EITHER, EASY)
def mean_of_a_few(r: Dice) -> WorkedQuestion:
    data = _scores(r, r(5, 6))
    found = sum(data) // len(data)
    return ask(
        f"In {len(data)} matches {r.name()} scored {commas(data)} runs. Find the mean score.",
        found,
        [sum(data), *around(found, 2)],
        f"The total is {sum(data)}.",
        f"${sum(data)} ÷ {len(data)} = {found}$.",
        check=lambda v: sum(score - v for score in data) == 0,
    )


@skills.add("median_of_an_even_count", EITHER, MEDIUM)
def median_of_an_even_count(r: Dice) -> WorkedQuestion:
    data = r.sample(range(130, 160), 6)
    order = sorted(data)
    found = F(order[2] + order[3], 2)
    return ask(
        f"Six children are {commas(data)} cm tall. Find their median height.",
        dec(found),
        [dec(F(data[2] + data[3], 2)), order[2], order[3], order[4]],
        f"In order, the middle two are {order[2]} and {order[3]}.",
        f"$({order[2]} + {order[3]}) ÷ 2 = {dec(found)}$ cm.",
        check=statistics.median(data),
        show=CM,
    )


@skills.add("missing_value", EITHER, MEDIUM)
def missing_value(r: Dice) -> WorkedQuestion:
    *known, missing = _scores(r, 5)
    mean = (sum(known) + missing) // 5
    return ask(
        f"The mean of five numbers is {mean}. Four of them are {commas(known)}. Find the fifth.",
        missing,
        [mean, *around(missing, 3)],
        f"All five add up to $5 × {mean} = {5 * mean}$.",
        f"${5 * mean} - {sum(known)} = {missing}$.",
        check=lambda v: statistics.mean([*known, v]) == mean,
    )


@skills.add("effect_of_an_outlier", SHORT, HARD, "analyse")
def effect_of_an_outlier(r: Dice) -> WorkedQuestion:
    usual, big = r.sample(range(20, 60, 5), 4), r(300, 500, 50)
    data = r.sample([*usual, big], 5)
    mean, median = sum(data) // 5, sorted(data)[2]
    return written(
        f"Five friends get {commas(data)} rupees of pocket money a week. Find the mean and the median. Which "
        "describes the group better, and why?",
        (mean, median),
        f"The mean is ${sum(data)} ÷ 5 = {mean}$.",
        f"The median is {median}.",
        f"The median. The outlier {big} pulls the mean above all the other four.",
        check=(statistics.mean(data), statistics.median(data)),
        show="Mean ₹{}; median ₹{}",
    )


@skills.add("a_newcomer", SHORT, MEDIUM)
def a_newcomer(r: Dice) -> WorkedQuestion:
    n, mean, rise = r(7, 14), r(30, 42), r(1, 2)
    new = mean + rise * (n + 1)
    return written(
        f"The mean weight of {n} players is {mean} kg. When their coach joins them, the mean becomes {mean + rise} "
        "kg. Find the coach's weight.",
        new,
        f"The players weigh ${n} × {mean} = {n * mean}$ kg.",
        f"With the coach, ${n + 1} × {mean + rise} = {(n + 1) * (mean + rise)}$ kg.",
        f"${(n + 1) * (mean + rise)} - {n * mean} = {new}$ kg.",
        check=lambda v: statistics.mean([*[mean] * n, v]) == mean + rise,
        show="{} kg",
    )


@skills.add("two_batters", LONG, MEDIUM, "analyse")
def two_batters(r: Dice) -> WorkedQuestion:
    a, b = _scores(r, 5, 30, 50), _scores(r, 5, 2, 90)
    spread = [max(scores) - min(scores) for scores in (a, b)]
    need(spread[1] > 2 * spread[0], sum(a) != sum(b))
    return written(
        "Two batters scored these runs in five "
        f"matches.{table(['Match', 1, 2, 3, 4, 5], ['Farah', *a], ['Deepa', *b])}\n(a) Find the mean score of each.\n"
        "(b) Find the median score of each.\n(c) Who is more consistent? Use the ranges to explain.",
        (sum(a) // 5, sum(b) // 5, sorted(a)[2], sorted(b)[2]),
        f"(a) Farah: ${sum(a)} ÷ 5 = {sum(a) // 5}$.",
        f"Deepa: ${sum(b)} ÷ 5 = {sum(b) // 5}$.",
        f"(b) In order, the middle scores are {sorted(a)[2]} and {sorted(b)[2]}.",
        f"(c) The ranges are {spread[0]} and {spread[1]}.",
        "Farah is more consistent, as her scores are less spread out.",
        check=(statistics.mean(a), statistics.mean(b), statistics.median(a), statistics.median(b)),
        show="(a) {} and {} (b) {} and {} (c) Farah",
    )


@skills.add("mode_of_data", FACT, EASY, "remember")
def mode_of_data(r: Dice) -> WorkedQuestion:
    a, b, c, d = r.sample(range(2, 20), 4)
    data = r.sample([a, a, a, b, b, c, c, d], 8)
    return ask(
        f"The mode of {commas(data)} is _____.", a, [b, c, d], f"{a} comes most often.", check=statistics.mode(data)
    )
