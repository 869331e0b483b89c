from django.conf import settings
from django.db import models

QUESTION = "questionbank.Question"


class Claim(models.Model):
    """A question is in front of this reviewer, and is handed to no other until the claim lapses."""

    question = models.OneToOneField(QUESTION, primary_key=True, on_delete=models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"Question {self.question_id} until {self.until}"


class Deferral(models.Model):
    """A skipped question. It comes last for this reviewer, with what they had typed."""

    question = models.ForeignKey(QUESTION, on_delete=models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    typed = models.TextField(blank=True)  # the form, URL-encoded
    at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "question"], name="deferral_unique")]

    def __str__(self) -> str:
        return f"Question {self.question_id} skipped"


class SpotCheck(models.Model):
    """One question of a random sample of a batch's valid ones. It is judged once it has a decision that stands."""

    batch = models.ForeignKey("questionbank.Batch", on_delete=models.CASCADE, related_name="+")
    question = models.OneToOneField(QUESTION, on_delete=models.CASCADE, related_name="+")
    decision = models.ForeignKey("questionbank.Event", null=True, on_delete=models.PROTECT, related_name="+")
    was_wrong = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Spot check of question {self.question_id}"
