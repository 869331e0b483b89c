import math
from fractions import Fraction

import pytest

from papers.authoring.catalogue import all_families
from papers.authoring.family import MCQ, Dice, Family, Unsuitable, assertion, mcq, written
from papers.authoring.generate import content_of, generate, step_marks
from papers.authoring.notation import NotANumber, typeset, value
from papers.authoring.numbers import dec, poly, surd
from questionbank.content import markup
from questionbank.content.render.equations import typst_equations, word_equations


@pytest.mark.parametrize(
    ("formula", "latex", "number"),
    [
        ("(x + 1)/2", r"\frac{x + 1}{2}", 2),
        ("1/3 πx^2", r"\frac{1}{3} \pi x^{2}", 3 * math.pi),
        ("3/4x", r"\frac{3}{4x}", 0.25),
        ("10√3/3", r"\frac{10\sqrt{3}}{3}", 10 / math.sqrt(3)),
        ("1x^2 + -1x - -4", "x^{2} - x + 4", 10),
        ("-x^2", "-x^{2}", -9),
        ("(-1/2)^2", r"\left(-\frac{1}{2}\right)^{2}", 0.25),
        ("12 ÷ 3 × 2", r"12 \div 3 \times 2", 8),
        ("cosec^(2)30°", r"\operatorname{cosec}^{2}30^{\circ}", 4),
        ("AB/BC", r"\frac{AB}{BC}", 0.75),
        ("∠ABC", r"\angle ABC", 90),
        ("2 : 8", "2 : 8", 0.25),
    ],
)
def test_a_formula_is_typeset_and_worked_out_as_it_reads(formula, latex, number):
    assert typeset(f"So ${formula}$.") == f"So ${latex}$."
    assert value(formula, x=3, A=3j, B=0j, C=4 + 0j) == pytest.approx(number)


@pytest.mark.parametrize("formula", ["y + 1", "(3, 4)", "△ABC", "3 +", "parallel"])
def test_what_has_no_value_says_so(formula):
    with pytest.raises(NotANumber):
        value(formula)


def test_numbers_are_written_exactly():
    assert [surd(72), surd(49), surd(3, Fraction(10, 3))] == ["6√2", "7", "10√3/3"]
    assert [dec(Fraction(77, 2)), dec(Fraction(1, 3)), dec(400)] == ["38.5", "1/3", "400"]
    assert typeset(f"${poly(1, 0, -1)}$") == "$x^{2} - 1$"


def test_a_wrong_answer_or_a_second_right_option_fails_the_check():
    assert written("Add.", 5, check=2 + 3).confirmed
    assert not written("Add.", 6, check=2 + 3).confirmed
    assert mcq("A root?", 2, [1, 3, 4], "", check=lambda x: x * x == 4).confirmed
    assert not mcq("A root?", 2, [1, -2, 4], "", check=lambda x: x * x == 4).confirmed
    assert not assertion(Dice(1), "It is {}.", 6, 5, "", check=5, because="", aside="", false="").confirmed


def test_an_option_with_the_answers_value_is_never_offered():
    assert mcq("Half?", "1/2", ["0.5", "2/4", 1, 2, 3], "", check=0.5).wrong == ["$1$", "$2$", "$3$"]
    with pytest.raises(Unsuitable):
        mcq("Half?", "1/2", ["0.5", 1, 2], "", check=0.5)


def test_a_seed_that_fails_its_check_is_passed_over():
    def careless(r):
        n = r(1, 50)
        return mcq(f"What is twice {n}?", 2 * n + n % 2, [-1, -2, -3], "", check=n + n)

    family = Family("careless", "Mathematics", 10, "", "", MCQ, "easy", "apply", careless)
    assert not all(family.draw(seed).confirmed for seed in range(10))
    assert all(family.draw(generate(family, seed).seed).confirmed for seed in range(10))


def test_the_marks_of_the_steps_add_up():
    assert [step_marks("abc", 2), step_marks("abcd", 3), step_marks("a", 1)] == [[0.5, 0.5, 1], [0.5, 0.5, 1, 1], [1]]


def test_every_familys_formulas_can_be_printed_in_word_and_pdf():
    texts = (text for family in all_families() for text in content_of(family, family.draw(0), 0).texts())
    formulas = {formula for text in texts for formula in markup.formulas(text)}
    assert formulas == word_equations(formulas).keys() == typst_equations(formulas).keys()
