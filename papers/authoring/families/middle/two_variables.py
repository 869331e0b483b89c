"""A linear equation in two variables, and linear growth."""

import statistics
from fractions import Fraction as F

from papers.authoring.checks import crossing, holds, near
from papers.authoring.family import (
    ASSERTION,
    CASE_STUDY,
    EASY,
    HARD,
    LONG,
    MCQ,
    MEDIUM,
    SHORT,
    VERY_SHORT,
    Dice,
    WorkedQuestion,
    assertion,
    case,
    need,
    written,
)
from papers.authoring.notation import value
from papers.authoring.numbers import br, dec, line
from papers.authoring.skills import EITHER, FACT, Skills, ask
from papers.diagrams.graphs import Plane

skills = Skills()
POINT = "$({}, {})$"


@skills.add("which_is_a_solution", MCQ, EASY, "understand")
def which_is_a_solution(r: Dice) -> WorkedQuestion:
    a, b, x, y = r(2, 5), r.signed(2, 5), r(1, 5), r.signed(1, 5)
    need(a != b, x != y, a != -b)
    asked = line(a, b, a * x + b * y)
    return ask(
        f"Which of these is a solution of ${asked}$?",
        (x, y),
        [(y, x), (x, -y), (x + 1, y + 1)],
        f"${a} × {x} + {br(b)} × {br(y)} = {a * x + b * y}$.",
        check=lambda p, q: holds(asked, x=p, y=q),
        show=POINT,
    )


@skills.add("constant_from_a_solution", FACT, EASY)
def constant_from_a_solution(r: Dice) -> WorkedQuestion:
    a, b, x, y = r(2, 6), r(2, 6), r(1, 5), -r(1, 4)
    return ask(
        f"If $({x}, {y})$ is a solution of ${a}x + {b}y = k$, then $k$ is _____.",
        a * x + b * y,
        [a * x - b * y, a * y + b * x, a + b, a * x + y],
        f"${a} × {x} + {b} × ({y}) = {a * x + b * y}$.",
        check=value(f"{a}x + {b}y", x=x, y=y),
    )


@skills.add("meeting_an_axis", MCQ, MEDIUM, "understand")
def meeting_an_axis(r: Dice) -> WorkedQuestion:
    a, b, k = *r.sample(range(2, 7), 2), r(1, 3)
    asked = line(a, b, a * b * k)
    return ask(
        f"Which solution of ${asked}$ lies on the $x$-axis?",
        (b * k, 0),
        [(0, a * k), (a * k, 0), (0, b * k)],
        f"There $y$ is 0, so $x = {b * k}$.",
        check=lambda x, y: y == 0 and holds(asked, x=x, y=y),
        show=POINT,
    )


@skills.add("statement_as_an_equation", MCQ, EASY, "understand")
def statement_as_an_equation(r: Dice) -> WorkedQuestion:
    k, more = r(2, 5), r(3, 15)
    return ask(
        f"A notebook costs ₹$x$ and a pen costs ₹$y$. The notebook costs ₹{more} more than {k} pens. Which equation "
        "says this?",
        f"x - {k}y - {more} = 0",
        [f"x - {k}y + {more} = 0", f"{k}x - y - {more} = 0", f"x + {k}y - {more} = 0"],
        f"$x = {k}y + {more}$.",
        check=lambda text: holds(text, x=k * 7 + more, y=7),
    )


@skills.add("coefficient_from_a_solution", EITHER, MEDIUM)
def coefficient_from_a_solution(r: Dice) -> WorkedQuestion:
    k, b, x, y = r.signed(2, 6), r(2, 5), r(2, 4), r.signed(1, 5)
    c = k * x + b * y
    return ask(
        f"Find $k$ if $x = {x}$, $y = {y}$ is a solution of $kx + {b}y = {c}$.",
        k,
        [-k, F(c + b * y, x), k * x, k + 1],
        f"${x}k + {b * y} = {c}$.",
        f"$k = {k}$.",
        check=lambda v: holds(f"kx + {b}y = {c}", k=v, x=x, y=y),
        given={"k": k},
    )


