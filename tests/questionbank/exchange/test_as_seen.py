"""Files mean what their authors saw."""

import io
import re
import zipfile

import docx
import openpyxl
import pymupdf
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import PatternFill

from questionbank import exchange, extraction
from questionbank.content.draft import Content, Draft, Format
from questionbank.exchange.libreoffice import converted, find_libreoffice
from questionbank.exchange.sheets.number_formats import as_shown
from questionbank.validation.duplicates.comparison import compare
from questionbank.validation.duplicates.fingerprint import Fingerprint
from questionbank.validation.rules.emphasis import lost_emphasis
from tests.audits import CHART
from tests.support import mcq

BEES = ["Queen", "Drone", "Worker", "Scout"]
OPTIONS = [f"({letter}) {bee}" for letter, bee in zip("ABCD", BEES, strict=True)]
STEM = "Which bee lays the eggs of a hive?"


def saved(document):
    document.save(out := io.BytesIO())
    return out.getvalue()


def codes(draft):
    return {finding.code for finding in draft.findings}


def word_file(*paragraphs):
    """A paragraph is words, or pieces; a piece is words, or words with their run's properties."""
    document = docx.Document()
    for pieces in paragraphs:
        paragraph = document.add_paragraph()
        for piece in [pieces] if isinstance(pieces, str) else pieces:
            words, looks = (piece, "") if isinstance(piece, str) else piece
            paragraph.add_run(words)._r.insert(0, parse_xml(f"<w:rPr {nsdecls('w')}>{looks}</w:rPr>"))
    return document


def from_word(before, words, looks, after):
    data = saved(word_file([f"1. {before}", (words, looks[0]), after], *OPTIONS, "Answer: A"))
    return exchange.read("a.docx", data).drafts[0]


def from_page(before, words, looks, after):
    lines = [f'1. {before}<span style="{looks[1]}">{words.replace("  ", "&nbsp;&nbsp;")}</span>{after}', *OPTIONS]
    page = "<html><body>" + "".join(f"<p>{line}</p>" for line in [*lines, "Answer: A"])
    return exchange.read("a.html", page.encode()).drafts[0]


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book, book.active


def from_sheet(before, words, looks, after):
    stem = CellRichText(before, TextBlock(InlineFont(**looks[2]), words), after)
    book, _ = workbook(["Question", *"ABCD", "Answer"], [stem, *BEES, "A"])
    return exchange.read("a.xlsx", saved(book)).drafts[0]


STRUCK = ("<w:strike/>", "text-decoration: line-through", {"strike": True})
LINED = ('<w:u w:val="single"/>', "text-decoration: underline", {"u": "single"})
RAISED = ('<w:position w:val="8"/>', "vertical-align: super", {"vertAlign": "superscript"})


@pytest.mark.parametrize("read", [from_word, from_page, from_sheet])
@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (("Which bee does ", "not ", STRUCK, "sting people?"), "Which bee does sting people?"),
        (("Which hive has 3", "6", LINED, "2 bees?"), r"Which hive has 3\underline{6}2 bees?"),
        (("Which hive has 3", "4", RAISED, " bees?"), "Which hive has 3⁴ bees?"),
    ],
)
def test_formatting_means_the_same_in_every_format(read, pieces, expected):
    assert read(*pieces).content.text == expected


@pytest.mark.parametrize("read", [from_word, from_page, from_sheet])
def test_an_old_price_is_kept_and_flagged(read):
    draft = read("Honey costs Rs ", "90", STRUCK, " 80 a jar. Who made it?")
    assert "[struck out: 90]" in draft.content.text and "TEXT_LEFT_OUT" in codes(draft)


@pytest.mark.parametrize("read", [from_word, from_page])
def test_blanks_capitals_and_cell_references_stay_as_they_show(read):
    assert read("The ", "      ", LINED, " lays eggs.").content.text == "The _____ lays eggs."
    capitals = ("<w:caps/>", "text-transform: uppercase")
    assert read("Which bee makes ", "no", capitals, " gas?").content.text == "Which bee makes NO gas?"
    assert not read("Which bee is in $A$1", " or ", ("", ""), "$A$2?").content.formulas()


