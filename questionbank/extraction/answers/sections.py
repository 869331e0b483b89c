"""Finds the stretches of a paper that hold its answers, so that they are never read as more questions."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..structure.answer_lines import read_answer
from ..structure.headings import is_heading, looks_like_a_title
from ..structure.numbering import Start, blocks_of, find_starts
from ..structure.numbers import number_of
from ..types import Line
from ..wording import ANSWER, KEY_HEADING, TASK
from .lists import pairs_in

FEWEST_UNTITLED = 5  # keys in a list that no heading announces
LOOK_AHEAD = 400  # lines
MOST_TRIES = 60  # of headings that turn out to open no answers; a solved paper has one under each question
_NUMBERED_ANSWER = re.compile(r"(?:Sol(?:ution)?|Ans(?:wer)?)\s?\.?\s?1\s*[.:)]|[SA]\.?1[.:)]\s*(?:Ans|\([a-eA-E]\)$)")


def answer_sections(lines: Sequence[Line]) -> list[range]:
    sections: list[range] = []
    index, asked, tries = 0, 0, 0  # `asked` counts the numbered lines since the last section
    while index < len(lines):
        end = index
        if index > 1 and (asked or not sections):
            is_titled = _is_title(lines[index]) and tries < MOST_TRIES
            end = _list_end(lines, index, is_titled=is_titled)
            if asked and (is_titled or _NUMBERED_ANSWER.match(lines[index].text)):
                end = max(end, _solutions_end(lines, index, max(end, index + is_titled)))
                tries += end == index
        if end > index:
            sections.append(range(index, end))
            index, asked = end, 0
        else:
            asked += number_of(lines[index]) is not None
            index += 1
    return sections or _untitled_solutions(lines)


def _is_title(line: Line) -> bool:
    text = line.text
    if not KEY_HEADING.match(text) or re.fullmatch(r"Key\W*", text) or text[:1].islower() or number_of(line):
        return False
    return not TASK.match(text) and not re.match(r"(?i)choose|select|tick|\(?\w\)", text) and not text.endswith(".")


def _list_end(lines: Sequence[Line], start: int, *, is_titled: bool) -> int:
    """Where the list or grid of keys that begins at this line ends; `start` if none begins."""
    first = lines[start]
    if not is_titled and not (first.rows or first.text[:1].isdigit() or first.text.startswith("Q")):
        return start
    index = end = start + is_titled
    count = skipped = 0
    while index < len(lines):
        own, taken = _keys_at(lines, index, is_titled)
        skipped = 0 if own else skipped + 1
        if skipped > (4 if is_titled and not count else 2 if count and len(lines[index].text) < 40 else 0):
            break
        index += taken
        if own:
            end, count = index, count + own
    return end if count >= (2 if is_titled else FEWEST_UNTITLED) else start


def _keys_at(lines: Sequence[Line], index: int, is_titled: bool) -> tuple[int, int]:
    """How many keys begin at this line, and how many lines they take."""

    def count(length: int) -> int:
        pairs = pairs_in(lines[index : index + length], values=is_titled)
        return sum(is_titled or pair.value.isalpha() for pair in pairs)

    is_numbers = re.fullmatch(r"\D{0,12}(?:\d{1,3}\.?\s+)+\d{1,3}\.?", lines[index].text)
    if is_numbers and (both := count(2)) > count(1):
        return both, 2
    return count(1), 1


def _solutions_end(lines: Sequence[Line], title: int, first: int) -> int:
    """Where the written answers that begin at `first` end; `title` if none begin there."""
    starts = find_starts(lines[first : first + LOOK_AHEAD], among_answers=True)
    if len(starts) < 2 or starts[0].index > 15:
        return title
    asked = find_starts(lines[max(0, title - LOOK_AHEAD) : title])
    if not asked or (starts[0].number.value > asked[-1].number.value and first <= title + 1):
        return title
    if first <= title + 1 and _is_one_answers_label(lines, title):
        return title
    if not _is_title(lines[title]) and len(asked) < 3:
        return title  # the first question's own answer
    rest = lines[first:]
    runs = _runs(find_starts(rest, among_answers=True), rest)
    for position, run in enumerate(runs):
        if _are_questions(run) and (position or first > title + 1 or _have_options(run)):
            end = first + _above_its_headings(rest, run[0][0].index)
            return end if end > title + 1 else title
    return len(lines)


def _is_one_answers_label(lines: Sequence[Line], title: int) -> bool:
    """In a solved paper, "Solution" stands under each question, and may be followed by a numbered list."""
    word = lines[title].text[:3]
    around = lines[max(0, title - LOOK_AHEAD) : title + LOOK_AHEAD]
    again = [line for line in around if line.text.startswith(word) and ANSWER.match(line.text)]
    return bool(ANSWER.match(lines[title].text)) and len(again) > 2


Run = list[tuple[Start, list[Line]]]


def _runs(starts: Sequence[Start], lines: Sequence[Line]) -> list[Run]:
    runs: list[Run] = []
    for start, block in zip(starts, blocks_of(starts, lines), strict=True):
        if not runs or start.number.value <= runs[-1][-1][0].number.value:
            runs.append([])
        runs[-1].append((start, block))
    return runs


def _have_options(run: Run) -> bool:
    return sum(start.has_options for start, _ in run) > len(run) / 2


def _are_questions(run: Run) -> bool:
    """Most ask something, and do not go on to answer it."""
    asking = 0
    for start, block in run:
        asks = start.has_options or TASK.match(block[0].text) or any(line.text.endswith("?") for line in block[:3])
        asking += bool(asks) and not any(ANSWER.match(line.text) for line in block) and not _opens_with_key(block)
    return asking > len(run) / 2


def _opens_with_key(block: Sequence[Line]) -> bool:
    key, words = read_answer(block[:1])
    return bool(key) and (key != "A" or not words)


def _above_its_headings(lines: Sequence[Line], index: int) -> int:
    headings = [i for i in range(max(0, index - 6), index) if is_heading(lines[i]) or looks_like_a_title(lines[i])]
    return min(headings, default=index)


def _untitled_solutions(lines: Sequence[Line]) -> list[range]:
    """A last run of numbers whose blocks open with a key's letter, after a run of choices."""
    keyed = [i for i, line in enumerate(lines) if re.match(r"(?:Q\.? ?)?1[.)]?\s+(?:\([a-eA-E1-5]\)|Ans)", line.text)]
    for first in keyed[-1:]:
        runs = _runs(find_starts(lines[first:], among_answers=True), lines[first:])
        before = _runs(find_starts(lines[:first]), lines[:first])
        if len(runs) == 1 and len(runs[0]) > 3 and before:
            keys = [read_answer(block[:1])[0] for _, block in runs[0]]
            if sum(a != b for a, b in pairwise(key for key in keys if key)) > 2:
                return [range(first, len(lines))]
    return []
