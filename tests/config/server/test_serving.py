import socket

import psutil
import pytest

from config.server.web import USUAL_PROCESSES
from tests.installation import Installation, free_port, is_running, wait_until


@pytest.fixture(scope="module")
def parcha(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("serving"))


@pytest.mark.parametrize("stop", [psutil.Process.terminate, psutil.Process.kill], ids=["stopped", "killed"])
def test_no_process_outlives_the_server(parcha, stop):
    server = psutil.Process(parcha.start_server().pid)
    family = wait_until(
        lambda: len(found := server.children(recursive=True)) >= 11 + USUAL_PROCESSES and found, what="both clusters"
    )
    stop(server)
    assert wait_until(lambda: not any(map(is_running, [server, *family])), what="every process to end")


def test_workers_end_with_a_killed_cluster_and_a_cluster_with_its_sentinel_and_both_are_replaced(parcha):
    def clusters():
        found = [child for child in server.children() if "config.server.cluster" in child.cmdline()]
        return len(found) == 2 and all(len(cluster.children(recursive=True)) >= 5 for cluster in found) and found

    server = psutil.Process(parcha.start_server().pid)
    try:
        first, second = wait_until(clusters, what="both clusters")
        family = [first, second, *first.children(recursive=True), *second.children(recursive=True)]
        first.kill()
        next(child for child in second.children() if child.children()).kill()
        assert wait_until(lambda: not any(map(is_running, family)), what="the orphans to end")
        assert wait_until(lambda: all(map(is_running, server.children())) and clusters(), what="new clusters")
    finally:
        server.terminate()
        server.wait(30)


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
