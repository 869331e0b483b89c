import json
import zipfile

from playwright.sync_api import expect

from tests.browser.support import look
from tests.papers_in_pdf import Sheet

BLACK_PIXELS = """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data
    .filter((part, at) => at % 4 == 0 && part == 0).length"""


def paper():
    sheet = Sheet()
    sheet.mcq(1, "The HCF of 84 and 120 is", ["6", "12", "24", "840"], "a")  # the key is wrong
    sheet.line("2. The figure shows the graph of a polynomial. The number of its zeroes is", marks=1)
    sheet.graph()
    for line in ("(a) 0", "(b) 1", "(c) 2", "(d) 3", "Answer: (c)"):
        sheet.line(line, indent=18)
    return sheet.bytes()


def click(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def solve(page):
    click(page, "Start my round")
    page.goto(page.url.replace("/review/round/", "/bank/"))
    expect(page.get_by_role("heading", name="Your blind round")).to_be_visible()
    click(page, "Go on solving")
    for number, answer in enumerate(("b", "c"), 1):
        expect(page.get_by_role("heading", name=f"Question {number}")).to_be_visible()
        page.get_by_label("Your answer").fill(answer)
        page.get_by_label("Your reasoning").fill("By the prime factors." if number == 1 else "It cuts the axis twice.")
        look(page, "audit-solve")
        click(page, "Save and go on")
    click(page, "Lock my answers")
    expect(page.get_by_text("Your round is locked.")).to_be_visible()


def test_two_people_audit_a_paper_and_release_it(site, visit):
    (site.folder / "paper.pdf").write_bytes(paper())
    site.json("import", "paper.pdf", "--exam", "CBSE", "--class", 10, "--subject", "Mathematics")
    first = visit("reviewer")
    click(first, "Audits")
    click(first, "paper.pdf")
    first.get_by_label("How many questions").fill("2")
    look(first, "audit-contract")
    click(first, "Fix the contract and start")
    look(first, "audit-overview")
    second = visit("reviewer2", first.url.removeprefix(site.url), viewport={"width": 320, "height": 640})

    for page, values in ((first, "Zeroes: 2"), (second, "Zeroes: 3")):
        click(page, "Go on with the work")
        canvas = page.locator("canvas[data-ready]")
        before = canvas.evaluate(BLACK_PIXELS)
        canvas.click(position={"x": 2, "y": 2})  # the white of the page
        assert canvas.evaluate(BLACK_PIXELS) > 10 * before
        page.get_by_label("Show one colour").uncheck()
        expect(page.get_by_text("Zeroes")).to_have_count(1)  # in the question: the other's reading is not shown
        page.get_by_label("Data values").fill(values)
        click(page, "Save my reading")
    expect(second.get_by_text("The readings differ.")).to_be_visible()
    second.get_by_label("Why this reading stands").fill("Zoomed in, it crosses twice.")
    look(second, "audit-adjudicate")
    click(second, "Lock the exhibit")

    solve(first)
    solve(second)
    first.reload()
    click(first, "Go on with the work")
    first.get_by_label("Final answer").fill("B")
    first.get_by_label("A short proof").fill("84 = 12 × 7 and 120 = 12 × 10.")
    look(first, "audit-settle")
    click(first, "Save and go on")
    first.get_by_label("What you did").fill("Changed the key to B.")
    look(first, "audit-repair")
    click(first, "Save the repair")
    click(first, "Go on to the release")
    click(first, "Build the files")
    for name in ("source pixels", "answers and explanations", "rights"):
        click(first, f"Sign off: {name}")
    expect(first.get_by_text("can be published once all four are signed off")).to_be_visible()
    expect(first.get_by_role("heading", level=1)).to_contain_text("Draft")
    second.goto(first.url)
    click(second, "Sign off: independent review")
    expect(second.get_by_role("heading", level=1)).to_contain_text("Signed off")
    look(second, "audit-release-phone")
    first.reload()
    look(first, "audit-release")

    with first.expect_download() as download:
        click(first, "Download to publish")
    out = site.folder / "published"
    zipfile.ZipFile(download.value.path()).extractall(out)
    assert not site.json("release", "verify", out)["draft"]
    assert "The key says A; the answer is B." in (out / "report.md").read_text("utf-8")
    assert [q["correct_answer"] for q in json.loads((out / "questions.json").read_bytes())["questions"]] == ["B", "C"]
    first.goto(f"{site.url}/bank/")
    expect(first.get_by_text("Audited", exact=True)).to_have_count(2)
