"""Finding questions: filters, and the map of where the bank is thin."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, QuerySet

from questionbank.content.codes import REJECTED_BY_REVIEWER
from questionbank.content.draft import DIFFICULTIES, Format, Status
from questionbank.models import Finding, Occurrence, Question

from .full_text import search

_COLUMNS = ("subject", "grade", "chapter", "format", "marks", "difficulty")


def filter_questions(questions: QuerySet[Question], filters: Mapping[str, Any]) -> QuerySet[Question]:
    """Blank filters are ignored. Without a status, retired questions are left out; "all" includes them."""
    given = {name: value for name, value in filters.items() if value not in (None, "", False)}
    questions = questions.filter(**{name: given[name] for name in _COLUMNS if name in given})
    if "status" not in given:
        questions = questions.exclude(status=Status.RETIRED)
    elif given["status"] != "all":
        questions = questions.filter(status=given["status"])
    if "exam" in given:
        questions = questions.filter(exams=given["exam"])
    if "topic" in given:
        questions = questions.filter(topic=given["topic"])
    if "reason" in given:
        questions = questions.filter(rejection_reason=given["reason"])
    if "undecided" in given:
        questions = questions.exclude(rejection_reason=REJECTED_BY_REVIEWER)
    if "date" in given:
        questions = questions.filter(created_at__date=given["date"])
    if "classless" in given:
        questions = questions.filter(grade=None)
    if "audited" in given:
        questions = questions.filter(audited_version=F("version"))
    for name in ("year", "batch"):  # through occurrences, so that a merged question is found under both
        if name in given:
            found = questions.filter(pk__in=Occurrence.objects.filter(**{name: given[name]}).values("question_id"))
            questions = found | questions.filter(year=given[name]) if name == "year" else found
    if "flag" in given:
        # With IN, SQLite would list every such finding, even to fetch one question.
        flagged = Finding.objects.filter(question=OuterRef("pk"), code=given["flag"], dismissed=False)
        questions = questions.filter(Exists(flagged))
    return search(questions, given["q"]) if "q" in given else questions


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
