"""Finding a question for one place at a time: for each gap of a paper, or for each place of its re-test."""

import random
from collections.abc import Callable
from dataclasses import replace

from . import edits, gaps
from .fit import Pool
from .paper import Candidate, Item, PaperContent


def with_gaps_filled(paper: PaperContent, pool: Pool, rng: random.Random) -> PaperContent:
    """As far as the pool allows. Every gap has first call on its own chapter, before any takes another."""
    for index, side, gap in paper.gaps():
        paper = _filled(paper, index, side, pool, _has("chapter", gap.candidate.chapter), rng)
    for index, side, _ in paper.gaps():
        paper = _filled(paper, index, side, pool, lambda _: True, rng)
    return paper


def retest_of(earlier: PaperContent, pool: Pool, rng: random.Random) -> PaperContent:
    """Each place gets its own idea with new numbers or, failing that, the question of its chapter most like it."""
    places, old = list(earlier.places), {}
    for index, place in enumerate(earlier.places):
        for side, item in enumerate(place.sides):
            old[index, side] = item
            gap = gaps.gap_in(earlier.blueprint, place.address, item.candidate.chapter, item.candidate.difficulty)
            places[index] = places[index].with_side(side, gap)
    seen = tuple(dict.fromkeys(id for item in earlier.items() for id in (item.id, *item.earlier_ids)))
    paper = replace(earlier, places=tuple(gaps.numbered(places)), parallels=(), shuffles=(), sent_back=seen)
    asked = {_words(item) for item in earlier.items()}
    for name in ("family", "chapter"):
        for index, side, _ in paper.gaps():
            value = getattr(old[index, side].candidate, name)
            if value or name == "chapter":
                paper = _filled(paper, index, side, pool, _has(name, value), rng, asked)
    fresh = [replace(place, locked=False, asked=False) for place in paper.places]
    return replace(paper, places=tuple(gaps.numbered(fresh)))


def _has(name: str, value: str) -> Callable[[Candidate], bool]:
    return lambda candidate: value in ("", getattr(candidate, name))


def _words(item: Item) -> tuple[str, frozenset[str], frozenset[str]]:
    content = item.content
    figures = frozenset(figure.sha256 for figure in content.question_figures())
    entries = [*(content.options or {}).values(), *map(" ".join, content.pairs)]
    return content.whole_text, frozenset(entries), figures


def _filled(
    paper: PaperContent,
    index: int,
    side: int,
    pool: Pool,
    wanted: Callable[[Candidate], bool],
    rng: random.Random,
    asked: set[tuple[str, frozenset[str], frozenset[str]]] | None = None,
) -> PaperContent:
    ranked = (candidate for _, candidate in edits.ranked(paper, index, side, pool, wanted, rng))
    item = next((item for item in edits.replacements(paper, ranked, pool) if _words(item) not in (asked or ())), None)
    return edits.put(paper, index, side, item, rng) if item else paper
