"""The quick test, worksheets, re-tests, and papers that follow from an upload."""

import json
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from django.core.management import CommandError
from django.urls import reverse

from papers import api
from papers.blueprints import sizing
from papers.blueprints.model import Slot
from papers.blueprints.sizing import Kind, Supply
from questionbank import api as bank
from questionbank.content.draft import DIFFICULTIES, Format
from questionbank.extraction import InputFile
from tests.forms import filled
from tests.papers.pages import now, press, url
from tests.papers.support import LONG, MCQ, SHORT, blueprint, drafts
from tests.papers_in_pdf import maths_paper
from tests.support import as_, parcha, run_jobs, store

POLYNOMIALS = api.QuickTest("CBSE", "Mathematics", 20, 10, ("Polynomials",))
BEES = api.QuickTest("CBSE", "Beekeeping", 20, 8, ("Hives", "Honey"))


def quick(*words):
    return json.loads(parcha("paper", "quick", "--exam", "CBSE", "--json", *words))


def questions(paper):
    return [question for section in paper["sections"] for question in section["questions"]]


def ideas(record):
    return {item.source["generator"] for item in record.revision.content.items()}


def stock(*chapters, **how):
    return store(*drafts(chapters=chapters, **how), exam="CBSE", subject="Beekeeping", grade=8)


@pytest.mark.parametrize("grade", [None, 2, 7, 12])
@pytest.mark.parametrize("subject", ["Hindi", "Physics"])
def test_sections_add_up_to_any_marks(grade, subject):
    shares = sizing.shares_for(subject, grade, list(Format))
    for marks in (*range(1, 31), 80, 200):
        assert sum(kind.marks * count for kind, count in sizing.counts_for(marks, shares, {}).items()) == marks


def test_sections_follow_what_there_is_to_draw_on():
    shares = sizing.shares_for("Science", 9, list(Format))
    assert sizing.counts_for(20, shares, {Kind(MCQ, 1): Supply(99, 99)}) == {Kind(MCQ, 1): 20}
    assert (
        sizing.counts_for(20, shares, {Kind(MCQ, 1): Supply(7, 7), Kind(SHORT, 4): Supply(9, 9)})[Kind(SHORT, 4)] == 4
    )
    assert Kind(LONG, 5) not in sizing.counts_for(20, sizing.shares_for("Mathematics", 2, list(Format)), {})


def test_the_command_makes_a_whole_test_on_the_chapters_named(db):
    paper = quick("--class", 10, "--subject", "maths", "--marks", 23, "--chapter", "polynomials", "--seed", 1)
    assert (paper["total_marks"], paper["gaps"], paper["validation"]["valid"]) == (23, [], True)
    assert {question["chapter"] for question in questions(paper)} == {"Polynomials"}
    assert len({question["question_format"] for question in questions(paper)}) >= 4


def test_what_cannot_be_filled_is_left_as_gaps_which_stop_approval(db, tmp_path):
    paper = quick("--class", 8, "--subject", "Beekeeping", "--marks", 20, "--chapter", "Hives", "--chapter", "Honey")
    marks = Counter()
    for gap in paper["gaps"]:
        marks[gap["chapter"]] += gap["marks"]
    assert marks == {"Hives": 10, "Honey": 10} and not questions(paper) and not paper["validation"]["valid"]
    with pytest.raises(CommandError, match="Fill the gaps") as refusal:
        parcha("paper", "approve", paper["id"], "--out", tmp_path)
    assert refusal.value.returncode == 1


@pytest.mark.parametrize("marks", [0, 201])
def test_impossible_marks_are_unusable(db, marks):
    with pytest.raises(CommandError, match="1 to 200") as refusal:
        quick("--class", 8, "--subject", "Science", "--marks", marks)
    assert refusal.value.returncode == 2


def test_a_chapter_that_the_bank_lacks_gets_gaps_and_not_another_chapters_questions(teacher):
    stock("Hives")
    paper = api.quick_paper(BEES, owner=teacher).revision.content
    assert sum(item.content.marks for item in paper.items()) == 10
    assert {gap.candidate.chapter for _, _, gap in paper.gaps()} == {"Honey"}


