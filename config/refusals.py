"""Pages that name the cause, for a request that is too large and for a stored file that is damaged."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views import defaults

from questionbank import api
from questionbank.web.access import whole_number

log = logging.getLogger(__name__)
MB = 2**20
MOST_DISCARDED = 2048 * MB


class Refusals:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        size = whole_number(request.META.get("CONTENT_LENGTH") or "")
        if size <= api.MAX_BYTES_AT_ONCE + MB:  # the megabyte is for the form's other fields
            return self.get_response(request)
        return _too_much(
            request,
            f"That was {size // MB} MB. Parcha takes {api.MAX_BYTES_AT_ONCE // MB} MB at once, and "
            f"{api.MAX_UPLOAD_BYTES // MB} MB in one file. Go back, and upload fewer or smaller files.",
        )

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, api.DamagedFile):
            return None
        log.error("%s", error)
        return render(request, "refused.html", {"title": "This file cannot be opened", "text": error}, status=410)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TooManyFilesSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        return _too_much(request, f"Parcha takes {most} files at once. Go back and choose fewer, or put them in a ZIP.")
    if isinstance(exception, RequestDataTooBig):
        most = (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) // MB
        return _too_much(
            request, f"Parcha takes {most} MB of typed or pasted text. Save it as a file, and upload that."
        )
    if isinstance(exception, TooManyFieldsSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
        return _too_much(request, f"Parcha takes {most:,} ticks and fields at once. Go back, and do it in parts.")
    return defaults.bad_request(request, exception)


def _too_much(request: HttpRequest, text: str) -> HttpResponse:
    for _ in range(MOST_DISCARDED // MB):  # a browser shows no reply until it has sent everything
        if not request.read(MB):
            break
    return render(request, "refused.html", {"title": "That is too much at once", "text": text}, status=413)
