"""Django admin: paper rules, layouts, moderation, series, and the record of who saw which paper."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from papers import api
from papers.forms.policy import PolicyForm
from papers.models import Access, Guidance, Layout, Moderation, Policy, Series, Settings
from questionbank.admin.school import OneRowAdmin

admin.site.register(Guidance)


@admin.register(Settings)
class SettingsAdmin(OneRowAdmin):
    def save_model(self, request: HttpRequest, obj: Settings, form: Any, change: bool) -> None:
        api.save_settings(obj)


@admin.register(Policy)
class PolicyAdmin(admin.ModelAdmin):
    form = PolicyForm
    list_display = ["name", "exam", "grade", "subject"]
    fieldsets = [
        (None, {"fields": ["name", "exam", "grade", "subject"], "description": "Whichever is blank stands for any."}),
        ("Rules", {"fields": ["mode", "formats", "strict_checks", "advisory_checks", "vi_required"]}),
        ("Or take the rules from a file", {"fields": ["file"]}),
    ]


@admin.register(Series)
class SeriesAdmin(admin.ModelAdmin):
    list_display = ["name", "owner"]

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_manytomany(db_field, request, widget=forms.CheckboxSelectMultiple, **kwargs)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        api.share_series(form.instance, form.cleaned_data["shared_with"])


@admin.register(Layout)
class LayoutAdmin(admin.ModelAdmin):
    list_display = ["name", "size", "columns", "answer_space", "watermark"]


@admin.register(Moderation)
class ModerationAdmin(admin.ModelAdmin):
    list_display = ["subject", "approved_by"]

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        api.pass_to_moderators()

    def approved_by(self, moderation: Moderation) -> str:
        return (
            ", ".join(map(str, moderation.moderators.filter(is_active=True))) or "Their authors: no moderator is left"
        )

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_manytomany(db_field, request, widget=forms.CheckboxSelectMultiple, **kwargs)


@admin.register(Access)
class AccessAdmin(admin.ModelAdmin):
    list_display = ["at", "user", "action", "paper"]
    list_display_links = None
    list_select_related = ["user", "paper"]
    search_fields = ["paper__title", "user__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Access | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Access | None = None) -> bool:
        return False
