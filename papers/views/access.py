"""Finding the paper, and the question in it, that a request is about. What the user may not see is a 404."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from papers import api, models
from questionbank.web.access import Request, requires, whole_number

teacher = requires("teacher")
reader = requires("teacher", "admin")


def visible_paper(request: Request, pk: UUID) -> models.Paper:
    papers = api.papers_visible_to(request.user).select_related("current", "owner", "layout", "series")
    record = get_object_or_404(papers, pk=pk)
    api.log_view(record, request.user)
    return record


def editable_paper(request: Request, pk: UUID) -> models.Paper:
    record = visible_paper(request, pk)
    check_may_edit(request, record)
    return record


def check_may_edit(request: Request, record: models.Paper) -> None:
    if not api.may_edit(request.user, record):
        raise PermissionDenied("Only its author can change this paper. You can comment on it, or make a copy.")


def number_in(request: Request, name: str) -> int:
    return whole_number(request.GET.get(name, ""))


def set_shown(request: Request, record: models.Paper) -> int:
    if (index := number_in(request, "set")) >= record.revision.content.set_count:
        raise Http404
    return index


def paper_url(record: models.Paper, set_index: int = 0, anchor: str = "") -> str:
    return reverse("papers:detail", args=[record.pk]) + (f"?set={set_index}" if set_index else "") + anchor
