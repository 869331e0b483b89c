"""The one way into the bank: drafts are validated and stored, a few at a time, under their exam's lock."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from questionbank.api.browsing.full_text import searchable_words, write_search_texts
from questionbank.api.checks.duplicate_index import ExamBank
from questionbank.api.checks.findings import (
    CHUNK,
    examine_in,
    finding_row,
    flag_conflicts,
    nameable,
    tag_fields,
    tags_in,
)
from questionbank.api.files.storage import store_figures
from questionbank.api.scope import Scope, ensure_subject, lock_exams
from questionbank.api.syllabi.outlines import ExamSyllabi
from questionbank.base.records import json_hash
from questionbank.content import codes
from questionbank.content import draft as plain
from questionbank.content.draft import Content, Draft, Status
from questionbank.content.record import content_from_json, content_to_json
from questionbank.models import (
    Asset,
    Batch,
    Event,
    Finding,
    Link,
    Occurrence,
    Question,
    QuestionVersion,
    Source,
    Subject,
    TermEntry,
    User,
)
from questionbank.validation.duplicates.comparison import Likeness
from questionbank.validation.duplicates.term_index import TermIndex, pack
from questionbank.validation.tagging.tags import text_for_the_model
from questionbank.validation.text.embedding import load_encoder
from questionbank.validation.validator import MOST_COMPARED, Known, Verdict, repeat_finding, repeats

from .as_drafts import occurrence_of

BACKGROUND_CHUNK = 25  # while the site is in use, reviewers wait for each chunk's lock
ENCODING_THREADS = 4  # more than it keeps busy, since each waits for Python's lock between texts
LATELY = timedelta(seconds=15)
REST, LONGEST_REST = 2, 1  # while people change questions, an import rests twice as long as it works, up to a second


def store_drafts(
    drafts: Sequence[Draft],
    scope: Scope,
    *,
    batch: Batch | None = None,
    source: Source | None = None,
    actor: User | None = None,
    private: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> list[int]:
    """Stores every draft, whatever its status, and returns their ids in order.

    With a batch it is safe to run again: a draft's place in the list says whether it is stored already.
    """
    store = _Store(scope, batch, source, actor, private or bool(batch and batch.is_private), links_of(drafts))
    in_background = bool(batch and batch.job_id)
    size = BACKGROUND_CHUNK if in_background else CHUNK
    encoding: list[Future[object]] = []
    with ThreadPoolExecutor(ENCODING_THREADS) as threads:
        for start in range(0, len(drafts), size):
            started = time.monotonic()
            wait(encoding)
            encoding = store.encode_ahead(drafts[start + size : start + 2 * size], threads)
            store.add(dict(enumerate(drafts[start : start + size], start)))
            if in_background and Event.objects.filter(at__gte=timezone.now() - LATELY).exclude(actor=None).exists():
                time.sleep(min(REST * (time.monotonic() - started), LONGEST_REST))
            if progress:
                progress(min(start + size, len(drafts)), len(drafts))
    return [store.ids[position] for position in range(len(drafts))]


Links = dict[int, list[tuple[str, int]]]  # a draft's position, with the kind and position of those it follows


def links_of(drafts: Sequence[Draft]) -> Links:
    links: Links = {}
    passages: dict[str, int] = {}
    main: int | None = None  # the last draft that is not an alternative for visually impaired candidates
    first_choice: int | None = None
    for position, draft in enumerate(drafts):
        own: list[tuple[str, int]] = []
        if draft.for_visually_impaired and main is not None:
            own.append((Link.Kind.VISUALLY_IMPAIRED, main))
        else:
            main = position
            if not draft.origin.alternative:
                first_choice = position
            elif first_choice is not None and drafts[first_choice].origin.number == draft.origin.number:
                own.append((Link.Kind.OR, first_choice))
        if draft.content.passage and (first := passages.setdefault(draft.content.passage, position)) != position:
            own.append((Link.Kind.PASSAGE, first))
        if own:
            links[position] = own
    return links


@dataclass
class _New:
    """A draft on its way in. All that can be is worked out before the lock is taken."""

    position: int
    verdict: Verdict
    from_reader: list[plain.Finding]
    known: Known
    terms: bytes
    words: str
    matches: list[tuple[Known, Likeness]] = field(default_factory=list)

    @property
    def findings(self) -> list[plain.Finding]:
        return [*self.verdict.findings, *(repeat_finding(*match) for match in self.matches)]


class _Store:
    def __init__(
        self, scope: Scope, batch: Batch | None, source: Source | None, actor: User | None, private: bool, links: Links
    ) -> None:
        self.scope, self.batch, self.source, self.actor = scope, batch, source, actor
        self.private, self.links = private, links
        self.owner_id = actor.pk if actor else batch.owner_id if batch else None
        self.syllabi, self.encoder = ExamSyllabi(scope.exam), load_encoder()
        self.bank = ExamBank([scope.exam.pk], nameable(private, self.owner_id))
        self.subjects: dict[str, Subject] = {}
        self.ids: dict[int, int] = {}

    def add(self, drafts: dict[int, Draft]) -> None:
        self._note_stored(drafts)
        chunk = [self._prepare(position, draft) for position, draft in drafts.items() if position not in self.ids]
        if not chunk:
            return
        conflicts = self._find_repeats(chunk)  # before the lock, for which reviewers would wait
        with transaction.atomic():
            lock_exams([self.scope.exam.pk])
            self._note_stored(drafts)  # another run of the same import may have got there first
            if any(new.position in self.ids for new in chunk) or self.bank.has_changed():
                chunk = [new for new in chunk if new.position not in self.ids]
                conflicts = self._find_repeats(chunk)
            self._insert(chunk)
            for new, matches in conflicts:
                flag_conflicts(new.known, matches)

    def encode_ahead(self, drafts: Sequence[Draft], threads: Executor) -> list[Future[object]]:
        """The meaning model works outside Python, so it can fill its cache for the next chunk while this is stored."""
        if self.encoder is None:
            return []
        texts = (
            text_for_the_model(draft.content, tags_in(self.scope, self.syllabi, draft.tags), self.syllabi)
            for draft in drafts
        )
        return [threads.submit(self.encoder.vector, text) for text in texts if text]

    def _note_stored(self, drafts: dict[int, Draft]) -> None:
        if self.batch:
            found = Occurrence.objects.filter(batch=self.batch, position__range=(min(drafts), max(drafts)))
            self.ids.update(found.values_list("position", "question"))

    def _prepare(self, position: int, draft: Draft) -> _New:
        draft = storable(draft)
        verdict = examine_in(self.scope, self.syllabi, draft, self.encoder)
        if (subject := verdict.draft.tags.subject) not in self.subjects:
            self.subjects[subject] = ensure_subject(subject)
        known, terms = Known(None, verdict.fingerprint, self.private), pack(verdict.fingerprint.terms)
        return _New(position, verdict, draft.findings, known, terms, searchable_words(draft.content, draft.tags.labels))

    def _find_repeats(self, chunk: list[_New]) -> list[tuple[_New, list[tuple[Known, Likeness]]]]:
        """Compares each with the bank and with those before it. Returns the key conflicts with stored questions."""
        earlier, by_position, conflicts = TermIndex(), {new.position: new for new in chunk}, []
        by_known = {new.known: new for new in chunk}
        for new, stored in zip(chunk, self.bank.candidates([new.known.fingerprint for new in chunk]), strict=True):
            # An alternative for visually impaired candidates is meant to resemble its original.
            twins = [first for kind, first in self.links.get(new.position, ()) if kind == Link.Kind.VISUALLY_IMPAIRED]
            nearby = [by_position[p].known for p in earlier.nearest(new.known.fingerprint.terms) if p not in twins]
            stored = [other for other in stored if all(other.id != self.ids.get(twin) for twin in twins)]
            new.matches = repeats(new.verdict, [*stored, *nearby[:MOST_COMPARED]], self.encoder)
            if codes.status_of(new.findings) == Status.REJECTED:
                continue
            earlier.extend([(new.position, new.terms)])
            for other, alike in new.matches:
                if alike.code == codes.KEY_CONFLICT and other in by_known:
                    by_known[other].matches.append((new.known, alike))
                elif alike.code == codes.KEY_CONFLICT:
                    conflicts.append((new, [(other, alike)]))
        return conflicts

    def _insert(self, chunk: list[_New]) -> None:
        questions = Question.objects.bulk_create(self._question(new) for new in chunk)
        for new, question in zip(chunk, questions, strict=True):
            new.known.id = self.ids[new.position] = question.pk
        rows, exam = [(self.ids[new.position], new) for new in chunk], self.scope.exam
        QuestionVersion.objects.bulk_create(self._version(pk, new.verdict.draft.content) for pk, new in rows)
        version = Subquery(QuestionVersion.objects.filter(question=OuterRef("pk")).values("pk")[:1])
        Question.objects.filter(pk__in=[pk for pk, _ in rows]).update(version=version)
        in_exam = Question.exams.through
        in_exam.objects.bulk_create(in_exam(question_id=pk, exam_id=exam.pk) for pk, _ in rows)
        Occurrence.objects.bulk_create(self._occurrence(pk, new) for pk, new in rows)
        Finding.objects.bulk_create(row for pk, new in rows for row in _finding_rows(pk, new))
        Link.objects.bulk_create(
            Link(kind=kind, first_id=self.ids[first], second_id=pk)
            for pk, new in rows
            for kind, first in self.links.get(new.position, ())
        )
        TermEntry.objects.bulk_create(TermEntry(exam_id=exam.pk, question_id=pk, terms=new.terms) for pk, new in rows)
        write_search_texts((pk, new.words) for pk, new in rows)

    def _question(self, new: _New) -> Question:
        content, tags, findings = new.verdict.draft.content, new.verdict.draft.tags, new.findings
        return Question(
            subject_id=self.subjects[tags.subject].pk,
            grade=tags.grade,
            year=tags.year,
            batch=self.batch,
            format=content.format.value,
            marks=content.marks,
            status=codes.status_of(findings).value,
            rejection_reason=(codes.rejection_reason(findings) or "")[:40],
            labels=tags.labels,
            as_of=_as_of(tags.year) if new.verdict.changes_with_time else None,
            owner_id=self.owner_id,
            is_private=self.private,
            **tag_fields(tags),
        )

    def _version(self, question_id: int, content: Content) -> QuestionVersion:
        data = content_to_json(content)
        return QuestionVersion(
            question_id=question_id,
            data=data,
            sha256=json_hash(data),
            author=self.actor,
            reason="imported" if self.batch else "written",
        )

    def _occurrence(self, question_id: int, new: _New) -> Occurrence:
        draft = new.verdict.draft
        where = {"batch": self.batch, "source": self.source, "position": new.position, "year": draft.tags.year}
        return occurrence_of(draft, question_id=question_id, **where)


def _finding_rows(question_id: int, new: _New) -> Iterator[Finding]:
    """The reason for a rejection comes first, which is where `settle_status` looks for it."""
    reason = codes.rejection_reason(findings := new.findings)
    for finding in sorted(findings, key=lambda finding: finding.code != reason):
        yield finding_row(
            question_id, finding, Finding.By.READER if finding in new.from_reader else Finding.By.VALIDATOR
        )


def _as_of(year: int | None) -> date:
    """An old paper's answer was right in its own year."""
    today = timezone.localdate()
    return date(year, 12, 31) if year and year < today.year else today


