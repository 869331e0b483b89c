"""Groups of students, and uploads of their work."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Q

from papers import api, models
from papers.marking import tables
from papers.marking.tables import Listed
from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.forms.upload import SeveralFiles
from questionbank.models import User


class UnreadFilesField(forms.Field):
    """Cleans to the uploads themselves: hundreds of photos are not held in memory at once."""

    widget = SeveralFiles

    def clean(self, value: Any) -> list[UploadedFile]:
        try:
            for upload in value or ():
                bank.check_upload_size(upload.name, upload.size)
        except UnusableInput as error:
            raise forms.ValidationError(str(error)) from error
        return super().clean(list(value or ()))


class WorkForm(forms.Form):
    work = UnreadFilesField(
        label="Answer sheets or marks",
        help_text="A scanner’s PDF, photos of the bubble sheets, a spreadsheet of answers or marks, or a ZIP of them.",
        error_messages={"required": "Choose the files."},
    )
    replaces = forms.BooleanField(
        required=False,
        label="These are corrections",
        help_text="They then replace what the same roll numbers already have. Otherwise Parcha asks about each.",
    )

    def names(self) -> list[str]:
        return [upload.name for upload in self.cleaned_data["work"]]

    def contents(self) -> Iterator[tuple[str, bytes]]:
        return ((upload.name, upload.read()) for upload in self.cleaned_data["work"])


class StartForm(WorkForm):
    group = forms.ModelChoiceField(
        models.Group.objects.none(),
        required=False,
        label="Who sat it",
        empty_label="No group: accept every roll number",
        help_text="A group gives names, lists the absent, and catches a wrong roll number.",
    )
    field_order = ["group", "work"]

    def __init__(self, *args: Any, user: User, **options: Any) -> None:
        super().__init__(*args, **options)
        group: Any = self.fields["group"]
        group.queryset = api.groups_visible_to(user)
        self.fields["work"].required = False
        del self.fields["replaces"]


class GroupForm(forms.Form):
    name = forms.CharField(max_length=200, help_text="Such as “10 B” or “Morning batch”.")
    students = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 8, "class": "roster", "placeholder": "1 Asha Rao\n2 Bilal Khan"}),
        help_text="One to a line: the roll number, then the name if you want it. “1-40” stands for forty rolls. "
        "You can paste two columns from a spreadsheet.",
    )
    file = forms.FileField(
        required=False, label="Or add them from a spreadsheet", help_text="With columns headed Roll and Name."
    )
    teachers = forms.ModelMultipleChoiceField(
        User.objects.none(),
        widget=forms.CheckboxSelectMultiple,
        help_text="Only they and admins see this group and its results.",
        error_messages={"required": "A group needs a teacher."},
    )

    def __init__(self, *args: Any, user: User, group: models.Group | None, **options: Any) -> None:
        initial: dict[str, Any] = {"teachers": [user]}
        if group:
            lines = (f"{student.roll}, {student.name}" for student in api.students_of(group))
            initial = {"name": group.name, "students": "\n".join(lines), "teachers": list(group.teachers.all())}
        super().__init__(*args, **options)
        self.initial = initial
        teachers: Any = self.fields["teachers"]
        already = Q(pk__in=[teacher.pk for teacher in initial["teachers"]])
        teachers.queryset = User.objects.filter(Q(is_teacher=True, is_active=True) | already).order_by("username")

    def clean_students(self) -> list[Listed]:
        try:
            return list(api.by_roll(tables.students_typed(self.cleaned_data["students"])).values())
        except UnusableInput as error:
            raise forms.ValidationError(str(error)) from error

    def clean_file(self) -> list[Listed]:
        upload = self.cleaned_data["file"]
        if not upload:
            return []
        try:
            bank.check_upload_size(upload.name, upload.size)
            return list(api.by_roll(tables.students_in(upload.name, upload.read())).values())
        except UnusableInput as error:
            raise forms.ValidationError(str(error)) from error

    def listed(self) -> list[Listed]:
        """The file's name for a roll wins over the typed one."""
        typed, from_file = api.by_roll(self.cleaned_data["students"]), api.by_roll(self.cleaned_data["file"])
        return list((from_file | typed | {roll: one for roll, one in from_file.items() if one.name}).values())
