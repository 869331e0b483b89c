"""Lakhs, crores and millions: place value, rounding and estimating."""

from papers.authoring.checks import near
from papers.authoring.family import EASY, HARD, LONG, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import grouped
from papers.authoring.skills import EITHER, FACT, WORDS, Skills, ask

skills = Skills()


@skills.add("place_value", FACT, EASY, "remember")
def place_value(r: Dice) -> WorkedQuestion:
    digits, place = r.sample(range(1, 10), 7), r(3, 6)
    number, digit = int("".join(map(str, digits))), digits[6 - place]
    return ask(
        f"In {grouped(number)}, the place value of the digit {digit} is _____.",
        grouped(digit * 10**place),
        [grouped(digit * 10**power) for power in (place - 1, place + 1, place - 2)],
        f"It has {place} digits to its right.",
        check=grouped(number % 10 ** (place + 1) - number % 10**place),
        show=WORDS,
    )


@skills.add("number_from_words", FACT, EASY, "understand")
def number_from_words(r: Dice) -> WorkedQuestion:
    lakhs, thousands, ones = r(11, 99), r(2, 9), r(11, 99)
    found = lakhs * 100_000 + thousands * 1000 + ones
    return ask(
        f"In figures, {lakhs} lakh, {thousands} thousand and {ones} is _____.",
        grouped(found),
        [
            grouped(int(text))
            for text in (f"{lakhs}{thousands}0{ones}", f"{lakhs}{thousands}00{ones}", f"{lakhs}0{thousands}{ones}0")
        ],
        "Zeroes hold the empty places.",
        check=grouped(int(f"{lakhs}{thousands:02}{ones:03}")),
        show=WORDS,
    )


@skills.add("millions_to_lakhs", FACT, MEDIUM, "understand")
def millions_to_lakhs(r: Dice) -> WorkedQuestion:
    n, (large, small, times, sizes) = (
        r(2, 45),
        r.pick(
            ("million", "lakh", 10, (6, 5)),
            ("crore", "million", 10, (7, 6)),
            ("billion", "crore", 100, (9, 7)),
            ("crore", "lakh", 100, (7, 5)),
        ),
    )
    return ask(
        f"{n} {large} is the same as _____ {small}.",
        n * times,
        [n * k for k in (1, 10, 100, 1000)],
        f"One {large} is {times} {small}.",
        check=n * 10 ** sizes[0] / 10 ** sizes[1],
    )


