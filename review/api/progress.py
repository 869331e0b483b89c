"""What is left, what was done, and what can still be undone."""

from collections import defaultdict
from datetime import timedelta

from django.db.models import Count, QuerySet
from django.utils import timezone

from questionbank import api as bank
from questionbank.content.draft import Level
from questionbank.models import Event, Finding, Question, User
from review.flags import flag_name

COMPARISONS = ("merged", "kept as different", "corrected")  # each is one decision, on two questions
DECISIONS = ("accepted", "fixed", "answered", "rejected", *COMPARISONS)
RECENT_ACTIONS = (*DECISIONS, "edited", "repaired", "split", "joined", "added")
RECENT, RECENT_FOR = 10, timedelta(days=1)


def _open_findings(questions: QuerySet[Question]) -> QuerySet[Finding]:
    return Finding.objects.filter(question__in=questions.order_by(), dismissed=False).exclude(level=Level.INFO)


def flag_counts(questions: QuerySet[Question]) -> list[tuple[str, str, int]]:
    """Each code with its name and how many of the questions have it, the commonest first."""
    counts = _open_findings(questions).values_list("code").annotate(n=Count("question", distinct=True))
    return [(code, flag_name(code), count) for code, count in counts.order_by("-n", "code")]


def commonest_flags(questions: QuerySet[Question], most: int = 3) -> dict[int, list[tuple[str, str, int]]]:
    """`flag_counts` for each batch."""
    counts = _open_findings(questions).values_list("question__batch", "code")
    by_batch = defaultdict(list)
    for batch, code, count in counts.annotate(n=Count("question", distinct=True)).order_by("-n", "code"):
        by_batch[batch].append((code, flag_name(code), count))
    return {batch: flags[:most] for batch, flags in by_batch.items()}


def done_today(user: User) -> int:
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    events = Event.objects.filter(actor=user, at__gte=midnight, undone=False, action__in=DECISIONS)
    pairs = events.filter(action__in=COMPARISONS).values("group").distinct().count()
    return pairs + events.exclude(action__in=COMPARISONS).values("question").distinct().count()


def recent_decisions(user: User) -> list[Event]:
    """Newest first: the first event of each of the last few groups."""
    events = user.events.filter(undone=False, action__in=RECENT_ACTIONS, at__gte=timezone.now() - RECENT_FOR)
    latest = events.order_by("-pk").only("question_id", "action", "group", "actor_id")[: RECENT * 5]
    return list({event.group: event for event in latest}.values())[:RECENT]


def undo_latest(user: User, group: str = "") -> Event:
    """Undoes the named one of a person's recent decisions, or their last."""
    event = next((event for event in recent_decisions(user) if group in ("", str(event.group))), None)
    if event is None:
        raise bank.Refused("There is nothing to undo.")
    bank.undo(user, event.group)
    return event
