"""Reading digital PDFs, beside PyMuPDF alone and pymupdf4llm; and time and memory as a file grows.

    python -m tests.benchmarks.extraction [--pages 1000] [--no-rival] [PAPER.pdf ...]

It writes its own paper unless given files. The comparison is in CPU time of one process, which other work on the
machine disturbs least, and is the best of three rounds (pymupdf4llm runs once).
"""

import argparse
import contextlib
import io
import multiprocessing
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import psutil
import pymupdf

from questionbank.extraction import InputFile, extract
from questionbank.extraction import pages as page_reading
from questionbank.extraction.readers.text_layer import TextLayerReader
from tests.papers_in_pdf import MCQS, WRITTEN, Sheet

ROUNDS = 3
CHAPTER = 10  # pages


def made_up(pages):
    """Chapters of ten pages, each page with five choices and a written question, every other one with a graph."""
    sheet = Sheet()
    for page in range(CHAPTER):
        if page:
            sheet.new_page()
        for number in range(6 * page + 1, 6 * page + 6):
            sheet.mcq(number, *MCQS[number % len(MCQS)][:2])
        sheet.line(f"{6 * page + 6}. {WRITTEN[2 * (page % 2)]}", marks=2)
        if page % 2:
            sheet.graph()
    book = pymupdf.open()
    for _ in range(pages // CHAPTER):
        book.insert_pdf(sheet.document)
    return InputFile(f"made-up, {book.page_count} pages", book.tobytes(deflate=True))


def digital_pages(path):
    """The file, without any pages that need OCR."""
    with pymupdf.open(path) as document:
        reader = TextLayerReader(document)
        scans = [index for index in range(document.page_count) if reader.read(index + 1).reader == "scan"]
        if scans:
            document.delete_pages(scans)
        return InputFile(f"{path.parent.name}/{path.name}", document.tobytes() if scans else path.read_bytes())


def cpu_seconds(work, rounds=ROUNDS):
    def once():
        started = time.process_time()
        work()
        return time.process_time() - started

    return min(once() for _ in range(rounds))


def characters_and_drawings(file):
    with pymupdf.open(stream=file.data) as document:
        for page in document:
            page.get_text("rawdict", flags=pymupdf.TEXTFLAGS_RAWDICT & ~pymupdf.TEXT_PRESERVE_IMAGES)
            page.get_drawings()


def markdown(file):
    import pymupdf4llm

    with pymupdf.open(stream=file.data) as document, contextlib.redirect_stdout(io.StringIO()):
        pymupdf4llm.to_markdown(document, use_ocr=False)


def rival_seconds(files):
    markdown(made_up(CHAPTER))  # loads its model
    return [cpu_seconds(lambda file=file: markdown(file), rounds=1) for file in files]


def in_own_process(work, *arguments):
    """Importing pymupdf4llm changes PyMuPDF's settings, and a process's memory never shrinks."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def compare(files, rival):
    page_reading.PARALLEL_FROM = float("inf")
    rivals = in_own_process(rival_seconds, files) if rival else [float("nan")] * len(files)
    rows = [
        (
            file.name,
            pymupdf.open(stream=file.data).page_count,
            cpu_seconds(lambda file=file: characters_and_drawings(file)),
            cpu_seconds(lambda file=file: extract(file)),
            seconds,
        )
        for file, seconds in zip(files, rivals, strict=True)
    ]
    print("| File | Pages | PyMuPDF alone | Parcha | Ratio | pymupdf4llm |\n| --- | --- | --- | --- | --- | --- |")
    for name, pages, bare, ours, theirs in [*rows, ("All", *(sum(row[i] for row in rows) for i in range(1, 5)))]:
        print(f"| {name} | {pages} | {bare:.2f} s | {ours:.2f} s | {ours / bare:.1f} | {theirs:.1f} s |", flush=True)


def measure_growth(file):
    process, finished, peak = psutil.Process(), threading.Event(), 0

    def watch():
        nonlocal peak
        while not finished.wait(0.1):
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(own.memory_info().rss for own in (process, *process.children())))

    threading.Thread(target=watch).start()
    started, before = time.perf_counter(), sum(process.cpu_times()[:4])
    count = len(extract(file).drafts)
    finished.set()
    return count, time.perf_counter() - started, sum(process.cpu_times()[:4]) - before, peak / 2**20


def grow(most):
    print("\n| Pages | Questions | Elapsed | CPU | CPU a page | Peak memory, all processes |")
    print("| --- | --- | --- | --- | --- | --- |")
    for pages in (most // 4, most // 2, most):
        count, elapsed, cpu, memory = in_own_process(measure_growth, made_up(pages))
        print(f"| {pages} | {count} | {elapsed:.1f} s | {cpu:.1f} s | {1000 * cpu / pages:.0f} ms | {memory:.0f} MB |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--pages", type=int, default=1000, help="the longest made-up file; 0 for none")
    parser.add_argument("--no-rival", action="store_true", help="leave pymupdf4llm out")
    options = parser.parse_args()
    given = [digital_pages(path) for path in options.files]
    compare(given or [made_up(50)], not options.no_rival)
    if options.pages:
        grow(options.pages)
