"""Runs a cluster for each queue while it has work. One that has been idle is ended, which gives its memory back."""

import logging
import os
import socket
import time
from contextlib import suppress

import psutil
from django.db import Error as DatabaseFailure

from config.backup import schedule
from questionbank import api

from .processes import end_tree, start_module

log = logging.getLogger(__name__)
# A teacher's papers come one after another, and their workers keep the bank's tags in memory.
IDLE_SECONDS = {api.SHORT: 600, api.LONG: 60}
RESTART_SECONDS = 3
# These workers stay for minutes, so glibc is told to give back each large block as it is freed.
ENVIRONMENTS: dict[str, dict[str, str]] = {api.SHORT: {"MALLOC_MMAP_THRESHOLD_": str(128 * 1024)}, api.LONG: {}}


class Cluster:
    def __init__(self, queue: str) -> None:
        self.queue = queue
        self._process: psutil.Popen | None = None
        self._started_at = self._busy_at = float("-inf")

    def _start(self) -> None:
        self._process = start_module("config.server.cluster", Q_CLUSTER_NAME=self.queue, **ENVIRONMENTS[self.queue])
        self._started_at = self._busy_at = time.monotonic()

    def follow(self, has_work: bool) -> None:
        now = time.monotonic()
        if has_work:
            self._busy_at = now
        if self._process and self._process.poll() is not None:
            log.error("The workers of the %s queue stopped", self.queue)
            self._process = None
        if not self._process and has_work and now - self._started_at > RESTART_SECONDS:
            self._start()
        elif now - self._busy_at > IDLE_SECONDS[self.queue]:
            self.stop()

    def stop(self) -> None:
        if self._process:
            end_tree(self._process)
            self._process.wait()
            self._process = None


class Workers:
    def __init__(self) -> None:
        self.name = f"{socket.gethostname()} ({os.getpid()})"
        self._clusters = {queue: Cluster(queue) for queue in IDLE_SECONDS}

    def follow_queues(self) -> None:
        busy = api.busy_queues()
        for queue, cluster in self._clusters.items():
            cluster.follow(has_work=queue in busy)

    def report(self) -> None:
        api.report_worker(self.name)
        api.recover_jobs()

    def start_what_is_due(self) -> None:
        schedule.start_if_due()
        api.recheck_dated_questions()

    def stop(self) -> None:
        for cluster in self._clusters.values():
            cluster.stop()
        with suppress(DatabaseFailure):
            api.forget_worker(self.name)
