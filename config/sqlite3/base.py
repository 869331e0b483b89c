"""Django's SQLite backend, with a fair wait for the write lock.

SQLite's own wait sleeps ever longer between tries, up to 100 ms, so under steady writing whoever has waited longest is
least likely to get in. Here a process's threads queue, and the first of them tries every few milliseconds.
That holds for transactions only, so a page that writes a single row opens one too.
"""

import sqlite3
import threading
import time

from django.db.backends.sqlite3 import base

TRY_MILLISECONDS = 3
_queue = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    def _start_transaction_under_autocommit(self) -> None:
        seconds = self.settings_dict["OPTIONS"]["timeout"]
        deadline = time.monotonic() + seconds
        with _queue, self.wrap_database_errors:
            self.connection.execute(f"PRAGMA busy_timeout = {TRY_MILLISECONDS}")
            try:
                self._begin_by(deadline)
            finally:
                self.connection.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")

    def _begin_by(self, deadline: float) -> None:
        while True:
            try:
                self.connection.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
