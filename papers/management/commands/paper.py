import json
from argparse import ArgumentParser
from datetime import date
from pathlib import Path
from typing import Any

from papers import api, models
from papers.assembly.gaps import wanted_in_words
from papers.assembly.shortage import Short
from papers.blueprints.fields import tidy
from papers.management.inputs import blueprint_at
from questionbank import api as bank
from questionbank import exchange
from questionbank.base.errors import UnusableInput
from questionbank.content.markup import plain
from questionbank.content.words import LANGUAGE_NAMES
from questionbank.management.base import ParchaCommand, add_json_flag, add_scope_arguments, scope_from
from questionbank.management.exports import write_export

EXCERPT = 70


class Command(ParchaCommand):
    help = "Builds a paper, sends it back with feedback, approves it or cancels it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        new = actions.add_parser("new", help="build the first attempt")
        new.add_argument("blueprint", type=Path, help="a blueprint, or a folder whose newest one is used")
        new.add_argument("--bank-only", action="store_true", help="write no new questions")
        new.add_argument("--exam-date", type=date.fromisoformat, metavar="YYYY-MM-DD")
        new.add_argument("--sets", type=int, choices=range(1, 5), default=1, help="shuffled sets, A to D")
        new.add_argument("--gaps", action="store_true", help="leave gaps where questions run short")
        quick = actions.add_parser("quick", help="choose sections that fit the marks, and build")
        add_scope_arguments(quick)
        quick.add_argument("--marks", required=True, type=int, metavar="N")
        quick.add_argument("--chapter", action="append", default=[], metavar="NAME", help="repeat it for each chapter")
        quick.add_argument("--series", default="", metavar="NAME", help="avoid the ideas of this series' last test")
        quick.add_argument("--worksheet", action="store_true", help="easy to hard, with answers at the back")
        retest = actions.add_parser("retest", help="build a parallel paper, place for place")
        for action in (new, quick, retest):
            action.add_argument("--seed", type=int, help="the same seed and bank give the same paper")
        for action in (new, quick):
            action.add_argument("--language", action="append", choices=list(LANGUAGE_NAMES), help="give two for both")
            action.add_argument("--side-by-side", action="store_true", help="print two languages in two columns")
        reject = actions.add_parser("reject", help="send it back with feedback")
        reject.add_argument("--feedback", required=True, help='such as "replace Q7 and Q12"')
        approve = actions.add_parser("approve", help="approve it and write its files")
        approve.add_argument("--out", required=True, type=Path, metavar="DIR")
        approve.add_argument("--sha256", help="approve only if this is the current revision's hash")
        cancel = actions.add_parser("cancel", help="give it up")
        show = actions.add_parser("show", help="print it as it stands")
        export = actions.add_parser("export", help="write an approved paper's questions for another program")
        export.add_argument("--format", required=True, choices=list(exchange.FORMATS))
        export.add_argument("--out", dest="path", type=Path, metavar="PATH")
        for action in (retest, reject, approve, cancel, show, export):
            action.add_argument("id")
        for action in (new, quick, retest, reject, show):
            action.add_argument("--out", type=Path, metavar="DIR", help="also write the draft's JSON there")
        for action in (new, quick, retest, reject, approve, cancel, show, export):
            add_json_flag(action)

    def run(self, **options: Any) -> None:
        self.as_json = options["json"]
        try:
            self._act(options["action"], options)
        except Short as short:
            self._fail({"shortages": [shortage.to_json() for shortage in short.shortages]})
            lines = (f"{shortage.message} {' '.join(shortage.remedies)}" for shortage in short.shortages)
            raise bank.Refused("\n".join(lines)) from short
        except api.InvalidBlueprint as invalid:
            self._fail(
                invalid.report.to_json() | {"valid": False, "errors": list(map(str, invalid.report.unbuildable))}
            )
            raise
        except bank.Refused as refusal:
            self._fail({"error": str(refusal)})
            raise

    def _fail(self, details: dict[str, Any]) -> None:
        if self.as_json:
            self.write_json(details)

    def _act(self, action: str, options: dict[str, Any]) -> None:
        if out := options.get("out"):
            out.mkdir(parents=True, exist_ok=True)  # first, so that a bad folder changes nothing
        record = _paper_for(action, options)
        if action == "quick" and record.revision.content.gaps():
            report = api.check_blueprint(record.revision.content.blueprint)
            for problem in (problem for problem in report.warnings if problem.field == "syllabus_scope"):
                self.say(problem.message)
        if action == "approve":
            self._approve(record, options["out"], options["sha256"])
            return
        if action == "export":
            write_export(self, api.drafts_to_export(record), options["format"], options["path"], as_json=self.as_json)
            api.log_download(record, None, f"its questions as {options['format']}")
            return
        if action == "reject":
            api.send_back(record, None, options["feedback"])
        elif action == "cancel":
            api.cancel(record)
        self._show(record, out)

    def _approve(self, record: models.Paper, out: Path, sha256: str | None) -> None:
        """For a paper that is approved already, writes the same files again."""
        if record.state == models.Paper.State.APPROVED:
            if sha256 is not None and sha256.strip().lower() != record.approval.sha256:
                raise api.Stale
            approval = record.approval
        else:
            approval = api.approve(record, None, seen=sha256)
        paths: dict[str, Any] = {}
        for file in approval.files.all():
            path = _write_once(out / file.name, bank.file_bytes(file.asset_id))
            name = {"paper": "docx"}.get(file.kind, file.kind)
            key = {"docx": "pdf"}.get(name, f"{name}_pdf") if path.suffix == ".pdf" else name
            paths[key + (f"_set_{file.set_name.lower()}" if file.set_name not in ("", "A") else "")] = str(path)
        api.log_download(record, None, "all its files")
        if self.as_json:
            self.write_json(paths)
        else:
            self.stdout.write("\n".join(["Approved. The files are:", *paths.values()]))

    def _show(self, record: models.Paper, out: Path | None) -> None:
        data = api.paper_json(record)
        if out:
            text = json.dumps(data, ensure_ascii=False, indent=1)
            self.say(f"Wrote {_write_once(out / f'{api.preview_stem(record)}.json', text.encode())}")
        if self.as_json:
            self.write_json(data)
            return
        lines = [
            f"{record.title}, {data['total_marks']} marks",
            f"Id {record.pk}, attempt {record.attempt}, {record.state}",
        ]
        for section in data["sections"] if record.is_open else ():
            lines.append(f"\nSection {section['section_id']}: {section['title']} ({section['section_total']} marks)")
            for question in (side for q in section["questions"] for side in (q, q["or"]) if side):
                words = " ".join(plain(question["question_text"]).split())[:EXCERPT]
                number = "OR" if question["alternative"] else question["number"]
                lines.append(f"{number:>4}  {words:{EXCERPT}}  {question['difficulty']:6}  {question['chapter'] or ''}")
        gaps = record.revision.content.gaps()
        lines += [f"Gap at {record.revision.content.name_of(i, side)}: {wanted_in_words(gap)}" for i, side, gap in gaps]
        lines += [f"Changed: {change['question']}" for change in data["changes"]]
        if data["changes"]:
            lines.append(f"The other {data['unchanged']} did not change.")
        lines += [f"Note: {note}" for note in (*data["notes"], *data["validation"]["warnings"]) if record.is_open]
        if record.state == models.Paper.State.FINAL_CHOICE:
            lines.append("That was the last attempt, so nothing changed. Approve the paper as it is, or cancel it.")
        self.stdout.write("\n".join(lines))


