"""What a question's own words say about its figure: whether it wants one, and whether they fix it.

A figure is drawn only when it accounts for every point and every number in the question. Anything left over might
change the picture, so then nothing is drawn.
"""

import math
import re
from collections.abc import Callable
from typing import Any

from questionbank.content import markup, mentions
from questionbank.content.draft import Content
from questionbank.content.script import language_of

from .drawing import CannotBeDrawn, lay_out, read_spec
from .spec import Spec, measure

Data = dict[str, Any]
_LATEX = (
    (r"\^\s*\{?\s*(?:\\circ|o\b)\s*\}?|\\degree|º|˚| degrees?\b", "°"),
    (r"\\angle\s*|\bangle (?=[A-Z]{1,3}\b)|∠\s*", "∠"),
    (r"(?:\\triangle|\\Delta|[Δ∆△]|\b[Tt]riangle)\s*(?=[A-Z]{3}\b)", "△"),
    (r"\\sqrt\s*\{?(\d+)\}?", r"√\1"),
    (r"\\(?:text|mathrm|mathit|overline|left|right)\b|[{}]", ""),
    (r"\\[,;! ]|~|\s+", " "),
    ("[−–]", "-"),
    (r"(?<=\d) ?(?:metres?|meters?)\b", " m"),
)
_LENGTH = r"(\d+(?:\.\d+)?(?: ?√\d+)?|√\d+) ?(mm|cm|km|m)\b"
_NUMBER = re.compile(r"(?<![\^\d.])\d+(?:\.\d+)?")
_STUDENT_DRAWS = re.compile(r"\b(?:draw|construct|plot|sketch|graphically|state and prove)\b", re.IGNORECASE)
_PARTICULAR = re.compile(r"\d|[A-Z]{2}|[Pp]rove|[Ss]how that")  # not a definition to recall
_SEEN_AT_A_GLANCE = re.compile(
    r"\b(?:type|kind|nature|collinear|quadrant|whether|acute|obtuse|scalene|longest|shortest|greatest|smallest|largest"
    r"|lies?|nearer|nearest|farther|farthest|vertices of|forms?|is (?:it|this)\b|is an?\W*$)",
    re.IGNORECASE,
)
_WANTS = (
    ("elevation", r"angles? of (?:elevation|depression)|\b(?:ladder|kite|shadow)\b.*°"),
    ("unit_circle", r"unit circle"),
    ("histogram", r"histogram"),
    ("bar_chart", r"bar (?:graph|chart)"),
    ("pie_chart", r"pie[ -](?:graph|chart)"),
    ("circuit", r"\bresist(?:or|ance)s?\b.*\b(?:series|parallel)\b|\b(?:series|parallel)\b.*\bresistors?\b"),
    ("solid", r"\b(?:cone|conical|cylinder|cylindrical|hemisphere|hemispherical|sphere)\b.*\b(?:radius|diameter)\b"),
    ("cuboid", r"\bcuboid\b.*\d"),
    ("circle", r"\bcircles?\b.*\b(?:tangents?|chords?|sector|arc)\b|\b(?:tangents?|chords?|sector|arc)\b.*\bcircle"),
    ("coordinate_plane", r"\bpoints?\b.*\( ?-?\d+ ?, ?-?\d+ ?\)|(?-i:\b[A-Z]) ?\( ?-?\d+ ?, ?-?\d+ ?\)|\bgraph of\b"),
    ("triangle", r"△|\bright[ -](?:angled )?triangle\b"),
    ("geometry", r"(?:quadrilateral|parallelogram|trapezium|rhombus|rectangle|square) (?-i:[A-Z]{4})\b"),
)


def _words(content: Content) -> str:
    text = markup.plain(content.whole_text)
    for pattern, plain in _LATEX:
        text = re.sub(pattern, plain, text)
    return text


def kind_wanted(content: Content) -> str:
    """The kind of figure that would help, or blank: it has one, needs none, or leaves the drawing to the student."""
    text = _words(content)
    if content.question_figures() or _STUDENT_DRAWS.search(text) or not _PARTICULAR.search(text):
        return ""
    return next((kind for kind, pattern in _WANTS if re.search(pattern, text, re.IGNORECASE)), "")


