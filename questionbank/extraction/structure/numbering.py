"""Finds which numbered lines begin questions: the best chain of numbers that agree in order, form and position."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from ..phrases import ENDING
from ..readers.scripts import is_right_to_left
from ..settings import FAR_INDENT, SAME_INDENT
from ..types import BOLD, Line
from ..wording import ANSWER, EXERCISES, HEADING, INSTRUCTION, PART, PROSE_WORD, VISUALLY_IMPAIRED
from .headings import is_heading, looks_like_a_title, opens_group
from .numbers import BARE, BRACKETED, DOTTED, NAMED, Number, number_of

LOOK_BACK = 14  # candidates
FEWEST_OWN_CHOICES = 10
LONGEST_WEIGHED = 40  # lines of a question

# What a candidate adds to a chain.
CERTAIN, PLAIN, WEAK, WITH_OPTIONS = 2.5, 1.0, 0.4, 1.0
UNLIKELY, LIKE_AN_INSTRUCTION, INSTRUCTION_ITEM = -0.3, -0.6, -1.5
# What a step from one candidate to the next costs.
LATE_START_COST = 0.4
SHIFT_COST, FAR_SHIFT_COST, OTHER_FORM_COST, LOST_STOP_COST, OTHER_WEIGHT_COST = 0.9, 1.5, 0.9, 0.35, 0.7
GAP_COST, COST_PER_MISSING, DEAREST_GAP = 0.6, 0.25, 5
RESTART_COST, ANNOUNCED_RESTART_COST, BACKWARD_COST, LIST_COST = 5.0, 1.2, 2, 3

_FIRST_OPTION = re.compile(r"(?:^|\s)(?:\( ?(?:[aAकअ]|الف) ?\)|[aA][).])|^A\t|^[o•◦]\s")
_THIRD_OPTION = re.compile(r"(?:^|\s)(?:\( ?[cC3गसج] ?\)|[cC][).])|(?:^|\t)C\t|^[o•◦]\s")
_CITES_STATEMENTS = re.compile(
    r"\b[1-5] (?:only|and [2-6]|nor 2)\b|\bonly (?:[1-5]|one|two|three)\b|\b[1-4], ?[2-5]\b", re.IGNORECASE
)
_LEADS_TO_LIST = re.compile(r"(?::|:-|following\b.*|below\b.*|follow\b.*)$", re.IGNORECASE)
_SET = re.compile(r"\W*SET\W*(?:\d|[A-D]|I{1,3})\W*", re.IGNORECASE)
_INSTRUCTIONS = re.compile(r"(?:\w+ )?instructions?\b|note\s*:?-?$|निर्देश", re.IGNORECASE)


@dataclass
class Start:
    """A line that may begin a question."""

    index: int
    number: Number
    line: Line
    worth: float = PLAIN
    has_options: bool = False
    headings: int = 0  # how many headings come before it
    among_instructions: bool = False
    after_lead_in: bool = False
    after_group: bool = False
    guessed: bool = False

    @property
    def opening(self) -> Line:
        """Its line without the number."""
        return self.line.cut(self.number.end)


def find_starts(lines: Sequence[Line], *, among_answers: bool = False) -> list[Start]:
    return best_chain(candidates(lines, lambda line: number_of(line, among_answers=among_answers)))


def blocks_of(starts: Sequence[Start], lines: Sequence[Line]) -> list[list[Line]]:
    """Each start's lines up to the next, without its number."""
    ends = [*(start.index for start in starts[1:]), len(lines)]
    return [[start.opening, *lines[start.index + 1 : end]] for start, end in zip(starts, ends, strict=False)]


def candidates(lines: Sequence[Line], read: Callable[[Line], Number | None] = number_of) -> list[Start]:
    found: list[Start] = []
    headings, instructing = 0, False
    for index, line in enumerate(lines):
        number = read(line)
        if number is None or is_heading(line):
            if _INSTRUCTIONS.match(line.text):
                instructing = True
            elif (
                HEADING.match(line.text)
                or looks_like_a_title(line)
                or _SET.fullmatch(line.text)
                or opens_group(lines, index)
            ):
                headings += 1
                instructing = "instruction" in line.text.lower()
        elif repeats_own_number(line, number, found[-1].number.value if found else 0):
            continue
        elif number.form != BARE or not line.page or line.indent < 45 or line.in_number_column:
            if found and found[-1].among_instructions:
                goes_on = number[1:3] == (found[-1].number.value + 1, found[-1].number.form)
                instructing = number.value > 1 and (instructing or (goes_on and index - found[-1].index < 8))
            if line.text.endswith("?") or (number.value == 1 and _follows_lettered_instructions(lines, index)):
                instructing = False
            start = Start(index, number, line, headings=headings, among_instructions=instructing)
            if index:
                above = lines[index - 1].text
                start.after_group = opens_group(lines, index - 1) or bool(EXERCISES.match(above))
                start.after_lead_in = not start.after_group and bool(_LEADS_TO_LIST.search(above))
            found.append(start)
    found = _without_nested_runs(_without_inner_lists(_without_dotted_parts(_without_bare_names(found)), lines))
    for start, block in zip(found, _openings(found, lines), strict=True):
        _weigh(start, block)
    return _without_items_of_named(found)


