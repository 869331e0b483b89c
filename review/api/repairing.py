"""Repairs made on the page itself. Each is saved at once, leaves the question in review, and can be undone."""

from dataclasses import replace
from typing import Any

from django.db.models import Max

from questionbank import api as bank
from questionbank import extraction
from questionbank.base.isolation import isolated
from questionbank.content.draft import LETTERS, Content, Draft, Origin, Region, Status
from questionbank.content.record import region_to_json
from questionbank.models import Batch, Finding, Occurrence, Question, Source, User
from review import repairs


def _source(batch: Batch | None, region: Region) -> Source:
    source = batch.sources.filter(role=region.role).first() if batch else None
    if source is None or not 1 <= region.page <= len(source.page_sizes):
        raise bank.Refused("There is no such page.")
    return source


def _pages(batch: Batch | None, region: Region) -> bytes:
    return bank.source_bytes(_source(batch, region).asset_id)


def _place(question: Question) -> Occurrence | None:
    return question.occurrences.filter(batch=question.batch).first()


def _read(batch: Batch | None, regions: list[Region]) -> Draft:
    first, *rest = (isolated(extraction.read_region)(_pages(batch, region), region) for region in regions)
    for draft in rest:
        first.content = repairs.merged(first.content, draft.content)
    return replace(first, origin=replace(first.origin, regions=regions))


def _hold_for_checking(question: Question, message: str) -> None:
    question.findings.filter(code="REPAIRED").delete()
    bank.add_finding(question, "REPAIRED", message, by=Finding.By.READER)


def repair(
    actor: User, question: Question, *, seen: int, content: Content, how: str, region: Region, target: str
) -> bank.Change:
    """`how` is figure, recrop (target: the picture's number), crop or retype (target: a field), or reread."""
    data = _pages(question.batch, region)
    if how in ("crop", "retype") and target not in ("text", *LETTERS):
        raise bank.Refused("Choose the question or one of its options.")
    if how == "figure":
        content = repairs.with_figure(content, isolated(extraction.crop)(data, region))
    elif how == "recrop":
        old = next((figure for number, figure in enumerate(content.figures, 1) if str(number) == target), None)
        if old is None:
            raise bank.Refused("There is no such picture.")
        content = repairs.with_figure_replaced(content, old, isolated(extraction.crop)(data, region))
    elif how == "crop":
        content = repairs.with_crop(content, target, isolated(extraction.crop)(data, region, clean=True))
    elif how == "retype":
        if not (text := isolated(extraction.read_region_text)(data, region).strip()):
            raise bank.Refused("No text could be read there. You can keep it as a picture instead.")
        content = repairs.with_text(content, target, text)
    else:
        content = repairs.as_reread(content, _read(question.batch, [region]).content)
    with bank.recording(actor, "repaired", f"From page {region.page}") as change:
        question = bank.take_editable(change, question.pk, seen)
        bank.apply_edit(change, question, content, _tags_to_keep(question) if how == "crop" else None)
        _hold_for_checking(question, "Compare the repair with the page, then accept it.")
        if how == "reread" and region.role == "questions":
            _move(question, [region])
    return change


def _tags_to_keep(question: Question) -> dict[str, Any]:
    """A picture has no words to tell its chapter by."""
    return {"chapter": question.chapter, "topics": question.topics} if question.chapter else {}


def _move(question: Question, regions: list[Region]) -> None:
    if regions and (place := _place(question)):
        place.regions, place.page = [region_to_json(region) for region in regions], regions[0].page
        place.save()


def _add(change: bank.Change, draft: Draft, batch: Batch | None, like: Question | None = None) -> Question:
    """Stores a question as one more of a batch."""
    if batch and batch.state == Batch.State.DONE and batch.is_being_read:  # the reading is handing out positions
        raise bank.Refused("This upload is being read again. Add the question when that is done.")
    if like:
        scope = bank.make_scope(like.exams.all()[0], like.subject.name, like.grade, like.year)
    else:
        assert batch is not None
        scope = bank.scope_of(batch)
    private = like.is_private if like else bool(batch and batch.is_private)
    [pk] = bank.store_drafts([draft], scope, actor=change.actor, private=private)
    question = change.created(Question.objects.get(pk=pk))
    question.batch, question.owner = batch, like.owner if like else batch.owner if batch else None
    if batch:
        position = (batch.occurrences.aggregate(last=Max("position"))["last"] or 0) + 1
        source = batch.sources.get(role="questions")
        question.occurrences.update(batch=batch, source=source, position=position, file=source.name)
    _hold_for_checking(question, "Compare this new question with its source, then accept it.")
    return question


