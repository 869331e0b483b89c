"""Uploading, and what came of each upload."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from questionbank import api
from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Status
from questionbank.extraction import InputFile
from questionbank.forms.upload import KeyForm, UploadForm
from questionbank.models import Batch
from questionbank.web.access import Request, requires
from questionbank.web.reading_panel import reading_context

uploader = requires("teacher", "reviewer")
SHOWN = 200  # of a batch's stray and unsupported texts
TYPED_KEY = "Typed answers.txt"


@uploader
def upload_list(request: Request) -> HttpResponse:
    page = Paginator(api.batches_visible_to(request.user).order_by("-pk"), 20).get_page(request.GET.get("page"))
    batches = Batch.objects.filter(pk__in=[batch.pk for batch in page]).select_related("exam", "owner", "job")
    visible = api.questions_visible_to(request.user)
    rows = [(batch, api.upload_counts(visible, batch)) for batch in batches.order_by("-pk")]
    context: dict[str, object] = {"page": page, "batches": rows}
    context["is_busy"] = any(batch.job and batch.job.is_active for batch, _ in rows)
    return render(request, "questionbank/uploads.html", context)


@uploader
def new_upload(request: Request) -> HttpResponse:
    last = request.user.batches.order_by("-pk").values("exam", "subject", "grade").first()
    form = UploadForm(request.POST or None, request.FILES or None, user=request.user, initial=last)
    if form.is_valid():
        uploads, scope = form.uploads(), form.scope()
        places, errors = [], []
        for upload in uploads:
            try:
                places.append(_start(request, upload, scope))
            except UnusableInput as error:
                errors.append(str(error))
        if places:
            for error_text in errors:
                messages.error(request, error_text)
            return redirect(places[0] if len(uploads) == 1 else reverse("uploads:list"))
        for error_text in errors:
            form.add_error(None, error_text)
    return render(request, "questionbank/upload.html", {"form": form})


def _start(request: Request, upload: api.Upload, scope: api.Scope) -> str:
    """Returns where to go next."""
    try:
        batch = api.start_import(upload, scope, request.user, sheets=api.sheets_of(upload.questions))
    except api.AlreadyImported as repeat:
        advice = " To give it answers, use “Add the answers” below." if upload.answers else ""
        messages.info(request, f"{repeat}{advice}")
        return reverse("uploads:detail", args=[repeat.batch.pk])
    return (
        reverse("uploads:columns", args=[batch.pk]) if batch.waits_for_columns else reverse("job", args=[batch.job_id])
    )


@uploader
def upload_detail(request: Request, pk: int, key_form: KeyForm | None = None) -> HttpResponse:
    batch = get_object_or_404(api.batches_visible_to(request.user), pk=pk)
    questions = api.questions_visible_to(request.user).filter(batch=batch)
    classless = questions.filter(grade=None).exclude(status=Status.RETIRED)
    context = {
        "batch": batch,
        "classless": classless.count() if batch.exam.has_classes else 0,
        "counts": api.upload_counts(api.questions_visible_to(request.user), batch),
        "can_edit": api.batches_editable_by(request.user).filter(pk=pk).exists(),
        "can_use": api.batches_usable_by(request.user).filter(pk=pk).exists(),
        "can_share": api.batches_controlled_by(request.user).filter(pk=pk).exists(),
        "sources": batch.sources.order_by("pk"),
        "key_form": key_form or KeyForm(),
        "stray": batch.stray[:SHOWN],
        "unsupported": batch.unsupported[:SHOWN],
        **reading_context(request, batch),
    }
    return render(request, "questionbank/batch.html", context)


@uploader
@require_POST
def add_keys(request: Request, pk: int) -> HttpResponse:
    batch, form = get_object_or_404(api.batches_editable_by(request.user), pk=pk), KeyForm(request.POST, request.FILES)
    if form.is_valid():
        file, typed = form.cleaned_data["file"], form.cleaned_data["typed"]
        try:
            entries = api.read_key_file(file) if file else api.read_typed_keys(typed)
            keyed = api.attach_keys(request.user, batch, entries, file or InputFile(TYPED_KEY, typed.encode()))
        except (UnusableInput, api.Refused) as error:
            form.add_error(None, str(error))
        else:
            if keyed.asks_for_set:
                return redirect("uploads:detail", pk)
            result = {
                "summary": f"{keyed.applied} answer{'' if keyed.applied == 1 else 's'} added.",
                "group": keyed.group if keyed.applied else "",
                "problems": [*([] if file else api.unread_in_typed_keys(typed)), *keyed.problems],
                "back": reverse("uploads:detail", args=[pk]),
            }
            return render(request, "questionbank/result.html", {"result": result})
    return upload_detail(request, pk, form)  # type: ignore[return-value]


@uploader
@require_POST
def share_upload(request: Request, pk: int) -> HttpResponse:
    try:
        api.share_upload(request.user, get_object_or_404(api.batches_controlled_by(request.user), pk=pk))
        messages.success(request, "It is shared with the school.")
    except api.Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("uploads:detail", pk)


@uploader
@require_POST
def undo_upload(request: Request, pk: int) -> HttpResponse:
    batch = get_object_or_404(api.batches_editable_by(request.user), pk=pk)
    try:
        api.undo_import(request.user, batch)
    except api.Refused as refusal:
        messages.error(request, str(refusal))
    if api.batches_visible_to(request.user).filter(pk=pk).exists():
        return redirect("uploads:detail", pk)
    messages.success(request, f"The import of {batch.title} was undone.")
    return redirect("uploads:list")
