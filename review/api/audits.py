"""Starting an audit, and keeping its list of questions in step with the batch."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from questionbank import api as bank
from questionbank.content import codes
from questionbank.content.draft import Level, Status
from questionbank.models import Batch, Finding, Occurrence, QuestionVersion, User
from review.auditing.answers import blind_hash
from review.auditing.contract import Contract, labels_for
from review.auditing.exhibits import exhibits_of
from review.models import Audit, AuditItem


def audits_visible_to(user: User | None) -> QuerySet[Audit]:
    return Audit.objects.filter(batch__in=bank.batches_editable_by(user)).select_related("batch")


def places_of(batch: Batch) -> dict[str, Occurrence]:
    """The batch's questions by their labels, in the order of the paper."""
    found = batch.occurrences.exclude(question__status=Status.RETIRED).defer("raw_text")
    found = found.exclude(question__rejection_reason=codes.REJECTED_BY_REVIEWER).select_related("question")
    places: dict[int, Occurrence] = {}
    for place in sorted(found, key=lambda place: (place.page or 0, place.position)):
        places.setdefault(place.question_id, place)
    labels = labels_for((p.section, p.module, p.number, p.alternative) for p in places.values())
    return dict(zip(labels, places.values(), strict=True))


def inventories_of(batch: Batch) -> list[dict[str, Any]]:
    return [{"role": s.role, **s.inventory, "file": s.name, "sha256": s.asset_id} for s in batch.sources.order_by("pk")]


def boundary_findings(batch: Batch) -> list[str]:
    labels = {place.question_id: label for label, place in places_of(batch).items()}
    doubts = Finding.objects.filter(question__batch=batch, by=Finding.By.READER).exclude(level=Level.INFO)
    return [
        *(f"Page {f['page']}: {f['message']}" if f.get("page") else f["message"] for f in batch.findings),
        *(f"Question {labels[f.question_id]}: {f.message}" for f in doubts if f.question_id in labels),
    ]


@transaction.atomic
def start_audit(actor: User | None, batch: Batch, contract: Contract) -> Audit:
    if batch.state != Batch.State.DONE:
        raise bank.Refused("Only an upload that has been read, and not undone, can be audited.")
    details = {"terms": asdict(contract), "sources": inventories_of(batch), "boundaries": boundary_findings(batch)}
    audit, is_new = Audit.objects.get_or_create(batch=batch, defaults=details | {"started_by": actor})
    if not is_new:
        raise bank.Refused("This upload already has an audit, and its contract is fixed.")
    refresh(audit)
    return audit


def amend_count(actor: User, audit: Audit, count: int, reason: str) -> None:
    with locked(audit):
        audit.refresh_from_db()
        if count == audit.terms["count"]:
            raise bank.Refused(f"The contract already says {count} questions.")
        change = f"changed the contract's count from {audit.terms['count']} to {count}"
        audit.amendments.append(f"On {timezone.localdate()}, {actor} {change}: {reason}")
        audit.terms["count"] = count
        audit.save()


@contextmanager
def locked(audit: Audit) -> Iterator[None]:
    """One change to an audit at a time, made on its questions as they now stand."""
    with transaction.atomic():
        Audit.objects.select_for_update(no_key=True).get(pk=audit.pk)
        _follow_batch(audit)
        yield


def refresh(audit: Audit) -> None:
    with locked(audit):
        pass


def _follow_batch(audit: Audit) -> None:
    items = {item.question_id: item for item in audit.items.all()}
    covered = [(label, p) for label, p in places_of(audit.batch).items() if audit.contract.covers(p.section, label)]
    for position, (label, place) in enumerate(covered):
        item = items.pop(place.question_id, None) or AuditItem(audit=audit, question_id=place.question_id)
        is_rewritten = item.version_id != place.question.version_id
        if is_rewritten:
            item.version = QuestionVersion.objects.get(pk=place.question.version_id or 0)
            item.blind_sha256 = blind_hash(item.version.content)
        if is_rewritten or (item.label, item.position) != (label, position):
            item.label, item.position = label, position
            item.save()
        if is_rewritten:
            _follow_exhibits(item)
    AuditItem.objects.filter(pk__in=[item.pk for item in items.values() if item.position is not None]).update(
        position=None
    )


def _follow_exhibits(item: AuditItem) -> None:
    item.exhibits.update(is_current=False)
    for found in exhibits_of(item.version.content):
        details = {"kind": found.kind, "is_current": True, "is_redrawn": found.is_redrawn}
        item.exhibits.update_or_create(sha256=found.sha256, defaults=details)
