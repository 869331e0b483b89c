"""Reading an upload again. Most tests import it with a damaged reading first, as an earlier reader might have."""

import json
from copy import deepcopy
from dataclasses import replace
from functools import cache

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from papers.models import Paper, PinnedVersion
from questionbank import api, extraction
from questionbank.api.imports import batches, rereading
from questionbank.api.jobs import Cancelled
from questionbank.api.questions.changes import recording
from questionbank.content import markup
from questionbank.content.draft import Check, Content, Draft, Reading, Region
from questionbank.extraction import Hint, HintKind, InputFile, KeyEntry
from questionbank.models import Batch, Event, Job, Link, Question
from review import api as review
from tests.audits import CHART
from tests.papers_in_pdf import maths_paper
from tests.support import parcha, run_jobs

SHEET = maths_paper()
PAPER = InputFile("test.pdf", SHEET.bytes())
NUMBERS = [str(number) for number in range(1, 11)]


@cache
def _reading():
    return extraction.extract(PAPER)


def right():
    return deepcopy(_reading())


def run_together(reading, index):
    """The draft at `index` takes in the next one."""
    first, second = reading.drafts[index], reading.drafts.pop(index + 1)
    first.content.text += f"\n{second.origin.number}. {second.content.text}"
    first.origin.regions += second.origin.regions
    return reading


def damaged():
    """2 has a word wrong, 4 is missed, 8 and 9 are one, and the heading is a question."""
    reading = run_together(right(), 7)
    reading.drafts[1].content.text = reading.drafts[1].content.text.replace("numbers", "nurnbers")
    del reading.drafts[3]
    heading = replace(reading.drafts[0].origin, number="0", regions=[Region(1, (70, 20, 300, 40))])
    reading.drafts.insert(0, Draft(Content("Class X Mathematics: Unit Test"), heading))
    return reading


@pytest.fixture
def reads(monkeypatch):
    """Sets what the reader makes of the paper from now on. Returns the hints that each reading was given."""
    given = []

    def set_reading(reading):
        def read(upload, progress, hints=()):
            given.append(list(hints))
            return deepcopy(reading)

        monkeypatch.setattr(batches, "read_upload", read)
        monkeypatch.setattr(rereading, "read_upload", read)
        return given

    return set_reading


def uploaded(owner, file=PAPER, answers=None):
    batch = api.start_import(api.Upload(file, answers), api.make_scope("CBSE", "Mathematics", 10), owner)
    run_jobs()
    return Batch.objects.get(pk=batch.pk)


@pytest.fixture
def batch(teacher, reads, client):
    reads(damaged())
    batch = uploaded(teacher)
    reads(right())
    client.force_login(teacher)
    return batch


def again(batch):
    api.start_reading_again(batch.owner, batch)
    run_jobs()
    batch.refresh_from_db()
    assert (batch.job.state, batch.job.error) == ("done", "")
    return batch.last_reread["summary"]


def by_number(batch):
    places = batch.occurrences.exclude(question__status="RETIRED").order_by("position")
    assert len({place.number for place in places}) == len(places)
    return {place.number: place.question for place in places}


def test_untouched_questions_are_replaced_in_place_and_a_second_reading_changes_nothing(batch):
    before = by_number(batch)
    assert again(batch) == "Read again: 10 questions, 2 new, 2 changed, 1 no longer found."
    after = by_number(batch)
    assert list(after) == NUMBERS and [q.content for q in after.values()] == [d.content for d in right().drafts]
    assert after["2"].pk == before["2"].pk and after["1"].revision == before["1"].revision
    assert not Question.objects.filter(findings__code__contains="DUPLICATE").exclude(status="RETIRED").exists()
    events = Event.objects.count()
    assert again(batch) == "Read again: 10 questions, none changed."
    assert (Event.objects.count(), Question.objects.count()) == (events, 11)


def edit(user, question):
    content = replace(question.content, text="Pick the one that cannot be written as a fraction.")
    api.revise_question(user, question.pk, seen=None, content=content)


def use_in_a_paper(user, question):
    paper = Paper.objects.create(owner=user)
    revision = paper.revisions.create(number=1, attempt=1, data={})
    PinnedVersion.objects.create(revision=revision, question=question, version=question.version)


