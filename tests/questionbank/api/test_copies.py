"""Copies, conflicts of answers, and the counts that they change."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from questionbank import api
from questionbank.content import markup
from questionbank.content.draft import Content, Draft
from questionbank.extraction import InputFile
from questionbank.models import Asset, Job, Question
from review import api as review
from tests.audits import CHART, SKETCH
from tests.support import as_, mcq, run_jobs, store

pytestmark = pytest.mark.django_db
STEM, OTHER = "Which bee lays the eggs of a hive?", "What is royal jelly first fed to?"
BEES = ("Queen", "Drone", "Worker", "Scout")
HIVE = "The diagram shows a wooden hive standing beside a field of clover. Which bee guards the marked entrance?"


def upload(owner, name, *rows, year=None, shared=True):
    lines = ["question,A,B,C,D,answer,explanation", *(f"{s},{','.join(BEES)},{k},{e}" for s, k, e in rows)]
    file = InputFile(name, "\n".join([*lines, f",,,,,,{' ' * len(name)}"]).encode())
    scope = api.make_scope("PPSC", "Beekeeping", None, year)
    return api.import_now(api.Upload(file, shared=shared), scope, api.Progress(), owner)


def fresh(question):
    return Question.objects.get(pk=question.pk)


def open_codes(question):
    return {finding.code for finding in fresh(question).findings.all() if finding.is_open}


def counts(batch):
    return {state: n for state, n in api.upload_counts(Question.objects.all(), batch).items() if n}


def hive(picture, key="A"):
    shown = markup.picture(picture.sha256) if picture else "[picture]"
    return Draft(
        Content(f"{HIVE}\n{shown}", dict(zip("ABCD", BEES, strict=True)), key, figures=[picture] * bool(picture))
    )


@pytest.mark.parametrize(
    ("picture", "key", "expected"),
    [
        (None, "A", {"FIGURE_MISSING", "POSSIBLE_DUPLICATE"}),
        (None, "C", {"FIGURE_MISSING", "KEY_CONFLICT"}),
        (SKETCH, "A", {"POSSIBLE_DUPLICATE"}),
        (SKETCH, "C", {"KEY_CONFLICT"}),
    ],
)
def test_a_copy_is_found_without_its_picture_or_with_another_crop(picture, key, expected):
    first, second = store(hive(CHART)) + store(hive(picture, key))
    assert open_codes(second) == expected
    assert fresh(first).status == ("VALID" if key == "A" else "FLAGGED")


def test_the_right_answer_goes_to_the_copy_that_has_the_picture(reviewer):
    pictured, bare = map(fresh, store(hive(CHART)) + store(hive(None, "C")))
    api.settle_conflict(reviewer, bare.pk, bare.revision, pictured.pk, pictured.revision, this_is_right=True)
    assert (fresh(pictured).status, fresh(pictured).content.key, fresh(bare).status) == ("VALID", "C", "RETIRED")


def test_only_choosing_settles_a_conflict(teacher, reviewer):
    theirs, own = map(fresh, store(mcq(STEM, BEES)) + store(mcq(STEM, BEES, "B"), actor=teacher))
    with pytest.raises(api.Refused, match="Choose which is right"):
        api.accept(teacher, own.pk, seen=None)
    with pytest.raises(api.Refused, match="Only a reviewer"):
        api.keep_both(teacher, own.pk, own.revision, theirs.pk, theirs.revision)
    api.set_answer(teacher, own.pk, seen=None, key="B")
    api.accept(reviewer, theirs.pk, seen=None, tags={"difficulty": "hard"})
    assert fresh(own).status == fresh(theirs).status == "FLAGGED"


def test_both_sides_of_a_conflict_go_to_one_reviewer(reviewer, other_reviewer):
    first, _, third = store(mcq(STEM, BEES), mcq(STEM, BEES, "B"), mcq(OTHER, confidence=0.5))
    assert [review.next_question(review.Queue(user)) for user in (reviewer, other_reviewer)] == [first.pk, third.pk]


def test_accepting_many_leaves_a_rejection_standing(reviewer, other_reviewer):
    wrong, sound = store(mcq(STEM, confidence=0.5), mcq(OTHER, confidence=0.5))
    api.reject(other_reviewer, wrong.pk, seen=None, reason="Two answers fit")
    result = api.decide_many(reviewer, "accept", [wrong.pk, sound.pk])
    assert (fresh(wrong).status, fresh(sound).status) == ("REJECTED", "VALID")
    assert "Two answers fit" in result.exceptions[0][1]


def test_an_exact_copy_needs_nobody_and_gives_its_source_and_explanation(teacher, reviewer):
    original = upload(reviewer, "old.csv", (STEM, "A", ""), year=2019).questions.get()
    batch = upload(teacher, "newer.csv", (STEM, "A", "Only she mates."), (OTHER, "", ""), year=2023)
    assert counts(batch) == {"copy": 1, "unanswered": 1}
    assert not review.Queue(reviewer, "rejected").questions().exists()
    assert fresh(original).content.answer_text == "Only she mates."
    assert list(api.filter_questions(Question.objects.all(), {"year": 2023, "status": "VALID"})) == [original]
    assert "newer.csv" in as_(reviewer).get(f"/bank/{original.pk}/").text
    page = as_(teacher).get(f"/uploads/{batch.pk}/").text
    assert "Already in the bank" in page and "Needs an answer" in page


def test_a_private_copy_adds_nothing_to_a_shared_question(teacher, reviewer):
    original = upload(reviewer, "old.csv", (STEM, "A", "")).questions.get()
    upload(teacher, "tomorrow.csv", (STEM, "A", "Only she mates."), year=2031, shared=False)
    assert fresh(original).content.answer_text == ""
    assert "tomorrow" not in as_(reviewer).get(f"/bank/{original.pk}/").text
    assert not api.filter_questions(api.questions_visible_to(reviewer), {"year": 2031}).exists()


def test_undoing_an_upload_leaves_one_of_its_copies_ready(reviewer):
    first, second, third = (upload(reviewer, name, (STEM, "A", "")) for name in ("a.csv", "bb.csv", "ccc.csv"))
    api.undo_import(reviewer, first)
    assert [counts(batch) for batch in (first, second, third)] == [{"retired": 1}, {"valid": 1}, {"copy": 1}]


def test_a_merge_keeps_the_only_explanation_and_the_counts(reviewer):
    old = upload(reviewer, "old.csv", (STEM, "A", ""))
    new = upload(reviewer, "newer.csv", ("In a hive which bee lays eggs?", "A", "Only she mates."))
    kept, dropped = old.questions.get(), new.questions.get()
    api.keep_one(reviewer, dropped.pk, dropped.revision, kept.pk, kept.revision, keep_this=False)
    assert fresh(kept).content.answer_text == "Only she mates."
    assert counts(old) == counts(new) == {"valid": 1} and review.done_today(reviewer) == 1
    api.undo_import(reviewer, new)
    assert (counts(old), counts(new)) == ({"valid": 1}, {})


def test_an_explanation_that_names_a_letter_stays_with_its_own_order(reviewer):
    copy = mcq(STEM, BEES[::-1], "D")
    kept, dropped = store(mcq(STEM, BEES)) + store(Draft(replace(copy.content, answer_text="Hence D.")))
    api.keep_one(reviewer, dropped.pk, dropped.revision, kept.pk, kept.revision, keep_this=False)
    assert (fresh(kept).content.key, fresh(kept).content.answer_text) == ("A", "")


def test_export_takes_the_ticks_and_leaves_out_what_is_not_ready(reviewer):
    ticked, _, keyless = store(mcq(STEM), mcq(OTHER), mcq("How many wings has a drone?", key=None))
    client = as_(reviewer)

    def exported(ticks, more=""):
        url = client.post("/bank/export/", {"filters": "", "question": ticks}).url + more
        text = client.post(url, {"format": "jsonl"}).getvalue().decode()
        return [word in text for word in ("eggs", "jelly", "wings")]

    assert exported([]) == [True, True, False]
    assert exported([ticked.pk, keyless.pk]) == [True, False, False]
    assert exported([ticked.pk, keyless.pk], "&unready=on") == [True, False, True]


def test_labels_are_split_searched_and_filtered(reviewer):
    tagged, _ = store(mcq(STEM, chapter="Queens"), mcq(OTHER))
    client, fields = as_(reviewer), {"bulk-action": "tag", "bulk-add_labels": "Olympiad, اہم", "confirmed": 1}
    client.post("/bank/bulk/", {"question": tagged.pk, **fields})
    assert fresh(tagged).labels == ["Olympiad", "اہم"]
    for query in ({"q": "olympiad"}, {"label": "olympiad"}, {"label": "اہم"}):
        assert list(client.get("/bank/", query).context["page"]) == [tagged]
    assert b"eggs" in client.post("/bank/export/?label=olympiad", {"format": "jsonl"}).getvalue()
    assert '<option value="Queens">' in client.get("/bank/").text


@pytest.mark.parametrize(
    ("typed", "slip"),
    [("1 B, 2 X, 3 C", "2 X"), ("1 B 2 Z 3 C", "2 Z"), ("1-B\n2-?\n3-C", "2-?"), ("1 B, two C, 3 C", "two C")],
)
def test_a_slip_in_a_typed_key_is_named_and_the_rest_are_taken(reviewer, typed, slip):
    batch = upload(reviewer, "a.csv", (STEM, "", ""), (OTHER, "", ""), ("How many wings has a drone?", "", ""))
    page = as_(reviewer).post(reverse("uploads:keys", args=[batch.pk]), {"typed": typed})
    assert [q.content.key for q in batch.questions.order_by("pk")] == ["B", None, "C"] and slip in page.text


def test_a_large_export_is_a_job_whose_file_goes_after_a_day(reviewer, teacher, monkeypatch):
    monkeypatch.setattr(api, "EXPORTED_AT_ONCE", 1)
    store(mcq(STEM), mcq(OTHER))
    client = as_(reviewer)
    url = client.post("/bank/export/", {"format": "jsonl"}).url
    run_jobs()
    assert client.get(f"{url}?download").getvalue().count(b"question_text") == 2
    assert as_(teacher).get(f"{url}?download").status_code == 404
    Job.objects.update(seen_at=timezone.now() - timedelta(days=2))
    api.prune_exports()
    assert not Asset.objects.exists()
