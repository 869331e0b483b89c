"""Brings a batch's questions into line with a new reading of its file. What people have worked on stays.

Each question changes in a transaction of its own, so that reviewers need not wait. A run that was cut off leaves
every question whole, and the next one finishes the work.
"""

import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property

from django.db import transaction
from django.db.models import PROTECT, Exists, ForeignObjectRel, OuterRef, Q, QuerySet

from questionbank.api.checks.duplicate_index import in_parts
from questionbank.api.checks.findings import examine_in, finding_row, release_conflicts, revalidate, tag_fields
from questionbank.api.errors import Conflict
from questionbank.api.jobs import Progress
from questionbank.api.questions.adding import links_of, storable
from questionbank.api.questions.as_drafts import occurrence_of, origin_of
from questionbank.api.questions.changes import UNDONE, Change, recording, settle_status
from questionbank.api.questions.decisions import add_finding
from questionbank.api.scope import ensure_subject, lock_exams
from questionbank.api.syllabi.outlines import ExamSyllabi
from questionbank.content import draft as plain
from questionbank.content.answering import has_answer, with_answers_of
from questionbank.content.codes import DUPLICATE_CODES, KEY_UNSURE, REJECTED_BY_REVIEWER
from questionbank.content.draft import Content, Draft, Reading, Status
from questionbank.content.record import content_hash
from questionbank.models import Batch, Event, Finding, Link, Occurrence, Question, QuestionVersion

from .answer_keys import FROM_THE_KEY
from .batches import scope_of, store_questions
from .pairing import Sighting, lies_inside, pair, wording_of

READ_AGAIN = "read again"
_READ_FIELDS = (
    *("section", "module", "number", "alternative", "page", "regions", "key_regions"),
    *("place", "external_id", "raw_text", "confidence", "details"),
)
_READERS_LINKS = (Link.Kind.OR, Link.Kind.VISUALLY_IMPAIRED, Link.Kind.PASSAGE)


@dataclass
class Outcome:
    questions: int = 0
    new: int = 0
    changed: int = 0
    gone: int = 0
    kept: int = 0
    answered: int = 0
    doubted: int = 0

    @property
    def summary(self) -> str:
        counts = {
            "new": self.new,
            "changed": self.changed,
            "no longer found": self.gone,
            "kept as you left them" if self.kept > 1 else "kept as you left it": self.kept,
        }
        pieces = [f"{self.questions} question{'' if self.questions == 1 else 's'}"]
        pieces += [] if self.new or self.changed or self.gone else ["none changed"]
        pieces += [f"{count} {words}" for words, count in counts.items() if count]
        sentences = [f"Read again: {', '.join(pieces)}."]
        if self.answered:
            sentences.append(f"Of those kept, {self.answered} had no answer and got one.")
        if self.doubted:
            sentences.append(f"Of those kept, {self.doubted} went back to review, since the key now says otherwise.")
        return " ".join(sentences)


@dataclass
class _Earlier:
    """A question as it stands before the new reading, with its place in this batch."""

    place: Occurrence
    versions: list[QuestionVersion]
    is_worked_on: bool
    key_events: list[Event]  # of the keys that were added later

    @property
    def question(self) -> Question:
        return self.place.question

    @property
    def is_retired(self) -> bool:
        return self.question.status == Status.RETIRED

    @cached_property
    def as_read(self) -> Content:
        """What the last reading that wrote to it made of it."""
        by_reader = [version for version in self.versions if version.reason.lower().startswith(READ_AGAIN)]
        return (by_reader[-1] if by_reader else self.versions[0]).content

    @cached_property
    def sighting(self) -> Sighting:
        wordings = tuple(dict.fromkeys(map(wording_of, (self.as_read, self.question.content))))
        is_out = self.is_retired or self.question.rejection_reason == REJECTED_BY_REVIEWER
        is_spare = self.is_retired and not self.is_worked_on
        return Sighting(origin_of(self.place), wordings, self.is_worked_on and is_out, is_spare)


