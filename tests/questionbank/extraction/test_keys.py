import pytest

from questionbank.extraction import InputFile, parse_typed_keys
from tests.papers_in_pdf import MCQS, Sheet
from tests.questionbank.extraction.support import (
    choices,
    codes,
    doubts,
    grid,
    keys,
    pdf,
    put,
    read,
    sheet_of,
    table,
    typed,
)


def answers(text):
    return InputFile("key.txt", text.encode())


@pytest.mark.parametrize("text", ["1 B, 2 C, 3 A", "1-b\n2-c\n3-a", "Q1. (b) Q2. (c) Q3. (a)", "BCA", "1B 2C 3A"])
def test_keys_can_be_typed_in_many_ways(text):
    assert [(entry.number, entry.key) for entry in parse_typed_keys(text)] == [("1", "B"), ("2", "C"), ("3", "A")]


def test_the_one_bold_option_is_the_key_even_where_stems_are_bold():
    sheet = Sheet()
    for number, (stem, options, key) in enumerate(MCQS[:3], 1):
        sheet.line(f"{number}. {stem}", font="hebo")
        for letter, option in zip("abcd", options, strict=True):
            sheet.line(f"({letter}) {option}", 18, "hebo" if letter == key else "helv")
    assert keys(read(sheet)) == "BCA"


def test_a_closing_grid_gives_the_keys_and_is_no_part_of_the_last_question():
    sheet = choices(4)
    sheet.line("Answers")
    table(sheet, [["1", "2", "3", "4"], ["B", "C", "A", "D"]])
    reading = read(sheet)
    assert (keys(reading), doubts(reading), reading.sources[0].role) == ("BCAD", {}, "mixed")


def test_keys_are_joined_by_section_where_numbering_restarts():
    metals = "(a) iron (b) tin (c) zinc (d) lead"
    reading = typed(f"""
Section A
1. Which rusts?\n{metals}
2. Which is heaviest?\n{metals}
Section B
1. Which coats cans?\n{metals}
2. Which coats roofs?\n{metals}
Answer Key
Section B
1. B 2. C
Section A
1. A 2. D""")
    assert keys(reading) == "ADBC"


def test_a_marking_scheme_gives_keys_and_model_answers_for_both_sides_of_an_or():
    paper = choices(1)
    for line in ("2. Define a prime number.", "OR", "Define a composite number."):
        paper.line(line)
    scheme = Sheet()
    grid(scheme, [40, 70, 520, 560], [150, 190, 290])
    rows = [(48, 170, "1"), (76, 170, "(b) 12"), (530, 170, "1"), (48, 210, "2"), (530, 210, "2"), (280, 230, "OR")]
    rows += [(76, 210, "It has exactly two factors."), (76, 250, "It has more than two factors.")]
    for x, y, text in rows:
        put(scheme, x, y, text)
    reading = read(paper, pdf(scheme, "scheme.pdf"))
    assert keys(reading) == "B--"
    assert [d.content.answer_text for d in reading.drafts] == ["", rows[-2][2], rows[-1][2]]
    assert reading.drafts[0].origin.key_regions[0].role == "answers"


def test_a_key_whose_words_are_another_options_is_flagged():
    reading = read(choices(2), pdf(sheet_of("1. (b) 24", "2. (c) the square root of 7"), "key.pdf"))
    assert doubts(reading) == {"1": {"KEY_UNSURE"}}


def test_a_key_that_contradicts_the_paper_is_flagged():
    assert doubts(read(choices(2, keys=True), answers("1 B, 2 D"))) == {"2": {"KEY_UNSURE"}}


def test_a_key_for_no_question_and_a_wrong_count_are_reported():
    reading = read(choices(2), answers("1 B, 2 C, 9 A"), expected_count=3)
    assert codes(reading) == {"KEY_UNMATCHED", "COUNT_MISMATCH"}