def _follows_lettered_instructions(lines: Sequence[Line], index: int) -> bool:
    """Instructions that count i, ii, iii end where a 1 begins."""
    above = takewhile(lambda line: not number_of(line), reversed(lines[max(0, index - 20) : index]))
    lettered = sum(bool(PART.match(line.masked) and INSTRUCTION.search(line.text)) for line in above)
    return lettered > 1 and not lines[index - 1].text.endswith(":")


def _without_bare_names(found: list[Start]) -> list[Start]:
    """ "Q.No.1" on a line by itself only heads a long run (1), (2), (3)."""
    run = [start.number[1:3] for start in found[1 : FEWEST_OWN_CHOICES + 1]]
    is_a_long_run = run == [(value, BRACKETED) for value in range(1, FEWEST_OWN_CHOICES + 1)]
    return found[1:] if is_a_long_run and found[0].number.form == NAMED and not found[0].opening.text else found


def best_chain(starts: list[Start]) -> list[Start]:
    scores: list[float] = []
    links: list[int | None] = []
    by_value: dict[int, list[int]] = {}
    best: int | None = None
    for index, start in enumerate(starts):
        value = start.number.value
        earlier = set(range(max(0, index - LOOK_BACK), index))
        earlier.update(i for step in (1, 2, 3) for i in by_value.get(value - step, [])[-4:])
        if best is not None:
            earlier.add(best)
        score, link = (0.0 if value == 1 else -LATE_START_COST), None
        for other in sorted(earlier):
            if scores[other] > score and (linked := scores[other] - _step_cost(starts[other], start)) > score:
                score, link = linked, other
        scores.append(score + start.worth)
        links.append(link)
        by_value.setdefault(value, []).append(index)
        if best is None or scores[index] > scores[best]:
            best = index
    chain = set()
    link = best if best is not None and scores[best] > 0 else None
    while link is not None:
        chain.add(link)
        link = links[link]
    return _without_containers(_with_misnumbered(starts, chain))


def _without_containers(starts: list[Start]) -> list[Start]:
    """ "Q.1 Choose the right answers" only directs the numbered choices under it."""
    return [
        start
        for start, following in zip(starts, [*starts[1:], None], strict=False)
        if not following
        or start.has_options
        or not (following.number.value == 1 and following.has_options and following.number.form != start.number.form)
        or following.index - start.index > 4
    ]


def _openings(starts: list[Start], lines: Sequence[Line]) -> list[Sequence[Line]]:
    bounds = pairwise([*(start.index for start in starts), len(lines)])
    return [lines[start : min(end, start + LONGEST_WEIGHED)] for start, end in bounds]


def _without_dotted_parts(found: list[Start]) -> list[Start]:
    """ "37.1" and "37.2" are the parts of a question 37 that stands before them."""
    kept: list[Start] = []
    for start in found:
        owners = list(takewhile(lambda other: other.number.form != DOTTED, reversed(kept[-8:])))
        owners = [other for other in owners if other.number.form != BARE or len(other.line.text) > 15]
        major = start.number.major
        if not major or not any(
            o.number.value == major and not _is_title(o) and not o.among_instructions for o in owners
        ):
            kept.append(start)
    return kept


def repeats_own_number(line: Line, number: Number, last: int) -> bool:
    """As "8. 2." and "8 (ii)" do, after question 8 has begun."""
    return number.value == last and not number.major and bool(PART.match(line.masked, number.end))


