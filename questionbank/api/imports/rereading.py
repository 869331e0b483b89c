"""An upload is read again, with today's reader, its hints and every key that was added to it."""

import uuid
from dataclasses import replace

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from questionbank.api.files.storage import file_bytes
from questionbank.api.jobs import LONG, JobResult, Progress, start_job
from questionbank.base.errors import Refused, UnusableInput
from questionbank.content import codes
from questionbank.content.draft import Draft, Finding, Reading
from questionbank.extraction import Hint, InputFile, keys_of_this_set
from questionbank.models import Batch, Event, Job, Source, User

from .answer_keys import with_answers
from .batches import describe_reading, page_count
from .file_readers import Upload, read_key_file, read_upload
from .hints import as_hints, take_read_batch
from .updating import update_questions


@transaction.atomic
def start_reading_again(actor: User | None, batch: Batch, *, page: int | None = None) -> Job:
    """The job ends on that page of the page view, or else on the upload's own page."""
    batch = take_read_batch(actor, batch)
    if batch.is_being_read:
        raise Refused("This upload is already being read again.")
    batch.job = job = start_job(
        "read_again",
        title=f"Reading {batch.title} again",
        owner=actor,
        queue=LONG,
        batch_id=batch.pk,
        request=str(uuid.uuid4()),
        by=str(actor or ""),
        page=page,
    )
    batch.save(update_fields=["job"])
    return job


def read_again(progress: Progress, batch_id: int, request: str, by: str, page: int | None) -> JobResult:
    batch = Batch.objects.filter(pk=batch_id, state=Batch.State.DONE).first()
    if batch is None:
        raise Refused("This upload is no longer here. Upload the file again.")
    if batch.job is None or batch.job.arguments.get("request") != request:
        raise Refused("This upload has been read again since. There is nothing left for this to do.")
    rows = list(batch.hints.all())
    hints, paper = as_hints(rows), batch.sources.get(role="questions")
    answers = _first_answers(batch, paper)
    upload = Upload(_file(paper), _file(answers) if answers else None, batch.expected_count, options=batch.options)
    reading = read_upload(upload, progress, hints)
    if answers:
        _forget_places_in(answers, reading.drafts)
    _add_later_keys(batch, reading, hints)
    outcome = update_questions(batch, reading, by, progress)
    describe_reading(batch, reading, filter(None, [paper, answers]))
    batch.hints_read = [row.pk for row in rows]
    batch.last_reread = {"summary": outcome.summary, "by": by, "at": timezone.now().isoformat()}
    batch.save(update_fields=["hints_read", "last_reread"])
    if page_count(batch) and (page or not outcome.questions):
        return {"url": reverse("review:page", args=[batch.pk, page or 1])}
    return {"url": reverse("uploads:detail", args=[batch.pk])}


def _file(source: Source) -> InputFile:
    return InputFile(source.name, file_bytes(source.asset_id))


def _first_answers(batch: Batch, paper: Source) -> Source | None:
    """The file of answers that came with the questions."""
    first = batch.sources.filter(key_group=None).exclude(pk=paper.pk).order_by("pk").first()
    # Release 0.1.0 gave a later key no group. It is known by having no inventory, as it was never read with the paper.
    was_added_later = first and paper.page_sizes and first.page_sizes and not first.inventory
    return None if was_added_later else first


def _forget_places_in(source: Source, drafts: list[Draft]) -> None:
    """Only the latest file of answers is shown beside a question, so a place in another would mislead."""
    if source.role != "answers":
        for draft in drafts:
            draft.origin.key_regions = [region for region in draft.origin.key_regions if region.role != "answers"]


def _add_later_keys(batch: Batch, reading: Reading, hints: list[Hint]) -> None:
    undone = Event.objects.filter(question__batch=batch, undone=True).values("group")
    for source in batch.sources.exclude(key_group=None).exclude(key_group__in=undone).order_by("pk"):
        try:
            entries = keys_of_this_set(read_key_file(_file(source)), hints, reading)
        except UnusableInput as error:
            reading.findings.append(Finding(codes.NO_KEYS, str(error)))
            continue
        for index, answered in with_answers(entries, reading.drafts).items():
            draft = reading.drafts[index]
            places = answered.origin.key_regions if source.role == "answers" else []
            reading.drafts[index] = replace(
                draft,
                content=answered.content,
                origin=replace(draft.origin, key_regions=places or draft.origin.key_regions),
                findings=list(dict.fromkeys([*draft.findings, *answered.findings])),
            )
