"""Groups of students."""

from collections.abc import Iterable, Sequence

from django.db import transaction

from papers import models
from papers.marking.rolls import roll_key, roll_order
from papers.marking.tables import MAX_STUDENTS, Listed
from questionbank import api as bank
from questionbank.base.errors import Refused, UnusableInput
from questionbank.models import User

from .access import lock_sitting
from .intake import files_of
from .keys import key_for
from .scripts import held_scripts, place_again


def students_of(group: models.Group) -> list[models.Student]:
    return sorted(group.students.all(), key=lambda student: roll_order(student.roll))


def by_roll(students: Sequence[Listed]) -> dict[str, Listed]:
    """A student who is listed twice is one. Two names with one roll are refused."""
    found: dict[str, Listed] = {}
    for student in students:
        first = found.setdefault(roll_key(student.roll), student)
        if first.name and student.name and first.name.casefold() != student.name.casefold():
            raise UnusableInput(f"{first.name} and {student.name} both have the roll number {student.roll}.")
        if student.name:
            found[roll_key(student.roll)] = student
    if len(found) > MAX_STUDENTS:
        raise UnusableInput(f"A group has at most {MAX_STUDENTS:,} students.")
    return found


@transaction.atomic
def save_group(
    group: models.Group | None,
    name: str,
    students: Sequence[Listed],
    teachers: Iterable[User] | None = None,
    *,
    seen: int | None = None,
) -> models.Group:
    """`students` is the whole list. The results of one who is taken off it stay."""
    listed = by_roll(students)
    if group is None:
        group = models.Group.objects.create(name=name)
    else:
        group = models.Group.objects.select_for_update(no_key=True).get(pk=group.pk)
        if seen is not None and seen != group.revision:
            raise Refused("Someone changed this group while you were editing. Copy what you need, and open it again.")
        group.name, group.revision = name, group.revision + 1
        group.save()
    if teachers is not None:
        group.teachers.set(teachers)
    for student in group.students.all():
        if (now := listed.pop(student.roll_key, None)) is None:
            student.delete()
        elif (student.roll, student.name) != (now.roll, now.name):
            student.roll, student.name = now.roll, now.name
            student.save()
    models.Student.objects.bulk_create(
        models.Student(group=group, roll=student.roll, roll_key=key, name=student.name)
        for key, student in listed.items()
    )
    for sitting in group.sittings.order_by("pk"):
        if held_scripts(sitting):
            lock_sitting(sitting)
            place_again(sitting, key_for(sitting.paper))
    return group


@transaction.atomic
def delete_group(group: models.Group) -> None:
    """With its students, their results and the pictures of their sheets."""
    files = files_of(models.Upload.objects.filter(sitting__group=group))
    group.delete()
    bank.delete_unused_files(files)


@transaction.atomic
def hand_over_groups(leaver: User, successor: User) -> None:
    for group in models.Group.objects.filter(teachers=leaver):
        group.teachers.remove(leaver)
        group.teachers.add(successor)
    models.Sitting.objects.filter(owner=leaver).update(owner=successor)
