"""What is derived from questions to find them again. `api.index_question` keeps it current."""

from django.db import models


class TermEntry(models.Model):
    """A question's terms, for the duplicate index of one exam.

    Rows are only ever added, under the exam's lock, so a process catches up by reading those after the last it saw.
    """

    exam = models.ForeignKey("Exam", on_delete=models.CASCADE, related_name="+", db_index=False)
    question = models.ForeignKey("Question", on_delete=models.CASCADE, related_name="+")
    terms = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["exam", "id"], name="term_entry_order")]

    def __str__(self) -> str:
        return f"Terms of question {self.question_id}"


class SearchText(models.Model):
    """A question's folded words. A migration adds each database's own full-text index over them."""

    question = models.OneToOneField("Question", primary_key=True, on_delete=models.CASCADE, related_name="+")
    words = models.TextField()

    def __str__(self) -> str:
        return f"Words of question {self.question_id}"
