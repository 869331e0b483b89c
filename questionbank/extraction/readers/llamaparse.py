"""Reads a LlamaParse result, of either version, into pages of lines."""

import textwrap
from typing import Any

import pymupdf

from questionbank.base.errors import UnusableInput
from questionbank.base.file_types import llamaparse_pages, number_of
from questionbank.content import codes
from questionbank.content.draft import Finding

from ..types import Box, InputFile, Line, Page
from .markdown import lines_of_markdown

# A result's own boxes are too loose to use, so its lines are set one below another on a page of their own.
WIDTH, HEIGHT, MARGIN, SIZE, LEADING, LINE_LENGTH = 595, 842, 50, 10, 14, 90
MAX_NESTING = 20
_RUNNING = ("header", "footer", "page_header", "page_footer")


class ResultReader:
    """A page that failed, or is absent from the result, has a finding and no lines."""

    def __init__(self, data: bytes) -> None:
        self._given = {number_of(page): page for page in llamaparse_pages(data) or ()}
        self.page_count = max(self._given, default=0)

    def read(self, number: int, clip: Box | None = None) -> Page:
        page = _page(number, self._given.get(number))
        page.pieces = [line for line in page.pieces if clip is None or clip.holds(line.box)]
        return page


def read_result(data: bytes) -> list[Page]:
    reader = ResultReader(data)
    return [reader.read(number) for number in range(1, reader.page_count + 1)]


def _page(number: int, given: dict[str, Any] | None) -> Page:
    failed = not given or given.get("success") is False or given.get("status") not in (None, "OK", "SUCCESS")
    text = _markdown(given) if given and not failed else ""
    page = Page(number, WIDTH, HEIGHT, lines_of_markdown(text), reader="cloud", ordered=True)
    if not page.pieces:
        message = f"LlamaParse gave nothing for page {number}. Any questions on it are missing."
        page.reader, page.findings = "failed", [Finding(codes.PAGE_UNREADABLE, message, page=number)]
    top = float(MARGIN)
    for line in page.pieces:
        bottom = top + LEADING * len(_wrapped(line))
        for own in (line, *(cell for row in line.rows or () for cell in row)):
            own.page, own.place, own.y, own.size = number, 0, top + SIZE, SIZE
            own.box = own.shown = Box(MARGIN, top, WIDTH - MARGIN, bottom)
        top = bottom
    page.height = max(HEIGHT, top + MARGIN)
    page.text_bytes = sum(len(line.plain.encode()) for line in page.pieces)
    return page


def _markdown(page: dict[str, Any]) -> str:
    whole = next((page[key] for key in ("md", "markdown") if isinstance(page.get(key), str)), None)
    if whole is not None and "page_number" not in page:
        return whole
    return "\n\n".join(_items(page.get("items"))) or whole or _text(page.get("text"))


def _items(items: Any, depth: int = 0) -> list[str]:
    texts = []
    for item in items if isinstance(items, list) and depth < MAX_NESTING else ():
        if not isinstance(item, dict) or item.get("type") in _RUNNING:
            continue
        if item.get("type") == "image":
            texts.append("![](lost)")
        elif own := _text(item.get("md")) or _text(item.get("value")):
            texts.append(own)
        else:
            texts += _items(item.get("items"), depth + 1)
    return texts


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def _wrapped(line: Line) -> list[str]:
    return [piece for row in line.plain.split("\n") for piece in textwrap.wrap(row, LINE_LENGTH) or [""]]


def as_document(file: InputFile, max_pages: int) -> Any:
    """The result's text as pages, which a reviewer sees in place of the PDF that was not uploaded."""
    numbers = [number_of(page) for page in llamaparse_pages(file.data) or ()]
    if not all(1 <= number <= max_pages for number in numbers) or len(set(numbers)) < len(numbers):
        raise UnusableInput(f"The pages of {file.name} must be numbered from 1 to at most {max_pages:,}, each once.")
    document, font = pymupdf.open(), pymupdf.Font("helv")
    for page in read_result(file.data):
        sheet = document.new_page(width=page.width, height=page.height)
        writer = pymupdf.TextWriter(sheet.rect)
        for line in page.pieces:
            for index, text in enumerate(_wrapped(line)):
                writer.append((MARGIN, line.y + LEADING * index), text, font, SIZE)
        writer.write_text(sheet)
    return document
