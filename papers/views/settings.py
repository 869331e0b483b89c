"""The pages around a paper: how it prints, who sees it, its versions, and copying it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from papers import api
from papers.forms.paper import LayoutForm, PrintingForm, SharingForm
from questionbank import api as bank
from questionbank.web.access import Request, whole_number

from .access import check_may_edit, editable_paper, paper_url, reader, teacher, visible_paper

SHOWN = 100


@reader
def printing(request: Request, pk: UUID) -> HttpResponse:
    record = editable_paper(request, pk)
    form, layout = PrintingForm(request.POST or None, record), LayoutForm(request.POST or None, record)
    status = 422 if request.method == "POST" else 200
    if all([form.is_valid(), layout.is_valid()]):
        try:
            api.set_printing(record, request.user, seen=request.POST.get("seen", ""), **form.choices())
            api.set_layout(record, **layout.choices())
            return redirect(paper_url(record))
        except bank.Refused as refusal:
            form.add_error(None, str(refusal))
            status = 409 if isinstance(refusal, api.Stale) else status
    context = {"record": editable_paper(request, pk), "form": form, "layout": layout, "title": "Layout and sets"}
    return render(request, "papers/settings.html", context, status=status)


@reader
def sharing(request: Request, pk: UUID) -> HttpResponse:
    record = editable_paper(request, pk)
    form = SharingForm(request.POST if request.method == "POST" else None, record)
    if form.is_valid():
        given = form.cleaned_data
        api.set_details(record, exam_date=given["exam_date"], shared_with=given["shared_with"])
        if record.series and "series_shared_with" in given:
            api.share_series(record.series, given["series_shared_with"])
        return redirect(paper_url(record))
    accesses = record.accesses.select_related("user").order_by("-pk")[:SHOWN]
    context = {"record": record, "form": form, "title": "Date and sharing", "accesses": accesses}
    return render(request, "papers/settings.html", context, status=422 if form.errors else 200)


@reader
def history(request: Request, pk: UUID) -> HttpResponse:
    record = visible_paper(request, pk)
    if request.method == "POST":
        check_may_edit(request, record)
        number = whole_number(request.POST.get("number", ""))
        try:
            api.restore(record, request.user, number, seen=request.POST.get("seen", ""))
        except bank.Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(paper_url(record))
    revisions = record.revisions.select_related("author").defer("data").order_by("-number")
    context = {
        "record": record,
        "revisions": revisions,
        "can_edit": record.is_open and api.may_edit(request.user, record),
    }
    return render(request, "papers/history.html", context)


@teacher
@require_POST
def copy(request: Request, pk: UUID) -> HttpResponse:
    record = visible_paper(request, pk)
    if record.series:
        messages.info(request, f"The copy is not in the series “{record.series}”, whose papers never share a question.")
    return redirect(paper_url(api.copy_paper(record, request.user)))
