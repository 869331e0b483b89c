from django.db import models


class Syllabus(models.Model):
    exam = models.ForeignKey("Exam", on_delete=models.PROTECT, related_name="syllabi")
    grade = models.PositiveSmallIntegerField("class", null=True, blank=True)
    subject = models.ForeignKey("Subject", on_delete=models.PROTECT, related_name="syllabi")
    edition = models.CharField(max_length=100, blank=True)
    is_current = models.BooleanField(default=True, help_text="New questions are tagged against the current edition.")
    dropped_topics = models.TextField(blank=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name_plural = "syllabi"

    def __str__(self) -> str:
        return f"{self.exam} {self.subject}"


class Chapter(models.Model):
    syllabus = models.ForeignKey(Syllabus, on_delete=models.CASCADE, related_name="chapters")
    position = models.PositiveIntegerField(default=0)
    name = models.CharField(max_length=200)
    code = models.CharField(max_length=12, blank=True)
    other_names = models.TextField(blank=True)
    unit = models.CharField(max_length=200, blank=True)
    unit_marks = models.FloatField(null=True, blank=True)

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.name


class Topic(models.Model):
    chapter = models.ForeignKey(Chapter, on_delete=models.CASCADE, related_name="topics")
    position = models.PositiveIntegerField(default=0)
    name = models.CharField(max_length=200)
    keywords = models.TextField(blank=True)

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.name
