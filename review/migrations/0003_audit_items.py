from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("review", "0002_audits")]

    operations = [migrations.RenameModel("Item", "AuditItem")]
