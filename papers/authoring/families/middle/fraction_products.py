"""Multiplying and dividing fractions."""

from fractions import Fraction as F

from papers.authoring.checks import area_of, least, near
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.notation import value
from papers.authoring.numbers import around
from papers.authoring.sketches import rectangle
from papers.authoring.skills import EITHER, FACT, SQ_M, Skills, ask

skills = Skills()


def _proper(r: Dice) -> F:
    found = F(r(2, 9), r(3, 12))
    need(found < 1, found.numerator > 1)
    return found


@skills.add("fraction_of_a_quantity", FACT, EASY)
def fraction_of_a_quantity(r: Dice) -> WorkedQuestion:
    part, (whole, size, small) = (
        _proper(r),
        r.pick(
            ("an hour", 60, "minutes"),
            ("a day", 24, "hours"),
            ("a kilogram", 1000, "grams"),
            ("a metre", 100, "centimetres"),
        ),
    )
    need(size % part.denominator == 0)
    one = size // part.denominator
    return ask(
        f"In ${part}$ of {whole} there are _____ {small}.",
        part * size,
        [one, size - part * size, *around(part * size, one)],
        f"${part} × {size} = {part * size}$.",
        check=sum([one] * part.numerator),
    )


@skills.add("reciprocal", FACT, EASY, "remember")
def reciprocal(r: Dice) -> WorkedQuestion:
    whole, part = r(1, 5), _proper(r)
    return ask(
        f"The reciprocal of the mixed number ${whole} {part}$ is _____.",
        1 / (whole + part),
        [whole + part, whole + 1 / part, 1 / part, part / whole],
        f"It is ${whole + part}$, which is turned upside down.",
        check=lambda v: near(v * (whole + float(part)), 1),
    )


@skills.add("how_many_parts", FACT, EASY, "understand")
def how_many_parts(r: Dice) -> WorkedQuestion:
    n, below = r(3, 12), r(3, 8)
    return ask(
        f"A rope {n} m long can be cut into _____ pieces of $1/{below}$ m.",
        n * below,
        [F(n, below), n + below, F(below, n), n * below - below],
        f"${n} ÷ 1/{below} = {n} × {below} = {n * below}$.",
        check=least(lambda k: F(k, below) >= n),
    )


@skills.add("size_of_a_product", MCQ, MEDIUM, "analyse")
def size_of_a_product(r: Dice) -> WorkedQuestion:
    n, part = r(12, 90), _proper(r)
    return ask(
        f"Which of these is greater than {n}?",
        f"{n} ÷ {part}",
        [f"{n} × {part}", f"{n} ÷ {1 / part}", f"{part} ÷ {n}", f"{n} - {part}"],
        "Dividing by a number between 0 and 1 makes a positive number greater.",
        check=lambda v: v > n,
    )


@skills.add("multiplying_fractions", EITHER, EASY)
def multiplying_fractions(r: Dice) -> WorkedQuestion:
    a, b = _proper(r), _proper(r)
    need((a * b).denominator < a.denominator * b.denominator)
    return ask(
        f"Find ${a} × {b}$, in its lowest terms.",
        a * b,
        [a / b, a + b, F(a.numerator + b.numerator, a.denominator + b.denominator), 1 / (a * b)],
        f"${a} × {b} = {a.numerator * b.numerator}/{a.denominator * b.denominator} = {a * b}$.",
        check=float(a) * float(b),
    )


@skills.add("dividing_fractions", EITHER, MEDIUM)
def dividing_fractions(r: Dice) -> WorkedQuestion:
    a, b = _proper(r), _proper(r)
    return ask(
        f"Find ${a} ÷ {b}$.",
        a / b,
        [a * b, b / a, 1 / (a * b)],
        f"Multiply by the reciprocal: ${a} × {1 / b}$.",
        f"That is ${a / b}$.",
        check=lambda v: near(v * b, a),
    )


@skills.add("whole_from_a_part", EITHER, MEDIUM)
def whole_from_a_part(r: Dice) -> WorkedQuestion:
    part, k = _proper(r), r(4, 9)
    some, whole = part.numerator * k, part.denominator * k
    return ask(
        f"In a club, {some} members play chess. They are ${part}$ of all the members. How many members has the club?",
        whole,
        [whole - some, whole + some, some * part.denominator, whole + k],
        f"The whole is ${some} ÷ {part}$.",
        f"${some} × {1 / part} = {whole}$.",
        check=lambda v: v * part == some,
    )


@skills.add("area_with_mixed_numbers", SHORT, MEDIUM)
def area_with_mixed_numbers(r: Dice) -> WorkedQuestion:
    m, n, a, b = r(3, 7), r(1, 2), F(r(1, 3, 2), r.pick(4, 2)), F(r(1, 2), r.pick(3, 5))
    need(a < 1)
    found = (m + a) * (n + b)
    return written(
        f"A rectangular mat is ${m} {a}$ m long and ${n} {b}$ m wide. Find its area.",
        found,
        f"The sides are ${m + a}$ m and ${n + b}$ m.",
        f"The area is ${m + a} × {n + b}$.",
        f"That is ${found}$ m².",
        check=area_of(rectangle(m + a, n + b)),
        show=SQ_M,
    )


@skills.add("part_of_the_rest", SHORT, HARD, "analyse")
def part_of_the_rest(r: Dice) -> WorkedQuestion:
    a, b, k = F(1, r(3, 5)), _proper(r), r(4, 12)
    pages = a.denominator * b.denominator * k
    need(100 < pages < 400)
    rest = pages * (1 - a)
    return written(
        f"{r.name()} reads ${a}$ of a book of {pages} pages on Saturday, and ${b}$ of the remaining pages on Sunday. "
        "How many pages are still unread?",
        rest * (1 - b),
        f"After Saturday, ${pages} - {pages * a} = {rest}$ pages remain.",
        f"On Sunday, ${b} × {rest} = {rest * b}$ are read.",
        f"${rest} - {rest * b} = {rest * (1 - b)}$.",
        check=value(f"{pages}(1 - {a})(1 - {b})"),
        show="{} pages",
    )


@skills.add("milk_at_a_dairy", LONG, MEDIUM)
def milk_at_a_dairy(r: Dice) -> WorkedQuestion:
    litres, sold, bottle, price = r(60, 180, 30), F(r(2, 3), 5), F(r.pick(2, 3), 4), r(50, 70, 10)
    left = litres * (1 - sold)
    return written(
        f"A dairy has {litres} litres of milk. It sells ${sold}$ of it at ₹{price} a litre, and pours the rest into "
        f"bottles of ${bottle}$ litre.\n(a) How much money does the sale bring?\n(b) How many bottles are filled?\n"
        "(c) What fraction of all the milk is in one bottle?",
        (litres * sold * price, left / bottle, bottle / litres),
        f"(a) It sells ${sold} × {litres} = {litres * sold}$ litres.",
        f"${litres * sold} × {price} = {litres * sold * price}$ rupees.",
        f"(b) {left} litres are left.",
        f"${left} ÷ {bottle} = {left} × {1 / bottle} = {left / bottle}$.",
        f"(c) ${bottle} ÷ {litres} = {bottle / litres}$.",
        check=lambda money, n, part: near(money / price + n * bottle, litres) and near(part * n, 1 - sold),
        show="(a) ₹{} (b) {} (c) ${}$",
    )
