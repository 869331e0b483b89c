from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from questionbank.validation.tagging.outline import ChapterOutline
from questionbank.validation.tagging.syllabus_files import with_codes

from .catalogue import Renamable


class Syllabus(models.Model):
    exam = models.ForeignKey("Exam", on_delete=models.PROTECT, related_name="syllabi")
    grade = models.PositiveSmallIntegerField(
        "class",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(12)],
        help_text="Leave it blank for an exam without classes.",
    )
    subject = models.ForeignKey("Subject", on_delete=models.PROTECT, related_name="syllabi")
    edition = models.CharField(max_length=100, blank=True)
    is_current = models.BooleanField(default=True, help_text="New questions are tagged against the current edition.")
    flags_unmatched = models.BooleanField(
        "flag what does not fit",
        default=True,
        help_text="A question that fits no topic goes to review. Turn this off while the keywords are few.",
    )
    dropped_topics = models.TextField(
        blank=True,
        help_text="No longer examined: a question on one goes to review. One on each line, as “Ogives: ogive, "
        "cumulative frequency curve”.",
    )
    weight = models.FloatField(null=True, blank=True, help_text="The subject's share of the exam, from 0 to 1.")
    updated_at = models.DateTimeField(auto_now=True)  # its chapters and topics move it too; caches go by it

    class Meta:
        verbose_name_plural = "syllabi"

    def __str__(self) -> str:
        grade, edition = f" Class {self.grade}" if self.grade else "", f" ({self.edition})" if self.edition else ""
        return f"{self.exam}{grade} {self.subject}{edition}"


class _PartOfSyllabus(models.Model):
    position = models.PositiveIntegerField(default=0)
    name = models.CharField(max_length=200)

    class Meta:
        abstract = True
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        self.touch()

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        deleted = super().delete(*args, **kwargs)
        self.touch()
        return deleted

    def touch(self) -> None:
        raise NotImplementedError


class Chapter(_PartOfSyllabus, Renamable):
    syllabus = models.ForeignKey(Syllabus, on_delete=models.CASCADE, related_name="chapters")
    code = models.CharField(max_length=12, blank=True, help_text="Stands in a question's label, as REA.")
    other_names = models.TextField(blank=True, help_text="What teachers also call it, one on each line.")
    unit = models.CharField(max_length=200, blank=True)
    unit_marks = models.FloatField(
        null=True, blank=True, validators=[MinValueValidator(0)], help_text="The marks of the whole unit."
    )
    description = models.TextField(blank=True)
    weight = models.FloatField(null=True, blank=True, help_text="The chapter's share of the subject, from 0 to 1.")

    class Meta(_PartOfSyllabus.Meta):
        pass

    def save(self, *args: Any, **kwargs: Any) -> None:
        others = list(Chapter.objects.filter(syllabus=self.syllabus_id).exclude(pk=self.pk))
        if self.pk is None and not self.position:
            self.position = max((other.position for other in others), default=0) + 1
        if not self.code:
            self.code = with_codes([ChapterOutline(self.name)], [other.code for other in others])[0].code
        super().save(*args, **kwargs)

    def rivals(self) -> models.QuerySet[Any]:
        return Chapter.objects.filter(syllabus=self.syllabus_id)

    def renamed(self, former: str) -> None:
        syllabus = self.syllabus
        if syllabus.is_current:
            of_class = models.Q(grade=syllabus.grade) if syllabus.grade else models.Q()
            filed = syllabus.exam.questions.filter(of_class, subject=syllabus.subject_id, chapter=former)
            filed.update(chapter=self.name, revision=models.F("revision") + 1)

    def touch(self) -> None:
        Syllabus.objects.filter(pk=self.syllabus_id).update(updated_at=timezone.now())


class Topic(_PartOfSyllabus):
    chapter = models.ForeignKey(Chapter, on_delete=models.CASCADE, related_name="topics")
    keywords = models.TextField(blank=True, help_text="Words or phrases, between commas. One is enough for a match.")
    hints = models.TextField(blank=True, help_text="Words that other topics use too. They only tip the balance.")

    def touch(self) -> None:
        self.chapter.touch()


class ShippedSyllabus(models.Model):
    """What was installed, so that an upgrade can tell an admin's edits and removals from its own old copy."""

    key = models.CharField(max_length=500, unique=True)
    file = models.CharField(max_length=100)
    file_sha256 = models.CharField(max_length=64)
    outline_sha256 = models.CharField(max_length=64)
    syllabus = models.ForeignKey(Syllabus, null=True, on_delete=models.SET_NULL, related_name="+")

    def __str__(self) -> str:
        return self.key
