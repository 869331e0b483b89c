"""Reads JSON and JSON Lines: Parcha's own questions, bank files and paper files."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from questionbank.base.decoding import strict_json
from questionbank.base.errors import UnusableInput
from questionbank.base.loose_json import read_json
from questionbank.base.records import Json
from questionbank.content.codes import MALFORMED_INPUT
from questionbank.content.draft import Content, Draft, Finding, Level, Origin, Reading

from .json_question import TEXT_KEYS, NotAQuestion, question_from_json

HEADER_KEYS = ("metadata", "exam_metadata", "paper_metadata")
FROM_HEADER = ("subject", "class", "year", "chapter", "topic")


@dataclass(frozen=True)
class _Row:
    value: Any
    place: str
    raw: str = ""
    defaults: Json | None = None  # what the file's header or the section says for all its rows
    fault: str = ""


def is_json(name: str, text: str) -> bool:
    """By its first lines. Only a file too broken to tell goes by its name."""
    text = strict_json(text[:20_000])
    starts = [line.lstrip() for line in text.split("\n") if line.strip()][:20]
    opens = re.match(r'\s*(?:\{\s*["}]|\[\s*(?:[\[{"\]]|null))', text) or any(line.startswith('{"') for line in starts)
    return bool(opens) or (name.lower().endswith((".json", ".jsonl")) and len(starts) < 2)


def read(name: str, text: str) -> Reading:
    return Reading(drafts=[_draft(name, row) for row in _rows(name, strict_json(text))])


def _rows(name: str, text: str) -> Iterator[_Row]:
    if not text.strip():
        return
    try:
        document = read_json(text)
    except ValueError as error:
        yield from _line_rows(name, text, error)
        return
    items = document if isinstance(document, list) else [document]
    if name.lower().endswith(".json") or any(isinstance(item, dict) for item in items):
        yield from _document_rows(name, document)
    else:
        yield _Row(document, "line 1", text.strip())


def _line_rows(name: str, text: str, whole_error: Exception) -> list[_Row]:
    rows = []
    for number, line in enumerate(text.split("\n"), 1):  # not splitlines(): U+2028 may stand inside a string
        if line := line.strip():
            try:
                rows.append(_Row(read_json(line), f"line {number}", line))
            except (ValueError, RecursionError):
                rows.append(_Row(None, f"line {number}", line, fault="it is not valid JSON"))
    objects = sum(isinstance(row.value, dict) for row in rows)
    broken = sum(bool(row.fault) for row in rows)
    if rows[0].raw in ("[", "{") or rows[0].raw.endswith("[") or (name.lower().endswith(".json") and objects <= broken):
        raise UnusableInput(f"{name} is not valid JSON: {whole_error}. Correct it there and upload it again.")
    if broken == len(rows):
        raise UnusableInput(f"{name} is not JSON Lines: none of its lines is valid JSON.")
    return rows


def _document_rows(name: str, document: Any) -> Iterator[_Row]:
    if isinstance(document, list):
        if document and isinstance(document[0], dict) and "pages" in document[0] and "job_metadata" in document[0]:
            raise UnusableInput(f"{name} is a saved LlamaParse result, not a list of questions.")
        yield from (_Row(value, f"question {number}") for number, value in enumerate(document, 1))
        return
    if not isinstance(document, dict):
        raise UnusableInput(f"{name} holds no questions: expected a list, or an object with “questions”.")
    defaults = _defaults_in(document)
    if isinstance(document.get("questions"), list):
        for number, value in enumerate(document["questions"], 1):
            yield _Row(value, f"question {number}", defaults=defaults)
    elif isinstance(document.get("sections"), list):
        rows = [row for section in document["sections"] for row in _section_rows(section, defaults)]
        if not rows:
            raise UnusableInput(f"{name} has sections but no questions. A paper pattern is imported under Papers.")
        yield from rows
    elif not name.lower().endswith(".json") or any(key in document for key in (*TEXT_KEYS, "options")):
        yield _Row(document, "line 1")
    else:
        raise UnusableInput(f"{name} holds no questions: expected a list, or an object with “questions”.")


def _defaults_in(document: Json) -> Json:
    header = next((document[key] for key in HEADER_KEYS if isinstance(document.get(key), dict)), document)
    return {key: header[key] for key in FROM_HEADER if isinstance(header.get(key), str | int)}


def _section_rows(section: Any, defaults: Json) -> Iterator[_Row]:
    if not isinstance(section, dict) or not isinstance(section.get("questions"), list):
        return
    name = section.get("section_id") or ""
    own = {"section": name, "format": section.get("question_format"), "marks": section.get("marks_per_question")}
    defaults = defaults | own
    for index, value in enumerate(section["questions"], 1):
        place = f"section {name}, question {index}" if name else f"question {index}"
        yield _Row(value, place, defaults=defaults)
        if isinstance(value, dict) and isinstance(value.get("or"), dict):
            number = {"number": value.get("number")}
            yield _Row(value["or"] | {"alternative": 1}, f"{place} (OR)", defaults=defaults | number)


def _draft(name: str, row: _Row) -> Draft:
    raw = row.raw or json.dumps(row.value, ensure_ascii=False)
    try:
        if row.fault:
            raise NotAQuestion(row.fault)
        draft = question_from_json(row.value, row.defaults)
    except (NotAQuestion, RecursionError) as fault:
        draft = _malformed(row, raw, str(fault))
    draft.origin.file, draft.origin.place = name, row.place
    draft.origin.raw_text = raw.encode(errors="replace").decode()
    return draft


def _malformed(row: _Row, raw: str, fault: str) -> Draft:
    """Kept with whatever words it has, so that a reviewer can repair it."""
    fields = row.value if isinstance(row.value, dict) else {}
    text = next((fields[key] for key in TEXT_KEYS if isinstance(fields.get(key), str)), raw)
    identity = fields.get("id", fields.get("question_id"))
    origin = Origin(place=row.place, external_id=str(identity) if isinstance(identity, str | int) else "")
    return malformed(text, origin, fault)


def malformed(text: str, origin: Origin, fault: str) -> Draft:
    finding = Finding(MALFORMED_INPUT, f"This is not a question ({origin.place}): {fault}.", Level.ERROR)
    return Draft(Content(text.encode(errors="replace").decode().replace("\0", "\ufffd")), origin, findings=[finding])
