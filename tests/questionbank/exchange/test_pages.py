import json

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from questionbank import api, exchange
from questionbank.exchange.containers import zipped
from questionbank.models import Batch, Question
from tests import audits
from tests.forms import filled
from tests.papers_in_pdf import Sheet
from tests.support import parcha, run_jobs

AIKEN = b"Which organ pumps blood?\nA. Liver\nB. Heart\nC. Lung\nD. Skin\nANSWER: B\n"
SCOPE = ("--exam", "PPSC", "--subject", "Beekeeping")


@pytest.fixture
def upload(client, teacher):
    client.force_login(teacher)

    def send(files=None, **fields):
        chosen = [SimpleUploadedFile(name, data) for name, data in (files or {}).items()]
        form = {"file": chosen, "exam": api.find_exam("PPSC").pk, "subject": "Beekeeping", **fields}
        return client.post("/uploads/new/", form, follow=True)

    return send


def test_a_sheet_waits_until_its_columns_are_confirmed_and_they_can_be_corrected(client, upload):
    page = upload({"bees.csv": b"Sawal,A,B,C,D,Jawab\nWhat are combs made of?,mud,silk,wax,hay,C\n"})
    run_jobs()
    assert "What are combs made of?" in page.text and not Question.objects.exists()
    form = filled(page, read="", sheet0__header=1, sheet0__column0="")
    assert "which column holds the question" in client.post(page.wsgi_request.path, form).text
    client.post(page.wsgi_request.path, form | {"sheet0-column0": "question_text", "sheet0-column5": "key"})
    run_jobs()
    assert Question.objects.get().content.answer == "wax"


def test_several_files_a_zip_and_pasted_text_each_become_an_upload(upload):
    inside = {"a/one.txt": AIKEN, "a/old.doc": b"\xd0\xcf\x11\xe0 old", "__MACOSX/._one.txt": b"\0"}
    page = upload(
        {"all.zip": zipped(inside), "two.gift": b"Drones can sting.{F}"}, pasted="1. Explain what wax is for."
    )
    run_jobs()
    assert "old.doc is a damaged or password-protected" in page.text
    assert [batch.questions.count() for batch in Batch.objects.all()] == [1, 1, 1]
    assert "already imported" in upload({"renamed.txt": AIKEN}).text


def test_the_template_imports_as_valid_questions(client, upload):
    page = upload({"template.xlsx": client.get("/uploads/template.xlsx").content})
    client.post(page.wsgi_request.path, filled(page, read=""))
    run_jobs()
    assert list(Question.objects.values_list("status", flat=True)) == ["VALID"] * 3


def test_an_export_says_what_it_would_lose_before_it_is_downloaded(client, teacher):
    client.force_login(teacher)
    address = f"/bank/export/?batch={audits.new_batch().pk}"
    page = client.post(address, {"format": "aiken"})
    assert "Left out, since it takes only multiple choice with a key: 2 questions" in page.text
    assert len(exchange.read("x", client.post(address, filled(page)).content).drafts) == 2
    back = exchange.read("x", client.post(address, {"format": "json"}).content).drafts
    assert [draft.content for draft in back] == [draft.content for draft in audits.drafts()]
    assert back[0].content.figures[0].data == audits.CHART.data


def test_commands_import_several_files_and_export_a_batch(db, tmp_path):
    (tmp_path / "one").write_bytes(AIKEN)
    (tmp_path / "empty").write_bytes(b"")
    with pytest.raises(CommandError, match="1 of 2 files could not") as failure:
        parcha("import", tmp_path / "one", tmp_path / "empty", *SCOPE)
    assert failure.value.returncode == 1 and parcha("export", "--format", "aiken") == AIKEN.decode()
    with pytest.raises(CommandError, match="needs --out"):
        parcha("export", "--format", "docx")
    done = json.loads(parcha("export", "--format", "qti", "--subject", "beekeeping", "--out", tmp_path, "--json"))
    assert done["questions"] == 1 and done["path"].endswith("questions.zip")


@pytest.mark.parametrize("is_pdf", [True, False])
def test_a_key_can_come_as_a_sheet(db, tmp_path, is_pdf):
    sheet, book = Sheet(), openpyxl.Workbook()
    sheet.mcq(1, "Which organ pumps blood?", ["Liver", "Heart", "Lung", "Skin"])
    (tmp_path / "paper").write_bytes(sheet.bytes() if is_pdf else "\n".join(sheet.places).encode())
    book.active.append(["Question", "Answer"])
    book.active.append([1, "B"])
    book.save(tmp_path / "key.xlsx")
    parcha("import", tmp_path / "paper", "--answers", tmp_path / "key.xlsx", *SCOPE)
    assert Question.objects.get().content.key == "B"
