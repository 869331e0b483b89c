import json
from dataclasses import replace

import pytest
from django.core.management import CommandError

from questionbank import api as bank
from questionbank.content.draft import Content, Format
from questionbank.models import Connections, Question
from review import api, repairs
from review.auditing import answers
from review.auditing.contract import Contract, labels_for
from review.auditing.residue import residue_in, without_residue
from review.models import Answer
from tests import audits
from tests.audits import READING, RIGHT, item, standing
from tests.services import Reply, completion, service
from tests.support import parcha, run_jobs, store, written

pytestmark = pytest.mark.django_db


def test_the_contract_is_fixed_and_chooses_the_questions():
    audit = audits.new_audit(count=3, sections=["A"], left_out=["A-3"])
    assert [s.item.label for s in api.standings(audit)] == ["A-1", "A-2"]
    assert api.blockers(audit, api.standings(audit))[0] == "The contract says 3 questions, and the upload has 2."
    with pytest.raises(bank.Refused, match="fixed"):
        api.start_audit(None, audit.batch, Contract(2))


def test_every_question_has_a_name_of_its_own():
    places = [("A", "1", "7", 0), ("A", "2", "7", 0), ("A", "2", "7", 1), ("A", "2", "7", 0), ("", "", "", 0)]
    assert labels_for(places) == ["A-1-7", "A-2-7", "A-2-7-OR", "A-2-7.2", "#5"]


@pytest.mark.parametrize(
    ("second", "doubts", "is_locked"),
    [
        ({"values": "june = 9.0; MAY = 4"}, [], True),
        ({"values": "May: 9\nJune: 4"}, [], False),
        ({"values": "May: -4\nJune: 9"}, [], False),
        ({"source_match": "source_defect"}, [], False),
        ({}, ["faint"], False),
    ],
)
def test_readings_that_differ_or_doubt_go_to_an_adjudicator(reviewer, other_reviewer, second, doubts, is_locked):
    audit = audits.new_audit()
    [exhibit] = standing(audit, "A-1").exhibits  # the explanation's sketch is none
    api.record_reading(reviewer, exhibit, READING)
    api.record_reading(other_reviewer, exhibit, READING | second, doubts)
    assert (exhibit.width, exhibit.height, exhibit.needs_adjudicator) == (60, 40, not is_locked)
    assert standing(audit, "A-1").wants_solver == is_locked
    if not is_locked:
        api.adjudicate_exhibit(reviewer, exhibit, READING, "Zoomed in.")
        assert standing(audit, "A-1").wants_solver


def test_a_question_with_an_unlocked_exhibit_is_in_no_round(reviewer):
    round = api.start_round(audits.new_audit(), reviewer)
    assert [answer.item.label for answer in round.answers.all()] == ["A-2", "A-3", "B-4"]


def test_the_key_is_revealed_only_when_both_rounds_are_locked(client, reviewer, other_reviewer):
    audit = audits.new_audit()
    address = f"/review/audits/{audit.batch_id}/questions/{item(audit, 'A-2').pk}/"
    client.force_login(other_reviewer)
    first = audits.solve(audit, reviewer)
    api.abandon_round(api.start_round(audit, other_reviewer))
    assert "SECRET" not in client.get(address).text and "Worked out" not in client.get(address).text
    with pytest.raises(bank.Refused, match="locked first"):
        api.settle(reviewer, item(audit, "A-2"), seen=None, final_answer="C", proof="Eight.")
    with pytest.raises(bank.Refused, match="over"):
        api.save_answer(first.answers.first(), "A", "Changed my mind.")
    audits.solve(audit, other_reviewer)
    assert "SECRET" in client.get(address).text
    assert [round["state"] for round in api.edition_of(audit.batch).rounds] == ["locked", "abandoned", "locked"]


def test_an_altered_round_is_found_by_its_hash(reviewer):
    audits.solve(audits.new_audit(), reviewer)
    assert not list(api.integrity_problems())
    Answer.objects.update(text="D")
    assert "no longer matches" in next(api.integrity_problems())


def test_agreement_with_the_key_settles_it_but_not_its_explanation(reviewer, other_reviewer):
    audit = audits.solved(reviewer, other_reviewer)
    assert [s.step for s in api.standings(audit)] == ["explanation", "settle", "", "settle"]
    assert [q.is_audited for q in audit.batch.questions.order_by("pk")] == [False, False, True, False]
    assert "May: 4" in standing(audit, "A-1").result.exhibit_values


