from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from questionbank import api
from questionbank.content.draft import UnusableInput
from questionbank.forms.upload import InputFileField
from questionbank.models import User

admin.site.unregister(Group)
ROLES: Any = ("Roles", {"fields": ["is_teacher", "is_reviewer", "is_superuser"]})


class SheetForm(forms.Form):
    file = InputFileField(label="CSV file")


@admin.register(User)
class AccountAdmin(UserAdmin):
    change_list_template = "admin/accounts/list.html"
    change_form_template = "admin/accounts/form.html"
    list_display = ["username", "first_name", "last_name", "is_teacher", "is_reviewer", "admin_role", "is_active"]
    list_filter = ["is_teacher", "is_reviewer", "is_active"]
    filter_horizontal = ()
    fieldsets = [(None, {"fields": ["username", "password", "first_name", "last_name", "email", "is_active"]}), ROLES]
    add_fieldsets = [(None, {"fields": ["username", "first_name", "last_name", "password1", "password2"]}), ROLES]

    @admin.display(boolean=True, description="Admin")
    def admin_role(self, user: User) -> bool:
        return user.is_admin

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "is_superuser":
            options |= {"label": "Admin", "help_text": "Manages syllabi, paper rules and accounts; sees every paper."}
        return super().formfield_for_dbfield(db_field, request, **options)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["is_superuser", "is_active"] if obj == request.user else []  # no one locks themselves out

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
        context = {"title": "Add accounts from a sheet", "form": form, "created": created}
        return render(request, "admin/accounts/sheet.html", self.admin_site.each_context(request) | context)
