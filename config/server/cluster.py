"""One django-q2 cluster, as a child of `parcha serve` or `parcha worker`. Q_CLUSTER_NAME says which queue.

Work that is cut off when it ends is safe: the job is sent again.
"""

import gc
import logging
import multiprocessing
import os
import uuid

from .processes import become_child, end_now, end_with_parent

# Beside a page, a job gets about 30% of a processor. Where Linux shares processors among sessions, as on a desktop,
# this orders only Parcha's own processes, and a job gives way to no other program.
NICENESS = 4


def main() -> None:
    import django

    become_child()
    if hasattr(os, "nice"):  # Windows has only priorities that starve, so there workers keep the usual one
        os.nice(NICENESS)
    django.setup()
    from django_q import cluster

    cluster.get_mp_context = multiprocessing.get_context  # its own forks wherever it can, on macOS too
    gc.freeze()  # or each forked worker's collections would copy every page that it shares
    try:  # this process is the sentinel that `cluster.Cluster` would start beside it
        cluster.Sentinel(multiprocessing.Event(), multiprocessing.Event(), uuid.uuid4())
    except Exception:
        logging.getLogger("config.server.cluster").exception("A cluster of workers failed")
    finally:
        end_now()


if __name__ == "__main__":
    main()
elif __name__ == "__mp_main__":  # a process that was spawned, not forked
    end_with_parent()
