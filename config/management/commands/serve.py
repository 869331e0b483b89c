import threading
import webbrowser
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.urls import reverse

from config.server.housekeeping import exit_on_termination, running, wait_for_ever
from config.server.site import LOOPBACK_OF, USUAL_PROCESSES, Site, in_url
from questionbank import api
from questionbank.management.base import ParchaCommand


class Command(ParchaCommand):
    help = "Serves the site, with its workers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in other computers of the network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--threads", type=int, default=4, help="requests served at once by each process")
        parser.add_argument("--processes", type=int, default=USUAL_PROCESSES, help="Windows allows only one")
        parser.add_argument("--no-workers", action="store_true", help="when `parcha worker` runs elsewhere")
        parser.add_argument("--no-browser", action="store_true", help="do not open a new installation's first page")
        parser.add_argument("--open", action="store_true", help="open the site in a browser")

    def run(self, **options: Any) -> None:
        exit_on_termination()
        site = Site(options["host"], options["port"], options["processes"], options["threads"])
        host = "127.0.0.1" if site.address in LOOPBACK_OF else in_url(options["host"].strip("[]"))
        url = settings.PARCHA_URL or f"http://{host}:{site.port}"
        with running(site, with_workers=not options["no_workers"]):
            site.wait_until_listening()
            self.stdout.write(f"Parcha is running at {url}/ with its data in {settings.PARCHA_HOME}. Ctrl+C stops it.")
            if token := api.setup_token():
                url += reverse("setup", args=[token])
                self.stdout.write(f"Create the first account with this link, which works once:\n\n    {url}\n")
            self.stdout.flush()
            if (token or options["open"]) and not options["no_browser"]:
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            wait_for_ever()
