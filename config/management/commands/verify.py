from typing import Any

from django.core.management.base import CommandParser

from config.backup import integrity
from questionbank import api
from questionbank.management.base import ParchaCommand, add_json_flag


class Command(ParchaCommand):
    help = "Checks every stored hash and reference."

    def add_arguments(self, parser: CommandParser) -> None:
        add_json_flag(parser)

    def run(self, **options: Any) -> None:
        problems = list(integrity.problems())
        if options["json"]:
            self.write_json({"valid": not problems, "problems": problems})
        else:
            self.stdout.write("\n".join(problems) or "Everything is whole.")
        if problems:
            raise api.Refused(f"{len(problems)} problems were found. Restore the latest backup that is whole.")
