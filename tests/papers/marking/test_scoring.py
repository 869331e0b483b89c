import random
from dataclasses import replace

import pytest

from papers.assembly.sets import with_shuffles
from papers.blueprints.model import Slot
from papers.marking import analysis, difficulty, scoring
from papers.marking.difficulty import Observation, Tally
from papers.marking.key import Ruling, key_of_paper
from papers.marking.sheet import sheet_for
from papers.marking.tables import answers_in, students_typed
from papers.marking.work import Work, fitted_to_set
from questionbank.base.errors import UnusableInput
from tests.papers.marking.students import answers_of, wrong_letter
from tests.papers.support import LONG, MCQ, SHORT, blueprint, drafts, paper_from, pool_of

POOL = pool_of(drafts())
# Q1-4 are choices, any two of Q5-7 count, and Q8 has an OR.
PATTERN = blueprint(Slot(MCQ, 1, 4, 4), Slot(SHORT, 3, 3, 2), Slot(LONG, 5, 1, 1, 1), negative_marks=0.25)
PAPER = paper_from(POOL, PATTERN)
KEY = key_of_paper(PAPER, {})
QUESTIONS = KEY.sets["A"].questions
MOCK = with_shuffles(paper_from(POOL, blueprint(Slot(MCQ, 1, 24, 24))), 2)


def score(answers, key=KEY):
    return scoring.score_of(Work("1", set_name="A", answers=answers), key)


def test_a_wrong_or_double_answer_costs_marks_and_a_blank_does_not():
    own = score({"1": QUESTIONS["1"].key, "2": wrong_letter(QUESTIONS["2"]), "3": "ABCD"})
    assert (own.marks, own.right, own.wrong, own.blank, own.out_of) == (0.5, 1, 2, 1, 15)


def test_of_more_answers_than_were_asked_the_best_count():
    assert score({"5": 1.0, "6": 3.0, "7": 2.5, "8": 2.0, "8 OR": 4.0}).marks == 9.5


def test_a_dropped_question_leaves_the_total_unless_it_was_one_of_a_choice():
    key = key_of_paper(PAPER, {QUESTIONS[label].id: Ruling(is_dropped=True) for label in ("1", "5")})
    own = score({"1": wrong_letter(QUESTIONS["1"]), "5": 0.0}, key)
    assert (own.marks, own.out_of, score({}, key).marks) == (3, 14, 0)


def test_equal_scores_share_the_better_rank():
    works = [
        Work(roll, set_name="A", answers={"8": marks}) for roll, marks in (("10", 4), ("9", 4), ("1", 2), ("3", 5))
    ]
    assert [(s.work.roll, s.rank) for s in scoring.merit_list(works, KEY)] == [("3", 1), ("9", 2), ("10", 2), ("1", 4)]


def test_chapters_are_not_called_weak_for_marks_that_are_yet_to_be_entered():
    own = score({label: QUESTIONS[label].key for label in "1234"})
    assert scoring.weakest(scoring.by_chapter([own])) == []


def test_an_or_among_choices_has_a_row_of_its_own_and_a_mark_in_an_unused_one_is_a_doubt():
    paper = paper_from(POOL, blueprint(Slot(MCQ, 1, 2, 2, 1)))
    assert {bubble.field for bubble in sheet_for(paper, 1).bubbles} == {"roll", "question", "alternative"}
    assert fitted_to_set(KEY.sets["A"], {"1": None, "1 OR": "B", "2": "A"}, {}) == ({"2": "A"}, {"1": "wrong_row"})


def sat(key, count, seed=1):
    chance = random.Random(seed)
    sets = [("AB"[roll % 2], chance.gauss(0.5, 1.2)) for roll in range(count)]
    return [Work(str(n), "", name, answers_of(key.sets[name], skill, chance)) for n, (name, skill) in enumerate(sets)]


@pytest.mark.parametrize(("count", "is_enough"), [(60, True), (20, False)])
def test_sixty_students_show_a_wrong_key_and_no_other(count, is_enough):
    true_key = key_of_paper(MOCK, {})
    question = true_key.sets["A"].questions["7"]
    key = key_of_paper(MOCK, {question.id: Ruling((question.bank_letters[wrong_letter(question)],))})
    figures = analysis.question_figures(scoring.merit_list(sat(true_key, count), key), key)
    suspects = {one.question.label: one.suspect_key for one in figures if one.suspect_key}
    assert suspects == ({"7": question.key} if is_enough else {})


