"""Figures, page pictures and original uploads. None is served as anything that a browser would run."""

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST

from questionbank import api
from questionbank.base.errors import UnusableInput
from questionbank.base.file_names import safe_name
from questionbank.models import Asset, Source

from .access import Request, requires

unchanging = cache_control(private=True, max_age=24 * 3600, immutable=True)


def download(data: bytes, name: str, media_type: str = "application/octet-stream") -> HttpResponse:
    disposition = content_disposition_header(True, safe_name(name)) or ""
    return HttpResponse(data, content_type=media_type, headers={"Content-Disposition": disposition})


@unchanging
def figure(request: Request, sha256: str) -> HttpResponse:
    """A picture's hash is learnt only from a question that the viewer may see."""
    asset = get_object_or_404(Asset, pk=sha256, media_type__in=["image/png", "image/jpeg"])
    return HttpResponse(api.file_bytes(asset.pk), content_type=asset.media_type)


def _source(request: Request, pk: int) -> Source:
    return get_object_or_404(Source, pk=pk, batch__in=api.batches_visible_to(request.user))


@unchanging
def source_page(request: Request, pk: int, page: int) -> HttpResponse:
    source = _source(request, pk)
    if not 1 <= page <= len(source.page_sizes):
        raise Http404
    try:
        return HttpResponse(api.page_image(source, page), content_type="image/png")
    except UnusableInput as error:
        raise Http404 from error


def source_file(request: Request, pk: int) -> HttpResponse:
    source = _source(request, pk)
    return download(api.file_bytes(source.asset_id), source.name)


@requires("teacher", "reviewer")
@require_POST
def add_picture(request: Request) -> HttpResponse:
    file = request.FILES.get("file")
    try:
        if file is None:
            raise UnusableInput("Choose a picture.")
        api.check_upload_size(file.name or "", file.size or 0)
        stored = api.store_picture(file.name or "That file", file.read())
    except UnusableInput as error:
        return JsonResponse({"error": str(error)}, status=422)
    context = {"figure": stored, "number": request.POST.get("number", "")}
    return JsonResponse({"html": render_to_string("questionbank/_picture.html", context)})
