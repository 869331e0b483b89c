"""What comes before an import: several files at once, and a sheet's columns checked by a person."""

from collections.abc import Iterable, Mapping

from django.db import transaction

from questionbank import exchange, extraction
from questionbank.api.files.storage import file_bytes
from questionbank.base.errors import Refused
from questionbank.base.file_types import kind_of
from questionbank.base.isolation import PAGE_SECONDS, isolated
from questionbank.base.records import dump, load
from questionbank.exchange.sheets.columns import Columns
from questionbank.exchange.sheets.grid import Grid
from questionbank.extraction import InputFile
from questionbank.models import Batch

from .batches import start_reading
from .file_readers import guarded


def unpack(files: Iterable[InputFile], *, keep_order: bool = False) -> list[InputFile]:
    """Each ZIP of files gives way to the files in it, and several photos become one paper."""
    loose = [InputFile(name, data) for file in files for name, data in exchange.files_in(file.name, file.data)]
    photos = [file for file in loose if kind_of(file.data) == "image"]
    if len(photos) < 2:
        return loose
    paper = isolated(extraction.as_one_paper, PAGE_SECONDS)(photos, keep_order=keep_order)
    return [paper, *(file for file in loose if kind_of(file.data) != "image")]


def sheets_of(file: InputFile) -> list[Grid]:
    """The first rows of each, if the file is a spreadsheet."""
    return [] if extraction.is_document(file.data) else guarded(exchange.sheets_in, file)(file.name, file.data)


def sheets_of_batch(batch: Batch) -> list[Grid]:
    if "sheets" in batch.options:  # release 0.1.0 did not keep them
        return [load(Grid, sheet) for sheet in batch.options["sheets"]]
    source = batch.sources.get(role="questions")
    return sheets_of(InputFile(source.name, file_bytes(source.asset_id)))


@transaction.atomic
def confirm_columns(batch: Batch, columns: Mapping[str, Columns]) -> Batch:
    batch = Batch.objects.select_for_update(no_key=True).get(pk=batch.pk)
    if not batch.waits_for_columns:
        raise Refused("This file is already being read.")
    if not any("question_text" in own.fields for own in columns.values()):
        raise Refused("Say which column holds the question.")
    batch.options["columns"] = {name: dump(own) for name, own in columns.items()}
    batch.options.pop("sheets", None)
    return start_reading(batch)
