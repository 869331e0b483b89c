"""Further questions on statistics and probability."""

import statistics
from fractions import Fraction as F
from itertools import accumulate, product

from papers.authoring.checks import chance, crossing, divisors, is_prime, near
from papers.authoring.family import (
    ASSERTION,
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
    assertion,
    mcq,
    need,
    written,
)
from papers.authoring.numbers import commas, dec, ends, table

from .probability import CLASSICAL, COMPLEMENT
from .statistics import MEAN, MEDIAN, MODE

data, chances = Chapter("Statistics"), Chapter("Probability")


def _names(count: int, width: int) -> list[str]:
    return [f"{width * k}–{width * (k + 1)}" for k in range(count)]


@data.family("mathematics.statistics.mean_from_deviations", MCQ, EASY, MEAN)
def mean_from_deviations(r: Dice) -> WorkedQuestion:
    assumed, total, shift = r(25, 75, 10), r(20, 50, 10), r.signed(2, 6)
    return mcq(
        f"For some grouped data, the assumed mean is {assumed}, $Σf_i = {total}$ and $Σf_id_i = {total * shift}$, "
        "where $d_i$ is a class mark less the assumed mean. The mean is",
        assumed + shift,
        [assumed - shift, assumed, assumed + 2 * shift],
        f"${assumed} + ({total * shift})/{total} = {assumed + shift}$.",
        check=lambda v: total * (v - assumed) == total * shift,
    )


@data.family("mathematics.statistics.frequency_from_running_totals", MCQ, EASY, MEDIAN, "understand")
def frequency_from_running_totals(r: Dice) -> WorkedQuestion:
    counts, k = r.sample(range(4, 19), 4), r(1, 3)
    totals = list(accumulate(counts))
    return mcq(
        f"A shop notes how long its customers wait. How many wait from {5 * k} up to {5 * k + 5} "
        f"minutes?{table(['Minutes', *(f'Under {5 * n}' for n in range(1, 5))], ['Customers', *totals])}",
        totals[k] - totals[k - 1],
        [totals[k], totals[k - 1], totals[k] + totals[k - 1], counts[k] + 2],
        f"${totals[k]} - {totals[k - 1]} = {counts[k]}$.",
        check=counts[k],
    )


