"""A question's answer, as it is typed in place while proofreading."""

from dataclasses import replace

from django import forms
from django.http import QueryDict

from questionbank.content.draft import Content


def _box(label: str, initial: str, help_text: str = "") -> forms.CharField:
    widget = forms.Textarea({"rows": min(12, 2 + initial.count("\n") + len(initial) // 70), "dir": "auto"})
    return forms.CharField(
        label=label, required=False, max_length=20_000, initial=initial, widget=widget, help_text=help_text
    )


class AnswerForm(forms.Form):
    def __init__(self, data: QueryDict | None, content: Content, suggested: str = "") -> None:
        super().__init__(data)
        self.content = content
        self._add_fields(content, "q", suggested)

    def _add_fields(self, content: Content, name: str, suggested: str = "") -> None:
        of = f" of {'the OR of ' if content.alternative else ''}{content.label}" if name != "q" else ""
        if content.options:
            choices = [(letter, letter) for letter in content.options]
            self.fields[f"{name}-key"] = forms.ChoiceField(
                label=f"Key{of}", choices=choices, initial=content.key, widget=forms.RadioSelect, required=name == "q"
            )
        elif content.format.is_short_form and not content.pairs:
            self.fields[f"{name}-accepted"] = _box(f"Right answers{of}, one on each line", "\n".join(content.accepted))
        if not content.parts or content.answer_text or suggested:
            is_written = content.format.response_type == "written"
            steps = "One point on each line, ending in its marks, as in “2x = 6 [1]”." if is_written else ""
            label = f"Model answer{of}" if is_written else f"Explanation{of}"
            self.fields[f"{name}-answer"] = _box(label, content.answer_text or suggested, steps)
        for index, part in enumerate(content.parts):
            self._add_fields(part, f"{name}-{index}")

    def answered(self) -> Content:
        return self._answered(self.content, "q")

    def _answered(self, content: Content, name: str) -> Content:
        given = self.cleaned_data
        answer = given.get(f"{name}-answer", content.answer_text).replace("\r\n", "\n")
        accepted = given.get(f"{name}-accepted", "\n".join(content.accepted)).splitlines()
        return replace(
            content,
            key=given.get(f"{name}-key") or content.key,
            answer_text=content.answer_text if answer == content.answer_text.strip() else answer,
            accepted=[line.strip() for line in accepted if line.strip()],
            parts=[self._answered(part, f"{name}-{index}") for index, part in enumerate(content.parts)],
        )
