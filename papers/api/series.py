"""A series belongs to its owner and to those it is shared with. Anyone else who names it gets their own."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q

from papers import models
from papers.assembly.paper import PaperContent
from questionbank.base.errors import Refused
from questionbank.models import User


def series_of(user: User) -> dict[str, models.Series]:
    """By the name that this user knows each by. Of two with one name, the colleague's says whose it is."""
    theirs = models.Series.objects.filter(Q(owner=user) | Q(shared_with=user)).distinct().select_related("owner")
    named: dict[str, models.Series] = {}
    for series in sorted(theirs, key=lambda series: (series.owner_id != user.pk, series.pk)):
        names = (series.name, f"{series.name} ({series.owner or 'the school'})", f"{series.name} ({series.pk})")
        taken = {name.casefold() for name in named}
        named[next((name for name in names if name.casefold() not in taken), names[-1])] = series
    return named


def find_series(user: User, name: str) -> models.Series | None:
    return next((series for own, series in series_of(user).items() if own.casefold() == name.casefold()), None)


def series_name(user: User, series: models.Series | None) -> str:
    """Blank for a series that is not theirs."""
    return next((name for name, own in series_of(user).items() if own == series), "")


@transaction.atomic
def ensure_series(user: User | None, name: str) -> models.Series:
    """Papers that are made by command have no owner, and nor have their series."""
    if user is None:
        unowned = models.Series.objects.filter(owner=None, name__iexact=name).order_by("pk")
        return unowned.first() or models.Series.objects.create(name=name)
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # two builds may name a new series at once
    return find_series(user, name) or models.Series.objects.create(name=name, owner=user)


@transaction.atomic
def share_series(series: models.Series, colleagues: Iterable[User]) -> None:
    """Whoever is left out takes their papers to a series of their own, where they learn nothing more of this one."""
    colleagues = list(colleagues)
    left_out = [user for user in series.shared_with.all() if user not in colleagues]
    series.shared_with.set(colleagues)
    for user in left_out:
        if papers := series.papers.filter(owner=user):
            papers.update(series=models.Series.objects.create(name=series.name, owner=user))


def hand_over_series(leaver: User, successor: User) -> None:
    models.Series.objects.filter(owner=leaver).update(owner=successor)
    for series in models.Series.objects.filter(shared_with=leaver):
        series.shared_with.remove(leaver)
        if series.papers.filter(owner=successor).exists():
            series.shared_with.add(successor)


def lock_series(series_id: int) -> None:
    models.Series.objects.select_for_update(no_key=True).get(pk=series_id)


def revisions_in(series_id: int | None) -> set[int]:
    """Changes whenever one of its papers does."""
    return set(models.Paper.objects.filter(series=series_id).values_list("current", flat=True)) if series_id else set()


def check_new_to_series(record: models.Paper, paper: PaperContent) -> None:
    """Inside a transaction: another of its papers may have taken a question since this one chose it."""
    if not record.series_id:
        return
    lock_series(record.series_id)
    before = {item.id for item in record.current.content.items()} if record.current else set()
    added = [int(item.id) for item in paper.items() if item.version and item.id not in before]
    others = models.Paper.objects.filter(series=record.series_id).exclude(pk=record.pk)
    others = others.exclude(state=models.Paper.State.CANCELLED)
    if models.PinnedVersion.objects.filter(revision__in=others.values("current"), question__in=added).exists():
        raise Refused("Another paper of this series has taken one of those questions, so nothing was changed.")


def next_number(series_id: int | None) -> int:
    """Cancelled papers give their numbers back. 0 outside a series."""
    if series_id is None:
        return 0
    papers = models.Paper.objects.filter(series=series_id).exclude(state=models.Paper.State.CANCELLED)
    numbers = [number or 0 for number in papers.values_list("current__data__series_number", flat=True)]
    return max([len(numbers), *numbers]) + 1
