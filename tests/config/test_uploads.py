"""Whose an upload is: sharing it, taking it back, undoing it and deleting it."""

import json
from datetime import date

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from papers import api as papers
from questionbank import api
from questionbank.models import Asset, Batch, Job, Question
from review import api as review
from tests import audits
from tests.papers.support import drafts, rows
from tests.papers_in_pdf import maths_paper
from tests.support import as_, parcha, run_jobs

ROWS = rows(drafts(1, chapters=["Circles"]))


def upload(user, name="tomorrow.jsonl", data=None, **fields):
    data = data or "\n".join(map(json.dumps, ROWS)).encode()
    form = {"exam": api.find_exam("CBSE").pk, "subject": "Mathematics", "grade": 10, **fields}
    as_(user).post("/uploads/new/", {"file": SimpleUploadedFile(name, data), **form})
    run_jobs()
    return Batch.objects.latest("pk")


def press(user, batch, button):
    page = as_(user).post(f"/uploads/{batch.pk}/{button}/", follow=True)
    run_jobs()
    return page


def reaches(user, batch):
    """Whether they can open it, its file and a question, and find it. It must be all or none."""
    client, question = as_(user), batch.questions.first()
    urls = (f"/uploads/{batch.pk}/", f"/bank/sources/{batch.sources.first().pk}/", f"/bank/{question.pk}/")
    found = {client.get(url).status_code == 200 for url in urls}
    found.add(batch.title in client.get("/uploads/").text)
    found.add(f"/bank/{question.pk}/" in client.get("/bank/?status=all").text)
    [is_reached] = found
    return is_reached


def statuses(batch):
    return set(batch.questions.values_list("status", flat=True))


def paper_of(user, batch):
    return papers.paper_of_questions(user, list(batch.questions.values_list("pk", flat=True))[:3])


def test_an_upload_is_its_owners_until_shared_and_again_once_taken_back(teacher, other_teacher, reviewer):
    batch = upload(teacher)
    assert [reaches(user, batch) for user in (teacher, other_teacher, reviewer)] == [True, False, False]
    assert paper_of(teacher, batch) and press(reviewer, batch, "share").status_code == 404
    with pytest.raises(api.Refused):
        paper_of(other_teacher, batch)
    assert "Take it back" in press(teacher, batch, "share").text
    assert reaches(other_teacher, batch) and api.questions_editable_by(reviewer).count() == len(ROWS)
    change = api.retire(reviewer, batch.questions.last().pk, seen=None)
    assert press(reviewer, batch, "take-back").status_code == 404
    assert "Share with the school" in press(teacher, batch, "take-back").text
    api.undo(teacher, change.group)  # of a change that was made while it was shared
    assert not api.questions_visible_to(other_teacher) and not reaches(reviewer, batch)


def test_the_form_shares_it_in_one_tick_and_the_command_always(teacher, other_teacher, tmp_path):
    assert reaches(other_teacher, upload(teacher, shared="on"))
    (path := tmp_path / "paper.pdf").write_bytes(maths_paper().bytes())
    parcha("import", path, "--exam", "PPSC", "--subject", "Mathematics")
    assert not Question.objects.filter(is_private=True) and not Batch.objects.filter(is_private=True)


def test_an_admin_sees_it_but_its_flags_are_not_in_their_queue_nor_its_file_in_their_way(teacher, admin):
    admin.is_reviewer = True
    admin.save()
    batch = upload(teacher)
    assert reaches(admin, batch) and not api.questions_editable_by(admin) and not api.batches_editable_by(admin)
    assert upload(admin) != batch


def test_sharing_finds_the_repeats_that_privacy_hid_and_taking_back_frees_them(teacher, other_teacher):
    mine, theirs = upload(teacher), upload(other_teacher, "same.jsonl", shared="on")
    assert statuses(mine) == statuses(theirs) == {"VALID"}
    press(teacher, mine, "share")
    assert (statuses(mine), statuses(theirs)) == ({"REJECTED"}, {"VALID"})
    press(other_teacher, theirs, "take-back")
    assert statuses(mine) == {"VALID"} and not mine.questions.filter(findings__other__isnull=False)


def test_a_shared_upload_is_not_rejected_for_repeating_one_that_stays_private(teacher):
    upload(teacher)
    second = upload(teacher, "again.json", json.dumps(ROWS).encode())
    assert statuses(second) == {"REJECTED"}
    press(teacher, second, "share")
    assert statuses(second) == {"VALID"}


