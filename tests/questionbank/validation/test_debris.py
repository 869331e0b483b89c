import pytest

from questionbank.content.draft import Content
from questionbank.validation.rules.debris import among_rubble, debris_in
from questionbank.validation.rules.figures import figure_findings

OPTIONS = ("Indus", "Ravi", "Chenab", "Jhelum")


def question(text, options=OPTIONS, answer_text=""):
    return Content(text, dict(zip("ABCD", options, strict=True)), "A", answer_text)


@pytest.mark.parametrize(
    "content",
    [
        question("Which river is longest? (Fact check: actually the Nile is, so ask of Asia.)"),
        question("Here are five MCQs on rivers: which is longest?"),
        question("Which river is longest?", answer_text="The Ravi. Wait, let me recalculate: the Indus."),
        question("Which river (c) Lahore 41. The canal starts at?", ("Indus", "Ravi (¢) Multan", "Chenab", "Jhelum")),
        question("The longest river is ?", ("! Indus", "None of these (2)", "Chenab", "Jhelum")),
    ],
)
def test_asides_and_rubble_are_noticed(content):
    assert list(debris_in(content))


@pytest.mark.parametrize(
    "content",
    [
        question("Which river actually reaches the sea?"),
        question("Report it: She said, 'Wait, let me recalculate.'"),
        question("Which sign marks a trade name?", ("®", "©", "§", "¥")),
        question("Which are rivers? (a) Indus (b) Ravi (c) Thar", ("(a) only", "(a) and (b)", "(b) only", "All")),
    ],
)
def test_sound_questions_are_left_alone(content):
    assert not list(debris_in(content))


@pytest.mark.parametrize(
    ("text", "is_flagged"),
    [
        ("In the given figure, which river is marked X?", True),
        ("Which river is marked X? [picture]", True),
        ("Name the following figure of speech: the river ran.", False),
        ("Draw the river as shown in your atlas.", False),
    ],
)
def test_a_question_that_needs_a_figure_is_flagged(text, is_flagged):
    assert bool(figure_findings(question(text))) == is_flagged


def test_a_clean_looking_question_among_rubble_is_doubted_too():
    rubble, clean = question("The longest river is ?", ("! Indus", "None of these (2)", "x", "y")), question("Which?")
    assert among_rubble([rubble, rubble, clean, rubble, rubble]) == [2]
    assert among_rubble([clean, rubble, clean]) == []