@data.family("mathematics.statistics.raising_the_largest_values", MCQ, HARD, MEDIAN, "analyse")
def raising_the_largest_values(r: Dice) -> WorkedQuestion:
    n, few, more, median = r(9, 21, 2), r(2, 4), r(2, 6), r(18, 40)
    ages = [median + k for k in range(-(n // 2), n // 2 + 1)]
    return mcq(
        f"The median age of {n} players, all of different ages, is {median} years. The {few} oldest are each replaced "
        f"by a player {more} years older. The median is now",
        median,
        [median + more, median + few * more, median + 1],
        "The middle player is the same.",
        check=statistics.median([*ages[:-few], *(age + more for age in ages[-few:])]),
        show="{} years",
    )


@data.family("mathematics.statistics.equal_neighbours_of_the_mode", MCQ, MEDIUM, MODE, "analyse")
def equal_neighbours_of_the_mode(r: Dice) -> WorkedQuestion:
    low, width, beside, peak = r(20, 60, 10), r.pick(10, 20), r(5, 11), r(14, 20)
    return mcq(
        f"The modal class of some data is {low}–{low + width}, with the frequency {peak}. The classes on both sides "
        f"of it have the frequency {beside}. The mode is",
        low + width // 2,
        [low, low + width, low + width // 5, peak],
        "The fraction in the formula is one half, so the mode is the middle of the class.",
        check=crossing(
            complex(low, beside), complex(low + width, peak), complex(low, peak), complex(low + width, beside)
        ).real,
    )


@data.family("mathematics.statistics.class_mark_claim", ASSERTION, EASY, MEAN, "understand")
def class_mark_claim(r: Dice) -> WorkedQuestion:
    low, width = r(15, 65, 10), r.pick(10, 20, 30)
    return assertion(
        r,
        f"In finding the mean of grouped data, each value in the class {low}–{low + width} is taken to be {{}}.",
        low + width // 2,
        width // 2,
        f"The class mark is {low + width // 2}.",
        check=statistics.mean([low, low + width]),
        because="The values of a class are taken to be centred at the average of its limits.",
        aside="The mean of grouped data is the same whichever assumed mean is chosen.",
        false="The mark of a class is half the difference of its limits.",
    )


@data.family("mathematics.statistics.median_from_its_class", VERY_SHORT, MEDIUM, MEDIAN)
def median_from_its_class(r: Dice) -> WorkedQuestion:
    low, width, before, count, total = r(20, 50, 10), 10, r(12, 22), r.pick(10, 20, 25), r(50, 60, 10)
    need(before < total / 2 < before + count)
    found = low + F(total // 2 - before, count) * width
    return written(
        f"Of {total} saplings, {before} are shorter than {low} cm, and {count} are in the class {low}–{low + width} "
        "cm. Find the median height.",
        dec(found),
        f"Half of {total} is {total // 2}, so the median class is {low}–{low + width}.",
        f"${low} + ({total // 2} - {before})/{count} × {width} = {dec(found)}$ cm.",
        check=crossing(
            complex(low, before), complex(low + width, before + count), total / 2 * 1j, 1 + total / 2 * 1j
        ).real,
        show="{} cm",
    )


@data.family("mathematics.statistics.which_group_did_better", SHORT, MEDIUM, MEAN, "evaluate")
def which_group_did_better(r: Dice) -> WorkedQuestion:
    a, b = ([low, high, 20 - low - high] for low, high in ((r(3, 8), r(6, 9)), (r(3, 8), r(6, 9))))
    totals = [sum(mark * count for mark, count in zip((5, 15, 25), counts, strict=True)) for counts in (a, b)]
    need(totals[0] != totals[1])
    means = [dec(F(total, 20)) for total in totals]
    return written(
        "Two groups of 20 students took the same test. Find the mean mark of each, and say which did "
        f"better.{table(['Marks', *_names(3, 10)], ['Group A', *a], ['Group B', *b])}",
        (*means, "A" if totals[0] > totals[1] else "B"),
        "The class marks are 5, 15 and 25.",
        f"For A, ${totals[0]} ÷ 20 = {means[0]}$.",
        f"For B, ${totals[1]} ÷ 20 = {means[1]}$.",
        check=(*(found := [statistics.fmean([5, 15, 25], counts) for counts in (a, b)]), "AB"[found.index(max(found))]),
        show="{} and {}; group {}",
    )


@data.family("mathematics.statistics.mode_against_the_mean", LONG, MEDIUM, MODE)
def mode_against_the_mean(r: Dice) -> WorkedQuestion:
    f0, f1, f2, f3 = r(4, 9), r(15, 20), r(8, 13), r(3, 8)
    counts = [40 - f0 - f1 - f2 - f3, f0, f1, f2, f3]
    mode = 40 + F(20 * (f1 - f0), 2 * f1 - f0 - f2)
    need(1 < counts[0] < 8, ends(mode))
    steps = sum(u * count for u, count in zip(range(-2, 3), counts, strict=True))
    mean = 50 + F(steps, 2)
    return written(
        "A library notes how long 40 visitors stay. Find the mode, and find the mean by the step-deviation "
        f"method.{table(['Minutes', *_names(5, 20)], ['Visitors', *counts])}",
        (dec(mode), dec(mean)),
        "The modal class is 40–60.",
        f"The mode is $40 + ({f1} - {f0})/({2 * f1} - {f0} - {f2}) × 20 = {dec(mode)}$.",
        "With the assumed mean 50, the step deviations are $-2$, $-1$, 0, 1 and 2.",
        f"Their products with the frequencies add up to ${steps}$.",
        f"The mean is $50 + ({steps})/40 × 20 = {dec(mean)}$.",
        check=(
            crossing(complex(40, f0), complex(60, f1), complex(40, f1), complex(60, f2)).real,
            statistics.fmean(range(10, 100, 20), counts),
        ),
        show="Mode {} minutes; mean {} minutes",
    )


@chances.family("mathematics.probability.tickets_bought", MCQ, MEDIUM, CLASSICAL)
def tickets_bought(r: Dice) -> WorkedQuestion:
    sold, hundredths = r(2, 9) * 500, r(2, 8)
    found = sold * hundredths // 100
    return mcq(
        f"A raffle sells {sold} tickets, and draws one for the prize. A club's chance of winning is 0.0{hundredths}. "
        "How many tickets has it bought?",
        found,
        [10 * found, hundredths, sold - found],
        f"$0.0{hundredths} × {sold} = {found}$.",
        check=lambda v: chance(range(sold), lambda ticket: ticket < v) == F(hundredths, 100),
    )


@chances.family("mathematics.probability.spinner_at_a_fair", MCQ, EASY, CLASSICAL)
def spinner_at_a_fair(r: Dice) -> WorkedQuestion:
    n, (what, test) = (
        r.pick(8, 10, 12, 15),
        r.pick(("a prime number", is_prime), ("a factor of 12", lambda k: 12 % k == 0)),
    )
    good = [k for k in range(1, n + 1) if test(k)]
    return mcq(
        f"A wheel at a fair has {n} equal sectors, numbered from 1. The probability that it stops at {what} is",
        F(len(good), n),
        [F(len(good) + 1, n), F(len(good) - 1, n), F(1, n), F(len(good), n - 1)],
        f"The favourable numbers are {commas(good)}.",
        check=chance(range(1, n + 1), lambda k: len(divisors(k)) == 2 if "prime" in what else k in divisors(12)),
    )


@chances.family("mathematics.probability.times_as_likely", MCQ, HARD, COMPLEMENT, "analyse")
def times_as_likely(r: Dice) -> WorkedQuestion:
    k = r(2, 7)
    return mcq(
        f"A bus is {k} times as likely to be on time as not to be. The probability that it is on time is",
        F(k, k + 1),
        [F(1, k), F(1, k + 1), F(k - 1, k), F(k, k + 2)],
        f"$p = {k}(1 - p)$, so $p = {F(k, k + 1)}$.",
        check=lambda p: near(p / (1 - p), k),
        given={"p": k / (k + 1)},
    )


@chances.family("mathematics.probability.same_day_of_the_week", VERY_SHORT, MEDIUM, COMPLEMENT)
def same_day_of_the_week(r: Dice) -> WorkedQuestion:
    days, last = r.pick((4, "Thursday"), (5, "Friday"), (6, "Saturday"), (7, "Sunday"))
    return written(
        f"Two friends each visit a book fair once, from Monday to {last} of one week. Each is equally likely to go on "
        "any of these days, whatever the other does. Find the probability that they go on different days.",
        F(days - 1, days),
        f"Of the {days * days} pairs of days, {days} are the same day twice.",
        f"$1 - {days}/{days * days} = {F(days - 1, days)}$.",
        check=chance(product(range(days), repeat=2), lambda pair: pair[0] != pair[1]),
    )


@chances.family("mathematics.probability.coins_in_a_money_box", SHORT, EASY, COMPLEMENT)
def coins_in_a_money_box(r: Dice) -> WorkedQuestion:
    ones, twos, fives, tens = (5 * n for n in r.sample(range(2, 12), 4))
    coins = [1] * ones + [2] * twos + [5] * fives + [10] * tens
    total = len(coins)
    return written(
        f"A money box holds {ones} coins of ₹1, {twos} of ₹2, {fives} of ₹5 and {tens} of ₹10. It is shaken until one "
        "falls out, and each coin is equally likely to fall. Find the probability that it is (a) a ₹2 coin, (b) "
        "worth at least ₹5, (c) not a ₹10 coin.",
        (F(twos, total), F(fives + tens, total), 1 - F(tens, total)),
        f"(a) There are {total} coins, so it is ${twos}/{total}$.",
        f"(b) $({fives} + {tens})/{total} = {F(fives + tens, total)}$.",
        f"(c) $1 - {tens}/{total} = {1 - F(tens, total)}$.",
        check=(chance(coins, lambda c: c == 2), chance(coins, lambda c: c >= 5), chance(coins, lambda c: c != 10)),
        show="(a) ${}$ (b) ${}$ (c) ${}$",
    )
