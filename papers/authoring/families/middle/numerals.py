"""Other ways of writing numbers: Roman, Egyptian, and bases other than ten."""

from itertools import pairwise

from papers.authoring.family import EASY, HARD, LONG, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import around
from papers.authoring.skills import EITHER, FACT, WORDS, Skills, ask

skills = Skills()
ROMAN = {
    "M": 1000,
    "CM": 900,
    "D": 500,
    "CD": 400,
    "C": 100,
    "XC": 90,
    "L": 50,
    "XL": 40,
    "X": 10,
    "IX": 9,
    "V": 5,
    "IV": 4,
    "I": 1,
}


def _roman(number: int) -> str:
    found = ""
    for sign, size in ROMAN.items():
        times, number = divmod(number, size)
        found += sign * times
    return found


def _read(numeral: str) -> int:
    sizes = [ROMAN[sign] for sign in numeral]
    return sum(-size if size < after else size for size, after in pairwise([*sizes, 0]))


def _in_base(number: int, base: int) -> str:
    return (_in_base(number // base, base) if number >= base else "") + str(number % base)


@skills.add("reading_roman_numerals", FACT, EASY, "remember")
def reading_roman_numerals(r: Dice) -> WorkedQuestion:
    n = 100 * r(0, 14) + r.pick(40, 60, 90, 70) + r.pick(4, 6, 9, 7)
    return ask(
        f"The Roman numeral {_roman(n)} stands for _____.",
        n,
        [n + 20, n + 2, n - 20, n - 2],
        f"{_roman(n - n % 10)} is {n - n % 10}, and {_roman(n % 10)} is {n % 10}.",
        check=_read(_roman(n)),
    )


@skills.add("writing_roman_numerals", FACT, EASY, "understand")
def writing_roman_numerals(r: Dice) -> WorkedQuestion:
    n = r(140, 2900)
    need(n % 10)
    return ask(
        f"In Roman numerals, {n} is _____.",
        _roman(n),
        [_roman(other) for other in (n + 20, n - 100, n + 2)],
        f"{n - n % 100} is {_roman(n - n % 100)}, and {n % 100} is {_roman(n % 100)}.",
        check=lambda numeral: _read(numeral) == n,
        show=WORDS,
    )


@skills.add("landmark_numbers", FACT, EASY, "understand")
def landmark_numbers(r: Dice) -> WorkedQuestion:
    base = r(3, 9)
    return ask(
        f"In base {base}, the landmark numbers begin 1, {base}, {base * base}. The next is _____.",
        base**3,
        [3 * base, 2 * base * base - base, base**4, base * base + base],
        f"Each is {base} times the one before.",
        check=int("1000", base),
    )


@skills.add("counting_egyptian_symbols", FACT, MEDIUM, "understand")
def counting_egyptian_symbols(r: Dice) -> WorkedQuestion:
    n = r(1111, 4666)
    found = sum(map(int, str(n)))
    return ask(
        "The Egyptians had a symbol for each power of 10, and repeated it as often as needed. The least number of "
        f"symbols that writes {n} is _____.",
        found,
        [4, *around(found)],
        f"${' + '.join(str(n))} = {found}$.",
        check=n - 9 * (n // 10 + n // 100 + n // 1000),
    )


@skills.add("from_base_sixty", EITHER, MEDIUM)
def from_base_sixty(r: Dice) -> WorkedQuestion:
    a, b, c = r(1, 3), r(2, 25), r(5, 50)
    found = 3600 * a + 60 * b + c
    return ask(
        f"A Mesopotamian numeral, in base 60, has {a}, {b} and {c} in its three places, from the highest to the ones. "
        "What number is it?",
        found,
        [100 * a + 10 * b + c, 600 * a + 60 * b + c, 60 * (a + b) + c],
        "The places are worth 3600, 60 and 1.",
        f"${a} × 3600 + {b} × 60 + {c} = {found}$.",
        check=(a * 60 + b) * 60 + c,
    )


@skills.add("from_another_base", EITHER, EASY)
def from_another_base(r: Dice) -> WorkedQuestion:
    base = r.pick(4, 5, 7, 8)
    n = r(base * base + 1, base**3 - 1)
    a, b, c = map(int, _in_base(n, base))
    return ask(
        f"A number is written {a}{b}{c} in a place value system of base {base}. Write it in base 10.",
        n,
        [a + b + c, base * (a + b + c), *around(n, base)],
        f"The places are worth {base * base}, {base} and 1.",
        f"${a} × {base * base} + {b} × {base} + {c} = {n}$.",
        check=int(f"{a}{b}{c}", base),
    )


@skills.add("adding_roman_numerals", EITHER, MEDIUM)
def adding_roman_numerals(r: Dice) -> WorkedQuestion:
    a, b = r(26, 190), r(24, 98)
    return ask(
        f"Add {_roman(a)} and {_roman(b)}, and give the sum in Roman numerals.",
        _roman(a + b),
        [_roman(a + b + off) for off in (10, -10, 2)],
        f"They are {a} and {b}.",
        f"${a} + {b} = {a + b}$, which is {_roman(a + b)}.",
        check=lambda numeral: _read(numeral) == _read(_roman(a)) + _read(_roman(b)),
        show=WORDS,
    )


@skills.add("into_base_five", SHORT, MEDIUM)
def into_base_five(r: Dice) -> WorkedQuestion:
    n = r(130, 600)
    a, b, c, d = map(int, _in_base(n, 5))
    return written(
        f"Group {n} into the landmark numbers of base 5, using as few as you can. Then write it as a place value "
        "numeral of base 5.",
        f"{a}{b}{c}{d}",
        "The landmark numbers are 125, 25, 5 and 1.",
        f"${n} = {a} × 125 + {b} × 25 + {c} × 5 + {d}$.",
        f"So it is written {a}{b}{c}{d}.",
        check=lambda v: int(str(int(v)), 5) == n,
    )


@skills.add("seconds_in_base_sixty", SHORT, HARD)
def seconds_in_base_sixty(r: Dice) -> WorkedQuestion:
    a, b, c = r(1, 4), r(3, 55), r(3, 55)
    n = 3600 * a + 60 * b + c
    return written(
        f"Write {n} in base 60, by giving the number in each place. What does this tell you about {n} seconds?",
        (a, b, c),
        f"${n} = {a} × 3600 + {n % 3600}$.",
        f"${n % 3600} = {b} × 60 + {c}$.",
        "Time is counted in sixties, so the places are hours, minutes and seconds.",
        check=(*divmod(n // 60, 60), n % 60),
        show="{} h {} min {} s",
    )


@skills.add("one_number_four_ways", LONG, MEDIUM, "analyse")
def one_number_four_ways(r: Dice) -> WorkedQuestion:
    n = r(66, 120)
    need(n % 10)
    return written(
        f"Write {n} (a) in Roman numerals, (b) in base 5 and (c) in base 2.\n(d) Explain why a place value system "
        "needs a symbol for zero, while the Roman system does not.",
        (_roman(n), _in_base(n, 5), _in_base(n, 2)),
        f"(a) {_roman(n)}",
        f"(b) ${n} = {n // 25} × 25 + {n // 5 % 5} × 5 + {n % 5}$, so it is {_in_base(n, 5)}.",
        f"(c) ${n} = {' + '.join(str(2**k) for k in range(6, -1, -1) if n >> k & 1)}$, so it is {_in_base(n, 2)}.",
        "(d) A digit's worth depends on its place, so an empty place has to be shown.",
        "A Roman symbol has its own worth, and is just left out when it is not needed.",
        check=lambda roman, five, two: _read(roman) == int(str(int(five)), 5) == int(str(int(two)), 2) == n,
        show="(a) {} (b) {} (c) {}",
    )
