"""Files as replies. None is served as anything that a browser would run."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control

from questionbank import api
from questionbank.base.file_names import safe_name
from questionbank.models import Asset

unchanging = cache_control(private=True, max_age=24 * 3600, immutable=True)


def download(data: bytes, name: str, media_type: str = "application/octet-stream") -> HttpResponse:
    disposition = content_disposition_header(True, safe_name(name)) or ""
    return HttpResponse(data, content_type=media_type, headers={"Content-Disposition": disposition})


def picture_response(sha256: str) -> HttpResponse:
    asset = get_object_or_404(Asset, pk=sha256, media_type__in=["image/png", "image/jpeg"])
    return HttpResponse(api.file_bytes(asset.pk), content_type=asset.media_type)
