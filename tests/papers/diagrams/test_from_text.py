import pytest

from papers.diagrams.from_text import figure_fixed_by, kind_wanted
from papers.diagrams.placing import illustrated, with_figure
from questionbank.content import markup
from questionbank.content.draft import Content, Figure


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (
            "In right triangle ABC, AB = 5 cm, BC = 12 cm, ∠B = 90°. Find AC.",
            {"AB = 5 cm", "BC = 12 cm", "angle ABC = 90°"},
        ),
        (
            r"$\triangle PQR$ is right-angled at $P$, $PQ = 9\text{ cm}$ and $QR = 15$ cm. Find $\tan R$.",
            {"PQ = 9 cm", "QR = 15 cm", "angle QPR = 90°"},
        ),
        (r"In $\Delta XYZ$, $XY = XZ$ and $\angle X = 40^{\circ}$. Find $\angle Y$.", {"XY = XZ", "angle YXZ = 40°"}),
        ("A chord MN of a circle of radius 9 cm subtends 80° at the centre.", {"OM = 9 cm", "angle MON = 80°"}),
        (
            "TK is a tangent at K to a circle with centre C and radius 8 cm. TK = 15 cm. Find CT.",
            {"CK = 8 cm", "TK = 15 cm"},
        ),
        ("A point W is 17 cm from the centre of a circle of radius 8 cm. How long is its tangent?", {"OT = 8 cm"}),
        ("How far apart are L(-2, 3) and M(4, 1)?", {"point L at (−2, 3)", "point M at (4, 1)"}),
        (
            "On level ground 40 m from the foot of a mast, the angle of elevation of its top is 60°. Find its height.",
            {"BC = 40 m", "angle of elevation of A from C = 60°"},
        ),
        ("Find the volume of a cone of diameter 10 cm and height 9 cm.", {"a cone of height 9 cm", "diameter 10 cm"}),
    ],
)
def test_words_that_fix_a_figure_draw_it_with_only_what_they_give(text, shown):
    assert {
        element
        for element in figure_fixed_by(Content(text)).elements()
        if any(map(str.isdigit, element)) or "=" in element
    } == shown


@pytest.mark.parametrize(
    "text",
    [
        "In triangle ABC, AB = 5 cm and BC = 12 cm. Find the range of AC.",
        "In triangle ABC, ∠B = 90°, AB = 6 cm and BC = 8 cm. D is the mid-point of AC. Find BD.",
        "In triangle ABC, ∠B = 90°, AB = 5 cm and AC + BC = 25 cm. Find AC.",
        "In triangle ABC, AB = 3 cm, BC = 4 cm, AC = 6 cm and ∠B = 90°. Find the mistake.",
        "In the given figure, triangle ABC has AB = 5 cm, BC = 12 cm and ∠B = 90°. Find x.",
        "Triangle ABC has AB = 5 cm, BC = 12 cm and AC = 13 cm. What type of triangle is it?",
        "Are the points A(1, 1), B(2, 2) and C(3, 3) collinear?",
        "The points A(1, 2), B(3, 4) and C(k, 7) make an area of zero. Find k.",
        "A child 1.2 m tall sees the top of a mast 40 m from its foot at an angle of elevation of 60°.",
    ],
)
def test_a_figure_is_offered_but_never_guessed_or_allowed_to_give_the_answer(text):
    assert kind_wanted(Content(text))
    assert figure_fixed_by(Content(text)) is None


@pytest.mark.parametrize(
    "text",
    [
        "Solve $x^2 - 5x + 6 = 0$.",
        "Find the HCF of 12 and 18.",
        "A train covers 360 km at a steady speed. Find the speed.",
        "Construct triangle ABC with AB = 5 cm, BC = 12 cm and ∠B = 90°.",
        "Draw a histogram for the marks 3, 4 and 9.",
        "Plot the points A(1, 2) and B(3, 4).",
        "What do we call a chord through the centre of a circle?",
    ],
)
def test_algebra_definitions_and_what_the_student_must_draw_get_no_figure(text):
    assert kind_wanted(Content(text)) == ""


def test_a_question_that_came_with_a_figure_keeps_it():
    content = Content("In triangle ABC, AB = 5 cm, BC = 12 cm, ∠B = 90°.", figures=[Figure("a" * 64)])
    assert illustrated(content) == content


def test_changing_a_figure_leaves_the_words_and_the_options_pictures():
    old, option, new = (Figure(letter * 64) for letter in "abc")
    content = Content(
        f"Look.\n{markup.picture(old.sha256)}\nWhich fits?", {"A": markup.picture(option.sha256)}, figures=[old, option]
    )
    assert with_figure(content, new).text == f"Look.\n{markup.picture(new.sha256)}\nWhich fits?"
    assert with_figure(content, new).figures == [new, option]
    assert (with_figure(content, None).text.split(), with_figure(content, None).figures) == (
        ["Look.", "Which", "fits?"],
        [option],
    )
