"""Who may see and change what. Every list, count and download starts from one of these.

A private question is seen by its owner, its viewers and admins, until its `private_until` day has passed. An upload is
private until it is shared, and so are its questions.
`None` is the command line, which sees everything.
"""

from collections.abc import Iterable, Mapping
from datetime import date

from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from questionbank.models import Batch, Question, User

# As SQL, because a page asks this several times and Django takes longer to build the subquery than to run it.
_SHARED_WITH = "SELECT question_id FROM questionbank_question_viewers WHERE user_id = %s"


def public() -> Q:
    return Q(is_private=False) | Q(private_until__lt=timezone.localdate())


def visible_to(user: User | None) -> Q:
    if user is None or user.is_admin:
        return Q()
    shared = RawSQL(_SHARED_WITH, [user.pk])
    return public() | Q(owner=user) | Q(pk__in=shared)


def questions_visible_to(user: User | None) -> QuerySet[Question]:
    return Question.objects.filter(visible_to(user))


def questions_editable_by(user: User | None) -> QuerySet[Question]:
    """Everyone reviews what they uploaded or wrote. A reviewer also reviews the rest, bar uploads not shared yet."""
    if user is None:
        return Question.objects.all()
    if not user.is_reviewer:
        return Question.objects.filter(owner=user)
    of_no_upload = Q(batch=None) & visible_to(user)
    return Question.objects.filter(public() | Q(owner=user) | of_no_upload)


def batches_visible_to(user: User | None) -> QuerySet[Batch]:
    if user is None or user.is_admin:
        return Batch.objects.all()
    return batches_usable_by(user)


def batches_usable_by(user: User | None) -> QuerySet[Batch]:
    """The school's and their own. An admin sees the rest, but neither draws on them nor reviews them."""
    return Batch.objects.filter(Q(is_private=False) | Q(owner=user))


def batches_controlled_by(user: User) -> QuerySet[Batch]:
    """Those that they may share, take back or delete."""
    return Batch.objects.all() if user.is_admin else Batch.objects.filter(owner=user)


def batches_editable_by(user: User | None) -> QuerySet[Batch]:
    if user is None:
        return Batch.objects.all()
    return batches_usable_by(user) if user.is_reviewer else Batch.objects.filter(owner=user)


def keep_private(question_ids: Iterable[int], *, until: date | None) -> None:
    """Sets the last private day of questions that are private."""
    Question.objects.filter(pk__in=list(question_ids), is_private=True).update(private_until=until)


def set_viewers(viewers: Mapping[int, set[int]]) -> None:
    """Says who besides its owner sees each of these questions while it is private. All are ids."""
    rows = Question.viewers.through.objects
    before = {(row.question_id, row.user_id): row.pk for row in rows.filter(question__in=list(viewers))}
    after = {(question, user) for question, users in viewers.items() for user in users}
    rows.filter(pk__in=[pk for pair, pk in before.items() if pair not in after]).delete()
    added = [rows.model(question_id=question, user_id=user) for question, user in after - before.keys()]
    rows.bulk_create(added, ignore_conflicts=True)
