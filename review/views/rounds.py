"""A blind round. These pages hold only what `api.sheet_for` gives."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST

from questionbank import api as bank
from questionbank.content.render.html import Html
from questionbank.web.access import Request, View, go_to, whole_numbers
from questionbank.web.downloads import picture_response, unchanging
from review import api
from review.models import Answer, Round

from .audits import audit_of, auditing, refusals_shown


@auditing
@require_POST
def manage(request: Request, pk: int) -> HttpResponse:
    """Starts a round, or ends one that its solver has left open."""
    audit = audit_of(request, pk)
    with refusals_shown(request):
        if ids := whole_numbers([request.POST.get("abandon", "")]):
            api.abandon_round(get_object_or_404(audit.rounds, pk=ids[0]))
        elif request.POST.get("solver") == "model":
            return redirect("job", api.start_model_round(request.user, audit).job_id)
        else:
            api.start_round(audit, request.user)
            return redirect("review:round")
    return redirect("review:audit", pk)


def of_own_round(view: View) -> View:
    """Gives the view this person's open round. Once that is over, its addresses say so and lead on."""

    @wraps(view)
    def checked(request: Request, **arguments: Any) -> HttpResponseBase:
        if (round := api.last_round_of(request.user)) is None:
            raise Http404
        if round.state == Round.State.OPEN:
            return view(request, round, **arguments)
        messages.info(request, f"Your round is over: it was {round.state}, and its answers cannot be changed.")
        return go_to(request, reverse("review:audit", args=[round.audit.batch_id]))

    return checked


def _answer(round: Round, number: int) -> Answer:
    if not 1 <= number <= round.answers.count():
        raise Http404
    return round.answers.all()[number - 1]


@of_own_round
def round_page(request: Request, round: Round) -> HttpResponse:
    if (action := request.POST.get("action")) in ("lock", "abandon"):
        with refusals_shown(request):
            (api.lock_round if action == "lock" else api.abandon_round)(round)
            messages.success(request, f"Your round is {round.state}.")
            return redirect("review:audit", round.audit.batch_id)
    answers = list(round.answers.select_related("item"))
    left = [number for number, answer in enumerate(answers, 1) if not (answer.text and answer.reasoning)]
    return render(request, "review/audit/round.html", {"answers": answers, "left": left})


@of_own_round
def question(request: Request, round: Round, number: int) -> HttpResponse:
    answer, count = _answer(round, number), round.answers.count()
    if request.method == "POST":
        try:
            api.save_answer(answer, request.POST.get("answer", ""), request.POST.get("reasoning", ""))
        except bank.Refused:  # it has just ended, as its page will say
            return go_to(request, reverse("review:round"))
        if number == count or "list" in request.POST:
            return go_to(request, reverse("review:round"))
        return go_to(request, reverse("review:round_question", args=[number + 1]))
    sheet = api.sheet_for(answer)
    html = Html(lambda sha256: reverse("review:round_picture", args=[number, sha256])).question(sheet.content)
    context = {"sheet": sheet, "html": mark_safe(html), "number": number, "count": count}
    return render(request, "review/audit/solve.html", context | {"text": answer.text, "reasoning": answer.reasoning})


@unchanging
def picture(request: Request, number: int, sha256: str) -> HttpResponse:
    round = api.open_round_of(request.user)
    if not round or all(shown.sha256 != sha256 for shown in api.sheet_for(_answer(round, number)).content.figures):
        raise Http404
    return picture_response(sha256)
