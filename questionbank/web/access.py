"""What views of every app share: the logged-in user, and role checks."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from questionbank.models import User

View = Callable[..., HttpResponseBase]


class Request(HttpRequest):
    """A request that has passed the middleware."""

    user: User
    htmx: HtmxDetails


def requires(*roles: str) -> Callable[[View], View]:
    """Lets in a user with any of these roles: "teacher", "reviewer", "admin"."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not any(getattr(request.user, f"is_{role}") for role in roles):
                raise PermissionDenied(f"This page is for {' and '.join(role + 's' for role in roles)}.")
            return view(request, *args, **kwargs)

        return checked

    return decorate


def repeatable(when: Callable[[Request], bool] = lambda request: True) -> Callable[[View], View]:
    """Spares config/once.py's two writes to a busy form that refuses its second sending by the revision it showed."""

    def decorate(view: View) -> View:
        view.is_repeatable = when  # type: ignore[attr-defined]
        return view

    return decorate


def go_to(request: Request, url: str) -> HttpResponse:
    """Redirects the whole page, whether htmx or the browser asked."""
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def back_to(request: Request, otherwise: str) -> str:
    """The page of this site that a form or a link says it came from."""
    url = request.POST.get("back") or request.GET.get("back", "")
    return url if url.startswith("/") and url_has_allowed_host_and_scheme(url, None) else otherwise


def whole_numbers(texts: Iterable[str]) -> list[int]:
    return [int(text) for text in texts if text.isascii() and text.isdigit() and len(text) < 18]


def whole_number(text: str) -> int:
    """0 for anything else."""
    return next(iter(whole_numbers([text])), 0)


def seen_revision(request: Request) -> int:
    """The revision that a form showed. A form without one conflicts with every revision."""
    return whole_number(request.POST.get("seen", ""))
