"""Answer keys that arrive apart from their questions: a PDF, a sheet, or typed."""

import uuid
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace

from questionbank import extraction
from questionbank.api.files.storage import store_file
from questionbank.api.questions.as_drafts import origin_of
from questionbank.api.questions.changes import recording
from questionbank.api.questions.decisions import add_finding
from questionbank.api.questions.editing import apply_edit, take_editable
from questionbank.base.errors import Refused, UnusableInput
from questionbank.base.isolation import isolated
from questionbank.content.answering import has_answer, with_answers_of
from questionbank.content.draft import Draft, Reading, Status
from questionbank.content.record import finding_to_json, region_to_json
from questionbank.extraction import InputFile, KeyEntry
from questionbank.models import Batch, Occurrence, User
from questionbank.models import Finding as StoredFinding

from .hints import as_hints

FROM_THE_KEY = "From the answer key"


@dataclass
class KeyResult:
    group: uuid.UUID
    applied: int = 0
    problems: list[str] = field(default_factory=list)
    asks_for_set: bool = False


def read_typed_keys(text: str) -> list[KeyEntry]:
    if not (entries := extraction.parse_typed_keys(text)):
        raise UnusableInput('No answers were found. Give each a number and a letter, as in "1 B, 2 C".')
    return entries


def unread_in_typed_keys(text: str) -> list[str]:
    return [f"“{entry}” is not a number with an option's letter." for entry in extraction.unread_in_typed_keys(text)]


def attach_keys(actor: User | None, batch: Batch, entries: list[KeyEntry], file: InputFile) -> KeyResult:
    """Gives a batch's questions their answers, by section and number. One undo takes them all back.

    `file`, which the entries were read from, is kept, so that they are given again when the batch is read again.
    """
    if batch.is_being_read:
        raise Refused("This upload is being read. Add the answers when that is done.")
    found = batch.occurrences.exclude(question__status=Status.RETIRED).filter(question__batch=batch)
    places = sorted(found.select_related("question__version"), key=lambda place: (place.page or 0, place.position))
    drafts = [
        Draft(place.question.content, replace(origin_of(place), number=place.number or str(place.position + 1)))
        for place in places
    ]
    sets = Reading(key_sets=batch.key_sets)
    entries = extraction.keys_of_this_set(entries, as_hints(batch.hints.all()), sets)
    result = KeyResult(uuid.uuid4(), asks_for_set=bool(sets.findings))
    answered = with_answers(entries, drafts, result.problems)
    if answered or result.asks_for_set or not places:
        _keep_answers_file(batch, file, result.group)
        batch.key_sets = sets.key_sets
        batch.findings += [note for note in map(finding_to_json, sets.findings) if note not in batch.findings]
        batch.save(update_fields=["key_sets", "findings"])
    for index, draft in answered.items():
        try:
            _attach(actor, places[index], draft, result.group)
            result.applied += 1
        except Refused as refusal:
            result.problems.append(f"Question {draft.origin.number}: {refusal}")
    return result


def with_answers(
    entries: Sequence[KeyEntry], drafts: Sequence[Draft], problems: list[str] | None = None
) -> dict[int, Draft]:
    """By index, each draft that a key answers, with the doubts that this raises. A written answer is not replaced."""
    problems = [] if problems is None else problems
    copies = [
        Draft(deepcopy(draft.content), replace(draft.origin, number=draft.origin.number or str(n), key_regions=[]))
        for n, draft in enumerate(drafts, 1)
    ]
    matched, _ = extraction.match_keys(entries, [copy.origin for copy in copies])
    problems += [finding.message for finding in extraction.attach_keys(entries, copies)]
    answered = {}
    for index in matched:
        before, copy = drafts[index].content, copies[index]
        key = copy.content.key if before.options else before.key
        if before.options and key and key not in before.options:
            problems.append(f"Question {copy.origin.number}: it has no option {key}.")
        elif not before.options and not has_answer(replace(copy.content, key=None)):
            problems.append(f"Question {copy.origin.number}: it has no options, so a letter cannot be its answer.")
        else:
            answered[index] = replace(copy, content=replace(with_answers_of(before, copy.content), key=key))
    return answered


def _keep_answers_file(batch: Batch, file: InputFile, group: uuid.UUID) -> None:
    role, sizes = "typed", []
    if file.data.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8")):
        role, sizes = "answers", isolated(extraction.page_sizes)(file.data)
        batch.occurrences.update(key_regions=[])  # they were places in the file that this one succeeds
        batch.sources.filter(role="answers").update(role="earlier")
    asset = store_file(file.data)
    batch.sources.create(asset=asset, name=file.name[:255], role=role, page_sizes=sizes, key_group=group)


def _attach(actor: User | None, place: Occurrence, answered: Draft, group: uuid.UUID) -> None:
    with recording(actor, "answered", FROM_THE_KEY, group) as change:
        question = take_editable(change, place.question_id)
        if question.version_id != place.question.version_id:
            raise Refused("someone changed it just now.")
        apply_edit(change, question, answered.content)
        for doubt in answered.findings:
            add_finding(question, doubt.code, doubt.message, doubt.level, by=StoredFinding.By.READER, field=doubt.field)
        if answered.origin.key_regions:
            regions = [region_to_json(replace(region, role="answers")) for region in answered.origin.key_regions]
            Occurrence.objects.filter(pk=place.pk).update(key_regions=regions)
