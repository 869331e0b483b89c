"""What an audit leaves on a question of the bank."""

from collections.abc import Callable, Iterable

from questionbank.api.visibility import questions_visible_to
from questionbank.base.errors import Refused
from questionbank.content import codes
from questionbank.models import Finding, Link, Question, User

from .changes import recording, settle_status
from .decisions import add_finding


def set_audit_holds(actor: User, question_id: int, reason: str, holds: Callable[[], Iterable[str]]) -> None:
    """Replaces the findings that keep it out of papers. `holds` gives their messages, once the question is locked."""
    with recording(actor, "audited", reason) as change:
        question = change.take(question_id)
        question.findings.filter(by=Finding.By.AUDIT).delete()
        for message in holds():
            add_finding(question, codes.AUDIT_DEFECT, message, by=Finding.By.AUDIT)
        settle_status(question)


def set_audited_version(question_id: int, version_id: int | None) -> None:
    Question.objects.filter(pk=question_id).update(audited_version=version_id)


def link_translation(actor: User, question_id: int, original_id: int | None) -> None:
    if not questions_visible_to(actor).exclude(pk=question_id).filter(pk=original_id or 0).exists():
        raise Refused("Give the bank's number of the question that this one translates.")
    Link.objects.get_or_create(kind=Link.Kind.TRANSLATION, first_id=original_id, second_id=question_id)
