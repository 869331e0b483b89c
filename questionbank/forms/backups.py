"""Choosing where backups go."""

import tempfile
from pathlib import Path

import psutil
from django import forms
from django.conf import settings

from .fields import suggest, suggesting_field

FOLDER_NAME = "Parcha backups"


def backup_folder_field(label: str, help_text: str) -> forms.Field:
    field = suggesting_field(label, required=False, help_text=help_text)
    field.validators.append(_check_writable)
    suggest(field, _on_other_disks())
    return field


def _on_other_disks() -> list[str]:
    home = Path(settings.PARCHA_HOME)
    disks = [Path(disk.mountpoint) for disk in psutil.disk_partitions() if "rw" in disk.opts.split(",")]
    others = [disk for disk in disks if disk.is_dir() and not home.is_relative_to(disk)]
    return [str(disk / FOLDER_NAME) for disk in others if not disk.as_posix().startswith(("/boot", "/System"))]


def _check_writable(name: str) -> None:
    folder = Path(name).expanduser()
    if not folder.is_absolute():
        raise forms.ValidationError(f"Give the folder’s whole name, as in E:\\{FOLDER_NAME}.")
    try:
        folder.mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise forms.ValidationError(f"Nothing can be written in {folder}: {error.strerror}. Is its disk in?") from error
