from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseFailure
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from config import backup_schedule
from papers import api as papers
from papers.models import Paper
from questionbank import api
from questionbank.content.draft import Status
from questionbank.views.access import Request


def home(request: Request) -> HttpResponse:
    user, school = request.user, api.school()
    jobs = list(user.jobs.order_by("-created_at")[:6])
    context = {"jobs": jobs, "is_busy": any(job.is_active for job in jobs)}
    if request.htmx:
        return render(request, "config/home.html#jobs", context)
    editable = api.questions_editable_by(user)
    shared = papers.papers_visible_to(user).filter(shared_with=user).exclude(state=Paper.State.CANCELLED)
    context |= {
        "shared": shared.exclude(owner=user).select_related("owner", "series").order_by("-created_at")[:5],
        "school": school,
        "ready": api.questions_visible_to(user).filter(status=Status.VALID).count(),
        "flagged": editable.filter(status=Status.FLAGGED).count(),
        "unanswered": editable.filter(status=Status.REJECTED, rejection_reason="NO_CORRECT_ANSWER").count(),
        "backup_is_overdue": user.is_admin and backup_schedule.is_overdue(school),
    }
    return render(request, "config/home.html", context)


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    """For a monitor or a load balancer. The site is up if the database answers; workers are reported beside it."""
    try:
        return JsonResponse({"status": "ok", "workers": api.running_workers().count()})
    except DatabaseFailure:
        return JsonResponse({"status": "no database"}, status=503)
