"""The bank's side of the duplicate check.

Each process keeps an index of terms for each exam, and catches up from `TermEntry` before every use. The index only
proposes: a candidate's status, privacy and wording are always read from the database.
"""

from __future__ import annotations

import threading
from collections.abc import Iterable, Sequence
from itertools import islice

from django.db import transaction
from django.db.models import Q, QuerySet

from questionbank.api.browsing.full_text import searchable_words, write_search_texts
from questionbank.api.scope import lock_exams
from questionbank.content.draft import Status
from questionbank.content.record import content_from_json
from questionbank.models import Question, QuestionVersion, TermEntry
from questionbank.validation.duplicates.fingerprint import Fingerprint
from questionbank.validation.duplicates.term_index import TermIndex, pack
from questionbank.validation.validator import MOST_COMPARED, Bank, Known

LIVE = (Status.VALID, Status.FLAGGED)
IDS_IN_A_QUERY = 5000


class _ExamIndex:
    def __init__(self, exam_id: int) -> None:
        self._exam_id, self._lock = exam_id, threading.Lock()
        self._index = TermIndex()
        self._last: tuple[int, int, bytes] | None = None

    def nearest(self, fingerprints: Sequence[Fingerprint]) -> list[list[int]]:
        with self._lock:
            self._catch_up()
            return [self._index.nearest(fingerprint.terms) for fingerprint in fingerprints]

    def _catch_up(self) -> None:
        entries = self._entries_from(self._last[0] if self._last else 0)
        if self._last and entries[:1] == [self._last]:
            entries = entries[1:]
        elif self._last:  # what we read last was rolled back, or a backup was restored
            self._index, self._last, entries = TermIndex(), None, self._entries_from(0)
        if entries:
            self._index.extend([(question_id, terms) for _, question_id, terms in entries])
            self._last = entries[-1]

    def _entries_from(self, first: int) -> list[tuple[int, int, bytes]]:
        rows = TermEntry.objects.filter(exam=self._exam_id, pk__gte=first).order_by("pk")
        return [(pk, question, bytes(terms)) for pk, question, terms in rows.values_list("pk", "question", "terms")]


_indexes: dict[int, _ExamIndex] = {}


class ExamBank(Bank):
    """The validator's `Bank`: the questions of some exams, as far as `among` lets them be named."""

    def __init__(self, exam_ids: Iterable[int], among: Q) -> None:
        self._exam_ids, self._among = list(exam_ids), among
        self._last_entries: list[int | None] = []
        self._revisions: dict[int, int] = {}

    def has_changed(self) -> bool:
        """Whether the last call of `candidates` could now give another answer."""
        now = (row for some in in_parts(self._revisions) for row in self._rows(some).values_list("pk", "revision"))
        return self._newest_entries() != self._last_entries or dict(now) != self._revisions

    def _newest_entries(self) -> list[int | None]:
        entries = TermEntry.objects.order_by("-pk").values_list("pk", flat=True)
        return [entries.filter(exam=exam_id).first() for exam_id in self._exam_ids]

    def _rows(self, ids: list[int]) -> QuerySet[Question]:
        return Question.objects.filter(self._among, pk__in=ids)

    def candidates(self, fingerprints: Sequence[Fingerprint]) -> list[list[Known]]:
        proposed: list[list[int]] = [[] for _ in fingerprints]
        self._last_entries, self._revisions = self._newest_entries(), {}
        for exam_id in self._exam_ids:
            nearest = _indexes.setdefault(exam_id, _ExamIndex(exam_id)).nearest(fingerprints)
            live = self._live(exam_id, {pk for ids in nearest for pk in ids})
            for chosen, ids in zip(proposed, nearest, strict=True):
                chosen += islice((pk for pk in ids if pk in live and pk not in chosen), MOST_COMPARED)
        known = _known({pk for ids in proposed for pk in ids})
        return [[known[pk] for pk in ids] for ids in proposed]

    def _live(self, exam_id: int, ids: set[int]) -> set[int]:
        """Status and exam are tested here: given them, SQLite walks their indexes instead of looking up the ids."""
        columns = ("pk", "revision", "status", "exams")
        rows = [row for some in in_parts(ids) for row in self._rows(some).values_list(*columns)]
        self._revisions = {pk: revision for pk, revision, _, _ in rows} | self._revisions
        return {pk for pk, _, status, exam in rows if status in LIVE and exam == exam_id}


def _known(ids: set[int]) -> dict[int, Known]:
    return {
        pk: Known(pk, Fingerprint(content_from_json(data)), is_private)
        for some in in_parts(ids)
        for pk, data, is_private in Question.objects.filter(pk__in=some).values_list(
            "pk", "version__data", "is_private"
        )
    }


def in_parts(ids: Iterable[int]) -> list[list[int]]:
    ordered = sorted(ids)
    return [ordered[start : start + IDS_IN_A_QUERY] for start in range(0, len(ordered), IDS_IN_A_QUERY)]


def exam_ids_of(question: Question) -> list[int]:
    return list(Question.exams.through.objects.filter(question=question).values_list("exam_id", flat=True))


@transaction.atomic
def index_question(question: Question) -> None:
    """Makes search and the duplicate check see the question as it now is. Call it after a new version or exam."""
    exam_ids = exam_ids_of(question)
    lock_exams(exam_ids)
    content = QuestionVersion.objects.get(pk=question.version_id or 0).content
    terms = pack(Fingerprint(content).terms)
    filed = TermEntry.objects.filter(question=question).values_list("exam", "terms")
    done = {exam_id for exam_id, own in filed if bytes(own) == terms}
    TermEntry.objects.bulk_create(TermEntry(exam_id=pk, question=question, terms=terms) for pk in set(exam_ids) - done)
    write_search_texts([(question.pk, searchable_words(content, question.labels))])
