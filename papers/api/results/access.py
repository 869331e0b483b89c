"""Who sees groups and results."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from papers import models
from papers.api.access import papers_visible_to
from questionbank.base.errors import Refused, UnusableInput
from questionbank.models import User


def groups_visible_to(user: User | None) -> QuerySet[models.Group]:
    if user is None or user.is_admin:
        return models.Group.objects.all()
    return models.Group.objects.filter(teachers=user)


def sittings_visible_to(user: User | None) -> QuerySet[models.Sitting]:
    """Results show the key. So a group's teacher who may not see the paper waits until it has been sat."""
    sittings = models.Sitting.objects.select_related("paper", "group")
    if user is None or user.is_admin:
        return sittings
    has_work = Q(Exists(models.Script.objects.filter(sitting=OuterRef("pk")))) | Q(
        Exists(models.TypedMark.objects.filter(sitting=OuterRef("pk")))
    )
    is_over = has_work & (Q(paper__exam_date=None) | Q(paper__exam_date__lt=timezone.localdate()))
    is_theirs = Q(group__in=groups_visible_to(user)) | Q(group=None, owner=user)
    return sittings.filter(is_theirs, is_over | Q(paper__in=papers_visible_to(user)))


def check_approved(paper: models.Paper) -> None:
    if paper.state != models.Paper.State.APPROVED:
        raise Refused("Only an approved paper can have results. Approve it first.")


@transaction.atomic
def start_sitting(paper: models.Paper, group: models.Group | None, owner: User | None) -> models.Sitting:
    """The one that there is, or a new one."""
    check_approved(paper)
    models.Approval.objects.select_for_update().get(paper=paper)
    same = paper.sittings.filter(group=group) if group else paper.sittings.filter(group=None, owner=owner)
    return same.first() or paper.sittings.create(group=group, owner=None if group else owner)


def sitting_by_name(paper: models.Paper, group_name: str | None) -> models.Sitting:
    """For the command line. Without a name it is the paper's only one, and that may be yet unsaved."""
    check_approved(paper)
    if group_name is not None:
        group = group_named(group_name)
        return paper.sittings.filter(group=group).first() or models.Sitting(paper=paper, group=group)
    sittings = list(paper.sittings.select_related("group"))
    if len(sittings) > 1:
        if own := next((one for one in sittings if one.group is None and one.owner == paper.owner), None):
            return own
        names = ", ".join(f"“{one.group}”" for one in sittings if one.group)
        raise UnusableInput(f"Several groups sat this paper. Name one with --group: {names}.")
    return sittings[0] if sittings else models.Sitting(paper=paper, owner=paper.owner)


def group_named(name: str) -> models.Group:
    groups = list(models.Group.objects.filter(name__iexact=name.strip()))
    if len(groups) > 1:
        raise UnusableInput(f"{len(groups)} groups are called “{name}”. Rename all but one on the site.")
    if not groups:
        raise UnusableInput(f"There is no group called “{name}”. Make it with `parcha results group`.")
    return groups[0]


def lock_sitting(sitting: models.Sitting) -> None:
    """Inside a transaction that changes its work."""
    if not models.Sitting.objects.filter(pk=sitting.pk).update(has_news=True):
        raise Refused("These results have been deleted.")
    sitting.has_news = True
