import hashlib
import json
import subprocess
import sys

import pymupdf
import pytest
from PIL import Image

from questionbank import extraction
from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Region
from questionbank.extraction import InputFile, extract, pages
from questionbank.extraction.readers import text_layer
from tests.papers_in_pdf import MCQS, maths_paper
from tests.questionbank.extraction.support import choices, codes, keys, numbers, options, pdf, photo, read, stems
from tests.support import parcha


def locked():
    return choices().document.tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="secret")


def huge():
    sheet = choices()
    sheet.document.new_page(width=20_000, height=20_000)
    return sheet.bytes()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"Dear parents", "not a PDF"),
        (lambda: choices().bytes()[:900], "damaged"),
        (lambda: photo(choices()).data[:200], "damaged picture"),
        (locked, "password"),
        (huge, "too large"),
    ],
)
def test_an_unusable_file_is_refused_by_name_and_cause(data, cause):
    with pytest.raises(UnusableInput, match=cause) as refusal:
        extract(InputFile("unit test.pdf", data()))
    assert "unit test.pdf" in str(refusal.value)


def three_pages():
    sheet = choices(2)
    for first in (3, 5):
        sheet.new_page()
        choices(2, first=first, sheet=sheet)
    return sheet


def test_one_bad_page_costs_only_that_page(monkeypatch):
    read_page = text_layer._read_page
    monkeypatch.setattr(text_layer, "_read_page", lambda page, *a: 1 / 0 if page.number == 1 else read_page(page, *a))
    reading = read(three_pages())
    assert numbers(reading) == ["1", "2", "5", "6"]
    assert [(finding.code, finding.page) for finding in reading.findings] == [("PAGE_UNREADABLE", 2)]


def test_a_long_file_is_shared_among_processes_and_reports_each_page(monkeypatch):
    alone, steps = read(three_pages()), []
    monkeypatch.setattr(pages, "PARALLEL_FROM", 2)
    monkeypatch.setattr(pages.os, "cpu_count", lambda: 2)
    monkeypatch.setattr(text_layer, "_read_page", None)  # only another process can read a page now
    assert read(three_pages(), progress=lambda *step: steps.append(step)).drafts == alone.drafts
    assert steps == [(1, 3), (2, 3), (3, 3)]


def test_the_inventory_describes_the_file_without_local_paths():
    sheet = choices()
    sheet.document.set_metadata({"creator": r"C:\Users\someone\paper.doc", "producer": "Writer"})
    file = pdf(sheet)
    (source,) = extract(file).sources
    assert (source.sha256, source.pages, source.raster_risk) == (hashlib.sha256(file.data).hexdigest(), 1, "low")
    assert source.provenance == {"readers": ["text"], "risks": [], "producer": "Writer"}
    assert MCQS[0][0] in source.page_texts[0]


@pytest.mark.parametrize(("turn", "kind"), [(3, "JPEG"), (90, "PNG")])
def test_a_skewed_or_turned_photo_is_read(turn, kind):
    reading = extract(photo(choices(2), turn, kind))
    assert stems(reading) == [stem for stem, _, _ in MCQS[:2]]
    assert options(reading.drafts[0]) == MCQS[0][1]
    assert "OCR_UNSURE" in codes(reading.drafts[1])  # 22/7 might have been anything
    assert reading.sources[0].raster_risk == "high"


def test_a_rectangle_is_read_as_one_question():
    sheet = choices(3, keys=True)
    left, top, right, _ = sheet.places[f"2. {MCQS[1][0]}"]
    draft = extraction.read_region(sheet.bytes(), Region(1, (left, top, right, top + 6 * 18)))
    assert (draft.origin.number, draft.content.text, draft.content.key) == ("2", MCQS[1][0], "C")


def test_the_command_prints_json_and_draws_each_stage(tmp_path):
    (tmp_path / "paper.pdf").write_bytes(maths_paper().bytes())
    output = json.loads(parcha("extract", tmp_path / "paper.pdf", "--pages", "1", "--json", "--debug", tmp_path / "s"))
    assert output["questions"][0]["options"] == dict(zip("ABCD", MCQS[0][1], strict=True))
    pictures = sorted((tmp_path / "s").iterdir())
    assert [path.stem for path in pictures] == ["page-001-1-pieces", "page-001-2-lines", "page-001-3-questions"]
    with Image.open(pictures[-1]) as image:
        assert (0, 100, 0) in {colour for _, colour in image.getcolors(10_000)}


def test_reading_loads_neither_the_layout_model_nor_the_cloud_client(tmp_path):
    (tmp_path / "paper.pdf").write_bytes(maths_paper().bytes())
    script = (
        "import sys; from questionbank.extraction import InputFile, extract\n"
        "extract(InputFile('paper.pdf', open(sys.argv[1], 'rb').read())); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, tmp_path / "paper.pdf"], text=True).split()
    assert "pymupdf" in loaded
    assert not {"pymupdf.layout", "pymupdf4llm", "llama_parse", "onnxruntime"} & set(loaded)


def test_a_page_stored_sideways_is_read_as_it_is_displayed():
    upright, turned = choices(2, keys=True), pymupdf.open()
    page = turned.new_page(width=842, height=595)
    page.show_pdf_page(page.rect, upright.document, rotate=90)
    page.set_rotation(90)
    assert keys(extract(InputFile("turned.pdf", turned.tobytes()))) == "BC"
