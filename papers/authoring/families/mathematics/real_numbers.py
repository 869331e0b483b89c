from fractions import Fraction as F
from itertools import combinations
from math import gcd, isqrt, lcm, sqrt

from papers.authoring.checks import greatest_divisor, is_rational, least, least_multiple
from papers.authoring.family import (
    ASSERTION,
    CASE_STUDY,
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
    case,
    mcq,
    need,
    proof,
    written,
)
from papers.authoring.notation import value
from papers.authoring.numbers import commas, dec, factored, primes_of
from papers.diagrams.charts import BarChart

chapter = Chapter("Real Numbers")
PRIMES, HCF, IRRATIONAL = "Fundamental Theorem of Arithmetic", "HCF and LCM", "Irrational Numbers"
SMALL_PRIMES = (2, 3, 5, 7, 11, 13)


def _sharing(r: Dice, count: int, common: int, largest: int = 9) -> list[int]:
    """Numbers whose HCF is `common`, none dividing another."""
    others = r.distinct(count, 2, largest)
    need(gcd(*others) == 1, all(b % a for a, b in combinations(others, 2)))
    return [common * other for other in others]


def _factorised(*numbers: int) -> str:
    return ", ".join(f"${n} = {factored(n)}$" for n in numbers) + "."


def _root_is_irrational(p: int) -> list[str]:
    return [
        f"Suppose $√{p} = a/b$, where $a$ and $b$ are co-prime integers and $b ≠ 0$. Then $a^2 = {p}b^2$.",
        f"So the prime {p} divides $a^2$, and hence divides $a$. Put $a = {p}c$: then $b^2 = {p}c^2$.",
        f"So {p} divides $b$ too, which contradicts that $a$ and $b$ are co-prime. Hence $√{p}$ is irrational.",
    ]


@chapter.family("mathematics.real_numbers.exponents_in_factorisation", MCQ, EASY, PRIMES, "understand")
def exponents_in_factorisation(r: Dice) -> WorkedQuestion:
    a, b, c = r(1, 5), r(1, 3), r(1, 2)
    n = 2**a * 3**b * 5**c
    need(100 < n < 6000)
    return mcq(
        f"If ${n} = 2^a × 3^b × 5^c$, then the value of $a + b + c$ is",
        a + b + c,
        [a * b * c, 10, a + b + c - 1, a + b + c + 1],
        f"${n} = {factored(n)}$, so $a + b + c = {a} + {b} + {c} = {a + b + c}$.",
        check=sum(n % p**k == 0 for p in (2, 3, 5) for k in range(1, 9)),
    )


@chapter.family("mathematics.real_numbers.hcf_or_lcm_from_powers", MCQ, EASY, HCF, "understand")
def hcf_or_lcm_from_powers(r: Dice) -> WorkedQuestion:
    (a, c), (d, b) = r.distinct(2, 1, 5), r.distinct(2, 1, 5)
    need(c != a, (a, b) != (c, d))
    low, high, added, first, second = (
        f"p^{i}q^{j}".replace("^1", "") for i, j in ((a, d), (c, b), (a + c, b + d), (a, b), (c, d))
    )
    word, answer, other, search = r.pick(("HCF", low, high, gcd), ("LCM", high, low, lcm))
    return mcq(
        f"If $m = {first}$ and $n = {second}$, where $p$ and $q$ are different primes, then ${word}(m, n)$ is",
        answer,
        [other, added, "pq", first],
        f"The {word} takes the {'smaller' if word == 'HCF' else 'greater'} power of each prime: ${answer}$.",
        check=lambda v: value(v, p=2, q=3) == search(2**a * 3**b, 2**c * 3**d),
    )


