import hashlib
import io

import cv2
import numpy as np
import pytest
from PIL import Image
from pillow_heif import register_heif_opener

from questionbank.base import ocr_data
from questionbank.base.errors import UnusableInput
from questionbank.extraction import InputFile, as_one_paper, extract, page_sizes, read_keys, render_page
from questionbank.extraction.assembly import Given, assemble
from questionbank.extraction.types import Box, Line
from tests.questionbank.extraction.scans import badly_photographed, pixels_of, printed, saved
from tests.questionbank.extraction.support import codes, doubts, keys, numbers, options, read, sheet_of, stems

ASKED = [
    "Name the gas that green plants give out in sunlight.",
    "Why does a wet cloth dry faster on a windy day?",
    "State two uses of a convex mirror in daily life.",
]
NUMBERED = [f"{number}\\. {text}" for number, text in enumerate(ASKED, 1)]


def test_perspective_shadow_and_show_through_change_nothing():
    reading = extract(saved(badly_photographed(pixels_of(printed(*NUMBERED, height=150)))))
    assert stems(reading) == ASKED
    assert not doubts(reading)


def test_powers_indices_roots_and_fractions_are_read_from_where_the_ink_stands():
    page = printed(
        "#set super(typographic: false)\n#set sub(typographic: false)",
        "1\\. Light travels 3 × 10#super[8] m in a second through CO#sub[2] gas.",
        "2\\. Which of these is the largest number?",
        "#h(18pt) (A) $display(3/4)$ #h(60pt) (B) $display(15/8)$ #h(60pt) (C) $sqrt(7)$ #h(60pt) (D) 2",
        height=130,
    )
    first, second = extract(saved(pixels_of(page))).drafts
    assert "10^{8}" in first.content.text
    assert "_{2}" in first.content.text
    assert options(second) == ["$\\frac{3}{4}$", "$\\frac{15}{8}$", "$\\sqrt{7}$", "2"]


def test_a_pen_and_unread_ink_flag_their_questions_and_no_other():
    pixels = pixels_of(printed(*NUMBERED, height=130))
    cv2.putText(pixels, "oxygen", (830, 80), cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, 1.2, (20, 40, 200), 2)
    cv2.fillPoly(pixels, [np.array([(790, 185), (850, 170), (835, 205), (815, 190), (800, 210)])], (0, 0, 0))
    found = doubts(extract(saved(pixels)))
    assert found["1"] & {"HANDWRITING", "INK_UNREAD"}
    assert found["3"] & {"INK_UNREAD", "OCR_UNSURE"}
    assert "2" not in found


def test_photos_are_one_paper_whose_questions_run_on_and_whose_key_is_last():
    across = "(a) Gold #h(40pt) (b) Iron #h(40pt) (c) Mercury #h(40pt) (d) Lead"
    opening = ["1\\. Which metal is a liquid?", across, "2\\. Which of these metals rusts?", across]
    first = printed(*opening, "3\\. Which planet is nearest to the Sun?", "(a) Venus", "(b) Mercury", height=210)
    second = printed("(c) Mars", "(d) Earth", "*Answer Key*", "1\\. (c)", "2\\. (b)", "3\\. (b)", height=190)
    photos = [saved(pixels_of(second), "WEBP", "IMG_10"), saved(pixels_of(first), "TIFF", "IMG_9")]
    reading = extract(as_one_paper(photos, keep_order=False))
    assert options(reading.drafts[2]) == ["Venus", "Mercury", "Mars", "Earth"]
    assert keys(reading) == "CBB"


@pytest.mark.parametrize("tilt", [1.5, 181])
def test_a_tilted_grid_of_answers_is_read_row_by_row(tilt):
    letters = "DBCACDCADABD"
    cells = "".join(f"[{number}], [{letters[number - 1]}], " for row in range(4) for number in range(row + 1, 13, 4))
    grid = pixels_of(printed(f"#table(columns: (1fr,) * 6, align: center, {cells})", height=130))
    entries = read_keys(
        saved(np.asarray(Image.fromarray(grid).rotate(tilt, Image.Resampling.BICUBIC, fillcolor="white")))
    )
    assert {int(entry.number): entry.key for entry in entries} == dict(enumerate(letters, 1))


def shade(value, size=(60, 80)):
    return np.full((size[1], size[0], 3), value, np.uint8)


def shades_of(paper):
    pages = range(1, len(page_sizes(paper.data)) + 1)
    pictures = (Image.open(io.BytesIO(render_page(paper.data, page, dpi=10))).convert("L") for page in pages)
    return [round(picture.getpixel((5, 5)), -1) for picture in pictures]


def test_photos_go_by_the_cameras_clock_unless_they_were_put_in_order():
    register_heif_opener()

    def taken(value, name, time):
        exif = Image.Exif()
        exif.get_ifd(0x8769)[0x9003] = f"2026:03:01 10:00:{time}"
        return saved(shade(value), "HEIF" if value == 50 else "JPEG", name, exif=exif.tobytes())

    photos = [taken(200, "a", 30), taken(50, "b", 10), taken(120, "c", 20)]
    assert shades_of(as_one_paper(photos, keep_order=False)) == [50, 120, 200]
    assert shades_of(as_one_paper(photos, keep_order=True)) == [200, 50, 120]
    assert as_one_paper(photos, keep_order=True) == as_one_paper(photos, keep_order=True)


