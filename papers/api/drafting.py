"""A language model's drafts for a paper. They wait in the bank, flagged and private, until a person accepts them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from papers import models
from papers.assembly import edits
from papers.assembly.gaps import number_of
from papers.assembly.paper import Item, PaperContent
from papers.assembly.twins import Company
from papers.authoring import chat
from papers.authoring.drafted import Wish
from papers.authoring.researcher import Researcher
from questionbank import api as bank
from questionbank.base.errors import BadReply, Unavailable
from questionbank.base.records import Json, dump, load
from questionbank.content.draft import Draft, Status
from questionbank.models import Job, Question, User

from .access import find_paper
from .editing import Spot, random_for
from .pool.candidates import items_of
from .revisions import check_open, revise
from .textbooks import chapters_of, mark_citations
from .wishes import guidance_for, wishes_for

MOST_AT_ONCE = 30
FOR_A_SWAP = 2
TRIES = 2  # for each wish, since a model's next reply may do better
SHOWN_AS_WRITTEN = 10
EXCERPT = 6000  # characters of the textbook for one draft
NO_MODEL = "No language model is connected. An admin can add one under Outside services."


@dataclass(frozen=True)
class Waiting:
    """A draft, with the place that accepting it would give it. It has none once that has been filled otherwise."""

    question: Question
    spot: Spot | None
    name: str


def _check_takes_drafts(record: models.Paper) -> None:
    check_open(record, None)
    if record.bank_only:
        raise bank.Refused("This paper takes questions from the bank only.")


def _gap_wishes(record: models.Paper, only: str) -> dict[int, Wish]:
    """By their gaps' numbers. `only` is the id of one gap, or blank for all."""
    _check_takes_drafts(record)
    paper = record.revision.content
    gaps = [(index, gap) for index, _, gap in paper.gaps() if only in ("", gap.id)]
    if not gaps:
        raise bank.Refused("That gap has been filled meanwhile." if only else "This paper has no gaps.")
    return {number_of(gap): wish for (_, gap), wish in zip(gaps, wishes_for(paper, gaps), strict=True)}


def chat_request(record: models.Paper, actor: User, only: str = "") -> str:
    """What the teacher copies into a chat assistant: for as many gaps as one reply can hold."""
    wishes = dict(list(_gap_wishes(record, only).items())[:MOST_AT_ONCE])
    chapters = chapters_of(record.revision.content, actor, list(wishes.values()))
    first = next(iter(wishes.values()))
    return chat.request_for(
        wishes, guidance_for(first.subject, first.grade), list(dict.fromkeys(filter(None, chapters)))
    )


def take_reply(record: models.Paper, actor: User, text: str, only: str = "") -> list[str]:
    """Stores the drafts of a chat assistant's reply. Gives notes on the rest. The same reply twice counts once."""
    wishes = dict(list(_gap_wishes(record, only).items())[:MOST_AT_ONCE])
    chapters = chapters_of(record.revision.content, actor, list(wishes.values()))
    waiting = {draft.spot for draft in undecided(waiting_drafts(record, actor))}
    served = [number_of(gap) for index, side, gap in record.revision.content.gaps() if Spot(index, side) in waiting]
    reply = chat.read_reply(text, wishes, {n: own for n, own in zip(wishes, chapters, strict=True) if own}, served)
    if not reply.drafts:
        raise bank.Refused(" ".join(["No question of that reply could be used.", *reply.notes]))
    known = [question.content for question in _drafts_of(record)]
    _keep(record, actor, [draft for _, draft in reply.drafts if draft.content not in known])
    return reply.notes


def _keep(record: models.Paper, actor: User, drafts: list[Draft]) -> None:
    mark_citations(drafts)
    blueprint = record.revision.content.blueprint
    with transaction.atomic():
        scope = bank.make_scope(blueprint.exam, blueprint.subject, blueprint.grade)
        record.own_questions.add(*bank.store_drafts(drafts, scope, actor=actor, private=True))


def draft_gaps(record: models.Paper, owner: User, only: str = "") -> Job:
    """Those that have a draft waiting are passed over."""
    wishes = _gap_wishes(record, only).values()
    served = {waiting.spot for waiting in undecided(waiting_drafts(record, owner))}
    spots = {gap.id: Spot(index, side) for index, side, gap in record.revision.content.gaps()}
    if not (wanted := [wish for wish in wishes if spots[wish.place] not in served]):
        raise bank.Refused("Each gap has a draft waiting. Accept or reject those first.")
    return _start(record, owner, wanted)


def draft_replacements(record: models.Paper, owner: User, spot: Spot, chapter: str = "", difficulty: str = "") -> Job:
    _check_takes_drafts(record)
    paper = spot.check(record.revision.content)
    old = paper.places[spot.index].sides[spot.side]
    wanted = old.candidate._replace(
        chapter=chapter or old.candidate.chapter, difficulty=difficulty or old.candidate.difficulty
    )
    return _start(record, owner, wishes_for(paper, [(spot.index, replace(old, candidate=wanted))] * FOR_A_SWAP))


def _start(record: models.Paper, owner: User, wishes: Sequence[Wish]) -> Job:
    if bank.language_model() is None:
        raise bank.Refused(NO_MODEL)
    return bank.start_job(
        "draft_questions",
        title=f"Drafting questions: {record.title}",
        owner=owner,
        queue=bank.LONG,
        request=str(uuid4()),
        owner_id=owner.pk,
        wishes=[dump(wish) for wish in wishes[:MOST_AT_ONCE]],
        left_out=max(0, len(wishes) - MOST_AT_ONCE),
        target={"paper": str(record.pk)},
    )


