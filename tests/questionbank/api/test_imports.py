import json

import pymupdf
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from questionbank import api
from questionbank.models import Asset, Batch, Job, Question
from tests.papers_in_pdf import maths_paper
from tests.support import mcq, parcha, run_jobs, store

SCOPE = ("--exam", "CBSE", "--class", 10, "--subject", "Maths")


@pytest.fixture
def pdf(tmp_path):
    path = tmp_path / "unit test.pdf"
    path.write_bytes(maths_paper().bytes())
    return path


def upload(client, name, data, **fields):
    form = {"exam": api.find_exam("CBSE").pk, "subject": "Mathematics", "grade": 10, **fields}
    response = client.post("/uploads/new/", {"file": SimpleUploadedFile(name, data), **form})
    run_jobs()
    return client.get(response.url, follow=True) if response.status_code == 302 else response


def locked():
    return maths_paper().document.tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="x", owner_pw="x")


def test_a_pdf_becomes_questions_that_lead_back_to_their_page(db, pdf):
    counts = json.loads(parcha("import", pdf, *SCOPE, "--json"))
    rows = [json.loads(line) for line in parcha("export", "--format", "jsonl", "--status", "all").splitlines()]
    assert (counts["valid"] + counts["flagged"], counts["rejected"]) == (9, 1)
    assert [row["number"] for row in rows] == [str(number) for number in range(1, 11)]
    assert (rows[0]["correct_answer"], rows[0]["chapter"], rows[0]["subject"]) == ("B", "Real Numbers", "Mathematics")
    assert all(row["source_reference"]["regions"] and row["source_reference"]["file"] == pdf.name for row in rows)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (bytes(range(256)), "not a"), (b"%PDF-1.7 cut off", "damaged"), (locked(), "password")],
    ids=["empty", "not a PDF", "damaged", "locked"],
)
def test_an_unusable_file_gets_its_cause_and_leaves_nothing(client, teacher, tmp_path, data, cause):
    client.force_login(teacher)
    assert cause in upload(client, "paper.pdf", data).text
    (tmp_path / "paper.pdf").write_bytes(data)
    with pytest.raises(CommandError, match=cause) as failure:
        parcha("import", tmp_path / "paper.pdf", *SCOPE)
    assert failure.value.returncode == 2 and "paper.pdf" in str(failure.value)
    assert not (Batch.objects.exists() or Asset.objects.exists() or Question.objects.exists())


def test_the_same_file_twice_adds_nothing_until_its_import_is_undone(client, teacher, pdf):
    client.force_login(teacher)
    upload(client, "a.pdf", pdf.read_bytes())
    assert "already imported" in upload(client, "b.pdf", pdf.read_bytes()).text
    assert Question.objects.count() == 10
    client.post(f"/uploads/{Batch.objects.get().pk}/undo/")
    upload(client, "b.pdf", pdf.read_bytes())
    assert api.status_counts(Question.objects.all())["retired"] == 10 == Question.objects.count() - 10
    assert not Question.objects.filter(rejection_reason="DUPLICATE_QUESTION").exists()


def test_a_job_that_is_run_again_doubles_nothing(client, teacher, pdf):
    client.force_login(teacher)
    upload(client, "a.pdf", pdf.read_bytes())
    Job.objects.update(state="queued")
    run_jobs()
    assert Question.objects.count() == 10 and Job.objects.get().state == "done"


def test_a_typed_key_answers_a_batch_and_flags_where_it_disagrees(client, teacher, pdf):
    client.force_login(teacher)
    upload(client, "a.pdf", pdf.read_bytes())
    page = client.post(f"/uploads/{Batch.objects.get().pk}/answers/", {"typed": "1 D, 3 A, 44 B"})
    first, _, third, *_ = Question.objects.order_by("pk")
    assert (third.status, third.content.key, first.status) == ("VALID", "A", "FLAGGED")
    assert "44" in page.context["result"]["problems"][0]
    client.post(f"/bank/undo/{page.context['result']['group']}/")
    assert Question.objects.get(pk=third.pk).status_label == "Needs an answer"


def test_needs_review_files_never_overwrite_each_other(db, tmp_path):
    drafts = [mcq(text, confidence=0.4) for text in ("Which bee lays the eggs?", "What is royal jelly fed to?")]
    for draft in drafts:
        draft.origin.number = "7"
    store(*drafts, mcq("How many legs does a bee have?"), subject="Bees/Wasps")
    for _ in range(2):
        parcha("export", "--format", "needs-review", "--out", tmp_path)
    files = sorted(tmp_path.glob("Needs-Review/PPSC/*/*.json"))
    assert {file.stem for file in files} == {"Bees_Wasps-Q7", *(f"Bees_Wasps-Q7-{copy}" for copy in (2, 3, 4))}
    assert "LOW_CONFIDENCE" in [note["code"] for note in json.loads(files[0].read_bytes())["validation_notes"]]
