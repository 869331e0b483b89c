"""One file, read as far as lines in reading order."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from questionbank.base.file_types import kind_of
from questionbank.content.draft import Finding, Inventory

from .hints import set_aside_by_hints
from .layout.columns import page_lines
from .layout.margins import settle_margins
from .layout.running import label_running_text
from .layout.translations import label_translations
from .pages import read_pages
from .readers.cloud import read_in_cloud
from .readers.document import LOCK
from .readers.vision import read_with_model
from .types import CloudReader, Hint, InputFile, Line, Page, View, VisionReader

_CHAT = re.compile(r"\b\d{1,2}:\d\d ?[ap]m\b|type a message|translated (?:by|with|from)|google lens", re.IGNORECASE)


@dataclass
class Source:
    document: Any
    pages: list[Page]
    by_page: dict[int, list[Line]]
    inventory: Inventory
    findings: list[Finding] = field(default_factory=list)
    translated: list[Line] = field(default_factory=list)  # the questions again, in Hindi or Urdu
    reply: bytes | None = None  # LlamaParse's
    cloud_pages: set[int] = field(default_factory=set)
    cloud_lines: list[Line] = field(default_factory=list)  # with the local lines of pages that LlamaParse did not read

    @property
    def lines(self) -> list[Line]:
        return settle_margins([line for lines in self.by_page.values() for line in lines])

    @property
    def set_aside(self) -> list[Line]:
        return [piece for page in self.pages for piece in page.set_aside]

    @property
    def read_by_ocr(self) -> list[int]:
        """The scanned pages that have lines of their own, and are no translation of another."""
        return [page.number for page in self.pages if page.reader == "ocr" and self.by_page[page.number]]

    @property
    def views(self) -> dict[int, View]:
        return {page.number: page.view for page in self.pages if page.view}

    @property
    def scans(self) -> set[int]:
        return {page.number for page in self.pages if page.reader != "text"}


def read_source(
    document: Any,
    file: InputFile,
    role: str = "questions",
    *,
    wanted: range | None = None,
    hints: Sequence[Hint] = (),
    done: Callable[[], None] = lambda: None,
) -> Source:
    pages = read_pages(document, file, wanted, done)
    set_aside_by_hints(pages, hints)
    label_running_text(pages)
    by_page = {page.number: page_lines(page) for page in pages}
    inventory = _inventory(document, file, role, pages, by_page)
    translated = label_translations(by_page)
    findings = translated.findings + [
        finding for page in pages if by_page[page.number] or not page.pieces for finding in page.findings
    ]
    return Source(document, pages, by_page, inventory, findings, settle_margins(translated.lines))


def add_cloud_reading(source: Source, file: InputFile, cloud: CloudReader) -> None:
    if kind_of(file.data) == "llamaparse":
        return
    result = read_in_cloud(source.document, cloud)
    label_running_text(result.pages)
    by_page = source.by_page | {page.number: page.pieces for page in result.pages}
    label_translations(by_page)
    source.reply, source.cloud_pages = result.reply, {page.number for page in result.pages}
    source.cloud_lines = settle_margins([line for lines in by_page.values() for line in lines])
    source.findings = [f for f in source.findings if f.page not in source.cloud_pages] + result.findings
    if result.pages:
        source.inventory.provenance["readers"].append("cloud")


def read_again_by_model(source: Source, vision: VisionReader, done: Callable[[], None]) -> tuple[list[Line], set[int]]:
    """The paper's lines with the model's in place of the scanned pages', and the pages that it read."""
    result = read_with_model(source.document, source.read_by_ocr, vision, done)
    label_running_text(result.pages)
    own = {number: [line.changed() for line in lines] for number, lines in source.by_page.items()}
    by_page = own | {page.number: page.pieces for page in result.pages}
    label_translations(by_page)
    source.findings += result.findings
    if result.pages:
        source.inventory.provenance["readers"].append("vision")
    return settle_margins([line for lines in by_page.values() for line in lines]), {
        page.number for page in result.pages
    }


def sha256_of(file: InputFile) -> str:
    return hashlib.sha256(file.data).hexdigest()


def _inventory(document: Any, file: InputFile, role: str, pages: list[Page], lines: dict[int, list[Line]]) -> Inventory:
    texts = ["\n".join(line.plain for line in own if not line.foreign) for own in lines.values()]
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
    return Inventory(file.name, role, sha256_of(file), len(pages), size, "high" if risks else "low", provenance, texts)
