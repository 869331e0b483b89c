from questionbank.content.draft import Region
from questionbank.extraction import Hint, HintKind, InputFile
from tests.papers_in_pdf import MCQS, WRITTEN, Sheet

from .support import choices, codes, keys, numbers, read, sheet_of, stems


def hint(kind, sheet, text, value="", page=1):
    return Hint(kind, Region(page, sheet.places[text]), value)


def test_lines_like_the_one_pointed_at_begin_questions():
    sheet = Sheet()
    tasks = ["The water cycle", "Uses of copper", "The parts of a flower"]
    for task in tasks:
        sheet.line(task, font="hebo")
        sheet.line("A paragraph of about fifty words is wanted.", indent=18)
    assert not read(sheet).drafts
    reading = read(sheet, hints=[hint(HintKind.QUESTION_START, sheet, tasks[1])])
    assert [task in stem for task, stem in zip(tasks, stems(reading), strict=True)] == [True] * 3


def test_a_line_that_is_called_a_header_leaves_its_question():
    sheet = sheet_of(f"1. {WRITTEN[1]}", "Sunrise Coaching Centre", "2. Define a prime number.")
    assert "Sunrise" in stems(read(sheet))[0]
    reading = read(sheet, hints=[hint(HintKind.RUNNING_TEXT, sheet, "Sunrise Coaching Centre")])
    assert stems(reading) == [WRITTEN[1], "Define a prime number."]


def test_answers_begin_where_a_person_says():
    answers = ["1. A number with exactly two factors.", "2. A number with more than two factors."]
    sheet = sheet_of("1. Define a prime number.", "2. Define a composite number.", *answers)
    reading = read(sheet, hints=[hint(HintKind.ANSWERS_BEGIN, sheet, answers[0])])
    assert [draft.content.answer_text for draft in reading.drafts] == [answer[3:] for answer in answers]


def test_marks_go_to_the_questions_that_begin_in_the_rectangle():
    sheet = sheet_of("1. Define a prime number.", "2. Define a composite number.")
    reading = read(sheet, hints=[hint(HintKind.MARKS, sheet, "2. Define a composite number.", "3")])
    assert [draft.content.marks for draft in reading.drafts] == [None, 3]


def test_a_page_can_be_left_out():
    sheet = choices(2)
    sheet.new_page()
    choices(2, first=3, sheet=sheet)
    assert numbers(read(sheet, hints=[Hint(HintKind.LEAVE_OUT, Region(2, (0, 0, 595, 842)))])) == ["1", "2"]


def key_of_two_sets():
    rows = ["| Q. No. | Set A | Set B |", "| --- | --- | --- |"]
    rows += [f"| {number} | {key.upper()} | D |" for number, (_, _, key) in enumerate(MCQS[:4], 1)]
    return InputFile("key.txt", "\n".join(rows).encode())


def test_a_key_with_a_column_for_each_set_is_used_only_once_the_set_is_known():
    reading = read(choices(), key_of_two_sets())
    assert (keys(reading), reading.key_sets) == ("----", ["A", "B"])
    assert "KEY_SET_UNKNOWN" in codes(reading)
    assert keys(read(choices(), key_of_two_sets(), hints=[Hint(HintKind.KEY_SET, value="A")])) == "BCAD"
    assert keys(read(choices(sheet=sheet_of("Unit Test, Set B")), key_of_two_sets())) == "DDDD"