def _paper_for(action: str, options: dict[str, Any]) -> models.Paper:
    languages = list(dict.fromkeys(options.get("language") or ()))
    if len(languages) > 2:
        raise UnusableInput("A paper prints in one language or two.")
    printing: dict[str, Any] = {"languages": languages or None, "side_by_side": options.get("side_by_side", False)}
    if action == "new":
        details = {name: options[name] for name in ("seed", "bank_only", "exam_date")}
        record = api.build_paper(blueprint_at(options["blueprint"]), owner=None, with_gaps=options["gaps"], **details)
        return api.set_printing(record, None, seen=None, sets=options["sets"], **printing)
    if action == "quick":
        scope = scope_from(options)
        test = api.QuickTest(
            exam=scope.exam.name,
            subject=scope.subject,
            marks=options["marks"],
            grade=scope.grade,
            chapters=tuple(options["chapter"]),
            is_worksheet=options["worksheet"],
            academic_year=str(scope.year or ""),
            series=tidy(options["series"])[:200],
        )
        return api.set_printing(api.quick_paper(test, owner=None, seed=options["seed"]), None, seen=None, **printing)
    record = api.find_paper(options["id"])
    return api.retest(record, None, seed=options["seed"]) if action == "retest" else record


def _write_once(path: Path, data: bytes) -> Path:
    try:
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        if path.read_bytes() != data:
            raise UnusableInput(f"{path} exists and has been changed. Choose another folder.") from None
    return path.resolve()
