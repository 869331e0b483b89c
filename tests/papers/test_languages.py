"""Papers in Hindi, in Urdu, and in two languages."""

import io
import re
import uuid
import zipfile
from dataclasses import replace
from random import Random

import pymupdf
import pytest

from papers import api
from papers.api.corrected import corrected_paper
from papers.assembly.by_hand import following
from papers.assembly.languages import versions_of
from papers.assembly.options import spread_keys
from papers.assembly.paper import Candidate, Item, PaperContent, Place
from papers.blueprints.model import Blueprint
from papers.rendering import compose, scheme
from papers.rendering.document import Grid, Layout, Letterhead
from papers.rendering.pdf import to_pdf
from papers.rendering.word import to_docx
from questionbank import api as bank
from questionbank.content.draft import Content, Draft, Format
from questionbank.content.render.layout import Entry
from questionbank.content.render.word_fonts import FONTS
from tests.bilingual import options, planets, train
from tests.forms import filled
from tests.papers.authoring.test_researcher import connected
from tests.papers.pages import edit, now, press, url
from tests.papers.results.support import without_documents
from tests.services import completion, service
from tests.support import as_, run_jobs, store


def paper_of(*contents, seed=1, subject="Science", **printing):
    items = [Item(Candidate(str(n), c.format, c.marks, "", "easy", subject=subject), c) for n, c in enumerate(contents)]
    paper = PaperContent(Blueprint(subject, 0, (), grade=6, exam_type="Class Test"), (), **printing)
    return following(paper, spread_keys([Place((0, 0), item) for item in items], Random(seed)))


def document_of(paper):
    return compose.question_paper(paper, Letterhead(), Layout())


def entries(document):
    return [block for block in document.blocks if isinstance(block, Entry) and block.number]


@pytest.mark.parametrize("seed", range(4))
def test_both_languages_share_the_order_of_options_and_the_key(seed):
    paper = paper_of(planets(), seed=seed, languages=("en", "hi"))
    [entry] = entries(document_of(paper))
    english, hindi = (dict(own.rows[1].options) for own in (entry, entry.second))
    key = f"({versions_of(paper.places[0].main, paper)[0].key})"
    assert (english[key], hindi[key]) == ("Mercury", "बुध")


@pytest.mark.parametrize(("language", "answer", "heading"), [("hi", "बुध", "खंड क"), ("ur", "عطارد", "حصہ الف")])
def test_a_paper_in_one_language_has_no_english_and_its_key_has_its_letters(language, answer, heading):
    paper = paper_of(planets(language), languages=(language,))
    document = document_of(paper)
    header, (instructions, section, entry) = document.header, document.blocks
    printed = [header.exam, header.subject, header.time, header.marks, *header.candidate_lines, *instructions.lines]
    assert not re.search("[A-Za-z]", str([*printed, section.text, section.note, entry.rows[1].options]))
    assert section.text.startswith(heading)
    letter = next(label for label, text in entry.rows[1].options if text == answer)
    assert letter in entries(scheme.marking_scheme(paper, Letterhead(), Layout()))[0].rows[0].text
    [grid] = (block for block in scheme.answer_key([paper], Letterhead(), Layout()).blocks if isinstance(block, Grid))
    assert f"| {letter.strip('()')} |" in grid.table


def test_options_that_name_others_keep_the_letters_that_they_use():
    content = Content("इनमें से कौन ग्रह है?", options("बुध", "शुक्र", "A और B दोनों", "सूर्य"), "C", marks=1)
    [entry] = entries(document_of(paper_of(content, languages=("hi",))))
    assert entry.rows[1].options == tuple((f"({letter})", text) for letter, text in content.options.items())


def test_a_question_on_a_language_is_never_printed_in_translation():
    paper = paper_of(planets("ur"), subject="English", languages=("ur",))
    assert entries(document_of(paper))[0].language == "en" and not api.untranslated(paper)


def boxes(paper, *words):
    page = pymupdf.open(stream=to_pdf(document_of(paper), {}, None))[0]
    return [page.search_for(word) for word in words]


def test_two_languages_stand_side_by_side_or_one_under_the_other():
    [(first, second)] = boxes(paper_of(train(), languages=("en", "hi"), side_by_side=True), "180")
    assert abs(first.y1 - second.y1) < 8 and first.x1 < 297 < second.x0
    [(first, second)] = boxes(paper_of(train(), languages=("en", "hi")), "180")
    assert second.y1 > first.y1 + 8


def test_an_english_line_with_an_urdu_word_opens_up_to_hold_it():
    def distance(word):
        content = Content(f"First line here\nSecond has {word} in it\nThird line here", format=Format.SHORT, marks=3)
        [first], [third] = boxes(paper_of(content), "First", "Third")
        return third.y0 - first.y0

    assert distance("پاکستان") > distance("Pakistan") + 10


def test_a_word_file_carries_the_font_of_its_script_and_runs_right_to_left():
    def files(paper):
        return zipfile.ZipFile(io.BytesIO(to_docx(document_of(paper), {}, None)))

    urdu = files(paper_of(planets("ur"), languages=("ur",)))
    key = uuid.UUID(re.search(r'fontKey="\{(.*?)\}"', urdu.read("word/fontTable.xml").decode())[1]).bytes[::-1]
    stored, font = (
        urdu.read("word/fonts/NotoNastaliqUrdu-Regular.odttf"),
        (FONTS / "NotoNastaliqUrdu-Regular.ttf").read_bytes(),
    )
    assert bytes(a ^ b for a, b in zip(stored, key * 2, strict=False)) + stored[32:] == font
    assert re.search(rb"<w:bidi/>(<w:docGrid[^>]*>)?</w:sectPr>", urdu.read("word/document.xml"))
    assert not [name for name in files(paper_of(planets())).namelist() if "odttf" in name]


