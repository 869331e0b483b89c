"""Backups made by a worker: on the school's schedule, or when an admin presses the button."""

from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from questionbank import api
from questionbank.models import Job, School, User

from .backup import write_backup

PATTERN = "parcha-backup-*.zip"
GRACE = timedelta(hours=1)  # before a backup counts as overdue, and before a failed one is tried again


def folder(school: School) -> Path:
    return Path(school.backup_folder).expanduser() if school.backup_folder else settings.PARCHA_HOME / "backups"


def kept(school: School) -> list[Path]:
    """Newest first."""
    return sorted(folder(school).glob(PATTERN), reverse=True)


def is_due(school: School, grace: timedelta = timedelta(0)) -> bool:
    if not school.backup_every_hours:
        return False
    interval = timedelta(hours=school.backup_every_hours) + grace
    return school.last_backup_at is None or school.last_backup_at + interval <= timezone.now()


def is_overdue(school: School) -> bool:
    return is_due(school, GRACE)


def start(owner: User | None) -> Job:
    return api.start_job(make_backup, title="Backing up", owner=owner, queue=api.LONG)


@transaction.atomic
def start_if_due() -> None:
    school = School.objects.select_for_update().get(pk=1)
    attempts = Job.objects.filter(handler=f"{__name__}.make_backup", seen_at__gt=timezone.now() - GRACE)
    if is_due(school) and not attempts.exclude(state=Job.State.DONE).exists():
        start(None)


def make_backup(progress: api.Progress) -> dict[str, Any]:
    school = api.school()
    folder(school).mkdir(exist_ok=True)  # not its parents: a disk that is not plugged in must fail
    summary = write_backup(folder(school) / PATTERN.replace("*", f"{timezone.now():%Y%m%d-%H%M%S}"))
    if summary["missing_files"]:  # the older backups may hold them, so they stay
        count = len(summary["missing_files"])
        raise api.Refused(f"The backup was made, but {count} stored files are missing or damaged. Run `parcha verify`.")
    for old in kept(school)[max(school.backups_to_keep, 1) :]:
        old.unlink()
    return {"url": reverse("status")}
