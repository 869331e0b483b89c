"""What a question holds besides sentences: code, tables without rules, sums and lists to match."""

import pymupdf

from questionbank.content import markup
from questionbank.extraction import InputFile, extract
from tests.papers_in_pdf import MCQS, Sheet

from .support import choices, numbers, options, put, read, sheet_of, stems, typed


def blocks(draft, kind):
    return [block for block in markup.parse(draft.content.text) if isinstance(block, kind)]


def test_code_keeps_its_lines_and_indentation():
    program = ["total = 0", "for n in range(3):", "    if n > 0:", "        total += n", "print(total)"]
    sheet = sheet_of("1. What does this program print?")
    for line in program:
        sheet.line(line, indent=18, font="cour")
    sheet.line("2. Define a prime number.")
    assert [list(block.lines) for block in blocks(read(sheet).drafts[0], markup.Code)] == [program]


def test_a_table_without_rules_is_a_table():
    rows = [["Class", "0-10", "10-20", "20-30"], ["Frequency", "4", "7", "9"]]
    sheet = sheet_of("1. Find the mean of the following data.")
    for row in rows:
        for column, cell in enumerate(row):
            put(sheet, 100 + 80 * column, sheet.y, cell)
        sheet.y += 18
    sheet.line("2. Define a prime number.")
    reading = read(sheet)
    [table] = blocks(reading.drafts[0], markup.Table)
    assert [[markup.prose(cell) for cell in row] for row in table.rows] == rows
    assert reading.drafts[0].content.marks is None


def test_a_column_sum_is_one_formula():
    sheet = sheet_of("1. Add:")
    for text in ("345", "+ 128"):
        put(sheet, 160 - pymupdf.get_text_length(text, "helv", 11), sheet.y, text)
        sheet.y += 14
    sheet.page.draw_line((125, sheet.y - 9), (165, sheet.y - 9), width=0.6)
    sheet.y += 30
    sheet.line("2. Define a prime number.")
    [formula] = read(sheet).drafts[0].content.formulas()
    assert "345" in formula.split("\\\\")[0]
    assert "128" in formula.split("\\\\")[1]
    assert "\\frac" not in formula


def test_columns_to_match_become_pairs_once_the_key_is_known():
    reading = typed(
        """
1. Match the following:
| Column A | Column B |
| --- | --- |
| (a) Cow | (i) Kennel |
| (b) Dog | (ii) Stable |
| (c) Horse | (iii) Shed |
Answer: a-iii, b-i, c-ii
"""
    )
    assert reading.drafts[0].content.pairs == [("Cow", "Shed"), ("Dog", "Kennel"), ("Horse", "Stable")]


def test_a_page_printed_sideways_is_read_upright():
    turned = pymupdf.open()
    page = turned.new_page(width=842, height=595)
    page.show_pdf_page(page.rect, choices().document, rotate=90)
    reading = extract(InputFile("paper.pdf", turned.tobytes()))
    assert stems(reading) == [stem for stem, _, _ in MCQS[:4]]
    assert all(page.rect.contains(draft.origin.regions[0].bbox) for draft in reading.drafts)


def test_questions_set_across_the_page_are_read_in_their_order():
    sheet = Sheet()
    tasks = ["Add 12 and 30.", "Add 14 and 25.", "Take 9 from 20.", "Take 7 from 31."]
    for index, task in enumerate(tasks):
        put(sheet, 72 + 240 * (index % 2), 100 + 80 * (index // 2), f"{index + 1}. {task}")
    assert stems(read(sheet)) == tasks


def test_a_chapters_exercises_are_read_without_its_prose():
    prose = "A magnet attracts iron, and a freely hung one comes to rest pointing north and south."
    sheet = sheet_of("4.1 Magnets")
    for paragraph in range(60):
        sheet.line(
            f"Activity {paragraph}" if paragraph % 15 == 7 else f"{prose[: 50 + paragraph % 30]} in trial {paragraph}."
        )
    for line in ["1. Hang a magnet from a thread.", "2. Let it come to rest.", "Exercises"]:
        sheet.line(line, font="hebo" if line == "Exercises" else "helv")
    asked = ["Where are the poles of a bar magnet?", "Write two properties of a magnet.", "How is a compass used?"]
    for number, question in enumerate(asked, 1):
        sheet.line(f"{number}. {question}")
    assert stems(read(sheet)) == asked


def test_a_list_of_data_before_the_task_is_no_set_of_options():
    reading = typed(
        """
1. A firm's books show these balances. [3]
(a) Capital Rs 5,000
(b) Loans Rs 2,000
(c) Stock Rs 900
(d) Cash Rs 300
Calculate the ratio of debt to equity.
"""
    )
    assert (numbers(reading), options(reading.drafts[0])) == (["1"], [])
    assert stems(reading)[0].endswith("debt to equity.")
