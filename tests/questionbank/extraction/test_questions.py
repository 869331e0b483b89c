"""The rules that find questions in lines of any origin."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from questionbank.content.draft import Format
from tests.questionbank.extraction.support import codes, doubts, keys, numbers, options, stems, typed

METALS = "(a) iron (b) tin (c) zinc (d) lead"


@pytest.mark.parametrize("label", ["{}.", "{})", "Q{}", "Q.{}", "Question {}:", "Q{}."])
def test_question_numbers_come_in_many_forms(label):
    reading = typed(f"{label.format(1)} Which rusts?\n{METALS}\n{label.format(2)} Which is heaviest?\n{METALS}")
    assert stems(reading) == ["Which rusts?", "Which is heaviest?"]


@pytest.mark.parametrize("gap", ["\n", "\t"])
@pytest.mark.parametrize("labels", ["(a) (b) (c) (d)", "A. B. C. D.", "a) b) c) d)", "(1) (2) (3) (4)", "1) 2) 3) 4)"])
def test_options_come_in_many_forms(labels, gap):
    metals = ["iron", "tin", "zinc", "lead"]
    row = gap.join(f"{label} {metal}" for label, metal in zip(labels.split(), metals, strict=True))
    (draft,) = typed(f"1. Which rusts?\n{row}").drafts
    assert (options(draft), draft.findings) == (metals, [])


def test_numbered_statements_stay_in_their_stem():
    reading = typed(f"""
1. Consider these statements:
1. Bats lay eggs.
2. Whales have lungs.
Which is correct?
(a) 1 only (b) 2 only (c) Both 1 and 2 (d) Neither
2. Which rusts?
{METALS}""")
    assert numbers(reading) == ["1", "2"]
    assert "2. Whales have lungs." in stems(reading)[0]


def test_an_or_pair_is_two_questions_of_equal_worth():
    reading = typed("1. Explain how rain forms. [3]\nOR\nExplain how dew forms.\n2. Define frost. [2]")
    assert numbers(reading) == ["1", "1b", "2"]
    assert [draft.content.marks for draft in reading.drafts] == [3, 3, 2]


def test_a_case_study_keeps_its_parts_and_the_or_inside_it():
    (draft,) = typed("""
1. Read the following case. A tank holds 900 litres and loses 30 litres each day.
(i) How much is lost in a week? [1]
(ii) How much is left after ten days? [1]
(iii) When is it half full? [2]
OR
(iii) When is it empty? [2]""").drafts
    assert (draft.content.format, draft.content.marks) == (Format.CASE_STUDY, 4)
    assert [(part.marks, part.alternative) for part in draft.content.parts] == [(1, 0), (1, 0), (2, 0), (2, 1)]


def test_marks_that_are_not_level_with_their_parts_are_given_out_in_order():
    (draft,) = typed("""
1. Read the following case. A tank holds 900 litres and loses 30 litres each day. [1]
(i) How much is lost in a week? [2]
(ii) When is it half full?
OR
When is it empty? [1]
(iii) How much is left after ten days?""").drafts
    assert (draft.content.marks, [part.marks for part in draft.content.parts]) == (4, [1, 2, None, 1])


def test_the_marks_of_the_whole_question_are_not_given_to_its_first_part():
    (draft,) = typed("1. (a) Define a prime number. [5]\n(b) Show that there is no largest prime.").drafts
    assert (draft.content.marks, [part.marks for part in draft.content.parts]) == (5, [None, None])


def test_lettered_tasks_are_parts_not_options():
    (draft,) = typed("""
1. A magnet is dropped through a coil. [4]
a) Name the effect that is seen.
b) State the law behind it.
c) Explain why the magnet slows.
d) Give one use of the effect.""").drafts
    assert (draft.content.options, len(draft.content.parts)) == (None, 4)


def test_the_alternative_for_visually_impaired_candidates_is_its_own_question():
    reading = typed("1. Draw a neuron. [2]\nFor visually impaired candidates\nDescribe a neuron.")
    assert [(d.for_visually_impaired, d.content.marks) for d in reading.drafts] == [(False, 2), (True, 2)]


def test_a_passage_goes_to_each_question_that_shares_it():
    reading = typed(f"""
Directions (1-2): Read the passage. A smith keeps four metals in a damp shed.
1. Which rusts?
{METALS}
2. Which is heaviest?
{METALS}
3. Which coats cans?
{METALS}""")
    assert ["damp shed" in draft.content.passage for draft in reading.drafts] == [True, True, False]


def test_assertion_and_reason_take_the_options_printed_once_above_them():
    reading = typed("""
