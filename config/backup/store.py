"""Where backups are kept: in the school's folder, and in the file storage if other machines cannot see that folder."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, Storage, default_storage

from questionbank.models import School

NAME = "parcha-backup-%Y%m%d-%H%M%S.zip"
SHARED = "backups/"  # in the file storage, which every machine reaches


@dataclass(frozen=True)
class Backup:
    name: str
    made_at: datetime
    storage: Storage
    path: str

    @property
    def size(self) -> int:
        return self.storage.size(self.path)

    def open(self) -> IO[bytes]:
        file: Any = self.storage.open(self.path)
        # Reading an S3 file would first bring the whole of it into memory.
        stream: IO[bytes] = file.obj.get()["Body"] if hasattr(file, "obj") else file
        return stream


def folder(school: School) -> Path:
    return Path(school.backup_folder).expanduser() if school.backup_folder else settings.PARCHA_HOME / "backups"


def kept(school: School) -> list[Backup]:
    """Those that this machine can reach, newest first."""
    by_name = {backup.name: backup for backup in [*_in_storage(), *_in_folder(school)]}
    return [by_name[name] for name in sorted(by_name, reverse=True)]


def share(school: School, path: Path) -> None:
    if _copies_to_share(school):
        with path.open("rb") as file:
            default_storage.save(SHARED + path.name, File(file))


def delete_old(school: School) -> None:
    for old in [*_in_folder(school)[max(school.backups_to_keep, 1) :], *_in_storage()[_copies_to_share(school) :]]:
        old.storage.delete(old.path)


def _copies_to_share(school: School) -> int:
    """Without S3, the machines share the data folder, and a folder elsewhere may be the worker's alone."""
    if not isinstance(default_storage, FileSystemStorage):
        return max(school.backups_to_keep, 1)
    return 0 if folder(school).is_relative_to(settings.PARCHA_HOME) else 1


def _in_folder(school: School) -> list[Backup]:
    return _listed(FileSystemStorage(folder(school)), "")


def _in_storage() -> list[Backup]:
    return _listed(default_storage, SHARED)


def _listed(storage: Storage, prefix: str) -> list[Backup]:
    try:
        names = storage.listdir(prefix)[1]
    except Exception:  # each storage library has errors of its own, and the status page must open whatever is wrong
        return []
    backups = []
    for name in sorted(names, reverse=True):
        with suppress(ValueError):  # someone else's file
            backups.append(Backup(name, datetime.strptime(name, NAME).replace(tzinfo=UTC), storage, prefix + name))
    return backups
