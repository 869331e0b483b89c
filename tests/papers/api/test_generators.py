"""Papers that the generators fill, and their figures."""

from dataclasses import replace
from datetime import date

import pytest
from django.urls import reverse

from papers import api
from papers.assembly.shortage import Short
from papers.authoring.catalogue import all_families
from papers.authoring.generate import generate
from papers.blueprints.model import Slot
from questionbank import api as bank
from questionbank.api.syllabi.outlines import syllabus_for
from questionbank.content.draft import Format
from questionbank.models import Asset, Link, Question, Syllabus
from tests.forms import filled
from tests.papers.support import LONG, MCQ, SHORT, blueprint, drafts
from tests.support import run_jobs, store, written

FAMILIES = {family.id: family for family in all_families()}
RIGHT_TRIANGLE = "In right triangle ABC, AB = 5 cm, BC = 12 cm, ∠B = 90°. Find AC."


def build(owner, pattern=None, **details):
    return api.build_paper(pattern or blueprint(), owner=owner, **{"seed": 1, **details})


def items(record):
    return list(record.revision.content.items())


def texts(record):
    return [item.content.whole_text for item in items(record)]


def test_every_family_names_a_chapter_and_topic_of_the_shipped_syllabus(db):
    for subject in ("Mathematics", "Science"):
        known = {(c.name, t.name) for c in bank.outline_for("CBSE", subject, 10).chapters for t in c.topics}
        assert {(f.chapter, f.topic) for f in FAMILIES.values() if (f.subject, f.grade) == (subject, 10)} <= known


def test_the_home_page_of_a_new_installation_writes_a_whole_board_paper(teacher, other_teacher, client):
    client.force_login(teacher)
    assert reverse("papers:first") in client.get(reverse("papers:home_panel")).text
    client.post(reverse("papers:first"))
    run_jobs()
    record = teacher.papers.get()
    shown = api.paper_json(record)
    assert (shown["total_marks"], shown["validation"]["valid"]) == (80, True)
    assert all(abs(level["percent"] - level["target"]) <= 5 for level in shown["balance"]["difficulty"])
    questions = [q for section in shown["sections"] for one in section["questions"] for q in (one, one["or"]) if q]
    assert len({q["source_reference"]["generator"] for q in questions}) == len(questions) >= 42
    assert all(q["answer_text"] for q in questions)
    drawn = [q for q in questions if q["has_diagram"]]
    assert drawn and all(q["diagram_svg_base64"] and q["diagram_elements"] and q["vi_alternative"] for q in drawn)
    assert not bank.questions_visible_to(other_teacher).exists()
    assert reverse("papers:first") not in client.get(reverse("papers:home_panel")).text


@pytest.mark.parametrize("grade", range(1, 6))
def test_each_primary_class_gets_its_test_from_an_empty_bank(teacher, grade):
    record = build(teacher, replace(api.preset_blueprint("primary"), grade=grade))
    assert record.revision.content.total_marks == 25
    assert all(FAMILIES[item.source["generator"]].grade == grade for item in items(record))


def test_a_question_leads_back_to_its_family_and_seed_and_a_seed_repeats(db):
    record = build(None)
    for item in items(record):
        assert generate(FAMILIES[item.source["generator"]], item.source["seed"]).content == item.content
    assert texts(build(None)) == texts(record)


def test_the_generators_fill_only_what_the_bank_lacks_and_only_if_allowed(teacher):
    store(*drafts(formats=(MCQ, SHORT)), exam="CBSE", subject="Mathematics", grade=10)
    assert {item.content.format for item in items(build(teacher)) if "generator" in item.source} == {LONG}
    with pytest.raises(Short, match="Section C needs 3 long answers"):
        build(teacher, bank_only=True)
    stock = api.stock_for(teacher, blueprint())
    assert stock.ready[2, 0] == stock.generated[2, 0] >= 3
    assert api.stock_for(teacher, blueprint(), bank_only=True).ready[2, 0] == 0


