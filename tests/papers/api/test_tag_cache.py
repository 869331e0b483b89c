"""What a process remembers of the bank never outlasts a change to it."""

import random
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from papers import models
from papers.api.pool import tag_cache
from papers.api.pool.candidates import pool_for
from papers.assembly.groups import Group, shuffled
from papers.assembly.paper import Candidate
from questionbank import api as bank
from questionbank.models import BLOCK_SIZE, Exam, Question
from tests.papers.support import MCQ, blueprint, drafts
from tests.support import store

MATHEMATICS = {"exam": "CBSE", "subject": "Mathematics", "grade": 10}


def offered(owner=None):
    return {int(c.id): c for c in pool_for(models.Paper(owner=owner, bank_only=True), blueprint()).candidates}


@pytest.fixture
def question(db):
    """One of a bank that has already been read once."""
    questions = store(*drafts(1), **MATHEMATICS)
    assert set(offered()) == {question.pk for question in questions}
    return questions[3]


def test_a_rejected_question_leaves_the_offer_and_an_undo_returns_it(question):
    change = bank.reject(None, question.pk, seen=None, reason="Wrong")
    assert question.pk not in offered()
    bank.undo(None, change.group)
    assert question.pk in offered()


def test_new_tags_are_seen_at_once(question):
    bank.revise_question(None, question.pk, seen=None, tags={"difficulty": "hard", "labels": ["tricky"]})
    assert (offered()[question.pk].difficulty, offered()[question.pk].labels) == ("hard", ("tricky",))


@pytest.mark.parametrize("tag", ["exams", "subject", "grade"])
def test_a_question_that_is_filed_elsewhere_leaves_the_offer(question, tag):
    elsewhere = {"exams": [Exam.objects.get(name="PPSC")], "subject": "Beekeeping", "grade": 9}
    bank.revise_question(None, question.pk, seen=None, tags={tag: elsewhere[tag]})
    assert question.pk not in offered()


def test_an_audit_is_seen_though_it_changes_no_revision(question):
    Question.objects.filter(pk=question.pk).update(audited_version=question.version)
    assert [pk for pk, candidate in offered().items() if candidate.audited] == [question.pk]


def test_what_one_teacher_was_offered_in_private_is_not_offered_to_the_next(question, teacher, other_teacher):
    [secret] = store(drafts(1, seed=2)[0], **MATHEMATICS, actor=teacher, private=True)
    assert secret.pk in offered(teacher) and secret.pk not in offered(other_teacher) | offered()
    bank.set_viewers({secret.pk: {other_teacher.pk}})
    assert secret.pk not in offered(other_teacher)
    bank.keep_private([secret.pk], until=date(2020, 1, 1))
    assert secret.pk in offered(other_teacher)


def test_only_the_block_that_changed_is_read_again(db, monkeypatch):
    questions = store(*drafts(15), **MATHEMATICS)
    before, read, original = offered(), [], tag_cache._TagCache._read
    monkeypatch.setattr(tag_cache._TagCache, "_read", lambda cache, ids: read.append(ids) or original(cache, ids))
    assert len(before) > 2 * BLOCK_SIZE and offered() == before and not read
    gone = questions[len(questions) // 2].pk
    bank.retire(None, gone, seen=None)
    assert set(before) - set(offered()) == {gone}
    [(first, last)] = read
    assert first <= gone <= last < first + BLOCK_SIZE


def test_a_question_that_was_valid_only_while_its_block_was_read_is_not_kept(question, teacher, monkeypatch):
    original = tag_cache._TagCache._read

    def accepted_meanwhile(cache, ids):
        monkeypatch.undo()
        bank.accept(None, question.pk, seen=None)
        return original(cache, ids)

    bank.report(teacher, question.pk, reason="Odd")
    monkeypatch.setattr(tag_cache._TagCache, "_read", accepted_meanwhile)
    assert question.pk in offered()
    bank.report(teacher, question.pk, reason="Still odd")
    assert question.pk not in offered()


@given(st.lists(st.integers(1, 9), max_size=6), st.randoms())
def test_a_lazy_shuffle_gives_every_member_once_with_its_own_tags(sizes, rng):
    groups = [
        Group(Candidate("", MCQ, 1, f"c{g}", "easy"), [f"{g}-{n}" for n in range(s)]) for g, s in enumerate(sizes)
    ]
    assert sorted(shuffled(groups, rng)) == sorted(candidate for group in groups for candidate in group)


def test_a_lazy_shuffle_can_put_any_member_first():
    groups = [Group(Candidate("", MCQ, 1, "", "easy"), ids) for ids in (["a"], ["b", "c", "d"])]
    assert {next(shuffled(groups, random.Random(seed))).id for seed in range(60)} == set("abcd")


def test_a_new_process_starts_from_what_another_saved_and_still_sees_changes(db, monkeypatch, settings, tmp_path):
    settings.PARCHA_HOME = tmp_path
    monkeypatch.setattr(tag_cache, "WORTH_SAVING", 1)
    tag_cache._cache_for.cache_clear()
    questions = store(*drafts(2), **MATHEMATICS)
    before, read, original = offered(), [], tag_cache._TagCache._read
    monkeypatch.setattr(tag_cache._TagCache, "_read", lambda cache, ids: read.append(ids) or original(cache, ids))
    tag_cache._cache_for.cache_clear()
    assert offered() == before and not read
    bank.retire(None, questions[0].pk, seen=None)
    tag_cache._cache_for.cache_clear()
    assert set(before) - set(offered()) == {questions[0].pk}
