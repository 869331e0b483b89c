"""Exact copies. Each keeps its row and its source, so that either upload can be undone, and needs no one's time.

The question that it repeats is used in its stead: it is found under the copy's source, and gains the copy's answers.
"""

from collections.abc import Iterable

from django.db.models import QuerySet

from questionbank.api.checks.duplicate_index import in_parts
from questionbank.api.checks.findings import revalidate
from questionbank.api.visibility import questions_visible_to
from questionbank.content.answering import completed_from
from questionbank.content.codes import DUPLICATE_QUESTION
from questionbank.content.draft import Status
from questionbank.models import Finding, Occurrence, Question, User

from .changes import Change, recording

COMPLETED = "completed"


def copy_notes() -> QuerySet[Finding]:
    """Each leads from a copy, its `question`, to the `other` that stands for it."""
    notes = Finding.objects.filter(code=DUPLICATE_QUESTION, dismissed=False, other__isnull=False)
    return notes.filter(question__status=Status.REJECTED, question__rejection_reason=DUPLICATE_QUESTION)


def places_of_copies(user: User, question: Question) -> QuerySet[Occurrence]:
    copies = copy_notes().filter(other=question, question__in=questions_visible_to(user))
    return Occurrence.objects.filter(question__in=copies.values("question"))


def complete_originals(question_ids: Iterable[int]) -> None:
    """For those that are copies. A private one adds nothing to what others see, nor one in doubt to anything."""
    for some in in_parts(question_ids):
        notes = copy_notes().filter(question__in=some).select_related("question__version", "other__version")
        for note in notes.order_by("pk"):
            copy, original = note.question, note.other
            assert original is not None
            is_closed = copy.is_private and not (original.is_private and original.owner_id == copy.owner_id)
            if is_closed or original.is_audited or not _adds_something(original, copy):
                continue
            if not any(finding.is_open and finding.pk != note.pk for finding in copy.findings.all()):
                with recording(None, COMPLETED, f"From its copy, question {copy.pk}") as change:
                    take_in(change, change.take(original.pk), copy)
                    revalidate(change.take(original.pk))


def _adds_something(original: Question, copy: Question) -> bool:
    has_labels = not set(copy.labels) <= set(original.labels)
    return has_labels or completed_from(original.content, copy.content) != original.content


def take_in(change: Change, kept: Question, copy: Question) -> None:
    change.write_version(kept, completed_from(kept.content, copy.content))
    kept.labels = list(dict.fromkeys([*kept.labels, *copy.labels]))
