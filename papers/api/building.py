"""Making a paper: from a blueprint, from chosen questions, or from another paper."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from random import Random
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.urls import reverse

from papers import models
from papers.assembly.assemble import assemble, availability
from papers.assembly.options import spread_keys
from papers.assembly.paper import Address, Paper, Place
from papers.assembly.shortage import Short
from papers.blueprints.model import Blueprint, Section, Slot
from questionbank import api as bank
from questionbank.content.draft import LETTERS, Format, Status
from questionbank.models import Job, User

from .blueprints import InvalidBlueprint, check_blueprint, syllabus_for
from .revisions import write_revision
from .supply import in_scope, items_of, pool_for, usable_questions

MAX_CHOSEN = 300


@dataclass(frozen=True)
class Stock:
    """What the bank holds for a blueprint."""

    ready: Counter[Address]
    waiting: int  # questions of its chapters that need review
    papers_left: int  # how many such papers it could fill without a repeat, at most


def new_seed() -> int:
    return secrets.randbelow(2**31)


def frame_for(blueprint: Blueprint, seed: int) -> Paper:
    """A paper without questions yet, holding what it needs of the syllabus."""
    syllabus = syllabus_for(blueprint.exam, blueprint.subject, blueprint.grade)
    subject = bank.find_subject(blueprint.subject)
    return Paper(
        blueprint,
        (),
        seed,
        subject_code=subject.code if subject else "",
        chapter_codes={chapter.name: chapter.code for chapter in syllabus.chapters if chapter.code} if syllabus else {},
        chapter_weights=syllabus.weights(blueprint) if syllabus else {},
    )


def build_paper(data: dict[str, Any], *, owner: User | None, seed: int | None = None, **details: Any) -> models.Paper:
    """`details` are fields of the paper. Raises `InvalidBlueprint` or `Short`, and then stores nothing."""
    report = check_blueprint(data)
    if report.unbuildable:
        raise InvalidBlueprint(report)
    blueprint = report.resolved
    record = models.Paper(title=blueprint.title[:300], owner=owner, **details)
    frame = frame_for(blueprint, new_seed() if seed is None else seed)
    places = assemble(blueprint, pool_for(record, blueprint), frame.seed, chapter_weights=frame.chapter_weights)
    return _create(record, replace(frame, places=places), "First attempt")


def _create(record: models.Paper, paper: Paper, reason: str) -> models.Paper:
    with transaction.atomic():
        record.save(force_insert=True)
        write_revision(record, paper, record.owner, reason)
    return record


def start_building(
    owner: User, data: dict[str, Any], *, exam_date: date | None, series: str = "", bank_only: bool = False
) -> Job:
    report = check_blueprint(data)
    if report.unbuildable:
        raise InvalidBlueprint(report)
    arguments = {"paper_id": str(uuid4()), "owner_id": owner.pk, "data": data, "series": series, "bank_only": bank_only}
    title = f"Making your paper: {report.resolved.title}"
    return bank.start_job(
        build_job, title=title, owner=owner, exam_date=exam_date and exam_date.isoformat(), **arguments
    )


def build_job(
    progress: bank.Progress,
    *,
    paper_id: str,
    owner_id: int,
    data: dict[str, Any],
    exam_date: str | None,
    series: str,
    bank_only: bool,
) -> dict[str, Any]:
    """The paper's id is chosen beforehand, so a second delivery makes no second paper."""
    progress(0, 1, "Choosing questions")
    try:
        if not models.Paper.objects.filter(pk=paper_id).exists():
            build_paper(
                data,
                owner=User.objects.get(pk=owner_id),
                id=paper_id,
                exam_date=date.fromisoformat(exam_date) if exam_date else None,
                series=find_series(series) or (models.Series.objects.create(name=series) if series else None),
                bank_only=bank_only,
            )
    except Short as short:
        shortages = [shortage.to_json() for shortage in short.shortages]
        return {"url": f"{reverse('papers:pattern')}?short={paper_id}", "shortages": shortages}
    return {"url": reverse("papers:detail", args=[paper_id])}


