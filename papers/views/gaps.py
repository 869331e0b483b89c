"""Filling a paper's gaps, and the screen on which drafts are accepted."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from papers import api, models
from papers.assembly.gaps import wanted_in_words
from papers.blueprints.model import counted
from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.content import codes
from questionbank.extraction import InputFile
from questionbank.models import Source, User
from questionbank.web.access import Request, seen_revision, whole_number

from .access import editable_paper, paper_url, teacher
from .page import DRAFT_STATES

AROUND_A_PASSAGE = 70  # points of its page that show above and below it


@teacher
def fill(request: Request, pk: UUID) -> HttpResponse:
    record, only = editable_paper(request, pk), request.GET.get("of", "")
    paper = record.revision.content
    gaps = [(index, side, gap) for index, side, gap in paper.gaps() if only in ("", gap.id)]
    if not gaps or record.state not in DRAFT_STATES:
        messages.info(request, "There is no gap left to fill there.")
        return redirect(paper_url(record))
    chapters, error = list(dict.fromkeys(gap.candidate.chapter for _, _, gap in gaps)), ""
    if request.method == "POST":
        try:
            return redirect(_act(request, record, only, chapters))
        except (bank.Refused, UnusableInput) as refusal:
            error = str(refusal)
    context = {
        "record": record,
        "only": only,
        "gaps": [
            {
                "name": paper.name_of(index, side),
                "wanted": wanted_in_words(gap),
                "index": index,
                "side": side,
                "id": gap.id,
            }
            for index, side, gap in gaps
        ],
        "chapters": chapters,
        "textbooks": api.textbooks_of(paper, request.user),
        "chat_request": "" if record.bank_only else api.chat_request(record, request.user, only),
        "reply": request.POST.get("reply", ""),
        "waiting": len(api.undecided(api.waiting_drafts(record, request.user))),
        "error": error,
    }
    return render(request, "papers/gaps.html", context, status=422 if error else 200)


def _act(request: Request, record: models.Paper, only: str, chapters: list[str]) -> str:
    """Gives the page to go to."""
    user, (action, _, batch) = request.user, request.POST.get("do", "").partition(":")
    match action:
        case "textbook":
            if (file := request.FILES.get("file")) is None:
                raise bank.Refused("Choose the chapter's PDF.")
            if (chapter := request.POST.get("chapter", chapters[0])) not in chapters:
                raise bank.Refused("Choose which chapter it is.")
            bank.check_upload_size(file.name or "", file.size or 0)
            job = api.start_textbook(record, user, InputFile(file.name or "The chapter", file.read()), chapter)
            return reverse("job", args=[job.pk])
        case "remove":
            api.remove_textbook(record, user, whole_number(batch))
            return request.get_full_path()
        case "reply":
            if notes := api.take_reply(record, user, request.POST.get("reply", ""), only):
                messages.warning(request, " ".join(notes))
            return reverse("papers:drafts", args=[record.pk])
        case "model":
            return reverse("job", args=[api.draft_gaps(record, user, only).pk])
        case "bank":
            if not (count := api.fill_from_bank(record, user, seen=None)):
                raise bank.Refused("The bank has no ready question that fits a gap.")
            messages.success(request, f"{counted(count, 'gap')} filled from the bank.")
            return paper_url(record)
    raise bank.Refused("Press one of the buttons.")


@teacher
def drafts(request: Request, pk: UUID) -> HttpResponse:
    record = editable_paper(request, pk)
    waiting = api.waiting_drafts(record, request.user)
    if request.method == "POST":
        return _decide(request, record, waiting)
    undecided, asked = api.undecided(waiting), request.GET.get("asked", "").replace("\0", "")
    context = {
        "record": record,
        "rows": [_row(draft, request.user) for draft in undecided],
        "others": [_row(draft, request.user) for draft in waiting if draft not in undecided],
        "job": request.user.jobs.filter(arguments__request=asked).first() if asked else None,
        "has_gaps": bool(record.revision.content.gaps()),
    }
    return render(request, "papers/drafts.html", context)


def _decide(request: Request, record: models.Paper, waiting: list[api.Waiting]) -> HttpResponse:
    action, _, number = request.POST.get("do", "").partition(":")
    draft = next((draft for draft in waiting if str(draft.question.pk) == number), None)
    try:
        if draft is None or action not in ("accept", "reject"):
            raise bank.Refused("That draft has been dealt with already.")
        if action == "accept":
            api.accept_draft(record, request.user, draft, seen=seen_revision(request))
        else:
            bank.reject(request.user, draft.question.pk, seen=seen_revision(request), reason="The draft was not wanted")
    except bank.Refused as refusal:
        changed = "Someone changed that draft meanwhile. Read it again."
        messages.error(request, changed if isinstance(refusal, bank.Conflict) else str(refusal))
        return redirect(request.path)
    if action == "accept" and draft.spot and not api.undecided(api.waiting_drafts(record, request.user)):
        return redirect(paper_url(record, draft.spot.set))
    return redirect(request.path)


def _row(draft: api.Waiting, user: User) -> dict[str, Any]:
    details = draft.question.occurrences.all()[0].details
    return {
        "question": draft.question,
        "name": draft.name,
        "details": details,
        "doubts": [f for f in draft.question.findings.all() if f.is_open and f.code != codes.MODEL_DRAFT],
        "page": _page_of(details, user),
    }


def _page_of(details: dict[str, Any], user: User) -> dict[str, Any] | None:
    """The part of the textbook's page that holds the cited passage; all of it where that has no known place."""
    sources = Source.objects.filter(pk=details.get("textbook", 0), batch__in=bank.batches_visible_to(user))
    if "citation" not in details or (source := sources.first()) is None:
        return None
    number, boxes = details["textbook_page"], details.get("citation_boxes", [])
    width, height = source.page_sizes[number - 1]
    top = max(0, min((box[1] for box in boxes), default=0) - AROUND_A_PASSAGE)
    bottom = min(height, max((box[3] for box in boxes), default=height) + AROUND_A_PASSAGE)
    return {
        "url": reverse("bank:page", args=[source.pk, number]),
        "view": f"0 {top:g} {width:g} {bottom - top:g}",
        "width": f"{width:g}",
        "height": f"{height:g}",
        "marks": " ".join(f"M{left:g} {upper:g}H{right:g}V{lower:g}H{left:g}Z" for left, upper, right, lower in boxes),
    }
