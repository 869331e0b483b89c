import io
import struct

import docx
import pytest
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from questionbank import exchange
from questionbank.content.draft import Content, Draft
from questionbank.exchange.word import mathtype, mtef
from tests.audits import CHART

OPTIONS = "(a) one\t(b) two\t(c) three\t(d) four"
ORGANS = dict(zip("ABCD", ("Liver", "Heart", "Lung", "Skin"), strict=True))


def read(document):
    out = io.BytesIO()
    document.save(out)
    return exchange.read("paper", out.getvalue()).drafts


def paper(*lines):
    document = docx.Document()
    return document, [document.add_paragraph(line) for line in lines]


def test_automatic_numbers_and_letters_are_seen():
    document, paragraphs = paper("Which organ pumps blood?", *ORGANS.values(), "2. Name the largest gland.")
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="%{n + 1}."/></w:lvl>'
        for n, style in enumerate(["decimal", "lowerLetter"])
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>'))
    list_id = numbering.add_num(90).numId
    for index, paragraph in enumerate(paragraphs[:5]):
        listed = paragraph._p.get_or_add_pPr().get_or_add_numPr()
        listed.get_or_add_ilvl().val, listed.get_or_add_numId().val = min(index, 1), list_id
    assert [(d.origin.number, d.content.options) for d in read(document)] == [("1", ORGANS), ("2", None)]


def test_equations_scripts_symbols_and_pictures_stay_in_place():
    document, [stem, _] = paper("1. Expand ", OPTIONS)
    bracket = "<m:r><m:t>3</m:t></m:r><m:d><m:e><m:r><m:t>y−2</m:t></m:r></m:e></m:d>"
    stem._p.append(parse_xml(f"<m:oMath {nsdecls('m')}>{bracket}</m:oMath>"))
    stem.add_run(" for 5")
    stem.add_run("3").font.superscript = True
    stem.add_run(" p").font.name = "Symbol"
    stem.add_run(" secret").font.hidden = True
    stem.add_run().add_picture(io.BytesIO(CHART.data))
    [draft] = read(document)
    assert draft.content.text.startswith("Expand $3(y - 2)$ for 5³ π") and "secret" not in draft.content.text
    assert draft.content.figures[0].data == CHART.data and len(draft.content.options) == 4


@pytest.mark.parametrize("has_picture", [True, False])
def test_a_mathtype_object_that_cannot_be_read_is_flagged_and_leaves_no_hole(has_picture):
    document, [stem, _] = paper("1. Find the value of ", OPTIONS)
    link = document.part.get_or_add_image(io.BytesIO(CHART.data))[0] if has_picture else "none"
    spaces = (
        f'{nsdecls("w", "r")} xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office"'
    )
    shape = f'<v:shape><v:imagedata r:id="{link}"/></v:shape><o:OLEObject ProgID="Equation.DSMT4" r:id="none"/>'
    stem._p.append(parse_xml(f"<w:r {spaces}><w:object>{shape}</w:object></w:r>"))
    stem.add_run(" when t is 4.")
    [draft] = read(document)
    assert "MATHS_UNSURE" in [finding.code for finding in draft.findings] and "of  when" not in draft.content.text
    assert len(draft.content.figures) == has_picture


@pytest.mark.parametrize("version", [3, 5])
def test_mathtype_records_become_latex(version):
    def record(kind, body, options=0):
        return (bytes([kind | options << 4]) if version == 3 else bytes([kind, options])) + body

    def line(*pieces):
        chars = (record(2, b"\x83" + struct.pack("<H", ord(p))) if isinstance(p, str) else p for p in pieces)
        return record(1, b"".join(chars) + b"\0") if pieces else record(1, b"", 1)

    def template(selectors, *slots):
        return record(3, bytes([selectors[version == 5], 0, 0]) + b"".join(slots) + b"\0")

    square, root = template((15, 28), line(), line("2")), template((13, 10), line("π"), line())
    data = bytes([version, 1, 0, 6, 0]) + b"DSMT6\0\0" * (version == 5)
    data += b"\x0a" + line(template((14, 11), line("x", square), line(root))) + b"\0"
    assert mathtype.latex_of_records(*mtef.read_records(data)) == r"\frac{x^{2}}{\sqrt{\pi }}"
    with pytest.raises(mtef.Unreadable):
        mtef.read_records(data[:-4])


