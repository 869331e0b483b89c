"""Students and their work. Scores are never stored: they follow from the work and the key as it stands."""

from django.db import models
from django.utils import timezone

from papers.marking.rolls import MAX_NAME, MAX_ROLL

from .papers import USER, Paper

KEY_LENGTH = 4 * MAX_ROLL


class Group(models.Model):
    """A class or a batch. Only its teachers and admins see it, or its results."""

    name = models.CharField(max_length=200)
    teachers = models.ManyToManyField("questionbank.User", blank=True, related_name="student_groups")
    revision = models.PositiveIntegerField(default=1)  # its form carries it

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name


class Student(models.Model):
    group = models.ForeignKey(Group, on_delete=models.CASCADE, related_name="students")
    roll = models.CharField(max_length=MAX_ROLL)
    roll_key = models.CharField(max_length=KEY_LENGTH)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    added_at = models.DateTimeField(default=timezone.now)  # they were not absent from earlier papers

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "roll_key"], name="student_roll_unique")]

    def __str__(self) -> str:
        return f"{self.roll} {self.name}".strip()


class Sitting(models.Model):
    """One paper as one group sat it. Without a group it is its owner's, and every roll is accepted."""

    paper = models.ForeignKey(Paper, on_delete=models.CASCADE, related_name="sittings")
    group = models.ForeignKey(Group, null=True, on_delete=models.CASCADE, related_name="sittings")
    owner = models.ForeignKey(USER, null=True, on_delete=models.PROTECT, related_name="+")
    has_news = models.BooleanField(default=False)  # the bank has yet to learn from its latest change
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["paper", "group"], name="sitting_unique")]

    def __str__(self) -> str:
        return f"{self.paper}, {self.group}" if self.group else str(self.paper)


class Upload(models.Model):
    """Files that were added together, and can be taken back together."""

    sitting = models.ForeignKey(Sitting, on_delete=models.CASCADE, related_name="uploads")
    title = models.CharField(max_length=300)
    replaces = models.BooleanField(default=False)  # what it says wins over what was there
    failures = models.JSONField(default=list)  # a message for each file that could not be used
    notes = models.JSONField(default=list)
    by = models.ForeignKey(USER, null=True, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title


class WaitingFile(models.Model):
    """It is deleted once it has been read."""

    upload = models.ForeignKey(Upload, on_delete=models.CASCADE, related_name="waiting")
    name = models.CharField(max_length=255)
    asset = models.ForeignKey("questionbank.Asset", on_delete=models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return self.name


class Script(models.Model):
    """One scanned page, or one row of a spreadsheet. `answers` and `doubts` stay as they were read."""

    class Hold(models.TextChoices):
        """Why it does not count."""

        UNREADABLE = "unreadable", "No answer sheet could be read in this picture"
        OTHER_PAPER = "other_paper", "This is the answer sheet of another paper"
        NO_ROLL = "no_roll", "The roll number is missing or unclear"
        UNKNOWN_ROLL = "unknown_roll", "Nobody in the group has this roll number"
        NO_SET = "no_set", "The set is missing or unclear"
        EMPTY = "empty", "Nothing is marked on this sheet"
        REPEATED = "repeated_roll", "This roll number already has other answers"
        LEFT_OUT = "left_out", "Left out"

    sitting = models.ForeignKey(Sitting, on_delete=models.CASCADE, related_name="scripts")
    upload = models.ForeignKey(Upload, on_delete=models.CASCADE, related_name="scripts")
    place = models.CharField(max_length=400)  # "scans.pdf, page 7"
    fingerprint = models.CharField(max_length=64)  # of its file and its place in it
    picture = models.ForeignKey("questionbank.Asset", null=True, on_delete=models.PROTECT, related_name="+")
    page = models.PositiveSmallIntegerField(default=0)  # of the bubble sheet; 0 if it is not one that was read
    roll = models.CharField(max_length=MAX_ROLL, blank=True)
    roll_key = models.CharField(max_length=KEY_LENGTH, blank=True)
    is_roll_from_bubbles = models.BooleanField(default=False)  # so it may be only the last digits of one
    name = models.CharField(max_length=MAX_NAME, blank=True)
    set_name = models.CharField(max_length=1, blank=True)
    answers = models.JSONField(default=dict)
    doubts = models.JSONField(default=dict)
    cleared = models.JSONField(default=dict)  # a person's answer to each doubt
    is_absent = models.BooleanField(default=False)
    may_be_empty = models.BooleanField(default=False)
    replaces = models.BooleanField(default=False)
    hold = models.CharField(max_length=14, choices=Hold, blank=True)
    counted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sitting", "fingerprint"], name="script_unique")]
        indexes = [models.Index(fields=["sitting", "roll_key"], name="script_roll")]

    def __str__(self) -> str:
        return self.place


class Decision(models.Model):
    """How a doubt was cleared, with what an undo needs."""

    script = models.ForeignKey(Script, on_delete=models.CASCADE, related_name="decisions")
    label = models.CharField(max_length=40, blank=True)  # blank for a doubt about the whole script
    text = models.CharField(max_length=300)
    before = models.JSONField(default=list)  # the changed fields of each script that it touched
    by = models.ForeignKey(USER, null=True, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class TypedMark(models.Model):
    """One cell of the grid. It wins over whatever came in before it."""

    SET = "set"  # the label of the student's set

    sitting = models.ForeignKey(Sitting, on_delete=models.CASCADE, related_name="typed_marks")
    roll = models.CharField(max_length=MAX_ROLL)
    roll_key = models.CharField(max_length=KEY_LENGTH)
    label = models.CharField(max_length=40)
    answer = models.JSONField(null=True)
    by = models.ForeignKey(USER, null=True, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sitting", "roll_key", "label"], name="typed_mark_unique")]

    def __str__(self) -> str:
        return f"Roll {self.roll}, {self.label}"


class KeyChange(models.Model):
    """Written once. A question's latest one holds for every group that sat the paper."""

    paper = models.ForeignKey(Paper, on_delete=models.CASCADE, related_name="key_changes")
    question = models.ForeignKey("questionbank.Question", on_delete=models.PROTECT, related_name="+")
    accepted = models.CharField(max_length=26, blank=True)  # the bank's letters
    is_dropped = models.BooleanField(default=False)
    text = models.CharField(max_length=300)
    by = models.ForeignKey(USER, null=True, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class SuspectKey(models.Model):
    """This paper has sent the question to review in favour of these options, and does not do so again."""

    paper = models.ForeignKey(Paper, on_delete=models.CASCADE, related_name="+")
    question = models.ForeignKey("questionbank.Question", on_delete=models.CASCADE, related_name="+")
    letters = models.CharField(max_length=26, blank=True)  # the bank's; blank for a dropped question

    class Meta:
        constraints = [models.UniqueConstraint(fields=["paper", "question", "letters"], name="suspect_key_unique")]

    def __str__(self) -> str:
        return f"Question {self.question_id}: {self.letters}"


class Measurement(models.Model):
    """How one sitting did on one version of a question."""

    sitting = models.ForeignKey(Sitting, on_delete=models.CASCADE, related_name="measurements")
    version = models.ForeignKey("questionbank.QuestionVersion", on_delete=models.CASCADE, related_name="+")
    tagged = models.CharField(max_length=6, blank=True)  # its difficulty when the paper took it
    students = models.PositiveIntegerField()
    facility = models.FloatField()

    def __str__(self) -> str:
        return f"Version {self.version_id} in sitting {self.sitting_id}"
