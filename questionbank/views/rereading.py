"""An upload's hints, and reading it again."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from questionbank import api
from questionbank.extraction import Hint, HintKind
from questionbank.web.access import Request, back_to, requires, whole_number

uploader = requires("teacher", "reviewer")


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
