"""Stored questions as the plain drafts that the subpackages work on, and back."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from questionbank.api.files.storage import file_bytes
from questionbank.content import draft as plain
from questionbank.content.record import region_from_json, region_to_json
from questionbank.models import Finding, Occurrence, Question


def with_details(questions: QuerySet[Question]) -> QuerySet[Question]:
    """Loads what `draft_of` reads, in a fixed number of queries."""
    return questions.select_related("version", "subject").prefetch_related("occurrences", "findings")


def draft_of(question: Question) -> plain.Draft:
    first = next(iter(question.occurrences.all()), None)
    return plain.Draft(
        content=question.content,
        origin=origin_of(first) if first else plain.Origin(),
        tags=tags_of(question),
        confidence=first.confidence if first else 1.0,
        findings=[finding_of(finding) for finding in question.findings.all() if not finding.dismissed],
    )


def drafts_of(questions: QuerySet[Question]) -> Iterator[tuple[Question, plain.Draft]]:
    for question in with_details(questions).iterator(chunk_size=500):
        yield question, draft_of(question)


def with_picture_bytes(content: plain.Content) -> plain.Content:
    return replace(content, figures=[replace(f, data=f.data or file_bytes(f.sha256)) for f in content.figures])


def tags_of(question: Question) -> plain.Tags:
    return plain.Tags(
        subject=question.subject.name,
        grade=question.grade,
        year=question.year,
        chapter=question.chapter,
        topics=question.topics,
        difficulty=question.difficulty,
        bloom_level=question.bloom_level,
        labels=list(question.labels),
        estimated=set(question.estimated),
    )


def finding_of(finding: Finding) -> plain.Finding:
    level = plain.Level(finding.level)
    return plain.Finding(
        finding.code, finding.message, level, finding.field, None, finding.other_id, finding.similarity
    )


def origin_of(occurrence: Occurrence) -> plain.Origin:
    return plain.Origin(
        file=occurrence.file,
        number=occurrence.number,
        alternative=occurrence.alternative,
        section=occurrence.section,
        module=occurrence.module,
        regions=[region_from_json(region) for region in occurrence.regions],
        key_regions=[region_from_json(region) for region in occurrence.key_regions],
        place=occurrence.place,
        external_id=occurrence.external_id,
        raw_text=occurrence.raw_text,
        details=occurrence.details,
    )


def occurrence_of(draft: plain.Draft, **fields: Any) -> Occurrence:
    """An unsaved occurrence; `fields` gives its question, batch, source, position and year."""
    origin = draft.origin
    return Occurrence(
        file=origin.file[:255],
        section=origin.section[:200],
        module=origin.module[:200],
        number=origin.number[:40],
        alternative=origin.alternative,
        page=origin.page,
        regions=[region_to_json(region) for region in origin.regions],
        key_regions=[region_to_json(region) for region in origin.key_regions],
        place=origin.place[:255],
        external_id=origin.external_id[:255],
        raw_text=origin.raw_text.replace("\0", "\ufffd"),
        confidence=draft.confidence,
        details=origin.details,
        **fields,
    )
