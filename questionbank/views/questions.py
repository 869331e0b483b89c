"""One question: its page, its history, and the form that writes or edits it."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from questionbank import api
from questionbank.forms.question import QuestionForm
from questionbank.forms.rebasing import rebased
from questionbank.models import Link, Question
from questionbank.web.access import Request, back_to, go_to, requires, seen_revision

author = requires("teacher", "reviewer")


def question_page(request: Request, pk: int) -> HttpResponse:
    visible = api.questions_visible_to(request.user)
    question = get_object_or_404(api.with_details(visible), pk=pk)
    links = Link.objects.filter(Q(first=question, second__in=visible) | Q(second=question, first__in=visible))
    places = question.occurrences.all() | api.places_of_copies(request.user, question)
    places = places.filter(Q(batch=None) | Q(batch__in=api.batches_visible_to(request.user)))
    context = {
        "question": question,
        "can_edit": api.questions_editable_by(request.user).filter(pk=pk).exists(),
        "findings": [finding for finding in question.findings.all() if not finding.dismissed],
        "links": [(link, link.second_id if link.first_id == pk else link.first_id) for link in links[:50]],
        "places": places.select_related("source"),
        "events": question.events.select_related("actor").order_by("-pk")[:100],
        "versions": question.versions.select_related("author").order_by("-number")[1:20],
    }
    return render(request, "questionbank/question.html", context)


@author
def new_question(request: Request) -> HttpResponse:
    last = request.user.questions.order_by("-pk").first()
    initial = last and {"exams": list(last.exams.all()), "subject": last.subject.name, "grade": last.grade}
    form = QuestionForm(request.POST or None, initial_tags=initial or None)
    if request.method == "POST" and form.is_valid():
        assert form.tags is not None
        scope, exams = form.tags.scope(), form.tags.cleaned_data["exams"]
        private = "private" in request.POST
        question = api.write_question(request.user, form.content(), scope, form.tags.as_tags(), private=private)
        if len(exams) > 1:
            api.revise_question(request.user, question.pk, seen=None, tags={"exams": exams})
        return go_to(request, reverse("bank:question", args=[question.pk]))
    return _editor(request, form)


@author
def edit_question(request: Request, pk: int) -> HttpResponse:
    question = get_object_or_404(api.questions_editable_by(request.user), pk=pk)
    form = QuestionForm(request.POST or None, question=question)
    if request.method == "POST" and form.is_valid():
        edit = {"content": form.content(), "tags": form.tag_changes(), "reason": request.POST.get("reason", "")}
        try:
            api.revise_question(request.user, pk, seen=seen_revision(request), **edit)  # type: ignore[arg-type]
        except api.Conflict as conflict:
            typed = rebased(request.POST, conflict.question, seen_revision(request))
            form = QuestionForm(typed, question=conflict.question)
            return _editor(request, form, conflict.question, is_conflict=True)
        return go_to(request, back_to(request, reverse("bank:question", args=[pk])))
    return _editor(request, form, question)


def _editor(
    request: Request, form: QuestionForm, question: Question | None = None, *, is_conflict: bool = False
) -> HttpResponse:
    # A form that is sent back for a mistake keeps the revision it first showed.
    seen = seen_revision(request) if request.POST and not is_conflict else question and question.revision
    context: dict[str, object] = {"form": form, "question": question, "is_conflict": is_conflict, "seen": seen}
    context["back"] = back_to(
        request, reverse("bank:question", args=[question.pk]) if question else reverse("bank:list")
    )
    status = 409 if is_conflict else 422 if request.method == "POST" else 200
    template = "questionbank/edit.html#form" if request.htmx else "questionbank/edit.html"
    return render(request, template, context, status=status)


@author
@require_POST
def preview(request: Request) -> HttpResponse:
    form = QuestionForm(request.POST, with_tags=False)
    if not form.is_valid():
        return HttpResponse(status=204)
    return render(request, "questionbank/_preview.html", {"content": form.content()})


@author
@require_POST
def change_status(request: Request, pk: int, action: str) -> HttpResponse:
    get_object_or_404(api.questions_editable_by(request.user), pk=pk)
    try:
        (api.retire if action == "retire" else api.bring_back)(request.user, pk, seen=seen_revision(request))
    except api.Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("bank:question", pk)


def report(request: Request, pk: int) -> HttpResponse:
    """Any page that shows a question can link here, with `?back=` its own address."""
    question = get_object_or_404(api.questions_visible_to(request.user), pk=pk)
    error = ""
    if request.method == "POST":
        try:
            api.report(request.user, pk, reason=request.POST.get("reason", "").replace("\0", ""))
            messages.success(
                request, "Thank you. It is now in Needs review, and stays out of new papers until checked."
            )
            return redirect(back_to(request, reverse("bank:question", args=[pk])))
        except api.Refused as refusal:
            error = str(refusal)
    back = request.POST.get("back") or request.GET.get("back", "")
    return render(request, "questionbank/report.html", {"question": question, "error": error, "back": back})
