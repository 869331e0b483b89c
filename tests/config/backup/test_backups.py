"""Backups, checks and upgrades, on real installations."""

import json
import os
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing
from datetime import timedelta

import pytest
from django.utils import timezone

from config.backup import schedule, store
from questionbank import api
from questionbank.models import Job, School, User
from tests.installation import PASSWORD, Installation
from tests.papers_in_pdf import maths_paper

SCOPE = ("--exam", "CBSE", "--class", 10, "--subject", "Mathematics")
WORK = """
from questionbank import api
from questionbank.models import Connections, Question, User
Connections.objects.create(pk=1, model_key="sk-very-secret")
api.set_answer(User.objects.get(), Question.objects.get(status="REJECTED").pk, seen=None, key="A")
"""
RESULTS = """
from papers import api, models
from papers.marking.tables import Listed
paper, group = models.Paper.objects.get(), api.save_group(None, "10 A", [Listed("1", "Asha"), Listed("2", "")])
sitting = api.start_sitting(paper, group, None)
intake = api.Intake(api.new_upload(sitting, None, ["sheets"], False))
intake.take("sheets.pdf", api.bubble_sheets(paper, group))
intake.take("answers.csv", b"roll,1,2\\n1,A,AB")
intake.finish()
api.clear_answer(sitting.scripts.get(hold=""), None, "2", "")
api.type_mark(sitting, api.key_for(paper), None, "2", "1", "B")
"""
JOBS = """
from config.backup import schedule, store
from questionbank import api
from questionbank.models import Job, School
"""
BLUEPRINT = {
    "schema_version": "1.0",
    "exam_metadata": {"board": "CBSE", "class": 10, "subject": "Mathematics", "exam_type": "Quiz", "total_marks": 2},
    "syllabus_scope": {"chapters_included": ["Real Numbers"], "topics": {"Real Numbers": ["ALL_TOPICS"]}},
    "sections": [
        {"section_id": "A", "title": "Quiz", "question_format": "MCQ", "marks_per_question": 1}
        | {"questions_provided": 2, "questions_attempt": 2}
    ],
}


def contents(path):
    with zipfile.ZipFile(path) as archive:
        names = set(archive.namelist()) - {"manifest.json", "data/questionbank.school.jsonl"}  # they hold its time
        read = {name: archive.read(name) for name in names}
    return {n: [json.loads(line) for line in d.splitlines()] if n.startswith("data/") else d for n, d in read.items()}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """On SQLite, so that restoring it under the PostgreSQL tests is also the move from one to the other."""
    parcha = Installation(tmp_path_factory.mktemp("original"), DATABASE_URL="")
    parcha.add_users(head="teacher reviewer admin")
    (parcha.folder / "paper.pdf").write_bytes(maths_paper().bytes())
    parcha.run("import", "paper.pdf", *SCOPE)
    parcha.python(WORK)
    paper = parcha.json("paper", "new", parcha.write_rows("quiz.json", [BLUEPRINT]), "--bank-only")
    parcha.run("paper", "approve", paper["id"], "--out", "out")
    parcha.python(RESULTS)
    parcha.run("backup", "backup.zip")
    return parcha


def test_back_up_wipe_restore_and_everything_is_the_same(original, tmp_path):
    backup, copy = original.folder / "backup.zip", Installation(tmp_path)
    copy.run("restore", backup)
    copy.run("backup", "again.zip")
    before = contents(backup)
    assert before == contents(tmp_path / "again.zip") and len(before["data/questionbank.question.jsonl"]) == 10
    assert [len(before[f"data/papers.{name}.jsonl"]) for name in ("student", "script", "typedmark")] == [2, 3, 1]
    assert "very-secret" not in repr(before)
    assert copy.json("verify")["valid"]
    repeat = {"question_text": "The HCF of 84 and 120 is", "options": [6, 12, 24, 840], "correct_answer": "B"}
    assert copy.json("import", copy.write_rows("more.jsonl", [repeat]), *SCOPE)["rejected"] == 1
    assert "in use" in copy.run("restore", backup, code=2)


def test_a_damaged_backup_is_refused(original, tmp_path):
    (tmp_path / "cut.zip").write_bytes((original.folder / "backup.zip").read_bytes()[:-200])
    assert "damaged" in Installation(tmp_path).run("restore", "cut.zip", code=2)


def test_verify_names_an_altered_file_and_an_altered_question(original, tmp_path):
    copy = Installation(tmp_path, DATABASE_URL="")
    copy.run("restore", original.folder / "backup.zip")
    altered = next(path for path in (copy.home / "files").rglob("*") if path.is_file())
    altered.write_bytes(b"something else")
    with closing(sqlite3.connect(copy.home / "parcha.sqlite3")) as database, database:
        database.execute("UPDATE questionbank_questionversion SET data = replace(data, '840', '841')")
    process = copy.start("verify", stdout=-1, stderr=-1)
    said = process.communicate()[0]
    assert process.returncode == 1 and altered.name in said and "no longer matches its hash" in said


