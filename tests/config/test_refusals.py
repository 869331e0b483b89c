"""Too much at once, and stored files that are damaged: each is told by its cause."""

import io
import zipfile

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from papers import api as papers
from questionbank import api
from tests.config.test_uploads import paper_of, upload
from tests.papers_in_pdf import maths_paper
from tests.support import as_


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (lambda: {"file": [SimpleUploadedFile(f"{n}.txt", b"1. Why?") for n in range(501)]}, "500 files at once"),
        (lambda: {"pasted": "x" * 11 * 2**20}, "10 MB of typed or pasted text"),
        (lambda: {"question": list(range(10_010))}, "10,000 ticks"),
    ],
)
def test_a_form_past_a_limit_names_it(teacher, form, cause):
    client = Client(enforce_csrf_checks=True)
    client.force_login(teacher)
    client.get("/uploads/new/")
    reply = client.post("/uploads/new/", form())
    assert reply.status_code == 413 and cause in reply.text


def test_an_upload_past_the_limit_names_it(teacher, monkeypatch):
    monkeypatch.setattr(api, "MAX_BYTES_AT_ONCE", 2**20)
    reply = as_(teacher).post("/uploads/new/", {"file": SimpleUploadedFile("a.pdf", bytes(3 * 2**20))})
    assert reply.status_code == 413 and "That was 3 MB. Parcha takes 1 MB at once" in reply.text


def cut_short(sha256):
    with default_storage.open(api.asset_path(sha256), "r+b") as file:
        file.truncate(100)


def remove(sha256):
    default_storage.delete(api.asset_path(sha256))


@pytest.mark.parametrize(("harm", "fault"), [(cut_short, "is damaged"), (remove, "is missing")])
def test_a_damaged_upload_says_so_and_a_new_upload_mends_it(teacher, harm, fault):
    data = maths_paper().bytes()
    source = upload(teacher, "paper.pdf", data).sources.get()
    harm(source.asset_id)
    reply = as_(teacher).get(f"/bank/sources/{source.pk}/")
    assert reply.status_code == 410 and fault in reply.text and "Upload the same file again" in reply.text
    assert upload(teacher, "paper.pdf", data) == source.batch
    assert as_(teacher).get(f"/bank/sources/{source.pk}/").content == data


def test_a_papers_zip_holds_the_files_that_are_whole_and_names_the_other(teacher):
    paper = paper_of(teacher, upload(teacher))
    lost, *whole = papers.approve(paper, teacher).files.all()
    cut_short(lost.asset_id)
    assert as_(teacher).get(reverse("papers:file", args=[paper.pk, lost.pk])).status_code == 410
    archive = zipfile.ZipFile(io.BytesIO(as_(teacher).get(reverse("papers:everything", args=[paper.pk])).content))
    assert set(archive.namelist()) == {f"MISSING {lost.name}.txt", *(file.name for file in whole)}
