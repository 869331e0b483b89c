"""The grid of students by questions, in which marks are typed."""

from dataclasses import asdict, dataclass

from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from papers import api
from papers.marking import tables
from papers.marking.key import OR, Key, Question
from papers.marking.rolls import roll_order
from papers.marking.scoring import score_of
from papers.marking.tables import Listed
from papers.marking.work import Work
from papers.views.access import reader
from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.web.access import Request

from .access import sitting_page, visible_sitting

CELLS_ON_A_PAGE = 2000


@dataclass(frozen=True)
class Cell:
    label: str
    value: str
    takes: str  # "0–5" or "A–D"; blank where the student's set has no such question
    is_spare: bool  # answered, but a better answer counts in its place
    is_in_doubt: bool


@dataclass(frozen=True)
class Span:
    """Columns under one heading."""

    columns: int
    words: str


def _takes(question: Question | None) -> str:
    if question is None:
        return ""
    return "–".join(question.letter_range) if question.has_options else f"0–{question.marks:g}"


def _cells(key: Key, work: Work | None, labels: list[str]) -> list[Cell]:
    questions = key.sets[work.set_name if work else "A"].questions
    counted = {attempt.question.label for attempt in score_of(work, key).attempts if attempt.counts} if work else ()
    return [
        Cell(
            label=label,
            value=(value := api.shown_in(key, work, label)),
            takes=_takes(questions.get(label)),
            is_spare=bool(value) and label not in counted,
            is_in_doubt=work is not None and label in work.doubts,
        )
        for label in labels
    ]


def _total(key: Key, work: Work | None) -> str:
    return f"{score_of(work, key).marks:g}" if work and not work.is_absent else ""


def _spans(key: Key, labels: list[str]) -> list[Span]:
    spans = []
    for run in key.sets["A"].runs:
        mains = {number.sides[0].label for number in run.numbers}
        if columns := sum(label.removesuffix(OR) in mains for label in labels):
            words = f"Best {run.attempt} of {len(mains)}" if run.attempt < len(mains) else ""
            spans.append(Span(columns, words))
    return spans


@reader
def grid(request: Request, pk: int) -> HttpResponse:
    results = api.Results(visible_sitting(request, pk))
    key, error = results.key, ""
    written = {label for one in key.sets.values() for label, own in one.questions.items() if not own.has_options}
    shows_all = "all" in request.GET or not written
    labels = [label for label in key.labels if shows_all or label in written]
    students = {roll: Listed(student.roll, student.name) for roll, student in results.roster.students.items()}
    if results.roster.is_open:
        try:
            students = api.by_roll(tables.students_typed(request.GET.get("rolls", "").replace(",", "\n")))
        except UnusableInput as refusal:
            error = str(refusal)
    students |= {roll: Listed(work.roll, work.name) for roll, work in results.works.items()}
    rolls = sorted(students, key=roll_order)
    page = Paginator(rolls, max(10, min(60, CELLS_ON_A_PAGE // len(labels)))).get_page(request.GET.get("page"))
    rows = [
        {
            "student": students[roll],
            "set": api.shown_in(key, work := results.works.get(roll), "set"),
            "cells": _cells(key, work, labels),
            "total": _total(key, work),
        }
        for roll in page
    ]
    spans = _spans(key, labels)
    context = {
        "page": page,
        "rows": rows,
        "headings": _cells(key, None, labels),
        "spans": spans,
        "has_best_of": any(span.words for span in spans),
        "shows_all": shows_all,
        "has_both_kinds": 0 < len(written) < len(key.labels),
        "error": error,
    }
    return sitting_page(request, "grid", results, context)


@reader
@require_POST
def cell(request: Request, pk: int) -> HttpResponse:
    sitting = visible_sitting(request, pk)
    key = api.key_for(sitting.paper)
    roll, label, typed, seen = (request.POST.get(name, "") for name in ("roll", "label", "value", "seen"))
    try:
        work = api.type_mark(sitting, key, request.user, roll, label, typed, seen=seen)
    except api.Changed as conflict:
        return JsonResponse({"error": str(conflict), "now": conflict.now}, status=422)
    except (bank.Refused, UnusableInput) as refusal:
        return JsonResponse({"error": str(refusal)}, status=422)
    cells = {one.label: asdict(one) for one in _cells(key, work, key.labels)}
    return JsonResponse({"value": api.shown_in(key, work, label), "total": _total(key, work), "cells": cells})
