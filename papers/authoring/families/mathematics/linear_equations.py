from fractions import Fraction as F
from math import gcd, inf

from papers.authoring.checks import area_of, crossing, holds, least, near, solutions
from papers.authoring.family import (
    ASSERTION,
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
    assertion,
    case,
    mcq,
    need,
    written,
)
from papers.authoring.numbers import line, terms
from papers.authoring.sketches import sketch
from papers.diagrams.canvas import polar
from papers.diagrams.geometry import Geometry, placed
from papers.diagrams.graphs import Plane

chapter = Chapter("Pair of Linear Equations in Two Variables")
GRAPHICAL, CONSISTENCY = "Graphical Solution", "Consistency"
SOLVING, WORDS = "Substitution and Elimination", "Word Problems on Linear Equations"
Line = tuple[int, int, int]


def _through(r: Dice, x: int, y: int, largest: int = 5) -> tuple[Line, Line]:
    a, b, c, d = r(1, largest), r(1, largest), r(1, largest), -r(1, largest)
    need(gcd(a, b) == gcd(c, d) == 1)
    return (a, b, a * x + b * y), (c, d, c * x + d * y)


def _eliminated(first: Line, second: Line) -> tuple[str, str]:
    """The two steps that solve a pair: eliminating y, and putting x back."""
    (a, b, c), (d, e, f) = first, second
    m, n = abs(e) // gcd(b, e), abs(b) // gcd(b, e)
    sign = 1 if b * e < 0 else -1
    left, right = m * a + sign * n * d, m * c + sign * n * f
    x = F(right, left)
    one, other = line(m * a, m * b, m * c), line(n * d, n * e, n * f)
    if left < 0 and sign < 0:
        left, right, one, other = -left, -right, other, one
    done = f"Adding ${one}$ and ${other}$" if sign > 0 else f"Subtracting ${other}$ from ${one}$"
    reached = f"${left}x = {right}$, so " if left != 1 else ""
    return (
        f"{done} gives {reached}$x = {x}$.",
        f"Putting this in ${line(a, b, c)}$ gives $y = {(c - a * x) / b}$.",
    )


@chapter.family("mathematics.linear_equations.kind_of_lines", MCQ, EASY, CONSISTENCY, "understand")
def kind_of_lines(r: Dice) -> WorkedQuestion:
    a, b, c, k = r(1, 5), r.signed(1, 5), r(1, 9), r(2, 4)
    need(gcd(a, b) == 1)
    kinds = {
        "parallel": 0,
        "coincident": inf,
        "intersecting at exactly one point": 1,
        "intersecting at exactly two points": 2,
    }
    answer, second, why = r.pick(
        ("parallel", (k * a, k * b, k * c + r(1, 3)), "a_1/a_2 = b_1/b_2 ≠ c_1/c_2"),
        ("coincident", (k * a, k * b, k * c), "a_1/a_2 = b_1/b_2 = c_1/c_2"),
        ("intersecting at exactly one point", (k * a, -k * b, k * c), "a_1/a_2 ≠ b_1/b_2"),
    )
    return mcq(
        f"The lines ${line(a, b, c)}$ and ${line(*second)}$ are",
        answer,
        list(kinds),
        f"Here ${why}$.",
        check=lambda v: kinds[v] == solutions((a, b, c), second),
        show="{}",
    )


@chapter.family("mathematics.linear_equations.solution_from_a_graph", MCQ, EASY, GRAPHICAL, "understand")
def solution_from_a_graph(r: Dice) -> WorkedQuestion:
    x, y = r.signed(1, 3), r.signed(1, 3)
    first, second = _through(r, x, y, 2)
    need(abs(x) != abs(y), first[2], second[2])
    return mcq(
        "The figure shows the graphs of a pair of linear equations. The solution of the pair is",
        (x, y),
        [(y, x), (-x, y), (x, -y)],
        f"The lines meet at $({x}, {y})$.",
        check=lambda x, y: holds(line(*first), line(*second), x=x, y=y),
        show="$x = {}$, $y = {}$",
        figure=Plane(x=(-5, 5), y=(-5, 5), lines=[first, second]),
        spoken=f"The lines ${line(*first)}$ and ${line(*second)}$ meet at the point where",
    )


