"""Congruent triangles, and what follows for isosceles ones."""

from itertools import combinations

from papers.authoring.checks import near
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, written
from papers.authoring.sketches import Points, angle, perimeter, side, sketch, triangle
from papers.authoring.skills import CM, DEGREES, EITHER, FACT, WORDS, Skills, ask
from papers.blueprints.model import listed
from papers.diagrams.canvas import polar
from papers.diagrams.shapes import apex

skills = Skills()
NAMES = ("PQR", "XYZ", "DEF", "LMN")
# What each criterion is given. Three letters are an angle, and two a side.
CRITERIA = {"SSS": "AB BC CA", "SAS": "AB ABC BC", "ASA": "ABC BC BCA", "AAS": "CAB ABC BC"}


def _twin(name: str) -> Points:
    """A scalene ABC, and a turned and shifted copy with the given name."""
    at = triangle(70, 48, 4)
    return at | {new: at[old] * polar(1, 30) + 6 for old, new in zip("ABC", name, strict=True)}


def _alike(at: Points, one: str, other: str) -> bool:
    return all(near(side(at, one[i] + one[j]), side(at, other[i] + other[j])) for i, j in combinations(range(3), 2))


@skills.add("matching_side", MCQ, EASY, "understand")
def matching_side(r: Dice) -> WorkedQuestion:
    name, (i, j) = "".join(r.sample(r.pick(*NAMES), 3)), r.distinct(2, 0, 2)
    asked, at = "ABC"[i] + "ABC"[j], _twin(name)
    others = [a + b for a, b in combinations(name, 2)]
    return ask(
        f"$△ABC ≅ △{name}$. Which side must be equal to ${asked}$?",
        name[i] + name[j],
        [*others, "BC" if asked == "AB" else "AB"],
        "The corners match in the order in which they are named.",
        check=lambda found: near(side(at, found), side(at, asked)),
    )


@skills.add("matching_angle", FACT, MEDIUM)
def matching_angle(r: Dice) -> WorkedQuestion:
    name, a, b = r.pick(*NAMES), r(40, 80), r(35, 70)
    return ask(
        f"$△ABC ≅ △{name}$, $∠A = {a}°$ and $∠B = {b}°$. Then $∠{name[2]}$ is _____ degrees.",
        180 - a - b,
        [a, b, a + b],
        f"$∠{name[2]} = ∠C$, which is $180° - {a}° - {b}°$.",
        check=angle(triangle(a, b), "BAC"),
    )


@skills.add("which_criterion", MCQ, EASY, "understand")
def which_criterion(r: Dice) -> WorkedQuestion:
    name, criterion = r.pick(*NAMES), r.pick(*CRITERIA)
    parts, to = CRITERIA[criterion].split(), str.maketrans("ABC", name)
    shown = [part if len(part) == 2 else f"∠{part[1]}" for part in parts]
    return ask(
        f"In $△ABC$ and $△{name}$, {listed([f'${part} = {part.translate(to)}$' for part in shown])}. Which criterion "
        "uses just these three facts?",
        criterion,
        ["SSS", "SAS", "ASA", "RHS", "AAS"],
        "Take the equal sides (S) and angles (A) in their order round the triangle.",
        check="".join("S" if len(part) == 2 else "A" for part in parts),
        show=WORDS,
    )


@skills.add("perimeter_of_a_twin", FACT, EASY)
def perimeter_of_a_twin(r: Dice) -> WorkedQuestion:
    name, (a, b, c) = r.pick(*NAMES), r.sample(range(6, 12), 3)
    return ask(
        f"$△ABC ≅ △{name}$, AB = {a} cm, BC = {b} cm and {name[0]}{name[2]} = {c} cm. The perimeter of $△{name}$ is "
        "_____ cm.",
        a + b + c,
        [a + b, 2 * (a + b + c), a + 2 * c, 2 * b + c],
        "Matching sides are equal.",
        check=perimeter([0, b, apex(b, a, c)]),
    )


@skills.add("base_angles", EITHER, EASY)
def base_angles(r: Dice) -> WorkedQuestion:
    base = r(35, 75)
    at = triangle(base, base)
    return ask(
        f"In $△ABC$, AB = AC and $∠B = {base}°$. Find $∠A$.",
        180 - 2 * base,
        [base, 180 - base, 2 * base, 90 - base],
        f"Angles opposite equal sides are equal, so $∠C = {base}°$.",
        f"$∠A = 180° - 2 × {base}° = {180 - 2 * base}°$.",
        check=angle(at, "BAC"),
        show=DEGREES,
        figure=sketch(at, "ABCA", equal=["AB = AC"], angles={"ABC": f"{base}°"}),
    )


