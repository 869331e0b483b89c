"""A master policy as an admin edits it: ticks for the usual rules, or a policy file for all of them."""

from typing import Any

from django import forms

from papers.blueprints import policy as rules
from papers.blueprints.fields import MAX_FILE_BYTES, load_json
from papers.models import Policy
from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Format
from questionbank.forms.fields import grade_field

MODES = [
    ("STRICT", "Strict: a pattern that fails a strict check builds nothing"),
    ("ADVISORY", "Advisory: it only gets a warning"),
    ("DISABLED", "Off: only the total is checked"),
]
CHECKS = [
    ("QUESTION_FORMAT_WHITELIST", "Only the allowed types of question"),
    ("INTERNAL_CHOICE_ARITHMETIC", "Choices add up"),
    ("SYLLABUS_SCOPE_ENFORCEMENT", "Chapters are chosen, each with its topics"),
    ("TOPIC_SCOPE_ENFORCEMENT", "A section's focus is among the chosen topics"),
    ("COGNITIVE_DISTRIBUTION", "Thinking levels are set, and in the board's ranges"),
    ("QUESTION_NATURE_BALANCE", "Each section names its natures of question"),
    ("INTERNAL_CHOICE_PRESENCE", "A section with spare questions names its choice"),
    ("DIAGRAM_VI_COVERAGE", "Diagrams have alternatives for visually impaired candidates"),
]


def _ticks(choices: list[tuple[str, str]], **options: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(choices=choices, widget=forms.CheckboxSelectMultiple, **options)


class PolicyForm(forms.ModelForm):
    grade = grade_field("Any")
    mode = forms.ChoiceField(choices=MODES)
    formats = _ticks([(form.value, form.label) for form in Format], label="Allowed types")
    strict_checks = _ticks(CHECKS, required=False)
    advisory_checks = _ticks(CHECKS, required=False, help_text="These only ever warn.")
    vi_required = forms.BooleanField(required=False, label="Diagrams need an alternative for the visually impaired")
    file = forms.FileField(required=False, label="Policy file", help_text="JSON. It replaces the rules above.")

    class Meta:
        model = Policy
        fields = ["name", "exam", "grade", "subject"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        policy = rules.read_policy(self.instance.data, self.instance.name) if self.instance.data else rules.Policy()
        for name in ("mode", "formats", "strict_checks", "advisory_checks", "vi_required"):
            self.fields[name].initial = getattr(policy, name)

    def clean_file(self) -> dict[str, Any] | None:
        if not (file := self.cleaned_data["file"]):
            return None
        try:
            data = load_json(file.read(MAX_FILE_BYTES + 1), file.name)
            rules.read_policy(data, file.name)
        except UnusableInput as error:
            raise forms.ValidationError(str(error)) from error
        return data

    def save(self, commit: bool = True) -> Policy:
        self.instance.data = self.cleaned_data["file"] or self._ticked()
        return super().save(commit)

    def _ticked(self) -> dict[str, Any]:
        """The stored policy with the ticks in it. What the form does not show stays as it was."""
        data, given = self.instance.data, self.cleaned_data
        changes = {
            "cognitive_levels": {"enforcement_mode": given["mode"]},
            "validation_policies": {name: given[name] for name in ("strict_checks", "advisory_checks")},
            "accessibility_rules": {"visually_impaired_alternative_required": given["vi_required"]},
            "diagram_and_data_requirements": {"diagram_alternative_required_for_vi": given["vi_required"]},
        }
        merged = {key: (data.get(key) or {}) | values for key, values in changes.items()}
        return data | merged | {"allowed_question_formats": given["formats"]}
