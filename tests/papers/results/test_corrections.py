"""Putting right what has already been counted."""

import io

import pymupdf
import pytest
from openpyxl import load_workbook

from papers import api, models
from questionbank.base.errors import Refused
from tests.papers.marking.students import wrong_letter
from tests.papers.results.support import add, approved_paper, marks, without_documents
from tests.papers.results.test_pages import type_in, url
from tests.support import as_


def at_the_desk(sitting, script, action, label="", **fields):
    fields |= {"doubt": f"{script.pk}/{label}", "do": action}
    return as_(sitting.paper.owner).post(url("doubts", sitting.pk), fields)


def test_a_sheet_that_counts_for_the_wrong_student_is_given_to_the_right_one(sitting):
    add(sitting, "roll,set,21\n71,A,4")
    script = sitting.scripts.get()
    assert "not_theirs" in as_(sitting.paper.owner).get(url("student", sitting.pk), {"roll": "71"}).text
    at_the_desk(sitting, script, "not_theirs", whose="71")
    at_the_desk(sitting, script, "roll", hold="no_roll", roll="17")
    assert marks(sitting) == {"17": 4}
    assert at_the_desk(sitting, script, "not_theirs", whose="71").status_code == 409
    for decision in api.decisions_in(sitting).reverse():
        api.undo_decision(decision)
    assert marks(sitting) == {"71": 4}


def test_a_sheet_is_left_out_at_a_doubt_and_does_not_come_back_over_another(sitting):
    add(sitting, "roll,set,1,21\n7,A,AB,4")
    at_the_desk(sitting, sitting.scripts.get(), "leave", label="1")
    assert marks(sitting) == {}
    add(sitting, "roll,set,21\n7,A,2")
    with pytest.raises(Refused, match="Another sheet"):
        api.undo_decision(api.decisions_in(sitting).get())
    assert marks(sitting) == {"7": 2}


def test_corrections_leave_a_student_whose_row_is_empty_alone_and_say_what_they_clear(sitting):
    add(sitting, "roll,set,21\n1,A,4\n2,A,3")
    assert not add(sitting, "roll,set,21\n1,A,\n2,A,5", replaces=True).notes
    assert marks(sitting) == {"1": 4, "2": 5}
    [note] = add(sitting, "roll,set,1,21\n1,A,1,\n2,A,,2", replaces=True).notes
    assert "cleared 1 earlier answer" in note


def test_a_question_that_counts_again_has_its_corrected_key(paper):
    question = api.key_for(paper).sets["A"].questions["1"]
    with without_documents():
        api.change_key(paper, None, question.id, wrong_letter(question))
        api.change_key(paper, None, question.id, (), is_dropped=True)
    assert api.key_for(paper).sets["A"].questions["1"].accepted == (wrong_letter(question),)


def test_the_results_of_a_hindi_paper_show_its_letters_and_the_json_does_not(approved, db):
    paper = approved_paper(models.Paper.objects.get(pk=approved).owner, sets=1, printing={"languages": ("hi",)})
    sitting, client = api.start_sitting(paper, None, paper.owner), as_(paper.owner)
    question = api.key_for(paper).sets["A"].questions["1"]
    wrong = wrong_letter(question)
    right, chosen = ("कखगघ"["ABCD".index(letter)] for letter in (question.accepted[0], wrong))
    add(sitting, f"roll,1,2\n7,{chosen},क ग")
    assert type_in(sitting, "7", "3", "b")["value"] == "ख"
    assert type_in(sitting, "7", "3", "घ", seen="ख")["value"] == "घ"
    results = api.Results(sitting)
    answers = api.results_json(results)["students"][0]["answers"]
    assert (answers["1"], answers["3"]) == (wrong, "D")
    assert f"{chosen}, not {right}" in client.get(url("student", sitting.pk), {"roll": "7"}).text
    assert f"{chosen}, not {right}" in pymupdf.open(stream=api.slips_pdf(results))[0].get_text()
    assert "(घ)" in client.get(url("result_question", sitting.pk, question.id)).text
    assert "<bdi>घ</bdi> <kbd>D</kbd>" in client.get(url("doubts", sitting.pk)).text
    assert load_workbook(io.BytesIO(api.results_workbook(results)))["Answers"]["D2"].value == chosen
    with without_documents():
        assert api.change_key(paper, None, question.id, wrong).text == f"The key of Q1 is now {chosen}. It was {right}."
