"""What reviewing holds of an upload that is about to be deleted."""

from django.db import transaction
from django.db.models import Q, QuerySet

from questionbank import api as bank
from questionbank.base.errors import Refused
from questionbank.models import Batch, Question
from review.models import Audit, AuditItem, Exhibit, Release, Round, SpotCheck


@transaction.atomic
def let_go_of(batch: Batch, questions: QuerySet[Question]) -> set[str]:
    """Its audit and spot check go with it. Returns the crops that were made for the audit."""
    items = AuditItem.objects.filter(Q(audit__batch=batch) | Q(question__in=questions))
    if Release.objects.filter(Q(audit__batch=batch) | Q(audit__in=items.values("audit"))).exists():
        raise Refused("A release uses questions of this upload, so it cannot be deleted. You can undo it.")
    for round in Round.objects.filter(audit__batch=batch).select_related("job"):
        if round.job:
            bank.cancel_job(round.job)
    crops = set(
        Exhibit.objects.filter(item__in=items, kind="table").exclude(asset=None).values_list("asset", flat=True)
    )
    Audit.objects.filter(batch=batch).delete()
    AuditItem.objects.filter(question__in=questions).delete()
    SpotCheck.objects.filter(Q(batch=batch) | Q(question__in=questions)).delete()
    return crops
