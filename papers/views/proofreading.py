"""One question of a draft at a time, beside the page that it came from."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from papers import api, models
from papers.forms.proof import AnswerForm
from questionbank import api as bank
from questionbank.web.access import Request, whole_number

from .access import paper_url, reader, visible_paper


def _paper(request: Request, pk: UUID) -> models.Paper:
    record = visible_paper(request, pk)
    if not api.may_edit(request.user, record):
        raise PermissionDenied("Only its author can proofread this paper. You can comment on it.")
    return record


@reader
def proofread(request: Request, pk: UUID) -> HttpResponse:
    record = _paper(request, pk)
    if not record.is_open:
        return redirect(paper_url(record))
    proofs, suggestions = api.proofs(record), api.suggestions_for(record, request.user)
    proofs.sort(key=lambda proof: (proof.is_confirmed, "key" not in suggestions.get(proof.item.id, ())))
    wanted = request.POST.get("of") or request.GET.get("of")
    proof = next((proof for proof in proofs if proof.item.id == wanted), None)
    if proof is None and request.method == "POST":
        messages.error(request, "That question is no longer in this paper, so nothing was saved.")
        return redirect(request.path)
    proof = proof or next((proof for proof in proofs if not proof.is_confirmed), None)
    context: dict[str, Any] = {"record": record, "proofs": proofs, "has_model": api.has_model()}
    context["left"] = sum(not own.is_confirmed for own in proofs)
    context["doubted"] = [own for own in proofs if not own.is_confirmed and "key" in suggestions.get(own.item.id, ())]
    if proof is None:
        return render(request, "papers/proofread.html", context)
    suggestion = suggestions.get(proof.item.id, {})
    form = AnswerForm(request.POST or None, proof.item.content, suggestion.get("answer", ""))
    later = [own for own in proofs[proofs.index(proof) + 1 :] if own.is_confirmed == proof.is_confirmed]
    following = f"{request.path}?of={later[0].item.id}" if later else request.path
    if form.is_valid():
        try:
            api.confirm(
                record, request.user, proof, form.answered(), version=whole_number(request.POST.get("version", ""))
            )
            return redirect(following)
        except bank.Refused as refusal:
            form.add_error(None, str(refusal))
    context |= {"proof": proof, "form": form, "suggestion": suggestion, "following": following}
    context["source"] = bank.source_view(request.user, int((*proof.item.earlier_ids, proof.item.id)[0]))
    return render(request, "papers/proofread.html", context, status=422 if form.errors else 200)


@reader
@require_POST
def suggest(request: Request, pk: UUID) -> HttpResponse:
    record = _paper(request, pk)
    try:
        return redirect("job", api.start_suggesting(record, request.user).pk)
    except bank.Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("papers:proofread", pk)