def test_an_upgrade_copies_the_data_first_and_an_older_program_refuses_newer_data(tmp_path):
    parcha = Installation(tmp_path, DATABASE_URL="")
    parcha.add_users(head="admin")
    parcha.run("migrate", "sessions", "zero")
    parcha.run("verify")
    [copy] = parcha.home.glob("before-upgrade-*.sqlite3")
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT username FROM questionbank_user").fetchall() == [("head",)]
    with closing(sqlite3.connect(parcha.home / "parcha.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('papers', '9999', '2030-01-01')")
    assert "newer Parcha" in parcha.run("verify", code=2)


def test_a_scheduled_backup_starts_once_when_due_and_is_then_called_overdue(client, admin):
    School.objects.update(backup_every_hours=24, last_backup_at=timezone.now() - timedelta(hours=23))
    schedule.start_if_due()
    assert not Job.objects.exists()
    School.objects.update(last_backup_at=timezone.now() - timedelta(hours=26))
    schedule.start_if_due()
    schedule.start_if_due()
    client.force_login(admin)
    assert Job.objects.count() == 1 and "backup is overdue" in client.get("/").text


def test_a_new_installation_is_backed_up_daily_from_its_first_account_on(db, client, tmp_path):
    schedule.start_if_due()
    url = f"/setup/{api.setup_token()}/"
    form = {"school": "Model School", "username": "head", "password1": PASSWORD, "password2": PASSWORD}
    assert "Is its disk in?" in client.post(url, form | {"backup_folder": tmp_path / "unplugged" / "backups"}).text
    assert "overdue" not in client.post(url, form | {"backup_folder": tmp_path / "disk"}, follow=True).text
    schedule.start_if_due()
    assert not Job.objects.exists()
    User.objects.update(date_joined=timezone.now() - timedelta(hours=24))
    schedule.start_if_due()
    assert Job.objects.get().kind == "backup" and api.school().backup_folder == str(tmp_path / "disk")


def test_a_restored_copy_resumes_no_job_and_keeps_out_of_the_originals_backups(tmp_path):
    first, copy, disk = Installation(tmp_path / "first"), Installation(tmp_path / "copy"), tmp_path / "disk"
    first.python(
        f"{JOBS}School.objects.update(backup_folder={os.fspath(disk)!r}); api.run_job(schedule.start(None).pk)"
    )
    [backup] = disk.iterdir()
    copy.run("restore", backup)
    said = copy.python(f"{JOBS}print(Job.objects.get().state, store.folder(api.school()))")
    assert said.strip() == f"cancelled {copy.home / 'backups'}"


def test_a_backup_mends_a_file_from_an_earlier_one_and_else_keeps_the_rest(tmp_path):
    source = """
import time
from django.core.files.storage import default_storage
from config import status
School.objects.update(backups_to_keep=1)
kept = api.store_file(b"in an earlier backup").pk
api.run_job(schedule.start(None).pk)
lost = api.store_file(b"in none").pk
for sha256 in (kept, lost):
    default_storage.delete(api.asset_path(sha256))
api.store_file(b"whole")
time.sleep(1)
api.run_job(schedule.start(None).pk)
print(api.is_whole(kept), set(Job.objects.values_list("state", flat=True)), schedule.damaged_files() == [lost])
print(lost in " ".join(part.text for part in status.parts()))
"""
    parcha = Installation(tmp_path)
    assert parcha.python(JOBS + source).split() == ["True", "{'done'}", "True", "True"]
    [backup] = (parcha.home / "backups").iterdir()
    assert {data for name, data in contents(backup).items() if "files/" in name} == {b"in an earlier backup", b"whole"}


def test_only_the_newest_scheduled_backups_are_kept(tmp_path):
    parcha, second_disk = Installation(tmp_path), tmp_path / "second disk"
    second_disk.mkdir()
    for name in ("parcha-backup-20200101-000000.zip", "parcha-backup-20210101-000000.zip", "holiday.zip"):
        (second_disk / name).touch()
    parcha.python(
        "from config.backup import schedule; from questionbank.models import School\n"
        f"School.objects.update(backup_folder={os.fspath(second_disk)!r}, backups_to_keep=2)\n"
        "schedule.make_backup(None)"
    )
    names = sorted(path.name for path in second_disk.iterdir())
    assert len(names) == 3 and names[:2] == ["holiday.zip", "parcha-backup-20210101-000000.zip"]


@pytest.mark.parametrize(
    ("storage", "days"),
    [("django.core.files.storage.InMemoryStorage", [b"3", b"2"]), ("config.storage.WholeFileStorage", [b"3"])],
)
def test_an_admin_downloads_a_backup_that_was_written_on_another_machine(
    client, admin, settings, tmp_path, storage, days
):
    settings.STORAGES = settings.STORAGES | {"default": {"BACKEND": storage, "OPTIONS": {"location": tmp_path / "f"}}}
    (workers_disk := tmp_path / "worker").mkdir()
    School.objects.update(backup_folder=str(workers_disk), backups_to_keep=2)
    for day in "123":
        (path := workers_disk / f"parcha-backup-2026010{day}-000000.zip").write_bytes(day.encode())
        store.share(api.school(), path)
        store.delete_old(api.school())
    shutil.rmtree(workers_disk)
    client.force_login(admin)
    links = re.findall(r'href="(/status/backups/[^"]+)"', client.get("/status/").text)
    assert [b"".join(client.get(link).streaming_content) for link in links] == days


def test_a_backup_to_a_disk_that_is_not_plugged_in_says_what_to_do(db, tmp_path):
    School.objects.update(backup_folder=str(tmp_path / "unplugged" / "backups"))
    with pytest.raises(api.Refused, match="Plug its disk in"):
        schedule.make_backup(api.Progress())
