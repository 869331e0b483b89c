"""What people decide about a question: accept, reject, answer, report, retire."""

import uuid
from dataclasses import replace
from datetime import timedelta

from django.db import connection
from django.db.models import Q
from django.utils import timezone

from questionbank.api.checks.findings import release_conflicts, revalidate
from questionbank.api.scope import school
from questionbank.api.visibility import questions_visible_to
from questionbank.base.errors import Refused
from questionbank.content import codes
from questionbank.content.draft import Content, Level, Status
from questionbank.models import Finding, Question, User

from .changes import Change, recording, settle_status
from .editing import TagChanges, apply_edit, take_editable

# The errors that are judgements, which a person may overrule. The rest mean that the question is incomplete.
OVERRULABLE = (codes.DUPLICATE_QUESTION, codes.REJECTED_BY_REVIEWER)


def accept(
    actor: User | None,
    question_id: int,
    *,
    seen: int | None,
    content: Content | None = None,
    tags: TagChanges | None = None,
    group: uuid.UUID | None = None,
) -> Change:
    """Saves any edits and dismisses the findings that the person saw. One that the edit itself raises stays open."""
    as_it_is = content is None and not tags and not connection.in_atomic_block
    with recording(actor, "accepted", group=group) as change:
        question = take_editable(change, question_id, seen, as_it_is=as_it_is)
        if question.status == Status.RETIRED:
            raise Refused("This question is retired. Bring it back first.")
        shown, was_rejected = list(question.findings.all()), question.status == Status.REJECTED
        if is_edited := apply_edit(change, question, content, tags):
            change.action = "fixed"
        elif was_rejected:  # it blocked nothing, so a copy may have come in since
            revalidate(question, viewer=actor)
        elif any(finding.is_open and finding.code == codes.KEY_CONFLICT for finding in shown):
            raise Refused("Another copy of this question has another answer. Choose which is right.")
        _dismiss(question, list(question.findings.all()) if is_edited or was_rejected else shown, shown)
    return change


def _dismiss(question: Question, findings: list[Finding], shown: list[Finding]) -> None:
    """Of the findings that it now has, those that are like one that was shown. Only choosing settles a conflict."""
    open_findings = [f for f in findings if f.is_open]
    seen = {(f.code, f.other_id) for f in shown if f.code != codes.KEY_CONFLICT}
    for finding in open_findings:
        if finding.by == Finding.By.AUDIT:
            raise Refused("An audit blocks this question until its defect is closed. A reviewer does so under Audits.")
        if finding.level == Level.ERROR and finding.code not in OVERRULABLE:
            raise Refused(f"This question is not complete, so it cannot be accepted. {finding.message}")
    Finding.objects.filter(pk__in=[f.pk for f in open_findings if (f.code, f.other_id) in seen]).update(dismissed=True)
    if question.as_of:
        question.as_of = timezone.localdate()
    settle_status(question, (f for f in open_findings if (f.code, f.other_id) not in seen))


def vouch_for(actor: User | None, question_id: int) -> None:
    """For one written for a paper: it may resemble its original, and its author has just read it.

    Only a real fault stops it.
    """
    with recording(actor, "written", "For a paper") as change:
        question = change.take(question_id)
        question.findings.filter(Q(level=Level.WARNING) | Q(other__isnull=False)).update(dismissed=True)
        if faults := question.findings.filter(level=Level.ERROR, dismissed=False):
            raise Refused(" ".join(finding.message for finding in faults))
        settle_status(question)


def reject(
    actor: User | None, question_id: int, *, seen: int | None, reason: str, group: uuid.UUID | None = None
) -> Change:
    if not reason.strip():
        raise Refused("Say why the question is rejected.")
    with recording(actor, "rejected", reason, group) as change:
        question = take_editable(change, question_id, seen)
        add_finding(
            question, codes.REJECTED_BY_REVIEWER, f"Rejected by {actor or 'a reviewer'}: {change.reason}", Level.ERROR
        )
        if question.status == Status.REJECTED:
            question.rejection_reason = codes.REJECTED_BY_REVIEWER
        release_conflicts([question_id])
    return change


def set_answer(
    actor: User | None,
    question_id: int,
    *,
    seen: int | None,
    key: str,
    content: Content | None = None,
    tags: TagChanges | None = None,
) -> Change:
    """Answering a flagged question accepts it. One that only lacked a key keeps its other doubts."""
    with recording(actor, "answered", f"The answer is {key}") as change:
        question = take_editable(change, question_id, seen)
        content, was_flagged = content or question.content, question.status == Status.FLAGGED
        if not (content.options or {}).get(key, "").strip():
            raise Refused(f"This question has no option {key}.")
        shown = list(question.findings.all())
        apply_edit(change, question, replace(content, key=key), tags)
        question.findings.filter(by=Finding.By.READER, field="key").update(dismissed=True)
        settle_status(question)
        if was_flagged:
            _dismiss(question, list(question.findings.all()), shown)
    return change


def report(actor: User, question_id: int, *, reason: str) -> Change:
    """Anyone who can see a question can send it to review."""
    if not reason.strip():
        raise Refused("Say what is wrong with the question.")
    if not questions_visible_to(actor).filter(pk=question_id).exists():
        raise Refused("There is no such question.")
    with recording(actor, "reported", reason) as change:
        add_finding(change.take(question_id), codes.REPORTED, f"{actor} reported: {change.reason}")
    return change


def propose_answer(actor: User, question_id: int, content: Content) -> Change:
    """From someone who may see the question but not change it. A reviewer accepts it, or undoes it."""
    if not questions_visible_to(actor).filter(pk=question_id).exists():
        raise Refused("There is no such question.")
    with recording(actor, "reported", "Proposed an answer") as change:
        question = change.take(question_id)
        old_key = question.content.key
        apply_edit(change, question, content)
        proposal = f"the key {content.key} in place of {old_key}" if content.key != old_key else "this answer"
        add_finding(question, codes.REPORTED, f"{actor} proposes {proposal}. Check it.", field="key")
    return change


def retire(
    actor: User | None, question_id: int, *, seen: int | None, reason: str = "", group: uuid.UUID | None = None
) -> Change:
    with recording(actor, "retired", reason, group) as change:
        take_editable(change, question_id, seen).status = Status.RETIRED
        release_conflicts([question_id])
    return change


def bring_back(actor: User | None, question_id: int, *, seen: int | None) -> Change:
    with recording(actor, "brought back") as change:
        question = take_editable(change, question_id, seen)
        if question.status == Status.RETIRED:
            question.status = Status.FLAGGED
            question.save()
            revalidate(question, viewer=actor)
            settle_status(question)
    return change


def add_finding(
    question: Question,
    code: str,
    message: str,
    level: Level = Level.WARNING,
    *,
    by: str = Finding.By.PERSON,
    field: str = "",
) -> None:
    """For a question that a change has taken."""
    question.findings.create(by=by, code=code, level=level, message=message, field=field)
    settle_status(question)


def recheck_dated_questions() -> int:
    """Returns to review the questions whose answer may have changed since it was last checked."""
    limit = timezone.localdate() - timedelta(days=school().recheck_after_days)
    due = list(Question.objects.filter(status=Status.VALID, as_of__lt=limit).values_list("pk", flat=True))
    for question_id in due:
        with recording(None, "sent to review", "Its answer may have changed") as change:
            question = change.take(question_id)
            if question.status == Status.VALID:
                message = f"The answer was right on {question.as_of:%d %B %Y}. Check that it still is."
                add_finding(question, codes.MAY_BE_OUT_OF_DATE, message, field="key")
    return len(due)
