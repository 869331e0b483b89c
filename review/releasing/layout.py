"""The names of a release's files, and the hash that sign-offs are tied to."""

import hashlib
import json
from collections.abc import Mapping

Files = Mapping[str, bytes]

FORMAT = 1
MARKDOWN, HTML, JSON, CSV, KEY = "questions.md", "questions.html", "questions.json", "questions.csv", "answer-key.csv"
REPORT, SUMMARY, SIGNED, CHECK = "report.md", "summary.json", "sign-offs.json", "structural-check.json"
MANIFEST = "manifest.json"
BY_FORMAT = {"markdown": MARKDOWN, "html": HTML, "csv": CSV}

_WARNING = "DRAFT. Not signed off, and not for publication."
DRAFT_MARKS = {
    MARKDOWN: f"> **{_WARNING}**\n\n",
    HTML: f'<p class="draft">{_WARNING}</p>\n',
    JSON: f' "draft": "{_WARNING}",\n',
}


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def content_sha256(files: Files) -> str:
    """Of the questions, keys and images as they are once the draft mark is off: signing changes nothing else."""
    hashes = {
        name: sha256(data.replace(DRAFT_MARKS.get(name, "").encode(), b"", 1))
        for name, data in files.items()
        if name in (MARKDOWN, HTML, JSON, CSV, KEY) or name.startswith("images/")
    }
    return sha256(json.dumps(hashes, sort_keys=True).encode())


def is_draft(files: Files) -> bool:
    return DRAFT_MARKS[JSON].encode() in files.get(JSON, b"")


def as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=1).encode() + b"\n"