@skills.add("general_form", VERY_SHORT, EASY, "remember")
def general_form(r: Dice) -> WorkedQuestion:
    a, b, c = r(2, 9), r(2, 9), r(2, 15)
    return written(
        f"Write ${a}x = {b}y - {c}$ in the form $ax + by + c = 0$ with $a = {a}$, and give $b$ and $c$.",
        (-b, c),
        f"${a}x - {b}y + {c} = 0$.",
        f"So $b = {-b}$ and $c = {c}$.",
        check=lambda q, s: all(near(a * (b * y - c) / a + q * y + s, 0) for y in (1, 4)),
        show="$b = {}$, $c = {}$",
    )


@skills.add("solution_with_related_coordinates", EITHER, MEDIUM)
def solution_with_related_coordinates(r: Dice) -> WorkedQuestion:
    (a, b), k, x = r.pick((2, 3), (3, 2), (2, 5), (4, 3), (5, 2)), r(2, 3), r(1, 5)
    asked = line(a, b, (a + b * k) * x)
    return ask(
        f"Find the solution of ${asked}$ in which $y$ is {k} times $x$.",
        (x, k * x),
        [(k * x, x), (x + 1, k * (x + 1)), (x, x + k + 3)],
        f"${a}x + {b * k}x = {(a + b * k) * x}$.",
        f"So $x = {x}$ and $y = {k * x}$.",
        check=lambda p, q: q == k * p and holds(asked, x=p, y=q),
        show=POINT,
        given={"x": x, "y": k * x},
    )


@skills.add("three_solutions", SHORT, EASY)
def three_solutions(r: Dice) -> WorkedQuestion:
    a, c = r(2, 5), r(7, 15)
    return written(
        f"Find three different solutions of ${a}x + y = {c}$.",
        (c, c - a, c - 2 * a),
        *(f"If $x = {x}$, then $y = {c - a * x}$." for x in range(3)),
        check=lambda *ys: all(holds(f"{a}x + y = {c}", x=x, y=y) for x, y in enumerate(ys)),
        show="For example, $(0, {})$, $(1, {})$ and $(2, {})$",
    )


@skills.add("rule_from_two_readings", SHORT, HARD, "analyse")
def rule_from_two_readings(r: Dice) -> WorkedQuestion:
    a, b, (p, q) = r(3, 12), r(20, 90, 10), r.distinct(2, 4, 15)
    return written(
        f"A plumber's charge of ₹$y$ for $x$ metres of pipe follows $y = ax + b$. He charges ₹{10 * a * p + b} for "
        f"{p} m and ₹{10 * a * q + b} for {q} m. Find $a$ and $b$.",
        (10 * a, b),
        f"{q - p} m more costs ₹{10 * a * (q - p)} more.",
        f"So $a = {10 * a}$.",
        f"$b = {10 * a * p + b} - {p} × {10 * a} = {b}$.",
        check=tuple(statistics.linear_regression([p, q], [10 * a * p + b, 10 * a * q + b])),
        show="$a = {}$, $b = {}$",
    )


@skills.add("fare_as_an_equation", LONG, MEDIUM)
def fare_as_an_equation(r: Dice) -> WorkedQuestion:
    first, rate, km, far = r(25, 50, 5), r(9, 16), r(5, 9), r(11, 20)
    extra = first - rate
    return written(
        f"An auto-rickshaw charges ₹{first} for the first kilometre and ₹{rate} for each further kilometre. A ride of "
        "$x$ km costs ₹$y$.\n(a) Write a linear equation for this, in the form $ax + by + c = 0$.\n(b) Find the fare "
        f"for {km} km.\n(c) How far can one go for ₹{rate * far + extra}?",
        (rate * km + extra, far),
        f"(a) $y = {first} + {rate}(x - 1)$.",
        f"So ${rate}x - y + {extra} = 0$.",
        f"(b) ${rate} × {km} + {extra} = {rate * km + extra}$ rupees.",
        f"(c) ${rate}x + {extra} = {rate * far + extra}$.",
        f"$x = {far}$.",
        check=(sum([first] + [rate] * (km - 1)), range(first, 999, rate).index(rate * far + extra) + 1),
        show="(b) ₹{} (c) {} km",
        given={"x": far, "y": rate * far + extra},
    )


