"""Magnetic field lines of a bar magnet, a solenoid and a straight wire."""

from typing import Literal

from pydantic import Field

from .canvas import Canvas, arc
from .spec import Spec, Words

HALF_LENGTH_PT, HALF_WIDTH_PT = 36, 10


class FieldLines(Spec):
    title = "Magnetic field lines"
    example = {"source": "bar magnet"}

    source: Literal["bar magnet", "solenoid", "straight wire"] = Field(
        description="Bar magnet, solenoid or straight wire, in small letters."
    )
    ends: tuple[Words, Words] = Field(
        default=("S", "N"), title="Names of the two ends", description="The lines leave the second. A wire has none."
    )

    def draw(self, canvas: Canvas, zoom: float) -> None:
        if self.source == "straight wire":
            _wire(canvas, zoom)
            return
        half, is_magnet = HALF_LENGTH_PT * zoom, self.source == "bar magnet"
        for side in (1, -1):
            for level, rise, reach in ((7, 11, 10), (3.5, 20, 26)):
                loop = [
                    *(half + complex(p.real * reach / rise, p.imag + level + rise) for p in arc(0, rise, -90, 90)),
                    *(-half + complex(p.real * reach / rise, p.imag + level + rise) for p in arc(0, rise, 90, 270)),
                ]
                canvas.line(*(complex(point.real, side * point.imag) for point in loop), width=0.6)
                top = 1j * side * (level + 2 * rise)
                canvas.arrow(top + 3, top - 3)
                if not is_magnet:
                    canvas.line(1j * side * level - half, 1j * side * level + half, width=0.6)
        canvas.arrow(half if is_magnet else -half, half + 40)
        canvas.arrow(-half - 40, -half - 26)
        canvas.line(-half - 26, -half, width=0.6)
        if is_magnet:
            corner = complex(half, HALF_WIDTH_PT)
            canvas.line(corner, corner.conjugate(), -corner, -corner.conjugate(), corner, width=1.2)
        else:
            for turn in range(-3, 4):
                canvas.line(*(turn * half / 3.4 + complex(p.real / 4, p.imag) for p in arc(0, 14)), width=1.1)
        for name, side in zip(self.ends, (-1, 1), strict=True):
            canvas.at_one_of(name, [side * (half - 11 if is_magnet else half + 50)])

    def elements(self) -> list[str]:
        if self.source == "straight wire":
            return ["an upright wire whose current flows up", "circles round it that run anticlockwise from above"]
        first, second = self.ends
        return [f"a {self.source}", f"field lines that leave its end {second} and curve round to its end {first}"]


def _wire(canvas: Canvas, zoom: float) -> None:
    canvas.arrow(-42j, 46j, width=1.5)
    canvas.beside("Current", 40j, 1, 9)
    for radius in (16 * zoom, 34 * zoom, 58 * zoom):
        ring = arc(0, radius, -60, 300, squash=0.35)
        canvas.line(*ring, width=0.6)
        canvas.arrow(ring[-2], ring[-1])
