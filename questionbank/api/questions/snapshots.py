"""All that an undo must put back of a question, as JSON."""

import json
from collections import defaultdict
from typing import Any

from django.db import connection

from questionbank.models import Link, Question

FIELDS = (
    *("status", "rejection_reason", "subject_id", "grade", "year", "chapter", "topic", "other_topics"),
    *("difficulty", "bloom_level", "labels", "estimated"),
)
_FINDING = ("other_id", "message", "by", "code", "level", "field", "similarity", "dismissed")
# One statement for four tables: it runs twice in every change, while other writers wait for the lock.
_ROWS = f"""
    SELECT 'finding', id, other_id, message, "by", code, level, field, similarity, dismissed
        FROM questionbank_finding WHERE question_id = %(id)s
    UNION ALL SELECT 'occurrence', id, page, CAST(regions AS text) {", NULL" * 6}
        FROM questionbank_occurrence WHERE question_id = %(id)s
    UNION ALL SELECT 'exam', exam_id {", NULL" * 8}
        FROM questionbank_question_exams WHERE question_id = %(id)s
    UNION ALL SELECT 'link', first_id, second_id {", NULL" * 7}
        FROM questionbank_link WHERE kind = %(differs)s AND (first_id = %(id)s OR second_id = %(id)s)
    ORDER BY 2
"""


def snapshot(question: Question) -> dict[str, Any]:
    rows = defaultdict(list)
    with connection.cursor() as cursor:
        cursor.execute(_ROWS, {"id": question.pk, "differs": Link.Kind.DIFFERENT.value})
        for kind, *row in cursor.fetchall():
            rows[kind].append(row)
    return {name: getattr(question, name) for name in FIELDS} | {
        "version_id": question.version_id,
        "revision": question.revision,
        "as_of": question.as_of and question.as_of.isoformat(),
        "exams": [row[0] for row in rows["exam"]],
        "findings": [dict(zip(_FINDING, (*row[1:-1], bool(row[-1])), strict=True)) for row in rows["finding"]],
        "occurrences": [{"id": row[0], "page": row[1], "regions": json.loads(row[2])} for row in rows["occurrence"]],
        "differs": [row[:2] for row in rows["link"]],
    }


def as_it_stood(question: Question, revision: int) -> tuple[Question, list[int]]:
    """An unsaved likeness of it at an earlier revision, with the ids of its exams then."""
    since = question.events.filter(before__revision__gte=revision).order_by("pk").first()
    state = since.before if since and since.before else snapshot(question)
    fields = {name: state[name] for name in (*FIELDS, "version_id")}
    return Question(pk=question.pk, **fields), state["exams"]
