"""A sheet's columns before it is read, the sheet to fill in, and exports."""

from functools import partial
from urllib.parse import urlencode

from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from questionbank import api, exchange
from questionbank.content.draft import Status
from questionbank.exchange.sheets.writing import EXAMPLES
from questionbank.forms.columns import SheetForm
from questionbank.forms.filters import BankFilters
from questionbank.web.access import Request, whole_numbers
from questionbank.web.downloads import download
from questionbank.web.export_page import export_page

from .uploads import uploader


@uploader
def columns(request: Request, pk: int) -> HttpResponse:
    batch = get_object_or_404(api.batches_editable_by(request.user), pk=pk)
    if not batch.waits_for_columns:
        return redirect("uploads:detail", pk)
    forms = [SheetForm(request.POST or None, grid, index) for index, grid in enumerate(api.sheets_of_batch(batch))]
    error = ""
    if all(form.is_valid() for form in forms) and "read" in request.POST:
        try:
            return redirect(
                "job", api.confirm_columns(batch, {form.grid.name: form.columns() for form in forms}).job_id
            )
        except api.Refused as refusal:
            error = str(refusal)
    return render(request, "questionbank/columns.html", {"batch": batch, "forms": forms, "error": error})


@uploader
def template(request: Request) -> HttpResponse:
    return download(exchange.write(EXAMPLES, "xlsx"), "questions-template.xlsx")


def export(request: Request) -> HttpResponse:
    """The ticked questions, or else all that match the filters. Those that are not ready go only when asked for."""
    if "filters" in request.POST:  # from the list
        ticks = [] if request.POST.get("bulk-everything") else request.POST.getlist("question")
        query = urlencode({"question": ticks}, doseq=True) or QueryDict(request.POST["filters"]).urlencode()
        return redirect(f"{request.path}?{query}")
    chosen = api.questions_visible_to(request.user)
    if "question" in request.GET:
        chosen = chosen.filter(pk__in=whole_numbers(request.GET.getlist("question")))
    else:
        chosen = BankFilters(request.GET, request.user).apply(chosen)
    questions = chosen if "unready" in request.GET else chosen.filter(status=Status.VALID)
    count = questions.count()
    return export_page(
        request,
        "Export questions",
        count,
        lambda: list(api.drafts_to_export(questions)),
        f"questions-{timezone.localdate()}",
        unready=chosen.exclude(status=Status.VALID).count(),
        later=partial(api.start_export, request.user, questions) if count > api.EXPORTED_AT_ONCE else None,
    )