@chapter.family("mathematics.linear_equations.value_for_no_solution", MCQ, MEDIUM, CONSISTENCY)
def value_for_no_solution(r: Dice) -> WorkedQuestion:
    a, b, c, m, f = r(2, 5), r.signed(2, 5), r(1, 9), r(2, 4), r(1, 12)
    need(gcd(a, b) == 1, f != m * c)
    return mcq(
        f"The equations ${line(a, b, c)}$ and ${m * a}x + ky = {f}$ have no solution when $k$ is",
        m * b,
        [-m * b, F(b, m), b, F(m * a * a, b)],
        f"We need ${a}/{m * a} = ({b})/k ≠ {c}/{f}$, so $k = {m * b}$.",
        check=lambda k: solutions((a, b, c), (m * a, k, f)) == 0,
        given={"k": m * b},
    )


@chapter.family("mathematics.linear_equations.sum_without_solving", MCQ, MEDIUM, SOLVING, "analyse")
def sum_without_solving(r: Dice) -> WorkedQuestion:
    a, b = r.distinct(2, 13, 59)
    x, y = r.sample(range(1, 7), 2)
    c, f = a * x + b * y, b * x + a * y
    return mcq(
        f"If ${line(a, b, c)}$ and ${line(b, a, f)}$, then $x + y$ equals",
        x + y,
        [abs(x - y), x * y, 2 * (x + y), x + y + 1],
        f"Adding the equations gives ${a + b}(x + y) = {c + f}$, so $x + y = {x + y}$.",
        check=(c * a - b * f + a * f - b * c) / (a * a - b * b),
        given={"x": x, "y": y},
    )


@chapter.family("mathematics.linear_equations.equations_for_coins", MCQ, EASY, WORDS, "understand")
def equations_for_coins(r: Dice) -> WorkedQuestion:
    (a, b), x, y = sorted(r.sample((2, 5, 10, 20), 2)), r(5, 30), r(5, 30)
    n, total = x + y, a * x + b * y
    need(x != y)
    return mcq(
        f"A box holds {n} coins worth ₹{total} in all. Of these, $x$ are ₹{a} coins and the other $y$ are ₹{b} "
        "coins. Which pair of equations says this?",
        (line(1, 1, n), line(a, b, total)),
        [(line(1, 1, total), line(a, b, n)), (line(1, 1, n), line(b, a, total)), (line(1, -1, n), line(a, b, total))],
        "One equation counts the coins, and the other adds up their values.",
        check=lambda *pair: holds(*pair, x=x, y=y),
        show="${}$ and ${}$",
    )


@chapter.family("mathematics.linear_equations.area_between_lines", MCQ, HARD, GRAPHICAL, "analyse")
def area_between_lines(r: Dice) -> WorkedQuestion:
    m, h = r(2, 4), r(2, 8, 2)
    area = F(h * h, 2) + F(h * h, 2 * m)
    return mcq(
        f"The area, in square units, of the triangle formed by the lines $y = {m}x$, $x + y = 0$ and $y = {h}$ is",
        area,
        [2 * area, F(h * h, 2) - F(h * h, 2 * m), F(h * h, 2), F(h * h * (m + 1), 2)],
        f"Its vertices are $(0, 0)$, $({F(h, m)}, {h})$ and $({-h}, {h})$, so its area is "
        f"$1/2 × {h + F(h, m)} × {h} = {area}$.",
        check=area_of([0, crossing(0, 1 + m * 1j, h * 1j, 1 + h * 1j), crossing(0, 1 - 1j, h * 1j, 1 + h * 1j)]),
    )


