"""Every change to a question is recorded with its state before and after, and can be undone."""

import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Max, Q

from questionbank.api.checks.duplicate_index import index_question
from questionbank.api.errors import Conflict
from questionbank.api.files.storage import store_figures
from questionbank.api.scope import lock_exams
from questionbank.api.syllabi.outlines import chapter_name_now
from questionbank.api.visibility import public
from questionbank.base.errors import Refused
from questionbank.content.draft import Content, Level, Status
from questionbank.content.record import content_hash, content_to_json
from questionbank.models import Batch, Event, Finding, Link, Occurrence, Question, QuestionVersion, User

from .snapshots import FIELDS, snapshot

UNDONE = "undone"


@dataclass
class Change:
    """The questions that one action touches. They share a group, so one undo reverses them all."""

    actor: User | None
    action: str
    reason: str
    group: uuid.UUID
    taken: dict[int, "_Taken"] = field(default_factory=dict)

    def take(self, question_id: int, seen: int | None = None, *, alone: bool = False) -> Question:
        """Locks a question, after its exams, and notes how it stands. `seen` is the revision that the person saw.

        `alone` spares the exams, for a transaction that touches no other question and no duplicate check.
        """
        if question_id not in self.taken:
            if not alone:
                lock_exams(Question.exams.through.objects.filter(question=question_id).values_list("exam", flat=True))
            question = Question.objects.select_for_update(no_key=True).get(pk=question_id)
            if seen is not None and seen != question.revision:
                raise Conflict(question)
            self.taken[question_id] = _Taken(question, snapshot(question), self)
        return self.taken[question_id].question

    def created(self, question: Question) -> Question:
        self.taken[question.pk] = _Taken(question, None, self)
        return question

    def write_version(self, question: Question, content: Content) -> bool:
        """Adds a version unless the content is the same. Says whether it did."""
        sha256 = content_hash(content)
        if sha256 == content_hash(question.content):
            return False
        store_figures(content.figures)
        question.version = question.versions.create(
            number=question.versions.aggregate(last=Max("number"))["last"] + 1,
            data=content_to_json(content),
            sha256=sha256,
            author=self.actor,
            reason=(self.reason or self.action)[:500],
        )
        question.format, question.marks = content.format.value, content.marks
        question.save()
        return True


class _Taken(NamedTuple):
    question: Question
    before: dict[str, Any] | None
    by: Change


_under_way: ContextVar[Change | None] = ContextVar("change under way", default=None)


@contextmanager
def recording(actor: User | None, action: str, reason: str = "", group: uuid.UUID | None = None) -> Iterator[Change]:
    """One transaction for a change and its history. Questions taken in it are saved when it ends.

    One that starts inside another is part of it: when an edit flags a second question, one undo reverses both.
    """
    reason = reason.replace("\0", "").strip()[:500]
    if outer := _under_way.get():
        yield Change(actor, action, reason, outer.group, outer.taken)
        return
    change = Change(actor, action, reason, group or uuid.uuid4())
    token = _under_way.set(change)
    try:
        with transaction.atomic():
            yield change
            for question, before, by in change.taken.values():
                question.revision += 1
                question.save()
                event = {"actor": by.actor, "action": by.action, "reason": by.reason, "group": change.group}
                question.events.create(before=before, after=snapshot(question), **event)
    finally:
        _under_way.reset(token)


def settle_status(question: Question, findings: Iterable[Finding] | None = None) -> None:
    """Sets the status from its findings, which the caller may have: the first open error rejects, a warning flags."""
    if question.status == Status.RETIRED:
        return
    doubts = [f for f in (Finding.objects.filter(question=question) if findings is None else findings) if f.is_open]
    errors = [finding.code for finding in doubts if finding.level == Level.ERROR]
    question.status = Status.REJECTED if errors else Status.FLAGGED if doubts else Status.VALID
    question.rejection_reason = errors[0] if errors else ""


def undo(actor: User | None, group: uuid.UUID) -> list[Question]:
    """Puts back what a group of events changed. Refused if any of its questions has been changed since."""
    with recording(actor, UNDONE) as change:
        events = Event.objects.filter(group=group, undone=False).exclude(action=UNDONE).order_by("-pk")
        for question_id in sorted(events.values_list("question_id", flat=True)):
            change.take(question_id)
        if not events:
            raise Refused("That has already been undone.")
        for event in events:
            question = change.take(event.question_id)
            later = question.events.filter(pk__gt=event.pk, undone=False).exclude(action=UNDONE).exclude(group=group)
            if later.exists():
                raise Refused(f"Question {question.pk} has been changed since, so this cannot be undone.")
            if question.batch and question.batch.state == Batch.State.UNDONE:
                raise Refused(f"The upload of question {question.pk} has been undone. Upload its file again.")
            if event.before is None:
                question.status = Status.RETIRED
            else:
                _restore(change, question, event.before)
            change.reason = f"It had been {event.action}"
        Event.objects.filter(group=group).update(undone=True)
    return [taken.question for taken in change.taken.values()]


def _restore(change: Change, question: Question, state: dict[str, Any]) -> None:
    change.write_version(question, QuestionVersion.objects.get(pk=state["version_id"]).content)
    for name in FIELDS:
        setattr(question, name, state[name])
    question.as_of = state["as_of"] and date.fromisoformat(state["as_of"])
    question.exams.set(state["exams"])
    question.chapter = chapter_name_now(question)
    question.findings.exclude(by=Finding.By.AUDIT).delete()
    gone = _gone_since(question, state)
    kept = (f for f in state["findings"] if f["by"] != Finding.By.AUDIT and f["other_id"] not in gone)
    Finding.objects.bulk_create(Finding(question=question, **finding) for finding in kept)
    for place in state["occurrences"]:
        Occurrence.objects.filter(pk=place["id"]).update(
            question=question, regions=place["regions"], page=place["page"]
        )
    Link.objects.filter(Q(first=question) | Q(second=question), kind=Link.Kind.DIFFERENT).delete()
    pairs = (pair for pair in state["differs"] if gone.isdisjoint(pair))
    Link.objects.bulk_create(Link(kind=Link.Kind.DIFFERENT, first_id=a, second_id=b) for a, b in pairs)
    index_question(question)
    settle_status(question)


def _gone_since(question: Question, state: dict[str, Any]) -> set[int]:
    """The questions that an earlier state names, and whose upload has been deleted or taken back."""
    named = {finding["other_id"] for finding in state["findings"] if finding["other_id"]}
    named.update(pk for pair in state["differs"] for pk in pair)
    still_here = Question.objects.filter(public() | Q(owner=question.owner_id), pk__in=named)
    return named - set(still_here.values_list("pk", flat=True))
