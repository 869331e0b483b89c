from typing import Any

from config.server.housekeeping import exit_on_termination, running, wait_for_ever
from questionbank.management.base import ParchaCommand


class Command(ParchaCommand):
    help = "Runs the background workers, without the site."

    def run(self, **options: Any) -> None:
        exit_on_termination()
        with running(None, with_workers=True):
            self.say("Parcha's workers are running. Press Ctrl+C to stop them.")
            wait_for_ever()
