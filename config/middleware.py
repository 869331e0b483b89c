from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_cache_control, patch_vary_headers

from questionbank import api

View = Callable[[HttpRequest], HttpResponse]

# Inline styles stay allowed: KaTeX and the outlines on a page are positioned with them.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def protective_headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        if "Cache-Control" not in response:  # a staff-room computer must not keep tomorrow's paper
            patch_cache_control(response, private=True, no_store=True)
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


def school_time_zone(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.user.is_authenticated:
            return get_response(request)
        with timezone.override(api.school().time_zone):
            return get_response(request)

    return middleware


class LoginRequired(LoginRequiredMiddleware):
    """Answers htmx with 401, so that the page can keep what was typed instead of swapping in the login form."""

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if request.headers.get("HX-Request"):
            return HttpResponse("You have been logged out.", status=401, content_type="text/plain")
        return super().handle_no_permission(request, view_func)
