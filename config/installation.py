"""First run and upgrades: brings the database up to this program, and refuses one that is ahead of it."""

import errno
import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

from papers import api as papers
from questionbank import api as bank
from questionbank.base.errors import UnusableInput

from .home_folder import cannot_write_in

ADVISORY_LOCK = 0x7061726368  # any number that all of an installation's machines agree on


def prepare() -> None:
    with one_at_a_time():
        migrate()
        bank.install_exams()
        bank.install_shipped()
        papers.install_shipped()
    timezone.activate(bank.school().time_zone)


def migrate() -> None:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if unknown := sorted(set(loader.applied_migrations) - set(loader.disk_migrations)):
        raise UnusableInput(
            f"This data was written by a newer Parcha (it has {'.'.join(unknown[0])}). Install that version again, "
            "or go back to the copy made before the upgrade: see docs/deployment.md."
        )
    if executor.migration_plan(loader.graph.leaf_nodes()):
        if loader.applied_migrations and connection.vendor == "sqlite":
            _copy_before_upgrade()
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _copy_before_upgrade() -> None:
    path = settings.PARCHA_HOME / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    print(f"Upgrading the data. A copy of it as it was is in {path}", file=sys.stderr)


def _check_writable() -> None:
    try:
        tempfile.TemporaryFile(dir=settings.PARCHA_HOME).close()
        for name in ("install.lock", "parcha.sqlite3"):
            path = settings.PARCHA_HOME / name
            if path.exists() and not os.access(path, os.W_OK):  # opening and closing it would drop SQLite's locks
                raise PermissionError(errno.EACCES, f"{name} is read-only")
    except OSError as error:
        raise UnusableInput(cannot_write_in(settings.PARCHA_HOME, error)) from error


@contextmanager
def one_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        _check_writable()
        with FileLock(settings.PARCHA_HOME / "install.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
