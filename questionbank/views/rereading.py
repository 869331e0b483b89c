"""An upload's hints, and reading it again."""

from datetime import datetime
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from questionbank import api
from questionbank.content.draft import Status
from questionbank.extraction import Hint, HintKind
from questionbank.models import Batch

from .access import Request, back_to, requires, whole_number

uploader = requires("teacher", "reviewer")


def reading_context(request: Request, batch: Batch) -> dict[str, Any]:
    """For `questionbank/_reading.html` and `_reading_news.html`."""
    hints = list(batch.hints.all())
    chosen = next((hint.value for hint in hints if hint.kind == HintKind.KEY_SET), "")
    is_unknown = any(finding["code"] == api.KEY_SET_UNKNOWN.code for finding in batch.findings)
    last = batch.last_reread
    return {
        "hints": hints,
        "has_unread_hints": api.has_unread_hints(batch),
        "page_count": api.page_count(batch),
        "chosen_set": chosen,
        "asks_for_set": bool(batch.key_sets) and is_unknown and chosen not in batch.key_sets,
        "has_questions": batch.occurrences.exclude(question__status=Status.RETIRED).exists(),
        "last_reread": last and last | {"at": datetime.fromisoformat(last["at"])},
        "can_see_job": api.jobs_visible_to(request.user).filter(batches=batch).exists(),
    }


@uploader
@require_POST
def read_again(request: Request, pk: int) -> HttpResponse:
    """With `key_set`, that is first noted as the paper's set."""
    batch = get_object_or_404(api.batches_editable_by(request.user), pk=pk)
    page = min(whole_number(request.POST.get("page", "")), api.page_count(batch))
    try:
        if name := request.POST.get("key_set"):
            api.add_hint(request.user, batch, Hint(HintKind.KEY_SET, value=name))
        job = api.start_reading_again(request.user, batch, page=page or None)
    except api.Refused as refusal:
        messages.error(request, str(refusal))
        return _back(request, pk)
    return redirect("job", job.pk)


@uploader
@require_POST
def remove_hint(request: Request, pk: int) -> HttpResponse:
    batch = get_object_or_404(api.batches_editable_by(request.user), pk=pk)
    try:
        api.remove_hint(request.user, batch, whole_number(request.POST.get("hint", "")))
    except api.Refused as refusal:
        messages.error(request, str(refusal))
    return _back(request, pk)


def _back(request: Request, pk: int) -> HttpResponse:
    return redirect(back_to(request, reverse("uploads:detail", args=[pk])))
