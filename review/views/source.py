"""The pages that questions came from, as the viewer in the browser needs them."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Region, Status
from questionbank.extraction import Hint, HintKind
from questionbank.models import Batch, Occurrence, Source
from questionbank.web.access import Request
from questionbank.web.reading_panel import reading_context
from review import api
from review.forms.queue import AreaForm

from .queues import reviewing


def files_of(batch_id: int | None) -> dict[str, dict[str, Any]]:
    return {
        source.role: {"url": reverse("bank:source", args=[source.pk]), "sizes": source.page_sizes, "name": source.name}
        for source in Source.objects.filter(batch=batch_id or 0, role__in=("questions", "answers"))
        if source.page_sizes
    }


def viewer_of(place: Occurrence | None) -> dict[str, Any] | None:
    files = files_of(place.batch_id) if place and place.regions else {}
    if place is None or "questions" not in files:
        return None
    keys = [region for region in place.key_regions if region.get("role", "questions") in files]
    return {"files": files, "outlines": place.regions, "keys": keys}


def first_page_urls(question_ids: list[int]) -> list[str]:
    places = Occurrence.objects.filter(question__in=question_ids).values_list("question", "source", "page")
    first = {question: (source, page) for question, source, page in places.reverse()}
    return [reverse("bank:page", args=place) for place in sorted({place for place in first.values() if all(place)})]


@reviewing
def whole_page(request: Request, pk: int, page: int) -> HttpResponse:
    """Every question of a page outlined, with the text that belongs to none."""
    batch = get_object_or_404(bank.batches_editable_by(request.user), pk=pk)
    files = files_of(batch.pk)
    if "questions" not in files or not 1 <= page <= len(files["questions"]["sizes"]):
        raise Http404
    if request.method == "POST":
        return _add_hint(request, batch, page) if "hint" in request.POST else _add_missed(request, batch)
    places = _places_on(request, batch, page)
    stray = [item for item in batch.stray if _is_unclaimed(item["region"], page, places)]
    outlines = [region | _caption(place) for place in places for region in place.regions]
    outlines += [item["region"] | {"kind": "stray"} for item in stray]
    reading = reading_context(request, batch)
    outlines += [hint.region | {"kind": "hint"} for hint in reading["hints"] if hint.region]
    context = {
        **reading,
        "batch": batch,
        "is_left_out": any((hint.kind, hint.page) == (HintKind.LEAVE_OUT, page) for hint in reading["hints"]),
        "failed_checks": [check for check in batch.checks if not check["passed"] and check["page"] == page],
        "number": page,
        "count": len(files["questions"]["sizes"]),
        "places": places,
        "stray": stray,
        "findings": [finding for finding in batch.findings if finding.get("page") == page],
        "viewer": {"files": files, "outlines": [o for o in outlines if o["page"] == page], "keys": [], "only": page},
    }
    return render(request, "review/page.html", context)


def _places_on(request: Request, batch: Batch, page: int) -> list[Occurrence]:
    """Also of questions that start a few pages earlier and run on to this one."""
    near = batch.occurrences.filter(page__range=(page - 3, page), question__in=bank.questions_editable_by(request.user))
    near = near.exclude(question__status=Status.RETIRED).select_related("question__version")
    return [place for place in near if any(region["page"] == page for region in place.regions)]


def _caption(place: Occurrence) -> dict[str, str]:
    number = place.number or "?"
    return {"label": f"{number} OR" if place.alternative else number, "kind": place.question.status.lower()}


def _is_unclaimed(region: dict[str, Any] | None, page: int, places: list[Occurrence]) -> bool:
    """Text of this page that no question has taken in since it was read."""
    if not region or region["page"] != page or region.get("role", "questions") != "questions":
        return False
    left, top, right, bottom = region["bbox"]
    boxes = (own["bbox"] for place in places for own in place.regions if own["page"] == page)
    return not any(x0 <= (left + right) / 2 <= x1 and y0 <= (top + bottom) / 2 <= y1 for x0, y0, x1, y1 in boxes)


def _add_hint(request: Request, batch: Batch, page: int) -> HttpResponse:
    if request.POST["hint"] not in tuple(HintKind):
        raise Http404
    kind = HintKind(request.POST["hint"])
    region = Region(page, (0, 0, 0, 0)) if kind == HintKind.LEAVE_OUT else AreaForm(request.POST).region()
    try:
        bank.add_hint(request.user, batch, Hint(kind, region, request.POST.get("marks", "")))
    except bank.Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(request.path)


def _add_missed(request: Request, batch: Batch) -> HttpResponse:
    try:
        if (region := AreaForm(request.POST).region()) is None:
            raise bank.Refused("First drag a rectangle round the question.")
        question = api.add_missed(request.user, batch, region)
    except (bank.Refused, UnusableInput) as refusal:
        messages.error(request, str(refusal))
        return redirect(request.path)
    return redirect(f"{reverse('review:question', args=[question.pk])}?batch={batch.pk}")
