"""Changing a paper: feedback, which uses an attempt, and direct edits, which do not.

`seen` is the hash of the revision that the person was looking at; None from the command line.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from papers import models
from papers.assembly import edits
from papers.assembly.assemble import assemble
from papers.assembly.by_hand import following
from papers.assembly.fit import RECENT
from papers.assembly.options import arranged, keys_used, printed
from papers.assembly.paper import Candidate, Item, PaperContent
from papers.assembly.shortage import Short
from papers.assembly.twins import Company
from papers.blueprints.model import listed
from papers.diagrams.drawing import figure_of
from papers.diagrams.spec import Spec
from papers.feedback.apply import apply
from papers.feedback.parse import parse
from papers.feedback.requests import Change, NotUnderstood, Redraw, Request, Shift
from questionbank import api as bank
from questionbank.content.draft import Content
from questionbank.models import User

from .blueprints import syllabus_for
from .building import new_seed
from .figures import put_figure, redraw
from .pool.candidates import items_of, pool_for
from .revisions import State, check_open, locked, refusing, revise, set_state, write_revision
from .setup import paper_settings

OFFERED = 6


@dataclass(frozen=True)
class Spot:
    """One question of a paper: its place, its side of an OR, and its parallel set."""

    index: int
    side: int = 0
    set: int = 0

    def check(self, paper: PaperContent) -> PaperContent:
        """The paper turned to this spot's set."""
        if 0 <= self.set <= len(paper.parallels):
            places = paper.turned_to(self.set).places
            if 0 <= self.index < len(places) and 0 <= self.side < len(places[self.index].sides):
                return paper.turned_to(self.set)
        raise bank.Refused("This paper has no such question.")


def _random(record: models.Paper) -> Random:
    return Random(f"{record.revision.content.seed}/{record.revision.number}")


def send_back(
    record: models.Paper,
    actor: User | None,
    text: str,
    ticked: Sequence[Spot] = (),
    *,
    seen: str | None = None,
    set_index: int = 0,
) -> models.Paper:
    """Raises `Refused`, at no cost of an attempt, for what is not understood or cannot be done."""
    check_open(record, seen)
    if record.state == State.FINAL_CHOICE:
        raise bank.Refused("The last attempt has been sent back. Approve the paper as it is, or cancel it.")
    paper = Spot(0, 0, set_index).check(record.revision.content)
    for spot in ticked:
        spot.check(record.revision.content)
    if not text.strip() and not ticked:
        raise bank.Refused("Tick the questions to replace, or say what should change.")
    requests = _requests(paper, text, ticked)
    limit = paper_settings().attempt_limit
    replaces = any(isinstance(request, Change | Shift) for request in requests)
    if replaces and 0 < limit <= record.attempt:
        with locked(record, seen):
            set_state(record, State.FINAL_CHOICE)
        return record
    changed, notes = _carried_out(record, paper, requests)
    ticks = f"Replace {listed([paper.name_of(spot.index, spot.side) for spot in ticked])}." if ticked else ""
    with locked(record, seen):
        if {item.id for item in changed.items()} != {item.id for item in paper.items()}:
            record.attempt += 1
        write_revision(record, changed.turned_to(set_index), actor, f"{ticks} {text}".strip(), notes)
    return record


def _requests(paper: PaperContent, text: str, ticked: Sequence[Spot]) -> list[Request]:
    requests: list[Request] = [Change((spot.index,), spot.side, anyway=True) for spot in ticked]
    if not text.strip():
        return requests
    syllabus = syllabus_for(paper.blueprint.exam, paper.blueprint.subject, paper.blueprint.grade)
    indexes = sorted({spot.index for spot in ticked})
    try:
        with refusing():
            return [*requests, *parse(text, paper, syllabus.chapters if syllabus else (), indexes)]
    except NotUnderstood as error:
        raise bank.Refused(str(error)) from error


def _carried_out(record: models.Paper, paper: PaperContent, requests: list[Request]) -> tuple[PaperContent, list[str]]:
    """The changed paper, and notes for its teacher."""
    redraws = [request for request in requests if isinstance(request, Redraw)]
    others = [request for request in requests if not isinstance(request, Redraw)]
    changed, notes = redraw(paper, redraws, alone=not others)
    if others:
        with refusing():
            changed, more = apply(changed, others, pool_for(record, paper.blueprint), _random(record))
        notes += more
    return changed, notes