@pytest.mark.parametrize(
    "work",
    [
        edit,
        use_in_a_paper,
        lambda user, question: api.accept(user, question.pk, seen=None),
        lambda user, question: api.reject(user, question.pk, seen=None, reason="Not in the syllabus"),
        lambda user, question: api.retire(user, question.pk, seen=None),
        lambda user, question: api.decide_many(user, "tag", [question.pk], tags={"difficulty": "hard"}),
    ],
    ids=["edited", "used", "accepted", "rejected", "retired", "tagged"],
)
def test_what_a_person_worked_on_stays_and_gains_no_twin(batch, teacher, work):
    work(teacher, question := by_number(batch)["2"])
    left = Question.objects.filter(pk=question.pk).values().get()
    for _ in range(2):
        summary = again(batch)
        assert Question.objects.filter(pk=question.pk).values().get() == left
        assert batch.occurrences.filter(number="2").count() == 1
    assert ("1 kept as you left it" in summary) == (left["status"] != "RETIRED")


def test_a_decision_that_was_undone_holds_nothing_back(batch, teacher):
    api.undo(teacher, api.accept(teacher, by_number(batch)["2"].pk, seen=None).group)
    again(batch)
    assert "numbers" in by_number(batch)["2"].content.text


def test_what_parcha_itself_did_to_a_question_holds_nothing_back(batch):
    with recording(None, "checked again") as change:
        change.take(by_number(batch)["2"].pk)
    again(batch)
    assert "numbers" in by_number(batch)["2"].content.text


def test_a_decision_made_while_it_is_being_read_stands(batch, teacher):
    def progress(done, total, message=""):
        if done == 1 and "Comparing" in message:
            edit(teacher, by_number(batch)["2"])

    rereading.read_again(progress, **api.start_reading_again(teacher, batch).arguments)
    assert by_number(batch)["2"].content.text.startswith("Pick the one")


def test_a_question_added_by_hand_is_not_added_again(batch, teacher):
    added = review.add_missed(teacher, batch, right().drafts[3].origin.regions[0])
    assert "1 new" in again(batch) and by_number(batch)["4"].pk == added.pk


def test_rejecting_a_run_together_block_does_not_reject_the_questions_in_it(batch, teacher):
    api.reject(teacher, by_number(batch)["8"].pk, seen=None, reason="Two questions")
    again(batch)
    texts = [question.content.text for question in batch.questions.filter(status__in=["VALID", "FLAGGED"])]
    assert all(draft.content.text in texts for draft in right().drafts[7:9])


def test_a_worse_reading_loses_nothing_and_a_better_one_brings_back_the_same_questions(batch, teacher, reads):
    again(batch)
    good = by_number(batch)
    api.accept(teacher, good["8"].pk, seen=None)
    reads(run_together(right(), 7))
    again(batch)
    assert by_number(batch)["9"].pk == good["9"].pk
    reads(Reading())
    assert again(batch) == "Read again: 1 question, 9 no longer found, 1 kept as you left it."
    reads(right())
    again(batch)
    assert by_number(batch) == good and [q.status for q in by_number(batch).values()].count("REJECTED") == 1


def test_links_follow_the_new_reading(batch, reads):
    either = right()
    either.drafts[8].origin = replace(either.drafts[8].origin, number="8", alternative=1)
    for reading, links in ((either, 1), (right(), 0)):
        reads(reading)
        again(batch)
        assert Link.objects.filter(kind="or").count() == links


def add_key(client, batch, typed):
    return client.post(f"/uploads/{batch.pk}/answers/", {"typed": typed}).context["result"]["group"]


def without_keys(reading):
    for draft in reading.drafts:
        draft.content.key = None
    return reading


@pytest.mark.parametrize("is_kept", [True, False], ids=["now", "by release 0.1.0"])
def test_a_key_that_was_added_later_survives(client, teacher, reads, is_kept):
    reads(without_keys(damaged()))
    client.force_login(teacher)
    add_key(client, batch := uploaded(teacher), "2 C, 3 A, 4 D")
    client.post(f"/bank/undo/{add_key(client, batch, '5 B')}/")
    if not is_kept:
        batch.sources.exclude(role="questions").delete()
    reads(without_keys(right()))
    again(batch)
    after = by_number(batch)
    assert [after[number].content.key for number in "2345"] == ["C", "A", "D" if is_kept else None, None]
    assert "numbers" in after["2"].content.text and after["2"].status == "VALID"
    assert "none changed" in again(batch)


