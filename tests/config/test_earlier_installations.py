"""What an earlier commit stored opens whole. `python -m tests.checks.freeze` adds an installation."""

import json
import zipfile
from pathlib import Path

import pytest

from tests.installation import Installation

KEPT = sorted((Path(__file__).parent / "installations").glob("*.zip"))


def still_says(now, then):
    """A later version may add keys."""
    if isinstance(then, dict):
        return all(name in now and still_says(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(still_says, now, then))
    return now == then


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
    assert parcha.json("verify")["valid"] and still_says(parcha.questions(), held["questions"])
    assert still_says(parcha.json("paper", "show", held["approved"]), held["paper"])
    assert parcha.json("audit", "status", held["audit"])["blockers"] == []
    assert parcha.json("paper", "approve", held["draft"], "--out", "files")["docx"]
