"""The memory of `parcha serve` and all its processes, as the sum of their PSS. Linux only.

    python -m tests.benchmarks.memory

It takes a quarter of an hour, most of it waiting for the idle workers to end.
A teacher builds six board papers on an empty bank and downloads a draft PDF of each, then twenty more drafts, and
approves the last paper. On a second installation, `parcha paper approve` writes 500 questions in four sets.
Run `parcha model` first, as `make run` does: the meaning model takes memory too.
"""

import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.installation import Installation
from tests.person import HTMX, Person

SETTLE_SECONDS, REST_SECONDS = 15, 660
LONG_PAPER = """
import random
from papers import api
from papers.blueprints.model import Blueprint, Section, Slot
from questionbank import api as bank
from tests.papers.support import MCQ, drafts

made = drafts(each=45, formats=[MCQ])
for number, draft in enumerate(made):
    draft.content.text += rf" Take $x = \\frac{{{number}}}{{\\sqrt{{{number + 2}}}}}$."
bank.store_drafts(made, bank.make_scope("PPSC", "Beekeeping"))
sections = tuple(Section(name, "Mock", (Slot(MCQ, 1, 100, 100),)) for name in "ABCDE")
pattern = Blueprint("Beekeeping", 500, sections, exam="PPSC", exam_type="Mock")
record = api.build_paper(pattern, owner=None, seed=1, bank_only=True)
print(api.set_printing(record, None, seen=None, sets=4).pk)
"""


def megabytes(pid):
    total = 0
    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_full_info().pss
    return round(total / 2**20)


@contextmanager
def sampled(pid):
    samples, stop = [0], threading.Event()

    def sample():
        while not stop.wait(0.1):
            samples.append(megabytes(pid))

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        stop.set()


def a_teachers_day(folder):
    parcha = Installation(folder)
    parcha.add_users(asha="teacher")
    server = parcha.start_server()
    try:
        asha = Person(parcha.url, "asha")
        time.sleep(SETTLE_SECONDS)
        print(f"Idle: {megabytes(server.pid)} MB", flush=True)
        with sampled(server.pid) as samples:
            papers = []
            for _ in range(6):
                papers.append(asha.outcome(asha.request("POST", "/papers/first/")))
                asha.get(f"{asha.path_of(papers[-1])}draft.pdf")
            for number in range(20):
                asha.session.close()  # a new connection may reach another web process
                asha.get(f"{asha.path_of(papers[number % 6])}draft.pdf")
            print(f"After six papers and 26 draft PDFs: {megabytes(server.pid)} MB; at most {max(samples)} MB")
            job = asha.press(papers[-1], "approve", headers=HTMX).headers["HX-Redirect"]
            assert "Approved and ready" in asha.outcome(asha.get(job)).text
            print(f"After approving one: {megabytes(server.pid)} MB; at most {max(samples)} MB", flush=True)
        time.sleep(REST_SECONDS)
        print(f"{REST_SECONDS} seconds later: {megabytes(server.pid)} MB", flush=True)
    finally:
        server.terminate()
        server.wait()


def a_long_paper(folder):
    parcha = Installation(folder, PYTHONPATH=str(Path(__file__).parents[2]))
    paper = parcha.python(LONG_PAPER).strip()
    approving = parcha.start("paper", "approve", paper, "--out", "files", stdout=subprocess.DEVNULL)
    with sampled(approving.pid) as samples:
        assert approving.wait() == 0
    print(f"Approving 500 questions in four sets: at most {max(samples)} MB")


def main():
    with tempfile.TemporaryDirectory() as folder:
        a_long_paper(Path(folder) / "long")
        a_teachers_day(Path(folder) / "day")


if __name__ == "__main__":
    main()
