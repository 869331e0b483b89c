from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from questionbank import api
from questionbank.base.errors import UnusableInput
from questionbank.content.script import language_of_subject
from questionbank.extraction import InputFile
from questionbank.management.base import ParchaCommand, add_json_flag, add_scope_arguments, read_file, scope_from

COUNTS = ("valid", "flagged", "rejected", "unsupported")


class Command(ParchaCommand):
    help = "Reads files of questions, checks them and stores them in the bank."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, nargs="+", help="any supported file, or a ZIP of them")
        add_scope_arguments(parser)
        parser.add_argument("--answers", type=Path, metavar="FILE", help="its answer key or marking scheme")
        parser.add_argument("--expect", type=int, metavar="N", help="how many questions there should be")
        parser.add_argument("--llamaparse", action="store_true", help="consent to send this file to LlamaParse")
        parser.add_argument("--vision", action="store_true", help="consent to show scans to the language model")
        parser.add_argument("--english-only", action="store_true", help="leave out a bilingual paper's Hindi or Urdu")
        parser.add_argument("--withhold", type=int, nargs="+", default=[], metavar="PAGE", help="pages not to send")
        add_json_flag(parser)

    def run(self, **options: Any) -> None:
        scope = scope_from(options)
        files = api.unpack(InputFile(path.name, read_file(path)) for path in options["file"])
        answers = options["answers"] and InputFile(options["answers"].name, read_file(options["answers"]))
        if len(files) > 1 and (answers or options["expect"]):
            raise UnusableInput("--answers and --expect go with one file of questions at a time.")
        how: api.ReadingOptions = {"use_cloud": options["llamaparse"], "withheld_pages": options["withhold"]}
        if options["llamaparse"]:
            how["language"] = language_of_subject(options["subject"])
        if options["vision"]:
            how["vision_address"] = api.connections().model_url
            if not how["vision_address"]:
                raise UnusableInput("--vision needs a language model. An admin connects one under Outside services.")
        if options["english_only"]:
            how["english_only"] = True
        results, errors = [], []
        for file in files:
            try:
                results.append(self._import(api.Upload(file, answers, options["expect"], options=how), scope))
            except UnusableInput as error:
                errors.append(str(error))
        if not results:
            raise UnusableInput("\n".join(errors))
        if options["json"]:
            totals = {name: sum(result[name] for result in results) for name in COUNTS}
            whole = {"batch": results[0]["batch"], **totals, "batches": results, "errors": errors}
            self.write_json(whole if len(files) > 1 else results[0])
        for result in (result for result in results if not options["json"] and "already_imported" not in result):
            self.stdout.write(f"Batch {result['batch']}: " + ", ".join(f"{result[name]} {name}" for name in COUNTS))
        if errors:
            raise api.Refused("\n".join([*errors, f"{len(errors)} of {len(files)} files could not be imported."]))

    def _import(self, upload: api.Upload, scope: api.Scope) -> dict[str, Any]:
        name = upload.questions.name
        try:
            batch = api.import_now(upload, scope, api.Progress())
        except api.AlreadyImported as repeat:
            self.say(str(repeat))
            if upload.answers:
                result = api.attach_keys(None, repeat.batch, api.read_key_file(upload.answers), upload.answers)
                self.say("\n".join([f"{result.applied} answers were added to it.", *result.problems]))
            return {"batch": str(repeat.batch.pk), **dict.fromkeys(COUNTS, 0), "file": name, "already_imported": True}
        for finding in batch.findings:
            self.say(finding["message"])
        for item in batch.unsupported:
            self.say(f"Not supported ({name}, {item['place']}): {item['reason']} {item['text'][:80]!r}")
        counts = api.status_counts(batch.questions.all()) | {"unsupported": len(batch.unsupported)}
        return {"batch": str(batch.pk), **{name: counts[name] for name in COUNTS}, "file": name}
