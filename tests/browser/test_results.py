import io
import json
import random

import numpy as np
import pymupdf
from openpyxl import load_workbook
from playwright.sync_api import expect

from papers.assembly.paper import PaperContent
from papers.marking.key import key_of_paper
from papers.marking.sheet import Sheet
from questionbank.base.records import load
from tests.browser.support import look
from tests.papers.marking import sheets
from tests.papers.marking.students import answers_of, wrong_letter
from tests.papers.results.support import csv_of
from tests.papers.support import LONG, MCQ, drafts, rows

APPROVE = """
import json
from papers import api
from papers.blueprints.model import Blueprint, Section, Slot
from questionbank.content.draft import Format
from questionbank.models import User
sections = (Section("A", "", (Slot(Format.MCQ, 1, 20, 20),)), Section("B", "", (Slot(Format.LONG, 5, 3, 2, 1),)))
pattern = Blueprint("Mathematics", 30, sections, grade=10, exam_type="Mock", negative_marks=0.25)
paper = api.build_paper(pattern, owner=User.objects.get(username="teacher"), bank_only=True, seed=1)
print(json.dumps([str(paper.pk), paper.revision.data, api.approve(paper, paper.owner).answer_sheet]))
"""


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def look_at_both_widths(page, name):
    look(page, name)
    page.set_viewport_size({"width": 320, "height": 700})
    look(page, f"{name}-phone")
    page.set_viewport_size({"width": 1360, "height": 860})


def test_a_teacher_goes_from_an_approved_mock_to_a_merit_list(site, visit):
    bank = site.write_rows("maths.jsonl", rows(drafts(formats=(MCQ, LONG))))
    site.run("import", bank, "--exam", "CBSE", "--class", 10, "--subject", "Mathematics")
    paper, content, geometry = json.loads(site.python(APPROVE))
    key = key_of_paper(load(PaperContent, content), {}).sets["A"]
    printed_key, true_key = key.questions["7"].key, wrong_letter(key.questions["7"])

    page = visit("teacher", f"/papers/{paper}/")
    page.get_by_role("link", name="Marks and results").click()
    page.get_by_role("link", name="Make a group").click()
    page.get_by_label("Name").fill("Morning batch")
    page.get_by_label("Students").fill("1 Asha Rao\n2-60\n61 بلال خان")
    page.get_by_role("button", name="Save").click()
    blank = sheets.printed(downloaded(page, page.get_by_role("button", name="Download PDF")))

    # Asha gets everything right, but for a rubbed-out mark. The rest come in a spreadsheet.
    chance = np.random.default_rng(1)
    right = {number: key.questions[str(number)].key for number in range(1, 21)} | {7: true_key, 3: None}
    asha = sheets.Student(blank, load(Sheet, geometry), chance).writes("1", None, right)
    asha.marks_oddly("rubbed_out", 3, key.questions["3"].key, wrong_letter(key.questions["3"]))
    others, luck = [], random.Random(1)
    for roll in range(2, 61):
        answers = answers_of(key, luck.gauss(0, 0.9), luck)
        answers["7"] = {printed_key: true_key, true_key: printed_key}.get(answers["7"], answers["7"])
        others.append((roll, "A", answers))
    photo = {
        "name": "asha.jpg",
        "mimeType": "image/jpeg",
        "buffer": sheets.jpeg(sheets.photographed(asha.picture, chance, 1600)),
    }
    table = {"name": "others.csv", "mimeType": "text/csv", "buffer": csv_of(others).encode()}
    page.get_by_label("Answer sheets or marks").set_input_files([photo, table])
    page.get_by_role("button", name="Read them").click()

    expect(page.get_by_text("The key of Q7 may be wrong.")).to_be_visible()
    look_at_both_widths(page, "results-overview")
    page.get_by_role("link", name="Clear the doubts").click()
    expect(page.get_by_role("heading", name="Question 3: One mark may have been rubbed out")).to_be_visible()
    look(page, "results-doubt")
    page.keyboard.press("0")
    expect(page.get_by_text("Last: Roll 1, Q3: blank")).to_be_visible()
    page.keyboard.press("u")
    expect(page.get_by_text("What did the student mean?")).to_be_visible()
    page.keyboard.press(key.questions["3"].key.lower())
    page.get_by_role("link", name="See the merit list").click()

    page.get_by_role("link", name="Check Q7").click()
    look(page, "results-question")
    page.get_by_label(printed_key, exact=True).uncheck()
    page.get_by_label(true_key, exact=True).check()
    page.get_by_role("button", name="Score again").click()
    expect(page.get_by_text("Everyone has been scored again.")).to_be_visible()
    expect(page.get_by_text("may be wrong")).to_have_count(0)

    page.get_by_role("link", name="Type marks").click()
    cells = page.locator("tr[data-roll='1'] input")
    cells.first.click()
    page.keyboard.type("9\n")
    expect(page.get_by_role("status").filter(has_text="takes marks from 0 to 5")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("4\n1\n2\n4.5")
    expect(page.locator("tr[data-roll='1'] [data-total]")).to_have_text("28.5")
    expect(page.get_by_text("Everything is saved.")).to_be_visible()
    expect(page.locator(".spare")).to_have_count(2)
    look(page, "results-grid")

    page.get_by_role("link", name="Merit list", exact=True).click()
    expect(page.locator(".merit tbody tr").first).to_have_text(["1 1 Asha Rao 20 0 0 28.5 95"], use_inner_text=True)
    expect(page.get_by_text("Absent (1):")).to_be_visible()
    merit = pymupdf.open(stream=downloaded(page, page.get_by_role("link", name="Merit list PDF")))
    assert "1 1 Asha Rao 20 0 0 28.5 95.0" in " ".join(merit[0].get_text().split())
    book = load_workbook(io.BytesIO(downloaded(page, page.get_by_role("link", name="Excel file"))))
    assert [cell.value for cell in book["Merit list"][2]][:5] == [1, "1", "Asha Rao", "A", 28.5]
    page.get_by_role("link", name="Download the corrected scheme and key").click()
    expect(page.get_by_text("Corrected marking scheme")).to_be_visible()
