from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("papers", "0007_owners_of_series_and_copies")]

    operations = [migrations.RenameModel("Item", "PinnedVersion")]
