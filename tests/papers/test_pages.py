"""A paper's life, through its pages."""

import json
from datetime import date, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from papers import api, models
from papers.api.blueprints import syllabus_for
from papers.assembly.options import key_of
from papers.blueprints.presets import PRESETS
from papers.blueprints.reading import read_blueprint
from papers.blueprints.writing import write_blueprint
from questionbank import api as bank
from questionbank.content.draft import Content
from questionbank.models import Question
from tests.forms import filled
from tests.papers.pages import edit, now, press, url
from tests.papers.support import blueprint, changed, drafts, ids
from tests.support import as_, run_jobs, store

PATTERN = "/papers/pattern/"
FORM = "//form[@id='pattern']"
TOMORROW = date.today() + timedelta(days=2)


@pytest.fixture
def stocked(db):
    return store(*drafts(2), exam="CBSE", subject="Mathematics", grade=10)


@pytest.fixture
def paper(stocked, teacher):
    return api.build_paper(blueprint(), owner=teacher, seed=1, bank_only=True, exam_date=TOMORROW)


@pytest.mark.parametrize("key", PRESETS)
def test_the_form_loses_nothing_of_a_pattern(teacher, key):
    client = as_(teacher)
    sent = client.post(PATTERN, filled(client.get(PATTERN, {"preset": key}), FORM, do="export:1.1"))
    assert read_blueprint(json.loads(sent.content)).blueprint == api.preset_blueprint(key)


def test_a_pattern_is_opened_from_a_file_saved_and_shared(teacher, other_teacher):
    client, data = as_(teacher), write_blueprint(blueprint(note="No calculators"), "1.0")
    opened = client.post("/papers/new/", {"file": SimpleUploadedFile("p.json", json.dumps(data).encode())})
    for name, shared in (("Mine", ""), ("Ours", "on")):
        client.post(PATTERN, filled(opened, FORM, do="save", name=name, is_shared=shared))
    mine, ours = models.Blueprint.objects.order_by("name")
    assert mine.content == blueprint(note="No calculators")
    assert [as_(other_teacher).get(PATTERN, {"saved": p.pk}).status_code for p in (mine, ours)] == [404, 200]
    assert as_(other_teacher).post(url("delete_pattern", ours)).status_code == 404


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"{", "not valid JSON"), (b'{"a": 1}', "not a paper pattern"), (b'{"sections": [7]}', "not a valid pattern")],
)
def test_a_bad_pattern_file_is_explained(teacher, data, words):
    assert words in as_(teacher).post("/papers/new/", {"file": SimpleUploadedFile("p.json", data)}).text


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"total_marks": "55", "total_was": "55"}, "add up to 50 marks"),
        ({"s0__q0__attempt": "11"}, "Section A, Answer any: There are only 10 questions."),
        ({"s0__q0__format": "TRUE_FALSE"}, "not allowed"),
        ({"easy": "90"}, "must add up to 100"),
        ({"sections": []}, "this one has 0"),
    ],
)
def test_an_invalid_pattern_builds_nothing(teacher, change, words):
    client = as_(teacher)
    reply = client.post(PATTERN, filled(client.get(PATTERN), FORM, do="build", **change))
    assert reply.status_code == 422 and words in reply.text and not teacher.jobs.exists()


def test_another_subject_lets_go_of_the_chapters(teacher):
    client = as_(teacher)
    data = filled(client.get(PATTERN, {"preset": "board-mathematics"}), FORM, subject="Science")
    page = client.post(PATTERN, data, headers={"HX-Request": "true", "HX-Target": "body"}).text
    assert "Life Processes" in page and "Polynomials" not in page


def test_ticks_replace_those_questions_and_no_others(paper):
    before = paper.revision.content
    ticked = [before.places[1].main.id, next(p.alternative.id for p in before.places if p.alternative)]
    assert press(paper, "send-back", tick=ticked).status_code == 302
    after = now(paper).revision.content
    assert {item.id for item in before.items()} - {item.id for item in after.items()} == set(ticked)
    assert now(paper).attempt == 2 and len(now(paper).revision.changes) == 2


def test_refused_feedback_and_direct_edits_cost_no_attempt(paper):
    reply = press(paper, "send-back", feedback="Q1 should come from Probability")
    assert reply.status_code == 422 and "not among the chapters" in reply.text and "Q1 should come" in reply.text
    for action in ("lock:0", "down:1", "marks:6", "rebuild"):
        assert press(paper, action, **{"marks-6": "2.5"}).status_code == 302
    after = now(paper).revision.content
    assert (now(paper).attempt, after.total_marks, ids(after)[0]) == (1, 24.5, ids(paper.revision.content)[0])
    assert len(changed(paper.revision.content, after)) > 5