def test_facility_discrimination_and_reliability_of_a_case_worked_by_hand():
    key = key_of_paper(paper_from(POOL, blueprint(Slot(SHORT, 3, 2, 2))), {})
    rows = ({"1": 3.0, "2": 3.0}, {"1": 3.0, "2": None}, {"1": 0.0, "2": 0.0})
    scores = [score(row, key) for row in rows]
    first, second = analysis.question_figures(scores, key)
    found = (first.facility, second.facility, first.discrimination, analysis.reliability(scores))
    assert found == pytest.approx((2 / 3, 1 / 3, 0.5, 2 / 3))
    assert analysis.reliability(scores[:1]) is None


def test_difficulty_allows_for_the_strength_of_each_group():
    """Both groups get 55% on a question of their own, and the ten that they share show which group is stronger."""
    seen = [Observation("weak", 1, "medium", Tally(60, 0.55)), Observation("strong", 2, "medium", Tally(60, 0.55))]
    seen.append(Observation("weak", 3, "medium", Tally(29, 0.9)))
    for id in range(10, 20):
        seen += [
            Observation("weak", id, "medium", Tally(60, 0.3)),
            Observation("strong", id, "medium", Tally(60, 0.82)),
        ]
    measured = difficulty.measure(seen)
    assert [measured[id].difficulty for id in (1, 2, 10)] == ["easy", "hard", "medium"]
    assert 3 not in measured


def table(text, key=KEY):
    return answers_in("marks.csv", text.encode(), key, {})


def test_a_sheet_is_read_as_teachers_write_it():
    text = "Class 10 B\n\nRoll No.;Student's Name;Q1;Q.5 (3);6;8 (OR);Total\n"
    text += "007;Asha;(b);2½;1,5;-;4;x\n8;Ravi;AB;AB;ab;AB\nAverage;;;2"
    found = table(text)
    assert [(row.roll, row.name, row.answers, row.is_absent) for row in found.rows] == [
        ("007", "Asha", {"1": "B", "5": 2.5, "6": 1.5, "8 OR": None}, False),
        ("8", "Ravi", {}, True),
    ]
    assert found.notes == ["marks.csv: these columns were not read: Total, column 8."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,1\nAsha,A", "no column headed “roll”"),
        ("roll,9\n1,A", "no such question"),
        ("roll,5a\n1,1", "no such question"),
        ("roll,1,Q1\n1,A,B", "two columns for question 1"),
        ("roll,1\n1,E", "row 2: Question 1 takes a letter from A to D, not “E”"),
        ("roll,1\n1,3", "takes a letter"),
        ("roll,5\n1,3.5", "takes marks from 0 to 3"),
        ("roll,5\n1,-1", "takes marks"),
        ("roll,5\n1,1\n,2", "row 3: The roll number is missing"),
        ("roll,5\n1.23E+11,1", "has rounded the roll"),
        ("roll,set,5\n1,B,2", "no set “B”"),
        ("roll,5,6\n1,absent,2", "is absent, and yet"),
        ("roll,1\n", "holds no answers"),
    ],
)
def test_a_sheet_that_cannot_be_right_is_refused_with_its_cause(text, cause):
    with pytest.raises(UnusableInput, match=cause):
        table(text)


def test_a_set_is_never_guessed():
    with pytest.raises(UnusableInput, match="Add a column “set”"):
        table("roll,1\n1,A", key_of_paper(MOCK, {}))


def test_numbers_that_restart_go_by_section_or_run_on():
    key = key_of_paper(replace(PAPER, restart_numbers=True), {})
    assert table("roll,A1,b2,8\n1,A,2,5", key).rows[0].answers == {"A1": "A", "B2": 2, "C1": 5}


def test_students_are_typed_one_to_a_line():
    typed = students_typed("Roll\tName\n1-2\n\n07. Asha Rao\n10A-3, Khan, Bilal")
    assert [(one.roll, one.name) for one in typed] == [
        ("1", ""),
        ("2", ""),
        ("07", "Asha Rao"),
        ("10A-3", "Khan, Bilal"),
    ]
    with pytest.raises(UnusableInput, match="Line 2: Begin with the roll number"):
        students_typed("1 Asha\nBilal 2")
