"""From a specification to a drawing, and to the figure that a question holds."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, get_origin

from pydantic import ValidationError

from questionbank.content.draft import Figure

from .apparatus import Apparatus
from .canvas import Canvas
from .charts import BarChart, Histogram, PieChart
from .circuits import Circuit
from .geometry import Geometry
from .graphs import Plane
from .magnets import FieldLines
from .number_line import NumberLine
from .optics import RayDiagram, Refraction
from .shapes import Circle, Elevation, Triangle, UnitCircle
from .solids import Cuboid, Solid
from .spec import Spec

KINDS: dict[str, type[Spec]] = {
    "triangle": Triangle,
    "circle": Circle,
    "geometry": Geometry,
    "coordinate_plane": Plane,
    "number_line": NumberLine,
    "elevation": Elevation,
    "unit_circle": UnitCircle,
    "solid": Solid,
    "cuboid": Cuboid,
    "bar_chart": BarChart,
    "histogram": Histogram,
    "pie_chart": PieChart,
    "circuit": Circuit,
    "ray_diagram": RayDiagram,
    "refraction": Refraction,
    "field_lines": FieldLines,
    "apparatus": Apparatus,
}
ZOOMS = (1, 1.15, 1.3, 1.5, 1.75)
PRINT_PPI = 300


class CannotBeDrawn(ValueError):
    """`field` is the part of the specification at fault, or blank where its parts disagree."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True)
class Drawing:
    svg: str
    description: str
    elements: list[str]
    width_pt: float
    crowded: list[str]  # labels that touch something even at the largest size


def read_spec(data: dict[str, Any]) -> Spec:
    if (kind := KINDS.get(str(data.get("kind")))) is None:
        raise CannotBeDrawn("Parcha cannot draw that kind of figure.")
    named = {name for name, field in kind.model_fields.items() if get_origin(field.annotation) is dict}
    try:
        return kind.model_validate(
            {n: dict(value) if n in named else value for n, value in data.items() if n != "kind"}
        )
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "value_error":
            raise CannotBeDrawn(str(first["ctx"]["error"])) from error
        message = "This is needed." if first["type"] == "missing" and not first["loc"][1:] else ""
        if first["type"] in ("string_pattern_mismatch", "missing", "float_parsing", "too_long"):
            message = message or f"“{str(first['input'])[:40]}” does not fit here. Follow the example."
        raise CannotBeDrawn(message or f"{first['msg']}.", str(first["loc"][0])) from error
    except (TypeError, ValueError, ArithmeticError) as error:  # it may come from an imported file
        raise CannotBeDrawn("That does not describe a figure.") from error


def write_spec(spec: Spec) -> dict[str, Any]:
    """Named entries are written as pairs, because PostgreSQL does not keep the order of an object's keys."""
    kind = next(name for name, known in KINDS.items() if known is type(spec))
    data = spec.model_dump(mode="json", exclude_defaults=True)
    return {"kind": kind} | {n: [*map(list, v.items())] if isinstance(v, dict) else v for n, v in data.items()}


def lay_out(spec: Spec) -> Canvas:
    """At the smallest size at which every label has room."""
    for zoom in ZOOMS:
        canvas = Canvas()
        spec.draw(canvas, zoom)
        canvas.settle()
        if not canvas.crowded:
            break
    return canvas


def draw(spec: Spec) -> Drawing:
    canvas, elements = lay_out(spec), spec.elements()
    description = f"The figure shows {'; '.join(elements) or 'points and lines'}."
    low, high = canvas.bounds()
    return Drawing(canvas.svg(description), description, elements, round((high - low).real, 1), canvas.crowded)


def figure_of(spec: Spec) -> Figure:
    drawing, data = draw(spec), write_spec(spec)
    return Figure.of(
        png_of(drawing.svg), type=data["kind"], alt=drawing.description, width_pt=drawing.width_pt, spec=data
    )


@lru_cache(maxsize=64)
def png_of(svg: str) -> bytes:
    """With Typst's own font alone, so that a figure is the same on every machine."""
    import typst

    page = b'#set page(width: auto, height: auto, margin: 0pt)\n#image(bytes(sys.inputs.svg), format: "svg")'
    png = typst.compile(page, format="png", ppi=PRINT_PPI, sys_inputs={"svg": svg}, ignore_system_fonts=True)
    assert isinstance(png, bytes), "one page gives one picture"
    return png
