import errno
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone
from django.utils.module_loading import import_string

from questionbank import api
from questionbank.base.errors import UnusableInput
from questionbank.models import Job
from tests.support import run_jobs

FAULTS = {
    "input": UnusableInput("This PDF needs a password."),
    "disk": OSError(errno.ENOSPC, "No space left on device"),
    "database": OperationalError("server closed the connection"),
    "bug": KeyError("a secret detail"),
}
calls = []


def work(progress, fault=""):
    calls.append(fault)
    if fault == "cancel":
        api.cancel_job(Job.objects.get())
    elif fault:
        raise FAULTS[fault]
    progress(1, 1, "Finishing")
    return {"url": "/"}


@pytest.fixture
def start(teacher, settings):
    settings.PARCHA_JOB_KINDS = {"work": f"{__name__}.work"}
    calls.clear()
    return lambda **arguments: api.start_job("work", title="Working", owner=teacher, **arguments)


def test_every_kind_of_job_has_a_handler(settings):
    assert all(callable(import_string(path)) for path in settings.PARCHA_JOB_KINDS.values())


def test_a_task_delivered_twice_runs_once(start):
    job = start()
    api.run_job(str(job.pk))
    api.run_job(str(job.pk))
    assert len(calls) == 1 and Job.objects.get().state == "done"


@pytest.mark.parametrize(
    ("fault", "said"),
    [("input", "needs a password"), ("disk", "disk is full"), ("database", "database"), ("bug", "went wrong")],
)
def test_a_failure_is_shown_with_its_cause_and_can_be_retried(start, client, teacher, fault, said):
    job = start(fault=fault)
    run_jobs()
    client.force_login(teacher)
    page = client.get(f"/work/{job.pk}/").text
    assert said in page and "secret detail" not in page
    client.post(f"/work/{job.pk}/retry/")
    run_jobs()
    assert len(calls) == 2


def test_a_cancelled_job_stops_at_its_next_report(start):
    start(fault="cancel")
    run_jobs()
    assert (Job.objects.get().state, Job.objects.get().result) == ("cancelled", {})


@pytest.mark.parametrize(
    ("attempts", "silent_for", "state"), [(1, 600, "queued"), (3, 600, "failed"), (1, 1, "running")]
)
def test_a_job_whose_worker_died_is_sent_again_but_not_for_ever(start, attempts, silent_for, state):
    start()
    Job.objects.update(state="running", attempts=attempts, seen_at=timezone.now() - timedelta(seconds=silent_for))
    api.recover_jobs()
    assert Job.objects.get().state == state


def test_the_waiting_page_says_when_no_worker_is_running(start, client, teacher):
    job = start()
    client.force_login(teacher)
    assert "Nothing is running" in client.get(f"/work/{job.pk}/").text
    api.report_worker("laptop")
    assert "Nothing is running" not in client.get(f"/work/{job.pk}/").text
