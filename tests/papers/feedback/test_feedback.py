import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papers.assembly.edits import CannotBeDone, lock, rank
from papers.assembly.validator import validate
from papers.feedback import lexicon
from papers.feedback.apply import apply
from papers.feedback.parse import parse
from papers.feedback.requests import NotUnderstood
from tests.papers.support import CHAPTERS, changed, drafts, ids, paper_from, pool_of

POOL = pool_of(drafts(5))
PAPER = paper_from(POOL)  # Q1-6 are MCQs, Q7-9 short answers, Q10-11 long ones


def after(text, paper=PAPER, pool=POOL, seed=1):
    return apply(paper, parse(text, paper), pool, random.Random(seed))[0]


def count(paper, chapter):
    return sum(place.main.candidate.chapter == chapter for place in paper.places)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("replace Q7 and Q2", [2, 7]),
        ("Kindly chnage question nos. 3, 5 & 9.", [3, 5, 9]),
        ("pls change q5, q6 n q9", [5, 6, 9]),
        ("redo 2-4", [2, 3, 4]),
        ("I don't like the last MCQ", [6]),
        ("replace LA 2", [11]),
        ("swap out the second short answer", [8]),
        ("Section B, question 2 is not clear", [8]),
        ("Q5 is a repeat of Q2", [5]),
        ("Q4 and Q6 are too similar, replace one", [6]),
        ("Everything is fine except Q9", [9]),
        ("don't change Q1, replace Q2", [2]),
        ("replace all MCQs except Q1 and Q2", [3, 4, 5, 6]),
        ("regenerate section B because we did those in class", [7, 8, 9]),
        ("1. replace Q4\n2. Q8 is out of syllabus", [4, 8]),
    ],
)
def test_only_the_questions_that_are_named_change(text, numbers):
    assert changed(PAPER, after(text)) == numbers


@pytest.mark.parametrize("seed", range(25))
def test_feedback_touches_only_its_targets_and_earlier_changes_stay(seed):
    chance, paper, gone = random.Random(seed), paper_from(POOL, seed=seed), set()
    for _ in range(3):
        plain, moved = chance.sample(range(1, 10), 2)
        chapter = chance.choice([c for c in CHAPTERS if c != paper.places[moved - 1].main.candidate.chapter])
        wishes = [f"replace Q{plain}", f"question {moved} should come from {chapter}"]
        new = after(chance.choice([", ", " and ", ". "]).join(chance.sample(wishes, 2)), paper, seed=seed)
        assert changed(paper, new) == sorted([plain, moved]) and validate(new).valid
        assert all(new.places[i] == place for i, place in enumerate(paper.places) if i + 1 not in (plain, moved))
        assert new.places[moved - 1].main.candidate.chapter == chapter
        gone |= {paper.places[n - 1].main.id for n in (plain, moved)}
        assert gone.isdisjoint(item.id for item in new.items())
        paper = new


@pytest.mark.parametrize(("text", "sign"), [("Section A needs to be simpler", -1), ("the MCQs are too easy", 1)])
def test_a_section_gets_easier_or_harder_around_its_locks(text, sign):
    paper = lock(PAPER, 3, True)
    new = after(text, paper)
    assert set(changed(paper, new)) <= {1, 2, 3, 5, 6}
    assert (
        sign * sum(rank(b.candidate) - rank(a.candidate) for a, b in zip(paper.items(), new.items(), strict=True)) > 0
    )


@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("more Statistics please", 2),
        ("put a Statistics question in Section A", 1),
        ("replace one Circles question with a Statistics one", 1),
    ],
)
def test_more_of_a_chapter_changes_no_more_than_it_must(text, more):
    new = after(text)
    assert count(new, "Statistics") - count(PAPER, "Statistics") == len(changed(PAPER, new)) == more


def test_a_chapter_that_was_not_taught_goes_altogether():
    assert count(PAPER, "Circles") and not count(after("We have not taught Circles yet"), "Circles")


def test_where_nothing_is_rated_easier_a_lighter_question_is_offered_and_that_is_said():
    bank = [draft for draft in drafts(5) if draft.tags.difficulty == "medium"]
    pool = pool_of(bank)
    paper = paper_from(pool)
    with pytest.raises(CannotBeDone, match="no other short answer for Q7 that is easier"):
        after("Q7 is too hard", paper, pool)
    bank[int(paper.places[6].main.id) - 1].content.text += " Then find it again, and hence deduce the rest."
    new, notes = apply(paper, parse("Q7 is too hard", paper), pool, random.Random(1))
    assert changed(paper, new) == [7] and "nothing rated easier for Q7" in notes[0]


def test_a_question_moves_only_within_its_section():
    assert ids(after("move Q1 after Q3"))[:3] == [ids(PAPER)[i] for i in (1, 2, 0)]
    with pytest.raises(CannotBeDone, match="only among the questions of its own type"):
        after("move Q1 after Q8")


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("purple monkey dishwasher", NotUnderstood, "Not understood: “purple monkey dishwasher”"),
        ("replace Q2 and make the font bigger", NotUnderstood, "the word “font”"),
        ("do not make Section A easier", NotUnderstood, "does not say what should change"),
        ("replace Q99", NotUnderstood, "This paper has 11 questions"),
        ("Section F is too hard", NotUnderstood, "no Section F"),
        ("add two more MCQs", CannotBeDone, "pattern fixes how many"),
        ("replace Q3 with a long answer", CannotBeDone, "pattern fixes the type"),
        ("replace Q1", CannotBeDone, "Q1 is locked"),
    ],
)
def test_what_is_unclear_or_impossible_is_said(text, error, words):
    with pytest.raises(error, match=words):
        after(text, lock(PAPER, 0, True))


def test_a_number_that_could_be_two_questions_is_asked_about():
    paper = replace(PAPER, restart_numbers=True)
    with pytest.raises(NotUnderstood, match="could be Section A Q2 or Section B Q2"):
        after("replace Q2", paper)
    assert changed(paper, after("replace Q2 of section B", paper)) == [8]


PHRASES = [words.split(",")[0] for words in (*lexicon.WORDS.values(), *lexicon.FORMATS.values())]
PHRASES += [*CHAPTERS, "Q3", "Q10", "2", "0", "second", "section B", ",", ".", "replace", "one", "-"]


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PHRASES), max_size=8).map(" ".join) | st.text(max_size=30))
def test_any_words_give_a_valid_paper_or_a_clear_refusal(text):
    try:
        assert validate(after(text)).valid
    except (NotUnderstood, CannotBeDone) as refusal:
        assert str(refusal).endswith((".", "”"))
