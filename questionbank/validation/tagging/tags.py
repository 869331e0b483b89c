"""Fills in a question's subject, chapter and topics. A tag that came with it, or that a person set, is kept."""

from collections.abc import Sequence
from typing import Protocol

from questionbank.content.codes import NO_SUBJECT_MATCH, NO_TOPIC_MATCH, OUT_OF_SYLLABUS
from questionbank.content.draft import Content, Finding, Level, Tags
from questionbank.content.script import language_of
from questionbank.validation.text.embedding import Encoder

from .outline import ChapterOutline, Outline, chapter_of, match_chapter, match_topic
from .topics import MOST_SECONDARY, Examples, Tagger, Wording, wording_of

MIXED = "Mixed"
SUBJECTS_OF_SCRIPTS = {"ur": "Urdu", "hi": "Hindi"}  # when no keyword of any subject fits
CATCH_ALL, CATCH_ALL_SHARE = "General Knowledge", 0.7  # it overlaps every other subject, so it must lead clearly


class Syllabi(Protocol):
    """The current syllabi of one exam."""

    def tagger(self, subject: str, grade: int | None) -> Tagger | None: ...

    def taggers(self, grade: int | None) -> Sequence[Tagger]: ...

    def examples(self, tagger: Tagger) -> Examples: ...


def tag(content: Content, tags: Tags, syllabi: Syllabi, encoder: Encoder | None = None) -> list[Finding]:
    """Changes `tags` in place."""
    if "chapter" in tags.estimated:
        tags.chapter = ""
    if "topics" in tags.estimated:
        tags.topics = []
    tags.estimated -= {"chapter", "topics"}
    tags.topics = tags.topics[: 1 + MOST_SECONDARY]
    wording = wording_of(content)
    if tags.subject == MIXED:
        tags.subject = _detect_subject(wording, syllabi, tags.grade, encoder) or MIXED
        tags.estimated.add("subject")
        if tags.subject == MIXED:
            _estimate_topics(tags, [MIXED])
            return [Finding(NO_SUBJECT_MATCH, "Its subject could not be told. Choose one.", field="chapter")]
    if (tagger := syllabi.tagger(tags.subject, tags.grade)) is None:
        given = bool(tags.chapter or tags.topics)
        _estimate_topics(tags, [tags.chapter or tags.subject])
        message = f"There is no syllabus for {tags.subject}, so the subject stands as its topic."
        return [] if given else [Finding(NO_TOPIC_MATCH, message, Level.INFO, "chapter")]
    findings = _place(wording, tags, tagger, syllabi.examples(tagger), encoder)
    if dropped := tagger.dropped_topic(wording):
        message = f"It seems to be about a topic that is no longer in the syllabus: {dropped}."
        return [Finding(OUT_OF_SYLLABUS, message, field="chapter")]
    return findings


def text_for_the_model(content: Content, tags: Tags, syllabi: Syllabi) -> str | None:
    """What `tag` is going to ask the model about, so that it can be encoded beforehand. It changes no verdict."""
    tagger = syllabi.tagger(tags.subject, tags.grade)
    if tagger is None or tags.chapter or tags.topics:
        return None
    wording = wording_of(content)
    return wording.for_the_model if tagger.needs_meaning(wording, syllabi.examples(tagger)) else None


def _detect_subject(wording: Wording, syllabi: Syllabi, grade: int | None, encoder: Encoder | None) -> str | None:
    for model in dict.fromkeys((None, encoder)):  # meaning is slower, and only asked when no keyword fits
        scores = {
            tagger.outline.subject: placed.score * (CATCH_ALL_SHARE if tagger.outline.subject == CATCH_ALL else 1)
            for tagger in syllabi.taggers(grade)
            if (placed := tagger.place(wording, encoder=model))
        }
        if scores:
            return max(scores, key=scores.__getitem__)
    script = SUBJECTS_OF_SCRIPTS.get(language_of(wording.stem))
    return next((script for tagger in syllabi.taggers(grade) if tagger.outline.subject == script), None)


def _place(wording: Wording, tags: Tags, tagger: Tagger, examples: Examples, encoder: Encoder | None) -> list[Finding]:
    outline = tagger.outline
    chapter = _given_chapter(outline, tags)
    if chapter is None and tags.chapter:
        _estimate_topics(tags, [tags.chapter])
        message = f"“{tags.chapter}” is not a chapter of the {outline.subject} syllabus. It is kept as it is."
        return [Finding(NO_TOPIC_MATCH, message, Level.INFO, "chapter")]
    if placed := tagger.place(wording, within=chapter, examples=examples, encoder=encoder):
        if chapter is None:
            tags.estimated.add("chapter")
        tags.chapter = placed.chapter.name
        _estimate_topics(tags, placed.topics)
    if tags.topics:
        return []
    _estimate_topics(tags, [tags.subject])
    level = Level.WARNING if outline.flags_unmatched and outline.has_keywords else Level.INFO
    return [Finding(NO_TOPIC_MATCH, f"Nothing in the {outline.subject} syllabus fits it.", level, "chapter")]


def _given_chapter(outline: Outline, tags: Tags) -> ChapterOutline | None:
    """Sources put a topic where we have a chapter, and the reverse. Their word for it stays, as the topic."""
    if not (name := tags.chapter or next(iter(tags.topics), "")):
        return None
    if chapter := match_chapter(outline, name):
        return chapter
    if topic := match_topic(outline, name):
        tags.topics = tags.topics or [name]
        return chapter_of(outline, topic)
    return None


def _estimate_topics(tags: Tags, topics: list[str]) -> None:
    if not tags.topics:
        tags.topics = topics
        tags.estimated.add("topics")
