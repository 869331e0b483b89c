"""The quick test's form: a class, a subject, chapters and marks."""

from typing import Any

from django import forms
from django.http import QueryDict

from papers import api, models
from papers.blueprints.fields import tidy
from questionbank import api as bank
from questionbank.forms.fields import subject_names
from questionbank.models import Exam, User

from .sections import Ticks

USUAL_MARKS = 20
MOST_CHAPTERS = 60


def marks_field() -> forms.IntegerField:
    return forms.IntegerField(min_value=1, max_value=api.MOST_MARKS, initial=USUAL_MARKS)


def level_of(exam: str, grade: int | None) -> str:
    return f"{exam}/{grade or ''}"


def _exam_and_grade(level: str) -> tuple[str, int | None]:
    exam, _, grade = level.rpartition("/")
    return exam, {str(number): number for number in bank.GRADES}.get(grade)


def _levels() -> list[tuple[str, str]]:
    """The classes of each board, then the exams that have no classes."""
    exams = list(Exam.objects.order_by("pk"))
    boards = [exam.name for exam in exams if exam.has_classes]
    classes = [
        (level_of(board, grade), f"Class {grade}, {board}" if len(boards) > 1 else f"Class {grade}")
        for board in boards
        for grade in bank.GRADES
    ]
    return classes + [(level_of(exam.name, None), exam.name) for exam in exams if exam.name not in boards]


def _as_last_time(user: User) -> dict[str, str]:
    papers = models.Paper.objects.filter(owner=user).order_by("-created_at")
    last = papers.values_list("current__data__blueprint", flat=True).first()
    last = last or {"exam": "CBSE", "grade": 10, "subject": "Mathematics"}
    exam = bank.exam_named(last["exam"])
    level = level_of(exam.name, last.get("grade")) if exam else ""
    return {"level": level, "subject": bank.subject_name(last["subject"])}


class QuickForm(forms.Form):
    use_required_attribute = False
    level = forms.ChoiceField(label="Class")
    subject = forms.ChoiceField()
    marks = marks_field()
    other_chapter = forms.CharField(label="Another chapter", required=False, max_length=200)
    series = forms.CharField(required=False, max_length=200, widget=forms.HiddenInput)

    def __init__(self, user: User, given: QueryDict, *, is_sent: bool = False) -> None:
        """Until it is sent, it shows what `given` holds; or else the class and subject of this teacher's last paper."""
        initial: dict[str, Any] = given.dict() if "level" in given else _as_last_time(user)
        super().__init__(
            given if is_sent else None, initial=initial | {"chapters": given.getlist("chapters")}, auto_id="quick-%s"
        )
        self.fields["level"].choices = _levels()  # type: ignore[attr-defined]
        self.fields["subject"].choices = [(name, name) for name in (*subject_names(), bank.MIXED)]  # type: ignore[attr-defined]
        exam, grade = _exam_and_grade(initial["level"])
        offered = api.chapters_on_offer(user, exam, initial.get("subject", ""), grade)
        self.fields["chapters"] = Ticks("Chapters", offered, given.getlist("chapters"))
        if not offered:
            self.fields["other_chapter"].label = "Chapter"

    def test(self, *, is_worksheet: bool) -> api.QuickTest:
        data = self.cleaned_data
        exam, grade = _exam_and_grade(data["level"])
        return api.QuickTest(
            exam=exam,
            subject=data["subject"],
            marks=data["marks"],
            grade=grade,
            chapters=tuple(filter(None, map(tidy, [*data["chapters"][:MOST_CHAPTERS], data["other_chapter"]]))),
            is_worksheet=is_worksheet,
            series="" if is_worksheet else tidy(data["series"]),
        )


class FromUploadForm(forms.Form):
    marks = marks_field()
