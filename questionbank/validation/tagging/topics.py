"""Places a question in a syllabus by its keywords, by what people have tagged, and by meaning."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from questionbank.content.draft import Content
from questionbank.content.script import language_of
from questionbank.validation.text.embedding import Encoder
from questionbank.validation.text.folding import flatten, fold, stems
from questionbank.validation.text.vocabulary import FRAMING_WORDS, FUNCTION_WORDS

from .outline import ChapterOutline, Outline, TopicOutline
from .symbols import NOTATIONS, notation_in, spelled_out

if TYPE_CHECKING:
    import numpy as np

Phrase = tuple[str, ...]
IN_STEM, IN_ANSWER, IN_OTHER_OPTION, IN_EXPLANATION = 1.0, 0.8, 0.45, 0.5
HINT, EACH_FURTHER_WORD = 0.35, 0.5
ENOUGH = 0.55  # a keyword, or two hints
FEW_WORDS = 7  # in a question this short, one hint is enough
SECONDARY_FROM = 0.9
CLEAR_LEAD = 0.6  # with less over the next chapter, meaning is asked too
UNRELATED_COSINE, MEANING = 0.24, 5.0
KEYWORDS_IN_A_GROUP = 8
EXAMPLES = 0.6  # what a word counts that people's tags always put in one chapter
MOST_SECONDARY = 2


@lru_cache(maxsize=100_000)
def phrase_of(text: str) -> Phrase:
    return _phrase(fold(text))


def _phrase(folded: str) -> Phrase:
    return tuple(word for word in stems(spelled_out(folded)) if word not in FUNCTION_WORDS)


class Wording:
    """A question's texts, each with how much it says about the topic."""

    def __init__(self, stem: str, answer: str, other_options: str, explanation: str) -> None:
        self.stem, self.answer = flatten(stem), flatten(answer)
        texts = [self.stem, self.answer, flatten(other_options), flatten(explanation)]
        weights = (IN_STEM, IN_ANSWER, IN_OTHER_OPTION, IN_EXPLANATION)
        self.folded = [(fold(text), weight) for text, weight in zip(texts, weights, strict=True) if text]
        self.phrases = [(_phrase(text), weight) for text, weight in self.folded]

    @property
    def for_the_model(self) -> str:
        return f"{self.stem[:400]} {self.answer[:80]}"

    @cached_property
    def words(self) -> frozenset[str]:
        own = (word for phrase, weight in self.phrases if weight >= IN_ANSWER for word in phrase)
        return frozenset(word for word in own if len(word) > 2 and word not in FRAMING_WORDS and not word.isdigit())

    @property
    def is_brief(self) -> bool:
        """Short, and without a proper name, which would be what it is really about."""
        return len(self.words) <= FEW_WORDS and not re.search(r"\w [A-Z][a-z]{2}|^[A-Z][a-z]+'s", self.stem)


_recent_wording = lru_cache(maxsize=1024)(Wording)  # an import looks at each twice, a chunk apart


def wording_of(content: Content) -> Wording:
    return _recent_wording(
        "\n".join([content.whole_text, *(entry for pair in content.pairs for entry in pair)]),
        " ; ".join([content.answer, *content.accepted]),
        " ; ".join(text for letter, text in (content.options or {}).items() if letter != content.key),
        content.answer_text[:600],
    )


@dataclass(frozen=True)
class Placement:
    chapter: ChapterOutline
    topics: list[str]  # the primary one first
    score: float


class Examples:
    """What the words of questions that people have tagged say about the chapter."""

    FEWEST_USES = 2

    def __init__(self, tagged: Iterable[tuple[Content, str]] = ()) -> None:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        sizes: Counter[str] = Counter()
        for content, chapter in tagged:
            sizes[chapter] += 1
            for word in wording_of(content).words:
                counts[word][chapter] += 1
        self._votes: dict[str, tuple[str, float]] = {}
        for word, chapters in counts.items():
            chapter, count = chapters.most_common(1)[0]
            # A chapter that holds most of the examples would otherwise claim every common word.
            usual = min(sizes[chapter] / sizes.total(), 0.5)
            lift = (count / (chapters.total() + 1) - usual) / (1 - usual)
            if count >= self.FEWEST_USES and lift > 0.3 and len(sizes) > 1:
                self._votes[word] = chapter, EXAMPLES * lift

    def votes(self, wording: Wording) -> dict[str, float]:
        totals: dict[str, float] = defaultdict(float)
        for word in wording.words & self._votes.keys() if self._votes else ():
            chapter, weight = self._votes[word]
            totals[chapter] += weight
        return totals


