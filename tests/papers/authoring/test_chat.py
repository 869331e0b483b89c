"""Filling gaps from a chat assistant's reply, and from a textbook."""

import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from papers import api
from papers.authoring import chat
from papers.authoring.drafted import Wish
from papers.authoring.textbook import Chapter
from papers.blueprints.model import Slot
from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Format
from questionbank.content.loose import tightened
from tests.papers.authoring.test_researcher import connected, drafted, model_that, said
from tests.papers.pages import now, url
from tests.papers.support import MCQ, SHORT, blueprint
from tests.papers_in_pdf import Sheet
from tests.support import as_, run_jobs

CHOICE = Wish("CBSE", "Physics", 12, "Motion", "", MCQ, 1, "easy")
WISHES = {3: CHOICE, 7: replace(CHOICE, format=SHORT, marks=3)}
FIRST = {"number": 3, "question": r"Find $\frac{6}{2}$ m/s in km/h.", "options": ["1", "3", "10.8", "9"], "answer": "C"}
SECOND = {"number": 7, "question": "Why does a bus passenger lurch?", "answer": "Inertia", "solution": "She moves on."}
CLEAN = json.dumps([FIRST, SECOND], indent=2)
PROSE = r"""Sure! Here is your test:

**1.** Find $\frac{6}{2}$ m/s in km/h.
A) 1
B) 3
C) 10.8
D) 9
**Answer:** C

**2.** Why does a bus passenger lurch?
**Answer:** Inertia
"""
REPLIES = {
    "chatter": f"Certainly! Here are [2] questions {{as asked}}:\n```json\n{CLEAN}\n```\nWant more? Say {{more}}.",
    "one backslash": CLEAN.replace("\\\\", "\\"),
    "two fences": f"```json\n{json.dumps(FIRST)}\n```\nAnd the second:\n```\n{json.dumps(SECOND)}\n```",
    "wrapped": json.dumps({"title": "Test", "questions": [FIRST, SECOND]}),
    "trailing commas": CLEAN.replace('"\n  }', '",\n  }').replace("}\n]", "},\n]"),
    "curly quotes": json.dumps([FIRST, SECOND])
    .replace('{"', "{“")
    .replace('": ', "”: ")
    .replace(', "', ", “")
    .replace(' "', " “")
    .replace('["', "[“")
    .replace('"', "”"),
    "counted from one": json.dumps([FIRST | {"number": 1}, SECOND | {"number": "Q2"}]),
    "out of order": json.dumps([SECOND, FIRST]),
    "other names": json.dumps(
        [
            {
                "Question": FIRST["question"],
                "choices": dict(zip("ABCD", FIRST["options"], strict=True)),
                "correct_answer": "(c)",
            },
            SECOND,
        ]
    ),
    "numbers": json.dumps([FIRST | {"options": [1, 3, 10.8, 9], "answer": 10.8}, SECOND]),
    "prose": PROSE,
}


@pytest.mark.parametrize("name", REPLIES)
def test_a_reply_is_read_as_such_replies_come(name):
    reply = chat.read_reply(REPLIES[name], WISHES, {})
    first, second = (draft.content for _, draft in reply.drafts)
    assert (first.text, first.answer, second.text) == (FIRST["question"], "10.8", SECOND["question"])
    assert "Inertia" in second.answer_text and not reply.notes


def test_a_question_that_was_cut_off_is_named_and_not_guessed():
    reply = chat.read_reply(CLEAN[: CLEAN.index("moves on")], WISHES, {})
    assert [wish for wish, _ in reply.drafts] == [CHOICE] and reply.notes[0].startswith("No. 7")


def test_a_question_of_another_type_than_its_gap_is_named():
    reply = chat.read_reply(json.dumps([SECOND | {"number": 3}, FIRST | {"number": 7}]), WISHES, {})
    assert not reply.drafts and len(reply.notes) == 2


