"""An approved paper, and work for it."""

from contextlib import contextmanager
from functools import cache
from unittest import mock

import numpy as np

from papers import api, models
from papers.blueprints.model import Slot
from papers.marking.tables import students_typed
from tests.papers.marking import sheets
from tests.papers.support import LONG, MCQ, blueprint, drafts
from tests.support import store

PATTERN = blueprint(Slot(MCQ, 1, 20, 20), Slot(LONG, 5, 2, 2, 1), negative_marks=0.25, exam_type="Mock")


@contextmanager
def without_documents():
    """Word and Typst take seconds, and these tests are not about the question paper."""
    with mock.patch("papers.rendering.files._written", return_value=[]):
        yield


def approved_paper(owner, pattern=PATTERN, sets=2, printing=None, **details):
    paper = api.build_paper(pattern, owner=owner, bank_only=True, seed=1, **details)
    api.set_printing(paper, owner, seen=None, sets=sets, **printing or {})
    with without_documents():
        api.approve(paper, owner)
    return models.Paper.objects.get(pk=paper.pk)


def fill_bank():
    store(*drafts(formats=(MCQ, LONG)), exam="CBSE", subject="Mathematics", grade=10)


def group_of(teacher, students="1 Asha\n2 Bilal\n3 Chand", name="10 A"):
    return api.save_group(None, name, students_typed(students), [teacher])


def add(sitting, *files, replaces=False):
    """A file is its bytes, or the text of a CSV."""
    intake = api.Intake(api.new_upload(sitting, sitting.paper.owner, ["files"], replaces))
    for number, file in enumerate(files, 1):
        intake.take(f"file{number}", file.encode() if isinstance(file, str) else file)
    intake.finish()
    return intake


def csv_of(rows):
    """Each row is a roll, a set and answers by label."""
    labels = list(dict.fromkeys(label for _, _, answers in rows for label in answers))
    lines = [[roll, name, *(answers.get(label) or "" for label in labels)] for roll, name, answers in rows]
    return "\n".join(",".join(map(str, line)) for line in [["roll", "set", *labels], *lines])


def right_answers(paper, set_name="A"):
    questions = api.key_for(paper).sets[set_name].questions
    return {label: question.key for label, question in questions.items() if question.has_options}


@cache
def _blank(paper):
    return sheets.printed(api.bubble_sheets(paper))


def filled_sheet(paper, roll, set_name, answers, seed=1):
    student = sheets.Student(_blank(paper), api.stored_sheet(paper), np.random.default_rng(seed))
    return student.writes(roll, set_name, {int(label): letter for label, letter in answers.items()})


def picture(student):
    return sheets.jpeg(student.picture[::2, ::2])


def marks(sitting):
    return {score.work.roll: score.marks for score in api.Results(sitting).scores}
