from typing import Any

from django.db import migrations, models

from questionbank.validation.text.folding import flatten, stem, words


def index_labels(apps: Any, schema_editor: Any) -> None:
    texts = apps.get_model("questionbank", "SearchText").objects
    for pk, labels in list(texts.exclude(question__labels=[]).values_list("question", "question__labels")):
        text, new = texts.get(question=pk), [word[:60] for word in words(flatten(" ".join(labels)))]
        text.words = " ".join(dict.fromkeys([*text.words.split(), *new, *map(stem, new)]))
        text.save()


class Migration(migrations.Migration):
    dependencies = [("questionbank", "0008_safe_defaults")]

    operations = [
        migrations.AddField(
            model_name="exam",
            name="other_names",
            field=models.TextField(blank=True, help_text="Other spellings and former names, one on each line."),
        ),
        migrations.RunPython(index_labels, migrations.RunPython.noop),
    ]
