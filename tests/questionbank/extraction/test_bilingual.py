from pathlib import Path

import pymupdf
import pytest
from rapidfuzz import fuzz

from questionbank.extraction import InputFile, extract, in_unicode_order, kruti_letters
from questionbank.extraction.assembly import Given, assemble
from questionbank.extraction.layout.arrange import arrange
from questionbank.extraction.layout.columns import page_lines
from questionbank.extraction.types import Box, Line, Page
from tests.questionbank.extraction.scans import pixels_of, printed, saved
from tests.questionbank.extraction.support import codes, doubts, keys, numbers, options, sheet_of, stems, typed
from tests.support import missing

TESSDATA = Path("/usr/share/tesseract-ocr/5/tessdata")
ENGLISH = ["What is half of 18?", "Which animal gives us wool?", "How many sides do 2 triangles have?"]
HINDI = ["18 का आधा कितना है?", "कौन सा पशु हमें ऊन देता है?", "2 त्रिभुजों की कितनी भुजाएँ होती हैं?"]
URDU = ["18 کا آدھا کتنا ہے؟", "کون سا جانور ہمیں اون دیتا ہے؟", "2 مثلثوں کے کتنے ضلعے ہوتے ہیں؟"]
OPTIONS = ["(A) 6 (B) 9 (C) 12 (D) 36", "(A) Cow (B) Sheep (C) Hen (D) Horse", "(A) 3 (B) 4 (C) 6 (D) 8"]
HINDI_OPTIONS = [OPTIONS[0], "(A) गाय (B) भेड़ (C) मुर्गी (D) घोड़ा", OPTIONS[2]]
URDU_OPTIONS = [OPTIONS[0], "(A) گائے (B) بھیڑ (C) مرغی (D) گھوڑا", OPTIONS[2]]
KEY = "Answer Key\n1. B\n2. B\n3. C"


def blocks(texts, choices):
    return [f"{number}. {text}\n{own}" for number, (text, own) in enumerate(zip(texts, choices, strict=True), 1)]


def in_halves(texts, choices):
    return [*blocks(ENGLISH, OPTIONS), *blocks(texts, choices)]


def in_turn(texts, choices):
    return [block for pair in zip(blocks(texts, choices), blocks(ENGLISH, OPTIONS), strict=True) for block in pair]


def under_one_number(texts, choices):
    own = ["" if choice in OPTIONS else f"\n{choice}" for choice in choices]
    return [f"{block}\n{text}{more}" for block, text, more in zip(blocks(ENGLISH, OPTIONS), texts, own, strict=True)]


def with_slashes(texts, choices):
    pairs = zip(OPTIONS[1].split()[1::2], choices[1].split()[1::2], strict=True)
    worded = " ".join(f"({letter}) {one} / {other}" for letter, (one, other) in zip("ABCD", pairs, strict=True))
    return blocks([f"{a} / {b}" for a, b in zip(ENGLISH, texts, strict=True)], [OPTIONS[0], worded, OPTIONS[2]])


@pytest.mark.parametrize("layout", [in_halves, in_turn, under_one_number, with_slashes])
@pytest.mark.parametrize(("language", "texts", "choices"), [("hi", HINDI, HINDI_OPTIONS), ("ur", URDU, URDU_OPTIONS)])
def test_a_bilingual_paper_gives_one_question_in_two_languages(layout, language, texts, choices):
    reading = typed("\n".join([*layout(texts, choices), KEY]))
    assert (stems(reading), keys(reading), doubts(reading)) == (ENGLISH, "BBC", {})
    seconds = [draft.content.translation for draft in reading.drafts]
    assert [(second.language, second.text, second.key) for second in seconds] == [(language, t, None) for t in texts]
    assert [list(second.options.values()) for second in seconds] == [own.split()[1::2] for own in choices]


@pytest.mark.parametrize(
    ("text", "choices", "reason"),
    [
        ("16 का आधा कितना है?", OPTIONS[0], "The number 18"),
        (HINDI[0], "(A) छह (B) नौ (C) बारह", "It has 3 options"),
        (HINDI[0], "(A) 9 (B) 6 (C) 12 (D) 36", "Its option A has other numbers"),
    ],
)
def test_a_translation_that_does_not_fit_is_flagged(text, choices, reason):
    reading = typed("\n".join(in_halves([text, *HINDI[1:]], [choices, *HINDI_OPTIONS[1:]])))
    assert doubts(reading) == {"1": {"TRANSLATION_UNSURE"}}
    assert reason in reading.drafts[0].findings[0].message


def test_a_hindi_section_that_counts_from_one_again_is_no_translation():
    others = ["संज्ञा किसे कहते हैं?", "कमल का पर्यायवाची क्या है?", "दिन का विलोम क्या है?"]
    words = ["(A) नाम (B) काम (C) रात (D) जलज"] * 3
    reading = typed("\n".join([*blocks(ENGLISH, OPTIONS), "SECTION B", *blocks(others, words)]))
    assert stems(reading) == ENGLISH + others
    assert not any(draft.content.translation for draft in reading.drafts)


