import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import log_in, look
from tests.papers_in_pdf import MCQS, Sheet, maths_paper

URDU, HINDI = "پاکستان کا قومی پھول کون سا ہے؟", "भारत का राष्ट्रीय पक्षी कौन सा है?"


def import_rows(site, name, texts, exam="PPSC", **fields):
    options = dict(zip("ABCD", ("Red", "Blue", "Green", "White"), strict=True))
    row = {"options": options, "correct_answer": "A", "confidence_score": 0.5, **fields}
    path = site.write_rows(f"{name}.jsonl", [{"question_text": text, **row} for text in texts])
    return site.json("import", path, "--exam", exam, "--subject", name)["batch"]


def stored(site, text):
    return [question for question in site.questions() if text in question["question_text"]]


def press(page, key):
    """Presses a key, and waits for the screen that answers it."""
    desk = page.query_selector("#desk")
    page.keyboard.press(key)
    page.wait_for_function("desk => !desk.isConnected", arg=desk)


def drag(page, box):
    frame = page.locator(".leaf").first.bounding_box()
    scale = frame["width"] / 595
    page.mouse.move(frame["x"] + box[0] * scale, frame["y"] + box[1] * scale)
    page.mouse.down()
    page.mouse.move(frame["x"] + box[2] * scale, frame["y"] + box[3] * scale, steps=4)
    page.mouse.up()


@pytest.fixture(scope="module")
def paper(site):
    (site.folder / "paper.pdf").write_bytes(maths_paper().bytes())
    site.json("import", "paper.pdf", "--exam", "CBSE", "--class", 10, "--subject", "Mathematics")
    return [question["id"] for question in site.questions() if question["source_reference"]["file"] == "paper.pdf"]


def test_a_queue_is_cleared_by_keyboard_alone(site, visit):
    texts = [
        "What colour is a ripe tomato?",
        "What colour is the clear sky?",
        "Buy our guide now!",
        "Grass is wat colour?",
    ]
    page = visit("reviewer", f"/review/?batch={import_rows(site, 'Colours', texts)}")
    look(page, "review-queues")
    page.keyboard.press("Enter")
    expect(page.locator("#preview")).to_contain_text("tomato")
    page.wait_for_load_state()
    page.keyboard.press("?")
    look(page, "review-keys")
    page.keyboard.press("Escape")
    press(page, "a")
    press(page, "3")
    press(page, "u")
    expect(page.locator("#preview")).to_contain_text("sky")
    press(page, "2")
    page.keyboard.press("r")
    press(page, "1")
    expect(page.locator("#announcer")).to_contain_text("3 of 4 checked")
    for key, name in (("p", "marks"), ("h", "tag-chapter")):
        page.keyboard.press(key)
        expect(page.locator(f"[name={name}]")).to_be_focused()
        page.keyboard.press("Escape")
    page.keyboard.press("e")
    page.keyboard.press("Control+a")
    page.keyboard.type("A summer lawn is what colour? 1 answer")  # a, s, u, r and 1 must not fire
    expect(page.locator("#preview")).to_contain_text("A summer lawn is what colour? 1 answer")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("All checked.")).to_be_visible()
    found = [(q["status"], q["correct_answer"]) for q in site.questions() if q["subject"] == "Colours"]
    assert found == [("VALID", "A"), ("VALID", "B"), ("REJECTED", "A"), ("VALID", "A")]


def test_a_chapter_is_typed_and_an_earlier_decision_is_undone_from_the_list(site, visit):
    texts = ["Which gas do leaves take in?", "Which metal is liquid in a room?", "Which bone is the longest?"]
    page = visit("reviewer2", f"/review/next/?batch={import_rows(site, 'Matter', texts)}")
    page.wait_for_load_state()
    press(page, "a")
    held = []
    page.route("**/tags/", lambda route: held.append(route))
    with page.expect_request("**/tags/"):
        page.keyboard.press("h")
    page.keyboard.press("a")  # the box has not come yet, and this must not accept
    expect(page.get_by_text("Loading…")).to_be_focused()
    held[0].continue_()
    expect(page.locator("[name=tag-chapter]")).to_be_focused()
    page.keyboard.type("Metals")
    press(page, "Control+Enter")
    assert [q["chapter"] for q in stored(site, "liquid in a room")] == ["Metals"]
    page.get_by_text("Your last decisions").click()
    page.get_by_role("listitem").filter(has_text="accepted").get_by_role("button", name="Undo").click()
    expect(page.locator("#preview")).to_contain_text("leaves")
    assert [q["status"] for q in site.questions() if q["subject"] == "Matter"] == ["FLAGGED", "VALID", "FLAGGED"]


