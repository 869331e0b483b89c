"""Tests of divisibility, remainders and digital roots."""

from itertools import product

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
from papers.authoring.notation import value
from papers.authoring.numbers import around, commas
from papers.authoring.skills import EITHER, FACT, WORDS, Skills, ask

skills = Skills()


def _digit_sum(number: int) -> int:
    return sum(map(int, str(number)))


@skills.add("divisible_by_nine", MCQ, EASY, "remember")
def divisible_by_nine(r: Dice) -> WorkedQuestion:
    found = 9 * r(1200, 9900)
    return ask(
        "Which number is divisible by 9?",
        found,
        [9 * r(1200, 9900) + extra for extra in (3, 6, 1)],
        f"Its digits add up to {_digit_sum(found)}, a multiple of 9.",
        check=lambda v: v % 9 == 0,
    )


@skills.add("remainder_by_nine", FACT, EASY, "understand")
def remainder_by_nine(r: Dice) -> WorkedQuestion:
    n = r(20_000, 990_000)
    need(n % 9)
    return ask(
        f"When {n} is divided by 9, the remainder is _____.",
        _digit_sum(n) % 9,
        [n % 10, 9 - n % 9, 0, *around(n % 9)],
        f"Its digit sum, {_digit_sum(n)}, leaves the same remainder.",
        check=n % 9,
    )


@skills.add("digital_root", FACT, EASY, "remember")
def digital_root(r: Dice) -> WorkedQuestion:
    n = r(30_000, 999_000)
    found = _digit_sum(_digit_sum(_digit_sum(n)))
    return ask(
        f"The digital root of {n} is _____.",
        found,
        [_digit_sum(n), *around(found)],
        f"Its digits add up to {_digit_sum(n)}. Go on adding digits until one is left.",
        check=(n - 1) % 9 + 1,
    )


@skills.add("form_of_a_remainder", MCQ, MEDIUM, "understand")
def form_of_a_remainder(r: Dice) -> WorkedQuestion:
    by = r(5, 9)
    left = r(2, by - 1)
    need(2 * left != by)
    return ask(
        f"Which expression always leaves the remainder {left} on division by {by}, for any counting number $k$?",
        r.pick(f"{by}k + {left}", f"{by}k - {by - left}"),
        [f"{left}k + {by}", f"{by}k - {left}", f"{by + left}k"],
        f"It is {left} more than a multiple of {by}.",
        check=lambda text: all(value(text, k=k) % by == left for k in range(1, 6)),
    )


@skills.add("missing_digit_for_nine", EITHER, EASY)
def missing_digit_for_nine(r: Dice) -> WorkedQuestion:
    a, b, c, d = (r(1, 9) for _ in range(4))
    total = a + b + c + d
    need(total % 9)
    found = -total % 9
    return ask(
        f"The five-digit number {a}{b}A{c}{d} is divisible by 9. Find the digit A.",
        found,
        [total % 9, (found + 3) % 10, (found + 1) % 10, 9],
        f"The other digits add up to {total}.",
        f"${total} + {found} = {total + found}$, a multiple of 9.",
        check=lambda v: int(f"{a}{b}{v}{c}{d}") % 9 == 0,
    )


@skills.add("test_for_eleven", VERY_SHORT, MEDIUM)
def test_for_eleven(r: Dice) -> WorkedQuestion:
    n = 11 * r(10_000, 89_000) + r.pick(0, 0, 2, 5)
    odd, even = (sum(map(int, str(n)[start::2])) for start in (0, 1))
    fits = (odd - even) % 11 == 0
    return written(
        f"Without dividing, find whether {n} is divisible by 11.",
        "Yes" if fits else "No",
        f"The two sets of alternate digits add up to {odd} and {even}.",
        f"Their difference, {abs(odd - even)}, is {'' if fits else 'not '}divisible by 11.",
        check="No" if n % 11 else "Yes",
        show=WORDS,
    )


