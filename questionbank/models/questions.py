from functools import cached_property

from django.conf import settings
from django.db import models

from questionbank.content import codes
from questionbank.content.draft import Content, Format, Level, Status
from questionbank.content.record import content_from_json

from .accounts import User
from .catalogue import Exam

USER = settings.AUTH_USER_MODEL
BLOCK_SIZE = 256
# The stretch of ids that a question is in. The size is in the SQL itself, or the index on it would not be used.
BLOCK = models.Func("id", template=f"(%(expressions)s / {BLOCK_SIZE})")


class Question(models.Model):
    """A stable identity. What it says is in its versions; `format` and `marks` copy the current one for filters."""

    exams = models.ManyToManyField(Exam, related_name="questions")
    subject = models.ForeignKey("Subject", on_delete=models.PROTECT, related_name="questions")
    grade = models.PositiveSmallIntegerField("class", null=True)
    year = models.PositiveSmallIntegerField(null=True)
    batch = models.ForeignKey("Batch", null=True, on_delete=models.PROTECT, related_name="questions")
    # Null only between the two inserts that create a question.
    version = models.ForeignKey("QuestionVersion", null=True, on_delete=models.PROTECT, related_name="+")
    revision = models.PositiveIntegerField(default=1)  # counts changes of any kind; forms carry it
    format = models.CharField(max_length=24)
    marks = models.FloatField(null=True)
    status = models.CharField(max_length=10)
    rejection_reason = models.CharField(max_length=40, blank=True)

    # Tags are names, not keys into a syllabus, so that they outlive its editions.
    chapter = models.CharField(max_length=200, blank=True)
    topic = models.CharField(max_length=200, blank=True)
    other_topics = models.JSONField(default=list)
    difficulty = models.CharField(max_length=6, blank=True)
    bloom_level = models.CharField(max_length=10, blank=True)
    labels = models.JSONField(default=list)
    estimated = models.JSONField(default=list)  # the names in `Tags` that a machine filled in
    as_of = models.DateField(null=True)  # when an answer that changes with time was last known to be right

    owner = models.ForeignKey(USER, null=True, on_delete=models.PROTECT, related_name="questions")
    is_private = models.BooleanField(default=False)
    private_until = models.DateField(null=True)  # its last private day; null for no end
    viewers = models.ManyToManyField(User, related_name="+")
    audited_version = models.ForeignKey("QuestionVersion", null=True, on_delete=models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(fields=["status", "id", "is_private"], name="question_status"),
            models.Index(fields=["subject", "grade", "chapter"], name="question_chapter"),
            models.Index("subject", "status", BLOCK, "id", "grade", "revision", "created_at", name="question_block"),
            models.Index(fields=["private_until"], condition=models.Q(is_private=True), name="question_private"),
            models.Index(
                fields=["audited_version", "version"],
                condition=models.Q(audited_version__isnull=False),
                name="question_audited",
            ),
        ]

    def __str__(self) -> str:
        return f"Question {self.pk}"

    @property
    def content(self) -> Content:
        assert self.version is not None
        return self.version.content

    @property
    def topics(self) -> list[str]:
        return [self.topic, *self.other_topics] if self.topic else []

    @property
    def format_label(self) -> str:
        return Format(self.format).label

    @property
    def is_audited(self) -> bool:
        return self.audited_version_id is not None and self.audited_version_id == self.version_id

    @property
    def status_tone(self) -> str:
        """The colour of its badge."""
        tones = {codes.NO_CORRECT_ANSWER: "flagged", codes.DUPLICATE_QUESTION: ""}
        return tones.get(self.rejection_reason, "rejected") if self.status == Status.REJECTED else self.status.lower()

    @property
    def status_label(self) -> str:
        if self.status == Status.REJECTED and self.rejection_reason == codes.NO_CORRECT_ANSWER:
            return "Needs an answer"
        if self.status == Status.REJECTED and self.rejection_reason == codes.DUPLICATE_QUESTION:
            return "Already in the bank"
        return {"VALID": "Ready", "FLAGGED": "Needs review", "REJECTED": "Rejected", "RETIRED": "Retired"}[self.status]


