"""Writing and changing a question's content and tags. Each change is validated again."""

import uuid
from collections.abc import Iterable
from typing import TypedDict

from django.db import transaction

from questionbank.api.checks.findings import revalidate
from questionbank.api.scope import Scope, ensure_subject
from questionbank.api.visibility import questions_editable_by
from questionbank.base.errors import Refused
from questionbank.content import codes
from questionbank.content.draft import Content, Draft, Level, Origin, Status, Tags
from questionbank.content.languages import is_left_behind
from questionbank.models import Exam, Finding, Question, User

from .adding import store_drafts
from .changes import Change, recording, settle_status


class TagChanges(TypedDict, total=False):
    """Only the tags that are to change."""

    subject: str
    grade: int | None
    year: int | None
    chapter: str
    topics: list[str]
    difficulty: str
    bloom_level: str
    labels: list[str]
    exams: Iterable[Exam | int]
    add_labels: list[str]
    add_exams: Iterable[Exam | int]


def write_question(
    actor: User | None, content: Content, scope: Scope, tags: Tags | None = None, *, private: bool = False
) -> Question:
    """Stores a question that a person typed."""
    draft = Draft(content, Origin(details={"written_by": str(actor or "")}), tags or Tags())
    with transaction.atomic():
        [question_id] = store_drafts([draft], scope, actor=actor, private=private)
        with recording(actor, "written") as change:
            return change.created(Question.objects.get(pk=question_id))


def revise_question(
    actor: User | None,
    question_id: int,
    *,
    seen: int | None,
    content: Content | None = None,
    tags: TagChanges | None = None,
    reason: str = "",
    group: uuid.UUID | None = None,
) -> Change:
    with recording(actor, "edited", reason, group) as change:
        apply_edit(change, take_editable(change, question_id, seen), content, tags)
    return change


def take_editable(change: Change, question_id: int, seen: int | None = None, *, as_it_is: bool = False) -> Question:
    """`as_it_is`: the transaction only dismisses this question's findings, so it need not wait for an import."""
    found = questions_editable_by(change.actor).filter(pk=question_id).values_list("status", "revision")
    if not (state := next(iter(found), None)):
        raise Refused("Only a reviewer, or whoever added this question, can change it.")
    return change.take(question_id, seen, alone=as_it_is and state == (Status.FLAGGED, seen))


def apply_edit(change: Change, question: Question, content: Content | None, tags: TagChanges | None = None) -> bool:
    """Changes a question that the change has taken. Says whether anything was different."""
    before = question.content
    rewritten = content is not None and change.write_version(question, content)
    if content is not None and content.translation != before.translation:
        question.findings.filter(code=codes.TRANSLATION_BEHIND).delete()
    if content is not None and is_left_behind(before, content):
        message = "The question has changed, but not its second language. Check that they still ask the same."
        question.findings.update_or_create(
            code=codes.TRANSLATION_BEHIND,
            defaults={
                "by": Finding.By.READER,
                "level": Level.WARNING,
                "message": message,
                "field": "text",
                "dismissed": False,
            },
        )
    if rewritten:  # a row that could not be read is now whatever the person made of it
        question.findings.filter(by=Finding.By.READER, level=Level.ERROR).delete()
    if tags:
        _set_tags(question, tags)
    if (rewritten or tags) and question.status != Status.RETIRED:
        question.save()
        revalidate(question, viewer=change.actor)
        settle_status(question)
    return bool(rewritten or tags)


def _set_tags(question: Question, tags: TagChanges) -> None:
    for name in ("grade", "year", "chapter", "difficulty", "bloom_level", "labels"):
        if name in tags:
            setattr(question, name, tags[name])
    if "subject" in tags:
        question.subject = ensure_subject(tags["subject"])
    if "topics" in tags or "chapter" in tags:  # the old chapter's topics go with it
        question.topic, *question.other_topics = tags.get("topics") or [""]
    if "exams" in tags:
        question.exams.set(tags["exams"])
    question.exams.add(*tags.get("add_exams", ()))
    question.labels = list(dict.fromkeys([*question.labels, *tags.get("add_labels", ())]))
    question.estimated = [name for name in question.estimated if name not in tags]
