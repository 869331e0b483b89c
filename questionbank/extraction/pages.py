"""Reads every page of a file with the reader that suits it. Long files are shared among processes."""

import multiprocessing
import os
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import partial
from typing import Any

from questionbank.content.draft import Finding

from .readers.document import LOCK, open_document
from .readers.text_layer import Stamp, read_page, repeated_images
from .types import InputFile, Page

PARALLEL_FROM = 200  # pages; below this, starting processes costs more than it saves
MAX_WORKERS = 4
CHUNK = 10
_shared: dict[str, Any] = {}  # a worker's open document


def read_pages(document: Any, file: InputFile, wanted: range | None, done: Callable[[], None]) -> list[Page]:
    """Scans far from the `wanted` pages are left unread, except the last two, where a key would be."""
    count = document.page_count
    pages: list[Page] = []
    with closing(_text_layers(document, file)) as layers:
        for page in layers:
            near = not wanted or wanted[0] - 1 <= page.number <= wanted[-1] + 1
            near = near or (page.number > count - 2 and sum(p.reader == "text" for p in pages) < count / 2)
            if page.reader == "scan" and near:
                from .readers.ocr import read_scan

                page = _guarded(page.number, partial(read_scan, document, page))
            pages.append(page)
            done()
    return pages


def _guarded(number: int, read: Callable[[], Page]) -> Page:
    try:
        return read()
    except Exception as error:  # whatever is wrong with one page must cost only that page
        message = f"Page {number} could not be read ({type(error).__name__}). Its questions are missing."
        return Page(number, 595, 842, reader="failed", findings=[Finding("PAGE_UNREADABLE", message, page=number)])


def _read_one(document: Any, stamps: set[Stamp], index: int) -> Page:
    with LOCK:
        return _guarded(index + 1, lambda: read_page(document[index], stamps))


def _text_layers(document: Any, file: InputFile) -> Generator[Page, None, None]:
    with LOCK:
        stamps = repeated_images(document)
    read, workers = 0, min(MAX_WORKERS, os.cpu_count() or 1)
    if document.page_count >= PARALLEL_FROM and workers > 1 and not multiprocessing.current_process().daemon:
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker, (file, stamps))
        try:
            for page in pool.map(_read_in_worker, range(document.page_count), chunksize=CHUNK):
                read += 1
                yield page
        except (BrokenProcessPool, OSError):
            pass  # the remaining pages are read here instead
        finally:
            pool.shutdown(cancel_futures=True)
    for index in range(read, document.page_count):
        yield _read_one(document, stamps, index)


def _start_worker(file: InputFile, stamps: set[Stamp]) -> None:
    _shared.update(document=open_document(file), stamps=stamps)


def _read_in_worker(index: int) -> Page:
    return _read_one(_shared["document"], _shared["stamps"], index)
