from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from questionbank import api
from questionbank.content.draft import Status, UnusableInput
from questionbank.management.base import ParchaCommand, add_json_flag


class Command(ParchaCommand):
    help = "Writes the bank, or part of it, to a file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", required=True, choices=["jsonl", "needs-review"])
        parser.add_argument("--status", type=str.upper, choices=[*Status, "ALL"], default="VALID")
        parser.add_argument("--batch", type=int, metavar="ID")
        parser.add_argument("--out", type=Path, metavar="PATH")
        add_json_flag(parser)

    def run(self, **options: Any) -> None:
        batch, out = options["batch"], options["out"]
        if batch is not None and not api.batches_visible_to(None).filter(pk=batch).exists():
            raise UnusableInput(f"There is no batch {batch}.")
        questions = api.filter_questions(api.questions_visible_to(None), {"batch": batch, "status": "all"})
        if options["format"] == "needs-review":
            self.say(f"{len(api.write_needs_review(questions, out or Path()))} files written.")
            return
        if options["status"] != "ALL":
            questions = questions.filter(status=options["status"])
        if out:
            with out.open("w", encoding="utf-8", newline="\n") as file:
                file.writelines(f"{line}\n" for line in api.json_lines(questions))
        else:
            for line in api.json_lines(questions):
                self.stdout.write(line)
