"""Who sees a paper, the record of who did, and the checks and hand-overs that an admin needs."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from papers import models
from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.base.records import json_hash
from questionbank.models import User

from .secrecy import keep_secret
from .series import hand_over_series

ONE_VISIT = timedelta(minutes=10)  # views this close together are logged once


def papers_visible_to(user: User | None) -> QuerySet[models.Paper]:
    if user is None or user.is_admin:
        return models.Paper.objects.all()
    shared = models.Paper.shared_with.through.objects.filter(user=user).values("paper_id")
    return models.Paper.objects.filter(Q(owner=user) | Q(pk__in=shared))


def may_edit(user: User, record: models.Paper) -> bool:
    """Those it is shared with read, comment and download."""
    return user.is_admin or record.owner_id == user.pk


def moderators_of(record: models.Paper) -> QuerySet[User]:
    """Those who must approve this paper in its author's stead. A moderator's own paper needs no other."""
    subject = bank.find_subject(record.revision.content.blueprint.subject)
    through = models.Moderation.moderators.through.objects.filter(moderation__subject=subject)
    moderators = User.objects.filter(pk__in=through.values("user_id"), is_active=True)
    return moderators.none() if record.owner is None or record.owner in moderators else moderators


def find_paper(paper_id: str) -> models.Paper:
    try:
        return models.Paper.objects.select_related("current").get(pk=UUID(paper_id.strip()))
    except (ValueError, models.Paper.DoesNotExist):
        raise UnusableInput(f"There is no paper with the id {paper_id}.") from None


def papers_using(user: User, question_id: int) -> QuerySet[models.Paper]:
    using = models.PinnedVersion.objects.filter(question=question_id).values("revision_id")
    return papers_visible_to(user).filter(current__in=using).exclude(state=models.Paper.State.CANCELLED)


@transaction.atomic
def set_details(record: models.Paper, *, exam_date: date | None, shared_with: Iterable[User]) -> None:
    """A paper that waits for its moderators stays shared with them."""
    record.exam_date = exam_date
    record.save(update_fields=["exam_date"])
    record.shared_with.set([*shared_with, *(moderators_of(record) if record.state == record.State.SUBMITTED else ())])
    keep_secret(record)


def log_view(record: models.Paper, user: User) -> None:
    if not record.accesses.filter(user=user, action="viewed it", at__gte=timezone.now() - ONE_VISIT).exists():
        _log(record, user, "viewed it")


def log_download(record: models.Paper, user: User | None, name: str) -> None:
    _log(record, user, f"downloaded {name}")


@transaction.atomic
def _log(record: models.Paper, user: User | None, action: str) -> None:
    record.accesses.create(user=user, action=action[:300])


@transaction.atomic
def hand_over_papers(leaver: User, successor: User) -> None:
    concerned = list(models.Paper.objects.filter(Q(owner=leaver) | Q(shared_with=leaver)).values_list("pk", flat=True))
    models.Paper.objects.filter(owner=leaver).update(owner=successor)
    models.Blueprint.objects.filter(owner=leaver).update(owner=successor)
    hand_over_series(leaver, successor)
    for record in models.Paper.objects.filter(pk__in=concerned):
        record.shared_with.remove(leaver)
        keep_secret(record)


def integrity_problems() -> Iterator[str]:
    for revision in models.Revision.objects.iterator(chunk_size=50):
        amendments_changed = revision.amendments and json_hash(revision.amendments) != revision.amendments_sha256
        if json_hash(revision.data) != revision.sha256 or amendments_changed:
            yield f"Paper {revision.paper_id}: revision {revision.number} no longer matches its hash."
    for approval in models.Approval.objects.select_related("paper", "revision").defer("revision__data"):
        if approval.sha256 != approval.revision.sha256 or approval.paper.current_id != approval.revision_id:
            yield f"Paper {approval.paper_id}: it is not the revision that was approved."
    for file in models.File.objects.iterator():
        if not bank.is_whole(file.asset_id):
            yield f"The paper's file {file.name} is missing or has been altered."
