"""Pairs of angles, and parallel lines with a transversal."""

from papers.authoring.checks import near, parallel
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
from papers.authoring.sketches import Points, angle, rays, sketch, transversal, triangle
from papers.authoring.skills import DEGREES, EITHER, FACT, WORDS, Skills, ask
from papers.diagrams.canvas import polar
from papers.diagrams.geometry import Geometry

skills = Skills()
CUT = "The transversal EPQF cuts the parallel lines APB and CQD. A and C are on the same side of it."


def _cut(at: Points, angles: dict[str, str]) -> Geometry:
    return sketch(at, "AB CD EF", angles=angles)


def _slope(r: Dice) -> int:
    return r.pick(r(48, 78), r(102, 132))


@skills.add("complement", FACT, EASY, "remember")
def complement(r: Dice) -> WorkedQuestion:
    size, (word, whole) = r(12, 78), r.pick(("complement", 90), ("supplement", 180))
    return ask(
        f"The {word} of an angle of {size}° is _____ degrees.",
        whole - size,
        [270 - whole - size, 360 - size, 90 + size],
        f"${whole} - {size} = {whole - size}$.",
        check=angle(rays(A=size, B=whole), "AOB"),
    )


@skills.add("angle_beside_another", FACT, EASY, "remember")
def angle_beside_another(r: Dice) -> WorkedQuestion:
    size = r(35, 145)
    return ask(
        f"One angle of a linear pair is {size}°. The other is _____ degrees.",
        180 - size,
        [size, abs(90 - size), 360 - size, 190 - size],
        f"$180 - {size} = {180 - size}$.",
        check=angle(rays(A=size, B=180), "AOB"),
    )


@skills.add("three_lines_through_a_point", EITHER, MEDIUM, "analyse")
def three_lines_through_a_point(r: Dice) -> WorkedQuestion:
    a, b = r(68, 80), r(45, 62)
    at = rays(A=0, C=a, E=a + b, B=180, D=180 + a, F=180 + a + b)
    return ask(
        f"The lines AB, CD and EF all pass through O, and OC lies between OA and OE. If $∠AOC = {a}°$ and "
        f"$∠DOF = {b}°$, find $∠EOB$.",
        180 - a - b,
        [a + b, a, b, 180 - b],
        f"$∠COE = {b}°$, as it is vertically opposite to $∠DOF$.",
        f"On the line AB, $180° - {a}° - {b}° = {180 - a - b}°$.",
        check=angle(at, "EOB"),
        show=DEGREES,
        figure=sketch(at, "AB CD EF"),
    )


@skills.add("crossing_lines", EITHER, EASY)
def crossing_lines(r: Dice) -> WorkedQuestion:
    size = r(35, 75)
    at = rays(A=180, B=0, C=180 + size, D=size)
    return ask(
        f"Lines AB and CD cross at O, and $∠BOD = {size}°$. Find $∠AOC$ and $∠AOD$.",
        (size, 180 - size),
        [(180 - size, size), (size, 90 - size), (90 - size, 90 + size)],
        f"$∠AOC = {size}°$, as vertically opposite angles are equal.",
        f"$∠AOD = 180° - {size}° = {180 - size}°$, by the linear pair.",
        check=(angle(at, "AOC"), angle(at, "AOD")),
        show="{}° and {}°",
        figure=sketch(at, "AB CD", angles={"BOD": f"{size}°"}),
    )


@skills.add("alternate_angle", MCQ, EASY, "understand")
def alternate_angle(r: Dice) -> WorkedQuestion:
    size = _slope(r)
    at, (known, asked, kind) = transversal(size), r.pick(("APQ", "PQD", "Alternate"), ("EPB", "PQD", "Corresponding"))
    return ask(
        f"{CUT} If $∠{known} = {size}°$, what is $∠{asked}$?",
        size,
        [180 - size, abs(90 - size), 360 - size],
        f"{kind} angles are equal.",
        check=angle(at, asked),
        show=DEGREES,
        figure=_cut(at, {known: f"{size}°"}),
    )


@skills.add("interior_angles", FACT, EASY, "understand")
def interior_angles(r: Dice) -> WorkedQuestion:
    size = _slope(r)
    return ask(
        f"A transversal cuts two parallel lines. One of the interior angles on one side of it is {size}°. The other "
        "is _____ degrees.",
        180 - size,
        [size, abs(90 - size), 360 - size],
        "Interior angles on the same side add up to 180°.",
        check=angle(transversal(size), "BPQ"),
    )


