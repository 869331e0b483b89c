from questionbank.content.draft import Content
from questionbank.validation.tagging.difficulty import estimate_difficulty


def test_a_formula_does_not_make_a_routine_question_harder_by_its_length():
    options = {"A": "$x = 2, y = 3$", "B": "$x = 3, y = 2$", "C": "$x = 1, y = 4$", "D": "$x = 4, y = 1$"}
    routine = Content("The solution of the pair $2x + 3y - 13 = 0$ and $5x - 2y - 4 = 0$ is", options, "A", marks=1)
    assert estimate_difficulty(routine) == "easy"
