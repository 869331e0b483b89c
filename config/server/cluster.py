"""One django-q2 cluster, as a child of `parcha serve` or `parcha worker`. Q_CLUSTER_NAME says which queue.

It lives until its standard input closes, which happens however the parent ends, even by SIGKILL. Each process that
django-q2 starts ends with its own parent. Work that is cut off is safe: the job is sent again.
"""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from config.server.processes import end_now, end_with_parent, live_while

NICENESS = 12  # not the most, since a job that is starved while it holds a lock holds pages up too
_SESSION_NICENESS = Path("/proc/self/autogroup")


def _give_way_to_pages() -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        return
    os.nice(NICENESS)
    # Linux may share the processors among sessions first. It takes one such setting in 100 ms, from all but root.
    for _ in range(5 if os.getsid(0) == os.getpid() and _SESSION_NICENESS.exists() else 0):
        with suppress(OSError):
            _SESSION_NICENESS.write_text(str(NICENESS), encoding="ascii")
            return
        time.sleep(0.11)


def main() -> None:
    import django

    _give_way_to_pages()
    django.setup()
    from django_q.cluster import Cluster

    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=end_with_parent)
    try:
        cluster = Cluster()
        cluster.start()
        live_while(cluster.sentinel.is_alive)  # without it no job would run; `workers` starts another cluster
        sys.stdin.buffer.read()
    finally:
        end_now()


if __name__ == "__main__":
    main()
elif __name__ == "__mp_main__":  # a process that was spawned, not forked
    end_with_parent()
