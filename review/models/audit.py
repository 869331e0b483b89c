from django.conf import settings
from django.db import models

from questionbank.models import User
from review.auditing.contract import Contract
from review.auditing.defects import TYPES, DefectType

USER, VERSION, ASSET = settings.AUTH_USER_MODEL, "questionbank.QuestionVersion", "questionbank.Asset"


class Audit(models.Model):
    batch = models.OneToOneField("questionbank.Batch", on_delete=models.PROTECT, related_name="+")
    terms = models.JSONField()  # the contract; only its count can be amended
    amendments = models.JSONField(default=list)  # each as the sentence that the report prints
    sources = models.JSONField(default=list)  # each one's inventory when the contract was fixed
    boundaries = models.JSONField(default=list)  # extraction's doubts at that time
    started_by = models.ForeignKey(USER, null=True, on_delete=models.PROTECT, related_name="+")
    started_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Audit of {self.batch}"

    @property
    def contract(self) -> Contract:
        return Contract(**self.terms)


class AuditItem(models.Model):
    """A question of an audit. `version` is the one that its exhibits and `blind_sha256` were worked out from."""

    audit = models.ForeignKey(Audit, on_delete=models.CASCADE, related_name="items")
    question = models.ForeignKey("questionbank.Question", on_delete=models.PROTECT, related_name="+")
    label = models.CharField(max_length=500)
    position = models.PositiveIntegerField(null=True)  # null once the question has left the batch
    version = models.ForeignKey(VERSION, on_delete=models.PROTECT, related_name="+")
    blind_sha256 = models.CharField(max_length=64)
    informed = models.ManyToManyField(User, related_name="+")  # who the audit has shown its key or explanation

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["audit", "question"], name="audit_item_unique")]

    def __str__(self) -> str:
        return self.label


class Exhibit(models.Model):
    item = models.ForeignKey(AuditItem, on_delete=models.CASCADE, related_name="exhibits")
    sha256 = models.CharField(max_length=64)
    kind = models.CharField(max_length=6)
    is_current = models.BooleanField(default=True)  # false once a repair has replaced it
    is_redrawn = models.BooleanField(default=False)
    asset = models.ForeignKey(ASSET, null=True, on_delete=models.PROTECT, related_name="+")  # what readers look at
    width = models.PositiveIntegerField(null=True)
    height = models.PositiveIntegerField(null=True)
    agreement = models.BooleanField(null=True)  # null until it has two readings
    locked = models.JSONField(null=True)  # the reading that stands
    adjudication = models.TextField(blank=True)
    adjudicator = models.ForeignKey(USER, null=True, on_delete=models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["item", "sha256"], name="exhibit_unique")]

    def __str__(self) -> str:
        return f"The {self.kind} of question {self.item}"

    @property
    def needs_adjudicator(self) -> bool:
        return self.agreement is not None and self.locked is None


class Reading(models.Model):
    exhibit = models.ForeignKey(Exhibit, on_delete=models.CASCADE, related_name="readings")
    reader = models.ForeignKey(USER, on_delete=models.PROTECT, related_name="+")
    values = models.JSONField()  # axes, scale, legend, values, source_match
    doubts = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Reading of exhibit {self.exhibit_id}"


class Round(models.Model):
    """One solver's blind answers to the questions that needed one when it began."""

    class State(models.TextChoices):
        OPEN = "open"
        LOCKED = "locked"
        ABANDONED = "abandoned"
        FAILED = "failed"  # a model gave no usable answer

    audit = models.ForeignKey(Audit, on_delete=models.CASCADE, related_name="rounds")
    person = models.ForeignKey(USER, null=True, on_delete=models.PROTECT, related_name="+")
    model = models.CharField(max_length=200, blank=True)
    job = models.ForeignKey("questionbank.Job", null=True, on_delete=models.SET_NULL, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    sha256 = models.CharField(max_length=64, blank=True)
    started_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["person"], condition=models.Q(state="open"), name="one_round")]

    def __str__(self) -> str:
        return f"Round by {self.solver}"

    @property
    def solver(self) -> str:
        return str(self.person) if self.person else f"the model {self.model}".strip()


