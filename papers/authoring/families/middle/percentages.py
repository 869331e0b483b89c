"""Percentages, profit, discount, tax and interest."""

from fractions import Fraction as F
from itertools import accumulate, pairwise

from papers.authoring.checks import near
from papers.authoring.family import EASY, HARD, LONG, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import around, dec, grouped
from papers.authoring.skills import EITHER, FACT, RUPEES, Skills, ask

skills = Skills()


@skills.add("fraction_as_a_percentage", FACT, EASY, "remember")
def fraction_as_a_percentage(r: Dice) -> WorkedQuestion:
    part = F(r(1, 19), r.pick(4, 5, 20, 25))
    need(part < 1)
    found = part * 100
    return ask(
        f"As a percentage, ${part}$ is _____.",
        found,
        [part.numerator, 100 - found, part.numerator * 10, *around(found, 5)],
        f"${part} × 100 = {found}$.",
        check=lambda v: near(v / 100, part),
        show="{}%",
    )


@skills.add("percentage_of_a_quantity", FACT, EASY)
def percentage_of_a_quantity(r: Dice) -> WorkedQuestion:
    rate, whole = r.pick(12, 15, 24, 35, 45, 60, 75), r(200, 900, 100)
    found = rate * whole // 100
    return ask(
        f"{rate}% of {whole} kg is _____ kg.",
        found,
        [whole - found, found * 10, rate, found + 10],
        f"${rate}/100 × {whole} = {found}$.",
        check=sum([rate] * (whole // 100)),
    )


@skills.add("whole_from_a_percentage", FACT, MEDIUM)
def whole_from_a_percentage(r: Dice) -> WorkedQuestion:
    rate, whole = r.pick(15, 20, 30, 40, 60, 75), r(120, 600, 40)
    part = rate * whole // 100
    return ask(
        f"If {rate}% of a number is {part}, the number is _____.",
        whole,
        [whole - part, whole + part, *around(whole, 40)],
        f"${part} × 100/{rate} = {whole}$.",
        check=lambda v: near(v * rate / 100, part),
    )


@skills.add("marks_as_a_percentage", FACT, EASY)
def marks_as_a_percentage(r: Dice) -> WorkedQuestion:
    total, rate = r.pick(20, 40, 60, 80), r(55, 95, 5)
    marks = total * rate // 100
    return ask(
        f"A score of {marks} out of {total} is _____.",
        rate,
        [marks, 100 - rate, rate - 5, rate - 10],
        f"${marks}/{total} × 100 = {rate}$.",
        check=100 * marks / total,
        show="{}%",
    )


@skills.add("percentage_change", EITHER, MEDIUM)
def percentage_change(r: Dice) -> WorkedQuestion:
    old, rate, (word, sign) = r(40, 400, 20), r.pick(5, 10, 15, 20, 25, 30), r.pick(("rises", 1), ("falls", -1))
    change = old * rate // 100
    return ask(
        f"The price of a bag {word} from ₹{old} to ₹{old + sign * change}. By what percentage does it change?",
        rate,
        [100 - rate, *around(rate, 5)],
        f"The change is ₹{change}.",
        f"${change}/{old} × 100 = {rate}$.",
        check=lambda v: near(old * (1 + sign * v / 100), old + sign * change),
        show="{}%",
    )


@skills.add("price_after_a_discount", EITHER, EASY)
def price_after_a_discount(r: Dice) -> WorkedQuestion:
    price, rate = r(400, 2400, 100), r.pick(10, 15, 20, 25, 30, 35)
    off = price * rate // 100
    return ask(
        f"A jacket marked ₹{price} is sold at a discount of {rate}%. Find its selling price.",
        price - off,
        [off, price - rate, price + off],
        f"The discount is ${rate}/100 × {price} = {off}$ rupees.",
        f"${price} - {off} = {price - off}$ rupees.",
        check=price * (100 - rate) / 100,
        show=RUPEES,
    )


@skills.add("simple_interest", EITHER, EASY)
def simple_interest(r: Dice) -> WorkedQuestion:
    sum_lent, rate, years = r(2000, 9000, 500), r(5, 12), r(2, 5)
    yearly = sum_lent * rate // 100
    return ask(
        f"Find the interest on ₹{sum_lent} for {years} years at {rate}% a year, with no compounding.",
        yearly * years,
        [yearly, sum_lent + yearly * years, yearly * (years + 1)],
        f"A year's interest is ${rate}/100 × {sum_lent} = {yearly}$ rupees.",
        f"${years} × {yearly} = {yearly * years}$ rupees.",
        check=sum_lent * rate * years / 100,
        show=RUPEES,
    )


@skills.add("profit_with_expenses", SHORT, MEDIUM)
def profit_with_expenses(r: Dice) -> WorkedQuestion:
    cost, repairs, rate = r(2000, 6000, 200), r(200, 800, 200), r.pick(5, 10, 15, 20, 25)
    total = cost + repairs
    gain = total * rate // 100
    return written(
        f"A dealer buys an old bicycle for ₹{cost}, spends ₹{repairs} on repairs and sells it for ₹{total + gain}. "
        "Find the profit percentage.",
        rate,
        f"The whole cost is ₹{total}.",
        f"The profit is ${total + gain} - {total} = {gain}$ rupees.",
        f"${gain}/{total} × 100 = {rate}$.",
        check=100 * (total + gain) / (cost + repairs) - 100,
        show="{}%",
    )


@skills.add("price_before_tax", SHORT, HARD, "analyse")
def price_before_tax(r: Dice) -> WorkedQuestion:
    price, rate = r(600, 4800, 200), r.pick(5, 12, 18)
    paid = price * (100 + rate) // 100
    return written(
        f"A bill of ₹{paid} includes a tax of {rate}%. Find the price before tax, and the tax.",
        (price, paid - price),
        f"The bill is {100 + rate}% of the price.",
        f"${paid} × 100/{100 + rate} = {price}$ rupees.",
        f"The tax is ${paid} - {price} = {paid - price}$ rupees.",
        check=lambda p, tax: p + tax == paid and near(tax / p, rate / 100),
        show="₹{} and ₹{}",
    )


@skills.add("falling_value", SHORT, MEDIUM)
def falling_value(r: Dice) -> WorkedQuestion:
    price, rate = r(20_000, 90_000, 10_000), r.pick(5, 10, 20)
    first = price * (100 - rate) // 100
    second = first * (100 - rate) // 100
    return written(
        f"A scooter costs ₹{grouped(price)}. Each year it loses {rate}% of the value that it had at the start of that "
        "year. Find its value after 2 years.",
        second,
        f"After one year, ${price} - {price - first} = {first}$ rupees.",
        f"In the second year it loses {rate}% of that, ₹{first - second}.",
        f"${first} - {first - second} = {second}$ rupees.",
        check=price * (1 - rate / 100) ** 2,
        show=RUPEES,
    )


@skills.add("compounding_compared", LONG, HARD)
def compounding_compared(r: Dice) -> WorkedQuestion:
    start, rate = r(8000, 48_000, 8000), r.pick(5, 10, 20)
    amounts = list(accumulate(range(3), lambda amount, _: amount * (100 + rate) // 100, initial=start))
    simple = 3 * start * rate // 100
    return written(
        f"₹{grouped(start)} is put in a bank for 3 years at {rate}% a year, compounded yearly.\n(a) Find the amount "
        "at the end of each year.\n(b) How much more interest is this than the same deposit would earn without "
        "compounding?",
        (amounts[3], amounts[3] - start - simple),
        *(
            f"{label}${a} × {dec(F(100 + rate, 100))} = {b}$ rupees."
            for label, (a, b) in zip(("(a) ", "", ""), pairwise(amounts), strict=True)
        ),
        f"(b) Without compounding the interest is $3 × {simple // 3} = {simple}$ rupees.",
        f"${amounts[3] - start} - {simple} = {amounts[3] - start - simple}$ rupees.",
        check=(start * (1 + rate / 100) ** 3, start * (rate / 100) ** 2 * (3 + rate / 100)),
        show="(a) ₹{} after 3 years (b) ₹{}",
    )


@skills.add("a_month_of_spending", LONG, EASY)
def a_month_of_spending(r: Dice) -> WorkedQuestion:
    income, food, rent = r(20_000, 48_000, 4000), r(25, 40, 5), r(15, 30, 5)
    saved, travel = 90 - food - rent, income // 10
    return written(
        f"A family earns ₹{grouped(income)} a month. It spends {food}% on food, {rent}% on rent and ₹{travel} on "
        "travel, and keeps the rest.\n(a) How much goes on food, and how much on rent?\n(b) What percentage goes on "
        "travel?\n(c) What percentage is kept, and how much is that?",
        (income * food // 100, income * rent // 100, saved, income * saved // 100),
        f"(a) ${food}/100 × {income} = {income * food // 100}$ rupees.",
        f"${rent}/100 × {income} = {income * rent // 100}$ rupees.",
        f"(b) ${travel}/{income} × 100 = 10$.",
        f"(c) $100 - {food} - {rent} - 10 = {saved}$.",
        f"${saved}/100 × {income} = {income * saved // 100}$ rupees.",
        check=lambda a, b, rate, kept: (
            a + b + travel + kept == income and [F(100 * n, income) for n in (a, b, kept)] == [food, rent, rate]
        ),
        show="(a) ₹{} and ₹{} (b) 10% (c) {}%, or ₹{}",
    )
