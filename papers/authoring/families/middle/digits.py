"""Playing with digits: their sums, palindromes and rules that repeat."""

from collections.abc import Sequence
from itertools import pairwise, permutations

from papers.authoring.checks import least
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
from papers.authoring.numbers import commas, table
from papers.authoring.skills import EITHER, FACT, WORDS, Skills, ask
from papers.blueprints.model import listed

skills = Skills()


def _digit_sum(number: float) -> int:
    return sum(map(int, str(int(number))))


def _joined(digits: Sequence[int]) -> int:
    return int("".join(map(str, digits)))


@skills.add("same_digit_sum", MCQ, EASY, "understand")
def same_digit_sum(r: Dice) -> WorkedQuestion:
    found, *others = (r(120, 989) for _ in range(4))
    total = found // 100 + found // 10 % 10 + found % 10
    need(all(0 < abs(_digit_sum(other) - total) < 5 for other in others))
    return ask(
        f"Which number has the digit sum {total}?",
        found,
        others,
        f"${' + '.join(str(found))} = {total}$.",
        check=lambda v: _digit_sum(v) == total,
    )


@skills.add("next_palindrome", FACT, MEDIUM, "understand")
def next_palindrome(r: Dice) -> WorkedQuestion:
    a, b = r(1, 8), r(0, 7)
    start, found = _joined([a, b, b, a]), _joined([a, b + 1, b + 1, a])
    return ask(
        f"The next palindrome after {start} is _____.",
        found,
        [start + 1001, start + 1111, start + 11, start + 10],
        f"Raise the two middle digits by one: {found}.",
        check=least(lambda n: str(n) == str(n)[::-1], start + 1),
    )


@skills.add("smallest_from_digits", FACT, EASY, "understand")
def smallest_from_digits(r: Dice) -> WorkedQuestion:
    a, b, c = r.distinct(3, 1, 9)
    return ask(
        f"The smallest 4-digit number that uses each of the digits {listed([*map(str, r.sample([0, a, b, c], 4))])} "
        "once is _____.",
        _joined([a, 0, b, c]),
        [_joined(order) for order in ([a, b, c, 0], [a, b, 0, c], [a, 0, c, b])],
        "It cannot begin with 0, so 0 comes second, and the rest go in rising order.",
        check=min(_joined(order) for order in permutations([0, a, b, c]) if order[0]),
    )


@skills.add("how_many_numbers", FACT, MEDIUM, "understand")
def how_many_numbers(r: Dice) -> WorkedQuestion:
    low, high = r(12, 90), r(110, 400)
    return ask(
        f"From {low} to {high}, counting both, there are _____ whole numbers.",
        high - low + 1,
        [high - low, high - low - 1, high - low + 2],
        f"${high} - {low} + 1 = {high - low + 1}$.",
        check=len(range(low, high + 1)),
    )


@skills.add("supercells", VERY_SHORT, EASY, "understand")
def supercells(r: Dice) -> WorkedQuestion:
    row = r.sample(range(110, 990), 7)
    padded = [0, *row, 0]
    found = [b for a, b, c in zip(padded, row, padded[2:], strict=False) if a < b > c]
    beaten = {min(pair) for pair in pairwise(row)}
    return written(
        "A cell is a supercell if its number is greater than those of all the cells next to it. Find the supercells "
        f"of this row.{table(row)}",
        commas(found),
        "Compare each number with its neighbours. An end cell has only one.",
        f"The supercells are {commas(found)}.",
        check=commas(n for n in row if n not in beaten),
        show=WORDS,
    )


@skills.add("smallest_with_a_digit_sum", EITHER, HARD, "analyse")
def smallest_with_a_digit_sum(r: Dice) -> WorkedQuestion:
    total = r(19, 33)
    nines, rest = divmod(total, 9)
    need(rest > 1)
    found = _joined([rest, *[9] * nines])
    return ask(
        f"Find the smallest number whose digits add up to {total}.",
        found,
        [int(str(found)[::-1]), _joined([1, rest - 1, *[9] * nines]), _joined([rest + 1, 8, *[9] * (nines - 1)])],
        f"The fewest digits come from using 9s: ${total} = {nines} × 9 + {rest}$.",
        f"The smallest digit goes first: {found}.",
        check=least(lambda n: _digit_sum(n) == total),
    )


