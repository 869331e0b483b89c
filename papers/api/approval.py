"""Approval and its files, moderation, and cancelling."""

import io
import json
import zipfile
from dataclasses import dataclass, fields
from functools import cache
from typing import Any

from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from papers import models
from papers.assembly.paper import SET_NAMES, Paper
from papers.assembly.sets import all_sets
from papers.blueprints.model import listed
from papers.rendering import files
from papers.rendering.document import Layout, Letterhead
from questionbank import api as bank
from questionbank.content.draft import Status
from questionbank.models import Job, User

from .access import find_paper, moderators_of
from .export import paper_json
from .revisions import State, check_open, locked, verdict_of
from .setup import paper_settings
from .supply import keep_secret

MAX_COMMENT = 2000


@dataclass(frozen=True)
class Correction:
    """A question that the bank changed after the paper took it."""

    paper: models.Paper
    question_id: int
    what: str


def letterhead_for(paper: Paper) -> Letterhead:
    school, settings = bank.school(), paper_settings()
    return Letterhead(
        school=school.name,
        logo=school.logo_id or "",
        board_line=settings.board_line if paper.blueprint.exam.upper() == "CBSE" else "",
        footer=settings.footer.replace("{time}", f"{timezone.localtime():%d %B %Y, %H:%M}".lstrip("0")),
    )


def layout_for(record: models.Paper) -> Layout:
    saved = record.layout or models.Layout.objects.first() or models.Layout()
    return Layout(**{field.name: getattr(saved, field.name) for field in fields(Layout)} | record.layout_changes)


def obstacles(record: models.Paper) -> list[str]:
    """What stops this paper from being approved."""
    paper = record.revision.content
    found = verdict_of(paper).issues
    names = {item.id: paper.name_of(index) for index, place in enumerate(paper.places) for item in place.sides}
    for correction in corrections(models.Paper.objects.filter(pk=record.pk)):
        if correction.what == "corrected":
            name = names.get(str(correction.question_id), "A question of another set")
            found.append(f"{name} has been corrected in the bank. Take the correction, or swap it.")
    if record.series_id:
        others = models.Paper.objects.filter(series=record.series_id, state=State.APPROVED).exclude(pk=record.pk)
        used = models.Item.objects.filter(revision__in=others.values("current"), question__in=list(names))
        if repeats := [names[str(pk)] for pk in used.values_list("question_id", flat=True).distinct()]:
            found.append(f"This series has already used {listed(repeats)}. Swap before approving.")
    return found


def _check_fit_to_print(record: models.Paper) -> None:
    if problems := obstacles(record):
        raise bank.Refused(" ".join(problems))
    if broken := files.unprintable(record.revision.content):
        raise bank.Refused(f"A formula in {listed(broken)} cannot be printed. Edit or swap before approving.")


def _check_may_approve(record: models.Paper, actor: User | None, seen: str | None) -> None:
    check_open(record, seen, State.SUBMITTED)
    moderators = moderators_of(record)
    if moderators and not (record.state == State.SUBMITTED and actor and (actor.is_admin or actor in moderators)):
        raise bank.Refused(f"Papers of this subject are approved by {listed([str(m) for m in moderators], 'or')}.")


def start_approving(record: models.Paper, actor: User, *, seen: str) -> Job:
    """Leaves the files to a worker. What can be refused at once is."""
    _check_may_approve(record, actor, seen)
    if problems := obstacles(record):
        raise bank.Refused(" ".join(problems))
    arguments: dict[str, Any] = {"paper": str(record.pk), "actor_id": actor.pk, "seen": record.revision.sha256}
    return bank.start_job(approve_job, title=f"Making the files of {record.title}", owner=actor, **arguments)


def approve_job(progress: bank.Progress, *, paper: str, actor_id: int, seen: str) -> dict[str, Any]:
    """A refusal is shown on the paper's page, where it can be mended."""
    progress(0, 1, "Writing the Word and PDF files")
    url = reverse("papers:detail", args=[paper])
    try:
        approve(find_paper(paper), User.objects.get(pk=actor_id), seen=seen)
    except bank.Refused as refusal:
        if not models.Approval.objects.filter(paper=paper, sha256=seen).exists():  # or this is a second delivery
            return {"url": f"{url}?refused=1", "refusal": str(refusal)}
    return {"url": url}


def last_refusal(record: models.Paper, actor: User) -> str:
    """Why the approval that this person last started was refused, if it was."""
    job = actor.jobs.filter(arguments__paper=str(record.pk)).order_by("created_at").last()
    return job.result.get("refusal", "") if job and record.is_open else ""


