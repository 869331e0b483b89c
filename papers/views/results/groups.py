"""Groups of students."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from papers import api
from papers.blueprints.model import counted
from papers.forms.results import GroupForm
from papers.views.access import reader
from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.web.access import Request, back_to, seen_revision
from questionbank.web.downloads import download

from .access import visible_group
from .scores import XLSX

LATEST_RESULTS = 50


@reader
def group_list(request: Request) -> HttpResponse:
    context = {
        "groups": api.groups_visible_to(request.user).annotate(size=Count("students")).order_by("name", "pk"),
        "sittings": api.sittings_visible_to(request.user).order_by("-pk")[:LATEST_RESULTS],
    }
    return render(request, "papers/results/groups.html", context)


@reader
def group(request: Request, pk: int | None = None) -> HttpResponse:
    record, status = visible_group(request, pk) if pk is not None else None, 200
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = GroupForm(*posted, user=request.user, group=record)
    if form.is_valid():
        name, teachers = form.cleaned_data["name"], form.cleaned_data["teachers"]
        try:
            saved = api.save_group(record, name, form.listed(), teachers, seen=seen_revision(request))
        except (bank.Refused, UnusableInput) as refusal:
            form.add_error(None, str(refusal))
            status = 409
        else:
            messages.success(request, f"{saved} has {counted(saved.students.count(), 'student')}.")
            back = back_to(request, "")
            return redirect(f"{back}?group={saved.pk}" if back else "papers:groups")
    context = {
        "group": record,
        "form": form,
        "seen": request.POST.get("seen", record.revision if record else ""),
        "sittings": api.sittings_visible_to(request.user).filter(group=record).order_by("-pk") if record else [],
    }
    return render(request, "papers/results/group.html", context, status=status)


@reader
def export(request: Request, pk: int) -> HttpResponse:
    record = visible_group(request, pk)
    sittings = list(api.sittings_visible_to(request.user).filter(group=record).order_by("pk"))
    return download(api.group_workbook(record, sittings), f"{record.name[:40]}.xlsx", XLSX)


@reader
@require_POST
def delete(request: Request, pk: int) -> HttpResponse:
    record = visible_group(request, pk)
    api.delete_group(record)
    messages.success(request, f"{record} has been deleted, with its results.")
    return redirect("papers:groups")
