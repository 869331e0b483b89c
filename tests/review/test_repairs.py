import pytest

from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.content import markup
from questionbank.content.draft import Region
from questionbank.extraction import InputFile
from questionbank.models import Question
from review import api
from tests.papers_in_pdf import MCQS, maths_paper

SHEET = maths_paper()


@pytest.fixture
def questions(reviewer):
    upload = bank.Upload(InputFile("test.pdf", SHEET.bytes()))
    batch = bank.import_now(upload, bank.make_scope("CBSE", "Mathematics", 10), bank.Progress(), reviewer)
    return list(batch.questions.order_by("pk"))


def fresh(question):
    return Question.objects.get(pk=question.pk)


def region_of(question):
    return bank.origin_of(question.occurrences.get()).regions[0]


def repair(user, question, how, region, target="text"):
    question = fresh(question)
    api.repair(user, question, seen=question.revision, content=question.content, how=how, region=region, target=target)
    return fresh(question)


def test_a_stem_kept_as_its_picture_can_be_accepted(reviewer, questions):
    now = repair(reviewer, questions[0], "crop", Region(1, SHEET.places[f"1. {MCQS[0][0]}"]))
    assert (
        markup.plain(now.content.text).strip() == "" and bank.file_bytes(now.content.figures[0].sha256)[1:4] == b"PNG"
    )
    assert now.status == "FLAGGED" and now.chapter == questions[0].chapter != ""
    bank.accept(reviewer, now.pk, seen=now.revision)
    assert fresh(now).status == "VALID"


def test_a_figure_is_added_and_cropped_again_in_its_place(reviewer, questions):
    added = repair(reviewer, questions[0], "figure", Region(1, (60, 60, 300, 120))).content
    again = repair(reviewer, questions[0], "recrop", Region(1, (60, 60, 300, 200)), "1").content
    assert markup.pictures(again.text) == [figure.sha256 for figure in again.figures] != markup.pictures(added.text)


def test_an_option_is_read_again_from_the_page(reviewer, questions):
    assert (
        "840" in repair(reviewer, questions[1], "retype", Region(1, SHEET.places["(d) 840"]), "B").content.options["B"]
    )


def test_two_blocks_are_joined_and_split_again_on_the_page(reviewer, questions):
    first, second = questions[:2]
    api.merge_with_neighbour(reviewer, first, seen=1, content=first.content, side="next")
    joined = fresh(first)
    assert len(joined.content.options) == 8 and fresh(second).status == "RETIRED"
    api.split_at_region(reviewer, joined, seen=joined.revision, content=joined.content, region=region_of(second))
    added = Question.objects.latest("pk")
    assert (fresh(first).content.text, added.content.text) == (MCQS[0][0], MCQS[1][0])
    assert (added.batch, added.content.options, region_of(added).page) == (first.batch, second.content.options, 1)


def test_undoing_a_split_retires_the_second_half(reviewer, questions):
    question, halves = questions[0], ("Write any prime number.", MCQS[0][0])
    change = api.split_at_text(reviewer, question, seen=1, content=question.content, halves=halves)
    added = Question.objects.latest("pk")
    assert fresh(question).content.options is None and added.status_label == "Needs an answer"
    bank.undo(reviewer, change.group)
    assert (fresh(question).content, fresh(added).status) == (question.content, "RETIRED")


def test_a_missed_question_is_added_to_its_batch_for_checking(reviewer, questions):
    bank.retire(reviewer, questions[1].pk, seen=None)
    added = fresh(api.add_missed(reviewer, questions[1].batch, region_of(questions[1])))
    assert (added.content.text, added.occurrences.get().file) == (MCQS[1][0], "test.pdf")
    assert added.status != "VALID" and added.findings.filter(code="REPAIRED").exists()


def test_an_empty_area_is_refused(reviewer, questions):
    with pytest.raises(UnusableInput, match="Nothing could be read"):
        repair(reviewer, questions[0], "reread", Region(1, (5, 5, 40, 40)))
