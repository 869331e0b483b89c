"""Keeps a cluster running for each queue, and does the installation's housekeeping."""

import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.management import call_command
from django.db import Error as DatabaseFailure
from django.db import connection

from config.backup import schedule
from questionbank import api

log = logging.getLogger(__name__)
ROUND_SECONDS, SLOW_ROUND_SECONDS = 5, 600


@contextmanager
def workers() -> Iterator[None]:
    name, stop = f"{socket.gethostname()} ({os.getpid()})", threading.Event()
    clusters = {queue: _start_cluster(queue) for queue in (api.SHORT, api.LONG)}
    supervisor = threading.Thread(target=_supervise, args=(name, clusters, stop), daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stop.set()
        supervisor.join(timeout=ROUND_SECONDS)
        for cluster in clusters.values():
            assert cluster.stdin is not None
            cluster.stdin.close()
        for cluster in clusters.values():
            cluster.wait()
        with suppress(DatabaseFailure):
            api.forget_worker(name)


def exit_on_termination() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))


def _start_cluster(queue: str) -> subprocess.Popen[bytes]:
    # -P keeps a folder called "config" in the working directory from shadowing ours. A session of its own keeps
    # Ctrl+C from reaching the cluster, which would wait for its jobs.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "config.server.cluster"],
        stdin=subprocess.PIPE,
        env={**os.environ, "Q_CLUSTER_NAME": queue},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _supervise(name: str, clusters: dict[str, subprocess.Popen[bytes]], stop: threading.Event) -> None:
    slow_round_due = time.monotonic()
    while not stop.is_set():
        for queue, cluster in clusters.items():
            if cluster.poll() is not None:
                log.error("The workers of the %s queue stopped, and are started again", queue)
                clusters[queue] = _start_cluster(queue)
        try:
            api.report_worker(name)
            api.recover_jobs()
            if time.monotonic() >= slow_round_due:
                slow_round_due = time.monotonic() + SLOW_ROUND_SECONDS
                schedule.start_if_due()
                api.recheck_dated_questions()
                call_command("clearsessions")
        except Exception:
            log.exception("Housekeeping failed, and will be tried again")
            connection.close()
        stop.wait(ROUND_SECONDS)
