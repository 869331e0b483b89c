"""Whether a question is like its neighbours: in its options, its marks, its length and its type."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median

from rapidfuzz import fuzz

from questionbank.content import codes
from questionbank.content.draft import Content, Format

from ..structure.options import count_option_sets
from ..structure.question import Question
from ..structure.stated import Statements
from ..types import Role
from ..wording import TASK

NEAR_COPY = 97  # out of 100
MOST_PAGES = 3
FAR_RIGHT = 280  # points of indent
_LETTERED = ("lower round", "upper round", "lower half", "upper half")
_TWO_WAY = ("true", "yes", "false", "no")


def check_likeness(questions: Sequence[Question], stated: Statements) -> None:
    counts = Counter(len(q.draft.content.options) for q in questions if q.draft.content.options)
    usual = counts.most_common(1)[0][0] if counts else 4
    lack_marks = _lacking_marks(questions, stated)
    marks_of_choices = _marks_of_choices(questions)
    for index, question in enumerate(questions):
        around = [*questions[max(0, index - 1) : index], *questions[index + 1 : index + 2]]
        neighbours = [other.draft.content for other in around]
        if question.draft.content.options:
            _check_options(question, usual, neighbours)
        else:
            _check_lost_options(question, neighbours)
            if question.draft.content.marks in marks_of_choices:
                message = "Most questions here that are worth as much have options, but it has none."
                question.doubt(codes.OPTIONS_INCOMPLETE, message, "options")
        _check_marks(question, lack_marks[bool(question.draft.content.options)])
        _check_length(question)
        if question.lines and question.lines[-1].score is not None:
            _check_scanned(question, neighbours)
        if index:
            _check_copy(questions[index - 1], question)


def _marks_of_choices(questions: Sequence[Question]) -> set[float]:
    """The amounts above one mark that this paper gives mostly to choices."""
    contents = [question.draft.content for question in questions if question.draft.content.format != Format.NUMERIC]
    every, choices = Counter(c.marks or 0 for c in contents), Counter(c.marks or 0 for c in contents if c.options)
    return {marks for marks, count in choices.items() if marks > 1 and count > max(3, every[marks] / 2)}


def _lacking_marks(questions: Sequence[Question], stated: Statements) -> dict[bool, bool]:
    """Whether a question without marks has lost them, for written questions (False) and for choices (True)."""
    marked = [question.draft.content for question in questions if question.draft.content.marks is not None]
    choices = sum(bool(question.draft.content.options) for question in questions)
    is_unheeded = stated.gives_marks and not marked
    return {
        False: stated.gives_marks or len(marked) > len(questions) / 3,
        True: is_unheeded or sum(bool(content.options) for content in marked) > choices / 2,
    }


def _check_options(question: Question, usual: int, neighbours: list[Content]) -> None:
    content = question.draft.content
    texts = list((content.options or {}).values())
    is_two_way = len(texts) < 4 and texts[0].casefold().strip(". ") in _TWO_WAY
    is_as_neighbours = len(texts) > 2 and [len(other.options or ()) for other in neighbours] == [len(texts)] * 2
    if not all(texts):
        question.doubt(codes.OPTIONS_INCOMPLETE, "An option is empty.", "options")
    elif len(texts) != usual and not is_two_way and not is_as_neighbours:
        question.doubt(codes.OPTIONS_INCOMPLETE, f"It has {len(texts)} options; most here have {usual}.", "options")
    elif len(texts) < 3 and not is_two_way and not any(other.options for other in neighbours):
        question.doubt(codes.OPTIONS_INCOMPLETE, "Its two options may be the parts of a written question.", "options")
    if question.option_family in _LETTERED and count_option_sets(question.lines, question.option_family) > 1:
        question.doubt(codes.TWO_STEMS, "There are two options A: this may be two questions.", "text")
    if any(re.match(r"\(?[a-dA-D]\)\s*(?!and|only|is|&|or|,|[-–→])\S", text) for text in texts if "(R)" not in text):
        question.doubt(codes.OPTIONS_DISORDERED, "An option begins with a second label.", "options")
    if content.key and content.key not in (content.options or {}):
        question.doubt(codes.KEY_UNSURE, f"The key is {content.key}, which is not one of the options.", "key")
    lengths = [len(re.sub(r"!\[.*?\)|\\[a-z]+", "", text)) for text in texts]
    if lengths[-1] > 3 * max(lengths[:-1]) + 35:
        question.doubt(
            codes.OPTIONS_DISORDERED,
            "Its last option is far longer than the others, and may hold other text.",
            "options",
        )


def _check_lost_options(question: Question, neighbours: list[Content]) -> None:
    content = question.draft.content
    among_choices = bool(neighbours) and all(other.options for other in neighbours)
    is_worth_as_they_are = among_choices and all(other.marks == content.marks for other in neighbours)
    if content.format == Format.NUMERIC or ((content.marks or 1) > 1 and not is_worth_as_they_are):
        return
    if content.parts and (not among_choices or any(part.options for part in content.parts)):
        return
    if len(neighbours) == 1 and TASK.match(content.text) and not content.parts:
        among_choices = False
    asks = re.search(r"which (?:one )?of (?:the following|these) (?!are)|\bassertion\b", content.text, re.IGNORECASE)
    if asks or (among_choices and (content.marks or not content.text.rstrip().endswith("?") or content.parts)):
        question.doubt(
            codes.OPTIONS_INCOMPLETE, "It reads like a multiple-choice question, but has no options.", "options"
        )


def _check_marks(question: Question, gives_marks: bool) -> None:
    content = question.draft.content
    if content.marks is None and gives_marks:
        question.doubt(codes.MARKS_UNSURE, "The paper gives marks, but none were found for this question.", "marks")
    elif (content.marks or 0) > 25 or (content.options and (content.marks or 0) > 5):
        question.doubt(codes.MARKS_UNSURE, f"{content.marks:g} marks is more than such a question is worth.", "marks")


def _check_length(question: Question) -> None:
    pages = {line.page for line in question.lines}
    if pages and max(pages) - min(pages) >= max(MOST_PAGES, len(question.draft.content.parts)):
        question.doubt(codes.TWO_STEMS, "It runs over more than three pages, so it may hold other text.", "text")
    sizes = [
        line.size for line in question.lines if len(line.text) > 12 and line.masked == line.text and not line.score
    ]
    if len(sizes) > 1 and abs(sizes[-1] / median(sizes[:-1]) - 1) > 0.28:
        question.doubt(codes.TYPE_CHANGE, "Its last line is in another size of type, and may not be its own.", "text")


def _check_scanned(question: Question, neighbours: list[Content]) -> None:
    """OCR may miss a lone digit in the margin, and a short scan has too few pages to show what is a footer."""
    parts, last = question.draft.content.parts, question.lines[-1]
    alike = [other for other in neighbours if parts and len(other.parts) == len(parts)]
    if not all(part.marks for part in parts) and any(all(part.marks for part in other.parts) for other in alike):
        question.doubt(codes.MARKS_UNSURE, "Its neighbour has marks for every part, but it has not.", "marks")
    if last.is_prose and last.text and last.indent > FAR_RIGHT and last.label.role != Role.OPTION:
        question.doubt(codes.TYPE_CHANGE, "Its last line stands far to the right, and may not be its own.", "text")


def _check_copy(before: Question, question: Question) -> None:
    if not fuzz.ratio(before.draft.content.text, question.draft.content.text, score_cutoff=NEAR_COPY):
        return
    first, second = (" ".join(q.draft.content.texts()[bool(q.draft.content.passage) :]) for q in (before, question))
    same_figures = re.findall(r"\d+", first) == re.findall(r"\d+", second)
    if len(second) > 20 and same_figures and fuzz.ratio(first, second, score_cutoff=NEAR_COPY):
        question.doubt(codes.NEAR_COPY, "It is nearly the same as the question before it.", "text")
