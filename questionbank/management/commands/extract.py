import os
import re
import sys
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from questionbank import extraction
from questionbank.assistants import LanguageModel
from questionbank.base.errors import UnusableInput
from questionbank.base.file_types import kind_of
from questionbank.content.draft import Draft, Level, Reading
from questionbank.content.record import check_to_json, finding_to_json, inventory_to_json, question_to_json
from questionbank.management.base import ParchaCommand, add_json_flag, read_file


def page_range(text: str) -> range:
    match = re.fullmatch(r"(\d{1,6})(?:-(\d{1,6}))?", text.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]):
        raise ArgumentTypeError(f"{text!r} is not a page or a range of pages such as 2-5")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


class Command(ParchaCommand):
    help = "Reads the questions of a PDF, photos or a saved LlamaParse result. Stores nothing."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("pdf", type=Path, nargs="+", help="a file, or the photos of one paper in order")
        parser.add_argument("--answers", type=Path, metavar="FILE", help="a key, a marking scheme, or typed answers")
        parser.add_argument("--pages", type=page_range, metavar="2-5", help="keep the questions that start there")
        parser.add_argument("--expect", type=int, metavar="N", help="how many questions the paper should have")
        parser.add_argument("--debug", type=Path, metavar="DIR", help="draw each stage's boxes on the pages")
        parser.add_argument("--llamaparse", action="store_true", help="consent to send these files to LlamaParse")
        parser.add_argument("--vision", nargs=2, metavar=("ADDRESS", "MODEL"), help="consent to show it scanned pages")
        parser.add_argument("--withhold", type=int, nargs="+", default=[], metavar="PAGE", help="pages not to send")
        add_json_flag(parser)

    def run(self, **options: Any) -> None:
        files = [extraction.InputFile(path.name, read_file(path)) for path in options["pdf"]]
        if len(files) > 1 and any(kind_of(file.data) != "image" for file in files):
            raise UnusableInput("Give one file, or several photos of one paper.")
        questions = extraction.as_one_paper(files, keep_order=True) if len(files) > 1 else files[0]
        answers = options["answers"] and extraction.InputFile(options["answers"].name, read_file(options["answers"]))
        cloud = extraction.CloudReader(os.environ.get("LLAMA_CLOUD_API_KEY", ""), withheld_pages=options["withhold"])
        vision = None
        if options["vision"]:
            address, name = options["vision"]
            model = LanguageModel(address, name, os.environ.get("PARCHA_VISION_KEY", ""))
            vision = extraction.VisionReader(model.transcribe, options["withhold"])
        reading = extraction.extract(
            questions,
            answers,
            pages=options["pages"],
            expected_count=options["expect"],
            cloud=cloud if options["llamaparse"] else None,
            vision=vision,
            progress=self.show_progress if sys.stderr.isatty() else None,
            debug_dir=options["debug"],
        )
        if options["json"]:
            self.write_json(as_json(reading))
        else:
            self.summarise(reading)

    def show_progress(self, done: int, total: int) -> None:
        self.stderr.write(f"\rPage {done} of {total}", style_func=str, ending="\n" if done == total else "")

    def summarise(self, reading: Reading) -> None:
        for draft in reading.drafts:
            self.stdout.write(describe(draft) + "\n\n")
        for finding in reading.findings:
            self.stdout.write(f"{finding.code}: {finding.message}")
        for check in reading.checks:
            where = f" (page {check.page})" if check.page else ""
            self.stdout.write(f"{'Checked' if check.passed else 'Check failed'}: {check.message}{where}")
        flagged = sum(any(finding.level != Level.INFO for finding in draft.findings) for draft in reading.drafts)
        keyed = sum(bool(draft.content.key or draft.content.answer_text) for draft in reading.drafts)
        self.stdout.write(f"{len(reading.drafts)} questions, {keyed} with an answer, {flagged} to check.")


def as_json(reading: Reading) -> dict[str, Any]:
    return {
        "sources": [inventory_to_json(source) for source in reading.sources],
        "questions": [question_to_json(draft, id=str(index)) for index, draft in enumerate(reading.drafts, 1)],
        "findings": [{"page": None} | finding_to_json(finding) for finding in reading.findings],
        "checks": [check_to_json(check) for check in reading.checks],
        "stray_text": [{"place": stray.place, "reason": stray.reason, "text": stray.text} for stray in reading.stray],
    }


def describe(draft: Draft) -> str:
    content, origin = draft.content, draft.origin
    facts = [f"page {origin.page}", content.format.label, *([f"marks: {content.marks:g}"] if content.marks else [])]
    lines = [f"{origin.number}{' (or)' if origin.alternative else ''}. [{', '.join(facts)}]", content.whole_text]
    lines += [f"{'*' if key == content.key else ' '} ({key}) {text}" for key, text in (content.options or {}).items()]
    if second := content.translation:
        lines += [second.whole_text, *(f"  ({key}) {text}" for key, text in (second.options or {}).items())]
    lines += [f"  ! {finding.code}: {finding.message}" for finding in draft.findings]
    return re.sub(r"!\[[^\]]*\]\(figure:\w+\)", "[figure]", "\n".join(lines))
