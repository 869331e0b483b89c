"""Validation, import and search against a large bank, beside a linear scan.

    python -m tests.benchmarks.bank [--size 100000] [QUESTIONS.jsonl]

It makes its own questions unless given a file. It uses a throw-away SQLite bank, or DATABASE_URL if that names an
empty database.
"""

import argparse
import gc
import itertools
import os
import random
import re
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import django
import psutil

from config import cli
from questionbank import exchange
from questionbank.content.draft import Content, Draft

PROBES, ALONE, SCANNED, COPIES = 2000, 50, 20, 200
ALARMS = {"DUPLICATE_QUESTION", "POSSIBLE_DUPLICATE", "KEY_CONFLICT"}


def made_up(count):
    """Words are drawn by Zipf's law, so that some are in most questions and most are in few."""
    chance = random.Random(1)
    syllables = [c + v for c in "bdfgklmnprtvz" for v in "aiou"]
    words = ["".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(60_000)]
    weights = list(itertools.accumulate(1 / rank for rank in range(10, len(words) + 10)))

    def phrase(least, most):
        return " ".join(chance.choices(words, cum_weights=weights, k=chance.randint(least, most)))

    return [
        Draft(Content(f"Which {phrase(2, 9)} is the {phrase(2, 9)}?", {x: phrase(1, 3) for x in "ABCD"}, "A"))
        for _ in range(count)
    ]


def milliseconds(work):
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def word_set(draft):
    return set(re.findall(r"\w+", draft.content.text.lower()))


def measure(bank, probes):
    from django.test import Client

    from config import installation
    from questionbank import api
    from questionbank.models import User

    installation.prepare()
    scope, stored, peak = api.make_scope("PPSC", "General Knowledge"), 0, [0]

    def check(drafts):
        return list(api.check_drafts(drafts, scope))

    def note_memory(done, total):
        peak[0] = max(peak[0], psutil.Process().memory_info().rss)

    for size in (len(bank) // 10, len(bank)):
        started, cpu_started = time.perf_counter(), time.process_time()
        api.store_drafts(bank[stored:size], scope, progress=note_memory)
        seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
        count, stored = size - stored, size
        print(f"{count:,} imported: {1000 * seconds / count:.2f} ms each, {1000 * cpu_seconds / count:.2f} ms of CPU")
        each = min(milliseconds(lambda: check(probes)) for _ in range(2)) / len(probes)
        alone = statistics.median(milliseconds(lambda probe=probe: check([probe])) for probe in probes[:ALONE])
        print(f"{size:,} stored (+{seconds:.0f} s, {peak[0] / 2**20:.0f} MB): {each:.2f} ms each, {alone:.1f} ms alone")

    sets, asked = [word_set(draft) for draft in bank], [word_set(probe) for probe in probes[:SCANNED]]
    scan = milliseconds(lambda: [max(len(a & b) / (len(a | b) or 1) for b in sets) for a in asked]) / len(asked)
    print(f"linear scan: {scan:.0f} ms each, {scan / each:.0f} times as long")
    long = [draft for draft, words in zip(bank, sets, strict=True) if len(words) >= 15]
    long = random.Random(2).sample(long, min(COPIES, len(long)))
    copies = check([Draft(replace(draft.content, text=f"Honestly, {draft.content.text}")) for draft in long])
    caught = sum(any(finding.code in ALARMS for finding in verdict.findings) for verdict in copies)
    print(f"near copies caught: {caught} of {len(copies)}")

    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_user("benchmark"))
    for text in ("", "which", max(word_set(bank[0]), key=len)):
        print(f"bank page, searching for {text!r}: {page_milliseconds(client, text):.0f} ms")


def page_milliseconds(client, text):
    from django.urls import reverse

    def view():
        assert client.get(reverse("bank:list"), {"q": text}).status_code == 200

    return statistics.median(milliseconds(view) for _ in range(5))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--size", type=int, default=100_000)
    options = parser.parse_args()
    wanted = options.size + PROBES
    drafts = exchange.read(options.file.name, options.file.read_bytes()).drafts if options.file else made_up(wanted)
    if len(drafts) < wanted:
        parser.error(f"{options.file} has {len(drafts)} questions, and {wanted} are needed")
    random.Random(1).shuffle(drafts)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ |= {"PARCHA_HOME": home, "DJANGO_SETTINGS_MODULE": "config.settings"}
        gc.set_threshold(cli.OBJECTS_BETWEEN_COLLECTIONS)  # as the command does
        django.setup()
        measure(drafts[: options.size], drafts[options.size : wanted])


if __name__ == "__main__":
    main()
