"""Written answers, wherever a paper or its marking scheme prints them."""

import pytest

from tests.papers_in_pdf import MCQS, Sheet

from .support import choices, grid, keys, numbers, pdf, put, read, sheet_of, typed


def test_a_solutions_section_gives_answers_and_no_more_questions():
    sheet = choices(3)
    sheet.line("Solutions", font="hebo")
    for number, (_, _, key) in enumerate(MCQS[:3], 1):
        sheet.line(f"{number}. ({key}) Write each number as a product of primes, as in example {number + 4}.")
    reading = read(sheet)
    assert (numbers(reading), keys(reading)) == (["1", "2", "3"], "BCA")
    assert reading.drafts[2].content.answer_text.endswith("as in example 7.")


def test_each_chapter_of_a_book_takes_its_own_answers():
    chapter = "Chapter {}\n1. Two and two are\n(a) 4 (b) 5 (c) 6 (d) 7\n2. Two and three are\n(a) 4 (b) 5 (c) 6 (d) 7\n"
    answers = "Answers\nChapter 1\n1. a 2. b\nChapter 2\n1. c 2. d"
    assert keys(typed(chapter.format(1) + chapter.format(2).replace("Two", "Four") + answers)) == "ABCD"


@pytest.mark.parametrize("answer", ["The answer is: B", "Ans. b ).", "Answer: ( B )five", "Correct option: (b)"])
def test_an_answer_is_labelled_in_many_ways(answer):
    assert keys(typed(f"1. Two and three are\n(a) four (b) five (c) six (d) seven\n{answer}")) == "B"


def test_a_highlighted_option_is_the_key():
    sheet = choices(3)
    for _, options, key in MCQS[:3]:
        x0, y0, _, y1 = sheet.places[f"({key}) {options['abcd'.index(key)]}"]
        sheet.page.draw_rect((x0 + 20, y0 + 1, x0 + 160, y1 - 1), fill=(1, 1, 0), color=None, overlay=False)
    assert keys(read(sheet)) == "BCA"


def test_a_column_beside_the_questions_gives_their_keys():
    sheet = Sheet()
    put(sheet, 520, 70, "Answer")
    for number, (stem, options, key) in enumerate(MCQS[:4], 1):
        put(sheet, 530, sheet.y, key.upper())
        sheet.line(f"{number}. {stem}")
        for letter, option in zip("abcd", options, strict=True):
            sheet.line(f"({letter}) {option}", indent=18)
    reading = read(sheet)
    assert keys(reading) == "BCAD"
    assert reading.drafts[0].content.text == MCQS[0][0]


def test_a_scheme_gives_each_part_its_answer_with_its_step_marks_and_figure():
    paper = sheet_of(
        "1. Define a prime number. [2]",
        "2. A polynomial has the zeroes 2 and 3. [3]",
        " (i) Find their sum.",
        " (ii) Draw its graph.",
    )
    scheme = Sheet()
    grid(scheme, [60, 100, 500, 550], [70, 130, 330])
    steps = [(90, "A number above one", "1"), (110, "with exactly two factors.", "1")]
    steps += [(150, "(i) The sum of the zeroes is five.", "1"), (170, "(ii) It cuts the axis twice.", "2")]
    for y, words, marks in steps:
        put(scheme, 108, y, words)
        put(scheme, 520, y, marks)
    put(scheme, 70, 90, "1")
    put(scheme, 70, 150, "2")
    scheme.y = 190
    scheme.graph()
    first, second = (draft.content for draft in read(paper, pdf(scheme, "scheme.pdf")).drafts)
    assert first.answer_text.count("[1]") == 2
    assert second.parts[0].answer_text.startswith("The sum of the zeroes is five.")
    assert second.parts[1].answer_text.startswith("It cuts the axis twice.")
    assert (len(second.answer_figures()), second.question_figures()) == (1, [])
