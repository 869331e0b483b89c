"""Finds a question's options, however they are labelled and laid out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from questionbank.content.numerals import HINDI_LABELS, ROMAN, URDU_LABELS

from ..readers.scripts import is_right_to_left
from ..types import BOLD, COLOURED, UNDERLINE, Line, joined
from ..wording import CAPTION
from .typeset import is_wrapped

_ALPHABETS = {
    "lower": list("abcdef"),
    "upper": list("ABCDEF"),
    "digit": list("12345"),
    "roman": list(ROMAN[:5]),
    "hindi": list(HINDI_LABELS),
    "hindi-latin": list("अबसद"),
    "urdu": list(URDU_LABELS),
}
_POSITIONS = {name: (alphabet, i) for alphabet, names in _ALPHABETS.items() for i, name in enumerate(names)}
_NAME = "|".join(sorted(_POSITIONS, key=len, reverse=True))
_LABEL = re.compile(
    rf"[(\[] ?(?P<round>{_NAME}) ?[)\]]\.?|(?<![^\s*])(?P<half>{_NAME}) ?\)"
    r"|(?<!\S)(?P<dot>[a-fA-F])(?:[.:]| \.(?= ))(?![A-Za-z]\.)"
    r"|(?:^|(?<=\t))(?P<stop>[1-5]|i{1,3}|iv)\.(?=\s)"
    r"|(?<!\S)(?P<bare>[A-E])(?=\s|$)"
)
_BULLET = re.compile(r"[o•◦○●▪□☐❍]\s+(?:\(?[a-eA-E]\)\s+)?")
_TICK = re.compile(r"\s*(?:[✓✔✅☑]|\((?:correct|ans(?:wer)?)\))\s*|^\*(?=\w)|(?<=\w)\s?\*$", re.IGNORECASE)
_ASKS = re.compile(r"\?$|^(?:\(\w{1,3}\)|Find|Calculate|Name|Identify|State|Explain|Which|What|How|Give|Draw|Based)")
_WRAPPED = "An option runs over two lines, and its end may have gone to another option."
_OPTIONS_TITLE = re.compile(r"(?:options?|choices|codes?)\s*[:\-]*", re.IGNORECASE)


class Label(NamedTuple):
    line: int
    start: int
    end: int
    position: int
    strong: bool  # at the start of a line or after a wide gap


@dataclass
class Options:
    stem: list[Line]
    items: list[list[Line]]
    after: list[Line] = field(default_factory=list)  # what follows the last option
    family: str = ""
    marked: int | None = None  # the one option in bold, in colour or ticked
    problem: str = ""


def find_options(lines: Sequence[Line], *, roman: bool = False) -> Options | None:
    lines = [_with_star_last(line) for line in lines]
    options = _find(list(lines), roman)
    if any(line.rows for line in lines) and not (options and len(options.items) >= 4):
        # Rows A to D are data, not options, if the question has other options or goes on below them.
        tabled = _find([row for line in lines for row in _rows_as_lines(line)], roman)
        goes_on = tabled and any(_ASKS.search(line.text) for line in tabled.after[:3])
        return options if goes_on else tabled
    return options


def _with_star_last(line: Line) -> Line:
    """ "*b) Oxygen" marks the key as "b) Oxygen *" does."""
    if line.text.startswith("*") and _LABEL.match(line.masked, 1):
        return joined([line.cut(1), Line.of("✓")])
    return line


def _find(lines: list[Line], roman: bool) -> Options | None:
    runs: list[tuple[tuple[float, ...], str, list[Label], str]] = []
    for family, labels in _labels(lines).items():
        if (family.startswith("roman") and not roman) or (family == "digit stop" and not 4 <= len(labels) <= 5):
            continue
        chosen, problem = _choose(labels)
        if family == "upper plain" and (problem or len(chosen) < 4):  # "A" also begins sentences
            continue
        if len(chosen) >= (3 if family.endswith(("bare", "any")) or not chosen or not chosen[0].strong else 2):
            lettered = not family.startswith(("digit", "roman"))
            strong = sum(label.strong for label in chosen)
            rank = (
                min(len(chosen), 4),
                lettered,
                strong >= 2,
                not problem,
                max(chosen).line,
                not family.endswith("any"),
            )
            runs.append((rank, family, chosen, problem))
    best = max(runs, key=lambda run: run[0], default=None)
    for run in runs:  # lettered statements, and then numbered options that choose among them
        is_whole = run[1].startswith("digit") and len(run[2]) == 4 and not run[3] and run[2][0].strong
        best = run if best and is_whole and min(run[2]).line > max(best[2]).line else best
    if best is None or all(_BULLET.match(lines[label.line].masked) for label in best[2]):
        return _bullets(lines) or (best and _divide(lines, best[2]))
    options = _divide(lines, best[2])
    options.family, options.problem = best[1], best[3] or options.problem
    return options


def count_option_sets(lines: Sequence[Line], family: str) -> int:
    labels = _labels(lines).get(family, [])
    strong, every = Counter(x.position for x in labels if x.strong), Counter(x.position for x in labels)
    return min(strong[0], max(strong[1], strong[2], min(every[1], every[2], every[3])))


def _rows_as_lines(line: Line) -> list[Line]:
    """A table whose rows or cells are the options."""
    if not line.rows:
        return [line]
    rows = line.rows
    firsts = [row[0].text.strip("().: ").upper() for row in rows]
    if "A" in firsts and firsts[firsts.index("A") :] in (list("ABCD"), list("ABCDE")):
        top = firsts.index("A")
        heading = [_row([cell for cell in row if cell.text], line) for row in rows[:top]]
        return heading + [_row(row, line, labelled=True) for row in rows[top:]]
    cells = [cell for row in rows for cell in row if cell.text]
    if len(cells) in (4, 5) and all((m := _LABEL.match(cell.masked)) and not m["bare"] for cell in cells):
        return [cell.changed(column=line.column) for cell in cells]
    return [line]


def _row(cells: list[Line], table: Line, *, labelled: bool = False) -> Line:
    cells = [cell for cell in cells if cell.text]
    row = joined([cells[0], joined(cells[1:], "; ")], "\t") if labelled else joined(cells, "; ")
    return replace(row, column=table.column, room=None, shown=table.shown)


@lru_cache(maxsize=512)
def _label_matches(text: str) -> tuple[re.Match[str], ...]:
    """A question's lines are searched several times: for its options, its parts' and a second set."""
    return tuple(_LABEL.finditer(text))


def _labels(lines: Sequence[Line]) -> dict[str, list[Label]]:
    families: dict[str, list[Label]] = {}
    for index, line in enumerate(lines):
        text = line.masked
        for match in _label_matches(text):
            form, start, end = match.lastgroup or "", *match.span()
            alphabet, position = _POSITIONS[match[form]]
            strong = start == 0 or text[start - 1] == "\t" or text[max(0, start - 2) : start] == "  "
            if form == "bare" and not (line.style[start] & BOLD and (strong or line.share(BOLD) < 0.6)):
                if not strong or text[end : end + 1] not in ("\t", ""):
                    if start == 0:
                        families.setdefault("upper plain", []).append(Label(index, start, end, position, strong))
                    continue
            elif not strong and text[start - 1].isalpha() and (form != "round" or alphabet == "digit"):
                continue
            label = Label(index, start, end, position, strong)
            families.setdefault(f"{alphabet} {form}", []).append(label)
            if form != "bare" and alphabet in ("lower", "upper") and (strong or form == "round"):
                families.setdefault("letter any", []).append(label)
    return families


def _choose(labels: list[Label]) -> tuple[list[Label], str]:
    """The last complete run of labels, and what is wrong with it."""
    best: list[Label] = []
    for first in (label for label in labels if label.position == 0):
        run = _run_from(first, labels)
        if (min(len(run), 4), first.strong) >= (min(len(best), 4), bool(best) and best[0].strong):
            best = run
    strong = [label for label in labels if label.strong and (not best or label >= best[0])]
    if len(best) < 4 and len(strong) in (4, 5):
        return strong, "The options' labels are repeated or out of order; they were taken in the order printed."
    if len(best) < 3 and len(strong) == 3 and len({label.position for label in strong}) == 3:
        strong += [
            Label(a.line + 1, 0, 0, a.position + 1, True)
            for a, b in pairwise(strong)
            if (b.line - a.line, b.position - a.position) == (2, 2)
        ]
        return sorted(strong, key=lambda label: label.position), "An option's label was not found."
    if best and any(label not in best and label.start == 0 and label.position < 5 for label in strong[:6]):
        return best, "An option's label appears twice."
    return best, ""


def _run_from(first: Label, labels: list[Label]) -> list[Label]:
    run = [first]
    stop = next((label for label in labels if label > first and label.position == 0 and label.start == 0), None)
    later = [label for label in labels if label > first and (stop is None or label < stop)]
    while same := [label for label in later if label.position == len(run)]:
        strong = [label for label in same if label.strong]
        weak = [label for label in same if label > run[-1] and label.line <= run[-1].line + 1]
        if len(run) >= 4 and not all(not label.strong for label in run[1:]):
            weak = []
        if not strong and not weak:
            break
        run.append((strong or weak)[0])
    return run


def _divide(lines: list[Line], labels: list[Label]) -> Options:
    ordered = sorted(labels)
    first, last = ordered[0], ordered[-1]
    options = Options([*lines[: first.line], lines[first.line].cut(0, first.start)], [[] for _ in labels])
    options.stem = [line for line in options.stem if not _OPTIONS_TITLE.fullmatch(line.text)]
    row: list[tuple[float, int]] = []  # where the options of the latest row begin
    gridded = _is_grid(lines, ordered)
    for index in range(first.line, len(lines)):
        line, own = lines[index], [label for label in ordered if label.line == index]
        if own:
            if index > first.line and own[0].start:
                _continue_row(line.cut(0, own[0].start), row, options)
            row = [(line.xs[label.start] if line.xs else 0, labels.index(label)) for label in own]
            row = row if gridded else [(line.box.x0, row[-1][1])]
            for label, end in zip(own, [*(label.start for label in own[1:]), len(line.text)], strict=True):
                options.items[labels.index(label)].append(line.cut(label.end, end))
        elif CAPTION.fullmatch(line.text):
            options.stem.append(line)
        elif index > last.line and _is_banner(line, options):
            options.after.append(line)
        elif (line.is_picture and any(part.text for part in options.items[row[-1][1]]) and not options.after) or (
            not line.text and not line.rows
        ):
            options.stem.append(line)
        elif index < last.line or (not options.after and _continues(options.items, line, row)):
            _continue_row(line, row, options)
        else:
            options.after.append(line)
    labelled = {label.line for label in labels}
    wrapped = [line for index, line in enumerate(lines) if index > first.line and index not in labelled]
    if len(labelled) < len(labels) and any(line.page and is_right_to_left(line.text) for line in wrapped):
        options.problem = _WRAPPED
    _find_marked(options)
    return options


def _is_banner(line: Line, options: Options) -> bool:
    """A low, wide picture below all the options of a question that speaks of no figure is a drawn heading."""
    if not line.is_picture or not line.page or line.box.height > 65 or line.box.width < 2.2 * line.box.height:
        return False
    last = [own for item in options.items for own in item]
    if not all(any(own.text for own in item) for item in options.items) or any(
        own.box.y1 > line.box.y0 + 3 for own in last
    ):
        return False
    return not re.search(r"(?i)fig|diagram|graph|shown|below|following|above", joined(options.stem).text)


def _is_grid(lines: list[Line], labels: list[Label]) -> bool:
    """Whether options stand in columns, each wrapping under itself, rather than running on like a sentence."""
    rows = [list(row) for _, row in groupby(labels, key=lambda label: label.line)]
    if any(row[0].start for row in rows[1:]) or not all(lines[label.line].xs[label.start :] for label in labels):
        return False
    xs = [[lines[label.line].xs[label.start] for label in row] for row in rows if len(row) > 1]
    steps = [b - a for row in xs for a, b in pairwise(row)]
    gaps = [lines[x.line].xs[x.start] - lines[x.line].xs[x.start - 1] for row in rows for x in row[1:]]
    if len(steps) > 1 and max(steps) - min(steps) < 2:
        return True
    return all(label.strong for label in labels) and not (len(gaps) > 1 and max(gaps) - min(gaps) < 1.5)


def _continue_row(line: Line, row: list[tuple[float, int]], options: Options) -> None:
    cells = [line]
    if len(row) > 1 and line.xs and not line.rows:
        edges = [x for x, _ in row[1:]] + [options.items[item][-1].box.x0 for _, item in row[1:]]
        gaps = [gap.end() for gap in re.finditer(r"\s(?=\S)", line.masked)]
        cuts = [i for i in gaps if line.text[i - 1] == "\t" or any(abs(line.xs[i] - x) < 0.7 for x in edges)]
        cells = [line.cut(start, end) for start, end in pairwise([0, *cuts, len(line.text)])]
    for cell in cells:
        if cell.xs and any(cell.box.x0 < x - 10 and x + 10 < cell.box.x1 for x, _ in row[1:]):
            options.problem = _WRAPPED
        owner = next((item for x, item in reversed(row) if x - 6 <= cell.box.x0), row[-1][1])
        options.items[owner].append(cell)


def _continues(items: list[list[Line]], line: Line, row: list[tuple[float, int]]) -> bool:
    """Whether a line after the last label is still part of an option."""
    item = items[row[-1][1]]
    before = item[-1]
    if not any(part.text for part in item):
        return True
    if line.monospaced and before.monospaced:
        return True
    if not line.page:
        return line.text[:1].islower()
    if line.rows or (line.share(BOLD) > 0.9 and before.share(BOLD) < 0.1):
        return False
    word = 0.55 * line.size * (len(line.text.split()[0]) + 2) if line.text.strip() else 0
    rooms = [x - items[index][-1].box.x1 - 10 for (_, index), (x, _) in pairwise(row)]
    full = any(room is not None and room < word for room in [*rooms, before.room]) and not before.text.endswith(".")
    if (line.page, line.column) != (before.page, before.column):
        return line.text[:1].islower() or (full and line.indent > 5 and not line.share(BOLD) and line.indent < 200)
    hanging = any(-2 < line.box.x0 - x < 45 for x, _ in row) and line.box.x0 > row[0][0] + 4
    gap = line.box.y0 - max(items[index][-1].box.y1 for _, index in row)
    close = gap < 1.1 * line.size
    return (
        (close and (hanging or (len(row) > 1 and line.text[:1].islower())))
        or (full and gap < 0.8 * line.size and line.box.x0 > row[0][0] - 30)
        or (is_wrapped(before, line) and (close or line.text[:1].islower()))
    )


def _bullets(lines: list[Line]) -> Options | None:
    labels = [Label(i, 0, m.end(), 0, True) for i, line in enumerate(lines) if (m := _BULLET.match(line.masked))]
    if not 2 <= len(labels) <= 6 or labels[0].line == 0:
        return None
    return replace(_divide(lines, labels), family="bullet")


def _find_marked(options: Options) -> None:
    wholes = [joined(item) for item in options.items]
    ticked = [index for index, whole in enumerate(wholes) if _TICK.search(whole.masked)]
    if len(ticked) == 1:
        options.marked = ticked[0]
        options.items[ticked[0]] = [_unticked(line) for line in options.items[ticked[0]]]
        return
    for style in (BOLD, COLOURED, UNDERLINE):
        shares = [whole.share(style) for whole in wholes]
        if sum(share > 0.6 for share in shares) == 1 and sorted(shares)[-2] < 0.2:
            options.marked = shares.index(max(shares))
            return


def _unticked(line: Line) -> Line:
    tick = _TICK.search(line.masked)
    return joined([line.cut(0, tick.start()), line.cut(tick.end())]).cut(0) if tick else line
