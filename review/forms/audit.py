"""The forms of an audit. Its commands take the same fields as flags."""

from typing import Any

from django import forms

from questionbank.models import Batch
from review import api
from review.auditing import contract, defects, exhibits
from review.auditing.answers import explanation_of, is_objective, key_of
from review.models import Result


def _text(label: str, help_text: str = "", *, required: bool = False, rows: int = 2) -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "dir": "auto"})
    return forms.CharField(label=label, help_text=help_text, required=required, max_length=10_000, widget=widget)


def _one(label: str, choices: Any, initial: str | None = None, **more: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, initial=initial, widget=forms.RadioSelect, **more)


def _several(label: str, choices: Any, initial: Any = (), help_text: str = "") -> forms.MultipleChoiceField:
    details = {"label": label, "choices": choices, "initial": list(initial), "help_text": help_text}
    return forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple, **details)


_USUAL = contract.Contract(0)


class ContractForm(forms.Form):
    sections = _several("Sections covered", [], help_text="Tick none to cover the whole upload.")
    left_out = forms.CharField(
        label="Questions left out", required=False, help_text="Their names, with commas between."
    )
    count = forms.IntegerField(
        label="How many questions there should be",
        min_value=1,
        max_value=1_000_000,
        help_text="Count them on the paper itself. Each side of an OR is one.",
    )
    not_covered = _text("Tasks that are not covered", "Such as translation, or checking against the syllabus.")
    formats = _several("Formats, besides JSON and the answer key", contract.FORMATS, _USUAL.formats)
    language = _one("Language", contract.LANGUAGES, _USUAL.language)
    flaws = _one(
        "The source's own flaws", contract.FLAWS, _USUAL.flaws, help_text="A wrong key is always mended openly."
    )
    demands = _several("Demanded", contract.DEMANDS, _USUAL.demands)

    def __init__(self, data: Any, batch: Batch) -> None:
        super().__init__(data, initial={"count": batch.expected_count})
        self.places = api.places_of(batch)
        sections = dict.fromkeys(place.section for place in self.places.values() if place.section)
        self.fields["sections"] = _several("Sections covered", {s: s for s in sections}, (), "None ticked means all.")
        if not sections:
            self.fields["sections"].widget = forms.MultipleHiddenInput()

    def clean_left_out(self) -> list[str]:
        labels = [label.strip() for label in self.cleaned_data["left_out"].split(",") if label.strip()]
        if unknown := [label for label in labels if label not in self.places]:
            example = next(iter(self.places), "1")
            raise forms.ValidationError(f"No question is named {unknown[0]}. Their names are like {example}.")
        return labels

    def contract(self) -> contract.Contract:
        return contract.Contract(**self.cleaned_data)


class AmendmentForm(forms.Form):
    count = forms.IntegerField(label="The right count", min_value=1, max_value=1_000_000)
    reason = _text("Why it changes", "The report prints this.", required=True)


class _ExhibitForm(forms.Form):
    axes = _text("Axes", "Or a table's headings. Leave blank what it does not have.", rows=1)
    scale = _text("Scale", rows=1)
    legend = _text("Legend", rows=1)
    values = _text("Data values", "One on each line, as “March: 40”. For a drawing, its labels.", required=True, rows=4)
    source_match = _one("Compared with the source", exhibits.MATCHES, "exact")


class ReadingForm(_ExhibitForm):
    doubts = _several("Send it to an adjudicator, because", exhibits.DOUBTS)


class AdjudicationForm(_ExhibitForm):
    note = _text("Why this reading stands", required=True)


class SettleForm(forms.Form):
    final_answer = _text("Final answer", rows=1)
    validity = _one("The question", Result.Validity.choices, Result.Validity.VALID)
    proof = _text("A short proof", required=True)
    rounds_agree = forms.BooleanField(label="The two rounds say the same", required=False)
    model_answer = _one("The model answer's result", {"right": "It is right", "wrong": "It is wrong"}, required=False)
    explanation = _one("The explanation's reasoning", {"verified": "It is right", "wrong": "It is wrong"})

    def __init__(self, data: Any, standing: api.Standing) -> None:
        content, result = standing.content, standing.result
        names = ("final_answer", "validity", "proof", "explanation")
        super().__init__(data, initial={name: getattr(result, name) for name in names} if result else None)
        if is_objective(content) or not standing.answers:
            del self.fields["rounds_agree"]
        if is_objective(content) or not (key_of(content) or explanation_of(content)):
            del self.fields["model_answer"]
        if not explanation_of(content):
            del self.fields["explanation"]


class DefectForm(forms.Form):
    type = _one("What is wrong", {code: f"{kind.name}. {kind.remedy}" for code, kind in defects.TYPES.items()})
    evidence = _text("Evidence", "What shows it: a page, a proof, another edition.", required=True)


class RepairForm(forms.Form):
    note = _text("What you did, and on what evidence", required=True)
    original = forms.IntegerField(
        label="The original's number in the bank", required=False, min_value=1, max_value=2**62
    )
