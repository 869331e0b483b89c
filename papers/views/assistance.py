"""The first paper, and a language model's drafts and suggestions."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from papers import api
from papers.assembly.validator import lacks_answer
from questionbank import api as bank
from questionbank.content.draft import DIFFICULTIES
from questionbank.web.access import Request, requires

from .access import editable_paper, paper_url, reader, set_shown, teacher
from .questions import spot_in


@teacher
@require_POST
def first_paper(request: Request) -> HttpResponse:
    blueprint = api.preset_blueprint("board-mathematics")
    try:
        return redirect("job", api.start_building(request.user, blueprint, exam_date=None).pk)
    except api.InvalidBlueprint:  # the school's own rules forbid it, and the pattern's page says why
        return redirect(f"{reverse('papers:pattern')}?preset=board-mathematics")


@teacher
@require_POST
def draft_replacements(request: Request, pk: UUID, index: int, side: int) -> HttpResponse:
    record = editable_paper(request, pk)
    spot, _ = spot_in(request, record, index, side)
    chapter, difficulty = (request.POST.get(name, "").replace("\0", "")[:200] for name in ("chapter", "difficulty"))
    try:
        job = api.draft_replacements(
            record, request.user, spot, chapter, difficulty if difficulty in DIFFICULTIES else ""
        )
    except bank.Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(paper_url(record, spot.set))
    return redirect("job", job.pk)


@reader
@require_POST
def reword_feedback(request: Request, pk: UUID) -> HttpResponse:
    record, said = editable_paper(request, pk), request.POST.get("feedback", "")
    try:
        context = {"feedback": api.reword_feedback(record, said, set_shown(request, record)), "said": said}
    except bank.Refused as refusal:
        context = {"feedback": said, "refusal": str(refusal)}
    return render(request, "papers/_feedback.html", context | {"record": record, "set": set_shown(request, record)})


@requires("teacher", "reviewer")
def suggest_answer(request: Request, question_id: int) -> HttpResponse:
    """A panel of the review screen. Only its button sends the question to the model."""
    question = get_object_or_404(bank.questions_editable_by(request.user), pk=question_id)
    if not api.has_model() or not lacks_answer(question.content):
        return HttpResponse()
    context: dict[str, object] = {"question": question}
    try:
        context["solution"] = api.suggest_answer(question) if request.method == "POST" else None
    except bank.Refused as refusal:
        context["refusal"] = str(refusal)
    return render(request, "papers/_suggestion.html", context)
