import io
import zipfile

import docx
import pytest
from playwright.sync_api import expect

from tests.browser.support import look
from tests.papers.support import CHAPTERS, drafts, rows


@pytest.fixture(scope="module", autouse=True)
def bank(site):
    file = site.write_rows("maths.jsonl", rows(drafts()))
    assert site.json("import", file, "--exam", "CBSE", "--class", 10, "--subject", "Mathematics")["valid"] == 108


def question(page, name):
    return page.get_by_role("group", name=name, exact=True)


def wordings(page):
    return [text.split("\n", 1)[1] for text in page.locator(".asked > .entry").all_inner_texts()]


def test_a_teacher_goes_from_a_preset_to_a_word_file(visit):
    page = visit("teacher")
    page.get_by_role("link", name="Make a paper").click()
    look(page, "papers-new")
    page.get_by_role("link", name="Term test").click()
    page.get_by_text("Difficulty, negative marking and more").click()
    page.get_by_label("Use only the bank").check()
    page.get_by_label("Circles", exact=True).first.check()
    long = page.get_by_role("region", name="Section C")
    long.get_by_label("Questions", exact=True).fill("10")
    expect(long).to_contain_text("Needs 10, found 9")
    expect(page.locator("#summary")).to_contain_text("75 of 50 marks")
    page.get_by_role("button", name="Make the total 75").click()
    expect(page.locator("#summary")).to_contain_text("75 of 75 marks")
    page.get_by_role("button", name="Make the paper").click()
    expect(page.get_by_text("Section C needs 10 long answers from Circles; the bank has 9.")).to_be_visible()
    look(page, "papers-pattern")

    for chapter in CHAPTERS:
        page.get_by_label(chapter, exact=True).first.check()
    long.get_by_role("button", name="Remove section").click()
    expect(page.locator("#summary")).to_contain_text("25 of 75 marks")
    page.get_by_role("button", name="Add a section").click()
    long.get_by_label("Type").select_option("LONG")
    long.get_by_label("With an OR").fill("1")
    page.get_by_label("Total marks").fill("30")
    expect(page.locator("#summary")).to_contain_text("30 of 30 marks")
    page.get_by_role("button", name="Make the paper").click()
    expect(question(page, "Q16 (OR)")).to_be_visible()

    first = wordings(page)
    page.get_by_label("What should change?").fill("purple monkey")
    question(page, "Q1").get_by_role("button", name="Lock").click()
    expect(question(page, "Q1")).to_contain_text("Locked")
    page.get_by_label("Replace Q2").check()
    page.get_by_role("button", name="Send back").click()
    expect(page.get_by_role("alert")).to_contain_text("Not understood: “purple monkey”")
    page.get_by_label("What should change?").fill("replace the second short answer")
    page.get_by_role("button", name="Send back").click()
    expect(page.locator(".news")).to_contain_text("2 changed; the other 15 did not")
    second = wordings(page)
    assert [n for n, (old, new) in enumerate(zip(first, second, strict=True), 1) if old != new] == [2, 12]
    page.get_by_label("Show answers").check()
    expect(question(page, "Q11").locator(".answer")).to_be_visible()
    look(page, "papers-preview")

    question(page, "Q3").get_by_role("button", name="Move down").click()
    expect(page.locator(".news")).to_contain_text("Moved Q3 down")
    assert wordings(page)[2:4] == [second[3], second[2]]
    question(page, "Q5").get_by_role("link", name="Swap").click()
    look(page, "papers-swap")
    offered = page.locator("#choices .question .line").first.inner_text()
    page.get_by_role("button", name="Use this one").first.click()
    expect(question(page, "Q5")).to_contain_text(offered)
    question(page, "Q13").get_by_role("link", name="Edit").click()
    page.locator("[name=text]").fill(r"Explain why $\frac{3}{8}$ of the wheel is painted.")
    look(page, "papers-edit")
    page.get_by_role("button", name="Save").click()
    expect(question(page, "Q13").locator(".mfrac")).to_be_visible()
    expect(page.get_by_text("Attempt 2 of 5")).to_be_visible()

    expect(question(page, "Q13")).to_contain_text("has changed, but not its answer")
    question(page, "Q13").get_by_role("button", name="It still fits").click()
    expect(page.get_by_text("has changed, but not")).to_have_count(0)

    page.set_viewport_size({"width": 320, "height": 640})
    look(page, "papers-preview-phone")
    page.get_by_role("button", name="Approve").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Question paper: Word file").click()
    text = docx.Document(download.value.path()).element.xml
    assert offered in text and "of the wheel is painted" in text and "<m:f>" in text
    with page.expect_download() as download:
        page.get_by_role("link", name="Download everything").click()
    assert len(zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes())).namelist()) == 10
    look(page, "papers-approved-phone")
    page.get_by_role("link", name="Make another to the same pattern").click()
    look(page, "papers-pattern-phone")
