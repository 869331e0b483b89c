"""Rules for sequences, and geometric progressions."""

import math
from fractions import Fraction as F
from itertools import accumulate

from papers.authoring.family import EASY, MEDIUM, SHORT, Dice, WorkedQuestion, written
from papers.authoring.notation import value
from papers.authoring.numbers import commas, ordinal
from papers.authoring.skills import CM, EITHER, FACT, Skills, ask

skills = Skills()


@skills.add("term_from_a_rule", FACT, EASY)
def term_from_a_rule(r: Dice) -> WorkedQuestion:
    a, b, n = r(2, 4), r(1, 9), r(4, 9)
    return ask(
        f"If $t_n = {a}n^2 - {b}$, then $t_{n}$ is _____.",
        a * n * n - b,
        [(a * n) ** 2 - b, 2 * a * n - b, a * n * n + b],
        f"${a} × {n * n} - {b} = {a * n * n - b}$.",
        check=value(f"{a}n^2 - {b}", n=n),
    )


@skills.add("recursive_rule", EITHER, MEDIUM)
def recursive_rule(r: Dice) -> WorkedQuestion:
    first, k, more = r(1, 5), r(2, 3), r(1, 4)
    t = list(accumulate(range(3), lambda last, _: k * last + more, initial=first))
    return ask(
        f"A sequence starts with {first}. Each term is {more} more than {k} times the one before. Find its fourth "
        "term.",
        t[3],
        [t[2], k * t[3] + more, first * k**3 + more],
        f"The second and third are {t[1]} and {t[2]}.",
        f"${k} × {t[2]} + {more} = {t[3]}$.",
        check=first * k**3 + more * (k**3 - 1) / (k - 1),
    )


@skills.add("term_of_a_gp", EITHER, EASY)
def term_of_a_gp(r: Dice) -> WorkedQuestion:
    first, ratio, n = r(2, 7), r(2, 3), r(5, 7)
    found = first * ratio ** (n - 1)
    return ask(
        f"Find the {ordinal(n)} term of the GP {commas(first * ratio**k for k in range(3))}, …",
        found,
        [found * ratio, found // ratio, first * ratio * (n - 1)],
        f"The common ratio is {ratio}.",
        f"${first} × {ratio}^{n - 1} = {found}$.",
        check=math.prod([first] + [ratio] * (n - 1)),
    )


@skills.add("bouncing_ball", SHORT, MEDIUM)
def bouncing_ball(r: Dice) -> WorkedQuestion:
    ratio, k = r.pick(F(1, 2), F(2, 3), F(3, 4)), r(2, 5)
    start = k * ratio.denominator**3 * (10 if ratio.denominator == 2 else 2)
    heights = [start * ratio**n for n in (1, 2, 3)]
    return written(
        f"A ball is dropped from {start} cm. After each bounce it rises to ${ratio}$ of the height from which it "
        "fell. What kind of sequence do the heights make? How high does it rise after the third bounce?",
        heights[2],
        f"They make a GP with the common ratio ${ratio}$.",
        f"After the first two bounces it rises to {heights[0]} cm and {heights[1]} cm.",
        f"${heights[1]} × {ratio} = {heights[2]}$ cm.",
        check=value(f"{start} × ({ratio})^3"),
        show=CM,
    )
