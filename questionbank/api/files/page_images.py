"""Pictures of a source's pages. Each machine caches its own; the cache can be deleted at any time."""

import time
import uuid
from collections.abc import Collection
from contextlib import ExitStack, suppress
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from questionbank import extraction
from questionbank.base.isolation import isolated
from questionbank.models import Source

from .storage import file_bytes

PAGE_PIXELS = 1400  # across; sharp at the review screen's usual zoom
CACHE_BYTES = 200 * 2**20
OTHER_FILES_SECONDS = 30 * 24 * 3600


@lru_cache(maxsize=2)
def source_bytes(sha256: str) -> bytes:
    return file_bytes(sha256)


def _folder() -> Path:
    return Path(settings.PARCHA_HOME) / "cache"


def forget_pages(hashes: Collection[str]) -> None:
    for path in _folder().glob("*.png"):
        if path.name.partition("-")[0] in hashes:
            path.unlink(missing_ok=True)


def prune_pages() -> None:
    """Keeps the newest pictures, of files that are still stored: another machine may have deleted one."""
    stored, size = set(Source.objects.values_list("asset", flat=True)), 0
    pictures = [(path.stat(), path) for path in _folder().glob("*.png")]
    for about, path in sorted(pictures, key=lambda picture: -picture[0].st_mtime):
        size += about.st_size
        if size > CACHE_BYTES or path.name.partition("-")[0] not in stored:
            path.unlink(missing_ok=True)
    for path in _folder().glob("*"):  # locks, unfinished files, and what others have cached here
        if path.suffix != ".png" and time.time() - path.stat().st_mtime > OTHER_FILES_SECONDS:
            path.unlink(missing_ok=True)


def page_image(source: Source, page: int) -> bytes:
    path = _folder() / f"{source.asset_id}-{page}.png"
    with suppress(FileNotFoundError):
        return path.read_bytes()
    with ExitStack() as stack:
        with suppress(OSError):  # reviewers of one file want the same page at once, and it is drawn once
            path.parent.mkdir(exist_ok=True)
            stack.enter_context(FileLock(path.with_name(f"{source.asset_id}.lock")).acquire(poll_interval=0.01))
        with suppress(FileNotFoundError):
            return path.read_bytes()
        return _draw(source, page, path)


def _draw(source: Source, page: int, path: Path) -> bytes:
    width, height = source.page_sizes[page - 1]
    dpi = max(1, round(72 * PAGE_PIXELS / max(width, height / 2)))
    image = isolated(extraction.render_page)(source_bytes(source.asset_id), page, dpi=dpi)
    write_cache_file(path, image)
    return image


def write_cache_file(path: Path, data: bytes) -> None:
    unfinished = path.with_name(uuid.uuid4().hex)
    try:
        path.parent.mkdir(exist_ok=True)
        unfinished.write_bytes(data)
        unfinished.replace(path)
    except OSError:  # a full disk only makes pages slower
        unfinished.unlink(missing_ok=True)