def _without_nested_runs(found: list[Start]) -> list[Start]:
    """In 3, 1, 2, 4 the 1 and 2 are question 3's own. Where 1 to 3 could as well restart, their indent decides."""
    kept: list[Start] = []
    index = 0
    while index < len(found):
        outer, end = found[index], index + 1
        kept.append(outer)
        while (
            end < len(found)
            and found[end].number.value == end - index
            and _is_deeper(outer, found[index + 1], found[end])
        ):
            end += 1
        run, resumed = found[index + 1 : end], found[end : end + 1]
        goes_on = any(s.number[1:3] == (outer.number.value + 1, outer.number.form) for s in resumed)
        is_indented = bool(run) and run[0].line.indent > outer.line.indent + 0.7 * outer.line.size
        is_nested = len(run) > 1 and outer.number.form == run[0].number.form and not outer.among_instructions
        if is_nested and not _is_title(outer) and (goes_on or (is_indented and not resumed)):
            index = end if is_indented or run[0].headings == outer.headings else index + 1
        else:
            index += 1
    return kept


def _without_items_of_named(found: list[Start]) -> list[Start]:
    """Between "Question 1" and "Question 2", plain numbers are parts, unless they are a long run of choices."""
    named = [index for index, start in enumerate(found) if start.number.form == NAMED]
    inner: set[int] = set()
    for first, second in pairwise(named):
        items = found[first + 1 : second]
        is_next = not numbers_between(found[first].number, found[second].number)
        if is_next and sum(start.has_options for start in items) < FEWEST_OWN_CHOICES:
            inner.update(range(first + 1, second))
    if inner:
        last = found[named[-1]]
        inner.update(i for i in range(named[-1] + 1, len(found)) if found[i].line.indent > last.line.indent + 5)
    return [start for index, start in enumerate(found) if index not in inner]


def _is_deeper(outer: Start, first: Start, start: Start) -> bool:
    """Whether it is of the inner run, and not the outer one's next number, set where the outer is."""
    is_indented = first.line.indent > outer.line.indent + 0.7 * outer.line.size
    return not is_indented or start.line.indent > outer.line.indent + 0.35 * outer.line.size


def _is_title(start: Start) -> bool:
    return looks_like_a_title(start.opening)


def _without_inner_lists(found: list[Start], lines: Sequence[Line]) -> list[Start]:
    """Leaves out a question's numbered statements and numbered options."""
    texts = [[line.masked for line in block] for block in _openings(found, lines)]
    lettered = [has_options(own) for own in texts]
    inner: set[int] = set()
    for first in range(1, len(found)):
        stem, form = found[first - 1], found[first].number.form
        if (
            found[first].number.value != 1
            or lettered[first - 1]
            or found[first].headings > stem.headings
            or form == NAMED
        ):
            continue
        end = first + 1
        while end < len(found) and not lettered[end - 1] and found[end].number[1:3] == (end - first + 1, form):
            end += 1
        if lettered[end - 1]:
            is_inner = end - first > 1 and len(_CITES_STATEMENTS.findall(" ".join(texts[end - 1][1:]))) > 1
        else:
            is_unlike_its_stem = stem.number.form != BARE and form not in (BARE, stem.number.form)
            is_inner = (
                end - first in (4, 5) and is_unlike_its_stem and all(len(own) < 3 for own in texts[first : end - 1])
            )
        if is_inner:
            inner.update(range(first, end))
    return [start for position, start in enumerate(found) if position not in inner]


def has_options(texts: Sequence[str]) -> bool:
    return any(map(_FIRST_OPTION.search, texts)) and any(map(_THIRD_OPTION.search, texts))


def _weigh(start: Start, block: Sequence[Line]) -> None:
    texts = [block[0].masked[start.number.end :], *(line.masked for line in block[1:])]
    texts = list(takewhile(lambda text: not ANSWER.match(text), texts)) or texts[:1]
    start.has_options = has_options(texts)
    start.worth = _worth(start, texts)
    if start.has_options and start.worth > 0:
        start.worth += WITH_OPTIONS


def _worth(start: Start, texts: list[str]) -> float:
    line, form, opening = start.line, start.number.form, " ".join(texts[:3])
    own = [text for text in texts[:2] if not any(kind.match(text) for kind in (HEADING, VISUALLY_IMPAIRED, ENDING))]
    is_about_the_paper = bool(INSTRUCTION.search(" ".join(own)))
    is_instruction = start.among_instructions and is_about_the_paper
    if form == NAMED or (line.in_number_column and not is_instruction):
        return CERTAIN
    if not start.has_options:
        if is_instruction:
            return INSTRUCTION_ITEM
        if start.among_instructions and "?" not in opening and start.number.value < 20:
            return LIKE_AN_INSTRUCTION
        if is_about_the_paper:
            return UNLIKELY
    if form == BRACKETED:
        return 0.1 if "\t" in texts[0] else 0.5
    if form not in (BARE, DOTTED):
        return PLAIN
    if not PROSE_WORD.search(opening) or texts[0][:1].islower() or (form == DOTTED and _is_title(start)):
        return UNLIKELY
    if form == DOTTED or "\t" in line.text[: start.number.end] or line.style[0] & BOLD or not texts[0]:
        return PLAIN
    return WEAK if texts[0][:1].isupper() else UNLIKELY


