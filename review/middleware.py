from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve, reverse

from questionbank.web.access import go_to
from review import api

View = Callable[[HttpRequest], HttpResponse]
_OPEN_TO_SOLVERS = ("logout", "review:round", "review:round_question", "review:round_picture")


def keep_solvers_blind(get_response: View) -> View:
    """While a person's blind round is open, every address but the round's own and logout leads back to it."""

    def middleware(request: Any) -> HttpResponse:
        if request.user.is_authenticated and api.open_round_of(request.user) and not _is_open_to_solvers(request):
            return go_to(request, reverse("review:round"))
        return get_response(request)

    return middleware


def _is_open_to_solvers(request: HttpRequest) -> bool:
    try:
        return resolve(request.path_info).view_name in _OPEN_TO_SOLVERS
    except Resolver404:
        return False
