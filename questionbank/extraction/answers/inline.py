"""Answers that are printed with their question: below it, in a column beside it, or as a marked option."""

from collections.abc import Sequence

from questionbank.content import codes

from ..structure.answer_lines import read_answer, without_markers
from ..structure.question import Question
from ..structure.typeset import to_markup
from ..types import Line, Role, give_role, joined, regions_of
from ..wording import KEY_LETTER
from .giving import GARBLED_ANSWER, give_answer, is_garbled, written_answer

MARKED_KEY_SHARE = 0.4  # of a paper's choices must have one marked option before the mark is taken for the key
KEYED_SHARE = 0.6  # of a paper's choices must have a letter beside them before that column is taken for answers


def give_inline_answers(questions: Sequence[Question]) -> None:
    _take_side_column(questions)
    for question in questions:
        if question.answer:
            key, body = read_answer(question.answer)
            whole = written_answer(without_markers(question.answer))
            give_answer(question.draft, key, to_markup(body), whole)
            if question.draft.content.answer_text and is_garbled(question.answer, whole):
                question.draft.findings.append(GARBLED_ANSWER)
    _take_marked_options(questions)


def _beside(question: Question) -> list[Line]:
    return [line.beside for line in question.lines + question.after if line.beside]


def _take_side_column(questions: Sequence[Question]) -> None:
    """A column that gives the choices' letters gives the written questions' answers too. Any other holds tags."""
    choices = [question for question in questions if question.draft.content.options]
    letters = [side.text for question in choices for side in _beside(question)[:1] if KEY_LETTER.fullmatch(side.text)]
    holds_answers = (
        len(letters) > KEYED_SHARE * len(choices) and len({text.strip("() .").lower() for text in letters}) > 1
    )
    for question in questions:
        beside = _beside(question)
        if beside and holds_answers and not question.answer:
            question.answer = [joined(beside)]
            question.draft.origin.key_regions = regions_of(beside)
            give_role(beside, Role.ANSWER, "in the column of answers")
        elif beside:
            question.draft.origin.raw_text += f"\n{joined(beside).plain}"


def _take_marked_options(questions: Sequence[Question]) -> None:
    for question in questions:
        key, letter = question.draft.content.key, question.marked_key
        if key and letter and key != letter:
            question.doubt(codes.KEY_UNSURE, f"Its answer says {key}, but option {letter} is marked.", "key")
    choices = [question for question in questions if question.draft.content.options and not question.draft.content.key]
    marked = [question for question in choices if question.marked_key]
    if len(marked) >= MARKED_KEY_SHARE * len(choices):
        for question in marked:
            question.draft.content.key = question.marked_key
            question.draft.origin.key_regions = question.draft.origin.regions[-1:]
