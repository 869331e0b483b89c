from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from questionbank import api
from questionbank.base.errors import UnusableInput
from questionbank.forms.upload import InputFileField
from questionbank.models import User

admin.site.unregister(Group)
ROLES: Any = ("Roles", {"fields": ["is_teacher", "is_reviewer", "is_superuser"]})
WORDING = {
    "username": {"help_text": "Letters and digits, with no spaces."},
    "is_superuser": {"label": "Admin", "help_text": "Manages syllabi, paper rules and accounts; sees every paper."},
    "is_active": {"label": "Can log in", "help_text": "For a leaver, use “Deactivate and hand over” instead."},
}


class SheetForm(forms.Form):
    file = InputFileField(label="CSV file")


@admin.register(User)
class AccountAdmin(UserAdmin):
    change_list_template = "admin/accounts/list.html"
    add_form_template = change_form_template = "admin/accounts/form.html"
    change_user_password_template = "admin/accounts/password.html"
    list_display = ["username", "name", "roles"]
    list_filter = ["is_teacher", "is_reviewer", "is_active"]
    filter_horizontal = ()
    fieldsets = [(None, {"fields": ["username", "first_name", "last_name", "email", "is_active"]}), ROLES]
    add_fieldsets = [(None, {"fields": ["username", "first_name", "last_name", "password1", "password2"]}), ROLES]

    @admin.display(ordering="first_name")
    def name(self, user: User) -> str:
        return user.get_full_name()

    def roles(self, user: User) -> str:
        held = [role for role in ("teacher", "reviewer", "admin") if getattr(user, f"is_{role}")]
        return (", ".join(held).capitalize() or "None") if user.is_active else "Deactivated"

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        return super().formfield_for_dbfield(db_field, request, **options | WORDING.get(db_field.name, {}))

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["is_superuser", "is_active"] if obj == request.user else []  # no one locks themselves out

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        locked = self.get_readonly_fields(request, obj)  # shown, they would bear Django's wording
        return [
            (title, {"fields": [name for name in group["fields"] if name not in locked]})
            for title, group in super().get_fieldsets(request, obj)
        ]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # decisions keep their authors: a leaver is deactivated

    def log_change(self, request: HttpRequest, obj: User, message: Any) -> Any:
        api.note_login(obj.username, succeeded=True)  # an admin's reset also lifts the throttle
        return super().log_change(request, obj, message)

    def get_urls(self) -> list[Any]:
        sheet = path("from-sheet/", self.admin_site.admin_view(self.from_sheet), name="accounts_from_sheet")
        return [sheet, *super().get_urls()]

    def from_sheet(self, request: HttpRequest) -> HttpResponse:
        form, created = SheetForm(request.POST or None, request.FILES or None), None
        if form.is_valid():
            try:
                created = api.create_accounts(form.cleaned_data["file"].name, form.cleaned_data["file"].data)
            except UnusableInput as error:
                form.add_error("file", f"No account was added. {error}")
        context = {"title": "Add accounts from a sheet", "form": form, "created": created, "opts": self.opts}
        return render(request, "admin/accounts/sheet.html", self.admin_site.each_context(request) | context)
