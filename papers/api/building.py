"""Making a paper: from a blueprint, from chosen questions, or from another paper."""

import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.urls import reverse

from papers import models
from papers.assembly.assemble import assemble, availability
from papers.assembly.paper import Address, PaperContent
from papers.assembly.shortage import Short
from papers.assembly.worksheet import graded
from papers.blueprints.model import Blueprint
from papers.blueprints.reading import StatedBlueprint
from questionbank import api as bank
from questionbank.base.records import Json, dump, load
from questionbank.content.draft import Status
from questionbank.content.script import language_of_subject
from questionbank.models import Job, User

from .blueprints import InvalidBlueprint, check_blueprint, syllabus_for
from .pool.candidates import generated_among, in_scope, lacking_a_class, pool_for
from .revisions import write_revision
from .series import ensure_series, find_series, lock_series, next_number, revisions_in


@dataclass(frozen=True)
class Stock:
    """What the bank holds for a blueprint."""

    ready: Counter[Address]
    waiting: int  # questions of its chapters that need review
    classless: int  # and those that would do, if they had a class
    papers_left: int  # how many such papers it could fill without a repeat, at most
    generated: Counter[Address]  # how many of `ready` the generators would write
    is_endless: bool  # they could fill it alone, with new numbers each time


def new_seed() -> int:
    return secrets.randbelow(2**31)


def frame_for(blueprint: Blueprint, seed: int) -> PaperContent:
    """A paper without questions yet, holding what it needs of the syllabus."""
    syllabus = syllabus_for(blueprint.exam, blueprint.subject, blueprint.grade)
    subject = bank.find_subject(blueprint.subject)
    return PaperContent(
        blueprint,
        (),
        seed,
        languages=tuple(filter(None, [language_of_subject(blueprint.subject)])),
        subject_code=subject.code if subject else "",
        chapter_codes={chapter.name: chapter.code for chapter in syllabus.chapters if chapter.code} if syllabus else {},
        chapter_weights=syllabus.weights(blueprint) if syllabus else {},
    )


def build_paper(
    source: Blueprint | StatedBlueprint,
    *,
    owner: User | None,
    seed: int | None = None,
    with_gaps: bool = False,
    **details: Any,
) -> models.Paper:
    """`details` are fields of the paper. Raises `InvalidBlueprint` or `Short`, and then stores nothing."""
    report = check_blueprint(source)
    if report.unbuildable:
        raise InvalidBlueprint(report)
    blueprint = report.resolved
    record = models.Paper(owner=owner, **details)
    frame = frame_for(blueprint, new_seed() if seed is None else seed)

    def draw() -> PaperContent:
        pool = pool_for(record, blueprint, seed=frame.seed)
        places = assemble(blueprint, pool, frame.seed, chapter_weights=frame.chapter_weights, with_gaps=with_gaps)
        return replace(frame, places=places)

    return build_drawn(record, draw, "First attempt")


def build_drawn(record: models.Paper, draw: Callable[[], PaperContent], reason: str) -> models.Paper:
    while True:  # again if another paper of its series was made or changed meanwhile
        siblings = revisions_in(record.series_id)
        paper = draw()
        if paper.blueprint.is_worksheet:
            paper = graded(paper)
        with transaction.atomic():
            if record.series_id:
                lock_series(record.series_id)
            if revisions_in(record.series_id) == siblings:
                paper = replace(paper, series_number=next_number(record.series_id))
                record.title = paper.title
                return create_paper(record, paper, reason)


def create_paper(record: models.Paper, paper: PaperContent, reason: str) -> models.Paper:
    with transaction.atomic():
        record.save(force_insert=True)
        write_revision(record, paper, record.owner, reason)
    return record


def start_building(
    owner: User,
    blueprint: Blueprint,
    *,
    exam_date: date | None,
    series: str = "",
    bank_only: bool = False,
    with_gaps: bool = False,
) -> Job:
    report = check_blueprint(blueprint)
    if report.unbuildable:
        raise InvalidBlueprint(report)
    arguments: dict[str, Any] = {
        "paper_id": str(uuid4()),
        "owner_id": owner.pk,
        "blueprint": dump(blueprint),
        "series": series,
        "bank_only": bank_only,
        "with_gaps": with_gaps,
    }
    title = f"Making your paper: {report.resolved.title}"
    return bank.start_job(
        "build_paper", title=title, owner=owner, exam_date=exam_date and exam_date.isoformat(), **arguments
    )


class BuildResult(bank.JobResult, total=False):
    shortages: list[Json]


def build_job(
    progress: bank.Progress,
    *,
    paper_id: str,
    owner_id: int,
    blueprint: Json,
    exam_date: str | None,
    series: str,
    bank_only: bool,
    with_gaps: bool = False,
) -> BuildResult:
    """The paper's id is chosen beforehand, so a second delivery makes no second paper."""
    progress(0, 1, "Choosing questions")
    owner = User.objects.get(pk=owner_id)
    try:
        if not models.Paper.objects.filter(pk=paper_id).exists():
            build_paper(
                load(Blueprint, blueprint),
                owner=owner,
                id=paper_id,
                exam_date=date.fromisoformat(exam_date) if exam_date else None,
                series=ensure_series(owner, series) if series else None,
                bank_only=bank_only,
                with_gaps=with_gaps,
            )
    except Short as short:
        shortages = [shortage.to_json() for shortage in short.shortages]
        url = f"{reverse('papers:pattern')}?short={paper_id}"
        return {"url": url, "shortages": shortages, "failure": "The bank has too few questions for this paper."}
    return {"url": reverse("papers:detail", args=[paper_id])}


def stock_for(owner: User, blueprint: Blueprint, series: str = "", bank_only: bool = False) -> Stock:
    record = models.Paper(owner=owner, series=find_series(owner, series) if series else None, bank_only=bank_only)
    candidates = pool_for(record, blueprint).grouped
    ready = availability(blueprint, candidates)
    generated = availability(blueprint, generated_among(candidates))
    waiting = in_scope(bank.questions_visible_to(owner).filter(status=Status.FLAGGED), blueprint).count()
    left = min((ready[address] // slot.printed for address, _, slot in blueprint.slots()), default=0)
    return Stock(
        ready,
        waiting,
        lacking_a_class(bank.questions_editable_by(owner), blueprint).count(),
        left,
        generated,
        all(generated[at] >= s.printed for at, _, s in blueprint.slots()),
    )


def copy_paper(record: models.Paper, owner: User) -> models.Paper:
    """A new draft with the same questions, and so in no series."""
    paper = replace(record.revision.content, series_number=0)
    copy = models.Paper(
        title=f"{(paper.title if record.series_id else record.title)[:290]} (copy)",
        owner=owner,
        bank_only=record.bank_only,
        layout=record.layout,
    )
    copy.layout_changes = record.layout_changes
    create_paper(copy, paper, f"Copied from {record.title}")
    return copy
