"""What every kind of figure has in common."""

import math
import re
from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from .canvas import Canvas

Number = Annotated[float, Field(ge=-1e6, le=1e6)]
Size = Annotated[float, Field(ge=1e-3, le=1e6)]
Words = Annotated[str, Field(max_length=40, pattern=r"^[^\x00-\x1f]*$")]
MOST = 40  # entries in any one field
_MEASURE = re.compile(r"(\d+(?:\.\d+)?)?(?:√(\d+))?\s*(mm|cm|km|m|units?|°)?")
_METRES = {"mm": 0.001, "cm": 0.01, "km": 1000}


class Spec(BaseModel):
    """A field's title and description are its label and help in the figure's form."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
    title: ClassVar[str]
    example: ClassVar[dict[str, object]]

    def draw(self, canvas: Canvas, zoom: float) -> None:
        """`zoom` grows from 1 until the labels fit."""
        raise NotImplementedError

    def elements(self) -> list[str]:
        """What the figure shows, a phrase for each thing, for someone who cannot see it."""
        raise NotImplementedError


def measure(label: str) -> float | None:
    """The size that a label states, with lengths in one unit: "5 cm", "10√3 m", "30°". None for "x" or "h m"."""
    found = _MEASURE.fullmatch(label.strip())
    if not found or not (found[1] or found[2]):
        return None
    return float(found[1] or 1) * math.sqrt(int(found[2] or 1)) * _METRES.get(found[3], 1)


def figures(value: float) -> str:
    return f"{round(value, 2) + 0:g}".replace("-", "−")


def tick_step(span: float, most: int) -> float:
    """The smallest round step that cuts a span into at most so many pieces."""
    power = 10 ** math.floor(math.log10(span / most))
    return next(step * power for step in (1, 2, 5, 10) if span / (step * power) <= most)
