"""The form of a figure, made from its specification's fields."""

from typing import Any

from django import forms
from django.http import QueryDict

from papers.diagrams.drawing import KINDS, CannotBeDrawn, read_spec
from papers.diagrams.spec import Spec
from papers.diagrams.typed import from_text, takes_lines, to_text

LONGEST = 2000


class FigureForm(forms.Form):
    """Always bound, so that it always has a preview."""

    kind = forms.ChoiceField(label="Kind of figure", choices=[(name, kind.title) for name, kind in KINDS.items()])
    spec: Spec | None = None

    def __init__(self, data: QueryDict | dict[str, Any]) -> None:
        super().__init__(data)
        kind = KINDS.get(str(data.get("kind")))
        self.known = kind.model_fields if kind else {}
        for name, field in self.known.items():
            shown: dict[str, Any] = {"label": field.title, "help_text": field.description or "", "required": False}
            lines = forms.Textarea({"rows": min(8, max(2, str(data.get(name, "")).count("\n") + 1))})
            self.fields[name] = (
                forms.BooleanField(**shown)
                if field.annotation is bool
                else forms.CharField(
                    max_length=LONGEST, widget=lines if takes_lines(field.annotation) else None, **shown
                )
            )

    @classmethod
    def showing(cls, spec: Spec) -> "FigureForm":
        kind = next(name for name, known in KINDS.items() if known is type(spec))
        values = {
            name: value if isinstance(value, bool) else to_text(value) for name, value in spec.model_dump().items()
        }
        return cls({"kind": kind, **values})

    @property
    def details(self) -> list[forms.BoundField]:
        return [self[name] for name in self.known]

    def clean(self) -> None:
        data = {"kind": self.cleaned_data.get("kind")}
        for name, field in self.known.items():
            typed = self.cleaned_data.get(name, "")
            try:
                if typed != "" or not field.is_required():
                    data[name] = typed if isinstance(typed, bool) else from_text(field.annotation, typed)
            except ValueError as error:
                self.add_error(name, str(error))
        try:
            self.spec = None if self.errors else read_spec(data)
        except CannotBeDrawn as error:
            self.add_error(error.field or None, str(error))
