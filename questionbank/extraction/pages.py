"""Reads every page of a file with the reader that suits it. Long files are shared among processes."""

import multiprocessing
import os
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from typing import Any

from questionbank.base.file_types import kind_of
from questionbank.content import codes
from questionbank.content.draft import Finding

from .layout.arrange import arrange
from .readers.document import open_document
from .readers.llamaparse import ResultReader
from .readers.text_layer import TextLayerReader
from .types import InputFile, Page, PageReader

PARALLEL_FROM = 200  # pages; below this, starting processes costs more than it saves
MAX_WORKERS = 4
CHUNK = 10
_worker: dict[str, PageReader] = {}  # a worker process's reader, with its open document


def read_pages(document: Any, file: InputFile, wanted: range | None, done: Callable[[], None]) -> list[Page]:
    """Scans far from the `wanted` pages are left unread, except the last two, where a key would be."""
    count = document.page_count
    pages: list[Page] = []
    with closing(_first_readings(document, file)) as readings:
        for page in readings:
            if page.reader == "scan" and _is_needed(page.number, wanted, pages, count):
                risks = page.risks
                page = _read(ocr_reader(document), page.number)
                page.risks |= risks
            pages.append(page)
            done()
    return pages


def ocr_reader(document: Any) -> PageReader:
    from .readers.scan.reader import OcrReader  # it loads OpenCV and the models

    return OcrReader(document)


def _is_needed(number: int, wanted: range | None, earlier: list[Page], count: int) -> bool:
    if not wanted or wanted[0] - 1 <= number <= wanted[-1] + 1:
        return True
    return number > count - 2 and sum(page.reader == "text" for page in earlier) < count / 2


def _read(reader: PageReader, number: int) -> Page:
    try:
        return arrange(reader.read(number))
    except Exception as error:  # whatever is wrong with one page must cost only that page
        message = f"Page {number} could not be read ({type(error).__name__}). Its questions are missing."
        return Page(number, 595, 842, reader="failed", findings=[Finding(codes.PAGE_UNREADABLE, message, page=number)])


def _first_readings(document: Any, file: InputFile) -> Generator[Page, None, None]:
    numbers = range(1, document.page_count + 1)
    if kind_of(file.data) == "llamaparse":
        result = ResultReader(file.data)
        yield from (_read(result, number) for number in numbers)
        return
    read, workers = 0, min(MAX_WORKERS, os.cpu_count() or 1)
    if len(numbers) >= PARALLEL_FROM and workers > 1 and not multiprocessing.current_process().daemon:
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker, (file,))
        try:
            for page in pool.map(_read_in_worker, numbers, chunksize=CHUNK):
                read += 1
                yield page
        except (BrokenProcessPool, OSError):
            pass  # the remaining pages are read here instead
        finally:
            pool.shutdown(cancel_futures=True)
    reader = TextLayerReader(document)
    for number in numbers[read:]:
        yield _read(reader, number)


def _start_worker(file: InputFile) -> None:
    _worker["reader"] = TextLayerReader(open_document(file))


def _read_in_worker(number: int) -> Page:
    return _read(_worker["reader"], number)
