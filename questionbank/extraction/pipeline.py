"""From files to a `Reading`: read the pages, order their lines, assemble the questions, crop their figures."""

import hashlib
import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any

from questionbank.base.decoding import read_text
from questionbank.base.errors import UnusableInput
from questionbank.base.file_types import kind_of
from questionbank.content.draft import Finding, Inventory, Reading

from .answers.keys import parse_typed_keys, read_key_lines
from .assembly import assemble
from .checks.agreement import reconcile, reconcile_keys
from .checks.doubts import count_finding
from .layout.columns import page_lines
from .layout.running import remove_running_text
from .layout.translations import drop_translated_pages
from .pages import read_pages
from .pictures import Cropper
from .readers.cloud import CloudResult, read_in_cloud
from .readers.document import LOCK, check_sizes, opened
from .readers.llamaparse import read_result
from .structure.questions import plain_text
from .types import CloudReader, Hint, InputFile, KeyEntry, Line, Page, pictures_named

_CHAT = re.compile(r"\b\d{1,2}:\d\d ?[ap]m\b|type a message|translated (?:by|with|from)|google lens", re.IGNORECASE)


@dataclass
class Source:
    """One file, read as far as lines."""

    pages: list[Page]
    lines: list[Line]
    running: list[Line]
    inventory: Inventory
    findings: list[Finding] = field(default_factory=list)
    reply: bytes | None = None
    cloud_pages: set[int] = field(default_factory=set)
    cloud_lines: list[Line] = field(default_factory=list)  # with the local lines of pages that LlamaParse did not read

    @property
    def scans(self) -> set[int]:
        return {page.number for page in self.pages if page.reader != "text"}


def extract(
    questions: InputFile,
    answers: InputFile | None = None,
    *,
    pages: range | None = None,
    expected_count: int | None = None,
    hints: Sequence[Hint] = (),
    cloud: CloudReader | None = None,
    progress: Callable[[int, int], None] | None = None,
    debug_dir: Path | None = None,
) -> Reading:
    """Reads a paper and its answers. `pages` keeps the questions that start on those pages, counted from 1."""
    with ExitStack() as stack:
        document = _open(stack, questions)
        if pages is not None and not any(number in pages for number in range(1, document.page_count + 1)):
            raise UnusableInput(f"{questions.name} has {document.page_count} pages; none is among those asked for.")
        typed = _typed_keys(answers) if answers and not kind_of(answers.data) else None
        key_document = _open(stack, answers) if answers and typed is None else None
        total, steps = document.page_count + (key_document.page_count if key_document else 0), count(1)

        def done() -> None:
            if progress:
                progress(next(steps), total)

        sources = [_read(document, questions, "questions", pages, cloud, done)]
        keys = typed or []
        if answers and key_document:
            whole = cloud and replace(cloud, withheld_pages=())
            sources.append(_read(key_document, answers, "answers", None, whole, done))
            keys = read_key_lines(sources[1].lines, "answers")
            if sources[1].cloud_pages:
                keys = reconcile_keys(keys, read_key_lines(sources[1].cloud_lines, "answers"), sources[1].scans)
        paper = sources[0]
        reading = assemble(paper.lines, questions.name, keys, pages=pages)
        if paper.cloud_pages:
            second = assemble(paper.cloud_lines, questions.name, keys, pages=pages)
            reading = reconcile(reading, second, paper.cloud_pages, paper.scans)
        reading.findings += count_finding(reading.drafts, expected_count)
        if not answers and any(draft.origin.key_regions for draft in reading.drafts):
            paper.inventory.role = "mixed"
        _add_sources(reading, sources, pages)
        if answers and typed is not None:
            reading.sources.append(Inventory(answers.name, "answers", _sha256(answers), text_bytes=len(answers.data)))
        if answers and not keys:
            reading.findings.append(Finding("NO_KEYS", f"No answers were found in {answers.name}."))
        cropper = Cropper(document, {page.number for page in paper.pages if page.reader == "ocr"})
        for draft in reading.drafts:
            cropper.resolve(draft.content)
        if debug_dir:
            from .debug import draw_stages

            shown = [page for page in paper.pages if pages is None or page.number in pages]
            draw_stages(document, shown, paper.lines, paper.running, reading, debug_dir)
    return reading


