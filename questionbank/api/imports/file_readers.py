"""From an uploaded file to drafts or keys. Whatever could crash or fill memory runs in a process of its own."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict, TypeVar, cast

from questionbank import exchange, extraction
from questionbank.api.files.storage import check_upload_size
from questionbank.api.jobs import Progress
from questionbank.api.scope import connections
from questionbank.assistants import LanguageModel
from questionbank.base.errors import UnusableInput
from questionbank.base.isolation import PAGE_SECONDS, isolated
from questionbank.base.records import Json, load
from questionbank.content import codes
from questionbank.content.draft import Finding, Reading
from questionbank.exchange.sheets.columns import Columns
from questionbank.extraction import Hint, InputFile, KeyEntry

Reader = TypeVar("Reader", bound=Callable[..., Any])


class ReadingOptions(TypedDict, total=False):
    """How to read an upload. `Batch.options` keeps them."""

    use_cloud: bool
    vision_address: str  # the language model's, to which the uploader agreed to show scanned pages
    withheld_pages: list[int]  # from both
    english_only: bool  # leave out the second language of a bilingual paper
    language: str
    ask_columns: bool
    sheets: list[Json]  # while it waits for that: the first rows of each, as a `Grid`
    columns: dict[str, Json]  # the answer: each sheet's `Columns`


@dataclass(frozen=True)
class Upload:
    questions: InputFile
    answers: InputFile | None = None
    expected_count: int | None = None
    shared: bool = False  # with the school, as an upload without an owner always is
    options: ReadingOptions | None = None

    @property
    def files(self) -> dict[str, InputFile]:
        return {"questions": self.questions} | ({"answers": self.answers} if self.answers else {})


def read_upload(upload: Upload, progress: Progress, hints: Sequence[Hint] = ()) -> Reading:
    file, options = upload.questions, upload.options or {}
    if extraction.is_document(file.data):
        waiting = ", and waiting for LlamaParse" if options.get("use_cloud") else ""
        reading = isolated(extraction.extract, PAGE_SECONDS)(
            file,
            upload.answers and _as_pages_or_text(upload.answers),
            expected_count=upload.expected_count,
            hints=hints,
            cloud=_cloud_reader(options) if options.get("use_cloud") else None,
            vision=_vision_reader(options),
            progress=lambda done, total: progress(done, total, f"Reading page {done} of {total}{waiting}"),
        )
    else:
        columns = {name: load(Columns, own) for name, own in options.get("columns", {}).items()}
        reading = guarded(exchange.read, file)(file.name, file.data, columns)
        if upload.answers:
            entries = extraction.keys_of_this_set(read_key_file(upload.answers), hints, reading)
            apply_keys_to_drafts(entries, reading)
        if upload.expected_count not in (None, len(reading.drafts)):
            message = f"{upload.expected_count} questions were expected, and {len(reading.drafts)} were found."
            reading.findings.append(Finding(codes.COUNT_MISMATCH, message))
    for draft in reading.drafts if options.get("english_only") else ():
        draft.content.translation = None
        draft.findings = [finding for finding in draft.findings if finding.code != codes.TRANSLATION_UNSURE]
    return reading


def _as_pages_or_text(answers: InputFile) -> InputFile:
    """A key may also come in a Word file or a sheet."""
    return answers if extraction.is_document(answers.data) else InputFile(answers.name, _as_text(answers).encode())


def _as_text(file: InputFile) -> str:
    return guarded(exchange.as_text, file)(file.name, file.data)


def guarded(read: Reader, file: InputFile) -> Reader:
    """A small ZIP or old Office file can unpack to more than memory holds, so it is read in a process of its own."""
    is_packed = file.data.startswith((b"PK", b"\xd0\xcf", b"{\\rtf"))
    return cast(Reader, isolated(read, PAGE_SECONDS)) if is_packed else read


def cloud_key() -> str:
    return connections().llamaparse_key or os.environ.get("LLAMA_CLOUD_API_KEY", "")


def _cloud_reader(options: ReadingOptions) -> extraction.CloudReader:
    withheld, language = tuple(options.get("withheld_pages", ())), options.get("language", "")
    return extraction.CloudReader(cloud_key(), connections().llamaparse_url, withheld, language=language)


def _vision_reader(options: ReadingOptions) -> extraction.VisionReader | None:
    """Consent is to one address. If an admin has changed it since, nothing is sent."""
    row = connections()
    if not row.model_url or options.get("vision_address") != row.model_url:
        return None
    model = LanguageModel(row.model_url, row.model_name, row.model_key)
    return extraction.VisionReader(model.transcribe, tuple(options.get("withheld_pages", ())))


def check_file(file: InputFile) -> None:
    """The quick checks, which spare a person the wait for a job that can only fail."""
    check_upload_size(file.name, len(file.data))
    if not file.data.strip():
        raise UnusableInput(f"{file.name} is empty. Save or download it again, then upload it.")
    if extraction.is_document(file.data):
        isolated(extraction.check_document)(file)


def read_key_file(file: InputFile) -> list[KeyEntry]:
    if extraction.is_document(file.data):
        entries = isolated(extraction.read_keys, PAGE_SECONDS)(file)
    else:
        entries = extraction.parse_typed_keys(_as_text(file))
    if not entries:
        raise UnusableInput(f'No answers were found in {file.name}. Each needs a number and a letter, as in "1 B".')
    return entries


def apply_keys_to_drafts(entries: list[KeyEntry], reading: Reading) -> None:
    for position, draft in enumerate(reading.drafts, 1):
        draft.origin.number = draft.origin.number or str(position)
    reading.findings += extraction.attach_keys(entries, reading.drafts)
