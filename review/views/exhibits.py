"""Reading an exhibit, and adjudicating two readings."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from questionbank.web.access import Request
from review import api
from review.auditing.answers import blinded, explanation_of
from review.auditing.exhibits import DOUBTS, MATCHES, described
from review.forms.audit import AdjudicationForm, ReadingForm
from review.models import Exhibit

from .audits import audit_of, auditing, next_page, refusals_shown


@auditing
def exhibit_page(request: Request, pk: int, exhibit_id: int) -> HttpResponse:
    audit = audit_of(request, pk)
    exhibit = api.with_picture(get_object_or_404(Exhibit, pk=exhibit_id, item__audit=audit))
    content, readings, action = exhibit.item.version.content, list(exhibit.readings.all()), request.POST.get("action")
    data = request.POST if action in ("read", "adjudicate") else None
    is_adjudicating = action == "adjudicate" or (action != "read" and exhibit.needs_adjudicator)
    form = (
        AdjudicationForm(data, initial=(readings and readings[0].values) or None)
        if is_adjudicating
        else ReadingForm(data)
    )
    if action in ("explanation", "page"):
        api.note_informed(request.user, exhibit.item)
        form.initial = {**request.POST.dict(), "doubts": request.POST.getlist("doubts")}
    elif form.is_valid():
        with refusals_shown(request):
            if is_adjudicating:
                api.adjudicate_exhibit(request.user, exhibit, form.cleaned_data, form.cleaned_data["note"])
            else:
                api.record_reading(request.user, exhibit, form.cleaned_data, form.cleaned_data["doubts"])
            messages.success(request, f"Your reading for question {exhibit.item} is saved.")
            return redirect(next_page(request, audit))
    shown = [
        (r.reader, described(r.values), MATCHES[r.values["source_match"]], [DOUBTS[doubt] for doubt in r.doubts])
        for r in (readings if exhibit.agreement is not None else [])
    ]
    context = {
        "audit": audit,
        "exhibit": exhibit,
        "content": blinded(content),
        "place": exhibit.item.question.occurrences.filter(batch=pk).first(),
        "shows_page": api.standing_of(exhibit.item).is_open_to(request.user),
        "form": form,
        "is_adjudicating": is_adjudicating,
        "readings": shown,
        "stands": described(exhibit.locked) if exhibit.locked else "",
        "is_own_second": exhibit.agreement is None and any(r.reader_id == request.user.pk for r in readings),
        "has_explanation": bool(explanation_of(content)),
        "explanation": explanation_of(content) if action == "explanation" else "",
    }
    return render(request, "review/audit/exhibit.html", context)
