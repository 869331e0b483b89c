from datetime import timedelta

import pytest
from django.utils import timezone

from questionbank import api as bank
from questionbank.api.questions.decisions import add_finding
from questionbank.content.draft import Content, Draft, Format
from questionbank.models import Batch, Finding, Question, User
from review import api
from review.api.spot_checks import ErrorRate
from review.differences import differences
from review.models import Claim
from review.sampling import likely_range
from tests.forms import filled
from tests.support import mcq, store

STEMS = ["Which bee lays the eggs of a hive?", "What is royal jelly first fed to?", "How many wings has a drone?"]
BEES = ("Queen", "Drone", "Worker", "Scout")


@pytest.fixture
def client(client, reviewer):
    client.force_login(reviewer)
    return client


@pytest.fixture
def flagged(db):
    return store(*(mcq(stem, confidence=0.5) for stem in STEMS))


def press(client, page, action, **changes):
    return client.post(page.context["url"], filled(page, action=action, **changes), follow=True)


def shown(page):
    return page.context["question"].pk


def fresh(question):
    return Question.objects.get(pk=question.pk)


def test_two_reviewers_get_different_questions_until_a_claim_lapses(flagged, reviewer):
    second = User.objects.create_user("second", is_reviewer=True)
    assert [api.next_question(api.Queue(user)) for user in (reviewer, second)] == [q.pk for q in flagged[:2]]
    Claim.objects.filter(user=reviewer).update(until=timezone.now() - timedelta(seconds=1))
    assert api.next_question(api.Queue(second)) == flagged[0].pk


def test_a_teacher_is_handed_only_their_own_uploads(flagged, teacher):
    [own] = store(mcq("Which month do bees swarm in?", confidence=0.5), actor=teacher)
    assert list(api.Queue(teacher).questions()) == [own]


def test_a_skipped_question_comes_last_with_what_was_typed(client, flagged):
    page = press(client, client.get("/review/next/", follow=True), "skip", text="Half-mended wording")
    page = press(client, press(client, page, "accept"), "accept")
    assert shown(page) == flagged[0].pk and "Half-mended wording" in page.text
    assert fresh(flagged[0]).content.text == STEMS[0]
    assert "All checked" in press(client, page, "accept").text
    assert fresh(flagged[0]).content.text == "Half-mended wording"


def test_undo_goes_back_one_decision_at_a_time(client, flagged):
    page = press(client, press(client, client.get("/review/next/", follow=True), "accept"), "reject:Off topic")
    for question in (flagged[1], flagged[0]):
        page = press(client, page, "undo")
        assert shown(page) == question.pk and fresh(question).status == "FLAGGED"
    assert "nothing to undo" in press(client, page, "undo").text


def test_the_second_reviewer_gets_a_conflict_and_keeps_their_text(client, flagged):
    page = client.get(f"/review/{flagged[0].pk}/")
    bank.reject(None, flagged[0].pk, seen=1, reason="No")
    conflict = press(client, page, "accept", text="My careful rewording")
    assert conflict.status_code == 409 and "My careful rewording" in conflict.text and STEMS[0] in conflict.text


def test_counts_follow_the_filters(client, flagged):
    store(mcq("Which month do bees swarm in?", key=None), mcq("Which is twice?", "aabc"), exam="SPSC")
    page = client.get(f"/review/?exam={bank.find_exam('SPSC').pk}").context
    assert [count for *_, count in page["tabs"]] == [1, 1, 0]
    assert [(code, count) for code, _, count in page["flags"]] == [("QUALITY_ISSUE", 1)]
    assert client.get("/review/?flag=LOW_CONFIDENCE").context["page"].paginator.count == 3
    assert client.get("/review/?date=2001-01-01").context["page"].paginator.count == 0


