"""From a new installation to a Word file, as on Windows: no fork, a locale that is not UTF-8, a space in the path."""

import re

import docx
from playwright.sync_api import expect

from tests.browser.support import look
from tests.installation import Installation, wait_until
from tests.papers_in_pdf import MCQS, maths_paper
from tests.support import PASSWORD

SCHOOL = "विद्या Public School"
WITHOUT_FORK = """
import multiprocessing, os
multiprocessing.get_all_start_methods = lambda: ["spawn"]
multiprocessing.set_start_method("spawn", force=True)
del os.fork
"""


def like_windows(folder):
    (folder / "start").mkdir()
    (folder / "start" / "sitecustomize.py").write_text(WITHOUT_FORK, "utf-8")
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    return Installation(folder, PYTHONPATH=str(folder / "start"), **locale)


def create_first_account(page, link):
    page.goto(link)
    page.get_by_label("School or academy").fill(SCHOOL)
    page.get_by_label("Username").fill("head")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    look(page, "main-setup")
    page.get_by_role("button", name="Create my account").click()
    expect(page.get_by_text("No questions yet.")).to_be_visible()
    assert "/setup/" not in page.request.get(link).url


def upload(page):
    page.get_by_role("link", name="Upload a PDF").click()
    page.get_by_label("Exam", exact=True).select_option(label="CBSE")
    page.get_by_label("Class", exact=True).select_option("10")
    page.get_by_label("Subject").fill("Mathematics")
    for data, message in ((maths_paper().bytes()[:300], "damaged"), (maths_paper().bytes(), "")):
        page.locator("[name=file]").set_input_files({"name": "गणित.pdf", "mimeType": "application/pdf", "buffer": data})
        page.get_by_role("button", name="Upload and read").click()
        if message:
            expect(page.get_by_role("alert")).to_contain_text(message)
    expect(page.get_by_role("link", name="9 Ready")).to_be_visible()
    look(page, "main-uploaded")


def answer_the_keyless_question(page):
    page.get_by_role("link", name="Answer 1 question").click()
    expect(page.locator("#preview")).to_contain_text(MCQS[2][0])
    expect(page.locator(".outline.own")).to_be_in_viewport()
    page.keyboard.press("1")
    expect(page.get_by_text("All checked.")).to_be_visible()


def build(page):
    page.get_by_role("link", name="Make a paper").click()
    page.get_by_role("link", name="Term test").click()
    page.get_by_role("region", name="Section C").get_by_role("button", name="Remove section").click()
    expect(page.get_by_role("region", name="Section C")).to_have_count(0)
    page.get_by_text("Difficulty, negative marking and more").click()
    page.locator("[name=bank_only]").check()
    page.get_by_role("region", name="Section A").get_by_label("Questions", exact=True).fill("8")
    written = page.get_by_role("region", name="Section B")
    written.get_by_label("Type").select_option("VERY_SHORT")
    written.get_by_label("Questions", exact=True).fill("3")
    page.get_by_label("Total marks").fill("14")
    page.get_by_role("button", name="Make the paper").click()
    expect(page.get_by_role("alert")).to_contain_text(re.compile("Section A needs 8 .* the bank has 7"))
    page.get_by_role("region", name="Section A").get_by_label("Questions", exact=True).fill("4")
    page.get_by_label("Total marks").fill("10")
    page.get_by_role("button", name="Make the paper").click()
    expect(page.get_by_role("group", name="Q7", exact=True)).to_be_visible()


def wordings(page):
    return [text.split("\n", 1)[1] for text in page.locator(".asked > .entry").all_inner_texts()]


def test_a_pdf_becomes_an_approved_word_paper(tmp_path, new_page):
    parcha, page = like_windows(tmp_path), new_page()
    with parcha.serving():
        link = wait_until(lambda: re.search(r"http://\S+/setup/\S+", parcha.printed()), what="the first link")
        create_first_account(page, link[0])
        upload(page)
        answer_the_keyless_question(page)
        build(page)
        expect(page.get_by_role("link", name="Word file")).to_have_count(0)

        before = wordings(page)
        page.get_by_label("Replace Q2").check()
        page.get_by_role("button", name="Send back").click()
        expect(page.get_by_text("Attempt 2 of 5")).to_be_visible()
        assert [n for n, pair in enumerate(zip(before, wordings(page), strict=True), 1) if pair[0] != pair[1]] == [2]

        page.get_by_role("button", name="Approve").click()
        files = {}
        for name in ("Question paper", "Marking scheme"):
            with page.expect_download() as download:
                page.get_by_role("link", name=f"{name}: Word file").click()
            files[name] = docx.Document(download.value.path())
    paper = files["Question paper"]
    assert "<m:sSup>" in paper.element.xml and len(paper.inline_shapes) == 1
    assert SCHOOL in "".join(paper.sections[0].header._element.xpath(".//w:t/text()"))
    assert "Marking scheme" in files["Marking scheme"].sections[0].first_page_header._element.xml
    assert "Traceback" not in parcha.log() and parcha.run("verify")
