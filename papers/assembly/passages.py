"""Questions that share a passage are drawn together, and stand together."""

import random
from collections import Counter
from collections.abc import Callable

from questionbank.content import markup

from .fit import Pool
from .paper import Candidate, Item, Place
from .twins import Company

WORTH_SHARING = 300  # characters; anything shorter is a direction, which costs nothing to print for one question


def by_passage(places: list[Place]) -> list[Place]:
    """The same order, but with the questions on one passage together."""
    groups: dict[str | int, list[Place]] = {}
    for index, place in enumerate(places):
        groups.setdefault(place.main.content.passage or index, []).append(place)
    return [place for group in groups.values() for place in group]


def _reading(item: Item) -> str:
    passage = item.content.passage
    return passage if len(passage) >= WORTH_SHARING or markup.pictures(passage) or "|" in passage else ""


def gathered(
    mains: list[Item], others: list[Item], pool: Pool, cost: Callable[[Candidate], float | None], rng: random.Random
) -> list[Item]:
    """A slot's questions, with those on a drawn passage joined by the rest of it, so that no passage is read for one.

    Questions on other passages give way first, then those most like the newcomer. A chapter's last one never does.
    """
    mains, whole = list(mains), set[str]()
    while passages := Counter(passage for item in mains if (passage := _reading(item)) and passage not in whole):
        passage = passages.most_common(1)[0][0]
        whole.add(passage)
        wanted = pool.on_passage(passage) - {item.id for item in (*mains, *others)}
        for new in pool.load(list(pool.grouped.only(wanted).where(lambda tags: cost(tags) is not None))):
            chapters = Counter(item.candidate.chapter for item in (*mains, *others, new))
            leaving = [old for old in mains if _reading(old) not in whole and chapters[old.candidate.chapter] > 1]
            if leaving and not Company([*mains, *others]).clash(new):
                rng.shuffle(leaving)
                mains[mains.index(min(leaving, key=lambda old: _worth_keeping(old, new)))] = new
    return mains


def _worth_keeping(old: Item, new: Item) -> tuple[bool, bool]:
    return not _reading(old), old.candidate.difficulty != new.candidate.difficulty