def figure_fixed_by(content: Content) -> Spec | None:
    kind, text = kind_wanted(content), _words(content)
    if kind not in _READERS or content.parts or language_of(text) != "en":
        return None
    if mentions.FIGURE.search(text) or _SEEN_AT_A_GLANCE.search(text):  # the source's figure may have said more
        return None
    rest = _Rest(text)
    try:
        if (data := _READERS[kind](rest)) is None or _NUMBER.search(rest.text):
            return None
        spec = read_spec({"kind": kind, **data})
    except (CannotBeDrawn, ZeroDivisionError):
        return None
    canvas = lay_out(spec)
    drawn = {label.text[0] for label in canvas.labels if label.text}
    named = set("".join(re.findall(r"(?<![A-Za-z])(?!A [a-z]{3})[A-Z]+(?![A-Za-z])", text)))
    return spec if named <= drawn and not canvas.crowded else None


class _Rest:
    """The words that the figure has not yet accounted for."""

    def __init__(self, text: str) -> None:
        self.whole = text
        self.text = re.sub(r"\(?(?:[Uu]se|[Tt]ake|[Tt]aking) (?:\\pi|π|√\d) ?=[^)]*\)?", "", text)

    def take(self, pattern: str) -> list[Any]:
        found = re.findall(pattern, self.text)
        self.text = re.sub(pattern, " ", self.text)
        return found

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.whole, re.IGNORECASE))

    def lengths(self) -> dict[str, str]:
        """Each "AB = 5 cm" and "AB = AC = 5 cm", unless it is the end of a sum or a ratio."""
        found = self.take(rf"(?<![-+×:/] )(?<![-+×:/\dA-Z])((?:[A-Z]{{2}} ?= ?)+){_LENGTH}")
        return {side: _length(number, unit) for sides, number, unit in found for side in re.findall("[A-Z]{2}", sides)}


def _length(number: str, unit: str) -> str:
    return f"{number.replace(' ', '')} {unit}"


