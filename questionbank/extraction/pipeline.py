"""From files to a `Reading`: read the pages, order their lines, assemble the questions, crop their figures."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from questionbank.base.decoding import read_text
from questionbank.base.errors import UnusableInput
from questionbank.base.file_types import kind_of
from questionbank.content import codes
from questionbank.content.draft import Finding, Inventory, Reading

from .answers.keys import parse_typed_keys, read_key_lines
from .assembly import Given, assemble
from .checks.agreement import compare_with_model, reconcile, reconcile_keys
from .checks.arithmetic import count_finding
from .debug import draw_stages
from .pictures import Cropper
from .readers.document import check_sizes, opened
from .source import Source, add_cloud_reading, read_again_by_model, read_source, sha256_of
from .types import CloudReader, Hint, InputFile, KeyEntry, VisionReader


def extract(
    questions: InputFile,
    answers: InputFile | None = None,
    *,
    pages: range | None = None,
    expected_count: int | None = None,
    hints: Sequence[Hint] = (),
    cloud: CloudReader | None = None,
    vision: VisionReader | None = None,
    progress: Callable[[int, int], None] | None = None,
    debug_dir: Path | None = None,
) -> Reading:
    """Reads a paper and its answers. `pages` keeps the questions that start on those pages, counted from 1."""
    with ExitStack() as stack:
        document = _open(stack, questions)
        if pages is not None and not any(number in pages for number in range(1, document.page_count + 1)):
            raise UnusableInput(f"{questions.name} has {document.page_count} pages; none is among those asked for.")
        keys = _typed_keys(answers) if answers and not kind_of(answers.data) else []
        key_document = _open(stack, answers) if answers and not keys else None
        done = _Counter(progress, document.page_count + (key_document.page_count if key_document else 0))
        paper = read_source(document, questions, wanted=pages, hints=hints, done=done)
        if cloud:
            add_cloud_reading(paper, questions, cloud)
        scheme = None
        if answers and key_document:
            scheme = read_source(key_document, answers, "answers", done=done)
            if cloud:
                add_cloud_reading(scheme, answers, replace(cloud, withheld_pages=()))
            keys = _keys_of(scheme)
        given = Given(questions.name, keys, pages, hints, paper.set_aside, paper.translated, paper.views)
        reading = _read_paper(paper, given, debug_dir)
        if vision:
            done.total += len(set(paper.read_by_ocr) - set(vision.withheld_pages))
            lines, read = read_again_by_model(paper, vision, done)
            compare_with_model(reading, assemble(lines, replace(given, translated=())).reading, read)
        cropper = Cropper(paper.document, paper.pages)
        for draft in reading.drafts:
            draft.content = cropper.resolved(draft.content)
    reading.findings += count_finding(reading.drafts, expected_count)
    _add_source(reading, paper, [f for f in paper.findings if pages is None or f.page is None or f.page in pages])
    if answers:
        _add_answers(reading, answers, scheme, keys)
    elif any(draft.origin.key_regions for draft in reading.drafts):
        paper.inventory.role = "mixed"
    return reading


def read_keys(file: InputFile) -> list[KeyEntry]:
    if not kind_of(file.data):
        return _typed_keys(file)
    with ExitStack() as stack:
        return _keys_of(read_source(_open(stack, file), file, "answers"))


def check_document(file: InputFile) -> None:
    with ExitStack() as stack:
        _open(stack, file)


def _open(stack: ExitStack, file: InputFile) -> Any:
    document = stack.enter_context(opened(file))
    check_sizes(document, file.name)
    return document


@dataclass
class _Counter:
    progress: Callable[[int, int], None] | None
    total: int
    done: int = 0

    def __call__(self) -> None:
        self.done += 1
        if self.progress:
            self.progress(self.done, self.total)


def _read_paper(paper: Source, given: Given, debug_dir: Path | None) -> Reading:
    assembly = assemble(paper.lines, given)
    reading = assembly.reading
    if paper.cloud_pages:
        reading = reconcile(reading, assemble(paper.cloud_lines, given).reading, paper.cloud_pages, paper.scans)
    if debug_dir:
        shown = [page for page in paper.pages if given.pages is None or page.number in given.pages]
        draw_stages(paper.document, shown, assembly.lines, reading, debug_dir)
    return reading


def _keys_of(scheme: Source) -> list[KeyEntry]:
    entries = read_key_lines(scheme.lines, "answers")
    if scheme.cloud_pages:
        entries = reconcile_keys(entries, read_key_lines(scheme.cloud_lines, "answers"), scheme.scans)
    cropper = Cropper(scheme.document, scheme.pages)
    for entry in entries:
        entry.answer_text = cropper.resolve_text(entry.answer_text, entry.figures)
        entry.whole_text = cropper.resolve_text(entry.whole_text, entry.figures)
    return entries


def _typed_keys(file: InputFile) -> list[KeyEntry]:
    with suppress(UnusableInput):
        if entries := parse_typed_keys(read_text(file.name, file.data)):
            return entries
    raise UnusableInput(f"No answers were found in {file.name}. Give a PDF, a picture, or text such as “1 B, 2 C”.")


def _add_source(reading: Reading, source: Source, findings: list[Finding]) -> None:
    reading.sources.append(source.inventory)
    reading.findings += findings
    if source.reply:
        reading.raw_replies[source.inventory.role] = source.reply


def _add_answers(reading: Reading, file: InputFile, scheme: Source | None, keys: list[KeyEntry]) -> None:
    if scheme:
        _add_source(
            reading, scheme, [Finding(f.code, f"In the answers: {f.message}", f.level) for f in scheme.findings]
        )
    else:
        reading.sources.append(Inventory(file.name, "answers", sha256_of(file), text_bytes=len(file.data)))
    if not keys:
        reading.findings.append(Finding(codes.NO_KEYS, f"No answers were found in {file.name}."))
