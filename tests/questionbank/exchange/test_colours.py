"""Colour stays where a question speaks of it, and only there."""

import pymupdf
import pytest

from papers.rendering.pdf import to_pdf
from questionbank import exchange
from questionbank.content.draft import Content, Draft, Format
from questionbank.validation.rules.emphasis import lost_emphasis
from tests.papers.test_languages import document_of, paper_of
from tests.questionbank.exchange.test_as_seen import OPTIONS, saved, word_file

RED, BLUE = '<w:color w:val="C00000"/>', '<w:color w:val="0070C0"/>'
ASKS = "What is the word in red?"
KEPT = ASKS + r" She runs \textcolor{red}{fast} every \textcolor{blue}{day}."


def texts(*paragraphs):
    return [draft.content for draft in exchange.read("a.docx", saved(word_file(*paragraphs))).drafts]


def test_a_word_file_keeps_the_colours_that_its_question_speaks_of():
    first, second = texts(
        [f"1. {ASKS} She runs ", ("fast", RED), " every ", ("day", BLUE), "."],
        *OPTIONS,
        ["2. Which bee is ", ("never", RED), " idle?"],
        *OPTIONS,
    )
    assert (first.text, second.text) == (KEPT, "Which bee is never idle?") and not list(lost_emphasis(first))


def test_one_sentence_coloured_in_two_ways_is_flagged_and_not_guessed():
    contents = texts(
        *(f"1. {ASKS}", ["She ", ("runs", RED), " fast."], *OPTIONS),
        *(f"2. {ASKS}", ["She runs ", ("fast", RED), "."], *OPTIONS),
    )
    assert all("textcolor" not in content.text and list(lost_emphasis(content)) for content in contents)


@pytest.mark.parametrize("form", ["moodle", "gift", "docx", "xlsx", "json"])
def test_it_survives_an_export(form):
    data = exchange.write([Draft(Content(KEPT, format=Format.SHORT, marks=3))], form)
    assert exchange.read(f"a.{exchange.FORMATS[form].extension}", data).drafts[0].content.text == KEPT


def test_it_prints():
    page = pymupdf.open(stream=to_pdf(document_of(paper_of(Content(KEPT, format=Format.SHORT))), {}, None))[0]
    spans = (span for block in page.get_text("dict")["blocks"] for line in block["lines"] for span in line["spans"])
    assert {span["text"].strip(): span["color"] for span in spans if span["color"]} == {
        "fast": 0xD00000,
        "day": 0x0047CC,
    }