def swap_choices(
    record: models.Paper, spot: Spot, *, chapter: str = "", difficulty: str = "", skip: int = 0
) -> list[Item]:
    paper = spot.check(record.revision.content)
    pool = pool_for(record, paper.blueprint)

    def wanted(candidate: Candidate) -> bool:
        return chapter in ("", candidate.chapter) and difficulty in ("", candidate.difficulty)

    ranked = edits.ranked(paper, spot.index, spot.side, pool, wanted, _random(record))
    choices = list(islice(edits.replacements(paper, (c for _, c in ranked), pool), skip, skip + OFFERED))
    bank.store_figures(figure for item in choices for figure in item.content.figures)  # so that a page can show them
    return choices


def swap(record: models.Paper, actor: User, spot: Spot, question_id: str, *, seen: str) -> models.Paper:
    check_open(record, seen)
    paper = spot.check(record.revision.content)
    pool, rng = pool_for(record, paper.blueprint), _random(record)
    pool = replace(pool, candidates=pool.grouped.only({question_id}))
    ranked = edits.ranked(paper, spot.index, spot.side, pool, lambda _: True, rng)
    item = next(edits.replacements(paper, (candidate for _, candidate in ranked), pool), None)
    if item is None:
        raise bank.Refused("That question cannot go there any more. Choose another.")
    changed = edits.put(paper, spot.index, spot.side, item, rng)
    return revise(record, changed.turned_to(spot.set), actor, seen, f"Swapped {paper.name_of(spot.index)}")


def typed_item(content: Content, tags: bank.TagChanges, like: Candidate, actor: User) -> Item:
    """A question as its teacher typed it, not yet in the bank. Tags that were not given are those of `like`."""
    chapter = tags.get("chapter") or like.chapter
    candidate = like._replace(
        id="typed",
        format=content.format,
        marks=content.marks,
        chapter=chapter,
        topics=tuple(tags.get("topics") or (like.topics if chapter == like.chapter else ())),
        difficulty=tags.get("difficulty") or like.difficulty,
        bloom_level=tags.get("bloom_level") or like.bloom_level,
    )
    return Item(candidate, content, source={"written_by": str(actor)}, by_hand=True)


def put_own(
    record: models.Paper, actor: User, spot: Spot, content: Content, tags: bank.TagChanges, *, seen: str, is_edit: bool
) -> models.Paper:
    """The bank's own question is left alone: the paper gets a private one, so an edit tells no one what it asks."""
    check_open(record, seen)
    paper = spot.check(record.revision.content)
    place, name = paper.places[spot.index], paper.name_of(spot.index)
    old = place.sides[spot.side]
    same_tags = all(tags.get(name) in (None, "", getattr(old.candidate, name)) for name in ("chapter", "difficulty"))
    if is_edit and same_tags and content == replace(printed(old), marks=paper.marks_of(place)):
        return record
    item = typed_item(content, tags, old.candidate if is_edit else old.candidate._replace(family=""), actor)
    if is_edit:
        item = replace(item, source=item.source | {"edited_from": old.id}, vi_alternative=old.vi_alternative)
    if is_edit and content.options:  # it was edited as it prints
        item = replace(item, order=tuple(content.options))
    check_not_asked(paper, item, old)
    changed = edits.put(paper, spot.index, spot.side, item, _random(record))
    if paper.by_hand and not paper.parallels and not spot.side:
        changed = following(
            changed, list(changed.with_place(spot.index, replace(changed.places[spot.index], marks=None)).places)
        )
    elif content.marks and content.marks not in (paper.marks_of(place), old.content.marks):
        changed = edits.set_marks(changed, spot.index, content.marks)
    return revise(
        record, changed.turned_to(spot.set), actor, seen, f"Edited {name}" if is_edit else f"Typed a new {name}"
    )


def check_not_asked(paper: PaperContent, item: Item, old: Item | None) -> None:
    for index, place in enumerate(paper.places):
        others = [other for other in place.sides if other is not old]
        if any(other.content.whole_text == item.content.whole_text for other in others) and Company(others).clash(item):
            raise bank.Refused(f"{paper.name_of(index)} asks that already.")


