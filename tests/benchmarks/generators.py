"""The board pattern from an empty installation, over many seeds: time, balance, figures and overlap.

python -m tests.benchmarks.generators [SEEDS]
"""

import os
import statistics
import sys
import tempfile
import time
from itertools import combinations

import django


def measure(seeds):
    from config import installation
    from papers import api
    from papers.assembly.validator import shares

    installation.prepare()
    pattern, seconds, papers = api.preset_blueprint("board-mathematics"), [], []
    for seed in range(seeds):
        start = time.process_time()
        papers.append(api.build_paper(pattern, owner=None, seed=seed).revision.content)
        seconds.append(time.process_time() - start)
    wordings = [{item.source["wording"] for item in paper.items()} for paper in papers]
    figures = [sum(bool(item.content.figures) for item in paper.items()) for paper in papers]
    print(f"CPU seconds a paper: median {statistics.median(seconds):.1f}, most {max(seconds):.1f}")
    print(f"Widest miss of 40/40/20: {max(s.miss for paper in papers for s in shares(paper, 'difficulty')):.1f} points")
    print(f"Figures a paper: {min(figures)} to {max(figures)}")
    print(
        f"Most questions shared by two papers: {max(len(a & b) for a, b in combinations(wordings, 2))} of "
        f"{len(wordings[0])}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(PARCHA_HOME=home, DJANGO_SETTINGS_MODULE="config.settings")
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        measure(int(sys.argv[1]) if sys.argv[1:] else 20)