@skills.add("reverse_and_add", EITHER, MEDIUM)
def reverse_and_add(r: Dice) -> WorkedQuestion:
    a, b = r(3, 9), r(3, 9)
    need(a != b, a + b in (10, 12, 13))
    first = 11 * (a + b)
    found = first + int(str(first)[::-1])
    return ask(
        f"Add {a}{b} to its reverse, and repeat with the sum until you get a palindrome. Which palindrome is it?",
        found,
        [first, found + 101, found + 10, found + 111],
        f"${a}{b} + {b}{a} = {first}$, which is not a palindrome.",
        f"${first} + {int(str(first)[::-1])} = {found}$.",
        check={10: 121, 12: 363, 13: 484}[a + b],
    )


@skills.add("halve_or_treble", SHORT, EASY)
def halve_or_treble(r: Dice) -> WorkedQuestion:
    start = r.pick(3, 6, 10, 12, 13, 20, 21, 24, 26, 40)
    chain = [start]
    while chain[-1] > 1:
        chain.append(3 * chain[-1] + 1 if chain[-1] % 2 else chain[-1] // 2)
    reached = {1}
    for _ in chain[1:]:
        reached = {2 * n for n in reached} | {(n - 1) // 3 for n in reached if n % 6 == 4 and n > 4}
    return written(
        "In a Collatz sequence an even number is halved, and an odd number is multiplied by 3 and then increased by "
        f"1. Write the sequence from {start} until it reaches 1. How many steps does it take?",
        len(chain) - 1,
        f"It begins {commas(chain[:4])},",
        f"and goes on {commas(chain[4:])}.",
        f"That is {len(chain) - 1} steps.",
        check=lambda steps: start in reached and steps == len(chain) - 1,
        show="{} steps",
    )


@skills.add("largest_and_smallest", SHORT, MEDIUM)
def largest_and_smallest(r: Dice) -> WorkedQuestion:
    digits = r.distinct(5, 1, 9)
    small, large = _joined(digits), _joined(digits[::-1])
    every = [_joined(order) for order in permutations(digits)]
    return written(
        "Make the largest and the smallest 5-digit numbers that use each of "
        f"{listed([*map(str, r.sample(digits, 5))])} once. Find their sum and their difference.",
        (large + small, large - small),
        f"They are {large} and {small}.",
        f"${large} + {small} = {large + small}$.",
        f"${large} - {small} = {large - small}$.",
        check=(max(every) + min(every), max(every) - min(every)),
        show="Sum {}; difference {}",
    )


@skills.add("kaprekar", LONG, MEDIUM)
def kaprekar(r: Dice) -> WorkedQuestion:
    start = _joined(r.sample(range(1, 10), 4))
    number = start
    rounds: list[str] = []
    while number != 6174 and len(rounds) < 5:
        small = "".join(sorted(f"{number:04}"))
        need("0" not in small)
        number = int(small[::-1]) - int(small)
        rounds.append(f"${small[::-1]} - {small} = {number}$.")
    need(len(rounds) == 3)
    orders = [_joined(order) for order in permutations([6, 1, 7, 4])]
    return written(
        f"Start with {start}. Arrange its digits to make the largest and the smallest numbers, and subtract. Do the "
        "same with the result, and carry on until the result no longer changes. Show every round. What number do you "
        "reach, and what is it called?",
        number,
        *rounds,
        "$7641 - 1467 = 6174$, so it no longer changes.",
        "It is called the Kaprekar constant.",
        check=max(orders) - min(orders),
        show="{}, the Kaprekar constant",
    )