def test_a_paper_shows_its_readers_the_questions_that_it_holds_and_no_more(teacher, other_teacher, reviewer):
    batch = upload(teacher, shared="on")
    theirs = paper_of(other_teacher, batch)
    press(teacher, batch, "take-back")
    assert api.questions_visible_to(other_teacher).count() == 3
    assert as_(other_teacher).get(f"/uploads/{batch.pk}/").status_code == 404
    papers.set_details(theirs, exam_date=date(2020, 1, 1), shared_with=[])
    assert not api.questions_visible_to(reviewer)  # an exam that has been sat shares no upload
    papers.set_details(theirs, exam_date=None, shared_with=[reviewer])
    assert api.questions_visible_to(reviewer).count() == 3 and not api.questions_editable_by(reviewer)


def test_a_merged_question_is_shared_while_one_of_its_uploads_is(teacher, other_teacher, reviewer):
    first = upload(teacher, shared="on")
    second = upload(other_teacher, "again.json", json.dumps(ROWS).encode(), shared="on")
    dropped = second.questions.first()
    kept = dropped.findings.exclude(other=None).get().other
    api.keep_one(reviewer, dropped.pk, dropped.revision, kept.pk, kept.revision, keep_this=False)
    press(teacher, first, "take-back")
    assert kept in api.questions_visible_to(reviewer)
    press(other_teacher, second, "take-back")
    assert not api.questions_visible_to(reviewer)
    press(other_teacher, second, "delete")
    assert kept in first.questions.all() and kept.occurrences.count() == 1


def test_undo_hides_the_file_and_its_questions(teacher, other_teacher, reviewer):
    batch = upload(teacher, shared="on")
    assert "was undone" in press(reviewer, batch, "undo").text
    assert [reaches(user, batch) for user in (teacher, other_teacher, reviewer)] == [True, False, False]
    assert "was undone" in press(teacher, batch, "share").text and not reaches(other_teacher, batch)


def test_deleting_leaves_no_row_file_or_page_picture(teacher, settings, django_capture_on_commit_callbacks):
    before = set(Asset.objects.values_list("pk", flat=True))
    batch = upload(teacher, "tomorrow.pdf", maths_paper().bytes())
    source, added = batch.sources.get(), set(Asset.objects.values_list("pk", flat=True)) - before
    assert as_(teacher).get(f"/bank/sources/{source.pk}/1.png").status_code == 200 and len(added) > 1
    review.start_spot_check(teacher, batch)
    with django_capture_on_commit_callbacks(execute=True):
        assert "have been deleted" in press(teacher, batch, "delete").text
    assert not (
        Batch.objects.all() or Question.objects.all() or Job.objects.all() or Asset.objects.filter(pk__in=added)
    )
    assert not any(default_storage.exists(api.asset_path(sha256)) for sha256 in added)
    assert not list((settings.PARCHA_HOME / "cache").glob(f"{source.asset_id}*.png"))
    assert press(teacher, batch, "delete").status_code == 404
    assert upload(teacher, "tomorrow.pdf", maths_paper().bytes()).questions.count() == 10


def test_a_draft_outlives_a_deleted_upload_and_must_swap_its_questions(teacher):
    batch = upload(teacher)
    draft = paper_of(teacher, batch)
    press(teacher, batch, "delete")
    draft.refresh_from_db()
    assert not Question.objects.all() and "Swap it" in as_(teacher).get(f"/papers/{draft.pk}/").text
    papers.remove_question(draft, teacher, papers.Spot(0, 0), seen=draft.revision.sha256)
    assert len(papers.obstacles(draft)) == 2 and papers.paper_json(draft) and not list(papers.integrity_problems())


def test_an_undo_brings_back_no_note_on_a_deleted_question(teacher, other_teacher):
    first, second = upload(teacher, shared="on"), upload(other_teacher, "again.json", json.dumps(ROWS).encode())
    question = second.questions.first()
    change = api.retire(other_teacher, question.pk, seen=None)
    question.findings.all().delete()
    press(teacher, first, "delete")
    api.undo(other_teacher, change.group)
    assert not question.findings.exclude(other=None) and statuses(second) == {"VALID"}


def test_an_approved_paper_keeps_its_upload(teacher):
    batch = upload(teacher)
    papers.approve(paper_of(teacher, batch), teacher)
    assert "An approved paper uses" in press(teacher, batch, "delete").text and batch.questions.count() == len(ROWS)


@pytest.mark.parametrize("is_released", [False, True])
def test_a_release_keeps_its_upload_and_an_audit_alone_does_not(admin, reviewer, tmp_path, is_released):
    admin.is_teacher = True
    admin.save()
    audit = audits.new_audit()
    audits.lock_exhibits(audit, reviewer, reviewer)
    if is_released:
        review.write_release(audit.batch, tmp_path)
    page = press(admin, audit.batch, "delete")
    assert ("A release uses" in page.text) == Batch.objects.exists() == Question.objects.exists() == is_released
