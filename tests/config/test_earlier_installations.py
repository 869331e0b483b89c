"""What an earlier commit stored opens whole. `python -m tests.checks.freeze` adds an installation."""

import json
import zipfile
from pathlib import Path

import pytest

from tests.installation import Installation

KEPT = sorted((Path(__file__).parent / "installations").glob("*.zip"))
OPEN_EVERYTHING = """
import json
from papers import api, models
from papers.assembly import options
from papers.blueprints.writing import write_blueprint
from questionbank import api as bank
from questionbank.models import Job

options.movable = lambda content: []  # as if a later release had changed which options may move
papers = dict((str(paper.pk), api.paper_json(paper)) for paper in models.Paper.objects.all())
assert all(revision.content.places for revision in models.Revision.objects.all())
pattern = write_blueprint(models.Blueprint.objects.get(pk={pattern_id}).content)
bank.run_job("{waiting_job}")
print(json.dumps(dict(papers=papers, pattern=pattern, waiting_job=Job.objects.get(pk="{waiting_job}").state)))
"""


def still_says(now, then):
    """A later version may add keys."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(
            name in now and still_says(now[name], value) for name, value in then.items()
        )
    if isinstance(then, list):
        return len(now) == len(then) and all(map(still_says, now, then))
    return now == then


def as_in_0_1(question):
    """Undoes the changelog's one change to a question's JSON."""
    return question | {"figures": question["figures"] + question.get("answer_figures", [])}


def test_there_is_one():
    assert KEPT


@pytest.mark.parametrize("archive", KEPT, ids=lambda path: path.stem)
@pytest.mark.parametrize("source", ["data folder", "backup"])
def test_an_earlier_installation_opens_whole(archive, source, tmp_path):
    with zipfile.ZipFile(archive) as files:
        files.extractall(tmp_path)
    held = json.loads((tmp_path / "held.json").read_bytes())
    if source == "backup":
        parcha = Installation(tmp_path / "restored")
        parcha.run("restore", tmp_path / "backup.zip")
    else:
        parcha = Installation(tmp_path, DATABASE_URL="")
        assert parcha.json("release", "verify", "release")["passed"]
    assert parcha.json("verify")["valid"] and still_says(list(map(as_in_0_1, parcha.questions())), held["questions"])
    opened = json.loads(parcha.python(OPEN_EVERYTHING.format(**held)))
    assert any(len(paper.get("other_sets", [])) == 3 for paper in held["papers"])
    for paper in held["papers"]:  # with every set's questions, options and keys in their printed order
        if paper["state"] != "approved":
            del paper["instructions"]  # a draft's are worked out afresh
        assert still_says(opened["papers"][paper["id"]], paper), paper["id"]
    assert opened["pattern"] == held["pattern"]
    assert opened["waiting_job"] == ("cancelled" if source == "backup" else "done")
    assert parcha.json("audit", "status", held["audit"])["blockers"] == []
    assert parcha.json("paper", "approve", held["draft"], "--out", "files")["docx"]


def test_an_upgrade_gives_a_series_its_owner_a_copy_its_secrets_and_the_school_backups(tmp_path):
    parcha = Installation(tmp_path)
    parcha.add_users(asha="teacher", bilal="teacher")
    models = "from papers.models import *; from questionbank.models import *\n"
    parcha.python(f"""{models}
from datetime import date
from papers import api
from papers.blueprints.model import Blueprint
from questionbank.content.draft import Content
series = Series.objects.create(name="Mock")
asha, bilal = User.objects.order_by("pk")
typed = Content("Why do zebras quarrel?", dict(zip("ABCD", "wxyz")), "A", marks=1)
first = api.start_by_hand(asha, Blueprint("Mathematics", 0, ()), typed, series=series, exam_date=date(2098, 1, 1))
copy = api.copy_paper(first, bilal)
copy.own_questions.clear()
Paper.objects.filter(pk=copy.pk).update(series=series, exam_date=date(2099, 1, 1))
Question.objects.update(private_until=first.exam_date)
School.objects.update(backup_every_hours=0)
""")
    parcha.run("migrate", "papers", "0005")
    parcha.run("migrate", "questionbank", "0005")
    found = (
        "s.owner, s.shared_with.get(), Question.objects.get().private_until, School.objects.get().backup_every_hours"
    )
    said = parcha.python(f"{models}s = Series.objects.get(); print({found})")
    assert said.split() == ["asha", "bilal", "2099-01-01", "24"]


READ_AGAIN = """
from questionbank import api
from questionbank.models import Batch
for batch in Batch.objects.exclude(title="bees.pdf"):  # the audit tests only name that file: it has no pages
    api.run_job(str(api.start_reading_again(None, batch).pk))
    batch.refresh_from_db()
    assert batch.job.state == "done", batch.job.error
    print(batch.last_reread["summary"])
"""


@pytest.mark.parametrize("archive", KEPT, ids=lambda path: path.stem)
def test_its_uploads_can_be_read_again_and_no_question_is_doubled_or_lost(archive, tmp_path):
    with zipfile.ZipFile(archive) as files:
        files.extractall(tmp_path)
    summaries = Installation(tmp_path, DATABASE_URL="").python(READ_AGAIN)
    assert "kept as you left them" in summaries and " new" not in summaries and "no longer" not in summaries
