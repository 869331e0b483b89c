from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("questionbank", "0006_hints_and_checks")]

    operations = [
        migrations.CreateModel(
            "Submission",
            [
                ("page", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("sent", models.CharField(max_length=64)),
                ("reply", models.BinaryField(null=True)),
                ("at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AlterField(
            "school",
            "backup_every_hours",
            models.PositiveIntegerField(default=24, help_text="0 turns scheduled backups off."),
        ),
    ]
