"""Starts the web server, and starts it again if it ends."""

import logging
import socket
import sys
import time
from contextlib import suppress

import psutil
from django.conf import settings

from questionbank.base.errors import UnusableInput

from .processes import CAN_FORK, end_tree, start_module
from .web import GOODBYE_SECONDS

log = logging.getLogger(__name__)
USUAL_PROCESSES = 4 if CAN_FORK else 1  # without fork they share no memory
LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # for the addresses that stand for all of this machine's
RESTART_SECONDS = 3


class Site:
    def __init__(self, host: str, port: int, processes: int, threads: int) -> None:
        if min(processes, threads) < 1 or (processes > 1 and sys.platform == "win32"):
            raise UnusableInput("--threads and --processes must be at least 1, and Windows allows only one process.")
        self.address, self.port = _free_address(host, port), port
        self._arguments = (self.address, port, processes, threads)
        self._names = _own_names() if self.address in LOOPBACK_OF else [in_url(host.strip("[]"))]
        self._has_listened = False
        self._start()

    def _start(self) -> None:
        hosts = ",".join([*settings.ALLOWED_HOSTS, *self._names])
        self._process = start_module("config.server.web", *self._arguments, PARCHA_HOSTS=hosts)
        self._started_at = time.monotonic()

    def wait_until_listening(self) -> None:
        while self._process.poll() is None:
            with suppress(OSError), socket.create_connection((LOOPBACK_OF.get(self.address, self.address), self.port)):
                self._has_listened = True
                return
            time.sleep(0.05)
        raise UnusableInput(f"The web server could not start. See above, and {settings.PARCHA_HOME / 'parcha.log'}.")

    def keep_running(self) -> None:
        has_ended = self._has_listened and self._process.poll() is not None
        if has_ended and time.monotonic() - self._started_at > RESTART_SECONDS:
            log.error("The web server stopped, and is started again")
            self._start()

    def stop(self) -> None:
        """Lets pages that are being served finish."""
        with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
            self._process.terminate()
            self._process.wait(GOODBYE_SECONDS + 1)
        end_tree(self._process)


def _free_address(host: str, port: int) -> str:
    """Tried here, because on Linux Granian would share the port with another Parcha."""
    if not 0 < port < 65536:
        raise UnusableInput(f"{port} is not a port. Use one from 1 to 65535.")
    try:
        name = None if host == "*" else host.strip("[]")
        found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        family, _, _, _, address = min(found, key=lambda one: one[0] != socket.AF_INET)
        socket.create_server(address, family=family).close()
    except (OSError, ValueError) as error:
        raise UnusableInput(
            f"Cannot serve on {host}, port {port}: {error}. If Parcha is not already running, try another --port."
        ) from error
    return str(address[0])


def _own_names() -> list[str]:
    """What other computers of the network may call this one."""
    addresses = (address for card in psutil.net_if_addrs().values() for address in card)
    numbers = [in_url(a.address) for a in addresses if a.family in (socket.AF_INET, socket.AF_INET6)]
    return [socket.gethostname(), f"{socket.gethostname()}.local", *numbers]


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
