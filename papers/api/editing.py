"""Changing a paper directly, which uses no attempt.

`seen` is the hash of the revision that the person was looking at; None from the command line.
"""

from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from papers import models
from papers.assembly import edits
from papers.assembly.assemble import assemble
from papers.assembly.by_hand import following
from papers.assembly.counterparts import with_gaps_filled
from papers.assembly.derived import NAMES, after_edit, settled
from papers.assembly.fit import RECENT
from papers.assembly.options import arranged, keys_used, printed
from papers.assembly.paper import Candidate, Item, PaperContent, Unsettled
from papers.assembly.shortage import Short
from papers.assembly.twins import Company
from papers.assembly.worksheet import graded
from papers.blueprints.model import counted
from papers.diagrams.drawing import figure_of
from papers.diagrams.spec import Spec
from questionbank import api as bank
from questionbank.content.draft import Content
from questionbank.models import User

from .building import new_seed
from .figures import put_figure
from .pool.candidates import items_of, pool_for
from .revisions import check_open, refusing, revise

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

    def question_in(self, paper: PaperContent) -> Item:
        """For what cannot be done to a gap."""
        item = self.check(paper).places[self.index].sides[self.side]
        if item.is_gap:
            raise bank.Refused(f"{paper.name_of(self.index, self.side)} has no question yet. Fill that gap first.")
        return item


def random_for(record: models.Paper) -> Random:
    return Random(f"{record.revision.content.seed}/{record.revision.number}")


def swap_choices(
    record: models.Paper, spot: Spot, *, chapter: str = "", difficulty: str = "", skip: int = 0
) -> list[Item]:
    paper = spot.check(record.revision.content)
    pool = pool_for(record, paper.blueprint)

    def wanted(candidate: Candidate) -> bool:
        return chapter in ("", candidate.chapter) and difficulty in ("", candidate.difficulty)

    ranked = edits.ranked(paper, spot.index, spot.side, pool, wanted, random_for(record))
    choices = list(islice(edits.replacements(paper, (c for _, c in ranked), pool), skip, skip + OFFERED))
    bank.store_figures(figure for item in choices for figure in item.content.figures)  # so that a page can show them
    return choices


def swap(record: models.Paper, actor: User, spot: Spot, question_id: str, *, seen: str) -> models.Paper:
    check_open(record, seen)
    paper = spot.check(record.revision.content)
    pool, rng = pool_for(record, paper.blueprint), random_for(record)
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
    is_edit = is_edit and not old.is_gap
    same_tags = all(tags.get(name) in (None, "", getattr(old.candidate, name)) for name in ("chapter", "difficulty"))
    if is_edit and same_tags and content == replace(printed(old), marks=paper.marks_of(place)):
        return record
    item = typed_item(content, tags, old.candidate if is_edit else old.candidate._replace(family=""), actor)
    if is_edit:
        item = replace(item, source=item.source | {"edited_from": old.id}, earlier_ids=(*old.earlier_ids, old.id))
        item = after_edit(printed(old), replace(item, vi_alternative=old.vi_alternative, unsettled=old.unsettled))
    if is_edit and content.options:  # it was edited as it prints
        item = replace(item, order=tuple(content.options))
    check_not_asked(paper, item, old)
    changed = edits.put(paper, spot.index, spot.side, item, random_for(record))
    if paper.by_hand and not paper.parallels and not spot.side:
        changed = following(
            changed, list(changed.with_place(spot.index, replace(changed.places[spot.index], marks=None)).places)
        )
    elif content.marks and content.marks not in (paper.marks_of(place), old.content.marks):
        changed = edits.set_marks(changed, spot.index, content.marks)
    return revise(
        record, changed.turned_to(spot.set), actor, seen, f"Edited {name}" if is_edit else f"Typed a new {name}"
    )


def settle(record: models.Paper, actor: User, spot: Spot, what: str, *, seen: str) -> models.Paper:
    """A person has seen that it still fits the edited question."""
    paper = spot.check(record.revision.content)
    item = paper.places[spot.index].sides[spot.side]
    if what not in item.unsettled:
        raise bank.Refused("That has been settled already.")
    reason = f"Found that {paper.name_of(spot.index, spot.side)} still fits {NAMES[Unsettled(what)]}"
    return revise(
        record, record.revision.content.with_items({item.id: settled(item, Unsettled(what))}), actor, seen, reason
    )


