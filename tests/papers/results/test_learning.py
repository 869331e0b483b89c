import random
from dataclasses import replace
from datetime import timedelta

import pymupdf
import pytest
from django.utils import timezone

from papers import api
from papers.api.corrected import corrected_paper
from papers.blueprints.model import Slot
from questionbank import api as bank
from questionbank.base.errors import Refused
from questionbank.models import Question
from tests.papers.marking.students import answers_of, wrong_letter
from tests.papers.results.support import add, csv_of, group_of, marks, right_answers, without_documents
from tests.papers.support import MCQ, blueprint
from tests.support import parcha


def class_of(paper, count, *, miskeyed=None, first_roll=1, hardness=lambda question: 0):
    """Those who know the `miskeyed` question choose an option that is not its key."""
    chance, key, rows = random.Random(first_roll), api.key_for(paper), []
    for roll in range(first_roll, first_roll + count):
        own = key.sets["AB"[roll % 2]]
        answers = answers_of(own, chance.gauss(0.4, 1.2), chance, hardness)
        for label, question in own.questions.items():
            if miskeyed and question.id == miskeyed.id:
                true = question.printed_letter(miskeyed.bank_letters[wrong_letter(miskeyed)])
                answers[label] = {question.key: true, true: question.key}.get(answers[label], answers[label])
        rows.append((roll, "AB"[roll % 2], answers))
    return csv_of(rows)


def question_at(paper, label):
    return api.key_for(paper).sets["A"].questions[label]


def test_a_suspect_key_goes_to_review_once_on_the_word_of_all_groups(paper, sitting, reviewer):
    seventh = question_at(paper, "7")
    other = api.start_sitting(paper, group_of(paper.owner, "101-129"), paper.owner)
    add(sitting, class_of(paper, 29, miskeyed=seventh))
    assert not api.Results(sitting).suspects
    add(other, class_of(paper, 29, miskeyed=seventh, first_roll=101))
    assert [one.suspect_key for one in api.Results(sitting).suspects.values()] == [wrong_letter(seventh)]
    question = Question.objects.get(status="FLAGGED")
    finding = question.findings.get(code="REPORTED").message
    assert str(question.pk) == seventh.id and f"option {seventh.bank_letters[wrong_letter(seventh)]}," in finding
    bank.accept(reviewer, question.pk, seen=None)
    add(sitting, class_of(paper, 2, miskeyed=seventh, first_roll=50))
    assert not Question.objects.filter(status="FLAGGED").exists()


def test_the_bank_learns_nothing_until_the_day_of_the_exam(paper, sitting):
    paper.exam_date = timezone.localdate() + timedelta(days=1)
    add(sitting, class_of(paper, 60, miskeyed=question_at(paper, "7")))
    assert not Question.objects.filter(events__action__in=["measured", "sent to review"]).exists()
    paper.exam_date = timezone.localdate()
    api.learn_from(sitting)
    assert Question.objects.filter(status="FLAGGED").count() == 1


def test_a_changed_key_scores_every_set_again_and_a_corrected_scheme_follows(paper, sitting):
    first, second = question_at(paper, "1"), question_at(paper, "2")
    add(sitting, csv_of([("1", "A", right_answers(paper)), ("2", "B", right_answers(paper, "B"))]))
    with without_documents():
        api.change_key(paper, paper.owner, first.id, [wrong_letter(first)], seen=first.key)
        assert marks(sitting) == {"1": 18.75, "2": 18.75}
        with pytest.raises(Refused, match="Someone has changed this key"):
            api.change_key(paper, paper.owner, first.id, "ABCD", seen=first.key)
        parcha("results", "key", paper.pk, "2", "drop")
    both = sorted([first.key, wrong_letter(first)])
    api.change_key(paper, paper.owner, first.id, both)
    assert (marks(sitting), api.Results(sitting).out_of) == ({"1": 19, "2": 19}, 29)
    assert [change.text for change in paper.key_changes.all()][1] == "Set A Q2 is dropped."
    scheme = paper.approval.files.get(kind="corrected_key", name__endswith=".pdf")
    words = " ".join(pymupdf.open(stream=bank.file_bytes(scheme.asset_id))[0].get_text().split())
    assert f"Set A Q1: accept {both[0]} or {both[1]}." in words and "has been dropped" in words
    assert {str(pk) for pk in Question.objects.filter(status="FLAGGED").values_list("pk", flat=True)} == {
        first.id,
        second.id,
    }

    with without_documents():
        api.change_key(paper, paper.owner, first.id, [first.key])
        api.change_key(paper, paper.owner, second.id, [second.key])
    assert corrected_paper(paper)[1] == [] and not paper.approval.files.filter(kind="corrected_key").exists()


def test_a_scheme_corrected_from_the_bank_is_what_students_are_scored_by(paper, sitting):
    first = question_at(paper, "1")
    add(sitting, csv_of([("1", "A", {"1": wrong_letter(first)})]))
    question = Question.objects.get(pk=first.id)
    bank.revise_question(
        None, question.pk, seen=None, content=replace(question.content, key=first.bank_letters[wrong_letter(first)])
    )
    assert marks(sitting) == {"1": -0.25}
    with without_documents():
        api.issue_corrected_scheme(paper)
    assert marks(sitting) == {"1": 1}


def test_measured_difficulty_replaces_a_tag_unless_a_person_chose_it_and_the_builder_uses_it(paper, sitting, reviewer):
    ids = [question_at(paper, str(number)).id for number in range(1, 21)]
    hardness = dict.fromkeys(ids[:6], 2.5) | dict.fromkeys(ids[6:12], -2.5)
    Question.objects.filter(pk__in=ids).update(difficulty="medium")
    bank.revise_question(reviewer, int(ids[0]), seen=None, tags={"difficulty": "easy"})

    def tags(some):
        return [Question.objects.get(pk=id).difficulty for id in some]

    add(sitting, class_of(paper, 20, hardness=lambda question: hardness.get(question.id, 0)))
    assert set(tags(ids[1:])) == {"medium"}
    add(sitting, class_of(paper, 60, first_roll=21, hardness=lambda question: hardness.get(question.id, 0)))
    assert tags(ids[:12]) == ["easy", *["hard"] * 5, *["easy"] * 6]
    assert not sitting.measurements.filter(version__question=question_at(paper, "21").id).exists()
    pattern = blueprint(Slot(MCQ, 1, 30, 30))
    chosen = api.build_paper(pattern, owner=None, bank_only=True, seed=1).revision.content.items()
    assert {item.candidate.difficulty for item in chosen if item.id in ids[1:6]} == {"hard"}