def test_a_paper_does_not_ask_for_one_proof_twice(teacher):
    pattern = blueprint(Slot(SHORT, 3, 5, 5), Slot(LONG, 5, 2, 2), chapters=["Real Numbers"])
    used = {item.source["generator"].rpartition(".")[2] for item in items(build(teacher, pattern))}
    assert "root_of_a_prime" in used and "sum_of_two_roots" not in used


def test_a_renamed_chapter_keeps_its_generators(teacher):
    syllabus = syllabus_for("CBSE", "Mathematics", 10)
    syllabus.chapters.filter(name="Circles").update(name="Tangents", other_names="Circles")
    syllabus.save()
    record = build(teacher, blueprint(Slot(MCQ, 1, 2, 2), chapters=["Tangents"]))
    assert {item.candidate.chapter for item in items(record)} == {"Tangents"}


def test_swaps_feedback_and_parallel_sets_draw_on_the_generators(teacher):
    record = build(teacher)
    offered = api.swap_choices(record, api.Spot(0))
    assert all(Asset.objects.filter(pk=figure.sha256).exists() for item in offered for figure in item.content.figures)
    api.swap(record, teacher, api.Spot(0), offered[1].id, seen=record.revision.sha256)
    assert items(record)[0].content.text == offered[1].content.text
    before = texts(record)
    api.send_back(record, teacher, "replace Q7")
    assert [n for n, pair in enumerate(zip(before, texts(record), strict=True), 1) if len(set(pair)) > 1] == [7]
    api.set_printing(record, teacher, seen=None, sets=3, parallel=True)
    assert len({item.source["wording"] for item in items(record)}) == 3 * len(before)


def test_a_teachers_next_paper_repeats_nothing_even_once_the_first_is_public(teacher):
    first, second = build(teacher, exam_date=date(2020, 1, 1)), build(teacher)
    assert {item.source["wording"] for item in items(first)}.isdisjoint(i.source["wording"] for i in items(second))


def test_a_question_read_from_its_figure_is_stored_with_its_spoken_alternative(teacher):
    (item,) = items(build(teacher, blueprint(Slot(Format.CASE_STUDY, 4, 1, 1), chapters=["Probability"])))
    assert "bar chart" in item.content.text and "| Walk |" in item.vi_alternative.text
    assert Link.objects.get(kind=Link.Kind.VISUALLY_IMPAIRED, first=item.id).second.content == item.vi_alternative


@pytest.fixture
def imported(teacher, client):
    """Q1's words fix a figure, and Q2's do not."""
    fixed = written(RIGHT_TRIANGLE, chapter="Triangles", difficulty="easy")
    loose = written(
        "Prove that the diagonals of rhombus PQRS bisect its angles.", chapter="Triangles", difficulty="hard"
    )
    store(fixed, loose, exam="CBSE", subject="Mathematics", grade=10)
    client.force_login(teacher)
    return build(teacher, blueprint(Slot(SHORT, 3, 2, 2), chapters=["Triangles"]), bank_only=True)


def test_feedback_removes_and_restores_a_figure_at_no_cost_of_words_or_attempts(imported, teacher):
    (figure,) = items(imported)[0].content.figures
    assert "AB = 5 cm" in figure.alt and Asset.objects.filter(pk=figure.sha256).exists()
    api.send_back(imported, teacher, "remove the diagram from Q1")
    assert items(imported)[0].content.figures == []
    assert [change["question"] for change in imported.revision.changes] == ["Q1"]
    api.send_back(imported, teacher, "Q1 needs a figure")
    assert items(imported)[0].content.figures == [figure]
    assert (texts(imported)[0], imported.attempt, Question.objects.count()) == (RIGHT_TRIANGLE, 1, 2)
    with pytest.raises(bank.Refused, match="Q2 has no figure"):
        api.send_back(imported, teacher, "remove the figure from Q2")


