"""Bar charts, histograms and pie charts."""

import math
from itertools import accumulate, pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from .canvas import SHADE, SMALL_PT, Canvas, Label, arc, polar
from .spec import Number, Size, Spec, Words, figures, tick_step

Count = Annotated[float, Field(ge=0, le=1e6)]
HEIGHT_PT = 95
MOST_BARS = 12


class Bars(Spec):
    across: Words = Field(default="", title="Title along the bottom")
    up: Words = Field(default="", title="Title of the heights")
    numbered: bool = Field(default=True, title="Print each bar's value")

    def _draw_bars(self, canvas: Canvas, bars: list[tuple[float, float, float]], zoom: float) -> None:
        """Each bar is its left and right in points, and its value."""
        tallest = max(1, *(value for _, _, value in bars))
        step, right = tick_step(tallest, 7), bars[-1][1] + 10
        count = math.ceil(tallest / step)
        scale = HEIGHT_PT * zoom / (count * step)
        top = 1j * (HEIGHT_PT * zoom + 12)
        canvas.arrow(0, right)
        canvas.arrow(0, top)
        for index in range(count + 1):
            level = 1j * index * step * scale
            canvas.line(level - 1.5, level, width=0.6)
            canvas.beside(figures(index * step), level - 1, -1, SMALL_PT, turn=0)
            if not self.numbered:
                canvas.grid_line(level, level + right)
        for left, end, value in bars:
            height = 1j * value * scale
            canvas.line(left, left + height, end + height, end, width=0.8, fill=SHADE)
            if self.numbered:
                canvas.beside(figures(value), (left + end) / 2 + height, 1j, SMALL_PT, turn=0)
        if self.across:
            canvas.beside(self.across, right / 2 - 14j, -1j, 9, turn=0)
        if self.up:
            canvas.beside(self.up, top, 1j, 9, turn=0)


class BarChart(Bars):
    title = "Bar chart"
    example = {"values": {"Mango": 12, "Apple": 7, "Guava": 9}, "up": "Children"}

    values: dict[Words, Count] = Field(min_length=1, max_length=MOST_BARS, description="As in “Mango: 12”.")

    def draw(self, canvas: Canvas, zoom: float) -> None:
        room = zoom * max(28, *(2 * Label(name, SMALL_PT).half.real + 5 for name in self.values))
        middles = [room * (index + 0.6) for index in range(len(self.values))]
        self._draw_bars(canvas, [(m - 9, m + 9, v) for m, v in zip(middles, self.values.values(), strict=True)], zoom)
        for middle, name in zip(middles, self.values, strict=True):
            canvas.at_one_of(name, [middle - 8j], SMALL_PT)

    def elements(self) -> list[str]:
        heading = f"a bar chart{f' of {self.up.lower()}' if self.up else ''}"
        return [heading, *(f"{name}: {figures(value)}" for name, value in self.values.items())]


class Histogram(Bars):
    title = "Histogram"
    example = {"start": 0, "width": 10, "frequencies": [3, 8, 12, 5], "across": "Marks", "up": "Students"}

    start: Number = Field(title="The first class starts at")
    width: Size = Field(title="Width of a class")
    frequencies: list[Count] = Field(min_length=1, max_length=MOST_BARS)

    @property
    def limits(self) -> list[str]:
        return [figures(self.start + self.width * index) for index in range(len(self.frequencies) + 1)]

    def draw(self, canvas: Canvas, zoom: float) -> None:
        edges = [(20 if self.start else 0) + 26 * zoom * index for index in range(len(self.limits))]
        self._draw_bars(canvas, [(*e, f) for e, f in zip(pairwise(edges), self.frequencies, strict=True)], zoom)
        if self.start:  # the kink that says that the axis does not start from zero
            canvas.line(5, 7.5 + 3.5j, 11.5 - 3.5j, 14, width=0.7)
        for edge, limit in zip(edges, self.limits, strict=True):
            canvas.at_one_of(limit, [edge - 9j], SMALL_PT)

    def elements(self) -> list[str]:
        classes = zip(pairwise(self.limits), self.frequencies, strict=True)
        heading = f"a histogram{f' of {self.across.lower()}' if self.across else ''}"
        return [heading, *(f"{low} to {high}: {figures(count)}" for (low, high), count in classes)]


class PieChart(Spec):
    title = "Pie chart"
    example = {"values": {"Food": 120, "Rent": 90, "Travel": 60, "Savings": 90}}

    values: dict[Words, Size] = Field(min_length=2, max_length=MOST_BARS, description="As in “Food: 120”.")
    degrees: bool = Field(default=True, title="Print each slice's angle")

    @model_validator(mode="after")
    def _slices_show(self) -> Self:
        if min(self.values.values()) < sum(self.values.values()) / 360:
            raise ValueError("A slice of less than one degree cannot be seen. Join it to another.")
        return self

    def _slices(self) -> list[tuple[str, float, float]]:
        total = sum(self.values.values())
        turns = pairwise(accumulate((360 * value / total for value in self.values.values()), initial=90))
        return [
            (name + (f" ({figures(end - start)}°)" if self.degrees else ""), start, end)
            for name, (start, end) in zip(self.values, turns, strict=True)
        ]

    def draw(self, canvas: Canvas, zoom: float) -> None:
        radius = 46 * zoom
        for index, (text, start, end) in enumerate(self._slices()):
            canvas.line(0, *arc(0, radius, start, end), 0, fill=("white", SHADE, "#eeeeee")[index % 3])
            canvas.beside(text, polar(radius, (start + end) / 2), polar(1, (start + end) / 2), 9, turn=45)

    def elements(self) -> list[str]:
        return ["a pie chart", *(text for text, _, _ in self._slices())]