@pytest.mark.parametrize(
    "text", ["Sorry, I cannot help.", chat.request_for(WISHES, "", []), "[" * 9999 + '{"a": 1}'], ids=range(3)
)
def test_what_is_no_reply_says_so(text):
    with pytest.raises(UnusableInput):
        chat.read_reply(text, WISHES, {})


@pytest.mark.parametrize(
    ("loose", "tight"),
    [
        (r"It is $ \frac{1}{2} $ of \(x\).", r"It is $\frac{1}{2}$ of $x$."),
        (
            r"A charge of 2 \times 10^{-6} C, or \frac{a + b}{2}.",
            r"A charge of $2 \times 10^{-6}$ C, or $\frac{a + b}{2}$.",
        ),
        (r"Light at 3 × 10^8 m/s is **not** slow.", r"Light at $3 × 10^8$ m/s is \textbf{not} slow."),
        (r"Take $\\sqrt{2}$ and $10^-19$.", r"Take $\sqrt{2}$ and $10^{-19}$."),
        (r"$\ce{H2SO4}$", r"$\mathrm{H_{2}SO_{4}}$"),
        ("Pens cost $5 and $10. Fill in _____ for a*b*c.", "Pens cost $5 and $10. Fill in _____ for a*b*c."),
        ("```\nx = a^b  # \\n\n```", "```\nx = a^b  # \\n\n```"),
    ],
)
def test_loose_latex_becomes_formulas_and_other_text_stays(loose, tight):
    assert tightened(loose) == tight


def test_a_citation_must_be_in_the_chapter_word_for_word():
    chapter = Chapter(
        1, "ch.pdf", ("A title", "Sound does not travel in a va-\ncuum. In air it", "covers 0.34 km each second.")
    )
    assert chapter.citation("“sound does not travel in a vacuum”").page == 2
    assert chapter.citation("In air it covers 0.34 km each second").page == 2
    assert chapter.citation(r"In air it covers $0.34\,\text{km}$ each second").page == 2
    assert chapter.citation("Sound does not travel in … it covers 0.34 km each second").page == 2
    for altered in (
        "Sound does ... travel in a vacuum. In air",
        "Sound does travel in a vacuum.",
        "In air it covers 034 km each second",
        "In air it",
        "",
    ):
        assert chapter.citation(altered) is None


@pytest.fixture
def record(teacher):
    pattern = blueprint(Slot(MCQ, 1, 1, 1), Slot(SHORT, 3, 1, 1), chapters=["Hives"], grade=8)
    return api.build_paper(replace(pattern, subject="Beekeeping"), owner=teacher, with_gaps=True)


def paste(record, *entries):
    reply = json.dumps([entry | {"number": number} for number, entry in enumerate(entries, 1)])
    return as_(record.owner).post(url("gaps", record), {"do": "reply", "reply": reply}, follow=True)


def decide(record, action, question):
    given = {"do": f"{action}:{question.pk}", "seen": question.revision}
    return as_(record.owner).post(url("drafts", record), given, follow=True)


def test_a_reply_in_two_pieces_is_not_said_to_lack_what_the_first_piece_held(record):
    assert "No. 2: The reply has no such question" in paste(record, FIRST).text
    rest = {"do": "reply", "reply": json.dumps([SECOND | {"number": 2}])}
    page = as_(record.owner).post(url("gaps", record), rest, follow=True)
    assert len(page.context["rows"]) == 2 and "no such question" not in page.text


def test_a_request_for_a_mixed_paper_does_not_name_mixed_as_its_subject():
    assert "1. any subject of that exam;" in chat.request_for({1: replace(CHOICE, subject="Mixed")}, "", [])


def test_pasted_drafts_wait_in_private_and_each_accepted_one_fills_its_gap(record, other_teacher):
    request = as_(record.owner).get(url("gaps", record)).context["chat_request"]
    assert "2. Beekeeping; chapter “Hives”; short answer; 3 marks" in request
    paste(record, FIRST, SECOND)
    first, second = (row["question"] for row in paste(record, FIRST, SECOND).context["rows"])
    assert first.status == "FLAGGED" and not bank.questions_visible_to(other_teacher)
    assert len(now(record).revision.content.gaps()) == 2

    decide(record, "reject", second)
    decide(record, "accept", first)
    assert "dealt with already" in decide(record, "accept", first).text
    assert "1 new question" in as_(record.owner).get(url("gaps", record)).context["chat_request"]
    second.refresh_from_db()
    decide(record, "accept", second)
    assert [item.source["model"] for item in now(record).revision.content.items()] == ["a chat assistant"] * 2
    assert not api.obstacles(now(record)) and not bank.questions_visible_to(other_teacher)


