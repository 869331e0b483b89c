"""Powers, their laws, and standard form."""

import math
from fractions import Fraction as F
from itertools import product

from papers.authoring.checks import near
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, VERY_SHORT, Dice, WorkedQuestion, written
from papers.authoring.notation import value
from papers.authoring.numbers import around, dec, grouped
from papers.authoring.skills import EITHER, FACT, Skills, ask

skills = Skills()


@skills.add("product_of_powers", FACT, EASY, "remember")
def product_of_powers(r: Dice) -> WorkedQuestion:
    base, m, n = r.pick(2, 3, 5, 7), r(3, 9), r(2, 7)
    return ask(
        f"If ${base}^{m} × {base}^{n} = {base}^k$, then $k$ is _____.",
        m + n,
        [m * n, abs(m - n), 2 * (m + n), m + n + 1],
        "To multiply powers of one base, add the exponents.",
        check=math.log(base**m * base**n, base),
    )


@skills.add("power_of_a_power", FACT, EASY, "remember")
def power_of_a_power(r: Dice) -> WorkedQuestion:
    base, m, n = r.pick(2, 3, 5, 7), r(3, 6), r(2, 4)
    return ask(
        f"If $({base}^{m})^{n} = {base}^k$, then $k$ is _____.",
        m * n,
        [m + n, m**n, *around(m * n)],
        "For a power of a power, multiply the exponents.",
        check=math.log((base**m) ** n, base),
    )


@skills.add("zero_exponent", FACT, EASY, "understand")
def zero_exponent(r: Dice) -> WorkedQuestion:
    a, b, c = r.sample(range(2, 10), 3)
    asked = f"({a}^0 + {b}^0) × {c}^2"
    return ask(
        f"The value of ${asked}$ is _____.",
        2 * c * c,
        [0, c * c, (a + b) * c * c, 4 * c],
        f"Each zeroth power is 1, and $2 × {c * c} = {2 * c * c}$.",
        check=value(asked),
    )


@skills.add("negative_exponent", FACT, EASY, "understand")
def negative_exponent(r: Dice) -> WorkedQuestion:
    base, n = r.pick((2, 3), (2, 4), (2, 5), (3, 2), (3, 3), (4, 3), (5, 2), (5, 3), (7, 2))
    return ask(
        f"The value of ${base}^(-{n})$ is _____.",
        F(1, base**n),
        [-(base**n), -base * n, F(-1, base**n), F(1, base * n)],
        f"It is the reciprocal of ${base}^{n}$.",
        check=value(f"{base}^(-{n})"),
    )


@skills.add("standard_form", MCQ, EASY, "understand")
def standard_form(r: Dice) -> WorkedQuestion:
    digits, power = r(101, 989, 2), r(5, 8)
    front = dec(F(digits, 100))
    return ask(
        f"In standard form, {grouped(digits * 10 ** (power - 2))} is",
        f"{front} × 10^{power}",
        [f"{front} × 10^{k}" for k in (power - 1, power + 1, power - 2)],
        f"The point moves {power} places to the left.",
        check=digits * 10 ** (power - 2),
    )


@skills.add("powers_of_primes", VERY_SHORT, EASY)
def powers_of_primes(r: Dice) -> WorkedQuestion:
    p, q = r.pick((2, 3), (2, 5), (3, 5), (2, 7))
    m, n = r(2, 5), r(2, 3)
    number = p**m * q**n
    return written(
        f"Write {number} as a product of powers of primes.",
        f"{p}^{m} × {q}^{n}",
        f"${number} = {' × '.join(map(str, [p] * m + [q] * n))}$.",
        f"That is ${p}^{m} × {q}^{n}$.",
        check=number,
    )


@skills.add("finding_the_exponent", EITHER, MEDIUM)
def finding_the_exponent(r: Dice) -> WorkedQuestion:
    base, a, b, c = r.pick(2, 3, 5, 7), r(1, 4), r(2, 5), r(10, 15)
    found = c - a - b
    return ask(
        f"Find $m$ if ${base}^(m + {a}) × {base}^{b} = {base}^{c}$.",
        found,
        [c - a + b, c + a - b, c - b, found + 1],
        f"The exponents give $m + {a} + {b} = {c}$.",
        f"So $m = {found}$.",
        check=lambda m: base ** (m + a) * base**b == base**c,
        given={"m": found},
    )