@skills.add("draining_a_tank", CASE_STUDY, MEDIUM)
def draining_a_tank(r: Dice) -> WorkedQuestion:
    rate, hours, when = r(1, 2), r(5, 8), r(2, 4)
    full = rate * hours
    story = (
        f"A housing society empties its water tank before cleaning it. When the valve is opened the water is {full} "
        f"dm deep, and the level then falls steadily by {rate} dm each hour. The caretaker wants to tell the cleaners "
        "when to come, so she plots the depth $y$ dm against the time $x$ hours."
    )

    def depth(time: float) -> float:
        return crossing(full * 1j, hours, time, time + 1j).imag

    return case(
        story,
        written(
            "Write an equation that links $x$ and $y$.",
            f"{full} - {rate}x",
            "The depth is the first depth, less what has drained.",
            check=lambda text: near(value(text, x=1.5), depth(1.5)),
            show="$y = {}$",
        ),
        written(
            f"How deep is the water after {when} hours?",
            full - rate * when,
            f"${full} - {rate} × {when} = {full - rate * when}$ dm.",
            check=depth(when),
            show="{} dm",
        ),
        written(
            "After how many hours is the tank empty? Write this as a solution $(x, y)$ of your equation.",
            hours,
            f"Put $y = 0$: ${rate}x = {full}$.",
            f"So the solution is $({hours}, 0)$.",
            check=lambda v: near(depth(v), 0),
            show="After {} hours",
        ),
        written(
            "After how many hours is the water a quarter as deep as at first?",
            dec(F(3 * hours, 4)),
            f"${full} - {rate}x = {dec(F(full, 4))}$.",
            f"$x = {dec(F(3 * hours, 4))}$.",
            check=lambda v: near(4 * depth(v), full),
            show="After {} hours",
        ),
        figure=Plane(x=(0, 9), y=(0, full + 1), curves=[[-rate, full]], grid=False),
    )


@skills.add("solution_claim", ASSERTION, EASY, "understand")
def solution_claim(r: Dice) -> WorkedQuestion:
    a, b, x, y = r(2, 5), r(6, 9), r(1, 3), r(4, 6)
    asked = line(a, b, a * x + b * y)
    return assertion(
        r,
        f"$({{}}, {{}})$ is a solution of ${asked}$.",
        (x, y),
        (y, x),
        f"$({x}, {y})$ makes both sides equal, and $({y}, {x})$ does not.",
        check=lambda p, q: holds(asked, x=p, y=q),
        because="$(p, q)$ is a solution of $ax + by = c$ if $ap + bq = c$.",
        aside="A linear equation in two variables has infinitely many solutions.",
        false="If $(p, q)$ is a solution of a linear equation in two variables, then so is $(q, p)$.",
    )


@skills.add("slope_of_a_line", FACT, EASY, "remember")
def slope_of_a_line(r: Dice) -> WorkedQuestion:
    a, b = r.signed(2, 7), r.signed(2, 9)
    return ask(
        f"On the line $y = {a}x + {b}$, each increase of 1 in $x$ changes $y$ by _____.",
        a,
        [b, -a, a + b],
        "That is the slope, the coefficient of $x$.",
        check=value(f"{a}x + {b}", x=4) - value(f"{a}x + {b}", x=3),
    )


@skills.add("drawing_a_line", SHORT, MEDIUM)
def drawing_a_line(r: Dice) -> WorkedQuestion:
    a, root = r.pick(1, 2, -1, -2), r.signed(1, 2)
    b = -a * root
    return written(
        f"Draw the graph of $y = {a}x + {b}$. Where does it cut the two axes?",
        (root, b),
        "Two or more points of the line, found and plotted.",
        "The straight line through them.",
        f"It cuts the axes at $({root}, 0)$ and $(0, {b})$.",
        check=(crossing(p := complex(5, 5 * a + b), q := complex(7, 7 * a + b), 0, 1).real, crossing(p, q, 0, 1j).imag),
        show="$({}, 0)$ and $(0, {})$",
        answer_figure=Plane(x=(-4, 4), y=(-5, 5), lines=[(-a, 1, b)]),
    )
