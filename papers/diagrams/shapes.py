"""Figures given by their measurements. Each works out where its points lie, or says what it still needs."""

import math
from itertools import combinations, permutations
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from .canvas import Canvas, arc, polar
from .geometry import Geometry, Group, Name, Path, Three, Two, placed
from .spec import MOST, Number, Size, Spec, Words, figures, measure


class Shape(Spec):
    def geometry(self) -> Geometry:
        raise NotImplementedError

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        self.geometry()
        return self

    def draw(self, canvas: Canvas, zoom: float) -> None:
        self.geometry().draw(canvas, zoom)

    def elements(self) -> list[str]:
        return self.geometry().elements()


def apex(base: float, left: float, right: float) -> complex:
    """The point above the segment from 0 to `base` that is so far from each end."""
    across = (base**2 + left**2 - right**2) / (2 * base)
    if left**2 - across**2 <= 1e-9 * base**2:
        raise ValueError("No triangle has these sides: any two together must be longer than the third.")
    return complex(across, math.sqrt(left**2 - across**2))


def contact(outside: complex, radius: float, side: int = 1) -> complex:
    """Where a tangent from a point touches the circle around the origin."""
    return outside / abs(outside) * polar(radius, side * math.degrees(math.acos(radius / abs(outside))))


class Triangle(Shape):
    title = "Triangle"
    example = {"name": "ABC", "sides": {"AB": "5 cm", "BC": "12 cm"}, "angles": {"B": "90°"}}

    name: Annotated[str, Field(pattern=r"^[A-Z]{3}$")] = Field(title="Corners", description="The top one first: ABC.")
    sides: dict[Two, Words] = Field(default={}, description="As in “AB: 5 cm” or “AC: x”.")
    angles: dict[Name, Words] = Field(default={}, description="As in “B: 90°”.")
    equal: list[Group] = Field(default=[], max_length=1, title="Equal sides", description="As in “AB = AC”.")

    def geometry(self) -> Geometry:
        top, left, right = list(self.name)
        named = "".join([*self.sides, *self.angles, *self.equal]).replace("=", "").replace(" ", "")
        if len(set(self.name)) < 3 or not set(named) <= set(self.name):
            raise ValueError("Use three different letters for the corners, and only those for the sides and angles.")
        facing = self._sides()
        points = {top: apex(facing[top], facing[right], facing[left]), left: 0j, right: complex(facing[top])}
        angles = {at.join(self.name.replace(at, "")): text for at, text in self.angles.items()}
        return Geometry(
            points=placed(points), lines=[self.name + top], lengths=self.sides, angles=angles, equal=self.equal
        )

    def _facing(self, side: str) -> str:
        return next(corner for corner in self.name if corner not in side)

    def _known(self) -> tuple[dict[str, float], dict[str, float]]:
        """The sides and angles that are given or follow at once, each by its corner. Angles are in radians."""
        sides = {self._facing(side): size for side, text in self.sides.items() if (size := measure(text))}
        angles = {at: math.radians(size) for at, text in self.angles.items() if (size := measure(text))}
        equal = [self._facing(side) for group in self.equal for side in group.replace("=", " ").split()]
        for known in (sides, angles):
            known |= {
                corner: known[other] for other in equal if other in known for corner in equal if corner not in known
            }
        if equal and not sides:
            sides = dict.fromkeys(equal, 1.0)
        if len(angles) == 2:
            angles[self._facing("".join(angles))] = math.pi - sum(angles.values())
        return sides, angles

    def _sides(self) -> dict[str, float]:
        """The length of the side that faces each corner."""
        sides, angles = self._known()
        if any(not 1e-3 < angle < math.pi for angle in angles.values()):
            raise ValueError("The angles of a triangle add up to 180°.")
        if len(sides) == 3:
            return sides
        if len(angles) == 3:
            return {corner: math.sin(angle) for corner, angle in angles.items()}
        for at, one, other in permutations(self.name):
            if at in angles and one in sides and other in sides:
                return sides | {at: abs(sides[one] - polar(sides[other], math.degrees(angles[at])))}
            if at in angles and at in sides and one in sides and sides[at] >= sides[one]:
                height = sides[one] * math.sin(angles[at])
                third = sides[one] * math.cos(angles[at]) + math.sqrt(sides[at] ** 2 - height**2)
                return sides | {other: max(third, 1e-9)}
        raise ValueError("That does not fix the triangle. Give three sides, two angles, or two sides and their angle.")


