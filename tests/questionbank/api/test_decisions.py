from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from questionbank import api
from questionbank.api.browsing.full_text import search
from questionbank.models import Link, Question
from tests.support import mcq, run_jobs, store

QUEEN = "Which bee of a hive lays all of its eggs?"
BEES = ("Queen", "Drone", "Worker", "Scout")


def fresh(question):
    return Question.objects.get(pk=question.pk)


def doubtful(text=QUEEN, **options):
    return mcq(text, BEES, confidence=0.5, **options)


def test_a_fix_is_a_new_version_and_the_original_stays(reviewer):
    [question] = store(doubtful())
    api.accept(reviewer, question.pk, seen=1, content=replace(question.content, text=f"{QUEEN} Choose one."))
    now, event = fresh(question), question.events.get()
    assert (now.status, now.version.number, now.version.author) == ("VALID", 2, reviewer)
    assert now.versions.get(number=1).content.text == QUEEN
    assert (event.actor, event.before["status"], event.after["status"]) == (reviewer, "FLAGGED", "VALID")


def test_an_incomplete_question_cannot_be_accepted(reviewer):
    [question] = store(mcq(QUEEN, BEES, key=None))
    with pytest.raises(api.Refused, match="not complete"):
        api.accept(reviewer, question.pk, seen=1)
    assert fresh(question).status_label == "Needs an answer" and not question.events.exists()


def test_a_dismissed_doubt_does_not_return_with_the_next_edit(reviewer):
    [question] = store(doubtful())
    api.accept(reviewer, question.pk, seen=1)
    api.revise_question(reviewer, question.pk, seen=2, content=replace(question.content, answer_text="Only she can."))
    assert fresh(question).status == "VALID"


def test_a_fault_that_the_fix_itself_brings_is_not_accepted_unseen(reviewer):
    [question] = store(doubtful())
    twins = replace(question.content, options={**question.content.options, "D": "Drone"})
    api.accept(reviewer, question.pk, seen=1, content=twins)
    assert [f.code for f in question.findings.filter(dismissed=False, level="warning")] == ["QUALITY_ISSUE"]


def test_giving_a_missing_answer_leaves_other_doubts_open(reviewer):
    sound, unsure = store(mcq(QUEEN, BEES, key=None), doubtful("Which bee has no sting at all?", key=None))
    for question in (sound, unsure):
        api.set_answer(reviewer, question.pk, seen=1, key="B")
    assert [(fresh(q).status, fresh(q).content.key) for q in (sound, unsure)] == [("VALID", "B"), ("FLAGGED", "B")]


def test_a_stale_decision_is_a_conflict(reviewer):
    [question] = store(doubtful())
    api.reject(reviewer, question.pk, seen=1, reason="Not on the course")
    with pytest.raises(api.Conflict):
        api.accept(reviewer, question.pk, seen=1)
    assert fresh(question).rejection_reason == "REJECTED_BY_REVIEWER"


def test_a_teacher_changes_only_their_own_but_may_report_any(teacher, other_teacher):
    [question] = store(mcq(QUEEN, BEES), actor=other_teacher)
    with pytest.raises(api.Refused):
        api.retire(teacher, question.pk, seen=1)
    api.report(teacher, question.pk, reason="The key looks wrong")
    assert fresh(question).status == "FLAGGED"


def test_undo_restores_content_tags_and_findings_as_a_new_version(reviewer):
    [question] = store(doubtful())
    content = replace(question.content, text="Which insect of a colony is its mother?")
    change = api.accept(reviewer, question.pk, seen=1, content=content, tags={"difficulty": "hard"})
    api.undo(reviewer, change.group)
    now = fresh(question)
    assert (now.status, now.content, now.version.number) == ("FLAGGED", question.content, 3)
    assert (now.difficulty, now.estimated) == (question.difficulty, question.estimated)
    assert list(search(Question.objects.all(), "eggs")) == [now]


def test_undo_is_refused_once_someone_has_built_on_the_change(reviewer, teacher):
    [question] = store(doubtful())
    change = api.accept(reviewer, question.pk, seen=1)
    api.report(teacher, question.pk, reason="Typo")
    with pytest.raises(api.Refused, match="changed since"):
        api.undo(reviewer, change.group)


def test_rejecting_one_side_of_a_key_conflict_frees_the_other_and_undo_flags_both(reviewer):
    first, second = store(mcq(QUEEN, BEES, key="A")) + store(mcq(QUEEN, BEES, key="B"))
    change = api.reject(reviewer, second.pk, seen=second.revision, reason="Wrong key")
    assert fresh(first).status == "VALID"
    api.undo(reviewer, change.group)
    assert fresh(first).status == fresh(second).status == "FLAGGED"


def test_a_bulk_accept_reports_its_exceptions_and_undoes_together(reviewer):
    questions = store(
        doubtful(), doubtful("Which bee has no sting at all?"), mcq("What do bees make wax for?", key=None)
    )
    result = api.decide_many(reviewer, "accept", [question.pk for question in questions])
    assert (result.done, [pk for pk, _ in result.exceptions]) == (2, [questions[2].pk])
    api.undo(reviewer, result.group)
    assert [fresh(question).status for question in questions] == ["FLAGGED", "FLAGGED", "REJECTED"]


def test_a_bulk_job_that_runs_twice_changes_each_question_once(reviewer):
    [question] = store(doubtful())
    job = api.start_deciding_many(reviewer, "tag", [question.pk], "", {"add_labels": ["week 1"]})
    run_jobs()
    type(job).objects.update(state="queued")
    run_jobs()
    assert fresh(question).labels == ["week 1"] and question.events.count() == 1


def test_an_answer_that_changes_with_time_returns_to_review_each_period(reviewer):
    [question] = store(mcq("Who is the current Prime Minister of the country?", BEES))
    for _ in range(2):
        assert api.recheck_dated_questions() == 0
        Question.objects.update(as_of=timezone.localdate() - timedelta(days=181))
        assert api.recheck_dated_questions() == 1 and fresh(question).status == "FLAGGED"
        api.accept(reviewer, question.pk, seen=None)


def test_a_private_question_is_seen_by_its_viewers_until_its_day_has_passed(teacher, other_teacher, reviewer, admin):
    [question] = store(mcq(QUEEN, BEES), actor=teacher, private=True)

    def seen_by():
        return [api.questions_visible_to(user).exists() for user in (teacher, other_teacher, reviewer, admin)]

    api.keep_private([question.pk], until=timezone.localdate())
    api.set_viewers({question.pk: {other_teacher.pk}})
    assert seen_by() == [True, True, False, True]
    api.keep_private([question.pk], until=timezone.localdate() - timedelta(days=1))
    assert all(seen_by())


def test_an_event_holds_the_findings_places_exams_and_links_as_they_were(reviewer):
    question, other = store(mcq("Which bee guards the door?", confidence=0.5), mcq("How heavy is a full comb?"))
    regions = [{"page": 2, "bbox": [1.5, 2, 3, 4]}]
    question.occurrences.update(page=2, regions=regions)
    Link.objects.create(kind=Link.Kind.DIFFERENT, first=other, second=question)
    names = ("by", "code", "level", "message", "field", "other_id", "similarity", "dismissed")
    before = list(question.findings.values(*names))
    api.accept(reviewer, question.pk, seen=None)
    event = question.events.get()
    assert event.before["findings"] == before != event.after["findings"] == list(question.findings.values(*names))
    assert event.before["occurrences"] == [{"id": question.occurrences.get().pk, "page": 2, "regions": regions}]
    assert (event.before["exams"], event.before["differs"]) == ([question.exams.get().pk], [[other.pk, question.pk]])
