"""Reasoning from Euclid's axioms and postulates."""

import math
import statistics
from itertools import combinations

from papers.authoring.checks import crossing, near
from papers.authoring.family import (
    EASY,
    HARD,
    LONG,
    MCQ,
    MEDIUM,
    SHORT,
    VERY_SHORT,
    Dice,
    WorkedQuestion,
    need,
    written,
)
from papers.authoring.notation import value
from papers.authoring.sketches import Points, angle, perimeter, rays, side, sketch, triangle
from papers.authoring.skills import CM, DEGREES, EITHER, FACT, WORDS, Skills, ask
from papers.blueprints.model import listed
from papers.diagrams.canvas import polar
from papers.diagrams.shapes import apex

skills = Skills()
ADDED, TAKEN = (
    "If equals are added to equals, the wholes are equal.",
    "If equals are subtracted from equals, the remainders are equal.",
)
HALVES, SAME = (
    "Things that are halves of the same thing are equal.",
    "Things that are equal to the same thing are equal to one another.",
)


def _on_a_line(**places: float) -> Points:
    return {name: complex(place) for name, place in places.items()}


@skills.add("axiom_for_a_step", MCQ, EASY, "understand")
def axiom_for_a_step(r: Dice) -> WorkedQuestion:
    x, a, sign = r(12, 30), r(3, 9), r.pick(1, -1)
    before = f"x + {sign * a} = {x + sign * a}"
    return ask(
        f"From ${before}$ a student concludes that $x = {x}$. Which of Euclid's axioms allows this in one step, with "
        "positive quantities?",
        TAKEN if sign > 0 else ADDED,
        [ADDED, TAKEN, HALVES, "The whole is greater than the part."],
        f"{a} is {'subtracted from' if sign > 0 else 'added to'} both sides.",
        check=ADDED if value(before.split("=")[1]) < x else TAKEN,
        show=WORDS,
    )


@skills.add("lines_through_points", FACT, MEDIUM)
def lines_through_points(r: Dice) -> WorkedQuestion:
    n = r(3, 7)
    return ask(
        f"No three of {n} points are in a line. The number of lines that pass through two of them is _____.",
        n * (n - 1) // 2,
        [n - 1, n * (n - 1), n + 1, 1],
        "Exactly one line passes through each pair.",
        check=len(list(combinations(range(n), 2))),
    )


@skills.add("most_crossings", FACT, MEDIUM, "analyse")
def most_crossings(r: Dice) -> WorkedQuestion:
    n = r(3, 7)
    tangents = [(polar(1, 23 * k), polar(1, 23 * k) * (1 + 1j)) for k in range(n)]
    return ask(
        f"The greatest number of points at which {n} distinct lines can cross one another is _____.",
        n * (n - 1) // 2,
        [n - 1, n * (n - 1), n + 1, n * n],
        "Two distinct lines have at most one point in common.",
        check=len({f"{crossing(*a, *b):.5f}" for a, b in combinations(tangents, 2)}),
    )


@skills.add("which_lies_between", MCQ, EASY, "understand")
def which_lies_between(r: Dice) -> WorkedQuestion:
    (a, b, c), p, q = r.sample("PQR", 3), r(2, 6), r(7, 11)
    at, facts = _on_a_line(**{a: 0, b: p, c: p + q}), [f"{a}{b} = {p} cm", f"{b}{c} = {q} cm", f"{a}{c} = {p + q} cm"]
    return ask(
        f"P, Q and R are on one line, with {listed(r.sample(facts, 3))}. Which lies between the other two?",
        b,
        [a, c, "It cannot be told"],
        f"{a}{b} + {b}{c} = {a}{c}.",
        check=sorted(at, key=lambda name: at[name].real)[1],
        show=WORDS,
    )


@skills.add("fifth_postulate", MCQ, HARD, "analyse")
def fifth_postulate(r: Dice) -> WorkedQuestion:
    a, b = r(70, 110), r(70, 110)
    need(a + b != 180)
    ways = ["meet on the left", "meet on the right"]
    meeting = crossing(0, polar(1, 90 - a), 1j, 1j + polar(1, b - 90))
    return ask(
        f"An upright line falls on two lines. The interior angles on its right are {a}° and {b}°. If the two lines "
        "are produced, they",
        ways[a + b < 180],
        [*ways, "never meet", "meet on both sides"],
        f"The angles on the right add up to {a + b}°. The lines meet on the side where the sum is less than 180°.",
        check=ways[meeting.real > 0],
        show=WORDS,
    )


