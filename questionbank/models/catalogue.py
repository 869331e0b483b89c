from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower


class Exam(models.Model):
    name = models.CharField(max_length=100)
    option_count = models.PositiveSmallIntegerField(
        default=4,
        validators=[MinValueValidator(2), MaxValueValidator(8)],
        help_text="A multiple-choice question with fewer options is rejected.",
    )
    negative_marks = models.FloatField(
        default=0, validators=[MinValueValidator(0)], help_text="Marks taken off for a wrong answer."
    )

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(Lower("name"), name="exam_name_unique")]

    def __str__(self) -> str:
        return self.name

    @property
    def has_classes(self) -> bool:
        return self.syllabi.exclude(grade=None).exists()


class Subject(models.Model):
    name = models.CharField(max_length=200)
    code = models.CharField(max_length=12, blank=True, help_text="Opens a question's label, as MATH in MATH-10-…")
    other_names = models.TextField(blank=True, help_text="Other spellings, one on each line.")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(Lower("name"), name="subject_name_unique")]

    def __str__(self) -> str:
        return self.name
