"""A question's details: where it is filed, and what it is about."""

from collections.abc import Iterator
from typing import Any, cast

from django import forms
from django.http import QueryDict

from questionbank import api
from questionbank.content.draft import BLOOM_LEVELS, DIFFICULTIES, Tags
from questionbank.models import Exam, Question

from .fields import grade_field, split_list, subject_names, suggest, suggesting_field, word_choice, year_field


class TopicsField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(required=False, max_length=610, help_text="Up to three, with ; between them.")

    def clean(self, value: Any) -> list[str]:
        topics = split_list(super().clean(value), ";")
        if len(topics) > 3:
            raise forms.ValidationError("Give at most three topics.")
        return topics


class LabelsField(forms.CharField):
    def __init__(self, label: str | None = None) -> None:
        super().__init__(label=label, required=False, max_length=1000, help_text="Your own, with commas between them.")

    def clean(self, value: Any) -> list[str]:
        return split_list(super().clean(value), ",")


class TagsForm(forms.Form):
    prefix = "tag"

    exams = forms.ModelMultipleChoiceField(
        Exam.objects.all(), widget=forms.CheckboxSelectMultiple, error_messages={"required": "Tick at least one exam."}
    )
    subject = suggesting_field("Subject")
    grade = grade_field()
    year = year_field()
    chapter = suggesting_field("Chapter", required=False)
    topics = TopicsField()
    difficulty = word_choice(DIFFICULTIES, "Work it out")
    bloom_level = word_choice(BLOOM_LEVELS, "Work it out", label="Thinking level")
    labels = LabelsField()
    use_required_attribute = False

    def __init__(self, data: QueryDict | None, *, question: Question | None, initial: dict[str, Any] | None) -> None:
        super().__init__(data, initial=self._initial(question) if question else initial)
        suggest(self.fields["subject"], subject_names())
        if question:
            suggest(self.fields["chapter"], self._chapters(question))
            for name in set(question.estimated) & set(self.fields):
                self.fields[name].label = f"{self[name].label} (suggested)"

    def _chapters(self, question: Question) -> Iterator[str]:
        if outline := api.outline_for(self.initial["exams"][0], question.subject, question.grade):
            yield from (chapter.name for chapter in outline.chapters)

    @staticmethod
    def _initial(question: Question) -> dict[str, Any]:
        return {name: getattr(question, name) for name in ("grade", "year", "chapter", "difficulty", "bloom_level")} | {
            "exams": list(question.exams.all()),
            "subject": question.subject.name,
            "topics": "; ".join(question.topics),
            "labels": ", ".join(question.labels),
        }

    def changes(self) -> api.TagChanges:
        """Only what the person changed, so that a machine's other tags stay marked as estimates."""
        return cast(api.TagChanges, {name: self.cleaned_data[name] for name in self.changed_data})

    def scope(self) -> api.Scope:
        data = self.cleaned_data
        return api.make_scope(data["exams"][0], data["subject"], data["grade"], data["year"])

    def as_tags(self) -> Tags:
        names = ("chapter", "topics", "difficulty", "bloom_level", "labels")
        return Tags(**{name: self.cleaned_data[name] for name in names})


class BulkForm(forms.Form):
    """What to do with the ticked questions, or with all that match the filters."""

    action = forms.ChoiceField(choices=[(action, action) for action in ("accept", "reject", "retire", "tag")])
    everything = forms.BooleanField(required=False)
    reason = forms.CharField(required=False, max_length=500, label="Why")
    subject = forms.CharField(required=False, max_length=200)
    grade = grade_field("Leave as it is")
    chapter = forms.CharField(required=False, max_length=200)
    topics = TopicsField()
    difficulty = word_choice(DIFFICULTIES, "Leave as it is")
    add_labels = LabelsField(label="Add labels")
    add_exams = forms.ModelChoiceField(Exam.objects.all(), required=False, label="Also use for")

    prefix = "bulk"
    TAGS = ("subject", "grade", "chapter", "topics", "difficulty", "add_labels", "add_exams")

    def tag_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.TAGS]

    def tags(self) -> api.TagChanges:
        given = {name: value for name in self.TAGS if (value := self.cleaned_data.get(name))}
        if "add_exams" in given:
            given["add_exams"] = [given["add_exams"].pk]
        return cast(api.TagChanges, given)

    def clean(self) -> None:
        action = self.cleaned_data.get("action")
        if action == "reject" and not self.cleaned_data.get("reason"):
            raise forms.ValidationError("Say why the questions are rejected.")
        if action == "tag" and not self.tags():
            raise forms.ValidationError("Fill in at least one tag.")