def _triangle(rest: _Rest) -> Data | None:
    names = set(re.findall(r"△([A-Z]{3})", rest.whole))
    if len(names) != 1 or rest.says(r"circle|median|altitude|bisect|perpendicular|exterior|produced|similar"):
        return None
    (name,), sides = names, rest.lengths()
    found = rest.take(r"(?<![-+] )(?<![-+\d])∠([A-Z]|[A-Z]{3}) ?= ?(\d+(?:\.\d+)?) ?°")
    angles = {corner[len(corner) // 2]: f"{size}°" for corner, size in found}
    angles |= dict.fromkeys(rest.take(r"right[ -]angled? (?:is )?at ([A-Z])\b"), "90°")
    equal = [f"{a} = {b}" for a, b in rest.take(r"(?<![-+×:/] )\b([A-Z]{2}) ?= ?([A-Z]{2})\b(?! ?[-+×:/=])")]
    if rest.says("equilateral"):
        equal = [f"{name[:2]} = {name[1:]} = {name[::2]}"]
    if right := next((corner for corner, size in angles.items() if size == "90°" and corner in name), None):
        name = right.join(name.replace(right, ""))  # so that it stands on a leg
    return {"name": name, "sides": sides, "angles": angles, "equal": equal}


def _circle(rest: _Rest) -> Data | None:
    radii = rest.take(rf"radius (?:of the circle is |of |is |= ?)?{_LENGTH}")
    if len(radii) != 1 or rest.says(r"circles|secant|inscribed|circumscrib|diameter|semi|quadrant|major"):
        return None
    label, centre = _length(*radii[0]), next(iter(re.findall(r"cent(?:re|er) ([A-Z])\b", rest.whole)), "O")
    radius = measure(label) or 0
    data = {"centre": centre, "radius": radius * 100}
    if rest.says("tangent"):
        return None if rest.says("chord") else _tangent(rest, data, label)
    angles = [float(size) for size in rest.take(r"(\d+(?:\.\d+)?) ?°")] + [90.0] * len(rest.take("right angle"))
    if len(angles) != 1 or not 15 <= angles[0] < 180 or not rest.says(r"sector|at (?:the|its) cent"):
        return None
    a, b = next(iter(re.findall(r"(?:chord|arc) ([A-Z])([A-Z])\b", rest.whole)), ("A", "B"))
    name = a + centre + b
    return data | {
        "on_circle": {a: 270 - angles[0] / 2, b: 270 + angles[0] / 2},
        "lines": [name + a * rest.says("chord")],
        "lengths": {centre + a: label},
        "angles": {name: f"{angles[0]:g}°"},
    }


def _tangent(rest: _Rest, data: Data, label: str) -> Data | None:
    """One tangent, with its length or the distance of its far end from the centre."""
    centre, lengths = data["centre"], rest.lengths()
    named = re.findall(r"tangent ([A-Z]{2})\b|\b([A-Z]{2}) is (?:a|the) tangent", rest.whole)
    if named:
        touch = next(iter(re.findall(r"\bat (?:a point |the point |point )?([A-Z])\b", rest.whole)), "")
        far = "".join(named[0]).replace(touch, "")
    else:
        far = next(iter(re.findall(r"\bpoint ([A-Z])\b", rest.whole)), "P")
        touch = "T" if far != "T" else "A"
        found = rest.take(rf"{_LENGTH} (?:away )?from (?:the|its) cent")
        lengths |= {centre + far: _length(*found[0])} if len(found) == 1 else {}
    if len(named) > 1 or len(lengths) != 1 or len(far) != 1 or rest.says("tangents"):
        return None
    ((side, given),), shown = lengths.items(), {centre + touch: label}
    distance = 100 * (measure(given) or 0)
    if set(side) == {touch, far}:
        distance, shown[side] = math.hypot(distance, data["radius"]), given
    elif set(side) != {centre, far}:  # this one goes unlabelled: it would read as the part outside the circle
        return None
    return data | {"outside": {far: distance}, "touching": touch, "lines": [touch + centre + far], "lengths": shown}


def _solid(rest: _Rest) -> Data | None:
    """A cone or a cylinder alone, with its height and its radius or diameter."""
    shapes = set(re.findall(r"cone|cylinder|sphere|cub[eo]|frustum|hollow|slant|inner|recast", rest.whole.lower()))
    widths = rest.take(rf"(radius|diameter) (?:of |is |= ?)?{_LENGTH}")
    heights = rest.take(rf"height (?:of |is |= ?)?{_LENGTH}")
    if shapes not in ({"cone"}, {"cylinder"}) or len(widths) != 1 or len(heights) != 1:
        return None
    ((kind, width, unit),), ((height, height_unit),) = widths, heights
    if unit != height_unit or "√" in width + height or not 0.2 < float(height) / float(width) < 8:
        return None
    radius = float(width) / (2 if kind == "diameter" else 1)
    return {"radius": radius, "parts": [(shapes.pop(), height)], "unit": unit, "measures": [kind, "heights"]}


def _plane(rest: _Rest) -> Data | None:
    """Without a grid, from which an answer could be read."""
    found = rest.take(r"\b([A-Z]) ?\( ?(-?\d+) ?, ?(-?\d+) ?\)")
    points = {name: (int(x), int(y)) for name, x, y in found}
    if not 2 <= len(points) == len(found) <= 4 or rest.says("axis|circle"):
        return None
    if re.search(r"\([^)]*,", rest.text):  # a point with an unknown
        return None
    (left, right), (bottom, top) = (
        (min(0, *axis) - 1, max(0, *axis) + 1) for axis in zip(*points.values(), strict=True)
    )
    joins = (
        ["".join(points)] if len(points) == 2 else [name + name[0] for name in re.findall("△([A-Z]{3})", rest.whole)]
    )
    return {
        "x": (left, right),
        "y": (bottom, top),
        "points": points,
        "joins": joins[:1],
        "coordinates": True,
        "grid": False,
    }


def _elevation(rest: _Rest) -> Data | None:
    """One sighting of one upright thing from the ground, with its height or its distance."""
    angles = rest.take(r"(\d+) ?°")
    far = rest.take(rf"{_LENGTH} (?:away )?from (?:the|its) (?:foot|base)")
    high = rest.take(rf"{_LENGTH} (?:high|tall)") + rest.take(rf"of height {_LENGTH}")
    other = (
        r"depression|ladder|kite|shadow|observer|\b(?:eyes?|man|boy|girl)\b|window|roof|another|two|doubl|twice|mov"
        r"|walk|(?-i:\b[B-Z]+\b)"
    )
    if len(angles) != 1 or len(far + high) != 1 or rest.says(other) or not rest.says(r"elevation of (?:the|its) top"):
        return None
    if not rest.says("ground") or len(re.findall(r"\btop\b", rest.whole)) > 1:
        return None
    return {"angles": angles, **({"distances": {"BC": _length(*far[0])}} if far else {"height": _length(*high[0])})}


_READERS: dict[str, Callable[[_Rest], Data | None]] = {
    "triangle": _triangle,
    "circle": _circle,
    "coordinate_plane": _plane,
    "elevation": _elevation,
    "solid": _solid,
}
