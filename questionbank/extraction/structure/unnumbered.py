"""Where questions begin when they have no numbers, or have lost one."""

import re
from collections.abc import Sequence

from ..types import BOLD, Line
from ..wording import ANSWER, PART, PROSE_WORD, TASK
from .headings import is_heading, looks_like_a_title
from .numbering import Start
from .numbers import BARE, Number
from .options import count_option_sets, find_options
from .typeset import is_wrapped

_SIGN = re.compile(r"(?:Q|Que|Ques|Question|प्रश्न|سوال)\s*[.:)\-–]+\s*(?!\d|No\b)")
_OPTION_A = re.compile(r"\(?[aA][.)]\s?")
_LOST_NUMBER = re.compile(r"[\dlIO]{1,3}[.,]?\s+(?=[A-Z(])|\d{1,3}-\s+|\W+\s")
FEWEST_REGULAR = 3  # so many questions in one pattern are no guess
LONGEST_STEM = 8  # lines


def _counted(lines: Sequence[Line], openings: Sequence[tuple[int, int]], *, guessed: bool) -> list[Start]:
    """`openings` are each a line's index and where the question's words begin in it."""
    return [
        Start(index, Number(str(count), count, BARE, end), lines[index], guessed=guessed)
        for count, (index, end) in enumerate(openings, 1)
    ]


def after_a_sign(lines: Sequence[Line]) -> list[Start]:
    """Each begins "Q." or "Question:"."""
    signs = [(index, sign.end()) for index, line in enumerate(lines) if (sign := _SIGN.match(line.masked))]
    return _counted(lines, signs, guessed=False)


def above_options(lines: Sequence[Line]) -> list[Start]:
    """Each is the paragraph above an option A."""
    firsts: list[int] = []
    for index, line in enumerate(lines):
        if index and _OPTION_A.match(line.masked) and (found := find_options(lines[index - 1 : index + 8])):
            first = _paragraph_start(lines, index - 1)
            if len(found.items) > 2 and (not firsts or first > firsts[-1] + 1):
                firsts.append(first)
    return _counted(lines, [(index, 0) for index in firsts], guessed=len(firsts) < FEWEST_REGULAR)


def _paragraph_start(lines: Sequence[Line], last: int) -> int:
    first = last
    while first and last - first < LONGEST_STEM and not PART.match(lines[first - 1].masked):
        if lines[first].is_prose and not is_wrapped(lines[first - 1], lines[first]):
            break
        first -= 1
    return first


def asking(lines: Sequence[Line]) -> list[Start]:
    """Each is a paragraph that asks something or sets a task. Unless most paragraphs do, the text is no paper."""
    firsts = [i for i, line in enumerate(lines) if line.text and (not i or not is_wrapped(lines[i - 1], line))]
    openings, others = [], 0
    for first, end in zip(firsts, [*firsts[1:], len(lines)], strict=False):
        line = lines[first]
        bullet = re.match(r"[•●▪◦*\-]?\s*", line.text)
        start = bullet.end() if bullet else 0
        if PART.match(line.masked) or ANSWER.match(line.masked) or is_heading(line) or looks_like_a_title(line):
            continue
        if TASK.match(line.text, start) or lines[end - 1].text.endswith("?"):
            openings.append((first, start))
        else:
            others += 1
    return _counted(lines, openings, guessed=True) if len(openings) > max(others, 1) else []


def set_like(lines: Sequence[Line], example: Line) -> list[Start]:
    """Each begins as the line that a person pointed at does: with its sign or first word, or in its type."""
    label = re.match(r"[^\w\s]+\s*|\w+\s*[.:)\-–]+\s*", example.masked)
    pattern = re.compile(re.sub(r"\d+", r"\\d+", re.escape(label[0].strip())) + r"\s*") if label else None
    openings = []
    for index, line in enumerate(lines):
        if pattern:
            if found := pattern.match(line.masked):
                openings.append((index, found.end()))
        elif _is_set_like(line, example) and not (index and _continues(lines[index - 1], line, example)):
            openings.append((index, 0))
    return _counted(lines, openings, guessed=False)


def _is_set_like(line: Line, example: Line) -> bool:
    if not line.text or not line.is_prose or PART.match(line.masked) or ANSWER.match(line.masked) or is_heading(line):
        return False
    is_as_bold = (line.share(BOLD) > 0.5) == (example.share(BOLD) > 0.5)
    return is_as_bold and abs(line.size - example.size) < 0.5 and abs(line.indent - example.indent) < line.size / 2


def _continues(before: Line, line: Line, example: Line) -> bool:
    return _is_set_like(before, example) and is_wrapped(before, line)


def with_lost_numbers(starts: list[Start], lines: Sequence[Line]) -> list[Start]:
    """Where a number is skipped and a block holds two sets of options, the second is the missing question."""
    found: list[Start] = []
    for start in starts:
        while found and start.number.value - found[-1].number.value > 1:
            index = _second_stem(lines, found[-1].index, start.index)
            if index is None:
                break
            value, junk = found[-1].number.value + 1, _LOST_NUMBER.match(lines[index].text)
            number = Number(str(value), value, BARE, junk.end() if junk else 0, start.number.major)
            found.append(Start(index, number, lines[index], guessed=True))
        found.append(start)
    return found


def _second_stem(lines: Sequence[Line], start: int, end: int) -> int | None:
    block = list(lines[start : min(end, start + 60)])
    options = find_options(block)
    if not options or count_option_sets(block, options.family) < 2:
        return None
    for stop in range(2, len(block)):
        first = find_options(block[:stop])
        if first and len(first.items) >= 4 and first.after:
            line = first.after[-1]
            if len(PROSE_WORD.findall(line.text)) > 1 and not PART.match(line.text) and not ANSWER.match(line.text):
                return start + stop - 1
    return None
