"""Negative numbers: their order, and adding and subtracting them."""

from itertools import accumulate

from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.notation import value
from papers.authoring.numbers import br, commas
from papers.authoring.skills import EITHER, FACT, Skills, ask
from papers.diagrams.number_line import NumberLine

skills = Skills()


@skills.add("greatest_integer", MCQ, EASY, "understand")
def greatest_integer(r: Dice) -> WorkedQuestion:
    sizes = r.distinct(4, 2, 60)
    word, order = r.pick(("greatest", sizes), ("least", sizes[::-1]))
    return ask(
        f"Which of these integers is the {word}?",
        -order[0],
        [-size for size in order[1:]],
        "On the number line, numbers grow towards the right.",
        check=(max if word == "greatest" else min)(-size for size in sizes),
    )


@skills.add("integer_on_a_line", MCQ, EASY, "understand")
def integer_on_a_line(r: Dice) -> WorkedQuestion:
    step, k = r.pick(1, 2, 5), r.pick(-9, -8, -7, -6, -4, -3, -2)
    return ask(
        "Which integer does P mark in the figure?",
        k * step,
        [-k * step, (k - 1) * step, (k + 2) * step, (k + 1) * step],
        f"Each gap is {step}, and P is {-k} gaps to the left of 0.",
        check=range(-10 * step, 6 * step, step)[k + 10],
        figure=NumberLine(start=-10 * step, end=5 * step, gaps=15, numbered=5, points={"P": k * step}),
        spoken=f"The marks on a number line are {step} apart. Which integer is {-k} marks to the left of 0?",
    )


@skills.add("additive_inverse", FACT, EASY, "remember")
def additive_inverse(r: Dice) -> WorkedQuestion:
    a, b = r(12, 60), r(2, 11)
    return ask(
        f"The number that must be added to ${-a} + {b}$ to get 0 is _____.",
        a - b,
        [b - a, a + b, -a - b],
        f"${-a} + {b} = {b - a}$, whose inverse is ${a - b}$.",
        check=lambda v: -a + b + v == 0,
    )


@skills.add("lift_in_a_mine", FACT, EASY)
def lift_in_a_mine(r: Dice) -> WorkedQuestion:
    start, down = r(2, 9), r(11, 19)
    return ask(
        f"The ground floor of a building is floor 0. A lift starts at floor {start} and goes down {down - 6} floors, "
        "and then down 6 more. It is now at floor _____.",
        start - down,
        [down - start, start + down, start - down + 12, -start - down],
        f"${start} - {down - 6} - 6 = {start - down}$.",
        check=range(start, -30, -1)[down],
    )


@skills.add("subtracting_integers", EITHER, EASY)
def subtracting_integers(r: Dice) -> WorkedQuestion:
    a, b = r.signed(11, 60), -r(11, 60)
    need(abs(a) != abs(b))
    return ask(
        f"Find ${br(a)} - {br(b)}$.",
        a - b,
        [a + b, b - a, -a - b],
        f"Subtracting a number is adding its inverse: ${a} + {-b} = {a - b}$.",
        check=lambda v: v + b == a,
    )


@skills.add("change_of_temperature", EITHER, MEDIUM)
def change_of_temperature(r: Dice) -> WorkedQuestion:
    night, day, place = -r(3, 18), r(2, 14), r.pick("Leh", "Kargil", "Gulmarg")
    need(day != -night)
    return ask(
        f"In {place} the temperature was ${night}$ °C at night and ${day}$ °C at noon. By how much did it rise?",
        day - night,
        [abs(day + night), day, -night, day - night + 1],
        f"The rise is ${day} - ({night})$.",
        f"${day} + {-night} = {day - night}$ °C.",
        check=len(range(night, day)),
        show="{} °C",
    )


@skills.add("integers_between", EITHER, MEDIUM, "understand")
def integers_between(r: Dice) -> WorkedQuestion:
    low, high = -r(4, 9), r(-1, 4)
    return ask(
        f"How many integers lie between ${low}$ and ${high}$, not counting these two?",
        high - low - 1,
        [high - low, high - low + 1, high - low - 2],
        f"They are {commas(f'${n}$' for n in range(low + 1, high))}.",
        f"That is {high - low - 1} integers.",
        check=sum(low < n < high for n in range(-20, 20)),
    )


@skills.add("a_long_sum", SHORT, MEDIUM)
def a_long_sum(r: Dice) -> WorkedQuestion:
    a, b, c, d = (r(12, 90) for _ in range(4))
    asked = f"({-a}) + {b} - ({-c}) - {d}"
    return written(
        f"Find ${asked}$.",
        b + c - a - d,
        f"As additions, it is $({-a}) + {b} + {c} + ({-d})$.",
        f"The positive terms make ${b + c}$, and the negative ones ${-a - d}$.",
        f"${b + c} - {a + d} = {b + c - a - d}$.",
        check=value(asked),
    )


@skills.add("above_and_below_the_sea", SHORT, HARD)
def above_and_below_the_sea(r: Dice) -> WorkedQuestion:
    bird, deep, rise = r(20, 90, 5), r(120, 300, 10), r(30, 100, 5)
    return written(
        f"A gull flies {bird} m above the sea. Straight below it, a submarine is {deep} m under the surface, and then "
        f"rises {rise} m. Write the submarine's first and new positions as integers, and find how far it now is from "
        "the gull.",
        (-deep, rise - deep, bird + deep - rise),
        f"Below sea level is negative: ${-deep}$ m.",
        f"${-deep} + {rise} = {rise - deep}$ m.",
        f"${bird} - ({rise - deep}) = {bird + deep - rise}$ m.",
        check=lambda first, new, gap: first + deep == 0 and new - first == rise and new + gap == bird,
        show="${}$ m, ${}$ m; {} m",
    )


@skills.add("bank_balance", LONG, MEDIUM)
def bank_balance(r: Dice) -> WorkedQuestion:
    start, out, back, again, goal = (
        r(200, 600, 50),
        r(700, 1200, 50),
        r(100, 400, 50),
        r(150, 450, 50),
        r(300, 900, 100),
    )
    first, second, third = start - out, start - out + back, start - out + back - again
    need(second < 0, back != again)
    return written(
        f"A trader's bank lets her balance go below zero. She starts with ₹{start}. She pays out ₹{out} on Monday, "
        f"puts in ₹{back} on Tuesday and pays out ₹{again} on Wednesday.\n(a) Find her balance after each day, as an "
        "integer.\n(b) After which day is it the lowest?\n(c) How much must she then put in on Thursday to have "
        f"₹{goal}?",
        (first, second, third, goal - third),
        f"(a) Monday: ${start} - {out} = {first}$.",
        f"Tuesday: ${first} + {back} = {second}$.",
        f"Wednesday: ${second} - {again} = {third}$.",
        f"(b) After {'Monday' if first < third else 'Wednesday'}.",
        f"(c) ${goal} - ({third}) = {goal - third}$.",
        check=lambda *found: [start, *found[:3], goal] == list(accumulate([start, -out, back, -again, found[3]])),
        show="(a) ${}$, ${}$ and ${}$ (c) ₹{}",
    )
