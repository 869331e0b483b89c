"""Counting on and back, and the number line."""

from papers.authoring.checks import least
from papers.authoring.family import EASY, MEDIUM, SHORT, Dice, WorkedQuestion, written
from papers.authoring.notation import value
from papers.authoring.skills import EITHER, FACT, Skills, ask

skills = Skills()


@skills.add("successor", FACT, EASY, "remember")
def successor(r: Dice) -> WorkedQuestion:
    n = r(12, 98) * 1000 - 1
    return ask(
        f"The successor of {n} is _____.",
        n + 1,
        [n - 1, n + 1001, n + 11],
        f"${n} + 1 = {n + 1}$.",
        check=least(lambda k: k > n, n - 5),
    )


@skills.add("predecessor", FACT, EASY, "remember")
def predecessor(r: Dice) -> WorkedQuestion:
    n = r(102, 980) * 100
    return ask(
        f"The predecessor of {n} is _____.",
        n - 1,
        [n + 1, n - 10, n - 100],
        f"${n} - 1 = {n - 1}$.",
        check=range(n)[-1],
    )


@skills.add("jumps_on_a_line", EITHER, EASY, "understand")
def jumps_on_a_line(r: Dice) -> WorkedQuestion:
    start, jumps, size = r(2, 9), r(3, 6), r(3, 8)
    end = start + jumps * size
    return ask(
        f"A frog starts at {start} on a number line, and makes {jumps} jumps of {size} units to the right. Where does "
        "it land?",
        end,
        [jumps * size, start + jumps + size, end - size, end + size],
        f"It moves ${jumps} × {size} = {jumps * size}$ units.",
        f"${start} + {jumps * size} = {end}$.",
        check=range(start, 99, size)[jumps],
    )


@skills.add("adding_in_a_good_order", SHORT, EASY)
def adding_in_a_good_order(r: Dice) -> WorkedQuestion:
    a, b = r(112, 388), r(213, 487)
    asked = f"{a} + {b} + {500 - a} + {1000 - b + 100}"
    return written(
        f"Find ${asked}$ by choosing a convenient order.",
        1600,
        f"${a} + {500 - a} = 500$.",
        f"${b} + {1100 - b} = 1100$.",
        "$500 + 1100 = 1600$.",
        check=value(asked),
    )


@skills.add("multiplying_in_a_good_order", SHORT, MEDIUM)
def multiplying_in_a_good_order(r: Dice) -> WorkedQuestion:
    (a, b), n = r.pick((4, 25), (8, 125), (2, 50), (20, 5), (40, 25)), r(113, 879)
    return written(
        f"Find ${a} × {n} × {b}$ by choosing a convenient order.",
        a * b * n,
        f"The order of factors does not matter, so take ${a} × {b}$ first.",
        f"${a} × {b} = {a * b}$.",
        f"${a * b} × {n} = {a * b * n}$.",
        check=value(f"{a} × {n} × {b}"),
    )
