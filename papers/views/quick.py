"""The short ways to a paper: the quick test, a re-test, and a paper from one upload."""

from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from papers import api
from papers.forms.quick import FromUploadForm, QuickForm
from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Status
from questionbank.web.access import Request, requires

from .access import paper_url, teacher, visible_paper


@teacher
def quick(request: Request) -> HttpResponse:
    is_sent = request.method == "POST"
    form = QuickForm(request.user, request.POST if is_sent else request.GET, is_sent=is_sent)
    if form.is_valid():
        test = form.test(is_worksheet=request.POST.get("do") == "worksheet")
        try:
            if request.POST.get("do") == "pattern":
                chosen = {name: form.cleaned_data[name] for name in form.fields}
                return redirect(f"{reverse('papers:pattern')}?{urlencode(chosen, doseq=True)}")
            return redirect("job", api.start_quick(request.user, test).pk)
        except UnusableInput as error:
            form.add_error(None, str(error))
    template = "papers/_quick.html#chapters" if request.htmx and not is_sent else "papers/quick.html"
    return render(request, template, {"quick": form}, status=422 if is_sent else 200)


@teacher
@require_POST
def retest(request: Request, pk: UUID) -> HttpResponse:
    record = visible_paper(request, pk)
    try:
        return redirect(paper_url(api.retest(record, request.user)))
    except bank.Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(paper_url(record))


@requires("teacher", "reviewer")
def upload_panel(request: Request, pk: int) -> HttpResponse:
    """A panel of an upload's page. It is empty for someone who makes no papers, and while no question is ready."""
    batch = get_object_or_404(bank.batches_usable_by(request.user), pk=pk)
    ready = (
        batch.questions.filter(status=Status.VALID).count() + bank.copy_notes().filter(question__batch=batch).count()
    )
    if not request.user.is_teacher or not ready:
        return HttpResponse()
    if request.method != "POST":
        return render(request, "papers/_upload_panel.html", {"batch": batch, "form": FromUploadForm()})
    form = FromUploadForm(request.POST)
    if not form.is_valid():
        messages.error(request, f"Give the marks as a whole number from 1 to {api.MOST_MARKS}.")
        return redirect("uploads:detail", batch.pk)
    test = api.QuickTest(batch.exam.name, batch.subject, form.cleaned_data["marks"], batch.grade, batch=batch.pk)
    return redirect("job", api.start_quick(request.user, test).pk)
