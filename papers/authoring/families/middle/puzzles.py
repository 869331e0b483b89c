"""Parity, magic squares and sums in letters."""

import math
from collections.abc import Sequence
from itertools import product

from papers.authoring.family import (
    EASY,
    HARD,
    LONG,
    MCQ,
    MEDIUM,
    SHORT,
    VERY_SHORT,
    Dice,
    WorkedQuestion,
    need,
    written,
)
from papers.authoring.notation import value
from papers.authoring.numbers import around, commas, ordinal, table
from papers.authoring.skills import EITHER, FACT, WORDS, Skills, ask

skills = Skills()
LO_SHU = (8, 1, 6, 3, 5, 7, 4, 9, 2)
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


def _is_magic(cells: Sequence[float]) -> bool:
    return len({sum(cells[index] for index in line) for line in LINES}) == 1


@skills.add("which_is_odd", MCQ, EASY, "understand")
def which_is_odd(r: Dice) -> WorkedQuestion:
    a, b, c, d = r(101, 499, 2), r(101, 499, 2), r(102, 498, 2), r(12, 98, 2)
    return ask(
        "Without working them out, say which of these is odd.",
        r.pick(f"{a} × {b}", f"{a} + {c}"),
        [f"{a} + {b}", f"{b} × {d}", f"{c} + {d}"],
        "A product is odd only if both numbers are odd. A sum of two numbers is odd only if just one is.",
        check=lambda v: v % 2 == 1,
    )


@skills.add("always_even", MCQ, MEDIUM, "analyse")
def always_even(r: Dice) -> WorkedQuestion:
    even, odd = r(2, 8, 2), r(3, 9, 2)
    word, found, other = r.pick(
        ("even", f"{even}n + {odd + 1}", f"{even}n + {odd}"), ("odd", f"{even}n + {odd}", f"{even}n + {odd + 1}")
    )
    return ask(
        f"Which expression is {word} for every whole number $n$?",
        found,
        [other, f"{odd}n + {even}", f"{odd}n + 1"],
        f"${even}n$ is always even, so the number that is added decides.",
        check=lambda text: all(value(text, n=n) % 2 == (word == "odd") for n in range(6)),
    )


@skills.add("nth_odd_number", FACT, EASY)
def nth_odd_number(r: Dice) -> WorkedQuestion:
    n = r(24, 150)
    return ask(
        f"The {ordinal(n)} number of the sequence 1, 3, 5, 7, … is _____.",
        2 * n - 1,
        [2 * n + 1, 2 * n, 2 * n - 3],
        f"$2 × {n} - 1 = {2 * n - 1}$.",
        check=range(1, 999, 2)[n - 1],
    )


@skills.add("centre_of_a_magic_square", FACT, MEDIUM)
def centre_of_a_magic_square(r: Dice) -> WorkedQuestion:
    centre = r(6, 30)
    return ask(
        f"A 3 × 3 magic square has the magic sum {3 * centre}. The number at its centre is _____.",
        centre,
        [2 * centre, *around(centre, 3)],
        "The magic sum is three times the number at the centre.",
        check=lambda v: sum(v - 5 + cell for cell in LO_SHU[:3]) == 3 * centre,
    )


@skills.add("can_odd_numbers_make_it", VERY_SHORT, MEDIUM, "analyse")
def can_odd_numbers_make_it(r: Dice) -> WorkedQuestion:
    count, total = r(3, 7), r(24, 45)
    possible = count % 2 == total % 2
    sums = {0}
    for _ in range(count):
        sums = {so_far + odd for so_far in sums for odd in range(1, total, 2)}
    return written(
        f"Can {count} odd numbers, not necessarily different, add up to {total}? Give an example, or explain why not.",
        "Yes" if possible else "No",
        f"Odd numbers pair off into even sums, so the sum of {count} of them is {'odd' if count % 2 else 'even'}.",
        f"For example, ${'1 + ' * (count - 1)}{total - count + 1} = {total}$."
        if possible
        else f"But {total} is {'odd' if total % 2 else 'even'}.",
        check="Yes" if total in sums else "No",
        show=WORDS,
    )


