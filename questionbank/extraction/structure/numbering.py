"""Finds which numbered lines begin questions: the best chain of numbers that agree in order, form and position."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from ..readers.scripts import is_right_to_left
from ..types import BOLD, Line
from ..wording import ANSWER, DIRECTIONS, HEADING, INSTRUCTION, NUMBER, PROSE_WORD, VISUALLY_IMPAIRED
from .directions import opens_group

LOOK_BACK = 14  # candidates
SAME_INDENT = 7
RESTART_COST, RESTART_AFTER_HEADING_COST = 5.0, 1.2
_FIRST_OPTION = re.compile(r"(?:^|\s)(?:\( ?(?:[aAकअ]|الف) ?\)|[aA][).])|^A\t|^[o•◦]\s")
_THIRD_OPTION = re.compile(r"(?:^|\s)(?:\( ?[cC3गसج] ?\)|[cC][).])|(?:^|\t)C\t|^[o•◦]\s")
_CODE = re.compile(r"\b[1-5] (?:only|and [2-6]|nor 2)\b|\bonly (?:[1-5]|one|two|three)\b|\b[1-4], ?[2-5]\b", re.I)
_LEADS_TO_LIST = re.compile(r"(?::|:-|following\b.*|below\b.*|follow\b.*)$", re.IGNORECASE)


@dataclass
class Start:
    index: int  # of the line
    number: int
    end: int  # where the label ends in the line
    form: str
    line: Line
    worth: float = 1
    has_options: bool = False
    headings: int = 0  # how many headings come before it
    after_lead_in: bool = False
    after_group: bool = False
    guessed: bool = False


def find_starts(lines: Sequence[Line]) -> list[Start]:
    candidates = _candidates(lines)
    scores: list[float] = []
    links: list[int | None] = []
    by_number: dict[int, list[int]] = {}
    best: int | None = None
    for index, start in enumerate(candidates):
        earlier = {*range(max(0, index - LOOK_BACK), index), *([] if best is None else [best])}
        earlier.update(i for step in (1, 2, 3) for i in by_number.get(start.number - step, [])[-4:])
        score, link = (0.0 if start.number == 1 else -0.4), None
        for other in sorted(earlier):
            if (value := scores[other] - _step_cost(candidates[other], start)) > score:
                score, link = value, other
        scores.append(score + start.worth)
        links.append(link)
        by_number.setdefault(start.number, []).append(index)
        best = index if best is None or scores[index] > scores[best] else best
    chain = []
    best = best if best is not None and scores[best] > 0 else None
    while best is not None:
        chain.append(best)
        best = links[best]
    return _with_misnumbered(candidates, set(chain))


def _candidates(lines: Sequence[Line]) -> list[Start]:
    found: list[Start] = []
    headings, instructing = 0, False
    instructed: list[bool] = []
    for index, line in enumerate(lines):
        text = line.masked
        match = NUMBER.match(text)
        if not match or (DIRECTIONS.match(text) and match["prefix"]):
            if HEADING.match(text) or _is_title(line) or opens_group(lines, index):
                headings += 1
                instructing = bool(re.search(r"instructions?\b", text, re.IGNORECASE))
            elif re.match(r"(?:general )?instructions?\b", text, re.IGNORECASE):
                instructing = True
            continue
        form = (
            "Q"
            if match["prefix"]
            else "()"
            if match["bracketed"]
            else match["stop"] or match["tight"] or match["dash"] or ""
        )
        number = int(match["named"] or match["plain"] or match["bracketed"])
        if number and (form or not line.page or line.indent < 45 or line.in_number_column):
            start = Start(index, number, match.end(), form.strip(), line, headings=headings)
            start.after_group = index > 0 and opens_group(lines, index - 1)
            start.after_lead_in = (
                index > 0 and not start.after_group and bool(_LEADS_TO_LIST.search(lines[index - 1].text))
            )
            instructing = instructing and not (instructed and instructed[-1] and number == 1)
            found.append(start)
            instructed.append(instructing)
    among_instructions = {start.index for start, own in zip(found, instructed, strict=True) if own}
    found = _without_inner_lists(found, lines)
    for start, block in zip(found, _blocks(found, lines), strict=True):
        _weigh(start, block, start.index in among_instructions)
    return found


def _blocks(starts: list[Start], lines: Sequence[Line]) -> list[Sequence[Line]]:
    bounds = pairwise([*(start.index for start in starts), len(lines)])
    return [lines[start : min(end, start + 40)] for start, end in bounds]


def _without_inner_lists(found: list[Start], lines: Sequence[Line]) -> list[Start]:
    """Leaves out a question's numbered statements and numbered options."""
    texts = [[line.masked for line in block] for block in _blocks(found, lines)]
    lettered = [_has_options(own) for own in texts]
    inner: set[int] = set()
    for first in range(1, len(found)):
        stem, start = found[first - 1], found[first]
        if start.number != 1 or lettered[first - 1] or start.headings > stem.headings or start.form == "Q":
            continue
        end = first + 1
        while (
            end < len(found)
            and not lettered[end - 1]
            and (found[end].form, found[end].number) == (start.form, end - first + 1)
        ):
            end += 1
        coded = lettered[end - 1] and len(_CODE.findall(" ".join(texts[end - 1][1:]))) > 1
        choices = end - first in (4, 5) and stem.form and start.form not in ("", stem.form) and not lettered[end - 1]
        if (coded and end - first > 1) or (choices and all(len(own) < 3 for own in texts[first : end - 1])):
            inner.update(range(first, end))
    return [start for position, start in enumerate(found) if position not in inner]


