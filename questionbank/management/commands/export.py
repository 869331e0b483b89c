from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from questionbank import api, exchange
from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Status
from questionbank.exchange import json_out
from questionbank.management.base import ParchaCommand, add_json_flag
from questionbank.management.exports import write_export


class Command(ParchaCommand):
    help = "Writes the bank, or part of it, to a file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", required=True, type=str.lower, choices=[*exchange.FORMATS, "needs-review"])
        parser.add_argument("--status", type=str.upper, choices=[*Status, "ALL"], default="VALID")
        parser.add_argument("--batch", type=int, metavar="ID")
        parser.add_argument("--exam")
        parser.add_argument("--subject")
        parser.add_argument("--class", dest="grade", type=int, metavar="N")
        parser.add_argument("--out", type=Path, metavar="PATH", help="without it, text formats go to standard output")
        add_json_flag(parser)

    def run(self, **options: Any) -> None:
        batch, out = options["batch"], options["out"]
        if batch is not None and not api.batches_visible_to(None).filter(pk=batch).exists():
            raise UnusableInput(f"There is no batch {batch}.")
        filters = {"batch": batch, "status": "all", "grade": options["grade"]}
        filters["exam"] = options["exam"] and api.find_exam(options["exam"])
        filters["subject"] = options["subject"] and api.find_subject(options["subject"])
        if options["subject"] and not filters["subject"]:
            raise UnusableInput(f"There is no subject {options['subject']}.")
        questions = api.filter_questions(api.questions_visible_to(None), filters)
        if options["format"] == "needs-review":
            self.say(f"{len(api.write_needs_review(questions, out or Path()))} files written.")
            return
        drafts = api.drafts_to_export(
            questions if options["status"] == "ALL" else questions.filter(status=options["status"])
        )
        if options["format"] == "jsonl" and not out:
            for draft in drafts:
                self.stdout.write(json_out.line(draft))
        else:
            write_export(self, list(drafts), options["format"], out, as_json=options["json"])