def test_a_dragged_rectangle_becomes_a_figure_and_the_keyboard_crops_a_stem(site, visit, paper):
    page = visit("reviewer", f"/review/{paper[0]}/")
    expect(page.locator(".outline.own")).to_be_in_viewport()
    drag(page, (70, 100, 260, 140))
    look(page, "review-area")
    press(page, "f")
    expect(page.locator("#preview img")).to_have_count(1)
    page.keyboard.press("m")
    for _ in range(3):
        page.keyboard.press("Shift+ArrowUp")
    press(page, "c")
    expect(page.locator("#preview")).not_to_contain_text("HCF")
    press(page, "u")
    expect(page.locator("#preview")).to_contain_text("HCF")
    assert len(stored(site, MCQS[0][0])[0]["figures"]) == 1


def test_blocks_are_joined_then_split_and_the_whole_page_shows_them(site, visit, paper):
    page = visit("reviewer", f"/review/{paper[1]}/")
    page.get_by_role("button", name="Join with the next").click()
    expect(page.locator("#preview")).to_contain_text(MCQS[2][0])
    second = page.locator(".outline.own").last.bounding_box()
    page.mouse.move(second["x"] - 2, second["y"] - 1)
    page.mouse.down()
    page.mouse.move(second["x"] + second["width"] + 2, second["y"] + second["height"] + 1, steps=3)
    page.mouse.up()
    page.get_by_role("button", name="Split it off").click()
    expect(page.locator("#preview")).not_to_contain_text(MCQS[2][0])
    assert [question["status"] for question in stored(site, MCQS[2][0])] == ["RETIRED", "REJECTED"]
    page.get_by_role("link", name="Whole page").click()
    expect(page.locator(".outline.rejected")).to_have_count(1)
    look(page, "review-whole-page")


def test_a_question_over_two_pages_shows_both_and_its_key_in_the_answers(site, visit):
    sheet, answers = Sheet(), Sheet()
    sheet.mcq(1, "Which planet is nearest to the sun?", ["Mercury", "Venus", "Earth", "Mars"])
    sheet.y = 735
    for text in ("2. Which planet has the widest rings?", "(a) Jupiter", "(b) Saturn", "(c) Uranus", "(d) Neptune"):
        sheet.line(text)
    for text in ("Answer key", "1. (a)", "2. (b)"):
        answers.line(text)
    for name, written in (("planets.pdf", sheet), ("key.pdf", answers)):
        (site.folder / name).write_bytes(written.bytes())
    site.json("import", "planets.pdf", "--answers", "key.pdf", "--exam", "SPSC", "--subject", "Planets")
    page = visit("reviewer", f"/review/{stored(site, 'widest rings')[0]['id']}/")
    expect(page.locator(".leaf")).to_have_count(2)
    page.keyboard.press("+")
    page.keyboard.press("k")
    expect(page.get_by_alt_text("Page 1 of key.pdf")).to_be_visible()
    expect(page.locator(".outline.key")).to_be_in_viewport()
    page.reload()
    expect(page.locator(".leaf").first).to_have_attribute("style", re.compile("width: 125%"))


def test_two_reviewers_race_and_neither_loses_anything(site, visit):
    batch = import_rows(site, "Flags", ["What colour is a flag of truce?", "What colour warns of danger?"])
    first, second = (visit(name, f"/review/next/?batch={batch}") for name in ("reviewer", "reviewer2"))
    expect(first.locator("#preview")).to_contain_text("truce")
    expect(second.locator("#preview")).to_contain_text("danger")
    second.goto(first.url)
    expect(second.get_by_text("has this question open too")).to_be_visible()
    second.get_by_label("Question", exact=True).and_(second.locator("textarea")).fill("Which colour asks for a truce?")
    first.keyboard.press("4")
    first.wait_for_url(lambda url: url != second.url)
    press(second, "Control+Enter")
    expect(second.get_by_text("Someone changed this while you were editing")).to_be_visible()
    expect(second.locator("[name=text]")).to_have_value("Which colour asks for a truce?")
    look(second, "review-conflict")
    assert stored(site, "truce")[0]["correct_answer"] == "D"


