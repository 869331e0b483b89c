"""Browsing the bank, and acting on many questions at once."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_list_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from questionbank import api
from questionbank.content.draft import DIFFICULTIES
from questionbank.forms.filters import BankFilters
from questionbank.forms.tags import BulkForm
from questionbank.models import Event, Question
from questionbank.web.access import Request, back_to, go_to, requires
from questionbank.web.question_lists import chosen_questions, page_of


def question_list(request: Request) -> HttpResponse:
    filters, visible = BankFilters(request.GET, request.user), api.questions_visible_to(request.user)
    filters.suggest_tags(visible)
    page = page_of(request, filters.apply(visible).order_by("pk" if request.GET.get("order") else "-pk"))
    context = {"filters": filters, "page": page, "bulk": BulkForm(), "is_empty": not page and not visible.exists()}
    return render(request, "questionbank/list.html#results" if request.htmx else "questionbank/list.html", context)


def coverage(request: Request) -> HttpResponse:
    filters = BankFilters(request.GET, request.user)
    context: dict[str, object] = {"filters": filters, "levels": DIFFICULTIES}
    if filters.is_valid() and (subject := filters.cleaned_data["subject"]):
        exam, grade = filters.cleaned_data["exam"], filters.cleaned_data["grade"]
        outline = api.outline_for(exam, subject.name, grade) if exam else None
        chapters = [chapter.name for chapter in outline.chapters] if outline else []
        context["map"] = api.coverage(filters.apply(api.questions_visible_to(request.user)), chapters)
    return render(request, "questionbank/coverage.html", context)


@requires("teacher", "reviewer")
@require_POST
def bulk(request: Request) -> HttpResponse:
    """First says what will happen to how many; does it once that is confirmed."""
    form, back = BulkForm(request.POST), back_to(request, reverse("bank:list"))
    ids = list(chosen_questions(request).order_by("pk").values_list("pk", flat=True))
    if not ids:
        messages.warning(request, "Tick at least one question first.")
        return redirect(back)
    confirmed = request.POST.get("confirmed")
    if confirmed and confirmed != str(len(ids)):
        messages.warning(request, f"The list has changed: it now holds {len(ids)} questions. Confirm again.")
    elif confirmed and form.is_valid():
        action, reason = form.cleaned_data["action"], form.cleaned_data["reason"]
        if len(ids) > api.AT_ONCE:
            return redirect("job", api.start_deciding_many(request.user, action, ids, reason, form.tags()).pk)
        result = api.decide_many(request.user, action, ids, reason=reason, tags=form.tags())
        return render(request, "questionbank/result.html", {"result": result.as_json() | {"back": back}})
    context = {
        "form": form if confirmed else BulkForm(initial={"action": request.POST.get("bulk-action")}),
        "count": len(ids),
        "sample": Question.objects.filter(pk__in=ids[:5]).select_related("version"),
        "carried": [
            (name, v) for name in ("question", "filters", "own", "bulk-everything") for v in request.POST.getlist(name)
        ],
        "back": back,
    }
    return render(request, "questionbank/bulk.html", context)


@requires("teacher", "reviewer")
@require_POST
def undo(request: Request, group: UUID) -> HttpResponse:
    get_list_or_404(Event.objects.filter(group=group, actor=request.user)[:1])
    try:
        count = len(api.undo(request.user, group))
        messages.success(request, "Undone." if count == 1 else f"Undone for {count} questions.")
    except api.Refused as refusal:
        messages.error(request, str(refusal))
    return go_to(request, back_to(request, reverse("bank:list")))
