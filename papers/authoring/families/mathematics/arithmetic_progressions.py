from fractions import Fraction as F
from itertools import accumulate
from typing import Any

from papers.authoring.checks import holds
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
from papers.authoring.numbers import br, commas, ordinal, poly
from papers.authoring.sketches import sketch
from papers.diagrams.canvas import polar

chapter = Chapter("Arithmetic Progressions")
TERM, DIFFERENCE, SUM = "nth Term of an AP", "Common Difference", "Sum of First n Terms of an AP"


def _listed(a: Any, d: Any, count: int) -> list[Any]:
    """Term by term, with no formula."""
    return list(accumulate([d] * (count - 1), initial=a))


def _start(a: int, d: int) -> str:
    return f"{commas(_listed(a, d, 3))}, …"


def _sum(a: int, d: int, n: int) -> int:
    return n * (2 * a + (n - 1) * d) // 2


def _summed(a: int, d: int, n: int) -> str:
    return f"$S_{n} = {n}/2 [2 × {br(a)} + {n - 1} × {br(d)}] = {_sum(a, d, n)}$."


@chapter.family("mathematics.arithmetic_progressions.nth_term", MCQ, EASY, TERM, "remember")
def nth_term(r: Dice) -> WorkedQuestion:
    a, d, n = r.signed(2, 15), r.signed(2, 7), r(11, 30)
    answer = a + (n - 1) * d
    return mcq(
        f"The {ordinal(n)} term of the AP ${_start(a, d)}$ is",
        answer,
        [answer + d, a - (n - 1) * d, (n - 1) * d, answer - d],
        f"$a + (n - 1)d = {a} + {n - 1} × {br(d)} = {answer}$.",
        check=_listed(a, d, n)[-1],
    )


@chapter.family("mathematics.arithmetic_progressions.difference_from_two_terms", MCQ, EASY, DIFFERENCE, "understand")
def difference_from_two_terms(r: Dice) -> WorkedQuestion:
    n, gap, d = r(8, 20), r(3, 7), r.signed(2, 9)
    return mcq(
        f"In an AP, $a_{n + gap} - a_{n} = {gap * d}$. Its common difference is",
        d,
        [-d, gap * d, F(gap * d, gap + 1), F(gap * d, gap - 1)],
        f"The terms are {gap} steps apart, so ${gap}d = {gap * d}$.",
        check=lambda v: _listed(1, v, n + gap)[-1] - _listed(1, v, n)[-1] == gap * d,
    )


@chapter.family("mathematics.arithmetic_progressions.three_consecutive_terms", MCQ, MEDIUM, DIFFERENCE)
def three_consecutive_terms(r: Dice) -> WorkedQuestion:
    k, p, q, s, b, c = r(2, 9), r(1, 3), r(2, 4), r(2, 6), r.signed(1, 7), r.signed(1, 7)
    e = 2 * (q * k + c) - (p * k + b) - s * k
    need(2 * q != p + s, 0 < abs(e) < 15)
    three = [poly(*pair, x="k") for pair in ((p, b), (q, c), (s, e))]
    return mcq(
        f"If ${three[0]}$, ${three[1]}$ and ${three[2]}$ are consecutive terms of an AP, then $k$ is",
        k,
        [-k, k + 1, k - 1, 2 * k],
        f"Twice the middle term is the sum of the others: $2({three[1]}) = {poly(p + s, b + e, x='k')}$.",
        check=lambda v: holds(f"({three[1]}) - ({three[0]}) = ({three[2]}) - ({three[1]})", k=v),
        given={"k": k},
    )


@chapter.family("mathematics.arithmetic_progressions.term_from_the_sum", MCQ, HARD, SUM, "analyse")
def term_from_the_sum(r: Dice) -> WorkedQuestion:
    p, q, n = r(2, 5), r.signed(1, 7), r(6, 15)
    answer, whole, text = p * (2 * n - 1) + q, p * n * n + q * n, poly(p, q, 0, x="n")
    return mcq(
        f"The sum of the first $n$ terms of an AP is ${text}$. Its {ordinal(n)} term is",
        answer,
        [whole, answer + 2 * p, p * n + q, answer - 2 * p],
        f"$a_{n} = S_{n} - S_{n - 1} = {whole} - {whole - answer} = {answer}$.",
        check=_listed(p + q, value(text, n=2) - 2 * value(text, n=1), n)[-1],
    )