@pytest.mark.parametrize(
    ("keys_pressed", "hindi"),
    [
        ("Hkkjr dh jkt/kkuh fnYyh gSA", "भारत की राजधानी दिल्ली है।"),
        ("vkfFkZd fLFkfr vkSj dk;Z", "आर्थिक स्थिति और कार्य"),
        ("¼d½ jk\"Vªh; f'k{kk\\", "(क) राष्ट्रीय शिक्षा?"),
        ('i<+kbZ] o"kks± ,slk fØ;k', "पढ़ाई, वर्षों ऐसा क्रिया"),
    ],
)
def test_kruti_dev_becomes_unicode(keys_pressed, hindi):
    assert in_unicode_order(kruti_letters(keys_pressed)) == hindi
    assert in_unicode_order(hindi) == hindi


def in_font(pdf, name):
    document = pymupdf.open("pdf", pdf)
    for xref, _, _, old, *_ in document[0].get_fonts():
        if "Times" in old:
            document.xref_set_key(xref, "BaseFont", f"/{name}")
    return InputFile("paper.pdf", document.tobytes())


def test_a_pdf_in_kruti_dev_is_read_as_hindi():
    sheet = sheet_of()
    for line in ("1- Hkkjr dh jkt/kkuh D;k gS\\", "2- ty dk lw= fyf[k,A"):
        sheet.line(line, font="tiro")
    reading = extract(in_font(sheet.bytes(), "KrutiDev010"))
    assert (stems(reading), doubts(reading)) == (["भारत की राजधानी क्या है?", "जल का सूत्र लिखिए।"], {})


def test_a_table_that_runs_from_right_to_left_is_read_by_its_heading():
    def piece(text, x, y):
        return Line.of(text).changed(box=Box(x - 20, y - 8, x + 20, y + 2), page=1, y=y, score=1.0)

    pieces = [piece(letter, 60 + 70 * place, 100) for place, letter in enumerate("DCBA")]
    for row, y in enumerate((120, 160, 200)):
        pieces += [piece(str(row + 1), 550, y), piece(URDU[row], 450, y), piece(ENGLISH[row], 400, y + 16)]
        pairs = zip(OPTIONS[row].split()[1::2], URDU_OPTIONS[row].split()[1::2], strict=True)
        for place, (english, urdu) in enumerate(pairs):
            pieces += [piece(english, 270 - 70 * place, y + 16)]
            pieces += [piece(urdu, 270 - 70 * place, y)] if urdu != english else []
    reading = assemble(page_lines(arrange(Page(1, 595, 842, pieces))), Given("paper.pdf")).reading
    assert (stems(reading), options(reading.drafts[1])) == (ENGLISH, ["Cow", "Sheep", "Hen", "Horse"])
    second = reading.drafts[1].content.translation
    assert (second.text, second.options["B"]) == (URDU[1], "بھیڑ")


LONG_ENGLISH = ["Why do the leaves of plants look green?", "Write the names of any 4 rivers of India."]
LONG_HINDI = ["पौधों की पत्तियाँ हरी क्यों दिखाई देती हैं?", "भारत की किन्हीं 4 नदियों के नाम लिखिए।"]


def bilingual_scan():
    pairs = enumerate(zip(LONG_ENGLISH, LONG_HINDI, strict=True), 1)
    lines = [line for number, (one, other) in pairs for line in (f"{number}\\. {one}", f"#h(14pt) {other}")]
    return saved(pixels_of(printed(*lines, height=150)))


def test_hindi_on_a_scan_is_read_and_flagged(monkeypatch):
    if not (TESSDATA / "hin.traineddata").exists():
        missing("Debian's tesseract-ocr-hin is not installed")
    monkeypatch.setenv("PARCHA_OCR_DIR", str(TESSDATA))
    reading = extract(bilingual_scan())
    assert stems(reading) == LONG_ENGLISH
    for draft, hindi in zip(reading.drafts, LONG_HINDI, strict=True):
        assert fuzz.ratio(draft.content.translation.text, hindi) > 90
        assert codes(draft) == {"TRANSLATION_UNSURE"}


def test_without_the_data_the_english_is_kept_and_the_rest_reported(monkeypatch, tmp_path):
    monkeypatch.setenv("PARCHA_OCR_DIR", str(tmp_path))
    reading = extract(bilingual_scan())
    assert (numbers(reading), stems(reading)) == (["1", "2"], LONG_ENGLISH)
    assert not any(draft.content.translation or options(draft) for draft in reading.drafts)
    assert "TRANSLATION_SKIPPED" in codes(reading)
