"""Uploading a file of questions, and adding its answers later."""

import re
from typing import Any, cast
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from questionbank import api
from questionbank.base.errors import UnusableInput
from questionbank.content.script import language_of_subject
from questionbank.extraction import InputFile
from questionbank.models import Exam, User

from .fields import grade_field, subject_names, suggest, suggesting_field, year_field


class InputFileField(forms.FileField):
    """Cleans to an `InputFile` that has passed the quick checks."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_empty_file=True, **options)

    def clean(self, data: Any, initial: Any = None) -> InputFile | None:
        upload: UploadedFile | None = super().clean(data, initial)
        if not upload:
            return None
        try:
            api.check_upload_size(upload.name or "", upload.size or 0)
            file = InputFile(upload.name or "upload", upload.read())
            api.check_file(file)
        except UnusableInput as error:
            raise forms.ValidationError(str(error)) from error
        return file


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True

    def __init__(self) -> None:
        limits = {"data-most-files": settings.DATA_UPLOAD_MAX_NUMBER_FILES, "data-most-bytes": api.MAX_UPLOAD_BYTES}
        super().__init__(limits | {"data-most-in-all": api.MAX_BYTES_AT_ONCE})


class SeveralFilesField(forms.Field):
    """Cleans to the files, and those inside any ZIP of files. Several photos become one."""

    widget = SeveralFiles
    keep_order = False  # of photos: the page has shown them in the order in which they come

    def clean(self, value: Any) -> list[InputFile]:
        try:
            for upload in value or ():
                api.check_upload_size(upload.name, upload.size)
            files = (InputFile(upload.name, upload.read()) for upload in value or ())
            return api.unpack(files, keep_order=self.keep_order)
        except UnusableInput as error:
            raise forms.ValidationError(str(error)) from error


class UploadForm(forms.Form):
    file = SeveralFilesField(
        label="Questions",
        required=False,
        help_text="PDFs, scans or photos; Word, Excel or CSV; Moodle XML, GIFT, Aiken, QTI or JSON; or a ZIP of them.",
    )
    in_order = forms.BooleanField(required=False, widget=forms.HiddenInput)
    pasted = forms.CharField(
        label="Questions as text", required=False, widget=forms.Textarea({"rows": 8, "dir": "auto"})
    )
    answers = InputFileField(label="Answers, if they are in a file of their own", required=False)
    exam = forms.ModelChoiceField(Exam.objects.all(), empty_label=None)
    grade = grade_field()
    subject = suggesting_field("Subject", help_text="Choose “Mixed” for several.")
    year = year_field()
    new_exam = forms.CharField(required=False, max_length=100, label="Add an exam that is not listed, and use it")
    expected_count = forms.IntegerField(
        required=False, min_value=1, max_value=10**6, label="How many questions it has", help_text="Parcha checks this."
    )
    shared = forms.BooleanField(
        required=False,
        label="Share with the school",
        help_text="Otherwise they are for your own papers, and colleagues cannot see them. You can share them later.",
    )
    use_cloud = forms.BooleanField(
        required=False, label="Send this file to LlamaParse, an outside service, to be read there"
    )
    use_vision = forms.BooleanField(required=False)
    english_only = forms.BooleanField(
        required=False,
        label="Keep only the English of a paper in two languages",
        help_text="Hindi or Urdu that is read from a picture must be checked, question by question.",
    )
    withheld_pages = forms.CharField(
        required=False, max_length=200, label="Pages not to send", help_text="As in 1, 7-9."
    )
    language = forms.ChoiceField(
        required=False,
        label="Language, if it is a scan",
        choices=[("", "As its subject, or English"), ("hi", "Hindi"), ("ur", "Urdu")],
    )

    def __init__(self, *args: Any, user: User, **options: Any) -> None:
        super().__init__(*args, **options)
        cast(SeveralFilesField, self.fields["file"]).keep_order = self.data.get("in_order") == "on"
        suggest(self.fields["subject"], [*subject_names(), api.MIXED])
        if not user.is_admin:
            del self.fields["new_exam"]
        self.model_address = api.connections().model_url
        host = urlsplit(self.model_address).hostname
        self.fields[
            "use_vision"
        ].label = f"Send its scanned pages to the language model at {host}, to be read there too"
        if not self.model_address:
            del self.fields["use_vision"]
        if not api.cloud_key():
            del self.fields["use_cloud"], self.fields["language"]
            if not self.model_address:
                del self.fields["withheld_pages"]

    def clean_withheld_pages(self) -> list[int]:
        pages: list[int] = []
        for item in filter(str.strip, self.cleaned_data["withheld_pages"].split(",")):
            found = re.fullmatch(r"\s*(\d{1,4})\s*(?:[-–]\s*(\d{1,4})\s*)?", item)
            if not found or int(found[2] or found[1]) < int(found[1]):
                raise forms.ValidationError(f"“{item.strip()}” is not a page or a range of pages.")
            pages += range(int(found[1]), int(found[2] or found[1]) + 1)
        return pages

    def scope(self) -> api.Scope:
        data = self.cleaned_data
        exam = api.add_exam(data["new_exam"]) if data.get("new_exam") else data["exam"]
        return api.make_scope(exam, data["subject"], data["grade"], data["year"])

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("pasted") and "file" in data:
            data["file"].append(
                InputFile(f"Pasted on {timezone.localtime():%d %b %Y at %H.%M}", data["pasted"].encode())
            )
        has_classes = data.get("exam") and not data.get("new_exam") and data["exam"].has_classes
        if has_classes and "grade" in data and not data["grade"]:
            self.add_error("grade", "Choose the class. Papers take only the questions of their own class.")
        if data.get("file") == []:
            self.add_error("file", "Choose a file, or paste the questions.")
        elif len(data.get("file", ())) > 1 and (data.get("answers") or data.get("expected_count")):
            raise forms.ValidationError("Answers, and a count of questions, go with one file of questions at a time.")

    def uploads(self) -> list[api.Upload]:
        data = self.cleaned_data
        options: api.ReadingOptions = {}
        if data.get("use_cloud"):
            language = data["language"] or language_of_subject(data["subject"])
            options = {"use_cloud": True, "withheld_pages": data["withheld_pages"], "language": language}
        if data.get("use_vision"):
            options |= {"vision_address": self.model_address, "withheld_pages": data["withheld_pages"]}
        if data["english_only"]:
            options["english_only"] = True
        return [
            api.Upload(
                questions=file,
                answers=data["answers"],
                expected_count=data["expected_count"],
                shared=data["shared"],
                options=options.copy(),
            )
            for file in data["file"]
        ]


class KeyForm(forms.Form):
    typed = forms.CharField(
        required=False,
        max_length=200_000,
        label="Type or paste the key",
        widget=forms.Textarea({"rows": 3, "placeholder": "1 B, 2 C, 3 A"}),
    )
    file = InputFileField(required=False, label="Or choose a PDF or sheet of answers")

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["typed"]) == bool(self.cleaned_data["file"]):
            raise forms.ValidationError("Either type the key or choose a file.")