class QuestionVersion(models.Model):
    """Written once. A repair is a new version."""

    question = models.ForeignKey(Question, on_delete=models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField(default=1)
    data = models.JSONField()  # `content_to_json`
    sha256 = models.CharField(max_length=64)  # `content_hash`
    author = models.ForeignKey(USER, null=True, on_delete=models.PROTECT, related_name="+")
    reason = models.CharField(max_length=500, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "number"], name="version_number_unique")]

    def __str__(self) -> str:
        return f"Question {self.question_id}, version {self.number}"

    @cached_property
    def content(self) -> Content:
        return content_from_json(self.data)


class Occurrence(models.Model):
    """Where a question was found. Being unique by batch and position makes an import safe to rerun."""

    question = models.ForeignKey(Question, on_delete=models.CASCADE, related_name="occurrences")
    batch = models.ForeignKey("Batch", null=True, on_delete=models.PROTECT, related_name="occurrences")
    source = models.ForeignKey("Source", null=True, on_delete=models.PROTECT, related_name="occurrences")
    position = models.PositiveIntegerField(default=0)
    file = models.CharField(max_length=255, blank=True)
    year = models.PositiveSmallIntegerField(null=True)
    section = models.CharField(max_length=200, blank=True)
    module = models.CharField(max_length=200, blank=True)
    number = models.CharField(max_length=40, blank=True)
    alternative = models.PositiveSmallIntegerField(default=0)
    page = models.PositiveIntegerField(null=True)
    regions = models.JSONField(default=list)  # `region_to_json`
    key_regions = models.JSONField(default=list)
    place = models.CharField(max_length=255, blank=True)
    external_id = models.CharField(max_length=255, blank=True)
    raw_text = models.TextField(blank=True)
    confidence = models.FloatField(default=1)
    details = models.JSONField(default=dict)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["batch", "position"], name="occurrence_position_unique")]

    def __str__(self) -> str:
        return f"{self.file} {self.number}".strip()


class Link(models.Model):
    """`second` is the OR partner, alternative or translation of `first`, shares its passage, or differs from it."""

    class Kind(models.TextChoices):
        OR = "or", "OR partner"
        VISUALLY_IMPAIRED = "vi", "Alternative for visually impaired candidates"
        TRANSLATION = "translation", "Translation"
        PASSAGE = "passage", "Shares its passage"
        DIFFERENT = "different", "Checked: a different question"

    kind = models.CharField(max_length=12, choices=Kind)
    first = models.ForeignKey(Question, on_delete=models.CASCADE, related_name="links_out")
    second = models.ForeignKey(Question, on_delete=models.CASCADE, related_name="links_in")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "first", "second"], name="link_unique")]

    def __str__(self) -> str:
        return f"{self.first_id} {self.kind} {self.second_id}"


class Finding(models.Model):
    """An open error rejects its question and an open warning flags it. Validating again replaces only its own."""

    class By(models.TextChoices):
        VALIDATOR = "validator"
        READER = "reader"
        PERSON = "person"
        AUDIT = "audit"  # cannot be dismissed: only closing its defect removes it

    question = models.ForeignKey(Question, on_delete=models.CASCADE, related_name="findings")
    by = models.CharField(max_length=10, choices=By, default=By.VALIDATOR)
    code = models.CharField(max_length=40)
    level = models.CharField(max_length=7)
    message = models.TextField()
    field = models.CharField(max_length=20, blank=True)
    other = models.ForeignKey(Question, null=True, on_delete=models.CASCADE, related_name="+")
    similarity = models.FloatField(null=True)
    dismissed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["code", "dismissed", "question"], name="finding_code")]

    def __str__(self) -> str:
        return self.message

    @property
    def is_open(self) -> bool:
        return not self.dismissed and self.level != Level.INFO


class Event(models.Model):
    """One change to one question. One undo reverses all the events of a group."""

    question = models.ForeignKey(Question, on_delete=models.CASCADE, related_name="events")
    actor = models.ForeignKey(USER, null=True, on_delete=models.PROTECT, related_name="events")
    action = models.CharField(max_length=20)
    reason = models.CharField(max_length=500, blank=True)
    before = models.JSONField(null=True)  # null when the change created the question
    after = models.JSONField()
    group = models.UUIDField(db_index=True)
    undone = models.BooleanField(default=False)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.action} question {self.question_id}"