def storable(draft: Draft) -> Draft:
    """The draft as the bank can hold it. Its pictures are stored."""
    content = _without_nul(draft.content)
    store_figures(content.figures)
    content, lost = _without_lost_figures(content)
    return replace(draft, content=content, findings=[*draft.findings, *lost])


def _without_nul(content: Content) -> Content:
    """PostgreSQL refuses NUL, which PDFs contain. It becomes the replacement character, which the validator flags."""
    if not any("\0" in text for text in (*content.texts(), content.key or "")):
        return content

    def cleaned(value: object) -> object:
        if isinstance(value, dict):
            return {key: cleaned(item) for key, item in value.items()}
        if isinstance(value, list):
            return [cleaned(item) for item in value]
        return value.replace("\0", "\ufffd") if isinstance(value, str) else value

    data = {key: cleaned(value) for key, value in content_to_json(content).items()}
    return replace(content_from_json(data), figures=content.figures)


def _without_lost_figures(content: Content) -> tuple[Content, list[plain.Finding]]:
    """A file can name a picture that neither it nor the bank holds."""
    named = {*content.pictures(), *(figure.sha256 for figure in content.figures)}
    lost = named - set(Asset.objects.filter(pk__in=named).values_list("pk", flat=True)) if named else set()
    if not lost:
        return content, []
    finding = plain.Finding(codes.FIGURE_MISSING, "A picture of this question did not come with it.", field="figures")
    return replace(content, figures=[figure for figure in content.figures if figure.sha256 not in lost]), [finding]
