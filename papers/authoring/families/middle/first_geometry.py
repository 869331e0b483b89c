"""Segments, rays, angles and polygons, before any measuring."""

from itertools import combinations, pairwise

from papers.authoring.checks import area_of
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, VERY_SHORT, Dice, WorkedQuestion, written
from papers.authoring.numbers import commas
from papers.authoring.sketches import Points, rays, regular, side, sketch
from papers.authoring.skills import EITHER, FACT, WORDS, Skills, ask
from papers.blueprints.model import listed

skills = Skills()
POLYGONS = {4: "quadrilateral", 5: "pentagon", 6: "hexagon", 7: "heptagon", 8: "octagon"}


def _polygon(names: str) -> Points:
    return dict(zip(names, regular(len(names)), strict=True))


def _sides(names: str) -> list[str]:
    return [a + b for a, b in pairwise(names + names[0])]


@skills.add("vertex_of_an_angle", MCQ, EASY, "remember")
def vertex_of_an_angle(r: Dice) -> WorkedQuestion:
    a, b, c = r.sample("ABCDLMNPQRXYZ", 3)
    return ask(
        f"The arms of an angle are the rays {b}{a} and {b}{c}. Which is a name for it?",
        a + b + c,
        [b + a + c, a + c + b, b + c + a],
        "The vertex, where both rays start, is named in the middle.",
        check=lambda name: {name[1] + name[0], name[1] + name[2]} == {b + a, b + c},
        show="$∠{}$",
    )


@skills.add("which_is_a_diagonal", MCQ, EASY, "understand")
def which_is_a_diagonal(r: Dice) -> WorkedQuestion:
    names = r.pick("ABCDE", "PQRST", "ABCDEF", "PQRSTU")
    at, start = _polygon(names), r(0, 2)
    return ask(
        f"Which segment is a diagonal of the polygon {names}?",
        names[start] + names[start + 2],
        r.sample(_sides(names), 3),
        "A diagonal joins two vertices that are not next to each other.",
        check=lambda found: side(at, found) > side(at, names[:2]) + 0.01,
        show=WORDS,
    )


@skills.add("diagonals_from_a_vertex", FACT, MEDIUM, "understand")
def diagonals_from_a_vertex(r: Dice) -> WorkedQuestion:
    n = r(5, 12)
    return ask(
        f"From one vertex of a polygon of {n} sides, the number of diagonals that can be drawn is _____.",
        n - 3,
        [n, n - 1, n - 2],
        "There is none to the vertex itself, or to its two neighbours.",
        check=sum(abs(p - regular(n)[0]) > abs(regular(n)[1] - regular(n)[0]) + 0.01 for p in regular(n)),
    )


@skills.add("angles_between_rays", EITHER, HARD, "analyse")
def angles_between_rays(r: Dice) -> WorkedQuestion:
    n = r(3, 6)
    names = "ABCDEF"[:n]
    at = rays(**{name: 10 + 150 * index / n for index, name in enumerate(names)})
    return ask(
        f"The rays {listed([f'O{name}' for name in names])} all lie on one side of a line through O. How many angles, "
        "each less than a straight angle, do they make with one another?",
        n * (n - 1) // 2,
        [n - 1, n, n * (n - 1), n + 1],
        "Each pair of rays makes one such angle.",
        f"${' + '.join(map(str, range(n - 1, 0, -1)))} = {n * (n - 1) // 2}$.",
        check=len(list(combinations(names, 2))),
        figure=sketch(at, " ".join(f"O{name}" for name in names)),
    )


@skills.add("opposite_sides", VERY_SHORT, EASY, "remember")
def opposite_sides(r: Dice) -> WorkedQuestion:
    names = r.pick("ABCD", "PQRS", "KLMN", "WXYZ", "EFGH")
    a, b, c, d = _sides(names)
    return written(
        f"Draw a rough quadrilateral {names}. Name its two pairs of opposite sides.",
        (a, c, b, d),
        "A closed shape of four sides, with its vertices named in order.",
        f"{a} and {c}; {b} and {d}.",
        check=lambda *found: not set(found[0]) & set(found[1]) and not set(found[2]) & set(found[3]),
        show="{} and {}; {} and {}",
        answer_figure=sketch(dict(zip(names, [0j, 5 + 0j, 4 + 3j, 1 + 2.4j], strict=True)), names + names[0]),
    )


@skills.add("triangles_in_a_fan", SHORT, MEDIUM, "analyse")
def triangles_in_a_fan(r: Dice) -> WorkedQuestion:
    inner = r.pick("DE", "PQ", "XY", "MN")
    feet = f"B{inner}C"
    at = {"A": 2.5 + 3j} | {name: complex(2 * index) for index, name in enumerate(feet)}
    found = [f"A{a}{b}" for a, b in combinations(feet, 2)]
    return written(
        f"The points {inner[0]} and {inner[1]} lie on the side BC of triangle ABC, and are joined to A. Name all the "
        "triangles that this makes, and count them.",
        6,
        f"The small ones are {commas(f'A{a}{b}' for a, b in pairwise(feet))}.",
        f"Two together make {found[1]} and {found[4]}.",
        "With ABC, there are 6.",
        check=sum(area_of(three) > 0.01 for three in combinations(at.values(), 3)),
        figure=sketch(at, f"ABCA A{inner[0]} A{inner[1]}"),
    )


@skills.add("all_the_diagonals", LONG, MEDIUM)
def all_the_diagonals(r: Dice) -> WorkedQuestion:
    names = r.pick("ABCDE", "PQRST", "ABCDEF", "PQRSTU")
    n, at = len(names), _polygon(names)
    found = [a + b for a, b in combinations(names, 2) if a + b not in _sides(names) and b + a not in _sides(names)]
    return written(
        f"Draw a rough {POLYGONS[n]} {names}.\n(a) Name its sides.\n(b) Name the two vertices next to {names[0]}.\n"
        "(c) Draw all its diagonals, name them and count them.",
        len(found),
        f"A closed shape of {n} sides, with its vertices named in order.",
        f"(a) {commas(_sides(names))}.",
        f"(b) {names[1]} and {names[-1]}.",
        "(c) Every diagonal drawn.",
        f"They are {commas(found)}.",
        check=n * (n - 3) // 2,
        show="{} diagonals",
        answer_figure=sketch(at, names + names[0], dashed=found),
    )