@skills.add("writing_the_congruence", EITHER, MEDIUM, "analyse")
def writing_the_congruence(r: Dice) -> WorkedQuestion:
    name, (a, b, c) = "".join(r.sample(r.pick(*NAMES), 3)), r.sample(range(5, 10), 3)
    p, q, s = name[0], name[1], name[2]
    at = _twin(name)
    theirs = sorted(f"{''.join(sorted(pair))} = {size} cm" for pair, size in ((p + q, a), (q + s, b), (s + p, c)))
    return ask(
        f"In one triangle AB = {a} cm, BC = {b} cm and CA = {c} cm. In another, {listed(theirs)}. Write their "
        "congruence, with the corners in the right order.",
        name,
        [q + p + s, p + s + q, s + p + q],
        f"The equal sides match A with {p}, B with {q} and C with {s}.",
        "The triangles are congruent by SSS.",
        check=lambda found: _alike(at, "ABC", found),
        show="$△ABC ≅ △{}$",
    )


@skills.add("outside_an_isosceles_triangle", EITHER, MEDIUM)
def outside_an_isosceles_triangle(r: Dice) -> WorkedQuestion:
    outside = r(105, 135)
    base = 180 - outside
    at = triangle(base, base) | {"D": 1.5 + 0j}
    return ask(
        f"In $△ABC$, AB = AC. BC is extended to D, and $∠ACD = {outside}°$. Find $∠A$.",
        180 - 2 * base,
        [base, 2 * base, outside // 2, 190 - 2 * base],
        f"$∠ACB = 180° - {outside}° = {base}°$, and $∠B$ is equal to it.",
        f"$∠A = 180° - 2 × {base}° = {180 - 2 * base}°$.",
        check=angle(at, "BAC"),
        show=DEGREES,
        figure=sketch(at, "CABD", equal=["AB = AC"], angles={"ACD": f"{outside}°"}),
    )


@skills.add("segments_that_bisect", SHORT, MEDIUM, "analyse")
def segments_that_bisect(r: Dice) -> WorkedQuestion:
    width, turn = r(12, 40), r(50, 75, 5)
    at = {"A": -3 + 0j, "B": 3 + 0j, "C": -polar(2, turn), "D": polar(2, turn), "O": 0j}
    return written(
        f"Segments AB and CD cross at O, which is the mid-point of both. Show that $△AOC ≅ △BOD$. If AC = {width} cm, "
        "find BD.",
        width,
        "OA = OB and OC = OD, and $∠AOC = ∠BOD$ as they are vertically opposite.",
        "So $△AOC ≅ △BOD$, by SAS.",
        f"Matching sides are equal, so BD = AC = {width} cm.",
        check=width * side(at, "BD") / side(at, "AC"),
        show=CM,
        figure=sketch(at, "ABDCA", equal=["OA = OB", "OC = OD"]),
    )


@skills.add("halves_of_a_kite", SHORT, MEDIUM, "analyse")
def halves_of_a_kite(r: Dice) -> WorkedQuestion:
    top, bottom = r(35, 50), r(22, 32)
    half = triangle(bottom, top)
    at = {"A": 1j, "B": half["A"] * 1j, "C": 0j, "D": half["A"].conjugate() * 1j}
    return written(
        f"In the quadrilateral ABCD, AB = AD and CB = CD. Show that $△ABC ≅ △ADC$. If $∠BAC = {top}°$ and "
        f"$∠BCA = {bottom}°$, find $∠ADC$.",
        180 - top - bottom,
        "AB = AD, CB = CD and AC is common, so the triangles are congruent by SSS.",
        f"$∠ABC = 180° - {top}° - {bottom}° = {180 - top - bottom}°$.",
        "$∠ADC$ matches it, and so is equal to it.",
        check=angle(at, "ADC"),
        show=DEGREES,
        figure=sketch(at, "ABCDA AC", equal=["AB = AD", "CB = CD"]),
        given=at,
    )


@skills.add("altitude_of_an_isosceles_triangle", LONG, HARD, "analyse")
def altitude_of_an_isosceles_triangle(r: Dice) -> WorkedQuestion:
    base, half = r(50, 70), r(3, 9)
    at = triangle(base, base, 2 * half) | {"D": complex(half)}
    return written(
        f"In $△ABC$, AB = AC, and AD is perpendicular to BC.\n(a) Show that $△ADB ≅ △ADC$.\n(b) If BC = {2 * half} "
        f"cm, find BD, with a reason.\n(c) If $∠B = {base}°$, find $∠BAD$ and $∠BAC$.",
        (half, 90 - base, 180 - 2 * base),
        "(a) The angles at D are right angles, the hypotenuses AB and AC are equal, and AD is common.",
        "So the triangles are congruent by RHS.",
        f"(b) BD and CD match, so BD is half of BC: {half} cm.",
        f"(c) $∠BAD = 90° - {base}° = {90 - base}°$.",
        f"$∠CAD$ matches it, so $∠BAC = {180 - 2 * base}°$.",
        check=(at["A"].real, angle(at, "BAD"), angle(at, "BAC")),
        show="(b) {} cm (c) {}° and {}°",
        figure=sketch(at, "ABCA AD", equal=["AB = AC"], angles={"ADC": "90°"}),
        given=at,
    )
