from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models


class User(AbstractUser):
    """An admin is Django's superuser, so that one tick opens Django admin."""

    is_teacher = models.BooleanField(
        "teacher", default=True, help_text="Builds papers, uploads, and reviews their own uploads."
    )
    is_reviewer = models.BooleanField("reviewer", default=False, help_text="Reviews every question.")

    def __str__(self) -> str:
        return self.get_full_name() or self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.is_staff = self.is_superuser
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        names = dict(User.objects.values_list("pk", "username"))
        is_new_name = names.pop(self.pk, None) != self.username
        if is_new_name and self.username.casefold() in (name.casefold() for name in names.values()):
            raise ValidationError({"username": "An account has that username already, in capitals or small letters."})

    @property
    def is_admin(self) -> bool:
        return self.is_superuser


class LoginFailure(models.Model):
    username = models.CharField(max_length=150, db_index=True)
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.username} at {self.at}"


class School(models.Model):
    """The installation's one row of settings."""

    name = models.CharField(max_length=200, blank=True)
    logo = models.ForeignKey("Asset", null=True, blank=True, on_delete=models.PROTECT, related_name="+")
    time_zone = models.CharField(max_length=64, default="UTC")
    recheck_after_days = models.PositiveIntegerField(
        default=180, help_text='A question whose answer changes with time ("Who is the current…") returns to review.'
    )
    backup_folder = models.CharField(
        max_length=500, blank=True, help_text="Scheduled backups are written here: best on another disk."
    )
    backup_every_hours = models.PositiveIntegerField(default=24, help_text="0 turns scheduled backups off.")
    backups_to_keep = models.PositiveIntegerField(default=7)
    last_backup_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "school settings"

    def __str__(self) -> str:
        return self.name or "School settings"
