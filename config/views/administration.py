"""The admin's front page: how the installation is doing, and the ways to look after it."""

from django.contrib import messages
from django.db import transaction
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from config import status
from config.backup import schedule, store
from config.forms import LeaverForm
from papers import api as papers
from questionbank import api
from questionbank.base import ocr_data
from questionbank.models import Job, User
from questionbank.web.access import Request, requires

admins = requires("admin")


@admins
def status_page(request: Request) -> HttpResponse:
    context = {
        "parts": status.parts(),
        "has_model": api.model_is_present(),
        "lacks_ocr_data": bool(ocr_data.missing()),
        "backups": store.kept(api.school()),
        "log": status.end_of_log(),
        "jobs": Job.objects.exclude(state=Job.State.DONE).select_related("owner").order_by("-created_at")[:10],
    }
    return render(request, "config/status.html", context)


@admins
def admin_front(request: Request, app: str = "") -> HttpResponse:
    """Django admin's own lists of tables give way to the status page, which says what each is for."""
    return redirect("status")


@admins
@require_POST
def back_up(request: Request) -> HttpResponse:
    return redirect("job", schedule.start(request.user).pk)


@admins
def download_backup(request: Request, name: str) -> FileResponse:
    for backup in store.kept(api.school()):
        if backup.name == name:
            size = {"Content-Length": backup.size}
            return FileResponse(backup.open(), as_attachment=True, filename=name, headers=size)
    raise Http404


@admins
@require_POST
def download_model(request: Request) -> HttpResponse:
    is_for_scans = request.POST.get("what") == "ocr"
    title = "Downloading the data for Hindi and Urdu" if is_for_scans else "Downloading the meaning model"
    return redirect("job", api.start_job("download_model", title=title, owner=request.user, ocr=is_for_scans).pk)


def model_job(progress: api.Progress, ocr: bool = False) -> api.JobResult:
    if ocr:
        ocr_data.fetch()
    else:
        api.fetch_model()
    return {"url": reverse("status")}


@admins
def leaver(request: Request, pk: int) -> HttpResponse:
    """Deactivates an account and hands its work to another."""
    account = get_object_or_404(User.objects.exclude(pk=request.user.pk), pk=pk)
    form = LeaverForm(request.POST or None, leaver=account)
    if form.is_valid():
        successor = form.cleaned_data["successor"]
        with transaction.atomic():
            papers.hand_over_papers(account, successor)
            papers.hand_over_groups(account, successor)
            api.deactivate(account, successor)
        messages.success(request, f"{account} can no longer log in. Their work now belongs to {successor}.")
        return redirect("status")
    return render(request, "config/leaver.html", {"form": form, "account": account})
