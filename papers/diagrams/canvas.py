"""Strokes and labels in points, and the search that keeps each label clear of everything else.

A position is a complex number, with y upwards.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from xml.sax.saxutils import escape

TEXT_PT = 10.5
SMALL_PT = 8.5
CLEARANCE = 1.4
MARGIN = 4
SHADE, GRID = "#d0d0d0", "#c8c8c8"
FONT = "Libertinus Serif, Times New Roman, serif"
_NARROW, _WIDE = " .,:;'′()[]|iljtfr1IJ°²³", "mwMW%"


def polar(length: float, degrees: float) -> complex:
    return cmath.rect(length, math.radians(degrees))


def bearing(vector: complex) -> float:
    return math.degrees(cmath.phase(vector))


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def arc(centre: complex, radius: float, start: float = 0, end: float = 360, squash: float = 1) -> list[complex]:
    """Points along a circle, or along an ellipse whose height is `squash` of its width."""
    count = max(8, int(abs(end - start) / 4))
    around = (polar(radius, start + (end - start) * step / count) for step in range(count + 1))
    return [centre + complex(point.real, point.imag * squash) for point in around]


@dataclass(frozen=True)
class Stroke:
    points: tuple[complex, ...]
    width: float = 1.0
    dashed: bool = False
    fill: str = "none"
    colour: str = "black"


@dataclass
class Label:
    text: str
    size: float
    places: Sequence[complex] = ()  # where its middle may go, the best first
    at: complex = 0
    optional: bool = False

    @property
    def half(self) -> complex:
        """Half its width and height, judged generously, since a browser may use another serif."""
        ems = sum(0.95 if c in _WIDE else 0.5 if c.isdigit() else 0.34 if c in _NARROW else 0.52 for c in self.text)
        ems += 0.2 * sum(c.isupper() or c in "√Ω" for c in self.text)
        drops = any(c in "gjpqyQ(),√β" for c in self.text)
        return complex(ems * self.size / 2, self.size * (0.52 if drops else 0.38))


@dataclass
class Canvas:
    strokes: list[Stroke] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    crowded: list[str] = field(default_factory=list)  # the labels for which no clear place was found

    def line(self, *points: complex, width: float = 1.0, dashed: bool = False, fill: str = "none") -> None:
        self.strokes.append(Stroke(points, width, dashed, fill))

    def shade(self, *points: complex) -> None:
        self.strokes.insert(0, Stroke(points, 0, fill=SHADE))

    def grid_line(self, start: complex, end: complex) -> None:
        self.strokes.insert(0, Stroke((start, end), 0.35, colour=GRID))

    def dot(self, at: complex) -> None:
        self.line(*arc(at, 1.3)[::10], width=0.6, fill="black")

    def arrow(self, start: complex, end: complex, width: float = 0.7) -> None:
        back = unit(start - end)
        self.line(start, end, width=width)
        self.line(end, end + back * polar(4.5, 22), end + back * polar(4.5, -22), end, width=0.4, fill="black")

    def beside(self, text: str, at: complex, towards: complex, size: float = TEXT_PT, turn: int = 180) -> None:
        """A label next to a point, as nearly in the direction `towards` as there is room."""
        label = Label(text, size)
        turns = sorted(range(-turn, turn + 1, 15), key=abs)
        label.places = [_off(at, unit(towards) * polar(1, t), label, gap) for gap in (3, 5.5, 9) for t in turns]
        self.labels.append(label)

    def along(self, text: str, start: complex, end: complex, away_from: complex, size: float = TEXT_PT - 1) -> None:
        """A label by the middle of a segment, on the side away from a point if there is room."""
        label, normal = Label(text, size), unit(end - start) * 1j
        normal *= -1 if ((start - away_from) / normal).real < 0 else 1
        label.places = [
            _off(start + (end - start) * share, normal * side, label, gap)
            for shares in ((0.5, 0.42, 0.58), (0.34, 0.66))
            for side in (1, -1)
            for gap in (2.5, 5.5)
            for share in shares
        ]
        self.labels.append(label)

    def tick_label(self, text: str, at: complex, towards: complex, size: float) -> None:
        """A number on an axis. Where a curve is in its way it is left out: its neighbours still give the scale."""
        label = Label(text, size, optional=True)
        label.places = [_off(at, towards, label, 3.2) + towards * shift for shift in (0, 2j, -2j, 3.5j, -3.5j)]
        self.labels.append(label)

    def at_one_of(self, text: str, places: Sequence[complex], size: float = TEXT_PT - 1) -> None:
        self.labels.append(Label(text, size, places))

    def settle(self) -> None:
        """Gives every label its place. Those with the fewest places to go choose first."""
        inked = [stroke for stroke in self.strokes if stroke.width and stroke.colour == "black"]
        segments = [pair for stroke in inked for pair in pairwise(stroke.points)]
        placed: list[Label] = []
        for label in sorted(self.labels, key=lambda label: (label.optional, len(label.places))):
            half = label.half + complex(CLEARANCE, CLEARANCE)
            free = (
                at
                for at in label.places
                if not any(_overlap(at - other.at, half + other.half) for other in placed)
                and not any(_crosses(start - at, end - at, half) for start, end in segments)
            )
            if (found := next(free, None)) is None:
                if label.optional:
                    continue
                self.crowded.append(label.text)
            label.at = label.places[0] if found is None else found
            placed.append(label)
        self.labels = placed

    def bounds(self) -> tuple[complex, complex]:
        points = [point for stroke in self.strokes for point in stroke.points]
        low, high = extent([*points, *(label.at + side * label.half for label in self.labels for side in (1, -1))])
        return low - complex(MARGIN, MARGIN), high + complex(MARGIN, MARGIN)

    def svg(self, description: str) -> str:
        low, high = self.bounds()
        width, height = f"{(high - low).real:.1f}", f"{(high - low).imag:.1f}"

        def xy(point: complex) -> tuple[str, str]:
            return f"{point.real - low.real:.2f}", f"{high.imag - point.imag:.2f}"

        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}pt" height="{height}pt" '
            f'viewBox="0 0 {width} {height}" stroke-linejoin="round" font-family="{FONT}" text-anchor="middle">',
            f'<title>{escape(description)}</title><rect width="{width}" height="{height}" fill="white"/>',
        ]
        for stroke in self.strokes:
            points = " ".join(",".join(xy(point)) for point in stroke.points)
            pen = f' stroke="{stroke.colour}" stroke-width="{stroke.width}"' if stroke.width else ""
            dashes = ' stroke-dasharray="3 2.2"' if stroke.dashed else ""
            parts.append(f'<polyline points="{points}" fill="{stroke.fill}"{pen}{dashes}/>')
        for label in self.labels:
            x, y = xy(label.at - 0.32j * label.size)
            parts.append(f'<text x="{x}" y="{y}" font-size="{label.size}">{escape(label.text)}</text>')
        return "".join([*parts, "</svg>"])


def extent(points: Iterable[complex]) -> tuple[complex, complex]:
    xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def _off(at: complex, direction: complex, label: Label, gap: float) -> complex:
    reach = abs(direction.real) * label.half.real + abs(direction.imag) * label.half.imag
    return at + direction * (gap + reach)


def _overlap(apart: complex, reach: complex) -> bool:
    return abs(apart.real) < reach.real and abs(apart.imag) < reach.imag


def _crosses(start: complex, end: complex, half: complex) -> bool:
    """Whether a segment enters the box of that half size around the origin: no axis separates them."""
    middle, run = (start + end) / 2, (end - start) / 2
    if abs(middle.real) > half.real + abs(run.real) or abs(middle.imag) > half.imag + abs(run.imag):
        return False
    across = abs(middle.real * run.imag - middle.imag * run.real)
    return across <= half.real * abs(run.imag) + half.imag * abs(run.real)