def update_questions(batch: Batch, reading: Reading, by: str, progress: Progress) -> Outcome:
    drafts = [storable(draft) for draft in reading.drafts]
    earlier = _earlier_questions(batch)
    sightings = [Sighting(draft.origin, (wording_of(draft.content),)) for draft in drafts]
    paired = {now: earlier[was] for now, was in pair([old.sighting for old in earlier], sightings).items()}
    paired_places = {old.place.pk for old in paired.values()}
    unpaired = [old for old in earlier if old.place.pk not in paired_places]
    # What the reading ran into a question that is kept would otherwise be in neither.
    grown = [
        sightings[now]
        for now, old in paired.items()
        if old.is_worked_on and sightings[now].wordings[0] != old.sighting.wordings[0]
    ]
    update = _Update(batch, by)
    update.renumber(paired, unpaired, len(drafts))
    for old in unpaired:
        if not (old.is_worked_on or old.is_retired or any(lies_inside(old.sighting, whole) for whole in grown)):
            update.retire(old)
    for done, (position, old) in enumerate(sorted(paired.items()), 1):
        if old.is_worked_on:
            update.keep(old, drafts[position])
        else:
            update.replace(old, _with_later_key(old, drafts[position]))
        progress(done, len(paired), f"Comparing question {done} of {len(paired)}")
    store_questions(batch, replace(reading, drafts=drafts), progress)
    update.relink(drafts)
    update.recheck_repeats()
    outcome = update.outcome
    outcome.new += len(drafts) - len(paired)
    outcome.kept = len({old.question.pk for old in earlier if old.is_worked_on and not old.is_retired})
    outcome.questions = batch.occurrences.exclude(question__status=Status.RETIRED).values("question").distinct().count()
    return outcome


def _earlier_questions(batch: Batch) -> list[_Earlier]:
    questions = Question.objects.filter(pk__in=batch.occurrences.values("question"))
    places = list(batch.occurrences.select_related("question__version").order_by("position"))
    worked_on = set(_worked_on(questions, batch).values_list("pk", flat=True))
    versions, key_events = defaultdict(list), defaultdict(list)
    for version in QuestionVersion.objects.filter(question__in=questions).order_by("number"):
        versions[version.question_id].append(version)
    for event in Event.objects.filter(question__in=questions, reason=FROM_THE_KEY, undone=False):
        key_events[event.question_id].append(event)
    return [
        _Earlier(place, versions[place.question_id], place.question_id in worked_on, key_events[place.question_id])
        for place in places
    ]


def _worked_on(questions: QuerySet[Question], batch: Batch) -> QuerySet[Question]:
    """Those that a person has decided or changed, and those that a paper or an audit holds."""
    decisions = Event.objects.filter(question=OuterRef("pk"), actor__isnull=False, undone=False).exclude(action=UNDONE)
    condition = Q(Exists(decisions.exclude(action="answered", reason=FROM_THE_KEY))) | ~Q(batch=batch)
    for relation in Question._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.on_delete is PROTECT:
            holders = relation.field.model._default_manager.filter(**{relation.field.name: OuterRef("pk")})
            condition |= Q(Exists(holders))
    return questions.filter(condition)


def _with_later_key(old: _Earlier, draft: Draft) -> Draft:
    """An answer that was added later stays, though its key no longer finds the question or was not kept."""
    if not old.key_events:
        return draft
    before, read = old.question.content, draft.content
    content, findings = with_answers_of(read, before), list(draft.findings)
    is_kept = old.place.batch and old.place.batch.sources.filter(key_group__in=[e.group for e in old.key_events])
    if before.key in (read.options or {}) and read.key not in (None, before.key) and not is_kept:
        content = replace(content, key=before.key)
        message = f"The question is marked {read.key}, but the key that was added says {before.key}."
        findings.append(plain.Finding(KEY_UNSURE, message, field="key"))
    elif content.key != read.key and wording_of(Content(content.answer)) != wording_of(Content(before.answer)):
        message = "Its options are now read differently. Check the answer that was added."
        findings.append(plain.Finding(KEY_UNSURE, message, field="key"))
    elif content != read:
        doubts = old.question.findings.filter(by=Finding.By.READER, field="key")
        findings += [plain.Finding(doubt.code, doubt.message, field="key") for doubt in doubts]
    origin = draft.origin
    if content != read and not origin.key_regions:
        origin = replace(origin, key_regions=origin_of(old.place).key_regions)
    return replace(draft, content=content, origin=origin, findings=list(dict.fromkeys(findings)))


