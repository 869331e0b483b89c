import io
from datetime import timedelta

import pymupdf
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from papers import api, models
from papers.blueprints.model import Slot
from tests.forms import filled
from tests.papers.marking.students import wrong_letter
from tests.papers.results.support import add, approved_paper, csv_of, group_of, marks, right_answers
from tests.papers.support import LONG, blueprint
from tests.support import as_, run_jobs


def url(name, *args):
    return reverse(f"papers:{name}", args=args)


def type_in(sitting, roll, label, value, seen="", user=None):
    fields = {"roll": roll, "label": label, "value": value, "seen": seen}
    return as_(user or sitting.paper.owner).post(url("type_mark", sitting.pk), fields).json()


def test_a_group_is_made_from_typing_and_a_sheet_and_a_stale_form_changes_nothing(teacher):
    client, file = as_(teacher), SimpleUploadedFile("class.csv", b"Roll No,Name\n2,Bilal\n10 A/3,=Chand")
    client.post(url("new_group"), {"name": "10 A", "students": "1-2", "file": file, "teachers": teacher.pk})
    group = teacher.student_groups.get()
    listed = [("1", ""), ("2", "Bilal"), ("10 A/3", "=Chand")]
    assert [(one.roll, one.name) for one in api.students_of(group)] == listed
    shown = client.get(url("group", group.pk))
    client.post(url("group", group.pk), filled(shown, name="10 B"))
    stale = client.post(url("group", group.pk), filled(shown, students="7 Zed"))
    assert stale.status_code == 409 and "7 Zed" in stale.text
    sheet = load_workbook(io.BytesIO(client.get(url("export_group", group.pk)).content))["Students"]
    assert [(roll, name or "") for roll, name in sheet.values][1:] == listed and sheet["B4"].data_type == "s"
    twice = client.post(url("new_group"), {"name": "X", "students": "1 Asha\n01 Ravi", "teachers": teacher.pk})
    assert "Asha and Ravi both have the roll number" in twice.text


def test_results_are_for_the_teachers_of_the_group_once_the_paper_has_been_sat(paper, teacher, other_teacher):
    group = group_of(paper.owner)
    group.teachers.add(teacher)
    paper.shared_with.add(other_teacher)
    sitting = api.start_sitting(paper, group, paper.owner)

    def seen_by():
        return [user for user in (teacher, other_teacher) if api.sittings_visible_to(user).exists()]

    assert seen_by() == []
    add(sitting, csv_of([("1", "A", {"1": "A"})]))
    assert seen_by() == [teacher]
    question = api.key_for(paper).sets["A"].questions["1"]
    assert (
        as_(teacher)
        .post(url("result_question", sitting.pk, question.id), {"drop": "", "seen": question.key})
        .status_code
        == 403
    )
    models.Paper.objects.update(exam_date=timezone.localdate() + timedelta(days=1))
    assert seen_by() == []
    api.hand_over_groups(paper.owner, other_teacher)
    assert seen_by() == [other_teacher]


def test_the_template_comes_back_filled_in_and_the_upload_is_not_kept(paper):
    sitting, client = api.start_sitting(paper, group_of(paper.owner), paper.owner), as_(paper.owner)
    book, out = (
        load_workbook(io.BytesIO(client.get(url("results_file", sitting.pk, "template.xlsx")).content)),
        io.BytesIO(),
    )
    column = [cell.value for cell in book.active[1]].index("21 (5)") + 1
    book.active["C2"], book.active.cell(2, column).value = "A", 3.5
    book.save(out)
    files = [SimpleUploadedFile("marks.xlsx", out.getvalue()), SimpleUploadedFile("notes.txt", b"Hello")]
    client.post(url("add_work", sitting.pk), {"work": files})
    run_jobs()
    page = client.get(url("results", sitting.pk)).text
    assert marks(sitting) == {"1": 3.5} and "Absent (2)" in page and "notes.txt has no column headed" in page
    assert not models.WaitingFile.objects.exists()


