"""The grid in which marks are typed."""

from django.db import transaction
from django.utils import timezone

from papers import models
from papers.marking import tables
from papers.marking.key import Key
from papers.marking.rolls import roll_key
from papers.marking.work import Answer, Work, read_answer, written_answer
from questionbank.base.errors import Refused, UnusableInput
from questionbank.models import User

from .access import lock_sitting
from .scripts import works_of

SET = models.TypedMark.SET


def shown_in(key: Key, work: Work | None, label: str) -> str:
    if work is None or work.is_absent:
        return ""
    return work.set_name if label == SET else _written(key, work, label, work.answers.get(label))


def _written(key: Key, work: Work | None, label: str, answer: Answer) -> str:
    return written_answer(answer, key.sets[work.set_name if work else "A"].questions.get(label))


@transaction.atomic
def type_mark(
    sitting: models.Sitting, key: Key, actor: User | None, roll: str, label: str, typed: str, *, seen: str | None = None
) -> Work | None:
    """Returns the student's work as it now stands. `seen` is what the cell showed before."""
    lock_sitting(sitting)
    roll = tables.listed(roll).roll
    student = roll_key(roll)

    def work_now() -> Work | None:
        return works_of(sitting, key, [student]).get(student)

    work = work_now()
    if work is None and sitting.group and not sitting.group.students.filter(roll_key=student).exists():
        raise Refused(f"Nobody in the group has the roll number {roll}.")
    answer = _set_typed(key, typed) if label == SET else _answer_typed(key, work, label, typed)
    written = _written(key, work, label, answer)
    if seen is not None and shown_in(key, work, label) not in (seen, written):
        raise Changed(shown_in(key, work, label))
    mine = sitting.typed_marks.filter(roll_key=student)
    mine.filter(label=label).delete()
    work = work_now()
    is_there_without = shown_in(key, work, label) == written and not (work and label in work.doubts)
    if label == SET and answer is None:
        if mine.exists() and not sitting.scripts.filter(roll_key=student, hold="").exists():
            raise UnusableInput("A student with marks needs a set. Clear their marks first if they were absent.")
    elif label == SET or not is_there_without:
        mine.create(
            sitting=sitting, roll=roll, roll_key=student, label=label, answer=answer, by=actor, at=timezone.now()
        )
    return work_now()


class Changed(Refused):
    def __init__(self, now: str) -> None:
        super().__init__(f"Someone has changed this to “{now}” since you opened the page. Press Enter to keep yours.")
        self.now = now


def _set_typed(key: Key, typed: str) -> str | None:
    name = typed.strip().upper()
    if name and name not in key.sets:
        raise UnusableInput(f"The set is a letter from A to {max(key.sets)}.")
    return name or None


def _answer_typed(key: Key, work: Work | None, label: str, typed: str) -> Answer:
    if len(key.sets) > 1 and not shown_in(key, work, SET):
        if typed.strip():
            raise UnusableInput("Type this student’s set first.")
        return None
    question = key.sets[work.set_name if work else "A"].questions.get(label)
    if question is None:
        raise UnusableInput(f"This student’s set has no question {label[:20]}.")
    return read_answer(typed, question)
