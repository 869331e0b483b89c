"""The page that shows a job's progress, then leads to its result."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from questionbank import api
from questionbank.models import Job
from questionbank.web.access import Request, go_to
from questionbank.web.downloads import download


def job_page(request: Request, pk: UUID) -> HttpResponse:
    job = get_object_or_404(api.jobs_visible_to(request.user), pk=pk)
    if "url" in job.result:
        return go_to(request, job.result["url"])
    if request.htmx and not job.is_active:
        return go_to(request, request.path)
    if "file" in job.result and "download" in request.GET:
        return download(api.file_bytes(job.result["file"]), job.result["name"])
    if job.state == Job.State.DONE:
        return render(request, "questionbank/result.html", {"result": job.result})
    context = {"job": job, "no_worker": not api.running_workers().exists()}
    return render(request, "questionbank/job.html#progress" if request.htmx else "questionbank/job.html", context)


@require_POST
def cancel_job(request: Request, pk: UUID) -> HttpResponse:
    api.cancel_job(get_object_or_404(api.jobs_visible_to(request.user), pk=pk))
    return redirect("job", pk)


@require_POST
def retry_job(request: Request, pk: UUID) -> HttpResponse:
    api.retry_job(get_object_or_404(api.jobs_visible_to(request.user), pk=pk))
    return redirect("job", pk)