@skills.add("remainder_of_a_sum", EITHER, MEDIUM, "analyse")
def remainder_of_a_sum(r: Dice) -> WorkedQuestion:
    by = r(7, 13)
    a, b = r(4, by - 1), r(4, by - 1)
    need(a + b > by)
    return ask(
        f"On division by {by}, one number leaves the remainder {a} and another leaves {b}. What remainder does their "
        "sum leave?",
        a + b - by,
        [a + b, abs(a - b), a * b % by, by - 1, 0],
        f"The sum is a multiple of {by}, plus ${a} + {b} = {a + b}$.",
        f"${a + b} - {by} = {a + b - by}$.",
        check=((5 * by + a) + (8 * by + b)) % by,
    )


@skills.add("two_missing_digits", SHORT, HARD, "analyse")
def two_missing_digits(r: Dice) -> WorkedQuestion:
    a, b, c = r(1, 9), r(0, 9), r(1, 9)
    firsts = [-(a + b + c + last) % 9 for last in (0, 5)]
    need(all(firsts))
    found = sorted(int(f"{a}{x}{b}{c}{last}") for x, last in zip(firsts, (0, 5), strict=True))
    return written(
        f"The five-digit number {a}A{b}{c}B is divisible by 45. Find all such numbers.",
        commas(found),
        "It is divisible by both 5 and 9, so B is 0 or 5.",
        f"If B = 0, the digit sum is a multiple of 9 when A = {firsts[0]}.",
        f"If B = 5, it is when A = {firsts[1]}.",
        check=commas(n for x, y in product(range(10), repeat=2) if (n := int(f"{a}{x}{b}{c}{y}")) % 45 == 0),
        show=WORDS,
    )


@skills.add("consecutive_numbers", SHORT, MEDIUM)
def consecutive_numbers(r: Dice) -> WorkedQuestion:
    count, first = r.pick(3, 5), r(14, 80)
    total = sum(range(first, first + count))
    return written(
        f"Use algebra to show that the sum of any {count} consecutive numbers is a multiple of {count}. Which {count} "
        f"consecutive numbers add up to {total}?",
        commas(range(first, first + count)),
        "Call the middle one $n$. The others lie in pairs, equally far below and above it.",
        f"So the sum is ${count}n$, a multiple of {count}.",
        f"Here $n = {total} ÷ {count} = {total // count}$.",
        check=commas(range(start := least(lambda n: sum(range(n, n + count)) == total), start + count)),
        show=WORDS,
    )


@skills.add("testing_one_number", LONG, MEDIUM)
def testing_one_number(r: Dice) -> WorkedQuestion:
    n = r.pick(4, 6, 8, 12, 18, 22, 24, 36) * r(1300, 2700)
    odd, even = (sum(map(int, str(n)[start::2])) for start in (0, 1))
    tests = {
        3: _digit_sum(n) % 3 == 0,
        4: n % 100 % 4 == 0,
        6: _digit_sum(n) % 3 == 0,
        8: n % 1000 % 8 == 0,
        11: (odd - even) % 11 == 0,
    }
    said = {by: "yes" if fits else "no" for by, fits in tests.items()}
    return written(
        f"Use tests of divisibility to decide whether {n} is divisible by (a) 3, (b) 4, (c) 6, (d) 8 and (e) 11. Give "
        "your reason each time.",
        tuple(said.values()),
        f"(a) Its digit sum is {_digit_sum(n)}: {said[3]}.",
        f"(b) Its last two digits make {n % 100}: {said[4]}.",
        f"(c) It is even, so the test for 3 decides: {said[6]}.",
        f"(d) Its last three digits make {n % 1000}: {said[8]}.",
        f"(e) The sums of alternate digits differ by {abs(odd - even)}: {said[11]}.",
        check=tuple("no" if n % by else "yes" for by in tests),
        show="(a) {} (b) {} (c) {} (d) {} (e) {}",
    )
