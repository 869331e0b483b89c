from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseFailure
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render

from config.backup import schedule
from papers import api as papers
from papers.forms.quick import QuickForm
from papers.models import Paper
from questionbank import api
from questionbank.content.draft import Status
from questionbank.models import User
from questionbank.web.access import Request


def home(request: Request) -> HttpResponse:
    user, school = request.user, api.school()
    jobs = list(user.jobs.order_by("-created_at")[:6])
    context = {"jobs": jobs, "is_busy": any(job.is_active for job in jobs)}
    if request.htmx:
        return render(request, "config/home.html#jobs", context)
    editable = api.questions_editable_by(user)
    context |= {
        "shared": _shared_with(user),
        "quick": QuickForm(user, QueryDict()) if user.is_teacher else None,
        "school": school,
        "ready": api.questions_visible_to(user).filter(status=Status.VALID).count(),
        "flagged": editable.filter(status=Status.FLAGGED).count(),
        "unanswered": editable.filter(api.STATES[api.UNANSWERED]).count(),
        "backup_is_overdue": user.is_admin and schedule.is_overdue(school),
    }
    return render(request, "config/home.html", context)


def _shared_with(user: User) -> list[Paper]:
    """Less those that wait for this user to moderate, which have a notice of their own."""
    shared = papers.papers_visible_to(user).exclude(owner=user).exclude(state=Paper.State.CANCELLED)
    newest = shared.filter(shared_with=user).select_related("owner", "series").order_by("-created_at")[:5]
    return [
        paper for paper in newest if paper.state != Paper.State.SUBMITTED or user not in papers.moderators_of(paper)
    ]


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    """For a monitor or a load balancer. The site is up if the database answers; workers are reported beside it."""
    try:
        return JsonResponse({"status": "ok", "workers": api.running_workers().count()})
    except DatabaseFailure:
        return JsonResponse({"status": "no database"}, status=503)
