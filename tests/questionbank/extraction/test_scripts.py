import pytest
import typst

from questionbank.content.render.word_fonts import FONTS
from questionbank.extraction import InputFile, extract
from questionbank.extraction.layout.translations import label_translations
from questionbank.extraction.readers.pieces import build_pieces
from questionbank.extraction.readers.scripts import MISSPELT, as_clusters, is_scattered, with_arabic_words
from questionbank.extraction.types import Glyph, Line
from tests.questionbank.extraction.support import codes, stems, typed


def as_printed(seen):
    """The line whose characters stand in this order from left to right."""
    glyphs = [Glyph(c, 5 * x, 5 * x + 5, 20, 10, 0, 12, 22) for x, c in enumerate(seen) if c != " "]
    (piece,) = build_pieces(with_arabic_words(as_clusters(glyphs)), [], 1)
    return piece


def test_an_urdu_line_is_read_from_the_right_and_its_numbers_from_the_left():
    assert as_printed("؟" + "کیا ہے"[::-1] + " 25 " + "عدد"[::-1]).text == "عدد 25 کیا ہے؟"


def test_an_urdu_phrase_in_an_english_line_keeps_its_order():
    assert (
        as_printed("Explain the saying " + "نیم حکیم"[::-1] + " briefly").text == "Explain the saying نیم حکیم briefly"
    )


@pytest.mark.parametrize(("text", "broken"), [("یہ کیا ہے", False), ("ی ہ ک یا ہے", True)])
def test_urdu_that_fell_apart_into_letters_is_noticed(text, broken):
    assert is_scattered([Line.of(text)]) == broken


@pytest.mark.parametrize(("text", "broken"), [("किताब", False), ("िकताब", True)])
def test_a_hindi_vowel_sign_out_of_place_is_noticed(text, broken):
    assert bool(MISSPELT.search(text)) == broken


def test_a_page_that_only_translates_its_neighbour_is_taken_for_its_translation():
    hindi = [Line.of("1. जल का सूत्र लिखिए।"), Line.of("2. वायु क्या है?")]
    english = [Line.of("1. Write the formula of water."), Line.of("2. What is air made of?")]
    pages = {1: hindi, 2: english}
    translated = label_translations(pages)
    assert (pages, translated.lines) == ({1: [], 2: english}, hindi)


def test_an_urdu_paper_is_read_as_urdu():
    reading = typed("1. یہ کیا ہے؟\n(الف) قلم\n(ب) کتاب\n(ج) میز\n(د) کرسی")
    assert (stems(reading), reading.drafts[0].content.options["B"], codes(reading)) == (["یہ کیا ہے؟"], "کتاب", set())


def test_a_hindi_vowel_sign_leaves_no_space_in_or_after_its_word():
    asked = ["सरपंच ने नदी के लिए क्या-क्या किया?", "किताब किसने लिखी, और क्यों लिखी?", "स्थिति का अर्थ लिखिए।"]
    source = '#set text(font: ("Libertinus Serif", "Noto Sans Devanagari"))\n' + "\n\n".join(
        f"{n}\\. {text}" for n, text in enumerate(asked, 1)
    )
    printed = typst.compile(source.encode(), font_paths=[str(FONTS)])
    assert stems(extract(InputFile("paper.pdf", printed))) == asked
