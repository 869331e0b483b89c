"""Chance, by experiment and by listing outcomes."""

from fractions import Fraction as F
from itertools import product

from papers.authoring.family import EASY, MEDIUM, Dice, WorkedQuestion
from papers.authoring.numbers import around
from papers.authoring.skills import EITHER, FACT, Skills, ask

skills = Skills()


@skills.add("relative_frequency", FACT, EASY, "understand")
def relative_frequency(r: Dice) -> WorkedQuestion:
    throws = r.pick(40, 50, 80, 200)
    heads = throws // 2 + r.signed(2, 8)
    return ask(
        f"A coin was tossed {throws} times, and showed heads {heads} times. The experimental probability of tails is "
        "_____.",
        F(throws - heads, throws),
        [F(heads, throws), F(1, 2), F(1, throws - heads)],
        f"Tails came {throws - heads} times out of {throws}.",
        check=1 - heads / throws,
    )


@skills.add("size_of_a_sample_space", FACT, EASY, "understand")
def size_of_a_sample_space(r: Dice) -> WorkedQuestion:
    parts = r(3, 8)
    return ask(
        f"A coin is tossed, and a spinner with {parts} differently numbered parts is spun. The sample space has _____ "
        "outcomes.",
        2 * parts,
        [parts + 2, parts, parts * parts, 4 * parts],
        f"$2 × {parts} = {2 * parts}$.",
        check=len(list(product("HT", range(parts)))),
    )


@skills.add("estimate_from_a_sample", EITHER, MEDIUM)
def estimate_from_a_sample(r: Dice) -> WorkedQuestion:
    sample, some, times = r.pick(40, 50, 60), r(8, 24), r(10, 30, 5)
    return ask(
        f"In a random sample of {sample} students, {some} cycle to school. Estimate how many of the school's "
        f"{sample * times} students do.",
        some * times,
        [(sample - some) * times, *around(some * times, 50)],
        f"The relative frequency is ${some}/{sample}$.",
        f"${some}/{sample} × {sample * times} = {some * times}$.",
        check=lambda v: F(v, sample * times) == F(some, sample),
    )
