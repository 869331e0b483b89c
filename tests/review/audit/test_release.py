import base64
import json
import shutil
from dataclasses import replace

import pytest
from django.db import transaction

from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.models import User
from review import api
from review.releasing import folder, layout
from review.releasing.gates import BEFORE_HASHING, structural_check
from tests import audits
from tests.installation import Installation

CHART = f"images/{audits.CHART.sha256}.png"


@pytest.fixture(scope="module")
def good(django_db_setup, django_db_blocker, tmp_path_factory):
    """A signed release's folder."""
    out = tmp_path_factory.mktemp("release") / "bees"
    with django_db_blocker.unblock(), transaction.atomic():
        people = [User.objects.create(username=name, is_reviewer=True) for name in ("first", "second")]
        audit = audits.finished(*people)
        api.write_release(audit.batch, out)
        audits.sign_all(audit, *people)
        api.write_release(audit.batch, out)
        transaction.set_rollback(True)
    return out


def failing(check):
    return {gate["gate"] for gate in check["gates"] if not gate["passed"]}


def test_a_signed_release_passes_and_names_the_wrong_key(good):
    files = folder.read_folder(good)
    check = structural_check(files)
    assert not failing(check) and not check["draft"] and b"DRAFT" not in b"".join(files.values())
    assert "Question A-2, KEY. Evidence: The key says B; the answer is C." in files["report.md"].decode()
    assert json.loads(files["summary.json"])["root_causes"] == {"key": {"KEY": 1}}
    assert b"<msup>" in files["questions.html"] and b"<script" not in files["questions.html"]
    assert b",'-5,6,8,'=9," in files["questions.csv"]


def test_the_manifest_holds_only_hashes_and_counts(good):
    manifest = (good / "manifest.json").read_text("utf-8")
    assert not any(word in manifest for word in ("bees", "Beekeeping", "first", "honey", "http", '"id"'))


def test_the_draft_is_kept_as_the_previous_release(good):
    check = structural_check(folder.read_folder(good.with_name("bees.previous-1")))
    assert check["passed"] and check["draft"]


B64 = [base64.b64encode(figure.data).decode() for figure in (audits.CHART, audits.SKETCH)]
DAMAGE = [
    ("count", "questions.json", '"count": 4', '"count": 5'),
    ("count", "questions.md", "## Question A-3", "Question A-3"),
    ("count", "questions.html", '<div class="key">', "<div>"),
    ("image_paths", "questions.md", CHART, CHART.replace(".png", ".jpg")),
    ("embedded_images", "questions.html", B64[0], B64[0][:-8] + "AAAAAAA="),
    ("residue", "questions.md", "most honey?", "most honey? Download our app now"),
    ("residue", "questions.html", "most honey?", "most honey? Mark for review"),
    ("residue", "questions.json", "becomes honey.", "becomes honey. Go on to the next page"),
    ("residue", "questions.csv", "most honey?", "most honey? 蜂蜜"),
    ("missing_exhibits", "questions.json", "Explain how", "From the given figure, explain how"),
    ("safety", "questions.md", "most honey?", "most [honey](javascript:alert(1))?"),
    ("safety", "questions.md", "most honey?", "most <b>honey</b>?"),
    ("safety", "questions.html", "<h1>", '<h1 onclick="go()">'),
    ("safety", "questions.html", "<h1>", "<script>go()</script><h1>"),
    ("safety", "questions.html", "<h1>", '<img src="javascript:go()"><h1>'),
    ("agreement", "answer-key.csv", "A-2,C", "A-2,B"),
    ("agreement", "questions.md", "### Answer\n\nC", "### Answer\n\nB"),
    ("agreement", "questions.html", "it dries", "it boils"),
    ("agreement", "questions.json", '"correct_answer": "C"', '"correct_answer": "B"'),
    ("reports", "questions.md", "most honey?", "least honey?"),
    ("draft_mark", "sign-offs.json", '"rights"', '"pixels"'),
    ("draft_mark", "sign-offs.json", '"rights"', '"other"'),
    ("hashes", "report.md", "None.", "Nothing."),
]


