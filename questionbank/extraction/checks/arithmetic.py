"""Whether the questions' numbers run on, and their count and marks are what the paper itself says."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from questionbank.content import codes
from questionbank.content.draft import Check, Draft, Finding

from ..structure.numbering import numbers_between
from ..structure.numbers import NAMED
from ..structure.paper import Item, Paper
from ..structure.question import Question

MOST_SUSPECTS = 3  # if more questions could explain a wrong total, none is singled out


def check_numbers(paper: Paper) -> None:
    for before, item in pairwise(paper.items):
        if not item.questions[0].is_in_lieu:
            _check_step(before, item)


def _check_step(before: Item, item: Item) -> None:
    a, b = before.start.number, item.start.number
    last, first = before.questions[-1], item.questions[0]
    skipped = numbers_between(a, b)
    if skipped > 0:
        missing = (
            f"Question {b.value - 1} was" if skipped == 1 else f"Questions {b.value - skipped} to {b.value - 1} were"
        )
        for neighbour in (last, first):
            neighbour.doubt(codes.NUMBER_GAP, f"{missing} not found between {a.name} and {b.name}.")
    elif skipped < 0 and not _restarts_openly(before, item):
        first.doubt(codes.NUMBER_REPEATED, f"Number {b.name} comes after number {a.name}.")


def _restarts_openly(before: Item, item: Item) -> bool:
    if item.start.number.value != 1:
        return item.start.number[1:3] == (2, NAMED) and before.start.number.form != NAMED
    is_announced = any(not line.is_blank for line in before.after)
    return is_announced or (before.start.number.value > 1 and bool(item.questions[0].draft.content.options))


def counted(questions: Sequence[Question]) -> list[Question]:
    """One for each number of the paper: no second side of an OR, and no replacement."""
    return [question for question in questions if not question.draft.origin.alternative and not question.is_in_lieu]


def check_totals(paper: Paper) -> list[Check]:
    """Against the count and the maximum that the paper states, and each heading's total."""
    questions, stated = counted(paper.questions), paper.stated
    if not questions:
        return []
    groups = [list(members) for _, members in groupby(questions, key=lambda question: id(question.group))]
    failed = [check for group in groups if (check := _check_group(group))]
    totals = [_total(group) for group in groups]
    marks = None if None in totals else sum(total or 0 for total in totals)
    count = f"{len(questions)} question{'s' if len(questions) > 1 else ''}"
    agreed = []
    numbers = {question.draft.origin.number for question in questions}
    if stated.count == len(questions):
        agreed.append(count)
    elif stated.count == len(numbers):
        message = f"{stated.count} question numbers, as the paper says; sections to choose between repeat some."
        return [Check("count", True, message), *failed]
    elif stated.count:
        failed.append(_count_check(paper, len(questions), stated.count))
    if stated.maximum and marks == stated.maximum:
        agreed.append(f"{marks:g} marks")
    elif stated.maximum and marks is not None and not (stated.offers_choice and marks > stated.maximum):
        suspect = None if failed else _doubt_odd_marks(questions, marks - stated.maximum)
        message = f"The marks add up to {marks:g}, but the paper says {stated.maximum:g}."
        failed.append(Check("marks", False, message, suspect.draft.origin.page if suspect else None))
    if agreed:
        return [Check("count", True, f"{' and '.join(agreed)}, as the paper says."), *failed]
    if stated.count:
        return failed
    return [Check("count", True, f"{count}. The paper does not say how many it has."), *failed]


def _count_check(paper: Paper, found: int, stated: int) -> Check:
    broken = [
        q for q in paper.questions if any(f.code in (codes.NUMBER_GAP, codes.NUMBER_REPEATED) for f in q.draft.findings)
    ]
    last = paper.items[-1]
    if not broken and last.start.number.value == found < stated:
        message = f"It is the last that was found, but the paper says that it has {stated} questions."
        last.questions[-1].doubt(codes.NUMBER_GAP, message)
    page = (broken or last.questions)[0].draft.origin.page
    return Check("count", False, f"{found} questions were found, but the paper says {stated}.", page)


def _total(group: list[Question]) -> float | None:
    marks = [question.draft.content.marks for question in group]
    if None in marks:
        return None
    return sum(sorted((own or 0 for own in marks), reverse=True)[: group[0].group.to_attempt])


def _check_group(group: list[Question]) -> Check | None:
    heading, total = group[0].group, _total(group)
    marks = {question.draft.content.marks for question in group}
    if total is None or heading.total in (None, total) or marks == {heading.total} or marks <= set(heading.factors):
        return None
    _doubt_odd_marks(group, total - (heading.total or 0))
    name = f"section {heading.name}" if heading.name else f"the questions from {group[0].draft.origin.number}"
    message = f"The marks of {name} add up to {total:g}, but the heading says {heading.total:g}."
    return Check("marks", False, message, group[0].draft.origin.page)


def _doubt_odd_marks(questions: Sequence[Question], excess: float) -> Question | None:
    """Flags those that would mend the total if they were worth what a neighbour is. Returns the first."""
    marks = [question.draft.content.marks or 0 for question in questions]
    common = Counter(marks)
    suspects = [
        question
        for index, question in enumerate(questions)
        if (around := marks[max(0, index - 1) : index] + marks[index + 1 : index + 2])
        and marks[index] not in around
        and (marks[index] - excess in around or (common[marks[index]] == 1 and marks[index] > max(around)))
    ]
    if len(suspects) > MOST_SUSPECTS:
        return None
    for question in suspects:
        question.doubt(
            codes.MARKS_UNSURE,
            "The marks do not add up to the paper's total, and these are unlike their neighbours'.",
            "marks",
        )
    return suspects[0] if suspects else None


def count_finding(drafts: Sequence[Draft], expected: int | None) -> list[Finding]:
    """Against the count that the person who uploaded the paper gave."""
    found = sum(not draft.origin.alternative for draft in drafts)
    if expected is None or expected in (found, len(drafts)):
        return []
    return [Finding(codes.COUNT_MISMATCH, f"{found} questions were found, but {expected} were expected.")]