@skills.add("linear_pair_in_a_ratio", EITHER, MEDIUM)
def linear_pair_in_a_ratio(r: Dice) -> WorkedQuestion:
    k = r.pick(2, 3, 4, 5, 8, 9)
    small = 180 // (k + 1)
    return ask(
        f"One angle of a linear pair is {k} times the other. Find the smaller angle.",
        small,
        [180 - small, 180 // k, 2 * small, small + 10],
        f"Together they are {k + 1} times the smaller, and make 180°.",
        f"$180° ÷ {k + 1} = {small}°$.",
        check=lambda v: near(angle(rays(A=v, B=180), "AOB"), k * v),
        show=DEGREES,
    )


@skills.add("are_they_parallel", VERY_SHORT, MEDIUM, "analyse")
def are_they_parallel(r: Dice) -> WorkedQuestion:
    size, off = _slope(r), r.pick(0, 0, 4, -6, 10)
    other = 180 - size + off
    return written(
        f"A transversal cuts two lines, making interior angles of {size}° and {other}° on the same side. Are the "
        "lines parallel? Give the reason.",
        "No" if off else "Yes",
        f"${size}° + {other}° = {size + other}°$.",
        "The lines are parallel exactly when these angles add up to 180°.",
        check="Yes" if parallel(polar(1, size), polar(1, 180 - other)) else "No",
        show=WORDS,
    )


@skills.add("more_than_its_complement", EITHER, MEDIUM)
def more_than_its_complement(r: Dice) -> WorkedQuestion:
    gap, (word, whole) = r(10, 50, 2), r.pick(("complement", 90), ("supplement", 180))
    found = (whole + gap) // 2
    return ask(
        f"An angle is {gap}° more than its {word}. Find the angle.",
        found,
        [whole - found, whole - gap, (270 - whole + gap) // 2, found + gap],
        f"Twice the angle is ${whole}° + {gap}° = {whole + gap}°$.",
        f"So it is {found}°.",
        check=lambda v: v - (whole - v) == gap,
        show=DEGREES,
    )


@skills.add("three_angles_from_one", SHORT, EASY)
def three_angles_from_one(r: Dice) -> WorkedQuestion:
    size = _slope(r)
    at = transversal(size)
    return written(
        f"{CUT} $∠EPB = {size}°$. Find $∠APQ$, $∠PQD$ and $∠PQC$, with a reason for each.",
        (size, size, 180 - size),
        f"$∠APQ = {size}°$: it is vertically opposite to $∠EPB$.",
        f"$∠PQD = {size}°$: it corresponds to $∠EPB$.",
        f"$∠PQC = {180 - size}°$: it makes a linear pair with $∠PQD$.",
        check=tuple(angle(at, name) for name in ("APQ", "PQD", "PQC")),
        show="{}°, {}° and {}°",
        figure=_cut(at, {"EPB": f"{size}°"}),
    )


@skills.add("bend_between_parallels", SHORT, HARD, "analyse")
def bend_between_parallels(r: Dice) -> WorkedQuestion:
    a, b = r(30, 60, 5), r(25, 55, 5)
    at = {"A": polar(3, 180 - a), "C": polar(3, 180 + b), "E": 0j}
    at |= {"B": complex(2.5, at["A"].imag), "D": complex(2.5, at["C"].imag)}
    return written(
        f"AB is parallel to CD. E lies between them, on the same side of AC as B and D. $∠BAE = {a}°$ and "
        f"$∠DCE = {b}°$. Find $∠AEC$. (Draw a line through E parallel to AB.)",
        a + b,
        "The line through E is parallel to both, and splits $∠AEC$ in two.",
        f"By alternate angles, the parts are {a}° and {b}°.",
        f"$∠AEC = {a}° + {b}° = {a + b}°$.",
        check=angle(at, "AEC"),
        show=DEGREES,
        figure=sketch(at, "BAECD", angles={"BAE": f"{a}°", "DCE": f"{b}°"}),
    )


@skills.add("line_through_the_apex", LONG, MEDIUM, "analyse")
def line_through_the_apex(r: Dice) -> WorkedQuestion:
    b, c = r(45, 75), r(35, 65)
    need(b != c)
    at = triangle(b, c, 5)
    at |= {"P": at["A"] - 3, "Q": at["A"] + 3.5, "D": 7 + 0j}
    return written(
        f"The line PAQ is parallel to the line BCD, and P is on the side nearer B. $∠ABC = {b}°$ and $∠ACB = {c}°$. "
        "Giving reasons, find (a) $∠PAB$, (b) $∠QAC$, (c) $∠BAC$, (d) $∠ACD$ and (e) $∠QAB$.",
        (b, c, 180 - b - c, 180 - c, 180 - b),
        f"(a) {b}°: alternate to $∠ABC$.",
        f"(b) {c}°: alternate to $∠ACB$.",
        f"(c) $180° - {b}° - {c}° = {180 - b - c}°$: angles on the line PAQ.",
        f"(d) $180° - {c}° = {180 - c}°$: a linear pair.",
        f"(e) $180° - {b}° = {180 - b}°$: interior angles on one side of AB.",
        check=tuple(angle(at, name) for name in ("PAB", "QAC", "BAC", "ACD", "QAB")),
        show="{}°, {}°, {}°, {}° and {}°",
        figure=sketch(at, "PQ BD BAC", angles={"ABC": f"{b}°", "ACB": f"{c}°"}),
    )
