"""A series goes to those who have papers in it, and a copy of a paper keeps its secret questions too."""

from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone


def give_series_owners(apps: Any, schema_editor: Any) -> None:
    for series in apps.get_model("papers", "Series").objects.all():
        owners = series.papers.exclude(owner=None).order_by("created_at").values_list("owner", flat=True)
        if members := list(dict.fromkeys(owners)):
            series.owner_id = members[0]
            series.save()
            series.shared_with.set(members[1:])


def keep_for_copies(apps: Any, schema_editor: Any) -> None:
    Question, Paper = apps.get_model("questionbank", "Question"), apps.get_model("papers", "Paper")
    Link = apps.get_model("questionbank", "Link")
    waiting = Q(private_until__gte=timezone.localdate()) | Q(private_until=None, written_for__isnull=False)
    for question in Question.objects.filter(waiting, is_private=True).distinct():
        mains = Link.objects.filter(kind="vi", second=question).values_list("first", flat=True)
        holding = Paper.objects.filter(current__items__question__in=[question.pk, *mains])
        if papers := list(holding.exclude(state="cancelled").distinct()):
            days = [paper.exam_date for paper in papers]
            Question.objects.filter(pk=question.pk).update(private_until=max(days) if all(days) else None)
        for paper in papers:
            paper.own_questions.add(question)
            question.viewers.add(*paper.shared_with.all(), *filter(None, [paper.owner]))


class Migration(migrations.Migration):
    dependencies = [("papers", "0006_series_members")]
    operations = [
        migrations.RunPython(give_series_owners, migrations.RunPython.noop),
        migrations.RunPython(keep_for_copies, migrations.RunPython.noop),
    ]
