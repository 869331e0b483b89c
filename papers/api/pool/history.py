"""What earlier papers have used, so that the next need not."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from papers import models
from papers.assembly.fit import LAST_TIME
from papers.blueprints.model import Blueprint
from questionbank.models import Occurrence, User

RECENT = timedelta(days=365)
RECENT_PAPERS = 10


def ideas_of_the_last_test(record: models.Paper, blueprint: Blueprint) -> dict[str, float]:
    """What it costs to use each family again: of the paper before this one in its series, or else among its owner's."""
    if not record.series_id and not record.owner:
        return {}
    papers = models.Paper.objects.filter(Q(series=record.series_id) if record.series_id else Q(owner=record.owner))
    papers = papers.exclude(state=models.Paper.State.CANCELLED).filter(
        created_at__lt=record.created_at or timezone.now()
    )
    papers = papers.filter(current__data__blueprint__subject=blueprint.subject).order_by("-created_at")
    rows = papers.values_list(
        "pk", "state", "current__data__blueprint__grade", "current__data__blueprint__is_worksheet"
    )
    tests = [
        (pk, state) for pk, state, grade, is_sheet in rows[:RECENT_PAPERS] if grade == blueprint.grade and not is_sheet
    ]
    if not tests:
        return {}
    # Outside a series, a later draft may only have been a try.
    approved = (pk for pk, state in tests if state == models.Paper.State.APPROVED and not record.series_id)
    costs = {tests[0][0]: LAST_TIME / 2, next(approved, tests[0][0]): LAST_TIME}
    return {
        item.candidate.family: cost for pk, cost in costs.items() for item in papers.get(pk=pk).revision.content.items()
    }


def generated_before(record: models.Paper, after: models.Paper | None) -> Iterable[tuple[str, str]]:
    """For this paper, for its series, or for its owner's latest papers."""
    papers = Q(pk__in=[record.pk, (after or record).pk]) | (Q(series=record.series_id) if record.series_id else Q())
    if record.owner:
        papers |= Q(
            pk__in=list(record.owner.papers.order_by("-created_at").values_list("pk", flat=True)[:RECENT_PAPERS])
        )
    return generated_for(models.Paper.objects.filter(papers))


def others_of_its_series(record: models.Paper) -> QuerySet[models.Paper]:
    others = models.Paper.objects.filter(series=record.series_id).exclude(pk=record.pk)
    return others.exclude(state=models.Paper.State.CANCELLED)


def generated_for(papers: QuerySet[models.Paper]) -> list[tuple[str, str]]:
    """Each question's family and wording."""
    found = Occurrence.objects.filter(question__written_for__in=papers)
    return [(d["generator"], d["wording"]) for d in found.values_list("details", flat=True) if "wording" in d]


def used_by(papers: QuerySet[models.Paper]) -> QuerySet[models.PinnedVersion, int]:
    return models.PinnedVersion.objects.filter(revision__in=papers.values("current")).values_list(
        "question_id", flat=True
    )


def used_lately(owner: User) -> QuerySet[models.PinnedVersion, int]:
    approved = owner.papers.filter(approval__at__gte=timezone.now() - RECENT).order_by("-approval__at")
    return used_by(models.Paper.objects.filter(pk__in=[paper.pk for paper in approved[:RECENT_PAPERS]]))
