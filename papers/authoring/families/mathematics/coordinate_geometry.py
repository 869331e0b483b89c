from fractions import Fraction as F
from itertools import pairwise
from math import gcd

from papers.authoring.checks import area_of, crossing, holds, near, parallel
from papers.authoring.family import (
    CASE_STUDY,
    EASY,
    HARD,
    LONG,
    MCQ,
    MEDIUM,
    SHORT,
    VERY_SHORT,
    Chapter,
    Dice,
    WorkedQuestion,
    case,
    mcq,
    need,
    written,
)
from papers.authoring.notation import value
from papers.authoring.numbers import br, commas, dec, line, poly, surd, terms
from papers.diagrams.geometry import placed
from papers.diagrams.graphs import Plane

chapter = Chapter("Coordinate Geometry")
DISTANCE, SECTION, MIDDLE = "Distance Formula", "Section Formula", "Mid-point of a Segment"
PAIR = "$({}, {})$"


def _point(r: Dice, reach: int = 7) -> complex:
    return complex(r.signed(1, reach), r.signed(1, reach))


def _xy(point: complex) -> tuple[F, F]:
    return F(point.real).limit_denominator(20), F(point.imag).limit_denominator(20)


def _at(point: complex) -> str:
    return f"({commas(_xy(point))})"


def _square(vector: complex) -> int:
    return round(vector.real**2 + vector.imag**2)


def _distance(name: str, vector: complex) -> str:
    x, y = _xy(vector)
    return f"${name} = √({br(x)}^2 + {br(y)}^2) = {surd(_square(vector))}$"


def _section(a: complex, b: complex, m: int, n: int) -> str:
    x, y = (f"({m} × {br(far)} + {n} × {br(close)})/{m + n}" for close, far in zip(_xy(a), _xy(b), strict=True))
    return f"$x = {x} = {_xy((m * b + n * a) / (m + n))[0]}$ and $y = {y} = {_xy((m * b + n * a) / (m + n))[1]}$."


def _divides(point: complex, a: complex, b: complex, m: float, n: float) -> bool:
    return near(abs(point - a) + abs(b - point), abs(b - a)) and near(n * abs(point - a), m * abs(b - point))


@chapter.family("mathematics.coordinate_geometry.distance_between_points", MCQ, EASY, DISTANCE, "remember")
def distance_between_points(r: Dice) -> WorkedQuestion:
    a, (x, y, d) = _point(r), r.triple(17)
    b = a + complex(x * r.pick(1, -1), y * r.pick(1, -1))
    return mcq(
        f"The distance between the points ${_at(a)}$ and ${_at(b)}$ is",
        d,
        [x + y, d * d, surd(abs(x * x - y * y)), abs(x - y)],
        f"{_distance('d', b - a)}.",
        check=abs(b - a),
        show="${}$ units",
    )


@chapter.family("mathematics.coordinate_geometry.other_end_of_a_diameter", MCQ, EASY, MIDDLE, "understand")
def other_end_of_a_diameter(r: Dice) -> WorkedQuestion:
    a, centre = _point(r), _point(r, 5)
    return mcq(
        f"$AB$ is a diameter of a circle with centre ${_at(centre)}$. If $A$ is ${_at(a)}$, then $B$ is",
        _xy(2 * centre - a),
        [_xy(p) for p in ((a + centre) / 2, 2 * a - centre, centre - a, 2 * centre + a)],
        f"The centre is the mid-point of $AB$, so $B$ is ${_at(2 * centre - a)}$.",
        check=lambda x, y: _divides(centre, a, complex(x, y), 1, 1),
        show=PAIR,
    )


@chapter.family("mathematics.coordinate_geometry.ratio_cut_by_an_axis", MCQ, MEDIUM, SECTION)
def ratio_cut_by_an_axis(r: Dice) -> WorkedQuestion:
    a, b = complex(-r(1, 8), r(1, 8)), complex(r(1, 8), -r(1, 8))
    by_x, by_y = F(int(a.imag), -int(b.imag)), F(-int(a.real), int(b.real))
    axis, right, other, direction = r.pick(("x", by_x, by_y, 1), ("y", by_y, by_x, 1j))
    answer, *wrong = (f"{k.numerator} : {k.denominator}" for k in (right, 1 / right, other, 1 / other, right + 1))
    return mcq(
        f"The ${axis}$-axis divides the segment from $A{_at(a)}$ to $B{_at(b)}$ in the ratio",
        answer,
        wrong,
        f"On the ${axis}$-axis the other coordinate is 0. With the ratio $k : 1$, the section formula then gives "
        f"$k = {right}$.",
        check=lambda k: _divides(crossing(a, b, 0, direction), a, b, k, 1),
    )


