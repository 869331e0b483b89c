from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("papers", "0003_guidance")]

    operations = [
        migrations.AddField("revision", "amendments", models.JSONField(default=dict)),
        migrations.AddField("revision", "amendments_sha256", models.CharField(blank=True, max_length=64)),
    ]
