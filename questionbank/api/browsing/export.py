"""The bank, or part of it, as files."""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from django.db.models import QuerySet
from django.utils import timezone

from questionbank.api.questions.as_drafts import drafts_of, with_picture_bytes
from questionbank.base.file_names import safe_name
from questionbank.content.draft import Draft, Status
from questionbank.content.record import question_to_json
from questionbank.models import Link, Question


def drafts_to_export(questions: QuerySet[Question]) -> Iterator[Draft]:
    """In import order, each with its id, its status and its pictures' bytes."""
    ids = questions.values("pk")
    stand_ins = set(
        Link.objects.filter(kind=Link.Kind.VISUALLY_IMPAIRED, first__in=ids).values_list("second", flat=True)
    )
    for question, draft in drafts_of(questions.prefetch_related("exams").order_by("pk")):
        draft.negative_marks = min(exam.negative_marks for exam in question.exams.all())
        draft.content, draft.status = with_picture_bytes(draft.content), question.status
        draft.bank_id, draft.for_visually_impaired = str(question.pk), question.pk in stand_ins
        yield draft


def write_needs_review(questions: QuerySet[Question], folder: Path) -> list[Path]:
    """Each flagged question in `Needs-Review/{exam}/{date}/{subject}-Q{number}.json`, never one over another."""
    written = []
    for question, draft in drafts_of(questions.filter(status=Status.FLAGGED).prefetch_related("exams").order_by("pk")):
        record = question_to_json(draft, id=str(question.pk), status=question.status)
        record["validation_notes"] = record.pop("notes", [])
        exam, day = safe_name(question.exams.all()[0].name), timezone.localdate(question.created_at).isoformat()
        stem = safe_name(f"{question.subject.name}-Q{draft.origin.number or question.pk}")
        data = json.dumps(record, ensure_ascii=False, indent=2).encode()
        written.append(_write_new(folder / "Needs-Review" / exam / day, stem, data))
    return written


def _write_new(folder: Path, stem: str, data: bytes) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    names = (f"{stem}.json" if copy == 1 else f"{stem}-{copy}.json" for copy in count(1))
    while True:
        path = folder / next(names)
        try:
            with path.open("xb") as file:
                file.write(data)
        except FileExistsError:
            continue
        return path
