import json

import pymupdf
from playwright.sync_api import expect

from tests.browser.support import look

PHONE = {"viewport": {"width": 360, "height": 740}}


def test_a_teacher_goes_from_the_home_page_to_a_pdf_in_six_actions(visit):
    page = visit("teacher", **PHONE)
    page.get_by_label("Class").select_option("Class 3")
    page.get_by_label("Subject").select_option("Mathematics")
    expect(page.get_by_label("Polynomials")).to_have_count(0)
    look(page, "quick-phone")
    page.get_by_label("Marks").fill("15")
    page.get_by_role("button", name="Make the test").click()
    page.get_by_role("button", name="Approve").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the PDF").click()
    assert "Maximum marks: 15" in pymupdf.open(download.value.path())[0].get_text()
    look(page, "quick-approved-phone")
    page.get_by_role("link", name="Next week’s test").click()
    expect(page.get_by_label("Marks")).to_have_value("15")


def test_gaps_are_filled_from_a_chat_assistant_with_one_key_each(visit):
    page = visit("teacher2")
    page.get_by_label("Class").select_option("PPSC")
    page.get_by_label("Subject").select_option("Biology")
    page.get_by_label("Chapter", exact=True).fill("Cells")
    page.get_by_label("Marks").fill("2")
    look(page, "quick")
    page.get_by_role("button", name="Make the test").click()
    expect(page.get_by_role("group", name="Q2")).to_contain_text(
        "Gap: a multiple choice question of 1 mark, from Cells"
    )
    look(page, "quick-gaps")
    page.get_by_role("link", name="Fill the gaps").click()
    page.get_by_role("button", name="Copy the request").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    reply = [
        {
            "question": "Where is ATP mostly made?",
            "options": ["Nucleus", "Mitochondria", "Wall", "Vacuole"],
            "answer": "B",
        },
        {
            "question": "A plant's cell wall is built of",
            "options": ["starch", "fat", "cellulose", "chitin"],
            "answer": "C",
        },
    ]
    page.get_by_label("Paste its whole reply").fill(f"Here you are!\n```json\n{json.dumps(reply)}\n```")
    look(page, "quick-fill")
    page.get_by_role("button", name="Read the reply").click()
    for heading in ("2 drafts to check", "1 draft to check"):
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
        look(page, "quick-drafts")
        page.keyboard.press("a")
    expect(page.get_by_role("group", name="Q2")).to_contain_text("cellulose")
    expect(page.get_by_text("no question yet")).to_have_count(0)