@skills.add("rounding", FACT, EASY, "understand")
def rounding(r: Dice) -> WorkedQuestion:
    number, (name, size) = (
        r(1_200_000, 9_800_000),
        r.pick(("thousand", 1000), ("ten thousand", 10_000), ("lakh", 100_000)),
    )
    found = (number + size // 2) // size * size
    need(number % size != size // 2)
    return ask(
        f"To the nearest {name}, {grouped(number)} is _____.",
        grouped(found),
        [grouped(n) for n in (found + size, found - size, round(number, 2 - len(str(size))), found + 2 * size)],
        f"It lies between {grouped(number // size * size)} and {grouped(number // size * size + size)}. Take the "
        "nearer.",
        check=grouped(round(number, 1 - len(str(size)))),
        show=WORDS,
    )


@skills.add("quick_product", EITHER, MEDIUM)
def quick_product(r: Dice) -> WorkedQuestion:
    (by, whole, part), k = r.pick((25, 100, 4), (125, 1000, 8), (50, 100, 2), (250, 1000, 4)), r(11, 48)
    return ask(
        f"Find ${k * part} × {by}$ by a quick method.",
        k * whole,
        [k * whole * 10, k * whole // 10, k * whole // 2],
        f"${by} = {whole} ÷ {part}$, and ${k * part} ÷ {part} = {k}$.",
        f"${k} × {whole} = {k * whole}$.",
        check=k * part * by,
    )


@skills.add("bundles_of_notes", EITHER, EASY)
def bundles_of_notes(r: Dice) -> WorkedQuestion:
    lakhs, note = r(2, 9), r.pick(100, 200, 500)
    found = lakhs * 100_000 // note
    return ask(
        f"How many notes of ₹{note} make ₹{lakhs} lakh?",
        found,
        [found * 10, found // 10, found * 100],
        f"₹{lakhs} lakh is ₹{grouped(lakhs * 100_000)}.",
        f"${lakhs * 100_000} ÷ {note} = {found}$.",
        check=lambda v: v * note == lakhs * 10**5,
    )


@skills.add("short_of_a_round_number", EITHER, EASY)
def short_of_a_round_number(r: Dice) -> WorkedQuestion:
    people, lakhs = r(210_000, 890_000), 10
    found = lakhs * 100_000 - people
    return ask(
        f"A town has {grouped(people)} people. How many more would make {lakhs} lakh?",
        grouped(found),
        [grouped(n) for n in (found + 100_000, found + 1000, found - 10_000)],
        "10 lakh is 10,00,000.",
        f"${lakhs * 100_000} - {people} = {found}$.",
        check=lambda text: int(text.replace(",", "")) + people == 10**6,
        show=WORDS,
    )


@skills.add("estimate_and_check", SHORT, MEDIUM)
def estimate_and_check(r: Dice) -> WorkedQuestion:
    a, b = r(310_000, 890_000), r(110_000, 490_000)
    x, y = round(a, -5), round(b, -5)
    need(a % 50_000, b % 50_000)
    return written(
        f"Two districts have {grouped(a)} and {grouped(b)} voters. Estimate the total by rounding each to the nearest "
        "lakh. Then find the exact total, and how far off the estimate is.",
        (grouped(x + y), grouped(a + b), abs(a + b - x - y)),
        f"The estimate is {x // 100_000} lakh + {y // 100_000} lakh = {(x + y) // 100_000} lakh.",
        f"${a} + {b} = {a + b}$.",
        f"They differ by {grouped(abs(a + b - x - y))}.",
        check=(
            grouped(guess := sum((n + 50_000) // 100_000 for n in (a, b)) * 100_000),
            grouped(b + a),
            abs(guess - a - b),
        ),
        show="{}; {}; off by {}",
    )


@skills.add("can_it_be_done", SHORT, HARD, "analyse")
def can_it_be_done(r: Dice) -> WorkedQuestion:
    each, buses, lakhs = r(40, 60, 5), r(12, 48, 4) * 100, r(1, 3)
    seats = each * buses
    need(seats != lakhs * 100_000)
    return written(
        f"A city has {grouped(buses)} buses, and each holds {each} people. Can they carry {lakhs} lakh people at one "
        "time? How many places are spare, or short?",
        ("Yes" if seats > lakhs * 100_000 else "No", abs(seats - lakhs * 100_000)),
        f"They hold ${buses} × {each} = {seats}$ people.",
        f"{lakhs} lakh is {grouped(lakhs * 100_000)}.",
        f"The difference is {grouped(abs(seats - lakhs * 100_000))}.",
        check=lambda fits, gap: near((lakhs * 10**5 + (gap if fits == "Yes" else -gap)) / each, buses),
        show="{}; by {} places",
    )


@skills.add("output_of_a_factory", LONG, MEDIUM)
def output_of_a_factory(r: Dice) -> WorkedQuestion:
    daily, days, box = r(2250, 4750, 250), r(280, 320, 20), r.pick(50, 100, 250)
    made, target = daily * days, 2_000_000
    return written(
        f"A factory makes {grouped(daily)} pencils a day, and works {days} days a year.\n(a) How many pencils does it "
        "make in a year? Write the number with commas in both the Indian and the international way.\n(b) How many "
        f"boxes of {box} do they fill?\n(c) How far is the year's output short of 2 million?",
        (made, made // box, target - made),
        f"(a) ${daily} × {days} = {made}$.",
        f"Indian: {grouped(made)}. International: {made:,}.",
        f"(b) ${made} ÷ {box} = {made // box}$.",
        "(c) 2 million is 20,00,000.",
        f"${target} - {made} = {target - made}$.",
        check=lambda m, b, short: m == sum([daily] * days) == b * box and m + short == 2 * 10**6,
        show="(a) {} (b) {} (c) {}",
    )
