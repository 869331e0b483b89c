import socket
import threading
import webbrowser
from contextlib import nullcontext
from typing import Any

import psutil
from django.conf import settings
from django.core.management.base import CommandParser
from django.urls import reverse

from config.server.web import USUAL_PROCESSES, listen, web_processes
from config.server.workers import exit_on_termination, workers
from questionbank import api
from questionbank.management.base import ParchaCommand

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(ParchaCommand):
    help = "Serves the site, with its workers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in other computers of the network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--threads", type=int, default=4, help="requests served at once by each process")
        parser.add_argument("--processes", type=int, default=USUAL_PROCESSES, help="more than one needs Linux")
        parser.add_argument("--no-workers", action="store_true", help="when `parcha worker` runs elsewhere")
        parser.add_argument("--no-browser", action="store_true", help="do not open a new installation's first page")
        parser.add_argument("--open", action="store_true", help="open the site in a browser")

    def run(self, **options: Any) -> None:
        host, port = options["host"], options["port"]
        settings.ALLOWED_HOSTS += _own_names() if host in EVERY_ADDRESS else [_in_url(host)]
        site = web_processes(listen(host, port), options["processes"], options["threads"])
        url = settings.PARCHA_URL or f"http://{'127.0.0.1' if host in EVERY_ADDRESS else _in_url(host)}:{port}"
        exit_on_termination()
        with site as run, nullcontext() if options["no_workers"] else workers():
            self.stdout.write(f"Parcha is running at {url}/ with its data in {settings.PARCHA_HOME}. Ctrl+C stops it.")
            if token := api.setup_token():
                url += reverse("setup", args=[token])
                self.stdout.write(f"Create the first account with this link, which works once:\n\n    {url}\n")
            self.stdout.flush()
            if (token or options["open"]) and not options["no_browser"]:
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            run()


def _own_names() -> list[str]:
    """What other computers of the network may call this one."""
    addresses = (address for card in psutil.net_if_addrs().values() for address in card)
    numbers = [_in_url(a.address) for a in addresses if a.family in (socket.AF_INET, socket.AF_INET6)]
    return [socket.gethostname(), f"{socket.gethostname()}.local", *numbers]


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
