"""The small forms of a paper that exists: how it prints, who sees it, and where a typed question belongs."""

from collections.abc import Iterable
from itertools import permutations
from typing import Any

from django import forms
from django.http import QueryDict

from papers import api, models
from papers.assembly.paper import SET_NAMES
from papers.blueprints.fields import tidy
from papers.rendering.instructions import instructions
from questionbank.content.draft import DIFFICULTIES
from questionbank.content.words import LANGUAGE_NAMES
from questionbank.models import User

from .pattern import date_field

_LANGUAGES = [
    ("", "Each question as it is written"),
    *(
        (",".join(codes), " and ".join(LANGUAGE_NAMES[code] for code in codes))
        for count in (1, 2)
        for codes in permutations(LANGUAGE_NAMES, count)
    ),
]


def _yes_or_no(label: str) -> forms.NullBooleanField:
    choices = [("", "As the layout"), (True, "Yes"), (False, "No")]
    return forms.NullBooleanField(label=label, required=False, widget=forms.Select(choices=choices))


class LayoutForm(forms.Form):
    layout = forms.ModelChoiceField(models.Layout.objects.all(), empty_label=None, required=False)
    size = forms.FloatField(
        label="Font size",
        required=False,
        min_value=8,
        max_value=20,
        step_size=0.5,
        widget=forms.NumberInput({"placeholder": "As the layout"}),
    )
    answer_space = _yes_or_no("Lines for answers")
    candidate_lines = _yes_or_no("Lines for name and roll number")
    watermark = forms.CharField(required=False, max_length=40)
    save_as = forms.CharField(label="Save this as a new layout, named", required=False, max_length=100)

    def __init__(self, data: QueryDict | None, record: models.Paper) -> None:
        super().__init__(
            data,
            initial={
                "layout": record.layout_id or api.usual_layout(record.revision.content).pk,
                **record.layout_changes,
            },
        )

    def clean_save_as(self) -> str:
        name: str = self.cleaned_data["save_as"]
        if models.Layout.objects.filter(name__iexact=name).exists():
            raise forms.ValidationError("There is a layout of that name already.")
        return name

    def choices(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value not in (None, "") or name == "layout"}


class PrintingForm(forms.Form):
    exam_type = forms.CharField(label="Name of the test", max_length=200)
    academic_year = forms.CharField(required=False, max_length=200)
    duration_minutes = forms.IntegerField(label="Minutes", required=False, min_value=1, max_value=600)
    languages = forms.ChoiceField(label="Language", required=False, choices=_LANGUAGES)
    side_by_side = forms.BooleanField(
        required=False, label="Print two languages side by side", help_text="Otherwise one stands under the other."
    )
    sets = forms.TypedChoiceField(
        coerce=int, choices=[(n + 1, f"A to {name}" if n else "One") for n, name in enumerate(SET_NAMES)]
    )
    parallel = forms.BooleanField(
        required=False,
        label="Give each set its own questions",
        help_text="Otherwise every set has the same questions, with their order and options shuffled.",
    )
    restart_numbers = forms.BooleanField(required=False, label="Start each section at question 1")
    instructions = forms.CharField(
        label="General instructions",
        required=False,
        max_length=5000,
        widget=forms.Textarea({"rows": 6, "dir": "auto"}),
        help_text="One on each line. Until you change them, they follow the paper.",
    )
    usual_instructions = forms.BooleanField(required=False, label="Go back to instructions that follow the paper")

    def __init__(self, data: QueryDict | None, record: models.Paper) -> None:
        self.paper = paper = record.revision.content
        initial = {name: getattr(paper.blueprint, name) for name in ("exam_type", "academic_year", "duration_minutes")}
        initial |= {"sets": paper.set_count, "parallel": bool(paper.parallels)}
        initial |= {"restart_numbers": paper.restart_numbers, "instructions": "\n".join(instructions(paper))}
        initial |= {"languages": ",".join(paper.languages), "side_by_side": paper.side_by_side}
        super().__init__(data, initial=initial)
        if paper.instructions is None:
            del self.fields["usual_instructions"]

    def clean_languages(self) -> tuple[str, ...]:
        if "languages" not in self.data:
            return self.paper.languages
        return tuple(filter(None, self.cleaned_data["languages"].split(",")))

    def clean_instructions(self) -> tuple[str, ...] | None:
        lines = tuple(filter(None, map(str.strip, self.cleaned_data["instructions"].splitlines())))
        return self.paper.instructions if lines == instructions(self.paper) else lines

    def choices(self) -> dict[str, Any]:
        data = self.cleaned_data | {name: tidy(self.cleaned_data[name]) for name in ("exam_type", "academic_year")}
        return data | {"instructions": None} if data.pop("usual_instructions", False) else data


class SharingForm(forms.Form):
    exam_date = date_field()
    shared_with = forms.ModelMultipleChoiceField(
        User.objects.none(),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        label="Share with",
        help_text="They can read it, comment on it and download it. Admins can see every paper.",
    )

    series_shared_with = forms.ModelMultipleChoiceField(
        User.objects.none(),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Their papers in it repeat none of yours, so they could work out which questions yours hold.",
    )

    def __init__(self, data: QueryDict | None, record: models.Paper) -> None:
        super().__init__(data, initial={"exam_date": record.exam_date, "shared_with": list(record.shared_with.all())})
        teachers = User.objects.filter(is_teacher=True, is_active=True).exclude(pk=record.owner_id or 0)
        self.fields["shared_with"].queryset = teachers.order_by("username")  # type: ignore[attr-defined]
        if record.series and record.series.owner_id == record.owner_id:
            members = self.fields["series_shared_with"]
            members.label = f"Share the series “{record.series}” with"
            members.queryset = teachers.order_by("username")  # type: ignore[attr-defined]
            self.initial["series_shared_with"] = list(record.series.shared_with.all())
        else:
            del self.fields["series_shared_with"]


class KindForm(forms.Form):
    """A question's chapter and difficulty: of one that is typed, or of those offered in a swap."""

    use_required_attribute = False
    chapter = forms.ChoiceField(required=False)
    difficulty = forms.ChoiceField(required=False)

    def __init__(self, data: QueryDict | None, chapters: Iterable[str], blank: str, **initial: str) -> None:
        super().__init__(data, initial=initial)
        names = [name for name in dict.fromkeys([*chapters, initial.get("chapter", "")]) if name]
        for name, words in (("chapter", names), ("difficulty", DIFFICULTIES)):
            choices = [("", blank), *((word, word[0].upper() + word[1:]) for word in words)]
            self.fields[name].choices = choices  # type: ignore[attr-defined]
        if not names:
            del self.fields["chapter"]