def test_a_kept_question_gains_a_missing_answer_and_is_doubted_once_if_its_key_changes(batch, teacher, reads):
    before = by_number(batch)
    api.decide_many(teacher, "tag", [before[number].pk for number in ("1", "3", "10")], tags={"difficulty": "hard"})
    keyed = right()
    keyed.drafts[0].content.key, keyed.drafts[2].content.key = "D", "A"
    keyed.drafts[9].content.answer_text = markup.picture(CHART.sha256)
    keyed.drafts[9].content.figures.append(CHART)
    reads(keyed)
    assert "2 had no answer and got one. Of those kept, 1 went back to review" in again(batch)
    after = by_number(batch)
    assert [(after[n].content.key, after[n].status) for n in "13"] == [("B", "FLAGGED"), ("A", "VALID")]
    assert after["10"].content.answer_figures() == [CHART] and api.file_bytes(CHART.sha256) == CHART.data
    api.accept(teacher, after["1"].pk, seen=None)
    assert "Of those kept" not in again(batch)


def test_a_key_with_several_sets_asks_which_and_can_be_corrected(batch, client, teacher, monkeypatch):
    entries = [KeyEntry("3", "A", key_set="1"), KeyEntry("3", "C", key_set="2")]
    for module in (api, rereading):
        monkeypatch.setattr(module, "read_key_file", lambda file: entries)
    page = client.post(f"/uploads/{batch.pk}/answers/", {"file": SimpleUploadedFile("key.txt", b"sets")}, follow=True)
    assert page.context["asks_for_set"] and "Which set is this paper?" in page.text
    assert by_number(batch)["3"].content.key is None
    for name, key in (("2", "C"), ("1", "A")):
        client.post(f"/uploads/{batch.pk}/read-again/", {"key_set": name})
        run_jobs()
        assert by_number(batch)["3"].content.key == key and batch.hints.get().value == name
    assert not client.get(f"/uploads/{batch.pk}/").context["asks_for_set"]
    assert "no such set" in client.post(f"/uploads/{batch.pk}/read-again/", {"key_set": "9"}, follow=True).text


def test_text_is_read_again_with_the_answers_that_came_with_it(teacher):
    text = "1. Which bee lays eggs?\n(a) queen\n(b) drone\n(c) worker\n(d) scout\n\n2. Why do bees dance in a hive?\n"
    batch = uploaded(teacher, InputFile("bees.txt", text.encode()), InputFile("key.txt", b"1 A"))
    edit(teacher, by_number(batch)["2"])
    assert again(batch) == "Read again: 2 questions, none changed, 1 kept as you left it."
    assert by_number(batch)["1"].content.key == "A"


AREA = {"area-role": "questions", "area-page": 1, "area-left": 70, "area-top": 100, "area-right": 300}
AREA |= {"area-bottom": 120}


def test_hints_are_stored_once_listed_given_to_the_reader_and_removed(batch, client, reads):
    given, page = reads(right()), f"/review/uploads/{batch.pk}/pages/1/"
    for said in ({"hint": "question_start"}, {"hint": "marks", "marks": "1"}, {"hint": "marks", "marks": "2.5"}):
        for _ in range(2):
            client.post(page, AREA | said)
    assert "whole or half marks" in client.post(page, AREA | {"hint": "marks", "marks": "nan"}, follow=True).text
    assert "First click a line" in client.post(page, {"hint": "running_text"}, follow=True).text
    shown = client.get(page).text
    assert "These are worth 2.5 marks" in shown and "The hints have changed" in shown
    job = client.post(f"/uploads/{batch.pk}/read-again/", {"page": 1})
    run_jobs()
    shown = client.get(job.url, follow=True)
    assert shown.request["PATH_INFO"] == page and "Read again: 10 questions" in shown.text
    assert "The hints have changed" not in shown.text
    region = Region(1, (70, 100, 300, 120))
    assert given[-1] == [Hint(HintKind.QUESTION_START, region), Hint(HintKind.MARKS, region, "2.5")]
    first = batch.hints.first().pk
    for _ in range(2):  # the second from a stale tab
        shown = client.post(f"/uploads/{batch.pk}/hints/remove/", {"hint": first}, follow=True)
    assert batch.hints.count() == 1 and "The hints have changed" in shown.text


