"""Stored files. Each is written once under its SHA-256, before any row refers to it."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import ProtectedError, QuerySet

from questionbank.base.errors import Refused, UnusableInput
from questionbank.content.draft import Figure
from questionbank.content.pictures import as_figure
from questionbank.models import Asset, QuestionVersion, Source

MAX_UPLOAD_BYTES = 200 * 1024 * 1024
MAX_BYTES_AT_ONCE = 2 * MAX_UPLOAD_BYTES  # questions and answers
_SIGNATURES = {b"%PDF": "application/pdf", b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg"}


class DamagedFile(Refused):
    """A stored file is not there, or no longer has the bytes that it was stored with."""

    def __init__(self, sha256: str, fault: str) -> None:
        is_upload = Source.objects.filter(asset=sha256).exists()
        name = "the uploaded file" if is_upload else "a file that this needs"
        upload = "Upload the same file again to mend it, or ask" if is_upload else "Ask"
        super().__init__(
            f"Parcha’s copy of {name} is {fault}. {upload} an admin to press “Back up now”, "
            f"which first mends such files from the earlier backups. It is stored as {asset_path(sha256)}."
        )


def check_upload_size(name: str, size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise UnusableInput(f"{name} is larger than {MAX_UPLOAD_BYTES // 2**20} MB. Split it and upload the parts.")


def asset_path(sha256: str) -> str:
    return f"{sha256[:2]}/{sha256}"


def write_file(data: bytes) -> str:
    sha256 = hashlib.sha256(data).hexdigest()
    if not is_whole(sha256):
        default_storage.save(asset_path(sha256), ContentFile(data))  # both storages overwrite
    return sha256


def mend_file(data: bytes) -> None:
    """Puts these bytes in the place of a damaged or missing copy of them, if there is one."""
    if Asset.objects.filter(pk=hashlib.sha256(data).hexdigest()).exists():
        write_file(data)


def is_whole(sha256: str) -> bool:
    try:
        with default_storage.open(asset_path(sha256)) as file:
            digest = hashlib.sha256()
            for chunk in file.chunks():
                digest.update(chunk)
            return digest.hexdigest() == sha256
    except FileNotFoundError:
        return False


def store_file(data: bytes, media_type: str = "") -> Asset:
    sha256 = write_file(data)
    sniffed = next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), "application/octet-stream")
    details = {"media_type": media_type or sniffed, "size": len(data)}
    return Asset.objects.get_or_create(sha256=sha256, defaults=details)[0]


def file_bytes(sha256: str) -> bytes:
    try:
        with default_storage.open(asset_path(sha256)) as file:
            data: bytes = file.read()
    except FileNotFoundError:
        raise DamagedFile(sha256, "missing") from None
    if hashlib.sha256(data).hexdigest() != sha256:
        raise DamagedFile(sha256, "damaged")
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


def pictures_of(versions: QuerySet[QuestionVersion]) -> set[str]:
    lists = versions.filter(data__has_key="figures").values_list("data__figures", flat=True)
    return {figure["sha256"] for figures in lists.iterator() for figure in figures}


def delete_unused_files(hashes: Iterable[str]) -> None:
    """Those that no row refers to, and no question has as a picture."""
    assets = list(Asset.objects.filter(pk__in=list(hashes)))
    has_pictures = any(asset.media_type.startswith("image/") for asset in assets)
    in_questions = pictures_of(QuestionVersion.objects.all()) if has_pictures else set()
    for asset in assets:
        if asset.pk not in in_questions:
            path = asset_path(asset.pk)
            with suppress(ProtectedError):
                asset.delete()
                transaction.on_commit(partial(default_storage.delete, path))
