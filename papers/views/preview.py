"""A paper's page, and what each button on it does."""

from contextlib import nullcontext
from uuid import UUID

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import reswap

from papers import api, models
from questionbank import api as bank
from questionbank.models import Job
from questionbank.web.access import Request, go_to, repeatable, whole_numbers

from .access import check_may_edit, editable_paper, paper_url, reader, set_shown, visible_paper
from .page import SAVE_COMMENTS, page_context

_WHOLE_PAPER = ("send-back", "rebuild", "approve", "submit", "return", "cancel")  # their result shows at the top


@repeatable(lambda request: bool(request.htmx) and request.POST.get("do") == "send-back")
@reader
def detail(request: Request, pk: UUID) -> HttpResponse:
    record = visible_paper(request, pk)
    set_index = set_shown(request, record)
    if request.method != "POST":
        error = api.last_refusal(record, request.user) if "refused" in request.GET else ""
        return render(request, "papers/detail.html", page_context(request, record, set_index) | {"error": error})
    action, *numbers = request.POST.get("do", "").split(":")
    index, side, *_ = [*whole_numbers(numbers), 0, 0]
    spot = api.Spot(index, side, set_index)
    error, status = "", 200
    try:
        with transaction.atomic() if action in SAVE_COMMENTS else nullcontext():
            job = _act(request, record, action, spot)
        if job:
            return go_to(request, reverse("job", args=[job.pk]))
    except api.FigureByHand as wanted:
        form = reverse("papers:figure", args=[pk, wanted.index, wanted.side])
        return go_to(request, f"{form}?set={set_index}")
    except bank.Refused as refusal:
        error, status = str(refusal), 409 if isinstance(refusal, api.Stale) else 422
    if not request.htmx and not error:
        return redirect(paper_url(record, set_index))
    if error:  # what was refused may have changed it in memory
        record = visible_paper(request, pk)
    context = page_context(request, record, set_index, done="" if error else action)
    template = "papers/detail.html#paper" if request.htmx else "papers/detail.html"
    response = render(request, template, context | {"error": error}, status=status)
    return reswap(response, "outerHTML show:window:top") if action in _WHOLE_PAPER and not error else response  # type: ignore[arg-type]


def _act(request: Request, record: models.Paper, action: str, spot: api.Spot) -> Job | None:
    """Returns the job, if the work was left to one."""
    user, given, seen = request.user, request.POST, request.POST.get("seen", "")
    is_moderating = action in ("approve", "return") and user in api.moderators_of(record)
    if action not in ("comment", "comment-on") and not is_moderating:
        check_may_edit(request, record)
    if action in SAVE_COMMENTS:
        _save_comments(request, record)
    match action:
        case "send-back":
            ticked = _ticked(record, spot.set, given.getlist("tick"))
            api.send_back(record, user, given.get("feedback", ""), ticked, seen=seen, set_index=spot.set)
        case "lock" | "unlock":
            api.set_lock(record, user, spot, action == "lock", seen=seen)
        case "up" | "down":
            api.move(record, user, spot, -1 if action == "up" else 1, seen=seen)
        case "marks":
            api.set_marks(record, user, spot, _number(given.get(f"marks-{spot.index}", "")), seen=seen)
        case "remove":
            api.remove_question(record, user, spot, seen=seen)
        case "correct":
            api.take_correction(record, user, spot, seen=seen)
        case "fits-figure" | "fits-answer" | "fits-alternative" | "fits-translation":
            api.settle(record, user, spot, action.removeprefix("fits-"), seen=seen)
        case "no-alternative":
            api.put_alternative(record, user, spot, None, seen=seen)
        case "lift":
            api.lift_exclusion(record, user, spot.index, seen=seen)
        case "correct-scheme":
            api.issue_corrected_scheme(record, user)
        case "rebuild":
            api.rebuild(record, user, seen=seen)
        case "approve" if request.htmx and bank.running_workers().exists():  # a program's plain post waits
            job = api.start_approving(record, user, seen=seen)
            _save_comments(request, record)
            return job
        case "approve":
            api.approve(record, user, seen=seen)
            _save_comments(request, record)
        case "submit":
            api.submit(record, seen=seen)
        case "return":
            api.return_to_author(record, user, seen=seen)
        case "cancel":
            api.cancel(record, seen=seen)
        case "comment" | "comment-on":
            if not any(text.strip() for name, text in given.items() if name.startswith("comment")):  # type: ignore[union-attr]
                raise bank.Refused("Write a comment first.")
        case _:
            raise bank.Refused("Press one of the buttons.")
    return None


def _save_comments(request: Request, record: models.Paper) -> None:
    """All that are typed. Each names its question by id, and so lands on it wherever it now stands."""
    for name in [name for name in request.POST if name.partition("-")[0] == "comment"]:
        if (text := request.POST.get(name, "")).strip():
            api.comment(record, request.user, text, name.partition("-")[2])


@repeatable()
@reader
@require_POST
def forecast(request: Request, pk: UUID) -> HttpResponse:
    record = editable_paper(request, pk)
    set_index = set_shown(request, record)
    ticked = _ticked(record, set_index, request.POST.getlist("tick"))
    found = api.forecast(record, request.POST.get("feedback", ""), ticked, set_index)
    return render(request, "papers/_forecast.html", {"forecast": found})


def _ticked(record: models.Paper, set_index: int, ids: list[str]) -> list[api.Spot]:
    whole = record.revision.content
    paper = whole.turned_to(set_index) if whole.parallels else whole
    return [
        api.Spot(index, side, set_index)
        for index, place in enumerate(paper.places)
        for side, item in enumerate(place.sides)
        if item.id in ids
    ]


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return 0
