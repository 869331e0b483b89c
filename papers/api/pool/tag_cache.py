"""The tags of a subject's valid questions, kept in each process because a bank may hold 100,000.

Before every use the database sums up each block of ids, and the blocks whose sums have changed are read again. So it
holds only what a question's `revision` follows: not who may see it, nor whether it is audited. A process that has
read many blocks saves them, so that the next one starts from there.
"""

import hashlib
import json
import threading
from collections import defaultdict
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Aggregate, Case, Count, Exists, F, Max, OuterRef, Q, QuerySet, Sum, TextField, Value, When
from django.db.models.functions import Cast

from papers.assembly.groups import Group
from papers.assembly.paper import Candidate
from questionbank import api as bank
from questionbank.content.draft import DIFFICULTIES, Format, Status
from questionbank.models import BLOCK, BLOCK_SIZE, Occurrence, Question, QuestionVersion, Source, Subject

UNRATED = "medium"
WORTH_SAVING = 20  # blocks
Row = tuple[Any, ...]


def rated(difficulty: str) -> str:
    return difficulty if difficulty in DIFFICULTIES else UNRATED


def cached_groups(exam_id: int, subject: Subject, grade: int | None, *, by_year: bool) -> list[Group]:
    """Of this class if one is given, private ones included. Each group is in the order of its ids."""
    return _cache_for(exam_id, subject.pk, subject.name, grade, by_year).groups()


class _Listed(Aggregate):
    """The values of a group, with commas between them."""

    function, output_field = "GROUP_CONCAT", TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="STRING_AGG(CAST(%(expressions)s AS text), ',')")


class _TagCache:
    def __init__(self, exam_id: int, subject_id: int, subject: str, grade: int | None, by_year: bool) -> None:
        self._exam_id, self._subject, self._by_year = exam_id, subject, by_year
        of_class = Q(grade=grade) if grade else Q()
        self._questions = Question.objects.filter(of_class, subject=subject_id, status=Status.VALID).order_by()
        self._lock = threading.Lock()
        self._sums: dict[int, Row] = {}
        self._blocks: dict[int, dict[int, list[str]]] = {}  # ids, by the number of their tags
        self._numbers: dict[Row, int] = {}
        self._tags: list[Candidate] = []
        name = f"tags-{_layout()}-{exam_id}-{subject_id}-{grade}-{by_year}.json"
        self._path = Path(settings.PARCHA_HOME) / "cache" / name
        self._load()

    def _load(self) -> None:
        with suppress(OSError, ValueError):  # it was never saved
            saved = json.loads(self._path.read_bytes())
            for row in saved["rows"]:
                self._number(tuple(row))
            self._sums = {block: tuple(own) for block, own in saved["sums"]}
            self._blocks = {block: dict(ids) for block, ids in saved["blocks"]}

    def _save(self) -> None:
        blocks = [(block, list(ids.items())) for block, ids in self._blocks.items()]
        saved = {"rows": list(self._numbers), "sums": list(self._sums.items()), "blocks": blocks}
        bank.write_cache_file(self._path, json.dumps(saved).encode())

    def groups(self) -> list[Group]:
        with self._lock:
            self._catch_up()
            ids: dict[int, list[str]] = defaultdict(list)
            for block in sorted(self._sums):
                for number, own in self._blocks[block].items():
                    ids[number] += own
            return [Group(self._tags[number], own) for number, own in ids.items()]

    def _catch_up(self) -> None:
        sums = _sums(self._questions)
        changed = sorted(block for block, own in sums.items() if own != self._sums.get(block))
        for first, last in _runs(changed):
            ids = (first * BLOCK_SIZE, (last + 1) * BLOCK_SIZE - 1)
            self._blocks |= {block: {} for block in range(first, last + 1)} | self._read(ids)
            now = _sums(self._questions.alias(block=BLOCK).filter(block__range=(first, last)))
            # One that changed while it was read has no sum that can be trusted.
            sums |= {block: () for block in range(first, last + 1) if now.get(block) != sums[block]}
        self._sums = sums
        if len(changed) >= WORTH_SAVING:
            self._save()

    def _read(self, ids: tuple[int, int]) -> dict[int, dict[int, list[str]]]:
        generated = Occurrence.objects.filter(question__pk__range=ids, details__has_key="generator")
        families = {
            pk: details["generator"]
            for pk, batch, details in generated.values_list("question", "batch", "details")
            if batch is None
        }
        printed = Source.objects.filter(role="questions").exclude(page_sizes=[]).values("batch")
        written = [form for form in Format if form.response_type == "written"]
        version = QuestionVersion.objects.filter(pk=OuterRef("version"), data__has_any_keys=["answer_text", "parts"])
        rows = self._questions.filter(pk__range=ids, exams=self._exam_id).values_list(
            *("format", "marks", "chapter", "difficulty", "bloom_level", "topic"),
            *(Cast("other_topics", TextField()), Cast("labels", TextField())),  # as text, they can be compared
            F("year") if self._by_year else Value(0),
            Case(When(format__in=written, then=Exists(version)), default=Value(True)),
            Case(When(Q(year__isnull=False) | Q(batch__in=printed), then=Value(True)), default=Value(False)),
        )
        numbers: dict[int, int] = {}
        for *tags, listed in rows.annotate(ids=_Listed("pk")):
            for family, alike in groupby(map(int, listed.split(",")), families.get):
                numbers |= dict.fromkeys(alike, self._number((*tags, family or "")))
        blocks: dict[int, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
        for pk in sorted(numbers):
            blocks[pk // BLOCK_SIZE][numbers[pk]].append(str(pk))
        return blocks

    def _number(self, row: Row) -> int:
        if row not in self._numbers:
            form, marks, chapter, difficulty, bloom, topic, others, labels, year, has_answer, was_set, family = row
            topics = (topic, *json.loads(others)) if topic else ()
            tags = Candidate("", Format(form), marks, chapter, rated(difficulty), bloom, topics, self._subject)
            self._numbers[row] = len(self._tags)
            self._tags.append(
                tags._replace(
                    year=year or None,
                    labels=tuple(json.loads(labels)),
                    has_answer=bool(has_answer),
                    family=family,
                    from_a_paper=bool(was_set),
                )
            )
        return self._numbers[row]


_cache_for = lru_cache(maxsize=128)(_TagCache)


@cache
def _layout() -> str:
    """Changes with this code and with the database's migrations, which may alter tags and no revision."""
    applied = MigrationRecorder.Migration.objects.count()
    return hashlib.sha256(Path(__file__).read_bytes() + str(applied).encode()).hexdigest()[:12]


def _sums(questions: QuerySet[Question]) -> dict[int, Row]:
    totals = {"last": Max("pk"), "n": Count("*"), "ids": Sum("pk"), "changes": Sum("revision")}
    rows = list(questions.values_list(BLOCK).annotate(**totals))
    # The time tells a question from one that had its id in a transaction that was rolled back.
    newest = Question.objects.filter(pk__in=[row[1] for row in rows])
    made_at = dict(newest.values_list("pk", Cast("created_at", TextField())))
    return {block: (*map(int, own), made_at.get(last)) for block, last, *own in rows}


def _runs(numbers: list[int]) -> list[list[int]]:
    """The first and last of each stretch of consecutive numbers."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return runs
