"""Stores the order of every shuffled set, and turns stored blueprints into typed records."""

import hashlib
import json
from contextlib import suppress
from typing import Any

from django.db import migrations

from ._blueprints_of_0_1 import typed_blueprint
from ._sets_of_0_1 import shuffles_of


def amend_revisions(apps: Any, schema_editor: Any) -> None:
    revisions = apps.get_model("papers", "Revision").objects
    for pk in list(revisions.values_list("pk", flat=True)):
        data = revisions.get(pk=pk).data
        with suppress(LookupError, TypeError):  # a damaged one must not shut the rest; `parcha verify` names it
            amendments = {"blueprint": typed_blueprint(data["blueprint"]), "shuffles": shuffles_of(data)}
            sha256 = hashlib.sha256(json.dumps(amendments, sort_keys=True).encode()).hexdigest()
            revisions.filter(pk=pk).update(amendments=amendments, amendments_sha256=sha256)


def convert_saved_patterns(apps: Any, schema_editor: Any) -> None:
    patterns = apps.get_model("papers", "Blueprint").objects
    for pk, data in list(patterns.values_list("pk", "data")):
        patterns.filter(pk=pk).update(data=typed_blueprint(data))


def convert_jobs(apps: Any, schema_editor: Any) -> None:
    """A request for drafts holds the arguments of the build that fell short."""
    for job in apps.get_model("questionbank", "Job").objects.filter(kind__in=["build_paper", "draft_questions"]):
        build = job.arguments.get("build", job.arguments)
        if "data" in build:
            build["blueprint"] = typed_blueprint(build.pop("data"))
            job.save(update_fields=["arguments"])


class Migration(migrations.Migration):
    dependencies = [("papers", "0004_amendments"), ("questionbank", "0005_job_kinds")]

    operations = [
        migrations.RunPython(amend_revisions, migrations.RunPython.noop),
        migrations.RunPython(convert_saved_patterns, migrations.RunPython.noop),
        migrations.RunPython(convert_jobs, migrations.RunPython.noop),
    ]
