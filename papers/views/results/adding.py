"""Starting on a paper's results, and adding or taking back work."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from papers import api, models
from papers.forms.results import StartForm, WorkForm
from papers.views.access import number_in, reader, visible_paper
from questionbank import api as bank
from questionbank.web.access import Request
from questionbank.web.downloads import download

from .access import sitting_page, visible_group, visible_sitting


def _approved_paper(request: Request, pk: UUID) -> models.Paper:
    paper = visible_paper(request, pk)
    if paper.state != paper.State.APPROVED:
        raise Http404
    return paper


def _has_choices(paper: models.Paper) -> bool:
    return any(item.content.options for item in paper.revision.content.items())


@reader
def start(request: Request, pk: UUID) -> HttpResponse:
    paper = _approved_paper(request, pk)
    sittings = list(api.sittings_visible_to(request.user).filter(paper=paper).order_by("pk"))
    if request.method == "GET" and len(sittings) == 1 and "group" not in request.GET:
        return redirect("papers:results", sittings[0].pk)
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = StartForm(*posted, user=request.user, initial={"group": number_in(request, "group") or None})
    if form.is_valid():
        sitting = api.start_sitting(paper, form.cleaned_data["group"], request.user)
        if form.names():
            return redirect("job", api.start_upload(sitting, request.user, form.names(), form.contents()).pk)
        return redirect("papers:type_marks" if "type" in request.POST else "papers:add_work", sitting.pk)
    context = {
        "paper": paper,
        "form": form,
        "sittings": sittings,
        "groups": api.groups_visible_to(request.user),
        "has_choices": _has_choices(paper),
    }
    return render(request, "papers/results/start.html", context, status=422 if form.errors else 200)


@reader
def answer_sheet(request: Request, pk: UUID) -> HttpResponse:
    paper = _approved_paper(request, pk)
    group = visible_group(request, number_in(request, "group")) if request.GET.get("group") else None
    try:
        data = api.bubble_sheets(paper, group)
    except bank.Refused as refusal:
        return render(request, "refused.html", {"title": "No sheets were made", "text": refusal}, status=409)
    api.log_download(paper, request.user, "its bubble sheets")
    return download(data, f"Answer sheet, {group or paper.title}.pdf", "application/pdf")


@reader
def add_work(request: Request, pk: int) -> HttpResponse:
    sitting = visible_sitting(request, pk)
    form = WorkForm(request.POST, request.FILES) if request.method == "POST" else WorkForm()
    if form.is_valid():
        replaces = form.cleaned_data["replaces"]
        job = api.start_upload(sitting, request.user, form.names(), form.contents(), replaces=replaces)
        return redirect("job", job.pk)
    uploads = sitting.uploads.select_related("by").annotate(count=Count("scripts")).order_by("-pk")
    context = {
        "form": form,
        "uploads": uploads,
        "unread": set(models.WaitingFile.objects.filter(upload__sitting=sitting).values_list("upload", flat=True)),
        "has_choices": _has_choices(sitting.paper),
    }
    return sitting_page(request, "add", api.Results(sitting), context, status=422 if form.errors else 200)


@reader
@require_POST
def take_back(request: Request, pk: int, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(visible_sitting(request, pk).uploads, pk=upload_id)
    api.take_back(upload)
    messages.success(request, f"{upload.title} no longer counts, and has been deleted.")
    return redirect("papers:add_work", pk)


@reader
@require_POST
def delete(request: Request, pk: int) -> HttpResponse:
    api.delete_sitting(visible_sitting(request, pk))
    messages.success(request, "The results have been deleted.")
    return redirect("papers:groups")
