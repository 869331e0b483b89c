"""Two questions that may be one: keep one, keep both, or settle which answer is right."""

from dataclasses import replace

from django.db.models import Q

from questionbank.api.checks.findings import release_conflicts, revalidate
from questionbank.api.errors import Conflict
from questionbank.api.visibility import questions_visible_to
from questionbank.base.errors import Refused
from questionbank.content.codes import DUPLICATE_CODES, KEY_CONFLICT
from questionbank.content.draft import Status
from questionbank.models import Finding, Link, Question, User
from questionbank.validation.text.answers import same_answer

from .as_drafts import with_details
from .changes import Change, recording, settle_status
from .copies import copy_notes, take_in
from .editing import take_editable


def compared_with(user: User, question: Question) -> tuple[Question, bool] | None:
    """The question that this one must be compared with, and whether their answers conflict."""
    repeats = [f for f in question.findings.all() if f.code in DUPLICATE_CODES and f.other_id and not f.dismissed]
    for finding in sorted(repeats, key=lambda finding: finding.code != KEY_CONFLICT):
        others = questions_visible_to(user).filter(pk=finding.other_id or 0).exclude(status=Status.RETIRED)
        if other := with_details(others).first():
            return other, finding.code == KEY_CONFLICT
    return None


def in_conflict_with(question_id: int) -> list[int]:
    conflicts = Finding.objects.filter(other=question_id, code=KEY_CONFLICT, dismissed=False)
    return list(conflicts.order_by().values_list("question", flat=True))  # for the order's sake SQLite scans the table


def _take_pair(change: Change, pk: int, seen: int, other_pk: int, other_seen: int) -> tuple[Question, Question]:
    question = take_editable(change, pk, seen)
    if not question.findings.filter(other=other_pk, code__in=DUPLICATE_CODES).exists():
        raise Refused("These two are no longer waiting to be compared.")
    try:
        return question, change.take(other_pk, other_seen)
    except Conflict as conflict:
        raise Refused("The other question has just changed. Compare them again.") from conflict


def _findings_between(first: Question, second: Question) -> Q:
    return Q(Q(question=first, other=second) | Q(question=second, other=first), code__in=DUPLICATE_CODES)


def keep_both(actor: User, pk: int, seen: int, other_pk: int, other_seen: int) -> Change:
    """They differ. The link keeps them from being flagged against each other again."""
    with recording(actor, "kept as different") as change:
        pair = _take_pair(change, pk, seen, other_pk, other_seen)
        if pair[1].findings.filter(other=pk, code=KEY_CONFLICT, dismissed=False).exists():
            take_editable(change, other_pk)  # this would make it ready too
        Link.objects.get_or_create(kind=Link.Kind.DIFFERENT, first_id=min(pk, other_pk), second_id=max(pk, other_pk))
        Finding.objects.filter(_findings_between(*pair)).update(dismissed=True)
        revalidate(pair[0], viewer=actor)
        settle_status(pair[1])
    return change


def keep_one(actor: User, pk: int, seen: int, other_pk: int, other_seen: int, *, keep_this: bool) -> Change:
    with recording(actor, "merged") as change:
        question, other = _take_pair(change, pk, seen, other_pk, other_seen)
        _merge(change, *((question, other) if keep_this else (other, question)))
    return change


def settle_conflict(actor: User, pk: int, seen: int, other_pk: int, other_seen: int, *, this_is_right: bool) -> Change:
    """Gives both the right answer. Being then the same question, they are merged."""
    with recording(actor, "corrected") as change:
        question, other = _take_pair(change, pk, seen, other_pk, other_seen)
        right, wrong = (question, other) if this_is_right else (other, question)
        take_editable(change, wrong.pk)
        answer, content = right.content.answer, wrong.content
        key = next((x for x, text in (content.options or {}).items() if answer and same_answer(text, answer)), None)
        if not key and content.options and right.content.key and content.question_figures():
            key = right.content.key if set(content.options) == set(right.content.options or {}) else None
        # Its explanation argued for the wrong answer.
        change.write_version(wrong, replace(content, key=key, accepted=right.content.accepted, answer_text=""))
        has_the_only_picture = bool(key and content.question_figures() and not right.content.question_figures())
        _merge(change, *((wrong, right) if has_the_only_picture and not wrong.is_private else (right, wrong)))
    return change


def _merge(change: Change, kept: Question, dropped: Question) -> None:
    """The kept question gains the other's sources, years, exams, labels and answers."""
    take_editable(change, dropped.pk)
    if kept.is_private and not dropped.is_private:
        raise Refused("A private question cannot replace one that everyone uses. Keep the other, or keep both.")
    change.reason = f"Question {dropped.pk} is the same as question {kept.pk}"
    if not dropped.is_private or kept.is_private:  # a private file's name must not appear on a public question
        dropped.occurrences.update(question=kept)
        kept.exams.add(*dropped.exams.all())
        take_in(change, kept, dropped)
    dropped.status = Status.RETIRED
    dropped.save()
    Finding.objects.filter(_findings_between(kept, dropped)).delete()
    release_conflicts([dropped.pk])
    for note in copy_notes().filter(other=dropped).exclude(question=kept):
        change.take(note.question_id)
        note.other, note.message = kept, f"It repeats question {kept.pk}."
        note.save()
    revalidate(kept, viewer=change.actor)
