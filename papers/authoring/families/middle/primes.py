"""Factors, multiples, primes and tests of divisibility."""

import math
from itertools import pairwise

from papers.authoring.checks import divisors, greatest_divisor, is_prime, least, least_multiple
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
from papers.authoring.numbers import around, commas, factored, primes_of
from papers.authoring.skills import EITHER, FACT, WORDS, Skills, ask

skills = Skills()


@skills.add("which_is_prime", MCQ, EASY, "remember")
def which_is_prime(r: Dice) -> WorkedQuestion:
    found = r.pick(23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97)
    wrong = r.sample([21, 27, 39, 49, 51, 57, 63, 69, 77, 81, 87, 91, 93], 3)
    return ask(
        "Which of these is a prime number?",
        found,
        wrong,
        f"The others have more factors: {commas(f'${n} = {factored(n)}$' for n in wrong)}.",
        check=lambda v: len(divisors(v)) == 2,
    )


@skills.add("co_prime_pair", MCQ, MEDIUM, "understand")
def co_prime_pair(r: Dice) -> WorkedQuestion:
    a, b = r.distinct(2, 8, 45)
    need(math.gcd(a, b) == 1, not is_prime(a), not is_prime(b))
    wrong = [(k * m, k * n) for k, (m, n) in zip((3, 7, 2), (r.distinct(2, 2, 7) for _ in range(3)), strict=True)]
    return ask(
        "Which two numbers are co-prime?",
        (a, b),
        wrong,
        f"${a} = {factored(a)}$ and ${b} = {factored(b)}$ share no prime factor.",
        check=lambda x, y: greatest_divisor(x, y) == 1,
        show="{} and {}",
    )


@skills.add("counting_factors", FACT, MEDIUM, "understand")
def counting_factors(r: Dice) -> WorkedQuestion:
    n = r.pick(12, 16, 18, 20, 24, 28, 30, 32, 36, 40, 42, 45, 48)
    found = len(divisors(n))
    return ask(
        f"The number of factors of {n} is _____.",
        found,
        [found - 2, *around(found)],
        f"They are {commas(divisors(n))}.",
        check=math.prod(power + 1 for power in primes_of(n).values()),
    )


@skills.add("divisible_by_four_or_eight", MCQ, EASY)
def divisible_by_four_or_eight(r: Dice) -> WorkedQuestion:
    by, last = r.pick((4, "two"), (8, "three"))
    found = by * r(300, 1200)
    return ask(
        f"Which number is divisible by {by}?",
        found,
        [by * r(300, 1200) + extra for extra in (2, by - 2, by // 2)],
        f"The number made by its last {last} digits is divisible by {by}.",
        check=lambda v: v % by == 0,
    )


@skills.add("twin_primes", MCQ, EASY, "remember")
def twin_primes(r: Dice) -> WorkedQuestion:
    p = r.pick(11, 17, 29, 41, 59, 71)
    return ask(
        "Which of these is a pair of twin primes?",
        (p, p + 2),
        r.sample([(19, 21), (37, 39), (47, 49), (23, 29), (13, 17), (51, 53), (89, 91)], 3),
        "Twin primes are two primes that differ by 2.",
        check=lambda a, b: is_prime(a) and is_prime(b) and b - a == 2,
        show="{} and {}",
    )


@skills.add("prime_factorisation", VERY_SHORT, EASY)
def prime_factorisation(r: Dice) -> WorkedQuestion:
    factors = sorted([r.pick(2, 3), r.pick(2, 3, 5), r.pick(2, 3, 5, 7), r.pick(5, 7, 11, 13)])
    n, shown = math.prod(factors), " × ".join(map(str, factors))
    return written(
        f"Write {n} as a product of primes.",
        shown,
        f"${n} = {factors[0]} × {n // factors[0]} = {factors[0]} × {factors[1]} × {factors[2] * factors[3]}$.",
        f"So ${n} = {shown}$.",
        check=lambda v: v == n and all(map(is_prime, factors)),
    )


@skills.add("first_common_multiple", EITHER, MEDIUM)
def first_common_multiple(r: Dice) -> WorkedQuestion:
    a, b = r.distinct(2, 4, 15)
    need(b % a, math.gcd(a, b) > 1)
    found = math.lcm(a, b)
    return ask(
        f"Children count 1, 2, 3, … in turn. They clap at each multiple of {a}, and jump at each multiple of {b}. At "
        "which number do they first do both?",
        found,
        [a * b, a + b, math.gcd(a, b), 3 * found],
        f"The multiples of {b} are {commas(range(b, found + 1, b))}, …",
        f"The first of them that {a} divides is {found}.",
        check=least_multiple(a, b),
    )


@skills.add("common_factors", SHORT, EASY)
def common_factors(r: Dice) -> WorkedQuestion:
    shared, (m, n) = r.pick(4, 6, 8, 9, 10, 14), r.distinct(2, 2, 5)
    need(math.gcd(m, n) == 1)
    a, b = shared * m, shared * n
    return written(
        f"List the factors of {a} and of {b}. Which are their common factors?",
        commas(divisors(shared)),
        f"Of {a}: {commas(divisors(a))}.",
        f"Of {b}: {commas(divisors(b))}.",
        f"In both lists: {commas(divisors(shared))}.",
        check=commas(d for d in divisors(a) if b % d == 0),
        show=WORDS,
    )


@skills.add("divisible_by_factorising", SHORT, HARD, "analyse")
def divisible_by_factorising(r: Dice) -> WorkedQuestion:
    small = math.prod(r.pick(2, 2, 3, 3, 5, 7) for _ in range(3))
    large = small // r.pick(1, min(primes_of(small))) * r.pick(10, 14, 15, 21, 33)
    fits = not primes_of(small) - primes_of(large)

    def in_full(n: int) -> str:
        return " × ".join(map(str, primes_of(n).elements()))

    return written(
        f"Use prime factorisation, and no long division, to decide whether {large} is divisible by {small}.",
        "Yes" if fits else "No",
        f"${large} = {in_full(large)}$.",
        f"${small} = {in_full(small)}$.",
        f"The factorisation of {small} is {'' if fits else 'not '}wholly included in that of {large}.",
        check="No" if large % small else "Yes",
        show=WORDS,
    )


@skills.add("primes_in_a_range", LONG, MEDIUM, "analyse")
def primes_in_a_range(r: Dice) -> WorkedQuestion:
    low = r(20, 80, 10)
    found = [n for n in range(low, low + 20) if all(n % p for p in (2, 3, 5, 7))]
    gap, even = max(b - a for a, b in pairwise(found)), low + r(2, 18, 2)
    p = least(lambda n: is_prime(n) and is_prime(even - n))
    return written(
        f"(a) List the primes between {low} and {low + 20}, and say how you found them.\n(b) What is the largest gap "
        f"between two neighbouring primes of your list?\n(c) Write {even} as the sum of two primes.\n(d) Why is no "
        "even number in your list?",
        (commas(found), gap),
        "(a) Strike out the multiples of 2, 3, 5 and 7.",
        f"That leaves {commas(found)}.",
        f"(b) The gaps are {commas(b - a for a, b in pairwise(found))}.",
        f"(c) ${p} + {even - p} = {even}$, for example.",
        "(d) Every even number above 2 has 2 as a third factor.",
        check=lambda primes, g: (
            primes == commas(n for n in range(low, low + 20) if len(divisors(n)) == 2)
            and any(n + g in found for n in found)
        ),
        show="(a) {} (b) {}",
    )
