"""A paper's page: the preview, and every button on it."""

from collections import defaultdict
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import reswap

from papers import api, models
from papers.assembly.paper import SET_NAMES, Paper
from papers.assembly.sets import all_sets, labels
from papers.assembly.validator import lacks_answer, shares, validate
from papers.diagrams.record import svg_urls
from papers.rendering import compose, preview
from questionbank import api as bank
from questionbank.models import Job
from questionbank.templatetags.parcha import figure_url
from questionbank.views.access import Request, go_to, whole_numbers

from .access import check_may_edit, paper_url, reader, set_shown, visible_paper
from .files import file_rows

State = models.Paper.State
_WHOLE_PAPER = ("send-back", "rebuild", "approve", "submit", "return", "cancel")  # their result shows at the top


@reader
def detail(request: Request, pk: UUID) -> HttpResponse:
    record = visible_paper(request, pk)
    set_index = set_shown(request, record)
    if request.method != "POST":
        error = api.last_refusal(record, request.user) if "refused" in request.GET else ""
        return render(request, "papers/detail.html", _context(request, record, set_index) | {"error": error})
    action, *numbers = request.POST.get("do", "").split(":")
    index, side, *_ = [*whole_numbers(numbers), 0, 0]
    spot = api.Spot(index, side, set_index)
    error, status = "", 200
    try:
        if job := _act(request, record, action, spot):
            return go_to(request, reverse("job", args=[job.pk]))
    except api.FigureByHand as wanted:
        form = reverse("papers:figure", args=[pk, wanted.index, wanted.side])
        return go_to(request, f"{form}?set={set_index}")
    except bank.Refused as refusal:
        error, status = str(refusal), 409 if isinstance(refusal, api.Stale) else 422
    if not request.htmx and not error:
        return redirect(paper_url(record, set_index))
    context = _context(request, visible_paper(request, pk), set_index, done="" if error else action)
    template = "papers/detail.html#paper" if request.htmx else "papers/detail.html"
    response = render(request, template, context | {"error": error}, status=status)
    return reswap(response, "outerHTML show:window:top") if action in _WHOLE_PAPER and not error else response  # type: ignore[arg-type]


def _act(request: Request, record: models.Paper, action: str, spot: api.Spot) -> Job | None:
    """Returns the job, if the work was left to one."""
    user, given, seen = request.user, request.POST, request.POST.get("seen", "")
    is_moderating = action in ("approve", "return") and user in api.moderators_of(record)
    if action not in ("comment", "comment-on") and not is_moderating:
        check_may_edit(request, record)
    match action:
        case "send-back":
            paper = record.revision.content.turned_to(spot.set if record.revision.content.parallels else 0)
            sides = ((i, side, item) for i, place in enumerate(paper.places) for side, item in enumerate(place.sides))
            ticked = [api.Spot(i, side, spot.set) for i, side, item in sides if item.id in given.getlist("tick")]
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
        case "rebuild":
            api.rebuild(record, user, seen=seen)
        case "approve" if request.htmx and bank.running_workers().exists():  # a program's plain post waits
            return api.start_approving(record, user, seen=seen)
        case "approve":
            api.approve(record, user, seen=seen)
        case "submit":
            api.submit(record, seen=seen)
        case "return":
            api.return_to_author(record, user, given.get("comment", ""), seen=seen)
        case "cancel":
            api.cancel(record, seen=seen)
        case "comment":
            api.comment(record, user, given.get("comment", ""))
        case "comment-on":  # by the question's id, so that it lands on that question wherever it now stands
            api.comment(record, user, given.get(f"comment-{spot.index}", ""), str(spot.index))
        case _:
            raise bank.Refused("Press one of the buttons.")
    return None


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return 0


