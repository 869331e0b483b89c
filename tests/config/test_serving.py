import socket

import psutil
import pytest

from tests.installation import Installation, wait_until


@pytest.fixture(scope="module")
def parcha(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("serving"))


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("stop", [psutil.Process.terminate, psutil.Process.kill], ids=["stopped", "killed"])
def test_no_process_outlives_the_server(parcha, stop):
    server = psutil.Process(parcha.start_server().pid)
    family = wait_until(lambda: len(found := server.children(recursive=True)) >= 12 and found, what="both clusters")
    stop(server)
    assert wait_until(lambda: all(map(is_gone, [server, *family])), what="every process to end")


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