@chapter.family("mathematics.linear_equations.coincident_claim", ASSERTION, MEDIUM, CONSISTENCY, "understand")
def coincident_claim(r: Dice) -> WorkedQuestion:
    a, b, c, m = r(1, 5), r.signed(1, 5), r(2, 9), r(2, 4)
    ratios = "Two lines $a_1x + b_1y = c_1$ and $a_2x + b_2y = c_2$ coincide when"
    return assertion(
        r,
        f"The pair ${line(a, b, c)}$ and ${terms((m * a, 'x'), (m * b, 'y'))} = k$ has infinitely many solutions "
        f"when $k = {{}}$.",
        m * c,
        c,
        f"The second equation must be {m} times the first, so $k = {m * c}$.",
        check=lambda k: solutions((a, b, c), (m * a, m * b, k)) == inf,
        because=f"{ratios} $a_1/a_2 = b_1/b_2 = c_1/c_2$.",
        aside="The graph of each of these equations is a straight line that cuts both axes.",
        false=f"{ratios} $a_1/a_2 = b_1/b_2 ≠ c_1/c_2$.",
    )


@chapter.family("mathematics.linear_equations.solve_a_pair", VERY_SHORT, EASY, SOLVING)
def solve_a_pair(r: Dice) -> WorkedQuestion:
    x, y = r.signed(1, 6), r.signed(1, 6)
    first, second = _through(r, x, y)
    return written(
        f"Solve for $x$ and $y$: ${line(*first)}$ and ${line(*second)}$.",
        (x, y),
        *_eliminated(first, second),
        check=lambda x, y: holds(line(*first), line(*second), x=x, y=y),
        show="$x = {}$, $y = {}$",
        given={"x": x, "y": y},
    )


@chapter.family("mathematics.linear_equations.two_angles", VERY_SHORT, EASY, WORDS)
def two_angles(r: Dice) -> WorkedQuestion:
    (kind, total), gap = r.pick(("supplementary", 180), ("complementary", 90)), r(8, 64, 2)
    x, y = (total + gap) // 2, (total - gap) // 2
    return written(
        f"Two {kind} angles differ by ${gap}°$. Form a pair of linear equations, and find the angles.",
        (x, y),
        f"If they are $x°$ and $y°$, then $x + y = {total}$ and $x - y = {gap}$.",
        f"Adding gives $2x = {total + gap}$, so $x = {x}$ and $y = {y}$.",
        check=next((total - n, n) for n in range(90) if total - n == n + gap),
        show="${}°$ and ${}°$",
        given={"x": x, "y": y},
    )


@chapter.family("mathematics.linear_equations.sides_of_a_rectangle", VERY_SHORT, MEDIUM, SOLVING)
def sides_of_a_rectangle(r: Dice) -> WorkedQuestion:
    x, y, m = r(5, 12), r(1, 4), r(2, 3)
    long, short = x + m * y, x - y
    need(long <= 3 * short)
    corners = {"A": 0j, "B": complex(long), "C": complex(long, short), "D": complex(0, short)}
    return written(
        f"In rectangle $ABCD$, $AB = {long}$ cm, $AD = {short}$ cm, $DC = (x + {m}y)$ cm and $BC = (x - y)$ cm. Find "
        "$x$ and $y$.",
        (x, y),
        f"Opposite sides are equal, so $x + {m}y = {long}$ and $x - y = {short}$.",
        f"Subtracting gives ${m + 1}y = {long - short}$, so $y = {y}$ and $x = {x}$.",
        check=lambda x, y: holds(f"DC = x + {m}y", "BC = x - y", x=x, y=y, **corners),
        show="$x = {}$, $y = {}$",
        given={"x": x, "y": y},
        figure=Geometry(
            points=placed(corners),
            lines=["ABCDA"],
            lengths={"AB": f"{long} cm", "AD": f"{short} cm", "DC": f"x + {m}y", "BC": "x − y"},
        ),
    )


@chapter.family("mathematics.linear_equations.two_purchases", SHORT, EASY, WORDS)
def two_purchases(r: Dice) -> WorkedQuestion:
    one, other = r.pick(
        ("notebook", "pen"), ("sapling", "flowerpot"), ("dosa", "idli"), ("cricket ball", "shuttlecock")
    )
    x, y, (a, b, c, d) = r(30, 80, 5), r(8, 25), r.sample(range(2, 8), 4)
    first, second = (a, b, a * x + b * y), (c, d, c * x + d * y)
    need(a * d != b * c)
    return written(
        f"{r.name()} pays ₹{first[2]} for {a} {one}s and {b} {other}s. At the same prices, a friend pays "
        f"₹{second[2]} for {c} {one}s and {d} {other}s. Find the price of one of each.",
        (x, y),
        f"Let the prices be ₹$x$ and ₹$y$. Then ${line(*first)}$ and ${line(*second)}$.",
        *_eliminated(first, second),
        check=lambda x, y: holds(line(*first), line(*second), x=x, y=y),
        show=f"₹{{}} for one {one} and ₹{{}} for one {other}",
        given={"x": x, "y": y},
    )


