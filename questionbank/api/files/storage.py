"""Stored files. Each is written once under its SHA-256, before any row refers to it."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import ProtectedError

from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Figure
from questionbank.content.pictures import as_figure
from questionbank.models import Asset

MAX_UPLOAD_BYTES = 200 * 1024 * 1024
_SIGNATURES = {b"%PDF": "application/pdf", b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg"}


def check_upload_size(name: str, size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise UnusableInput(f"{name} is larger than {MAX_UPLOAD_BYTES // 2**20} MB. Split it and upload the parts.")


def asset_path(sha256: str) -> str:
    return f"{sha256[:2]}/{sha256}"


def write_file(data: bytes) -> str:
    sha256 = hashlib.sha256(data).hexdigest()
    if not default_storage.exists(asset_path(sha256)):
        default_storage.save(asset_path(sha256), ContentFile(data))
    return sha256


def store_file(data: bytes, media_type: str = "") -> Asset:
    sha256 = write_file(data)
    sniffed = next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), "application/octet-stream")
    details = {"media_type": media_type or sniffed, "size": len(data)}
    return Asset.objects.get_or_create(sha256=sha256, defaults=details)[0]


def file_bytes(sha256: str) -> bytes:
    with default_storage.open(asset_path(sha256)) as file:
        data: bytes = file.read()
    return data


def store_figures(figures: Iterable[Figure]) -> None:
    for figure in figures:
        if figure.data is not None:
            store_file(figure.data)


def store_picture(name: str, data: bytes) -> Figure:
    """A picture that someone pasted or chose, as PNG or JPEG."""
    figure = as_figure(name, data)
    store_figures([figure])
    return figure


def delete_unused_files(hashes: Iterable[str]) -> None:
    """For uploads that could not be read. Pictures stay: a question may hold the same bytes as a figure."""
    for asset in Asset.objects.filter(pk__in=list(hashes)).exclude(media_type__startswith="image/"):
        path = asset_path(asset.pk)
        with suppress(ProtectedError):
            asset.delete()
            default_storage.delete(path)
