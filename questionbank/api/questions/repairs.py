"""Repairs that a reviewer makes beside the page. Each leaves its questions in review, and one undo reverses it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from django.db.models import Max

from questionbank.api.scope import Scope, make_scope
from questionbank.api.visibility import batches_editable_by
from questionbank.base.errors import Refused
from questionbank.content import codes
from questionbank.content.draft import Content, Draft, Region, Status, written_format
from questionbank.content.record import region_to_json
from questionbank.models import Batch, Finding, Question, User

from .adding import store_drafts
from .as_drafts import origin_of
from .changes import Change, recording
from .decisions import add_finding
from .editing import TagChanges, apply_edit, take_editable
from .neighbours import neighbours, place_above, place_of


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
    if above := place_above(batch.pk, page, [region_to_json(region) for region in draft.origin.regions]):
        draft.origin = replace(draft.origin, section=above.section, module=above.module)
        draft.content = _with_marks(draft.content, above.question.content)
    with recording(actor, "added", f"It had been missed on page {page}") as change:
        return _add(change, draft, scope, batch, owner=batch.owner, private=batch.is_private)


def split_question(
    actor: User, question_id: int, *, seen: int, first: Content, second: Draft, regions: Sequence[Region] = ()
) -> Change:
    """The question becomes `first`, with `regions` as its outline, and `second` is added beside it."""
    with recording(actor, "split") as change:
        question = take_editable(change, question_id, seen)
        second.content = _with_marks(second.content, question.content)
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
        other = take_editable(change, near[side].question_id)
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


def _with_marks(content: Content, neighbour: Content) -> Content:
    """A rectangle seldom holds the heading that gives the marks, so a question takes those of its like beside it."""
    if content.marks or not neighbour.marks or bool(content.options) != bool(neighbour.options):
        return content
    is_by_length = content.format == written_format(None)
    return replace(
        content, marks=neighbour.marks, format=written_format(neighbour.marks) if is_by_length else content.format
    )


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
    _hold_for_checking(question, "Compare this new question and its marks with its source, then accept it.")
    return question
