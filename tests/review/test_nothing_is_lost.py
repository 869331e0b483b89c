"""What a reviewer typed, and what a colleague saved, survive whatever comes next."""

from dataclasses import replace

import pytest

from questionbank import api as bank
from questionbank.content import markup
from questionbank.content.draft import Content, Draft, Origin, Region
from questionbank.models import Question
from review import api, repairs
from tests.audits import CHART, SKETCH, new_batch
from tests.forms import filled
from tests.support import as_, mcq, store

pytestmark = pytest.mark.django_db
STEMS = ["Which bee lays the eggs of a hive?", "What is royal jelly first fed to?", "How many wings has a drone?"]


def press(client, page, action, **changes):
    return client.post(page.context["url"], filled(page, action=action, **changes), follow=True)


def fresh(question):
    return Question.objects.get(pk=question.pk)


def on_a_page():
    drafts = [mcq(stem, confidence=0.5) for stem in STEMS]
    for number, draft in enumerate(drafts, 1):
        draft.origin = Origin(number=str(number), regions=[Region(1, (50, 200 * number, 500, 200 * number + 90))])
    batch = new_batch(drafts)
    return batch, list(batch.questions.order_by("pk"))


def test_a_stale_save_is_merged_field_by_field(reviewer, other_reviewer):
    [question], client = store(mcq(STEMS[0], confidence=0.5)), as_(reviewer)
    page = client.get(f"/review/{question.pk}/")
    theirs = replace(question.content, options=question.content.options | {"D": "five"})
    bank.revise_question(other_reviewer, question.pk, seen=1, content=theirs, tags={"labels": ["theirs"]})
    conflict = press(client, page, "answer:C", text="Which bee lays all the eggs?", tag__year="2020")
    assert conflict.status_code == 409
    press(client, conflict, "accept")
    now = fresh(question)
    assert (now.content.text, now.content.options["D"], now.content.key) == (
        "Which bee lays all the eggs?",
        "five",
        "C",
    )
    assert (now.labels, now.year, now.status) == (["theirs"], 2020, "VALID")


def test_their_version_can_be_taken_after_a_skip(reviewer):
    question, _ = store(mcq(STEMS[0], confidence=0.5), mcq(STEMS[1], confidence=0.5))
    client, url = as_(reviewer), f"/review/{question.pk}/"
    press(client, client.get(url), "skip", text="My own wording")
    bank.revise_question(None, question.pk, seen=None, tags={"year": 2020})
    assert "My own wording" not in press(client, client.get(url), "discard").text
    assert "My own wording" not in client.get(url).text


def test_typing_waits_while_another_page_is_looked_at(reviewer):
    [question], client = store(mcq(STEMS[0], confidence=0.5)), as_(reviewer)
    url = f"/review/{question.pk}/"
    left = press(client, client.get(url), "leave", back="/bank/", text="My own wording", tag__labels="mine")
    assert left.redirect_chain == [("/bank/", 302)]
    assert filled(client.get(url))["tag-labels"] == ["mine"] and "My own wording" in client.get(url).text


def test_a_repair_saves_the_tags_and_one_undo_takes_both_back(reviewer):
    (_, [first, *_]), client = on_a_page(), as_(reviewer)
    page = press(client, client.get(f"/review/{first.pk}/"), "merge:next", tag__labels="mine")
    assert fresh(first).labels == ["mine"]
    press(client, page, "undo")
    assert (fresh(first).labels, fresh(first).content.text) == ([], STEMS[0])


def test_the_last_decision_of_a_queue_can_be_undone(reviewer):
    [question], client = store(mcq(STEMS[0], confidence=0.5)), as_(reviewer)
    done = press(client, client.get(f"/review/{question.pk}/"), "accept")
    back = client.post(f"/bank/undo/{done.context['last'].group}/", filled(done), follow=True)
    assert back.context["question"] == question and fresh(question).status == "FLAGGED"


def test_a_stem_kept_as_a_picture_keeps_its_figure():
    content = Content(f"Name the part.\n{markup.picture(CHART.sha256)}", figures=[CHART])
    assert list(repairs.with_crop(content, "text", SKETCH).pictures()) == [SKETCH.sha256, CHART.sha256]


def test_a_half_that_was_split_off_stands_after_its_first_half(reviewer):
    batch, [first, second, _] = on_a_page()
    halves = ("Which bee is largest?", "Which bee lays the eggs?")
    api.split_at_text(reviewer, first, seen=first.revision, content=first.content, halves=halves)
    half = batch.questions.latest("pk")
    assert {side: near.question for side, near in bank.neighbours(half).items()} == {"previous": first, "next": second}
    assert "1. Which bee is largest?" in as_(reviewer).get(f"/review/{half.pk}/").text


def test_a_missed_question_takes_its_place_and_its_neighbours_marks(reviewer):
    batch, [first, second, _] = on_a_page()
    content = replace(mcq("Which month do bees swarm in?").content, marks=None)
    draft = Draft(content, Origin(regions=[Region(1, (50, 300, 500, 380))]))
    added = fresh(bank.add_missed_question(reviewer, batch, draft, page=1))
    assert [near.question for near in bank.neighbours(added).values()] == [first, second] and added.marks == 1


def test_marks_that_are_added_in_a_spot_check_are_no_error(reviewer):
    batch, client = new_batch([Draft(replace(mcq(STEMS[0]).content, marks=None))]), as_(reviewer)
    press(client, client.post(f"/review/uploads/{batch.pk}/spot-check/", follow=True), "accept", marks="2")
    assert (api.error_rate(batch).checked, api.error_rate(batch).wrong) == (1, 0)