def test_the_grid_knows_sets_and_maxima_and_does_not_overwrite_a_colleague(sitting):
    assert type_in(sitting, "7", "21", "3")["error"] == "Type this student’s set first."
    type_in(sitting, "7", "set", "a")
    assert "from 0 to 5" in type_in(sitting, "7", "21", "6")["error"]
    assert type_in(sitting, "7", "21", "2½")["total"] == "2.5"
    assert type_in(sitting, "7", "21", "4")["now"] == "2.5"
    assert "needs a set" in type_in(sitting, "7", "set", "", seen="A")["error"] and marks(sitting) == {"7": 2.5}
    type_in(sitting, "7", "21", "", seen="2.5")
    type_in(sitting, "7", "set", "", seen="A")
    assert marks(sitting) == {}


def test_a_typed_answer_wins_over_a_sheet_and_clears_its_doubt(paper, sitting):
    right = right_answers(paper)
    add(sitting, csv_of([("1", "A", {"1": "AB", "2": right["2"], "3": right["3"]})]))
    type_in(sitting, "1", "1", right["1"])
    type_in(sitting, "1", "2", "", seen=right["2"])
    assert (marks(sitting), api.Results(sitting).doubt_count) == ({"1": 2}, 0)


def test_each_kind_of_held_row_is_settled_at_the_desk_and_only_once(paper):
    sitting, client = api.start_sitting(paper, group_of(paper.owner), paper.owner), as_(paper.owner)
    add(sitting, "roll,set,21\n1,A,1\n1,A,2\n8,A,3\n9,A,4\n3,,5\n77,A,0")
    presses = [("replace", ""), ("roll", "2"), ("add", ""), ("set:B", ""), ("leave", "")]
    for action, roll in presses:
        form = filled(client.get(url("doubts", sitting.pk)), do=action, roll=roll)
        assert [client.post(url("doubts", sitting.pk), form).status_code for _ in range(2)] == [200, 409]
    assert marks(sitting) == {"1": 2, "2": 3, "9": 4, "3": 5}
    assert "Nothing is in doubt" in client.get(url("doubts", sitting.pk)).text


def test_a_slip_names_wrong_answers_and_weak_chapters_and_a_worksheet_follows_them(paper, sitting):
    questions = api.key_for(paper).sets["A"].questions
    chapter = questions["1"].chapter
    wrong = {label: wrong_letter(own) for label, own in questions.items() if own.has_options and own.chapter == chapter}
    add(sitting, csv_of([("1", "A", right_answers(paper) | wrong), ("2", "A", right_answers(paper))]))
    client = as_(paper.owner)
    slips = client.get(url("results_file", sitting.pk, "slips.pdf")).content
    words = " ".join(pymupdf.open(stream=slips)[0].get_text().split())
    assert f"1: {wrong['1']}, not {questions['1'].key}" in words and words.count(f"Revise: {chapter} (0 of") == 1
    assert "No marks were lost" in client.post(url("worksheet", sitting.pk), {"roll": "2"}, follow=True).text
    client.post(url("worksheet", sitting.pk), {"roll": "1"})
    run_jobs()
    worksheet = paper.owner.papers.exclude(pk=paper.pk).get().revision.content
    assert worksheet.blueprint.is_worksheet and {item.candidate.chapter for item in worksheet.items()} == {chapter}


def test_progress_follows_each_student_over_a_groups_papers(paper):
    group, second = group_of(paper.owner), approved_paper(paper.owner, blueprint(Slot(LONG, 5, 2, 2)), sets=1)
    first, last = (api.start_sitting(one, group, paper.owner) for one in (paper, second))
    add(first, "roll,set,21\n1,A,3\n2,A,0")
    add(last, "roll,1\n1,4\n3,5")
    progress = api.progress_over(api.run_of(last, paper.owner))
    assert {roll: one.percents for roll, one in progress.students.items()} == {
        "1": [10, 40],
        "2": [0, None],
        "3": [None, 50],
    }
    client = as_(paper.owner)
    assert "45%" in client.get(url("progress", last.pk)).text
    assert "40%, rank 2" in client.get(url("student", last.pk), {"roll": "01"}).text