def test_a_merge_keeps_both_sources_and_years_and_can_be_undone(client):
    first, second = store(mcq(STEMS[0], BEES, year=2019)) + store(mcq(STEMS[0], BEES, year=2023))
    press(client, client.get(f"/review/{second.pk}/"), "keep-other")
    assert fresh(second).status == "RETIRED" and [place.year for place in first.occurrences.all()] == [2019, 2023]
    assert list(bank.filter_questions(Question.objects.all(), {"year": 2023})) == [first]
    press(client, client.get(f"/review/{first.pk}/"), "undo")
    assert fresh(second).rejection_reason == "DUPLICATE_QUESTION" and second.occurrences.count() == 1


def test_keeping_the_newer_of_two_retires_the_older(client):
    first, second = store(mcq(STEMS[0], BEES)) + store(mcq(STEMS[0], BEES))
    press(client, client.get(f"/review/{second.pk}/"), "keep-this")
    assert (fresh(first).status, fresh(second).status) == ("RETIRED", "VALID")


def test_these_differ_is_remembered(client, reviewer):
    first, second = store(mcq(STEMS[0], BEES)) + store(mcq(STEMS[0], BEES))
    press(client, client.get(f"/review/{second.pk}/"), "keep-both")
    for question in (first, second):
        bank.revise_question(reviewer, question.pk, seen=None, tags={"difficulty": "hard"})
    assert fresh(first).status == fresh(second).status == "VALID"


def test_settling_a_key_conflict_corrects_both(client):
    wrong, right = store(mcq(STEMS[0], BEES, key="B")) + store(mcq(STEMS[0], BEES[::-1], key="D"))
    page = client.get(f"/review/{right.pk}/")
    assert "Which answer is right?" in page.text
    press(client, page, "this-is-right")
    assert fresh(wrong).content.answer == fresh(right).content.answer == "Queen"
    assert (fresh(right).status, right.occurrences.count()) == ("VALID", 2)


def test_a_spot_check_measures_how_many_were_wrong(client):
    batch = Batch.objects.create(title="a.pdf", exam=bank.find_exam("PPSC"), subject="Bees", state="done")
    store(*(mcq(stem) for stem in STEMS), batch=batch)
    page = client.post(f"/review/uploads/{batch.pk}/spot-check/", follow=True)
    page = press(client, press(client, page, "accept"), "answer:C")
    assert api.error_rate(batch) == ErrorRate(checked=2, wrong=1, waiting=1)
    press(client, page, "undo")
    assert api.error_rate(batch) == ErrorRate(checked=1, wrong=0, waiting=2)


def test_no_errors_in_a_small_sample_is_not_proof_of_none():
    assert likely_range(0, 20) == pytest.approx((0, 0.161), abs=0.001)


def test_only_the_words_that_differ_are_marked():
    left, right = differences("The HCF of 12 and 18.", "the LCM of 12 and 18?")
    assert [text for text, differs in left + right if differs] == ["HCF", ".", "LCM", "?"]


def test_an_emptied_queue_leads_on_to_one_that_is_not(client, flagged):
    page = client.get("/review/?queue=answers").text
    assert "still has 3" in page and "/review/next/?queue=flagged" in page and "All checked." not in page


def test_low_confidence_is_said_only_when_it_is_the_one_doubt(client, flagged):
    add_finding(flagged[0], "MARKS_UNSURE", "Its marks were not found.", by=Finding.By.READER)
    said = [[f.code for f in client.get(f"/review/{q.pk}/").context["findings"]] for q in flagged[:2]]
    assert said == [["MARKS_UNSURE"], ["LOW_CONFIDENCE"]]


@pytest.mark.parametrize(("before", "after"), [(Format.SHORT, Format.LONG), (Format.CASE_STUDY, Format.CASE_STUDY)])
def test_a_written_answers_length_follows_its_new_marks(client, before, after):
    [question] = store(Draft(Content("Describe how bees make honey.", format=before), confidence=0.5))
    press(client, client.get(f"/review/{question.pk}/"), "save", marks="5")
    assert (fresh(question).marks, fresh(question).format) == (5, after)
