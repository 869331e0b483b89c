"""A form that is sent twice takes effect once."""

import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from papers import api as papers
from papers.models import Paper
from questionbank.models import Question, Submission, User
from tests import audits
from tests.forms import filled
from tests.installation import Installation
from tests.person import HTMX, Person
from tests.support import as_, mcq, store


def test_a_second_click_leads_to_the_same_copy_and_a_new_visit_makes_another(teacher):
    paper = papers.paper_of_questions(teacher, [store(mcq("Which bee lays the eggs?"))[0].pk])
    client, url = as_(teacher), f"/papers/{paper.pk}/"
    form = filled(client.get(url), "//form[@id='copy']")
    assert len({client.post(f"{url}copy/", form)["Location"] for _ in range(2)}) == 1 and Paper.objects.count() == 2
    client.post(f"{url}copy/", filled(client.get(url), "//form[@id='copy']"))
    assert Paper.objects.count() == 3


def test_one_reading_of_an_exhibit_stays_one(reviewer):
    audit = audits.new_audit()
    exhibit, client = audits.item(audit, "A-1").exhibits.get(), as_(reviewer)
    url = f"/review/audits/{audit.batch_id}/exhibits/{exhibit.pk}/"
    form = filled(client.get(url), action="read", values="3, 4", source_match="exact")
    replies = [client.post(url, form) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [302, 302] and exhibit.readings.count() == 1
    assert replies[0].cookies["messages"].value == replies[1].cookies["messages"].value


@pytest.mark.parametrize("token", ["csrfmiddlewaretoken", "once"])
def test_a_form_that_was_refused_or_changed_is_carried_out(teacher, token):
    client = as_(teacher)
    form = filled(client.get("/bank/new/"), text="Which bee lays the eggs?")
    form[token] = form.pop("csrfmiddlewaretoken")
    assert client.post("/bank/new/", form, headers=HTMX).status_code == 422 and not Submission.objects.all()
    form |= {"tag-subject": "Bees", "tag-exams": 1, "option_A": "Queen", "option_B": "Drone", "key": "A"}
    for text in ("Which bee lays the eggs?", "Which bee lays the eggs?", "Which bee has no sting?"):
        assert "HX-Redirect" in client.post("/bank/new/", form | {"text": text}, headers=HTMX)
    assert Question.objects.count() == 2


def test_first_passwords_are_shown_to_the_second_click_and_not_stored(admin):
    client, url = as_(admin), "/admin/questionbank/user/from-sheet/"
    form = filled(client.get(url), "//form[@enctype]")
    first, second = (client.post(url, form | {"file": SimpleUploadedFile("a.csv", b"username\nasha")}) for _ in "12")
    assert User.objects.count() == 2 and "asha" in first.text and first.text == second.text
    with pytest.raises(zlib.error):
        zlib.decompress(Submission.objects.get().reply)


def test_clicks_that_reach_several_processes_at_once_make_one_paper(tmp_path):
    parcha = Installation(tmp_path)
    parcha.add_users(asha="teacher")
    with parcha.serving("--no-workers"), ThreadPoolExecutor(6) as pool:
        asha = Person(parcha.url, "asha")
        form = filled(asha.get("/papers/home-panel/"), "//form")
        assert len(set(pool.map(lambda _: asha.request("POST", "/papers/first/", data=form).url, range(6)))) == 1
