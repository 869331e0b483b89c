"""Linear equations in one unknown."""

from fractions import Fraction as F

from papers.authoring.checks import holds, near
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.numbers import around, br
from papers.authoring.sketches import perimeter, rectangle
from papers.authoring.skills import EITHER, FACT, Skills, ask

skills = Skills()


@skills.add("one_step_equation", FACT, EASY, "remember")
def one_step_equation(r: Dice) -> WorkedQuestion:
    a, x = r(3, 12), r.signed(3, 12)
    return ask(
        f"If ${a}x = {a * x}$, then $x$ is _____.",
        x,
        [a * x - a, -x, a * x + a, a * a * x],
        f"Divide both sides by {a}.",
        check=lambda v: a * v == a * x,
    )


@skills.add("which_equation_fits", MCQ, EASY, "understand")
def which_equation_fits(r: Dice) -> WorkedQuestion:
    x, (a, b) = r(3, 9), r.sample(range(2, 8), 2)
    return ask(
        f"Which equation has the solution $x = {x}$?",
        f"{a}x + {b} = {a * x + b}",
        [f"{a}x - {b} = {a * x + b}", f"x + {a} = {x - a}", f"{b}x = {x + b + 20 * b}"],
        f"${a} × {x} + {b} = {a * x + b}$.",
        check=lambda text: holds(text, x=x),
    )


@skills.add("equation_from_words", MCQ, MEDIUM, "understand")
def equation_from_words(r: Dice) -> WorkedQuestion:
    a, b, n = r(3, 7), r(2, 9), r(5, 12)
    need(a != b)
    total = a * (n + b)
    return ask(
        f"I add {b} to a number $n$, multiply the sum by {a}, and get {total}. Which equation says this?",
        f"{a}(n + {b}) = {total}",
        [f"{a}n + {b} = {total}", f"n + {a * b} = {total}", f"{b}(n + {a}) = {total}"],
        "The whole sum is multiplied, so it needs brackets.",
        check=lambda text: holds(text, n=total / a - b),
    )


@skills.add("fraction_of_the_unknown", FACT, MEDIUM)
def fraction_of_the_unknown(r: Dice) -> WorkedQuestion:
    a, k, b = r(3, 8), r(3, 9), r(2, 9)
    return ask(
        f"If $y/{a} + {b} = {k + b}$, then $y$ is _____.",
        a * k,
        [a * (k + b) - b, k, a * (k + 2 * b)],
        f"$y/{a} = {k}$, so $y = {a * k}$.",
        check=lambda v: holds(f"y/{a} + {b} = {k + b}", y=v),
    )


@skills.add("two_step_equation", EITHER, EASY)
def two_step_equation(r: Dice) -> WorkedQuestion:
    a, b, x = r(3, 9), r(4, 25), r(3, 14)
    asked = f"{a}x - {b} = {a * x - b}"
    return ask(
        f"Solve ${asked}$.",
        x,
        [F(a * x - 2 * b, a), a * x, *around(x)],
        f"Add {b} to both sides: ${a}x = {a * x}$.",
        f"Divide by {a}: $x = {x}$.",
        check=lambda v: holds(asked, x=v),
        show="$x = {}$",
        given={"x": x},
    )


@skills.add("unknown_on_both_sides", EITHER, MEDIUM)
def unknown_on_both_sides(r: Dice) -> WorkedQuestion:
    (c, a), b, x = r.distinct(2, 2, 9), r(2, 15), r.signed(2, 9)
    d = (a - c) * x + b
    need(d)
    asked = f"{a}x + {b} = {c}x + {d}"
    return ask(
        f"Solve ${asked}$.",
        x,
        [-x, F(d + b, a - c), F(d - b, a + c), x + 1],
        f"Gather the unknowns on the left: ${a - c}x = {d - b}$.",
        f"So $x = {x}$.",
        check=lambda v: holds(asked, x=v),
        show="$x = {}$",
        given={"x": x},
    )