class _Phrases:
    """Finds known phrases in a question. A longer one hides the shorter ones inside it."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._by_first_word: dict[str, list[Phrase]] = {}
        known = set(phrases) - {()}
        for phrase in sorted(known, key=len, reverse=True):
            self._by_first_word.setdefault(phrase[0], []).append(phrase)
        self._notations = frozenset(name for name in NOTATIONS if phrase_of(name) in known)

    def found_in(self, wording: Wording) -> dict[Phrase, float]:
        found: dict[Phrase, float] = {}
        for words, weight in wording.phrases:
            covered = 0
            for start, word in enumerate(words):
                for phrase in self._by_first_word.get(word, ()):
                    if start + len(phrase) > covered and words[start : start + len(phrase)] == phrase:
                        found.setdefault(phrase, weight)
                        covered = start + len(phrase)
                        break
        for text, weight in wording.folded[:2] if self._notations else ():
            for name in notation_in(text, self._notations):
                found.setdefault(phrase_of(name), weight / (1 + EACH_FURTHER_WORD))  # it counts as one word
        return found


class Tagger:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self._topics = [
            (number, topic)
            for number, chapter in enumerate(outline.chapters)
            for topic in chapter.topics or (TopicOutline(chapter.name),)
        ]
        self._of_topics: dict[Phrase, dict[int, float]] = defaultdict(dict)
        self._of_chapters: dict[Phrase, dict[int, float]] = defaultdict(dict)
        for index, (number, topic) in enumerate(self._topics):
            for phrase, strength in _strengths([topic.name, *topic.keywords], topic.hints).items():
                self._of_topics[phrase][index] = strength
                self._of_chapters[phrase][number] = max(strength, self._of_chapters[phrase].get(number, 0))
        for number, chapter in enumerate(outline.chapters):
            loose = () if chapter.topics and outline.has_keywords else _telling_words(chapter)
            for phrase, strength in _strengths([chapter.name], loose).items():
                self._of_chapters[phrase].setdefault(number, strength)
        self._phrases = _Phrases(self._of_chapters)
        self._dropped = {phrase_of(keyword): topic.name for topic in outline.dropped for keyword in topic.keywords}
        self._dropped_phrases = _Phrases(self._dropped)
        self._prototypes: tuple[Encoder, np.ndarray, list[int]] | None = None

    def dropped_topic(self, wording: Wording) -> str | None:
        """The withdrawn topic that the question is about. A wrong option alone does not count."""
        found = self._dropped_phrases.found_in(wording) if self._dropped else {}
        return next((self._dropped[phrase] for phrase, weight in found.items() if weight >= IN_ANSWER), None)

    def place(
        self,
        wording: Wording,
        *,
        within: ChapterOutline | None = None,
        examples: Examples | None = None,
        encoder: Encoder | None = None,
    ) -> Placement | None:
        """None when nothing fits. `within` is a chapter that is already known."""
        found = self._phrases.found_in(wording)
        chapters = _scores(found, self._of_chapters, len(self.outline.chapters))
        topics = _scores(found, self._of_topics, len(self._topics))
        if not chapters:
            return None
        if within is not None:
            best = next(number for number, chapter in enumerate(self.outline.chapters) if chapter is within)
            return Placement(within, self._topic_names(best, topics), chapters[best])
        chapters = self._with_votes(chapters, wording, examples)
        if encoder and _is_unclear(chapters, wording):
            self._add_meaning(wording, encoder, chapters, topics)
        best = chapters.index(max(chapters))
        if chapters[best] < (HINT if wording.is_brief else ENOUGH):
            return None
        return Placement(self.outline.chapters[best], self._topic_names(best, topics), chapters[best])

    def needs_meaning(self, wording: Wording, examples: Examples) -> bool:
        """Whether `place` will ask the model, when no chapter is known."""
        chapters = _scores(self._phrases.found_in(wording), self._of_chapters, len(self.outline.chapters))
        return bool(chapters) and _is_unclear(self._with_votes(chapters, wording, examples), wording)

    def _with_votes(self, chapters: list[float], wording: Wording, examples: Examples | None) -> list[float]:
        if not (votes := examples and examples.votes(wording)):
            return chapters
        return [own + votes.get(c.name, 0) for own, c in zip(chapters, self.outline.chapters, strict=True)]

    def _topic_names(self, chapter: int, scores: list[float]) -> list[str]:
        ranked = sorted(range(len(scores)), key=lambda index: -scores[index])
        primary = next(index for index in ranked if self._topics[index][0] == chapter)
        first = self._topics[primary][1].name if scores[primary] else self.outline.chapters[chapter].name
        others = [self._topics[i][1].name for i in ranked if i != primary and scores[i] >= SECONDARY_FROM]
        return list(dict.fromkeys([first, *others]))[: 1 + MOST_SECONDARY]

    def _add_meaning(self, wording: Wording, encoder: Encoder, chapters: list[float], topics: list[float]) -> None:
        if self._prototypes is None or self._prototypes[0] is not encoder:
            described = [(index, text) for index in range(len(self._topics)) for text in self._descriptions(index)]
            self._prototypes = encoder, encoder.vectors([text for _, text in described]), [i for i, _ in described]
        _, vectors, owners = self._prototypes
        gains = [0.0] * len(topics)
        cosines = vectors @ encoder.vector(wording.for_the_model)
        for index, cosine in zip(owners, cosines.tolist(), strict=True):
            if cosine > UNRELATED_COSINE:
                gains[index] = max(gains[index], MEANING * (cosine - UNRELATED_COSINE))
        by_chapter = [0.0] * len(chapters)
        for index, gain in enumerate(gains):
            topics[index] += gain
            by_chapter[self._topics[index][0]] = max(by_chapter[self._topics[index][0]], gain)
        chapters[:] = [own + gain for own, gain in zip(chapters, by_chapter, strict=True)]

    def _descriptions(self, index: int) -> list[str]:
        number, topic = self._topics[index]
        keywords = [word for word in topic.keywords if word not in NOTATIONS and word.isascii()]
        groups = [keywords[i : i + KEYWORDS_IN_A_GROUP] for i in range(0, len(keywords), KEYWORDS_IN_A_GROUP)]
        heading = f"{self.outline.subject}, {self.outline.chapters[number].name}: {topic.name}"
        return [heading, *(f"{topic.name}: {', '.join(group)}" for group in groups)]


def _is_unclear(chapters: list[float], wording: Wording) -> bool:
    """Keywords leave it open, and it is in the one language that the model knows."""
    first, second, *_ = *sorted(chapters, reverse=True), 0.0
    return (first < ENOUGH or first - second < CLEAR_LEAD) and language_of(wording.stem) == "en"


def _strengths(keywords: Sequence[str], hints: Sequence[str]) -> dict[Phrase, float]:
    """A name that is listed as a hint too counts as a hint."""
    strengths = dict.fromkeys(map(phrase_of, keywords), 1.0) | dict.fromkeys(map(phrase_of, hints), HINT)
    return {phrase: own * (1 + EACH_FURTHER_WORD * (len(phrase) - 1)) for phrase, own in strengths.items() if phrase}


def _telling_words(chapter: ChapterOutline) -> list[str]:
    """For a chapter without keywords, the words of its names and description have to do."""
    text = " ".join([chapter.name, *chapter.other_names, chapter.description, *(t.name for t in chapter.topics)])
    return [word for word in text.split() if len(word) > 3 and phrase_of(word) != phrase_of(chapter.name)]


def _scores(found: dict[Phrase, float], owners: dict[Phrase, dict[int, float]], count: int) -> list[float]:
    scores = [0.0] * count
    for phrase, weight in found.items():
        strengths = owners.get(phrase, {})
        for owner, strength in strengths.items():  # a phrase that several own says less about each
            scores[owner] += weight * strength * math.sqrt(strength / sum(strengths.values()))
    return scores
