"""A large export is written by a worker, and kept for a day for whoever asked for it."""

from collections.abc import Iterator
from datetime import timedelta
from typing import TypedDict

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from questionbank import exchange
from questionbank.api.checks.duplicate_index import in_parts
from questionbank.api.files.storage import delete_unused_files, store_file
from questionbank.api.jobs import LONG, Progress, start_job
from questionbank.api.visibility import questions_visible_to
from questionbank.content.draft import Draft
from questionbank.models import Job, Question, User

from .export import drafts_to_export

EXPORTED_AT_ONCE = 300
KEPT_FOR = timedelta(days=1)


class ExportResult(TypedDict):
    summary: str
    file: str  # its hash
    name: str


def start_export(actor: User, questions: QuerySet[Question], form: str, name: str) -> Job:
    ids = list(questions.values_list("pk", flat=True))
    title = f"Exporting {len(ids):,} questions"
    return start_job("export", title=title, owner=actor, queue=LONG, actor_id=actor.pk, ids=ids, form=form, name=name)


def export_job(progress: Progress, actor_id: int, ids: list[int], form: str, name: str) -> ExportResult:
    visible = questions_visible_to(User.objects.get(pk=actor_id))

    def gathered() -> Iterator[Draft]:
        drafts = (draft for some in in_parts(ids) for draft in drafts_to_export(visible.filter(pk__in=some)))
        for done, draft in enumerate(drafts):
            progress(done, len(ids), f"Gathering question {done + 1} of {len(ids)}")
            yield draft

    drafts = list(gathered())
    progress(0, 0, "Writing the file")
    asset = store_file(exchange.write(drafts, form))
    return {"summary": "Your file is ready. It is kept for a day.", "file": asset.pk, "name": name}


@transaction.atomic
def prune_exports() -> None:
    old = Job.objects.filter(kind="export", state=Job.State.DONE, seen_at__lt=timezone.now() - KEPT_FOR)
    files = {job.result["file"] for job in old}
    old.delete()
    still_wanted = {job.result.get("file") for job in Job.objects.filter(kind="export")}
    delete_unused_files(files - still_wanted)