def test_a_footnote_follows_its_question_and_a_deleted_paragraph_goes():
    document = word_file(f"1. {STEM}", *OPTIONS, "Answer: A")
    document.paragraphs[0].add_run()._r.append(parse_xml(f'<w:footnoteReference {nsdecls("w")} w:id="2"/>'))
    gone = f'<w:p {nsdecls("w")}><w:pPr><w:pStyle w:val="ListNumber"/><w:rPr><w:del w:id="1"/></w:rPr></w:pPr></w:p>'
    document.paragraphs[2]._p.addprevious(parse_xml(gone))
    note = '<w:footnote w:id="2"><w:p><w:r><w:t>Of honeybees.</w:t></w:r></w:p></w:footnote>'
    with zipfile.ZipFile(out := io.BytesIO(saved(document)), "a") as archive:
        archive.writestr("word/footnotes.xml", f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>")
    [draft] = exchange.read("a.docx", out.getvalue()).drafts
    assert (draft.content.text, list(draft.content.options.values())) == (f"{STEM} (Note: Of honeybees.)", BEES)


def test_a_bold_option_that_is_not_the_key_is_flagged():
    data = saved(word_file(f"1. {STEM}", [(OPTIONS[0], "<w:b/>")], *OPTIONS[1:], "Answer: C"))
    assert "KEY_UNSURE" in codes(exchange.read("a.docx", data).drafts[0])


@pytest.mark.parametrize(
    ("labels", "key"), [(["(1)", "(2)", "(3)", "(4)"], "(3)"), (["i)", "ii)", "iii)", "iv)"], "iii)")]
)
def test_a_key_is_read_in_the_options_own_labels(labels, key):
    lines = [f"Q1. {STEM}", *map(" ".join, zip(labels, BEES, strict=True)), f"Answer: {key}"]
    assert exchange.read("a.txt", "\n".join(lines).encode()).drafts[0].content.key == "C"


@pytest.mark.parametrize("correction", ["strike", "patch", "note"])
def test_corrections_on_a_pdf_never_enter_a_question(correction):
    document = pymupdf.open()
    page, stem = document.new_page(), "1. Which bee never lays the eggs of a hive in the warm months of spring?"
    page.insert_text((72, 100), "\n".join([stem, *OPTIONS, "Answer: A"]), fontsize=11, lineheight=1.6)
    [box] = page.search_for("never")
    if correction == "strike":
        page.draw_rect((box.x0, 96.4, box.x1, 97), color=None, fill=(0, 0, 0))
    elif correction == "patch":
        page.draw_rect(box, color=None, fill=(1, 1, 1))
    else:
        page.add_freetext_annot((440, 90, 560, 110), "too easy")
    reading = extraction.extract(extraction.InputFile("a.pdf", document.tobytes()))
    [draft] = reading.drafts
    if correction == "note":
        assert "easy" not in draft.content.text and any("too easy" in f.message for f in reading.findings)
    else:
        assert "never" not in draft.content.text and draft.findings


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (18, '0" cm"', "18 cm"),
        (2.5, "0\\ \\k\\g", "3 kg"),
        (2 / 3, "0.00", "0.67"),
        (0.256, "0.0%", "25.6%"),
        (299_800_000, "0.00E+00", "3.00E+08"),
        (1.75, "# ?/?", "1 3/4"),
        (0.5, "?/8", "4/8"),
        (-1200, "[$₹-4009]#,##0;(#,##0)", "(1,200)"),
        (1200, "[$₹-4009]#,##0;(#,##0)", "₹1,200"),
        (7, "000", "007"),
    ],
)
def test_a_number_is_read_as_it_shows(value, number_format, shown):
    assert as_shown(value, number_format) == shown


def test_merged_hidden_filled_and_unknown_cells():
    stems = [STEM, "Which bee mates once?", "Which bee is out of date?"]
    book, sheet = workbook(
        ["Passage", "Question", *"ABCD", "Correct option", "Answer", "Checked by"],
        ["Bees live in hives.", stems[0], *BEES, "D", "A", "Asha"],
        [None, stems[1], *BEES],
        [None, stems[2], *BEES, "A", "A"],
    )
    sheet.merge_cells("A2:A4")
    sheet["D3"].fill = PatternFill("solid", fgColor="FFFF00")
    sheet.row_dimensions[4].hidden = sheet.column_dimensions["G"].hidden = True
    reading = exchange.read("a.xlsx", saved(book))
    assert [(d.content.passage, d.content.key) for d in reading.drafts] == [("Bees live in hives.", k) for k in "AB"]
    said = " ".join(finding.message for finding in reading.findings)
    assert "Correct option, Checked by" in said and "left out: 4" in said


@pytest.mark.parametrize(
    ("headings", "cells", "key", "doubts"),
    [
        ("option0,option1,option2,option3,answer_index", "Queen,Drone,Worker,Scout,1", "B", set()),
        ("A,B,C,D", "Queen,*Drone,Worker,Scout", "B", set()),
        ("A,B,C,D,Correct option,Answer", "Queen,Drone,Worker,Scout,B,Drone", "B", set()),
        ("A,B,C,D,Correct option,Answer", "Queen,Drone,Worker,Scout,B,Scout", "B", {"KEY_UNSURE"}),
    ],
)
def test_keys_of_sheets(headings, cells, key, doubts):
    [draft] = exchange.read("a.csv", f"Question,{headings}\n{STEM},{cells}".encode()).drafts
    assert (list(draft.content.options.values()), draft.content.key, codes(draft)) == (BEES, key, doubts)


def test_assertion_and_reason_columns_make_the_question():
    [draft] = exchange.read("a.csv", b"Assertion,Reason,A,B,C,D,Answer\nBees hum.,Wings beat.,w,x,y,z,A").drafts
    assert draft.content.text == "Assertion (A): Bees hum.\nReason (R): Wings beat."


def test_one_backslash_in_json_is_latex():
    [draft] = exchange.read("a.json", rb'[{"question_text": "Find $\frac{1}{2} \times \sqrt{4}$."}]').drafts
    assert draft.content.formulas() == [r"\frac{1}{2} \times \sqrt{4}"]


