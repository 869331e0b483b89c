"""Background work. A handler is a function `(progress, **arguments) -> JobResult` that is safe to run again.

A handler that raises `UnusableInput` or `Refused` fails with that message.
So does one that returns it as `result["failure"]`, having made nothing: the page it leads to shows what to do.
"""

import errno
import logging
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypedDict

from django.conf import settings
from django.db import Error as DatabaseFailure
from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from questionbank.base.errors import Refused, UnusableInput
from questionbank.models import Batch, Job, User, Worker

from .scope import school

log = logging.getLogger(__name__)

SHORT, LONG = "short", "long"
MAX_ATTEMPTS = 3
HEARTBEAT_SECONDS = 5
SILENCE = timedelta(seconds=40)  # twice SQLite's wait for a lock, which can hold a heartbeat up
PROGRESS_SECONDS = 0.3
KEPT_FOR = timedelta(days=30)


class JobResult(TypedDict, total=False):
    """What a handler returns. A kind whose page needs more adds keys in a subclass."""

    url: str  # where the job's page leads
    failure: str  # the job ran to its end and achieved nothing


class Cancelled(Exception):
    """Raised by `Progress` in a job that was cancelled, or that another worker has taken over."""


class Progress:
    """Call it with how far the work is. Without a job it does nothing."""

    def __init__(self, row: QuerySet[Job] | None = None) -> None:
        self._row, self._last = row, 0.0

    def __call__(self, done: int, total: int, message: str = "") -> None:
        if self._row is None or (done < total and time.monotonic() - self._last < PROGRESS_SECONDS):
            return
        self._last = time.monotonic()
        if not self._row.update(done=done, total=total, message=message[:300], seen_at=timezone.now()):
            raise Cancelled


@transaction.atomic
def start_job(kind: str, *, title: str, owner: User | None, queue: str = SHORT, **arguments: Any) -> Job:
    """`kind` is a key of the setting PARCHA_JOB_KINDS, which names its handler."""
    job = Job.objects.create(kind=kind, title=title[:300], owner=owner, queue=queue, arguments=arguments)
    transaction.on_commit(lambda: _send(job))
    return job


@transaction.atomic
def _send(job: Job) -> None:
    from django_q.tasks import async_task

    async_task(f"{__name__}.run_job", str(job.pk), cluster=job.queue)


def run_job(job_id: str) -> None:
    """What a worker calls. A task can be delivered twice; only one delivery claims the row."""
    run = uuid.uuid4()
    waiting = Job.objects.filter(pk=job_id, state=Job.State.QUEUED)
    if not waiting.update(state=Job.State.RUNNING, run=run, attempts=F("attempts") + 1, seen_at=timezone.now()):
        return
    job, mine = Job.objects.get(pk=job_id), Job.objects.filter(pk=job_id, run=run, state=Job.State.RUNNING)
    try:
        with _heartbeat(mine), timezone.override(school().time_zone):
            handler = import_string(settings.PARCHA_JOB_KINDS[job.kind])
            result = handler(Progress(mine), **job.arguments)
        failure = result.pop("failure", "")
        state = Job.State.FAILED if failure else Job.State.DONE
        mine.update(state=state, error=failure, result=result, seen_at=timezone.now())
    except Cancelled:
        pass
    except SystemExit:  # how django-q2 delivers a time-out
        mine.update(state=Job.State.FAILED, error="This took too long and was stopped. Try a smaller file.")
        raise
    except Exception as error:
        if not isinstance(error, UnusableInput | Refused):
            log.exception("Job %s failed", job_id)
        if isinstance(error, OperationalError | InterfaceError) and not connection.in_atomic_block:
            connection.close()
        mine.update(state=Job.State.FAILED, error=_explain(error))


def _explain(error: Exception) -> str:
    if isinstance(error, UnusableInput | Refused):
        return str(error)
    if getattr(error, "errno", None) == errno.ENOSPC or "disk is full" in str(error) or "No space left" in str(error):
        return "The disk is full. Free some space, then try again: nothing will be doubled."
    if isinstance(error, OperationalError | InterfaceError):
        return "The database could not be reached. Try again: nothing will be doubled."
    return f"Something went wrong inside Parcha ({type(error).__name__}). An admin can find the details in parcha.log."


@contextmanager
def _heartbeat(row: QuerySet[Job]) -> Iterator[None]:
    stop = threading.Event()

    def beat() -> None:
        while not stop.wait(HEARTBEAT_SECONDS):
            try:
                row.update(seen_at=timezone.now())
            except DatabaseFailure:
                log.warning("A job's heartbeat could not be written", exc_info=True)
            finally:
                connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def recover_jobs() -> None:
    """Sends again the jobs whose worker died or whose delivery was lost, or fails those that keep dying."""
    silent = Job.objects.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING], seen_at__lt=timezone.now() - SILENCE)
    for job in silent:
        unchanged = silent.filter(pk=job.pk, state=job.state)
        if job.attempts >= MAX_ATTEMPTS:
            unchanged.update(state=Job.State.FAILED, error=f"The work was cut off {job.attempts} times.")
        elif unchanged.update(state=Job.State.QUEUED, run=None, seen_at=timezone.now()):
            _send(job)


def busy_queues() -> set[str]:
    return set(Job.objects.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING]).values_list("queue", flat=True))


def prune_jobs() -> None:
    """An upload that was not read to its end keeps its job, to be tried again."""
    old = Job.objects.filter(seen_at__lt=timezone.now() - KEPT_FOR)
    old.exclude(state__in=[Job.State.QUEUED, Job.State.RUNNING]).exclude(batches__state=Batch.State.READING).delete()


def cancel_job(job: Job) -> None:
    Job.objects.filter(pk=job.pk, state__in=[Job.State.QUEUED, Job.State.RUNNING]).update(state=Job.State.CANCELLED)


def retry_job(job: Job) -> None:
    stopped = Job.objects.filter(pk=job.pk, state__in=[Job.State.FAILED, Job.State.CANCELLED])
    if stopped.update(state=Job.State.QUEUED, attempts=0, run=None, error="", result={}, seen_at=timezone.now()):
        transaction.on_commit(lambda: _send(job))


def jobs_visible_to(user: User) -> QuerySet[Job]:
    return Job.objects.all() if user.is_admin else Job.objects.filter(owner=user)


def report_worker(name: str) -> None:
    Worker.objects.update_or_create(name=name, defaults={"seen_at": timezone.now()})


def forget_worker(name: str) -> None:
    Worker.objects.filter(name=name).delete()


def running_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gte=timezone.now() - SILENCE)
