import io
from functools import cache

import cv2
import numpy as np
import pymupdf
import pytest
from PIL import Image
from pillow_heif import register_heif_opener

from papers.marking.scanning import Doubt, Mark, Outcome, is_scan, read_pages
from papers.marking.scanning.reading import read_picture
from papers.rendering.answer_sheet import draw_sheet
from questionbank.base.errors import UnusableInput
from tests.papers.marking import sheets
from tests.papers.marking.sheets import SCALE, Student, jpeg

ANSWERS = {number: "ABCD"[number * 7 % 11 % 4] if number % 10 else None for number in range(1, 101)}


@cache
def mock():
    sheet, pdf = sheets.mock_sheet()
    return sheet, pdf, sheets.printed(pdf)


def student(seed=1, **how):
    sheet, _, blank = mock()
    return Student(blank, sheet, np.random.default_rng(seed), **how)


@cache
def filled():
    return student().writes("004217", "C", ANSWERS).picture


def read(picture):
    return read_picture(np.ascontiguousarray(picture), mock()[0])


def answers_of(scan):
    return {index: mark.doubt or mark.value for (field, index), mark in scan.marks.items() if field == "question"}


def read_file(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    return read_pages("mock.x", tmp_path / "file", mock()[0], 0, 10)[0]


def test_a_hundred_questions_of_five_options_fit_one_page_and_more_go_on():
    assert len(sheets.lay_out([("question", n) for n in range(100)], "ABCDE", "AB", 1).pages) == 1
    sheet, pdf = sheets.mock_sheet(120)
    second = Student(sheets.printed(pdf, 2), sheet, np.random.default_rng(1), page=2).writes("12", "A", {120: "D"})
    scan = read_picture(second.picture, sheet)
    assert (scan.page, scan.roll, scan.marks["question", 120], len(answers_of(scan))) == (2, "12", Mark("D"), 20)


@pytest.mark.parametrize("spoil", ["scanned", "photographed", "mirrored", "torn", "washed out"])
def test_a_spoilt_sheet_in_pencil_is_read(spoil):
    chance = np.random.default_rng(5)
    copy = sheets.photocopied(mock()[2], chance)
    picture = Student(copy, mock()[0], chance, pencil=True).writes("004217", "C", ANSWERS).picture
    if spoil == "torn":
        picture[:160, :160] = 255
    if spoil == "washed out":
        picture = picture // 2 + 120
    if spoil == "photographed":
        picture = sheets.photographed(picture, chance, 1600)
    else:
        picture = sheets.scanned(picture[:, ::-1].copy() if spoil == "mirrored" else picture, chance)
    scan = read(picture)
    assert (scan.roll, scan.marks["set", 1].value, answers_of(scan)) == ("4217", "C", ANSWERS)


def test_a_ring_drawn_on_the_printed_circle_is_a_doubt_and_not_a_blank():
    picture = student().writes("7", "A", {1: "A", 2: "B"}).marks_oddly("traced", 3, "C", "A").picture
    answers = answers_of(read(sheets.scanned(picture, np.random.default_rng(2))))
    assert {number: own for number, own in answers.items() if own} == {1: "A", 2: "B", 3: "tick"}


def test_every_odd_mark_is_a_doubt_with_its_reason():
    own = student().writes("17", "A", {number: ANSWERS[number] for number in range(41, 101)})
    for number, kind in enumerate(sheets.ODD_MARKS):
        own.marks_oddly(kind, 1 + 5 * number, "B", "D")
    found = answers_of(read(own.picture))
    ticks = [Doubt.TICK] * 2
    assert [found[n] for n in range(1, 32, 5)] == [Doubt.DOUBLE, Doubt.RUBBED_OUT, *ticks, Doubt.FAINT, *ticks]
    assert sum(isinstance(one, Doubt) for one in found.values()) == len(sheets.ODD_MARKS)


def test_what_a_thumb_hides_is_a_doubt_and_not_a_blank():
    picture = filled().copy()
    cv2.circle(picture, (round(100 * SCALE), round(410 * SCALE)), round(35 * SCALE), 150, -1)
    found = answers_of(read(picture))
    assert found[8] == Doubt.UNSEEN
    assert all(own == ANSWERS[number] or isinstance(own, Doubt) for number, own in found.items())


@pytest.mark.parametrize(("digits", "roll"), [("    17", "17"), ("17", "17"), ("1 7", ""), ("", "")])
def test_a_roll_may_stand_anywhere_but_have_no_gap(digits, roll):
    assert read(student().writes(digits).picture).roll == roll


def test_other_pages_are_told_apart():
    other = sheets.printed(sheets.mock_sheet(identity=99)[1])
    noise = np.random.default_rng(1).integers(0, 255, (700, 500), np.uint8)
    pictures = (other, filled()[:1200], noise, np.full((900, 700), 245, np.uint8), np.zeros((1, 1), np.uint8))
    unreadable = Outcome.UNREADABLE
    assert [read(one).outcome for one in pictures] == [
        Outcome.OTHER_PAPER,
        unreadable,
        unreadable,
        Outcome.BLANK,
        unreadable,
    ]


def test_a_sheet_printed_for_a_student_reads_as_their_roll(tmp_path):
    labels = {number: str(number) for number in ANSWERS}
    pdf = draw_sheet(mock()[0], ["", "#panic()", "x" * 300], labels, [("10A-07", "عائشہ *خان*"), ("2025123456", "")])
    assert [scan.roll for scan in read_file(tmp_path, pdf)] == ["1007", "123456"]
    assert "#panic()" in pymupdf.open(stream=pdf)[0].get_text()


@pytest.mark.parametrize(
    ("kind", "mode"), [("TIFF", "1"), ("PNG", "RGBA"), ("PNG", "I;16"), ("HEIF", "RGB"), ("JPEG", "CMYK")]
)
def test_pictures_are_read_as_scanners_save_them(tmp_path, kind, mode):
    out, picture = io.BytesIO(), Image.fromarray(filled()).reduce(2)
    if mode == "I;16":
        picture = Image.fromarray(np.asarray(picture).astype(np.uint16) * 257)
    register_heif_opener()
    picture.convert(mode, dither=Image.Dither.NONE).save(out, kind)
    assert is_scan(out.getvalue())
    assert [answers_of(scan) for scan in read_file(tmp_path, out.getvalue())] == [ANSWERS]


def test_a_damaged_or_locked_file_is_refused_by_name(tmp_path):
    locked = pymupdf.open(stream=mock()[1]).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="x")
    for data, cause in ((jpeg(filled())[:9000], "damaged"), (b"%PDF-1.4 no more", "damaged"), (locked, "password")):
        with pytest.raises(UnusableInput, match=f"mock.x .*{cause}"):
            read_file(tmp_path, data)
