"""Backups made by a worker: on the school's schedule, or when an admin presses the button."""

import errno
import zipfile
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from questionbank import api
from questionbank.models import Asset, Job, Question, School, User

from . import store
from .archive import write_backup

GRACE = timedelta(hours=1)  # before a backup counts as overdue, and before a failed one is tried again
MOST_NAMED = 20


def is_due(school: School, grace: timedelta = timedelta(0)) -> bool:
    if not school.backup_every_hours:
        return False
    since = school.last_backup_at or _in_use_since()
    return since is not None and since + timedelta(hours=school.backup_every_hours) + grace <= timezone.now()


def _in_use_since() -> datetime | None:
    first_account = User.objects.order_by("pk").values_list("date_joined", flat=True).first()
    return first_account or Question.objects.order_by("pk").values_list("created_at", flat=True).first()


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


class BackupResult(api.JobResult):
    missing_files: list[str]


def make_backup(progress: api.Progress) -> BackupResult:
    school = api.school()
    path = store.folder(school) / timezone.now().strftime(store.NAME)
    try:
        path.parent.mkdir(exist_ok=True)  # not its parents: a disk that is not plugged in must fail
        summary = write_backup(path)
        if summary["missing_files"] and _mend(school, summary["missing_files"]):
            summary = write_backup(path, overwrite=True)
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise
        raise api.Refused(
            f"Nothing can be written in {path.parent}. Plug its disk in, or choose another folder in School settings."
        ) from error
    store.share(school, path)
    store.delete_old(school)  # none of them holds a file that is still missing
    return {"url": f"{reverse('status')}#backups", "missing_files": summary["missing_files"]}


def _mend(school: School, hashes: list[str]) -> bool:
    """Takes damaged files from the earlier backups. Says whether they had any."""
    wanted = {f"files/{sha256}" for sha256 in hashes}
    for backup in store.kept(school):
        with suppress(zipfile.BadZipFile), backup.storage.open(backup.path) as file, zipfile.ZipFile(file) as archive:
            for name in wanted.intersection(archive.namelist()):
                api.mend_file(archive.read(name))
                wanted.remove(name)
        if not wanted:
            break
    return len(wanted) < len(hashes)


def damaged_files() -> list[str]:
    """Those that the last backup had to leave out, and that are not mended yet."""
    last = Job.objects.filter(kind="backup", state=Job.State.DONE).order_by("created_at").last()
    left_out = Asset.objects.filter(pk__in=last.result.get("missing_files", [])[:MOST_NAMED] if last else [])
    return [sha256 for sha256 in left_out.values_list("pk", flat=True) if not api.is_whole(sha256)]
