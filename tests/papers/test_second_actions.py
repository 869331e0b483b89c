"""What one action leaves behind is still true after the next."""

from dataclasses import replace

import pymupdf
import pytest
from lxml import html

from papers import api, models
from papers.assembly.options import key_of
from papers.blueprints.model import Slot
from papers.diagrams.drawing import KINDS, figure_of
from papers.rendering.entries import answer_rows
from papers.rendering.instructions import instructions
from questionbank import api as bank
from questionbank.content.draft import Content, Draft, Format, Tags
from questionbank.models import Connections, Question
from tests.forms import filled
from tests.papers.pages import edit, now, press, url
from tests.papers.support import MCQ, SHORT, blueprint, changed, drafts, ids
from tests.services import completion, service
from tests.support import as_, run_jobs, store, written

MATHS = {"exam": "CBSE", "subject": "Mathematics", "grade": 10}


@pytest.fixture
def paper(teacher):
    store(*drafts(3), **MATHS)
    return api.build_paper(blueprint(), owner=teacher, seed=1, bank_only=True)


def content_of(paper):
    return now(paper).revision.content


def chapters_in(paper):
    return {item.candidate.chapter for item in content_of(paper).items()}


def paper_of(teacher, *own):
    questions = store(*own, **MATHS)
    Question.objects.filter(pk__in=[question.pk for question in questions]).update(status="VALID")
    return api.paper_of_questions(
        teacher, [q.pk for q, draft in zip(questions, own, strict=True) if not draft.for_visually_impaired]
    )


def test_the_forecast_marks_exactly_what_sending_back_then_changes(paper):
    words = "replace Q7 with a harder one, and more Statistics"
    forecast = html.fromstring(as_(paper.owner).post(url("forecast", paper), {"feedback": words}).text)
    assert "Replace Q7 with a harder one." in forecast.text_content()
    before = content_of(paper)
    assert now(paper).revision.number == 1
    press(paper, "send-back", feedback=words)
    leaving = {before.places[number - 1].main.id for number in changed(before, content_of(paper))}
    assert set(forecast.get("data-marked").split()) == leaving


def test_a_remark_changes_nothing_and_costs_no_attempt(paper):
    for words in ("the paper is too long", "there is a typo in Section B", "swap Q3 and Q4"):
        assert press(paper, "send-back", feedback=words).status_code == 422
    assert (now(paper).revision.number, now(paper).attempt) == (1, 1)


def test_an_or_can_be_taken_out(paper):
    number = next(n for n, place in enumerate(content_of(paper).places, 1) if place.alternative)
    before = ids(content_of(paper))
    press(paper, "send-back", feedback=f"remove the OR from Q{number}")
    assert ids(content_of(paper)) == [sides[:1] for sides in before]
    assert not api.obstacles(now(paper))


def test_a_chapter_that_was_not_taught_stays_out_until_that_is_lifted(paper):
    press(paper, "send-back", feedback="We have not taught Circles yet")
    press(paper, "send-back", feedback="replace section A")
    press(paper, "rebuild")
    api.set_printing(now(paper), paper.owner, seen=None, sets=2, parallel=True)
    assert "Circles" not in chapters_in(paper)
    assert "Left out" in as_(paper.owner).get(url("detail", paper)).text
    assert "Lift that first" in press(paper, "send-back", feedback="Q1 should come from Circles").text
    press(paper, "lift:0")
    press(paper, "send-back", feedback="Q1 should come from Circles")
    assert "Circles" in chapters_in(paper)


def test_a_locked_question_of_a_chapter_that_is_left_out_blocks_approval(paper):
    index = next(i for i, place in enumerate(content_of(paper).places) if place.main.candidate.chapter == "Circles")
    press(paper, f"lock:{index}")
    press(paper, "send-back", feedback="no Circles")
    assert api.obstacles(now(paper)) == [f"Q{index + 1} is from Circles, which is left out. Swap it, or lift that."]


def test_an_edit_blocks_approval_until_its_figure_answer_and_alternative_are_settled(teacher):
    figure = figure_of(KINDS["triangle"].model_validate(KINDS["triangle"].example))
    seen = written("The side of the triangle in the figure is 8 cm. Find its perimeter.", answer_text="It is 24 cm.")
    seen.content.figures, seen.origin.number = [figure], "1"
    heard = replace(
        written("A side of an equilateral triangle is 8 cm. How long are all three?"), for_visually_impaired=True
    )
    paper = paper_of(teacher, seen, heard)
    edit(paper, 0, text="The side of the triangle in the figure is 5 cm. Find its perimeter.")
    assert len(api.obstacles(now(paper))) == 3
    edit(paper, 0, answer_text="It is 15 cm.")
    edit(paper, 0, "alternative", text="A side of an equilateral triangle is 5 cm. How long are all three?")
    assert api.obstacles(now(paper)) == ["Q1 has changed, but not its figure. Settle that under the question."]
    press(paper, "fits-figure:0:0")
    assert not api.obstacles(now(paper))
    assert "5 cm" in content_of(paper).places[0].main.vi_alternative.text


