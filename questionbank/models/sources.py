from django.conf import settings
from django.db import models


class Asset(models.Model):
    """A stored file: a picture, an upload or a finished paper. It is kept once, under its SHA-256."""

    sha256 = models.CharField(max_length=64, primary_key=True)
    media_type = models.CharField(max_length=100)
    size = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return self.sha256


class Batch(models.Model):
    """One import, and what was promised about it."""

    class State(models.TextChoices):
        READING = "reading"
        DONE = "done"
        UNDONE = "undone"

    title = models.CharField(max_length=255)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.PROTECT, related_name="batches")
    exam = models.ForeignKey("Exam", on_delete=models.PROTECT, related_name="batches")
    subject = models.CharField(max_length=200)  # as the uploader gave it: it may be "Mixed"
    grade = models.PositiveSmallIntegerField("class", null=True)
    year = models.PositiveSmallIntegerField(null=True)
    expected_count = models.PositiveIntegerField(null=True)
    is_private = models.BooleanField(default=False)
    options = models.JSONField(default=dict)  # how to read it: cloud consent, withheld pages, column mapping
    state = models.CharField(max_length=10, choices=State, default=State.READING)
    job = models.ForeignKey("Job", null=True, on_delete=models.SET_NULL, related_name="batches")
    findings = models.JSONField(default=list)  # about pages or the file
    stray = models.JSONField(default=list)  # text that belongs to no question
    unsupported = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        return self.title

    @property
    def label(self) -> str:
        """Tells apart uploads whose files have the same name."""
        return f"{self.title} ({f'{self.year}, ' if self.year else ''}upload {self.pk})"

    @property
    def waits_for_columns(self) -> bool:
        return self.state == self.State.READING and "ask_columns" in self.options and "columns" not in self.options


class Source(models.Model):
    """A file of a batch, with its inventory."""

    batch = models.ForeignKey(Batch, on_delete=models.CASCADE, related_name="sources")
    asset = models.ForeignKey(Asset, on_delete=models.PROTECT, related_name="sources")
    name = models.CharField(max_length=255)
    role = models.CharField(max_length=10)  # "questions" or "answers": what `Region.role` refers to
    inventory = models.JSONField(default=dict)
    page_sizes = models.JSONField(default=list)  # in points; empty for a file without pages
    page_texts = models.ForeignKey(Asset, null=True, on_delete=models.PROTECT, related_name="+")  # private
    raw_reply = models.ForeignKey(Asset, null=True, on_delete=models.PROTECT, related_name="+")  # private

    def __str__(self) -> str:
        return self.name
