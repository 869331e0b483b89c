import io

import pymupdf
import pytest
from PIL import Image

from tests.papers_in_pdf import MCQS, WRITTEN, Sheet, maths_paper
from tests.questionbank.extraction.support import (
    choices,
    doubts,
    grid,
    keys,
    numbers,
    options,
    put,
    read,
    sheet_of,
    stems,
    table,
)


def test_a_plain_paper_is_read_whole_and_without_doubts():
    reading = read(maths_paper())
    assert numbers(reading) == [str(n) for n in range(1, 11)]
    assert keys(reading) == "BC-DBCA---"
    assert [(d.origin.section, d.content.marks) for d in reading.drafts] == [("A", 1)] * 7 + [("B", 2)] * 3
    assert [options(draft) for draft in reading.drafts[:7]] == [own for _, own, _ in MCQS]
    assert doubts(reading) == {}
    assert "Unit Test" in reading.stray[0].text


def test_a_question_leads_back_to_its_place():
    sheet = maths_paper()
    (region,) = read(sheet).drafts[1].origin.regions
    _, top, _, bottom = sheet.places[f"2. {MCQS[1][0]}"]
    assert region.page == 1
    assert top - 3 < region.bbox[1] < bottom < region.bbox[3] < bottom + 5 * 18


def test_two_columns_on_the_same_baselines_are_not_mixed():
    sheet = Sheet()
    things = ["river", "desert", "forest", "glacier"]
    for index, thing in enumerate(things):
        x, y = 50 + 270 * (index // 2), 150 + 80 * (index % 2)
        put(sheet, x, y, f"{index + 1}. Which is the largest {thing}?")
        for place, letter in enumerate("abcd"):
            put(sheet, x + 15 + 110 * (place % 2), y + 18 + 18 * (place // 2), f"({letter}) {thing} {letter * 2}")
    reading = read(sheet)
    assert stems(reading) == [f"Which is the largest {thing}?" for thing in things]
    assert [options(d) for d in reading.drafts] == [[f"{thing} {x * 2}" for x in "abcd"] for thing in things]


def test_questions_in_table_cells_take_their_marks_from_the_marks_column():
    sheet = Sheet()
    grid(sheet, [40, 70, 520, 560], [150, 200, 250, 300])
    for index, marks in enumerate(["2", "1+2", "5"]):
        put(sheet, 48, 170 + 50 * index, str(index + 1))
        put(sheet, 76, 170 + 50 * index, f"Describe how a {['seed', 'bud', 'leaf'][index]} begins to grow in spring.")
        put(sheet, 528, 170 + 50 * index, marks)
    reading = read(sheet)
    assert [draft.content.marks for draft in reading.drafts] == [2, 3, 5]
    assert stems(reading)[1] == "Describe how a bud begins to grow in spring."


def test_options_run_over_a_page_and_running_text_stays_out():
    sheet = choices(1)
    sheet.line("2. Which gas do leaves take in by day?")
    sheet.line("(a) oxygen", 18)
    sheet.line("(b) carbon dioxide", 18)
    sheet.new_page()
    sheet.y = 130
    sheet.line("(c) neon", 18)
    sheet.line("(d) argon", 18)
    choices(2, first=3, sheet=sheet)
    for number, page in enumerate(sheet.document, 1):
        sheet.page = page
        put(sheet, 200, 30, "Bright Future Academy")
        put(sheet, 270, 820, f"Page {number} of 2")
        put(sheet, 120, 175, "SPECIMEN", size=60, color=(0.85, 0.85, 0.85))
        put(sheet, 330, 148, "unseen words", render_mode=3)
    reading = read(sheet)
    assert options(reading.drafts[1]) == ["oxygen", "carbon dioxide", "neon", "argon"]
    assert [region.page for region in reading.drafts[1].origin.regions] == [1, 2]
    everything = " ".join(text for draft in reading.drafts for text in draft.content.texts())
    assert not [word for word in ("Academy", "Page", "SPECIMEN", "unseen") if word in everything]
    assert reading.sources[0].raster_risk == "high"


def test_numbered_instructions_are_not_questions_and_give_the_marks():
    sheet = sheet_of(
        "General Instructions:",
        "1. All questions are compulsory.",
        "2. Section A has 2 questions of 3 marks each.",
        "3. Calculators are not allowed.",
        "SECTION A",
        "1. Explain why the sky looks blue.",
        "2. Explain why stars twinkle.",
    )
    reading = read(sheet)
    assert stems(reading) == ["Explain why the sky looks blue.", "Explain why stars twinkle."]
    assert [draft.content.marks for draft in reading.drafts] == [3, 3]


def test_options_numbered_down_two_columns_are_put_in_order():
    sheet = sheet_of("1. Which planet is nearest to the Sun?")
    for x, y, text in [(90, 98, "(1) Mars"), (300, 98, "(3) Mercury"), (90, 116, "(2) Venus"), (300, 116, "(4) Earth")]:
        put(sheet, x, y, text)
    assert options(read(sheet).drafts[0]) == ["Mars", "Venus", "Mercury", "Earth"]


def test_a_table_stays_a_table():
    sheet = sheet_of("1. Find the mean height from the following table.")
    table(sheet, [["Height", "140", "150"], ["Pupils", "4", "6"]])
    sheet.line("2. Define the median of a list.")
    assert stems(read(sheet))[0].endswith("| Height | 140 | 150 |\n| --- | --- | --- |\n| Pupils | 4 | 6 |")


def test_the_rows_of_a_table_can_be_the_options():
    sheet = sheet_of("1. Which row describes copper?")
    rows = [["A", "red", "solid"], ["B", "red", "gas"], ["C", "grey", "solid"], ["D", "grey", "gas"]]
    table(sheet, [["", "colour", "state"], *rows])
    assert options(read(sheet).drafts[0]) == ["red; solid", "red; gas", "grey; solid", "grey; gas"]


def test_a_drawing_is_cropped_with_its_labels_for_its_own_question():
    sheet = sheet_of(f"1. {WRITTEN[2]}")
    sheet.graph()
    put(sheet, 333, 161, "X")
    sheet.line("2. Define a zero of a polynomial.")
    first, second = read(sheet).drafts
    (figure,) = first.content.figures
    assert first.content.text == f"{WRITTEN[2]}\n![](figure:{figure.sha256})"
    assert 190 < figure.width_pt < 205
    assert second.content.figures == []


def test_each_picture_option_gets_its_own_picture():
    sheet = sheet_of("1. Which of these circles is the largest?")
    for index, letter in enumerate("abcd"):
        put(sheet, 75 + 120 * index, 120, f"({letter})")
        sheet.page.draw_circle((130 + 120 * index, 140), 20 + 3 * index)
    content = read(sheet).drafts[0].content
    assert list(content.options.values()) == [f"![](figure:{figure.sha256})" for figure in content.figures]
    assert [round(figure.width_pt) // 6 for figure in content.figures] == [7, 8, 9, 10]


@pytest.mark.parametrize("pages", [range(2, 3), range(2, 9)])
def test_pages_keeps_the_questions_that_start_there_with_keys_from_elsewhere(pages):
    sheet = choices(2)
    sheet.new_page()
    choices(2, first=3, sheet=sheet)
    sheet.new_page()
    sheet.line("Answer Key")
    sheet.line("1. B   2. C   3. A   4. D")
    reading = read(sheet, pages=pages)
    assert (numbers(reading), keys(reading)) == (["3", "4"], "AD")


def test_options_that_run_on_like_a_sentence_keep_their_ends():
    sheet = sheet_of(
        "1. Which of these best describes what happens to a puddle of water on a hot and windy afternoon?",
        " (a) It freezes solid (b) It grows much deeper (c) It stays just as it was (d) It turns slowly into",
        " Water vapour",
    )
    assert options(read(sheet).drafts[0])[::3] == ["It freezes solid", "It turns slowly into Water vapour"]


def test_a_table_that_runs_over_a_page_is_one_table():
    sheet = sheet_of("1. Find the mean height from the following table.")
    table(sheet, [["Height", "Pupils"], ["140", "4"]])
    sheet.new_page()
    sheet.y = 200
    table(sheet, [["Height", "Pupils"], ["150", "6"]])
    assert stems(read(sheet))[0].endswith("| 140 | 4 |\n| 150 | 6 |")


def test_a_figure_beside_a_sentence_does_not_break_it():
    sheet = sheet_of(
        "1. A circle is drawn in the figure so that it",
        " just touches both of the walls and also",
        " the floor. Find its radius.",
    )
    sheet.page.draw_circle((400, 100), 32)
    assert stems(read(sheet))[0].split("\n")[0].endswith("walls and also the floor. Find its radius.")


def test_a_picture_watermark_does_not_show_through_a_figure():
    sheet = sheet_of(f"1. {WRITTEN[2]}")
    sheet.graph()
    sheet.new_page()
    sheet.line("2. Define a zero of a polynomial.")
    plain = read(sheet).drafts[0].content.figures
    Image.new("RGB", (30, 30), "pink").save(pink := io.BytesIO(), "PNG")
    for page in sheet.document:
        page.insert_image((100, 60, 400, 360), stream=pink.getvalue(), overlay=False)
    assert read(sheet).drafts[0].content.figures == plain != []


def test_a_chart_is_cropped_to_its_border_with_its_axis_numbers():
    sheet = sheet_of("1. In which month does the graph shown rise fastest?")
    sheet.page.draw_rect((72, 100, 500, 300))
    for step in range(4):
        put(sheet, 80, 124 + 50 * step, str(300 - 100 * step))
        sheet.page.draw_line((115, 120 + 50 * step), (490, 120 + 50 * step))
        sheet.page.draw_rect((148 + 100 * step, 268 - 50 * step, 152 + 100 * step, 272 - 50 * step))
    sheet.page.draw_polyline([(150, 270), (250, 220), (350, 170), (450, 120)], closePath=False)
    content = read(sheet).drafts[0].content
    assert content.text.split("\n")[1:] == [f"![](figure:{content.figures[0].sha256})"]
    assert content.figures[0].width_pt > 428


@pytest.mark.parametrize("label_at", [140, 188])
def test_a_number_repeated_in_its_column_stays_out_of_the_question(label_at):
    sheet = Sheet()
    grid(sheet, [40, 68, 520, 555], [90, 230, 620])
    for y, label in ((104, "a."), (label_at, "b.")):
        put(sheet, 46, y, "1")
        put(sheet, 46, y + 12, label)
    lines = ["Name these places on the map.", "i. A port in the south", "ii. A dam in the north"]
    put(sheet, 74, 104, "Name the river that the map shows.")
    for y, line in zip((140, 164, 188), lines, strict=True):
        put(sheet, 74, y, line)
    put(sheet, 46, 244, "2")
    put(sheet, 74, 244, "Explain why ports grow into cities.")
    first, _ = read(sheet).drafts
    parts = [(part.label, part.text) for part in first.content.parts]
    assert parts == [("a.", "Name the river that the map shows."), ("b.", "\n".join(lines))]


def test_marks_are_found_where_a_line_breaks_in_them_or_runs_up_to_them():
    sheet = Sheet()
    full = "5. Say in your own words why the square root of seven cannot be a rational number. 3"
    for number in range(1, 5):
        put(sheet, 66 + pymupdf.get_text_length(full, "helv", 11), sheet.y, "2")
        sheet.line(f"{number}. Find the HCF of {12 * number} and 90.")
    sheet.line(full)
    sheet.line("6. Explain what a prime number is, with two examples of it. (4")
    sheet.line("marks)")
    reading = read(sheet)
    assert [draft.content.marks for draft in reading.drafts] == [2, 2, 2, 2, 3, 4]
    assert all(stem.endswith(".") for stem in stems(reading))
