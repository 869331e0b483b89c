import os
import socket
import sys
import time
import urllib.request
from contextlib import suppress
from datetime import timedelta
from types import SimpleNamespace

import psutil
import pytest
from django.utils import timezone

from config.server import housekeeping, workers
from config.server.site import USUAL_PROCESSES
from questionbank import api
from questionbank.api.files import page_images
from questionbank.models import Job
from tests.config.test_uploads import upload
from tests.installation import Installation, free_port, is_running, wait_until
from tests.papers_in_pdf import maths_paper

SHORT_JOB = "from questionbank import api; api.start_job('compare_shared', title='Nothing', owner=None, batch_id=0)"


@pytest.fixture(scope="module")
def parcha(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("serving"))


def child_of(server, module, size, queue=None):
    """That child and its own children, once it has as many as it should."""

    def found():
        for child in server.children():
            with suppress(psutil.NoSuchProcess):
                is_it = f"config.server.{module}" in child.cmdline() and child.environ().get("Q_CLUSTER_NAME") == queue
                if is_it and len(own := list(filter(is_running, child.children()))) >= size:
                    return [child, *own]
        return None

    return wait_until(found, what=f"the {module}")


def have_ended(processes):
    return wait_until(lambda: not any(map(is_running, processes)), what="processes to end")


def answers(parcha):
    with suppress(OSError):
        return urllib.request.urlopen(f"{parcha.url}/health", timeout=5).status == 200


@pytest.mark.parametrize("stop", [psutil.Process.terminate, psutil.Process.kill], ids=["stopped", "killed"])
def test_no_process_outlives_the_server(parcha, stop):
    server = psutil.Process(parcha.start_server().pid)
    parcha.python(SHORT_JOB)
    family = child_of(server, "web", USUAL_PROCESSES) + child_of(server, "cluster", 4, "short")
    stop(server)
    assert have_ended([server, *family])


def test_whatever_is_killed_takes_its_children_along_and_is_replaced(parcha):
    server = psutil.Process(parcha.start_server().pid)
    try:
        _, victim, *_ = child_of(server, "web", USUAL_PROCESSES)
        victim.kill()
        assert have_ended([victim])
        web = child_of(server, "web", USUAL_PROCESSES)
        parcha.python(SHORT_JOB)
        cluster = child_of(server, "cluster", 4, "short")
        for parent in (web[0], cluster[0]):
            parent.kill()
        assert have_ended(web + cluster) and wait_until(lambda: answers(parcha), what="a new web server")
        parcha.python(SHORT_JOB)
        for process in child_of(server, "cluster", 4, "short"):  # a session of its own could be starved as a whole
            assert os.getsid(process.pid) == os.getsid(server.pid) and process.nice() <= server.nice() + 4
    finally:
        server.terminate()
        server.wait(30)


def test_a_cluster_runs_from_its_first_job_until_it_has_been_idle(monkeypatch):
    started, clock = [], [1000.0]

    def start_module(*_, **__):
        started.append(psutil.Popen([sys.executable, "-c", "import time; time.sleep(60)"]))
        return started[-1]

    monkeypatch.setattr(workers, "start_module", start_module)
    monkeypatch.setattr(workers, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    cluster, running = workers.Cluster(api.LONG), []
    for seconds, has_work in ((0, False), (1, True), (3600, True), (59, False), (2, False)):
        clock[0] += seconds
        cluster.follow(has_work)
        running.append(sum(map(is_running, started)))
    assert running == [0, 1, 1, 1, 0] and len(started) == 1


def test_old_jobs_page_pictures_and_a_long_log_are_pruned(teacher, settings, monkeypatch, tmp_path):
    settings.PARCHA_HOME, long_ago = tmp_path, timezone.now() - timedelta(days=31)
    source = upload(teacher, "paper.pdf", maths_paper().bytes()).sources.get()
    Job.objects.update(seen_at=long_ago)
    kept = {Job.objects.create(state="queued", seen_at=long_ago), Job.objects.create(state="failed")}
    (tmp_path / "cache").mkdir()
    for age, name in enumerate([f"{source.asset_id}-1", "deleted-1", f"{source.asset_id}-2"]):
        (path := tmp_path / "cache" / f"{name}.png").write_bytes(bytes(10))
        os.utime(path, (time.time() - age,) * 2)
    (tmp_path / "parcha.log").write_bytes(bytes(housekeeping.LOG_BYTES + 1))
    monkeypatch.setattr(page_images, "CACHE_BYTES", 25)
    housekeeping.tidy()
    assert set(Job.objects.all()) == kept and (tmp_path / "parcha.log").stat().st_size == 0
    assert [path.stem for path in (tmp_path / "cache").iterdir()] == [f"{source.asset_id}-1"]


def test_a_port_in_use_is_a_message(parcha):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in parcha.run("serve", "--port", taken.getsockname()[1], code=2)


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    parcha = Installation(tmp_path, PARCHA_URL="https://papers.example.org", DATABASE_URL="")
    assert "no issues" in parcha.run("check", "--deploy", "--fail-level", "WARNING")


def test_help_lists_our_commands_and_an_unknown_one_is_exit_2(parcha):
    assert all(f"\n  {name} " in parcha.run("--help") for name in ("serve", "import", "paper", "backup"))
    assert "no command" in parcha.run("imprt", code=2)


def test_pages_forbid_inline_script_and_the_status_page_misses_its_workers(client, admin):
    client.force_login(admin)
    page = client.get("/status/")
    assert "script-src 'self';" in page["Content-Security-Policy"] and "no-store" in page["Cache-Control"]
    assert "No worker is running" in page.text and client.get("/health").json() == {"status": "ok", "workers": 0}


def test_no_processes_at_all_is_a_message(parcha):
    assert "at least 1" in parcha.run("serve", "--port", free_port(), "--processes", 0, code=2)
