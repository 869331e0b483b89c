"""Any figure of points, lines and circles. The other plane figures work out their points and are drawn as this."""

import math
from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from .canvas import Canvas, arc, bearing, extent, polar, unit
from .spec import MOST, Number, Size, Spec, Words, measure

WIDTH_PT, HEIGHT_PT = 170, 112
LENGTH_TOLERANCE, ANGLE_TOLERANCE = 0.02, 1.0
Name = Annotated[str, Field(pattern=r"^[A-Za-z]$")]
Two = Annotated[str, Field(pattern=r"^[A-Za-z]{2}$")]
Three = Annotated[str, Field(pattern=r"^[A-Za-z]{3}$")]
Path = Annotated[str, Field(pattern=r"^[A-Za-z]{2,27}$")]
Group = Annotated[str, Field(pattern=r"^[A-Za-z]{2}( *= *[A-Za-z]{2}){1,11}$")]


def angle_at(first: complex, vertex: complex, second: complex) -> float:
    return abs(bearing((second - vertex) / (first - vertex)))


class Geometry(Spec):
    title = "Polygon, or any points and lines"
    example = {
        "points": {"A": (0, 0), "B": (6, 0), "C": (8, 3), "D": (2, 3)},
        "lines": ["ABCDA"],
        "lengths": {"AB": "6 cm"},
        "equal": ["AD = BC"],
    }

    points: dict[Name, tuple[Number, Number]] = Field(
        min_length=1, description="How far across and up each is, as in “A: 0, 3”. A small letter is not printed."
    )
    lines: list[Path] = Field(default=[], max_length=MOST, description="“ABCA” joins A to B to C and back to A.")
    dashed: list[Path] = Field(default=[], max_length=MOST, title="Dashed lines")
    lengths: dict[Two, Words] = Field(default={}, max_length=MOST, description="As in “AB: 5 cm” or “BC: x”.")
    angles: dict[Three, Words] = Field(
        default={}, max_length=MOST, description="As in “ABC: 30°”. 90° is drawn as a square."
    )
    equal: list[Group] = Field(default=[], max_length=4, title="Equal sides", description="As in “AB = AC”.")
    circles: list[tuple[Name, Size]] = Field(
        default=[], max_length=MOST, description="Centre and radius, as in “O, 3”."
    )
    arcs: list[Three] = Field(default=[], max_length=MOST, description="“AOB” runs anticlockwise from A to B around O.")
    sectors: list[Three] = Field(default=[], max_length=MOST, title="Shaded sectors", description="Named as arcs are.")
    segments: list[Three] = Field(
        default=[], max_length=MOST, title="Shaded segments", description="Named as arcs are."
    )

    @property
    def at(self) -> dict[str, complex]:
        return {name: complex(*place) for name, place in self.points.items()}

    @property
    def equal_sides(self) -> list[list[str]]:
        return [group.replace("=", " ").split() for group in self.equal]

    @model_validator(mode="after")
    def _is_true(self) -> Self:
        """A figure may not contradict its own labels."""
        self._check_points()
        self._check_lengths()
        self._check_angles()
        return self

    def _check_points(self) -> None:
        at, sides = self.at, [side for group in self.equal_sides for side in group]
        curved = [*self.arcs, *self.sectors, *self.segments]
        paths = [*self.lines, *self.dashed, *self.lengths, *self.angles, *sides, *curved]
        if unknown := sorted(set("".join([*paths, *(centre for centre, _ in self.circles)])) - set(at)):
            raise ValueError(f"Say where {', '.join(unknown)} should be, under Points.")
        for first, second in (pair for path in paths for pair in pairwise(path)):
            if abs(at[first] - at[second]) < 1e-6:
                raise ValueError(f"{first} and {second} are at the same place.")
        if not paths and not self.circles:
            raise ValueError("Give at least one line or circle.")

    def _check_lengths(self) -> None:
        at, curved = self.at, [*self.arcs, *self.sectors, *self.segments]

        def length(side: str) -> float:
            return abs(at[side[0]] - at[side[1]])

        stated = [(side, size / length(side)) for side, text in self.lengths.items() if (size := measure(text))]
        alike = [[(side, length(side)) for side in group] for group in self.equal_sides]
        radii = [[(name[:2], length(name[:2])), (name[1:], length(name[1:]))] for name in curved]
        for (one, size_one), (other, size_other) in (
            pair for group in (stated, *alike, *radii) for pair in pairwise(group)
        ):
            if not math.isclose(size_one, size_other, rel_tol=LENGTH_TOLERANCE):
                raise ValueError(f"With the points where they are, {one} and {other} would not be to scale.")

    def _check_angles(self) -> None:
        at = self.at
        for name, text in self.angles.items():
            drawn = angle_at(*(at[letter] for letter in name))
            if (size := measure(text)) and abs(size - drawn) > ANGLE_TOLERANCE:
                raise ValueError(f"With the points where they are, angle {name} is {drawn:.0f}°, not {text}.")

    def draw(self, canvas: Canvas, zoom: float) -> None:
        rims = [point for centre, radius in self.circles for point in arc(self.at[centre], radius)]
        low, high = extent([*self.at.values(), *rims, *(p for name in self.arcs for p in _arc(self.at, name))])
        scale = zoom / max((high - low).real / WIDTH_PT, (high - low).imag / HEIGHT_PT)
        at = {name: point * scale for name, point in self.at.items()}
        self._draw_lines(canvas, at, scale)
        self._draw_marks(canvas, at)
        self._draw_labels(canvas, at)

    def _draw_lines(self, canvas: Canvas, at: dict[str, complex], scale: float) -> None:
        for centre, radius in self.circles:
            canvas.line(*arc(at[centre], radius * scale))
        for name in self.arcs:
            canvas.line(*_arc(at, name))
        for name in self.sectors:
            canvas.shade(at[name[1]], *_arc(at, name))
        for name in self.segments:
            canvas.shade(*_arc(at, name))
        for path in self.lines:
            canvas.line(*(at[name] for name in path))
        for path in self.dashed:
            canvas.line(*(at[name] for name in path), width=0.7, dashed=True)

    def _draw_marks(self, canvas: Canvas, at: dict[str, complex]) -> None:
        for count, group in enumerate(self.equal_sides, 1):
            for side in group:
                _ticks(canvas, at[side[0]], at[side[1]], count)
        marked: list[tuple[complex, complex]] = []  # each angle's vertex, and a point inside it
        for name, text in self.angles.items():
            first, vertex, second = (at[letter] for letter in name)
            size = angle_at(first, vertex, second)
            within = [max(angle_at(first, v, p), angle_at(p, v, second)) < size for v, p in marked if v == vertex]
            _angle(canvas, first, vertex, second, text, sum(within))
            marked.append((vertex, vertex + unit(unit(first - vertex) + unit(second - vertex))))

    def _draw_labels(self, canvas: Canvas, at: dict[str, complex]) -> None:
        middle = sum(at.values()) / len(at)
        for side, text in self.lengths.items():
            canvas.along(text, at[side[0]], at[side[1]], middle)
        for name in filter(str.isupper, at):
            canvas.dot(at[name])
            canvas.beside(name, at[name], self._open_side(name, at, middle))

    def _open_side(self, name: str, at: dict[str, complex], middle: complex) -> complex:
        """The middle of the widest gap between the lines that meet at a point."""
        here, rays = at[name], []
        for first, second in (pair for path in (*self.lines, *self.dashed) for pair in pairwise(path)):
            ends = (at[first] - here, at[second] - here)
            if abs(ends[0]) + abs(ends[1]) - abs(ends[0] - ends[1]) < 1e-3:
                rays += [bearing(end) % 360 for end in ends if abs(end) > 1e-3]
        for centre, radius in self.circles:
            if math.isclose(abs(self.at[name] - self.at[centre]), radius, rel_tol=1e-3):
                rays += [(bearing(at[centre] - here) + turn) % 360 for turn in (-80, 0, 80)]
        if not rays:
            return here - middle
        gaps = [(end - start, polar(1, (start + end) / 2)) for start, end in pairwise([*sorted(rays), min(rays) + 360])]
        return max(gaps, key=lambda gap: gap[0] + (gap[1] / unit(here - middle)).real)[1]

    def elements(self) -> list[str]:
        return [*self._shapes_in_words(), *self._measures_in_words()]

    def _shapes_in_words(self) -> list[str]:
        def shown(names: list[str]) -> list[str]:
            return [name for name in names if name.isupper()]

        shapes = {4: "triangle", 5: "quadrilateral"}
        closed = [path for path in shown(self.lines) if path[0] == path[-1]]
        joins = [a + b for path in (*self.lines, *self.dashed) if path not in closed for a, b in pairwise(path)]
        return [
            *(f"a circle with centre {centre}" if centre.isupper() else "a circle" for centre, _ in self.circles),
            *(f"{shapes.get(len(path), 'polygon')} {path[:-1]}" for path in closed),
            *(f"line {join}" for join in shown(joins)),
            *(f"an arc from {name[0]} to {name[2]} around {name[1]}" for name in shown(self.arcs)),
            *(f"shaded sector {name}" if name.isupper() else "a shaded sector" for name in self.sectors),
            *(f"a shaded segment on chord {name[::2]}" for name in self.segments),
        ]

    def _measures_in_words(self) -> list[str]:
        return [
            *(f"{side} = {text}" if side.isupper() else f"a length of {text}" for side, text in self.lengths.items()),
            *(
                f"angle {name} = {text}" if name.isupper() else f"an angle of {text} at {name[1].upper()}"
                for name, text in self.angles.items()
                if text and name[1].isupper()
            ),
            *self.equal,
        ]


