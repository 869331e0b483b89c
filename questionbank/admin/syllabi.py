"""Syllabi in Django admin: chapters and topics inline, pasting, import, export, new editions and re-tagging."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.text import slugify

from questionbank import api
from questionbank.base.errors import UnusableInput
from questionbank.forms.fields import grade_field
from questionbank.models import Chapter, Exam, Syllabus, Topic, User
from questionbank.validation.tagging.syllabus_files import parse_chapter_list
from questionbank.web.downloads import download

LARGEST_FILE = 5 * 2**20


class SyllabusForm(forms.ModelForm):
    pasted = forms.CharField(
        label="Paste chapters",
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 4, "cols": 80}),
        help_text="One on each line; they are added when you save. Under a chapter, a line such as "
        "“- Tangents: tangent, point of contact” adds a topic with its keywords.",
    )

    class Meta:
        model = Syllabus
        fields = ["exam", "grade", "subject", "edition", "is_current", "flags_unmatched", "dropped_topics", "weight"]

    def clean_pasted(self) -> str:
        pasted: str = self.cleaned_data["pasted"]
        try:
            return pasted if parse_chapter_list(pasted) else ""
        except UnusableInput as error:
            raise forms.ValidationError(str(error)) from error


class ImportForm(forms.Form):
    file = forms.FileField(required=False, label="A list of chapters (text, CSV or XLSX), or syllabus-structure.json")
    pasted = forms.CharField(
        required=False, strip=False, label="Or paste the chapters", widget=forms.Textarea({"rows": 8, "dir": "auto"})
    )
    exam = forms.ModelChoiceField(Exam.objects.all(), required=False)
    grade = grade_field()
    subject = forms.CharField(required=False, max_length=200)

    def imported(self) -> list[Syllabus]:
        given, upload = self.cleaned_data, self.cleaned_data["file"]
        if upload and upload.size > LARGEST_FILE:
            raise UnusableInput(f"{upload.name} is too large to be a syllabus file.")
        name, data = (upload.name, upload.read()) if upload else ("the pasted text", given["pasted"].encode())
        if name.lower().endswith(".json") or data.lstrip().startswith(b"{"):
            return api.import_syllabi(name, data)
        if not (given["exam"] and given["subject"]):
            raise UnusableInput("Say which exam and subject these chapters are of.")
        return [api.import_chapter_list(given["exam"], given["subject"], given["grade"], name, data)]


class LabelledRows(forms.BaseInlineFormSet):
    """A table's boxes have no label of their own for a screen reader."""

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        for field in form.visible_fields():
            field.field.widget.attrs["aria-label"] = field.label

    def clean(self) -> None:
        super().clean()
        rows = [form.cleaned_data for form in self.forms if form.is_valid() and not form.cleaned_data.get("DELETE")]
        names = [row["name"].casefold() for row in rows if row.get("name")]
        if len(set(names)) < len(names):
            raise forms.ValidationError("Two rows have the same name. Give each a name of its own.")


class ChapterInline(admin.TabularInline):
    model = Chapter
    formset = LabelledRows
    fields = ["position", "name", "code", "unit", "unit_marks"]
    extra = 1
    show_change_link = True
    verbose_name_plural = "chapters (“Change” opens a chapter's topics and keywords)"


class TopicInline(admin.TabularInline):
    model = Topic
    formset = LabelledRows
    fields = ["position", "name", "keywords", "hints"]
    extra = 1
    formfield_overrides = {models.TextField: {"widget": forms.Textarea(attrs={"rows": 4, "cols": 40, "dir": "auto"})}}


@admin.register(Chapter)
class ChapterAdmin(admin.ModelAdmin):
    fields = ["syllabus", "name", "code", "other_names", "unit", "unit_marks", "description", "weight"]
    readonly_fields = ["syllabus"]
    list_display = ["name", "code", "syllabus"]
    list_select_related = ["syllabus__exam", "syllabus__subject"]
    search_fields = ["name", "topics__name", "topics__keywords"]
    ordering = ["syllabus", "position"]
    inlines = [TopicInline]
    actions = None  # a bulk delete would not tell the syllabus that it has changed
    formfield_overrides = {models.TextField: {"widget": forms.Textarea(attrs={"rows": 2, "cols": 60})}}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # chapters are added on their syllabus


