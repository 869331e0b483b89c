"""Shuffling and drawing change no question's meaning."""

import random
from collections import Counter

import pytest

from papers.assembly.options import arranged, movable, printed
from papers.assembly.twins import Company
from papers.blueprints.model import Slot
from questionbank.content.draft import Content, Draft, Format
from tests.papers.support import MCQ, blueprint, drafts, paper_from, pool_of

METALS = ("Iron", "Tin", "Zinc", "Mercury")


def choice(text="Which metal is a liquid?", options=METALS, key="D", **fields):
    return Content(text, dict(zip("ABCD", options, strict=True)), key, **fields)


def item_of(content):
    pool = pool_of([Draft(content)])
    return pool.load(pool.candidates)[0]


@pytest.mark.parametrize(
    "content",
    [
        choice(answer_text="It melts at -39 degrees. Hence D."),
        choice(answer_text="D is correct: it is a liquid."),
        choice(answer_text="The answer is d."),
        choice(answer_text="Unlike A, it flows."),
        choice(options=(*METALS[:3], "A and B but not C")),
        choice("Option A is a solid. Which other is?"),
        choice("Spot the error: He go / to school / every day.", ("He go", "to school", "every day", "No error")),
        choice("Choose the wrong piece.", ("The girls of this", "school has won", "the first prize.", "All is well")),
    ],
)
def test_options_keep_their_order_where_anything_points_at_them(content):
    assert movable(content) == []


def test_an_option_that_sums_up_stays_last_and_plain_ones_move():
    assert movable(choice(options=(*METALS[:3], "Above all"))) == list("ABC")
    assert movable(choice(answer_text="A metal that melts at 39 °C is rich in vitamin C.")) == list("ABCD")


def test_an_explanation_names_the_printed_letter():
    item = item_of(choice(answer_text="The answer is D because it flows."))
    shown = printed(arranged(item, Counter("BCD"), random.Random(1)))
    assert (shown.key, shown.answer_text) == ("A", "The answer is A because it flows.")


def test_options_that_cite_numbers_cite_the_printed_letters():
    item = item_of(choice(options=("Iron", "Tin", "Both (1) and (2)", "Neon"), key="C"))
    assert printed(arranged(item, Counter(), random.Random(1))).answer == "Both (A) and (B)"


def test_a_question_about_the_previous_one_is_not_drawn():
    bank = drafts(1, ["Circles"], [MCQ])
    bank[0].content.text = "How far does the train of the previous question go in 5 hours?"
    for seed in range(5):
        paper = paper_from(pool_of(bank), blueprint(Slot(MCQ, 1, 2, 2), chapters=["Circles"]), seed)
        assert "1" not in {item.id for item in paper.items()}


@pytest.mark.parametrize(
    ("asking", "other", "clashes"),
    [
        (
            Content("72 ÷ 9 = ___", accepted=["8"], format=Format.FILL_BLANK),
            Content("72 ÷ 9 = 18", format=Format.TRUE_FALSE),
            True,
        ),
        (
            Content("72 ÷ 9 = ___", accepted=["8"], format=Format.FILL_BLANK),
            Content("63 ÷ 9 = 7", format=Format.TRUE_FALSE),
            False,
        ),
        (choice(), Content("Mercury is a liquid metal. Give two uses of it.", format=Format.SHORT), True),
        (choice(), Content("Give two uses of mercury.", format=Format.SHORT), False),
    ],
)
def test_one_question_does_not_give_another_away(asking, other, clashes):
    pool = pool_of([Draft(asking), Draft(other)])
    first, second = pool.load(pool.candidates)
    assert bool(Company([first]).clash(second)) == bool(Company([second]).clash(first)) == clashes


def test_an_option_about_some_of_those_above_keeps_the_whole_order():
    options = dict(zip("ABCD", ("Bee", "Wasp", "Moth", "The above two"), strict=True))
    assert movable(Content("Which of these can sting?", options, "D")) == []
