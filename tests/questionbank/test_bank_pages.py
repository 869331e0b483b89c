import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from questionbank import api
from questionbank.content import markup
from questionbank.content.draft import Content, Draft, Figure, Format
from questionbank.models import Question
from tests.forms import filled
from tests.support import mcq, store, written

STEMS = ["Which bee lays the eggs of a hive?", "What is royal jelly first fed to?", "How many wings has a drone?"]


@pytest.fixture
def client(client, reviewer):
    client.force_login(reviewer)
    return client


def picture(kind="PNG"):
    out = io.BytesIO()
    Image.new("RGB", (40, 30), "red").save(out, kind)
    return out.getvalue()


def listed(response):
    return [question.content.text for question in response.context["page"]]


@pytest.mark.parametrize("url", ["/bank/", "/review/"])
def test_a_list_makes_as_many_queries_for_three_as_for_one(client, url):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(url)
        return len(made)

    store(mcq(STEMS[0], confidence=0.1))
    one = queries()
    store(*(mcq(stem, confidence=0.1) for stem in STEMS[1:]))
    assert queries() == one


def test_search_and_filters_narrow_the_list(client):
    store(mcq(STEMS[0], difficulty="hard", year=2020), written(STEMS[1]), mcq(STEMS[2], key=None))
    assert listed(client.get("/bank/?q=jelly")) == listed(client.get("/bank/?format=SHORT&marks=3")) == [STEMS[1]]
    assert listed(client.get("/bank/?year=2020&difficulty=hard")) == [STEMS[0]]
    assert listed(client.get("/bank/?status=UNANSWERED")) == [STEMS[2]]
    assert listed(client.get("/bank/?exam=nonsense")) == []


def test_a_question_is_shown_as_text_and_never_as_html(client):
    [question] = store(mcq("Is <script>alert(1)</script> a tag?", ("<img src=x>", "b", "c", "d"), confidence=0.1))
    for url in ("/bank/", f"/bank/{question.pk}/", f"/bank/{question.pk}/edit/", f"/review/{question.pk}/"):
        page = client.get(url).text
        assert "&lt;script&gt;alert" in page and "<script>alert" not in page and "<img src=x" not in page


def test_saving_the_form_untouched_changes_nothing(client):
    figure = Figure.of(picture(), alt="A comb", width_pt=90.5)
    inner = Content("Name it.", label="(a)", format=Format.ONE_WORD, accepted=["wax", "beeswax"], marks=0.5)
    parts = [
        Content("Pick  one ", {"A": "x", "B": "y", "C": "z", "D": "w"}, "B", label="(i)", marks=1),
        Content("Explain.", label="(i)", alternative=1, format=Format.SHORT, parts=[inner], word_limit=50),
        Content("Match.", label="(ii)", format=Format.MATCH, pairs=[("a", "1"), ("b", "2")]),
    ]
    text = f" Study the comb.\r\n{markup.picture(figure.sha256, 'comb')}\n"
    content = Content(text, format=Format.CASE_STUDY, passage="Bees build.", parts=parts, figures=[figure], marks=4)
    [question] = store(Draft(content))
    url = f"/bank/{question.pk}/edit/"
    assert client.post(url, filled(client.get(url))).status_code == 302
    now = Question.objects.get()
    assert now.version.number == 1 and now.estimated == question.estimated


def test_a_stale_save_shows_both_versions_and_keeps_the_typing(client, reviewer):
    [question] = store(mcq(STEMS[0]))
    url = f"/bank/{question.pk}/edit/"
    mine, theirs = (filled(client.get(url), text=text) for text in ("My wording of it?", "Their wording of it?"))
    client.post(url, theirs)
    conflict = client.post(url, mine)
    assert conflict.status_code == 409 and "My wording" in conflict.text and "Their wording" in conflict.text
    client.post(url, filled(conflict))
    assert Question.objects.get().content.text == "My wording of it?"


def test_a_written_question_passes_the_validator(client):
    exam = api.find_exam("PPSC").pk
    form = filled(client.get("/bank/new/"), text=STEMS[0], option_A="Queen", tag__subject="Bees", tag__exams=exam)
    client.post("/bank/new/", form)
    assert Question.objects.get().rejection_reason == "MISSING_OPTION_B"


def test_a_pasted_picture_is_stored_as_png_and_anything_else_is_refused(client):
    assert (
        "picture_alt" in client.post("/bank/figures/", {"file": SimpleUploadedFile("a", picture("BMP"))}).json()["html"]
    )
    refused = client.post("/bank/figures/", {"file": SimpleUploadedFile("a.svg", b"<svg onload='x'/>")})
    assert refused.status_code == 422 and "not a picture" in refused.json()["error"]


def test_a_whole_filter_is_changed_only_after_its_count_is_confirmed(client):
    store(*(mcq(stem) for stem in STEMS[:2]), written(STEMS[2]))
    asked = client.post("/bank/bulk/", {"bulk-action": "retire", "bulk-everything": "on", "filters": "format=MCQ"})
    assert "Retire 2 questions" in asked.text and not Question.objects.filter(status="RETIRED").exists()
    store(mcq("Which flower gives the palest honey?"))
    again = client.post("/bank/bulk/", filled(asked))
    assert "now holds 3" in again.text
    client.post("/bank/bulk/", filled(again))
    assert [question.content.text for question in Question.objects.exclude(status="RETIRED")] == [STEMS[2]]


def test_the_map_lists_chapters_that_have_no_questions(client):
    store(mcq("What is the HCF of 12 and 18?", "6123"), exam="CBSE", subject="Mathematics", grade=10)
    query = f"exam={api.find_exam('CBSE').pk}&grade=10&subject={api.find_subject('Maths').pk}"
    rows = dict(client.get(f"/bank/map/?{query}").context["map"].rows)
    assert [sum(count for *_, count in rows[chapter]) for chapter in ("Real Numbers", "Circles")] == [1, 0]
