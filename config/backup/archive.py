"""One consistent archive of an installation. docs/formats.md describes it; restore.py reads it."""

import base64
import json
import os
import uuid
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time
from importlib.metadata import version
from pathlib import Path
from typing import TypedDict

from django.apps import apps
from django.apps.registry import Apps
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils import timezone

from questionbank import api
from questionbank.base.errors import UnusableInput
from questionbank.models import Asset, School

FORMAT = 1
MANIFEST = "manifest.json"
# Logins, the queue and running workers belong to one running installation, and keys to no backup.
_LEFT_OUT = (
    *("sessions.", "django_q.", "questionbank.worker", "questionbank.loginfailure", "questionbank.submission"),
    "questionbank.connections",
)


class Summary(TypedDict):
    rows: int
    files: int
    missing_files: list[str]


class Table(TypedDict):
    columns: list[str]
    rows: int


def tables(registry: Apps) -> dict[str, type[Model]]:
    models = {model._meta.label_lower: model for model in registry.get_models(include_auto_created=True)}
    return {name: model for name, model in models.items() if not name.startswith(_LEFT_OUT) and not model._meta.proxy}


def write_backup(path: Path, *, overwrite: bool = False) -> Summary:
    if path.exists() and not overwrite:
        raise UnusableInput(f"{path} already exists. Choose another name: a backup never overwrites.")
    if not path.parent.is_dir():
        raise UnusableInput(f"There is no folder {path.parent} to write the backup in.")
    unfinished = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        unfinished.touch(mode=0o600)
        with unfinished.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
                summary = _fill(archive)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    School.objects.update(last_backup_at=timezone.now())
    return summary


def _fill(archive: zipfile.ZipFile) -> Summary:
    with _one_moment():
        written = {name: _write_table(archive, name, model) for name, model in tables(apps).items()}
        hashes = list(Asset.objects.values_list("pk", flat=True))
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
    missing = []
    for sha256 in hashes:  # files never change, so they can be copied after the moment has passed
        try:
            archive.writestr(f"files/{sha256}", api.file_bytes(sha256), zipfile.ZIP_STORED)
        except api.DamagedFile:
            missing.append(sha256)
    rows = sum(table["rows"] for table in written.values())
    summary = Summary(rows=rows, files=len(hashes) - len(missing), missing_files=missing)
    about = {"format": FORMAT, "parcha": version("parcha"), "created_at": timezone.now().isoformat()}
    archive.writestr(MANIFEST, json.dumps({**about, **summary, "migrations": migrations, "tables": written}, indent=1))
    return summary


@contextmanager
def _one_moment() -> Iterator[None]:
    """A read-only snapshot. Not `atomic`, which on SQLite would shut writers out for as long as it lasts."""
    is_postgresql = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if is_postgresql else "BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_table(archive: zipfile.ZipFile, name: str, model: type[Model]) -> Table:
    columns, count = [field.attname for field in model._meta.concrete_fields], 0
    with archive.open(f"data/{name}.jsonl", "w", force_zip64=True) as out:
        for row in model._base_manager.order_by("pk").values_list(*columns).iterator(chunk_size=2000):
            out.write(json.dumps(row, default=_as_text).encode() + b"\n")
            count += 1
    return {"columns": columns, "rows": count}


def _as_text(value: object) -> str:
    """In the form that the field's `to_python` reads back."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)
