"""Sets A to D, and the labels of a paper's questions."""

import random
import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from papers.blueprints.model import FORMAT_CODES
from questionbank.content.draft import Format

from .assemble import assemble
from .edits import CannotBeDone
from .fit import Pool
from .options import spread_keys
from .paper import PaperContent, Place, Position
from .passages import by_passage

_SMALL_WORDS = {"A", "AN", "AND", "IN", "OF", "THE", "TO"}


def all_sets(paper: PaperContent) -> list[PaperContent]:
    """Each set as a paper of its own, in the order that was stored for it."""
    if paper.parallels:
        return [paper.turned_to(index) for index in range(paper.set_count)]
    shuffled = [tuple(_place_at(paper, position) for position in positions) for positions in paper.shuffles]
    return [paper, *(replace(paper, places=places) for places in shuffled)]


def _place_at(paper: PaperContent, position: Position) -> Place:
    place = replace(paper.places[position.place], locked=False)
    for side, order in enumerate(position.orders):
        place = place.with_side(side, replace(place.sides[side], order=order))
    return place


def with_shuffles(paper: PaperContent, count: int) -> PaperContent:
    """`count` sets of the same questions. Their orders follow from the seed and today's rules for options."""
    shuffles = tuple(_shuffle(paper, random.Random(f"{paper.seed}/{number}")) for number in range(1, count))
    return replace(paper, parallels=(), shuffles=shuffles)


def _shuffle(paper: PaperContent, rng: random.Random) -> tuple[Position, ...]:
    """Questions change places only within their slot, where assertion-reason ones stay apart from the rest."""
    places = []
    for _, run in groupby(paper.places, lambda p: (p.address, p.main.content.format == Format.MCQ_ASSERTION_REASON)):
        group = [replace(place, locked=False) for place in run]
        keeps_its_order = any(item.leans_on_another for place in paper.places for item in place.sides)
        places += group if keeps_its_order else by_passage(rng.sample(group, len(group)))
    index_of = {place.main.id: index for index, place in enumerate(paper.places)}
    return tuple(
        Position(index_of[place.main.id], tuple(item.order for item in place.sides))
        for place in spread_keys(places, rng)
    )


def with_parallels(paper: PaperContent, count: int, pool: Pool) -> PaperContent:
    """`count` sets to the same blueprint that share no question. Those already made are kept."""
    if paper.gaps():
        raise CannotBeDone("Fill this paper's gaps before you give each set its own questions.")
    paper = replace(paper, parallels=paper.parallels[: count - 1], shuffles=())
    for number in range(len(paper.parallels) + 1, count):
        taken = {item.id for item in paper.items()} | set(paper.sent_back)
        rest = replace(pool, candidates=pool.grouped.without(taken).where(paper.admits))
        places = assemble(paper.blueprint, rest, paper.seed + number, chapter_weights=paper.chapter_targets)
        marked = tuple(replace(new, marks=old.marks) for new, old in zip(places, paper.places, strict=True))
        paper = replace(paper, parallels=(*paper.parallels, marked))
    return paper


def labels(paper: PaperContent) -> dict[str, str]:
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
