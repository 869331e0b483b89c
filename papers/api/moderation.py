"""A paper's way to its moderators and back, and comments on it."""

from django.db import transaction

from papers import models
from questionbank import api as bank
from questionbank.models import User

from .access import moderators_of
from .approval import check_fit_to_print
from .revisions import State, locked, set_state
from .secrecy import keep_secret

MAX_COMMENT = 2000


def submit(record: models.Paper, *, seen: str) -> None:
    moderators = list(moderators_of(record))
    if not moderators:
        raise bank.Refused("This subject has no moderator, so you can approve the paper yourself.")
    check_fit_to_print(record)
    with locked(record, seen):
        record.shared_with.add(*moderators)
        keep_secret(record)
        set_state(record, State.SUBMITTED)
        _note_return(record, None)


def _note_return(record: models.Paper, moderator: User | None) -> None:
    record.returned_by = moderator
    record.save(update_fields=["returned_by"])


@transaction.atomic
def pass_to_moderators() -> None:
    """After the moderators have changed, the papers that wait go to those who now are."""
    for record in models.Paper.objects.filter(state=State.SUBMITTED).select_related("current", "owner"):
        record.shared_with.add(*moderators_of(record))
        keep_secret(record)


def return_to_author(record: models.Paper, actor: User, *, seen: str) -> None:
    """By its moderator, or taken back by its author. It uses no attempt."""
    with locked(record, seen, State.SUBMITTED):
        if record.state != State.SUBMITTED or not (
            actor.is_admin or actor == record.owner or actor in moderators_of(record)
        ):
            raise bank.Refused("Only a paper that is with its moderator can be returned, by them or by its author.")
        set_state(record, State.PREVIEW)
        _note_return(record, None if actor == record.owner else actor)


def comment(record: models.Paper, actor: User, text: str, question_id: str = "") -> None:
    text = text.replace("\0", "").strip()
    if not 0 < len(text) <= MAX_COMMENT:
        raise bank.Refused(f"Write a comment of up to {MAX_COMMENT} characters.")
    known = any(question_id in (item.id, *item.earlier_ids) for item in record.revision.content.items())
    record.comments.create(author=actor, text=text, question_id=int(question_id) if known else None)
