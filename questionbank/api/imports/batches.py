"""An upload becomes a batch: its files are kept, read, and their questions validated and stored."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet
from django.urls import reverse

from questionbank import extraction
from questionbank.api.files.storage import delete_unused_files, file_bytes, mend_file, store_file
from questionbank.api.jobs import LONG, JobResult, Progress, start_job
from questionbank.api.questions.adding import store_drafts
from questionbank.api.questions.copies import complete_originals
from questionbank.api.scope import Scope, lock_exams, make_scope
from questionbank.api.visibility import batches_usable_by
from questionbank.base.errors import Refused, UnusableInput
from questionbank.base.isolation import isolated
from questionbank.base.records import dump
from questionbank.content.draft import Passage, Reading, Status
from questionbank.content.record import check_to_json, finding_to_json, inventory_to_json, region_to_json
from questionbank.exchange.sheets.grid import Grid
from questionbank.extraction import InputFile
from questionbank.models import Asset, Batch, Question, Source, User

from .file_readers import Upload, check_file, read_upload


class AlreadyImported(Refused):
    def __init__(self, name: str, batch: Batch) -> None:
        super().__init__(f"{name} was already imported on {batch.created_at:%d %B %Y}, so nothing was added.")
        self.batch = batch


def start_import(upload: Upload, scope: Scope, owner: User | None, *, sheets: Sequence[Grid] = ()) -> Batch:
    """Keeps the files and leaves the reading to a worker. With `sheets`, that waits for `confirm_columns`."""
    _check(upload, scope, owner)
    assets = _stored(upload)
    with transaction.atomic():
        batch = _open_batch(upload, assets, scope, owner)
        if not sheets or batch.occurrences.exists():
            return start_reading(batch)
        batch.options |= {"ask_columns": True, "sheets": [dump(grid) for grid in sheets]}
        batch.save()
    return batch


def start_reading(batch: Batch) -> Batch:
    batch.job = start_job("import", title=f"Reading {batch.title}", owner=batch.owner, queue=LONG, batch_id=batch.pk)
    batch.save()
    return batch


def import_now(upload: Upload, scope: Scope, progress: Progress, owner: User | None = None) -> Batch:
    """Reads first, so that an unusable file leaves nothing behind."""
    _check(upload, scope, owner)
    reading = read_upload(upload, progress)
    assets = _stored(upload)
    with transaction.atomic():
        batch = _open_batch(upload, assets, scope, owner)
    _store(batch, reading, progress)
    return batch


def read_batch(progress: Progress, batch_id: int) -> JobResult:
    batch = Batch.objects.filter(pk=batch_id).exclude(state=Batch.State.UNDONE).first()
    if batch is None:
        raise Refused("This upload is no longer here. Upload the file again.")
    if batch.last_reread:  # this job was tried again after a later reading, which it must not overwrite
        return {"url": reverse("uploads:detail", args=[batch.pk])}
    files = {source.role: InputFile(source.name, file_bytes(source.asset_id)) for source in batch.sources.all()}
    try:
        upload = Upload(files["questions"], files.get("answers"), batch.expected_count, options=batch.options)
        reading = read_upload(upload, progress)
    except UnusableInput:
        _discard(batch)
        raise
    _store(batch, reading, progress)
    url = reverse("uploads:detail", args=[batch.pk])
    if reading.drafts:
        return {"url": url}
    if page_count(batch):  # where a person can show how its questions start
        url = reverse("review:page", args=[batch.pk, 1])
    return {"url": url, "failure": "No questions were found in this file."}


def page_count(batch: Batch) -> int:
    """Of its questions' file. 0 for one without pages."""
    return len(batch.sources.get(role="questions").page_sizes)


def _check(upload: Upload, scope: Scope, owner: User | None) -> None:
    for file in upload.files.values():
        check_file(file)
        mend_file(file.data)
    _unfinished_batch(upload.questions.name, hashlib.sha256(upload.questions.data).hexdigest(), scope, owner)


def _stored(upload: Upload) -> dict[str, Asset]:
    """By role. Before the lock is taken: a large file is slow to hash and to write."""
    return {role: store_file(file.data) for role, file in upload.files.items()}