@chapter.family("mathematics.linear_equations.ages_then_and_later", SHORT, MEDIUM, WORDS)
def ages_then_and_later(r: Dice) -> WorkedQuestion:
    ago, hence, then, later = r(2, 6), r(4, 12), r(4, 7), r(2, 3)
    y = F((later - 1) * hence + (then - 1) * ago, then - later)
    need(y.denominator == 1, y > ago, 22 <= (then - 1) * (y - ago) <= 38)
    x, (parent, child) = (
        then * (y - ago) + ago,
        r.pick(("mother", "son"), ("father", "daughter"), ("mother", "daughter")),
    )
    first, second = (1, -then, ago - then * ago), (1, -later, later * hence - hence)
    return written(
        f"A {parent} was {then} times as old as {'her' if parent == 'mother' else 'his'} {child} {ago} years ago, "
        f"and will be {'twice' if later == 2 else '3 times'} as old as the {child} {hence} years from now. Find "
        "their present ages.",
        (x, y),
        f"Let the ages be $x$ and $y$ years. Then $x - {ago} = {then}(y - {ago})$ and "
        f"$x + {hence} = {later}(y + {hence})$.",
        f"That is, ${line(*first)}$ and ${line(*second)}$. Subtracting gives $y = {y}$.",
        f"So $x = {then} × {y - ago} + {ago} = {x}$.",
        check=lambda x, y: (x - ago) / (y - ago) == then and (x + hence) / (y + hence) == later,
        show="{} years and {} years",
        given={"x": x, "y": y},
    )


@chapter.family("mathematics.linear_equations.reversed_digits", SHORT, MEDIUM, WORDS, "analyse")
def reversed_digits(r: Dice) -> WorkedQuestion:
    x, y = r.sample(range(1, 10), 2)
    gap = 9 * (y - x)
    return written(
        f"The digits of a two-digit number add up to {x + y}. When they change places, the number "
        f"{'increases' if gap > 0 else 'decreases'} by {abs(gap)}. Find the number.",
        10 * x + y,
        f"Let the tens digit be $x$ and the units digit $y$. Then $x + y = {x + y}$.",
        f"Also $(10y + x) - (10x + y) = {gap}$, so $y - x = {y - x}$.",
        f"Adding gives $y = {y}$, and so $x = {x}$.",
        check=least(lambda n: sum(map(int, str(n))) == x + y and int(str(n)[::-1]) - n == gap, 10),
        given={"x": x, "y": y},
    )


@chapter.family("mathematics.linear_equations.two_unknowns_for_coincidence", SHORT, HARD, CONSISTENCY, "analyse")
def two_unknowns_for_coincidence(r: Dice) -> WorkedQuestion:
    p, q, k, n = r(1, 3), r(2, 5), r(2, 4), r(1, 6)
    a, b = F(k * (p + q), 2), F(k * (q - p), 2)
    c = (3 * a + b - n) / k
    need(a.denominator == c.denominator == 1, p < q, gcd(p, q) == 1, c > 0, c != p + 2 * q)
    return written(
        f"Find the values of $a$ and $b$ for which ${line(p, q, c)}$ and $(a - b)x + (a + b)y = 3a + b - {n}$ have "
        "infinitely many solutions.",
        (a, b),
        f"The coefficients must be in one ratio $k$: $a - b = {p}k$, $a + b = {q}k$ and $3a + b - {n} = {c}k$.",
        f"From the first two, $3a + b = (a - b) + 2(a + b) = {p + 2 * q}k$. So ${p + 2 * q}k - {n} = {c}k$ and "
        f"$k = {k}$.",
        f"Then $a - b = {p * k}$ and $a + b = {q * k}$.",
        check=lambda a, b: solutions((p, q, c), (a - b, a + b, 3 * a + b - n)) == inf,
        show="$a = {}$, $b = {}$",
        given={"a": a, "b": b, "k": k},
    )


