"""Syllabi as text: syllabus-structure.json, a pasted list of chapters, and the shipped files."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from questionbank.base.decoding import read_text, strict_json
from questionbank.base.errors import UnusableInput
from questionbank.base.records import Json
from questionbank.validation.text.folding import words

from .outline import ChapterOutline, Outline, TopicOutline, match_chapter, parse_dropped, split_list, without_numbering

SCHEMA = "exam-tutor/syllabus/v1"
LONGEST_NAME = 200
_BULLET = re.compile(r"\s*[-*•–]\s+|\s{2,}|\t|\s*\d+\.\d+\.?\s+")


@dataclass(frozen=True)
class Structure:
    exam: str
    outlines: list[Outline]


def read_structure(name: str, data: bytes) -> Structure:
    """The file's "topics" are our chapters. Keys that only Parcha writes carry the rest."""
    try:
        document = json.loads(strict_json(read_text(name, data)))
    except (ValueError, RecursionError) as error:
        raise UnusableInput(f"{name} is not valid JSON: {error}.") from None
    try:
        exam, edition = _name(document, "exam_type"), str(document.get("version") or "")[:100]
        outlines = [outline_from(subject, "topics", "subtopics", edition) for subject in _objects(document, "subjects")]
        if not outlines:
            raise ValueError("it has no “subjects”")
    except ValueError as fault:
        raise UnusableInput(f"{name} is not a syllabus file: {fault}.") from None
    return Structure(exam, outlines)


def outline_from(subject: Json, chapters_key: str, topics_key: str, edition: str = "") -> Outline:
    grade = _number(subject, "class", 12)
    chapters = [
        ChapterOutline(
            _name(chapter, "name"),
            _text(chapter, "code")[:12],
            _strings(chapter, "other_names"),
            _text(chapter, "unit")[:LONGEST_NAME],
            _number(chapter, "unit_marks", 10_000),
            tuple(
                TopicOutline(_name(topic, "name"), _strings(topic, "keywords"), _strings(topic, "hints"))
                for topic in _objects(chapter, topics_key)
            ),
            _text(chapter, "description"),
            _number(chapter, "weight", 100),
        )
        for chapter in _objects(subject, chapters_key)
    ]
    return Outline(
        _name(subject, "name"),
        with_codes(chapters),
        int(grade) if grade else None,
        _text(subject, "edition")[:100] or edition,
        parse_dropped(_text(subject, "dropped")),
        subject.get("flags_unmatched") is not False,
        _number(subject, "weight", 100),
    )


def write_structure(exam: str, outlines: Sequence[Outline], codes: dict[str, str], now: datetime) -> bytes:
    document = {
        "$schema": SCHEMA,
        "exam_type": exam,
        "version": outlines[0].edition if outlines else "",
        "last_updated": now.isoformat(timespec="seconds"),
        "total_subjects": len(outlines),
        "total_topics": sum(len(outline.chapters) for outline in outlines),
        "subjects": [
            {
                "name": outline.subject,
                "code": codes.get(outline.subject, ""),
                "weight": outline.weight,
                "class": outline.grade,
                "edition": outline.edition,
                "dropped": dropped_text(outline),
                "flags_unmatched": outline.flags_unmatched,
                "topics": [_chapter_json(chapter) for chapter in outline.chapters],
            }
            for outline in outlines
        ],
    }
    return json.dumps(document, ensure_ascii=False, indent=2).encode()


def _chapter_json(chapter: ChapterOutline) -> Json:
    fields = ("name", "weight", "description", "code", "other_names", "unit", "unit_marks")
    return {name: getattr(chapter, name) for name in fields} | {"subtopics": [vars(topic) for topic in chapter.topics]}


def dropped_text(outline: Outline) -> str:
    return "\n".join(f"{topic.name}: {', '.join(topic.keywords)}" for topic in outline.dropped)


def inheriting(new: Outline, old: Outline | None) -> Outline:
    """A file that names only chapters takes their topics and keywords from the edition before it."""
    chapters = []
    for chapter in new.chapters:
        before = match_chapter(old, chapter.name) if old and not chapter.topics else None
        chapters.append(replace(chapter, topics=before.topics) if before else chapter)
    return replace(new, chapters=tuple(chapters))


def parse_chapter_list(text: str) -> list[ChapterOutline]:
    """A chapter on each line, numbered or not. An indented or bulleted line under it is "Topic: keyword, keyword"."""
    lines = [line for line in text.replace("\0", "").splitlines() if line.strip()]
    all_bulleted = all(_BULLET.match(line) for line in lines)
    chapters: list[ChapterOutline] = []
    for line in lines:
        bullet = _BULLET.match(line)
        entry = line[bullet.end() :].strip() if bullet else line.strip()
        if len(entry.partition(":")[0] if bullet else entry) > LONGEST_NAME:
            raise UnusableInput(f"“{entry[:40]}…” is too long for a name. Put each chapter on a line of its own.")
        if bullet and chapters and not all_bulleted:
            name, _, keywords = entry.lstrip("-*•– ").partition(":")
            topic = TopicOutline(name.strip(), split_list(keywords))
            chapters[-1] = replace(chapters[-1], topics=(*chapters[-1].topics, topic))
        elif name := without_numbering(re.sub(r"^\d{1,2}\s+(?=\D)", "", entry)):
            chapters.append(ChapterOutline(name[:LONGEST_NAME]))
    return chapters


def with_codes(chapters: Sequence[ChapterOutline], taken: Sequence[str] = ()) -> tuple[ChapterOutline, ...]:
    """Gives each chapter that has no code one of its own, from its first letters."""
    used, coded = {*taken, *(chapter.code for chapter in chapters)}, []
    for chapter in chapters:
        if not chapter.code:
            parts = [word.upper() for word in words(chapter.name) if word.isascii() and len(word) > 3] or ["CH"]
            start = parts[0][:3]
            choices = [start, start + parts[-1][0], *(f"{start}{number}" for number in range(2, len(used) + 3))]
            chapter = replace(chapter, code=next(code for code in choices if code not in used))
            used.add(chapter.code)
        coded.append(chapter)
    return tuple(coded)


def _objects(parent: Json, key: str) -> list[Json]:
    items = parent.get(key) or []
    if not isinstance(items, list) or not all(isinstance(item, dict | str) for item in items):
        raise ValueError(f"“{key}” is not a list of objects")
    return [{"name": item} if isinstance(item, str) else item for item in items]


def _text(parent: Json, key: str) -> str:
    if not isinstance(value := parent.get(key) or "", str):
        raise ValueError(f"“{key}” is not text")
    return value.replace("\0", "").replace("\xa0", " ").encode(errors="replace").decode().strip()


def _name(parent: Any, key: str) -> str:
    if not isinstance(parent, dict) or not 0 < len(name := _text(parent, key)) <= LONGEST_NAME:
        raise ValueError(f"“{key}” is missing, or longer than {LONGEST_NAME} characters")
    return name


def _strings(parent: Json, key: str) -> tuple[str, ...]:
    if isinstance(parent.get(key), list):
        return tuple(filter(None, (_text({key: item}, key) for item in parent[key])))
    return split_list(_text(parent, key))


def _number(parent: Json, key: str, most: float) -> float | None:
    if (value := parent.get(key)) is None:
        return None
    value = float(value) if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,9}(\.[0-9]+)?\s*", value) else value
    if not isinstance(value, int | float) or not 0 <= value <= most:
        raise ValueError(f"“{key}” is not a number from 0 to {most:g}")
    return float(value)
