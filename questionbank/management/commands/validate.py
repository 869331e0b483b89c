from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from questionbank import api, exchange
from questionbank.base.records import Json
from questionbank.content.draft import Level, Status
from questionbank.content.record import finding_to_json, question_to_json
from questionbank.management.base import ParchaCommand, add_json_flag, add_scope_arguments, read_file, scope_from


class Command(ParchaCommand):
    help = "Check each question of a file against the bank as it stands. Nothing is stored."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        add_scope_arguments(parser)
        add_json_flag(parser)

    def run(self, **options: Any) -> None:
        scope = scope_from(options)
        reading = exchange.read(Path(options["file"]).name, read_file(options["file"]))
        counts: Counter[Status] = Counter()
        for number, verdict in enumerate(api.check_drafts(reading.drafts, scope), 1):
            counts[verdict.status] += 1
            origin = verdict.draft.origin
            if options["json"]:
                self.write_json({"id": origin.external_id or str(number), "validation_result": _result(verdict)})
            elif verdict.status != Status.VALID:
                self.stdout.write(f"{origin.place or f'question {number}'}: {verdict.status.lower()}")
                for finding in verdict.findings:
                    if finding.level != Level.INFO:
                        self.stdout.write(f"  {finding.code}: {finding.message}")
        for message in [f.message for f in reading.findings] + [f"{p.place}: {p.reason}" for p in reading.unsupported]:
            self.say(message)
        if not options["json"]:
            statuses = (Status.VALID, Status.FLAGGED, Status.REJECTED)
            self.stdout.write(", ".join(f"{counts[status]} {status.lower()}" for status in statuses))


def _result(verdict: api.Verdict) -> Json:
    question = None
    if verdict.status != Status.REJECTED:
        question = question_to_json(verdict.draft, status=verdict.status.value)
        question["validation_timestamp"] = timezone.now().isoformat(timespec="seconds")
    return {
        "status": verdict.status.value,
        "validated_question": question,
        "rejection_reason": verdict.rejection_reason,
        "validation_notes": [finding_to_json(finding) for finding in verdict.findings],
    }
