"""Sets A to D, and the labels of a paper's questions."""

import random
import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from papers.blueprints.model import FORMAT_CODES
from questionbank.content.draft import Format

from .assemble import assemble
from .fit import Pool
from .options import spread_keys
from .paper import Paper
from .passages import by_passage

_SMALL_WORDS = {"A", "AN", "AND", "IN", "OF", "THE", "TO"}


def all_sets(paper: Paper) -> list[Paper]:
    """Each set as a paper of its own. Shuffled ones follow from the seed, so a revision's hash covers them."""
    if paper.parallels:
        return [paper.turned_to(index) for index in range(paper.set_count)]
    return [paper, *(_shuffled(paper, random.Random(f"{paper.seed}/{n}")) for n in range(1, paper.set_count))]


def _shuffled(paper: Paper, rng: random.Random) -> Paper:
    places = []
    for _, run in groupby(paper.places, lambda p: (p.address, p.main.content.format == Format.MCQ_ASSERTION_REASON)):
        group = [replace(place, locked=False) for place in run]
        places += by_passage(rng.sample(group, len(group)))
    return replace(paper, places=tuple(spread_keys(places, rng)))


def with_parallels(paper: Paper, count: int, pool: Pool) -> Paper:
    """`count` sets to the same blueprint that share no question. Those already made are kept."""
    paper = replace(paper, parallels=paper.parallels[: count - 1], shuffled_sets=1)
    for number in range(len(paper.parallels) + 1, count):
        taken = {item.id for item in paper.items()} | set(paper.sent_back)
        rest = replace(pool, candidates=pool.grouped.without(taken))
        places = assemble(paper.blueprint, rest, paper.seed + number, chapter_weights=paper.chapter_weights)
        marked = tuple(replace(new, marks=old.marks) for new, old in zip(places, paper.places, strict=True))
        paper = replace(paper, parallels=(*paper.parallels, marked))
    return paper


def labels(paper: Paper) -> dict[str, str]:
    """Each question's label by its id, as MATH-10-REA-MCQ-001. Numbers run per format."""
    subject = paper.subject_code or _initials(paper.blueprint.subject, 4)
    level = paper.blueprint.grade or _initials(paper.blueprint.exam, 6)
    counts: Counter[Format] = Counter()
    found = {}
    for item in paper.items():
        form, chapter = item.content.format, item.candidate.chapter
        counts[form] += 1
        code = paper.chapter_codes.get(chapter) or _initials(chapter or item.candidate.subject, 3)
        found[item.id] = f"{subject}-{level}-{code}-{FORMAT_CODES[form]}-{counts[form]:03}"
    return found


def _initials(name: str, length: int) -> str:
    return "".join(word for word in re.findall("[A-Z]+", name.upper()) if word not in _SMALL_WORDS)[:length] or "GEN"
