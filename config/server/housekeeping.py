"""What `parcha serve` and `parcha worker` do again and again for as long as they run."""

import logging
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from questionbank import api

from .site import Site
from .workers import Workers

log = logging.getLogger(__name__)
WATCH_SECONDS, REPORT_SECONDS, TIDY_SECONDS = 0.2, 5, 600
LOG_BYTES = 5 * 2**20


def exit_on_termination() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))


@contextmanager
def running(site: Site | None, *, with_workers: bool) -> Iterator[None]:
    with ExitStack() as stack:
        if site:
            stack.callback(site.stop)
            stack.enter_context(_every(WATCH_SECONDS, site.keep_running))
        if with_workers:
            workers = Workers()
            stack.callback(workers.stop)
            stack.enter_context(_every(WATCH_SECONDS, workers.follow_queues))
            stack.enter_context(_every(REPORT_SECONDS, workers.report))
            stack.enter_context(_every(TIDY_SECONDS, workers.start_what_is_due))
        stack.enter_context(_every(TIDY_SECONDS, tidy))
        yield


def wait_for_ever() -> None:
    while True:
        time.sleep(1)  # Ctrl+C does not break a longer wait on Windows


@contextmanager
def _every(seconds: float, chore: Callable[[], None]) -> Iterator[None]:
    """Each chore has a thread, so that one which waits for the database holds up no other."""
    stop = threading.Event()

    def repeat() -> None:
        while not stop.is_set():
            try:
                chore()
            except Exception:
                log.exception("Housekeeping failed, and will be tried again")
                connection.close()
                stop.wait(REPORT_SECONDS)
            stop.wait(seconds)

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(REPORT_SECONDS)


def tidy() -> None:
    _shorten_log()
    api.prune_pages()
    api.prune_jobs()
    api.prune_exports()
    api.prune_submissions()
    call_command("clearsessions")


def _shorten_log() -> None:
    """Copied and emptied, not renamed: every process has it open."""
    path = settings.PARCHA_HOME / "parcha.log"
    if path.exists() and path.stat().st_size > LOG_BYTES:
        shutil.copyfile(path, path.with_name("parcha.log.1"))
        path.write_bytes(b"")