def _unfinished_batch(name: str, sha256: str, scope: Scope, owner: User | None) -> Batch | None:
    """The batch of an import of this file that was cut off. Raises if one is finished or under way."""
    same = batches_usable_by(owner).filter(exam=scope.exam, sources__asset=sha256, sources__role="questions")
    batch = same.exclude(state=Batch.State.UNDONE).first()
    if batch and (batch.state == Batch.State.DONE or (batch.job and batch.job.is_active) or batch.owner != owner):
        raise AlreadyImported(name, batch)
    return batch


def _open_batch(upload: Upload, assets: Mapping[str, Asset], scope: Scope, owner: User | None) -> Batch:
    lock_exams([scope.exam.pk])
    if batch := _unfinished_batch(upload.questions.name, assets["questions"].pk, scope, owner):
        if batch.occurrences.exists():
            return batch
        batch.delete()
    batch = Batch.objects.create(
        title=upload.questions.name[:255],
        owner=owner,
        exam=scope.exam,
        subject=scope.subject,
        grade=scope.grade,
        year=scope.year,
        expected_count=upload.expected_count,
        is_private=owner is not None and not upload.shared,
        options=upload.options or {},
    )
    for role, file in upload.files.items():
        batch.sources.create(asset=assets[role], name=file.name[:255], role=role)
    return batch


def _store(batch: Batch, reading: Reading, progress: Progress) -> None:
    describe_reading(batch, reading, batch.sources.all())
    store_questions(batch, reading, progress)
    batch.state = Batch.State.DONE
    batch.save(update_fields=["state"])


def describe_reading(batch: Batch, reading: Reading, sources: Iterable[Source]) -> None:
    """Stores all of a reading but its questions. `sources` are the files that were read."""
    for source in sources:
        _describe(source, reading)
    batch.findings = [finding_to_json(finding) for finding in reading.findings]
    batch.stray = [_passage_json(passage) for passage in reading.stray]
    batch.unsupported = [_passage_json(passage) for passage in reading.unsupported]
    batch.checks = [check_to_json(check) for check in reading.checks]
    batch.key_sets = reading.key_sets
    batch.save(update_fields=["findings", "stray", "unsupported", "checks", "key_sets"])


def store_questions(batch: Batch, reading: Reading, progress: Progress) -> None:
    """Each draft whose position no question of the batch has yet."""
    stored = store_drafts(
        reading.drafts,
        scope_of(batch),
        batch=batch,
        source=batch.sources.get(role="questions"),
        actor=batch.owner,
        private=batch.is_private,
        progress=lambda done, total: progress(done, total, f"Checking question {done} of {total}"),
    )
    complete_originals(stored)


def _describe(source: Source, reading: Reading) -> None:
    inventory = next((found for found in reading.sources if found.sha256 == source.asset_id), None)
    if inventory:
        source.inventory = inventory_to_json(inventory)
        if inventory.page_texts:
            source.page_texts = store_file(json.dumps(inventory.page_texts).encode(), "application/json")
    if extraction.is_document(data := file_bytes(source.asset_id)):
        source.page_sizes = isolated(extraction.page_sizes)(data)
    if reply := reading.raw_replies.get(source.role):
        source.raw_reply = store_file(reply, "application/json")
    source.save()


def _passage_json(passage: Passage) -> dict[str, Any]:
    region = passage.region and region_to_json(passage.region)
    return {"text": passage.text.replace("\0", ""), "place": passage.place, "reason": passage.reason, "region": region}


def _discard(batch: Batch) -> None:
    if not batch.occurrences.exists():
        hashes = list(batch.sources.values_list("asset_id", flat=True))
        batch.delete()
        delete_unused_files(hashes)


def scope_of(batch: Batch) -> Scope:
    return make_scope(batch.exam, batch.subject, batch.grade, batch.year)


def status_counts(questions: QuerySet[Question]) -> dict[str, int]:
    counts = dict(questions.order_by().values_list("status").annotate(Count("pk")))
    return {status.lower(): counts.get(status, 0) for status in Status}