@skills.add("mid_point_of_a_half", EITHER, EASY)
def mid_point_of_a_half(r: Dice) -> WorkedQuestion:
    k = r(2, 9)
    return ask(
        f"C is the mid-point of AB, and D is the mid-point of AC. If AB = {4 * k} cm, find DB.",
        3 * k,
        [k, 2 * k, 4 * k],
        f"AC = {2 * k} cm, and so AD = {k} cm.",
        f"DB = AB − AD = {3 * k} cm.",
        check=4 * k - statistics.mean([0, statistics.mean([0, 4 * k])]),
        show=CM,
    )


@skills.add("equal_weights", VERY_SHORT, EASY, "understand")
def equal_weights(r: Dice) -> WorkedQuestion:
    weight, gain = r(38, 55), r(2, 5)
    return written(
        f"Two friends weigh the same, and then each gains {gain} kg. One now weighs {weight + gain} kg. What does the "
        "other weigh? State the axiom of Euclid that tells you.",
        weight + gain,
        ADDED,
        f"So the other also weighs {weight + gain} kg.",
        check=lambda v: v - gain == weight,
        show="{} kg",
    )


@skills.add("halves_of_equals", VERY_SHORT, MEDIUM, "understand")
def halves_of_equals(r: Dice) -> WorkedQuestion:
    half, base = r(3, 9), r(55, 70)
    at = triangle(base, base, 4 * half * math.cos(math.radians(base)))
    at |= {"X": at["A"] / 2, "Y": (at["A"] + at["C"]) / 2}
    return written(
        f"In $△ABC$, AB = AC. X and Y are the mid-points of AB and AC, and AX = {half} cm. Find AY, and state the "
        "axiom that you use.",
        half,
        f"AX and AY are halves of equal sides. {HALVES}",
        f"So AY = {half} cm.",
        check=side(at, "AY"),
        show=CM,
        figure=sketch(at, "ABCA"),
    )


@skills.add("overlapping_segments", SHORT, MEDIUM, "analyse")
def overlapping_segments(r: Dice) -> WorkedQuestion:
    end, middle = r(2, 6), r(3, 8)
    at = _on_a_line(A=0, B=end, C=end + middle, D=2 * end + middle)
    return written(
        "A, B, C and D lie on a line in that order, and AC = BD. Prove that AB = CD, naming the axiom that you use. "
        f"If AD = {2 * end + middle} cm and BC = {middle} cm, find AB.",
        end,
        "AC = AB + BC and BD = BC + CD, so AB + BC = BC + CD.",
        f"{TAKEN} So AB = CD.",
        f"$AB = ({2 * end + middle} - {middle}) ÷ 2 = {end}$ cm.",
        check=lambda v: near(side(at, "AC"), side(at, "BD")) and near(v, side(at, "CD")),
        show=CM,
        figure=sketch(at, "AD"),
        given=at,
    )


@skills.add("overlapping_angles", SHORT, HARD, "analyse")
def overlapping_angles(r: Dice) -> WorkedQuestion:
    end, middle = r(25, 40), r(30, 55)
    at = rays(A=0, B=end, C=end + middle, D=2 * end + middle)
    return written(
        "The rays OA, OB, OC and OD are in that order, and $∠AOB = ∠COD$. Prove that $∠AOC = ∠BOD$, naming the axiom "
        f"that you use. If $∠AOD = {2 * end + middle}°$ and $∠AOB = {end}°$, find $∠BOC$.",
        middle,
        "Add $∠BOC$ to each of the equal angles.",
        f"{ADDED} So $∠AOC = ∠BOD$.",
        f"$∠BOC = {2 * end + middle}° - 2 × {end}° = {middle}°$.",
        check=angle(at, "BOC"),
        show=DEGREES,
        figure=sketch(at, "AOB COD"),
        given=at,
    )


@skills.add("first_proposition", LONG, MEDIUM, "understand")
def first_proposition(r: Dice) -> WorkedQuestion:
    s = r(4, 8)
    at = {"A": 0j, "B": complex(s), "C": apex(s, s, s)}
    return written(
        f"Construct an equilateral triangle on a segment AB of {s} cm, using only circles and straight lines. Name "
        "the postulates that allow each step, and prove by an axiom that the triangle is equilateral. What is its "
        "perimeter?",
        3 * s,
        "Draw a circle with centre A and radius AB, and one with centre B and radius BA (Postulate 3).",
        "They meet at C. Join CA and CB (Postulate 1).",
        "AC = AB and BC = AB, as radii of the two circles.",
        f"{SAME} So AC = BC = AB.",
        f"The perimeter is {3 * s} cm.",
        check=perimeter([*at.values()]),
        show=CM,
        answer_figure=sketch(at, "ABCA", circles=[("A", s), ("B", s)]),
    )
