from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from papers import api
from papers.blueprints.fields import load_json
from papers.blueprints.policy import read_policy
from papers.management.inputs import blueprint_at
from questionbank.api import Refused
from questionbank.management.base import ParchaCommand, add_json_flag, read_file


class Command(ParchaCommand):
    help = "Checks a blueprint against its policy."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a blueprint, or a folder whose newest one is used")
        parser.add_argument("--policy", help="a policy file, in place of the one for its class and subject")
        add_json_flag(parser)

    def run(self, **options: Any) -> None:
        stated, path = blueprint_at(options["file"]), options["policy"]
        report = api.check_blueprint(stated, read_policy(load_json(read_file(path), path), path) if path else None)
        if options["json"]:
            self.write_json(report.to_json())
        else:
            for kind, problems in (("Error", report.errors), ("Warning", report.warnings)):
                for problem in problems:
                    self.stdout.write(f"{kind}: {problem}")
            if report.valid:
                self.stdout.write(f"Valid ({report.details['enforcement_mode']}): {report.blueprint.title}.")
        if not report.valid:
            raise Refused(f"{options['file']} is not valid.")
