"""The 80-mark Mathematics board paper from a large bank, and its distance from its targets beside a random draw's.

    python -m tests.benchmarks.papers [--size 100000] [--seeds 10] [--home FOLDER] [QUESTIONS.jsonl]

It makes its own questions, all of that class and subject, unless given a file. It uses a throw-away SQLite bank, or
DATABASE_URL if that names an empty database. Storing takes minutes: --home keeps the bank for the next run.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import django

from papers.assembly.fit import fitter
from papers.assembly.paper import Place
from papers.assembly.validator import shares
from questionbank import exchange
from questionbank.content.draft import BLOOM_LEVELS, DIFFICULTIES, Draft, Format, Tags
from tests.papers.support import content

FORMATS = {
    Format.MCQ: 50,
    Format.MCQ_ASSERTION_REASON: 4,
    Format.VERY_SHORT: 13,
    Format.SHORT: 15,
    Format.LONG: 13,
    Format.CASE_STUDY: 5,
}


def made_up(count, chapters):
    """As uneven as a real bank: few hard questions, more on the early chapters, and a formula in each."""
    chance = random.Random(1)
    for _ in range(count):
        [form] = chance.choices(list(FORMATS), list(FORMATS.values()))
        [chapter] = chance.choices(chapters, [1 / (rank + 3) for rank in range(len(chapters))])
        [difficulty] = chance.choices(DIFFICULTIES, (45, 45, 10))
        own = content(chance, form)
        own.text += rf" Take $x = \frac{{{chance.randint(2, 99)}}}{{\sqrt{{{chance.randint(2, 99)}}}}}$."
        tags = Tags(chapter=chapter.name, topics=[chance.choice(chapter.topics)], difficulty=difficulty)
        yield Draft(own, tags=replace(tags, year=chance.randint(2015, 2025), bloom_level=chance.choice(BLOOM_LEVELS)))


def timed(work):
    """The result, the seconds that passed, and the seconds of processor time, Pandoc's included."""
    started, used = time.perf_counter(), sum(os.times()[:4])
    return work(), (time.perf_counter() - started, sum(os.times()[:4]) - used)


def random_draw(paper, pool, chance):
    places = []
    for address, section, slot in paper.blueprint.slots():
        fit = fitter(paper.blueprint, section, slot)
        fitting = [c for c in pool.candidates if c.format == slot.format and fit(c) is not None]
        places += [Place(address, item) for item in pool.load(chance.sample(fitting, slot.count))]
    return replace(paper, places=tuple(places))


def distances(papers):
    def mean(measure):
        return statistics.mean(map(measure, papers))

    difficulty = mean(lambda paper: max(share.miss for share in shares(paper, "difficulty")))
    chapters = mean(lambda paper: sum(share.miss for share in shares(paper, "chapter")) / 2)
    absent = mean(lambda paper: sum(not share.marks for share in shares(paper, "chapter")))
    return (
        f"{difficulty:.1f} points off in difficulty, {chapters:.1f}% of marks misplaced, {absent:.1f} chapters absent"
    )


def measure(options):
    from config import installation
    from papers import api
    from papers.api.blueprints import syllabus_for
    from papers.api.pool.candidates import pool_for
    from questionbank import api as bank
    from questionbank.models import Question

    installation.prepare()
    if Question.objects.exists():
        drafts = []
    elif options.file:
        drafts = exchange.read(options.file.name, options.file.read_bytes()).drafts
    else:
        drafts = list(made_up(options.size, syllabus_for("CBSE", "Mathematics", 10).chapters))
    bank.store_drafts(drafts, bank.make_scope("CBSE", "Mathematics", 10))
    del drafts
    print(f"{Question.objects.filter(status='VALID').count():,} valid questions")
    pattern, seconds, papers = api.preset_blueprint("board-mathematics"), {"paper": [], "feedback": [], "files": []}, []
    for seed in range(options.seeds):
        data = pattern
        record, taken = timed(lambda data=data, seed=seed: api.build_paper(data, owner=None, seed=seed, bank_only=True))
        papers.append(record.revision.content)
        seconds["paper"].append(taken)
        seconds["feedback"].append(timed(lambda record=record: api.send_back(record, None, "replace Q7 and Q12"))[1])
        seconds["files"].append(timed(lambda record=record: api.approve(record, None))[1])
    for name, times in seconds.items():
        passed, used = zip(*times, strict=True)
        middle, processor = statistics.median(passed), statistics.median(used)
        print(f"{name}: median {middle:.2f} s, slowest {max(passed):.2f} s, median processor time {processor:.2f} s")
    pool = pool_for(record, pattern)
    print("solver:", distances(papers))
    print("random:", distances([random_draw(paper, pool, random.Random(paper.seed)) for paper in papers]))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--size", type=int, default=100_000)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--home")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ |= {"PARCHA_HOME": options.home or home, "DJANGO_SETTINGS_MODULE": "config.settings"}
        django.setup()
        measure(options)


if __name__ == "__main__":
    main()
