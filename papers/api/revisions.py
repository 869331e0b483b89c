"""Writing revisions. Every change to a paper's questions ends here, and so passes the paper validator."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from papers import models
from papers.assembly.edits import CannotBeDone, differences
from papers.assembly.paper import PaperContent
from papers.assembly.sets import with_shuffles
from papers.assembly.validator import Verdict, validate
from papers.blueprints.model import listed
from questionbank import api as bank
from questionbank.base.records import dump, json_hash
from questionbank.models import Question, QuestionVersion, User

from .own_questions import keep_new_questions
from .secrecy import keep_secret
from .series import check_new_to_series

MOST_GAPS_NAMED = 5
State = models.Paper.State
_CLOSED = {
    State.APPROVED: "This paper is approved, and an approved paper never changes. Make a copy to work on it.",
    State.CANCELLED: "This paper was cancelled. Make a copy to work on it.",
    State.SUBMITTED: "This paper is with its moderator, and cannot change until it is returned.",
}


class Stale(bank.Refused):
    def __init__(self) -> None:
        super().__init__("This paper has changed since you last saw it, so nothing was done. Look at it again.")


def check_open(record: models.Paper, seen: str | None, *also: str) -> None:
    if record.state in _CLOSED and record.state not in also:
        raise bank.Refused(_CLOSED[State(record.state)])
    if seen is not None and seen.strip().lower() != record.revision.sha256:
        raise Stale


@contextmanager
def locked(record: models.Paper, seen: str | None, *also: str) -> Iterator[None]:
    """A transaction in which the paper is still as `record` was loaded, and as the person saw it."""
    with transaction.atomic():
        now = models.Paper.objects.select_for_update(no_key=True).get(pk=record.pk)
        check_open(now, seen, *also)
        if (now.current_id, now.state) != (record.current_id, record.state):
            raise Stale
        yield


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except CannotBeDone as error:
        raise bank.Refused(str(error)) from error


def verdict_of(paper: PaperContent) -> Verdict:
    """The validator's view, with the questions' statuses as they are now."""
    rows = Question.objects.filter(pk__in=[item.id for item in paper.items()]).values_list("pk", "status")
    verdict = validate(paper, {str(pk): status for pk, status in rows})
    names = [paper.name_of(index, side) for index, side, _ in paper.gaps()]
    if len(names) > MOST_GAPS_NAMED:
        verdict.issues.insert(0, f"{len(names)} places have no question yet. Fill the gaps first.")
    elif names:
        verdict.issues.insert(0, f"There is no question yet for {listed(names)}. Fill the gaps first.")
    return verdict


def write_revision(
    record: models.Paper, paper: PaperContent, actor: User | None, reason: str, notes: Sequence[str] = ()
) -> models.Revision:
    """Inside a transaction. A question that lost its status in the bank stops approval, not further mending."""
    check_new_to_series(record, paper)
    paper = keep_new_questions(record, paper, actor)
    if issues := validate(paper).issues:
        raise bank.Refused(" ".join(issues))
    if paper.shuffles:  # an edit changes set A, and the others follow it
        paper = with_shuffles(paper, paper.set_count)
    previous, data = record.current, dump(paper)
    record.current = revision = record.revisions.create(
        number=previous.number + 1 if previous else 1,
        attempt=record.attempt,
        data=data,
        sha256=json_hash(data),
        author=actor,
        reason=reason.replace("\0", ""),
        changes=differences(previous.content, paper) if previous else [],
        notes=list(notes),
    )
    # A question whose upload has been deleted has no version left to pin, and must be swapped before approval.
    versions = QuestionVersion.objects.filter(pk__in=[item.version for item in paper.items()])
    stored = set(versions.values_list("pk", flat=True))
    models.PinnedVersion.objects.bulk_create(
        models.PinnedVersion(revision=revision, question_id=int(item.id), version_id=item.version)
        for item in paper.items()
        if item.version and item.version in stored
    )
    record.save(update_fields=["current", "attempt", "state"])
    keep_secret(record)
    return revision


def revise(
    record: models.Paper,
    paper: PaperContent,
    actor: User | None,
    seen: str | None,
    reason: str,
    notes: Sequence[str] = (),
) -> models.Paper:
    with locked(record, seen):
        write_revision(record, paper, actor, reason, notes)
    return record


def set_state(record: models.Paper, state: str) -> None:
    record.state = state
    record.save(update_fields=["state"])
