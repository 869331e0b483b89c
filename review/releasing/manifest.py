"""A release's manifest follows from its other files, so anyone can work it out again."""

import json
from typing import Any

from . import layout
from .layout import Files


def manifest_of(files: Files) -> dict[str, Any]:
    questions, summary = json.loads(files[layout.JSON])["questions"], json.loads(files[layout.SUMMARY])
    return {
        "format": layout.FORMAT,
        "draft": layout.is_draft(files),
        "content_sha256": layout.content_sha256(files),
        "counts": {
            "questions": len(questions),
            "settled": sum(question["audit"]["result"] is not None for question in questions),
            "images": sum(name.startswith("images/") for name in files),
            "defects": sum(len(question["audit"]["defects"]) for question in questions),
            "blockers": len(summary["blockers"]),
            "sign_offs": len(json.loads(files[layout.SIGNED])),
        },
        "sources": [source["sha256"] for source in summary["sources"]],
        "files": {name: layout.sha256(data) for name, data in sorted(files.items()) if name != layout.MANIFEST},
    }
