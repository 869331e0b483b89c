"""Expressions with brackets, and the laws that rearrange them."""

from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, need, written
from papers.authoring.notation import value
from papers.authoring.skills import EITHER, FACT, Skills, ask

skills = Skills()


@skills.add("multiply_before_adding", FACT, EASY, "understand")
def multiply_before_adding(r: Dice) -> WorkedQuestion:
    a, b, c = r(12, 40), r(3, 9), r(3, 9)
    return ask(
        f"The value of ${a} + {b} × {c}$ is _____.",
        a + b * c,
        [(a + b) * c, a + b + c, a * b + c],
        f"Multiply first: ${a} + {b * c} = {a + b * c}$.",
        check=value(f"{a} + {b} × {c}"),
    )


@skills.add("removing_brackets", MCQ, MEDIUM, "understand")
def removing_brackets(r: Dice) -> WorkedQuestion:
    a, b, c, (sign, other) = r(60, 99), r(21, 40), r(3, 19), r.pick(("+", "-"), ("-", "+"))
    return ask(
        f"Which expression is equal to ${a} - ({b} {sign} {c})$?",
        f"{a} - {b} {other} {c}",
        [f"{a} - {b} {sign} {c}", f"{a} + {b} - {c}", f"{a} + {b} + {c}"],
        "A minus before a bracket changes the sign of each term inside it.",
        check=value(f"{a} - ({b} {sign} {c})"),
    )


@skills.add("distributive_box", FACT, EASY, "understand")
def distributive_box(r: Dice) -> WorkedQuestion:
    a, b, c = r.sample(range(3, 19), 3)
    return ask(
        f"If ${a} × ({b} + {c}) = {a} × {b} + {a} × □$, the number in the box is _____.",
        c,
        [a, b, b + c, a * c],
        f"{a} multiplies each term in the bracket.",
        check=lambda v: a * (b + c) == a * b + a * v,
    )


@skills.add("expression_for_a_story", MCQ, MEDIUM)
def expression_for_a_story(r: Dice) -> WorkedQuestion:
    note, n, pen, book = r.pick(200, 500), r(3, 6), r(8, 15), r(35, 70, 5)
    return ask(
        f"{r.name()} buys {n} pens at ₹{pen} each and a book for ₹{book}, and pays with ₹{note}. Which expression "
        "gives the change, in rupees?",
        f"{note} - ({n} × {pen} + {book})",
        [f"{note} - {n} × {pen} + {book}", f"{note} - {n} × ({pen} + {book})", f"({note} - {n}) × {pen} - {book}"],
        "The whole cost, in brackets, is taken from what was paid.",
        check=note - sum([pen] * n) - book,
    )


@skills.add("near_a_hundred", EITHER, MEDIUM)
def near_a_hundred(r: Dice) -> WorkedQuestion:
    a, gap, base = r(12, 68), r.signed(2, 4), r.pick(100, 1000)
    found = a * base + a * gap
    return ask(
        f"Use the distributive property to find ${a} × {base + gap}$.",
        found,
        [a * base + gap, a * base - a * gap, found + a],
        f"It is ${a} × ({base} + {gap}) = {a} × {base} {'+' if gap > 0 else '-'} {a} × {abs(gap)}$.",
        f"${a * base} + {a * gap} = {found}$.",
        check=sum([base + gap] * a),
    )


@skills.add("taking_out_a_factor", EITHER, EASY)
def taking_out_a_factor(r: Dice) -> WorkedQuestion:
    a, b, total = r(13, 87), r(12, 48), r.pick(50, 100)
    return ask(
        f"Find ${a} × {b} + {a} × {total - b}$ with only one multiplication.",
        a * total,
        [2 * a * total, a * b + total - b, a * total * 10],
        f"It is ${a} × ({b} + {total - b})$.",
        f"${a} × {total} = {a * total}$.",
        check=a * b + a * (total - b),
    )


@skills.add("comparing_without_adding", EITHER, MEDIUM, "analyse")
def comparing_without_adding(r: Dice) -> WorkedQuestion:
    a, b, up, more = r(230, 780), r(110, 220), r(1, 4), r(1, 6)
    need(up != more)
    word = "greater" if up > more else "less"
    return ask(
        f"Without working them out, compare ${a + up} - {b + more}$ with ${a} - {b}$. Is the first greater or less, "
        "and by how much?",
        (word, abs(up - more)),
        [("less" if up > more else "greater", abs(up - more)), ("greater", up + more), ("less", up + more)],
        f"The first starts with {up} more, and takes away {more} more.",
        f"So it is {word} by {abs(up - more)}.",
        check=lambda w, gap: (a + up) - (b + more) == a - b + (gap if w == "greater" else -gap),
        show="It is {} by {}",
    )


@skills.add("terms_of_an_expression", SHORT, EASY)
def terms_of_an_expression(r: Dice) -> WorkedQuestion:
    a, b, c, d, k = r(40, 90), r(3, 8), r(3, 7), r(3, 9), r(2, 9)
    asked = f"{a} - {b} × {c} + {d * k} ÷ {d}"
    return written(
        f"Write the terms of ${asked}$, and find its value.",
        a - b * c + k,
        f"The terms are ${a}$, $-{b} × {c}$ and ${d * k} ÷ {d}$.",
        f"Their values are ${a}$, ${-b * c}$ and ${k}$.",
        f"${a} - {b * c} + {k} = {a - b * c + k}$.",
        check=value(asked),
    )


@skills.add("brackets_within_brackets", SHORT, HARD)
def brackets_within_brackets(r: Dice) -> WorkedQuestion:
    a, b, c, d, e = r(90, 150), r(2, 5), r(14, 25), r(9, 15), r(2, 7)
    asked, inner = f"{a} - {b} × [{c} - ({d} - {e})]", c - d + e
    return written(
        f"Find the value of ${asked}$.",
        a - b * inner,
        f"${d} - {e} = {d - e}$, and ${c} - {d - e} = {inner}$.",
        f"${b} × {inner} = {b * inner}$.",
        f"${a} - {b * inner} = {a - b * inner}$.",
        check=value(asked),
    )


@skills.add("tickets_for_a_trip", LONG, MEDIUM)
def tickets_for_a_trip(r: Dice) -> WorkedQuestion:
    adults, children, full, half, off = r(3, 6), r(7, 12), r(60, 90, 10), r(25, 45, 5), r(5, 15, 5)
    cost, saved = adults * full + children * half, (adults + children) * off
    return written(
        f"A zoo charges ₹{full} for an adult and ₹{half} for a child. A group has {adults} adults and {children} "
        "children.\n(a) Write an expression for the cost, and find its value.\n(b) On Mondays every ticket costs "
        f"₹{off} less. Write an expression, with brackets, for what the group saves, and find its value.\n(c) Find "
        "the change from ₹1500 on a Monday.",
        (cost, saved, 1500 - cost + saved),
        f"(a) ${adults} × {full} + {children} × {half}$",
        f"${adults * full} + {children * half} = {cost}$ rupees.",
        f"(b) $({adults} + {children}) × {off}$",
        f"${adults + children} × {off} = {saved}$ rupees.",
        f"(c) $1500 - ({cost} - {saved}) = {1500 - cost + saved}$ rupees.",
        check=(
            sum(tickets := [full] * adults + [half] * children),
            off * len(tickets),
            1500 - sum(ticket - off for ticket in tickets),
        ),
        show="(a) ₹{} (b) ₹{} (c) ₹{}",
    )
