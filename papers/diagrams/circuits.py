"""A battery with resistors in series and in parallel."""

from typing import Annotated

from pydantic import Field

from .canvas import Canvas, arc
from .spec import Spec, Words

GROUP_PT, BRANCH_PT, METER_PT = 62, 27, 7.5


def draw_cells(canvas: Canvas, at: complex, positive: int = -1) -> None:
    """Two cells, 15 points across, with the positive plate on the left (-1) or on the right (1)."""
    for plate, half in enumerate((8j, 4j, 8j, 4j)):
        middle = at + positive * (7.5 - 5 * plate)
        canvas.line(middle - half, middle + half, width=1 + plate % 2)
    canvas.line(at - 2.5, at + 2.5)


def _draw_meter(canvas: Canvas, letter: str, at: complex) -> None:
    canvas.line(*arc(at, METER_PT))
    canvas.at_one_of(letter, [at], 8.5)


class Circuit(Spec):
    title = "Electric circuit"
    example = {"battery": "12 V", "resistors": [["4 Ω"], ["6 Ω", "3 Ω"]]}

    battery: Words
    resistors: list[Annotated[list[Words], Field(min_length=1, max_length=4)]] = Field(
        min_length=1, max_length=4, description="Each line is in series with the next. “6 Ω, 3 Ω” are in parallel."
    )
    ammeter: bool = Field(default=False, title="An ammeter in series with the battery")
    voltmeter: bool = Field(default=False, title="A voltmeter across the first line of resistors")

    def draw(self, canvas: Canvas, zoom: float) -> None:
        room = GROUP_PT * zoom
        left, right = -8.0, room * len(self.resistors) + 8
        for index, group in enumerate(self.resistors):
            start, end = room * index, room * (index + 1)
            canvas.line(start if index else left, start + 6)
            canvas.line(end - 6, end if index < len(self.resistors) - 1 else right)
            for branch, name in enumerate(group):
                level = 1j * BRANCH_PT * ((len(group) - 1) / 2 - branch)
                middle = (start + end) / 2 + level
                zigzag = [middle - 10.5 + 3 * step + 3.5j * (-1) ** step for step in range(8)]
                canvas.line(start + 6, start + 6 + level, middle - 12, *zigzag, middle + 12, end - 6 + level, end - 6)
                canvas.beside(name, middle + 3j, 1j, 9, turn=0)
        below = -1j * (BRANCH_PT * (max(map(len, self.resistors)) - 1) / 2 + 30)
        cell = (left + right) / 2 + below
        canvas.line(left, left + below, cell - 7.5)
        if self.ammeter:
            meter = right + below / 2
            _draw_meter(canvas, "A", meter)
            canvas.line(right, meter + 1j * METER_PT)
            canvas.line(meter - 1j * METER_PT, right + below, cell + 7.5)
        else:
            canvas.line(right, right + below, cell + 7.5)
        if self.voltmeter:
            above = 1j * (BRANCH_PT * (len(self.resistors[0]) - 1) / 2 + 28)
            _draw_meter(canvas, "V", room / 2 + above)
            canvas.line(2, 2 + above, room / 2 - METER_PT + above)
            canvas.line(room - 2, room - 2 + above, room / 2 + METER_PT + above)
        draw_cells(canvas, cell)
        canvas.beside(self.battery, cell - 8j, -1j, 9, turn=0)

    def elements(self) -> list[str]:
        groups = (" and ".join(group) + (" in parallel" if len(group) > 1 else "") for group in self.resistors)
        found = [f"a battery of {self.battery}", *(f"in series with {group}" for group in groups)]
        if self.ammeter:
            found.append("an ammeter in series with the battery")
        if self.voltmeter:
            found.append(f"a voltmeter across {' and '.join(self.resistors[0])}")
        return found
