"""Brings a backup into an empty installation: at the backup's own version of the data, then upgraded."""

import hashlib
import json
import zipfile
import zlib
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import JSONField, Model

from config import installation
from questionbank import api
from questionbank.base.errors import UnusableInput

from .archive import FORMAT, MANIFEST, tables

# Any row in one of these is someone's work. The rest is what a first run installs.
_WORK = ("questionbank_user", "questionbank_question", "questionbank_batch", "papers_paper")


def restore(path: Path) -> dict[str, Any]:
    try:
        with zipfile.ZipFile(path) as archive, installation.one_at_a_time():
            manifest = _manifest(path, archive)
            _refuse_if_in_use()
            _restore_files(path, archive)
            _restore_rows(archive, manifest, _database_at([tuple(step) for step in manifest["migrations"]]))
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, json.JSONDecodeError) as error:
        raise UnusableInput(f"{path} is not a Parcha backup, or is damaged ({error}).") from error
    installation.prepare()
    return {name: manifest[name] for name in ("rows", "files")}


def _manifest(path: Path, archive: zipfile.ZipFile) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads(archive.read(MANIFEST))
    known = MigrationExecutor(connection).loader.disk_migrations
    if manifest["format"] > FORMAT or any(tuple(step) not in known for step in manifest["migrations"]):
        raise UnusableInput(f"{path} was made by a newer Parcha ({manifest['parcha']}). Install that version first.")
    if damaged := archive.testzip():
        raise zipfile.BadZipFile(f"{damaged} fails its check")
    return manifest


def _refuse_if_in_use() -> None:
    with connection.cursor() as cursor:
        for table in set(_WORK) & set(connection.introspection.table_names(cursor)):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                raise UnusableInput(
                    "This installation is in use, and a restore never overwrites one. "
                    "Set PARCHA_HOME to a new folder, or DATABASE_URL to an empty database."
                )


def _restore_files(path: Path, archive: zipfile.ZipFile) -> None:
    for name in archive.namelist():
        if name.startswith("files/"):
            data = archive.read(name)
            if name != f"files/{hashlib.sha256(data).hexdigest()}":
                raise UnusableInput(f"{path} is damaged: {name} does not match its hash.")
            api.write_file(data)


def _database_at(steps: list[tuple[str, str]]) -> Apps:
    """Gives the database the tables that it had when the backup was made, and returns their models."""
    executor = MigrationExecutor(connection)
    if ahead := {app for app, name in set(executor.loader.applied_migrations) - set(steps)}:
        executor.migrate([(app, None) for app in sorted(ahead)])
        executor = MigrationExecutor(connection)
    whole_plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate(steps, plan=[(step, back) for step, back in whole_plan if (step.app_label, step.name) in steps])
    registry: Apps = executor.loader.project_state(steps).apps
    return registry


@transaction.atomic
def _restore_rows(archive: zipfile.ZipFile, manifest: dict[str, Any], registry: Apps) -> None:
    models = tables(registry)
    with connection.cursor() as cursor:
        for model in models.values():
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
        for name, table in manifest["tables"].items():
            _load_table(archive, name, models[name], table["columns"])
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    _cut_ties(models)


def _cut_ties(models: dict[str, type[Model]]) -> None:
    """The original may still be running. Its jobs, the backup itself among them, and its backup folder stay its own."""
    unfinished = models["questionbank.job"]._base_manager.filter(state__in=["queued", "running"])
    unfinished.update(state="cancelled", error="This was under way when the backup was made, and was not resumed.")
    models["questionbank.school"]._base_manager.update(backup_folder="")


def _load_table(archive: zipfile.ZipFile, name: str, model: type[Model], columns: list[str]) -> None:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    for field in fields.values():  # these are the migrations' copies of the models, so the change goes no further
        field.__dict__.update(auto_now=False, auto_now_add=False)

    def row(line: bytes) -> Model:
        values = zip(columns, json.loads(line), strict=True)
        return model(**{c: v if isinstance(fields[c], JSONField) else fields[c].to_python(v) for c, v in values})

    with archive.open(f"data/{name}.jsonl") as lines:
        while rows := [row(line) for line in islice(lines, 1000)]:
            model._base_manager.bulk_create(rows)