def _context(request: Request, record: models.Paper, set_index: int, done: str = "") -> dict[str, Any]:
    """`done` is the action that has just worked. What was typed or ticked for any other is kept."""
    whole, user = record.revision.content, request.user
    paper, moderators = all_sets(whole)[set_index], list(api.moderators_of(record))
    is_author, is_approved = api.may_edit(user, record), record.state == State.APPROVED
    is_draft = record.state in (State.PREVIEW, State.FINAL_CHOICE)
    label = f"Set {SET_NAMES[set_index]}" if whole.set_count > 1 else ""
    layout = replace(api.layout_for(record), columns=1)
    document = compose.question_paper(paper, api.letterhead_for(whole), layout, label)
    comments = defaultdict(list)
    present = {item.id for item in paper.items()}
    for comment in record.comments.select_related("author"):
        comments[str(comment.question_id) if str(comment.question_id) in present else ""].append(comment)
    corrections = {str(c.question_id): c.what for c in api.corrections(models.Paper.objects.filter(pk=record.pk))}
    changed = {change["after"]["id"] for change in record.revision.changes if change["after"] and is_draft}
    names, ticked = labels(whole), request.POST.getlist("tick") if done != "send-back" else []
    drawn = svg_urls(figure for item in paper.items() for figure in item.content.figures)
    pieces = [
        vars(piece)
        | (
            {
                **_place(paper, piece.index, piece.side),
                "label": names[piece.item.id],
                "comments": comments[piece.item.id],
                "typed": request.POST.get(f"comment-{piece.item.id}", "") * (done != "comment-on"),
                "correction": corrections.get(piece.item.id),
                "is_changed": piece.item.id in changed,
                "is_ticked": piece.item.id in ticked,
                "lacks_answer": lacks_answer(piece.item.content),
            }
            if piece.item
            else {}
        )
        for piece in preview.pieces(paper, document, lambda sha256: drawn.get(sha256) or figure_url(sha256))
    ]
    return {
        "record": record,
        "paper": paper,
        "header": document.header,
        "pieces": pieces,
        "set": set_index,
        "sets": SET_NAMES[: whole.set_count] * (whole.set_count > 1),
        "here": paper_url(record, set_index),
        "is_author": is_author,
        "is_draft": is_draft,
        "can_edit": is_author and is_draft and (not set_index or bool(whole.parallels)),
        "can_moderate": record.state == State.SUBMITTED and (user in moderators or user.is_admin),
        "can_comment": record.is_open and bool(moderators or not is_author or record.shared_with.exists()),
        "moderators": moderators,
        "comments": comments[""],
        "limit": api.paper_settings().attempt_limit,
        "obstacles": api.obstacles(record) if record.is_open else [],
        "warnings": validate(replace(paper, parallels=())).warnings,
        "unanswered": [piece for piece in pieces if piece.get("lacks_answer")],
        "corrected": [piece for piece in pieces if piece.get("correction")],
        "unchanged": sum(1 for _ in whole.items()) - len(changed),
        "charts": _charts(paper),
        "files": file_rows(record) if is_approved else [],
        "stock": api.stock_for(user, whole.blueprint, record.series.name, record.bank_only)
        if record.series and is_approved
        else None,
        "feedback": request.POST.get("feedback", "") * (done != "send-back"),
        "comment": request.POST.get("comment", "") * (done not in ("comment", "return")),
    }


def _place(paper: Paper, index: int, side: int) -> dict[str, Any]:
    place, addresses = paper.places[index], [None, *(place.address for place in paper.places), None]
    return {
        "name": paper.name_of(index) + " (OR)" * side,
        "locked": place.locked,
        "marks": paper.marks_of(place),
        "can_rise": addresses[index] == place.address,
        "can_fall": addresses[index + 2] == place.address,
    }


def _charts(paper: Paper) -> list[dict[str, Any]]:
    titles = {"difficulty": "Difficulty", "chapter": "Chapters"}
    titles |= {"cognitive": "Thinking levels"} if paper.blueprint.cognitive_mix else {}
    charts = []
    for by, title in titles.items():
        bars = shares(paper, by)
        top = 1.1 * max(max(bar.percent, bar.target or 0) for bar in bars)
        rows = [
            vars(bar)
            | {
                "name": bar.name if by == "chapter" else bar.name.replace("_", ", ").capitalize(),
                "length": round(100 * bar.percent / top),
                "mark": round(100 * (bar.target or 0) / top),
            }
            for bar in bars
        ]
        charts.append({"title": title, "rows": rows})
    return charts
