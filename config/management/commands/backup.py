from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from config.backup import archive
from questionbank.management.base import ParchaCommand, add_json_flag


class Command(ParchaCommand):
    help = "Writes the whole installation, data and files, to one archive. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        add_json_flag(parser)

    def run(self, **options: Any) -> None:
        summary = archive.write_backup(options["file"])
        if options["json"]:
            self.write_json(summary)
        else:
            self.stdout.write(f"Backed up {summary['rows']} rows and {summary['files']} files to {options['file']}.")
        if summary["missing_files"]:
            self.say(f"{len(summary['missing_files'])} stored files were missing or damaged: see `parcha verify`.")
