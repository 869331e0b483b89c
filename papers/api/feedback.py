"""Sending a paper back, which uses an attempt, and showing beforehand what that would do."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from papers import models
from papers.assembly import edits
from papers.assembly.paper import PaperContent
from papers.blueprints.model import listed
from papers.feedback.apply import apply
from papers.feedback.describing import sentences
from papers.feedback.parse import parse
from papers.feedback.requests import Change, NotUnderstood, Redraw, Request
from questionbank import api as bank
from questionbank.models import User

from .blueprints import syllabus_for
from .editing import Spot, random_for
from .figures import FigureByHand, redraw
from .pool.candidates import pool_for
from .revisions import State, check_open, locked, refusing, revise, set_state, write_revision
from .setup import paper_settings


@dataclass
class Forecast:
    """What sending back would do."""

    sentences: list[str] = field(default_factory=list)
    marked: list[str] = field(default_factory=list)  # the ids of the questions that would change
    notes: list[str] = field(default_factory=list)
    refusal: str = ""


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
    changed, notes = _carried_out(record, paper, _requests(paper, text, ticked))
    draws_anew = bool({item.id for item in changed.items()} - {item.id for item in paper.items()})
    ticks = f"Replace {listed([paper.name_of(spot.index, spot.side) for spot in ticked])}." if ticked else ""
    with locked(record, seen):
        if draws_anew and 0 < paper_settings().attempt_limit <= record.attempt:
            set_state(record, State.FINAL_CHOICE)
            return record
        record.attempt += 1 if draws_anew else 0
        write_revision(record, changed.turned_to(set_index), actor, f"{ticks} {text}".strip(), notes)
    return record


def forecast(record: models.Paper, text: str, ticked: Sequence[Spot], set_index: int = 0) -> Forecast:
    """It is carried out on a copy, with the draw that sending back will make."""
    found = Forecast()
    if not text.strip():
        return found
    try:
        paper = Spot(0, 0, set_index).check(record.revision.content)
        requests = _requests(paper, text, ticked)
        found.sentences = sentences(requests, paper)
        changed, found.notes = _carried_out(record, paper, requests)
    except FigureByHand:
        return found
    except bank.Refused as refusal:
        found.refusal = str(refusal)
        return found
    before = (difference["before"] for difference in edits.differences(paper, changed))
    found.marked = [summary["id"] for summary in before if summary]
    return found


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
    for index, side, _ in paper.gaps():
        if any((request.index, request.side or 0) == (index, side) for request in redraws):
            raise bank.Refused(f"{paper.name_of(index, side)} has no question yet. Fill that gap first.")
    changed, notes = redraw(paper, redraws, alone=not others)
    if others:
        with refusing():
            changed, more = apply(changed, others, pool_for(record, paper.blueprint), random_for(record))
        notes += more
    return changed, notes


def lift_exclusion(record: models.Paper, actor: User, position: int, *, seen: str) -> models.Paper:
    paper = record.revision.content
    check_open(record, seen)
    if position >= len(paper.left_out):
        raise bank.Refused("That is no longer left out.")
    name = paper.left_out[position].name
    return revise(record, edits.lift(paper, name), actor, seen, f"Allowed {name} again")
