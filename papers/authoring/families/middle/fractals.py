"""Shapes that repeat within themselves."""

import math
from itertools import pairwise, product

from papers.authoring.family import EASY, LONG, MEDIUM, SHORT, Dice, WorkedQuestion, written
from papers.authoring.sketches import perimeter
from papers.authoring.skills import FACT, Skills, ask
from papers.diagrams.canvas import polar

skills = Skills()


def _carpet(step: int) -> int:
    """The small squares that are kept: those whose places in base 3 are never both 1."""
    cells = product(range(3**step), repeat=2)
    return sum(not any(x // 3**k % 3 == y // 3**k % 3 == 1 for k in range(step)) for x, y in cells)


@skills.add("sierpinski_triangles", FACT, EASY, "understand")
def sierpinski_triangles(r: Dice) -> WorkedQuestion:
    step = r(2, 6)
    return ask(
        "At each step of the Sierpinski triangle, every remaining triangle is cut into four and the middle one is "
        f"removed. Starting from one triangle, _____ remain after {step} steps.",
        3**step,
        [3 * step, 4**step, 3 ** (step - 1), 2**step],
        f"Each step trebles them: $3^{step} = {3**step}$.",
        check=sum(math.comb(n, k) % 2 for n in range(2**step) for k in range(n + 1)),
    )


@skills.add("area_of_a_carpet", SHORT, MEDIUM)
def area_of_a_carpet(r: Dice) -> WorkedQuestion:
    k = r(1, 5)
    return written(
        f"A square has the side {9 * k} cm. At each step of the Sierpinski carpet, every remaining square is cut into "
        "nine and the middle one is removed. After 2 steps, how many small squares remain, and what is their total "
        "area?",
        (64, 64 * k * k),
        "Each step keeps 8 for every 1, so $8 × 8 = 64$ remain.",
        f"Each has the side ${9 * k} ÷ 9 = {k}$ cm.",
        f"$64 × {k * k} = {64 * k * k}$ cm².",
        check=(_carpet(2), 81 * k * k * (8 / 9) ** 2),
        show="{} squares; {} cm²",
    )


@skills.add("koch_snowflake", LONG, MEDIUM, "analyse")
def koch_snowflake(r: Dice) -> WorkedQuestion:
    s = 9 * r(1, 6)
    corners = [0j, complex(s), polar(s, 60)]
    for _ in range(2):
        bumps = (0, 1 / 3, 1 / 3 + polar(1 / 3, -60), 2 / 3)
        corners = [a + (b - a) * bump for a, b in pairwise([*corners, 0j]) for bump in bumps]
    return written(
        f"A Koch snowflake starts as an equilateral triangle of side {s} cm. At each step, every side is replaced by "
        "four sides, each a third as long. Find the number of sides and the perimeter (a) after one step and (b) "
        "after two steps. (c) By what fraction is the perimeter multiplied at each step?",
        (48, 16 * s // 3),
        f"(a) There are 12 sides of {s // 3} cm.",
        f"$12 × {s // 3} = {4 * s}$ cm.",
        f"(b) There are 48 sides of {s // 9} cm.",
        f"$48 × {s // 9} = {16 * s // 3}$ cm.",
        "(c) By $4/3$.",
        check=(len(corners), perimeter(corners)),
        show="(b) {} sides; {} cm",
    )
