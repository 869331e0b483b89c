"""The web server, as a child of `parcha serve`: Granian, which replaces any of its processes that dies.

Python runs one thread of a process at a time, so a slow page holds up the others of its process.
"""

import copy
import gc
import sys
from pathlib import Path
from typing import Any

from .processes import CAN_FORK, become_child, end_with_parent

SWITCH_SECONDS = 0.001  # a thread that comes back from the database waits this long for Python; usually 0.005
GOODBYE_SECONDS = 5
THREAD_IDLE_SECONDS = 600  # a thread keeps its connection to the database


def load_site() -> Any:
    from django.urls import reverse

    from config.wsgi import application

    reverse("home")  # loads every view
    gc.freeze()  # or each full collection would walk all that is loaded, in the middle of a page
    gc.set_threshold(20_000)
    sys.setswitchinterval(SWITCH_SECONDS)
    return application


def _compile_templates() -> None:
    """Or each process would be slow at the first showing of each page."""
    from django.template import engines

    for folder in map(Path, engines["django"].dirs):
        for path in folder.rglob("*.html"):
            engines["django"].get_template(path.relative_to(folder).as_posix())


def main(address: str, port: str, processes: str, threads: str) -> None:
    from django.conf import settings
    from granian import Granian
    from granian.constants import HTTPModes, Interfaces
    from granian.log import LogLevels

    become_child()
    if CAN_FORK:
        load_site()  # once, for all to share. It opens no database, whose connections must not be forked
        _compile_templates()
    server = Granian(
        "config.wsgi:application",
        address=address,
        port=int(port),
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=int(processes),
        blocking_threads=int(threads),
        blocking_threads_idle_timeout=THREAD_IDLE_SECONDS,
        respawn_failed_workers=True,
        workers_kill_timeout=GOODBYE_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig=copy.deepcopy(settings.LOGGING),
    )
    server.serve(target_loader=load_site, wrap_loader=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
elif __name__ == "__mp_main__":  # a process that was spawned, not forked
    end_with_parent()