def test_a_plan_that_twins_spoil_is_made_again(teacher):
    twins = drafts(chapters=["Hives"], formats=[SHORT])
    for number, draft in enumerate(twins):
        draft.content.text = f"A hive of {number + 2} frames is moved to the orchard. Work out the honey that it gives."
    for question in store(*twins, exam="CBSE", subject="Beekeeping", grade=8):
        bank.vouch_for(None, question.pk)
    stock("Hives", formats=[MCQ], each=6)
    paper = api.quick_paper(replace(BEES, chapters=("Hives",)), owner=teacher).revision.content
    assert not paper.gaps() and sum(item.content.format == SHORT for item in paper.items()) == 1


@pytest.mark.parametrize("series", ["Weekly", ""])
def test_next_weeks_test_avoids_last_weeks_ideas(teacher, series):
    test = replace(POLYNOMIALS, chapters=("Polynomials", "Real Numbers"), series=series)
    weeks = [api.quick_paper(test, owner=teacher, seed=1) for _ in range(3)]
    for last, this in pairwise(weeks):
        assert len(ideas(last) & ideas(this)) <= 0.3 * len(ideas(this))


def test_a_worksheet_repeats_ideas_with_new_numbers_from_easy_to_hard(teacher):
    record = api.quick_paper(replace(POLYNOMIALS, marks=70, is_worksheet=True), owner=teacher, seed=1)
    for paper in (record.revision.content, api.rebuild(record, teacher, seen=None).revision.content):
        items = list(paper.items())
        assert not paper.gaps() and len({item.source["generator"] for item in items}) < len(items)
        levels = [DIFFICULTIES.index(item.candidate.difficulty) for item in items]
        assert levels == sorted(levels)


def test_a_retest_matches_place_for_place_and_repeats_nothing(teacher, other_teacher):
    stock("Hives", "Honey", each=8)
    for test in (BEES, POLYNOMIALS):
        first = api.quick_paper(test, owner=teacher, seed=2)
        second = api.retest(first, other_teacher, seed=2)
        for old, new in zip(first.revision.content.items(), second.revision.content.items(), strict=True):
            assert old.candidate[1:5] == new.candidate[1:5] and old.content != new.content
        assert second.title.endswith("(Re-test)") and not api.obstacles(second)
    assert ideas(first) == ideas(second)


def test_a_retest_leaves_a_gap_where_the_bank_has_no_other(teacher):
    stock("Hives", formats=[LONG], each=1)
    first = api.quick_paper(replace(BEES, marks=10, chapters=("Hives",)), owner=teacher)
    assert len(api.retest(first, teacher).revision.content.gaps()) == 1


def test_the_pattern_form_offers_gaps_and_the_bank_can_fill_them_later(teacher):
    stock("Hives", formats=[MCQ, LONG], each=1)
    pattern = replace(
        blueprint(Slot(MCQ, 1, 4, 4), Slot(LONG, 5, 3, 3, 1), chapters=["Hives"], grade=8), subject="Beekeeping"
    )
    saved, client = api.save_blueprint(teacher, "Bees", pattern), as_(teacher)
    page = client.get(reverse("papers:pattern"), {"saved": saved.pk})
    assert "make it with gaps" in page.text
    client.post(reverse("papers:pattern"), filled(page, do="build-with-gaps"))
    run_jobs()
    record = teacher.papers.get()
    assert [side for _, side, _ in record.revision.content.gaps()] == [0, 1]
    assert "Fill the gaps first" in press(record, "approve").text
    stock("Hives", formats=[MCQ, LONG], each=1, seed=2)
    client.post(url("gaps", record), {"do": "bank"})
    assert not api.obstacles(now(record))


