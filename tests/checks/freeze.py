"""Keeps an installation of this commit, for later ones to open. Run it at each release, and commit the file.

    python -m tests.checks.freeze

It writes tests/config/installations/VERSION.zip: a SQLite data folder, its backup, and what they hold.
"""

import json
import sys
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path

from tests.installation import Installation
from tests.papers_in_pdf import maths_paper

FOLDER = Path(__file__).parents[1] / "config" / "installations"


def do_some_work(folder):
    from django.db import connection

    from papers import api as papers
    from papers.blueprints.writing import write_blueprint
    from questionbank import api as bank
    from questionbank.extraction import InputFile
    from questionbank.models import User
    from review import api as review
    from tests import audits
    from tests.papers.support import blueprint, drafts

    head, scope = User.objects.get(username="head"), bank.make_scope("CBSE", "Mathematics", 10)
    batch = bank.import_now(bank.Upload(InputFile("paper.pdf", maths_paper().bytes())), scope, bank.Progress(), head)
    bank.set_answer(head, batch.questions.get(status="REJECTED").pk, seen=None, key="A")
    bank.store_drafts(drafts(each=1), scope)
    approved, draft = (papers.build_paper(write_blueprint(blueprint()), owner=head, seed=n) for n in (1, 2))
    papers.approve(approved, head)
    audit = audits.finished(head, head)
    review.write_release(audit.batch, folder / "release")
    connection.cursor().execute("VACUUM")
    connection.close()
    return {"approved": str(approved.pk), "draft": str(draft.pk), "audit": audit.batch_id}


def main():
    path = FOLDER / f"{version('parcha')}.zip"
    if path.exists():
        sys.exit(f"{path.name} exists. A released installation is never made again.")
    with tempfile.TemporaryDirectory() as name:
        parcha = Installation(name, DATABASE_URL="")
        parcha.add_users(head="teacher reviewer admin")
        parcha.attach()
        held = do_some_work(parcha.folder)
        held |= {"questions": parcha.questions(), "paper": parcha.json("paper", "show", held["approved"])}
        parcha.run("backup", "backup.zip")
        kept = [parcha.folder / "backup.zip", parcha.home / "parcha.sqlite3"]
        kept += [*parcha.home.glob("files/*/*"), *parcha.folder.glob("release/**/*.*")]
        with zipfile.ZipFile(path, "w", zipfile.ZIP_LZMA) as archive:
            archive.writestr("held.json", json.dumps(held))
            for file in kept:
                archive.write(file, file.relative_to(parcha.folder))
    print(f"Wrote {path.name}, {path.stat().st_size // 1024} KB.")


if __name__ == "__main__":
    main()
