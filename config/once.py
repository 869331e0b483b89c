"""Every form takes effect once: sent again unchanged, by a double click or a reload, it gets its first reply.

Django masks the CSRF token anew for each showing of a page, so that token names the showing, and no form needs a field
of its own. With htmx, site.js sends it as `once`.
"""

import hashlib
import json
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import salted_hmac

from questionbank import api

WAIT_SECONDS, POLL_SECONDS = 90, 0.1


@dataclass(frozen=True)
class Sending:
    page: str
    secret: bytes  # follows from all that was sent, and is stored nowhere

    @property
    def sent(self) -> str:
        return hashlib.sha256(self.secret).hexdigest()

    def masked(self, data: bytes) -> bytes:
        """Its own inverse. A reply may hold new passwords, so only the same request can read the stored one."""
        mask = hashlib.shake_256(self.secret).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))


class FormsTakeEffectOnce:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponse:
        request.first_sending = None
        response = self.get_response(request)
        if sending := request.first_sending:
            api.finish_submission(sending.page, sending.sent, _packed(sending, response))
        return response

    def process_view(self, request: Any, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if request.method != "POST" or not request.user.is_authenticated:
            return None
        if hasattr(view, "is_repeatable") and view.is_repeatable(request):
            return None
        if (sending := _sending_of(request)) is None:
            return None
        deadline = time.monotonic() + WAIT_SECONDS
        while first := api.claim_submission(sending.page, sending.sent):
            if first.reply is not None:
                return _unpacked(sending, bytes(first.reply))
            if time.monotonic() > deadline:
                text = "You have sent this already, and Parcha is still working on it. Reload this page in a minute."
                return render(request, "refused.html", {"title": "Still at work", "text": text}, status=503)
            time.sleep(POLL_SECONDS)
        request.first_sending = sending
        return None


def _sending_of(request: HttpRequest) -> Sending | None:
    token = request.POST.get("once") or request.POST.get("csrfmiddlewaretoken")
    if not token:
        return None
    files = [(field, file.name, _digest(file)) for field, chosen in request.FILES.lists() for file in chosen]
    everything = json.dumps([request.get_full_path(), list(request.POST.lists()), files])
    page = hashlib.sha256(json.dumps([request.user.pk, token]).encode()).hexdigest()
    return Sending(page, salted_hmac(page, everything, algorithm="sha256").digest())


def _digest(file: Any) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def _packed(sending: Sending, response: HttpResponse) -> bytes | None:
    """None for a refusal or a download, which have made nothing."""
    if response.status_code >= 400 or response.streaming or "Content-Disposition" in response:
        return None
    messages = response.cookies.get("messages")  # a browser drops the first click's reply, and these with it
    head = json.dumps([response.status_code, dict(response.headers), messages.value if messages else ""])
    return sending.masked(zlib.compress(head.encode() + b"\n" + response.content, level=1))


def _unpacked(sending: Sending, reply: bytes) -> HttpResponse:
    head, _, body = zlib.decompress(sending.masked(reply)).partition(b"\n")
    status, headers, messages = json.loads(head)
    response = HttpResponse(body, status=status, headers=headers)
    if messages:
        response.set_cookie("messages", messages, httponly=True, samesite="Lax")
    return response