def read_keys(file: InputFile) -> list[KeyEntry]:
    if not kind_of(file.data):
        return _typed_keys(file)
    with ExitStack() as stack:
        entries = read_key_lines(_read(_open(stack, file), file, "answers", None, None, lambda: None).lines, "answers")
    for entry in entries:
        entry.answer_text = pictures_named(entry.answer_text)
    return entries


def check_document(file: InputFile) -> None:
    with ExitStack() as stack:
        _open(stack, file)


def _open(stack: ExitStack, file: InputFile) -> Any:
    document = stack.enter_context(opened(file))
    check_sizes(document, file.name)
    return document


def _sha256(file: InputFile) -> str:
    return hashlib.sha256(file.data).hexdigest()


def _typed_keys(file: InputFile) -> list[KeyEntry]:
    with suppress(UnusableInput):
        if entries := parse_typed_keys(read_text(file.name, file.data)):
            return entries
    raise UnusableInput(f"No answers were found in {file.name}. Give a PDF, a picture, or text such as “1 B, 2 C”.")


def _read(
    document: Any, file: InputFile, role: str, wanted: range | None, cloud: CloudReader | None, done: Callable[[], None]
) -> Source:
    saved = kind_of(file.data) == "llamaparse"
    if saved:
        pages = read_result(file.data)
        for _ in pages:
            done()
    else:
        pages = read_pages(document, file, wanted, done)
    running = remove_running_text(pages)
    by_page = {page.number: page_lines(page) for page in pages}
    inventory = _inventory(document, file, role, pages, by_page)
    findings = drop_translated_pages(by_page)
    findings += [finding for page in pages if by_page[page.number] or not page.pieces for finding in page.findings]
    source = Source(pages, [line for lines in by_page.values() for line in lines], running, inventory, findings)
    if cloud and not saved:
        _add_cloud(source, by_page, read_in_cloud(document, cloud))
    return source


def _add_cloud(source: Source, local: dict[int, list[Line]], result: CloudResult) -> None:
    remove_running_text(result.pages)
    by_page = local | {page.number: page.pieces for page in result.pages}
    drop_translated_pages(by_page)
    source.reply, source.cloud_pages = result.reply, {page.number for page in result.pages}
    source.cloud_lines = [line for lines in by_page.values() for line in lines]
    source.findings = [f for f in source.findings if f.page not in source.cloud_pages] + result.findings
    source.inventory.provenance["readers"] += ["cloud"] * bool(result.pages)


def _inventory(document: Any, file: InputFile, role: str, pages: list[Page], lines: dict[int, list[Line]]) -> Inventory:
    texts = ["\n".join(plain_text(line) for line in own if not line.foreign) for own in lines.values()]
    risks = {risk for page in pages for risk in page.risks}
    if any(len(_CHAT.findall(text)) > 2 for page, text in zip(pages, texts, strict=True) if page.reader == "ocr"):
        risks.add("chat screen or translated overlay")
    with LOCK:
        metadata = document.metadata or {}
    # Titles and authors often hold a path or a name, so only the making program is recorded.
    made = {
        key: value for key in ("producer", "creator") if (value := metadata.get(key)) and not re.search(r"[/\\]", value)
    }
    provenance: dict[str, Any] = {
        "readers": sorted({page.reader for page in pages} - {"scan", "failed"}),
        "risks": sorted(risks),
    }
    provenance |= {key: "".join(filter(str.isprintable, value))[:120] for key, value in made.items()}
    size = sum(page.text_bytes for page in pages)
    return Inventory(file.name, role, _sha256(file), len(pages), size, "high" if risks else "low", provenance, texts)


def _add_sources(reading: Reading, sources: list[Source], pages: range | None) -> None:
    for source, role in zip(sources, ("questions", "answers"), strict=False):
        reading.sources.append(source.inventory)
        if source.reply:
            reading.raw_replies[role] = source.reply
        for finding in source.findings:
            if role == "answers":
                reading.findings.append(Finding(finding.code, f"In the answers: {finding.message}", finding.level))
            elif pages is None or finding.page is None or finding.page in pages:
                reading.findings.append(finding)
