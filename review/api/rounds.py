"""Blind rounds. All that a solver is sent comes from `sheet_for`."""

from dataclasses import dataclass
from typing import Any

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone
from pydantic import BaseModel, Field

from questionbank import api as bank
from questionbank.base.errors import BadReply, Unavailable
from questionbank.content.draft import LETTERS, Content
from questionbank.models import User
from review.auditing.answers import blinded, round_hash, tidy_answer
from review.auditing.exhibits import described
from review.models import Answer, Audit, AuditItem, Round

from .audits import locked
from .results import settle_unanimous
from .standing import standings

INSTRUCTIONS = (
    "Solve this exam question on your own. Reason first, briefly. For a multiple-choice question the answer is the "
    "option's letter alone. You cannot see its pictures: `exhibits` holds what two readers recorded of them. If the "
    "question cannot be answered as it stands, answer 'cannot be answered', and say why."
)


@dataclass(frozen=True)
class Sheet:
    label: str
    content: Content
    exhibits: list[str]

    def as_json(self) -> dict[str, Any]:
        rows = [f"{n}. {a} | ({LETTERS[(n - 1) % 26].lower()}) {b}" for n, (a, b) in enumerate(self.content.pairs, 1)]
        question = "\n".join([self.content.whole_text, *rows])
        return {"question": question, "options": self.content.options, "exhibits": self.exhibits}


def sheet_for(answer: Answer) -> Sheet:
    content = blinded(answer.version.content)
    readings = [exhibit.locked for exhibit in answer.item.exhibits.filter(is_current=True) if exhibit.locked]
    return Sheet(answer.item.label, content, [described(reading) for reading in readings])


def open_round_of(user: User) -> Round | None:
    return Round.objects.filter(person=user, state=Round.State.OPEN).first()


def last_round_of(user: User) -> Round | None:
    return Round.objects.filter(person=user).last()


def start_round(audit: Audit, person: User | None, model: str = "") -> Round:
    with locked(audit):
        ready = [standing.item for standing in standings(audit) if standing.wants_solver]
        if not ready:
            raise bank.Refused("No question is waiting for a solver. One with an unlocked exhibit cannot be solved.")
        try:
            with transaction.atomic():
                round = audit.rounds.create(person=person, model=model)
        except IntegrityError:
            raise bank.Refused(f"{person} already has an open round. Lock or abandon it first.") from None
        known = set(audit.items.filter(informed=person) if person else ())
        Answer.objects.bulk_create(
            Answer(round=round, item=i, version_id=i.version_id, blind_sha256=i.blind_sha256, was_informed=i in known)
            for i in ready
        )
    return round


def note_informed(person: User, item: AuditItem) -> None:
    """They have been shown its key or explanation. If they solve it later, the report says so."""
    item.informed.add(person)


def save_answer(answer: Answer, text: str, reasoning: str) -> None:
    text, reasoning = (typed.replace("\0", "").strip() for typed in (text, reasoning))
    with transaction.atomic():
        _still_open(answer.round)
        answer.text, answer.reasoning = tidy_answer(answer.version.content, text), reasoning
        answer.save()


def _still_open(round: Round) -> None:
    if Round.objects.select_for_update(no_key=True).get(pk=round.pk).state != Round.State.OPEN:
        raise bank.Refused("This round is over, and cannot be changed.")


def hash_of(round: Round) -> str:
    return round_hash(list(round.answers.values_list("blind_sha256", "text", "reasoning")))


def lock_round(round: Round) -> None:
    with locked(round.audit):
        _still_open(round)
        if left := [a.item.label for a in round.answers.select_related("item") if not (a.text and a.reasoning)]:
            raise bank.Refused(f"Give an answer and your reasoning for: {', '.join(left[:20])}.")
        round.sha256 = hash_of(round)
        _end(round, Round.State.LOCKED)
        settle_unanimous(round.audit)


def abandon_round(round: Round) -> None:
    with transaction.atomic():
        _still_open(round)
        _end(round, Round.State.ABANDONED)
    if round.job:
        bank.cancel_job(round.job)


def _end(round: Round, state: str) -> None:
    round.state, round.ended_at = state, timezone.now()
    round.save()


def open_model_round(audit: Audit) -> Round:
    """One that was cut off goes on from where it stopped."""
    if (model := bank.language_model()) is None:
        raise bank.Refused("No language model is connected. An admin can connect one under Outside services.")
    unfinished = audit.rounds.filter(person=None, model=model.name, state=Round.State.OPEN).first()
    return unfinished or start_round(audit, None, model.name)


@transaction.atomic
def start_model_round(actor: User, audit: Audit) -> Round:
    round = open_model_round(audit)
    if round.job and round.job.is_active:
        raise bank.Refused("The language model is already solving.")
    title = f"Solving {audit.batch} blind"
    round.job = bank.start_job("model_round", title=title, owner=actor, queue=bank.LONG, round_id=round.pk)
    round.save()
    return round


class _Solution(BaseModel, str_strip_whitespace=True):
    reasoning: str = Field(min_length=1)
    answer: str = Field(min_length=1)


def solve_by_model(progress: bank.Progress, round_id: int) -> bank.JobResult:
    round, model = Round.objects.get(pk=round_id), bank.language_model()
    if model is None or model.name != round.model:
        raise bank.Refused("The language model has been changed. Abandon this round and start another.")
    answers = list(round.answers.filter(text=""))
    for done, answer in enumerate(answers):
        progress(done, len(answers), f"Waiting for the language model: question {answer.item.label}")
        try:
            solution = model.ask(INSTRUCTIONS, sheet_for(answer).as_json(), _Solution)
        except BadReply as error:  # the question waits for another round
            solution = _Solution(answer=Answer.UNUSABLE, reasoning=str(error))
        except Unavailable as error:
            raise bank.Refused(f"{error} Its answers so far are kept.") from error
        save_answer(answer, solution.answer, solution.reasoning)
    result = bank.JobResult(url=reverse("review:audit", args=[round.audit.batch_id]))
    if not round.answers.exclude(text=Answer.UNUSABLE).exists():
        _end(round, Round.State.FAILED)
        result["failure"] = "The language model gave no usable answer, so this round does not count. Run another."
    elif round.state != Round.State.LOCKED:
        lock_round(round)
    return result