def test_after_the_last_attempt_the_teacher_chooses(paper):
    models.Settings.objects.update(attempt_limit=2)
    press(paper, "send-back", feedback="replace Q1")
    last = now(paper).revision
    press(paper, "send-back", feedback="replace Q2")
    assert (now(paper).state, now(paper).revision) == ("final_choice", last)
    assert "Approve as it is" in as_(paper.owner).get(url("detail", paper)).text
    press(paper, "cancel")
    assert now(paper).state == "cancelled" and press(paper, "approve").status_code == 422


def test_an_admin_who_lifts_the_limit_reopens_a_paper_that_had_run_out(paper, admin):
    models.Settings.objects.update(attempt_limit=1)
    press(paper, "send-back", feedback="replace Q1")
    client, address = as_(admin), reverse("admin:papers_settings_change", args=[1])
    client.post(address, filled(client.get(address), "//form[@id='settings_form']", attempt_limit=0))
    assert press(paper, "send-back", feedback="replace Q1").status_code == 302 and now(paper).attempt == 2


def test_an_earlier_version_can_be_restored(paper):
    press(paper, "send-back", feedback="replace Q1")
    client = as_(paper.owner)
    client.post(url("history", paper), filled(client.get(url("history", paper)), number=1))
    assert now(paper).revision.number == 3 and ids(now(paper).revision.content) == ids(paper.revision.content)


def test_approval_names_what_was_seen_and_then_nothing_changes(paper):
    client = as_(paper.owner)
    assert client.get(url("everything", paper)).status_code == 404
    press(paper, "lock:0")
    assert press(paper, "approve", seen=paper.revision.sha256).status_code == 409
    assert press(paper, "approve").status_code == 302
    approved = now(paper)
    assert approved.approval.sha256 == approved.revision.sha256 and list(api.integrity_problems()) == []
    assert [press(paper, action).status_code for action in ("unlock:0", "rebuild", "cancel", "approve")] == [422] * 4
    assert (
        edit(paper, 0, text="Something else entirely?").status_code == 422 and now(paper).revision == approved.revision
    )

    file = approved.approval.files.first()
    assert client.get(url("file", paper, file.pk)).content == bank.file_bytes(file.asset_id)
    assert [access.action for access in paper.accesses.order_by("pk")] == ["viewed it", f"downloaded {file.name}"]
    client.post(url("copy", paper))
    copy = models.Paper.objects.exclude(pk=paper.pk).get()
    assert copy.is_open and copy.revision.content == approved.revision.content

    bank.retire(None, int(approved.revision.content.places[2].main.id), seen=None)
    assert "corrected or withdrawn" in client.get("/papers/home-panel/").text
    assert press(copy, "approve").status_code == 422


def test_a_correction_in_the_bank_must_be_taken_before_approval(paper):
    item = paper.revision.content.places[6].main
    bank.revise_question(
        None, int(item.id), seen=None, content=Content(**vars(item.content) | {"answer_text": "Nine."})
    )
    assert "Q7 has been corrected in the bank" in press(paper, "approve").text
    press(paper, "correct:6:0")
    assert now(paper).revision.content.places[6].main.content.answer_text == "Nine." and api.obstacles(now(paper)) == []


def test_an_edit_stays_secret_until_the_exam_and_leaves_the_bank_alone(paper, other_teacher, reviewer):
    original = paper.revision.content.places[6].main
    edit(paper, 6, text="A first try at the question, soon given up.")
    assert edit(paper, 6, text=f"Quokka: {original.content.text}", answer_text="").status_code == 302
    own = Question.objects.get(pk=now(paper).revision.content.places[6].main.id)
    assert own.status == "VALID" and Question.objects.get(pk=original.id).content == original.content
    assert "1 question has no model answer" in as_(paper.owner).get(url("detail", paper)).text
    used = reverse("papers:question_panel", args=[paper.revision.content.places[0].main.id])
    assert paper.title in as_(paper.owner).get(used).text
    stranger = as_(other_teacher)
    assert paper.title not in stranger.get(used).text + stranger.get("/papers/").text
    assert (
        stranger.get(url("detail", paper)).status_code == stranger.get(PATTERN, {"paper": paper.pk}).status_code == 404
    )
    assert not any(own in bank.questions_visible_to(user) for user in (other_teacher, reviewer))

    as_(paper.owner).post(url("sharing", paper), {"exam_date": TOMORROW, "shared_with": other_teacher.pk})
    assert (
        "Quokka" in stranger.get(url("detail", paper)).text and press(paper, "lock:0", other_teacher).status_code == 403
    )
    as_(paper.owner).post(url("sharing", paper), {"exam_date": date.today() - timedelta(days=2)})
    assert list(bank.questions_visible_to(reviewer).filter(is_private=True)) == [own]
    assert stranger.get(url("detail", paper)).status_code == 404


def test_another_key_typed_for_a_paper_tells_the_bank_nothing(paper):
    item = paper.revision.content.places[0].main
    assert edit(paper, 0, key="A" if key_of(item) != "A" else "B").status_code == 302
    original = Question.objects.get(pk=item.id)
    assert original.status == "VALID" and not original.findings.exists() and not original.events.exists()


