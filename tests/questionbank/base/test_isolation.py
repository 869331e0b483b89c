import ctypes
import os
import time

import psutil
import pytest

from questionbank import api, extraction
from questionbank.api.jobs import Cancelled
from questionbank.base import isolation
from questionbank.base.errors import UnusableInput
from questionbank.base.isolation import isolated
from questionbank.extraction import InputFile
from questionbank.models import Batch
from tests.installation import wait_until
from tests.papers_in_pdf import maths_paper
from tests.support import run_jobs


def test_a_crash_costs_one_call():
    first = isolated(os.getpid)()
    assert first == isolated(os.getpid)() != os.getpid()
    with pytest.raises(UnusableInput, match="crashed the reader"):
        isolated(ctypes.string_at)(0)
    assert isolated(os.getpid)() != first


def test_an_idle_process_gives_its_memory_back(monkeypatch):
    monkeypatch.setattr(isolation, "IDLE_SECONDS", 0.1)
    pid = isolated(os.getpid)()
    assert wait_until(lambda: not psutil.pid_exists(pid), what="it to end") and isolated(os.getpid)() != pid


def test_a_hang_is_given_up():
    with pytest.raises(UnusableInput, match="took too long"):
        isolated(time.sleep, seconds=0.1)(600)


def test_a_reader_that_outgrows_its_memory_is_given_up(monkeypatch):
    monkeypatch.setattr(isolation, "MOST_MEMORY", 2**20)
    with pytest.raises(UnusableInput, match="too much memory"):
        isolated(time.sleep)(600)


def test_progress_comes_through_and_can_cancel():
    def cancel(done, total):
        raise Cancelled(done, total)

    with pytest.raises(Cancelled):
        isolated(extraction.extract)(InputFile("paper.pdf", maths_paper().bytes()), progress=cancel)
    assert isolated(abs)(-2) == 2


def test_a_pdf_that_kills_the_reader_fails_only_its_own_job(teacher, monkeypatch):
    scope, data = api.make_scope("CBSE", "Mathematics", 10), maths_paper().bytes()
    doomed = api.start_import(api.Upload(InputFile("bad.pdf", data)), scope, teacher).job
    with monkeypatch.context() as patch:
        patch.setattr(isolation, "_send", lambda pipe, message: pipe.close())  # the reader ends without a reply
        run_jobs()
    api.start_import(api.Upload(InputFile("good.pdf", data)), scope, teacher)
    run_jobs()
    doomed.refresh_from_db()
    assert "crashed the reader" in doomed.error and Batch.objects.get().questions.count() == 10