def _has_options(texts: list[str]) -> bool:
    return any(map(_FIRST_OPTION.search, texts)) and any(map(_THIRD_OPTION.search, texts))


def _is_title(line: Line) -> bool:
    text = line.text
    if not 5 < len(text) < 70 or text.endswith((".", "?", ":", ",")) or not text[0].isupper() or ANSWER.match(text):
        return False
    return text.isupper() or (line.share(BOLD) > 0.9 and text.istitle())


def _weigh(start: Start, block: Sequence[Line], instructed: bool) -> None:
    texts = [block[0].masked[start.end :], *(line.masked for line in block[1:])]
    texts = list(takewhile(lambda text: not ANSWER.match(text), texts)) or texts[:1]
    start.has_options = _has_options(texts)
    opening, line = " ".join(texts[:3]), start.line
    about_the_paper = INSTRUCTION.search(
        " ".join(text for text in texts[:2] if not HEADING.match(text) and not VISUALLY_IMPAIRED.match(text))
    )
    if (line.in_number_column and not (instructed and about_the_paper)) or start.form == "Q":
        start.worth = 2.5
    elif not start.has_options and (about_the_paper or (instructed and "?" not in opening and start.number < 20)):
        start.worth = -1.5 if instructed and about_the_paper else -0.6
    elif start.form == "()":
        start.worth = 0.5 if "\t" not in texts[0] else 0.1
    elif start.form:
        start.worth = 1.0
    else:
        apart = "\t" in line.text[: start.end] or line.style[0] & BOLD or not texts[0]
        wordy = PROSE_WORD.search(opening) and not texts[0][:1].islower()
        start.worth = 1.0 if apart and wordy else 0.4 if wordy and texts[0][:1].isupper() else -0.3
    start.worth += 1.0 if start.has_options and start.worth > 0 else 0


def _misalignment(before: Start, start: Start) -> float:
    a, b = before.line, start.line
    slack = SAME_INDENT * (2 if b.score is not None else 1) + 6 * abs(len(str(before.number)) - len(str(start.number)))
    shift = abs(a.box.x0 - b.box.x0)
    if is_right_to_left(a.text) or is_right_to_left(b.text):
        shift = min(shift, abs(a.box.x1 - b.box.x1)) if is_right_to_left(a.text) == is_right_to_left(b.text) else 0
    if (a.page, a.column) != (b.page, b.column):
        shift = min(shift, abs(a.indent - b.indent))
    return 0 if shift <= slack else 0.9 if shift < 40 else 1.5


def _step_cost(before: Start, start: Start) -> float:
    step = start.number - before.number
    unlike = _misalignment(before, start) + 0.9 * (before.line.in_number_column != start.line.in_number_column)
    unlike += 0.7 * ((before.line.style[0] ^ start.line.style[0]) & BOLD)
    if before.form != start.form and not start.line.in_number_column:
        unlike += 0.35 if {before.form, start.form} == {".", ""} else 0.9
    if step == 1:
        return unlike
    if step > 1:
        return 2 * unlike + min(0.6 + 0.25 * (step - 1), 5)
    if start.number == 1 and start.after_group:
        return unlike
    if start.number == 1 and not start.after_lead_in and start.headings > before.headings:
        return RESTART_AFTER_HEADING_COST + 2 * unlike
    if start.number == 1 and start.has_options and (before.has_options or before.number > 1):
        return RESTART_AFTER_HEADING_COST + 2 * unlike + 0.5 * (not before.has_options)
    return RESTART_COST + 3 * unlike + (0 if start.number == 1 else 2) + 3 * start.after_lead_in


def _with_misnumbered(candidates: list[Start], chain: set[int]) -> list[Start]:
    """Adds questions whose number is repeated or mistyped, known by their options, and the last before a restart."""
    starts: list[Start] = []
    complete = False
    following = {before: candidates[after].number for before, after in pairwise(sorted(chain))}
    for index, start in enumerate(candidates):
        like_last = bool(starts) and starts[-1].form == start.form != "" and not _misalignment(starts[-1], start)
        like_last = like_last and not (starts[-1].line.style[0] ^ start.line.style[0]) & BOLD
        closes_run = index - 1 in chain and start.number == starts[-1].number + 1 and following.get(index - 1) == 1
        if (
            index in chain
            or (like_last and closes_run and start.worth > 0)
            or (complete and like_last and start.has_options)
        ):
            starts.append(start)
            complete = False
        complete = complete or start.has_options
    return starts