@chapter.family("mathematics.arithmetic_progressions.odd_numbers_claim", ASSERTION, MEDIUM, SUM, "understand")
def odd_numbers_claim(r: Dice) -> WorkedQuestion:
    n, rule = r(12, 40), "The sum of the first $n$ terms of an AP is"
    return assertion(
        r,
        f"The sum of the first {n} odd natural numbers is {{}}.",
        n * n,
        n * (n + 1),
        _summed(1, 2, n),
        check=sum(range(1, 2 * n, 2)),
        because=f"{rule} $n/2 [2a + (n - 1)d]$.",
        aside="The odd natural numbers, taken in order, have no last term.",
        false=f"{rule} $n/2 [a + (n - 1)d]$.",
    )


@chapter.family("mathematics.arithmetic_progressions.which_term", VERY_SHORT, EASY, TERM)
def which_term(r: Dice) -> WorkedQuestion:
    a, d, n = r(2, 20), r(3, 9), r(15, 45)
    last = a + (n - 1) * d
    return written(
        f"Which term of the AP ${_start(a, d)}$ is {last}?",
        ordinal(n),
        f"Here $a = {a}$ and $d = {d}$, so ${a} + {d}(n - 1) = {last}$.",
        f"So $n - 1 = {n - 1}$ and $n = {n}$.",
        check=ordinal(_listed(a, d, 50).index(last) + 1),
        show="The {} term",
        given={"n": n},
    )


@chapter.family("mathematics.arithmetic_progressions.first_negative_term", VERY_SHORT, MEDIUM, TERM, "analyse")
def first_negative_term(r: Dice) -> WorkedQuestion:
    a, d = r(50, 140), r(3, 9)
    n = a // d + 2
    need(a % d)
    return written(
        f"Find the first negative term of the AP ${_start(a, -d)}$",
        a - (n - 1) * d,
        f"We need ${a} - {d}(n - 1) < 0$, so $n > {F(a + d, d)}$ and the least $n$ is {n}.",
        f"$a_{n} = {a} - {d} × {n - 1} = {a - (n - 1) * d}$.",
        check=next(term for term in _listed(a, -d, 60) if term < 0),
    )


@chapter.family("mathematics.arithmetic_progressions.sum_of_first_terms", VERY_SHORT, EASY, SUM)
def sum_of_first_terms(r: Dice) -> WorkedQuestion:
    a, d, n = r.signed(2, 12), r(2, 7), r(12, 30)
    return written(
        f"Find the sum of the first {n} terms of the AP ${_start(a, d)}$",
        _sum(a, d, n),
        f"Here $a = {a}$, $d = {d}$, and $S_n = n/2 [2a + (n - 1)d]$.",
        _summed(a, d, n),
        check=sum(_listed(a, d, n)),
    )


@chapter.family("mathematics.arithmetic_progressions.from_two_terms", SHORT, EASY, TERM)
def from_two_terms(r: Dice) -> WorkedQuestion:
    a, d, (m, n), far = r.signed(1, 12), r(2, 8), r.distinct(2, 3, 14), r(20, 40)
    row = _listed(a, d, far)
    need(n - m > 2)
    return written(
        f"The {ordinal(m)} term of an AP is ${row[m - 1]}$ and its {ordinal(n)} term is ${row[n - 1]}$. Find its "
        f"{ordinal(far)} term.",
        a + (far - 1) * d,
        f"$a + {m - 1}d = {row[m - 1]}$ and $a + {n - 1}d = {row[n - 1]}$.",
        f"Subtracting gives ${n - m}d = {(n - m) * d}$, so $d = {d}$ and $a = {a}$.",
        f"$a_{far} = {a} + {far - 1} × {d} = {a + (far - 1) * d}$.",
        check=row[-1],
        given={"a": a, "d": d},
    )


@chapter.family("mathematics.arithmetic_progressions.multiples_in_a_range", SHORT, MEDIUM, SUM)
def multiples_in_a_range(r: Dice) -> WorkedQuestion:
    k, low = r(6, 13), r(100, 300, 50)
    high = low + r(150, 300, 50)
    need(low % k, high % k)
    first, last = low + k - low % k, high - high % k
    n = (last - first) // k + 1
    return written(
        f"Find the sum of all the multiples of {k} that lie between {low} and {high}.",
        _sum(first, k, n),
        f"They form the AP ${_start(first, k)}, {last}$.",
        f"${first} + {k}(n - 1) = {last}$ gives $n = {n}$.",
        f"The sum is ${n}/2 ({first} + {last}) = {_sum(first, k, n)}$.",
        check=sum(x for x in range(low, high) if x % k == 0),
        given={"n": n},
    )


