"""The usual set-ups of a school laboratory, each with its own labels."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field, model_validator

from .canvas import Canvas, arc
from .circuits import draw_cells
from .spec import Spec, Words

TUBE_PT, TUBE_RADIUS_PT, LABEL_PT = 66, 9, 9
DESCRIPTIONS = {
    "gas through a liquid": (
        "a corked test tube that holds {}",
        "{} at its bottom",
        "a delivery tube that leads the gas into {} in a second test tube",
    ),
    "heating": ("a boiling tube that holds {}, over a flame", "{} at its mouth"),
    "electrolysis": (
        "a vessel of {}, with a battery joined to two electrodes under upturned test tubes",
        "{} in the tube over the negative electrode",
        "half as much {} in the tube over the positive electrode",
    ),
    "conduction": ("a battery and a bulb in series with two rods that dip into {}",),
}


class Apparatus(Spec):
    title = "Laboratory apparatus"
    example = {"setup": "gas through a liquid", "labels": ["Dilute acid", "Marble chips", "Lime water"]}

    setup: Literal["gas through a liquid", "heating", "electrolysis", "conduction"] = Field(
        title="Set-up", description="Gas through a liquid, heating, electrolysis or conduction, in small letters."
    )
    labels: list[Words] = Field(max_length=3, description="What it holds. The preview shows where each goes.")

    @model_validator(mode="after")
    def _everything_is_named(self) -> Self:
        if len(self.labels) != (wanted := len(DESCRIPTIONS[self.setup])):
            raise ValueError(f"This set-up takes {wanted} label{'s' if wanted > 1 else ''}.")
        return self

    def draw(self, canvas: Canvas, zoom: float) -> None:
        drawers = {
            "gas through a liquid": _gas_through_a_liquid,
            "heating": _heating,
            "electrolysis": _electrolysis,
            "conduction": _conduction,
        }
        drawers[self.setup](canvas, self.labels)

    def elements(self) -> list[str]:
        return [phrase.format(label) for phrase, label in zip(DESCRIPTIONS[self.setup], self.labels, strict=True)]


def _point_out(canvas: Canvas, text: str, thing: complex, reach: float) -> None:
    canvas.line(thing, thing + reach, width=0.4)
    canvas.beside(text, thing + reach, reach, LABEL_PT, turn=0)


def _test_tube(canvas: Canvas, at: complex, depth: float) -> None:
    """`at` is the centre of its round bottom, and `depth` how far above that it is filled."""
    bottom = arc(at, TUBE_RADIUS_PT, 180, 360)
    canvas.shade(bottom[0] + 1j * depth, *bottom, bottom[-1] + 1j * depth)
    canvas.line(bottom[0] + 1j * TUBE_PT, *bottom, bottom[-1] + 1j * TUBE_PT)


def _grains(canvas: Canvas, at: complex) -> None:
    for offset in (-4 - 3j, -6j, 4 - 3j, -1j, -4 + 1j, 4 + 1j):
        canvas.line(*arc(at + offset, 1.6)[::10], width=0.5, fill="black")


def _vessel(canvas: Canvas, half: float, height: float, depth: float) -> None:
    canvas.shade(-half + 1j * depth, -half, half, half + 1j * depth)
    canvas.line(-half + 1j * height, -half, half, half + 1j * height)


def _gas_through_a_liquid(canvas: Canvas, labels: Sequence[str]) -> None:
    _test_tube(canvas, 0, 24)
    _grains(canvas, 0)
    canvas.line(-9 + 60j, 9 + 60j, 10 + 70j, -10 + 70j, -9 + 60j, fill="#888888")
    _test_tube(canvas, 62, 30)
    canvas.line(-1.5 + 52j, -1.5 + 85j, 63.5 + 85j, 63.5 + 2j, width=0.7)
    canvas.line(1.5 + 52j, 1.5 + 82j, 60.5 + 82j, 60.5 + 2j, width=0.7)
    for bubble in (-4 + 10j, 3 + 14j, -2 + 19j, 57 + 8j, 67 + 13j, 57 + 20j):
        canvas.line(*arc(bubble, 1.5)[::10], width=0.4, fill="white")
    _point_out(canvas, labels[0], -6 + 17j, -16)
    _point_out(canvas, labels[1], -4 - 3j, -18)
    _point_out(canvas, labels[2], 68 + 22j, 16)


def _heating(canvas: Canvas, labels: Sequence[str]) -> None:
    tilt = complex(0.8, -0.6)
    bottom = arc(0, TUBE_RADIUS_PT, 180, 360)
    canvas.line(*(point * tilt for point in (bottom[0] + 1j * TUBE_PT, *bottom, bottom[-1] + 1j * TUBE_PT)))
    _grains(canvas, 1j)
    canvas.line(-26j, -4 - 21j, -3 - 16j, -10.5j, 3 - 16j, 4 - 21j, -26j, width=0.7, fill="#eeeeee")
    canvas.line(-13 - 50j, -3 - 46j, -3 - 27j, 3 - 27j, 3 - 46j, 13 - 50j, -13 - 50j)
    for across in (-4, 0, 4):
        canvas.line(*(complex(across + (-1) ** step, 58 + 4 * step) * tilt for step in range(6)), width=0.4)
    _point_out(canvas, labels[0], -4, -20)
    _point_out(canvas, labels[1], (5 + 74j) * tilt, 16)
    _point_out(canvas, "Burner", 3 - 38j, 18)


def _electrolysis(canvas: Canvas, labels: Sequence[str]) -> None:
    _vessel(canvas, 44, 48, 38)
    for side, gas, name, sign in ((-1, 32, labels[1], "−"), (1, 16, labels[2], "+")):
        x, level = side * 20, 1j * (86 - gas)
        canvas.shade(x - 8 + 10j, x - 8 + level, x + 8 + level, x + 8 + 10j)
        canvas.line(x - 8 + 10j, x - 8 + 86j, *arc(x + 86j, 8, 180, 0, squash=0.3), x + 8 + 10j)
        canvas.line(x - 8 + level, x + 8 + level, width=0.5)
        canvas.line(x + 26j, x - 3j, width=3)
        canvas.line(x - 3j, x - 24j, side * 7.5 - 24j)
        canvas.beside(sign, x - 14j, side, turn=0)
        _point_out(canvas, name, x + 78j, side * 22)
    draw_cells(canvas, -24j, positive=1)
    _point_out(canvas, labels[0], 37 + 20j, 18)


def _conduction(canvas: Canvas, labels: Sequence[str]) -> None:
    _vessel(canvas, 30, 44, 30)
    for side in (-1, 1):
        canvas.line(side * 12 + 8j, side * 12 + 50j, width=3)
    canvas.line(-12 + 50j, -12 + 56j, -46 + 56j, -46 + 80j, -27.5 + 80j)
    canvas.line(12 + 50j, 12 + 56j, 46 + 56j, 46 + 80j, 29 + 80j)
    canvas.line(-12.5 + 80j, 15 + 80j)
    draw_cells(canvas, -20 + 80j)
    canvas.line(*arc(22 + 80j, 7))
    canvas.line(17 + 75j, 27 + 85j, width=0.7)
    canvas.line(17 + 85j, 27 + 75j, width=0.7)
    canvas.beside("Bulb", 22 + 87j, 1j, LABEL_PT, turn=0)
    _point_out(canvas, labels[0], 22 + 15j, 20)
