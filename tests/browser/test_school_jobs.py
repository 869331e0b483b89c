"""Five jobs of schools and academies, each from start to finish."""

import io
import random
import zipfile

import pymupdf
from PIL import Image
from playwright.sync_api import expect

from questionbank.content.draft import Content, Draft, Format
from tests.browser.support import look
from tests.papers.support import content, drafts, rows, words

chance = random.Random(9)
VERSE = "The kite went up at ten,\nthe string ran out at noon."


def upload(page, site, name, lines, exam="CBSE", grade="", subject="Mathematics", new_exam=""):
    page.goto(f"{site.url}/uploads/new/")
    page.locator("[name=file]").set_input_files(site.write_rows(name, lines))
    page.get_by_label("Exam", exact=True).select_option(label=exam)
    page.get_by_label("Class").select_option(grade)
    page.get_by_label("Subject").fill(subject)
    if new_exam:
        page.get_by_text("More", exact=True).click()
        page.get_by_label("Add an exam").fill(new_exam)
    page.get_by_role("button", name="Upload and read").click()
    expect(page.get_by_role("link", name="for papers")).to_be_visible()


def fetched(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    return download.value.path().read_bytes()


def text_of(pdf):
    return " ".join(" ".join(page.get_text() for page in pymupdf.open(stream=pdf)).split())


def approved(page):
    page.get_by_role("button", name="Approve").click()
    return text_of(fetched(page, "Question paper: PDF"))


def question(page, name):
    return page.get_by_role("group", name=name, exact=True)


def tick_into_a_paper(page):
    page.get_by_role("link", name="for papers").click()
    page.locator("[data-tick-all]").check()
    page.get_by_role("button", name="Put in a paper").click()


def test_a_class_3_teacher_types_and_ticks_a_25_mark_test(site, visit):
    page = visit("teacher", "/papers/new/")
    page.get_by_role("link", name="Blank paper").click()
    page.get_by_label("Class", exact=True).select_option("3")
    page.get_by_label("Subject").fill("maths")
    typed = [
        ("FILL_BLANK", "0.5", {"text": "Half of 8 is ___.", "accepted": "4\nfour"}),
        ("TRUE_FALSE", "0.5", {"text": "A square has five sides.", "accepted": "False"}),
        ("ONE_WORD", "1", {"text": "Which shape has no corner?", "accepted": "circle"}),
        ("MATCH", "3", {"left": "2 tens\n3 tens\n4 tens", "right": "20\n30\n40"}),
    ]
    for number, (form, marks, fields) in enumerate(typed, 1):
        page.get_by_label("Type", exact=True).select_option(form)
        page.get_by_label("Marks").fill(marks)
        for name, text in fields.items():
            page.locator(f"[name={name}]").fill(text)
        page.get_by_role("button", name="Save and type another").click()
        expect(page.get_by_text(f"has {number} question")).to_be_visible()
    look(page, "jobs-typing")

    sums = [Content(f"{n} × 8 = ?", format=Format.NUMERIC, marks=2, accepted=[str(n * 8)]) for n in range(2, 12)]
    upload(page, site, "tables.jsonl", rows(map(Draft, sums)), grade="3")
    tick_into_a_paper(page)
    page.get_by_role("button", name="Put them in").click()
    expect(page.get_by_text("Maximum marks: 25")).to_be_visible()
    page.get_by_role("link", name="Layout and sets").click()
    page.get_by_label("Layout", exact=True).select_option(label="Large and ruled, for primary classes")
    page.get_by_role("button", name="Save").click()
    look(page, "jobs-class-3")
    text = approved(page)
    assert text.count("Write the answer as a number.") == 1 and "7 × 8 = ?" in text and "2 tens (a) 20" not in text
    assert "4 / four" in text_of(fetched(page, "Answer key: PDF"))


def english_bank():
    def part(label, marks, form=Format.VERY_SHORT, **fields):
        return content(chance, form, label=label, marks=marks, **fields)

    def reading():
        parts = [part("(i)", 1, Format.MCQ), part("(ii)", 4), part("(iii)", 5), part("(iii)", 5, alternative=1)]
        return Content(f"Read the passage.\n{words(chance, 90)}.", format=Format.CASE_STUDY, marks=10, parts=parts)

    def extract():
        text = f"Read the extract, and answer any two.\n{VERSE}\n{words(chance, 9)}"
        parts = [part(label, 2.5) for label in ("(i)", "(ii)", "(iii)")]
        return Content(text, format=Format.CASE_STUDY, marks=5, parts=parts, parts_to_attempt=2)

    def task(opening):
        return content(chance, Format.LONG, text=f"{opening} {words(chance, 12)}.")

    return [
        *(make() for make in [reading] * 2 + [extract] * 4),
        *(
            Content(f"{words(chance, 5)} ___ {words(chance, 3)}.", format=Format.FILL_BLANK, accepted=["is"])
            for _ in range(12)
        ),
        *map(task, ["Write a letter about"] * 4 + ["Write an analytical paragraph on"] * 2 + ["Compare"] * 4),
        *(content(chance, Format.SHORT) for _ in range(8)),
    ]


def test_an_english_teacher_follows_the_board_pattern(site, visit):
    page = visit("teacher")
    frustum = Content("A bucket is a frustum of a cone 9 cm high. Find its volume.", format=Format.SHORT, marks=3)
    upload(page, site, "old.jsonl", rows([Draft(frustum)]), grade="10")
    page.get_by_role("link", name="Check 1 question").click()
    expect(page.get_by_text("no longer in the syllabus: Frustum").first).to_be_visible()

    upload(page, site, "english.jsonl", rows(map(Draft, english_bank())), grade="10", subject="English")
    page.get_by_role("link", name="Make a paper").click()
    page.get_by_role("link", name="English 80 marks: reading").click()
    reading = page.get_by_role("region", name="Section A")
    reading.get_by_text("Where its questions come from").click()
    reading.get_by_label("Only this upload").select_option(label="old.jsonl")
    expect(reading).to_contain_text("Needs 2, found 0")
    reading.get_by_label("Only this upload").select_option(label="english.jsonl")
    expect(reading).to_contain_text("Needs 2, found 2")
    page.get_by_role("button", name="Make the paper").click()
    expect(question(page, "Q15 (OR)")).to_contain_text("Write a letter")
    expect(question(page, "Q17").locator(".line")).to_contain_text(VERSE.split("\n"))
    question(page, "Q28").get_by_role("button", name="More").click()
    question(page, "Q28").get_by_label("Marks").fill("8")
    question(page, "Q28").get_by_role("button", name="Set marks").click()
    expect(page.get_by_text("Maximum marks: 82")).to_be_visible()
    look(page, "jobs-english")
    text = approved(page)
    assert "Answer any 10 of the following 12 questions." in text and "about 120 words" in text
    assert text.count("Write a letter") == 2


def test_a_head_of_department_moderates(site, visit):
    head = visit("head", "/admin/papers/moderation/add/")
    head.get_by_label("Subject").select_option(label="Physics")
    head.get_by_label("teacher2").check()
    head.get_by_role("button", name="Save", exact=True).click()
    expect(head.get_by_text("added successfully")).to_be_visible()
    author = visit("head")
    upload(author, site, "physics.jsonl", rows(drafts(1, ["Sound"], [Format.SHORT])), grade="8", subject="Physics")
    tick_into_a_paper(author)
    author.get_by_role("button", name="Send to the moderator").click()
    expect(author.locator("#paper")).to_contain_text("This paper is with teacher2")

    moderator = visit("teacher2")
    moderator.get_by_role("link", name="Class 8 Physics").click()
    assert "DRAFT" in text_of(fetched(moderator, "Draft PDF"))
    second = question(moderator, "Q2")
    second.get_by_role("button", name="Comment").click()
    second.get_by_label("Your comment on Q2").fill("Ask for a diagram too.")
    second.get_by_role("button", name="Add comment").click()
    expect(second.locator(".comment")).to_be_visible()
    look(moderator, "jobs-moderating")
    moderator.get_by_role("button", name="Return to").click()
    expect(moderator.locator(".page-head .badge")).to_have_text("Draft")

    author.reload()
    expect(question(author, "Q2")).to_contain_text("Ask for a diagram too.")
    expect(author.get_by_text("Attempt 1 of 5")).to_be_visible()
    author.get_by_role("button", name="Send to the moderator").click()
    expect(author.locator("#paper")).to_contain_text("This paper is with teacher2")
    moderator.reload()
    assert "DRAFT" not in approved(moderator)


def test_an_academy_loads_a_mixed_bank_and_prints_a_weekly_mock(site, visit):
    stems = {"Choose the synonym of": 4, "Which surah of the Quran has": 4}
    bank = [content(chance, text=f"{stem} {words(chance, 6)}?") for stem, count in stems.items() for _ in range(count)]
    bank += [
        content(chance, text=f"{stem} {words(chance, 1)}؟")
        for stem in ("یہ کس شاعر کی غزل ہے", "لفظ کتاب کی جمع کیا ہے")
    ]
    page = visit("head")
    upload(page, site, "mixed.jsonl", rows(map(Draft, bank)), exam="PPSC", subject="Mixed")
    dated = content(chance, text="Who is the current chairman of the kite league?")
    upload(page, site, "news.jsonl", rows([Draft(dated)]), subject="Current Affairs", new_exam="FPSC")
    page.goto(f"{site.url}/bank/?q=kite+league")
    page.get_by_role("link", name="Who is the current").click()
    expect(page.locator(".facts")).to_contain_text("FPSC")
    expect(page.locator(".facts")).to_contain_text("Answer as of")
    page.goto(f"{site.url}/bank/")
    page.get_by_label("Search").fill("كِتاب")  # an Arabic kaf, and a vowel mark
    expect(page.locator("#results .rows li")).to_have_count(1)

    page.goto(f"{site.url}/papers/new/")
    page.get_by_role("link", name="PPSC mock test", exact=False).first.click()
    for letter in "ABCGHI":
        section = page.get_by_role("region", name=f"Section {letter}")
        section.get_by_role("button", name="Remove section").click()
        expect(section).to_have_count(0)
    for letter, count in (("D", "2"), ("E", "2"), ("F", "1")):
        page.get_by_role("region", name=f"Section {letter}").get_by_label("Questions", exact=True).fill(count)
    page.get_by_label("Total marks").fill("5")
    page.get_by_label("Series").fill("Sunday mocks")
    expect(page.locator("#summary")).to_contain_text("up to 2 weeks")
    seen = []
    for left in ("1 more week", "0 more weeks"):
        page.get_by_role("button", name="Make the paper").click()
        expect(question(page, "Q5").locator(".entry").first).to_have_attribute("dir", "rtl")
        seen += page.locator(".asked > .entry > .words:nth-child(2)").all_inner_texts()
        assert "loses 0.25 marks" in approved(page)
        expect(page.get_by_text(left)).to_be_visible()
        page.get_by_role("link", name="Make the next paper of this series").click()
    assert len(set(seen)) == 10


def test_anyone_prints_sets_with_a_layout_a_bubble_sheet_and_one_key(site, visit):
    picture = io.BytesIO()
    Image.new("RGB", (90, 60), "grey").save(picture, "PNG")
    page = visit("teacher2")
    in_words = Draft(content(chance, Format.SHORT, text="Describe how a lens bends light."), for_visually_impaired=True)
    drawn = Draft(content(chance, Format.SHORT, text="Trace the ray through the lens."))
    upload(
        page,
        site,
        "light.jsonl",
        rows([*drafts(2, ["Light"], [Format.MCQ], seed=5), drawn, in_words]),
        grade="5",
        subject="Science",
    )
    tick_into_a_paper(page)
    question(page, "Q7").get_by_role("link", name="Edit").click()
    page.locator("[name=text]").fill("Trace the ray in Figure 3. ")
    page.locator("[data-picture-file]").set_input_files(
        {"name": "ray.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    page.get_by_label("What picture 1 shows").fill("A lens")
    page.get_by_role("button", name="Save").click()
    question(page, "Q7").get_by_role("button", name="It still fits").first.click()
    expect(page.get_by_role("button", name="It still fits")).to_have_count(1)
    question(page, "Q7").get_by_role("button", name="It still fits").click()
    expect(page.get_by_text("has changed, but not")).to_have_count(0)
    page.get_by_role("link", name="Layout and sets").click()
    page.get_by_label("Sets", exact=True).select_option("2")
    page.get_by_label("Layout", exact=True).select_option(label="Compact, two columns")
    page.get_by_label("Font size").fill("9")
    page.get_by_label("Watermark").fill("Hill Academy")
    page.get_by_label("Save this as a new layout").fill("Ours")
    look(page, "jobs-layout")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Set B").click()
    page.get_by_role("button", name="Approve").click()
    archive = zipfile.ZipFile(io.BytesIO(fetched(page, "Download everything")))
    look(page, "jobs-approved")

    def printed(ending):
        [name] = [name for name in archive.namelist() if name.endswith(ending)]
        return text_of(archive.read(name))

    for words_printed in ("Set B", "Roll No.", "Hill Academy", "ray in Figure 1"):
        assert words_printed in printed("_set_b.pdf")
    assert [printed(name).count("Describe how a lens") for name in ("_set_b.pdf", "_set_b_large_print.pdf")] == [0, 1]
    assert "Q Set A Set B" in printed("_key.pdf") and "Set A B C D 1 2" in printed("_answer_sheet.pdf")
