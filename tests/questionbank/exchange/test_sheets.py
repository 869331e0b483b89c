import datetime
import io
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from questionbank import exchange
from questionbank.base.errors import UnusableInput

CLEAN = "question,A,B,C,D,answer\nWhich gas do café plants take in?,None,007,TRUE,1/2,B\n"
HEADINGS = ["Question", "Option 1", "Option 2", "Option 3", "Option 4", "Answer"]


def read(data):
    return exchange.read("bees", data if isinstance(data, bytes) else data.encode())


def book(*sheets, formats=None):
    workbook, out = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
        for cell, style in (formats or {}).items():
            sheet[cell].number_format = style
    workbook.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n,,,\n", ",,\n")),
        *(CLEAN.replace(",", delimiter) for delimiter in (";", "\t", "|", " , ")),
        *(CLEAN.replace(",B\n", f",{key}\n") for key in ("b", "(b)", "Option B", "2", "007", "B) 007")),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Unit test, Class 5\n\n" + CLEAN,
        CLEAN.replace("question,A,B,C,D,answer", "QUESTION TEXT,Option (a),option_b,Choice 3,Opt. D,Correct Answer"),
        CLEAN + "Unit 2\nTotal,,,,,1",
        CLEAN + CLEAN.partition("\n")[0],
        CLEAN.partition("\n")[2],
    ],
)
def test_a_sheet_as_people_save_it_reads_as_a_clean_one(saved):
    [draft] = read(saved).drafts
    assert draft.content.text == "Which gas do café plants take in?" and not draft.findings
    assert (list(draft.content.options.values()), draft.content.key) == (["None", "007", "TRUE", "1/2"], "B")


def test_cells_read_as_they_show_on_every_sheet():
    power = CellRichText("5", TextBlock(InlineFont(vertAlign="superscript"), "3"))
    rows = [HEADINGS, ["What is 7 times 8?", 54, 56.0, True, 6.5, "B"], ["Which is shown?", 7, 0.25, 1.5, power, "A"]]
    reading = read(book(rows, [["Notes for the office"]], rows[:2], formats={"B3": "000", "C3": "0%", "D3": "# ?/?"}))
    assert [list(draft.content.options.values()) for draft in reading.drafts[:2]] == [
        ["54", "56", "TRUE", "6.5"],
        ["007", "25%", "1 1/2", "5³"],
    ]
    assert reading.drafts[2].origin.place == "sheet Sheet3, row 2" and "Sheet2" in reading.findings[0].message


@pytest.mark.parametrize("cell", [datetime.date(2026, 1, 2), datetime.time(1, 2), "=1/2", "2-Jan"])
def test_a_cell_that_a_spreadsheet_has_changed_is_flagged_by_name(cell):
    row = ["What is the chance of heads?", cell, "1/3", "1/4", "1", "A"]
    saved = (
        f"{','.join(HEADINGS)}\n{','.join(row)}"
        if cell == "2-Jan"
        else book([HEADINGS, row], formats={"B2": "h:mm" if isinstance(cell, datetime.time) else "d-mmm"})
    )
    [draft] = read(saved).drafts
    assert "Cell B2" in draft.findings[0].message and "2026" not in draft.content.options["A"]


@pytest.mark.parametrize(
    ("other_key", "letter", "is_flagged"), [("wax", "C", False), ("4", "B", False), ("", "B", True), ("0", "C", True)]
)
def test_a_key_that_fits_two_ways_goes_by_the_other_rows_or_is_flagged(other_key, letter, is_flagged):
    rows = f"{','.join(HEADINGS)}\nThe smallest prime is?,0,1,2,3,2\nCombs are of?,mud,silk,hay,wax,{other_key}"
    draft = read(rows).drafts[0]
    assert (draft.content.key, [f.message[:6] for f in draft.findings]) == (letter, ["Row 2:"] * is_flagged)


def test_no_key_stays_no_key_and_two_are_unsupported():
    reading = read(CLEAN + 'Which metal is liquid?,Iron,Mercury,Zinc,Tin,\nWhich are metals?,Iron,Wax,Zinc,Air,"A, C"')
    assert [(draft.content.key, draft.origin.place) for draft in reading.drafts] == [("B", "row 2"), (None, "row 3")]
    assert reading.unsupported[0].place == "row 4" and "Which are metals?" in reading.unsupported[0].text


@pytest.mark.parametrize(
    "saved",
    [
        "Question,Options,Answer\nCombs are of?,mud | silk | wax | hay,wax",
        'Question,Options,Answer\nCombs are of?,"[""mud"", ""silk"", ""wax"", ""hay""]",3',
        "Question,Options,Answer\nCombs are of?,A) mud B) silk C) wax D) hay,C",
        "Question,Correct answer,Wrong 1,Wrong 2,Wrong 3\nCombs are of?,wax,mud,silk,hay",
        "Question,Answer 1,Answer 2,Answer 3,Answer 4,Correct\nCombs are of?,mud,silk,wax,hay,3",
    ],
)
def test_other_layouts_of_options(saved):
    [draft] = read(saved).drafts
    assert draft.content.answer == "wax" and sorted(draft.content.options.values()) == ["hay", "mud", "silk", "wax"]


def test_a_stray_comma_or_quotation_mark_names_its_row():
    assert "Row 3" in read(CLEAN + "Which, if any, is a bee?,ant,drone,fly,moth,B").drafts[1].findings[0].message
    with pytest.raises(UnusableInput, match="row 3: a quotation mark"):
        read(CLEAN + '"Which is a bee?,ant,drone,fly,moth,B\nWhich is not?,ant,drone,queen,worker,A\n')


def test_a_formula_elsewhere_in_the_book_does_not_flatten_raised_text():
    raised = CellRichText("What is 2", TextBlock(InlineFont(vertAlign="superscript"), "3"), " equal to?")
    [draft] = read(book([HEADINGS, [raised, "6", "8", "9", "23", "B"]], [["=1+1"]])).drafts
    assert draft.content.text == "What is 2³ equal to?"


def test_whole_columns_that_are_merged_or_linked_cost_nothing_and_hide_what_they_cover():
    data, out = (
        book([HEADINGS, ["Which bee?", "Queen", "Drone", "Scout", "Nurse", "A", "", "", "hidden"]]),
        io.BytesIO(),
    )
    vast = b'<mergeCells><mergeCell ref="H1:XFD1048576"/></mergeCells>'
    vast += b'<hyperlinks><hyperlink ref="A1:XFD1048576" location="A1"/></hyperlinks>'
    with zipfile.ZipFile(io.BytesIO(data)) as before, zipfile.ZipFile(out, "w") as after:
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(b"</sheetData>", b"</sheetData>" + vast))
    assert "hidden" in repr(exchange.sheets_in("bees", data))
    assert "'hidden'" not in repr(exchange.sheets_in("bees", out.getvalue()))
    assert read(out.getvalue()).drafts[0].content.answer == "Queen"
