"""Backups made by a worker: on the school's schedule, or when an admin presses the button."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from questionbank import api
from questionbank.models import Job, School, User

from . import store
from .archive import write_backup

GRACE = timedelta(hours=1)  # before a backup counts as overdue, and before a failed one is tried again


def is_due(school: School, grace: timedelta = timedelta(0)) -> bool:
    if not school.backup_every_hours:
        return False
    interval = timedelta(hours=school.backup_every_hours) + grace
    return school.last_backup_at is None or school.last_backup_at + interval <= timezone.now()


def is_overdue(school: School) -> bool:
    return is_due(school, GRACE)


def start(owner: User | None) -> Job:
    return api.start_job("backup", title="Backing up", owner=owner, queue=api.LONG)


@transaction.atomic
def start_if_due() -> None:
    school = School.objects.select_for_update().get(pk=1)
    attempts = Job.objects.filter(kind="backup", seen_at__gt=timezone.now() - GRACE)
    if is_due(school) and not attempts.exclude(state=Job.State.DONE).exists():
        start(None)


def make_backup(progress: api.Progress) -> dict[str, Any]:
    school = api.school()
    path = store.folder(school) / timezone.now().strftime(store.NAME)
    try:
        path.parent.mkdir(exist_ok=True)  # not its parents: a disk that is not plugged in must fail
        summary = write_backup(path)
    except (FileNotFoundError, FileExistsError, NotADirectoryError, PermissionError) as error:
        raise api.Refused(
            f"Nothing can be written in {path.parent}. Plug its disk in, or choose another folder in School settings."
        ) from error
    store.share(school, path)
    if summary["missing_files"]:  # the older backups may hold them, so they stay
        count = len(summary["missing_files"])
        raise api.Refused(f"The backup was made, but {count} stored files are missing or damaged. Run `parcha verify`.")
    store.delete_old(school)
    return {"url": f"{reverse('status')}#backups"}