def take_correction(record: models.Paper, actor: User, spot: Spot, *, seen: str) -> models.Paper:
    """Pins the bank's present version of a question that was corrected after it was drawn."""
    paper = spot.check(record.revision.content)
    old = paper.places[spot.index].sides[spot.side]
    new = items_of([int(old.id)])[old.id]
    item = arranged(
        replace(old, content=new.content, version=new.version, order=()), keys_used(paper.items()), _random(record)
    )
    reason = f"Took the bank's correction of {paper.name_of(spot.index)}"
    return revise(record, record.revision.content.with_items({old.id: item}), actor, seen, reason)


def set_figure(record: models.Paper, actor: User, spot: Spot, spec: Spec | None, *, seen: str) -> models.Paper:
    check_open(record, seen)
    paper = spot.check(record.revision.content)
    changed, notes = put_figure(paper, spot.index, spot.side, figure_of(spec) if spec else None)
    reason = f"{'Drew' if spec else 'Removed'} the figure of {paper.name_of(spot.index)}"
    return revise(record, changed.turned_to(spot.set), actor, seen, reason, notes)


def set_lock(record: models.Paper, actor: User, spot: Spot, lock: bool, *, seen: str) -> models.Paper:
    paper = spot.check(record.revision.content)
    reason = f"{'Locked' if lock else 'Unlocked'} {paper.name_of(spot.index)}"
    return revise(record, edits.lock(paper, spot.index, lock).turned_to(spot.set), actor, seen, reason)


def move(record: models.Paper, actor: User, spot: Spot, step: int, *, seen: str) -> models.Paper:
    paper = spot.check(record.revision.content)
    with refusing():
        changed = edits.move(paper, spot.index, spot.index + step)
    reason = f"Moved {paper.name_of(spot.index)} {'up' if step < 0 else 'down'}"
    return revise(record, changed.turned_to(spot.set), actor, seen, reason)


def set_marks(record: models.Paper, actor: User, spot: Spot, marks: float, *, seen: str) -> models.Paper:
    """In every parallel set, so that all stay out of the same total."""
    name, paper = spot.check(record.revision.content).name_of(spot.index), record.revision.content
    if not 0.5 <= marks <= 100 or marks % 0.5:
        raise bank.Refused("Give whole or half marks, from ½ to 100.")
    for index in range(1 + len(paper.parallels)):
        paper = edits.set_marks(paper.turned_to(index), spot.index, marks).turned_to(index)
    return revise(record, paper, actor, seen, f"Made {name} worth {marks:g}")


def rebuild(record: models.Paper, actor: User, *, seen: str) -> models.Paper:
    """Different questions, as far as the bank has them, around the locked ones."""
    check_open(record, seen)
    paper = record.revision.content
    pool, present = pool_for(record, paper.blueprint), {item.id for place in paper.places for item in place.sides}
    others = pool.grouped.without({*paper.sent_back, *(item.id for item in paper.items())})
    fresh = others + (candidate._replace(cost=candidate.cost + RECENT) for candidate in pool.grouped.only(present))
    kept = {index: place for index, place in enumerate(paper.places) if place.locked}
    try:
        places = assemble(
            paper.blueprint,
            replace(pool, candidates=fresh),
            new_seed(),
            kept=kept,
            chapter_weights=paper.chapter_weights,
        )
    except Short as short:
        raise bank.Refused(str(short)) from short
    marked = tuple(replace(new, marks=old.marks) for new, old in zip(places, paper.places, strict=True))
    return revise(record, replace(paper, places=marked), actor, seen, "Tried different questions")


def restore(record: models.Paper, actor: User, number: int, *, seen: str) -> models.Paper:
    earlier = record.revisions.filter(number=number).first()
    if earlier is None:
        raise bank.Refused("This paper has no such version.")
    held = {item.id for item in earlier.content.items()}
    sent_back = tuple(id for id in record.revision.content.sent_back if id not in held)
    return revise(record, replace(earlier.content, sent_back=sent_back), actor, seen, f"Went back to version {number}")
