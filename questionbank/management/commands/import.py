from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from questionbank import api
from questionbank.extraction import InputFile
from questionbank.management.base import ParchaCommand, add_json_flag, add_scope_arguments, read_file, scope_from


class Command(ParchaCommand):
    help = "Reads a file of questions, checks them and stores them in the bank."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        add_scope_arguments(parser)
        parser.add_argument("--answers", type=Path, metavar="FILE", help="its answer key or marking scheme")
        parser.add_argument("--expect", type=int, metavar="N", help="how many questions there should be")
        parser.add_argument("--llamaparse", action="store_true", help="consent to send this file to LlamaParse")
        parser.add_argument("--withhold", type=int, nargs="+", default=[], metavar="PAGE", help="pages not to send")
        add_json_flag(parser)

    def run(self, **options: Any) -> None:
        scope = scope_from(options)
        questions = InputFile(options["file"].name, read_file(options["file"]))
        answers = options["answers"] and InputFile(options["answers"].name, read_file(options["answers"]))
        how = {"use_cloud": options["llamaparse"], "withheld_pages": options["withhold"]}
        upload = api.Upload(questions, answers, options["expect"], options=how)
        try:
            batch = api.import_now(upload, scope, api.Progress())
        except api.AlreadyImported as repeat:
            self.say(str(repeat))
            if answers:
                result = api.attach_keys(None, repeat.batch, api.read_key_file(answers), answers)
                self.say("\n".join([f"{result.applied} answers were added to it.", *result.problems]))
            counts = dict.fromkeys(("valid", "flagged", "rejected", "unsupported"), 0)
            if options["json"]:
                self.write_json({"batch": str(repeat.batch.pk), **counts, "already_imported": True})
            return
        for finding in batch.findings:
            self.say(finding["message"])
        for item in batch.unsupported:
            self.say(f"Not supported ({item['place']}): {item['reason']} {item['text'][:80]!r}")
        counts = api.status_counts(batch.questions.all()) | {"unsupported": len(batch.unsupported)}
        del counts["retired"]
        if options["json"]:
            self.write_json({"batch": str(batch.pk), **counts})
        else:
            self.stdout.write(f"Batch {batch.pk}: " + ", ".join(f"{count} {name}" for name, count in counts.items()))
