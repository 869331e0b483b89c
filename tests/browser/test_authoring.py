from playwright.sync_api import expect

from tests.browser.support import look
from tests.services import completion, service


def test_a_teacher_gets_a_first_paper_and_redraws_a_figure(visit):
    page = visit("teacher")
    page.get_by_role("button", name="Write my first paper").click()
    expect(page.get_by_role("article", name="The paper")).to_contain_text("Assertion (A)")
    expect(page.locator(".katex").first).to_be_attached()
    expect(page.locator(".katex-error")).to_have_count(0)

    page.get_by_role("link", name="Figure", exact=True).first.click()
    preview = page.locator("#figure-preview")
    expect(preview.get_by_role("img")).to_be_visible()
    page.get_by_label("Kind of figure").select_option("pie_chart")
    expect(page.get_by_text("only an example")).to_be_visible()
    page.get_by_label("Values").fill("Rice: 3\nWheat")
    expect(preview).to_contain_text("“Wheat” needs a name")
    page.get_by_label("Values").fill("Rice: 3\nWheat: 1")
    expect(preview.get_by_role("img", name="Wheat (90°)")).to_be_visible()
    look(page, "figure")
    page.set_viewport_size({"width": 320, "height": 700})
    look(page, "figure-narrow")
    page.get_by_role("button", name="Use this figure").click()
    expect(page.get_by_role("img", name="Wheat (90°)")).to_be_visible()


def test_a_teacher_takes_a_models_draft_and_its_reading_of_feedback(visit):
    draft = {"concept": "parity", "question": "The only even prime is _____.", "solution": "Try each."}
    replies = {
        "NewQuestion": draft | {"answer": "2"},
        "Solution": {"working": "It is $4$.", "answer": "4"},
        "Rewording": {"instructions": ["lock Q3"]},
    }
    with service(lambda sent: completion(replies[sent["response_format"]["json_schema"]["name"]])) as model:
        page = visit("head", "/admin/questionbank/connections/")
        page.get_by_label("Language model address").fill(model.url)
        page.get_by_role("button", name="Save", exact=True).click()
        page.goto(page.url.split("/admin/")[0] + "/papers/pattern/?preset=primary")
        page.get_by_role("button", name="Make the paper").click()

        page.get_by_label("What should change?").fill("the third one is a gem")
        page.get_by_role("button", name="Send back").click()
        page.get_by_role("button", name="Ask the language model").click()
        expect(page.get_by_label("What should change?")).to_have_value("lock Q3")
        page.get_by_role("button", name="Send back").click()
        expect(page.get_by_role("group", name="Q3", exact=True)).to_contain_text("Locked")

        page.get_by_role("link", name="Swap").first.click()
        page.get_by_role("button", name="Have the language model draft some").click()
        expect(page.get_by_text("Solved again without its key, it gave “4”").first).to_be_visible()
        look(page, "drafts")
        page.get_by_role("button", name="Accept").first.click()
        expect(page.get_by_role("group", name="Q1", exact=True)).to_contain_text("only even prime")
