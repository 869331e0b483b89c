"""An upload becomes a batch: its files are kept, read, and their questions validated and stored."""

import hashlib
import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from django.db import transaction
from django.db.models import Count, QuerySet
from django.urls import reverse

from questionbank import exchange, extraction
from questionbank.content.draft import Finding, Passage, Reading, Status, UnusableInput
from questionbank.content.record import finding_to_json, inventory_to_json, region_to_json
from questionbank.exchange.sheets.columns import Columns
from questionbank.extraction import InputFile
from questionbank.extraction.isolation import PAGE_SECONDS, isolated
from questionbank.models import Batch, Question, Source, User

from .decisions import retire
from .errors import Refused
from .files import check_upload_size, delete_unused_files, file_bytes, store_file
from .jobs import LONG, Progress, start_job
from .keys import apply_keys_to_drafts, read_key_file
from .scope import Scope, connections, lock_exams, make_scope
from .storing import store_drafts
from .visibility import batches_visible_to

Reader = TypeVar("Reader", bound=Callable[..., Any])


class AlreadyImported(Refused):
    def __init__(self, name: str, batch: Batch) -> None:
        super().__init__(f"{name} was already imported on {batch.created_at:%d %B %Y}, so nothing was added.")
        self.batch = batch


@dataclass(frozen=True)
class Upload:
    questions: InputFile
    answers: InputFile | None = None
    expected_count: int | None = None
    private: bool = False
    options: dict[str, Any] | None = None  # see `Batch.options`

    @property
    def files(self) -> dict[str, InputFile]:
        return {"questions": self.questions} | ({"answers": self.answers} if self.answers else {})


def start_import(upload: Upload, scope: Scope, owner: User | None, *, wait_for_columns: bool = False) -> Batch:
    """Keeps the files and leaves the reading to a worker, now or once `confirm_columns` is called."""
    _check(upload, scope, owner)
    for file in upload.files.values():
        store_file(file.data)
    with transaction.atomic():
        batch = _open_batch(upload, scope, owner)
        if not wait_for_columns or batch.occurrences.exists():
            return start_reading(batch)
        batch.options["ask_columns"] = True
        batch.save()
    return batch


def start_reading(batch: Batch) -> Batch:
    batch.job = start_job(read_batch, title=f"Reading {batch.title}", owner=batch.owner, queue=LONG, batch_id=batch.pk)
    batch.save()
    return batch


def import_now(upload: Upload, scope: Scope, progress: Progress, owner: User | None = None) -> Batch:
    """Reads first, so that an unusable file leaves nothing behind."""
    _check(upload, scope, owner)
    reading = read_upload(upload, progress)
    with transaction.atomic():
        batch = _open_batch(upload, scope, owner)
    _store(batch, reading, progress)
    return batch


def read_batch(progress: Progress, batch_id: int) -> dict[str, Any]:
    batch = Batch.objects.filter(pk=batch_id).exclude(state=Batch.State.UNDONE).first()
    if batch is None:
        raise Refused("This upload is no longer here. Upload the file again.")
    files = {source.role: InputFile(source.name, file_bytes(source.asset_id)) for source in batch.sources.all()}
    try:
        upload = Upload(files["questions"], files.get("answers"), batch.expected_count, options=batch.options)
        reading = read_upload(upload, progress)
    except UnusableInput:
        _discard(batch)
        raise
    _store(batch, reading, progress)
    return {"url": reverse("uploads:detail", args=[batch.pk])}


def read_upload(upload: Upload, progress: Progress) -> Reading:
    file, options = upload.questions, upload.options or {}
    if extraction.is_document(file.data):
        reading = isolated(extraction.extract, PAGE_SECONDS)(
            file,
            upload.answers and _as_pages_or_text(upload.answers),
            expected_count=upload.expected_count,
            cloud=_cloud_reader(options.get("withheld_pages", ())) if options.get("use_cloud") else None,
            progress=lambda done, total: progress(done, total, f"Reading page {done} of {total}"),
        )
    else:
        columns = {
            name: Columns(own["header"], tuple(own["fields"])) for name, own in options.get("columns", {}).items()
        }
        reading = guarded(exchange.read, file)(file.name, file.data, columns)
        if upload.answers:
            apply_keys_to_drafts(read_key_file(upload.answers), reading)
        if upload.expected_count not in (None, len(reading.drafts)):
            message = f"{upload.expected_count} questions were expected, and {len(reading.drafts)} were found."
            reading.findings.append(Finding("COUNT_MISMATCH", message))
    return reading


