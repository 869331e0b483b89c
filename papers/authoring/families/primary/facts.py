"""Number facts. Each is written once, and asked as a blank, true or false, a number, a choice and a match."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction as F
from functools import partial
from typing import Any

from papers.authoring.checks import holds, length_of
from papers.authoring.family import (
    BLANK,
    EASY,
    HARD,
    MATCH,
    MCQ,
    MEDIUM,
    NUMERIC,
    TRUE_FALSE,
    Chapter,
    Dice,
    Family,
    WorkedQuestion,
    mcq,
    need,
    written,
)
from papers.authoring.notation import value
from papers.authoring.numbers import commas
from papers.blueprints.model import listed

LARGEST = {1: 20, 2: 99, 3: 999, 4: 9999, 5: 99999}
PLACES = ("ones", "tens", "hundreds", "thousands", "ten thousands")
numbers, adding, multiplying, dividing, fractions, measuring = (
    Chapter(name)
    for name in ("Numbers", "Addition and Subtraction", "Multiplication", "Division", "Fractions", "Measurement")
)


@dataclass(frozen=True)
class Fact:
    statement: str  # with a {} for the answer
    question: str
    cue: str  # how it stands in a matching column; blank if it cannot
    answer: int
    wrong: Sequence[int]
    check: Any


Skill = Callable[[Dice, int], Fact]


def _blank(fact: Fact, _: Dice) -> WorkedQuestion:
    return written(fact.statement.format("_____"), fact.answer, check=fact.check, show="{}")


def _numeric(fact: Fact, _: Dice) -> WorkedQuestion:
    return written(fact.question, fact.answer, check=fact.check, show="{}")


def _choice(fact: Fact, _: Dice) -> WorkedQuestion:
    wrong = [n for n in (*fact.wrong, fact.answer + 1, fact.answer - 1, fact.answer + 2) if n > 0]
    return mcq(fact.question, fact.answer, wrong, fact.statement.format(fact.answer), check=fact.check, show="{}")


def _true_or_false(fact: Fact, r: Dice) -> WorkedQuestion:
    choice, truth = _choice(fact, r), r.pick(True, False)
    likeliest = sorted(choice.wrong, key=lambda option: abs(int(option) - fact.answer))[:2]
    claim = fact.statement.format(fact.answer if truth else r.choice(likeliest))
    return WorkedQuestion(claim, () if truth else choice.steps, str(truth), choice.confirmed)


def _matching(skill: Skill, grade: int, r: Dice) -> WorkedQuestion:
    facts = [skill(r, grade) for _ in range(4)]
    need(len({fact.answer for fact in facts}) == 4)
    confirmed = all(_numeric(fact, r).confirmed for fact in facts)
    return WorkedQuestion("", confirmed=confirmed, pairs=[(fact.cue, str(fact.answer)) for fact in facts])


def _asked(ask: Callable[[Fact, Dice], WorkedQuestion], skill: Skill, grade: int, r: Dice) -> WorkedQuestion:
    return ask(skill(r, grade), r)


def skill(
    id: str, chapter: Chapter, difficulty: str, first: int = 1, last: int = 5, *, matches: bool = False
) -> Callable[[Skill], Skill]:
    """Adds a family for each class from `first` to `last` and each format."""

    def add(write: Skill) -> Skill:
        asks = {BLANK: _blank, NUMERIC: _numeric, MCQ: _choice, TRUE_FALSE: _true_or_false}
        level = {EASY: "remember", MEDIUM: "understand", HARD: "apply"}[difficulty]
        for grade in range(first, last + 1):
            writers = {form: partial(_asked, ask, write, grade) for form, ask in asks.items()}
            if matches:
                writers[MATCH] = partial(_matching, write, grade)
            for form, writer in writers.items():
                family = Family(
                    id=f"{id}.{form.lower()}.{grade}",
                    subject="Mathematics",
                    grade=grade,
                    chapter=chapter.name,
                    topic="",
                    format=form,
                    difficulty=difficulty,
                    bloom_level=level,
                    writer=writer,
                )
                chapter.families.append(family)
        return write

    return add


def _sum(expression: str, answer: int, *wrong: int) -> Fact:
    shown = expression.replace("-", "−")
    return Fact(f"{shown} = {{}}", f"What is {shown}?", shown, answer, wrong, value(expression))


def _gap(equation: str, answer: int, *wrong: int) -> Fact:
    """The missing number is n."""
    question = f"Find the missing number: {equation.replace('n', '_____')}"
    return Fact(equation.replace("n", "{}"), question, "", answer, wrong, lambda n: holds(equation, n=n))


def two_numbers(r: Dice, grade: int) -> tuple[int, int]:
    """The larger first. Their sum is within the class's range."""
    small, large = r.distinct(2, max(1, LARGEST[grade] // 9), LARGEST[grade] * 2 // 3)
    need(small + large <= LARGEST[grade])
    return large, small


def two_factors(r: Dice, grade: int) -> tuple[int, int]:
    return {2: (r(2, 10), r(2, 5)), 3: (r(4, 12), r(3, 9)), 4: (r(13, 99), r(3, 9)), 5: (r(102, 399), r(11, 29))}[grade]


@skill("primary.addition", adding, EASY, matches=True)
def addition(r: Dice, grade: int) -> Fact:
    a, b = two_numbers(r, grade)
    return _sum(f"{a} + {b}", a + b, a - b, *([a + b - 10] if grade > 1 else []))


@skill("primary.subtraction", adding, MEDIUM, matches=True)
def subtraction(r: Dice, grade: int) -> Fact:
    a, b = two_numbers(r, grade)
    return _sum(f"{a + b} - {b}", a, a + 2 * b, *([a + 10] if grade > 1 else []))


@skill("primary.missing_addend", adding, HARD)
def missing_addend(r: Dice, grade: int) -> Fact:
    a, b = two_numbers(r, grade)
    return _gap(f"{a} + n = {a + b}", b, 2 * a + b, b + 10)


@skill("primary.three_addends", adding, MEDIUM, last=3)
def three_addends(r: Dice, grade: int) -> Fact:
    a, b, c = (r(1, LARGEST[grade] // 3) for _ in range(3))
    return _sum(f"{a} + {b} + {c}", a + b + c, a + b, b + c)


@skill("primary.next_number", numbers, EASY, matches=True)
def next_number(r: Dice, grade: int) -> Fact:
    n = r(3, 18) if grade == 1 else r(LARGEST[grade] // 90, LARGEST[grade] // 10 - 1) * 10 + 9
    word, step = r.pick(("after", 1), ("before", -1))
    n += step < 0
    return Fact(
        f"The number just {word} {n} is {{}}.",
        f"Which number comes just {word} {n}?",
        f"Just {word} {n}",
        n + step,
        [n - step, n + 10 * step],
        lambda v: v - n == step,
    )


@skill("primary.greatest_number", numbers, EASY)
def greatest_number(r: Dice, grade: int) -> Fact:
    digits = r.sample("123456789", grade)
    four = [int("".join(r.sample(digits, grade))) if grade > 2 else r(1, LARGEST[grade]) for _ in range(4)]
    need(len(set(four)) == 4)
    word, index = r.pick(("greatest", -1), ("smallest", 0))
    return Fact(
        f"The {word} of {commas(four)} is {{}}.",
        f"Which is the {word}: {commas(four)}?",
        "",
        sorted(four)[index],
        four,
        max(four) if index else min(four),
    )


@skill("primary.place_value", numbers, MEDIUM, first=2)
def place_value(r: Dice, grade: int) -> Fact:
    digits, place = r.sample(range(1, 10), grade), r(1, grade - 1)
    n, digit = "".join(map(str, digits)), digits[-1 - place]
    return Fact(
        f"The place value of {digit} in {n} is {{}}.",
        f"What is the place value of {digit} in {n}?",
        "",
        digit * 10**place,
        [digit, digit * 10 ** (place + 1), 10**place],
        int(n) - int(n.replace(str(digit), "0")),
    )


@skill("primary.tens_and_ones", numbers, MEDIUM, last=3, matches=True)
def tens_and_ones(r: Dice, grade: int) -> Fact:
    digits = [r(2, 9), 1] if grade == 1 else r.sample(range(2, 10), grade)
    named = [
        f"{digit} {place.removesuffix('s' if digit == 1 else '')}" for digit, place in zip(digits, PLACES, strict=False)
    ]
    words = listed(named[::-1])
    backwards = "".join(map(str, digits))
    return Fact(
        f"{words} make {{}}.",
        f"Which number is {words}?",
        words,
        int(backwards[::-1]),
        [int(backwards), sum(digits)],
        sum(digit * 10**place for place, digit in enumerate(digits)),
    )


@skill("primary.skip_counting", numbers, HARD)
def skip_counting(r: Dice, grade: int) -> Fact:
    step = r.pick(*{1: (2, 3), 2: (3, 4, 5, 10), 3: (6, 7, 9, 25, 50)}.get(grade, (12, 15, 75, 125, 250)))
    start = r(1, min(LARGEST[grade] - 4 * step, 900))
    *row, last = [start + step * n for n in range(5)][:: r.pick(1, -1)]
    return Fact(
        f"In the pattern {commas(row)}, the next number is {{}}.",
        f"Continue the pattern: {commas(row)}, …",
        "",
        last,
        [row[-1] + 1, 2 * last - row[-1]],
        2 * row[-1] - row[-2],
    )


@skill("primary.rounding", numbers, MEDIUM, first=4, matches=True)
def rounding(r: Dice, grade: int) -> Fact:
    n, unit = r(1001, LARGEST[grade] - 1000), r.pick(10, 100, 1000)
    need(n % unit, 2 * (n % unit) != unit)
    answer = (n + unit // 2) // unit * unit
    return Fact(
        f"{n} rounded to the nearest {unit} is {{}}.",
        f"Round {n} to the nearest {unit}.",
        f"{n} to the nearest {unit}",
        answer,
        [answer + unit, answer - unit, answer + 2 * unit],
        round(n / unit) * unit,
    )


@skill("primary.multiplication", multiplying, EASY, first=2, matches=True)
def multiplication(r: Dice, grade: int) -> Fact:
    a, b = two_factors(r, grade)
    return _sum(f"{a} × {b}", a * b, a + b, a * (b - 1), (a + 1) * b)


@skill("primary.missing_factor", multiplying, HARD, first=2, last=4)
def missing_factor(r: Dice, grade: int) -> Fact:
    a, b = two_factors(r, grade)
    return _gap(f"{b} × n = {a * b}", a, a * b - b)


@skill("primary.division", dividing, MEDIUM, first=3, matches=True)
def division(r: Dice, grade: int) -> Fact:
    a, b = two_factors(r, grade)
    return _sum(f"{a * b} ÷ {b}", a, a * b - b, a + 10)


@skill("primary.remainder", dividing, HARD, first=4)
def remainder(r: Dice, grade: int) -> Fact:
    a, b = two_factors(r, grade)
    left = r(1, b - 1)
    n = a * b + left
    return Fact(
        f"{n} divided by {b} leaves the remainder {{}}.",
        f"What is the remainder when {n} is divided by {b}?",
        "",
        left,
        [a, b - left],
        n % b,
    )


@skill("primary.fraction_of_a_number", fractions, MEDIUM, first=3, matches=True)
def fraction_of_a_number(r: Dice, grade: int) -> Fact:
    below = r.pick(2, 3, 4) if grade == 3 else r(3, 9)
    part, each = F(1 if grade == 3 else r(1, below - 1), below), r(2, 12)
    cue = f"${part}$ of {below * each}"
    return Fact(
        f"{cue} is {{}}.",
        f"Find {cue}.",
        cue,
        int(part * below) * each,
        [each, below * each - below, int((1 - part) * below) * each],
        value(f"{part} × {below * each}"),
    )


@skill("primary.equivalent_fractions", fractions, HARD, first=5)
def equivalent_fractions(r: Dice, _: int) -> Fact:
    part, k = F(*r.distinct(2, 1, 9)), r(2, 8)
    above, below = part.numerator * k, part.denominator * k
    return Fact(
        f"Written with the denominator {below}, ${part}$ has the numerator {{}}.",
        f"Find the missing number: ${part} = □/{below}$",
        "",
        above,
        [part.numerator + below - part.denominator, k],
        lambda n: F(n, below) == part,
    )


@skill("primary.smaller_units", measuring, EASY, first=3, matches=True)
def smaller_units(r: Dice, grade: int) -> Fact:
    large, small, size = r.pick(
        *(("m", "cm", 100), ("rupees", "paise", 100), ("kg", "g", 1000), ("km", "m", 1000), ("L", "mL", 1000))[
            : 2 if grade == 3 else 5
        ]
    )
    a, b = r(2, 9), r(5, 95, 5)
    cue = f"{a} {large} {b} {small}"
    return Fact(
        f"{cue} = {{}} {small}",
        f"How many {small} make {cue}?",
        f"{cue}, in {small}",
        a * size + b,
        [a + b, a * size // 10 + b, a * size * 10 + b],
        lambda n: divmod(n, size) == (a, b),
    )


@skill("primary.minutes_between", measuring, HARD, first=3)
def minutes_between(r: Dice, _: int) -> Fact:
    hour, start, end = r(7, 10), r(25, 55, 5), r(5, 40, 5)
    times = f"from {hour}:{start} a.m. to {hour + 1}:{end:02} a.m."
    gap = datetime(2000, 1, 1, hour + 1, end) - datetime(2000, 1, 1, hour, start)
    return Fact(
        f"There are {{}} minutes {times}",
        f"How many minutes pass {times}?",
        "",
        60 - start + end,
        [100 - start + end, abs(start - end), start + end],
        gap / timedelta(minutes=1),
    )


@skill("primary.perimeter", measuring, MEDIUM, first=4)
def perimeter(r: Dice, _: int) -> Fact:
    b, a = r.distinct(2, 3, 25)
    shape = f"a rectangle {a} cm long and {b} cm wide"
    return Fact(
        f"The perimeter of {shape} is {{}} cm.",
        f"Find the perimeter, in cm, of {shape}.",
        "",
        2 * (a + b),
        [a + b, a * b, 2 * a + b],
        length_of([0, a, complex(a, b), b * 1j, 0]),
    )