def put_alternative(
    record: models.Paper, actor: User, spot: Spot, content: Content | None, *, seen: str
) -> models.Paper:
    """The question's alternative for visually impaired candidates, in this paper."""
    paper = spot.check(record.revision.content)
    item = spot.question_in(record.revision.content)
    new = settled(replace(item, vi_alternative=content), Unsettled.ALTERNATIVE)
    reason = f"{'Edited' if content else 'Removed'} the alternative of {paper.name_of(spot.index, spot.side)}"
    return revise(record, record.revision.content.with_items({item.id: new}), actor, seen, reason)


def check_not_asked(paper: PaperContent, item: Item, old: Item | None) -> None:
    for index, place in enumerate(paper.places):
        others = [other for other in place.sides if other is not old]
        if any(other.content.whole_text == item.content.whole_text for other in others) and Company(others).clash(item):
            raise bank.Refused(f"{paper.name_of(index)} asks that already.")


def take_correction(record: models.Paper, actor: User, spot: Spot, *, seen: str) -> models.Paper:
    """Pins the bank's present version of a question that was corrected after it was drawn."""
    paper = spot.check(record.revision.content)
    old = spot.question_in(record.revision.content)
    new = items_of([int(old.id)])[old.id]
    item = replace(old, content=new.content, version=new.version, order=(), vi_alternative=new.vi_alternative)
    if (
        item.vi_alternative
        and item.vi_alternative == old.vi_alternative
        and new.content.whole_text != old.content.whole_text
    ):
        item = replace(item, unsettled=(Unsettled.ALTERNATIVE,))
    item = arranged(item, keys_used(paper.items()), random_for(record))
    reason = f"Took the bank's correction of {paper.name_of(spot.index)}"
    return revise(record, record.revision.content.with_items({old.id: item}), actor, seen, reason)


def set_figure(record: models.Paper, actor: User, spot: Spot, spec: Spec | None, *, seen: str) -> models.Paper:
    check_open(record, seen)
    paper = spot.check(record.revision.content)
    spot.question_in(record.revision.content)
    changed, notes = put_figure(paper, spot.index, spot.side, figure_of(spec) if spec else None)
    reason = f"{'Drew' if spec else 'Removed'} the figure of {paper.name_of(spot.index)}"
    return revise(record, changed.turned_to(spot.set), actor, seen, reason, notes)


def set_lock(record: models.Paper, actor: User, spot: Spot, lock: bool, *, seen: str) -> models.Paper:
    paper = spot.check(record.revision.content)
    reason = f"{'Locked' if lock else 'Unlocked'} {paper.name_of(spot.index)}"
    with refusing():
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
            replace(pool, candidates=fresh.where(paper.admits)),
            new_seed(),
            kept=kept,
            chapter_weights=paper.chapter_targets,
            with_gaps=bool(paper.gaps()),
        )
    except Short as short:
        raise bank.Refused(str(short)) from short
    marked = tuple(replace(new, marks=old.marks) for new, old in zip(places, paper.places, strict=True))
    paper = replace(paper, places=marked)
    if paper.blueprint.is_worksheet and not paper.parallels:
        paper = graded(paper)
    return revise(record, paper, actor, seen, "Tried different questions")


def restore(record: models.Paper, actor: User, number: int, *, seen: str) -> models.Paper:
    earlier = record.revisions.filter(number=number).first()
    if earlier is None:
        raise bank.Refused("This paper has no such version.")
    held = {item.id for item in earlier.content.items()}
    sent_back = tuple(id for id in record.revision.content.sent_back if id not in held)
    return revise(record, replace(earlier.content, sent_back=sent_back), actor, seen, f"Went back to version {number}")


def fill_from_bank(record: models.Paper, actor: User, *, seen: str | None) -> int:
    """Fills every gap that the bank or the generators now can. Says how many."""
    check_open(record, seen)
    paper = record.revision.content
    filled = with_gaps_filled(paper, pool_for(record, paper.blueprint), random_for(record))
    if count := len(paper.gaps()) - len(filled.gaps()):
        revise(record, filled, actor, seen, f"Filled {counted(count, 'gap')} from the bank")
    return count
