"""What people see and type: the paper's own letters and numbers, and marks as they write them."""

from dataclasses import replace

import pymupdf
import pytest

from papers.blueprints.model import Slot
from papers.marking.key import key_of_paper
from papers.marking.sheet import sheet_for
from papers.marking.tables import answers_in
from papers.marking.work import read_answer
from papers.rendering.answer_sheet import answer_sheet
from papers.rendering.document import Letterhead
from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Content
from tests.bilingual import options, planets
from tests.papers.marking.test_scoring import KEY, PAPER, POOL, QUESTIONS
from tests.papers.support import LONG, MCQ, blueprint, paper_from
from tests.papers.test_languages import paper_of


def rows_of(text, key=KEY):
    return answers_in("marks.csv", text.encode(), key, {}).rows


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("ख", "B"), ("(घ)", "D"), ("कग", "AC"), ("الف", "A"), ("ا", "A"), ("\u200f(ج)", "C"), ("ب، د", "BD"),
        ("b)", "B"), ("c, a", "AC"), ("*", "ABCD"),
    ],
)  # fmt: skip
def test_an_option_is_typed_in_any_of_the_letters_that_papers_print(typed, stored):
    assert read_answer(typed, QUESTIONS["1"]) == stored


def test_a_refusal_names_the_letters_that_the_paper_printed():
    question = key_of_paper(replace(PAPER, languages=("hi",)), {}).sets["A"].questions["1"]
    for typed in ("ङ", "कल", "()"):
        with pytest.raises(UnusableInput, match="a letter from क to घ"):
            read_answer(typed, question)


def test_the_bubble_sheet_has_the_letters_of_the_paper_and_explains_any_others():
    def words_on(*contents):
        paper = paper_of(*contents, languages=("hi",))
        return pymupdf.open(stream=answer_sheet(paper, sheet_for(paper, 1), Letterhead()))[0].get_text().split()

    assert "घ" in words_on(planets()) and "D" not in words_on(planets())
    naming = Content("इनमें से कौन ग्रह है?", options("बुध", "शुक्र", "A और B दोनों", "सूर्य"), "C", marks=1)
    assert "घ = D" in " ".join(words_on(planets(), naming))


def test_marks_out_of_the_maximum_are_read_unless_they_could_be_a_fraction():
    two = replace(QUESTIONS["5"], marks=2)
    assert [read_answer(typed, two) for typed in ("2/2", "1.5 / 2", "½", "1 1/2", "۱٫۵")] == [2, 1.5, 0.5, 1.5, 1.5]
    with pytest.raises(UnusableInput, match=r"could be 1 out of 2, or 0\.5"):
        read_answer("1/2", two)


@pytest.mark.parametrize("headings", ["1,2,1,1 OR", "A1,A2,B1,B1 OR", "क1,क2,ख1,ख1 अथवा", "1,2,3,3 OR"])
def test_where_numbers_restart_columns_may_be_headed_as_the_paper_prints_them(headings):
    paper = paper_from(POOL, blueprint(Slot(MCQ, 1, 2, 2), Slot(LONG, 5, 1, 1, 1)))
    key = key_of_paper(replace(paper, restart_numbers=True, languages=("hi",)), {})
    [row] = rows_of(f"roll,{headings}\n7,ग,D,1,4", key)
    assert row.answers == {"A1": "C", "A2": "D", "B1": 1, "B1 OR": 4}


def test_an_absence_that_is_noted_under_the_total_is_not_a_score_of_nothing():
    rows = rows_of("roll,name,1,5,Total\n1,Asha,A,2,3\n2,Bilal,,,Absent\n3,Chand,,,AB\n4,Dev,,,0")
    assert [row.is_absent for row in rows] == [False, True, True, False]
