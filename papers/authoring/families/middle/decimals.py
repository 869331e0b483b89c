"""Tenths, hundredths and thousandths: reading, ordering, adding and subtracting."""

from fractions import Fraction as F

from papers.authoring.checks import near
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import commas, dec, ends, ordinal
from papers.authoring.skills import EITHER, FACT, METRES, Skills, ask
from papers.diagrams.number_line import NumberLine

skills = Skills()


@skills.add("decimal_from_places", FACT, EASY, "understand")
def decimal_from_places(r: Dice) -> WorkedQuestion:
    a, b, c = r(2, 40), r(1, 9), r(1, 9)
    return ask(
        f"As a decimal, ${a} + {b}/10 + {c}/1000$ is _____.",
        f"{a}.{b}0{c}",
        [f"{a}.{b}{c}", f"{a}.0{b}{c}", f"{a}.{b}00{c}"],
        "There are no hundredths, so a 0 holds that place.",
        check=a + F(b, 10) + F(c, 1000),
    )


@skills.add("greatest_decimal", MCQ, EASY, "understand")
def greatest_decimal(r: Dice) -> WorkedQuestion:
    whole, (b, a) = r(0, 9), r.distinct(2, 1, 9)
    wrong = [f"{whole}.{b}{a}", f"{whole}.0{a}{b}", f"{whole}.{b}{a}9"]
    return ask(
        "Which of these decimals is the greatest?",
        f"{whole}.{a}",
        wrong,
        "The whole parts are equal, so compare the tenths.",
        check=max(map(float, [f"{whole}.{a}", *wrong])),
    )


@skills.add("to_a_larger_unit", FACT, MEDIUM)
def to_a_larger_unit(r: Dice) -> WorkedQuestion:
    (small, large, size), n = (
        r.pick(("cm", "m", 100), ("g", "kg", 1000), ("mm", "cm", 10), ("m", "km", 1000), ("mL", "L", 1000)),
        r(12, 98),
    )
    return ask(
        f"{n} {small} is the same as _____ {large}.",
        dec(F(n, size)),
        [dec(F(n, k)) for k in (10, 100, 1000, 10_000)],
        f"1 {large} is {size} {small}, so divide by {size}.",
        check=lambda v: near(v * size, n),
    )


@skills.add("decimal_on_a_line", MCQ, MEDIUM, "understand")
def decimal_on_a_line(r: Dice) -> WorkedQuestion:
    tenths, k = r(11, 89), r(1, 9)
    found = F(10 * tenths + k, 100)
    return ask(
        "Which decimal does P mark in the figure?",
        dec(found),
        [dec(F(tenths + k, 10)), dec(F(100 * tenths + k, 1000)), dec(found + F(1, 100)), dec(found - F(1, 100))],
        f"Each small gap is 0.01, and P is at mark {k} after {dec(F(tenths, 10))}.",
        check=tenths / 10 + k * 0.1 / 10,
        figure=NumberLine(start=tenths / 10, end=(tenths + 1) / 10, gaps=10, numbered=10, points={"P": float(found)}),
        spoken=(
            f"A number line from {dec(F(tenths, 10))} to {dec(F(tenths + 1, 10))} is cut into ten equal parts. Which "
            f"decimal is at the end of the {ordinal(k)} part?"
        ),
    )


@skills.add("adding_decimals", EITHER, EASY)
def adding_decimals(r: Dice) -> WorkedQuestion:
    a, b = F(r(21, 199), 10), F(r(101, 999), 100)
    need(a.denominator > 1, not ends(b, 1))
    return ask(
        f"Find ${dec(a)} + {dec(b)}$.",
        dec(a + b),
        [dec(a / 10 + b), dec(a + b - 1), dec(a + b + F(1, 10))],
        f"With the points in line, ${dec(a)}0 + {dec(b)} = {dec(a + b)}$.",
        check=float(a) + float(b),
    )