class Circle(Shape):
    title = "Circle with chords, tangents or a sector"
    example = {"radius": 5, "outside": {"P": 13}, "touching": "AB", "lines": ["OA", "OP"], "lengths": {"OA": "5 cm"}}

    centre: Name = "O"
    radius: Size
    on_circle: dict[Name, Number] = Field(
        default={}, title="Points on the circle", description="Degrees anticlockwise from the right, as in “C: 210”."
    )
    outside: dict[Name, Size] = Field(
        default={}, max_length=1, title="Point outside", description="Its distance from the centre, as in “P: 13”."
    )
    touching: Annotated[str, Field(pattern=r"^[A-Z]{0,2}$")] = Field(
        default="", title="Its tangents touch at", description="One letter for one tangent, two for both."
    )
    lines: list[Path] = Field(
        default=[], max_length=MOST, title="Chords and other lines", description="As in “AB” or “AOB”."
    )
    lengths: dict[Two, Words] = Field(default={}, max_length=MOST, description="As in “OA: 5 cm”.")
    angles: dict[Three, Words] = Field(default={}, max_length=MOST, description="As in “AOB: 60°”.")
    sectors: list[Three] = Field(
        default=[], max_length=MOST, title="Shaded sectors", description="“AOB”, anticlockwise."
    )
    segments: list[Three] = Field(
        default=[], max_length=MOST, title="Shaded segments", description="“AOB”, anticlockwise."
    )

    def geometry(self) -> Geometry:
        points = {self.centre: 0j} | {name: polar(self.radius, turn) for name, turn in self.on_circle.items()}
        names = [self.centre, *self.on_circle, *self.outside, *self.touching]
        if len(set(names)) < len(names):
            raise ValueError("Give each point a letter of its own.")
        if self.touching and not self.outside:
            raise ValueError("Say how far the tangents' point is from the centre.")
        lines = list(self.lines)
        for name, distance in self.outside.items():
            if distance <= self.radius:
                raise ValueError(f"{name} must be further from the centre than the radius.")
            points[name] = complex(distance)
            for point, side in zip(self.touching, (1, -1), strict=False):
                points[point] = contact(distance, self.radius, side)
                lines.append(name + point)
        marks: dict[str, Any] = self.model_dump(include={"lengths", "angles", "sectors", "segments"})
        return Geometry(points=placed(points), lines=lines, circles=[(self.centre, self.radius)], **marks)


class Elevation(Shape):
    title = "Angles of elevation or depression"
    example = {"angles": [60, 30], "height": "h", "distances": {"CD": "20 m"}}

    angles: list[Annotated[float, Field(ge=10, le=80)]] = Field(
        min_length=1, max_length=2, description="In degrees. AB is upright, and C and D are on the ground."
    )
    depression: bool = Field(default=False, title="They are angles of depression, seen from the top")
    opposite: bool = Field(default=False, title="C and D are on opposite sides")
    height: Words = Field(default="", description="As in “30 m” or “h”.")
    distances: dict[Two, Words] = Field(default={}, max_length=MOST, description="As in “BC: 10 m”.")

    def geometry(self) -> Geometry:
        if any(one == other for one, other in combinations(self.angles, 2)) and not self.opposite:
            raise ValueError("Two points on one side have different angles.")
        points, angles, dashed = {"A": 1j, "B": 0j}, {"ABC": "90°"}, []
        seen = list(zip("CD", self.angles, (1, -1 if self.opposite else 1), strict=False))
        for name, angle, side in sorted(seen, key=lambda sight: sight[1]):
            points[name] = complex(side / math.tan(math.radians(angle)))
            if self.depression:
                level = "x" if side > 0 else "y"
                points.setdefault(level, 1j + 0.85 * points[name])
                dashed.append("A" + level)
            angles[f"{level}A{name}" if self.depression else f"A{name}B"] = f"{figures(angle)}°"
        return Geometry(
            points=placed(points),
            lines=["AB", *(f"A{name}B" for name, _, _ in seen)],
            dashed=sorted(set(dashed)),
            angles=angles,
            lengths=({"AB": self.height} if self.height else {}) | self.distances,
        )

    def elements(self) -> list[str]:
        seen = "depression of {} from A" if self.depression else "elevation of A from {}"
        return [
            f"upright AB{f' of height {self.height}' if self.height else ''}, with its foot B on level ground",
            *(f"angle of {seen.format(at)} = {figures(size)}°" for at, size in zip("CD", self.angles, strict=False)),
            *([f"C and D on {'opposite sides' if self.opposite else 'one side'} of B"] if self.angles[1:] else []),
            *(f"{side} = {text}" for side, text in self.distances.items()),
        ]


class UnitCircle(Spec):
    title = "Unit circle"
    example = {"angle": 40, "label": "θ"}

    angle: float = Field(ge=5, le=355, description="In degrees, anticlockwise from the x-axis.")
    label: Words = Field(default="", title="Name of the angle", description="Leave it blank to print its size.")
    point: Words = Field("P", title="Name of the point")

    def draw(self, canvas: Canvas, zoom: float) -> None:
        radius = 48 * zoom
        end = polar(radius, self.angle)
        canvas.line(*arc(0, radius))
        for axis, name in ((1, "x"), (1j, "y")):
            canvas.arrow(-axis * (radius + 10), axis * (radius + 16))
            canvas.beside(name, axis * (radius + 16), axis)
            canvas.beside("1", axis * radius, 1 - 1j if axis == 1 else -1 + 1j, 9)
        canvas.line(0, end)
        canvas.line(end, end.real, width=0.7, dashed=True)
        canvas.line(*arc(0, 11, 0, self.angle), width=0.6)
        places = [polar(reach, self.angle * share) for reach in range(17, 44, 2) for share in (0.5, 0.3, 0.7, 0.15)]
        canvas.at_one_of(self.label or f"{figures(self.angle)}°", places, 9)
        canvas.dot(end)
        canvas.beside(self.point, end, end)
        canvas.beside("O", 0, -1 - 1j)

    def elements(self) -> list[str]:
        angle = self.label or f"{figures(self.angle)}°"
        return ["a circle of radius 1 around the origin O", f"a radius to {self.point} at {angle} to the x-axis"]
