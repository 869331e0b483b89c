"""One django-q2 cluster, as a child of `parcha serve` or `parcha worker`. Q_CLUSTER_NAME says which queue.

It lives until its standard input closes, which happens however the parent ends, even by SIGKILL. Each process that
django-q2 starts ends with its own parent. Work that is cut off is safe: the job is sent again.
"""

import os
import sys

import psutil

from config.processes import end_now, end_with_parent, live_while

NICENESS = 8  # no more, since a job that is starved while it holds a lock holds pages up too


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