def test_every_page_and_button_of_a_paper_copes_with_a_gap(teacher):
    record, client = api.quick_paper(BEES, owner=teacher), as_(teacher)
    for name in ("detail", "gaps", "drafts", "proofread", "printing", "history", "draft"):
        assert client.get(url(name, record)).status_code < 400, name
    for name in ("swap", "edit", "own", "figure", "alternative"):
        assert client.get(url(name, record, 0, 0)).status_code < 400, name
    for action in ("lock:0", "down:0", "correct:0:0", "no-alternative:0:0", "rebuild", "submit", "fits-answer:0:0"):
        assert press(record, action).status_code < 500, action
    for words in ("replace Q1", "make it harder", "less Hives", "add a diagram to Q2", "swap Q1 and Q2", "lock Q1"):
        assert press(record, "send-back", feedback=words).status_code < 500, words
    api.set_printing(now(record), teacher, seen=None, sets=2)
    assert client.get(url("detail", record), {"set": 1}).status_code == 200
    with pytest.raises(bank.Refused, match="gaps"):
        api.set_printing(now(record), teacher, seen=None, sets=2, parallel=True)
    assert api.copy_paper(now(record), teacher).revision.content.gaps() and not bank.questions_visible_to(teacher)


def test_typing_fills_a_gap_under_its_chapter(teacher):
    record, client = api.quick_paper(BEES, owner=teacher), as_(teacher)
    index, _, gap = record.revision.content.gaps()[-1]
    address = url("own", record, index, 0)
    client.post(address, filled(client.get(address), text="Describe how a colony passes the winter."))
    [item] = now(record).revision.content.items()
    assert (item.candidate.chapter, item.content.marks) == (gap.candidate.chapter, gap.candidate.marks)


def test_changing_a_patterns_total_rescales_its_sections(teacher):
    client, address = as_(teacher), reverse("papers:pattern")
    page = client.get(address, {"preset": "board-mathematics"})
    sections = client.post(address, filled(page, total_marks=40)).context["blueprint"].sections
    assert sum(section.total for section in sections) == 40
    assert all(
        abs(new.total - old.total / 2) <= 3
        for new, old in zip(sections, page.context["blueprint"].sections, strict=True)
    )
    small = client.post(address, filled(page, total_marks=5)).context
    assert small["total"] == 5 and not small["errors"]
    unbalanced = client.post(address, filled(page, total_marks=40, total_was=79)).context
    assert unbalanced["total"] == 80


def test_the_form_remembers_the_last_class_and_leads_to_the_full_pattern(teacher):
    client = as_(teacher)
    api.quick_paper(api.QuickTest("PPSC", "Geography", 3), owner=teacher)
    form = client.get("/").context["quick"]
    assert (form["level"].value(), form["subject"].value()) == ("PPSC/", "Geography")
    given = {"level": "CBSE/10", "subject": "Science", "marks": 30, "chapters": "Heredity", "do": "pattern"}
    pattern = client.post(reverse("papers:quick"), given, follow=True).context["blueprint"]
    assert (pattern.total_marks, pattern.grade, list(pattern.scope)) == (30, 10, ["Heredity"])


def test_an_upload_gives_a_paper_of_its_questions_and_its_own_pattern(teacher):
    upload = bank.Upload(InputFile("unit.pdf", maths_paper().bytes()))
    batch = bank.import_now(upload, bank.make_scope("CBSE", "Mathematics", 10), bank.Progress(), teacher)
    as_(teacher).post(reverse("papers:upload_panel", args=[batch.pk]), {"marks": 5})
    run_jobs()
    paper = teacher.papers.get().revision.content
    assert not paper.gaps() and {item.source["file"] for item in paper.items()} == {"unit.pdf"}
    pattern = as_(teacher).get(reverse("papers:pattern"), {"upload": batch.pk}).context["blueprint"]
    assert [(slot.count, slot.marks) for _, _, slot in pattern.slots()] == [(7, 1), (3, 2)]


def test_a_series_never_repeats_a_question_that_has_no_numbers_to_change(teacher):
    test = api.QuickTest("CBSE", "Science", 20, 10, ("Life Processes",), series="Weekly")
    first, second = (
        {item.content.whole_text for item in api.quick_paper(test, owner=teacher).revision.content.items()}
        for _ in "ab"
    )
    assert second and not first & second
