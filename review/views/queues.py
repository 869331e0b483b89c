"""The queues, with their counts, filters and lists."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from questionbank import api as bank
from questionbank.content.draft import Status
from questionbank.models import Batch
from questionbank.web.access import Request, requires
from questionbank.web.question_lists import page_of
from review import api
from review.forms.queue import QueueFilters

reviewing = requires("teacher", "reviewer")
BATCHES_SHOWN = 8


@reviewing
def queues(request: Request) -> HttpResponse:
    filters = QueueFilters(request.GET, request.user)
    queue, whole = filters.as_queue(), filters.as_queue(flag="").questions()
    kinds = [kind for kind in api.KINDS if kind != "spot" or queue.kind == "spot"]
    sizes = whole.exclude(batch=None).values_list("batch").annotate(Count("pk")).order_by("-batch")[:BATCHES_SHOWN]
    left = dict(sizes)
    flags = api.commonest_flags(whole.filter(batch__in=left))
    tabs = [(kind, api.KINDS[kind], filters.as_queue(kind, flag="").questions().count()) for kind in kinds]
    context = {
        "filters": filters,
        "queue": queue,
        "tabs": tabs,
        "waiting": next(((kind, name, count) for kind, name, count in tabs if count), None),
        "flags": api.flag_counts(whole),
        "batches": [(b, left[b.pk], flags.get(b.pk, [])) for b in Batch.objects.filter(pk__in=left).order_by("-pk")],
        "page": page_of(request, queue.questions()),
        "bank_query": filters.query(queue="", **queue.own_filters),
        "last": next(iter(api.recent_decisions(request.user)), None),
        "done_today": api.done_today(request.user),
    }
    return render(request, "review/queues.html", context)


@reviewing
def next_in_queue(request: Request) -> HttpResponse:
    filters = QueueFilters(request.GET, request.user)
    if question_id := api.next_question(filters.as_queue()):
        return redirect(f"{reverse('review:question', args=[question_id])}?{filters.query()}")
    return redirect(finished(request, filters))


def finished(request: Request, filters: QueueFilters) -> str:
    """Where a reviewer goes when there is no next question."""
    queue = filters.as_queue()
    if queue.kind == "spot" and filters.is_valid() and (batch := filters.cleaned_data["batch"]):
        return reverse("uploads:detail", args=[batch.pk])
    if left := queue.questions().count():
        messages.info(request, f"That is all for now: {left} left, skipped by you or open in front of someone else.")
    return f"{reverse('review:queues')}?{filters.query()}"


@reviewing
def batch_panel(request: Request, pk: int) -> HttpResponse:
    batch = get_object_or_404(bank.batches_editable_by(request.user), pk=pk)
    questions = bank.questions_editable_by(request.user).filter(batch=batch)
    context = {
        "batch": batch,
        "flags": api.flag_counts(questions.filter(status=Status.FLAGGED))[:5],
        "last": next((e for e in api.recent_decisions(request.user)[:1] if e.question.batch_id == pk), None),
        "rate": api.error_rate(batch),
        "has_pages": bool(batch.sources.get(role="questions").page_sizes),
    }
    return render(request, "review/_batch_panel.html", context)


@reviewing
@require_POST
def spot_check(request: Request, pk: int) -> HttpResponse:
    batch = get_object_or_404(bank.batches_editable_by(request.user), pk=pk)
    if not api.error_rate(batch).waiting and not api.start_spot_check(request.user, batch):
        messages.info(request, "Every ready question of this upload has already been looked at by someone.")
    return redirect(f"{reverse('review:next')}?queue=spot&batch={pk}")