class Answer(models.Model):
    UNUSABLE = "no usable answer"  # a model's. It counts as none

    round = models.ForeignKey(Round, on_delete=models.CASCADE, related_name="answers")
    item = models.ForeignKey(AuditItem, on_delete=models.CASCADE, related_name="answers")
    version = models.ForeignKey(VERSION, on_delete=models.PROTECT, related_name="+")
    blind_sha256 = models.CharField(max_length=64)
    text = models.TextField(blank=True)  # blank until it is given
    reasoning = models.TextField(blank=True)
    was_informed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Answer to {self.item_id} in round {self.round_id}"


class Result(models.Model):
    """What the audit found of one version of a question. It is void once the question has another."""

    class KeyStatus(models.TextChoices):
        CONFIRMED = "confirmed", "The key is right"
        WRONG = "wrong", "The key is wrong"
        MISSING = "missing", "There is no key"
        CORRECTED = "corrected", "The key was corrected"

    class Validity(models.TextChoices):
        VALID = "valid", "It has one right answer"
        AMBIGUOUS = "ambiguous", "It has more than one"
        UNANSWERABLE = "unanswerable", "It cannot be answered"

    class Explanation(models.TextChoices):
        UNCHECKED = "unchecked", "Not checked yet"
        VERIFIED = "verified", "It is right"
        WRONG = "wrong", "It is wrong"
        NONE = "none", "There is none"
        REWRITTEN = "rewritten", "It was rewritten"

    item = models.ForeignKey(AuditItem, on_delete=models.CASCADE, related_name="results")
    version = models.ForeignKey(VERSION, on_delete=models.PROTECT, related_name="+")
    answers = models.JSONField(default=list)  # both, each with its reasoning, its solver and its round's hash
    agreement = models.BooleanField(null=True)  # null without blind rounds
    supplied_key = models.TextField(blank=True)
    final_answer = models.TextField(blank=True)
    key_status = models.CharField(max_length=10, choices=KeyStatus)
    validity = models.CharField(max_length=12, choices=Validity, default=Validity.VALID)
    explanation = models.CharField(max_length=10, choices=Explanation)
    proof = models.TextField()
    exhibit_values = models.TextField(blank=True)
    repair_note = models.TextField(blank=True)
    settled_by = models.ForeignKey(USER, null=True, on_delete=models.PROTECT, related_name="+")  # null: by agreement
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Result for {self.item_id}"


class Defect(models.Model):
    class State(models.TextChoices):
        OPEN = "open", "Open"
        MENDED = "mended", "Mended"
        BLOCKED = "blocked", "Question blocked"
        NOTED = "noted", "Noted"
        WITHDRAWN = "withdrawn", "Withdrawn"

    item = models.ForeignKey(AuditItem, on_delete=models.CASCADE, related_name="defects")
    type = models.CharField(max_length=30)
    evidence = models.TextField()
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    found_in = models.ForeignKey(VERSION, on_delete=models.PROTECT, related_name="+")
    found_by = models.ForeignKey(USER, on_delete=models.PROTECT, related_name="+")
    note = models.TextField(blank=True)  # of its repair, or of why it was blocked or withdrawn
    outputs = models.JSONField(default=list)  # the files of a release that its repair changes
    mended_in = models.ForeignKey(VERSION, null=True, on_delete=models.PROTECT, related_name="+")
    closed_by = models.ForeignKey(USER, null=True, on_delete=models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.type} in question {self.item}"

    @property
    def kind(self) -> DefectType:
        return TYPES[self.type]


class Release(models.Model):
    """Written once, after its files. The newest that passed its check is the current one."""

    audit = models.ForeignKey(Audit, on_delete=models.CASCADE, related_name="releases")
    asset = models.ForeignKey(ASSET, on_delete=models.PROTECT, related_name="+")  # a ZIP
    content_sha256 = models.CharField(max_length=64)
    state_sha256 = models.CharField(max_length=64)  # of what it was built from, to tell when it is out of date
    outcome = models.JSONField()  # the structural check
    built_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Release {self.content_sha256[:12]}"


class SignOff(models.Model):
    audit = models.ForeignKey(Audit, on_delete=models.CASCADE, related_name="sign_offs")
    kind = models.CharField(max_length=12)
    person = models.ForeignKey(USER, on_delete=models.PROTECT, related_name="+")
    content_sha256 = models.CharField(max_length=64)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["audit", "kind", "content_sha256", "person"], name="sign_off_once")
        ]

    def __str__(self) -> str:
        return f"{self.kind} by {self.person}"
