import time
from typing import Any

from config.server.workers import exit_on_termination, workers
from questionbank.management.base import ParchaCommand


class Command(ParchaCommand):
    help = "Runs the background workers, without the site."

    def run(self, **options: Any) -> None:
        exit_on_termination()
        with workers():
            self.say("Parcha's workers are running. Press Ctrl+C to stop them.")
            while True:
                time.sleep(1)
