import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.support import look


def test_a_question_is_written_without_latex_and_found_again(site, visit):
    page = visit("teacher", "/bank/new/")
    text = page.locator("[name=text]")
    text.fill("A tank is this full: ")
    page.get_by_role("button", name="Equation").click()
    expect(page.locator("math-field")).to_be_focused()
    page.wait_for_timeout(200)  # the field takes the keyboard a moment after it takes the focus
    page.keyboard.type("3/4", delay=30)
    page.get_by_role("button", name="Put it in").click()
    expect(page.locator("#preview .mfrac")).to_be_visible()

    page.get_by_role("button", name="Table").click()
    for label, value in (
        ("1, column 1", "Tap"),
        ("1, column 2", "Litres"),
        ("2, column 1", "A|B"),
        ("2, column 2", "40"),
    ):
        page.get_by_label(f"Row {label}").fill(value)
    page.keyboard.press("Enter")
    expect(page.locator("#preview td")).to_have_text(["Tap", "Litres", "A|B", "40"])

    picture = io.BytesIO()
    Image.new("RGB", (120, 60), "grey").save(picture, "PNG")
    text.evaluate(
        """(box, bytes) => {
          const clipboardData = new DataTransfer();
          clipboardData.items.add(new File([new Uint8Array(bytes)], "tank.png", { type: "image/png" }));
          box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
        }""",
        list(picture.getvalue()),
    )
    page.get_by_label("What picture 1 shows").fill("A tank")
    page.locator("[name=format]").select_option("CASE_STUDY")
    page.get_by_role("button", name="Add a part").click()
    page.keyboard.type("How much more does it hold?")
    expect(page.locator("#preview .part")).to_contain_text("How much more")
    page.get_by_label("CBSE").check()
    page.get_by_label("Subject").fill("Tanks")
    look(page, "bank-editor")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Typed by teacher")).to_be_visible()
    expect(page.get_by_alt_text("A tank")).to_be_visible()
    look(page, "bank-question")

    page.get_by_role("link", name="Question bank").click()
    page.get_by_label("Search").fill("nothing like it")
    expect(page.locator("#results")).to_contain_text("Nothing matches these filters.")
    page.get_by_label("Search").fill("litres")
    page.get_by_label("These 1").check()
    assert "q=litres" in page.url
    look(page, "bank-list")
    page.get_by_role("button", name="Tag", exact=True).click()
    page.get_by_label("Add labels").fill("week 3")
    page.get_by_role("button", name="Tag 1 question").click()
    expect(page.get_by_role("heading", name="1 question tagged.")).to_be_visible()
    [question] = site.questions()
    assert question["labels"] == ["week 3"] and r"\frac" in question["question_text"] and len(question["parts"]) == 1


def test_the_pages_of_each_role_fit_a_phone(visit):
    page = visit("head", "/", viewport={"width": 320, "height": 640})
    base = page.url
    for path in ("", "bank/", "bank/map/", "bank/new/", "uploads/", "uploads/new/", "review/", "status/", "password/"):
        assert page.goto(base + path).ok
        look(page, f"phone-{path.strip('/').replace('/', '-') or 'home'}")