@admin.register(Syllabus)
class SyllabusAdmin(admin.ModelAdmin):
    form = SyllabusForm
    inlines = [ChapterInline]
    list_display = ["subject", "grade", "exam", "edition", "is_current", "chapter_count"]
    list_filter = ["exam", "grade", "is_current"]
    list_select_related = ["exam", "subject"]
    search_fields = ["subject__name", "edition"]
    ordering = ["exam__name", "grade", "subject__name"]
    actions = ["retag", "copy", "export"]
    change_list_template = "admin/syllabus_list.html"
    formfield_overrides = {models.TextField: {"widget": forms.Textarea(attrs={"rows": 4, "cols": 80})}}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Syllabus]:
        return super().get_queryset(request).annotate(chapter_count=Count("chapters"))

    @admin.display(description="chapters")
    def chapter_count(self, syllabus: Any) -> int:
        return int(syllabus.chapter_count)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if form.cleaned_data["pasted"]:
            self.message_user(
                request, f"Chapters added: {api.paste_chapters(form.instance, form.cleaned_data['pasted'])}."
            )
        if form.instance.is_current:
            api.make_current(form.instance)

    @admin.action(description="Tag the questions of these subjects again", permissions=["change"])
    def retag(self, request: HttpRequest, syllabi: QuerySet[Syllabus]) -> None:
        actor = request.user if isinstance(request.user, User) else None
        for syllabus in syllabi:
            if syllabus.is_current:
                job = api.start_retagging(syllabus, actor)
                self.message_user(request, f"{job.title}. The home page shows how far it is.")
            else:
                self.message_user(request, f"{syllabus} is not the current edition.", messages.WARNING)

    @admin.action(description="Copy to a new edition", permissions=["add"])
    def copy(self, request: HttpRequest, syllabi: QuerySet[Syllabus]) -> HttpResponse | None:
        copies = [
            api.copy_syllabus(syllabus, f"Copy of {syllabus.edition}".removesuffix(" of ")) for syllabus in syllabi
        ]
        self.message_user(request, "Copied. Name the new edition, and tick “Is current” when it is ready.")
        return redirect("admin:questionbank_syllabus_change", copies[0].pk) if len(copies) == 1 else None

    @admin.action(description="Export as syllabus-structure.json", permissions=["view"])
    def export(self, request: HttpRequest, syllabi: QuerySet[Syllabus]) -> HttpResponse | None:
        try:
            data = api.export_syllabi(chosen := list(syllabi))
        except UnusableInput as error:
            self.message_user(request, str(error), messages.ERROR)
            return None
        return download(data, f"{slugify(chosen[0].exam.name)}-syllabus-structure.json", "application/json")

    def get_urls(self) -> list[URLPattern]:
        own = path("import/", self.admin_site.admin_view(self.import_view), name="questionbank_syllabus_import")
        view = self.admin_site.admin_view(self.template_view)
        return [own, path("template/", view, name="questionbank_syllabus_template"), *super().get_urls()]

    def template_view(self, request: HttpRequest) -> HttpResponse:
        return download(api.CHAPTER_TEMPLATE.encode("utf-8-sig"), "chapters-template.csv")

    def import_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        if form.is_valid():
            try:
                made = form.imported()
            except UnusableInput as error:
                form.add_error("file", str(error))
            else:
                self.message_user(request, f"Imported as the current editions: {', '.join(map(str, made))}.")
                return redirect("admin:questionbank_syllabus_changelist")
        context = {**self.admin_site.each_context(request), "title": "Import syllabi", "form": form, "opts": self.opts}
        return TemplateResponse(request, "admin/syllabus_import.html", context)
