"""Fields that several forms share."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.functional import SimpleLazyObject
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from questionbank import api
from questionbank.models import Subject


class Suggesting(forms.TextInput):
    """A text box that offers known values and takes any other."""

    suggestions: Iterable[str] = ()

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        list_id = f"{name}-suggestions"
        box = super().render(name, value, {**(attrs or {}), "list": list_id, "autocomplete": "off"}, renderer)
        options = format_html_join("", '<option value="{}"></option>', ((text,) for text in self.suggestions))
        return format_html('{}<datalist id="{}">{}</datalist>', box, list_id, options)


def suggesting_field(label: str, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=200, widget=Suggesting, **options)


def suggest(field: forms.Field, values: Iterable[str]) -> None:
    """The values are not read unless the field is drawn."""
    field.widget.suggestions = SimpleLazyObject(lambda: list(values))


def subject_names() -> Iterable[str]:
    return Subject.objects.values_list("name", flat=True)


def grade_field(blank: str = "No class") -> forms.TypedChoiceField:
    choices = [("", blank), *((str(grade), str(grade)) for grade in api.GRADES)]
    return forms.TypedChoiceField(label="Class", required=False, choices=choices, coerce=int, empty_value=None)


def year_field(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=1900, max_value=2100, **options)


def word_choice(words: Iterable[str], blank: str, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(required=False, choices=[("", blank), *((w, w.capitalize()) for w in words)], **options)


def split_list(text: str, separator: str) -> list[str]:
    return list(dict.fromkeys(item.strip()[:200] for item in text.split(separator) if item.strip()))
