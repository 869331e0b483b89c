"""A syllabus as plain values, and teachers' spellings of its chapters and topics."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import fuzz

from questionbank.validation.text.folding import stem_set, stems

SAME_NAME_FROM = 0.72
CLEAR_LEAD = 0.04  # over the next best name; with less, the spelling is ambiguous
_SMALL_WORDS = stem_set("a an the of and in on to its their s do some introduction chapter ch unit lesson")
_NUMBERING = re.compile(
    r"^\s*(?:(?:chapter|ch|unit|lesson)\.?\s*-?\s*\d+\s*[.):\-–]?|\d+\s*[.):\-–])\s*", re.IGNORECASE
)


@dataclass(frozen=True)
class TopicOutline:
    name: str
    keywords: tuple[str, ...] = ()  # each is enough to place a question
    hints: tuple[str, ...] = ()  # these only tip the balance


@dataclass(frozen=True)
class ChapterOutline:
    name: str
    code: str = ""
    other_names: tuple[str, ...] = ()
    unit: str = ""
    unit_marks: float | None = None  # of the whole unit, which its chapters share
    topics: tuple[TopicOutline, ...] = ()
    description: str = ""
    weight: float | None = None  # its share of the subject, from 0 to 1


@dataclass(frozen=True)
class Outline:
    subject: str
    chapters: tuple[ChapterOutline, ...] = ()
    grade: int | None = None
    edition: str = ""
    dropped: tuple[TopicOutline, ...] = ()  # topics that are no longer examined
    flags_unmatched: bool = True
    weight: float | None = None  # the subject's share of its exam, from 0 to 1

    @property
    def has_keywords(self) -> bool:
        return any(topic.keywords for chapter in self.chapters for topic in chapter.topics)

    def name_now(self, name: str) -> str:
        """Of the chapter that has or once had exactly this name; or the name itself."""
        if any(chapter.name == name for chapter in self.chapters):
            return name
        return next((chapter.name for chapter in self.chapters if name in chapter.other_names), name)


def without_numbering(name: str) -> str:
    return _NUMBERING.sub("", name).strip()


def split_list(text: str) -> tuple[str, ...]:
    """Keywords as people type them: between commas or semicolons, or one on each line."""
    return tuple(dict.fromkeys(filter(None, (" ".join(item.split()) for item in re.split(r"[,;\n،]", text)))))


def parse_dropped(text: str) -> tuple[TopicOutline, ...]:
    """Lines of "Name: keyword, keyword". A name alone is its own keyword."""
    lines = (line.partition(":") for line in text.splitlines() if line.strip())
    return tuple(TopicOutline(name.strip(), split_list(keywords) or (name.strip(),)) for name, _, keywords in lines)


def match_chapter(outline: Outline, name: str) -> ChapterOutline | None:
    """The chapter that a teacher means, or None if none is near or two are as near."""
    chapters = outline.chapters
    coded = [chapter for chapter in chapters if chapter.code and chapter.code == name.strip().upper()]
    index = _closest(name, ((chapter.name, *chapter.other_names) for chapter in chapters))
    return chapters[index] if index is not None else coded[0] if len(coded) == 1 else None


def match_topic(within: Outline | ChapterOutline, name: str) -> TopicOutline | None:
    """The topic that a teacher means, in a chapter or a whole syllabus: by its name or else by its keywords."""
    chapters = within.chapters if isinstance(within, Outline) else (within,)
    topics = [topic for chapter in chapters for topic in chapter.topics]
    if (index := _closest(name, ((topic.name,) for topic in topics))) is not None:
        return topics[index]
    wanted = set(_name_words(name))
    covered = [
        len({word for phrase in map(_name_words, (t.name, *t.keywords)) if wanted >= set(phrase) for word in phrase})
        for t in topics
    ]
    best = max(covered, default=0)
    return topics[covered.index(best)] if best and 3 * best >= len(wanted) and covered.count(best) == 1 else None


def chapter_of(outline: Outline, topic: TopicOutline) -> ChapterOutline:
    return next(chapter for chapter in outline.chapters if any(own is topic for own in chapter.topics))


def _closest(name: str, candidates: Iterable[tuple[str, ...]]) -> int | None:
    wanted = _name_words(name)
    scores = [max(_nearness(wanted, _name_words(other)) for other in names) for names in candidates]
    ranked = [*sorted(scores, reverse=True), 0.0, 0.0]
    clear = ranked[0] == 1 or ranked[0] - ranked[1] >= CLEAR_LEAD
    return scores.index(ranked[0]) if ranked[0] >= SAME_NAME_FROM and clear else None


@lru_cache(maxsize=50_000)
def _name_words(name: str) -> tuple[str, ...]:
    found = stems(re.sub(r"(?<=\b\w)\.(?=\w\b)", "", without_numbering(name)))
    return tuple([word for word in found if word not in _SMALL_WORDS] or found)


def _nearness(wanted: tuple[str, ...], known: tuple[str, ...]) -> float:
    if not wanted or not known:
        return 0
    if sorted(wanted) == sorted(known) or "".join(wanted) == "".join(known):
        return 1
    shared = sum(any(_same_word(word, other) for other in known) for word in wanted)
    share = min(1, 2 * shared / (len(wanted) + len(known)))
    return 0.7 + 0.25 * share if shared == len(wanted) else 0.95 * share  # a shortened name, or one in other words


def _same_word(word: str, other: str) -> bool:
    return word == other or (min(len(word), len(other)) > 4 and word[0] == other[0] and fuzz.ratio(word, other) >= 84)
