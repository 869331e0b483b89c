import json

import numpy as np
import pytest
from django.core.management import CommandError

from papers import api, models
from papers.marking.tables import students_typed
from questionbank import api as bank
from questionbank.base.errors import Refused
from questionbank.models import Asset
from tests.papers.marking import sheets
from tests.papers.results.support import add, csv_of, filled_sheet, group_of, marks, picture, right_answers
from tests.support import parcha


def holds(sitting):
    return [script.hold for script in api.Results(sitting).held]


def test_scans_and_a_sheet_of_written_marks_add_up_by_command(paper, tmp_path):
    one = filled_sheet(paper, "17", "B", right_answers(paper, "B") | {"3": None}).marks_oddly("double", 3, "A", "B")
    back = sheets.jpeg(np.full((400, 300), 250, np.uint8))
    (tmp_path / "scans.pdf").write_bytes(sheets.pdf_of([picture(one), back]))
    (tmp_path / "marks.csv").write_text("roll,name,21\n017,Asha,4.5\n", encoding="utf-8")
    for _ in range(2):
        assert json.loads(parcha("results", "add", paper.pk, tmp_path, "--json")) == {"students": 1, "doubts": 1}
    [student] = json.loads(parcha("results", "show", paper.pk, "--json"))["students"]
    assert student.pop("answers")["3"] is None
    assert student == {"roll": "17", "name": "Asha", "set": "B", "doubts": ["3"], "score": 23.5, "rank": 1}
    assert "In doubt: 3" in parcha("results", "show", paper.pk)


def test_a_group_is_made_by_command_and_named_where_two_sat_the_paper(paper, tmp_path):
    assert json.loads(parcha("results", "show", paper.pk, "--json"))["students"] == []
    (tmp_path / "class.csv").write_text("roll,name,set,21\n1,Asha,A,2\n2,Bilal,,\n", encoding="utf-8")
    for name in ("10 A", "10 B"):
        parcha("results", "group", name, tmp_path / "class.csv")
        parcha("results", "add", paper.pk, tmp_path / "class.csv", "--group", name.lower())
    with pytest.raises(CommandError, match="Name one with --group"):
        parcha("results", "show", paper.pk)
    assert "Absent: 2" in parcha("results", "show", paper.pk, "--group", "10 B")


def test_a_file_that_cannot_be_used_costs_only_itself(paper, tmp_path):
    (tmp_path / "bad.csv").write_text("roll,set,21\n1,A,2\n2,A,9\n", encoding="utf-8")
    (tmp_path / "good.csv").write_text("roll,set,21\n3,A,2\n", encoding="utf-8")
    with pytest.raises(CommandError, match=r"bad.csv, row 3: .*\nThe other files were taken in") as failure:
        parcha("results", "add", paper.pk, tmp_path)
    assert failure.value.returncode == 2 and marks(paper.sittings.get()) == {"3": 2}


def test_the_approved_json_gives_the_bubbles_and_an_earlier_paper_gets_them_when_its_sheet_is_printed(paper, tmp_path):
    bubbles = api.paper_json(paper)["answer_sheet"]["bubbles"]
    assert {(one["field"], one["index"]) for one in bubbles} >= {("question", 20), ("roll", 1), ("set", 1)}
    scan = picture(filled_sheet(paper, "1", "A", {}))
    models.Approval.objects.update(answer_sheet=None)
    assert "answer_sheet" not in api.paper_json(paper)
    assert "no bubble sheet that Parcha reads" in add(api.start_sitting(paper, None, None), scan).failures[0]
    parcha("results", "sheet", paper.pk, "--out", tmp_path / "sheet.pdf")
    assert api.paper_json(paper)["answer_sheet"]["bubbles"] == bubbles
    assert [file.kind for file in paper.approval.files.all()] == ["old_answer_sheet", "json", "answer_sheet"]


