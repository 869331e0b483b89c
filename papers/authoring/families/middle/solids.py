"""Faces, edges and corners, nets, and blocks of cubes."""

from collections import Counter
from itertools import pairwise, product

from papers.authoring.checks import area_of
from papers.authoring.family import EASY, HARD, LONG, MCQ, MEDIUM, SHORT, Dice, WorkedQuestion, written
from papers.authoring.numbers import around
from papers.authoring.sketches import perimeter, rectangle, sketch
from papers.authoring.skills import CM, EITHER, FACT, SQ_CM, Skills, ask

skills = Skills()
BASES = {3: "triangular", 4: "rectangular", 5: "pentagonal", 6: "hexagonal", 8: "octagonal"}


def _counted(kind: str, n: int) -> tuple[int, int, int]:
    """Faces, edges and vertices, from a list of the faces."""
    low = list(range(n))
    if kind == "prism":
        faces = [low, [n + i for i in low], *([i, (i + 1) % n, n + (i + 1) % n, n + i] for i in low)]
    else:
        faces = [low, *([i, (i + 1) % n, n] for i in low)]
    edges = {frozenset(pair) for face in faces for pair in pairwise([*face, face[0]])}
    return len(faces), len(edges), len({corner for face in faces for corner in face})


@skills.add("edges_of_a_prism", FACT, EASY, "understand")
def edges_of_a_prism(r: Dice) -> WorkedQuestion:
    n = r.pick(*BASES)
    return ask(
        f"A prism whose ends are {BASES[n]} has _____ edges.",
        3 * n,
        [2 * n, n + 2, 4 * n, n],
        f"Each end has {n}, and {n} more join the ends.",
        check=_counted("prism", n)[1],
    )


@skills.add("faces_of_a_pyramid", FACT, EASY, "understand")
def faces_of_a_pyramid(r: Dice) -> WorkedQuestion:
    n = r.pick(*BASES)
    return ask(
        f"A pyramid whose base is {BASES[n]} has _____ faces in all.",
        n + 1,
        [n, n + 2, 2 * n, 3 * n],
        f"The base, and {n} triangles.",
        check=_counted("pyramid", n)[0],
    )


@skills.add("solid_from_a_net", MCQ, EASY, "understand")
def solid_from_a_net(r: Dice) -> WorkedQuestion:
    n, kind = r.pick(5, 6, 8), r.pick("prism", "pyramid")
    name = BASES[n].removesuffix("al")
    pieces = f"two {name}s and {n} rectangles" if kind == "prism" else f"one {name} and {n} triangles"
    return ask(
        f"A net is made of {pieces}. It folds into a",
        (kind, 2 * n if kind == "prism" else n + 1),
        [("prism", 2 * n), ("pyramid", n + 1), ("prism", 3 * n), ("pyramid", 2 * n)],
        "A prism has two like ends joined by rectangles. A pyramid has one base, and triangles that meet at a point.",
        check=lambda found, corners: _counted(found, n)[::2] == (n + pieces.startswith("two") + 1, corners),
        show="{} with {} vertices",
    )


@skills.add("hidden_faces_of_dice", FACT, MEDIUM, "analyse")
def hidden_faces_of_dice(r: Dice) -> WorkedQuestion:
    top, front, right = (r.pick(n, 7 - n) for n in r.sample([1, 2, 3], 3))
    shown = top + front + right
    return ask(
        f"Opposite faces of a die add up to 7. Three faces show {top}, {front} and {right}. The three hidden faces "
        "add up to _____.",
        21 - shown,
        [shown, *around(21 - shown)],
        f"$21 - {shown} = {21 - shown}$.",
        check=sum({*range(1, 7)} - {top, front, right}),
    )


@skills.add("views_of_a_box", EITHER, MEDIUM)
def views_of_a_box(r: Dice) -> WorkedQuestion:
    c, b, a = r.distinct(3, 2, 12)
    return ask(
        f"A box is {a} cm long, {b} cm wide and {c} cm high, and its long side faces you. Find the areas of its top "
        "view and its front view.",
        (a * b, a * c),
        [(a * c, a * b), (a * b, b * c), (b * c, a * c)],
        f"From above it is ${a} × {b} = {a * b}$ cm².",
        f"From the front it is ${a} × {c} = {a * c}$ cm².",
        check=(
            len({(x, y) for x, y, _ in product(range(a), range(b), range(c))}),
            len({(x, z) for x, _, z in product(range(a), range(b), range(c))}),
        ),
        show="{} cm² and {} cm²",
    )


