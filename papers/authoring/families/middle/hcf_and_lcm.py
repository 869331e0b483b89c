"""Highest common factors and least common multiples."""

import math

from papers.authoring.checks import greatest_divisor, least, least_multiple
from papers.authoring.family import EASY, HARD, LONG, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import around, commas, primes_of
from papers.authoring.skills import EITHER, FACT, Skills, ask
from papers.blueprints.model import listed

skills = Skills()


def _pair(r: Dice) -> tuple[int, int, int]:
    """Two numbers, neither a multiple of the other, and their HCF."""
    shared, (m, n) = r.pick(4, 6, 8, 9, 12, 14, 15, 18), r.distinct(2, 2, 7)
    need(math.gcd(m, n) == 1)
    return shared * m, shared * n, shared


def _in_full(number: int) -> str:
    return f"${number} = {' × '.join(map(str, primes_of(number).elements()))}$"


@skills.add("when_one_divides_the_other", FACT, EASY, "understand")
def when_one_divides_the_other(r: Dice) -> WorkedQuestion:
    a, k = r(6, 19), r(3, 7)
    word, found, other = r.pick(("HCF", a, a * k), ("LCM", a * k, a))
    return ask(
        f"The {word} of {a} and {a * k} is _____.",
        found,
        [other, k, a * a * k, 1],
        f"{a} is a factor of {a * k}.",
        check=(greatest_divisor if word == "HCF" else least_multiple)(a, a * k),
    )


@skills.add("lcm_of_neighbours", FACT, EASY, "understand")
def lcm_of_neighbours(r: Dice) -> WorkedQuestion:
    n = r(7, 20)
    return ask(
        f"The LCM of {n} and {n + 1} is _____.",
        n * (n + 1),
        [1, 2 * n + 1, n + 1],
        "Consecutive numbers are co-prime, so their LCM is their product.",
        check=least_multiple(n, n + 1),
    )


@skills.add("product_from_hcf_and_lcm", FACT, MEDIUM)
def product_from_hcf_and_lcm(r: Dice) -> WorkedQuestion:
    a, b, shared = _pair(r)
    return ask(
        f"Two numbers have the HCF {shared} and the LCM {a * b // shared}. One is {a}, so the other is _____.",
        b,
        [b // shared, a * b // shared - a, *around(b, shared)],
        f"Their product is HCF × LCM, and ${shared} × {a * b // shared} ÷ {a} = {b}$.",
        check=lambda v: (math.gcd(a, v), math.lcm(a, v)) == (shared, a * b // shared),
    )


@skills.add("doubling_both", FACT, MEDIUM, "analyse")
def doubling_both(r: Dice) -> WorkedQuestion:
    (a, b, shared), k = _pair(r), r(2, 5)
    return ask(
        f"The HCF of two numbers is {shared}. If both are multiplied by {k}, their HCF becomes _____.",
        shared * k,
        [shared, shared * k * k, shared + k, k],
        f"Both gain the factor {k}, and so does the HCF.",
        check=greatest_divisor(a * k, b * k),
    )


@skills.add("hcf_by_primes", EITHER, EASY)
def hcf_by_primes(r: Dice) -> WorkedQuestion:
    a, b, shared = _pair(r)
    return ask(
        f"Find the HCF of {a} and {b}.",
        shared,
        [a * b // shared, min(primes_of(shared)), 2 * shared, a],
        f"{_in_full(a)} and {_in_full(b)}.",
        f"The primes that they share multiply to {shared}.",
        check=greatest_divisor(a, b),
    )


@skills.add("lcm_by_primes", EITHER, EASY)
def lcm_by_primes(r: Dice) -> WorkedQuestion:
    a, b, shared = _pair(r)
    found = a * b // shared
    return ask(
        f"Find the LCM of {a} and {b}.",
        found,
        [a * b, shared, 2 * found, b],
        f"{_in_full(a)} and {_in_full(b)}.",
        f"Take each prime as often as it comes in either. The product is {found}.",
        check=least_multiple(a, b),
    )


@skills.add("largest_measure", EITHER, MEDIUM)
def largest_measure(r: Dice) -> WorkedQuestion:
    a, b, shared = _pair(r)
    return ask(
        f"Two drums hold {a} litres and {b} litres of oil. What is the largest can that measures out each of them "
        "exactly?",
        shared,
        [a * b // shared, min(primes_of(shared)), a, 2 * shared],
        "Its size must divide both, so it is their HCF.",
        f"{_in_full(a)} and {_in_full(b)}, which gives {shared}.",
        check=greatest_divisor(a, b),
        show="{} litres",
    )


@skills.add("buses_leave_together", SHORT, MEDIUM)
def buses_leave_together(r: Dice) -> WorkedQuestion:
    gaps = sorted(r.sample([6, 8, 9, 10, 12, 15, 18, 20], 3))
    found = math.lcm(*gaps)
    need(found <= 180)
    return written(
        f"Buses on three routes leave a stand every {listed([*map(str, gaps)])} minutes. All three have just left "
        "together. After how long will they next do so?",
        found,
        "The time must be a multiple of all three, so it is their LCM.",
        f"{commas(map(_in_full, gaps))}.",
        f"The LCM is {found}.",
        check=least_multiple(*gaps),
        show="{} minutes",
    )


@skills.add("same_remainder", SHORT, HARD, "analyse")
def same_remainder(r: Dice) -> WorkedQuestion:
    sizes, left = sorted(r.sample([6, 8, 9, 10, 12, 15], 3)), r(2, 5)
    found = math.lcm(*sizes)
    return written(
        f"When some children stand in rows of {listed([*map(str, sizes)], 'or')}, there are always {left} left over. "
        f"If there are more than {left} children, what is the least number there can be?",
        found + left,
        f"Without those {left}, the number is a common multiple of all three.",
        f"The LCM is {found}.",
        f"${found} + {left} = {found + left}$.",
        check=least(lambda n: all(n % size == left for size in sizes), left + 1),
    )


@skills.add("tiles_for_a_floor", LONG, MEDIUM)
def tiles_for_a_floor(r: Dice) -> WorkedQuestion:
    (a, b, shared), price = _pair(r), r(20, 60, 5)
    need(shared <= 9, a >= 18)
    a, b, shared = 10 * a, 10 * b, 10 * shared
    tiles = a * b // shared**2
    return written(
        f"A floor {b} cm long and {a} cm wide is to be covered with equal square tiles, with none cut.\n(a) Find the "
        "side of the largest tile that will do.\n(b) How many such tiles are needed?\n(c) Find their cost at "
        f"₹{price * 10} each.",
        (shared, tiles, tiles * price * 10),
        "(a) The side must divide both lengths, so it is their HCF.",
        f"{_in_full(b)} and {_in_full(a)}.",
        f"The HCF is {shared}.",
        f"(b) ${b // shared} × {a // shared} = {tiles}$.",
        f"(c) ${tiles} × {price * 10} = {tiles * price * 10}$ rupees.",
        check=lambda s, n, cost: s == greatest_divisor(a, b) and n * s * s == a * b and cost == n * price * 10,
        show="(a) {} cm (b) {} (c) ₹{}",
    )