def test_written_answers_of_a_pasted_test_are_kept():
    questions = ["**1.** Why do bees dance? (2 marks)", "**2.** What is propolis used for? (2 marks)"]
    answers = ["They tell others where the flowers are.", "It seals the cracks of the hive."]
    under = [line for pair in zip(questions, answers, strict=True) for line in (pair[0], f"**Answer:** {pair[1]}", "")]
    at_end = [*questions, "", "### Answer Key", *(f"{n}. {answer}" for n, answer in enumerate(answers, 1))]
    for lines in (under, at_end):
        drafts = exchange.read("a.txt", "\n".join(["Here is your test:", "", *lines]).encode()).drafts
        assert [draft.content.answer_text for draft in drafts] == answers


@pytest.mark.parametrize(
    ("template", "first", "second"),
    [
        ("Draw the cross of {} with a dwarf plant.", "Bb", "BB"),
        ("Express 7 {} in watts.", "mW", "MW"),
        ("Work out the value of {}.", "(9 − 2) × 5", "9 − (2 × 5)"),
        ("Show {} on a number line.", "(1, 4]", "[1, 4]"),
        ("Work out the value of {}", "|-9|", "-|9|"),
        ("Give the place value of the underlined digit of {}.", r"\underline{3}61", r"3\underline{6}1"),
    ],
)
def test_notation_makes_another_question(template, first, second):
    a, b = (Fingerprint(Content(template.format(own), format=Format.SHORT)) for own in (first, second))
    assert compare(a, b) is None and compare(a, a).code == "DUPLICATE_QUESTION"


def test_a_style_that_is_spoken_of_must_be_there():
    assert list(lost_emphasis(Content("What kind is the word in red: Bees fly far.")))
    assert not list(lost_emphasis(Content(r"What kind is the underlined word: Bees fly \underline{far}.")))


@pytest.mark.skipif(not find_libreoffice(), reason="LibreOffice is not installed")
@pytest.mark.parametrize("kind", ["doc", "odt", "rtf"])
def test_older_documents_are_read(kind):
    [data] = converted([(saved(word_file(f"1. {STEM}", *OPTIONS, "Answer: A")), "docx")], kind)
    assert exchange.read(f"a.{kind}", data).drafts[0].content.answer == "Queen"


def test_aiken_goes_out_as_moodle_reads_it():
    data = exchange.write([mcq(r"E. coli doubles to $2^{3}$ in \textbf{one} hour?")], "aiken")
    assert data.decode().startswith("\u2060E. coli doubles to \\(2^{3}\\) in one hour?\n")
    assert exchange.read("a.txt", data).drafts[0].content.text.startswith("E. coli")


def test_short_answers_can_be_typed_and_wrong_options_cost_marks():
    short = Draft(
        Content("Give a sign or a share.", accepted=["*", "a -> b", r"$\frac{1}{2}$"], format=Format.ONE_WORD)
    )
    choice = mcq(STEM)
    choice.negative_marks = 0.25
    gift, moodle = (exchange.write([short, choice], form).decode() for form in ("gift", "moodle"))
    assert all(piece in gift for piece in ("%\\\\*\n", "a → b", "%1/2\n", "~%-25%"))
    assert "<text>\\*</text>" in moodle and moodle.count('fraction="-25"') == 3
    assert "Negative marking is not carried" in exchange.losses([choice], "qti")


def test_each_drawing_of_a_word_file_has_its_own_id():
    drafts = [Draft(Content(f"Name part {n}.", format=Format.SHORT, figures=[CHART])) for n in range(3)]
    with zipfile.ZipFile(io.BytesIO(exchange.write(drafts, "docx"))) as archive:
        assert re.findall(r'docPr id="(\d+)"', archive.read("word/document.xml").decode()) == ["1", "2", "3"]
        assert 'w:percent="100"' in archive.read("word/settings.xml").decode()


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (1.999, "# ?/?", "2"),
        (-0.004, "0.00", "0.00"),
        (0, '0.00;-0.00;"nil"', "nil"),
        (1, '[=1]0" mark";0" marks"', "1 mark"),
        (1234567, r"[>=10000000]##\,##\,##\,##0;[>=100000]##\,##\,##0;##,##0", "12,34,567"),
        (0.00045, "##0.0E+0", "450.0E-6"),
        (9.99, "0.0E+00", "1.0E+01"),
        (12, '0":"0', "1:2"),
    ],
)
def test_conditions_rounding_and_literal_signs_show_as_in_a_spreadsheet(value, number_format, shown):
    assert as_shown(value, number_format) == shown


def test_kruti_dev_in_a_word_file_becomes_unicode():
    font = '<w:rFonts w:ascii="Kruti Dev 010" w:hAnsi="Kruti Dev 010"/>'
    data = saved(word_file(["1. ", ("Hkkjr dh jkt/kkuh dk uke f", font), ("yf[k,A", font)], *OPTIONS))
    assert exchange.read("a.docx", data).drafts[0].content.text == "भारत की राजधानी का नाम लिखिए।"
