from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("papers", "0005_stored_sets_and_blueprints"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField("series", "name", models.CharField(max_length=200)),
        migrations.AddField(
            "series",
            "owner",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, blank=True, null=True, on_delete=models.PROTECT, related_name="series"
            ),
        ),
        migrations.AddField(
            "series",
            "shared_with",
            models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="shared_series"),
        ),
    ]
