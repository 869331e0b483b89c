"""The private questions that papers hold: who sees them, and the day after which they join the bank."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from papers import models
from questionbank import api as bank
from questionbank.base.errors import Refused
from questionbank.models import Link, Question, QuestionVersion

Papers = dict[int, set[UUID]]  # the papers of each question, all by id


def keep_secret(record: models.Paper) -> None:
    """After any change to a paper's questions, date, state or readers."""
    ever_held = models.PinnedVersion.objects.filter(revision__paper=record).values("question_id")
    stand_ins = Link.objects.filter(kind=Link.Kind.VISUALLY_IMPAIRED, first__in=ever_held).values("second_id")
    private = Question.objects.filter(is_private=True)
    ids = {pk for some in (ever_held, stand_ins) for pk in private.filter(pk__in=some).values_list("pk", flat=True)}
    if not ids:
        return
    holders = _holders(ids)
    record.own_questions.add(*_waiting_for_an_exam([pk for pk in ids if record.pk in holders[pk]]))
    _update(ids, holders)


def show_to_their_papers(questions: QuerySet[Question]) -> None:
    """For questions that have just become private: whoever has a paper with one still sees where it came from."""
    held = models.PinnedVersion.objects.filter(question__in=questions.filter(is_private=True))
    ids = set(held.values_list("question_id", flat=True))
    _update(ids, _holders(ids))


def _waiting_for_an_exam(ids: list[int]) -> set[int]:
    """A copy of a paper has these to keep too. One that has joined the bank stays: its going would tell of its use."""
    has_a_day = Q(private_until__gte=timezone.localdate())
    has_no_day_yet = Q(private_until=None, written_for__isnull=False)
    return set(Question.objects.filter(has_a_day | has_no_day_yet, pk__in=ids).values_list("pk", flat=True))


def _holders(ids: Collection[int]) -> Papers:
    """The papers that hold each now. An alternative for visually impaired candidates goes with its question."""
    links = Link.objects.filter(kind=Link.Kind.VISUALLY_IMPAIRED, second__in=ids)
    main_of = dict(links.values_list("second_id", "first_id"))
    items = models.PinnedVersion.objects.filter(
        question__in=[*ids, *main_of.values()], revision=F("revision__paper__current")
    )
    holders: Papers = defaultdict(set)
    for question, paper in items.values_list("question_id", "revision__paper"):
        holders[question].add(paper)
    for stand_in, main in main_of.items():
        holders[stand_in] |= holders[main]
    return holders


def _update(ids: Collection[int], holders: Papers) -> None:
    keepers: Papers = defaultdict(set)
    for row in models.Paper.own_questions.through.objects.filter(question__in=ids):
        keepers[row.question_id].add(row.paper_id)
    concerned = {paper for papers in (*holders.values(), *keepers.values()) for paper in papers}
    papers = {
        paper.pk: paper for paper in models.Paper.objects.filter(pk__in=concerned).prefetch_related("shared_with")
    }
    readers = {pk: _readers(paper) for pk, paper in papers.items()}
    bank.set_viewers({pk: {user for paper in holders[pk] | keepers[pk] for user in readers[paper]} for pk in ids})
    by_day: dict[date | None, list[int]] = defaultdict(list)
    for pk in ids:
        if keepers[pk]:
            by_day[_last_exam([papers[paper] for paper in keepers[pk] & holders[pk]])].append(pk)
    for day, alike in by_day.items():
        bank.keep_private(alike, until=day)


def _readers(paper: models.Paper) -> set[int]:
    shared_with = {user.pk for user in paper.shared_with.all()}
    return shared_with | {paper.owner_id} if paper.owner_id else shared_with


def _last_exam(papers: list[models.Paper]) -> date | None:
    """None, for no end, while one has no date. A wording that every paper has given up never joins the bank."""
    days = [paper.exam_date for paper in papers if paper.state != models.Paper.State.CANCELLED]
    return max(filter(None, days)) if days and all(days) else None


@transaction.atomic
def let_go_of(questions: QuerySet[Question]) -> set[str]:
    """Before they are deleted. A draft keeps their words until they are swapped; returns the pictures that it needs."""
    items = models.PinnedVersion.objects.filter(question__in=questions)
    if items.filter(revision__in=models.Approval.objects.values("revision")).exists():
        raise Refused("An approved paper uses questions of this upload, so it cannot be deleted. You can undo it.")
    pictures = bank.pictures_of(QuestionVersion.objects.filter(pk__in=items.values("version")))
    items.delete()
    models.Comment.objects.filter(question__in=questions).update(question=None)
    return pictures