@chapter.family("mathematics.arithmetic_progressions.two_answers_for_n", SHORT, HARD, SUM, "evaluate")
def two_answers_for_n(r: Dice) -> WorkedQuestion:
    d, zero, short = r(2, 6, 2), r(8, 14), r(2, 4)
    a, m, n = d * (zero - 1), zero - short, zero + short - 1
    total = _sum(a, -d, m)
    return written(
        f"How many terms of the AP ${_start(a, -d)}$ must be taken to make the sum {total}? Explain why there are "
        "two answers.",
        (m, n),
        f"$n/2 [{2 * a} - {d}(n - 1)] = {total}$ gives ${poly(1, -m - n, m * n, x='n')} = 0$.",
        f"So $(n - {m})(n - {n}) = 0$.",
        f"Both fit, because the terms from the {ordinal(m + 1)} to the {ordinal(n)}, "
        f"${commas(_listed(a, -d, n)[m:])}$, add up to 0.",
        check=tuple(i for i, s in enumerate(accumulate(_listed(a, -d, 40)), 1) if s == total),
        show="{} or {}",
        given={"n": n},
    )


@chapter.family("mathematics.arithmetic_progressions.from_two_sums", LONG, MEDIUM, SUM)
def from_two_sums(r: Dice) -> WorkedQuestion:
    a, d, m, n, far = r(1, 9), r(2, 6), r(5, 9), r(11, 16), r(20, 30, 5)
    return written(
        f"The first {m} terms of an AP add up to {_sum(a, d, m)}, and its first {n} terms add up to {_sum(a, d, n)}. "
        f"Find the AP, and the sum of its first {far} terms.",
        (a, a + d, a + 2 * d, _sum(a, d, far)),
        f"${m}/2 (2a + {m - 1}d) = {_sum(a, d, m)}$, so $2a + {m - 1}d = {2 * a + (m - 1) * d}$.",
        f"${n}/2 (2a + {n - 1}d) = {_sum(a, d, n)}$, so $2a + {n - 1}d = {2 * a + (n - 1) * d}$.",
        f"Subtracting gives ${n - m}d = {(n - m) * d}$, so $d = {d}$.",
        f"Then $a = {a}$.",
        _summed(a, d, far),
        check=(*_listed(a, d, 3), sum(_listed(a, d, far))),
        show="${}, {}, {}, …$; the sum is {}",
        given={"a": a, "d": d},
    )


@chapter.family("mathematics.arithmetic_progressions.repaying_a_loan", LONG, HARD, SUM, "analyse")
def repaying_a_loan(r: Dice) -> WorkedQuestion:
    a, d, n = r(5, 15), r.pick(1, 2), r(12, 25)
    loan, other, last = 100 * _sum(a, d, n), 1 - n - 2 * a // d, 100 * (a + (n - 1) * d)
    paid = list(accumulate(_listed(100 * a, 100 * d, 30)))
    return written(
        f"{r.name()} repays an interest-free loan of ₹{loan} in monthly instalments. The first is ₹{100 * a}, and "
        f"each is ₹{100 * d} more than the one before. How many months does it take? Find the last instalment, and "
        "the amount still owed after 10 months.",
        (n, last, loan - 100 * _sum(a, d, 10)),
        f"$n/2 [{200 * a} + {100 * d}(n - 1)] = {loan}$.",
        f"This simplifies to ${poly(1, -n - other, n * other, x='n')} = 0$.",
        f"So $(n - {n})(n - {other}) = 0$, and as $n$ is positive, $n = {n}$.",
        f"The last instalment is ${100 * a} + {n - 1} × {100 * d} = {last}$.",
        f"{_summed(100 * a, 100 * d, 10)} That leaves ₹{loan - 100 * _sum(a, d, 10)}.",
        check=(paid.index(loan) + 1, loan - paid[n - 2], loan - paid[9]),
        show="{} months; ₹{}; ₹{}",
        given={"n": n},
    )


