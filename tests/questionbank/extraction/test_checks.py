import pytest

from .support import choices, codes, doubts, read, sheet_of, stems, typed

HEAD = "Maximum Marks: {marks}\nThis question paper contains {count} questions.\n"
BODY = "1. Define a prime number. [2]\n2. Define a composite number. [3]\n3. Prove that 7 is prime. [5]"


def checks(reading):
    return {check.name: check for check in reading.checks}


def test_the_count_and_the_marks_that_a_paper_states_are_confirmed():
    found = checks(typed(HEAD.format(marks=10, count=3) + BODY))
    assert all(check.passed for check in found.values())
    assert "3 questions and 10 marks" in " ".join(check.message for check in found.values())


@pytest.mark.parametrize(("marks", "count", "failed"), [(12, 3, "marks"), (10, 4, "count")])
def test_a_paper_that_parts_from_what_it_states_is_told(marks, count, failed):
    assert not checks(typed(HEAD.format(marks=marks, count=count) + BODY))[failed].passed


def test_an_or_counts_once_towards_the_stated_marks():
    reading = typed(HEAD.format(marks=10, count=3) + BODY + "\nOR\nProve that 9 is composite. [5]")
    assert len(reading.drafts) == 4
    assert all(check.passed for check in reading.checks)


def test_marks_that_were_not_found_are_not_guessed():
    reading = typed(BODY.replace(" [3]", ""))
    assert reading.drafts[1].content.marks is None
    assert doubts(reading) == {"2": {"MARKS_UNSURE"}}


def test_text_between_questions_that_went_into_none_flags_them():
    sheet = choices(1)
    sheet.y += 30
    sheet.line("The radius of the larger circle is twice that of the smaller one.")
    sheet.y += 30
    reading = read(choices(2, first=2, sheet=sheet))
    assert not checks(reading)["coverage"].passed
    assert "TEXT_LEFT_OUT" in doubts(reading)["2"]


def test_a_line_with_a_web_address_or_a_telephone_number_stays_in_its_question():
    lines = ["1. Write a notice for your school's fair. Give its address,", "www.fair.example, and call 9876543210."]
    reading = read(sheet_of(*lines, "2. Define a prime number."))
    assert "www.fair.example, and call 9876543210." in stems(reading)[0]


def test_options_that_begin_at_c_are_flagged():
    reading = typed("1. Define a prime number.\n2. What is the speed of the train?\n(C) 60 (D) 90")
    assert "OPTIONS_DISORDERED" in codes(reading.drafts[1])


def test_a_question_that_leans_on_another_is_flagged():
    reading = typed("1. Find the HCF of 12 and 18.\n2. Find the LCM of the numbers in the previous question.")
    assert doubts(reading) == {"2": {"NEEDS_CONTEXT"}}


def test_a_key_that_misses_a_question_is_told():
    sheet = choices(4)
    sheet.line("Answer Key")
    sheet.line("1. b   2. c   3. a")
    assert checks(read(sheet))["keys"].message == "3 of 4 questions found their answers."


def test_a_paper_whose_first_number_is_two_may_have_lost_its_first():
    assert doubts(typed("2. Define a composite number.\n3. Prove that 7 is prime.")) == {"2": {"NUMBER_GAP"}}


def test_numbers_that_begin_far_into_a_paper_are_not_trusted():
    head = "\n".join(f"Write on the theme of journey {n}.\nAns. A journey teaches patience." for n in range(60))
    reading = typed(
        f"{head}\n1. Two and two are\n(a) 4 (b) 5 (c) 6 (d) 7\n2. Two and three are\n(a) 4 (b) 5 (c) 6 (d) 7"
    )
    assert all(draft.findings for draft in reading.drafts)
    assert reading.drafts


def test_a_question_without_options_is_flagged_where_its_marks_are_those_of_choices():
    choice = "{}. What is {} and two? [4]\n(a) four (b) five (c) six (d) seven\n"
    written = "5. Shade one half of a square. [4]\n6. Shade one third of a circle. [4]"
    reading = typed("".join(choice.format(number, number + 1) for number in range(1, 5)) + written)
    assert doubts(reading) == {"5": {"OPTIONS_INCOMPLETE"}, "6": {"OPTIONS_INCOMPLETE"}}
