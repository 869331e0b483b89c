"""A random sample of the questions that nothing flagged, which measures how often those are wrong."""

import random
from dataclasses import dataclass, replace

from django.db.models import Count, Q

from questionbank import api as bank
from questionbank.content.draft import Status
from questionbank.models import Batch, Event, QuestionVersion, User
from review.models import SpotCheck
from review.sampling import likely_range

SAMPLE = 20


@dataclass(frozen=True)
class ErrorRate:
    checked: int
    wrong: int
    waiting: int

    @property
    def percentages(self) -> list[int]:
        """The measured share, and the ends of its 95% interval."""
        return [round(100 * share) for share in (self.wrong / self.checked, *likely_range(self.wrong, self.checked))]


def start_spot_check(user: User, batch: Batch) -> int:
    """Draws more of the batch's valid questions that no person has yet decided. Says how many."""
    unseen = bank.questions_editable_by(user).filter(batch=batch, status=Status.VALID)
    unseen = unseen.exclude(events__action__in=("accepted", "fixed"))
    ids = list(unseen.exclude(pk__in=SpotCheck.objects.values("question_id")).values_list("pk", flat=True))
    drawn = random.sample(ids, min(SAMPLE, len(ids)))
    SpotCheck.objects.bulk_create((SpotCheck(batch=batch, question_id=pk) for pk in drawn), ignore_conflicts=True)
    return len(drawn)


def note_spot_check(question_id: int, change: bank.Change) -> None:
    """The first thing done to a sampled question judges it: it was wrong if its content changed or it was rejected."""
    unjudged = SpotCheck.objects.filter(Q(decision=None) | Q(decision__undone=True), question=question_id)
    if unjudged.exists() and (event := Event.objects.filter(group=change.group, question=question_id).first()):
        unjudged.update(decision=event, was_wrong=event.action == "rejected" or _was_corrected(event))


def _was_corrected(event: Event) -> bool:
    """Giving marks to a question that had none corrects nothing."""
    if event.before is None:
        return False
    before, after = (QuestionVersion.objects.get(pk=s["version_id"]).content for s in (event.before, event.after))
    if before.marks is None and bool(before.options) == bool(after.options):
        after = replace(after, marks=None, format=before.format if after.marks else after.format)
    return before != after


def error_rate(batch: Batch) -> ErrorRate:
    judged = Q(decision__undone=False)
    counts = SpotCheck.objects.filter(batch=batch).aggregate(
        checked=Count("pk", filter=judged),
        wrong=Count("pk", filter=judged & Q(was_wrong=True)),
        waiting=Count("pk", filter=(Q(decision=None) | Q(decision__undone=True)) & Q(question__status=Status.VALID)),
    )
    return ErrorRate(**counts)
