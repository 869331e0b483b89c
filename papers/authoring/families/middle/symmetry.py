"""Lines of symmetry, and turning symmetry."""

from papers.authoring.checks import area_of, near
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, VERY_SHORT, Dice, WorkedQuestion, written
from papers.authoring.numbers import around, commas, ordinal
from papers.authoring.sketches import outline, rectangle, regular, sketch, symmetries
from papers.authoring.skills import CM, DEGREES, EITHER, FACT, WORDS, Skills, ask
from papers.diagrams.canvas import polar
from papers.diagrams.geometry import angle_at

skills = Skills()
POLYGONS = {
    3: "an equilateral triangle",
    4: "a square",
    5: "a regular pentagon",
    6: "a regular hexagon",
    8: "a regular octagon",
    10: "a regular decagon",
}
# Each with its lines of symmetry and the order of its turning symmetry.
SHAPES: dict[str, tuple[list[complex], int, int]] = {
    "a rectangle that is not a square": (rectangle(5, 3), 2, 2),
    "a rhombus that is not a square": ([-3, -2j, 3, 2j], 2, 2),
    "a kite that is not a rhombus": ([-2, -4j, 2, 1.5j], 1, 1),
    "a triangle with just two equal sides": ([-2, 2, 5j], 1, 1),
    "a triangle with three unequal sides": ([0, 6, 1.5 + 3j], 0, 1),
    "a parallelogram that is neither a rectangle nor a rhombus": ([0, 5, 7 + 3j, 2 + 3j], 0, 2),
}


