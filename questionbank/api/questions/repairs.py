"""Repairs that a reviewer makes beside the page. Each leaves its questions in review, and one undo reverses it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from django.db.models import Max

from questionbank.api.scope import Scope, make_scope
from questionbank.api.visibility import batches_editable_by
from questionbank.base.errors import Refused
from questionbank.content import codes
from questionbank.content.draft import Content, Draft, Region, Status
from questionbank.content.record import region_to_json
from questionbank.models import Batch, Finding, Occurrence, Question, User

from .adding import store_drafts
from .as_drafts import origin_of
from .changes import Change, recording
from .decisions import add_finding
from .editing import TagChanges, apply_edit, take_editable


def place_of(question: Question) -> Occurrence | None:
    """Where it stands in its own upload."""
    return question.occurrences.filter(batch=question.batch).first()


def save_repair(
    actor: User,
    question_id: int,
    *,
    seen: int,
    content: Content,
    page: int,
    keep_tags: bool = False,
    regions: Sequence[Region] = (),
) -> Change:
    """`regions` are its new outline. `keep_tags` is for content with no words to tell its chapter by."""
    with recording(actor, "repaired", f"From page {page}") as change:
        question = take_editable(change, question_id, seen)
        tags: TagChanges = {}
        if keep_tags and question.chapter:
            tags = {"chapter": question.chapter, "topics": question.topics}
        apply_edit(change, question, content, tags)
        _hold_for_checking(question, "Compare the repair with the page, then accept it.")
        _move(question, regions)
    return change


def check_can_add_to(actor: User, batch: Batch | None) -> Batch:
    if not batch or not batches_editable_by(actor).filter(pk=batch.pk, state=Batch.State.DONE).exists():
        raise Refused("Questions cannot be added to this upload.")
    return batch


def add_missed_question(actor: User, batch: Batch, draft: Draft, *, page: int) -> Question:
    check_can_add_to(actor, batch)
    scope = make_scope(batch.exam, batch.subject, batch.grade, batch.year)
    with recording(actor, "added", f"It had been missed on page {page}") as change:
        return _add(change, draft, scope, batch, owner=batch.owner, private=batch.is_private)


def split_question(
    actor: User, question_id: int, *, seen: int, first: Content, second: Draft, regions: Sequence[Region] = ()
) -> Change:
    """The question becomes `first`, with `regions` as its outline, and `second` is added beside it."""
    with recording(actor, "split") as change:
        question = take_editable(change, question_id, seen)
        apply_edit(change, question, first)
        _move(question, regions)
        _hold_for_checking(question, "This is the first half. Check it, its answer too, then accept it.")
        if place := place_of(question):
            second.origin = replace(second.origin, section=place.section, module=place.module)
        scope = make_scope(question.exams.all()[0], question.subject.name, question.grade, question.year)
        _add(change, second, scope, question.batch, owner=question.owner, private=question.is_private)
    return change


def join_with_neighbour(
    actor: User,
    question_id: int,
    *,
    seen: int,
    content: Content,
    side: str,
    join: Callable[[Content, Content], Content],
) -> Change:
    """This question takes in its neighbour, which is retired. `join` gets the two in their printed order."""
    with recording(actor, "joined") as change:
        question = take_editable(change, question_id, seen)
        if side not in (near := neighbours(question)):
            raise Refused(f"This question has no {side} one in its file.")
        other = take_editable(change, near[side])
        other.status = Status.RETIRED
        other.save()
        if side == "next":
            pair, joined = (question, other), join(content, other.content)
        else:
            pair, joined = (other, question), join(other.content, content)
        regions = [region for one in pair if (place := place_of(one)) for region in origin_of(place).regions]
        apply_edit(change, question, joined)
        _move(question, regions)
        _hold_for_checking(question, "Two blocks were joined. Check the result, then accept it.")
    return change


def neighbours(question: Question) -> dict[str, int]:
    """The ids of the "previous" and "next" questions of its file, where it has them."""
    place = place_of(question) if question.batch_id else None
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


def _hold_for_checking(question: Question, message: str) -> None:
    question.findings.filter(code=codes.REPAIRED).delete()
    add_finding(question, codes.REPAIRED, message, by=Finding.By.READER)


def _move(question: Question, regions: Sequence[Region]) -> None:
    if regions and (place := place_of(question)):
        place.regions, place.page = [region_to_json(region) for region in regions], regions[0].page
        place.save()


def _add(
    change: Change, draft: Draft, scope: Scope, batch: Batch | None, *, owner: User | None, private: bool
) -> Question:
    """Stores a question as one more of a batch."""
    if batch and batch.state == Batch.State.DONE and batch.is_being_read:  # the reading is handing out positions
        raise Refused("This upload is being read again. Add the question when that is done.")
    [pk] = store_drafts([draft], scope, actor=change.actor, private=private)
    question = change.created(Question.objects.get(pk=pk))
    question.batch, question.owner = batch, owner
    if batch:
        position = (batch.occurrences.aggregate(last=Max("position"))["last"] or 0) + 1
        source = batch.sources.get(role="questions")
        question.occurrences.update(batch=batch, source=source, position=position, file=source.name)
    _hold_for_checking(question, "Compare this new question with its source, then accept it.")
    return question