def test_a_wrong_key_holds_the_question_until_it_is_mended(reviewer, other_reviewer):
    audit = audits.solved(reviewer, other_reviewer)
    wrong = item(audit, "A-2")
    api.settle(reviewer, wrong, seen=None, final_answer="(c)", proof="Two cubed is 8.", explanation="wrong")
    defect, question = wrong.defects.get(), Question.objects.get(pk=wrong.question_id)
    assert defect.evidence == "The key says B; the answer is C. Two cubed is 8." and question.status == "FLAGGED"
    with pytest.raises(bank.Refused, match="audit blocks"):
        bank.accept(reviewer, question.pk, seen=None)
    for change, why in (
        ({"key": "A"}, "settled answer is C"),
        ({"key": "C", "text": "Other words?"}, "only the answer"),
    ):
        with pytest.raises(bank.Refused, match=why):
            api.repair_defect(reviewer, defect, seen=None, content=replace(question.content, **change), note="x")
    assert question.versions.count() == 1

    api.repair_defect(reviewer, defect, seen=None, content=api.proposed_repair(defect), note="By the proof.")
    assert "answer-key.csv" in defect.outputs and standing(audit, "A-2").step == "repair"  # the explanation is next
    second = wrong.defects.get(type="EXPLANATION")
    rewritten = replace(api.proposed_repair(second), answer_text="2 × 2 × 2 = 8.")
    api.repair_defect(reviewer, second, seen=None, content=rewritten, note="Rewritten.")
    question, result = Question.objects.get(pk=question.pk), standing(audit, "A-2").result
    assert (question.status, question.content.key, question.is_audited) == ("VALID", "C", True)
    assert (result.supplied_key, result.key_status, result.explanation) == ("B", "corrected", "rewritten")


def test_a_later_change_voids_the_result(reviewer, other_reviewer):
    audit = audits.solved(reviewer, other_reviewer)
    question = item(audit, "A-3").question
    bank.revise_question(reviewer, question.pk, seen=None, content=replace(question.content, accepted=["2"]))
    assert standing(audit, "A-3").step == "settle" and not Question.objects.get(pk=question.pk).is_audited
    bank.revise_question(reviewer, question.pk, seen=None, content=replace(question.content, text="One jar of six?"))
    assert [answer.item.label for answer in api.start_round(audit, reviewer).answers.all()] == ["A-3"]


def test_the_report_says_when_one_person_did_both(reviewer):
    said = " ".join(api.method(api.standings(audits.solved(reviewer, reviewer))))
    assert "two rounds were by one solver, and were not independent" in said and "both readings" in said


def test_a_redrawn_figure_is_marked_and_must_be_locked_again(reviewer, other_reviewer):
    audit = audits.solved(reviewer, other_reviewer)
    defect = api.open_defect(reviewer, item(audit, "A-3"), "SOURCE_EXHIBIT_OMISSION", "The page has no jars.")
    drawn = repairs.with_figure(api.proposed_repair(defect), audits.picture("green"))
    api.repair_defect(reviewer, defect, seen=None, content=drawn, note="From the second edition.")
    assert standing(audit, "A-3").step == "exhibits"
    audits.lock_exhibits(audit, reviewer, other_reviewer)
    assert standing(audit, "A-3").exhibits[0].locked["source_match"] == "reconstructed"


def test_a_contract_that_keeps_the_sources_flaws_allows_only_blocking(reviewer):
    audit = audits.new_audit(flaws="keep")
    defect = api.open_defect(reviewer, item(audit, "A-1"), "SOURCE_RENDERING", "A bar is lost.")
    with pytest.raises(bank.Refused, match="keeps the source"):
        api.repair_defect(reviewer, defect, seen=None, content=Content("Something else?"), note="Mended.")
    api.close_defect(reviewer, defect, "blocked", "Nothing shows the bar.")
    assert standing(audit, "A-1").step == "" and item(audit, "A-1").question.status == "FLAGGED"
    api.close_defect(reviewer, defect, "withdrawn", "It was the printer.")
    assert item(audit, "A-1").question.status == "VALID"


def test_a_translation_is_linked_to_its_original(reviewer):
    [original], translated = store(written("شہد کیسے بنتا ہے؟ بیان کریں۔")), item(audits.new_audit(), "B-4")
    defect = api.open_defect(reviewer, translated, "TRANSLATION", "The original does not name nectar.")
    mended = {"seen": None, "content": replace(translated.version.content, text="How is honey made?"), "note": "Done."}
    with pytest.raises(bank.Refused, match="translates"):
        api.repair_defect(reviewer, defect, **mended)
    api.repair_defect(reviewer, defect, original=original.pk, **mended)
    assert api.original_of(translated) == original


