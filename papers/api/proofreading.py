"""Reading each question of a draft against its source. What is confirmed or corrected here holds for the bank too."""

from dataclasses import dataclass, replace
from typing import Any, TypedDict

from django.db import transaction
from django.urls import reverse

from papers import models
from papers.assembly.derived import settled
from papers.assembly.paper import SET_NAMES, Item, Unsettled
from papers.assembly.validator import lacks_answer
from papers.authoring.solving import draft_scheme, solve
from questionbank import api as bank
from questionbank.assistants import LanguageModel
from questionbank.base.errors import BadReply
from questionbank.content.draft import Content
from questionbank.content.languages import after_correction
from questionbank.models import Job, Question, User

from .access import find_paper
from .drafting import NO_MODEL
from .editing import Spot
from .revisions import check_open, revise


@dataclass(frozen=True)
class Proof:
    spot: Spot
    name: str
    item: Item
    marks: float
    is_confirmed: bool


class Suggestion(TypedDict, total=False):
    version: int | None  # of the question that it was made for
    key: str  # only where it is not the question's
    working: str
    answer: str


class SuggestionsResult(bank.JobResult, total=False):
    suggestions: dict[str, Suggestion]


def proofs(record: models.Paper) -> list[Proof]:
    """Those that no person has confirmed come first."""
    whole = record.revision.content
    versions = [item.version for item in whole.items() if item.version]
    confirmed = set(models.Confirmation.objects.filter(version__in=versions).values_list("version", flat=True))
    confirmed |= bank.versions_checked_by_a_person(versions)
    found = []
    for set_index in range(1 + len(whole.parallels)):
        paper, prefix = whole.turned_to(set_index), f"Set {SET_NAMES[set_index]} " if whole.parallels else ""
        for index, place in enumerate(paper.places):
            for side, item in enumerate(place.sides):
                if item.is_gap:
                    continue
                is_confirmed = item.version in confirmed and not lacks_answer(item.content) and not item.unsettled
                name = prefix + paper.name_of(index, side)
                found.append(Proof(Spot(index, side, set_index), name, item, paper.marks_of(place), is_confirmed))
    return sorted(found, key=lambda proof: proof.is_confirmed)


@transaction.atomic
def confirm(record: models.Paper, actor: User, proof: Proof, answered: Content, *, version: int) -> None:
    """`answered` is the question with the answer as the person left it, and `version` the one that they saw."""
    check_open(record, None, models.Paper.State.SUBMITTED)
    item = proof.item
    if item.version != version:
        raise bank.Refused(f"{proof.name} has changed since you saw it. Read it again.")
    if lacks_answer(answered):
        raise bank.Refused(f"{proof.name} has no answer yet. Type one, or skip it.")
    if answered != item.content or Unsettled.ANSWER in item.unsettled:
        item = settled(_corrected(record, actor, item, answered), Unsettled.ANSWER)
        paper = record.revision.content.with_items({proof.item.id: item})
        revise(record, paper, actor, None, f"Corrected the answer of {proof.name}")
        item = proof.spot.check(record.revision.content).places[proof.spot.index].sides[proof.spot.side]
    models.Confirmation.objects.get_or_create(version_id=item.version)


def _corrected(record: models.Paper, actor: User, item: Item, answered: Content) -> Item:
    """Someone who may not change the bank's question leaves it to a reviewer, and the paper gets a copy of its own."""
    question = Question.objects.select_related("version").get(pk=item.id)
    if question.version_id != item.version:
        raise bank.Refused("The bank has corrected this question meanwhile. Take that correction on the paper first.")
    answered = after_correction(item.content, answered)
    in_the_bank = replace(
        question.content,
        key=answered.key,
        answer_text=answered.answer_text,
        accepted=answered.accepted,
        parts=answered.parts,
        translation=answered.translation,
    )
    if bank.questions_editable_by(actor).filter(pk=item.id).exists():
        bank.accept(actor, question.pk, seen=question.revision, content=in_the_bank)
        question.refresh_from_db()
        return replace(item, content=answered, version=question.version_id)
    bank.propose_answer(actor, question.pk, in_the_bank)
    source = item.source | {"written_by": str(actor), "edited_from": item.id}
    return replace(item, content=answered, version=None, source=source, earlier_ids=(*item.earlier_ids, item.id))


def start_suggesting(record: models.Paper, actor: User) -> Job:
    if bank.language_model() is None:
        raise bank.Refused(NO_MODEL)
    title = f"Asking the language model about {record.title}"
    return bank.start_job("suggest_answers", title=title, owner=actor, proofread=str(record.pk))


def suggest_job(progress: bank.Progress, *, proofread: str) -> SuggestionsResult:
    """The model never sees a key. It cannot see pictures, so questions with one are passed over."""
    model, record = bank.language_model(), find_paper(proofread)
    if model is None:
        raise bank.Refused(NO_MODEL)
    asked = [proof for proof in proofs(record) if not proof.is_confirmed and not proof.item.content.question_figures()]
    asked = [proof for proof in asked if proof.item.content.options or lacks_answer(proof.item.content)]
    suggestions, failures = {}, 0
    for done, proof in enumerate(asked):
        progress(done, len(asked), f"Waiting for the language model: {proof.name}")
        try:
            suggestions[proof.item.id] = _suggestion(model, proof)
        except BadReply:
            failures += 1
    result = SuggestionsResult(url=reverse("papers:proofread", args=[record.pk]), suggestions=suggestions)
    if failures and not suggestions:
        result["failure"] = "The language model gave no usable answer."
    return result


def _suggestion(model: LanguageModel, proof: Proof) -> Suggestion:
    content, suggestion = proof.item.content, Suggestion(version=proof.item.version)
    if not content.options:
        return suggestion | {"answer": draft_scheme(model, content, proof.marks)}
    solution = solve(model, content)
    if solution.answer not in content.options:
        raise BadReply("The language model chose none of the options.")
    return (
        suggestion
        if solution.answer == content.key
        else suggestion | {"key": solution.answer, "working": solution.working}
    )


def suggestions_for(record: models.Paper, actor: User) -> dict[str, Any]:
    """By question, from the last time that this person asked."""
    job = actor.jobs.filter(arguments__proofread=str(record.pk)).order_by("created_at").last()
    versions = {item.id: item.version for item in record.revision.content.items()}
    found = job.result.get("suggestions", {}) if job else {}
    return {id: own for id, own in found.items() if versions.get(id) == own["version"]}