@skills.add("cloth_left", EITHER, EASY)
def cloth_left(r: Dice) -> WorkedQuestion:
    whole, cut = r(6, 15), F(r(125, 495, 10), 100)
    return ask(
        f"A tailor cuts {dec(cut)} m from {whole} m of cloth. How much is left?",
        dec(whole - cut),
        [dec(whole - int(cut) + cut % 1), dec(whole - cut + 1), dec(whole - cut + F(1, 10))],
        f"Write {whole} as {whole}.00.",
        f"${whole}.00 - {dec(cut)} = {dec(whole - cut)}$ m.",
        check=lambda v: near(v + cut, whole),
        show=METRES,
    )


@skills.add("decimal_sequence", EITHER, MEDIUM, "analyse")
def decimal_sequence(r: Dice) -> WorkedQuestion:
    start, step = F(r(31, 89), 10), F(r.pick(15, 25, 35, 45), 100)
    t = [start + k * step for k in range(5)]
    return ask(
        f"Find the next number: {commas(map(dec, t[:4]))}, …",
        dec(t[4]),
        [dec(t[4] + F(1, 10)), dec(t[3] + step / 10), dec(t[4] + step)],
        f"Each is {dec(step)} more than the last.",
        f"${dec(t[3])} + {dec(step)} = {dec(t[4])}$.",
        check=2 * float(t[3]) - float(t[2]),
    )


@skills.add("decimals_as_fractions", SHORT, MEDIUM)
def decimals_as_fractions(r: Dice) -> WorkedQuestion:
    found = F(r(1, 39), r.pick(4, 5, 20, 25, 50))
    need(found.denominator > 2)
    return written(
        f"Write {dec(found)} as a fraction in its lowest terms.",
        found,
        f"${dec(found)} = {found * 100}/100$.",
        check=float(dec(found)),
    )


@skills.add("ordering_lengths", SHORT, HARD, "analyse")
def ordering_lengths(r: Dice) -> WorkedQuestion:
    metres, cm, mm = F(r(11, 19), 10), r(105, 195), r(1050, 1950, 10)
    lengths = sorted([metres, F(cm, 100), F(mm, 1000)])
    need(len(set(lengths)) == 3)
    return written(
        f"Three sticks are {dec(metres)} m, {cm} cm and {mm} mm long. Write the lengths in metres, in ascending "
        "order. How much longer is the longest than the shortest?",
        dec(lengths[2] - lengths[0]),
        f"{cm} cm is {dec(F(cm, 100))} m, and {mm} mm is {dec(F(mm, 1000))} m.",
        f"${' < '.join(map(dec, lengths))}$.",
        f"${dec(lengths[2])} - {dec(lengths[0])} = {dec(lengths[2] - lengths[0])}$ m.",
        check=(max(in_mm := (int(metres * 1000), cm * 10, mm)) - min(in_mm)) / 1000,
        show=METRES,
    )


@skills.add("bag_of_vegetables", LONG, MEDIUM)
def bag_of_vegetables(r: Dice) -> WorkedQuestion:
    kg, g, beans, onions = r(2, 4), r(25, 95, 10), r(250, 850, 100), F(r(11, 29, 2), 10)
    a, b = kg + F(g, 1000), F(beans, 1000)
    total = a + b + onions
    return written(
        f"{r.name()} buys {kg} kg {g} g of potatoes, {beans} g of beans and {dec(onions)} kg of onions.\n(a) Write "
        "the first two weights in kilograms, as decimals.\n(b) Find the total weight.\n(c) How much heavier are the "
        "onions than the beans?\n(d) The bag can carry 10 kg. How much more can go in it?",
        (dec(total), dec(onions - b), dec(10 - total)),
        f"(a) The potatoes weigh {dec(a)} kg.",
        f"The beans weigh {dec(b)} kg.",
        f"(b) ${dec(a)} + {dec(b)} + {dec(onions)} = {dec(total)}$ kg.",
        f"(c) ${dec(onions)} - {dec(b)} = {dec(onions - b)}$ kg.",
        f"(d) $10 - {dec(total)} = {dec(10 - total)}$ kg.",
        check=(
            (grams := 1000 * kg + g + beans + onions * 1000) / 1000,
            (onions * 1000 - beans) / 1000,
            (10_000 - grams) / 1000,
        ),
        show="(b) {} kg (c) {} kg (d) {} kg",
    )
