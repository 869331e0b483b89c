"""The structure of a written question: its OR and its parts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from questionbank.content.numerals import COUNTS, ROMAN

from ..types import Line
from ..wording import OR_LINE, PART

_ROMAN = [*ROMAN[:10], *(f"x{name}" for name in ROMAN[:10]), *(f"xx{name}" for name in ROMAN[:5])]
_SERIES = [
    list("abcdefghijkl"),
    list("ABCDEFGH"),
    _ROMAN,
    [name.upper() for name in _ROMAN],
    [str(number) for number in range(1, 21)],
    list("कखगघङ"),
]
_BARE = re.compile(r"([A-D]|[ivx]{1,4}|[IVX]{1,4})\t(?=[A-Z“‘\"(][^\t]{12})")
_DOTTED = re.compile(r"\(?\d{1,2}\.(\d{1,2})[.)]?\s+(?=[A-Z(])")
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
    return label_in(line.masked)


def label_in(text: str) -> tuple[str, int] | None:
    if dotted := _DOTTED.match(text):
        return dotted[1], dotted.end()
    if bare := _BARE.match(text):
        return bare[1], bare.end()
    match = PART.match(text)
    return (match[1] or match[2], match.end()) if match else None


def _series_of(lines: Sequence[Line]) -> list[str] | None:
    """The outermost series of labels that has at least two members in order."""
    names = [label[0] for line in lines if (label := label_of(line))]
    found = [(names.index(s[0]), s) for s in _SERIES if s[0] in names and s[1] in names[names.index(s[0]) :]]
    return min(found)[1] if found else None


def is_whole_choice(before: Sequence[Line], after: Sequence[Line], *, case_study: bool) -> bool:
    """Whether an OR parts two whole questions rather than two versions of one sub-part."""
    if next((line.text[0] for line in after if line.text), "") in ("•", "●", "▪"):
        return False  # one of a list of conditions
    series = _series_of(before)
    opening = next((label_of(line) for line in after if line.text), None)
    first = next((label_of(line) for line in before if line.text), None)
    if first and opening and (first[0].lower(), opening[0].lower()) == ("a", "b") and series != _SERIES[0]:
        return True
    if first and opening and series and first[0] == series[0] and _closes_pairs(before, after, opening[0], series):
        return True
    labelled = [index for index, line in enumerate(before) if label_of(line)]
    if series is None and first and first[0] in ("a", "i") and _goes_on_by_parts(first[0], after):
        return False
    if series is None:
        goes_on = any(label[0] in ("ii", "II", "b") for line in after if (label := label_of(line)))
        restarts = any(label[0] in ("i", "I", "a") for line in after if (label := label_of(line)))
        return not (labelled and labelled[0] and (case_study or (goes_on and not restarts)))
    later = [label[0] for line in after if (label := label_of(line)) and label[0] in series]
    if later:
        return later[0] == series[0]
    return not case_study and sum(len(line.text) for line in before[: labelled[0]]) < LONG_PASSAGE


def _goes_on_by_parts(first: str, after: Sequence[Line]) -> bool:
    """ "(a) … OR … (b) …": the OR is the first part's, unless the parts begin again and no other OR follows."""
    second = "b" if first == "a" else "ii"
    names = [label[0] for line in after if (label := label_of(line))]
    return second in names and (first not in names[: names.index(second)] or any(map(is_or, after)))


def _closes_pairs(before: Sequence[Line], after: Sequence[Line], opening: str, series: list[str]) -> bool:
    """ "(A) and (B), OR (C) and (D)": the letters run on, and each side has as many parts."""
    names = [
        [label[0] for line in side if (label := label_of(line)) and label[0] in series] for side in (before, after)
    ]
    return (
        len(names[0]) == len(names[1]) > 1 and names[0] + names[1] == series[: 2 * len(names[0])] and opening in series
    )


def without_choice_labels(first: list[Line], second: list[Line]) -> tuple[list[Line], list[Line]]:
    """Drops an (a) and a (b) that only number the two sides of an OR. What stands above the (a) is for both."""
    labels = [[(i, label) for i, line in enumerate(side) if (label := label_of(line))] for side in (first, second)]
    opening = next((index for index, line in enumerate(second) if line.text and line.is_prose), None)
    if not all(labels) or labels[1][0][0] != opening:
        return first, second
    (a, (a_name, a_end)), (b, (b_name, b_end)) = labels[0][0], labels[1][0]
    if a_name + b_name not in ("ab", "AB") or (b_name in (name for _, (name, _) in labels[0]) and a > 0):
        return first, second
    lead_in = [line.changed(marks="", total_marks="") for line in first[:a] if not line.is_blank]
    return (
        [*first[:a], first[a].cut(a_end), *first[a + 1 :]],
        [*second[:b], *lead_in, second[b].cut(b_end), *second[b + 1 :]],
    )


def find_parts(lines: Sequence[Line]) -> tuple[list[Line], list[Part]]:
    lines = _one_to_a_line(lines)
    series = _series_of(lines)
    if series is None:
        return list(lines), []
    stem: list[Line] = []
    parts: list[Part] = []
    count = 0
    for line in lines:
        label = label_of(line)
        awaits_label = bool(parts) and parts[-1].alternative and not any(own.text for own in parts[-1].lines)
        if parts and is_or(line):
            parts.append(Part("", [line.margin_only()], alternative=1))
        elif label and awaits_label and label[0] in series[count - 1 : count + 1]:
            parts[-1].label = line.text[: label[1]].strip()
            parts[-1].lines.append(line.cut(label[1]))
            count = series.index(label[0]) + 1
        elif label and count < len(series) and label[0] == series[count] and not _is_inner(label[0], series, parts):
            parts.append(Part(line.text[: label[1]].strip(), [line.cut(label[1])]))
            count += 1
        else:
            (parts[-1].lines if parts else stem).append(line)
    return stem, parts


def _is_inner(name: str, series: list[str], parts: list[Part]) -> bool:
    """After (h), an (i) may be the ninth part or the first of the eighth's own."""
    return name == "i" and series[0] == "a" and parts[-1].lines[-1].text.endswith(":")


def _one_to_a_line(lines: Sequence[Line]) -> list[Line]:
    """Short parts are often set several to a row, running across or down."""
    spread: list[Line] = []
    run: list[Line] = []
    for line in [*lines, Line.of("")]:
        cuts = [gap.end() for gap in re.finditer("\t", line.text) if PART.match(line.masked, gap.end())]
        if label_of(line) and (cuts or run):
            run += [line.cut(start, end) for start, end in pairwise([0, *cuts, len(line.text)])]
            spread.append(line)
            continue
        if run:
            rows = len({id(cell.label) for cell in run})
            spread[-rows:] = _in_order(run) or spread[-rows:]
            run = []
        spread.append(line)
    return spread[:-1]


def _in_order(cells: list[Line]) -> list[Line] | None:
    """The cells by their labels, if those are of one series and none is missing."""
    by_name = {label[0]: cell for cell in cells if (label := label_of(cell)) and len(cell.text) > label[1]}
    for series in _SERIES:
        names = [name for name in series if name in by_name]
        if len(names) == len(cells) and series.index(names[-1]) - series.index(names[0]) == len(names) - 1:
            return [by_name[name] for name in names]
    return None


def parts_to_attempt(text: str) -> int | None:
    found = re.search(
        rf"\bany (\d{{1,2}}|{'|'.join(COUNTS)})\b\W* (?:out of|of|questions|parts|from)", text, re.IGNORECASE
    )
    return None if not found else int(found[1]) if found[1].isdigit() else COUNTS.index(found[1].lower()) + 1