def test_every_sheet_of_a_tiff_is_a_page_and_sixteen_bits_keep_their_shade():
    sheets = saved(shade(50), "TIFF", save_all=True, append_images=[Image.fromarray(shade(200))])
    assert shades_of(sheets) == [50, 200]
    assert shades_of(saved(np.full((80, 60), 120 * 256, np.uint16), "TIFF")) == [120]


def test_a_damaged_photo_among_others_is_named():
    broken = InputFile("IMG_2.heic", b"\0\0\0\x18ftypheic" + bytes(200))
    with pytest.raises(UnusableInput, match=r"IMG_2\.heic is a damaged picture"):
        as_one_paper([saved(shade(50)), broken], keep_order=False)


def test_a_scanned_page_of_which_nothing_is_used_is_reported():
    last = printed("All the best", "Rough work may be done below", "Do not write your name here", height=120)
    first = printed(*NUMBERED, "#align(center)[\\*\\*\\*\\*\\*\\*\\*\\*]", "*SECTION B*", height=170)
    reading = extract(as_one_paper([saved(pixels_of(first)), saved(pixels_of(last))], keep_order=True))
    assert [finding.page for finding in reading.findings] == [2]


def test_a_number_printed_at_both_ends_of_its_line_is_not_marks():
    sheet = sheet_of()
    for number, text in enumerate(ASKED, 1):
        sheet.line(f"{number}. {text}", marks=number)
    assert [draft.content.marks for draft in read(sheet).drafts] == [None] * 3


def test_questions_begin_where_instructions_in_roman_numbers_end():
    instructions = ["General Instructions:", "i. All questions are compulsory.", "ii. Calculators are not allowed."]
    rule = "iii. Questions from serial number 1 to 3 carry 2 marks each."
    reading = read(sheet_of(*instructions, rule, *(f"{n}. {text}" for n, text in enumerate(ASKED[::2] + ASKED[:1], 1))))
    assert numbers(reading) == ["1", "2", "3"]
    assert [draft.content.marks for draft in reading.drafts] == [2] * 3
    assert not codes(reading)


def test_instructions_with_no_heading_after_them_end_at_the_first_question():
    tasks = [f"{number}. Write a story about a day at the fair." for number in range(2, 7)]
    reading = read(sheet_of("Instructions:", "Read each one with care.", "1. Who wrote the poem?", *tasks))
    assert numbers(reading) == list("123456")


def test_a_scanned_page_that_falls_into_one_doubtful_question_is_reported():
    texts = [
        "1. Name a metal.",
        "2. Name a gas.",
        "3. Name a salt.",
        "5. Answer these.",
        *["Write a note on the uses of it."] * 9,
    ]
    lines = [
        Line.of(text).changed(page=1, y=20 * row, box=Box(50, 20 * row, 300, 20 * row + 12), score=1.0)
        for row, text in enumerate(texts)
    ]
    findings = assemble(lines, Given("scan.pdf")).reading.findings
    assert [(finding.code, finding.page) for finding in findings] == [("NUMBERING_UNSURE", 1)]


def test_a_scans_lost_marks_and_stray_footer_are_flagged():
    texts = ["1. Answer both.", "(a) Name a metal. [4]", "(b) Name a gas. [5]", "2. Answer both."]
    texts += ["(a) Name a salt. [4]", "(b) Name an acid.", "3. Name a base. [2]", "Printed at the press"]
    lines = [Line.of(text).changed(page=1, y=20 * row, score=1.0) for row, text in enumerate(texts)]
    lines[-1].indent = 400
    assert doubts(assemble(lines, Given("scan.pdf")).reading) == {"2": {"MARKS_UNSURE"}, "3": {"TYPE_CHANGE"}}


def test_a_passage_is_kept_though_its_direction_gives_the_marks():
    direction = "Questions 1-2 : Read the passage given below and answer the questions. 2x1=2"
    passage = ["Everyone needs sleep, though what it is for remains a mystery to those who study it."] * 5
    for draft in read(sheet_of(direction, *passage, "1. Who needs sleep?", "2. What is a mystery?")).drafts:
        assert "remains a mystery" in draft.content.passage
        assert "2x1" not in draft.content.passage


def test_language_data_is_kept_only_if_it_is_the_published_file(tmp_path, monkeypatch):
    import httpx

    def get(address, **how):
        return httpx.Response(200, content=b"the data", request=httpx.Request("GET", address))

    monkeypatch.setenv("PARCHA_OCR_DIR", str(tmp_path))
    monkeypatch.setattr(httpx, "get", get)
    monkeypatch.setitem(
        ocr_data.LANGUAGES, "hi", ocr_data.LanguageData("Hindi", "hin", hashlib.sha256(b"the data").hexdigest())
    )
    with pytest.raises(UnusableInput, match="Urdu could not be fetched: what came is not the published file"):
        ocr_data.fetch()
    assert ocr_data.missing() == ["Urdu"]
    assert [path.name for path in tmp_path.iterdir()] == ["hin.traineddata"]
