"""Finding questions: filters, and the map of where the bank is thin."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.db.models.expressions import RawSQL

from questionbank.api.questions.copies import copy_notes
from questionbank.content.codes import DUPLICATE_QUESTION, NO_CORRECT_ANSWER, REJECTED_BY_REVIEWER
from questionbank.content.draft import DIFFICULTIES, Format, Status
from questionbank.models import Batch, Finding, Occurrence, Question

from .full_text import search

_COLUMNS = ("subject", "grade", "chapter", "format", "marks", "difficulty")
UNANSWERED, COPY = "UNANSWERED", "COPY"
# What pages call a question's status. Two kinds of rejected question have names of their own.
STATES: dict[str, Q] = {
    Status.VALID: Q(status=Status.VALID),
    Status.FLAGGED: Q(status=Status.FLAGGED),
    UNANSWERED: Q(status=Status.REJECTED, rejection_reason=NO_CORRECT_ANSWER),
    COPY: Q(status=Status.REJECTED, rejection_reason=DUPLICATE_QUESTION),
    Status.REJECTED: Q(status=Status.REJECTED) & ~Q(rejection_reason__in=(NO_CORRECT_ANSWER, DUPLICATE_QUESTION)),
    Status.RETIRED: Q(status=Status.RETIRED),
}
_LABELS = {
    "sqlite": "json_each(labelled.labels)",
    "postgresql": "jsonb_array_elements_text(labelled.labels) AS label(value)",
}


def filter_questions(questions: QuerySet[Question], filters: Mapping[str, Any]) -> QuerySet[Question]:
    """Blank filters are ignored. Without a status, retired questions are left out; "all" includes them."""
    given = {name: value for name, value in filters.items() if value not in (None, "", False)}
    questions = questions.filter(**{name: given[name] for name in _COLUMNS if name in given})
    if "status" not in given:
        questions = questions.exclude(status=Status.RETIRED)
    elif given["status"] != "all":
        questions = questions.filter(STATES[given["status"]])
    if "exam" in given:
        questions = questions.filter(exams=given["exam"])
    if "topic" in given:
        questions = questions.filter(topic=given["topic"])
    if "label" in given:
        tables = f"questionbank_question AS labelled, {_LABELS[connection.vendor]}"
        sql = f"SELECT labelled.id FROM {tables} WHERE lower(value) = lower(%s)"
        questions = questions.filter(pk__in=RawSQL(sql, [given["label"]]))
    if "undecided" in given:
        questions = questions.exclude(rejection_reason=REJECTED_BY_REVIEWER)
    if "date" in given:
        questions = questions.filter(created_at__date=given["date"])
    if "classless" in given:
        questions = questions.filter(grade=None)
    if "audited" in given:
        questions = questions.filter(audited_version=F("version"))
    if "year" in given:
        questions = questions.filter(_set_in(given["year"]))
    if "batch" in given:
        questions = questions.filter(_found_in(given["batch"]))
    if "flag" in given:
        # With IN, SQLite would list every such finding, even to fetch one question.
        flagged = Finding.objects.filter(question=OuterRef("pk"), code=given["flag"], dismissed=False)
        questions = questions.filter(Exists(flagged))
    return search(questions, given["q"]) if "q" in given else questions


def _set_in(year: int) -> Q:
    """A question that was merged, or that has a shared copy, is found under each of their years."""
    places = Occurrence.objects.filter(year=year).values("question")
    of_copies = copy_notes().filter(question__in=places, question__is_private=False).values("other")
    return Q(year=year) | Q(pk__in=places) | Q(pk__in=of_copies)


def _found_in(batch: Batch | int) -> Q:
    """Through occurrences, so that a merged question is found under both uploads until one is undone."""
    places = Occurrence.objects.filter(batch=batch)
    if Batch.objects.filter(pk=getattr(batch, "pk", batch), state=Batch.State.UNDONE).exists():
        places = places.filter(question__batch=batch)
    return Q(pk__in=places.values("question"))


def upload_counts(questions: QuerySet[Question], batch: Batch) -> dict[str, int]:
    """The length of the list that each state's filter gives."""
    counts = {state.lower(): Count("pk", filter=rule) for state, rule in STATES.items()}
    return questions.filter(_found_in(batch)).aggregate(**counts)


def tag_values(questions: QuerySet[Question], column: str) -> list[str]:
    tagged = questions.filter(**{f"{column}__gt": ""})  # an index can answer this, and not "is not blank"
    return list(tagged.order_by(column).values_list(column, flat=True).distinct()[:500])


@dataclass(frozen=True)
class Coverage:
    formats: list[Format]
    rows: list[tuple[str, list[tuple[Format, str, int]]]]  # a chapter, and its count for each format and difficulty


def coverage(questions: QuerySet[Question], chapters: list[str]) -> Coverage:
    """How many usable questions each chapter has. `chapters` are listed even when they have none."""
    cells = questions.filter(status=Status.VALID).values_list("chapter", "format", "difficulty").annotate(Count("pk"))
    counts = Counter({(chapter, format, level): count for chapter, format, level, count in cells})
    used = {format for _, format, _ in counts}
    formats = [format for format in Format if format in used or not format.is_short_form]
    names = dict.fromkeys([*chapters, *sorted(chapter for chapter, _, _ in counts)])
    rows = [(name, [(f, level, counts[name, f, level]) for f in formats for level in DIFFICULTIES]) for name in names]
    return Coverage(formats, rows)