def _misalignment(before: Start, start: Start) -> float:
    a, b = before.line, start.line
    em = max(a.size, b.size, 11)
    extra_digits = abs(len(before.number.name) - len(start.number.name))
    slack = em * (SAME_INDENT * (1 if b.score is None else 2) + 0.55 * extra_digits)
    shift = abs(a.box.x0 - b.box.x0)
    if is_right_to_left(a.text) != is_right_to_left(b.text):
        return 0
    if is_right_to_left(a.text):
        shift = min(shift, abs(a.box.x1 - b.box.x1))
    if a.page and (a.page, a.column) != (b.page, b.column):
        shift = min(shift, abs(a.indent - b.indent))
    return 0 if shift <= slack else SHIFT_COST if shift < FAR_INDENT * em else FAR_SHIFT_COST


def _unlikeness(before: Start, start: Start) -> float:
    a, b = before.line, start.line
    cost = _misalignment(before, start)
    if a.in_number_column != b.in_number_column:
        cost += OTHER_FORM_COST
    if (a.style[0] ^ b.style[0]) & BOLD:
        cost += OTHER_WEIGHT_COST
    forms = {before.number.form, start.number.form}
    if len(forms) > 1 and not b.in_number_column:
        cost += LOST_STOP_COST if forms == {".", BARE} else OTHER_FORM_COST
    return cost


def numbers_between(before: Number, number: Number) -> int:
    """How many numbers are skipped between the two; negative if the second does not come later."""
    if before.major == number.major:
        return number.value - before.value - 1
    return number.value - 1 if number.major > before.major > 0 else -1


def _step_cost(before: Start, start: Start) -> float:
    unlike, skipped = _unlikeness(before, start), numbers_between(before.number, start.number)
    if skipped == 0:
        return unlike
    if skipped > 0:
        return 2 * unlike + min(GAP_COST + COST_PER_MISSING * skipped, DEAREST_GAP)
    if start.number.form == NAMED != before.number.form and start.number.value == 2:
        return ANNOUNCED_RESTART_COST  # the numbers before were the items of "Q.1"
    follows_choices = before.number.form == BRACKETED != start.number.form and before.has_options
    if follows_choices and start.number.value == 2 and start.headings > before.headings:
        return ANNOUNCED_RESTART_COST  # and so were these
    if start.number.value > 1:
        return RESTART_COST + BACKWARD_COST + 3 * unlike + (LIST_COST if start.after_lead_in else 0)
    if start.after_group:
        return unlike
    if not start.after_lead_in and start.headings > before.headings:
        return ANNOUNCED_RESTART_COST + 2 * unlike
    if start.has_options and (before.has_options or before.number.value > 1):
        return ANNOUNCED_RESTART_COST + 2 * unlike + (0 if before.has_options else 0.5)
    return RESTART_COST + 3 * unlike + (LIST_COST if start.after_lead_in else 0)


def is_like(before: Start, start: Start) -> bool:
    """Whether the two numbers are set alike: in form, weight and position."""
    return before.number.form == start.number.form != BARE and not _unlikeness(before, start)


def _with_misnumbered(starts: list[Start], chain: set[int]) -> list[Start]:
    """Adds questions whose number is repeated or mistyped, known by their options, and the last before a restart."""
    kept: list[Start] = []
    last_has_options = False
    following = {before: starts[after].number.value for before, after in pairwise(sorted(chain))}
    for index, start in enumerate(starts):
        is_kept = index in chain
        if not is_kept and kept and is_like(kept[-1], start):
            closes_run = following.get(index - 1, 1) == 1 and not numbers_between(kept[-1].number, start.number)
            is_last_of_run = closes_run and index - 1 in chain and start.worth >= UNLIKELY
            is_alone_under_heading = start.number.value == 1 and start.headings > kept[-1].headings and start.worth > 0
            is_kept = is_last_of_run or is_alone_under_heading or (last_has_options and start.has_options)
        if is_kept:
            kept.append(start)
            last_has_options = False
        last_has_options = last_has_options or start.has_options
    return kept
