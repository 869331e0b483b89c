"""A release on disk, or as a ZIP. A new one is written aside and checked before it takes the old one's place."""

import io
import os
import shutil
import zipfile
from itertools import count
from pathlib import Path

from filelock import FileLock

from questionbank.base.errors import UnusableInput
from questionbank.exchange.containers import Archive

from . import layout
from .gates import StructuralCheck, structural_check
from .layout import Files

_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")


def read_release(path: Path) -> dict[str, bytes]:
    """A folder, or a ZIP of its files or of the folder itself."""
    if not path.is_file():
        return read_folder(path)
    archive = Archive(path.name, path.read_bytes())
    names = [name for name in archive if not name.startswith("__MACOSX/") and not name.endswith(_LITTER)]
    manifest = min((name for name in names if name.rpartition("/")[2] == layout.MANIFEST), key=len, default=None)
    if manifest is None:
        raise UnusableInput(f"{path} is not a release: it has no {layout.MANIFEST}.")
    return {name.removeprefix(manifest.removesuffix(layout.MANIFEST)): archive[name] for name in names}


def read_folder(folder: Path) -> dict[str, bytes]:
    if not (folder / layout.MANIFEST).is_file():
        raise UnusableInput(f"{folder} is not a release: it has no {layout.MANIFEST}.")
    paths = (
        path for path in folder.rglob("*") if path.is_file() and not path.is_symlink() and path.name not in _LITTER
    )
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def install(files: Files, folder: Path) -> tuple[Path, StructuralCheck]:
    """Returns where the files now are, and their check. Files that fail it never replace a release."""
    folder = folder.resolve()
    if folder.exists() and not (folder / layout.MANIFEST).is_file() and (folder.is_file() or any(folder.iterdir())):
        raise UnusableInput(f"{folder} holds something that is not a release. Choose a new or empty folder.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name(f".{folder.name}.lock")):
        aside = folder.with_name(f".{folder.name}.building")
        shutil.rmtree(aside, ignore_errors=True)
        try:
            _write(files, aside)
            check = structural_check(read_folder(aside))
            return _move_in(aside, folder, check["passed"]), check
        finally:
            shutil.rmtree(aside, ignore_errors=True)


def _write(files: Files, folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())


def _move_in(aside: Path, folder: Path, has_passed: bool) -> Path:
    if not (folder / layout.MANIFEST).exists():
        if folder.exists():
            folder.rmdir()
        return aside.rename(folder)
    if read_folder(folder) == read_folder(aside):
        return folder
    if not has_passed:
        return aside.rename(_unused(folder, "failed"))
    folder.rename(_unused(folder, "previous"))
    return aside.rename(folder)


def _unused(folder: Path, word: str) -> Path:
    return next(path for n in count(1) if not (path := folder.with_name(f"{folder.name}.{word}-{n}")).exists())


def unzipped(data: bytes) -> dict[str, bytes]:
    """Of an archive that `zipped` made."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
