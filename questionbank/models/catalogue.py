from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower


class Renamable(models.Model):
    """Files, presets and approved papers hold a name and cannot change, so a former name still leads to its row."""

    name: Any
    other_names: Any

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        stored = type(self)._default_manager.filter(pk=self.pk).first()
        former = stored.name if stored else self.name
        is_renamed = former != self.name
        if is_renamed:
            names = dict.fromkeys([*self.other_names.splitlines(), former])
            self.other_names = "\n".join(name for name in names if name != self.name)
        super().save(*args, **kwargs)
        if is_renamed:
            self.renamed(former)

    def clean(self) -> None:
        """Or all that names the other would, from then on, mean this one."""
        if type(self)._default_manager.filter(pk=self.pk).filter(models.Q(name=self.name)).exists():
            return
        for other in self.rivals().exclude(pk=self.pk):
            if self.name.casefold() in (name.casefold() for name in other.names):
                raise ValidationError(
                    {"name": f"“{other.name}” already has that name, or has it among its other names."}
                )

    def rivals(self) -> models.QuerySet[Any]:
        """Those from which its name must tell it."""
        return type(self)._default_manager.all()

    def renamed(self, former: str) -> None:
        """For what must follow the new name."""

    @property
    def names(self) -> list[str]:
        return [self.name, *filter(None, map(str.strip, self.other_names.splitlines()))]


class Exam(Renamable):
    name = models.CharField(max_length=100)
    other_names = models.TextField(blank=True, help_text="Other spellings and former names, one on each line.")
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


class Subject(Renamable):
    name = models.CharField(max_length=200)
    code = models.CharField(max_length=12, blank=True, help_text="Opens a question's label, as MATH in MATH-10-…")
    other_names = models.TextField(blank=True, help_text="Other spellings, one on each line.")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(Lower("name"), name="subject_name_unique")]

    def __str__(self) -> str:
        return self.name