@chapter.family("mathematics.real_numbers.other_number_from_hcf_and_lcm", MCQ, EASY, HCF, "remember")
def other_number_from_hcf_and_lcm(r: Dice) -> WorkedQuestion:
    h = r(4, 18)
    a, b = r.sample(_sharing(r, 2, h), 2)
    m = lcm(a, b)
    return mcq(
        f"Two numbers have HCF {h} and LCM {m}. If one of them is {a}, the other is",
        b,
        [m // a, m // h, m - a, a + h, 2 * b],
        f"The product of two numbers is HCF × LCM, so the other is $({h} × {m})/{a} = {b}$.",
        check=lambda v: greatest_divisor(a, v) == h and least_multiple(a, v) == m,
    )


@chapter.family("mathematics.real_numbers.which_is_irrational", MCQ, MEDIUM, IRRATIONAL, "understand")
def which_is_irrational(r: Dice) -> WorkedQuestion:
    p, a, k = r.pick(2, 3, 5, 7), r(2, 6), r(2, 4)
    answer = f"({a} + √{p})^2"
    rational = [f"({a} + √{p})({a} - √{p})", f"√{p * k * k}/√{p}", f"√{p} × √{p * k * k}", f"({k}√{p})^2"]
    return mcq(
        "Which of these numbers is irrational?",
        answer,
        r.sample(rational, 4),
        f"${answer} = {a * a + p} + {2 * a}√{p}$, which is irrational. Each of the others simplifies to an integer.",
        check=lambda v: not is_rational(v),
    )


@chapter.family("mathematics.real_numbers.impossible_lcm", MCQ, MEDIUM, HCF, "analyse")
def impossible_lcm(r: Dice) -> WorkedQuestion:
    h = r.pick(12, 14, 16, 18, 24, 28, 36)
    odd, *possible = r.sample(range(3, 16), 4)
    answer = h * odd + h // 2
    return mcq(
        f"The HCF of two numbers is {h}. Which of these cannot be their LCM?",
        answer,
        [h * k for k in possible],
        f"The HCF always divides the LCM, and {h} does not divide {answer}.",
        check=lambda v: not any(gcd(h, n) == h and lcm(h, n) == v for n in range(1, v + 1)),
    )


@chapter.family("mathematics.real_numbers.multiplier_for_a_square", MCQ, MEDIUM, PRIMES)
def multiplier_for_a_square(r: Dice) -> WorkedQuestion:
    p, q, s = r.sample((2, 3, 5, 7), 3)
    n = p**3 * q * s**2
    need(n < 5000)
    return mcq(
        f"The least natural number by which {n} must be multiplied to get a perfect square is",
        p * q,
        [q, p, p * q * s, q * s],
        f"${n} = {factored(n)}$. Every exponent must become even, so multiply by ${p} × {q} = {p * q}$.",
        check=least(lambda k: isqrt(n * k) ** 2 == n * k),
    )


@chapter.family("mathematics.real_numbers.zeroes_at_the_end", MCQ, HARD, PRIMES, "analyse")
def zeroes_at_the_end(r: Dice) -> WorkedQuestion:
    a, b, c = r(2, 5), r(2, 6), r(2, 5)
    twos, fives = 2 * a + c, b + c
    need(twos != fives)
    digits = str(4**a * 15**b * 10**c)
    return mcq(
        f"When $4^{a} × 15^{b} × 10^{c}$ is written out in full, the number of zeroes at its end is",
        min(twos, fives),
        [c, max(twos, fives), min(a, b) + c, a + b + c, twos + fives],
        f"It equals $2^{twos} × 3^{b} × 5^{fives}$, and each final zero needs one 2 and one 5.",
        check=len(digits) - len(digits.rstrip("0")),
    )


@chapter.family("mathematics.real_numbers.lcm_of_coprimes", ASSERTION, EASY, HCF, "understand")
def lcm_of_coprimes(r: Dice) -> WorkedQuestion:
    a, b = r.distinct(2, 8, 25)
    need(gcd(a, b) == 1)
    return assertion(
        r,
        f"The LCM of {a} and {b} is {{}}.",
        a * b,
        2 * a * b,
        f"{a} and {b} are co-prime, so their LCM is ${a} × {b} = {a * b}$.",
        check=least_multiple(a, b),
        because="The LCM of two co-prime numbers is their product.",
        aside="The LCM of two natural numbers is never less than the greater of them.",
        false="The LCM of any two natural numbers is their product.",
    )


@chapter.family("mathematics.real_numbers.why_composite", VERY_SHORT, EASY, PRIMES, "understand")
def why_composite(r: Dice) -> WorkedQuestion:
    a, b, c = sorted(r.sample((3, 5, 7, 11, 13, 17, 19), 3))
    common = r.pick(a, b, c)
    total, rest = f"{a} × {b} × {c} + {common}", a * b * c // common + 1
    return proof(
        f"Explain why ${total}$ is a composite number.",
        f"${total} = {common}({rest - 1} + 1) = {common} × {rest}$.",
        f"It has the factor {common} besides 1 and itself, so it is composite.",
        check=sum(primes_of(int(value(total))).values()) > 1,
    )


@chapter.family("mathematics.real_numbers.power_never_ends_in_zero", VERY_SHORT, MEDIUM, PRIMES, "analyse")
def power_never_ends_in_zero(r: Dice) -> WorkedQuestion:
    n = r.pick(12, 14, 15, 18, 21, 24, 28, 35, 36, 42, 45, 48, 54, 75)
    return proof(
        f"Show that ${n}^n$ does not end with the digit 0 for any natural number $n$.",
        f"A number that ends in 0 has both 2 and 5 as prime factors. Here ${n}^n = ({factored(n)})^n$.",
        f"Prime factorisation is unique, so {5 if n % 5 else 2} is never a factor of ${n}^n$, and it cannot end in 0.",
        check=all(n**k % 10 for k in range(1, 30)),
    )


@chapter.family("mathematics.real_numbers.signals_together_again", VERY_SHORT, MEDIUM, HCF)
def signals_together_again(r: Dice) -> WorkedQuestion:
    a, b, c = _sharing(r, 3, r.pick(4, 6, 8, 12), 10)
    m = lcm(a, b, c)
    need(m % 60 == 0, m <= 1440)
    things, act = r.pick(("lighthouses", "flash"), ("machines in a factory", "beep"), ("fountains in a park", "spout"))
    return written(
        f"Three {things} {act} every {a}, {b} and {c} seconds respectively. They have just done so together. After "
        f"how many minutes will they next {act} together?",
        m // 60,
        _factorised(a, b, c),
        f"Their LCM is ${factored(m)} = {m}$ seconds, which is {m // 60} minutes.",
        check=least_multiple(a, b, c) / 60,
        show="After {} minutes",
    )


@chapter.family("mathematics.real_numbers.longest_equal_pieces", VERY_SHORT, EASY, HCF)
def longest_equal_pieces(r: Dice) -> WorkedQuestion:
    h = r.pick(12, 14, 15, 18, 21, 24, 28, 35)
    a, b = _sharing(r, 2, h)
    return written(
        f"Two {r.pick('ribbons', 'wires', 'wooden strips')}, {a} cm and {b} cm long, are to be cut into pieces of "
        "one length with nothing left over. Find the greatest possible length of a piece.",
        h,
        _factorised(a, b),
        f"The greatest length is their HCF, ${factored(h)} = {h}$ cm.",
        check=greatest_divisor(a, b),
        show="{} cm",
    )


@chapter.family("mathematics.real_numbers.root_of_a_prime", SHORT, EASY, IRRATIONAL, "understand")
def root_of_a_prime(r: Dice) -> WorkedQuestion:
    p = r.pick(2, 3, 5, 7, 11, 13)
    text = r.pick(
        f"Prove that $√{p}$ is an irrational number.", f"Show, by contradiction, that no rational number equals $√{p}$."
    )
    return proof(text, *_root_is_irrational(p), check=not is_rational(sqrt(p)))


@chapter.family("mathematics.real_numbers.sum_with_a_surd", SHORT, MEDIUM, IRRATIONAL, "analyse")
def sum_with_a_surd(r: Dice) -> WorkedQuestion:
    p, a, b, c = r.pick(2, 3, 5, 7), r(2, 9), r(2, 7), r(2, 7)
    need(gcd(a, b, c) == 1)
    number = f"({a} + {b}√{p})/{c}"
    return proof(
        f"You are given that $√{p}$ is irrational. Using this, prove that ${number}$ cannot be rational.",
        f"Suppose ${number} = r$, a rational number.",
        f"Then $√{p} = ({c}r - {a})/{b}$, which is rational because $r$ is.",
        f"This contradicts the given fact, so ${number}$ is irrational.",
        check=not is_rational(value(number)),
        given={"r": value(number)},
    )


@chapter.family("mathematics.real_numbers.verify_product_rule", SHORT, EASY, HCF, "understand")
def verify_product_rule(r: Dice) -> WorkedQuestion:
    h = r.pick(6, 12, 14, 18, 21, 22, 26)
    a, b = _sharing(r, 2, h, 12)
    m = lcm(a, b)
    return written(
        f"Find the HCF and the LCM of {a} and {b} by prime factorisation, and verify that HCF × LCM is the product "
        "of the two numbers.",
        (h, m),
        _factorised(a, b),
        f"$HCF = {factored(h)} = {h}$ and $LCM = {factored(m)} = {m}$.",
        f"${h} × {m} = {h * m} = {a} × {b}$.",
        check=(greatest_divisor(a, b), least_multiple(a, b)),
        show="HCF = {}, LCM = {}",
    )


@chapter.family("mathematics.real_numbers.divisor_leaving_remainders", SHORT, MEDIUM, HCF)
def divisor_leaving_remainders(r: Dice) -> WorkedQuestion:
    h = r.pick(18, 21, 24, 28, 33, 35, 36, 42)
    exact, left = _sharing(r, 3, h, 12), r.sample(range(1, 10), 3)
    a, b, c = (n + extra for n, extra in zip(exact, left, strict=True))
    return written(
        f"Find the greatest number that divides {a}, {b} and {c}, leaving the remainders {left[0]}, {left[1]} and "
        f"{left[2]} respectively.",
        h,
        f"Take away the remainders: the number divides {commas(exact)} exactly.",
        _factorised(*exact),
        f"It is their HCF, ${factored(h)} = {h}$.",
        check=max(d for d in range(1, a) if [a % d, b % d, c % d] == left),
    )


@chapter.family("mathematics.real_numbers.greatest_with_one_remainder", SHORT, HARD, HCF, "analyse")
def greatest_with_one_remainder(r: Dice) -> WorkedQuestion:
    a, b, c = _sharing(r, 3, r.pick(3, 4, 6))
    m, left = lcm(a, b, c), r(1, 5)
    times = (9999 - left) // m
    need(m < 900)
    return written(
        f"Find the greatest 4-digit number that leaves the remainder {left} when divided by each of {a}, {b} and {c}.",
        m * times + left,
        f"{_factorised(a, b, c)} Their LCM is {m}.",
        f"The number is {left} more than a multiple of {m}, and ${9999 - left} = {m} × {times} + {(9999 - left) % m}$.",
        f"So it is ${m} × {times} + {left} = {m * times + left}$.",
        check=next(n for n in range(9999, 0, -1) if n % a == n % b == n % c == left),
    )


@chapter.family(
    "mathematics.real_numbers.three_numbers_factorised",
    LONG,
    EASY,
    PRIMES,
    "understand",
    akin_to="mathematics.real_numbers.verify_product_rule",
)
def three_numbers_factorised(r: Dice) -> WorkedQuestion:
    h = r.pick(6, 10, 12, 14, 15, 18)
    a, b, c = _sharing(r, 3, h, 10)
    m = lcm(a, b, c)
    return written(
        f"(a) Write each of {a}, {b} and {c} as a product of primes.\n(b) Hence find their HCF and their LCM.\n(c) "
        "Is HCF × LCM equal to the product of the three numbers? Justify your answer.",
        (h, m),
        f"(a) {_factorised(a, b)}",
        _factorised(c),
        f"(b) The least powers of the common primes give $HCF = {factored(h)} = {h}$.",
        f"The greatest powers of all the primes give $LCM = {factored(m)} = {m}$.",
        f"(c) ${h} × {m} = {h * m}$, but ${a} × {b} × {c} = {a * b * c}$. The rule holds only for two numbers.",
        check=(greatest_divisor(a, b, c), least_multiple(a, b, c)),
        show="HCF = {}, LCM = {}; no",
    )


@chapter.family("mathematics.real_numbers.tiling_a_floor", LONG, MEDIUM, HCF)
def tiling_a_floor(r: Dice) -> WorkedQuestion:
    side, price = r.pick(30, 40, 45, 50, 60, 75), r(40, 120, 10)
    b, a = _sharing(r, 2, side, 16)
    need(b >= 300)
    tiles = a * b // side**2
    return written(
        f"The floor of a room is {dec(F(a, 100))} m long and {dec(F(b, 100))} m wide. It is to be covered with "
        "identical square tiles, laid in rows without cutting any. Find the side of the largest tile that can be "
        f"used, the number of such tiles, and their cost at ₹{price} a tile.",
        (side, tiles, tiles * price),
        f"The floor is {a} cm by {b} cm. The side of a tile must divide both, so the largest is their HCF.",
        _factorised(a, b),
        f"$HCF = {factored(side)} = {side}$ cm.",
        f"The number of tiles is ${a}/{side} × {b}/{side} = {tiles}$.",
        f"The cost in rupees is ${tiles} × {price} = {tiles * price}$.",
        check=lambda s, n, cost: (
            s == greatest_divisor(a, b) and n == len(range(0, a, s)) * len(range(0, b, s)) == cost / price
        ),
        show="{} cm; {} tiles; ₹{}",
    )


@chapter.family("mathematics.real_numbers.pairs_from_sum_and_hcf", LONG, HARD, HCF, "analyse")
def pairs_from_sum_and_hcf(r: Dice) -> WorkedQuestion:
    h, total = r(11, 29), r.pick(8, 9, 10, 12, 14, 18)
    pairs = [(a, total - a) for a in range(1, total // 2 + 1) if gcd(a, total) == 1]
    a, b = pairs[-1]
    found = [(x, h * total - x) for x in range(1, h * total // 2 + 1) if gcd(x, h * total - x) == h]
    return written(
        f"The sum of two natural numbers is {h * total} and their HCF is {h}. Find all such pairs of numbers. Which "
        "pair has the greatest LCM, and what is that LCM?",
        (len(pairs), h * a, h * b, h * a * b),
        f"Let the numbers be ${h}a$ and ${h}b$, where $a$ and $b$ are co-prime.",
        f"${h}a + {h}b = {h * total}$ gives $a + b = {total}$.",
        f"The co-prime pairs with this sum are {commas(pairs)}.",
        f"So the numbers are {commas((h * x, h * y) for x, y in pairs)}.",
        f"The LCM is ${h}ab$, which is greatest for ({a}, {b}): ${h} × {a} × {b} = {h * a * b}$.",
        check=(len(found), *max(found, key=lambda pair: lcm(*pair)), max(lcm(*pair) for pair in found)),
        show="{} pairs; {} and {} have the greatest LCM, {}",
    )


@chapter.family(
    "mathematics.real_numbers.sum_of_two_roots",
    LONG,
    HARD,
    IRRATIONAL,
    "evaluate",
    akin_to="mathematics.real_numbers.root_of_a_prime",
)
def sum_of_two_roots(r: Dice) -> WorkedQuestion:
    p, q = r.sample(SMALL_PRIMES, 2)
    return proof(
        f"Prove that $√{p}$ is irrational. Hence prove that $√{p} + √{q}$ is irrational too.",
        *_root_is_irrational(p),
        f"Now suppose $√{p} + √{q} = r$, a rational number, which is not 0. Squaring $√{q} = r - √{p}$ gives "
        f"${q} = r^2 - 2r√{p} + {p}$.",
        f"So $√{p} = (r^2 + {p - q})/2r$ is rational, a contradiction. Hence $√{p} + √{q}$ is irrational.",
        check=not is_rational(sqrt(p) + sqrt(q)),
        given={"r": sqrt(p) + sqrt(q)},
    )


@chapter.family("mathematics.real_numbers.relief_kits", CASE_STUDY, EASY, HCF)
def relief_kits(r: Dice) -> WorkedQuestion:
    h = r.pick(12, 18, 24, 28, 36)
    a, b, c = _sharing(r, 3, h)
    m = lcm(a, b)
    return case(
        "After a flood, the students of a school run a week-long drive for the families in a relief camp. They "
        f"collect {a} blankets, {b} packets of rice and {c} bottles of water. The camp's officer asks them to pack "
        "everything into identical kits, one for each family, so that nobody can feel unfairly treated. Nothing is "
        "to be left over, and the students want to help as many families as they can.",
        written(f"Write {c} as a product of primes.", factored(c), f"${c} = {factored(c)}$.", check=c),
        written(
            "What is the greatest number of kits that they can pack?",
            h,
            f"$HCF({a}, {b}, {c}) = {h}$.",
            check=greatest_divisor(a, b, c),
        ),
        written(
            "If they pack the greatest number of kits, how many things will each kit hold in all?",
            (a + b + c) // h,
            f"Each has {a // h} blankets, {b // h} packets and {c // h} bottles.",
            f"${a // h} + {b // h} + {c // h} = {(a + b + c) // h}$.",
            check=(a + b + c) / greatest_divisor(a, b, c),
        ),
        written(
            "Find the least number that is divisible by both the number of blankets and the number of packets.",
            m,
            _factorised(a, b),
            f"$LCM = {factored(m)} = {m}$.",
            check=least_multiple(a, b),
        ),
        figure=BarChart(values={"Blankets": a, "Rice": b, "Water": c}, up="Collected"),
    )
