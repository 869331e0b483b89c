"""The sections of the pattern form, and the rows of like questions in each."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from papers.assembly.kinds import KINDS
from papers.blueprints.model import Section, Slot
from papers.blueprints.policy import NATURES
from papers.blueprints.reading import MAX_QUESTIONS, part_marks_in, section_id_in
from questionbank.content.draft import BLOOM_LEVELS, Format
from questionbank.forms.fields import subject_names, suggest, suggesting_field, year_field

MAX_SLOTS = 20
NEW_SLOT = {"format": Format.SHORT, "count": 1, "marks": Format.SHORT.usual_marks}
_SECTION_TEXTS = ("id", "title", "subject", "batch", "year", "label", "vi_alternative")
_SECTION_LISTS = ("chapters", "topic_focus", "skip_topics", "levels", "natures")


def half_marks(label: str, most: int) -> forms.FloatField:
    messages = {"step_size": "Use whole or half marks."}
    return forms.FloatField(label=label, min_value=0.5, max_value=most, step_size=0.5, error_messages=messages)


def keys_in(data: QueryDict, name: str, most: int) -> list[str]:
    return [key for key in dict.fromkeys(data.getlist(name)) if key.isascii() and key.isalnum()][:most]


def _count(label: str, least: int, placeholder: str = "") -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": placeholder})
    return forms.IntegerField(
        label=label, min_value=least, max_value=MAX_QUESTIONS, required=not placeholder, widget=widget
    )


class Ticks(forms.MultipleChoiceField):
    """Whatever was posted stays on offer, so that a name from a file is not lost."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, label: str, offered: Iterable[str], ticked: Iterable[str], *, words: bool = False) -> None:
        names = dict.fromkeys([*offered, *ticked])
        choices = [(name, name.replace("_", " ").capitalize() if words else name) for name in names]
        super().__init__(label=label, required=False, choices=choices)


class SlotForm(forms.Form):
    use_required_attribute = False
    format = forms.TypedChoiceField(label="Type", choices=[(form.value, form.label) for form in Format], coerce=Format)
    count = _count("Questions", 1)
    marks = half_marks("Marks each", 100)
    attempt = _count("Answer any", 1, "All")
    alternatives = _count("With an OR", 0, "None")
    kind = suggesting_field("Kind", required=False)
    word_limit = forms.IntegerField(required=False, min_value=1, max_value=5000)
    part_marks = forms.CharField(
        label="Marks of its parts", required=False, max_length=50, widget=forms.TextInput({"placeholder": "1+1+2"})
    )

    needs = found = generated = 0  # the questions that it prints, those on offer for it, and the generators' share

    def __init__(self, data: QueryDict, section: str, key: str) -> None:
        super().__init__(data, prefix=f"{section}-q{key}")
        self.key, self.chapters = key, data.getlist(self.add_prefix("chapters"))
        suggest(self.fields["kind"], KINDS)

    def clean(self) -> None:
        data = self.cleaned_data
        for name in ("attempt", "alternatives"):
            if (data.get(name) or 0) > data.get("count", MAX_QUESTIONS):
                self.add_error(name, f"There are only {data['count']} questions.")
        if data.get("part_marks") and "marks" in data and sum(part_marks_in(data["part_marks"])) != data["marks"]:
            self.add_error("part_marks", f"Write marks that add up to {data['marks']:g}, as in 1+1+2.")

    def slot(self) -> Slot:
        data = self.cleaned_data
        return Slot(
            format=data["format"],
            marks=data["marks"],
            count=data["count"],
            attempt=data["attempt"] or data["count"],
            alternatives=data["alternatives"] or 0,
            kind=data["kind"].lower(),
            word_limit=data["word_limit"],
            part_marks=part_marks_in(data["part_marks"]),
            chapters=tuple(self.chapters),
        )


class SectionForm(forms.Form):
    use_required_attribute = False
    id = forms.CharField(label="Letter", max_length=20)
    title = forms.CharField(required=False, max_length=200)
    subject = suggesting_field("Only this subject", required=False)
    batch = forms.TypedChoiceField(label="Only this upload", required=False, coerce=int, empty_value=None)
    year = year_field(label="Only this year")
    label = forms.CharField(label="Only this label", required=False, max_length=200)
    vi_alternative = forms.BooleanField(label="Diagrams have alternatives for the visually impaired", required=False)

    def __init__(
        self, data: QueryDict, key: str, chapters: Mapping[str, Iterable[str]], uploads: list[tuple[int, str]]
    ) -> None:
        super().__init__(data, prefix=f"s{key}")
        self.key = key
        self.slots = [SlotForm(data, f"s{key}", slot) for slot in keys_in(data, f"s{key}-slots", MAX_SLOTS)]
        topics = [topic for names in chapters.values() for topic in names]
        lists: dict[str, tuple[str, Iterable[str]]] = {
            "chapters": ("Only these chapters", chapters),
            "topic_focus": ("Prefer these topics", topics),
            "skip_topics": ("Leave out, as not yet taught", topics),
            "levels": ("Prefer these thinking levels", BLOOM_LEVELS),
            "natures": ("Natures of question", NATURES),
        }
        for name, (label, offered) in lists.items():
            ticked = data.getlist(self.add_prefix(name))
            self.fields[name] = Ticks(label, offered, ticked, words=name in ("levels", "natures"))
        self.fields["batch"].choices = [("", "Any"), *uploads]  # type: ignore[attr-defined]
        suggest(self.fields["subject"], subject_names())

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(slot.is_valid() for slot in self.slots)])

    def clean_id(self) -> str:
        return section_id_in(self.cleaned_data["id"])

    def clean(self) -> None:
        if not self.slots:
            self.add_error("id", "Add a type of question, or remove the section.")

    def lists(self) -> list[forms.BoundField]:
        return [self[name] for name in _SECTION_LISTS if self[name].subwidgets]

    def limits(self) -> list[str]:
        """What narrows it, for the line that shows while the rest is folded away."""
        names = ("subject", "chapters", "topic_focus", "skip_topics", "batch", "year", "label")
        return [str(self[name].label).lower() for name in names if self[name].value()]

    def section(self, scope: Collection[str]) -> Section:
        """A chapter that is taken out of the paper leaves its section too, unless the section would have none."""
        data = self.cleaned_data
        given: dict[str, Any] = {name: data[name] for name in _SECTION_TEXTS}
        given |= {name: tuple(data[name]) for name in _SECTION_LISTS}
        given["chapters"] = tuple(name for name in given["chapters"] if name in scope) or given["chapters"]
        return Section(slots=tuple(slot.slot() for slot in self.slots), **given)


def section_data(key: str, section: Section) -> dict[str, Any]:
    values = {name: getattr(section, name) for name in (*_SECTION_TEXTS, *_SECTION_LISTS)}
    values["slots"] = list(range(len(section.slots)))
    for index, slot in enumerate(section.slots):
        shown = vars(slot) | {
            "attempt": slot.attempt if slot.attempt != slot.count else None,
            "alternatives": slot.alternatives or None,
            "part_marks": "+".join(f"{marks:g}" for marks in slot.part_marks),
        }
        values |= {f"q{index}-{name}": value for name, value in shown.items()}
    return {f"s{key}-{name}": value for name, value in values.items()}