def placed(points: dict[str, complex]) -> dict[str, tuple[float, float]]:
    return {name: (round(point.real, 9) + 0, round(point.imag, 9) + 0) for name, point in points.items()}


def _arc(at: dict[str, complex], name: str) -> list[complex]:
    start, centre, end = (at[letter] for letter in name)
    first = bearing(start - centre)
    return arc(centre, abs(start - centre), first, first + bearing((end - centre) / (start - centre)) % 360)


def _ticks(canvas: Canvas, start: complex, end: complex, count: int) -> None:
    along = unit(end - start)
    for index in range(count):
        at = (start + end) / 2 + along * 2.4 * (index - (count - 1) / 2)
        canvas.line(at + along * 3j, at - along * 3j, width=0.7)


def _angle(canvas: Canvas, first: complex, vertex: complex, second: complex, text: str, within: int) -> None:
    one, other = unit(first - vertex), unit(second - vertex)
    if measure(text) == 90:
        canvas.line(vertex + 6 * one, vertex + 6 * (one + other), vertex + 6 * other, width=0.6)
        return
    start, sweep = bearing(one), bearing(other / one)
    radius = (11 if abs(sweep) > 50 else 15) + 36 * within  # outside the labels of the angles within it
    canvas.line(*arc(vertex, radius, start, start + sweep), width=0.6)
    if text:
        if text.replace(".", "").isdigit():
            text += "°"
        reaches = range(radius + 5, radius + 46, 2)
        shares = (0.5, 0.35, 0.65, 0.25, 0.75)
        canvas.at_one_of(text, [vertex + polar(r, start + sweep * share) for r in reaches for share in shares], 9)
