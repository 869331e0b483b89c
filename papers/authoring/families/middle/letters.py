"""Letters for numbers: writing, evaluating and simplifying expressions."""

from papers.authoring.checks import near, same_as
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.notation import value
from papers.authoring.numbers import commas
from papers.authoring.sketches import perimeter, rectangle
from papers.authoring.skills import EITHER, FACT, Skills, ask

skills = Skills()


@skills.add("words_to_an_expression", MCQ, EASY, "understand")
def words_to_an_expression(r: Dice) -> WorkedQuestion:
    a, b = r.sample(range(2, 10), 2)
    return ask(
        f"Which expression means “{b} less than {a} times a number $n$”?",
        f"{a}n - {b}",
        [f"{b} - {a}n", f"{a}(n - {b})", f"{b}n - {a}"],
        f"{a} times the number is ${a}n$, and {b} is taken from that.",
        check=same_as(f"{' + '.join('n' * a)} - {b}"),
    )


@skills.add("value_of_an_expression", FACT, EASY)
def value_of_an_expression(r: Dice) -> WorkedQuestion:
    a, b, x = r(3, 9), r(2, 15), r(3, 9)
    return ask(
        f"When $x = {x}$, the value of ${a}x + {b}$ is _____.",
        a * x + b,
        [10 * a + x + b, a + x + b, a * (x + b)],
        f"${a} × {x} + {b} = {a * x + b}$.",
        check=value(f"{a}x + {b}", x=x),
    )


@skills.add("cost_in_letters", MCQ, EASY)
def cost_in_letters(r: Dice) -> WorkedQuestion:
    a, b = r.sample(range(12, 60), 2)
    return ask(
        f"A coconut costs ₹{a} and a melon costs ₹{b}. What is the cost, in rupees, of $c$ coconuts and $m$ melons?",
        f"{a}c + {b}m",
        [f"{b}c + {a}m", f"{a + b}(c + m)", f"{a + b}cm"],
        "Multiply each price by the number bought, and add.",
        check=lambda text: value(text, c=2, m=3) == sum([a, a, b, b, b]),
    )


@skills.add("rule_of_a_sequence", MCQ, MEDIUM, "analyse")
def rule_of_a_sequence(r: Dice) -> WorkedQuestion:
    step, extra = r(3, 8), r.signed(1, 2)
    shown = [step * n + extra for n in range(1, 5)]
    return ask(
        f"Which expression gives the number in position $n$ of the sequence {commas(shown)}, …?",
        f"{step}n + {extra}",
        [f"n + {step}", f"{shown[0]}n", f"{step}n + {shown[0]}"],
        f"The numbers rise by {step}, and the first is {shown[0]}.",
        check=lambda text: [value(text, n=n) for n in range(1, 5)] == shown,
    )


@skills.add("like_terms", EITHER, EASY)
def like_terms(r: Dice) -> WorkedQuestion:
    a, b, c, d = r(4, 9), r(2, 9), r(2, 7), r(2, 9)
    need(b != d)
    asked = f"{a}x + {b}y + {c}x - {d}y"
    return ask(
        f"Simplify ${asked}$.",
        f"{a + c}x + {b - d}y",
        [f"{a + c}x + {b + d}y", f"{a + c}x + {d - b}y", f"{a + c + b - d}xy"],
        f"Put like terms together: $({a} + {c})x + ({b} - {d})y$.",
        f"That is ${a + c}x + {b - d}y$.",
        check=same_as(asked),
    )


@skills.add("opening_a_bracket", EITHER, MEDIUM)
def opening_a_bracket(r: Dice) -> WorkedQuestion:
    k, a, b, c = r(2, 6), r(2, 5), r(2, 9), r(2, 7)
    need(k * a > c)
    asked = f"{k}({a}p - {b}) - {c}p"
    return ask(
        f"Simplify ${asked}$.",
        f"{k * a - c}p - {k * b}",
        [f"{k * a - c}p - {b}", f"{k * a + c}p - {k * b}", f"{k * a - c}p + {k * b}"],
        f"It is ${k * a}p - {k * b} - {c}p$.",
        f"That is ${k * a - c}p - {k * b}$.",
        check=same_as(asked),
    )


