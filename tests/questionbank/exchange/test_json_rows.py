import json

import pytest

from questionbank import exchange
from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Content, Draft, Finding, Format, Tags
from questionbank.content.record import question_to_json

ROW = {"text": "Which bee lays the eggs?", "options": ["A) Queen", "B) Drone", "C) Scout", "D) 0"], "answer": "(a)"}


def read(document, name="bees.json", encoding="utf-8"):
    return exchange.read(name, json.dumps(document, ensure_ascii=False).encode(encoding)).drafts


def test_our_own_shape_comes_back_whole():
    part = Content(text="Who?", options={"A": "Queen", "B": "Drone"}, key="A", label="(i)", marks=0.5)
    other = Content(text="How many?", format=Format.NUMERIC, accepted=["1"], label="(i)", alternative=1)
    content = Content(text="Read it.", passage="Bees hum.", parts=[part, other], format=Format.CASE_STUDY, marks=4)
    tags = Tags("Science", 7, 2024, "Insects", ["Bees"], "easy", "apply", ["mock"], {"difficulty"})
    findings = [Finding("SMUDGED", "A smudge."), Finding("NO_TOPIC_MATCH", "Made anew by the validator.")]
    [draft] = read([question_to_json(Draft(content, tags=tags, findings=findings))])
    assert (draft.content, draft.tags, draft.findings) == (content, tags, findings[:1])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_bank_file_gives_its_header_to_its_rows(encoding):
    [draft] = read({"metadata": {"subject": "Café", "topic": "Hives"}, "questions": [ROW]}, encoding=encoding)
    assert (draft.tags.subject, draft.tags.topics, draft.content.answer) == ("Café", ["Hives"], "Queen")


def test_a_paper_file_gives_its_sections_and_marks_failures():
    questions = [{"question_text": "Explain swarming.", "suggested_answer": "Crowding."}, {**ROW, "status": "failed"}]
    section = {"section_id": "C", "question_format": "LONG", "marks_per_question": 5, "questions": questions}
    good, failed = read({"exam_metadata": {"class": 10}, "sections": [section]})
    assert (good.content.format, good.content.answer_text, good.tags.grade) == (Format.LONG, "Crowding.", 10)
    assert failed.findings[0].code == "MALFORMED_INPUT"


@pytest.mark.parametrize(("marks", "format"), [(None, Format.MCQ), (1, Format.MCQ), (4, Format.LONG)])
def test_a_row_without_a_format_goes_by_its_marks(marks, format):
    assert read([{"text": "Explain swarming.", "marks": marks}])[0].content.format == format


@pytest.mark.parametrize("line", ["7", "{broken", '{"options": []}', '{"text": [1]}', '{"text": "x", "marks": NaN}'])
def test_a_row_that_is_no_question_is_kept_and_the_rest_go_on(line):
    bad, good = exchange.read("bees.jsonl", f"{line}\r\n{json.dumps(ROW)}\r\n".encode()).drafts
    assert (bad.findings[0].code, bad.origin.raw_text, good.findings) == ("MALFORMED_INPUT", line, [])


@pytest.mark.parametrize("data", [b"", b'{"questions": [\n{"text": "x"}\n', b'{"sections": []}'])
def test_a_file_without_questions_is_refused_by_name(data):
    with pytest.raises(UnusableInput, match=r"bees\.json"):
        exchange.read("bees.json", data)


@pytest.mark.parametrize(("written", "grade"), [("X", 10), ("Class 3rd", 3), (7, 7), ("XIII", None), ("13", None)])
def test_a_class_and_a_difficulty_are_read_as_a_sheet_reads_them(written, grade):
    row = {"question_text": "Add 2 and 3.", "class": written, "difficulty": "Moderate", "format": "Numeric answer"}
    [draft] = exchange.read("sums.json", json.dumps([row]).encode()).drafts
    assert (draft.tags.grade, draft.tags.difficulty, draft.findings) == (grade, "medium", [])


@pytest.mark.parametrize(("depth", "is_read"), [(6, True), (7, False), (150, False)])
def test_parts_nested_too_deep_are_kept_as_a_row_that_says_so(depth, is_read):
    row = {"text": "Why?"}
    for _ in range(depth):
        row = {"text": "Why?", "parts": [row]}
    nested, other = read([row, ROW])
    assert other.content.key == "A" and bool(nested.content.parts) == is_read
    assert ("nested more than 6 deep" in repr(nested.findings)) != is_read
