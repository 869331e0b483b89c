"""Seconds a scanned page, from the file to its questions, beside RapidOCR alone on a picture of the same page.

    python -m tests.benchmarks.scans [SCAN.pdf ...]

It photographs its own paper unless given files. Both run on one thread, with their models loaded. Times are CPU time.
"""

import sys
import time
from pathlib import Path

import cv2
import numpy as np
import pymupdf
from rapidocr import RapidOCR

from questionbank.extraction import InputFile, as_one_paper, extract
from questionbank.extraction.readers.document import render
from questionbank.extraction.readers.scan import engine
from tests.papers_in_pdf import maths_paper
from tests.questionbank.extraction.scans import badly_photographed, pixels_of, saved

ONE_THREAD = {"EngineConfig.onnxruntime.intra_op_num_threads": 1}
RIVAL_SIDE = 1600  # pixels


def made_up():
    photos = [saved(badly_photographed(pixels_of(maths_paper().bytes(), page)), "JPEG") for page in (0, 1)]
    return as_one_paper(photos, keep_order=True)


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def main():
    cv2.setNumThreads(1)
    engine.THREADS = 1
    rival = RapidOCR(params={"Global.use_cls": False, "Global.log_level": "critical", **ONE_THREAD})

    def alone(file):
        document = pymupdf.open("pdf", file.data)
        for number, page in enumerate(document, 1):
            rival(np.asarray(render(document, number, 72 * RIVAL_SIDE / max(page.rect.width, page.rect.height))))

    small = saved(pixels_of(maths_paper().bytes())[150:300])
    extract(small), rival(small.data)
    for file in [InputFile(name, Path(name).read_bytes()) for name in sys.argv[1:]] or [made_up()]:
        pages = pymupdf.open("pdf", file.data).page_count
        ours, theirs = seconds(extract, file) / pages, seconds(alone, file) / pages
        print(f"{file.name}, {pages} pages: {ours:.1f} s a page; RapidOCR {theirs:.1f} s ({ours / theirs:.2f} times)")


if __name__ == "__main__":
    main()
