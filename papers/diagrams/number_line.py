"""A number line, with named points on it."""

from typing import Self

from pydantic import Field, model_validator

from .canvas import SMALL_PT, Canvas
from .geometry import Name
from .spec import MOST, Number, Spec, figures

WIDTH_PT = 230


class NumberLine(Spec):
    title = "Number line"
    example = {"start": 0, "end": 2, "gaps": 8, "numbered": 4, "points": {"P": 0.75}}

    start: Number
    end: Number
    gaps: int = Field(ge=1, le=MOST, title="Equal gaps between them")
    numbered: int = Field(default=1, ge=1, le=MOST, title="Gaps from one printed number to the next")
    points: dict[Name, Number] = Field(default={}, description="As in “P: 0.75”.")

    @model_validator(mode="after")
    def _holds_its_points(self) -> Self:
        if self.start >= self.end or not all(self.start <= place <= self.end for place in self.points.values()):
            raise ValueError("The line must run from a lower number to a higher one, with every point between them.")
        return self

    def draw(self, canvas: Canvas, zoom: float) -> None:
        width, span = WIDTH_PT * zoom, self.end - self.start
        canvas.arrow(0, -12)
        canvas.arrow(0, width + 12)
        for index in range(self.gaps + 1):
            at, half = width * index / self.gaps, 2.5j if index % self.numbered else 4j
            canvas.line(at - half, at + half, width=0.6)
            if index % self.numbered == 0:
                canvas.beside(figures(self.start + span * index / self.gaps), at - half, -1j, SMALL_PT, turn=0)
        for name, place in self.points.items():
            at = width * (place - self.start) / span
            canvas.dot(at)
            canvas.arrow(at + 14j, at + 5j)
            canvas.beside(name, at + 14j, 1j, turn=0)

    def elements(self) -> list[str]:
        gap = (self.end - self.start) / self.gaps
        line = f"a number line from {figures(self.start)} to {figures(self.end)} in {self.gaps} equal gaps"
        return [line, *(f"{name}, {figures((at - self.start) / gap)} gaps along" for name, at in self.points.items())]
