"""A figure of a model answer belongs to the marking scheme, and never to the question."""

import json

from django.urls import reverse

from questionbank import exchange
from questionbank.content import markup
from questionbank.content.draft import Content, Draft, Format, Status
from tests.audits import CHART, SKETCH
from tests.forms import filled
from tests.support import store


def drawing(figure):
    answer = f"Labels [1]\n{markup.picture(figure.sha256)}"
    part = Content("Draw a hive and label it.", answer_text=answer, format=Format.SHORT, label="(a)")
    return Draft(Content("Bees live in hives.", format=Format.SHORT, marks=3, parts=[part], figures=[figure]))


def test_json_gives_them_a_key_of_their_own_and_brings_them_back():
    both = drawing(CHART)
    both.content.figures.insert(0, SKETCH)
    data = exchange.write([both, Draft(Content("Why?"))], "json")
    first, second = json.loads(data)["questions"]
    assert [[f["sha256"] for f in first[key]] for key in ("figures", "answer_figures")] == [
        [SKETCH.sha256],
        [CHART.sha256],
    ]
    assert "answer_figures" not in second
    back = exchange.read("bank.json", data).drafts[0].content
    assert back == both.content and back.figures[1].data == CHART.data


def test_a_question_is_a_copy_whatever_its_answer_shows(db):
    assert store(drawing(CHART), drawing(SKETCH))[1].status == Status.REJECTED


def test_one_taken_out_of_its_answer_does_not_move_into_the_question(client, reviewer):
    [question] = store(drawing(CHART))
    client.force_login(reviewer)
    picture = reverse("bank:figure", args=[CHART.sha256])
    assert picture in client.get(reverse("bank:question", args=[question.pk])).text
    assert client.get(picture).status_code == 200
    address = reverse("bank:edit", args=[question.pk])
    client.post(address, filled(client.get(address), q__part0__answer_text="Labels [1]"))
    question.refresh_from_db()
    assert (question.content.parts[0].answer_text, question.content.figures) == ("Labels [1]", [])