@skills.add("counting_passwords", EITHER, MEDIUM)
def counting_passwords(r: Dice) -> WorkedQuestion:
    digits, slots = r(3, 6), r(3, 5)
    return ask(
        f"A lock has {slots} wheels, each with {digits} different symbols. How many codes are possible?",
        digits**slots,
        [digits * slots, slots**digits, digits ** (slots - 1), digits + slots],
        f"Each wheel multiplies the number of codes by {digits}.",
        f"${digits}^{slots} = {digits**slots}$.",
        check=len(list(product(range(digits), repeat=slots))),
    )


@skills.add("using_the_laws", SHORT, MEDIUM)
def using_the_laws(r: Dice) -> WorkedQuestion:
    (p, q), a, b, m, n = r.pick((2, 3), (2, 5), (3, 5)), r(1, 3), r(1, 2), r(2, 4), r(2, 5)
    asked = f"({p}^{m + a} × {q}^{n + b + m})/({p * q}^{m} × {q}^{n})"
    return written(
        f"Use the laws of exponents to simplify ${asked}$.",
        p**a * q**b,
        f"${p * q}^{m} = {p}^{m} × {q}^{m}$.",
        f"Subtracting the exponents leaves ${p}^{a} × {q}^{b}$.",
        f"That is {p**a * q**b}.",
        check=value(asked),
    )


@skills.add("negative_powers_of_fractions", SHORT, HARD)
def negative_powers_of_fractions(r: Dice) -> WorkedQuestion:
    a, b, c = r.distinct(3, 2, 6)
    asked = f"[(1/{c})^(-2) - (1/{a})^(-2)] ÷ (1/{b})^(-1)"
    return written(
        f"Find the value of ${asked}$.",
        F(c * c - a * a, b),
        f"$(1/{c})^(-2) = {c * c}$ and $(1/{a})^(-2) = {a * a}$.",
        f"$(1/{b})^(-1) = {b}$.",
        f"$({c * c} - {a * a}) ÷ {b} = {F(c * c - a * a, b)}$.",
        check=value(asked),
    )


@skills.add("comparing_powers", SHORT, EASY)
def comparing_powers(r: Dice) -> WorkedQuestion:
    (a, b), (c, d) = r.sample([(2, 7), (3, 4), (5, 3), (2, 8), (3, 5), (6, 3), (4, 3), (7, 2)], 2)
    gap = abs(a**b - c**d)
    return written(
        f"Which is greater, ${a}^{b}$ or ${c}^{d}$, and by how much?",
        (f"{a}^{b}" if a**b > c**d else f"{c}^{d}", gap),
        f"${a}^{b} = {a**b}$.",
        f"${c}^{d} = {c**d}$.",
        f"They differ by {gap}.",
        check=(max(both := (math.prod([a] * b), math.prod([c] * d))), max(both) - min(both)),
        show="${}$, by {}",
    )


@skills.add("doubling_bacteria", LONG, MEDIUM, "analyse")
def doubling_bacteria(r: Dice) -> WorkedQuestion:
    start, hours, full = r.pick(3, 5, 7, 9), r(5, 8), r(12, 20)
    count = start * 1000 * 2**hours
    power = len(str(count)) - 1
    return written(
        f"A dish starts with {start}000 bacteria, and their number doubles every hour.\n(a) Write the number after "
        f"{hours} hours using a power of 2, and work it out.\n(b) Write that number in standard form.\n(c) How many "
        f"times as many are there after {hours + 3} hours as after {hours}?\n(d) The dish is full after {full} hours. "
        "When was it a quarter full?",
        (f"{dec(F(count, 10**power))} × 10^{power}", 8, full - 2),
        f"(a) ${start}000 × 2^{hours}$",
        f"That is {count}.",
        f"(b) ${count} = {dec(F(count, 10**power))} × 10^{power}$.",
        f"(c) $2^{hours + 3} ÷ 2^{hours} = 2^3 = 8$.",
        f"(d) Two doublings earlier, after {full - 2} hours.",
        check=lambda n, times, when: (
            near(n, (start * 1000) << hours) and times << hours == 1 << hours + 3 and 4 << when == 1 << full
        ),
        show="(b) ${}$ (c) {} times (d) after {} hours",
    )
