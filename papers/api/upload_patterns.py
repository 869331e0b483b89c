"""The pattern of a paper that was uploaded."""

from itertools import groupby

from papers.blueprints.model import Blueprint, Section, Slot
from papers.blueprints.reading import MAX_QUESTIONS, MAX_SECTIONS
from questionbank import api as bank
from questionbank.content.draft import LETTERS, Format
from questionbank.models import Batch, Link, Occurrence

MOST_SLOTS = 20  # in a section


def pattern_of_upload(batch: Batch, *, only_its_questions: bool) -> Blueprint:
    """Its sections, and in each the questions of one format and marks as a slot, with their ORs."""
    stand_ins = Link.objects.filter(kind=Link.Kind.VISUALLY_IMPAIRED).values("second_id")
    found = batch.occurrences.exclude(question__in=stand_ins).select_related("question").order_by("position")
    occurrences = list(found[: MAX_QUESTIONS + 1])
    if not occurrences or len(occurrences) > MAX_QUESTIONS:
        raise bank.Refused(f"A pattern is taken from an upload of 1 to {MAX_QUESTIONS} questions.")
    runs = [list(run) for _, run in groupby(occurrences, lambda occurrence: occurrence.section)]
    slots = [own for own in map(_slots, runs if len(runs) <= MAX_SECTIONS else [occurrences]) if own]
    if not slots or max(map(len, slots)) > MOST_SLOTS:
        raise bank.Refused("This upload is not laid out as one paper, so it has no pattern to take.")
    only = batch.pk if only_its_questions else None
    sections = tuple(Section(id, "", own, batch=only) for id, own in zip(LETTERS, slots, strict=False))
    total = sum(section.total for section in sections)
    return Blueprint(
        batch.subject, total, sections, batch.exam.name, batch.grade, negative_marks=batch.exam.negative_marks
    )


def _slots(occurrences: list[Occurrence]) -> tuple[Slot, ...]:
    counts: dict[tuple[Format, float], list[int]] = {}  # of numbered questions, and of ORs
    last = None
    for occurrence in occurrences:
        if not occurrence.alternative:
            form = Format(occurrence.question.format)
            marks = max(0.5, round(2 * (occurrence.question.marks or form.usual_marks)) / 2)
            last = counts.setdefault((form, marks), [0, 0])
            last[0] += 1
        elif last:
            last[1] = min(last[0], last[1] + 1)
    return tuple(Slot(form, marks, count, count, ors) for (form, marks), (count, ors) in counts.items())