@skills.add("fare_of_a_taxi", EITHER, EASY)
def fare_of_a_taxi(r: Dice) -> WorkedQuestion:
    fixed, rate, km = r(30, 80, 10), r(11, 18), r(6, 20)
    fare = fixed + rate * km
    return ask(
        f"A taxi charges ₹{fixed}, and ₹{rate} more for each kilometre. A ride costs ₹{fare}. Use an equation to find "
        "its length.",
        km,
        [fare // rate, *around(km, 2)],
        f"For $x$ km, ${fixed} + {rate}x = {fare}$.",
        f"${rate}x = {rate * km}$, so $x = {km}$.",
        check=range(fixed, 999, rate).index(fare),
        show="{} km",
        given={"x": km},
    )


@skills.add("equation_with_brackets", SHORT, MEDIUM)
def equation_with_brackets(r: Dice) -> WorkedQuestion:
    (c, a), b, d, x = r.distinct(2, 2, 7), r(1, 6), r(1, 6), r(2, 12)
    total = a * (x - b) - c * (x - d)
    asked = f"{a}(x - {b}) - {c}(x - {d}) = {total}"
    return written(
        f"Solve ${asked}$, and check your solution.",
        x,
        f"${a}x - {a * b} - {c}x + {c * d} = {total}$.",
        f"${a - c}x = {(a - c) * x}$, so $x = {x}$.",
        f"Check: ${a} × {br(x - b)} - {c} × {br(x - d)} = {total}$.",
        check=lambda v: holds(asked, x=v),
        show="$x = {}$",
        given={"x": x},
    )


@skills.add("sides_from_the_perimeter", SHORT, MEDIUM)
def sides_from_the_perimeter(r: Dice) -> WorkedQuestion:
    b, k, more = r(5, 16), r(2, 3), r(2, 7)
    a = k * b + more
    return written(
        f"The length of a rectangle is {more} m more than {'twice' if k == 2 else 'three times'} its breadth. Its "
        f"perimeter is {2 * (a + b)} m. Find its sides.",
        (a, b),
        f"If the breadth is $x$ m, $2({k}x + {more} + x) = {2 * (a + b)}$.",
        f"${2 * k + 2}x = {(2 * k + 2) * b}$, so $x = {b}$.",
        f"The length is ${k} × {b} + {more} = {a}$ m.",
        check=lambda x, y: x - k * y == more and near(perimeter(rectangle(x, y)), 2 * (a + b)),
        show="{} m and {} m",
        given={"x": b},
    )


@skills.add("ages_now_and_later", LONG, HARD, "analyse")
def ages_now_and_later(r: Dice) -> WorkedQuestion:
    child, now, later = r(6, 14), r(4, 6), r(2, 3)
    years = F(child * (now - later), later - 1)
    need(years.denominator == 1, years <= 20, 24 <= child * (now - 1) <= 40)
    return written(
        f"A mother is {now} times as old as her son. In {years} years she will be "
        f"{'twice' if later == 2 else 'three times'} as old as he will be. Find their present ages, and check your "
        "answer.",
        (child, now * child),
        f"Let the son be $x$ years old. The mother is ${now}x$.",
        f"${now}x + {years} = {later}(x + {years})$.",
        f"${now - later}x = {(later - 1) * years}$.",
        f"$x = {child}$, and the mother is {now * child}.",
        f"Check: ${now * child + years} = {later} × {child + years}$.",
        check=lambda son, mother: mother == now * son and mother + years == later * (son + years),
        show="{} years and {} years",
        given={"x": child},
    )


@skills.add("equation_with_fractions", SHORT, HARD)
def equation_with_fractions(r: Dice) -> WorkedQuestion:
    (a, b), p, q, m, n = r.pick((2, 3), (3, 4), (2, 5), (3, 5)), r(1, 7), r(1, 7), r(2, 8), r(1, 5)
    x = a * m - p
    need(x - q == b * n)
    asked = f"(x + {p})/{a} + (x - {q})/{b} = {m + n}"
    return written(
        f"Solve ${asked}$.",
        x,
        f"Multiply by {a * b}: ${b}(x + {p}) + {a}(x - {q}) = {a * b * (m + n)}$.",
        f"${a + b}x = {(a + b) * x}$.",
        f"$x = {x}$.",
        check=lambda v: holds(asked, x=v),
        show="$x = {}$",
        given={"x": x},
    )


@skills.add("coins_in_a_box", LONG, MEDIUM)
def coins_in_a_box(r: Dice) -> WorkedQuestion:
    (small, large), a, b = r.pick((2, 5), (5, 10), (1, 5), (2, 10)), r(12, 40), r(8, 30)
    count, total = a + b, small * a + large * b
    return written(
        f"A box holds {count} coins, some of ₹{small} and the rest of ₹{large}. They are worth ₹{total} in all. Form "
        "an equation, find the number of each kind, and check your answer.",
        (a, b),
        f"Let there be $x$ coins of ₹{large}, and so ${count} - x$ of ₹{small}.",
        f"${large}x + {small}({count} - x) = {total}$.",
        f"${large - small}x = {total - small * count}$.",
        f"$x = {b}$, which leaves {a} coins of ₹{small}.",
        f"Check: ${b} × {large} + {a} × {small} = {total}$.",
        check=lambda x, y: x + y == count and sum([small] * x + [large] * y) == total,
        show=f"{{}} of ₹{small} and {{}} of ₹{large}",
        given={"x": b},
    )
