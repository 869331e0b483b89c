"""Figures that many families share. Each gives its points, which the checks measure and `sketch` draws."""

import math
from collections.abc import Sequence
from typing import Any

from papers.diagrams.canvas import polar
from papers.diagrams.geometry import Geometry, angle_at, placed

from .checks import crossing, near

Points = dict[str, complex]


def sketch(points: Points, lines: str, **marks: Any) -> Geometry:
    """`lines` are paths with spaces between them: "ABCA AD"."""
    return Geometry(points=placed(points), lines=lines.split(), **marks)


def angle(points: Points, name: str) -> float:
    return angle_at(*(points[letter] for letter in name))


def side(points: Points, name: str) -> float:
    return abs(points[name[0]] - points[name[1]])


def rays(**directions: float) -> Points:
    """From O, each at so many degrees."""
    return {"O": 0j} | {name: polar(1, degrees) for name, degrees in directions.items()}


def triangle(at_b: float, at_c: float, base: float = 1) -> Points:
    """ABC, from the angles at the ends of its base BC."""
    return {"A": crossing(0, polar(1, at_b), base, base + polar(1, 180 - at_c)), "B": 0j, "C": complex(base)}


def parallelogram(at_a: float, base: float = 5, slant: float = 3) -> Points:
    return {"A": 0j, "B": complex(base), "C": base + polar(slant, at_a), "D": polar(slant, at_a)}


def transversal(degrees: float) -> Points:
    """AB lies above CD and is parallel to it. EF cuts them at P and Q, and ∠EPB has so many degrees."""
    p, reach = polar(2 / math.sin(math.radians(degrees)), degrees), polar(1.7, degrees)
    middle = p.real / 2
    ends = {"A": middle - 4 + 2j, "B": middle + 4 + 2j, "C": middle - 4 + 0j, "D": middle + 4 + 0j}
    return ends | {"E": p + reach, "F": -reach, "P": p, "Q": 0j}


def regular(sides: int) -> list[complex]:
    """Around the origin, standing on a side."""
    return [polar(1, -90 + 180 / sides + 360 * index / sides) for index in range(sides)]


def outline(corners: Sequence[complex], **marks: Any) -> Geometry:
    """A polygon whose corners are not named in print. They are a, b, c, … to `marks`."""
    names = "abcdefghijklmnopqrstuvwxyz"[: len(corners)]
    return sketch(dict(zip(names, corners, strict=True)), names + "a", **marks)


def rectangle(length: Any, breadth: Any) -> list[complex]:
    return [0j, complex(length), complex(length, breadth), complex(0, breadth)]


def perimeter(corners: Sequence[complex]) -> float:
    return sum(abs(corner - corners[index - 1]) for index, corner in enumerate(corners))


def symmetries(corners: Sequence[complex]) -> tuple[int, int]:
    """A polygon's lines of symmetry, and the order of its turning symmetry: by trying each mirror and each turn."""
    centred = [corner - sum(corners) / len(corners) for corner in corners]
    first = max(centred, key=abs)
    images = [corner for corner in centred if near(abs(corner), abs(first))]

    def fits(moved: list[complex]) -> bool:
        return all(any(abs(point - corner) < 1e-6 for corner in centred) for point in moved)

    mirrors = sum(fits([(corner / first).conjugate() * image for corner in centred]) for image in images)
    return mirrors, sum(fits([corner / first * image for corner in centred]) for image in images)
