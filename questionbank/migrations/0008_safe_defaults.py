"""Turns backups on where they were never scheduled, and hides the uploads that were undone."""

from typing import Any

from django.db import migrations


def forwards(apps: Any, schema_editor: Any) -> None:
    apps.get_model("questionbank", "School").objects.filter(backup_every_hours=0).update(backup_every_hours=24)
    apps.get_model("questionbank", "Batch").objects.filter(state="undone").update(is_private=True)
    retired = apps.get_model("questionbank", "Question").objects.filter(batch__state="undone", status="RETIRED")
    retired.update(is_private=True)


class Migration(migrations.Migration):
    dependencies = [("questionbank", "0007_submissions_and_daily_backups")]
    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
