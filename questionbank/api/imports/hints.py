"""What people say of an upload's layout, kept for every later reading of it."""

from collections.abc import Iterable

from django.db import transaction

from questionbank.api.visibility import batches_editable_by
from questionbank.base.errors import Refused
from questionbank.content.draft import MOST_MARKS, Region
from questionbank.content.record import region_from_json, region_to_json
from questionbank.extraction import Hint, HintKind
from questionbank.models import Batch, LayoutHint, User

MOST_HINTS = 1000  # of one upload
_ONE_FOR_THE_FILE = (HintKind.ANSWERS_BEGIN, HintKind.KEY_SET)


def take_read_batch(actor: User | None, batch: Batch) -> Batch:
    """Locks a batch that has been read, and that the actor may change."""
    if not batches_editable_by(actor).filter(pk=batch.pk).exists():
        raise Refused("Only a reviewer, or whoever uploaded this file, can change how it is read.")
    batch = Batch.objects.select_for_update(no_key=True).get(pk=batch.pk)
    if batch.state == Batch.State.UNDONE:
        raise Refused("This import was undone. Upload the file again.")
    if batch.state != Batch.State.DONE:
        raise Refused("This file has not yet been read to its end.")
    return batch


@transaction.atomic
def add_hint(actor: User | None, batch: Batch, hint: Hint) -> None:
    """It takes the place of any that it contradicts. Saying the same thing twice changes nothing."""
    batch = take_read_batch(actor, batch)
    hint = _checked(batch, hint)
    region = hint.region and region_to_json(hint.region)
    rivals = [
        row for row in batch.hints.filter(kind=hint.kind) if hint.kind in _ONE_FOR_THE_FILE or row.region == region
    ]
    if any((row.region, row.value) == (region, hint.value) for row in rivals):
        return
    batch.hints.filter(pk__in=[row.pk for row in rivals]).delete()
    if batch.hints.count() >= MOST_HINTS:
        raise Refused(f"An upload takes at most {MOST_HINTS} hints. Remove some first.")
    batch.hints.create(kind=hint.kind, region=region, value=hint.value, author=actor)


def _checked(batch: Batch, hint: Hint) -> Hint:
    if hint.kind == HintKind.KEY_SET:
        if hint.value not in batch.key_sets:
            raise Refused("The key has no such set.")
        return Hint(hint.kind, value=hint.value)
    if hint.region is None:
        raise Refused("First click a line of the page, or drag a rectangle on it.")
    sizes, page = batch.sources.get(role="questions").page_sizes, hint.region.page
    if hint.region.role != "questions" or not 1 <= page <= len(sizes):
        raise Refused("There is no such page.")
    if hint.kind == HintKind.LEAVE_OUT:
        width, height = sizes[page - 1]
        return Hint(hint.kind, Region(page, (0, 0, width, height)))
    return Hint(hint.kind, hint.region, _marks(hint.value) if hint.kind == HintKind.MARKS else "")


def _marks(text: str) -> str:
    try:
        marks = float(text)
    except ValueError:
        marks = 0
    if not 0 < marks <= MOST_MARKS or marks % 0.5:
        raise Refused(f"Say how many marks each is worth: whole or half marks, up to {MOST_MARKS}.")
    return f"{marks:g}"


@transaction.atomic
def remove_hint(actor: User | None, batch: Batch, hint_id: int) -> None:
    take_read_batch(actor, batch).hints.filter(pk=hint_id).delete()


def has_unread_hints(batch: Batch) -> bool:
    """Whether a hint was added or removed since the batch was last read."""
    return set(batch.hints.values_list("pk", flat=True)) != set(batch.hints_read)


def as_hints(rows: Iterable[LayoutHint]) -> list[Hint]:
    return [Hint(HintKind(row.kind), row.region and region_from_json(row.region), row.value) for row in rows]
