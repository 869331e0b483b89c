"""An audit and its release say what happened, and leave nobody stuck."""

import json

import pytest
from django.core.management import CommandError

from questionbank.exchange.containers import zipped
from review import api
from review.releasing import folder
from review.releasing.gates import structural_check
from tests import audits
from tests.audits import RIGHT, item
from tests.support import as_, parcha

pytestmark = pytest.mark.django_db


def test_two_auditors_review_each_others_work(reviewer, other_reviewer, tmp_path):
    audit, out = audits.finished(reviewer, other_reviewer), tmp_path / "out"
    verdict = {"final_answer": RIGHT["A-1"], "proof": "It is tallest.", "explanation": "verified"}
    api.settle(other_reviewer, item(audit, "A-1"), seen=None, **verdict)
    api.write_release(audit.batch, out)
    audits.sign_all(audit, reviewer, other_reviewer)
    assert api.write_release(audit.batch, out)[1]["draft"]
    assert list(folder.unzipped(api.publication(api.current_release(audit)))) == ["manifest.json"]
    api.sign_off(reviewer, audit, "independent", api.current_release(audit).content_sha256)
    assert not api.write_release(audit.batch, out)[1]["draft"]


def test_verify_takes_the_zip_and_misses_no_change_to_its_manifest_or_sources(reviewer, other_reviewer, tmp_path):
    audit, archive = audits.finished(reviewer, other_reviewer), tmp_path / "set.zip"
    api.write_release(audit.batch, tmp_path / "out")
    audits.sign_all(audit, reviewer, other_reviewer)
    api.write_release(audit.batch, tmp_path / "out")
    parcha("release", "publish", audit.batch_id, "--out", archive)
    assert "Signed off" in parcha("release", "verify", archive)
    files = folder.read_release(archive)
    for change in ({"counts": {}}, {"content_sha256": "0"}, {"sources": []}, {"approved": True}):
        manifest = json.dumps(json.loads(files["manifest.json"]) | change).encode()
        assert not structural_check(files | {"manifest.json": manifest})["passed"]
    archive.write_bytes(zipped({name: data for name, data in files.items() if not name.startswith("sources/")}))
    with pytest.raises(CommandError, match="fail"):
        parcha("release", "verify", archive)


def test_a_mistyped_count_is_amended_on_the_record(reviewer):
    audit = audits.new_audit(count=44)
    page = as_(reviewer).post(
        f"/review/audits/{audit.batch_id}/", {"amend": "count", "count": 4, "reason": "A slip"}, follow=True
    )
    assert not any("contract says" in line for line in page.context["blockers"])
    assert "from 44 to 4: A slip" in api.edition_of(audit.batch).method[-1]
    with pytest.raises(CommandError, match="already says"):
        parcha("audit", "amend", audit.batch_id, "--as", "Reviewer", "--count", "4", "--reason", "Again")


def test_a_defects_page_keeps_the_key_from_a_solver_who_has_not_asked(reviewer):
    audit, client = audits.new_audit(), as_(reviewer)
    defect = api.open_defect(reviewer, item(audit, "A-2"), "OCR", "A word is misread.")
    url = f"/review/audits/{audit.batch_id}/defects/{defect.pk}/"
    assert "SECRET" not in client.get(url).text and not defect.item.informed.exists()
    assert "SECRET" in client.post(url, {"action": "reveal"}, follow=True).text and defect.item.informed.exists()


def test_a_round_that_is_over_says_so(reviewer):
    audit = audits.new_audit()
    audits.solve(audit, reviewer)
    for url in ("/review/round/", "/review/round/1/"):
        assert "Your round is over: it was locked" in as_(reviewer).get(url, follow=True).text
