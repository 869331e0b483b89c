"""Solids, seen from a little above."""

import math
from typing import Literal, Self

from pydantic import Field, model_validator

from .canvas import Canvas, arc, polar
from .spec import Size, Spec, Words, figures

SQUASH = 0.24
LONGEST_PT = 112
Piece = tuple[Literal["cylinder", "cone", "hemisphere", "sphere"], Size]


def _dimension(canvas: Canvas, start: complex, end: complex, text: str, away_from: complex) -> None:
    canvas.arrow((start + end) / 2, start, 0.5)
    canvas.arrow((start + end) / 2, end, 0.5)
    canvas.along(text, start, end, away_from)


def _rim(canvas: Canvas, centre: complex, radius: float, *, open_above: bool = False) -> None:
    canvas.line(*arc(centre, radius, 180, 360, SQUASH))
    canvas.line(*arc(centre, radius, 0, 180, SQUASH), width=1 if open_above else 0.6, dashed=not open_above)


class Solid(Spec):
    title = "Cylinder, cone or sphere, alone or joined"
    example = {"radius": 3, "parts": [("hemisphere", 3), ("cone", 4)]}

    radius: Size
    parts: list[Piece] = Field(
        min_length=1,
        max_length=3,
        description="From the bottom up, each with its height: “cylinder, 10”. Also cone, hemisphere and sphere.",
    )
    unit: Words = "cm"
    measures: list[Literal["radius", "diameter", "heights", "total"]] = Field(
        default=["radius", "heights"],
        max_length=4,
        title="Measurements to print",
        description="radius, diameter, heights, total",
    )

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        for index, (shape, height) in enumerate(self.parts):
            wanted = {"hemisphere": self.radius, "sphere": 2 * self.radius}.get(shape, height)
            if not math.isclose(height, wanted):
                raise ValueError(f"A {shape} of this radius has the height {figures(wanted)}.")
            if (shape != "cylinder" and 0 < index < len(self.parts) - 1) or (shape == "sphere" and self.parts[1:]):
                raise ValueError(f"A {shape} has no flat face to join there.")
        return self

    def _size(self, size: float) -> str:
        return f"{figures(size)} {self.unit}".strip()

    def draw(self, canvas: Canvas, zoom: float) -> None:
        total = sum(height for _, height in self.parts)
        scale = zoom * LONGEST_PT / max(total, 2.2 * self.radius)
        radius, level = self.radius * scale, 0j
        for index, (shape, height) in enumerate(self.parts):
            top = level + 1j * height * scale
            self._draw_piece(canvas, index, level, top, radius)
            if "heights" in self.measures and shape in ("cylinder", "cone"):
                _dimension(canvas, level + radius + 9, top + radius + 9, self._size(height), 0)
            level = top
        if "total" in self.measures:
            _dimension(canvas, -radius - 9, level - radius - 9, self._size(total), 0)
        pointed = self.parts[0][0] == "sphere" or (self.parts[0][0] != "cylinder" and len(self.parts) > 1)
        under = -1j * (7 if pointed else 7 + radius * SQUASH)
        if "diameter" in self.measures:
            _dimension(canvas, under - radius, under + radius, self._size(2 * self.radius), level)
        elif "radius" in self.measures:
            _dimension(canvas, under, under + radius, self._size(self.radius), level)

    def _draw_piece(self, canvas: Canvas, index: int, bottom: complex, top: complex, radius: float) -> None:
        """A cone or hemisphere points up if it is the last piece, and otherwise down."""
        (shape, height), is_last = self.parts[index], index == len(self.parts) - 1
        flat, tip = (bottom, top) if is_last else (top, bottom)
        if shape == "sphere":
            canvas.line(*arc(bottom + 1j * radius, radius))
            _rim(canvas, bottom + 1j * radius, radius)
        elif shape == "cylinder":
            canvas.line(bottom - radius, top - radius)
            canvas.line(bottom + radius, top + radius)
            _rim(canvas, bottom, radius)
            if is_last:
                _rim(canvas, top, radius, open_above=True)
        else:
            if shape == "cone":
                graze = math.degrees(math.asin(min(1, SQUASH * self.radius / height))) * (1 if is_last else -1)
                canvas.line(*arc(flat, radius, 0, graze, SQUASH), tip, *arc(flat, radius, 180 - graze, 180, SQUASH))
            else:
                canvas.line(*arc(flat, radius, 0, 180 if is_last else -180))
            if index or is_last:
                _rim(canvas, bottom, radius)

    def elements(self) -> list[str]:
        def part(shape: str, height: float) -> str:
            tall = "heights" in self.measures and shape in ("cylinder", "cone")
            return f"a {shape} of height {self._size(height)}" if tall else f"a {shape}"

        sizes = {"radius": self.radius, "diameter": 2 * self.radius, "total": sum(h for _, h in self.parts)}
        return [
            " on ".join(part(*one) for one in reversed(self.parts)),
            *(f"{n.replace('total', 'total height')} {self._size(s)}" for n, s in sizes.items() if n in self.measures),
        ]


class Cuboid(Spec):
    title = "Cuboid"
    example = {"length": 8, "breadth": 4, "height": 5}

    length: Size
    breadth: Size
    height: Size
    unit: Words = "cm"

    def draw(self, canvas: Canvas, zoom: float) -> None:
        scale = zoom * LONGEST_PT / (max(self.length, self.height) + self.breadth / 2)
        right, up, back = self.length * scale, 1j * self.height * scale, polar(self.breadth * scale / 2, 35)
        canvas.line(up, 0, right, right + up, up, up + back, up + back + right, back + right, right)
        canvas.line(right + up, right + up + back)
        for end in (0, back + up, back + right):
            canvas.line(back, end, width=0.6, dashed=True)
        edges = ((0, right, self.length), (right, right + back, self.breadth), (0, up, self.height))
        for start, stop, size in edges:
            canvas.along(f"{figures(size)} {self.unit}", start, stop, (right + up + back) / 2)

    def elements(self) -> list[str]:
        sizes = {"length": self.length, "breadth": self.breadth, "height": self.height}
        return ["a cuboid", *(f"{name} {figures(size)} {self.unit}" for name, size in sizes.items())]
