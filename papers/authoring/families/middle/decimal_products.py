"""Multiplying and dividing decimals."""

from fractions import Fraction as F

from papers.authoring.checks import near
from papers.authoring.family import EASY, HARD, LONG, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import dec, ends
from papers.authoring.skills import EITHER, FACT, Skills, ask

skills = Skills()


def _slips(found: F) -> list[str]:
    """With the point in the wrong place."""
    return [dec(found * shift) for shift in (F(10), F(1, 10), F(100), F(1000)) if ends(found * shift, 4)]


@skills.add("times_a_power_of_ten", FACT, EASY, "remember")
def times_a_power_of_ten(r: Dice) -> WorkedQuestion:
    a, by = F(r(1001, 9999, 2), 1000), r.pick(10, 100)
    return ask(
        f"The value of ${dec(a)} × {by}$ is _____.",
        dec(a * by),
        _slips(a * by),
        f"The point moves to the right by as many places as {by} has zeroes.",
        check=float(a) * by,
    )


@skills.add("divided_by_a_power_of_ten", FACT, EASY, "remember")
def divided_by_a_power_of_ten(r: Dice) -> WorkedQuestion:
    a, by = F(r(101, 999, 2), 10), r.pick(10, 100)
    return ask(
        f"The value of ${dec(a)} ÷ {by}$ is _____.",
        dec(a / by),
        _slips(a / by),
        f"The point moves to the left by as many places as {by} has zeroes.",
        check=lambda v: near(v * by, a),
    )


@skills.add("placing_the_point", FACT, MEDIUM, "understand")
def placing_the_point(r: Dice) -> WorkedQuestion:
    a, b = r(113, 487, 2), r(13, 47, 2)
    found = F(a * b, 1000)
    return ask(
        f"Given that ${a} × {b} = {a * b}$, the value of ${dec(F(a, 100))} × {dec(F(b, 10))}$ is _____.",
        dec(found),
        _slips(found),
        "The factors have three decimal places between them.",
        check=(a / 100) * (b / 10),
    )


@skills.add("fraction_as_a_decimal", FACT, EASY, "understand")
def fraction_as_a_decimal(r: Dice) -> WorkedQuestion:
    part = F(r(1, 19, 2), r.pick(4, 8, 20, 25))
    need(part.denominator > 2)
    return ask(
        f"As a decimal, ${part}$ is _____.",
        dec(part),
        [f"{part.numerator}.{part.denominator}", *_slips(part)],
        f"${part.numerator} ÷ {part.denominator} = {dec(part)}$.",
        check=part.numerator / part.denominator,
    )


@skills.add("product_of_decimals", EITHER, EASY)
def product_of_decimals(r: Dice) -> WorkedQuestion:
    a, b = r(12, 98), r(2, 9)
    need(a % 10)
    found = F(a * b, 100)
    return ask(
        f"Find ${dec(F(a, 10))} × 0.{b}$.",
        dec(found),
        _slips(found),
        f"${a} × {b} = {a * b}$, and two decimal places give {dec(found)}.",
        check=(a / 10) * (b / 10),
    )


@skills.add("dividing_by_a_decimal", EITHER, MEDIUM)
def dividing_by_a_decimal(r: Dice) -> WorkedQuestion:
    by, found = F(r(12, 48), 100), F(r(3, 40))
    need(not ends(by, 1))
    return ask(
        f"Find ${dec(by * found)} ÷ {dec(by)}$.",
        found,
        _slips(found),
        f"Multiply both numbers by 100: ${by * found * 100} ÷ {by * 100}$.",
        f"That is {found}.",
        check=lambda v: near(v * float(by), by * found),
    )


@skills.add("equal_bottles", EITHER, MEDIUM)
def equal_bottles(r: Dice) -> WorkedQuestion:
    each, n = F(r(105, 295, 10), 100), r(4, 9)
    return ask(
        f"{dec(each * n)} litres of oil fill {n} equal cans. How much is in each can?",
        dec(each),
        _slips(each),
        f"Each has ${dec(each * n)} ÷ {n}$ litres.",
        f"That is {dec(each)} litres.",
        check=lambda v: near(sum([v] * n), each * n),
        show="{} litres",
    )


@skills.add("distance_on_a_litre", SHORT, MEDIUM)
def distance_on_a_litre(r: Dice) -> WorkedQuestion:
    rate, used, more = F(r(125, 225, 10), 10), r(4, 8), F(r(25, 95, 10), 10)
    return written(
        f"A car goes {dec(rate * used)} km on {used} litres of petrol. How far will it go on {dec(more)} litres?",
        dec(rate * more),
        f"On one litre it goes ${dec(rate * used)} ÷ {used} = {dec(rate)}$ km.",
        f"On {dec(more)} litres it goes ${dec(rate)} × {dec(more)}$ km.",
        f"That is {dec(rate * more)} km.",
        check=lambda v: near(v / (rate * used), more / used),
        show="{} km",
    )


@skills.add("pieces_from_a_roll", SHORT, HARD)
def pieces_from_a_roll(r: Dice) -> WorkedQuestion:
    piece, n, left = F(r(12, 28, 2), 10), r(11, 24), F(r(1, 9), 10)
    roll = piece * n + left
    return written(
        f"A shirt needs {dec(piece)} m of cloth. How many shirts can be cut from a roll of {dec(roll)} m, and how "
        "much cloth is left?",
        (n, dec(left)),
        f"${dec(roll)} ÷ {dec(piece)} = {roll * 10} ÷ {piece * 10}$, which is between {n} and {n + 1}.",
        f"{n} shirts use ${n} × {dec(piece)} = {dec(piece * n)}$ m.",
        f"${dec(roll)} - {dec(piece * n)} = {dec(left)}$ m.",
        check=divmod(roll, piece),
        show="{} shirts; {} m",
    )


@skills.add("a_grocery_bill", LONG, MEDIUM)
def a_grocery_bill(r: Dice) -> WorkedQuestion:
    rice, price, oil, cost, friends = F(r(25, 55, 10), 10), r(42, 68, 2), F(r(5, 7, 2), 4), r(120, 180, 4), r.pick(4, 5)
    total = rice * price + oil * cost
    return written(
        f"For a picnic, {friends} friends buy {dec(rice)} kg of rice at ₹{price} a kg and {dec(oil)} litres of oil at "
        f"₹{cost} a litre.\n(a) Find the cost of each item, and the total.\n(b) They share the cost equally. What "
        "does each pay?\n(c) How many cups of 0.25 kg does the rice fill?",
        (total, f"{float(total / friends):.2f}", rice * 4),
        f"(a) Rice: ${dec(rice)} × {price} = {rice * price}$ rupees.",
        f"Oil: ${dec(oil)} × {cost} = {oil * cost}$ rupees.",
        f"The total is ₹{total}.",
        f"(b) ${total} ÷ {friends} = {dec(total / friends)}$ rupees.",
        f"(c) ${dec(rice)} ÷ 0.25 = {rice * 4}$.",
        check=lambda t, each, cups: (
            near(t, float(rice) * price + float(oil) * cost) and near(each * friends, t) and near(cups * 0.25, rice)
        ),
        show="(a) ₹{} in all (b) ₹{} (c) {} cups",
    )