Directions: In questions 1 and 2 an Assertion is followed by a Reason. Choose:
(a) Both are true and linked
(b) Both are true but not linked
(c) Only the first is true
(d) Only the second is true
1. Assertion (A): Ice floats.
Reason (R): Ice is less dense than water.
2. Assertion (A): Iron rusts.
Reason (R): Iron is magnetic.""")
    assert {(d.content.format, options(d)[2]) for d in reading.drafts} == {
        (Format.MCQ_ASSERTION_REASON, "Only the first is true")
    }


def test_a_unicode_hindi_paper_is_read_as_hindi():
    (draft,) = typed("1. जल का सूत्र क्या है?\n(क) पहला (ख) दूसरा (ग) तीसरा (घ) चौथा\nउत्तर: (ख)").drafts
    assert (options(draft)[1], draft.content.key) == ("दूसरा", "B")


@pytest.mark.parametrize(
    ("second", "code"),
    [
        (f"4. Which coats cans?\n{METALS}", "NUMBER_GAP"),
        (f"1. Which coats cans?\n{METALS}", "NUMBER_REPEATED"),
        ("2. Which coats cans?\n(a) iron\n(b) tin\n(c) zinc", "OPTIONS_INCOMPLETE"),
        ("2. Which coats cans?\n(a) iron\n(b) tin\n(d) zinc\n(d) lead", "OPTIONS_DISORDERED"),
        (f"2. Which coats cans?\n{METALS}\nWhich is soft?\n{METALS}", "TWO_STEMS"),
        (f"2. Which of them rusts in damp air?\n{METALS}", "NEAR_COPY"),
        (f"2. Which metal is shown in the figure?\n{METALS}", "FIGURE_MISSING"),
        (f"2. Which metal fits the table given below?\n{METALS}", "TABLE_MISSING"),
        ("2. Name a soft metal.\n| River | Length |\n| --- | --- |\n| Indus | 3180 |", "TABLE_UNRELATED"),
        (f"2. Which coats \ufffd cans?\n{METALS}", "UNREADABLE_GLYPHS"),
        (
            "2. Why does copper turn green?\nMughal emperors built gardens, tombs, forts, canals, roads, markets.",
            "SUBJECT_CHANGE",
        ),
    ],
)
def test_each_doubt_has_its_own_code_and_lowers_the_confidence(second, code):
    draft = typed(f"1. Which of them rusts in damp air?\n{METALS}\n{second}").drafts[-1]
    assert code in codes(draft)
    assert draft.confidence < 0.8


def test_inline_answers_and_explanations_leave_the_question():
    reading = typed(f"1. Which rusts?\n{METALS}\nAns. (a)\nExplanation: It oxidises.\n2. Define rust.\nAns: An oxide.")
    assert (keys(reading), doubts(reading)) == ("A-", {})
    assert [draft.content.answer_text for draft in reading.drafts] == ["It oxidises.", "An oxide."]


def test_text_without_questions_is_reported_and_kept():
    reading = typed("The school is closed on Friday.")
    assert (codes(reading), reading.stray[0].text) == ({"NO_QUESTIONS"}, "The school is closed on Friday.")


PIECES = ["1.", "2.", "3.", "Q1", "(a)", "(b)", "(c)", "(d)", "(i)", "(ii)", "OR", "Ans.", "[2]", "Answer Key", "B"]
PIECES += ["SECTION A", "Which one?", "$x$", "|", "| --- | --- |", "\t", "Directions (1-2):", "For visually impaired"]


@settings(max_examples=300, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=4).map(" ".join), max_size=14))
def test_any_jumble_of_labels_gives_questions_or_says_that_there_are_none(lines):
    reading = typed("\n".join(lines))
    assert reading.drafts or "NO_QUESTIONS" in codes(reading)


def test_choices_worth_several_marks_keep_their_options():
    reading = typed(f"Each question carries 4 marks.\n1. Iron is coated with\n{METALS}\n2. Find the densest.\n{METALS}")
    assert [(draft.content.marks, len(options(draft))) for draft in reading.drafts] == [(4, 4), (4, 4)]


def test_rows_a_to_d_of_a_table_of_data_are_not_options():
    rows = "\n".join(f"| {name} | {mass} |" for name, mass in zip("ABCD", "3527", strict=True))
    (draft,) = typed(f"1. Four bags are weighed.\n| Bag | kg |\n| --- | --- |\n{rows}\nFind the mean mass.").drafts
    assert draft.content.options is None
    assert rows in draft.content.text


def test_a_part_after_an_answer_is_still_asked_and_the_question_is_flagged():
    text = "1. (a) Define a cell.\nAns: The unit of life.\n(b) Name its largest part.\nAns: The nucleus."
    (draft,) = typed(text).drafts
    assert [part.text for part in draft.content.parts] == ["Define a cell.", "Name its largest part."]
    assert codes(draft) == {"ANSWER_INSIDE"}


def test_a_written_question_before_the_numbering_restarts_is_not_lost():
    reading = typed(f"1. Which rusts?\n{METALS}\n2. Define an alloy.\n1. Which is heaviest?\n{METALS}")
    assert numbers(reading) == ["1", "2", "1"]


def test_a_school_paper_restarts_its_numbers_under_each_lettered_heading():
    reading = typed("""
