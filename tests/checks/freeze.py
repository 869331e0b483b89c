"""Keeps an installation of this commit, for later ones to open. Run it at each release, and commit the file.

    python -m tests.checks.freeze

It writes tests/config/installations/VERSION.zip: a SQLite data folder, its backup, and what they hold.
"""

import json
import random
import sys
import tempfile
import zipfile
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from tests.installation import Installation
from tests.papers_in_pdf import maths_paper

FOLDER = Path(__file__).parents[1] / "config" / "installations"


def mixed_blueprint():
    """With most of the fields that a blueprint can have."""
    from papers.blueprints.model import Section, Slot
    from tests.papers.support import LONG, MCQ, SHORT, Format, blueprint

    objective = (Slot(MCQ, 1, 6, 6), Slot(Format.MCQ_ASSERTION_REASON, 1, 2, 2))
    written = (Slot(SHORT, 3, 3, 2, word_limit=60), Slot(LONG, 5, 1, 1, 1, chapters=("Statistics",)))
    sections = (
        Section("A", "Objective", objective, levels=("apply",), natures=("NUMERICAL",)),
        Section("B", "Written", written, chapters=("Statistics", "Circles"), skip_topics=("Ogives",)),
        Section("C", "Case", (Slot(Format.CASE_STUDY, 4, 1, 1, part_marks=(1, 1, 2)),), vi_alternative=True),
    )
    details = {"duration_minutes": 50, "academic_year": "2026-27", "negative_marks": 0.25, "note": "No calculators."}
    usual = blueprint(mix={"easy": 50, "medium": 30, "hard": 20}, **details)
    return replace(usual, sections=sections, total_marks=sum(section.total for section in sections))


def awkward_questions():
    """One for each rule that holds options or questions in place when a set is shuffled."""
    from questionbank.content.draft import Draft, Format, Tags
    from tests.papers.support import content, words

    chance = random.Random(2)

    def ending_in(last, **fields):
        return content(chance, options={letter: words(chance, 1) for letter in "ABC"} | {"D": last}, **fields)

    passage = words(chance, 60)
    contents = [
        ending_in(r"\textbf{None} of these"),
        ending_in("Both (A) and (B)", key="D"),
        ending_in("$x^2$", answer_text="Option A is right."),
        ending_in("$x^3$", answer_text="The second option is wrong."),
        *(content(chance, passage=passage) for _ in range(3)),
        *(content(chance) for _ in range(4)),
        content(chance, Format.MATCH, pairs=[(words(chance, 1), words(chance, 1)) for _ in range(4)]),
    ]
    return [Draft(one, tags=Tags(chapter="Circles", topics=["Circles"])) for one in contents]


def make_sets(head, scope):
    """Shuffled sets of generated questions and of chosen ones, and sets with questions of their own."""
    from papers import api as papers
    from questionbank import api as bank
    from tests.papers.support import blueprint

    generated = papers.build_paper(mixed_blueprint(), owner=head, seed=3)
    papers.set_printing(generated, head, seen=None, sets=3)
    chosen = papers.paper_of_questions(head, bank.store_drafts(awkward_questions(), scope))
    papers.set_printing(chosen, head, seen=None, sets=4)
    papers.approve(chosen, head)
    parallel = papers.build_paper(blueprint(), owner=head, seed=4)
    papers.set_printing(parallel, head, seen=None, sets=2, parallel=True)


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
    approved, draft = (papers.build_paper(blueprint(), owner=head, seed=n) for n in (1, 2))
    papers.approve(approved, head)
    audit = audits.finished(head, head)
    review.write_release(audit.batch, folder / "release")
    make_sets(head, scope)
    pattern = papers.save_blueprint(head, "Mixed", mixed_blueprint())
    waiting = papers.start_building(head, blueprint(), exam_date=None)
    connection.cursor().execute("VACUUM")
    connection.close()
    return {
        "approved": str(approved.pk),
        "draft": str(draft.pk),
        "audit": audit.batch_id,
        "pattern": write_blueprint(mixed_blueprint()),
        "pattern_id": pattern.pk,
        "waiting_job": str(waiting.pk),
        "paper_ids": [str(pk) for pk in papers.papers_visible_to(head).values_list("pk", flat=True)],
    }


def main():
    path = FOLDER / f"{version('parcha')}.zip"
    if path.exists():
        sys.exit(f"{path.name} exists. A released installation is never made again.")
    with tempfile.TemporaryDirectory() as name:
        parcha = Installation(name, DATABASE_URL="")
        parcha.add_users(head="teacher reviewer admin")
        parcha.attach()
        held = do_some_work(parcha.folder)
        held["questions"] = parcha.questions()
        held["papers"] = [parcha.json("paper", "show", paper_id) for paper_id in held.pop("paper_ids")]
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
