"""Which question a reviewer gets next."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from questionbank import api as bank
from questionbank.content.draft import Status
from questionbank.models import Question, User
from review.models import Claim, Deferral, SpotCheck

CLAIM_LASTS = timedelta(minutes=10)
KINDS = {"flagged": "Needs review", "answers": "Needs an answer", "rejected": "Rejected", "spot": "Spot check"}
_FILTERS: dict[str, dict[str, str]] = {
    "flagged": {"status": Status.FLAGGED},
    "answers": {"status": bank.UNANSWERED},
    "rejected": {"status": Status.REJECTED, "undecided": "on"},
    "spot": {"status": Status.VALID},
}


@dataclass(frozen=True)
class Queue:
    user: User
    kind: str = "flagged"
    filters: Mapping[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return KINDS[self.kind]

    @property
    def own_filters(self) -> Mapping[str, str]:
        """The bank's filters that make this kind of queue."""
        return _FILTERS[self.kind]

    def questions(self) -> QuerySet[Question]:
        return self._questions.all()

    @cached_property
    def _questions(self) -> QuerySet[Question]:
        questions = bank.filter_questions(bank.questions_editable_by(self.user), {**self.filters, **self.own_filters})
        if self.kind == "spot":
            unjudged = SpotCheck.objects.filter(Q(decision=None) | Q(decision__undone=True))
            questions = questions.filter(pk__in=unjudged.values("question_id"))
        return questions.order_by("pk")


def upcoming(queue: Queue, after: int, count: int) -> list[int]:
    """In order from `after`, then from the start, then those skipped; none that someone else has in front of them."""
    taken = Claim.objects.filter(until__gt=timezone.now()).exclude(user=queue.user).values("question_id")
    skipped = Deferral.objects.filter(user=queue.user)
    free = queue.questions().exclude(pk__in=taken)
    fresh = free.exclude(pk__in=skipped.values("question_id")).values_list("pk", flat=True)
    if found := list(fresh.filter(pk__gt=after)[:count]) or list(fresh.filter(pk__lt=after)[:count]):
        return found
    waiting = skipped.filter(question__in=free.exclude(pk=after).order_by()).order_by("at")
    return list(waiting.values_list("question_id", flat=True)[:count])


def next_question(queue: Queue, after: int = 0) -> int | None:
    """Claims and returns the next question's id."""
    return next(iter(next_questions(queue, after)), None)


def next_questions(queue: Queue, after: int = 0) -> list[int]:
    """The next question, which is claimed, and a few that are likely to follow it."""
    while candidates := upcoming(queue, after, 5):
        for index, question_id in enumerate(candidates):
            # It may have been decided, and let go, since the list was read.
            if claim(queue.user, question_id) and queue.questions().filter(pk=question_id).exists():
                return candidates[index:]
    release(queue.user)
    return []


def claim(user: User, question_id: int) -> bool:
    """With the other side of any conflict of its answer, unless someone has that open already."""
    now, others = timezone.now(), bank.in_conflict_with(question_id)
    try:
        with transaction.atomic():
            Claim.objects.filter(Q(user=user) | Q(question__in=[question_id, *others], until__lte=now)).delete()
            Claim.objects.create(question_id=question_id, user=user, until=now + CLAIM_LASTS)
            claims = [Claim(question_id=pk, user=user, until=now + CLAIM_LASTS) for pk in others]
            Claim.objects.bulk_create(claims, ignore_conflicts=True)
    except IntegrityError:
        return False
    return True


def claimant(question_id: int) -> User | None:
    held = Claim.objects.filter(question=question_id, until__gt=timezone.now()).select_related("user").first()
    return held.user if held else None


def release(user: User) -> None:
    Claim.objects.filter(user=user).delete()


def defer(user: User, question_id: int, typed: str) -> None:
    Deferral.objects.update_or_create(user=user, question_id=question_id, defaults={"typed": typed})


def forget_typing(user: User, question_id: int) -> None:
    Deferral.objects.filter(user=user, question=question_id).update(typed="")


def typed_earlier(user: User, question: Question) -> str:
    """What this person had typed when they skipped the question, unless they have changed it since."""
    deferral = Deferral.objects.filter(user=user, question=question).first()
    return deferral.typed if deferral and not question.events.filter(actor=user, at__gt=deferral.at).exists() else ""