@chapter.family("mathematics.coordinate_geometry.vertex_from_mid_points", MCQ, HARD, MIDDLE, "analyse")
def vertex_from_mid_points(r: Dice) -> WorkedQuestion:
    d, e, f = _point(r, 5), _point(r, 5), _point(r, 5)
    need(area_of([d, e, f]) > 3)
    return mcq(
        f"The mid-points of the sides $BC$, $CA$ and $AB$ of $△ABC$ are $D{_at(d)}$, $E{_at(e)}$ and $F{_at(f)}$ "
        "respectively. The vertex $A$ is",
        _xy(e + f - d),
        [_xy(p) for p in (d + f - e, d + e - f, d + e + f, (e + f) / 2)],
        f"$AFDE$ is a parallelogram, so $AD$ and $EF$ share the mid-point ${_at((e + f) / 2)}$.",
        check=lambda x, y: _divides(d, 2 * f - complex(x, y), 2 * e - complex(x, y), 1, 1),
        show=PAIR,
    )


@chapter.family("mathematics.coordinate_geometry.point_dividing_a_segment", VERY_SHORT, EASY, SECTION)
def point_dividing_a_segment(r: Dice) -> WorkedQuestion:
    a, step, (m, n) = _point(r), _point(r, 2), r.sample(range(1, 5), 2)
    need(gcd(m, n) == 1)
    b = a + (m + n) * step
    return written(
        f"Find the point $P$ on the segment joining $A{_at(a)}$ and $B{_at(b)}$ for which $AP : PB = {m} : {n}$.",
        _xy(a + m * step),
        "By the section formula, $P$ is $((mx_2 + nx_1)/(m + n), (my_2 + ny_1)/(m + n))$.",
        _section(a, b, m, n),
        check=lambda x, y: _divides(complex(x, y), a, b, m, n),
        show=PAIR,
    )


@chapter.family("mathematics.coordinate_geometry.equidistant_on_an_axis", VERY_SHORT, MEDIUM, DISTANCE)
def equidistant_on_an_axis(r: Dice) -> WorkedQuestion:
    a, b = _point(r), _point(r)
    (p, q), (s, t) = _xy(a), _xy(b)
    need(p != s, abs(q) != abs(t))
    x = (_square(b) - _square(a)) / (2 * (s - p))
    need(x.denominator == 1, abs(x) < 10)
    return written(
        f"Which point on the $x$-axis is as far from $A{_at(a)}$ as from $B{_at(b)}$?",
        (x, 0),
        f"For $(x, 0)$ we need $(x - {p})^2 + {q * q} = (x - {s})^2 + {t * t}$.",
        f"So ${2 * (s - p)}x = {_square(b) - _square(a)}$ and $x = {x}$.",
        check=lambda x, _: near(abs(x - a), abs(x - b)),
        show=PAIR,
        given={"x": x},
    )


@chapter.family("mathematics.coordinate_geometry.isosceles_right_triangle", SHORT, EASY, DISTANCE, "understand")
def isosceles_right_triangle(r: Dice) -> WorkedQuestion:
    b, side = _point(r, 4), _point(r, 4)
    at = {"A": b + side, "B": b, "C": b + side * 1j}
    return written(
        f"Show that $A{_at(at['A'])}$, $B{_at(b)}$ and $C{_at(at['C'])}$ are the vertices of an isosceles right "
        "triangle, and find its area.",
        dec(F(_square(side), 2)),
        f"{_distance('AB', side)} and {_distance('BC', side * 1j)}, so it is isosceles.",
        f"$AC^2 = {2 * _square(side)} = AB^2 + BC^2$, so $∠ABC = 90°$.",
        f"The area is $1/2 × AB × BC = {dec(F(_square(side), 2))}$.",
        check=area_of([*at.values()]),
        show="{} square units",
        given=at,
    )


@chapter.family("mathematics.coordinate_geometry.ratio_and_missing_coordinate", SHORT, MEDIUM, SECTION)
def ratio_and_missing_coordinate(r: Dice) -> WorkedQuestion:
    a, step, (m, n) = _point(r), _point(r, 3), r.sample(range(1, 5), 2)
    need(gcd(m, n) == 1)
    b = a + (m + n) * step
    (x, y), (ax, ay), (bx, by) = _xy(a + m * step), _xy(a), _xy(b)
    need(bx)
    return written(
        f"The point $P({x}, y)$ lies on the segment joining $A{_at(a)}$ and $B{_at(b)}$. In what ratio does it "
        "divide $AB$? Also find $y$.",
        (m, n, y),
        f"Let the ratio be $k : 1$. Then $({poly(bx, ax, x='k')})/(k + 1) = {x}$.",
        f"So $k = {F(m, n)}$.",
        f"$y = ({m} × {br(by)} + {n} × {br(ay)})/{m + n} = {y}$.",
        check=lambda m, n, y: _divides(complex(x, y), a, b, m, n),
        show="${} : {}$; $y = {}$",
        given={"k": F(m, n)},
    )


