"""The questions as JSON and CSV, and the answer key."""

from dataclasses import asdict
from typing import Any

from questionbank.content.draft import Draft, Figure, number
from questionbank.content.record import question_to_json
from questionbank.exchange.sheets.writing import csv_bytes

from .edition import Edition, Entry, image_path
from .layout import DRAFT_MARKS, FORMAT, JSON, as_json

_WORDING = ("question_text", "options", "correct_answer", "answer_text", "question_format", "response_type", "marks")
_STRUCTURE = ("stem", "passage", "parts", "parts_to_attempt", "accepted_answers", "pairs", "language")


def questions_json(edition: Edition, *, is_draft: bool) -> bytes:
    questions = [_question(entry) for entry in edition.entries]
    whole = {"format": FORMAT, "title": edition.title, "contract": asdict(edition.contract), "questions": questions}
    return as_json(whole).replace(b"\n", b"\n" + (DRAFT_MARKS[JSON].encode() if is_draft else b""), 1)


def _question(entry: Entry) -> dict[str, Any]:
    usual = question_to_json(Draft(entry.content))
    answer_figures = [_figure(figure) for figure in entry.content.answer_figures()]
    return {
        "id": entry.label,
        **{name: usual[name] for name in (*_WORDING, *_STRUCTURE) if name in usual},
        "difficulty": entry.difficulty or None,
        "figures": [_figure(figure) for figure in entry.content.question_figures()],
        **({"answer_figures": answer_figures} if answer_figures else {}),
        "source_reference": entry.source,
        "printed_key": entry.key,
        "printed_explanation": entry.explanation,
        "audit": {"result": entry.result, "exhibits": entry.exhibits, "defects": list(map(asdict, entry.defects))},
    }


def _figure(figure: Figure) -> dict[str, str]:
    return {"path": image_path(figure), "sha256": figure.sha256, "type": figure.type, "alt": figure.alt}


def questions_csv(edition: Edition) -> bytes:
    letters = sorted({letter for entry in edition.entries for letter in entry.content.options or {}})
    heading = ["id", "question", *(f"option {letter}" for letter in letters), "answer", "explanation"]
    rows = (
        [
            entry.label,
            "\n".join([entry.content.whole_text, *(" | ".join(pair) for pair in entry.printed.pairs)]),
            *((entry.content.options or {}).get(letter, "") for letter in letters),
            *(entry.key, entry.explanation, str(number(entry.content.marks) or ""), entry.difficulty),
            *(" ".join(entry.images), "\n".join(entry.notes)),
        ]
        for entry in edition.entries
    )
    return csv_bytes([[*heading, "marks", "difficulty", "images", "notes"], *rows])


def answer_key(edition: Edition) -> bytes:
    return csv_bytes([["id", "answer", "explanation"], *([e.label, e.key, e.explanation] for e in edition.entries)])