def test_a_worksheets_answers_are_on_a_page_at_the_back():
    paper = paper_of(replace(train(), answer_text="It is 60 km/h. [3]"))
    paper = replace(paper, blueprint=replace(paper.blueprint, is_worksheet=True))
    front, back = (page.get_text() for page in pymupdf.open(stream=to_pdf(document_of(paper), {}, None)))
    assert "60 km/h" in back and "60 km/h" not in front and "[3]" not in back


@pytest.fixture
def record(teacher):
    questions = store(Draft(planets(None)), Draft(train()), exam="CBSE", subject="Astronomy", grade=6)
    made = api.paper_of_questions(teacher, [question.pk for question in questions])
    address = url("printing", made)
    as_(teacher).post(address, filled(as_(teacher).get(address), languages="en,hi"))
    return now(made)


def hindi_for(record):
    original = api.untranslated(record.revision.content)[0].content
    hindi = dict(zip(planets().options.values(), planets().translation.options.values(), strict=True))
    return [planets().translation.text, *(hindi[text] for text in original.options.values())]


def test_a_model_drafts_what_lacks_a_language_and_a_person_accepts_it(record, other_teacher):
    client, address = as_(record.owner), url("translate", record)
    assert "No Hindi version, so printed as written: Q1." in client.get(url("detail", record)).text
    with connected(service(completion({"texts": hindi_for(record)}))):
        client.post(address, {"do": "model"})
        run_jobs()
    assert api.untranslated(now(record).revision.content)
    form = filled(client.get(address), do="accept")
    client.post(address, form)
    assert "nothing was saved" in client.post(address, form | {"text-1": "और"}, follow=True).text
    paper = now(record).revision.content
    assert [version.answer for version in versions_of(paper.places[0].main, paper)] == ["Mercury", "बुध"]
    assert not api.obstacles(now(record)) and bank.questions_visible_to(other_teacher).count() == 2


def test_a_typed_translation_must_be_whole_and_in_its_language(record):
    client, address = as_(record.owner), url("translate", record)
    form = filled(client.get(address))
    assert "not in Hindi" in client.post(address, form | {"text-1": "Which planet?"}).text
    refused = client.post(address, form | {"text-1": "कौन-सा ग्रह?"}).text
    assert "lacks option A" in refused and "कौन-सा ग्रह?" in refused


def test_editing_one_language_alone_stops_approval_until_someone_has_looked(record):
    edit(record, 1, text="A bus covers 180 km in 3 hours. Find its speed.")
    assert "not its second language" in " ".join(api.obstacles(now(record)))
    press(record, "fits-translation:1:0")
    assert not api.obstacles(now(record))


def test_an_answer_that_is_corrected_in_proofreading_leaves_no_stale_translation(record):
    proof = next(proof for proof in api.proofs(record) if proof.name == "Q2")
    api.confirm(
        record,
        record.owner,
        proof,
        replace(proof.item.content, answer_text="It is 65 km/h."),
        version=proof.item.version,
    )
    paper = now(record).revision.content
    assert [version.answer_text for version in versions_of(paper.places[1].main, paper)] == ["It is 65 km/h."] * 2


def test_a_corrected_scheme_never_prints_the_old_answer_in_the_second_language(teacher):
    explained = replace(planets(), translation=replace(planets().translation, answer_text="बुध सबसे निकट है।"))
    drafts = [Draft(replace(explained, answer_text="Mercury is nearest.")), Draft(train())]
    choice, written = store(*drafts, exam="CBSE", subject="Astronomy", grade=6)
    made = api.paper_of_questions(teacher, [choice.pk, written.pk])
    api.set_printing(made, teacher, seen=None, languages=("hi",))

    def answers():
        paper, _ = corrected_paper(now(made))
        return [versions_of(place.main, paper)[0].answer_text for place in paper.places]

    def correct(content):
        bank.revise_question(None, written.pk, seen=None, content=content)
        written.refresh_from_db()
        if written.status != "VALID":
            bank.accept(None, written.pk, seen=None)

    with without_documents():
        api.approve(made, teacher)
        question = api.key_for(now(made)).questions[str(choice.pk)][1]
        api.change_key(now(made), teacher, question.id, question.printed_letter("A"))
    mended = replace(written.content, answer_text="It is 65 km/h.")
    correct(mended)
    assert answers() == ["", "It is 65 km/h."]
    correct(replace(mended, translation=replace(mended.translation, answer_text="चाल 65 km/h है।")))
    assert answers() == ["", "चाल 65 km/h है।"]


def test_a_key_that_is_changed_in_a_translated_copy_sends_its_original_to_review(record):
    [lacking] = api.untranslated(record.revision.content)
    api.add_translation(record, record.owner, lacking, ["", *hindi_for(record), ""], by="a teacher")
    with without_documents():
        api.approve(now(record), record.owner)
        copy = now(record).revision.content.places[0].main
        question = api.key_for(now(record)).questions[copy.id][1]
        mars = next(letter for letter, text in copy.content.options.items() if text == "Mars")
        api.change_key(now(record), record.owner, copy.id, question.printed_letter(mars))
    original = bank.questions_visible_to(record.owner).get(pk=lacking.item.id)
    assert copy.id != lacking.item.id and original.status == "FLAGGED"
    assert any("option C" in finding.message for finding in original.findings.all())