@skills.add("perimeter_in_letters", EITHER, MEDIUM)
def perimeter_in_letters(r: Dice) -> WorkedQuestion:
    k, more = r(2, 5), r(2, 9)
    return ask(
        f"A rectangle is $b$ cm wide. Its length is {more} cm more than {k} times its width. Find its perimeter in "
        "centimetres, in the simplest form.",
        f"{2 * k + 2}b + {2 * more}",
        [f"{k + 1}b + {more}", f"{2 * k + 2}b + {more}", f"{2 * k}b + {2 * more}"],
        f"The length is ${k}b + {more}$.",
        f"$2({k}b + {more} + b) = {2 * k + 2}b + {2 * more}$.",
        check=lambda text: all(near(value(text, b=b), perimeter(rectangle(k * b + more, b))) for b in (2, 7)),
        given={"b": 1.7},
    )


@skills.add("subtracting_expressions", SHORT, MEDIUM)
def subtracting_expressions(r: Dice) -> WorkedQuestion:
    a, b, c, d, e, f = (r(2, 12) for _ in range(6))
    need(a != d)
    first, second = f"{a}a + {b}b - {c}", f"{d}a - {e}b + {f}"
    found = f"{a - d}a + {b + e}b - {c + f}"
    return written(
        f"Subtract ${second}$ from ${first}$.",
        found,
        f"It is $({first}) - ({second})$.",
        f"Without brackets, ${first} - {d}a + {e}b - {f}$.",
        f"Like terms give ${found}$.",
        check=same_as(f"({first}) - ({second})"),
    )


@skills.add("ages_in_letters", SHORT, EASY)
def ages_in_letters(r: Dice) -> WorkedQuestion:
    k, more, age, name = r(3, 4), r(2, 7), r(9, 13), r.name()
    return written(
        f"{name} is $y$ years old. A cousin is {more} years older, and an uncle is {k} times as old as {name}. Write "
        f"an expression for each of their ages, and for the total of all three. Find that total when $y = {age}$.",
        (k + 2) * age + more,
        f"The cousin is $y + {more}$, and the uncle is ${k}y$.",
        f"The total is $y + y + {more} + {k}y = {k + 2}y + {more}$.",
        f"${k + 2} × {age} + {more} = {(k + 2) * age + more}$.",
        check=sum([age, age + more, k * age]),
        show="{} years",
        given={"y": age},
    )


@skills.add("matchstick_pattern", LONG, HARD, "analyse")
def matchstick_pattern(r: Dice) -> WorkedQuestion:
    (shape, sides), n, m = (
        r.pick(("triangles", 3), ("squares", 4), ("pentagons", 5), ("hexagons", 6)),
        r(15, 30),
        r(32, 50),
    )
    step = sides - 1
    return written(
        f"Matchsticks are laid to make a row of {shape}, each sharing one side with the one before it.\n(a) How many "
        f"sticks make a row of 1, of 2 and of 3 {shape}?\n(b) Write an expression for a row of $n$ {shape}, and "
        f"explain it.\n(c) How many sticks make a row of {n}?\n(d) How long a row can be made with {step * m + 1} "
        "sticks?",
        (f"{step}n + 1", step * n + 1, m),
        f"(a) {sides}, {sides + step} and {sides + 2 * step}.",
        f"(b) Start with one stick. Each of the {shape} then needs {step} more.",
        f"So there are ${step}n + 1$.",
        f"(c) ${step} × {n} + 1 = {step * n + 1}$.",
        f"(d) $({step * m + 1} - 1) ÷ {step} = {m}$.",
        check=lambda rule, sticks, row: (
            same_as(f"{sides}n - (n - 1)")(rule)
            and sticks == sides * n - (n - 1)
            and sides * row - (row - 1) == step * m + 1
        ),
        show="(b) ${}$ (c) {} (d) {}",
    )
