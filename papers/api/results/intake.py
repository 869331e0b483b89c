"""Taking in students' work: scans, photos and spreadsheets."""

import hashlib
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from papers import models
from papers.blueprints.model import counted
from papers.marking import scanning, tables
from papers.marking.key import label_of
from papers.marking.rolls import roll_key
from papers.marking.scanning import Outcome, Scan
from questionbank import api as bank
from questionbank import exchange
from questionbank.base.errors import Refused, UnusableInput
from questionbank.base.isolation import isolated
from questionbank.models import Job, User

from .access import lock_sitting
from .keys import key_for, stored_sheet
from .learning import learn_from
from .scripts import Hold, place, place_again, works_of

File = tuple[str, bytes]
Report = Callable[[int, int], None]  # the pages of one file that have been read, and all that it has
PAGES_AT_ONCE = 10
STEPS_IN_A_FILE = 1000
_HOLDS = {Outcome.UNREADABLE: Hold.UNREADABLE, Outcome.OTHER_PAPER: Hold.OTHER_PAPER}
_PRIVATE = "application/octet-stream"  # anyone who is logged in can fetch a stored picture by its hash


@transaction.atomic
def new_upload(sitting: models.Sitting, actor: User | None, names: Sequence[str], replaces: bool) -> models.Upload:
    lock_sitting(sitting)
    title = names[0] if len(names) == 1 else f"{names[0]} and {counted(len(names) - 1, 'more file')}"
    return sitting.uploads.create(title=title[-300:], by=actor, replaces=replaces)


def start_upload(
    sitting: models.Sitting, actor: User, names: Sequence[str], files: Iterable[File], *, replaces: bool = False
) -> Job:
    """`files` is gone through once, so that only one need be in memory."""
    upload = new_upload(sitting, actor, names, replaces)
    for name, data in files:
        asset = bank.store_file(data, _PRIVATE)
        with transaction.atomic():
            upload.waiting.create(name=name[-255:], asset=asset)
    title = f"Reading the answers to {sitting.paper.title}"
    return bank.start_job("read_answers", title=title, owner=actor, queue=bank.LONG, upload_id=upload.pk)


def read_job(progress: bank.Progress, *, upload_id: int) -> bank.JobResult:
    upload = models.Upload.objects.filter(pk=upload_id).first()
    if upload is None:
        raise Refused("These files have been taken back.")
    waiting, intake = list(upload.waiting.order_by("pk")), Intake(upload)
    for number, file in enumerate(waiting):

        def report(done: int, total: int, number: int = number) -> None:
            steps = number * STEPS_IN_A_FILE + done * STEPS_IN_A_FILE // total
            message = f"Reading page {done} of {total}" if total > 1 else f"Reading file {number + 1} of {len(waiting)}"
            progress(steps, len(waiting) * STEPS_IN_A_FILE, message)

        intake.take(file.name, bank.file_bytes(file.asset_id), report)
    intake.finish()
    with transaction.atomic():
        upload.waiting.all().delete()
        bank.delete_unused_files(file.asset_id for file in waiting)
    return {"url": reverse("papers:results", args=[upload.sitting_id])}


