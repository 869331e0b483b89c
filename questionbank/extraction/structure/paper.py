"""Divides a paper's lines among its questions, its directions and its closing key."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from questionbank.content.draft import Content, Format

from ..layout.translations import english_only
from ..types import PICTURE, Line
from ..wording import ANSWER, PART, PROSE_WORD, QUESTION_RANGE
from .directions import Directions, ends_question, opens_group
from .numbering import Start, find_starts
from .options import count_option_sets, find_options
from .questions import Question, read_block
from .typeset import is_wrapped

MARKED_KEY_SHARE = 0.4  # of a paper's choices must have one marked option before the mark is taken for the key
_ASSERTION_LINE = re.compile(r"(?:Statement A\W+)?Assertion\W*(?:A\W*)?:")
_OPTION_A = re.compile(r"\(?[aA][.)]\s")
_CASE_TITLE = re.compile(r"case[- ]study\s*[-–:]?\s*(?:\d|[IVX]+)\W*$", re.IGNORECASE)


@dataclass
class Paper:
    questions: list[Question] = field(default_factory=list)
    stray: list[list[Line]] = field(default_factory=list)


def read_paper(lines: Sequence[Line]) -> Paper:
    starts = _with_unnumbered(find_starts(lines), lines) or _unnumbered(lines)
    restarts = {start.index: start.number == 1 for start in starts}
    paper, directions = Paper(), Directions()
    between, last = list(lines[: starts[0].index] if starts else lines), 0
    for start, end in zip(starts, [*(start.index for start in starts[1:]), len(lines)], strict=False):
        if start.number == 1 and last > 1:
            directions.restart()
        last = start.number
        opening, block = _split_directions([start.line.cut(start.end), *lines[start.index + 1 : end]])
        paper.stray.append(directions.read(between, start.number) + opening)
        stop = next((i for i, line in enumerate(block) if i and _ends(block, i, start.number)), len(block))
        if restarts.get(end):
            stop = next((i for i in range(max(1, len(block) - 2), stop) if opens_group(block, i)), stop)
        questions = read_block(english_only(block[:stop]), start.number, directions)
        if start.guessed:
            for question in questions:
                question.doubt("NUMBER_GUESSED", "The question's number was not found; it was counted instead.")
        directions.choice_marks = questions[0].draft.content.marks if questions[0].draft.content.options else 0
        between = [line for question in questions for line in question.after] + block[stop:]
        paper.questions += questions
    paper.stray.append(between)
    paper.stray = [group for group in paper.stray if group]
    _settle_marked_keys(paper.questions)
    _settle_products(paper.questions, directions)
    for before, question, after in zip(paper.questions, paper.questions[1:], paper.questions[2:], strict=False):
        _learn_from_neighbours(question, before.draft.content, after.draft.content)
    return paper


def _split_directions(block: list[Line]) -> tuple[list[Line], list[Line]]:
    """Directions for all the assertion questions may be printed inside the first of them."""
    own = next((i for i, line in enumerate(block[:6]) if _ASSERTION_LINE.match(line.masked)), 0)
    if not own or not QUESTION_RANGE.search(" ".join(line.text for line in block[:own])):
        return [], block
    return block[:own], [*(replace(line.cut(0, 0), marks=line.marks) for line in block[:own]), *block[own:]]


def _ends(block: list[Line], index: int, number: int) -> bool:
    line = block[index]
    if not any(earlier.text for earlier in block[:index]) or line.foreign:
        return False
    if _CASE_TITLE.match(line.text):
        return index > 1
    if not ends_question(line, number):
        return False
    # A question may open with directions of its own, and its options then follow them.
    return index > 2 or not re.match(r"directions?\s*:|assertion|case", line.text, re.IGNORECASE)


def _with_unnumbered(starts: list[Start], lines: Sequence[Line]) -> list[Start]:
    """Where one number is skipped and a block holds two sets of options, the second is the missing question."""
    found = []
    for start, following in zip(starts, [*starts[1:], None], strict=False):
        found.append(start)
        while following and following.number - found[-1].number > 1:
            index = _second_stem(lines, found[-1].index, following.index)
            if index is None:
                break
            junk = re.match(r"[\dlIO]{1,3}[.,]?\s+(?=[A-Z(])|\d{1,3}-\s+|\W+\s", lines[index].text)
            found.append(Start(index, found[-1].number + 1, junk.end() if junk else 0, "", lines[index], guessed=True))
    return found


def _unnumbered(lines: Sequence[Line]) -> list[Start]:
    """In a list with no numbers at all, each question is the paragraph above an option A."""
    starts: list[Start] = []
    for index, line in enumerate(lines):
        if index and _OPTION_A.match(line.masked) and (found := find_options(lines[index - 1 : index + 8])):
            first = index - 1
            while first and is_wrapped(lines[first - 1], lines[first]) and not PART.match(lines[first - 1].masked):
                first -= 1
            if len(found.items) > 2 and (not starts or first > starts[-1].index + 1):
                starts.append(Start(first, len(starts) + 1, 0, "", lines[first], guessed=True))
    return starts


def _second_stem(lines: Sequence[Line], start: int, end: int) -> int | None:
    block = list(lines[start:end])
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


def _settle_marked_keys(questions: list[Question]) -> None:
    choices = [question for question in questions if question.draft.content.options and not question.draft.content.key]
    marked = [question for question in choices if question.marked_key]
    if len(marked) >= MARKED_KEY_SHARE * len(choices):
        for question in marked:
            content = question.draft.content
            content.key = question.marked_key
            question.draft.origin.key_regions = question.draft.origin.regions[-1:]


def _settle_products(questions: list[Question], directions: Directions) -> None:
    """In "5 × 2 = 10", the factor that is not the section's count of questions is the marks."""
    counts = Counter(q.draft.origin.section for q in questions if not q.draft.origin.alternative)
    for question in questions:
        section, content = question.draft.origin.section, question.draft.content
        first, second = directions.products.get(section, (0, 0))
        if content.marks is None and counts[section] in (first, second):
            question.draft.content = replace(content, marks=second if counts[section] == first else first)


def _learn_from_neighbours(question: Question, before: Content, after: Content) -> None:
    content = question.draft.content
    if content.marks is None and before.marks is not None and before.marks == after.marks:
        content.text, found = re.subn(rf"(?<=[:?.]) {before.marks:g}$", "", content.text)
        content.marks = before.marks
        if not found and not content.options:
            question.doubt("MARKS_UNSURE", "No marks were found beside it; it was given its neighbours'.", "marks")
    chooses = re.search(r"\bwhich\b|\bselect\b|\bidentify\b", content.text, re.IGNORECASE) and not content.parts
    if before.options and after.options and PICTURE.search(content.text) and (content.marks or 1) <= 1:
        empty = content.options and not any(content.options.values())
        if empty or (chooses and not content.options):
            content.options = {letter: f"{letter} in the figure" for letter in content.options or before.options}
            content.format = Format.MCQ
            question.doubt("OPTIONS_IN_FIGURE", "The options seem to be inside the picture.", "options")
