"""Exams, subjects, and the two rows of settings."""

from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib import admin, messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import capfirst

from questionbank import api
from questionbank.base.errors import UnusableInput
from questionbank.models import Connections, Exam, School, Subject


@admin.register(Exam)
class ExamAdmin(admin.ModelAdmin):
    list_display = ["name", "option_count", "negative_marks"]

    def has_delete_permission(self, request: HttpRequest, obj: Exam | None = None) -> bool:
        return obj is not None and not obj.questions.exists()


@admin.register(Subject)
class SubjectAdmin(admin.ModelAdmin):
    list_display = ["name", "code"]
    search_fields = ["name", "other_names"]


class OneRowAdmin(admin.ModelAdmin):
    """Settings: the list leads straight to the only row."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        row = self.model.objects.get_or_create(pk=1)[0]
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", row.pk)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context |= {"title": capfirst(self.opts.verbose_name), "subtitle": "", "is_one_row": True}
        return super().render_change_form(request, context | {"show_save_and_continue": False}, *args, **kwargs)

    def response_change(self, request: HttpRequest, obj: Model) -> HttpResponse:
        self.message_user(request, "Saved.", messages.SUCCESS)
        return redirect(request.path)


class SchoolForm(forms.ModelForm):
    time_zone = forms.ChoiceField(choices=lambda: [(zone, zone) for zone in sorted(available_timezones())])
    new_logo = forms.FileField(required=False, label="Logo", help_text="Printed at the top of papers.")
    remove_logo = forms.BooleanField(required=False, label="Remove the logo")

    class Meta:
        model = School
        fields = ["name", "time_zone", "recheck_after_days", "backup_folder", "backup_every_hours", "backups_to_keep"]
        labels = {"recheck_after_days": "Days before a recheck", "backup_every_hours": "Hours between backups"}
        help_texts = {
            "name": "Printed at the top of papers.",
            "backup_every_hours": "24 makes one every day. 0 makes none.",
            "backup_folder": "On the computer that runs Parcha, and best on another disk. Blank is the data folder.",
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if logo := self.instance.logo_id:
            shown = '<img src="{}" alt="The logo now" height="48"> Choose a file to replace it.'
            self.fields["new_logo"].help_text = format_html(shown, reverse("bank:figure", args=[logo]))

    def clean_new_logo(self) -> None:
        if file := self.cleaned_data["new_logo"]:
            try:
                self.instance.logo_id = api.store_picture(file.name, file.read()).sha256
            except UnusableInput as error:
                raise forms.ValidationError(str(error)) from error

    def clean_remove_logo(self) -> None:
        if self.cleaned_data["remove_logo"]:
            self.instance.logo = None


@admin.register(School)
class SchoolAdmin(OneRowAdmin):
    form = SchoolForm
    fieldsets = [
        (None, {"fields": ["name", "new_logo", "remove_logo", "time_zone", "recheck_after_days"]}),
        ("Backups", {"fields": ["backup_every_hours", "backup_folder", "backups_to_keep"]}),
    ]


class ConnectionsForm(forms.ModelForm):
    """A key is written and never shown again."""

    KEYS = ("llamaparse_key", "model_key", "tavily_key")
    llamaparse_url = forms.URLField(
        required=False, assume_scheme="https", label="LlamaParse address", help_text="Only for another region of it."
    )
    forget = forms.MultipleChoiceField(
        required=False,
        label="Remove a saved key",
        widget=forms.CheckboxSelectMultiple,
        choices=[(name, Connections._meta.get_field(name).verbose_name) for name in KEYS],  # type: ignore[union-attr]
    )

    class Meta:
        model = Connections
        fields = ["model_url", "model_name", "model_key", "tavily_key", "llamaparse_key", "llamaparse_url"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name in self.KEYS:
            self.fields[name].widget = forms.PasswordInput({"autocomplete": "new-password", "size": 50})
            if getattr(self.instance, name):
                self.fields[name].help_text = "A key is saved. Leave this blank to keep it."

    def clean_model_url(self) -> str:
        url: str = self.cleaned_data["model_url"]
        if url and not url.startswith(("http://", "https://")):
            raise forms.ValidationError("The address must start with http:// or https://.")
        return url

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        for name in self.KEYS:
            data[name] = "" if name in data.get("forget", ()) else data.get(name) or getattr(self.instance, name)
        return data


@admin.register(Connections)
class ConnectionsAdmin(OneRowAdmin):
    form = ConnectionsForm
    change_form_template = "admin/connections_form.html"

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().change_view(request, *args, **kwargs)
        if "_test" not in request.POST or response.status_code != 302:
            return response
        for works, text in api.try_services():  # after the save's transaction, which would hold up every writer
            self.message_user(request, text, messages.SUCCESS if works else messages.ERROR)
        return response
