""".xls and .ods files mean what their authors saw, as .xlsx files do."""

import io
import zipfile

import pytest
import xlwt

from questionbank import exchange
from questionbank.base.errors import UnusableInput

HEADINGS = ["Passage", "Question", *"ABCD", "Answer"]
PASSAGE = "A hive has three kinds of bee."
NAMES = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text", "style", "fo"))


def xls():
    book, font = xlwt.Workbook(), xlwt.easyfont
    sheet = book.add_sheet("One")
    for column, heading in enumerate(HEADINGS):
        sheet.write(0, column, heading)
    sheet.write_merge(1, 2, 0, 0, PASSAGE)
    sheet.write_rich_text(
        1, 1, ["Which is ", ("not ", font("struck_out on")), "a cell of 2", ("3", font("escapement superscript")), "?"]
    )
    for column, length in enumerate((2, 18.456, 5, 1), 2):
        sheet.write(1, column, length, xlwt.easyxf(num_format_str='0.0 "cm"'))
    sheet.write(1, 6, "B")
    sheet.write_rich_text(2, 1, ["Name the word in red: bees ", ("hum", font("colour red")), " loudly."])
    for column, word in enumerate(("noun", "verb", "adverb", "article"), 2):
        sheet.write(
            2, column, word, xlwt.easyxf("pattern: pattern solid, fore_colour yellow" if word == "verb" else "")
        )
    sheet.write(3, 1, "An old question that nobody sees?")
    sheet.row(3).hidden = True
    book.save(out := io.BytesIO())
    return out.getvalue()


def ods():
    def cell(words, facts=""):
        return f"<table:table-cell {facts}><text:p>{words}</text:p></table:table-cell>"

    def span(style, words):
        return f'<text:span text:style-name="{style}">{words}</text:span>'

    looks = {
        "gone": 'style:text-line-through-style="solid"',
        "up": 'style:text-position="super 58%"',
        "red": 'fo:color="#ff0000"',
        "key": 'fo:background-color="#ffff00"',
    }
    styles = "".join(
        f'<style:style style:name="{n}"><style:text-properties {own}/></style:style>' for n, own in looks.items()
    )
    rows = [
        [*map(cell, HEADINGS)],
        [
            cell(PASSAGE, 'table:number-rows-spanned="2"'),
            cell(f"Which is {span('gone', 'not ')}a cell of 2{span('up', '3')}?"),
            *(cell(f"{length}<text:s/>cm", 'office:value-type="float"') for length in ("2.0", "18.5", "5.0", "1.0")),
            cell("B"),
            '<table:table-cell table:number-columns-repeated="16000"/>',
        ],
        [
            "<table:covered-table-cell/>",
            cell(f"Name the word in red: bees {span('red', 'hum')} loudly."),
            *(cell("noun"), cell("verb", 'table:style-name="key"'), cell("adverb"), cell("article")),
        ],
    ]
    body = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
    body += (
        f'<table:table-row table:visibility="collapse"><table:table-cell/>{cell("An old question?")}</table:table-row>'
    )
    body += '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
    table = f'<table:table table:name="One">{body}</table:table>'
    sheet = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", f"<office:document-content {NAMES}>{styles}{sheet}</office:document-content>")
    return out.getvalue()


@pytest.mark.parametrize("file", [xls, ods])
def test_strikes_formats_merges_marked_keys_and_hidden_rows_count(file):
    reading = exchange.read(f"bees.{file.__name__}", file())
    first, second = (draft.content for draft in reading.drafts)
    assert (first.text, first.answer, first.passage) == ("Which is a cell of 2³?", "18.5 cm", PASSAGE)
    assert second.text == r"Name the word in red: bees \textcolor{red}{hum} loudly."
    assert (second.answer, second.passage) == ("verb", PASSAGE)
    assert [finding.code for finding in reading.findings] == ["HIDDEN_CELLS"]


@pytest.mark.parametrize("file", [xls, ods])
def test_one_that_was_cut_short_says_that_it_is_damaged(file):
    with pytest.raises(UnusableInput, match="damaged"):
        exchange.read(f"bees.{file.__name__}", file()[:700])
