"""The form of one question's figure, with its live preview."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render

from papers import api
from papers.assembly.options import printed
from papers.diagrams.drawing import KINDS, CannotBeDrawn, draw, read_spec
from papers.diagrams.from_text import figure_fixed_by, kind_wanted
from papers.diagrams.placing import drawn_in_answer, own_figures
from papers.diagrams.record import svg_url
from papers.forms.figure import FigureForm
from questionbank import api as bank
from questionbank.content.draft import Content
from questionbank.web.access import Request

from .access import editable_paper, paper_url, reader
from .questions import check_still_there, spot_in


@reader
def figure(request: Request, pk: UUID, index: int, side: int) -> HttpResponse:
    record = editable_paper(request, pk)
    spot, paper = spot_in(request, record, index, side)
    index, side = spot.index, spot.side
    item, back = paper.places[index].sides[side], paper_url(record, spot.set, f"#q{index}-{side}")
    form, is_example = _form(request, item.content)
    action, seen = request.POST.get("do", ""), request.POST.get("seen", record.revision.sha256)
    error, status = "", 200
    if action == "remove" or (form.is_valid() and action == "save"):
        try:
            check_still_there(request, item)
            api.set_figure(record, request.user, spot, form.spec if action == "save" else None, seen=seen)
            return redirect(back)
        except api.Stale:
            error = "This paper changed while you were drawing. Save again if you still want this."
            status, seen = 409, record.revision.sha256
        except bank.Refused as refusal:
            error, status = str(refusal), 422
    elif action == "save":
        error, status = "Not saved yet. Mend what is marked.", 422
    context: dict[str, Any] = {
        "name": paper.name_of(index, side),
        "content": printed(item),
        "figures": own_figures(item.content),
        "form": form,
        "is_example": is_example,
        "error": error,
        "seen": seen,
        "of": request.POST.get("of") or request.GET.get("of") or item.id,
        "back": back,
    }
    if form.is_valid() and form.spec:
        context["drawing"] = drawing = draw(form.spec)
        context["svg"] = svg_url(drawing.svg)
    part = f"#{'preview' if request.htmx.target == 'figure-preview' else 'editor'}" if request.htmx else ""
    return render(request, f"papers/figure.html{part}", context, status=status)


def _form(request: Request, content: Content) -> tuple[FigureForm, bool]:
    """What was typed, or the question's own figure, or else an example, which the second value then says."""
    kind = request.POST.get("kind")
    if request.method == "POST" and kind == request.POST.get("shown"):
        return FigureForm(request.POST), False
    spec = figure_fixed_by(content)
    with suppress(CannotBeDrawn):
        spec = read_spec(next((figure.spec or {} for figure in own_figures(content) or drawn_in_answer(content)), {}))
    if spec and KINDS.get(kind or "", type(spec)) is type(spec):
        return FigureForm.showing(spec), False
    chosen = KINDS.get(kind or kind_wanted(content), KINDS["triangle"])
    return FigureForm.showing(chosen.model_validate(chosen.example)), True
