import json
from pathlib import Path

import pytest
from django.core.management import CommandError

from papers.blueprints.writing import write_blueprint
from tests.papers.support import blueprint, drafts
from tests.support import parcha, store


def paper(*words):
    return json.loads(parcha("paper", *words, "--json"))


def test_a_paper_is_built_sent_back_and_approved_by_command(db, tmp_path):
    pattern, out = tmp_path / "pattern.json", tmp_path / "out"
    pattern.write_text(json.dumps(write_blueprint(blueprint())), encoding="utf-8")
    with pytest.raises(CommandError, match="Section A needs 6 multiple choice questions"):
        paper("new", pattern, "--bank-only")
    store(*drafts(1), exam="CBSE", subject="Mathematics", grade=10)
    first = paper("new", pattern, "--bank-only", "--seed", 1, "--out", out)
    assert [file.name[:28] for file in out.iterdir()] == ["preview_mathematics_class10_"]
    second = paper("reject", first["id"], "--feedback", "replace Q2")
    assert (second["attempt"], [change["question"] for change in second["changes"]], second["unchanged"]) == (
        2,
        ["Q2"],
        11,
    )
    with pytest.raises(CommandError, match="has changed since"):
        paper("approve", first["id"], "--out", out, "--sha256", first["sha256"])
    files = paper("approve", first["id"], "--out", out, "--sha256", second["sha256"])
    assert json.loads(Path(files["json"]).read_bytes())["sections"] == second["sections"]
    Path(files["docx"]).write_bytes(b"retouched")
    with pytest.raises(CommandError, match="exists and has been changed"):
        paper("approve", first["id"], "--out", out)
    assert Path(files["docx"]).read_bytes() == b"retouched"