@chapter.family("mathematics.linear_equations.solve_graphically", LONG, EASY, GRAPHICAL)
def solve_graphically(r: Dice) -> WorkedQuestion:
    x, y, left, right = r(1, 4), r(2, 6), r(1, 5), r(1, 4)
    need(x != left, (left + right) * y % 2 == 0)
    first, second = ((y // gcd(y, run), run // gcd(y, run), (y * x + run * y) // gcd(y, run)) for run in (-left, right))
    area = (left + right) * y // 2
    return written(
        f"Draw the graphs of ${line(*first)}$ and ${line(*second)}$ on the same axes, and read off the solution of "
        "the pair. Shade the triangle that the lines form with the $x$-axis, and find its area.",
        (x, y, area),
        f"Plot the first line, through $({x - left}, 0)$ and $({x + left}, {2 * y})$.",
        f"Plot the second line, through $({x + right}, 0)$ and $({x - right}, {2 * y})$.",
        f"The lines meet at $({x}, {y})$.",
        f"The shaded triangle has the vertices $({x - left}, 0)$, $({x + right}, 0)$ and $({x}, {y})$.",
        f"Its area is $1/2 × {left + right} × {y} = {area}$.",
        check=lambda x, y, area: (
            holds(line(*first), line(*second), x=x, y=y)
            and near(area, area_of([first[2] / first[0], second[2] / second[0], complex(x, y)]))
        ),
        show="$x = {}$, $y = {}$; {} square units",
        answer_figure=Plane(x=(-5, 9), y=(-1, 8), lines=[first, second], points={"P": (x, y)}),
    )


@chapter.family("mathematics.linear_equations.changing_rectangle", LONG, MEDIUM, WORDS)
def changing_rectangle(r: Dice) -> WorkedQuestion:
    x, y, a, b, c, d = r(16, 30), r(8, 15), r(2, 5), r(1, 3), r(2, 4), r(2, 4)
    loss, gain = x * y - (x - a) * (y + b), (x + c) * (y + d) - x * y
    need(loss > 0)
    first, second = (b, -a, a * b - loss), (d, c, gain - c * d)
    return written(
        f"If a rectangular plot were {a} m shorter and {b} m wider, its area would be {loss} m² less. If it were {c} "
        f"m longer and {d} m wider, its area would be {gain} m² more. Find its length and breadth.",
        (x, y),
        f"Let it be $x$ m by $y$ m. Then $(x - {a})(y + {b}) = xy - {loss}$.",
        f"Also $(x + {c})(y + {d}) = xy + {gain}$.",
        f"These simplify to ${line(*first)}$ and ${line(*second)}$.",
        *_eliminated(first, second),
        check=lambda x, y: (x - a) * (y + b) + loss == x * y == (x + c) * (y + d) - gain,
        show="{} m and {} m",
        given={"x": x, "y": y},
    )


@chapter.family("mathematics.linear_equations.two_cars", LONG, MEDIUM, WORDS)
def two_cars(r: Dice) -> WorkedQuestion:
    y, gap, towards = r(30, 55, 5), r(10, 30, 5), r(1, 2)
    x = y + gap
    distance = (x + y) * towards
    chase = F(distance, gap)
    need(chase.denominator == 1, chase <= 10)
    return written(
        f"Towns P and Q are {distance} km apart on a straight highway. A car leaves P and a bus leaves Q at the same "
        f"moment, each at a steady speed. If they drive towards each other, they meet in {towards} "
        f"hour{'s' if towards > 1 else ''}. If both drive in the direction from P to Q, the car catches up with the "
        f"bus in {chase} hours. Find their speeds, and how far from P they meet when driving towards each other.",
        (x, y, x * towards),
        "Let the speeds of the car and the bus be $x$ km/h and $y$ km/h.",
        f"Towards each other, they cover {distance} km between them, so $x + y = {x + y}$.",
        f"In one direction, ${chase}x - {chase}y = {distance}$, so $x - y = {gap}$.",
        f"Adding gives $x = {x}$, and so $y = {y}$.",
        f"They meet ${x} × {towards} = {x * towards}$ km from P.",
        check=lambda x, y, far: x * towards == far == distance - y * towards and x * chase == distance + y * chase,
        show="Car {} km/h, bus {} km/h; {} km from P",
        given={"x": x, "y": y},
    )


@chapter.family("mathematics.linear_equations.faster_and_slower_train", LONG, HARD, WORDS, "analyse")
def faster_and_slower_train(r: Dice) -> WorkedQuestion:
    x, y, more, less = r(30, 80, 5), r(6, 15), r(5, 20, 5), r(5, 20, 5)
    sooner, later = more * y // (x + more), less * y // (x - less)
    need(later > 1, (x + more) * (y - sooner) == x * y == (x - less) * (y + later))
    first, second = (-sooner, more, more * sooner), (later, -less, less * later)
    return written(
        f"A goods train makes a journey at a steady speed. At {more} km/h faster it would take {sooner} "
        f"hour{'s' if sooner > 1 else ''} less, and at {less} km/h slower it would take {later} hours more. "
        "Find the length of the journey.",
        x * y,
        f"Let the speed be $x$ km/h and the time $y$ hours. Then $(x + {more})(y - {sooner}) = xy$, so "
        f"${line(*first)}$.",
        f"Also $(x - {less})(y + {later}) = xy$, so ${line(*second)}$.",
        *_eliminated(first, second),
        f"The distance is ${x} × {y} = {x * y}$ km.",
        check=lambda d: any(
            F(d, v) - F(d, v + more) == sooner and F(d, v - less) - F(d, v) == later for v in range(25, 90, 5)
        ),
        show="{} km",
        given={"x": x, "y": y},
    )


@chapter.family("mathematics.linear_equations.taxi_fares", CASE_STUDY, MEDIUM, WORDS)
def taxi_fares(r: Dice) -> WorkedQuestion:
    x, y, (a, b, far, paid) = r(30, 80, 10), r(9, 18), r.distinct(4, 5, 30)
    need(b - a > 3)
    first, second = (1, a, x + a * y), (1, b, x + b * y)
    solved = f"Subtracting the equations gives ${b - a}y = {(b - a) * y}$, so $y = {y}$ and $x = {x}$."
    return case(
        "A family has moved to a new city, and wants to plan what it will spend on travel. The local taxi service "
        "charges a fixed ₹$x$ for each ride, and ₹$y$ for every kilometre, but its receipts show only the total. "
        f"They have kept two receipts for rides from their home $H$. A ride of {a} km to the station $S$ cost "
        f"₹{first[2]}, and a ride of {b} km to the airport $A$ cost ₹{second[2]}.",
        written(
            "Write an equation for the ride to the station.",
            line(*first),
            f"The fixed charge and {a} km make ₹{first[2]}.",
            check=lambda v: holds(v, x=x, y=y),
        ),
        written(
            "Write an equation for the ride to the airport.",
            line(*second),
            f"The fixed charge and {b} km make ₹{second[2]}.",
            check=lambda v: holds(v, x=x, y=y),
        ),
        written(
            f"Find the fare for a ride of {far} km.",
            x + far * y,
            solved,
            f"The fare is ${x} + {far} × {y} = {x + far * y}$.",
            check=first[2] + (second[2] - first[2]) * (far - a) / (b - a),
            show="₹{}",
        ),
        written(
            f"A passenger pays ₹{x + paid * y}. How long is the ride?",
            paid,
            solved,
            f"The distance is $({x + paid * y} - {x})/{y} = {paid}$.",
            check=a + (b - a) * (x + paid * y - first[2]) / (second[2] - first[2]),
            show="{} km",
        ),
        given={"x": x, "y": y},
        figure=sketch({"H": 0j, "S": polar(a, 50), "A": complex(b)}, "SHA", lengths={"HS": f"{a} km", "HA": f"{b} km"}),
    )
