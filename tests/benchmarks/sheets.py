"""Simulated students fill in bubble sheets, which are spoilt and then read by `parcha results add`.

python -m tests.benchmarks.sheets [--sheets 300] [--seed 1]

A third are scanned into one PDF, a third are photocopies that are scanned into another, and a third are photographed.
"""

import argparse
import json
import random
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from papers.blueprints.model import Slot
from papers.blueprints.writing import write_blueprint
from papers.marking.sheet import Sheet
from questionbank.base.records import load
from questionbank.content.draft import Draft, Format, Tags
from tests.installation import Installation
from tests.papers.marking import sheets
from tests.papers.support import blueprint, content, rows

QUESTIONS = 100
ODD, BLANK, PENCIL = 0.005, 0.08, 0.4  # shares of the answers, and of the students


def approved_mock(parcha):
    chance = random.Random(1)
    drafts = [Draft(content(chance), tags=Tags(chapter="Circles", topics=["Circles"])) for _ in range(2 * QUESTIONS)]
    scope = ("--exam", "CBSE", "--class", 10, "--subject", "Mathematics")
    parcha.run("import", parcha.write_rows("bank.jsonl", rows(drafts)), *scope)
    pattern = write_blueprint(blueprint(Slot(Format.MCQ, 1, QUESTIONS, QUESTIONS), chapters=["Circles"]))
    paper = parcha.json("paper", "new", parcha.write_rows("mock.json", [pattern]), "--bank-only", "--sets", 4)
    files = parcha.json("paper", "approve", paper["id"], "--out", "files")
    sheet = load(Sheet, json.loads(Path(files["json"]).read_bytes())["answer_sheet"])
    return paper["id"], sheet, sheets.printed(Path(files["answer_sheet_pdf"]).read_bytes())


def fill_in(student, roll, chance):
    """Returns the set, and each answer: a letter, None, or the kind of an odd mark."""
    set_name, meant = str(chance.choice(list("ABCD"))), {}
    student.writes(roll.zfill(6), set_name)
    for number in range(1, QUESTIONS + 1):
        letter, other = map(str, chance.permutation(list("ABCD"))[:2])
        if (luck := chance.random()) < ODD:
            meant[str(number)] = kind = str(chance.choice(sheets.ODD_MARKS))
            student.marks_oddly(kind, number, letter, other)
        elif luck < ODD + BLANK:
            meant[str(number)] = None
        else:
            meant[str(number)] = letter
            student.fill("question", number, letter)
    return set_name, meant


def write_sheets(folder, sheet, blank, count, seed):
    truth, scans = {}, ([], [])
    for number in range(count):
        chance, roll, kind = np.random.default_rng([seed, number]), str(1000 + 7 * number), number % 3
        is_copy = kind == 1 or (kind == 2 and chance.random() < 0.5)
        paper = sheets.photocopied(blank, chance) if is_copy else blank
        student = sheets.Student(paper, sheet, chance, pencil=chance.random() < PENCIL)
        truth[roll] = fill_in(student, roll, chance)
        spoil = sheets.photographed if kind == 2 else sheets.scanned
        data = sheets.jpeg(spoil(student.picture, chance), chance.integers(50, 90))
        if kind == 2:
            (folder / f"photo-{number}.jpg").write_bytes(data)
        else:
            scans[kind].append(data)
    for name, pages in zip(("scans.pdf", "copies.pdf"), scans, strict=True):
        (folder / name).write_bytes(sheets.pdf_of(pages))
    return truth


def timed(process):
    """Seconds on the clock and of the processor, and the most memory, of the command and its children together."""
    started, watched, cpu, peak = time.perf_counter(), psutil.Process(process.pid), {}, 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [watched, *watched.children(recursive=True)]
            cpu |= {one.pid: sum(one.cpu_times()[:2]) for one in family}
            peak = max(peak, sum(one.memory_info().rss for one in family))
        time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - started, sum(cpu.values()), peak / 2**20


def compare(truth, results):
    counts = Counter()
    for student in results["students"]:
        set_name, meant = truth.get(student["roll"], (None, {}))
        counts["wrong rolls or sets"] += student["set"] != set_name
        for number, own in meant.items():
            is_odd = own in sheets.ODD_MARKS
            counts["answers"] += 1
            counts["odd marks"] += is_odd
            if number in student["doubts"]:
                counts["doubts of odd marks" if is_odd else "doubts of good marks"] += 1
            elif student["answers"][number] != own:
                counts["misread without a doubt"] += 1
                print(f"  roll {student['roll']}, Q{number}: {own} read as {student['answers'][number]}")
    return counts


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--sheets", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        parcha, folder = Installation(temporary), Path(temporary) / "sheets"
        folder.mkdir()
        paper, sheet, blank = approved_mock(parcha)
        truth = write_sheets(folder, sheet, blank, options.sheets, options.seed)
        seconds, cpu, megabytes = timed(parcha.start("results", "add", paper, folder))
        results = parcha.json("results", "show", paper)
    counts = compare(truth, results)
    for name in ("answers", "odd marks", "doubts of odd marks", "doubts of good marks", "misread without a doubt"):
        print(f"{name}: {counts[name]} ({counts[name] / counts['answers']:.2%})")
    print(f"wrong rolls or sets: {counts['wrong rolls or sets']}")
    print(f"sheets held for a person: {dict(Counter(script['doubt'] for script in results['held']))}")
    print(f"{options.sheets / seconds:.1f} sheets a second, {options.sheets / cpu:.1f} a second of processor time")
    print(f"peak memory: {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
