"""Parcha's own JSON and JSON Lines, with each figure's bytes inside."""

import base64
import json
from collections.abc import Sequence

from questionbank.content.draft import Draft
from questionbank.content.record import question_to_json

VERSION = 1


def line(draft: Draft) -> str:
    record = question_to_json(draft, id=draft.bank_id, status=draft.status)
    pictures = {figure.sha256: figure.data for figure in draft.content.figures}
    for entry in [*record["figures"], *record.get("answer_figures", [])]:
        if data := pictures[entry["sha256"]]:
            entry["data"] = base64.b64encode(data).decode()
    return json.dumps(record, ensure_ascii=False)


def write_lines(drafts: Sequence[Draft]) -> bytes:
    return "".join(f"{line(draft)}\n" for draft in drafts).encode()


def write(drafts: Sequence[Draft]) -> bytes:
    questions = ",\n".join(map(line, drafts))
    return f'{{"parcha": {VERSION}, "questions": [\n{questions}\n]}}\n'.encode()
