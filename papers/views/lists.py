"""Lists of papers: the page, and the panels that the home page and a question's page load."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from papers import api, models
from questionbank import api as bank
from questionbank.models import User
from questionbank.web.access import Request

from .access import reader

PAGE_SIZE, RECENT = 25, 5
State = models.Paper.State


def _news(user: User) -> dict[str, Any]:
    """Approved papers still to be sat whose questions changed in the bank, and papers that wait for this moderator."""
    to_come = Q(exam_date=None) | Q(exam_date__gte=timezone.localdate())
    corrections = api.corrections(models.Paper.objects.filter(to_come, owner=user, state=State.APPROVED))
    waiting = models.Paper.objects.filter(shared_with=user, state=State.SUBMITTED).select_related("owner", "current")
    return {
        "corrected": list(dict.fromkeys(correction.paper for correction in corrections)),
        "returned": models.Paper.objects.filter(
            owner=user, state=State.PREVIEW, returned_by__isnull=False
        ).select_related("returned_by"),
        "to_moderate": [record for record in waiting if user in api.moderators_of(record)],
    }


@reader
def paper_list(request: Request) -> HttpResponse:
    papers = api.papers_visible_to(request.user).select_related("owner", "series").order_by("-created_at")
    if words := request.GET.get("q", "").replace("\0", "").strip():
        papers = papers.filter(Q(title__icontains=words) | Q(series__name__icontains=words))
    page = Paginator(papers, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "papers/list.html", {"page": page, "words": words, **_news(request.user)})


@reader
def home_panel(request: Request) -> HttpResponse:
    papers = models.Paper.objects.filter(owner=request.user).exclude(state=State.CANCELLED).select_related("series")
    context = {"papers": papers.order_by("-created_at")[:RECENT], **_news(request.user)}
    return render(request, "papers/_home_panel.html", context)


@reader
def question_panel(request: Request, question_id: int) -> HttpResponse:
    get_object_or_404(bank.questions_visible_to(request.user), pk=question_id)
    papers = api.papers_using(request.user, question_id).select_related("owner", "series").order_by("-created_at")
    return render(request, "papers/_question_panel.html", {"papers": papers[:PAGE_SIZE]})
