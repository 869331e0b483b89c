"""The filters of a list of questions. They live in the URL."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from questionbank import api
from questionbank.content.draft import DIFFICULTIES, Format
from questionbank.models import Batch, Exam, Question, Subject, User

from .fields import grade_field, suggest, suggesting_field, word_choice, year_field

ANY = "Any"
STATUSES = {
    "VALID": "Ready",
    "FLAGGED": "Needs review",
    api.UNANSWERED: "Needs an answer",
    api.COPY: "Already in the bank",
    "REJECTED": "Rejected",
    "RETIRED": "Retired",
    "all": "All",
}


class BatchChoice(forms.ModelChoiceField):
    def label_from_instance(self, obj: Batch) -> str:
        return obj.label


class Filters(forms.Form):
    exam = forms.ModelChoiceField(Exam.objects.all(), required=False, empty_label=ANY)
    subject = forms.ModelChoiceField(Subject.objects.all(), required=False, empty_label=ANY)
    batch = BatchChoice(Batch.objects.none(), required=False, empty_label=ANY, label="Upload")
    flag = forms.CharField(required=False, max_length=40, widget=forms.HiddenInput)
    date = forms.DateField(required=False, label="Added on", widget=forms.DateInput({"type": "date"}))

    def __init__(self, data: QueryDict, user: User) -> None:
        super().__init__(data)
        self.fields["batch"].queryset = api.batches_visible_to(user).order_by("-pk").only("title", "year")  # type: ignore[attr-defined]

    def apply(self, questions: QuerySet[Question], **overrides: Any) -> QuerySet[Question]:
        """A filter that makes no sense matches nothing, so that a bulk action never reaches more than was meant."""
        return api.filter_questions(questions, self.cleaned_data | overrides) if self.is_valid() else questions.none()

    def query(self, **overrides: Any) -> str:
        values = {name: self.data.get(name) for name in self.fields} | overrides
        return urlencode({name: value for name, value in values.items() if value})


class BankFilters(Filters):
    q = forms.CharField(required=False, max_length=200, label="Search", widget=forms.SearchInput({"dir": "auto"}))
    grade = grade_field(ANY)
    chapter = forms.CharField(required=False, max_length=200, widget=forms.Select(choices=[("", ANY)]))
    topic = suggesting_field("Topic", required=False)
    format = forms.ChoiceField(
        required=False, label="Type", choices=[("", ANY), *((format.value, format.label) for format in Format)]
    )
    marks = forms.FloatField(required=False, min_value=0, max_value=100)
    difficulty = word_choice(DIFFICULTIES, ANY)
    year = year_field()
    status = forms.ChoiceField(required=False, choices=[("", "Not retired"), *STATUSES.items()])
    label = forms.CharField(required=False, max_length=200)
    undecided = forms.BooleanField(required=False, widget=forms.HiddenInput)  # not rejected by a person
    classless = forms.BooleanField(required=False, label="Without a class")
    audited = forms.BooleanField(required=False, label="Audited only")
    order = forms.ChoiceField(required=False, label="Show first", choices=[("", "Newest"), ("oldest", "Oldest")])

    field_order = ["q", "exam", "grade", "subject", "chapter", "format", "status"]

    def suggest_tags(self, questions: QuerySet[Question]) -> None:
        given = self.cleaned_data if self.is_valid() else {}
        within = api.filter_questions(questions, {"status": "all"} | {n: given.get(n) for n in ("subject", "grade")})
        chapters = dict.fromkeys([*api.tag_values(within, "chapter"), given.get("chapter", "")])
        self.fields["chapter"].widget.choices = [("", ANY), *((name, name) for name in chapters if name)]
        if given.get("subject"):
            suggest(self.fields["topic"], api.tag_values(within, "topic"))

    def main_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.field_order[1:]]

    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.field_order]

    def uses_other_fields(self) -> bool:
        return any(field.data for field in self.other_fields())