def test_a_second_picture_of_a_sheet_counts_once_and_another_sheet_with_its_roll_is_a_doubt(paper, sitting):
    own = filled_sheet(paper, "5", "A", right_answers(paper))
    add(sitting, picture(own), sheets.jpeg(sheets.scanned(own.picture, np.random.default_rng(1))))
    assert (marks(sitting), holds(sitting)) == ({"5": 20}, [])
    add(sitting, picture(filled_sheet(paper, "5", "A", right_answers(paper) | {"1": None})))
    assert (marks(sitting), holds(sitting)) == ({"5": 20}, ["repeated_roll"])
    assert api.results_json(api.Results(sitting))["students"][0]["doubts"] == ["roll"]

    [second] = api.Results(sitting).held
    with api.settling(second, None, seen="repeated_roll") as settling:
        settling.doubt_earlier_roll()
    assert (marks(sitting), holds(sitting)) == ({"5": 19}, ["no_roll", "no_roll"])
    api.undo_decision(api.decisions_in(sitting).last())
    assert (marks(sitting), holds(sitting)) == ({"5": 20}, ["repeated_roll"])
    api.take_back(sitting.uploads.earliest("pk"))
    assert (marks(sitting), holds(sitting)) == ({"5": 19}, [])


def test_a_corrected_sheet_of_marks_is_a_doubt_unless_it_is_said_to_replace(sitting):
    first, second = "roll,set,21,22\n1,A,2,3\n2,A,1,1", "roll,set,21,22\n1,A,4,\n2,A,1,1"
    add(sitting, first)
    add(sitting, second)
    assert (marks(sitting), holds(sitting)) == ({"1": 5, "2": 2}, ["repeated_roll"])
    add(sitting, second, replaces=True)
    assert (marks(sitting), holds(sitting)) == ({"1": 4, "2": 2}, [])
    add(sitting, "roll,set,21\n3,A,1\n3,A,2", replaces=True)
    assert holds(sitting) == ["repeated_roll"]


def test_a_group_knows_its_rolls_and_who_was_absent(paper):
    group = group_of(paper.owner, "X-01 Asha\nX-02 Bilal\nX-03 Chand")
    sitting = api.start_sitting(paper, group, paper.owner)
    work = [("1", "A", {"1": "A"}), ("9", "A", {"1": "A"}), ("2", None, {}), ("3", None, {"1": "A"})]
    add(sitting, *(picture(filled_sheet(paper, *own)) for own in work))
    results = api.Results(sitting)
    assert [(score.work.roll, score.work.name) for score in results.scores] == [("X-01", "Asha")]
    assert holds(sitting) == ["unknown_roll", "empty", "no_set"]
    assert [student.name for student in results.absent] == ["Bilal", "Chand"]
    api.save_group(group, "10 A", students_typed("X-01 Asha R\nX-09 Dia"))
    assert [score.work.name for score in api.Results(sitting).scores] == ["Asha R", "Dia"]


def test_a_doubt_is_cleared_once(paper, sitting):
    add(sitting, csv_of([("1", "A", {"1": "AB"})]))
    script, key = sitting.scripts.get(), right_answers(paper)["1"]
    api.clear_answer(script, None, "1", key)
    with pytest.raises(Refused, match="cleared already"):
        api.clear_answer(script, None, "1", "")
    assert marks(sitting) == {"1": 1}
    assert api.undo_decision(api.decisions_in(sitting).last()) == api.doubt_ids(api.Results(sitting))[0]


def test_deleting_a_group_deletes_its_results_and_the_pictures_of_its_sheets(paper, django_capture_on_commit_callbacks):
    group, before = group_of(paper.owner), set(Asset.objects.values_list("pk", flat=True))
    sitting = api.start_sitting(paper, group, paper.owner)
    add(sitting, picture(filled_sheet(paper, "1", "A", {"1": "A"})))
    stored = sitting.scripts.get().picture_id
    with django_capture_on_commit_callbacks(execute=True):
        api.delete_group(group)
    assert not models.Script.objects.exists() and not models.Measurement.objects.exists()
    assert set(Asset.objects.values_list("pk", flat=True)) == before and not bank.is_whole(stored)
