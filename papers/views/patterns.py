"""Starting a paper from a pattern: choosing one, filling it in, and building."""

import json
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from papers import api
from papers.blueprints.fields import MAX_FILE_BYTES, load_json
from papers.blueprints.model import Blueprint
from papers.blueprints.presets import PRESETS
from papers.blueprints.reading import MAX_SECTIONS, is_blueprint, read_blueprint
from papers.blueprints.writing import write_blueprint
from papers.forms.pattern import PatternForm, pattern_data, rearranged, rescaled
from papers.forms.quick import QuickForm
from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.base.records import load
from questionbank.content.draft import Format
from questionbank.web.access import Request
from questionbank.web.downloads import download

from .access import number_in, teacher, visible_paper


@teacher
def new(request: Request) -> HttpResponse:
    """Lists what a paper can start from, and takes a pattern file."""
    error = ""
    if request.method == "POST":
        try:
            return _from_file(request)
        except UnusableInput as unusable:
            error = str(unusable)
    saved = api.blueprints_visible_to(request.user).select_related("owner").defer("data").order_by("name")
    context = {"presets": [vars(p) | {"key": key} for key, p in PRESETS.items()], "saved": saved, "error": error}
    return render(request, "papers/new.html", context, status=422 if error else 200)


def _from_file(request: Request) -> HttpResponse:
    if (file := request.FILES.get("file")) is None:
        raise UnusableInput("Choose a pattern file.")
    data = load_json(file.read(MAX_FILE_BYTES + 1), file.name or "That file")
    if not is_blueprint(data):
        raise UnusableInput(f"{file.name} is not a paper pattern, which lists sections but no questions.")
    report = api.check_blueprint(read_blueprint(data))
    renamed = [problem.message for problem in report.warnings if not problem.check]
    return _page(request, pattern_data(report.resolved), file_errors=report.unbuildable, file_notes=renamed)


@teacher
def pattern(request: Request) -> HttpResponse:
    if request.method != "POST":
        return _opened(request)
    action = request.POST.get("do", "")
    form = PatternForm(rescaled(rearranged(request.POST, action), request.user), request.user)
    if request.htmx:
        part = "figures" if request.htmx.target == "summary" else "rearranged"
        return render(request, f"papers/pattern.html#{part}", _context(request, form) | {"part": part})
    if not form.is_valid():
        return _page(request, form.posted, refused=True)
    blueprint, given = form.blueprint(), form.cleaned_data
    if action.startswith("export:"):
        data = write_blueprint(blueprint, "1.0" if action == "export:1.0" else "1.1")
        text = json.dumps(data, ensure_ascii=False, indent=2)
        return download(text.encode(), f"{given['name'] or blueprint.title}.json", "application/json")
    if action == "save":
        saved = api.save_blueprint(
            request.user, given["name"] or blueprint.title[:200], blueprint, shared=given["is_shared"]
        )
        messages.success(request, f"Saved as “{saved.name}”. You will find it under Make a paper.")
    if action not in ("build", "build-with-gaps"):
        return _page(request, form.posted)
    try:
        details = {name: given[name] for name in ("exam_date", "series", "bank_only")}
        job = api.start_building(request.user, blueprint, with_gaps=action == "build-with-gaps", **details)
    except api.InvalidBlueprint:
        return _page(request, form.posted, refused=True)
    return redirect("job", job.pk)


def _opened(request: Request) -> HttpResponse:
    """From a saved pattern, an earlier paper, a build that fell short, an upload, the quick test, or a preset."""
    given, user = request.GET, request.user
    if "saved" in given:
        saved = get_object_or_404(api.blueprints_visible_to(user), pk=number_in(request, "saved"))
        shared = saved.is_shared and saved.owner == user
        return _page(request, pattern_data(saved.content, name=saved.name, is_shared=shared))
    if "paper" in given:
        try:
            record = visible_paper(request, given["paper"])  # type: ignore[arg-type]
        except ValidationError:
            raise Http404 from None
        blueprint = record.revision.content.blueprint
        series = api.series_name(user, record.series)
        return _page(request, pattern_data(blueprint, series=series, bank_only=record.bank_only))
    if "short" in given:
        job = get_object_or_404(user.jobs, arguments__paper_id=given["short"].replace("\0", ""))
        kept = {name: job.arguments[name] for name in ("exam_date", "series", "bank_only")}
        data = pattern_data(load(Blueprint, job.arguments["blueprint"]), **kept)
        return _page(request, data, shortages=job.result.get("shortages", ()))
    if "upload" in given:
        batch = get_object_or_404(bank.batches_usable_by(user), pk=number_in(request, "upload"))
        try:
            return _page(request, pattern_data(api.pattern_of_upload(batch, only_its_questions="only" in given)))
        except bank.Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("uploads:detail", batch.pk)
    if "level" in given and (quick := QuickForm(user, given, is_sent=True)).is_valid():
        return _page(request, pattern_data(api.quick_pattern(quick.test(is_worksheet=False))))
    if given.get("preset", "term") not in PRESETS:
        raise Http404
    return _page(request, pattern_data(api.preset_blueprint(given.get("preset", "term"))))


def _page(request: Request, data: QueryDict, *, refused: bool = False, **news: Sequence[Any]) -> HttpResponse:
    context = _context(request, PatternForm(data, request.user)) | news | {"refused": refused}
    return render(request, "papers/pattern.html", context, status=422 if refused else 200)


def _context(request: Request, form: PatternForm) -> dict[str, Any]:
    """The form with its running total, what the paper rules say of it, and what the bank holds for each row."""
    context: dict[str, Any] = {
        "form": form,
        "usual_marks": {kind.value: kind.usual_marks for kind in Format},
        "can_add": len(form.sections) < MAX_SECTIONS,
    }
    if not form.is_valid():
        return context | {"errors": form.mistakes()}
    report = api.check_blueprint(form.blueprint())
    blueprint = report.resolved
    stock = api.stock_for(request.user, blueprint, form.cleaned_data["series"], form.cleaned_data["bank_only"])
    rows = (slot for section in form.sections for slot in section.slots)
    for row, (address, _, slot) in zip(rows, blueprint.slots(), strict=False):
        row.needs, row.found, row.generated = slot.printed, stock.ready[address], stock.generated[address]
    return context | {
        "blueprint": blueprint,
        "total": sum(section.total for section in blueprint.sections),
        "stock": stock,
        "classless_url": _classless_url(blueprint) if stock.classless else "",
        "errors": [problem.message for problem in report.unbuildable],
        "advice": [problem.message for problem in report.warnings],
    }


@teacher
@require_POST
def delete_pattern(request: Request, pk: int) -> HttpResponse:
    api.delete_blueprint(get_object_or_404(request.user.blueprints, pk=pk))
    return redirect("papers:new")


def _classless_url(blueprint: Blueprint) -> str:
    subject = bank.find_subject(blueprint.subject)
    filters = {"exam": bank.find_exam(blueprint.exam).pk, "subject": subject.pk if subject else "", "classless": "on"}
    return f"{reverse('bank:list')}?{urlencode(filters)}"
