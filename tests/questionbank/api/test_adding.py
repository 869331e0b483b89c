import json
import subprocess
from dataclasses import replace

import pytest
from django.db import transaction
from django.utils import timezone

from questionbank import api
from questionbank.api.browsing.full_text import search
from questionbank.api.checks.findings import revalidate
from questionbank.api.questions import adding
from questionbank.api.questions.changes import recording
from questionbank.content.draft import Figure, Finding, Origin
from questionbank.models import Batch, Link, Question
from tests.installation import Installation
from tests.support import mcq, parcha, store, written

pytestmark = pytest.mark.django_db
STEM = "Which bee lays all the eggs of a hive?"
BEES = ("Queen", "Worker", "Drone", "Scout")


def open_codes(question):
    return [f.code for f in question.findings.filter(dismissed=False).exclude(level="info")]


def edit(question, **changes):
    with recording(None, "edited") as change:
        row = change.take(question.pk)
        change.write_version(row, replace(row.content, **changes))
        revalidate(row)
    return Question.objects.get(pk=question.pk)


def found(text):
    return list(search(Question.objects.order_by("pk"), text))


@pytest.mark.parametrize("chunk", [1, 200])
def test_a_copy_in_the_same_file_is_rejected_and_names_the_first(monkeypatch, chunk):
    monkeypatch.setattr(adding, "CHUNK", chunk)
    first, second = store(mcq(STEM, BEES), mcq(STEM, BEES[::-1], key="D"))
    assert (first.status, second.rejection_reason) == ("VALID", "DUPLICATE_QUESTION")
    note = second.findings.get(code="DUPLICATE_QUESTION")
    assert note.other == first and f"question {first.pk}" in note.message and "100%" in note.message


def test_duplicates_are_sought_across_subjects_but_not_across_exams():
    store(mcq(STEM, BEES))
    assert store(mcq(STEM, BEES), subject="Insects")[0].status == "REJECTED"
    assert store(mcq(STEM, BEES), exam="SPSC")[0].status == "VALID"


def test_rejected_retired_and_rolled_back_questions_block_nothing():
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        store(written("Why do bees swarm in spring?"))
        store(written("How is beeswax made?"))
        raise ZeroDivisionError
    _, kept = store(mcq(STEM, BEES, key=None), mcq(STEM, BEES))
    assert kept.status == "VALID" and store(mcq(STEM, BEES))[0].status == "REJECTED"
    Question.objects.filter(pk=kept.pk).update(status="RETIRED")
    assert store(mcq(STEM, BEES))[0].status == "VALID"


@pytest.mark.parametrize("chunk", [1, 200])
def test_a_key_conflict_sends_both_to_review_until_it_is_put_right(monkeypatch, chunk):
    monkeypatch.setattr(adding, "CHUNK", chunk)
    first, second = store(mcq(STEM, BEES), mcq(STEM, BEES, key="B"))
    assert [(q.status, open_codes(q)) for q in (first, second)] == [("FLAGGED", ["KEY_CONFLICT"])] * 2
    assert edit(second, key="A").rejection_reason == "DUPLICATE_QUESTION"
    first.refresh_from_db()
    assert first.status == "VALID"


def test_a_private_question_shows_in_no_note_of_anyone_else(teacher, other_teacher):
    store(mcq(STEM, BEES), actor=teacher, private=True)
    scope = api.make_scope("PPSC", "Beekeeping")
    seen = [next(api.check_drafts([mcq(STEM, BEES)], scope, viewer=user)).status for user in (teacher, other_teacher)]
    assert seen == ["REJECTED", "VALID"]
    [public] = store(mcq(STEM, BEES), actor=other_teacher)
    [secret] = store(mcq(STEM, BEES, key="B"), actor=other_teacher, private=True)
    public.refresh_from_db()
    assert (public.status, open_codes(secret)) == ("VALID", ["KEY_CONFLICT"])


def test_an_interrupted_import_is_finished_by_running_it_again(monkeypatch):
    monkeypatch.setattr(adding, "CHUNK", 2)
    scope = api.make_scope("PPSC", "Beekeeping")
    batch = Batch.objects.create(title="bees", exam=scope.exam, subject=scope.subject)
    drafts = [written(f"How much honey do {count} hives give?") for count in range(5)]
    with pytest.raises(ZeroDivisionError):
        api.store_drafts(drafts, scope, batch=batch, progress=lambda done, total: 1 / 0)
    assert Question.objects.count() == 2
    ids = api.store_drafts(drafts, scope, batch=batch)
    assert ids == list(Question.objects.filter(status="VALID").order_by("pk").values_list("pk", flat=True))
    assert len(ids) == 5