class Intake:
    """Reads the files of one upload. One that cannot be used costs only itself, and reading again doubles nothing."""

    def __init__(self, upload: models.Upload) -> None:
        self.upload, self.sitting = upload, upload.sitting
        self.key, self.sheet = key_for(self.sitting.paper), stored_sheet(self.sitting.paper)
        self.failures: list[str] = []
        self.notes: list[str] = []
        self.blank_pages = self.repeats = 0
        self._tables: list[File] = []

    def take(self, name: str, data: bytes, report: Report = lambda done, total: None) -> None:
        try:
            files = exchange.files_in(name, data)
        except UnusableInput as error:
            self.failures.append(str(error))
            return
        for own_name, own in files:
            try:
                if scanning.is_scan(own):
                    self._take_scans(own_name, own, report)
                else:
                    self._tables.append((own_name, own))
            except UnusableInput as error:
                self.failures.append(str(error) if own_name in str(error) else f"{own_name}: {error}")

    def finish(self) -> None:
        """Spreadsheets come last, since the sheets may say which set each student had."""
        for name, data in self._tables:
            try:
                self._take_table(name, data)
            except UnusableInput as error:
                self.failures.append(str(error))
        if self.repeats:
            self.notes.append(f"{self.repeats} had been added before, and count once.")
        if self.blank_pages:
            self.notes.append(f"{counted(self.blank_pages, 'blank page')} passed over.")
        with transaction.atomic():
            lock_sitting(self.sitting)
            place_again(self.sitting, self.key)
            models.Upload.objects.filter(pk=self.upload.pk).update(failures=self.failures, notes=self.notes)
        learn_from(self.sitting)

    def _take_scans(self, name: str, data: bytes, report: Report) -> None:
        if self.sheet is None:
            raise UnusableInput(
                f"{name} cannot be read: this paper has no bubble sheet that Parcha reads. "
                "Print one from its results page if it has multiple choice questions, or enter the marks."
            )
        sha256, start, total, has_sheets = hashlib.sha256(data).hexdigest(), 0, 1, False
        with tempfile.TemporaryDirectory(prefix="parcha-") as folder:
            path = Path(folder) / "scans"
            path.write_bytes(data)
            while start < total:
                scans, total = isolated(scanning.read_pages)(name, path, self.sheet, start, PAGES_AT_ONCE)
                scripts = []
                for number, scan in enumerate(scans, start + 1):
                    if scan.outcome == Outcome.BLANK:
                        self.blank_pages += 1
                        continue
                    script = self._script(sha256, name, f"page {number}" if total > 1 else "")
                    scripts.append(self._scanned(script, scan))
                self._keep(scripts)
                start, has_sheets = start + len(scans), has_sheets or bool(scripts)
                report(start, total)
        if not has_sheets:
            self.blank_pages -= total
            raise UnusableInput(f"{name} is blank. Scan the other side of the sheets.")

    def _script(self, sha256: str, name: str, place: str) -> models.Script:
        return models.Script(
            sitting=self.sitting,
            upload=self.upload,
            place=", ".join(filter(None, [name[-255:], place])).replace("\0", ""),
            fingerprint=hashlib.sha256(f"{sha256} {place}".encode()).hexdigest(),
            replaces=self.upload.replaces,
        )

    def _scanned(self, script: models.Script, scan: Scan) -> models.Script:
        script.picture = bank.store_file(scan.picture, _PRIVATE)
        script.page, script.hold = scan.page, _HOLDS.get(scan.outcome, "")
        script.roll, script.is_roll_from_bubbles = scan.roll, True
        for (field, index), mark in scan.marks.items():
            if field == "set":
                script.set_name = mark.value or ""
            elif field != "roll":
                label = label_of(self.sitting.paper.revision.content, index - 1, side=int(field == "alternative"))
                if mark.doubt:
                    script.doubts[label] = mark.doubt
                else:
                    script.answers[label] = mark.value
        return script

    def _take_table(self, name: str, data: bytes) -> None:
        works = works_of(self.sitting, self.key)
        known_sets = {roll: work.set_name for roll, work in works.items() if not work.is_absent}
        table, sha256 = tables.answers_in(name, data, self.key, known_sets), hashlib.sha256(data).hexdigest()
        scripts, emptied = [], 0
        for row in table.rows:
            is_empty = not row.is_absent and all(answer is None for answer in row.answers.values())
            # The template has a row for everyone, whether or not they came or have anything to correct.
            if is_empty and (self.sitting.group or roll_key(row.roll) in works):
                continue
            if self.upload.replaces and (work := works.get(roll_key(row.roll))):
                blanks = [label for label, answer in row.answers.items() if answer is None]
                emptied += sum(work.answers.get(label) is not None for label in blanks)
            script = self._script(sha256, name, row.place)
            script.roll, script.set_name = row.roll, row.set_name
            script.name, script.answers, script.is_absent = row.name, row.answers, row.is_absent
            scripts.append(script)
        self._keep(scripts)
        self.notes += table.notes
        if emptied:
            self.notes.append(
                f"{name}: its empty cells cleared {counted(emptied, 'earlier answer')}. "
                "If you did not mean that, take it back under Add sheets."
            )

    @transaction.atomic
    def _keep(self, scripts: list[models.Script]) -> None:
        lock_sitting(self.sitting)
        if not models.Upload.objects.filter(pk=self.upload.pk).exists():
            raise Refused("These files have been taken back.")
        same = self.sitting.scripts.filter(fingerprint__in=[script.fingerprint for script in scripts])
        if self.upload.replaces:
            same.exclude(upload=self.upload).delete()
        known = dict(same.values_list("fingerprint", "upload"))
        self.repeats += sum(upload != self.upload.pk for upload in known.values())
        new = [script for script in scripts if script.fingerprint not in known]
        if self.upload.replaces:  # earlier uploads, that is: two sheets of this one with one roll are still a doubt
            taken = set(self.upload.scripts.values_list("roll_key", "page"))
            for script in new:
                script.replaces = (identity := (roll_key(script.roll), script.page)) not in taken
                taken.add(identity)
        place(self.sitting, self.key, new)
        models.Script.objects.bulk_create(new, batch_size=200)


@transaction.atomic
def take_back(upload: models.Upload) -> None:
    sitting = upload.sitting
    lock_sitting(sitting)
    files = files_of(models.Upload.objects.filter(pk=upload.pk))
    upload.delete()
    bank.delete_unused_files(files)
    place_again(sitting, key_for(sitting.paper))


def files_of(uploads: QuerySet[models.Upload]) -> set[str]:
    pictures = models.Script.objects.filter(upload__in=uploads).exclude(picture=None).values_list("picture", flat=True)
    return {*pictures, *models.WaitingFile.objects.filter(upload__in=uploads).values_list("asset", flat=True)}


@transaction.atomic
def delete_sitting(sitting: models.Sitting) -> None:
    files = files_of(sitting.uploads.all())
    sitting.delete()
    bank.delete_unused_files(files)