def find_series(name: str) -> models.Series | None:
    return models.Series.objects.filter(name__iexact=name).first() if name else None


def stock_for(owner: User, blueprint: Blueprint, series: str = "") -> Stock:
    record = models.Paper(owner=owner, series=find_series(series), bank_only=True)
    ready = availability(blueprint, pool_for(record, blueprint).candidates)
    waiting = in_scope(bank.questions_visible_to(owner).filter(status=Status.FLAGGED), blueprint).count()
    left = min((ready[address] // slot.printed for address, _, slot in blueprint.slots()), default=0)
    return Stock(ready, waiting, left)


def paper_of_questions(owner: User, question_ids: Sequence[int], **details: Any) -> models.Paper:
    """The blueprint follows from the questions: a section for each format, in the order they were chosen."""
    record = models.Paper(owner=owner, **details)
    if not 1 <= len(set(question_ids)) <= MAX_CHOSEN:
        raise bank.Refused(f"Tick from 1 to {MAX_CHOSEN} questions.")
    questions = usable_questions(record).filter(pk__in=question_ids).select_related("subject").order_by("pk")
    if missing := len(set(question_ids)) - len(questions):
        raise bank.Refused(f"{missing} of those questions cannot go into a paper yet. Tick only those marked Ready.")
    found = items_of(question_ids)
    items = [replace(found[str(pk)], by_hand=True) for pk in dict.fromkeys(question_ids)]
    subjects, grades = {q.subject.name for q in questions}, {q.grade for q in questions}
    exam = questions[0].exams.first()
    blueprint = Blueprint(
        subjects.pop() if len(subjects) == 1 else bank.MIXED,
        0,
        (),
        exam.name if exam else "CBSE",
        grades.pop() if len(grades) == 1 else None,
    )
    paper = following(frame_for(blueprint, new_seed()), [Place((0, 0), item) for item in items])
    record.title = paper.blueprint.title[:300]
    return _create(
        record,
        replace(paper, places=tuple(spread_keys(list(paper.places), Random(paper.seed)))),
        "Made of chosen questions",
    )


def following(paper: Paper, places: list[Place]) -> Paper:
    """A paper of these questions, whose blueprint describes them."""

    def kind(place: Place) -> tuple[int, float]:
        content = place.main.content
        return _ORDER.index(content.format), place.marks or content.marks or content.format.usual_marks

    sections: list[Section] = []
    placed: list[Place] = []
    for position, of_format in groupby(sorted(places, key=kind), lambda place: kind(place)[0]):
        slots: list[Slot] = []
        for (_, marks), run in groupby(of_format, kind):
            group = [replace(place, address=(len(sections), len(slots))) for place in run]
            slots.append(Slot(_ORDER[position], marks, len(group), len(group), sum(bool(p.alternative) for p in group)))
            placed += group
        sections.append(Section(LETTERS[len(sections)], _ORDER[position].label, tuple(slots)))
    blueprint = replace(paper.blueprint, sections=tuple(sections), total_marks=sum(s.total for s in sections))
    return replace(paper, blueprint=blueprint, places=tuple(placed), parallels=(), by_hand=True)


_ORDER = sorted(Format, key=lambda form: ["multiple_choice", "student_produced", "written"].index(form.response_type))


def start_by_hand(owner: User, blueprint: Blueprint, first: Place, **details: Any) -> models.Paper:
    """A paper that begins with one typed question."""
    record = models.Paper(owner=owner, title=blueprint.title[:300], **details)
    return _create(record, following(frame_for(blueprint, new_seed()), [first]), "Started with a typed question")


def copy_paper(record: models.Paper, owner: User) -> models.Paper:
    """A new draft with the same questions."""
    copy = models.Paper(
        title=f"{record.title[:290]} (copy)", owner=owner, bank_only=record.bank_only, layout=record.layout
    )
    _create(copy, record.revision.content, f"Copied from {record.title}")
    return copy
