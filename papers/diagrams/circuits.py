"""A battery with resistors in series and in parallel."""

from typing import Annotated

from pydantic import Field

from .canvas import Canvas
from .spec import Spec, Words

GROUP_PT, BRANCH_PT = 62, 27


class Circuit(Spec):
    title = "Electric circuit"
    example = {"battery": "12 V", "resistors": [["4 Ω"], ["6 Ω", "3 Ω"]]}

    battery: Words
    resistors: list[Annotated[list[Words], Field(min_length=1, max_length=4)]] = Field(
        min_length=1, max_length=4, description="Each line is in series with the next. “6 Ω, 3 Ω” are in parallel."
    )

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
        canvas.line(right, right + below, cell + 7.5)
        for plate, half in enumerate((8j, 4j, 8j, 4j)):
            canvas.line(cell - 7.5 + 5 * plate - half, cell - 7.5 + 5 * plate + half, width=1 + plate % 2)
        canvas.line(cell - 2.5, cell + 2.5)
        canvas.beside(self.battery, cell - 8j, -1j, 9, turn=0)

    def elements(self) -> list[str]:
        groups = (" and ".join(group) + (" in parallel" if len(group) > 1 else "") for group in self.resistors)
        return [f"a battery of {self.battery}", *(f"in series with {group}" for group in groups)]
