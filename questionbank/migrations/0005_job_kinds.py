"""A job named its function by module path. Now it has a kind."""

from typing import Any

from django.db import migrations

KINDS = {
    "questionbank.api.importing.read_batch": "import",
    "questionbank.api.bulk.decide_many_job": "bulk_decision",
    "questionbank.api.syllabi.retag_questions": "retag",
    "papers.api.building.build_job": "build_paper",
    "papers.api.approval.approve_job": "approve_paper",
    "papers.api.drafting.draft_job": "draft_questions",
    "review.api.rounds.solve_by_model": "model_round",
    "review.api.releases.build_release": "release",
    "config.backup_schedule.make_backup": "backup",
    "config.views.administration.model_job": "download_model",
}


def paths_to_kinds(apps: Any, schema_editor: Any) -> None:
    for path, kind in KINDS.items():
        apps.get_model("questionbank", "Job").objects.filter(kind=path).update(kind=kind)


class Migration(migrations.Migration):
    dependencies = [("questionbank", "0004_indexes_for_a_large_bank")]

    operations = [
        migrations.RenameField("job", "handler", "kind"),
        migrations.RunPython(paths_to_kinds, migrations.RunPython.noop),
    ]