@chapter.family("mathematics.coordinate_geometry.centre_through_three_points", LONG, HARD, DISTANCE, "analyse")
def centre_through_three_points(r: Dice) -> WorkedQuestion:
    centre, (p, q) = _point(r, 4), r.pick((3, 4), (1, 2), (1, 3), (2, 3))
    a, b, c = (
        centre + spoke
        for spoke in r.sample([complex(*legs) * 1j**turn for legs in ((p, q), (q, p)) for turn in range(4)], 3)
    )
    x, y = _xy(centre)
    first, second = (line(*_xy(2 * (other - a)), _square(other) - _square(a)) for other in (b, c))
    return written(
        f"A well is to be dug at the same distance from three houses, which are at $A{_at(a)}$, $B{_at(b)}$ and "
        f"$C{_at(c)}$ on a village map. Find the position of the well, and its distance from each house.",
        (x, y, surd(p * p + q * q)),
        "Let the well be $P(x, y)$. Then $PA^2 = PB^2 = PC^2$.",
        f"$PA^2 = PB^2$ simplifies to ${first}$.",
        f"$PA^2 = PC^2$ simplifies to ${second}$.",
        f"Solving these gives $x = {x}$ and $y = {y}$.",
        f"{_distance('PA', a - centre)}.",
        check=lambda x, y, d: all(near(abs(complex(x, y) - house), d) for house in (a, b, c)),
        show="$({}, {})$; ${}$ units",
        given={"x": x, "y": y, "P": centre, "A": a, "B": b, "C": c},
    )


@chapter.family("mathematics.coordinate_geometry.map_of_a_campus", CASE_STUDY, EASY, DISTANCE)
def map_of_a_campus(r: Dice) -> WorkedQuestion:
    a, b, c = complex(r(1, 3), r(1, 3)), complex(r(7, 9), r(2, 5)), complex(r(3, 6), r(7, 8))
    need(_square(b - a) != _square(c - a))
    at, tap = {"A": a, "B": b, "C": c}, (2 * a + b) / 3
    need(_xy(tap)[0].denominator == _xy(tap)[1].denominator == 1)
    places = "the library $A{}$, the canteen $B{}$ and the science block $C{}$"
    story = (
        "A school is improving its grounds, and the students' council has been asked where a bench, a tap and a new "
        "hall should go. They have surveyed the grounds and drawn them on a grid, with the main gate at the origin "
        "and two boundary walls as the axes. All the paths between the buildings are straight."
    )
    return case(
        f"{story} The figure shows {places.format('', '', '')}.",
        written(
            "Find the distance $AC$.",
            surd(_square(c - a)),
            f"$A$ is ${_at(a)}$ and $C$ is ${_at(c)}$, so {_distance('AC', c - a)}.",
            check=abs(c - a),
            show="${}$ units",
        ),
        written(
            "A bench stands midway between $B$ and $C$. Find its coordinates.",
            _xy((b + c) / 2),
            f"Average the coordinates of $B{_at(b)}$ and $C{_at(c)}$.",
            check=lambda x, y: _divides(complex(x, y), b, c, 1, 1),
            show=PAIR,
        ),
        written(
            "A tap divides the path from $A$ to $B$ in the ratio $1 : 2$. Find its coordinates.",
            _xy(tap),
            f"Use the section formula with $A{_at(a)}$ and $B{_at(b)}$.",
            _section(a, b, 1, 2),
            check=lambda x, y: _divides(complex(x, y), a, b, 1, 2),
            show=PAIR,
        ),
        written(
            "A hall $D$ is to be built so that $ABDC$ is a parallelogram. Find the coordinates of $D$.",
            _xy(b + c - a),
            f"The diagonals $AD$ and $BC$ share the mid-point ${_at((b + c) / 2)}$.",
            f"So $D$ is ${_at(b + c - a)}$.",
            check=lambda x, y: parallel(complex(x, y) - c, b - a) and parallel(complex(x, y) - b, c - a),
            show=PAIR,
        ),
        figure=Plane(x=(0, 10), y=(0, 9), points=placed(at)),
        spoken=f"{story} Their plan shows {places.format(*map(_at, at.values()))}.",
        given=at,
    )


@chapter.family("mathematics.coordinate_geometry.distance_from_an_axis", MCQ, EASY, DISTANCE, "understand")
def distance_from_an_axis(r: Dice) -> WorkedQuestion:
    point, (axis, direction) = _point(r, 9), r.pick(("x", 1), ("y", 1j))
    along, across = _xy(point)[:: 1 if axis == "x" else -1]
    return mcq(
        f"The distance of the point ${_at(point)}$ from the ${axis}$-axis is",
        abs(across),
        [abs(along), -abs(across), surd(_square(point))],
        "It is the size of the other coordinate, and a distance is never negative.",
        check=min(abs(point - step * direction) for step in range(-9, 10)),
        show="${}$",
    )


