"""Number sequences, and the shapes that make them."""

import math
from itertools import accumulate, combinations, product

from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, written
from papers.authoring.numbers import around, commas
from papers.authoring.skills import EITHER, FACT, Skills, ask

skills = Skills()


@skills.add("next_square", FACT, EASY, "remember")
def next_square(r: Dice) -> WorkedQuestion:
    n = r(3, 12)
    return ask(
        f"The next number in the sequence {commas(k * k for k in range(n, n + 4))}, … is _____.",
        (n + 4) ** 2,
        [2 * (n + 3) ** 2 - (n + 2) ** 2, *around((n + 4) ** 2, 2), (n + 5) ** 2],
        f"These are square numbers, and ${n + 4} × {n + 4} = {(n + 4) ** 2}$.",
        check=sum(range(1, 2 * (n + 4), 2)),
    )


@skills.add("next_power", FACT, EASY, "understand")
def next_power(r: Dice) -> WorkedQuestion:
    base, first = r(2, 3), r(1, 5)
    shown = [first * base**k for k in range(4)]
    return ask(
        f"One rule makes the pattern {commas(shown)}, … By that rule, after {shown[3]} comes _____.",
        first * base**4,
        [2 * shown[3] - shown[2], shown[3] + shown[2], shown[3] * (base + 1), shown[3] + base],
        f"Each number is {base} times the one before it.",
        check=lambda v: v * shown[2] == shown[3] ** 2,
    )


@skills.add("which_is_triangular", MCQ, MEDIUM, "understand")
def which_is_triangular(r: Dice) -> WorkedQuestion:
    n = r(5, 12)
    found = n * (n + 1) // 2
    return ask(
        "Which of these is a triangular number?",
        found,
        r.sample([found + k for k in (-4, -3, -1, 2, 3, 5)], 3),
        f"$1 + 2 + … + {n} = {found}$.",
        check=lambda v: v in accumulate(range(30)),
    )


@skills.add("cubes_in_a_block", FACT, EASY)
def cubes_in_a_block(r: Dice) -> WorkedQuestion:
    n = r(3, 9)
    return ask(
        f"A large cube is built of small cubes, with {n} along each edge. It has _____ small cubes in all.",
        n**3,
        [n * n, 3 * n, 6 * n * n, 12 * n, 4 * n],
        f"${n} × {n} × {n} = {n**3}$.",
        check=len(list(product(range(n), repeat=3))),
    )


@skills.add("adding_odd_numbers", EITHER, MEDIUM)
def adding_odd_numbers(r: Dice) -> WorkedQuestion:
    n = r(8, 25)
    return ask(
        f"Without adding one by one, find $1 + 3 + 5 + … + {2 * n - 1}$.",
        n * n,
        [n * (n + 1), (n - 1) ** 2, (n + 1) ** 2],
        f"These are the first {n} odd numbers.",
        f"Their sum is the square ${n} × {n} = {n * n}$.",
        check=sum(range(1, 2 * n, 2)),
    )


@skills.add("adding_up_and_down", EITHER, MEDIUM)
def adding_up_and_down(r: Dice) -> WorkedQuestion:
    n = r(8, 30)
    return ask(
        f"Use a pattern to find $1 + 2 + … + {n - 1} + {n} + {n - 1} + … + 2 + 1$.",
        n * n,
        [n * (n + 1), n * (n + 1) // 2, n * (n - 1)],
        "Adding the counting numbers up and then down gives the square of the middle number.",
        f"${n} × {n} = {n * n}$.",
        check=sum(range(n + 1)) + sum(range(n)),
    )


@skills.add("virahanka_numbers", EITHER, EASY)
def virahanka_numbers(r: Dice) -> WorkedQuestion:
    terms = [1, 2]
    for _ in range(r(4, 11)):
        terms.append(terms[-1] + terms[-2])
    a, b = terms[-2:]
    return ask(
        f"Two neighbouring numbers of the Virahanka sequence 1, 2, 3, 5, 8, … are {a} and {b}. What are the next two?",
        (a + b, a + 2 * b),
        [(2 * b - a, 3 * b - 2 * a), (a + b, 2 * a + b), (2 * b, 4 * b)],
        f"Each is the sum of the two before it: ${a} + {b} = {a + b}$.",
        f"Then ${b} + {a + b} = {a + 2 * b}$.",
        check=tuple(sum(math.comb(n - k, k) for k in range(n)) for n in (len(terms) + 1, len(terms) + 2)),
        show="{} and {}",
    )


@skills.add("joining_every_pair", SHORT, MEDIUM, "analyse")
def joining_every_pair(r: Dice) -> WorkedQuestion:
    n = r(6, 11)
    return written(
        "Some points are marked on a circle, and every pair is joined by a line. With 2, 3 and 4 points there are 1, "
        f"3 and 6 lines. Name this sequence, say how it grows, and find the number of lines for {n} points.",
        n * (n - 1) // 2,
        "They are the triangular numbers.",
        "Each new point is joined to all the earlier ones, so we add 2, then 3, then 4, and so on.",
        f"For {n} points, $1 + 2 + … + {n - 1} = {n * (n - 1) // 2}$.",
        check=len(list(combinations(range(n), 2))),
        show="{} lines",
    )


@skills.add("growing_gaps", SHORT, HARD, "analyse")
def growing_gaps(r: Dice) -> WorkedQuestion:
    first, gap, more = r(1, 9), r(2, 6), r(2, 6)
    t = list(accumulate((gap + more * k for k in range(6)), initial=first))
    return written(
        f"Describe how the sequence {commas(t[:5])}, … grows, and find its next two numbers.",
        (t[5], t[6]),
        f"The gaps are {commas(gap + more * k for k in range(4))}: each is {more} more than the last.",
        f"${t[4]} + {gap + 4 * more} = {t[5]}$.",
        f"${t[5]} + {gap + 5 * more} = {t[6]}$.",
        check=lambda a, b: a == 3 * t[4] - 3 * t[3] + t[2] and b == 3 * a - 3 * t[4] + t[3],
        show="{} and {}",
    )


@skills.add("stack_of_tins", LONG, MEDIUM)
def stack_of_tins(r: Dice) -> WorkedQuestion:
    n, things = r(5, 11), r.pick("tins", "boxes", "cups")
    a, b = n * (n + 1) // 2, (n + 1) * (n + 2) // 2
    return written(
        f"A shopkeeper stacks {things} in a triangle, with 1 in the top row, 2 in the next, and so on.\n(a) How many "
        f"are in a stack of {n} rows?\n(b) How many are in a stack of {n + 1} rows?\n(c) He lays out all the {things} "
        "of both stacks as one square. How many are along each side?\n(d) What does this suggest about two "
        "neighbouring triangular numbers?",
        (a, b, n + 1),
        f"(a) $1 + 2 + … + {n} = {a}$.",
        f"(b) ${a} + {n + 1} = {b}$.",
        f"(c) Together there are ${a} + {b} = {a + b}$.",
        f"${n + 1} × {n + 1} = {a + b}$.",
        "(d) Their sum is a square number.",
        check=lambda x, y, s: (x, y, s * s) == (sum(range(n + 1)), sum(range(n + 2)), x + y),
        show="(a) {} (b) {} (c) {}",
    )