@pytest.mark.parametrize(
    ("words", "index"),
    [("the triangle in SA 1 is wrong", 0), ("Q1's diagram is not correct", 0), ("Q2 needs a figure", 1)],
)
def test_feedback_that_needs_a_hand_opens_the_figures_form(imported, client, words, index):
    data = {"do": "send-back", "feedback": words, "seen": imported.revision.sha256}
    response = client.post(reverse("papers:detail", args=[imported.pk]), data)
    assert response.url == reverse("papers:figure", args=[imported.pk, index, 0]) + "?set=0"


def test_the_rest_of_mixed_feedback_is_done_and_the_figure_is_noted(imported, teacher):
    api.send_back(imported, teacher, "lock Q1. Q2 needs a figure")
    assert imported.revision.content.places[0].locked
    assert "do not fix a figure" in imported.revision.notes[0]


def test_the_form_saves_only_a_true_figure_of_the_paper_that_was_seen(imported, client, teacher):
    address = reverse("papers:figure", args=[imported.pk, 0, 0])
    page = client.get(address)

    def save(sides):
        return client.post(address, filled(page, "//form[@id='figure']", sides=sides) | {"do": "save"})

    refused = save("AB: 5 cm\nBC: 12 cm\nAC: 20 cm")
    assert refused.status_code == 422 and "longer than the third" in refused.text and "AC: 20 cm" in refused.text
    assert "needs a name" in save("5 cm").text
    assert save("AB: 5 cm\nBC: 12 cm\nAC: x").status_code == 302
    (item, _) = items(teacher.papers.get())
    assert "AC = x" in item.content.figures[0].alt and item.content.text == RIGHT_TRIANGLE
    assert save("AB: 5 cm\nBC: 12 cm").status_code == 409


def test_the_science_board_paper_comes_from_an_empty_bank_and_says_who_wrote_it(teacher):
    record = build(teacher, api.preset_blueprint("board-science"))
    assert record.revision.content.total_marks == 80
    for item in items(record):
        is_fixed = FAMILIES[item.source["generator"]].is_fixed
        assert item.source.get("authorship") == ("model-written and model-checked" if is_fixed else None)
        assert item.content.whole_answer


def test_a_fixed_question_can_be_used_by_two_teachers(teacher, other_teacher):
    pattern = replace(blueprint(Slot(Format.CASE_STUDY, 4, 1, 1), chapters=["Life Processes"]), subject="Science")
    first, second = build(teacher, pattern), build(other_teacher, pattern)
    assert texts(first) == texts(second)
    assert api.paper_json(second)["validation"]["valid"]


def test_the_generators_follow_the_edition_that_the_school_has_chosen(teacher):
    def books():
        pattern = replace(blueprint(Slot(MCQ, 1, 3, 3), chapters=["Fractions"]), grade=6)
        return {FAMILIES[item.source["generator"]].book for item in items(build(teacher, pattern))}

    assert books() == {"ganita_prakash"}
    bank.make_current(Syllabus.objects.get(subject__name="Mathematics", grade=6, edition="Earlier book"))
    assert books() == {"earlier"}


def test_a_diagram_for_the_student_to_draw_is_in_the_scheme_and_on_the_paper_when_asked(teacher):
    pattern = blueprint(Slot(SHORT, 3, 1, 1), chapters=["Some Applications of Trigonometry"])
    record = build(teacher, pattern)
    first = items(record)[0].content
    assert first.question_figures() == [] and len(first.answer_figures()) == 1
    api.send_back(record, teacher, "Q1 needs a figure")
    asked = items(record)[0].content
    assert asked.question_figures() == first.answer_figures() and asked.answer_text == first.answer_text
    api.send_back(record, teacher, "remove the figure from Q1")
    assert items(record)[0].content == first


@pytest.mark.parametrize("grade", range(6, 10))
def test_each_middle_class_gets_its_80_mark_paper_from_an_empty_bank(teacher, grade):
    record = build(teacher, api.preset_blueprint(f"class-{grade}-mathematics"))
    assert record.revision.content.total_marks == 80 and api.paper_json(record)["validation"]["valid"]
    chapters = {chapter.name for chapter in bank.outline_for("CBSE", "Mathematics", grade).chapters}
    assert {item.candidate.chapter for item in items(record)} <= chapters
