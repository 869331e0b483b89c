"""Papers that a teacher puts together question by question, typed or ticked in the bank."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from papers import models
from papers.assembly.by_hand import following
from papers.assembly.options import arranged, keys_used
from papers.assembly.paper import Candidate, Item, PaperContent, Place
from papers.blueprints.model import Blueprint
from papers.blueprints.reading import MAX_MARKS
from questionbank import api as bank
from questionbank.content.draft import Content, Status
from questionbank.models import Exam, Link, Question, User

from .building import create_paper, frame_for, new_seed
from .editing import Spot, check_not_asked, typed_item
from .pool.candidates import barred_from, items_of
from .revisions import State, revise

MAX_CHOSEN = 300


def papers_by_hand(owner: User) -> list[models.Paper]:
    """This teacher's drafts that can take more questions, the newest first."""
    drafts = models.Paper.objects.filter(owner=owner, state=State.PREVIEW, current__data__by_hand=True)
    return list(drafts.select_related("current").order_by("-created_at")[:20])


def start_by_hand(owner: User, blueprint: Blueprint, first: Content, **details: Any) -> models.Paper:
    record = models.Paper(owner=owner, title=blueprint.title[:300], **details)
    paper = _with(frame_for(blueprint, new_seed()), [_typed(blueprint, first, {}, owner)])
    return create_paper(record, paper, "Started with a typed question")


def paper_of_questions(owner: User, question_ids: Sequence[int], **details: Any) -> models.Paper:
    record = models.Paper(owner=owner, **details)
    items = _chosen(record, question_ids)
    subjects = {item.candidate.subject for item in items}
    grades = set(Question.objects.filter(pk__in=question_ids).values_list("grade", flat=True))
    exam = Exam.objects.filter(questions=question_ids[0]).order_by("pk")[0]
    subject, grade = subjects.pop() if len(subjects) == 1 else bank.MIXED, grades.pop() if len(grades) == 1 else None
    blueprint = Blueprint(subject, 0, (), exam.name, grade, negative_marks=exam.negative_marks)
    record.title = blueprint.title[:300]
    return create_paper(record, _with(frame_for(blueprint, new_seed()), items), "Made of chosen questions")


def add_question(
    record: models.Paper, actor: User, content: Content, tags: bank.TagChanges, *, seen: str
) -> models.Paper:
    paper = _open_ended(record)
    return revise(
        record, _with(paper, [_typed(paper.blueprint, content, tags, actor)]), actor, seen, "Added a question"
    )


def add_from_bank(record: models.Paper, actor: User, question_ids: Sequence[int]) -> models.Paper:
    paper = _open_ended(record)
    held = {item.id for item in paper.items()}
    items = [item for item in _chosen(record, question_ids) if item.id not in held]
    if not items:
        raise bank.Refused("The paper has those questions already.")
    return revise(record, _with(paper, items), actor, None, "Added questions from the bank")


def remove_question(record: models.Paper, actor: User, spot: Spot, *, seen: str) -> models.Paper:
    paper = spot.check(_open_ended(record))
    if len(paper.places) == 1:
        raise bank.Refused("A paper needs at least one question. Edit this one, or cancel the paper.")
    places = [place for index, place in enumerate(paper.places) if index != spot.index]
    return revise(record, following(paper, places), actor, seen, f"Removed {paper.name_of(spot.index)}")


def _open_ended(record: models.Paper) -> PaperContent:
    paper = record.revision.content
    if not paper.by_hand or paper.parallels:
        raise bank.Refused("This paper's pattern fixes how many questions it has.")
    return paper


def _typed(blueprint: Blueprint, content: Content, tags: bank.TagChanges, actor: User) -> Item:
    subject = "" if blueprint.subject == bank.MIXED else blueprint.subject
    return typed_item(content, tags, Candidate("", content.format, None, "", "", subject=subject), actor)


def _chosen(record: models.Paper, question_ids: Sequence[int]) -> list[Item]:
    ids = list(dict.fromkeys(question_ids))
    if not 1 <= len(ids) <= MAX_CHOSEN:
        raise bank.Refused(f"Tick from 1 to {MAX_CHOSEN} questions.")
    valid = Question.objects.filter(pk__in=ids, status=Status.VALID).values_list("pk", flat=True)
    if missing := len(ids) - len(set(map(str, valid)) - barred_from(record)):
        raise bank.Refused(f"{missing} of those questions cannot go into a paper yet. Tick only those marked Ready.")
    found = items_of(ids)
    stand_ins = Link.objects.filter(kind=Link.Kind.VISUALLY_IMPAIRED, first__in=ids)  # they print with their questions
    apart = set(ids) - set(stand_ins.values_list("second_id", flat=True))
    return [replace(found[str(pk)], by_hand=True) for pk in ids if pk in apart]


def _with(paper: PaperContent, items: list[Item]) -> PaperContent:
    if len(paper.places) + len(items) > MAX_CHOSEN:
        raise bank.Refused(f"A paper put together by hand holds at most {MAX_CHOSEN} questions.")
    used, rng = keys_used(paper.items()), Random(f"{paper.seed}/{len(paper.places)}")
    for item in items:
        check_not_asked(paper, item, None)
    ids = {item.id for item in items}
    paper = replace(paper, sent_back=tuple(id for id in paper.sent_back if id not in ids))
    grown = following(paper, [*paper.places, *(Place((0, 0), arranged(item, used, rng)) for item in items)])
    if grown.total_marks > MAX_MARKS:
        raise bank.Refused(f"A paper is out of at most {MAX_MARKS} marks.")
    return grown
