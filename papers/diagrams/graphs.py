"""The coordinate plane."""

import math
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from .canvas import SMALL_PT, Canvas
from .geometry import Name, Path
from .spec import MOST, Number, Spec, figures, tick_step

WIDTH_PT, HEIGHT_PT, LARGEST_UNIT_PT = 175, 140, 18
SAMPLES = 240


class Plane(Spec):
    title = "Coordinate plane"
    example = {"x": (-3, 5), "y": (-5, 5), "points": {"A": (2, 3)}, "curves": [[1, -2, -3]]}

    x: tuple[Number, Number] = Field(title="x runs between", description="As in “-3, 5”.")
    y: tuple[Number, Number] = Field(title="y runs between")
    points: dict[Name, tuple[Number, Number]] = Field(default={}, description="As in “A: 2, 3”.")
    joins: list[Path] = Field(default=[], max_length=MOST, description="“ABCA” joins A to B to C and back to A.")
    lines: list[tuple[Number, Number, Number]] = Field(
        default=[], max_length=8, description="“2, 3, 6” draws 2x + 3y = 6."
    )
    curves: list[Annotated[list[Number], Field(min_length=1, max_length=7)]] = Field(
        default=[], max_length=4, description="A polynomial's coefficients: “1, -2, -3” draws y = x² − 2x − 3."
    )
    coordinates: bool = Field(default=False, title="Print each point's coordinates")
    grid: bool = Field(default=True, title="Show the grid and its numbers")

    @model_validator(mode="after")
    def _holds_everything(self) -> Self:
        if not all(low <= 0 <= high and high - low >= 1 for low, high in (self.x, self.y)):
            raise ValueError("Each axis must include 0, start with its lower end, and be at least 1 long.")
        if outside := [name for name, point in self.points.items() if not self._shows(complex(*point))]:
            raise ValueError(f"{outside[0]} lies outside the axes. Make them longer.")
        if unknown := sorted(set("".join(self.joins)) - set(self.points)):
            raise ValueError(f"Say where {', '.join(unknown)} should be, under Points.")
        if any(not a and not b for a, b, _ in self.lines):
            raise ValueError("A line needs an x or a y.")
        return self

    def _shows(self, point: complex) -> bool:
        return self.x[0] <= point.real <= self.x[1] and self.y[0] <= point.imag <= self.y[1]

    def _traces(self) -> Iterator[list[complex]]:
        xs, ys = ([low + (high - low) * i / SAMPLES for i in range(SAMPLES + 1)] for low, high in (self.x, self.y))
        for a, b, c in self.lines:
            flat = abs(b) >= abs(a)
            yield [complex(x, (c - a * x) / b) for x in xs] if flat else [complex((c - b * y) / a, y) for y in ys]
        for curve in self.curves:
            yield [complex(x, sum(c * x**power for power, c in enumerate(reversed(curve)))) for x in xs]

    def draw(self, canvas: Canvas, zoom: float) -> None:
        (left, right), (bottom, top) = self.x, self.y
        across, up = (zoom * min(LARGEST_UNIT_PT, s) for s in (WIDTH_PT / (right - left), HEIGHT_PT / (top - bottom)))
        if not self.curves:  # distances and angles must be true
            across = up = min(across, up)

        def to(point: complex) -> complex:
            return complex(point.real * across, point.imag * up)

        for axis, name, (low, high), ends in ((1, "x", self.x, self.y), (1j, "y", self.y, self.x)):
            canvas.arrow(to(axis * low) - axis * 5, to(axis * high) + axis * 11)
            canvas.beside(name, to(axis * high) + axis * 11, axis)
            step, other = max(1, tick_step(high - low, 20)), 1j / axis
            every = math.ceil(12 / abs(to(axis * step)))
            for index in range(math.ceil(low / step), math.floor(high / step) + 1) if self.grid else ():
                at = axis * index * step
                canvas.grid_line(to(at + other * ends[0]), to(at + other * ends[1]))
                if index and index % every == 0:
                    canvas.line(to(at) - other * 1.3, to(at) + other * 1.3, width=0.6)
                    canvas.tick_label(figures(index * step), to(at), -other, SMALL_PT - 1)
        for number, trace in enumerate(self._traces()):
            for piece in (list(run) for shown, run in groupby(trace, self._shows) if shown):
                straight = number < len(self.lines)
                canvas.line(*map(to, [piece[0], piece[-1]] if straight else [*piece[::2], piece[-1]]), width=1.1)
        at_point = {name: to(complex(*point)) for name, point in self.points.items()}
        for path in self.joins:
            canvas.line(*(at_point[name] for name in path))
        middle = sum(at_point.values()) / len(at_point) if len(at_point) > 1 else 0
        for name, point in at_point.items():
            canvas.dot(point)
            canvas.beside(name + self._pair(name) * self.coordinates, point, point - middle, 9.5)
        if 0 not in at_point.values():
            canvas.beside("O", 0, -1 - 1j, SMALL_PT)

    def _pair(self, name: str) -> str:
        return f"({', '.join(map(figures, self.points[name]))})"

    def elements(self) -> list[str]:
        found = ["coordinate axes", *(f"point {name} at {self._pair(name)}" for name in self.points)]
        found += [f"{' to '.join(path)} joined" for path in self.joins]
        for number, trace in enumerate(self._traces()):
            crossings = [
                figures(round(a.real + (b - a).real * a.imag / (a - b).imag, 1))
                for a, b in pairwise(trace)
                if (a.imag > 0) != (b.imag > 0)
            ]
            where = f"at {', '.join(dict.fromkeys(crossings))}" if self.grid else f"{len(set(crossings))} times"
            meets = f" that meets the x-axis {where}" if crossings else ""
            found.append(f"a {'straight line' if number < len(self.lines) else 'curve'}{meets}")
        return found