def test_typing_survives_a_dropped_connection_and_a_lapsed_login(site, visit):
    page = visit("reviewer", f"/review/next/?batch={import_rows(site, 'Milk', ['What colour is fresh milk?'])}")
    page.locator("[name=text]").fill("What colour is a glass of milk?")
    page.context.set_offline(True)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#banner")).to_contain_text("connection was lost")
    page.context.set_offline(False)
    page.context.clear_cookies(name="parcha_session")
    page.keyboard.press("Control+Enter")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Log in in a new tab").click()
    log_in(opened.value, site.url, "reviewer")
    page.get_by_role("button", name="Accept").click()
    expect(page.get_by_text("All checked.")).to_be_visible()
    assert stored(site, "a glass of milk")[0]["status"] == "VALID"


@pytest.mark.parametrize(
    ("name", "device"),
    [
        ("tablet", {"viewport": {"width": 820, "height": 1180}, "has_touch": True}),
        ("phone", {"viewport": {"width": 320, "height": 640}, "has_touch": True}),
        ("dark", {"color_scheme": "dark"}),
    ],
)
def test_the_screen_works_on_other_devices_and_in_other_scripts(site, visit, paper, name, device):
    page = visit("reviewer", f"/review/{paper[4]}/", **device)
    expect(page.locator("#preview .katex").first).to_be_visible()
    look(page, f"review-{name}")
    if not stored(site, URDU):
        import_rows(site, "Scripts", [URDU, HINDI, URDU], exam="KPPSC")
    for text, language, direction in ((HINDI, "hi", "ltr"), (URDU, "ur", "rtl")):
        page.goto(f"{site.url}/review/{stored(site, text)[-1]['id']}/")
        expect(page.locator(f"#preview [lang={language}][dir={direction}]")).to_contain_text(text)
        look(page, f"review-{name}-{language}")
    expect(page.get_by_text("Are these the same question?")).to_be_visible()


def test_a_layout_is_corrected_by_clicking_a_line_and_reading_again(site, visit):
    sheet = Sheet()
    sheet.line("Hill School, Nature Study", font="hebo")
    for number, animal in enumerate(("camel live in deserts", "frog breathe in ponds", "owl hunt at night"), 1):
        sheet.line(f"{number}. How does the {animal}?")
    sheet.new_page()
    sheet.line("4. Write your roll number on every sheet.")
    (site.folder / "nature.pdf").write_bytes(sheet.bytes())
    batch = site.json("import", "nature.pdf", "--exam", "PPSC", "--subject", "Nature")["batch"]
    page = visit("reviewer", f"/uploads/{batch}/")
    page.get_by_role("link", name="Correct the layout").click()
    page.wait_for_function("() => document.querySelector('.leaf img')?.naturalWidth")
    left, top, _, bottom = sheet.places["2. How does the frog breathe in ponds?"]
    drag(page, (180, top + 8, 180, top + 8))  # a click
    marked = [float(page.locator(f"[name=area-{edge}]").input_value()) for edge in ("left", "top", "right", "bottom")]
    assert marked == pytest.approx([left, top, 268, bottom], abs=5)
    page.get_by_label("marks each").fill("2")
    look(page, "layout-marked")
    page.keyboard.press("Enter")
    expect(page.get_by_role("list", name="Hints")).to_contain_text("These are worth 2 marks")
    page.set_viewport_size({"width": 360, "height": 740})
    look(page, "layout-phone")
    page.get_by_role("link", name="Next").click()
    page.get_by_role("button", name="Leave this page out").click()
    page.get_by_role("button", name="Read again").click()
    expect(page.get_by_role("status")).to_contain_text("Read again: ")
    page.get_by_role("link", name="nature.pdf").click()
    page.get_by_role("button", name="Remove: Leave this page out").click()
    expect(page.get_by_text("The hints have changed")).to_be_visible()
    look(page, "layout-upload")
