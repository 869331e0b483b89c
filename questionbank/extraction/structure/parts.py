"""The structure of a written question: OR, sub-parts and marks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import prod

from questionbank.content.numerals import COUNTS, ROMAN

from ..types import Line
from ..wording import CLOSING_MARKS, OR_LINE, PART

_SERIES = [list("abcdefgh"), list("ABCDEFGH"), list(ROMAN), [name.upper() for name in ROMAN], list("123456789")]
LONG_PASSAGE = 260  # characters


@dataclass
class Part:
    label: str
    lines: list[Line] = field(default_factory=list)
    alternative: int = 0


def is_or(line: Line) -> bool:
    if line.text == "or" and line.page:
        return line.indent > 90
    return bool(OR_LINE.fullmatch(line.text))


def label_of(line: Line) -> tuple[str, int] | None:
    """The name in a line's opening label, and where the label ends."""
    match = PART.match(line.masked)
    return (match[1] or match[2], match.end()) if match else None


def _series_of(lines: Sequence[Line]) -> list[str] | None:
    """The outermost series of labels that has at least two members in order."""
    names = [label[0] for line in lines if (label := label_of(line))]
    found = [(names.index(s[0]), s) for s in _SERIES if s[0] in names and s[1] in names[names.index(s[0]) :]]
    return min(found)[1] if found else None


def is_whole_choice(before: Sequence[Line], after: Sequence[Line], *, case_study: bool) -> bool:
    """Whether an OR parts two whole questions rather than two versions of one sub-part."""
    series = _series_of(before)
    opening = next((label_of(line) for line in after if line.text), None)
    first = next((label_of(line) for line in before if line.text), None)
    if first and opening and (first[0].lower(), opening[0].lower()) == ("a", "b") and series != _SERIES[0]:
        return True
    labelled = [index for index, line in enumerate(before) if label_of(line)]
    if series is None:
        goes_on = any(label[0] in ("ii", "II", "b") for line in after if (label := label_of(line)))
        restarts = any(label[0] in ("i", "I", "a") for line in after if (label := label_of(line)))
        return not (labelled and labelled[0] and (case_study or (goes_on and not restarts)))
    later = [label[0] for line in after if (label := label_of(line)) and label[0] in series]
    if later:
        return later[0] == series[0]
    return not case_study and sum(len(line.text) for line in before[: labelled[0]]) < LONG_PASSAGE


def without_choice_label(lines: list[Line], name: str) -> list[Line]:
    """Drops the (a) or (b) that only numbers the two sides of an OR."""
    for index, line in enumerate(lines):
        if line.text and line.is_prose:
            label = label_of(line)
            if label and label[0].lower() == name:
                return [*lines[:index], line.cut(label[1]), *lines[index + 1 :]]
            break
    return lines


def find_parts(lines: Sequence[Line]) -> tuple[list[Line], list[Part]]:
    series = _series_of(lines)
    if series is None:
        return list(lines), []
    stem: list[Line] = []
    parts: list[Part] = []
    count = 0
    for line in lines:
        label = label_of(line)
        waiting = bool(parts) and parts[-1].alternative and not any(own.text for own in parts[-1].lines)
        if parts and is_or(line):
            parts.append(Part("", [replace(line.cut(0, 0), marks=line.marks)], alternative=1))
        elif label and waiting and label[0] in series[count - 1 : count + 1]:
            parts[-1].label = line.text[: label[1]].strip()
            parts[-1].lines.append(line.cut(label[1]))
            count = series.index(label[0]) + 1
        elif label and count < len(series) and label[0] == series[count]:
            parts.append(Part(line.text[: label[1]].strip(), [line.cut(label[1])]))
            count += 1
        else:
            (parts[-1].lines if parts else stem).append(line)
    return stem, parts


def lift_marks(line: Line) -> Line:
    """Moves a closing "(3 marks)" or "[2]" from the text to the margin."""
    closing = CLOSING_MARKS.search(line.masked) if line.text.endswith((")", "]", "k", "ks")) else None
    if not closing or line.marks:
        return line
    return replace(line.cut(0, closing.start()), marks=next(group for group in closing.groups() if group))


def value_of(marks: str) -> float:
    """The total of "2", "1+2+2", "2×3" or "2+3=5"."""
    terms = marks.rpartition("=")[2].replace("½", ".5").lower().replace("×", "x").split("+")
    return sum(prod(float(factor) for factor in term.split("x")) for term in terms)


def total_marks(lines: Sequence[Line], stated: float | None) -> tuple[float | None, bool]:
    """What the lines are worth, and whether the margin agrees with what the directions state."""
    values: list[float] = []
    counted: list[float] = []
    repeating = False
    for line in lines:
        repeating = repeating or (is_or(line) and bool(values))
        if line.marks:
            values.append(value_of(line.marks))
            counted += [] if repeating and values[-1] == values[-2] else values[-1:]
            repeating = False
    if not values:
        return stated, True
    if stated is not None and stated in (sum(values), sum(counted), values[0]):
        return stated, True
    whole = values[0] >= 3 and len(values) > 1 and (values[0] == sum(counted[1:]) or set(values) == {values[0]} == {4})
    return values[0] if whole else sum(counted), stated is None


def parts_to_attempt(text: str) -> int | None:
    found = re.search(
        rf"\bany (\d{{1,2}}|{'|'.join(COUNTS)})\b\W* (?:out of|of|questions|parts|from)", text, re.IGNORECASE
    )
    return None if not found else int(found[1]) if found[1].isdigit() else COUNTS.index(found[1].lower()) + 1
