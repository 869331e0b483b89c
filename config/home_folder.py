"""The folder that holds an installation, and the secret key kept in it."""

import os
import secrets
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


def home_folder() -> Path:
    folder = Path(os.environ.get("PARCHA_HOME") or platformdirs.user_data_dir("parcha", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(cannot_write_in(folder, error)) from error
    return folder


def cannot_write_in(folder: Path, error: OSError) -> str:
    return (
        f"Parcha keeps its data in {folder}, and cannot write there: {error.strerror}. "
        "Let this account change that folder and all that is in it, or set PARCHA_HOME to another."
    )


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        if not path.exists():
            with FileLock(folder / "install.lock"):
                if not path.exists():
                    unfinished = path.with_suffix(".new")
                    unfinished.touch(mode=0o600)
                    unfinished.write_text(secrets.token_urlsafe(50), encoding="ascii")
                    unfinished.replace(path)
        return path.read_text(encoding="ascii").strip()
    except OSError as error:
        raise ImproperlyConfigured(cannot_write_in(folder, error)) from error