def test_a_model_solves_blind_and_goes_on_after_a_failure(reviewer):
    audit = audits.new_audit()
    audits.lock_exhibits(audit, reviewer, reviewer)
    audits.solve(audit, reviewer)
    good = completion({"reasoning": "By eye.", "answer": "June"})
    with service(good, Reply({}, 401), completion("no JSON"), good) as server:
        Connections.objects.create(pk=1, model_url=server.url, model_name="small")
        for _ in range(2):
            round = api.start_model_round(reviewer, audit)
            run_jobs()
    sent = json.dumps([request.json for request in server.requests])
    assert "June: 9" in sent and not any(secret in sent for secret in ("SECRET", "textbf", "Worked out", "1/2"))
    assert [answer.text for answer in round.answers.all()][:2] == ["B", "no usable answer"]
    assert [answer["by"] for answer in standing(audit, "A-1").result.answers] == ["person", "model"]


def test_a_round_with_no_usable_answer_fails_and_can_be_run_again(reviewer):
    audit = audits.new_audit()
    with service(completion("I would rather not.")) as server:
        Connections.objects.create(pk=1, model_url=server.url, model_name="small")
        for _ in range(3):
            api.start_model_round(reviewer, audit)
            run_jobs()
    assert [round.state for round in audit.rounds.all()] == ["failed"] * 3
    assert api.method(api.standings(audit)) == ["No question was solved blind."]


def test_a_match_is_solved_without_its_pairing():
    pairs = [("Queen", "Lays"), ("Drone", "Mates"), ("Worker", "Forages")]
    content, other = (
        Content("Match.", pairs=p, format=Format.MATCH)
        for p in (pairs, [*pairs[:1], ("Drone", "Forages"), ("Worker", "Mates")])
    )
    assert answers.blinded(content) == answers.blinded(other)
    key = answers.key_of(content)
    assert answers.is_key(content, "; ".join(key.upper().split(", ")[::-1])) and not answers.is_key(other, key)


def test_residue_is_stripped_and_questions_about_the_web_are_not_residue():
    assert without_residue("What is wax? Mark for review\nShow answer\nSay why.") == "What is wax?\nSay why."
    assert not any(map(residue_in, ["www.example.org", "Is www.example.org a domain name?", "Show answers in cm."]))


def test_a_whole_audit_by_command(reviewer, other_reviewer, tmp_path):
    batch = audits.new_batch().pk

    def audit(action, *words):
        return json.loads(parcha("audit", action, batch, *words, "--json"))

    with pytest.raises(CommandError, match="--count"):
        audit("start")
    exhibit = audit("start", "--count", 4, "--formats", "html")["questions"][0]["exhibits"][0]["id"]
    audit("read", exhibit, "--as", reviewer, "--values", "May: 4")
    audit("read", exhibit, "--as", other_reviewer, "--values", "May: 5")
    audit("adjudicate", exhibit, "--as", reviewer, "--values", "May: 4", "--note", "By the grid.")
    for person in (reviewer, other_reviewer):
        audit("solve", "--as", person, "--out", tmp_path / str(person))
        path = tmp_path / str(person) / "round.json"
        assert "SECRET" not in path.read_text("utf-8") and len(list(path.parent.glob("images/*"))) == 1
        rows = [row | {"answer": RIGHT[row["id"]], "reasoning": "So."} for row in json.loads(path.read_bytes())]
        path.write_text(json.dumps(rows), "utf-16")
        audit("hand-in", "--as", person, path)
    for label in ("A-1", "A-2", "B-4"):
        verdicts = ("--explanation", "verified", "--model-answer", "right", "--proof", "So.")
        state = audit("settle", label, "--as", reviewer, "--final-answer", RIGHT[label], *verdicts)
    defect = state["questions"][1]["defects"][0]["id"]
    assert audit("repair", defect, "--as", reviewer, "--note", "By the proof.")["blockers"] == []
    sha256 = json.loads(parcha("release", "build", batch, "--out", tmp_path / "out", "--json"))["content_sha256"]
    for kind in ("pixels", "answers", "rights", "independent"):
        parcha(
            "release", "sign", batch, kind, "--sha256", sha256, "--as", other_reviewer if kind[0] == "i" else reviewer
        )
    assert "Signed off" in parcha("release", "build", batch, "--out", tmp_path / "out")
    assert not (tmp_path / "out" / "questions.md").exists()
