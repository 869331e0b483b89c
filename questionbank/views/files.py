"""Figures, page pictures and original uploads. None is served as anything that a browser would run."""

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from questionbank import api
from questionbank.base.errors import UnusableInput
from questionbank.models import Source
from questionbank.web.access import Request, requires
from questionbank.web.downloads import download, picture_response, unchanging


@unchanging
def figure(request: Request, sha256: str) -> HttpResponse:
    """A picture's hash is learnt only from a question that the viewer may see."""
    return picture_response(sha256)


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