def approve(record: models.Paper, actor: User | None, *, seen: str | None = None) -> models.Approval:
    """The files are made first, outside the transaction; they count only if the paper has not changed meanwhile."""
    _check_may_approve(record, actor, seen)
    _check_fit_to_print(record)
    paper = record.revision.content
    stem = files.file_stem(paper.blueprint, timezone.localtime())
    made = files.render(paper, stem, letterhead_for(paper), layout_for(record), cache(bank.file_bytes))
    data = json.dumps(paper_json(record) | {"state": State.APPROVED}, ensure_ascii=False, indent=1).encode()
    stored = [(file, bank.store_file(file.data)) for file in [*made, files.File("json", "", f"{stem}.json", data)]]
    with locked(record, seen, State.SUBMITTED):
        if problems := obstacles(record):
            raise bank.Refused(" ".join(problems))
        revision = record.revision
        approval = models.Approval.objects.create(paper=record, revision=revision, sha256=revision.sha256, by=actor)
        models.File.objects.bulk_create(
            models.File(approval=approval, kind=file.kind, set_name=file.set_name, name=file.name, asset=asset)
            for file, asset in stored
        )
        _set_state(record, State.APPROVED)
    return approval


def _set_state(record: models.Paper, state: str) -> None:
    record.state = state
    record.save(update_fields=["state"])


def cancel(record: models.Paper, *, seen: str | None = None) -> None:
    with locked(record, seen, State.SUBMITTED):
        _set_state(record, State.CANCELLED)


def submit(record: models.Paper, *, seen: str) -> None:
    moderators = list(moderators_of(record))
    if not moderators:
        raise bank.Refused("This subject has no moderator, so you can approve the paper yourself.")
    _check_fit_to_print(record)
    with locked(record, seen):
        record.shared_with.add(*moderators)
        keep_secret(record)
        _set_state(record, State.SUBMITTED)


def return_to_author(record: models.Paper, actor: User, text: str, *, seen: str) -> None:
    """By its moderator, or taken back by its author. It uses no attempt."""
    with locked(record, seen, State.SUBMITTED):
        if record.state != State.SUBMITTED or not (
            actor.is_admin or actor == record.owner or actor in moderators_of(record)
        ):
            raise bank.Refused("Only a paper that is with its moderator can be returned, by them or by its author.")
        if text.strip():
            comment(record, actor, text)
        _set_state(record, State.PREVIEW)


def comment(record: models.Paper, actor: User, text: str, question_id: str = "") -> None:
    text = text.replace("\0", "").strip()
    if not 0 < len(text) <= MAX_COMMENT:
        raise bank.Refused(f"Write a comment of up to {MAX_COMMENT} characters.")
    known = any(item.id == question_id for item in record.revision.content.items())
    record.comments.create(author=actor, text=text, question_id=int(question_id) if known else None)


def draft_pdf(record: models.Paper, set_index: int = 0) -> tuple[str, bytes]:
    paper = record.revision.content
    label = f"Set {SET_NAMES[set_index]}" if paper.set_count > 1 else ""
    data = files.draft_pdf(
        all_sets(paper)[set_index], letterhead_for(paper), layout_for(record), bank.file_bytes, label
    )
    return f"{preview_stem(record)}.pdf", data


def preview_stem(record: models.Paper) -> str:
    return f"preview_{files.file_stem(record.revision.content.blueprint, timezone.localtime())}"


def everything(approval: models.Approval) -> tuple[str, bytes]:
    out, stored = io.BytesIO(), list(approval.files.all())
    with zipfile.ZipFile(out, "w") as archive:
        for file in stored:
            archive.writestr(file.name, bank.file_bytes(file.asset_id))
    return stored[0].name.rpartition(".")[0] + ".zip", out.getvalue()


def corrections(papers: QuerySet[models.Paper]) -> list[Correction]:
    """Found by comparing each pinned version with the bank's present one."""
    items = models.Item.objects.filter(revision__in=papers.values("current")).filter(
        ~Q(version=F("question__version")) | ~Q(question__status=Status.VALID)
    )
    words = {Status.VALID.value: "corrected", Status.FLAGGED.value: "questioned by a reviewer"}
    return [
        Correction(item.revision.paper, item.question_id, words.get(item.question.status, "withdrawn"))
        for item in items.select_related("question", "revision__paper").defer("revision__data").order_by("pk")
    ]