@pytest.mark.parametrize("how", ["bold", "highlight", "at the end"])
def test_keys_are_found(how):
    document = docx.Document()
    for number, key in ((1, "B"), (2, "D")):
        document.add_paragraph(f"{number}. Which organ is meant by clue {number}?")
        for letter, text in ORGANS.items():
            run = document.add_paragraph().add_run(f"{letter}) {text}")
            run.bold = how == "bold" and letter == key
            run.font.highlight_color = WD_COLOR_INDEX.YELLOW if how == "highlight" and letter == key else None
    for line in ["Answer key", "1. B  2. D"] * (how == "at the end"):
        document.add_paragraph(line)
    assert [(d.content.key, d.content.options) for d in read(document)] == [("B", ORGANS), ("D", ORGANS)]


def fill(table, rows):
    for cells, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(cells.cells, texts, strict=True):
            cell.text = text


def test_questions_and_options_in_tables_are_read_and_data_stays_a_table():
    document, _ = paper("1. Which organ pumps blood?")
    fill(document.add_table(2, 4), [["(a)", "Liver", "(b)", "Heart"], ["(c)", "Lung", "(d)", "Skin"]])
    document.add_paragraph("2. Find the mean of these weights.")
    fill(document.add_table(2, 2), [["Hive", "kg"], ["1", "40"]])
    fill(document.add_table(1, 3), [["3", "Explain how a hive keeps itself cool in summer.", "5"]])
    first, second, third = (draft.content for draft in read(document))
    assert (
        first.options == ORGANS and "| Hive | kg |" in second.text and (third.marks, third.text[-7:]) == (5, "summer.")
    )


def test_lettered_statements_before_numbered_options_and_tasks_are_no_options():
    statements = [
        f"({letter}) The {organ} is in the chest" for letter, organ in zip("abcd", ORGANS.values(), strict=True)
    ]
    tasks = [
        "2. Draw a diagram for the following cases:",
        *(f"{x}) A cut {organ}" for x, organ in zip("abcd", ORGANS.values(), strict=True)),
    ]
    first, second = read(paper("1. How many are true?", *statements, "(1) 2\t(2) 1", "(3) 4\t(4) 3", *tasks)[0])
    assert list(first.content.options.values()) == ["2", "1", "4", "3"] and "Skin" in first.content.text
    assert second.content.options is None


def test_our_own_file_can_be_edited_and_brought_back():
    document = docx.Document(io.BytesIO(exchange.write([Draft(Content("Is $x^2$ odd?", ORGANS, "A"))], "docx")))
    next(document.element.iter("{*}sup")).find(".//{*}t").text = "3"
    next(p for p in document.paragraphs if p.text.startswith("Answer")).text = "Answer:\tc"
    [draft] = read(document)
    assert (draft.content.text, draft.content.key) == ("Is $x^{3}$ odd?", "C")


def with_table_of_questions(document, stem="Which organ pumps blood?"):
    rows = [["No.", "Question", *ORGANS, "Answer"], ["1", stem, *ORGANS.values(), "B"]]
    for row, texts in zip(document.add_table(2, 7).rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return document


def test_what_stands_beside_a_table_of_questions_is_not_dropped():
    document = with_table_of_questions(paper("Green Valley School")[0])
    for line in ("2. Name the largest gland.", "3. Explain why the heart has four chambers."):
        document.add_paragraph(line)
    document.save(out := io.BytesIO())
    reading = exchange.read("paper", out.getvalue())
    assert [(d.origin.number, d.content.key) for d in reading.drafts] == [("1", "B"), ("2", None), ("3", None)]
    assert [passage.text for passage in reading.stray] == ["Green Valley School"]


def test_a_lost_picture_in_a_table_of_questions_is_flagged_once():
    [draft] = read(with_table_of_questions(docx.Document(), "Which organ is this? [picture not read]"))
    assert [finding.code for finding in draft.findings] == ["FIGURE_MISSING"]