@skills.add("rhythms_of_beats", EITHER, HARD, "analyse")
def rhythms_of_beats(r: Dice) -> WorkedQuestion:
    beats, ways = r(5, 9), [1, 2]
    while len(ways) < beats:
        ways.append(ways[-1] + ways[-2])
    return ask(
        f"{r.name()} climbs a staircase of {beats} steps, taking 1 or 2 steps at a time. In how many different ways "
        "can it be done?",
        ways[-1],
        [ways[-2], 2 * beats, ways[-1] + ways[-2], ways[-1] - 1],
        "The ways for any number of steps are the sum of the ways for one fewer and for two fewer.",
        f"For 1, 2, 3, … steps they are {commas(ways)}.",
        check=sum(math.comb(beats - twos, twos) for twos in range(beats)),
    )


@skills.add("sum_in_letters", SHORT, HARD, "analyse")
def sum_in_letters(r: Dice) -> WorkedQuestion:
    a, b, c, d = r(1, 6), r(4, 9), r(1, 3), r(4, 9)
    total = 10 * a + b + 10 * c + d
    need(b + d > 9, total < 100, a != d)
    fits = [(x, y) for x, y in product(range(1, 10), range(10)) if 10 * x + b + 10 * c + y == total]
    return written(
        f"In the addition A{b} + {c}B = {total}, the letters A and B stand for digits of the two-digit numbers. Find "
        "them, explaining each step.",
        (a, d),
        f"In the ones place, {b} + B ends in {total % 10}, so B = {d}.",
        f"${b} + {d} = {b + d}$, so 1 is carried.",
        f"In the tens place, A + {c} + 1 = {total // 10}, so A = {a}.",
        check=lambda x, y: fits == [(x, y)],
        show="A = {}, B = {}",
    )


@skills.add("completing_a_magic_square", SHORT, MEDIUM)
def completing_a_magic_square(r: Dice) -> WorkedQuestion:
    shift, times = r(1, 12), r(1, 3)
    cells = [times * cell + shift for cell in r.pick(LO_SHU, LO_SHU[::-1])]
    total = sum(cells[:3])
    return written(
        "In this magic square, every row, column and diagonal has the same sum. Find P, Q, R and "
        f"S.{table(cells[:3], ['P', cells[4], 'Q'], [cells[6], 'R', 'S'])}",
        (cells[3], cells[5], cells[7], cells[8]),
        f"The top row gives the magic sum, {total}.",
        f"The first two columns give P = {cells[3]} and R = {cells[7]}.",
        f"The lower rows then give Q = {cells[5]} and S = {cells[8]}.",
        check=lambda p, q, u, s: _is_magic([*cells[:3], p, cells[4], q, cells[6], u, s]),
        show="P = {}, Q = {}, R = {}, S = {}",
    )


@skills.add("building_a_magic_square", LONG, MEDIUM)
def building_a_magic_square(r: Dice) -> WorkedQuestion:
    first, k = r(3, 21), r(2, 5)
    cells, centre = [cell + first - 1 for cell in LO_SHU], first + 4
    return written(
        f"A 3 × 3 magic square is to be made of the numbers from {first} to {first + 8}.\n(a) Find the total of the "
        "nine numbers, and so the magic sum.\n(b) Which number goes at the centre?\n(c) Make the square.\n(d) What "
        f"does the magic sum become if every number is multiplied by {k}?",
        (3 * centre, centre, 3 * centre * k),
        f"(a) The total is {9 * centre}.",
        f"Three rows share it: ${9 * centre} ÷ 3 = {3 * centre}$.",
        f"(b) The middle number, {centre}.",
        f"(c) One such square has the rows {commas(cells[:3])}; {commas(cells[3:6])}; {commas(cells[6:])}.",
        f"(d) ${3 * centre} × {k} = {3 * centre * k}$.",
        check=lambda total, middle, scaled: (
            _is_magic(cells)
            and (total, middle, scaled) == (sum(cells[:3]), cells[4], sum(k * cell for cell in cells[:3]))
        ),
        show="(a) {} (b) {} (d) {}",
    )