A. Choose the correct answer.
1. The capital of France is
(i) Rome (ii) Paris (iii) Bonn (iv) Oslo
B. Answer the following.
1. What is a noun?
2. What is a verb?
C. Fill in the blanks.
1. A ___ barks.
2. A ___ mews.""")
    assert [draft.origin.section + draft.origin.number for draft in reading.drafts] == ["A1", "B1", "B2", "C1", "C2"]
    assert (options(reading.drafts[0])[1], stems(reading)[2], doubts(reading)) == ("Paris", "What is a verb?", {})


def test_sentences_with_blanks_are_parts_not_options():
    (draft,) = typed("Q1. Fill in the blanks: (1x2=2)\na) The sun rises in the ___.\nb) A cow gives us ___.").drafts
    assert (draft.content.options, len(draft.content.parts), draft.content.marks) == (None, 2, 2)


def test_choices_without_numbers_are_counted_and_flagged():
    reading = typed(f"Which rusts?\n{METALS}\nAnswer: A\nWhich is heaviest?\n{METALS}\nAnswer: D")
    assert (stems(reading), keys(reading)) == (["Which rusts?", "Which is heaviest?"], "AD")
    assert doubts(reading) == {"1": {"NUMBER_GUESSED"}, "2": {"NUMBER_GUESSED"}}


def test_bare_letters_are_options_even_when_the_stem_begins_with_a():
    (draft,) = typed("1. Read this.\nA nail is left in the rain.\nA rusts\nB melts\nC burns\nD floats").drafts
    assert options(draft) == ["rusts", "melts", "burns", "floats"]


def test_a_number_repeated_before_a_later_part_stays_out_of_the_question():
    reading = typed("1. Define work.\n2. (a) State the law of Ohm.\n2. (b) Draw its circuit diagram.\n3. Define power.")
    assert numbers(reading) == ["1", "2", "3"]
    assert stems(reading)[1] == "(a) State the law of Ohm.\n(b) Draw its circuit diagram."


def test_fields_on_the_answers_line_give_the_marks_and_stay_out_of_the_answer():
    question = "{}). What is {} and two?\n(a) four (b) five (c) six (d) seven\nANS:\tB\tPTS:\t2\n"
    reading = typed("".join(question.format(number, number + 1) for number in range(1, 5)))
    first = reading.drafts[0].content
    assert (first.text, first.key, first.marks, first.answer_text) == ("What is 2 and two?", "B", 2, "")


def test_an_instruction_may_list_several_runs_of_questions():
    head = "General Instructions:\nQuestions 1 to 2 and 4 carry 2 marks each.\nQuestions 3 and 5 carry 3 marks each.\n"
    reading = typed(head + "\n".join(f"Q{number}. Find the factors of {12 * number}." for number in range(1, 6)))
    assert [draft.content.marks for draft in reading.drafts] == [2, 2, 3, 2, 3]


def test_a_passages_own_numbered_questions_stay_with_it():
    inner = "Questions:\n1. Who wandered?\n2. Where did she go?\n3. Why did she return?"
    reading = typed(
        f"Q.1 Write an essay on rain.\nQ.2 Read the text.\nShe wandered far.\n{inner}\nQ.3 Punctuate a sentence."
    )
    assert [len(draft.content.parts) for draft in reading.drafts] == [0, 3, 0]


def test_the_steps_of_an_activity_in_a_short_chapter_are_no_questions():
    reading = typed(
        "Magnets attract iron.\nActivity 6.1\n1. Take a bar magnet.\n2. Bring it near some pins.\n"
        "Exercises\n1. Name two things that a magnet attracts.\n2. Where are the poles of a bar magnet?"
    )
    assert stems(reading) == ["Name two things that a magnet attracts.", "Where are the poles of a bar magnet?"]
