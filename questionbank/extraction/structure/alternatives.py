"""Divides one number's lines among its questions: the sides of an OR, and one for visually impaired candidates."""

import re
from collections.abc import Sequence
from dataclasses import replace

from questionbank.content import codes

from ..types import Line, Role, give_role
from ..wording import NUMBER, VISUALLY_IMPAIRED, value_of
from .answer_lines import is_entangled, split_answer
from .directions import Directions
from .marks import set_marks, with_marks_lifted
from .parts import find_parts, is_or, is_whole_choice, label_of, without_choice_labels
from .question import Question
from .questions import Setting, read_question
from .repeats import without_own_number

Marked = list[tuple[Line, bool]]  # each line, and whether it is answer
_CASE = re.compile(
    r"case[- ]study|based on the (?:above|given)|on the basis of (?:the )?above"
    r"|read the (?:following |given )?(?:source|passage|case|extract|text)",
    re.IGNORECASE,
)
_REST_OF_NOTE = re.compile(r"(?:(?:only|in|lieu|place|of|Q\w*|No|\d+|[ab]|and)\b\W*)+$", re.IGNORECASE)


def read_block(lines: Sequence[Line], number: int, directions: Directions) -> list[Question]:
    lines = with_marks_lifted(lines)
    note = next((i for i, line in enumerate(lines) if i and VISUALLY_IMPAIRED.match(line.text)), None)
    if note is not None and _replaces_a_part(lines, note):
        note = None
    questions = _read_sides(without_own_number(lines[:note], number), number, directions)
    if note is not None and (body := _after_note(lines[note:], number)):
        for question in _read_sides(body, number, directions):
            question.draft.for_visually_impaired = True
            question.draft.origin.alternative = len(questions)
            _inherit_marks(question, questions[0])
            questions.append(question)
    return questions


def _replaces_a_part(lines: list[Line], note: int) -> bool:
    """The question's own parts go on after it, so it is no question by itself."""
    own, whole = find_parts(lines[:note])[1], find_parts(lines)[1]
    return len(whole) > len(own) + 1 > 2


def _after_note(lines: list[Line], number: int) -> list[Line]:
    """The lines after "The following question is for visually impaired candidates only, in lieu of Q. 10"."""
    length = 2 if len(lines) > 1 and _REST_OF_NOTE.match(lines[1].text) else 1
    give_role(lines[:length], Role.DIRECTION, "opens the question for visually impaired candidates")
    again = re.compile(rf"Q\.\s+|{number}\.?\s+(?=\(?[a-d]\b)|{number}\.\s")
    return [line.cut(label.end()) if (label := again.match(line.text)) else line for line in lines[length:]]


def _read_sides(lines: list[Line], number: int, directions: Directions) -> list[Question]:
    marked = split_answer(lines)
    asked = " ".join(line.text for line, is_answer in marked if not is_answer)
    setting = Setting(number, directions, case_study=directions.case_studies or bool(_CASE.search(asked)))
    sides = _sides(marked, setting.case_study)
    _share_closing_answer(sides)
    owns = [_without_number(_asked(side), number) if index else _asked(side) for index, side in enumerate(sides)]
    if len(owns) == 2:
        owns = list(without_choice_labels(*owns))
    questions: list[Question] = []
    for index, (side, own) in enumerate(zip(sides, owns, strict=True)):
        question = read_question(own, _answer_of(side), replace(setting, twin=questions[0] if questions else None))
        question.draft.origin.alternative = index
        if is_entangled(side):
            message = "Answers are printed between its parts, and some of the one may have gone into the other."
            question.doubt(codes.ANSWER_INSIDE, message, "text")
        questions.append(question)
    for question in questions[:-1]:
        _inherit_marks(question, questions[-1])
        _reconcile_marks(question, questions[-1])
    return questions


def _sides(marked: Marked, case_study: bool) -> list[Marked]:
    sides: list[Marked] = [[]]
    for index, (line, is_answer) in enumerate(marked):
        if not is_answer and is_or(line):
            before, after = _asked(sides[-1]), _asked(marked[index + 1 :])
            if (
                any(not own.is_blank for own in before)
                and after
                and is_whole_choice(before, after, case_study=case_study)
            ):
                sides.append([(line.margin_only(), False)])
                continue
        sides[-1].append((line, is_answer))
    for side in sides:  # marks that are printed below an answer are still the question's
        side[:] = [
            (line, is_answer and not (line.is_blank and line.label.role == Role.MARKS)) for line, is_answer in side
        ]
    return sides


def _asked(marked: Marked) -> list[Line]:
    return [line for line, is_answer in marked if not is_answer]


def _answer_of(side: Marked) -> list[Line]:
    """Where each part is followed by its own answer, each answer takes its part's label."""
    answer: list[Line] = []
    runs: list[tuple[int, str]] = []  # where a run of answer lines begins, and the label that it follows
    label, was_answer = "", False
    for line, is_answer in side:
        if is_answer and not was_answer:
            runs.append((len(answer), label))
        elif not is_answer and (own := label_of(line)) and (was_answer or not label):
            label = own[0]
        if is_answer:
            answer.append(line)
        was_answer = is_answer
    if len({label for _, label in runs if label}) > 1:
        for start, label in reversed(runs):
            answer.insert(start, Line.of(f"({label})"))
    return answer


def _without_number(lines: list[Line], number: int) -> list[Line]:
    """The second side of an OR may repeat the question's number."""
    again = NUMBER.match(lines[1].masked) if len(lines) > 1 else None
    if again and (again["stop"] or again["prefix"]) and int(again["named"] or again["plain"]) == number:
        return [lines[0], lines[1].cut(again.end()), *lines[2:]]
    return lines


def _share_closing_answer(sides: list[Marked]) -> None:
    """One answer after both questions of a pair has its own OR."""
    if len(sides) == 2 and not any(is_answer for _, is_answer in sides[0]):
        first = next((i for i, (_, is_answer) in enumerate(sides[1]) if is_answer), None)
        split = next((i for i, (line, is_answer) in enumerate(sides[1]) if is_answer and line.text == "OR"), None)
        if first is not None and split is not None:
            give_role([sides[1][split][0]], Role.ANSWER, "parts the answers of an OR")
            sides[0] += sides[1][first:split]
            del sides[1][first : split + 1]


def _inherit_marks(question: Question, other: Question) -> None:
    if question.draft.content.marks is None:
        set_marks(question.draft.content, other.draft.content.marks)


def _reconcile_marks(first: Question, second: Question) -> None:
    """The two sides of an OR are worth the same."""
    for question, other in ((first, second), (second, first)):
        worth = other.draft.content.marks
        if {value_of(line.marks) for line in question.lines if line.marks} == {worth}:
            set_marks(question.draft.content, worth)
    if first.draft.content.marks != second.draft.content.marks:
        for question in (first, second):
            question.doubt(codes.MARKS_UNSURE, "The two questions of this pair have different marks.", "marks")
