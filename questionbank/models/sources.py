from django.conf import settings
from django.db import models

from questionbank.extraction import HintKind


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
    options = models.JSONField(default=dict)  # `ReadingOptions`
    state = models.CharField(max_length=10, choices=State, default=State.READING)
    job = models.ForeignKey("Job", null=True, on_delete=models.SET_NULL, related_name="batches")
    findings = models.JSONField(default=list)  # about pages or the file
    stray = models.JSONField(default=list)  # text that belongs to no question
    unsupported = models.JSONField(default=list)
    checks = models.JSONField(default=list)  # `check_to_json`
    key_sets = models.JSONField(default=list)  # the sets that its keys have a column for, if they have several
    hints_read = models.JSONField(default=list)  # the ids of the hints that its last reading had
    last_reread = models.JSONField(default=dict)  # what reading it again changed: "summary", "by" and "at"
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
    def is_being_read(self) -> bool:
        return bool(self.job and self.job.is_active)

    @property
    def waits_for_columns(self) -> bool:
        return self.state == self.State.READING and "ask_columns" in self.options and "columns" not in self.options


class Source(models.Model):
    """A file of a batch, with its inventory."""

    batch = models.ForeignKey(Batch, on_delete=models.CASCADE, related_name="sources")
    asset = models.ForeignKey(Asset, on_delete=models.PROTECT, related_name="sources")
    name = models.CharField(max_length=255)
    # `Region.role` refers to "questions" or "answers". An "earlier" key was succeeded; a "typed" one has no pages.
    role = models.CharField(max_length=10)
    inventory = models.JSONField(default=dict)
    page_sizes = models.JSONField(default=list)  # in points; empty for a file without pages
    page_texts = models.ForeignKey(Asset, null=True, on_delete=models.PROTECT, related_name="+")  # private
    raw_reply = models.ForeignKey(Asset, null=True, on_delete=models.PROTECT, related_name="+")  # private
    key_group = models.UUIDField(null=True)  # of a key that was added later: the events that gave its answers

    def __str__(self) -> str:
        return self.name

    @property
    def has_scanned_pages(self) -> bool:
        risks = self.inventory.get("provenance", {}).get("risks", ())
        return "page-sized image" in risks or "little text" in risks


class LayoutHint(models.Model):
    """What a person said of an upload's layout. Every later reading obeys it."""

    batch = models.ForeignKey(Batch, on_delete=models.CASCADE, related_name="hints")
    kind = models.CharField(max_length=20)  # a `HintKind`
    region = models.JSONField(null=True)  # `region_to_json`
    value = models.CharField(max_length=100, blank=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return {
            HintKind.QUESTION_START: "Questions start like this",
            HintKind.RUNNING_TEXT: "This is a header or footer",
            HintKind.ANSWERS_BEGIN: "The answers begin here",
            HintKind.MARKS: f"These are worth {self.value} mark{'' if self.value == '1' else 's'}",
            HintKind.LEAVE_OUT: "Leave this page out",
            HintKind.KEY_SET: f"This paper is set {self.value}",
        }[HintKind(self.kind)]

    @property
    def page(self) -> int | None:
        return self.region["page"] if self.region else None
