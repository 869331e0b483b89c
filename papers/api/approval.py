"""Approval: what stands in its way, and the files that it makes."""

import io
import json
import zipfile
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from papers import models
from papers.assembly.derived import unsettled_in
from papers.assembly.paper import SET_NAMES, PaperContent
from papers.blueprints.model import listed
from papers.rendering import files
from papers.rendering.instructions import untrue_instructions
from questionbank import api as bank
from questionbank.base.records import dump
from questionbank.content.draft import Status
from questionbank.models import Job, User

from .access import find_paper, moderators_of
from .export import paper_json, sheet_json
from .printing import layout_for, letterhead_for
from .results.keys import new_sheet
from .revisions import State, check_open, locked, set_state, verdict_of
from .secrecy import keep_secret


@dataclass(frozen=True)
class Correction:
    """A question that the bank changed after the paper took it."""

    paper: models.Paper
    question_id: int
    what: str


def obstacles(record: models.Paper) -> list[str]:
    """What stops this paper from being approved."""
    paper = record.revision.content
    found = verdict_of(paper).issues
    found += untrue_instructions(paper)
    for set_index in range(1 + len(paper.parallels)):
        prefix, one = f"Set {SET_NAMES[set_index]}: " if set_index else "", paper.turned_to(set_index)
        found += [prefix + problem for problem in (*unsettled_in(one), *_left_out(one))]
    names = {item.id: paper.name_of(index) for index, place in enumerate(paper.places) for item in place.sides}
    for correction in corrections(models.Paper.objects.filter(pk=record.pk)):
        if correction.what == "corrected":
            name = names.get(str(correction.question_id), "A question of another set")
            found.append(f"{name} has been corrected in the bank. Take the correction, or swap it.")
    if record.series_id:
        others = models.Paper.objects.filter(series=record.series_id, state=State.APPROVED).exclude(pk=record.pk)
        used = models.PinnedVersion.objects.filter(revision__in=others.values("current"), question__in=list(names))
        if repeats := [names[str(pk)] for pk in used.values_list("question_id", flat=True).distinct()]:
            found.append(f"This series has already used {listed(repeats)}. Swap before approving.")
    return found


def _left_out(paper: PaperContent) -> list[str]:
    return [
        f"{paper.name_of(index, side)} is from {exclusion.name}, which is left out. Swap it, or lift that."
        for index, place in enumerate(paper.places)
        for side, item in enumerate(place.sides)
        for exclusion in paper.left_out
        if exclusion.covers(item.candidate)
    ]


def check_fit_to_print(record: models.Paper) -> None:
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
    return bank.start_job("approve_paper", title=f"Making the files of {record.title}", owner=actor, **arguments)


class ApprovalResult(bank.JobResult, total=False):
    refusal: str


def approve_job(progress: bank.Progress, *, paper: str, actor_id: int, seen: str) -> ApprovalResult:
    """A refusal is shown on the paper's page, where it can be mended."""
    progress(0, 1, "Writing the Word and PDF files")
    record, url = find_paper(paper), reverse("papers:detail", args=[paper])
    try:
        approve(record, User.objects.get(pk=actor_id), seen=seen)
    except bank.Refused as refusal:
        if not models.Approval.objects.filter(paper=record, sha256=seen).exists():  # or this is a second delivery
            return {"url": f"{url}?refused=1", "refusal": str(refusal), "failure": str(refusal)}
    return {"url": url}


def last_refusal(record: models.Paper, actor: User) -> str:
    """Why the approval that this person last started was refused, if it was."""
    job = actor.jobs.filter(arguments__paper=str(record.pk)).order_by("created_at").last()
    return job.result.get("refusal", "") if job and record.is_open else ""


def approve(record: models.Paper, actor: User | None, *, seen: str | None = None) -> models.Approval:
    """The files are made first, outside the transaction; they count only if the paper has not changed meanwhile."""
    _check_may_approve(record, actor, seen)
    check_fit_to_print(record)
    paper = record.revision.content
    stem = files.file_stem(paper.blueprint, timezone.localtime())
    sheet = new_sheet(record)
    made = files.render(paper, stem, letterhead_for(paper), layout_for(record), cache(bank.file_bytes), sheet)
    as_approved = paper_json(record) | {"state": State.APPROVED} | sheet_json(sheet)
    data = json.dumps(as_approved, ensure_ascii=False, indent=1).encode()
    stored = [(file, bank.store_file(file.data)) for file in [*made, files.File("json", "", f"{stem}.json", data)]]
    with locked(record, seen, State.SUBMITTED):
        if problems := obstacles(record):
            raise bank.Refused(" ".join(problems))
        revision = record.revision
        approval = models.Approval.objects.create(
            paper=record, revision=revision, sha256=revision.sha256, by=actor, answer_sheet=sheet and dump(sheet)
        )
        models.File.objects.bulk_create(
            models.File(approval=approval, kind=file.kind, set_name=file.set_name, name=file.name, asset=asset)
            for file, asset in stored
        )
        set_state(record, State.APPROVED)
    return approval


def cancel(record: models.Paper, *, seen: str | None = None) -> None:
    with locked(record, seen, State.SUBMITTED):
        set_state(record, State.CANCELLED)
        keep_secret(record)


def everything(approval: models.Approval) -> tuple[str, bytes]:
    """A file that is damaged gives way to a note that says so."""
    out, stored = io.BytesIO(), list(approval.files.all())
    with zipfile.ZipFile(out, "w") as archive:
        for file in stored:
            try:
                archive.writestr(file.name, bank.file_bytes(file.asset_id))
            except bank.DamagedFile as damage:
                archive.writestr(f"MISSING {file.name}.txt", f"{file.name} is not in this ZIP. {damage}")
    return stored[0].name.rpartition(".")[0] + ".zip", out.getvalue()


def corrections(papers: QuerySet[models.Paper]) -> list[Correction]:
    """Found by comparing each pinned version with the bank's present one."""
    items = models.PinnedVersion.objects.filter(revision__in=papers.values("current")).filter(
        ~Q(version=F("question__version")) | ~Q(question__status=Status.VALID)
    )
    words = {Status.VALID.value: "corrected", Status.FLAGGED.value: "sent back to review"}
    return [
        Correction(item.revision.paper, item.question_id, words.get(item.question.status, "withdrawn"))
        for item in items.select_related("question", "revision__paper").defer("revision__data").order_by("pk")
    ]