def test_a_faulty_own_question_is_refused_with_the_typing_kept(paper):
    count = Question.objects.count()
    reply = edit(paper, 0, "own", text="Which wheel is round?", option_A="This", key="A")
    assert reply.status_code == 422 and "Option B is missing" in reply.text and "Which wheel is round?" in reply.text
    assert Question.objects.count() == count and now(paper).revision == paper.revision


def test_parallel_sets_are_edited_apart_and_own_instructions_are_kept(paper):
    client, address = as_(paper.owner), url("printing", paper)
    client.post(address, filled(client.get(address), sets=2, parallel="on"))
    before = now(paper).revision.content
    assert before.instructions is None
    client.post(
        url("detail", paper) + "?set=1",
        {"do": "send-back", "feedback": "replace Q3", "seen": now(paper).revision.sha256},
    )
    client.post(address, filled(client.get(address), instructions="Write neatly.\r\n\r\nNo talking."))
    after = now(paper).revision.content
    assert after.places == before.places and changed(before.turned_to(1), after.turned_to(1)) == [3]
    assert after.instructions == ("Write neatly.", "No talking.")
    assert client.get(url("detail", paper) + "?set=2").status_code == 404


def test_a_moderated_paper_is_approved_only_by_its_moderator(paper, other_teacher):
    models.Moderation.objects.create(subject=bank.find_subject("Mathematics")).moderators.add(other_teacher)
    assert "approved by other-teacher" in press(paper, "approve").text
    press(paper, "submit")
    as_(paper.owner).post(url("sharing", paper), {})
    assert [press(paper, action).status_code for action in ("approve", "lock:0")] == [422, 422]
    press(paper, "return", other_teacher, comment="Too long.")
    assert (now(paper).state, now(paper).attempt) == ("preview", 1)
    assert press(paper, "approve", other_teacher).status_code == 422


def test_a_section_draws_from_one_year_and_leaves_out_a_topic(stocked, teacher):
    wanted = Question.objects.filter(format="MCQ", chapter__in=["Circles", "Statistics"])
    wanted.update(year=2024)
    pattern = write_blueprint(blueprint())
    median = next(t for c in syllabus_for("CBSE", "Mathematics", 10).chapters for t in c.topics if "edian" in t)
    Question.objects.filter(chapter="Statistics").update(topic=median)
    pattern["sections"][0] |= {"source": {"year": 2024}, "skip_topics": [median]}
    places = api.build_paper(read_blueprint(pattern), owner=teacher, bank_only=True).revision.content.places
    assert {place.main.candidate.chapter for place in places[:6]} == {"Circles"}


def test_an_admin_edits_the_rules_with_ticks(admin):
    client, policy = as_(admin), models.Policy.objects.get(grade=10)
    address = reverse("admin:papers_policy_change", args=[policy.pk])
    client.post(address, filled(client.get(address), "//form[@id='policy_form']", mode="ADVISORY", formats=["MCQ"]))
    report = api.check_blueprint(blueprint())
    assert report.valid and report.details["strict_checks_failed"] == ["QUESTION_FORMAT_WHITELIST"]
    assert "cbse_recommended_distribution" in models.Policy.objects.get(grade=10).data["cognitive_levels"]
    for model in ("policy", "layout", "moderation", "series", "access", "settings"):
        assert client.get(reverse(f"admin:papers_{model}_changelist"), follow=True).status_code == 200


def approve_in_the_browser(paper):
    bank.report_worker("here")
    client, data = as_(paper.owner), {"do": "approve", "seen": now(paper).revision.sha256}
    return client, client.post(url("detail", paper), data, headers={"HX-Request": "true"})["HX-Redirect"]


def test_a_worker_makes_the_files_once_however_often_approve_is_pressed(paper):
    (client, first), (_, second) = approve_in_the_browser(paper), approve_in_the_browser(paper)
    assert now(paper).state == "preview" and "Making the files of" in client.get(first).text
    run_jobs()
    assert all("Approved and ready to print" in client.get(job, follow=True).text for job in (first, second))
    assert models.Approval.objects.get().by == paper.owner


def test_a_paper_that_changes_before_its_worker_starts_is_not_approved_and_its_page_says_why(paper):
    client, job = approve_in_the_browser(paper)
    press(paper, "lock:0")
    run_jobs()
    assert "has changed since you last saw it" in client.get(job, follow=True).text and now(paper).state == "preview"


def test_without_a_worker_the_page_itself_makes_the_files(paper):
    data = {"do": "approve", "seen": paper.revision.sha256}
    page = as_(paper.owner).post(url("detail", paper), data, headers={"HX-Request": "true"})
    assert "Approved and ready to print" in page.text


def test_saving_an_edit_that_changes_nothing_makes_no_version_and_no_new_question(paper):
    before = Question.objects.count()
    assert [edit(paper, index).status_code for index in (0, 7)] == [302, 302]
    assert now(paper).revision.number == 1 and Question.objects.count() == before