class _Update:
    def __init__(self, batch: Batch, by: str) -> None:
        self.batch, self.scope, self.syllabi = batch, scope_of(batch), ExamSyllabi(batch.exam)
        self.reason, self.group = f"Read again by {by}" if by else "Read again", uuid.uuid4()
        self.outcome = Outcome()
        self.changed_ids: set[int] = set()
        self.doubts: dict[int, set[tuple[str, str]]] = defaultdict(set)
        by_reader = Finding.objects.filter(question__batch=batch, by=Finding.By.READER)
        for pk, code, message in by_reader.values_list("question", "code", "message"):
            self.doubts[pk].add((code, message))

    @contextmanager
    def _recording(self, reason: str = "") -> Iterator[Change]:
        """The change is no one's, so no reviewer's Undo reaches it. A question that has just changed is left."""
        with suppress(Conflict), recording(None, READ_AGAIN, reason or self.reason, self.group) as change:
            yield change

    @transaction.atomic
    def renumber(self, paired: dict[int, _Earlier], unpaired: Sequence[_Earlier], count: int) -> None:
        """Each question takes its draft's position, which leaves free just those of the new drafts."""
        lock_exams([self.batch.exam_id])
        wanted = [*paired.items(), *enumerate(unpaired, count)]
        moving = [(position, old.place) for position, old in wanted if old.place.position != position]
        # A position is unique at every moment, so they first step past all that are or will be in use.
        clear = 1 + max([count + len(unpaired), *(old.place.position for _, old in wanted)])
        for offset in (clear, 0):
            for position, place in moving:
                place.position = position + offset
            Occurrence.objects.bulk_update([place for _, place in moving], ["position"], batch_size=500)

    def retire(self, old: _Earlier) -> None:
        with self._recording(f"{self.reason}, and no longer found") as change:
            self._take_untouched(change, old).status = Status.RETIRED
            release_conflicts([old.question.pk])
            self.changed_ids.add(old.question.pk)
            self.outcome.gone += 1

    def replace(self, old: _Earlier, draft: Draft) -> None:
        read = occurrence_of(draft)
        moved = {name: getattr(read, name) for name in _READ_FIELDS if getattr(read, name) != getattr(old.place, name)}
        is_reworded = content_hash(draft.content) != content_hash(old.question.content)
        doubts = {(finding.code, finding.message) for finding in draft.findings}
        if not (is_reworded or old.is_retired or "confidence" in moved or doubts != self.doubts[old.question.pk]):
            if moved:
                Occurrence.objects.filter(pk=old.place.pk, question__revision=old.question.revision).update(**moved)
            return
        with self._recording() as change:
            question = self._take_untouched(change, old)
            Occurrence.objects.filter(pk=old.place.pk).update(**moved)
            change.write_version(question, draft.content)
            question.findings.filter(by=Finding.By.READER).delete()
            Finding.objects.bulk_create(finding_row(question.pk, f, Finding.By.READER) for f in draft.findings)
            self._tag(question, draft)
            question.status = Status.FLAGGED  # no longer retired, if it was; its findings settle the rest
            question.save()
            revalidate(question)
            self.changed_ids.add(question.pk)
            if old.is_retired:
                self.outcome.new += 1
            elif is_reworded or question.status != old.question.status:
                self.outcome.changed += 1

    def _take_untouched(self, change: Change, old: _Earlier) -> Question:
        """Not by its revision, which this reading may itself have raised by flagging or clearing the question."""
        question = change.take(old.question.pk)
        if _worked_on(Question.objects.filter(pk=question.pk), self.batch).exists():
            raise Conflict(question)
        return question

    def _tag(self, question: Question, draft: Draft) -> None:
        tags = examine_in(self.scope, self.syllabi, draft, None).draft.tags
        question.subject, question.grade, question.year = ensure_subject(tags.subject), tags.grade, tags.year
        for name, value in (tag_fields(tags) | {"labels": tags.labels}).items():
            setattr(question, name, value)

    def keep(self, old: _Earlier, draft: Draft) -> None:
        """Its words stay. It gains an answer if it never had one, and is doubted if its printed key changes."""
        content, read = old.question.content, draft.content
        same_options = _option_wordings(content) == _option_wordings(read)
        if old.sighting.is_thrown_out or old.question.batch_id != self.batch.pk or not same_options:
            return
        if not any(has_answer(version.content) for version in old.versions):
            if (answered := with_answers_of(content, read)) != content:
                self._answer(old, answered, draft)
        elif content.key and read.key and read.key != content.key and not self._has_a_persons_key(old):
            message = f"Read again, the key says {read.key}, not {content.key}."
            if not old.question.findings.filter(message=message).exists():
                with self._recording() as change:
                    question = change.take(old.question.pk, old.question.revision)
                    add_finding(question, KEY_UNSURE, message, by=Finding.By.READER, field="key")
                    self.outcome.doubted += 1

    @staticmethod
    def _has_a_persons_key(old: _Earlier) -> bool:
        first = next(version for version in old.versions if version.content.key == old.question.content.key)
        return first.number > 1 and first.author_id is not None and first.reason != FROM_THE_KEY

    def _answer(self, old: _Earlier, content: Content, draft: Draft) -> None:
        with self._recording("Its answer was found when the file was read again") as change:
            question = change.take(old.question.pk, old.question.revision)
            change.write_version(question, content)
            doubts = (finding for finding in draft.findings if finding.field in ("key", "answer_text"))
            Finding.objects.bulk_create(finding_row(question.pk, finding, Finding.By.READER) for finding in doubts)
            Occurrence.objects.filter(pk=old.place.pk).update(key_regions=occurrence_of(draft).key_regions)
            revalidate(question)
            settle_status(question)
            self.outcome.answered += 1

    @transaction.atomic
    def relink(self, drafts: Sequence[Draft]) -> None:
        """ORs, alternatives and shared passages, as the new reading has them. Two kept questions stay linked."""
        ids = dict(self.batch.occurrences.values_list("position", "question"))
        wanted = {(kind, ids[first], ids[second]) for second, own in links_of(drafts).items() for kind, first in own}
        kept = _worked_on(self.batch.questions.all(), self.batch)
        links = Link.objects.filter(kind__in=_READERS_LINKS, first__batch=self.batch, second__batch=self.batch)
        rows = links.exclude(first__in=kept, second__in=kept).values_list("pk", "kind", "first", "second")
        for some in in_parts(pk for pk, kind, first, second in rows if (kind, first, second) not in wanted):
            Link.objects.filter(pk__in=some).delete()
        missing = (Link(kind=kind, first_id=a, second_id=b) for kind, a, b in wanted if a != b)
        Link.objects.bulk_create(missing, ignore_conflicts=True)

    def recheck_repeats(self) -> None:
        """A question may have been found to repeat what another said before that one was changed or retired."""
        untouched = self.batch.questions.exclude(pk__in=_worked_on(self.batch.questions.all(), self.batch))
        repeats = Finding.objects.filter(
            question__in=untouched.exclude(status=Status.RETIRED), code__in=DUPLICATE_CODES
        )
        rows = repeats.filter(other__batch=self.batch).values_list("question", "question__revision", "other")
        for pk, revision in sorted({(pk, revision) for pk, revision, other in rows if other in self.changed_ids}):
            with self._recording() as change:
                revalidate(change.take(pk, revision))


def _option_wordings(content: Content) -> list[str]:
    return [wording_of(Content(text)) for text in (content.options or {}).values()]
