"""The web server: waitress, in one process or in several that share its sockets.

Python runs one thread of a process at a time, so a slow page holds up the others of its process.
"""

import gc
import multiprocessing
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connections
from django.urls import reverse

from questionbank import api
from questionbank.base.errors import UnusableInput

from .processes import end_with_parent

# macOS has fork, but its system libraries do not survive it.
CAN_FORK = sys.platform == "linux" and "fork" in multiprocessing.get_all_start_methods()
USUAL_PROCESSES = 4 if CAN_FORK else 1
SWITCH_SECONDS = 0.001  # a thread that comes back from the database waits this long for Python; usually 0.005
GOODBYE_SECONDS = 6


def listen(host: str, port: int) -> list[socket.socket]:
    if not 0 < port < 65536:
        raise UnusableInput(f"{port} is not a port. Use one from 1 to 65535.")
    try:
        name = None if host == "*" else host.strip("[]")
        found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        addresses = {address: family for family, _, _, _, address in found}
        return [socket.create_server(address, family=family) for address, family in addresses.items()]
    except (OSError, ValueError) as error:
        raise UnusableInput(
            f"Cannot serve on {host}, port {port}: {error}. If Parcha is not already running, try another --port."
        ) from error


@contextmanager
def web_processes(sockets: list[socket.socket], processes: int, threads: int) -> Iterator[Callable[[], None]]:
    """Starts all but one, and gives the function that makes this process the last. No thread may be running yet."""
    if min(processes, threads) < 1 or (processes > 1 and not CAN_FORK):
        raise UnusableInput("--threads and --processes must be at least 1, and more than one process needs Linux.")
    from waitress import create_server

    server = partial(
        create_server,
        get_wsgi_application(),
        sockets=sockets,
        threads=threads,
        connection_limit=500,
        max_request_body_size=2 * api.MAX_UPLOAD_BYTES + 2**20,  # questions and answers
        clear_untrusted_proxy_headers=not settings.PARCHA_URL,
        ident="Parcha",
    )

    def run() -> None:
        server().run()

    reverse("home")  # loads every view
    if processes > 1:
        import_module("questionbank.extraction.regions")  # or each would load it to show its first page of a PDF
    gc.freeze()  # or each full collection would walk all that is loaded, in the middle of a page
    gc.set_threshold(20_000)
    sys.setswitchinterval(SWITCH_SECONDS)
    connections.close_all()
    others = [multiprocessing.get_context("fork").Process(target=_beside, args=(run,)) for _ in range(processes - 1)]
    for other in others:
        other.start()
    try:
        yield run
    finally:
        for other in others:
            other.terminate()
        for other in others:
            other.join(GOODBYE_SECONDS)
            other.kill()


def _beside(run: Callable[[], None]) -> None:
    end_with_parent()
    run()
