"""A question's second language: typing it, importing it, and what the bank's checks make of it."""

import ast
import re
from dataclasses import replace
from pathlib import Path

import pytest
from django.urls import reverse

from questionbank import api, exchange
from questionbank.api.browsing.full_text import search
from questionbank.content.draft import Content, Draft, Format
from questionbank.content.languages import in_language, in_second_language, translation_fault
from questionbank.content.words import words_in
from questionbank.extraction import InputFile
from questionbank.models import Question
from tests.bilingual import options, planets, train
from tests.forms import filled
from tests.support import as_, store

ROOT = Path(__file__).parents[2]
SHEETS = {
    "named": "Question,Question (Hindi),A,B,C,D,A (Hindi),B (Hindi),C (Hindi),D (Hindi),Answer",
    "suffixed": "question_en,question_hi,option_a_en,option_b_en,option_c_en,option_d_en,"
    "option_a_hi,option_b_hi,option_c_hi,option_d_hi,key",
    "native": "Question,प्रश्न,Option 1,Option 2,Option 3,Option 4,विकल्प क,विकल्प ख,विकल्प ग,विकल्प घ,Correct",
    "prefixed": "English Question,Hindi Question,OptionA,OptionB,OptionC,OptionD,"
    "OptionAHindi,Hindi Option B,Option C in Hindi,Option D - हिंदी,Answer",
}


def with_second(content, **words):
    return replace(content, translation=replace(content.translation, **words))


@pytest.mark.parametrize("name", SHEETS)
@pytest.mark.parametrize("step", [1, -1], ids=["english first", "hindi first"])
def test_a_sheet_with_two_languages_gives_one_question(name, step):
    content = planets()
    cells = [
        content.text,
        content.translation.text,
        *content.options.values(),
        *content.translation.options.values(),
        "B",
    ]
    reading = exchange.read(
        "two.csv", "\n".join(",".join(row[::step]) for row in (SHEETS[name].split(","), cells)).encode()
    )
    assert [draft.content for draft in reading.drafts] == [replace(content, marks=None)] and not reading.findings


@pytest.mark.parametrize("form", ["json", "jsonl", "csv", "xlsx"])
def test_it_survives_an_export(form):
    drafts = [Draft(planets("ur")), Draft(train()), Draft(planets(None))]
    read = exchange.read(f"bank.{form}", exchange.write(drafts, form)).drafts
    assert [draft.content for draft in read] == [draft.content for draft in drafts]


def test_a_format_that_cannot_carry_it_says_so():
    assert "The second language is not carried" in exchange.losses([Draft(planets())], "moodle")


def test_what_needs_no_translating_is_shared():
    picture = f"![](figure:{'a' * 64})"
    content = Content(f"Find the area.\n{picture}", options("$2x$", "4 cm", "9", "none"), "A")
    second = Content("क्षेत्रफल ज्ञात कीजिए।", {"D": "कोई नहीं"}, language="hi")
    hindi = in_language(replace(content, translation=second), "hi")
    assert (hindi.options, hindi.key, hindi.pictures()) == (options("$2x$", "4 cm", "9", "कोई नहीं"), "A", ["a" * 64])
    assert in_language(content, "hi") is None and in_language(Content("7 × 8 = _____"), "ur")


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (with_second(planets(), options={"A": "शुक्र", "B": "बुध", "C": "मंगल"}), "lacks option D"),
        (with_second(planets(), text=""), "lacks the question itself"),
        (with_second(train(), text="एक रेलगाड़ी 3 घंटे में 108 km चलती है।"), "has other numbers"),
        (with_second(train(), text="एक रेलगाड़ी तीन घंटे में १८० km चलती है।"), ""),
    ],
)
def test_a_second_language_that_does_not_fit_is_flagged(db, content, fault):
    assert fault in translation_fault(content)
    assert store(Draft(content))[0].status == ("FLAGGED" if fault else "VALID")


def test_search_and_duplicates_see_both(db):
    [both] = store(Draft(planets("ur")))
    assert list(search(Question.objects.all(), "سیارہ")) == list(search(Question.objects.all(), "planet")) == [both]
    urdu = in_second_language(both.content)
    same, other_key = store(Draft(urdu))[0], store(Draft(replace(urdu, key="A")))[0]
    assert same.findings.filter(code="POSSIBLE_DUPLICATE", other=both)
    assert other_key.findings.filter(code="KEY_CONFLICT", other=both)


def test_a_copy_gives_its_second_language_under_the_originals_letters(db):
    [original] = store(Draft(replace(planets(None), options=options("Earth", "Mars", "Mercury", "Venus"), key="C")))
    rows = exchange.write([Draft(planets())], "jsonl")
    api.import_now(api.Upload(InputFile("copy.jsonl", rows)), api.make_scope("PPSC", "Beekeeping"), api.Progress())
    assert in_language(Question.objects.get(pk=original.pk).content, "hi").answer == "बुध"


def edited(question, user, **fields):
    address = reverse("bank:edit", args=[question.pk])
    assert as_(user).post(address, filled(as_(user).get(address), **fields)).status_code == 302
    return Question.objects.get(pk=question.pk)


def test_it_is_typed_beside_the_first_and_an_edit_of_one_alone_is_flagged(reviewer):
    [question], hindi = store(Draft(planets(None))), planets().translation
    typed = {f"second_option_{letter}": text for letter, text in hindi.options.items()}
    question = edited(question, reviewer, second_text=hindi.text, **typed)
    assert (question.content, question.status) == (planets(), "VALID")
    assert edited(question, reviewer).version == question.version
    assert edited(question, reviewer, text="Which planet is farthest from the Sun?", key="C").status == "FLAGGED"
    assert edited(question, reviewer, second_text="सूर्य से सबसे दूर कौन-सा ग्रह है?").status == "VALID"
    assert edited(question, reviewer, second_text="", **dict.fromkeys(typed, "")).content.translation is None


def test_a_parts_second_language_goes_with_its_part(reviewer):
    parts = [Content(text, format=Format.VERY_SHORT, marks=2) for text in ("Name the star.", "Why is it hot?")]
    second = Content("सूर्य के बारे में पढ़िए।", parts=[Content("तारे का नाम लिखिए।"), Content("वह गर्म क्यों है?")], language="hi")
    [question] = store(Draft(Content("Read about the Sun.", parts=parts, format=Format.CASE_STUDY, translation=second)))
    assert edited(question, reviewer, parts=["1"]).content.translation.parts == second.parts[1:]


def messages_in_the_source():
    for path in (*ROOT.glob("papers/*/*.py"), *ROOT.glob("questionbank/content/**/*.py")):
        source = path.read_text("utf-8")
        for node in ast.walk(ast.parse(source)) if "gettext" in source else ():
            name = isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", ""))
            if name in ("gettext", "gettext_noop", "ngettext") and isinstance(node.args[0], ast.Constant):
                yield [argument.value for argument in node.args[: 2 if name == "ngettext" else 1]]


@pytest.mark.parametrize("language", ["hi", "ur"])
def test_every_printed_phrase_has_its_translation(language):
    catalogue, messages = words_in(language)._catalogue, list(messages_in_the_source())
    assert len(messages) > 100
    for message in messages:
        translated = catalogue.ngettext(*message, 2) if len(message) == 2 else catalogue.gettext(*message)
        assert translated != message[-1] or message == [", "], message
        assert set(re.findall(r"\{\w+\}", translated)) == set(re.findall(r"\{\w+\}", message[-1])), message