def test_one_reading_at_a_time_and_none_after_undo(batch, client, teacher, other_teacher):
    address = f"/uploads/{batch.pk}/read-again/"
    client.post(address)
    assert "already being read again" in client.post(address, follow=True).text
    assert "Cancel that first" in client.post(f"/uploads/{batch.pk}/undo/", follow=True).text
    with pytest.raises(api.Refused, match="being read again"):
        review.add_missed(teacher, Batch.objects.get(), right().drafts[3].origin.regions[0])
    api.cancel_job(cancelled := Job.objects.get(kind="read_again"))
    assert "stopped before the end" in client.get(f"/uploads/{batch.pk}/").text
    again(batch)
    api.retry_job(cancelled)
    run_jobs()
    assert "read again since" in Job.objects.get(pk=cancelled.pk).error
    with pytest.raises(api.Refused, match="Only a reviewer"):
        api.start_reading_again(other_teacher, batch)
    client.post(f"/uploads/{batch.pk}/undo/")
    assert "This import was undone. Upload" in client.post(address, follow=True).text and not by_number(batch)


@pytest.mark.parametrize("stage", ["Comparing question 3", "Checking"])
def test_a_reading_that_was_cut_off_is_finished_by_the_next(batch, teacher, stage):
    def progress(done, total, message=""):
        if message.startswith(stage):
            raise Cancelled

    job = api.start_reading_again(teacher, batch)
    with pytest.raises(Cancelled):
        rereading.read_again(progress, **job.arguments)
    api.cancel_job(job)
    again(batch)
    assert list(by_number(batch)) == NUMBERS and Question.objects.count() == 11


def test_an_upload_without_questions_leads_to_its_first_page(client, teacher, reads):
    reads(Reading())
    client.force_login(teacher)
    batch = uploaded(teacher)
    page = client.get(f"/work/{batch.job_id}/", follow=True)
    assert page.request["PATH_INFO"].endswith("/pages/1/") and "No questions were found" in page.text
    assert "Show Parcha how its questions start" in client.get(f"/uploads/{batch.pk}/").text
    first = batch.job
    reads(replace(right(), checks=[Check("count", True, "10 questions.")]))
    assert "10 new" in again(batch)
    reads(Reading())
    api.retry_job(first)
    run_jobs()
    assert Batch.objects.get().checks and all(question.is_private for question in by_number(batch).values())


def test_the_checks_are_on_the_uploads_page_with_a_link_to_where_they_part(client, teacher, reads):
    checks = [Check("count", True, "10 questions, as the paper says."), Check("marks", False, "<b>2 short</b>", 1)]
    reads(replace(right(), checks=checks))
    client.force_login(teacher)
    batch = uploaded(teacher)
    page = client.get(f"/uploads/{batch.pk}/").text
    assert f'2 short&lt;/b&gt; <a href="/review/uploads/{batch.pk}/pages/1/">' in page and "as the paper says" in page
    reads(replace(right(), checks=checks[:1]))
    again(batch)
    assert "2 short" not in client.get(f"/uploads/{batch.pk}/").text


def test_the_command_gives_the_checks_in_both_its_forms(monkeypatch, tmp_path):
    reading = replace(right(), checks=[Check("marks", False, "13 marks, but the paper says 15.", 2)])
    monkeypatch.setattr(extraction, "extract", lambda *files, **options: reading)
    (path := tmp_path / PAPER.name).write_bytes(PAPER.data)
    assert "Check failed: 13 marks, but the paper says 15. (page 2)" in parcha("extract", path)
    [check] = json.loads(parcha("extract", path, "--json"))["checks"]
    assert check == {"name": "marks", "passed": False, "message": "13 marks, but the paper says 15.", "page": 2}