@skills.add("lines_of_a_regular_polygon", FACT, EASY, "remember")
def lines_of_a_regular_polygon(r: Dice) -> WorkedQuestion:
    n = r.pick(*POLYGONS)
    return ask(
        f"The number of lines of symmetry of {POLYGONS[n]} is _____.",
        n,
        [2 * n, n // 2, 2, 1, n + 1],
        "A regular polygon has as many lines of symmetry as sides.",
        check=symmetries(regular(n))[0],
    )


@skills.add("lines_of_a_shape", MCQ, EASY, "understand")
def lines_of_a_shape(r: Dice) -> WorkedQuestion:
    name = r.pick(*SHAPES)
    corners, lines, _ = SHAPES[name]
    return ask(
        f"How many lines of symmetry has {name}?",
        lines,
        [0, 1, 2, 4],
        f"Folds that lay one half exactly on the other: {lines}.",
        check=symmetries(corners)[0],
        figure=outline(corners),
    )


@skills.add("smallest_angle_of_symmetry", FACT, EASY)
def smallest_angle_of_symmetry(r: Dice) -> WorkedQuestion:
    arms = r.pick(3, 4, 5, 6, 8, 9, 10, 12)
    return ask(
        f"A flower pattern has {arms} identical petals, equally spaced round its centre. Its smallest angle of "
        "symmetry is _____ degrees.",
        360 // arms,
        [720 // arms, 180 // arms, 180, 10 * arms, 360],
        f"$360 ÷ {arms} = {360 // arms}$.",
        check=angle_at(regular(arms)[0], 0, regular(arms)[1]),
    )


@skills.add("possible_smallest_angle", MCQ, HARD, "analyse")
def possible_smallest_angle(r: Dice) -> WorkedQuestion:
    found = r.pick(20, 24, 36, 40, 45, 72)
    return ask(
        "Which of these can be the smallest angle of symmetry of a shape?",
        found,
        r.sample([17, 25, 35, 50, 70, 80, 100], 3),
        f"It must go into 360 exactly, and $360 ÷ {found} = {360 // found}$.",
        check=lambda v: near(polar(1, v) ** round(360 / v), 1),
        show=DEGREES,
    )


@skills.add("image_in_a_mirror", EITHER, MEDIUM)
def image_in_a_mirror(r: Dice) -> WorkedQuestion:
    far, step = r(5, 12), r(2, 4)
    return ask(
        f"A dot is {far} cm from a mirror line. It is moved {step} cm straight towards the line. How far is it now "
        "from its reflection?",
        2 * (far - step),
        [far - step, 2 * far - step, 2 * far],
        f"The dot is now {far - step} cm from the line.",
        f"Its reflection is as far on the other side: $2 × {far - step} = {2 * (far - step)}$ cm.",
        check=abs((dot := 1j * (far - step)) - dot.conjugate()),
        show=CM,
    )


@skills.add("all_angles_of_symmetry", VERY_SHORT, MEDIUM)
def all_angles_of_symmetry(r: Dice) -> WorkedQuestion:
    n = r.pick(3, 4, 5, 6, 8)
    found = commas(f"{360 // n * k}°" for k in range(1, n + 1))
    return written(
        f"The smallest angle of symmetry of a rangoli is {360 // n}°. List all its angles of symmetry, up to a full "
        "turn.",
        found,
        f"They are the multiples of {360 // n}°.",
        f"There are $360 ÷ {360 // n} = {n}$ of them.",
        check=commas(f"{turn}°" for turn in range(1, 361) if near(polar(1, turn) ** n, 1)),
        show=WORDS,
    )


@skills.add("angles_below_a_given_one", EITHER, HARD, "analyse")
def angles_below_a_given_one(r: Dice) -> WorkedQuestion:
    smallest, k = r.pick(10, 12, 15, 18, 20, 24, 30), r(3, 5)
    return ask(
        f"One angle of symmetry of a shape is {smallest * k}°, and it has just {k - 1} smaller ones. What is its "
        "smallest angle of symmetry?",
        smallest,
        [smallest * (k - 1), smallest * k, *around(smallest, 5)],
        f"The angles are multiples of the smallest, and {smallest * k}° is the {ordinal(k)}.",
        f"${smallest * k}° ÷ {k} = {smallest}°$.",
        check=lambda v: smallest * k % v == 0 and len(range(v, smallest * k, v)) == k - 1,
        show=DEGREES,
    )


@skills.add("completing_a_shape", SHORT, MEDIUM)
def completing_a_shape(r: Dice) -> WorkedQuestion:
    a, b, c = r(2, 4), r(1, 2), r(4, 6)
    half = [0j, complex(a), complex(a, b), complex(1, b), complex(1, c), c * 1j]
    whole = [*half[1:-1], *(-point.conjugate() for point in half[-2:0:-1])]
    squares = a * b + c - b
    path = f"{a} right, {b} up, {a - 1} left, {c - b} up and 1 left"
    return written(
        f"On squared paper, draw an upright mirror line. From a point on it, draw along the grid: {path}. Complete "
        "the shape so that the mirror line is its line of symmetry. How many squares does the whole shape cover?",
        2 * squares,
        "The given half, drawn correctly.",
        "Its reflection, with each corner as far to the left as its partner is to the right.",
        f"Each half covers {squares} squares, so the shape covers {2 * squares}.",
        check=area_of(whole),
        show="{} squares",
        answer_figure=outline(whole),
    )


@skills.add("drawing_lines_of_symmetry", SHORT, EASY)
def drawing_lines_of_symmetry(r: Dice) -> WorkedQuestion:
    name = r.pick(*list(SHAPES)[:4])
    corners, lines, order = SHAPES[name]
    middle, at = sum(corners) / len(corners), dict(zip("abcd", corners, strict=False))
    at |= {"m": middle - 4.2j, "n": middle + 4.2j, "p": middle - 3.6, "q": middle + 3.6}
    drawn = sketch(at, "abcd"[: len(corners)] + "a", dashed=["mn", "pq"][:lines])
    return written(
        f"Draw {name}, and all its lines of symmetry. How many are there? Does it look the same after a half turn?",
        (lines, "yes" if order == 2 else "no"),
        "The shape, drawn correctly.",
        f"Every line of symmetry drawn, and no other: {lines} in all.",
        f"A half turn {'brings' if order == 2 else 'does not bring'} it back on to itself.",
        check=(symmetries(corners)[0], "no" if symmetries(corners)[1] % 2 else "yes"),
        show="{}; {}",
        answer_figure=drawn,
    )


@skills.add("two_shapes_compared", LONG, MEDIUM, "analyse")
def two_shapes_compared(r: Dice) -> WorkedQuestion:
    n, name = r.pick(3, 5, 6, 8), r.pick(*(name for name, (_, _, order) in SHAPES.items() if order == 2))
    corners, lines, order = SHAPES[name]
    return written(
        f"Tile P is {POLYGONS[n]}. Tile Q is {name}.\n(a) How many lines of symmetry has each tile?\n(b) Give the "
        "order of rotational symmetry of each.\n(c) What is the smallest angle of symmetry of P?",
        (n, lines, n, order, 360 // n),
        f"(a) P has {n}.",
        f"Q has {lines}.",
        f"(b) P fits on itself {n} times in a full turn.",
        "Q fits on itself after a half turn and after a full turn.",
        f"(c) $360° ÷ {n} = {360 // n}°$.",
        check=(
            symmetries(regular(n))[0],
            symmetries(corners)[0],
            symmetries(regular(n))[1],
            symmetries(corners)[1],
            angle_at(regular(n)[0], 0, regular(n)[1]),
        ),
        show="(a) {} and {} (b) {} and {} (c) {}°",
    )
