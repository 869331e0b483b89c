"""Answer keys that arrive apart from their questions: a PDF, a sheet, or typed."""

import uuid
from dataclasses import dataclass, field, replace

from questionbank import extraction
from questionbank.api.files.storage import store_file
from questionbank.api.questions.as_drafts import origin_of
from questionbank.api.questions.changes import recording
from questionbank.api.questions.decisions import add_finding
from questionbank.api.questions.editing import apply_edit, take_editable
from questionbank.base.errors import Refused, UnusableInput
from questionbank.base.isolation import isolated
from questionbank.content.draft import Content, Finding, Status
from questionbank.content.record import region_to_json
from questionbank.extraction import InputFile, KeyEntry
from questionbank.models import Batch, Occurrence, User
from questionbank.models import Finding as StoredFinding

UNSURE = Finding("KEY_UNSURE", "This answer was read from a scan. Check it against the key.", field="key")


@dataclass
class KeyResult:
    group: uuid.UUID
    applied: int = 0
    problems: list[str] = field(default_factory=list)


def read_typed_keys(text: str) -> list[KeyEntry]:
    if not (entries := extraction.parse_typed_keys(text)):
        raise UnusableInput('No answers were found. Give each a number and a letter, as in "1 B, 2 C".')
    return entries


def _answered(content: Content, entry: KeyEntry) -> Content:
    key = entry.key if content.options and entry.key else content.key
    return replace(content, key=key, answer_text=content.answer_text or entry.answer_text)


def _no_question(entry: KeyEntry) -> str:
    return f"The answer numbered {entry.number} matches no question."


def attach_keys(actor: User | None, batch: Batch, entries: list[KeyEntry], file: InputFile | None = None) -> KeyResult:
    """Gives a batch's questions their answers, by section and number. One undo takes them all back."""
    places = sorted(
        batch.occurrences.exclude(question__status=Status.RETIRED).filter(question__batch=batch),
        key=lambda place: (place.page or 0, place.position),
    )
    origins = [replace(origin_of(place), number=place.number or str(place.position + 1)) for place in places]
    matched, unmatched = extraction.match_keys(entries, origins)
    result = KeyResult(uuid.uuid4(), problems=[_no_question(entry) for entry in unmatched])
    if matched and file and file.data.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8")):
        _keep_answers_file(batch, file)
    for index, entry in matched.items():
        try:
            _attach(actor, places[index], entry, result.group)
            result.applied += 1
        except Refused as refusal:
            result.problems.append(f"Question {origins[index].number}: {refusal}")
    return result


def _keep_answers_file(batch: Batch, file: InputFile) -> None:
    batch.occurrences.update(key_regions=[])  # they were places in the file that this one succeeds
    batch.sources.filter(role="answers").update(role="earlier")
    sizes = isolated(extraction.page_sizes)(file.data)
    batch.sources.create(asset=store_file(file.data), name=file.name[:255], role="answers", page_sizes=sizes)


def _attach(actor: User | None, place: Occurrence, entry: KeyEntry, group: uuid.UUID) -> None:
    with recording(actor, "answered", "From the answer key", group) as change:
        question = take_editable(change, place.question_id)
        content = question.content
        if content.options and entry.key and entry.key not in content.options:
            raise Refused(f"it has no option {entry.key}.")
        if not content.options and not entry.answer_text:
            raise Refused("it has no options, so a letter cannot be its answer.")
        apply_edit(change, question, _answered(content, entry))
        if content.key in (content.options or {}) and entry.key not in (None, content.key):
            message = f"Its answer was {content.key}, and the key that was added says {entry.key}."
            add_finding(question, UNSURE.code, message, by=StoredFinding.By.READER, field="key")
        if entry.unsure:
            add_finding(question, UNSURE.code, UNSURE.message, by=StoredFinding.By.READER, field="key")
        if entry.regions:
            regions = [region_to_json(replace(region, role="answers")) for region in entry.regions]
            Occurrence.objects.filter(pk=place.pk).update(key_regions=regions)
