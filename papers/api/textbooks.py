"""A chapter's PDF, given for a paper: its exercises enter the bank, and drafts must be written from its text."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from django.urls import reverse

from papers import models
from papers.assembly.paper import PaperContent, Textbook
from papers.authoring.drafted import Wish
from papers.authoring.textbook import FEWEST_ON_A_PAGE, Chapter, Citation, boxes_of
from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.base.isolation import isolated
from questionbank.content.draft import Draft
from questionbank.extraction import InputFile, is_document
from questionbank.models import Batch, Job, Source, User

from .access import find_paper
from .revisions import check_open, revise


def start_textbook(record: models.Paper, owner: User, file: InputFile, chapter: str) -> Job:
    check_open(record, None)
    bank.check_file(file)
    if not is_document(file.data):
        raise UnusableInput(f"{file.name} is not a PDF or a photo. Choose the chapter's PDF.")
    return bank.start_job(
        "read_textbook",
        title=f"Reading {file.name}",
        owner=owner,
        queue=bank.LONG,
        for_paper=str(record.pk),
        owner_id=owner.pk,
        name=file.name,
        sha256=bank.store_file(file.data).pk,
        chapter=chapter,
    )


def textbook_job(
    progress: bank.Progress, *, for_paper: str, owner_id: int, name: str, sha256: str, chapter: str
) -> bank.JobResult:
    """It is an upload like any other, and its owner's. One that was uploaded before is used as it is."""
    blueprint, owner = find_paper(for_paper).revision.content.blueprint, User.objects.get(pk=owner_id)
    scope = bank.make_scope(blueprint.exam, blueprint.subject, blueprint.grade)
    try:
        batch = bank.import_now(bank.Upload(InputFile(name, bank.file_bytes(sha256))), scope, progress, owner)
    except bank.AlreadyImported as already:
        batch = already.batch
    if _chapter_in(batch) is None:
        raise UnusableInput(f"Too little text could be read in {name} to write questions from. Try another copy.")
    if chapter:
        unsure = bank.questions_editable_by(owner).filter(batch=batch, batch__owner=owner).exclude(chapter=chapter)
        for question in unsure:
            if not question.chapter or "chapter" in question.estimated:
                bank.revise_question(owner, question.pk, seen=None, tags={"chapter": chapter})
    record = find_paper(for_paper)
    paper, textbook = record.revision.content, Textbook(batch.pk, chapter)
    if textbook not in paper.textbooks:
        others = tuple(own for own in paper.textbooks if own.chapter != chapter)
        revise(record, replace(paper, textbooks=(*others, textbook)), owner, None, f"Added the textbook {name}")
    return {"url": reverse("papers:gaps", args=[record.pk])}


def remove_textbook(record: models.Paper, actor: User, batch: int) -> None:
    """The upload stays."""
    paper = record.revision.content
    kept = tuple(textbook for textbook in paper.textbooks if textbook.batch != batch)
    if kept != paper.textbooks:
        revise(record, replace(paper, textbooks=kept), actor, None, "Stopped using a textbook")


def textbooks_of(paper: PaperContent, actor: User) -> list[tuple[Textbook, Batch]]:
    """Less those that have been undone or deleted, or that this person may not use."""
    usable = bank.batches_usable_by(actor).filter(state=Batch.State.DONE)
    batches = usable.in_bulk([textbook.batch for textbook in paper.textbooks])
    return [(textbook, batches[textbook.batch]) for textbook in paper.textbooks if textbook.batch in batches]


def chapters_of(paper: PaperContent, actor: User, wishes: Sequence[Wish]) -> list[Chapter | None]:
    """What each wish must be written from."""
    batches, read = {textbook.chapter: batch for textbook, batch in textbooks_of(paper, actor)}, cache(_chapter_in)
    found = (batches.get(wish.chapter) or batches.get("") for wish in wishes)
    return [read(batch) if batch else None for batch in found]


def _chapter_in(batch: Batch) -> Chapter | None:
    source = batch.sources.get(role="questions")
    pages = json.loads(bank.file_bytes(source.page_texts_id)) if source.page_texts_id else []
    return Chapter(source.pk, source.name, tuple(pages)) if sum(map(len, pages)) >= FEWEST_ON_A_PAGE else None


def mark_citations(drafts: Sequence[Draft]) -> None:
    """Notes where on its page each draft's passage stands."""
    citing = [draft.origin.details for draft in drafts if "citation" in draft.origin.details]
    for source in Source.objects.filter(pk__in=[details["textbook"] for details in citing]):
        own = [details for details in citing if details["textbook"] == source.pk]
        citations = [Citation(source.pk, details["textbook_page"], details["citation"]) for details in own]
        data = bank.file_bytes(source.asset_id)
        if data.startswith(b"%PDF"):
            for details, boxes in zip(own, isolated(boxes_of)(data, citations), strict=True):
                details["citation_boxes"] = [[round(edge, 1) for edge in box] for box in boxes]
