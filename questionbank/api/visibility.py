"""Who may see and change what. Every list, count and download starts from one of these.

A private question is seen by its owner, its viewers and admins, until its `private_until` day has passed.
`None` is the command line, which sees everything.
"""

from collections.abc import Iterable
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
    """A reviewer reviews all that they can see; anyone else, what they uploaded or wrote."""
    if user is None or user.is_reviewer:
        return questions_visible_to(user)
    return Question.objects.filter(owner=user)


def batches_visible_to(user: User | None) -> QuerySet[Batch]:
    if user is None or user.is_admin:
        return Batch.objects.all()
    return Batch.objects.filter(Q(is_private=False) | Q(owner=user))


def batches_editable_by(user: User | None) -> QuerySet[Batch]:
    return batches_visible_to(user) if user is None or user.is_reviewer else Batch.objects.filter(owner=user)


def keep_private(question_ids: Iterable[int], *, until: date | None, viewers: Iterable[User] = ()) -> None:
    """Sets the last private day of questions that are private, and who besides their owner sees them."""
    viewers = list(viewers)
    for question in Question.objects.filter(pk__in=list(question_ids), is_private=True):
        Question.objects.filter(pk=question.pk).update(private_until=until)
        question.viewers.set(viewers)