def test_a_draft_follows_its_gap_when_the_paper_changes_and_takes_no_typed_questions_place(record):
    first, second = (row["question"] for row in paste(record, FIRST, SECOND).context["rows"])
    typed = replace(second.content, text="Name three jobs of a worker bee.")
    api.put_own(record, record.owner, api.Spot(1), typed, {}, seen=None, is_edit=False)
    api.set_lock(record, record.owner, api.Spot(1), True, seen=None)
    api.rebuild(record, record.owner, seen=None)
    decide(record, "accept", second)
    decide(record, "accept", first)
    assert [item.content.text for item in now(record).revision.content.items()] == [first.content.text, typed.text]


CITED = "The queen lays up to two thousand eggs on a summer day."


def give_textbook(record):
    sheet = Sheet()
    for line in (
        "A hive is the home of one colony, which may hold fifty thousand bees.",
        CITED,
        "Workers feed the young, build the comb and guard the door of the hive.",
        "Drones do no work, and are driven out before the winter comes.",
    ):
        sheet.line(line)
    sheet.new_page()
    sheet.line("EXERCISES", font="hebo")
    for number, words in enumerate(("Explain why drones are driven out.", "Describe the work of a guard bee."), 1):
        sheet.line(f"{number}. {words}")
    file = SimpleUploadedFile("hives.pdf", sheet.bytes())
    as_(record.owner).post(url("gaps", record), {"do": "textbook", "file": file})
    run_jobs()
    return record.owner.batches.get()


def test_a_textbooks_exercises_enter_the_bank_and_drafts_must_cite_it(record, other_teacher):
    batch = give_textbook(record)
    assert [question.chapter for question in batch.questions.all()] == ["Hives", "Hives"]
    assert CITED in as_(record.owner).get(url("gaps", record)).context["chat_request"]
    page = paste(record, FIRST | {"citation": CITED}, SECOND | {"citation": CITED.replace("two", "ten")})
    [row] = page.context["rows"]
    assert "No. 2: A draft cited no passage" in page.text and "page 1 of hives.pdf" in page.text
    [(_, top, _, bottom)] = row["details"]["citation_boxes"]
    assert top < 80 + 18 < bottom and row["page"]["marks"]
    assert as_(other_teacher).get(row["page"]["url"]).status_code == 404

    bank.undo_import(record.owner, batch)
    assert CITED not in as_(record.owner).get(url("gaps", record)).context["chat_request"]


def test_a_connected_model_drafts_from_the_textbook(record):
    give_textbook(record)
    with connected(model_that(drafted(citation="Bees can count up to four things."), drafted(citation=CITED))) as model:
        as_(record.owner).post(url("gaps", record) + "?of=gap-1", {"do": "model"})
        run_jobs()
    assert CITED in json.loads(said(model.requests[0], "user"))["textbook"] and CITED not in said(
        model.requests[0], "system"
    )
    [waiting] = api.waiting_drafts(now(record), record.owner)
    assert (waiting.name, waiting.question.format) == ("Q1", Format.MCQ)


def test_a_reply_in_hindi_may_use_hindi_letters():
    entry = {"question": "इनमें संज्ञा कौन-सी है?", "options": ["(क) वह", "(ख) नदी", "(ग) और", "(घ) धीरे"], "answer": "(ख)"}
    [(_, draft)] = chat.read_reply(json.dumps([entry]), {1: replace(CHOICE, language="hi")}, {}).drafts
    assert (draft.content.key, draft.content.answer) == ("B", "नदी")
