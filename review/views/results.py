"""One question of an audit: its answers against its key, its defects and their repairs."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from questionbank import api as bank
from questionbank.forms.question import QuestionForm
from questionbank.web.access import Request, seen_revision
from review import api
from review.auditing.answers import as_printed, blinded, explanation_of, key_of
from review.forms.audit import DefectForm, RepairForm, SettleForm
from review.models import Defect

from .audits import audit_of, auditing, next_page, refusals_shown


@auditing
def item_page(request: Request, pk: int, item_id: int) -> HttpResponse:
    audit = audit_of(request, pk)
    item, action = get_object_or_404(audit.items, pk=item_id), request.POST.get("action")
    standing = api.standing_of(item)
    settling = SettleForm(request.POST if action == "settle" else None, standing)
    reporting = DefectForm(request.POST if action == "defect" else None)
    with refusals_shown(request):
        if settling.is_valid():
            api.settle(request.user, item, seen=seen_revision(request), **settling.cleaned_data)
            messages.success(request, f"Question {item} is settled.")
            if defect := item.defects.filter(state=Defect.State.OPEN).first():
                return redirect("review:defect", pk, defect.pk)
            return redirect(next_page(request, audit))
        if reporting.is_valid():
            found = reporting.cleaned_data
            return redirect(
                "review:defect", pk, api.open_defect(request.user, item, found["type"], found["evidence"]).pk
            )
    content, is_revealed = standing.content, standing.is_revealed
    if is_revealed:
        api.note_informed(request.user, item)
    context = {
        "audit": audit,
        "item": item,
        "standing": standing,
        "content": as_printed(content) if is_revealed else blinded(content),
        "key": key_of(content) if is_revealed else "",
        "explanation": explanation_of(content) if is_revealed else "",
        "is_void": standing.result is None and item.results.exists(),
        "settling": settling,
        "reporting": reporting,
    }
    return render(request, "review/audit/item.html", context)


@auditing
def defect_page(request: Request, pk: int, defect_id: int) -> HttpResponse:
    audit = audit_of(request, pk)
    defect = get_object_or_404(Defect, pk=defect_id, item__audit=audit)
    question, action = defect.item.question, request.POST.get("action")
    if action == "reveal":
        api.note_informed(request.user, defect.item)
        return redirect(request.path)
    form = RepairForm(request.POST or None)
    is_edited = defect.type != "ASSEMBLY" and api.may_mend(defect)
    editor = QuestionForm(request.POST or None, content=api.proposed_repair(defect), with_tags=False)
    if form.is_valid() and (action != "repair" or not is_edited or editor.is_valid()):
        with refusals_shown(request):
            if action in (Defect.State.BLOCKED, Defect.State.WITHDRAWN):
                api.close_defect(request.user, defect, action, form.cleaned_data["note"])
            else:
                content = editor.content() if is_edited and editor.is_valid() else None
                api.repair_defect(
                    request.user, defect, seen=seen_revision(request), content=content, **form.cleaned_data
                )
            if audit.releases.exists():
                api.start_release(request.user, audit)
            messages.success(request, f"Question {defect.item}: {defect.get_state_display().lower()}.")
            return redirect(next_page(request, audit))
    if shows_key := api.standing_of(defect.item).is_open_to(request.user):
        api.note_informed(request.user, defect.item)
    original = api.original_of(defect.item)
    context = {
        "audit": audit,
        "defect": defect,
        "question": question,
        "shows_key": shows_key,
        "content": question.content if shows_key else blinded(question.content),
        "repair": form,
        "form": editor if is_edited else None,
        "may_mend": api.may_mend(defect),
        "outputs": defect.outputs or api.outputs_changed_by(defect),
        "original": original and bank.questions_visible_to(request.user).filter(pk=original.pk).first(),
        "desk": f"{reverse('review:question', args=[question.pk])}?batch={pk}",
    }
    return render(request, "review/audit/defect.html", context)