def add_missed(actor: User, batch: Batch | None, region: Region) -> Question:
    if not batch or not bank.batches_editable_by(actor).filter(pk=batch.pk, state=Batch.State.DONE).exists():
        raise bank.Refused("Questions cannot be added to this upload.")
    if region.role != "questions":
        raise bank.Refused("Mark the question on the question paper, not on its answers.")
    draft = _read(batch, [region])
    with bank.recording(actor, "added", f"It had been missed on page {region.page}") as change:
        return _add(change, draft, batch)


def split_at_region(actor: User, question: Question, *, seen: int, content: Content, region: Region) -> bank.Change:
    """`region` marks the second question. Both halves are read again from the page."""
    place = _place(question)
    before, after = repairs.split_regions(bank.origin_of(place).regions if place else [], region)
    if not before or not after or region.role != "questions":
        raise bank.Refused("Mark the second of the two questions, inside this question's outline.")
    first = repairs.as_reread(content, _read(question.batch, before).content)
    return _split(actor, question, seen, first, _read(question.batch, after), before)


def split_at_text(
    actor: User, question: Question, *, seen: int, content: Content, halves: tuple[str, str]
) -> bank.Change:
    if not all(halves):
        raise bank.Refused("In the question's text box, click just before the second question. Then split.")
    first, second = repairs.split_text(content, *halves)
    place = _place(question)
    origin = replace(bank.origin_of(place), number="") if place else Origin()
    return _split(actor, question, seen, first, Draft(second, origin), [])


def _split(
    actor: User, question: Question, seen: int, first: Content, second: Draft, regions: list[Region]
) -> bank.Change:
    with bank.recording(actor, "split") as change:
        question = bank.take_editable(change, question.pk, seen)
        bank.apply_edit(change, question, first)
        _move(question, regions)
        _hold_for_checking(question, "This is the first half. Check it, its answer too, then accept it.")
        if place := _place(question):
            second.origin = replace(second.origin, section=place.section, module=place.module)
        _add(change, second, question.batch, like=question)
    return change


def neighbours(question: Question) -> dict[str, int]:
    """The ids of the "previous" and "next" questions of its file, where it has them."""
    place = _place(question) if question.batch_id else None
    if place is None:
        return {}
    others = Occurrence.objects.filter(batch=place.batch_id, question__batch=place.batch_id)
    others = others.exclude(question__status=Status.RETIRED)
    if place.page:  # a question that was added later comes last on its page
        near = others.filter(page__range=(place.page - 3, place.page + 3)).order_by("page", "position")
    else:
        near = others.filter(position__range=(place.position - 20, place.position + 20)).order_by("position")
    ids = list(dict.fromkeys(near.values_list("question_id", flat=True)))
    index = ids.index(question.pk) if question.pk in ids else -2
    return {side: ids[at] for side, at in (("previous", index - 1), ("next", index + 1)) if 0 <= at < len(ids)}


def merge_with_neighbour(actor: User, question: Question, *, seen: int, content: Content, side: str) -> bank.Change:
    """This question takes in its neighbour, which is retired."""
    with bank.recording(actor, "joined") as change:
        question = bank.take_editable(change, question.pk, seen)
        if side not in (near := neighbours(question)):
            raise bank.Refused(f"This question has no {side} one in its file.")
        other = bank.take_editable(change, near[side])
        other.status = Status.RETIRED
        other.save()
        order = 1 if side == "next" else -1
        places = [bank.origin_of(place).regions for q in [question, other][::order] if (place := _place(q))]
        bank.apply_edit(change, question, repairs.merged(*[content, other.content][::order]))
        _move(question, [region for regions in places for region in regions])
        _hold_for_checking(question, "Two blocks were joined. Check the result, then accept it.")
    return change
