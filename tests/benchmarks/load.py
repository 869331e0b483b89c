"""Twenty reviewers and five teachers at once on a bank of 100,000, during an import, over loopback.

    [DATABASE_URL=postgres://…] python -m tests.benchmarks.load FOLDER [--seconds 240]

Each person takes 2 to 6 seconds between actions. A reviewer accepts a question and fetches any new page image.
A teacher searches the bank, builds a paper of 100 questions, sends it back and approves it.
"""

import argparse
import json
import random
import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lxml import html

from tests.benchmarks.large import REVIEWERS, TEACHERS, large_installation, spread
from tests.forms import filled
from tests.person import HTMX, Person

IMPORTED = 60_000
ROUND_SECONDS = 30  # about what a teacher takes for one paper
NOT_PAGES = ("wait:", "job: progress", "review: page image")  # the last two are quick, and would flatter the whole


def think():
    time.sleep(random.uniform(2, 6))


def page_images(desk):
    """The question's own pages, and those that the browser preloads."""
    tree = html.fromstring(desk.text)
    images = set(tree.xpath("//@data-preload"))
    for viewer in map(json.loads, tree.xpath("//*[@data-viewer]/text()")):
        images |= {f"{viewer['files']['questions']['url']}{region['page']}.png" for region in viewer["outlines"]}
    return images


def review(person, until):
    """Returns the questions that the site said were accepted."""
    think()
    desk, accepted, seen = person.get("/review/next/", "review: open"), [], set()
    while time.monotonic() < until:
        for image in page_images(desk) - seen:
            seen.add(image)
            person.get(image, "review: page image")
        think()
        form = filled(desk, "//form[@id='desk']", action="accept")
        number = re.search(r'data-question="(\d+)"', desk.text)[1]
        desk = person.request("POST", f"/review/{number}/", "review: accept", data=form, headers=HTMX)
        accepted += [int(number)] * ("Accepted." in desk.text or "Fixed." in desk.text)
    return accepted


def teach(person, until, pattern):
    time.sleep(random.uniform(0, ROUND_SECONDS))  # or all five would press each button together
    while time.monotonic() < until:
        for path, name in (("/", "home"), ("/bank/", "bank"), (f"/bank/?q={random.choice('bdkm')}ana", "bank: search")):
            think()
            person.get(path, name)
        think()
        form = person.get(f"/papers/pattern/?saved={pattern}", "paper: pattern")
        think()
        started = time.perf_counter()
        paper = person.outcome(person.press(form, "build", "paper: start"))
        person.timings.append(("wait: paper built", (time.perf_counter() - started) * 1000))
        think()
        paper = person.press(paper, "send-back", "paper: send back", feedback="replace Q7 and Q12", headers=HTMX)
        assert "2 changed" in paper.text, "the feedback was not carried out"
        think()
        started = time.perf_counter()
        job = person.press(paper, "approve", "paper: approve", headers=HTMX).headers["HX-Redirect"]
        assert "Approved and ready" in person.outcome(person.get(job, "job: open")).text, "it was not approved"
        person.timings.append(("wait: files written", (time.perf_counter() - started) * 1000))
    return []


def start_import():
    from questionbank import api
    from questionbank.extraction import InputFile
    from tests.papers.support import drafts, rows

    made = rows(drafts(each=IMPORTED // 36, seed=time.time()))
    upload = api.Upload(InputFile("rows.jsonl", "\n".join(map(json.dumps, made)).encode()))
    return api.start_import(upload, api.make_scope("PPSC", "Gardening"), None)


def mock_test_pattern():
    from papers import api
    from papers.blueprints.model import Blueprint, Section, Slot
    from questionbank.content.draft import Format
    from questionbank.models import User

    sections = (Section("A", "Mock", (Slot(Format.MCQ, 1, 100, 100),)),)
    data = Blueprint("Beekeeping", 100, sections, exam="PPSC", exam_type="Mock")
    return api.save_blueprint(User.objects.get(username=TEACHERS[0]), "Mock", data, shared=True).pk


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=int, default=240)
    options = parser.parse_args()
    parcha = large_installation(options.folder)
    from django.db import connection

    from questionbank import api
    from questionbank.models import Event, Question

    pattern = mock_test_pattern()
    with parcha.serving(), ThreadPoolExecutor(len(REVIEWERS + TEACHERS)) as pool:
        people = {name: Person(parcha.url, name) for name in REVIEWERS + TEACHERS}
        batch, until = start_import(), time.monotonic() + options.seconds
        work = [pool.submit(review, people[name], until) for name in REVIEWERS]
        work += [pool.submit(teach, people[name], until, pattern) for name in TEACHERS]
        errors = [future.exception() for future in work if future.exception()]
        batch.job.refresh_from_db()
        print(f"{connection.display_name}; the import was {batch.job.state}, {batch.questions.count():,} rows in")
        api.cancel_job(batch.job)
    accepted = [number for future in work if not future.exception() for number in future.result()]
    kept = Event.objects.filter(question__in=accepted, action__in=["accepted", "fixed"]).count()
    still_flagged = Question.objects.filter(pk__in=accepted).exclude(status="VALID").count()
    print(f"{len(errors)} errors {errors or ''}; {len(accepted)} decisions on {len(set(accepted))} questions, ", end="")
    print(f"{kept} recorded, {still_flagged} not valid afterwards")
    timings = defaultdict(list)
    for name, milliseconds in (timing for person in people.values() for timing in person.timings):
        timings[name].append(milliseconds)
        if not name.startswith(NOT_PAGES):
            timings["all pages"].append(milliseconds)
    print("\n".join(f"{name:22}{spread(times)}" for name, times in sorted(timings.items())))


if __name__ == "__main__":
    main()
