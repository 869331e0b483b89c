"""Who sees a paper, the record of who did, and the checks and hand-overs that an admin needs."""

import hashlib
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from papers import models
from papers.assembly.paper import paper_hash
from questionbank import api as bank
from questionbank.content.draft import UnusableInput
from questionbank.models import User

from .supply import keep_secret

ONE_VISIT = timedelta(minutes=10)  # views this close together are logged once


def papers_visible_to(user: User | None) -> QuerySet[models.Paper]:
    if user is None or user.is_admin:
        return models.Paper.objects.all()
    shared = models.Paper.shared_with.through.objects.filter(user=user).values("paper_id")
    return models.Paper.objects.filter(Q(owner=user) | Q(pk__in=shared))


def may_edit(user: User, record: models.Paper) -> bool:
    """Those it is shared with read, comment and download."""
    return user.is_admin or record.owner_id == user.pk


def find_paper(paper_id: str) -> models.Paper:
    try:
        return models.Paper.objects.select_related("current").get(pk=UUID(paper_id.strip()))
    except (ValueError, models.Paper.DoesNotExist):
        raise UnusableInput(f"There is no paper with the id {paper_id}.") from None


def papers_using(user: User, question_id: int) -> QuerySet[models.Paper]:
    using = models.Item.objects.filter(question=question_id).values("revision_id")
    return papers_visible_to(user).filter(current__in=using).exclude(state=models.Paper.State.CANCELLED)


@transaction.atomic
def set_details(
    record: models.Paper, *, exam_date: date | None, shared_with: Iterable[User], layout: models.Layout | None
) -> None:
    record.exam_date, record.layout = exam_date, layout if record.is_open else record.layout
    record.save(update_fields=["exam_date", "layout"])
    record.shared_with.set(shared_with)
    keep_secret(record)


def log_view(record: models.Paper, user: User) -> None:
    if not record.accesses.filter(user=user, action="viewed it", at__gte=timezone.now() - ONE_VISIT).exists():
        record.accesses.create(user=user, action="viewed it")


def log_download(record: models.Paper, user: User | None, name: str) -> None:
    record.accesses.create(user=user, action=f"downloaded {name}"[:300])


@transaction.atomic
def hand_over_papers(leaver: User, successor: User) -> None:
    models.Paper.objects.filter(owner=leaver).update(owner=successor)
    models.Blueprint.objects.filter(owner=leaver).update(owner=successor)
    for record in leaver.shared_papers.all():
        record.shared_with.remove(leaver)
        keep_secret(record)


def integrity_problems() -> Iterator[str]:
    for revision in models.Revision.objects.iterator(chunk_size=50):
        if paper_hash(revision.data) != revision.sha256:
            yield f"Paper {revision.paper_id}: revision {revision.number} no longer matches its hash."
    for approval in models.Approval.objects.select_related("paper", "revision").defer("revision__data"):
        if approval.sha256 != approval.revision.sha256 or approval.paper.current_id != approval.revision_id:
            yield f"Paper {approval.paper_id}: it is not the revision that was approved."
    for file in models.File.objects.iterator():
        try:
            if hashlib.sha256(bank.file_bytes(file.asset_id)).hexdigest() != file.asset_id:
                yield f"The paper's file {file.name} has been altered."
        except OSError:
            yield f"The paper's file {file.name} is missing."