@pytest.mark.parametrize(("gate", "name", "old", "new"), DAMAGE, ids=lambda value: value[:20])
def test_each_kind_of_damage_fails_its_own_gate(good, gate, name, old, new):
    files = folder.read_folder(good)
    assert old.encode() in files[name]
    files[name] = files[name].replace(old.encode(), new.encode(), 1)
    tied_to_every_byte = {"hashes", "reports", "draft_mark"} - {gate}
    is_knock_on = {"agreement"} if new == "Question A-3" else set()  # its answer now falls under A-2
    assert failing(structural_check(files)) - tied_to_every_byte - is_knock_on == {gate}


def test_every_gate_has_a_damage_test():
    assert {gate.__name__ for gate in BEFORE_HASHING} | {"hashes"} == {row[0] for row in DAMAGE}


@pytest.mark.parametrize("name", ["questions.json", "questions.md", "summary.json", "manifest.json", CHART])
@pytest.mark.parametrize("data", [None, b"\xff\xfe", b"[1]"])
def test_a_lost_or_ruined_file_fails_the_check_without_a_crash(good, name, data):
    files = folder.read_folder(good) | {name: data}
    assert "hashes" in failing(structural_check({n: d for n, d in files.items() if d is not None}))


def test_verify_needs_no_database(good, tmp_path):
    elsewhere = Installation(tmp_path, DATABASE_URL="")
    shutil.copytree(good, tmp_path / "copy")
    assert elsewhere.json("release", "verify", "copy")["passed"] and not list(elsewhere.home.glob("*.sqlite3"))
    (tmp_path / "copy" / "extra.html").write_text("<script>", "utf-8")
    assert "fail the structural check" in elsewhere.run("release", "verify", "copy", code=1)


def test_a_crash_or_a_failing_build_leaves_the_old_release_whole(good, tmp_path):
    old, new = folder.read_folder(good.with_name("bees.previous-1")), folder.read_folder(good)
    out = tmp_path / "out"
    folder.install(old, out)
    with pytest.raises(TypeError):
        folder.install({**new, "last": None}, out)
    assert folder.install(new | {layout.KEY: b""}, out)[0].name == "out.failed-1"
    assert folder.read_folder(out) == old
    folder.install(new, out)
    assert (folder.read_folder(out), folder.read_folder(tmp_path / "out.previous-1")) == (new, old)


def test_a_folder_of_other_files_is_never_replaced(good, tmp_path):
    (tmp_path / "notes.txt").write_text("mine", "utf-8")
    with pytest.raises(UnusableInput, match="not a release"):
        folder.install(folder.read_folder(good), tmp_path)


def test_a_batch_without_an_audit_gives_a_draft(db, tmp_path):
    out, check = api.write_release(audits.new_batch(), tmp_path / "out")
    assert check["passed"] and check["draft"] and "No audit" in (out / "report.md").read_text("utf-8")


def test_sign_offs_wait_for_the_work_and_any_edit_voids_them(reviewer, other_reviewer, tmp_path):
    audit = audits.finished(reviewer, other_reviewer)
    api.write_release(audit.batch, tmp_path / "out")
    release = api.current_release(audit)
    assert list(folder.unzipped(api.publication(release))) == ["manifest.json"]
    api.sign_off(reviewer, audit, "independent", release.content_sha256)
    assert api.standing_sign_offs(release) == {}  # she settled its questions
    audits.sign_all(audit, reviewer, other_reviewer)
    api.write_release(audit.batch, tmp_path / "out")
    release = api.current_release(audit)
    published = folder.unzipped(api.publication(release))
    assert "sources/questions-bees.pdf" in published and structural_check(published)["passed"]

    question = audits.item(audit, "B-4").question
    bank.revise_question(reviewer, question.pk, seen=None, content=replace(question.content, answer_text="Fanning."))
    assert api.standing_sign_offs(release) == {}
    out, check = api.write_release(audit.batch, tmp_path / "out")
    assert check["draft"] and json.loads((out / "sign-offs.json").read_bytes()) == []
    with pytest.raises(bank.Refused, match="blocks the release"):
        api.sign_off(reviewer, audit, "rights", check["content_sha256"])
