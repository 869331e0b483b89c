from typing import Any

from django import forms
from django.http import QueryDict

from questionbank.content.draft import Region
from questionbank.forms.filters import Filters
from questionbank.models import User
from review import api

SMALLEST_AREA = 4  # points, each way


class QueueFilters(Filters):
    queue = forms.ChoiceField(required=False, choices=list(api.KINDS.items()), widget=forms.HiddenInput)

    def __init__(self, data: QueryDict, user: User) -> None:
        super().__init__(data, user)
        self.user = user

    def as_queue(self, kind: str = "", **overrides: Any) -> api.Queue:
        """A filter that makes no sense matches nothing."""
        filters = self.cleaned_data if self.is_valid() else {"batch": -1}
        return api.Queue(self.user, kind or self.cleaned_data.get("queue") or "flagged", filters | overrides)


class AreaForm(forms.Form):
    """A rectangle that was marked on a page."""

    prefix = "area"
    role = forms.ChoiceField(choices=[("questions", "questions"), ("answers", "answers")])
    page = forms.IntegerField(min_value=1)
    left, top, right, bottom = (forms.FloatField(min_value=0, max_value=100_000) for _ in range(4))

    def region(self) -> Region | None:
        if not self.is_valid():
            return None
        left, top, right, bottom = (self.cleaned_data[edge] for edge in ("left", "top", "right", "bottom"))
        if min(right - left, bottom - top) < SMALLEST_AREA:
            return None
        return Region(self.cleaned_data["page"], (left, top, right, bottom), self.cleaned_data["role"])
