import sqlite3
import threading
from contextlib import closing

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler


@pytest.fixture
def connect(tmp_path, django_db_blocker):
    """Our connection, to a database whose write lock another holds."""
    path, opened = tmp_path / "locked.sqlite3", []
    with closing(sqlite3.connect(path, check_same_thread=False)) as other, django_db_blocker.unblock():
        other.executescript("PRAGMA journal_mode=WAL; BEGIN IMMEDIATE")

        def connect(seconds):
            settings = {"ENGINE": "config.sqlite3", "NAME": path, "OPTIONS": {"timeout": seconds}}
            opened.append(ConnectionHandler({"default": settings})["default"])
            return opened[-1], other

        yield connect
        opened[-1].close()


def begin(ours):
    ours.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)


def test_a_writer_waits_for_the_lock_and_keeps_its_usual_patience_afterwards(connect):
    ours, other = connect(60)
    threading.Timer(0.1, other.rollback).start()
    begin(ours)
    assert ours.connection.in_transaction and not other.in_transaction
    assert ours.connection.execute("PRAGMA busy_timeout").fetchone() == (60_000,)


def test_a_writer_gives_up_with_djangos_own_error(connect):
    with pytest.raises(OperationalError, match="locked"):
        begin(connect(0.05)[0])
