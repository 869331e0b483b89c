"""One decision for many questions. Those it cannot apply to are reported, and the rest undo together."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.urls import reverse

from questionbank.api.jobs import LONG, Progress, start_job
from questionbank.base.errors import Refused
from questionbank.content import codes
from questionbank.models import Event, Finding, Job, Question, User

from .changes import recording
from .decisions import accept, reject, retire
from .editing import TagChanges, apply_edit, take_editable

DONE = {"accept": "accepted", "reject": "rejected", "retire": "retired", "tag": "tagged"}
AT_ONCE = 100  # more than this is done as a job
_NEEDS_COMPARING = (codes.KEY_CONFLICT, codes.DUPLICATE_QUESTION)


@dataclass
class BulkResult:
    action: str
    group: uuid.UUID
    done: int = 0
    exceptions: list[tuple[int, str]] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        summary = f"{self.done} question{'' if self.done == 1 else 's'} {self.action}."
        return {"summary": summary, "group": str(self.group) if self.done else "", "exceptions": self.exceptions}


def decide_many(
    actor: User,
    action: str,
    question_ids: Sequence[int],
    *,
    reason: str = "",
    tags: TagChanges | None = None,
    group: uuid.UUID | None = None,
    progress: Progress | None = None,
) -> BulkResult:
    result = BulkResult(DONE[action], group or uuid.uuid4())
    finished = set(Event.objects.filter(group=result.group).values_list("question_id", flat=True))
    for index, question_id in enumerate(question_ids, 1):
        try:
            if question_id not in finished:
                _decide(actor, action, question_id, reason, tags, result.group)
            result.done += 1
        except Refused as refusal:
            result.exceptions.append((question_id, str(refusal)))
        if progress:
            progress(index, len(question_ids), f"Question {index} of {len(question_ids)}")
    return result


def _decide(actor: User, action: str, question_id: int, reason: str, tags: TagChanges | None, group: uuid.UUID) -> None:
    if action == "accept":
        accept(actor, question_id, seen=_fit_for_accepting(question_id), group=group)
    elif action == "reject":
        reject(actor, question_id, seen=None, reason=reason, group=group)
    elif action == "retire":
        retire(actor, question_id, seen=None, reason=reason, group=group)
    else:
        with recording(actor, "tagged", reason, group) as change:
            apply_edit(change, take_editable(change, question_id), None, tags)


def _fit_for_accepting(question_id: int) -> int:
    """Refuses what needs a look of its own. Returns the revision that was found fit."""
    revision = Question.objects.values_list("revision", flat=True).get(pk=question_id)
    for finding in Finding.objects.filter(question=question_id, dismissed=False):
        if finding.code == codes.REJECTED_BY_REVIEWER:
            raise Refused(f"{finding.message.rstrip('.')}. To overturn that, open the question.")
        if finding.code in _NEEDS_COMPARING:
            raise Refused("It must be compared with the question that it repeats.")
    return revision


def start_deciding_many(actor: User, action: str, question_ids: Sequence[int], reason: str, tags: TagChanges) -> Job:
    return start_job(
        "bulk_decision",
        title=f"Changing {len(question_ids)} questions",
        owner=actor,
        queue=LONG,
        actor_id=actor.pk,
        group=str(uuid.uuid4()),
        action=action,
        question_ids=list(question_ids),
        reason=reason,
        tags=tags,
    )


def decide_many_job(progress: Progress, actor_id: int, group: str, **decision: Any) -> dict[str, Any]:
    result = decide_many(User.objects.get(pk=actor_id), group=uuid.UUID(group), progress=progress, **decision)
    return result.as_json() | {"back": reverse("bank:list")}
