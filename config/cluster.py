"""One django-q2 cluster, as a child of `parcha serve` or `parcha worker`. Q_CLUSTER_NAME says which queue.

It lives until its standard input closes, which happens however the parent ends, even by SIGKILL. Each process that
django-q2 starts ends with its own parent. Work that is cut off is safe: the job is sent again.
"""

import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

NICENESS = 5
WATCH_SECONDS = 0.5


def end_tree(root: psutil.Process) -> None:
    """Kills a process's descendants, parents first so that none is started again."""
    with suppress(psutil.NoSuchProcess):
        for child in root.children():
            with suppress(psutil.NoSuchProcess):
                child.suspend()
                end_tree(child)
                child.kill()


def _end() -> None:
    end_tree(psutil.Process())
    os._exit(0)  # an orderly exit would wait for the children


def _end_after(wait: Callable[[], object]) -> None:
    def watch() -> None:
        wait()
        _end()

    threading.Thread(target=watch, daemon=True).start()


def _outlive_parent() -> None:
    while (parent := multiprocessing.parent_process()) is None or parent.is_alive():
        time.sleep(WATCH_SECONDS)


def _give_way_to_pages() -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)


def main() -> None:
    import django

    _give_way_to_pages()
    django.setup()
    from django_q.cluster import Cluster

    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: _end_after(_outlive_parent))
    try:
        cluster = Cluster()
        cluster.start()
        # Without its sentinel no job would run. `workers` starts another cluster when this one ends.
        _end_after(lambda: _outlive(cluster.sentinel))
        sys.stdin.buffer.read()
    finally:
        _end()


def _outlive(process: multiprocessing.Process) -> None:
    while process.is_alive():
        time.sleep(WATCH_SECONDS)


if __name__ == "__main__":
    main()
elif __name__ == "__mp_main__":  # a process that was spawned, not forked
    _end_after(_outlive_parent)
