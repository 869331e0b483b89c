"""A chapter, a subject or an exam is renamed, and everything that named it goes on working."""

import pytest
from django.core.exceptions import ValidationError

from papers import api, models
from papers.api.pool.candidates import pool_for
from papers.blueprints.model import Blueprint, Section, Slot
from questionbank import api as bank
from questionbank.content.draft import Format
from questionbank.models import Chapter, Question, Subject
from tests.support import as_, mcq, store

pytestmark = pytest.mark.django_db
SECTIONS = (Section("A", "Choices", (Slot(Format.MCQ, count=1, marks=1, attempt=1),)),)
PATTERN = Blueprint("Mathematics", 1, SECTIONS, grade=10, scope={"Probability": ("ALL_TOPICS",)})


def rename(row, name):
    row.name = name
    row.save()


def rename_everything():
    rename(Chapter.objects.get(name="Probability", syllabus__grade=10, syllabus__is_current=True), "Chance")
    rename(bank.find_subject("Mathematics"), "Ganit")
    rename(bank.find_exam("CBSE"), "Central Board")


@pytest.fixture
def question():
    draft = mcq("Which of these can no event have as its likelihood?", chapter="Probability")
    return store(draft, exam="CBSE", subject="Mathematics", grade=10)[0]


def test_a_saved_pattern_and_a_draft_still_find_their_questions(question, teacher):
    draft = api.build_paper(PATTERN, owner=teacher, bank_only=True)
    rename_everything()
    assert Question.objects.get(pk=question.pk).chapter == "Chance"
    assert [c.id for c in pool_for(draft, draft.revision.content.blueprint).grouped] == [str(question.pk)]
    assert [i.id for i in api.build_paper(PATTERN, owner=None, bank_only=True).revision.content.items()] == [
        str(question.pk)
    ]


def test_a_preset_opens_under_the_new_names_and_its_generators_write(teacher):
    rename_everything()
    form = as_(teacher).get("/papers/pattern/?preset=unit").context["form"]
    assert (form["exam"].value(), form["subject"].value()) == ("Central Board", "Ganit")
    assert [item.candidate.chapter for item in api.build_paper(PATTERN, owner=None).revision.content.items()] == [
        "Chance"
    ]


def test_a_draft_is_still_moderated(question, teacher, other_teacher):
    models.Moderation.objects.create(subject=question.subject).moderators.add(other_teacher)
    draft = api.build_paper(PATTERN, owner=teacher, bank_only=True)
    rename_everything()
    assert list(api.moderators_of(draft)) == [other_teacher]


def test_an_undo_does_not_bring_the_old_name_back(question, reviewer):
    change = bank.revise_question(reviewer, question.pk, seen=None, tags={"year": 2020})
    rename_everything()
    assert bank.undo(reviewer, change.group)[0].chapter == "Chance"


def test_nothing_else_can_take_a_former_name():
    rename_everything()
    with pytest.raises(ValidationError, match="Ganit"):
        Subject(name="Mathematics").full_clean()