def _as_pages_or_text(answers: InputFile) -> InputFile:
    """A key may also come in a Word file or a sheet."""
    if extraction.is_document(answers.data):
        return answers
    return InputFile(answers.name, guarded(exchange.as_text, answers)(answers.name, answers.data).encode())


def guarded(read: Reader, file: InputFile) -> Reader:
    """A small ZIP can unpack to more than memory holds, so it is read in a process of its own."""
    return cast(Reader, isolated(read, PAGE_SECONDS)) if file.data.startswith(b"PK") else read


def cloud_key() -> str:
    return connections().llamaparse_key or os.environ.get("LLAMA_CLOUD_API_KEY", "")


def _cloud_reader(withheld_pages: list[int]) -> extraction.CloudReader:
    return extraction.CloudReader(cloud_key(), connections().llamaparse_url, tuple(withheld_pages))


def check_file(file: InputFile) -> None:
    """The quick checks, which spare a person the wait for a job that can only fail."""
    check_upload_size(file.name, len(file.data))
    if not file.data.strip():
        raise UnusableInput(f"{file.name} is empty. Save or download it again, then upload it.")
    if extraction.is_document(file.data):
        isolated(extraction.check_document)(file)


def _check(upload: Upload, scope: Scope, owner: User | None) -> None:
    for file in upload.files.values():
        check_file(file)
    _unfinished_batch(upload, scope, owner)


def _unfinished_batch(upload: Upload, scope: Scope, owner: User | None) -> Batch | None:
    """The batch of an import of this file that was cut off. Raises if one is finished or under way."""
    sha256 = hashlib.sha256(upload.questions.data).hexdigest()
    same = batches_visible_to(owner).filter(exam=scope.exam, sources__asset=sha256, sources__role="questions")
    batch = same.exclude(state=Batch.State.UNDONE).first()
    if batch and (batch.state == Batch.State.DONE or (batch.job and batch.job.is_active) or batch.owner != owner):
        raise AlreadyImported(upload.questions.name, batch)
    return batch


def _open_batch(upload: Upload, scope: Scope, owner: User | None) -> Batch:
    lock_exams([scope.exam.pk])
    if batch := _unfinished_batch(upload, scope, owner):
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
        is_private=upload.private,
        options=upload.options or {},
    )
    for role, file in upload.files.items():
        batch.sources.create(asset=store_file(file.data), name=file.name[:255], role=role)
    return batch


def _store(batch: Batch, reading: Reading, progress: Progress) -> None:
    for source in batch.sources.all():
        _describe(source, reading)
    batch.findings = [finding_to_json(finding) for finding in reading.findings]
    batch.stray = [_passage_json(passage) for passage in reading.stray]
    batch.unsupported = [_passage_json(passage) for passage in reading.unsupported]
    batch.save(update_fields=["findings", "stray", "unsupported"])
    store_drafts(
        reading.drafts,
        scope_of(batch),
        batch=batch,
        source=batch.sources.get(role="questions"),
        actor=batch.owner,
        private=batch.is_private,
        progress=lambda done, total: progress(done, total, f"Checking question {done} of {total}"),
    )
    batch.state = Batch.State.DONE
    batch.save(update_fields=["state"])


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


def undo_import(actor: User | None, batch: Batch) -> None:
    """Retires its questions, except those that another upload also holds. The file can be imported again."""
    if batch.job and batch.job.is_active:
        raise Refused("This upload is still being read. Cancel that first.")
    elsewhere = Batch.objects.exclude(pk=batch.pk).exclude(state=Batch.State.UNDONE)
    questions = batch.questions.exclude(status=Status.RETIRED).exclude(occurrences__batch__in=elsewhere)
    for question_id in list(questions.values_list("pk", flat=True)):
        retire(actor, question_id, seen=None, reason=f"The import of {batch.title} was undone")
    Batch.objects.filter(pk=batch.pk).update(state=Batch.State.UNDONE)