@chapter.family("mathematics.coordinate_geometry.coordinate_from_a_distance", VERY_SHORT, MEDIUM, DISTANCE)
def coordinate_from_a_distance(r: Dice) -> WorkedQuestion:
    a, (across, up, d) = _point(r), r.triple(15)
    x, y = _xy(a)
    return written(
        f"The point $B({x + across}, y)$ is {d} units from $A{_at(a)}$. Find both possible values of $y$.",
        (y - up, y + up),
        f"${across}^2 + (y - {y})^2 = {d}^2$, so $(y - {y})^2 = {up * up}$.",
        f"So $y - {y} = ±{up}$.",
        check=lambda *ys: all(near(abs(complex(x + across, v) - a), d) for v in ys),
        show="${}$ and ${}$",
        given={"y": y + up},
    )


@chapter.family("mathematics.coordinate_geometry.relation_for_equal_distances", SHORT, MEDIUM, DISTANCE, "analyse")
def relation_for_equal_distances(r: Dice) -> WorkedQuestion:
    a, half = _point(r, 5), _point(r, 3)
    b = a + 2 * half
    (p, q), (s, t), (u, v) = _xy(a), _xy(b), _xy(half)
    scale = gcd(int(u), int(v)) * (1 if u > 0 else -1)
    need(s, t)
    relation = line(u / scale, v / scale, F(_square(b) - _square(a), 4 * scale))
    return written(
        f"A point $P(x, y)$ moves so that it is always as far from $A{_at(a)}$ as from $B{_at(b)}$. Find the "
        "relation between $x$ and $y$.",
        relation,
        f"$PA^2 = PB^2$ gives $(x - {p})^2 + (y - {q})^2 = (x - {s})^2 + (y - {t})^2$.",
        f"The squares of $x$ and $y$ cancel: ${terms((-2 * p, 'x'), (-2 * q, 'y'))} + {_square(a)} = "
        f"{terms((-2 * s, 'x'), (-2 * t, 'y'))} + {_square(b)}$.",
        f"So ${relation}$.",
        check=lambda found: all(holds(found, x=z.real, y=z.imag) for z in (a + half, a + half + half * 1j)),
        given=dict(zip("xy", _xy(a + half), strict=True)),
    )


@chapter.family("mathematics.coordinate_geometry.rhombus_but_not_a_square", LONG, MEDIUM, DISTANCE, "analyse")
def rhombus_but_not_a_square(r: Dice) -> WorkedQuestion:
    centre, spoke, k = _point(r, 3), _point(r, 2), r(2, 3)
    at = dict(zip("ABCD", (centre + turn * spoke for turn in (k, 1j, -k, -1j)), strict=True))
    sides = [_distance(one + other, at[other] - at[one]) for one, other in pairwise("ABCDA")]
    return written(
        f"Show that {commas(f'${name}{_at(point)}$' for name, point in at.items())}, taken in order, form a rhombus "
        "that is not a square. Find its area.",
        2 * k * _square(spoke),
        f"{sides[0]} and {sides[1]}.",
        f"{sides[2]} and {sides[3]}. All four are equal, so it is a rhombus.",
        f"{_distance('AC', at['C'] - at['A'])} and {_distance('BD', at['D'] - at['B'])}.",
        "The diagonals differ, so it is not a square.",
        f"Its area is $1/2 × AC × BD = {2 * k * _square(spoke)}$.",
        check=area_of([*at.values()]),
        show="{} square units",
        given=at,
    )


@chapter.family("mathematics.coordinate_geometry.joining_two_mid_points", LONG, EASY, MIDDLE)
def joining_two_mid_points(r: Dice) -> WorkedQuestion:
    a, one, other = _point(r, 5), _point(r, 4), _point(r, 4)
    need(area_of([0, one, other]) > 3)
    at = {"A": a, "B": a + 2 * one, "C": a + 2 * other, "D": a + one, "E": a + other}
    return written(
        f"A triangle has the vertices $A{_at(a)}$, $B{_at(at['B'])}$ and $C{_at(at['C'])}$. Find the mid-points $D$ "
        "of $AB$ and $E$ of $AC$. Find $DE$ and $BC$, and verify that $DE$ is half of $BC$.",
        (surd(_square(other - one)), surd(4 * _square(other - one))),
        f"$D$ is ${_at(at['D'])}$.",
        f"$E$ is ${_at(at['E'])}$.",
        f"{_distance('DE', other - one)}.",
        f"{_distance('BC', 2 * (other - one))}.",
        "So $DE = 1/2 BC$.",
        check=(value("DE", **at), value("BC", **at)),
        show="$DE = {}$, $BC = {}$",
        given=at,
    )
