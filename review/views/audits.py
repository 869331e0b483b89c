"""An audit's contract, and the page that shows where it stands."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from questionbank import api as bank
from questionbank.models import Batch
from questionbank.web.access import Request, requires
from review import api
from review.forms.audit import AmendmentForm, ContractForm
from review.models import Audit, Defect

auditing = requires("reviewer")
ROWS = 100


def audit_of(request: Request, pk: int) -> Audit:
    """By its batch's id."""
    audit = get_object_or_404(api.audits_visible_to(request.user), batch=pk)
    api.refresh(audit)
    return audit


@contextmanager
def refusals_shown(request: Request) -> Iterator[None]:
    try:
        yield
    except bank.Refused as refusal:
        messages.error(request, str(refusal))


def next_page(request: Request, audit: Audit) -> str:
    """Where this person's next piece of work is: an exhibit to read, else a question to settle or repair."""
    standings = api.standings(audit)
    unlocked = [e for s in standings if s.has_unlocked_exhibit and not s.is_blocked for e in s.exhibits if not e.locked]
    for exhibit in unlocked:
        if exhibit.needs_adjudicator or all(r.reader_id != request.user.pk for r in exhibit.readings.all()):
            return reverse("review:exhibit", args=[audit.batch_id, exhibit.pk])
    waiting = next((s.item for s in standings if s.step in ("settle", "explanation", "repair", "mend")), None)
    if waiting and (defect := waiting.defects.filter(state=Defect.State.OPEN).first()):
        return reverse("review:defect", args=[audit.batch_id, defect.pk])
    if waiting:
        return reverse("review:item", args=[audit.batch_id, waiting.pk])
    return reverse("review:audit", args=[audit.batch_id])


@auditing
def audit_list(request: Request) -> HttpResponse:
    audits = api.audits_visible_to(request.user).order_by("-pk")
    batches = (
        bank.batches_editable_by(request.user).filter(state=Batch.State.DONE).exclude(pk__in=audits.values("batch"))
    )
    return render(request, "review/audit/list.html", {"audits": audits, "batches": batches.order_by("-pk")[:ROWS]})


@auditing
def overview(request: Request, pk: int) -> HttpResponse:
    batch = get_object_or_404(bank.batches_editable_by(request.user), pk=pk)
    if not Audit.objects.filter(batch=batch).exists():
        return _contract(request, batch)
    audit = audit_of(request, pk)
    amending = AmendmentForm(request.POST if "amend" in request.POST else None)
    if amending.is_valid():
        with refusals_shown(request):
            api.amend_count(request.user, audit, **amending.cleaned_data)
            return redirect(request.path)
    standings = api.standings(audit)
    exhibits = [exhibit for standing in standings for exhibit in standing.exhibits]
    steps, following = Counter(standing.step for standing in standings), next_page(request, audit)
    context = {
        "audit": audit,
        "amending": amending,
        "blockers": api.blockers(audit, standings),
        "method": api.method(standings),
        "page": Paginator(standings, ROWS).get_page(request.GET.get("page")),
        "exhibits": len(exhibits),
        "unlocked": [exhibit for exhibit in exhibits if exhibit.locked is None],
        "to_solve": sum(standing.wants_solver for standing in standings),
        "steps": dict(steps),
        "done": steps[""],
        "rounds": audit.rounds.select_related("person", "job"),
        "has_model": bank.language_model() is not None,
        "following": following if following != request.path else "",
    }
    return render(request, "review/audit/overview.html", context)


def _contract(request: Request, batch: Batch) -> HttpResponse:
    form = ContractForm(request.POST or None, batch)
    if form.is_valid():
        with refusals_shown(request):
            api.start_audit(request.user, batch, form.contract())
            return redirect(request.path)
    context = {"batch": batch, "form": form, "sources": api.inventories_of(batch)}
    return render(request, "review/audit/contract.html", context | {"boundaries": api.boundary_findings(batch)})
