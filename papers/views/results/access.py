"""Finding the group or the sitting that a request is about. What the user may not see is a 404."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from papers import api, models
from questionbank.web.access import Request


def visible_sitting(request: Request, pk: int) -> models.Sitting:
    sitting = get_object_or_404(api.sittings_visible_to(request.user), pk=pk)
    api.log_view(sitting.paper, request.user)
    return sitting


def visible_group(request: Request, pk: int) -> models.Group:
    return get_object_or_404(api.groups_visible_to(request.user), pk=pk)


def sitting_page(
    request: Request, name: str, results: api.Results, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """`name` is that of its template, which extends _page.html."""
    common = {
        "results": results,
        "sitting": results.sitting,
        "paper": results.paper,
        "sees_paper": api.papers_visible_to(request.user).filter(pk=results.paper.pk).exists(),
        "may_change_key": api.may_edit(request.user, results.paper),
        "has_sets": len(results.key.sets) > 1,
    }
    return render(request, f"papers/results/{name}.html", common | context, status=status)
