from playwright.sync_api import expect

from tests.browser.support import look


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