class DraftingResult(bank.JobResult, total=False):
    missing: int
    notes: list[str]


def draft_job(
    progress: bank.Progress,
    *,
    request: str,
    owner_id: int,
    wishes: list[Json],
    left_out: int,
    target: Json | None = None,
    **_: Any,
) -> DraftingResult:
    """Each draft is stored as it comes, with its wish's number, so a second run writes only the rest."""
    if (model := bank.language_model()) is None:
        raise bank.Refused(NO_MODEL)
    if target is None:
        raise bank.Refused("Drafts are written for a paper. Make the paper with gaps, then fill them.")
    record, owner = find_paper(target["paper"]), User.objects.get(pk=owner_id)
    researcher, wanted, notes = Researcher(model, bank.web_search()), [load(Wish, own) for own in wishes], []
    chapters = chapters_of(record.revision.content, owner, wanted)
    so_far = _drafts_of(record).filter(occurrences__details__request=request)
    done = {details["wish"] for details in so_far.values_list("occurrences__details", flat=True)}
    try:
        for number, (wish, chapter) in enumerate(zip(wanted, chapters, strict=True)):
            turn, turns = chapters[:number].count(chapter), chapters.count(chapter)
            excerpt = chapter.excerpt(EXCERPT, turn, turns) if chapter else ""
            for _try in range(TRIES):
                if number in done:
                    break
                progress(number, len(wanted), f"Waiting for the language model: draft {number + 1} of {len(wanted)}")
                written = tuple(q.content.text[:200] for q in _drafts_of(record).reverse()[:SHOWN_AS_WRITTEN])
                try:
                    draft = researcher.draft(wish, guidance_for(wish.subject, wish.grade), written, chapter, excerpt)
                except BadReply as error:
                    notes.append(str(error))
                    continue
                draft.origin.details |= {"request": request, "wish": number}
                _keep(record, owner, [draft])
                done.add(number)
    except Unavailable as error:
        notes.append(str(error))
    result = DraftingResult(
        url=f"{reverse('papers:drafts', args=[record.pk])}?asked={request}",
        missing=len(wanted) - len(done) + left_out,
        notes=list(dict.fromkeys(notes)),
    )
    if not done:
        result["failure"] = " ".join(["No question was drafted.", *result["notes"]])
    return result


def _drafts_of(record: models.Paper) -> QuerySet[Question]:
    found = record.own_questions.filter(occurrences__details__has_key="drafted_for")
    return found.select_related("version").order_by("pk")


def waiting_drafts(record: models.Paper, actor: User) -> list[Waiting]:
    """Those that the paper has never held, the rejected ones too."""
    paper = record.revision.content
    drafts = _drafts_of(record).filter(pk__in=bank.questions_editable_by(actor)).exclude(status=Status.RETIRED)
    found = []
    for question in bank.with_details(drafts.exclude(paper_items__revision__paper=record)):
        spot = _spot_for(paper, question)
        found.append(Waiting(question, spot, paper.name_of(spot.index, spot.side) if spot else ""))
    return found


def undecided(drafts: Sequence[Waiting]) -> list[Waiting]:
    return [draft for draft in drafts if draft.spot and draft.question.status != Status.REJECTED]


def _spot_for(paper: PaperContent, question: Question) -> Spot | None:
    """The place that it was written for or, if that has gone, a gap that wants the same."""
    written_for = question.occurrences.all()[0].details["drafted_for"]

    def suits(item: Item, marks: float) -> bool:
        is_of_its_chapter = item.candidate.chapter in ("", question.chapter)
        return is_of_its_chapter and (item.candidate.format, marks) == (question.format, question.marks)

    spare = None
    for set_index in range(1 + len(paper.parallels)):
        for index, place in enumerate(paper.turned_to(set_index).places):
            for side, item in enumerate(place.sides):
                if not item.is_gap and item.id == written_for:
                    return Spot(index, side, set_index)
                if item.is_gap and suits(item, paper.marks_of(place)) and (item.id == written_for or not spare):
                    spare = Spot(index, side)
    return spare


@transaction.atomic
def accept_draft(record: models.Paper, actor: User, waiting: Waiting, *, seen: int) -> None:
    """It goes into its place at once. If it cannot, it is not accepted either."""
    check_open(record, None)
    question, spot = waiting.question, waiting.spot
    if question.revision != seen:
        raise bank.Refused("That draft has changed meanwhile. Read it again.")
    if question.status != Status.VALID:
        bank.accept(actor, question.pk, seen=seen)
        question.refresh_from_db(fields=["status"])
    if question.status != Status.VALID:
        raise bank.Refused("That draft has a doubt that must be settled first. Edit it, or reject it.")
    if spot is None:
        return
    paper, item = spot.check(record.revision.content), items_of([question.pk])[str(question.pk)]
    item = replace(item, content=question.content, by_hand=True)
    old = paper.places[spot.index].sides[spot.side]
    others = [other for place in paper.places for other in place.sides if other is not old]
    if twin := Company(others).clash(item):
        index = next(index for index, place in enumerate(paper.places) if twin in place.sides)
        raise bank.Refused(f"That draft is too like {paper.name_of(index)}, or gives it away. Edit or reject it.")
    changed = edits.put(paper, spot.index, spot.side, item, random_for(record))
    revise(record, changed.turned_to(spot.set), actor, None, f"Accepted a draft as {waiting.name}")
