"""Parcha's own JSON and JSON Lines, with each figure's bytes inside."""

import base64
import json
from collections.abc import Sequence

from questionbank.content.draft import Draft
from questionbank.content.record import question_to_json

VERSION = 1


def line(draft: Draft) -> str:
    record = question_to_json(draft, id=draft.bank_id, status=draft.status)
    for entry, figure in zip(record["figures"], draft.content.figures, strict=True):
        entry |= {"data": base64.b64encode(figure.data).decode()} if figure.data else {}
    return json.dumps(record, ensure_ascii=False)


def write_lines(drafts: Sequence[Draft]) -> bytes:
    return "".join(f"{line(draft)}\n" for draft in drafts).encode()


def write(drafts: Sequence[Draft]) -> bytes:
    questions = ",\n".join(map(line, drafts))
    return f'{{"parcha": {VERSION}, "questions": [\n{questions}\n]}}\n'.encode()