def test_step_marks_that_no_longer_add_up_leave_the_scheme(teacher):
    paper = paper_of(
        teacher, written("Solve 2x + 4 = 10, and check it.", answer_text="2x = 6 [1]\nx = 3 \\textbf{[1]}\nCheck [1]")
    )

    def scheme():
        content = content_of(paper)
        return answer_rows(content.places[0].main, content.marks_of(content.places[0]), content)[0].text

    assert scheme().count("[1]") == 3
    press(paper, "marks:0", **{"marks-0": "2"})
    assert scheme() == "2x = 6\nx = 3\nCheck"


def test_instructions_follow_the_paper_beside_a_teachers_own_line(teacher):
    paper, client = paper_of(teacher, *drafts(1, ["Circles"], [SHORT])[:2]), as_(teacher)
    form = filled(client.get(url("printing", paper)))
    client.post(url("printing", paper), form | {"instructions": form["instructions"][0] + "\r\nWrite neatly."})
    api.add_from_bank(now(paper), teacher, [q.pk for q in store(*drafts(1, ["Statistics"], [SHORT], seed=2), **MATHS)])
    assert instructions(content_of(paper)) == (
        "This question paper contains 5 questions.",
        "All questions are compulsory.",
        "Write neatly.",
    )
    client.post(
        url("printing", paper), filled(client.get(url("printing", paper)), instructions="There are 4 questions.")
    )
    assert "but there are 5" in api.obstacles(now(paper))[0]


def test_a_form_saves_to_its_question_wherever_that_has_moved(paper):
    client, before = as_(paper.owner), ids(content_of(paper))
    form = filled(client.get(url("edit", paper, 2, 0)), text="Which of these is the edited question?")
    press(paper, "down:2")
    stale = client.post(url("edit", paper, 2, 0), form)
    assert stale.status_code == 409
    client.post(url("edit", paper, 2, 0), filled(stale))
    places = content_of(paper).places
    assert (places[2].main.id, places[3].main.content.text) == (before[3][0], "Which of these is the edited question?")


def test_a_form_whose_question_has_gone_saves_nothing(paper):
    client = as_(paper.owner)
    form = filled(client.get(url("edit", paper, 2, 0)), text="Which of these is the edited question?")
    press(paper, "send-back", feedback="replace Q3")
    refused = client.post(url("edit", paper, 2, 0), form | {"seen": now(paper).revision.sha256})
    assert (refused.status_code, now(paper).revision.number) == (422, 2)
    assert "the edited question" in refused.text


def test_a_key_corrected_in_the_bank_gives_a_dated_scheme_and_leaves_the_paper(paper):
    approval = api.approve(paper, paper.owner)
    printed = {file.pk: file.asset_id for file in approval.files.all()}
    item = content_of(paper).places[0].main
    bank.revise_question(None, int(item.id), seen=None, content=replace(item.content, key="B"))
    press(paper, "correct-scheme")
    assert printed.items() <= {file.pk: file.asset_id for file in approval.files.all()}.items()
    file = approval.files.get(kind="corrected_scheme", name__endswith=".pdf")
    text = " ".join(pymupdf.open(stream=bank.file_bytes(file.asset_id))[0].get_text().split())
    corrected = replace(item, content=replace(item.content, key="B"))
    assert "corrected on" in text and "The key of Q1 has been corrected." in text
    assert f"({key_of(corrected)}) {item.content.options['B']}" in text


def proofread(paper, **changes):
    client = as_(paper.owner)
    return client.post(
        url("proofread", paper), filled(client.get(url("proofread", paper)), "//form[@novalidate]", **changes)
    )


def test_a_confirmation_holds_for_every_paper_with_that_question(paper):
    first = api.proofs(paper)[0]
    proofread(paper)
    for one in (now(paper), api.copy_paper(now(paper), paper.owner)):
        assert [proof.item.id for proof in api.proofs(one) if proof.is_confirmed] == [first.item.id]
        assert api.proofs(one)[-1].is_confirmed


