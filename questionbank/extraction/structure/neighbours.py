"""What a question's neighbours and its group's heading tell of it, once all have been read."""

import re
from collections.abc import Sequence
from itertools import groupby

from questionbank.content import codes
from questionbank.content.draft import Content, Format

from ..types import PICTURE
from .marks import set_marks
from .question import Question
from .stated import MOST_FOR_ONE, Group, Statements

MOST_OF_ONE_PASSAGE = 8  # questions, as a rule
_LONG_WORD = re.compile(r"[a-z]{6,}")


def settle_among_neighbours(questions: Sequence[Question], stated: Statements) -> None:
    for _, members in groupby(questions, key=lambda question: id(question.group)):
        _share_group_marks(list(members))
    _share_maximum(questions, stated)
    for passage, members in groupby(questions, key=lambda q: q.draft.content.passage if q.may_share_passage else ""):
        if passage:
            _end_passage(passage, list(members))
    for before, question, after in zip(questions, questions[1:], questions[2:], strict=False):
        _take_marks(question, before.draft.content, after.draft.content)
        _find_options_in_figure(question, before.draft.content, after.draft.content)


def _end_passage(passage: str, questions: list[Question]) -> None:
    """Where no heading ends a passage's questions soon, they end before three in a row that share no word with it."""
    if len(questions) <= MOST_OF_ONE_PASSAGE:
        return
    words = set(_LONG_WORD.findall(passage.casefold())) - {"following", "questions", "answer", "should"}
    words |= {"passage", "author", "paragraph"}
    related = [bool(words & set(_LONG_WORD.findall(" ".join(x.text for x in q.lines).casefold()))) for q in questions]
    end = next((i for i in range(1, len(questions) - 2) if not any(related[i : i + 3])), len(questions))
    for question in questions[end:]:
        question.draft.content.passage = ""
    for question in questions[min(end - 1, MOST_OF_ONE_PASSAGE) : end + 1]:
        question.doubt(
            codes.NEEDS_CONTEXT, "The paper does not say whether the passage above is for this question.", "text"
        )


def _share_group_marks(questions: list[Question]) -> None:
    unmarked = [question for question in questions if question.draft.content.marks is None]
    each, is_sure = _marks_of_each(questions[0].group, [q for q in questions if not q.draft.origin.alternative])
    if each is None or len(unmarked) < len(questions) / 2:
        return
    for question in unmarked:
        set_marks(question.draft.content, each)
        if not is_sure:
            message = "Its heading gives only a total, which was shared equally among its questions."
            question.doubt(codes.MARKS_UNSURE, message, "marks")


def _marks_of_each(group: Group, questions: list[Question]) -> tuple[float | None, bool]:
    """From a heading's "5 × 2 = 10" or "(10 marks)", and whether the heading can mean nothing else."""
    count = group.to_attempt or len(questions)
    if group.factors:
        first, second = group.factors
        if count in group.factors:
            return (second if count == first else first), True
        return min(group.factors), count > max(group.factors)
    if group.total is None or not count:
        return None, False
    are_written = not any(q.draft.content.options or q.draft.content.format.is_short_form for q in questions)
    if count == 1 or (
        group.total <= MOST_FOR_ONE and (group.total < count / 2 or (are_written and group.total % count))
    ):
        return group.total, True
    each = group.total / count
    if each * 2 != int(each * 2):
        return None, False
    if are_written and group.total <= MOST_FOR_ONE:
        return group.total, False
    return each, not are_written or bool(group.to_attempt)


def _share_maximum(questions: Sequence[Question], stated: Statements) -> None:
    """Choices without marks are worth one each if the paper names their count as marks, or share its maximum."""
    contents = [question.draft.content for question in questions if not question.draft.origin.alternative]
    unmarked = [content for content in contents if content.marks is None]
    choices = [content for content in unmarked if content.options]
    left = (stated.maximum or 0) - sum(content.marks or 0 for content in contents)
    each = None
    if len(choices) > 2 and len(choices) in stated.amounts:
        each = 1.0
    elif choices and len(choices) == len(unmarked) and left / len(choices) in (1, 2, 3, 4):
        each = left / len(choices)
    for question in questions if each else ():
        if question.draft.content.marks is None and question.draft.content.options:
            question.draft.content.marks = each


def _take_marks(question: Question, before: Content, after: Content) -> None:
    content = question.draft.content
    if content.marks is None and before.marks is not None and before.marks == after.marks:
        content.text, was_in_text = re.subn(rf"(?<=[:?.]) {before.marks:g}$", "", content.text)
        set_marks(content, before.marks)
        if not was_in_text and not content.options:
            question.doubt(codes.MARKS_UNSURE, "No marks were found beside it; it was given its neighbours'.", "marks")


def _find_options_in_figure(question: Question, before: Content, after: Content) -> None:
    content = question.draft.content
    if not (before.options and after.options and PICTURE.search(content.text) and (content.marks or 1) <= 1):
        return
    chooses = re.search(r"\bwhich\b|\bselect\b|\bidentify\b", content.text, re.IGNORECASE) and not content.parts
    if not any(content.options.values()) if content.options else chooses:
        content.options = {letter: f"{letter} in the figure" for letter in content.options or before.options}
        content.format = Format.MCQ
        question.doubt(codes.OPTIONS_IN_FIGURE, "The options seem to be inside the picture.", "options")