@skills.add("cubes_side_by_side", EITHER, EASY)
def cubes_side_by_side(r: Dice) -> WorkedQuestion:
    s, n = r(2, 6), r(2, 4)
    return ask(
        f"A cuboid is made of {n} cubes of edge {s} cm, side by side in a row. What are its length, breadth and "
        "height, in centimetres?",
        (n * s, s, s),
        [(n * s, n * s, s), (n * s, n * s, n * s), (n + s + 1, s, s)],
        f"The length is ${n} × {s} = {n * s}$ cm.",
        "The breadth and height are those of one cube.",
        check=lambda a, b, c: a * b * c == n * s**3 and b == c == s,
        show="{}, {}, {}",
    )


@skills.add("wire_frame", EITHER, MEDIUM)
def wire_frame(r: Dice) -> WorkedQuestion:
    c, b, a = r.distinct(3, 3, 15)
    return ask(
        f"How much wire makes all the edges of a cuboid {a} cm by {b} cm by {c} cm?",
        4 * (a + b + c),
        [a + b + c, 2 * (a + b + c), a * b * c, 3 * (a + b + c)],
        "It has four edges of each length.",
        f"$4 × ({a} + {b} + {c}) = {4 * (a + b + c)}$ cm.",
        check=2 * perimeter(rectangle(a, b)) + 4 * c,
        show=CM,
    )


@skills.add("prism_from_its_edges", SHORT, MEDIUM, "analyse")
def prism_from_its_edges(r: Dice) -> WorkedQuestion:
    n = r(5, 12)
    return written(
        f"A prism has {3 * n} edges. How many sides has each end? Find its numbers of faces and vertices.",
        (n, n + 2, 2 * n),
        f"A prism has three edges for each side of an end: ${3 * n} ÷ 3 = {n}$.",
        f"It has {n} side faces and 2 ends.",
        f"Each end has {n} vertices.",
        check=lambda sides, faces, corners: _counted("prism", sides) == (faces, 3 * n, corners),
        show="{} sides; {} faces; {} vertices",
    )


@skills.add("net_of_a_cuboid", SHORT, EASY)
def net_of_a_cuboid(r: Dice) -> WorkedQuestion:
    c, b, a = r.distinct(3, 2, 6)
    corners = [
        0j,
        complex(b),
        complex(b, -b),
        complex(b + a, -b),
        complex(b + a),
        complex(2 * b + 2 * a),
        complex(2 * b + 2 * a, c),
        complex(b + a, c),
        complex(b + a, c + b),
        complex(b, c + b),
        complex(b, c),
        c * 1j,
    ]
    at = dict(zip("abcdefghijklmn", [*corners, complex(2 * b + a), complex(2 * b + a, c)], strict=True))
    return written(
        f"Sketch a net of a closed box {a} cm by {b} cm by {c} cm. Find the area of the net.",
        2 * (a * b + b * c + a * c),
        "Six rectangles, joined so that they fold into the box.",
        f"There are two each of {a * b}, {a * c} and {b * c} cm².",
        f"$2 × ({a * b} + {a * c} + {b * c}) = {2 * (a * b + b * c + a * c)}$ cm².",
        check=area_of(corners),
        show=SQ_CM,
        answer_figure=sketch(at, "abcdefghijkla behkb mn", lengths={"cd": f"{a} cm", "ab": f"{b} cm", "fg": f"{c} cm"}),
    )


@skills.add("painted_block", LONG, HARD, "analyse")
def painted_block(r: Dice) -> WorkedQuestion:
    n = r(3, 7)
    painted = Counter(sum(k in (0, n - 1) for k in cube) for cube in product(range(n), repeat=3))
    m = n - 2
    return written(
        f"A wooden cube of edge {n} cm is painted all over, and cut into cubes of edge 1 cm. How many small cubes are "
        "there (a) in all, (b) with three painted faces, (c) with just two, (d) with just one, and (e) with none?",
        (n**3, 8, 12 * m, 6 * m * m, m**3),
        f"(a) ${n} × {n} × {n} = {n**3}$.",
        "(b) One at each of the 8 corners.",
        f"(c) Along the edges, $12 × {m} = {12 * m}$.",
        f"(d) Within the faces, $6 × {m} × {m} = {6 * m * m}$.",
        f"(e) Inside, ${m} × {m} × {m} = {m**3}$.",
        check=(painted.total(), painted[3], painted[2], painted[1], painted[0]),
        show="{}, {}, {}, {} and {}",
    )