@chapter.family("mathematics.arithmetic_progressions.rows_of_seats", CASE_STUDY, EASY, SUM)
def rows_of_seats(r: Dice) -> WorkedQuestion:
    a, d, rows, k, m = r(16, 30, 2), r(2, 4), r(20, 30, 2), r(7, 12), r(13, 19)
    seats = _listed(a, d, rows)
    at = {"S": 0j} | {name: polar(2 + index // 2, 150 if index % 2 else 30) for index, name in enumerate("abcdefghAB")}
    return case(
        "A town is building an open-air theatre on a hillside, for plays and school functions. The seats are set in "
        f"{rows} curved rows round the stage $S$, so each row is a little longer than the one in front of it. The "
        f"first row has {a} seats, the second has {a + d}, the third has {a + 2 * d}, and so on in the same way. "
        "Before the tickets are printed, the manager wants to know the numbers without counting every seat."
        " Her plan has only the first five rows, of which $AB$ is the fifth.",
        written(
            f"How many seats are in the {ordinal(k)} row?",
            a + (k - 1) * d,
            f"${a} + {k - 1} × {d} = {a + (k - 1) * d}$.",
            check=seats[k - 1],
        ),
        written(
            f"Which row has {a + (m - 1) * d} seats?",
            m,
            f"${a} + {d}(n - 1) = {a + (m - 1) * d}$ gives $n = {m}$.",
            check=seats.index(a + (m - 1) * d) + 1,
            show="Row {}",
        ),
        written(
            "How many seats does the theatre have in all?",
            _sum(a, d, rows),
            "$S_n = n/2 [2a + (n - 1)d]$.",
            _summed(a, d, rows),
            check=sum(seats),
        ),
        written(
            "The last 5 rows are kept for students. How many seats is that?",
            _sum(seats[-5], d, 5),
            f"Row {rows - 4} has ${a} + {rows - 5} × {d} = {seats[-5]}$ seats.",
            _summed(seats[-5], d, 5),
            check=sum(seats[-5:]),
        ),
        figure=sketch(at, "ASB", arcs=["aSb", "cSd", "eSf", "gSh", "ASB"]),
    )


@chapter.family("mathematics.arithmetic_progressions.a_term_that_vanishes", VERY_SHORT, HARD, DIFFERENCE, "analyse")
def a_term_that_vanishes(r: Dice) -> WorkedQuestion:
    m, n = r.distinct(2, 4, 15)
    return proof(
        f"In an AP, {m} times the {ordinal(m)} term equals {n} times the {ordinal(n)} term. Show that its "
        f"{ordinal(m + n)} term is zero.",
        f"${m}(a + {m - 1}d) = {n}(a + {n - 1}d)$ gives ${n - m}a + {n * (n - 1) - m * (m - 1)}d = 0$.",
        f"So $a + {m + n - 1}d = 0$, and this is the {ordinal(m + n)} term.",
        check=[_listed(a, 1, m + n)[-1] for a in range(-30, 0) if m * _listed(a, 1, m)[-1] == n * _listed(a, 1, n)[-1]]
        == [0],
        given={"a": 1 - m - n, "d": 1},
    )


@chapter.family("mathematics.arithmetic_progressions.term_from_the_end", MCQ, MEDIUM, TERM)
def term_from_the_end(r: Dice) -> WorkedQuestion:
    a, d, count, n = r(2, 12), r(3, 8), r(25, 45), r(6, 12)
    last = a + (count - 1) * d
    return mcq(
        f"The {ordinal(n)} term from the end of the AP ${_start(a, d)}, {last}$ is",
        last - (n - 1) * d,
        [last - n * d, a + (n - 1) * d, last + (n - 1) * d],
        f"Read backwards, it starts at {last} and falls by {d}: ${last} - {n - 1} × {d} = {last - (n - 1) * d}$.",
        check=_listed(a, d, count)[-n],
    )


@chapter.family("mathematics.arithmetic_progressions.steady_growth_in_output", LONG, EASY, SUM)
def steady_growth_in_output(r: Dice) -> WorkedQuestion:
    a, d, (m, n), far = r(300, 900, 50), r(20, 60, 5), r.distinct(2, 3, 8), r(10, 15)
    made, things = _listed(a, d, far), r.pick("sewing machines", "solar lamps", "bicycles")
    need(n - m > 1)
    return written(
        f"A workshop's output rises by the same number every year. It made {made[m - 1]} {things} in its "
        f"{ordinal(m)} year and {made[n - 1]} in its {ordinal(n)} year. Find its output (a) in the first year, (b) "
        f"in the {ordinal(far)} year, (c) in the first {far} years together.",
        (a, a + (far - 1) * d, _sum(a, d, far)),
        f"The outputs form an AP with $a + {m - 1}d = {made[m - 1]}$ and $a + {n - 1}d = {made[n - 1]}$.",
        f"Subtracting gives $d = {d}$.",
        f"(a) $a = {made[m - 1]} - {m - 1} × {d} = {a}$.",
        f"(b) $a_{far} = {a} + {far - 1} × {d} = {a + (far - 1) * d}$.",
        f"(c) {_summed(a, d, far)}",
        check=(made[0], made[-1], sum(made)),
        show="(a) {}, (b) {}, (c) {}",
        given={"a": a, "d": d},
    )
