"""Breaks an installation at random points of an import, a build, an approval and a release, and checks what is left.

    python -m tests.checks.faults [--rounds 50] [--seed 1] [--small-disk DIR]

The faults are SIGKILL of the server, SIGKILL of its workers, dropped connections (when DATABASE_URL names a
PostgreSQL server) and a full disk (when DIR is on a small file system of its own, which this fills up).
A job is taken for dead after 40 silent seconds; the script moves the job's clock on instead of waiting.
"""

import argparse
import json
import random
import tempfile
import time
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from itertools import cycle, islice, product
from pathlib import Path

import psutil

from tests.installation import Installation, is_running, wait_until

ROWS = 600


class Work:
    """Each kind of work starts a job, and returns it with the check of its outcome."""

    def __init__(self, chance):
        from questionbank import api as bank
        from questionbank.models import User
        from tests import audits
        from tests.papers.support import drafts

        self.chance, self.user = chance, User.objects.create(username="head", is_reviewer=True)
        bank.store_drafts(drafts(), bank.make_scope("CBSE", "Mathematics", 10))
        self.audit = audits.finished(self.user, self.user)

    def an_import(self):
        from questionbank import api as bank
        from questionbank.extraction import InputFile
        from tests.papers.support import drafts, rows

        made = rows(drafts(each=ROWS // 36, seed=self.chance.random()))
        upload = bank.Upload(InputFile("rows.jsonl", "\n".join(map(json.dumps, made)).encode()))
        batch = bank.start_import(upload, bank.make_scope("PPSC", "Beekeeping"), self.user)

        def check():
            stored = [q.content.text for q in batch.questions.select_related("version").order_by("pk")]
            assert stored == [row["question_text"] for row in made], "a question is missing or doubled"
            assert not batch.questions.filter(status="REJECTED").exists(), "a question was taken for its own copy"

        return batch.job, check

    def a_build(self):
        from papers import api, models
        from tests.papers.support import blueprint

        before = models.Paper.objects.count()

        def check():
            assert models.Paper.objects.exclude(current=None).count() == models.Paper.objects.count() == before + 1

        return api.start_building(self.user, blueprint(), exam_date=None), check

    def an_approval(self):
        from papers import api, models
        from questionbank import api as bank
        from tests.papers.support import blueprint

        record = api.build_paper(blueprint(), owner=self.user)

        def check():
            files = models.File.objects.filter(approval__paper=record)
            assert len({file.name for file in files}) == len(files) >= 9, "a file is missing or doubled"
            assert all(bank.file_bytes(file.asset_id) for file in files)

        return api.start_approving(record, self.user, seen=record.revision.sha256), check

    def a_release(self):
        from questionbank import api as bank
        from review import api
        from review.releasing.folder import unzipped
        from review.releasing.gates import structural_check
        from tests.audits import item

        api.open_defect(self.user, item(self.audit, "A-1"), "NONBLOCKING_ANOMALY", f"Speck {self.chance.random()}.")
        before = self.audit.releases.count()

        def check():
            assert self.audit.releases.count() == before + 1 and api.is_up_to_date(api.current_release(self.audit))
            for release in self.audit.releases.all():
                assert structural_check(unzipped(bank.file_bytes(release.asset_id)))["passed"]

        return api.start_release(self.user, self.audit), check


class Faults:
    def __init__(self, parcha):
        self.parcha, self.server = parcha, parcha.start_server()

    def kill_server(self):
        family = psutil.Process(self.server.pid).children(recursive=True)
        self.server.kill()
        self.server.wait()
        wait_until(lambda: not any(map(is_running, family)), what="the workers to end with their server")
        self.server = self.parcha.start_server()

    def kill_workers(self):
        for process in psutil.Process(self.server.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def drop_connections(self):
        from django.db import connection

        others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        connection.cursor().execute(f"SELECT pg_terminate_backend(pid) {others}")

    def fill_disk(self):
        ballast = self.parcha.folder / "ballast"
        with suppress(OSError), ballast.open("wb", buffering=0) as file:
            while file.write(bytes(4096)):
                pass
        time.sleep(3)
        ballast.unlink()


def survivors(parcha):
    """Found by their data folder, since an orphan is no one's child."""
    found = psutil.process_iter(["environ"])
    own = (p for p in found if (p.info["environ"] or {}).get("PARCHA_HOME") == str(parcha.home))
    ours = {psutil.Process(), *psutil.Process().children(recursive=True)}
    return [process for process in own if process not in ours and is_running(process)]


def state_of(job):
    job.refresh_from_db()
    return job.state


def see_through(job):
    """Returns how the job ended: by itself, sent again, or after a visible failure and a person's retry."""
    from django.db.models import F
    from django.utils import timezone

    from questionbank.api import jobs
    from questionbank.models import Job

    def has_ended():
        quiet = timezone.now() - timedelta(seconds=jobs.HEARTBEAT_SECONDS + 2)
        Job.objects.filter(pk=job.pk, seen_at__lt=quiet).update(seen_at=F("seen_at") - jobs.SILENCE)
        return state_of(job) in ("done", "failed")

    wait_until(has_ended, 180, "the job to end")
    if job.state == "done":
        return "finished" if job.attempts == 1 else "sent again"
    assert job.error and "inside Parcha" not in job.error, f"the failure is not explained: {job.error}"
    jobs.retry_job(job)
    wait_until(has_ended, 180, "the retry")
    assert job.state == "done", job.error
    return "failed visibly, then retried"


def run(parcha, rounds, chance, has_small_disk):
    from django.db import connection

    work, faults, outcomes = Work(chance), Faults(parcha), Counter()
    kinds = [faults.kill_server, faults.kill_workers]
    kinds += [faults.drop_connections] * (connection.vendor == "postgresql") + [faults.fill_disk] * has_small_disk
    plan = list(product(kinds, [work.an_import, work.a_build, work.an_approval, work.a_release]))
    chance.shuffle(plan)
    try:
        for fault, start in islice(cycle(plan), rounds):
            job, check = start()
            while state_of(job) == "queued" and time.time() - job.created_at.timestamp() < 30:
                time.sleep(0.005)
            time.sleep(chance.uniform(0, 1.5 if start == work.an_import else 0.2))
            fault()
            outcome = see_through(job)
            check()
            outcomes[outcome] += 1
            print(f"{fault.__name__} in {start.__name__}: {outcome}", flush=True)
    finally:
        faults.server.terminate()
        faults.server.wait()
    wait_until(lambda: not survivors(parcha), 30, "every process to end with the server")
    parcha.run("verify")
    print(f"{rounds} faults on {connection.display_name}, nothing missing or doubled: {dict(outcomes)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--small-disk", type=Path, metavar="DIR")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.small_disk, ignore_cleanup_errors=True) as folder:
        parcha = Installation(folder)
        parcha.attach()
        try:
            run(parcha, options.rounds, random.Random(options.seed), bool(options.small_disk))
        except Exception:
            print(parcha.log()[-6000:])
            raise


if __name__ == "__main__":
    main()
