"""Downloads. Each is logged, and only an approved paper has files without a watermark."""

import mimetypes
from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from papers import api, models
from questionbank import api as bank
from questionbank.web.access import Request
from questionbank.web.downloads import download
from questionbank.web.export_page import export_page

from .access import reader, set_shown, visible_paper

KINDS = {
    "paper": "Question paper",
    "large_print": "Copy for visually impaired candidates",
    "corrected_scheme": "Corrected marking scheme",
    "corrected_key": "Corrected answer key",
    "marking_scheme": "Marking scheme",
    "key": "Answer key",
    "grid": "Blueprint grid",
    "answer_sheet": "Bubble answer sheet",
    "old_answer_sheet": "Bubble answer sheet that Parcha cannot read",
    "json": "For other programs",
}
TYPES = {"docx": "Word file", "pdf": "PDF", "json": "JSON"}


def file_rows(record: models.Paper) -> list[dict[str, Any]]:
    rows: dict[tuple[str, str], list[tuple[int, str]]] = {}
    for file in record.approval.files.all():
        is_old_sheet = file.kind == "answer_sheet" and record.approval.answer_sheet is None
        kind = "old_answer_sheet" if is_old_sheet else file.kind
        rows.setdefault((kind, file.set_name), []).append((file.pk, TYPES[file.name.rpartition(".")[2]]))
    order = {"paper": 0, "corrected_scheme": 1, "corrected_key": 1}
    outdated = ("marking_scheme", "key") if record.approval.corrected_at else ()
    return [
        {
            "name": KINDS[kind]
            + (f", set {name}" if name else "")
            + (" (before correction)" if kind in outdated else ""),
            "files": files,
        }
        for (kind, name), files in sorted(rows.items(), key=lambda row: order.get(row[0][0], 2) if outdated else 0)
    ]


def _sent(request: Request, record: models.Paper, name: str, data: bytes) -> HttpResponse:
    api.log_download(record, request.user, name)
    return download(data, name, mimetypes.guess_type(name)[0] or "application/octet-stream")


@reader
def file(request: Request, pk: UUID, file_id: int) -> HttpResponse:
    record = visible_paper(request, pk)
    stored = get_object_or_404(models.File, pk=file_id, approval__paper=record)
    return _sent(request, record, stored.name, bank.file_bytes(stored.asset_id))


@reader
def everything(request: Request, pk: UUID) -> HttpResponse:
    record = visible_paper(request, pk)
    return _sent(request, record, *api.everything(get_object_or_404(models.Approval, paper=record)))


@reader
def export(request: Request, pk: UUID) -> HttpResponse:
    record = visible_paper(request, pk)
    if record.state != record.State.APPROVED:
        raise Http404
    count = sum(len(place.sides) for place in record.revision.content.places)
    response = export_page(request, f"Export {record.title}", count, lambda: api.drafts_to_export(record), record.title)
    if "Content-Disposition" in response:
        api.log_download(record, request.user, f"its questions as {request.POST['format']}")
    return response


@reader
def draft(request: Request, pk: UUID) -> HttpResponse:
    record = visible_paper(request, pk)
    if not record.is_open:
        raise Http404
    return _sent(request, record, *api.draft_pdf(record, set_shown(request, record)))
