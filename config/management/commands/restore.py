from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from config.backup import restore
from questionbank.management.base import ParchaCommand, add_json_flag


class Command(ParchaCommand):
    help = "Brings a backup into an empty installation, on either database."
    needs_database = False  # the backup says which version of it to make

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        add_json_flag(parser)

    def run(self, **options: Any) -> None:
        summary = restore.restore(options["file"])
        if options["json"]:
            self.write_json(summary)
        else:
            self.stdout.write(f"Restored {summary['rows']} rows and {summary['files']} files.")
        self.say("An admin must enter the keys of outside services again, and choose a folder for backups.")