def test_alternatives_and_shared_passages_are_linked():
    drafts = [written(text) for text in ("Draw a worker bee.", "Draw a worker bee.", "Explain swarming in May.")]
    drafts[1].for_visually_impaired, drafts[2].origin = True, Origin(alternative=1)
    for text in ("Who keeps the hive?", "Where does the story happen?"):
        drafts.append(written(text))
        drafts[-1].content.passage = "Meena keeps a hive in Kullu."
    ids = [question.pk for question in store(*drafts) if question.status == "VALID"]
    expected = {("vi", ids[0], ids[1]), ("or", ids[0], ids[2]), ("passage", ids[3], ids[4])}
    assert set(Link.objects.values_list("kind", "first", "second")) == expected


def test_a_nul_or_a_lost_picture_is_stored_and_flagged():
    lost = written("Label the parts of this bee.")
    lost.content.figures = [Figure("a" * 64)]
    assert [open_codes(q) for q in store(written("What is \0 honey?"), lost)] == [["QUALITY_ISSUE"], ["FIGURE_MISSING"]]


def test_a_dated_answer_gets_its_date():
    assert store(written("Who is the current Governor of Ohio?"))[0].as_of == timezone.localdate()


def test_validating_again_keeps_doubts_dismissals_and_peoples_tags():
    doubt = Finding("SMUDGED", "The page is smudged.")
    [question] = store(mcq(STEM, BEES, key=None, confidence=0.5, findings=[doubt], difficulty="hard"))
    question.findings.filter(code="LOW_CONFIDENCE").update(dismissed=True)
    question = edit(question, key="A")
    assert (question.status, open_codes(question), question.difficulty) == ("FLAGGED", ["SMUDGED"], "hard")


def test_search_and_duplicates_follow_an_edit():
    [question] = store(written("Why do bees swarm in spring?"))
    edit(question, text="How is royal jelly made?")
    assert (found("swarm"), found("jelly")) == ([], [question])
    again = store(written("Why do bees swarm in spring?"), written("How is royal jelly made?"))
    assert [q.status for q in again] == ["VALID", "REJECTED"]


def test_search_reads_any_script_and_takes_no_syntax():
    english, hindi, urdu = store(
        mcq("Solve the quadratic equation.", BEES), written("किताब में क्या लिखा है?"), written("کِتاب میں ۱۲ صفحے ہیں")
    )
    assert found("equations QUADRA") == found("drone") == found(f"#{english.pk}") == [english]
    assert (found("किताब"), found("कुतुब"), found("كتاب 12")) == ([hindi], [], [urdu])
    assert found('"solve* (the) & \\ \0') == [english]
    assert found("solve honey") == found("'") == []


def test_validate_answers_for_each_row_and_stores_nothing(tmp_path):
    row = {"id": "b1", "text": STEM, "options": list(BEES), "correct_answer": "A"}
    (path := tmp_path / "bees.jsonl").write_text(f"{json.dumps(row)}\n7\n{json.dumps(row)}", encoding="utf-8")
    lines = parcha("validate", path, "--exam", "PPSC", "--subject", "Beekeeping", "--json").splitlines()
    results = [json.loads(line)["validation_result"] for line in lines]
    assert [result["rejection_reason"] for result in results] == [None, "MALFORMED_INPUT", None]
    assert results[0]["validated_question"]["question_text"] == STEM and not Question.objects.exists()


def test_two_imports_at_once_store_each_question_as_valid_only_once(tmp_path):
    site = Installation(tmp_path)
    rows = [{"text": f"How much honey do {count} hives give?", "marks": 2} for count in range(300)]
    paths = [site.write_rows("up.jsonl", rows), site.write_rows("down.jsonl", rows[::-1])]
    scope = ("--exam", "PPSC", "--subject", "Beekeeping", "--json")
    running = [site.start("import", path, *scope, stdout=subprocess.PIPE) for path in paths]
    counts = [json.loads(process.communicate(timeout=300)[0]) for process in running]
    assert [sum(count[status] for count in counts) for status in ("valid", "rejected")] == [300, 300]


@pytest.mark.parametrize("meanwhile", ["stored", "brought back"])
def test_a_copy_that_comes_in_while_an_import_waits_for_the_lock_is_still_caught(monkeypatch, meanwhile):
    if meanwhile == "brought back":
        [retired] = store(mcq(STEM, BEES))
        api.retire(None, retired.pk, seen=None)

    def someone_else_first(exam_ids):
        monkeypatch.undo()
        store(mcq(STEM, BEES)) if meanwhile == "stored" else api.bring_back(None, retired.pk, seen=None)

    monkeypatch.setattr(adding, "lock_exams", someone_else_first)
    assert store(mcq(STEM, BEES))[0].rejection_reason == "DUPLICATE_QUESTION"
