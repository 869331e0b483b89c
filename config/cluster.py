"""One django-q2 cluster, as a child of `parcha serve` or `parcha worker`. Q_CLUSTER_NAME says which queue.

It lives until its standard input closes, which happens however the parent ends, even by SIGKILL. Work that is
cut off is safe: the job is sent again.
"""

import os
import sys
from contextlib import suppress

import psutil


def end_tree(root: psutil.Process) -> None:
    """Kills a process's descendants, parents first so that none is started again."""
    with suppress(psutil.NoSuchProcess):
        for child in root.children():
            with suppress(psutil.NoSuchProcess):
                child.suspend()
                end_tree(child)
                child.kill()


def main() -> None:
    import django

    django.setup()
    from django_q.cluster import Cluster

    try:
        Cluster().start()
        sys.stdin.buffer.read()
    finally:
        end_tree(psutil.Process())
        os._exit(0)  # an orderly exit would wait for the children


if __name__ == "__main__":
    main()
