"""An installation of 100,000 questions, for the review and load benchmarks. 10,000 are flagged, and come from PDFs."""

import json
import statistics

from tests.benchmarks.bank import made_up
from tests.installation import Installation
from tests.papers_in_pdf import Sheet

SIZE, FLAGGED, PER_PDF = 100_000, 10_000, 1000
REVIEWERS, TEACHERS = [f"reviewer{n}" for n in range(20)], [f"teacher{n}" for n in range(5)]


def large_installation(folder):
    """Made once, in `folder`; a later run uses it again. This process is attached to it."""
    note = folder / "large.json"
    parcha = Installation(folder, **json.loads(note.read_bytes()) if note.exists() else {})
    parcha.attach()
    if not note.exists():
        _fill()
        parcha.add_users(**dict.fromkeys(REVIEWERS, "reviewer"), **dict.fromkeys(TEACHERS, "teacher"))
        note.write_text(json.dumps({"DATABASE_URL": parcha.env.get("DATABASE_URL", "")}), "utf-8")
    return parcha


def _fill():
    from django.db import connection

    from questionbank import api
    from questionbank.extraction import InputFile
    from questionbank.models import Finding

    drafts, scope = made_up(SIZE), api.make_scope("PPSC", "Beekeeping")
    api.store_drafts(drafts[FLAGGED:], scope)
    for start in range(0, FLAGGED, PER_PDF):
        sheet = Sheet()
        for number, draft in enumerate(drafts[start : start + PER_PDF], 1):
            sheet.mcq(number, draft.content.text[:78], draft.content.options.values(), "a")
        batch = api.import_now(api.Upload(InputFile(f"{start}.pdf", sheet.bytes())), scope, api.Progress())
        doubt = {"by": "reader", "code": "LOW_CONFIDENCE", "level": "warning", "message": "Please check this."}
        Finding.objects.bulk_create(Finding(question=question, **doubt) for question in batch.questions.all())
        batch.questions.filter(status="VALID").update(status="FLAGGED")
    connection.cursor().execute("ANALYZE")


def spread(milliseconds):
    cuts = statistics.quantiles(milliseconds, n=100, method="inclusive") if len(milliseconds) > 1 else milliseconds * 99
    return f"{len(milliseconds):5} times, median {cuts[49]:5.0f} ms, 95th percentile {cuts[94]:5.0f} ms"