@pytest.mark.parametrize(("is_reviewer", "status"), [(True, "VALID"), (False, "FLAGGED")])
def test_a_key_corrected_while_proofreading_reaches_the_paper_and_the_bank(paper, is_reviewer, status):
    paper.owner.is_reviewer = is_reviewer
    paper.owner.save()
    original = api.proofs(paper)[0].item
    proofread(paper, q__key="C")
    question = Question.objects.get(pk=original.id)
    assert (question.content.key, question.status) == ("C", status)
    assert content_of(paper).places[0].main.content.key == "C"
    assert not api.obstacles(now(paper))


def test_the_model_names_the_keys_that_it_doubts_and_drafts_missing_answers(teacher):
    choice = drafts(1, ["Circles"], [MCQ])[0]
    paper = paper_of(teacher, choice, written("Prove that the tangents from a point to a circle are equal."))

    def reply(sent):
        steps = [{"point": "Join the centre.", "marks": 1}, {"point": "The triangles are congruent.", "marks": 2}]
        is_a_scheme = sent["response_format"]["json_schema"]["name"] == "Scheme"
        return completion({"steps": steps} if is_a_scheme else {"working": "By thought.", "answer": "D"})

    with service(reply) as server:
        Connections.objects.update_or_create(pk=1, defaults={"model_url": server.url, "model_name": "small"})
        as_(teacher).post(url("suggest", paper))
        run_jobs()
    assert "doubts the key of" in as_(teacher).get(url("proofread", paper)).text
    assert content_of(paper).places[0].main.content.key == "A"
    proofread(paper)
    proofread(paper)
    assert (
        content_of(paper).places[1].main.content.answer_text == "Join the centre. [1]\nThe triangles are congruent. [2]"
    )


@pytest.fixture
def submitted(paper, other_teacher):
    models.Moderation.objects.create(subject=bank.find_subject("Mathematics")).moderators.add(other_teacher)
    press(paper, "submit")
    return paper


def test_a_return_keeps_the_typed_comments_tells_the_author_and_follows_an_edit(submitted, other_teacher):
    question = content_of(submitted).places[0].main.id
    press(submitted, "return", other_teacher, comment="Nearly there.", **{f"comment-{question}": "Too vague."})
    assert "has returned" in as_(submitted.owner).get("/papers/home-panel/").text
    edit(submitted, 0, text="Which of these is said more plainly?")
    page = html.fromstring(as_(submitted.owner).get(url("detail", submitted)).text)
    assert "Too vague." in page.get_element_by_id("q0-0").text_content()
    assert "Nearly there." in page.get_element_by_id("decide").text_content()
    press(submitted, "submit")
    assert "has returned" not in as_(submitted.owner).get("/papers/home-panel/").text


def test_a_paper_whose_only_moderator_left_can_be_taken_back_and_approved(submitted, other_teacher, admin):
    api.hand_over_papers(other_teacher, admin)
    other_teacher.is_active = False
    other_teacher.save()
    page = as_(submitted.owner).get(url("detail", submitted)).text
    assert "moderator has left" in page and "Take it back" in page
    press(submitted, "return")
    press(submitted, "approve")
    assert now(submitted).state == "approved"


def test_a_question_without_a_class_is_not_drawn_and_the_builder_offers_to_tag_it(teacher):
    store(*drafts(1), exam="CBSE", subject="Mathematics", actor=teacher)
    stock = api.stock_for(teacher, blueprint(), bank_only=True)
    assert (stock.ready.total(), stock.classless) == (0, 36)


def test_a_title_names_the_chapter_or_the_number_in_its_series(teacher):
    store(*drafts(4), **MATHS)
    pattern = blueprint(Slot(MCQ, 1, 3, 3), chapters=["Circles"], exam_type="Weekly test")
    assert api.build_paper(pattern, owner=teacher).title == "Class 10 Mathematics: Weekly test (Circles)"
    series = models.Series.objects.create(name="Fridays", owner=teacher)
    papers = [api.build_paper(pattern, owner=teacher, series=series) for _ in range(2)]
    assert [paper.title[-13:] for paper in papers] == ["Weekly test 1", "Weekly test 2"]
    assert "is not in the series" in as_(teacher).post(url("copy", papers[1]), follow=True).text


def test_chapter_targets_outrank_the_preference_for_the_bank(teacher):
    store(*drafts(3, ["Real Numbers", "Polynomials"], [MCQ, Format.VERY_SHORT, SHORT, Format.LONG]), **MATHS)
    paper = api.build_paper(api.preset_blueprint("board-mathematics"), owner=teacher, seed=1)
    balance = api.paper_json(paper)["balance"]["chapter"]
    assert all(abs(share["percent"] - share["target"]) <= 6 for share in balance)


def test_a_primary_test_is_ruled(teacher):
    paper = paper_of(teacher, Draft(Content("Draw a circle.", format=SHORT, marks=2), tags=Tags(grade=3)))
    assert api.layout_for(paper).answer_space
