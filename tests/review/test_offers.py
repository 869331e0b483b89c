"""A scan's doubted words: accepted as their picture, or confirmed or disputed by a vision model."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from questionbank import api as bank
from questionbank.assistants import LanguageModel
from questionbank.content.draft import Status
from questionbank.content.offers import in_words, offers_in
from questionbank.extraction import VisionReader, as_one_paper, extract
from questionbank.models import Batch
from tests.forms import filled
from tests.questionbank.extraction.scans import pixels_of, printed, saved
from tests.questionbank.extraction.support import codes, doubts, numbers
from tests.services import Reply, completion, service
from tests.support import as_, run_jobs

FIRST, SECOND = "If x + 5 = 12, what is the value of x?", "If 3y = 18, what is the value of y?"
CHOICES = "(A) 5 #h(50pt) (B) 6 #h(50pt) (C) 7 #h(50pt) (D) 8"
TRANSCRIPT = "1. If $x+5=12$, what is the value of $x$?\n{0}\n\n2. If $3y = {1}$, what is the value of y?\n{0}"
TYPED_CHOICES = "(A) 5\n(B) 6\n(C) 7\n(D) 8"
KEY = b"1 C, 2 B"


@pytest.fixture(scope="module")
def scan():
    return saved(pixels_of(printed(f"1\\. {FIRST}", CHOICES, f"2\\. {SECOND}", CHOICES, height=140)))


def second_reader(server, withheld=()):
    return VisionReader(LanguageModel(f"{server.url}/v1", "eyes").transcribe, withheld)


def test_a_model_confirms_disputes_or_adds_and_never_replaces(scan):
    invented = "\n\n3. What is the capital of France?"
    with service(completion(TRANSCRIPT.format(TYPED_CHOICES, 13) + invented)) as server:
        reading = extract(scan, vision=second_reader(server))
    assert (numbers(reading), set(doubts(reading))) == (["1", "2", "3"], {"2", "3"})
    disputed = reading.drafts[1]
    assert "18" in disputed.content.text
    assert "13" in offers_in(disputed.origin.details).other_reading.text


def test_withheld_pages_are_not_sent_and_a_failing_model_costs_nothing(scan):
    blank = saved(pixels_of(printed("3\\. Name the largest planet.", height=60)))
    with service(Reply({"error": {"message": "no images"}}, status=400)) as server:
        reading = extract(as_one_paper([scan, blank], keep_order=True), vision=second_reader(server, [1]))
    pictures = {request.json["messages"][0]["content"][0]["image_url"]["url"] for request in server.requests}
    assert len(pictures) == 1
    assert (numbers(reading), codes(reading)) == (["1", "2", "3"], {"CLOUD_FAILED", "PAGES_WITHHELD"})


def test_a_reviewer_accepts_the_other_reading_or_the_picture(scan, reviewer):
    client = as_(reviewer)
    with service(completion(TRANSCRIPT.format(TYPED_CHOICES, 13).replace("12", "17"))) as server:
        row = bank.connections()
        row.model_url, row.model_name = f"{server.url}/v1", "eyes"
        row.save()
        files = {"file": SimpleUploadedFile(scan.name, scan.data), "answers": SimpleUploadedFile("key.txt", KEY)}
        exam = bank.make_scope("PPSC", "Beekeeping").exam
        client.post("/uploads/new/", {**files, "exam": exam.pk, "subject": "Beekeeping", "use_vision": "on"})
        run_jobs()
    first, second = Batch.objects.get().questions.order_by("pk")

    def decide(question, action):
        url = f"/review/{question.pk}/"
        client.post(url, filled(client.get(url), "//form[@id='desk']", action=action))
        return type(question).objects.get(pk=question.pk)

    preview = Image.open(io.BytesIO(client.get(f"/review/{first.pk}/crops/0").content))
    assert preview.width > 8 * preview.height  # its one line, without the options

    pictured = decide(first, "as-printed")
    [figure] = pictured.content.figures
    assert (pictured.status, pictured.content.key) == (Status.VALID, "C")
    assert pictured.content.text == f"![](figure:{figure.sha256})"
    assert "what is the value of x" in in_words(pictured.content).text
    assert figure.width_pt == pytest.approx(preview.width * 72 / 300 * 11.5 / 12, rel=0.15)

    changed = decide(second, "other-reading")
    assert (changed.status, changed.content.key, "13" in changed.content.text) == (Status.VALID, "B", True)
    assert "as-printed" not in client.get(f"/review/{second.pk}/").text


def test_nothing_is_sent_without_consent_to_that_address(scan, db):
    with service(completion("1. Nothing")) as server:
        row = bank.connections()
        row.model_url = f"{server.url}/v1"
        row.save()
        upload = bank.Upload(scan, options={"vision_address": "http://localhost:1/v1"})
        bank.import_now(upload, bank.make_scope("PPSC", "Beekeeping"), bank.Progress())
    assert not server.requests
