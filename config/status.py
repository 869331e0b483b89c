"""How each part of the installation is doing, for the admin's status page."""

import os
import shutil
from dataclasses import dataclass
from importlib.util import find_spec

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.core.files.storage import default_storage
from django.db import connection
from django.db.models import Count, Sum
from django.template.defaultfilters import filesizeformat

from questionbank import api
from questionbank.base import ocr_data
from questionbank.models import Asset, Job, Source

from .backup import schedule

LOW_SPACE = 1024**3
LOG_BYTES_SHOWN = 20_000


@dataclass(frozen=True)
class Component:
    name: str
    text: str
    level: str = "success"  # or "", for something optional that is off, "warning" or "error"


def parts() -> list[Component]:
    return [_workers(), _queue(), _storage(), _backups(), _scans(), _scripts(), _meaning(), *_outside_services()]


def end_of_log() -> str:
    """Each machine has a log of its own."""
    try:
        with (settings.PARCHA_HOME / "parcha.log").open("rb") as log:
            log.seek(max(0, log.seek(0, os.SEEK_END) - LOG_BYTES_SHOWN))
            return str(log.read(), "utf-8", "replace")
    except OSError:
        return ""


def _workers() -> Component:
    if names := list(api.running_workers().values_list("name", flat=True)):
        return Component("Workers", f"Running on {', '.join(names)}.")
    return Component("Workers", "No worker is running, so uploads and papers wait. Start `parcha worker`.", "error")


def _queue() -> Component:
    counts = dict(Job.objects.values_list("state").annotate(Count("pk")))
    return Component("Work in hand", f"{counts.get('running', 0)} working, {counts.get('queued', 0)} waiting.")


def _storage() -> Component:
    try:
        default_storage.exists("status")
        if damaged := schedule.damaged_files():
            return Component("Storage", _damage(damaged), "error")
        probe = Asset.objects.values_list("pk", flat=True).last()
        if probe and not default_storage.exists(api.asset_path(probe)):
            return Component("Storage", "A stored file is missing. Run `parcha verify`.", "error")
    except Exception as error:  # each storage library has errors of its own
        return Component("Storage", f"Files cannot be reached ({type(error).__name__}).", "error")
    used, free = Asset.objects.aggregate(size=Sum("size"))["size"] or 0, shutil.disk_usage(settings.PARCHA_HOME).free
    text = f"{connection.display_name}; {filesizeformat(used)} of files; {filesizeformat(free)} free on this computer."
    return Component("Storage", text, "warning" if free < LOW_SPACE else "success")


def _damage(hashes: list[str]) -> str:
    names = dict(Source.objects.filter(asset__in=hashes).values_list("asset", "name"))
    listed = ", ".join(names.get(sha256) or api.asset_path(sha256) for sha256 in hashes)
    return (
        f"The last backup holds all but these, which are damaged or missing: {listed}. Upload them again to mend them."
    )


def _backups() -> Component:
    school = api.school()
    last = f"The last was {naturaltime(school.last_backup_at)}." if school.last_backup_at else "None has been made."
    last = last.replace("was now", "was just now")
    if schedule.is_overdue(school):
        return Component("Backups", f"A backup is overdue. {last}", "error")
    if school.backup_every_hours and not school.backup_folder:
        where = "They are on the same disk as the data: choose a second one in School settings."
        return Component("Backups", f"Every {school.backup_every_hours} hours. {last} {where}", "warning")
    if school.backup_every_hours:
        return Component("Backups", f"Every {school.backup_every_hours} hours. {last}")
    return Component("Backups", f"Not scheduled: set that in School settings. {last}", "warning")


def _scans() -> Component:
    if find_spec("rapidocr") and find_spec("onnxruntime"):
        return Component("Reading scans", "Installed, and works offline.")
    return Component("Reading scans", "The OCR library is not installed. Install Parcha again.", "error")


def _scripts() -> Component:
    name = "Hindi and Urdu in scans"
    if missing := ocr_data.missing():
        return Component(name, f"The data for {' and '.join(missing)} is not downloaded, so that is not read.", "")
    return Component(name, "Installed, and works offline. Hindi is read well; Urdu needs much correcting.")


def _meaning() -> Component:
    if api.model_is_present():
        return Component("Meaning model", "Installed. Reworded duplicates and topics are also found by meaning.")
    return Component("Meaning model", "Not downloaded, so duplicates and topics are found by their words alone.", "")


def _outside_services() -> list[Component]:
    services = api.connections()
    are_set = {"Language model": services.model_url, "Web search": services.tavily_key, "LlamaParse": api.cloud_key()}
    return [
        Component(name, "Set up.") if value else Component(name, "Not set up.", "") for name, value in are_set.items()
    ]
