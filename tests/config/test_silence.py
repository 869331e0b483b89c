"""Nothing leaves the machine: the main job, a scan included, runs behind a proxy that counts who calls."""

import re
import socket
from contextlib import suppress

from tests.installation import Installation
from tests.person import HTMX, Person
from tests.questionbank.extraction.support import choices, photo

PROXIES = [spelt for name in ("http_proxy", "https_proxy", "all_proxy") for spelt in (name, name.upper())]


def calls_to(proxy):
    """The first bytes of each connection that has been made to it."""
    calls = []
    with suppress(BlockingIOError):
        while True:
            with proxy.accept()[0] as connection:
                calls.append(connection.recv(200))
    return calls


def test_the_main_job_connects_to_nothing_and_leaves_no_device_id(tmp_path):
    (home := tmp_path / "account").mkdir()
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        proxy.setblocking(False)
        address = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        environment = dict.fromkeys(PROXIES, address) | {"no_proxy": "", "NO_PROXY": "", "HOME": str(home)}
        parcha = Installation(tmp_path, **environment)
        for name in list(parcha.env):  # the switches that this process has set must not hide a missing one
            if re.search(r"TELEMETRY|^XDG_|^CI$", name):
                del parcha.env[name]
        parcha.add_users(asha="teacher")
        with parcha.serving():
            asha = Person(parcha.url, "asha")
            scan = {"file": ("scan.png", photo(choices(2)).data)}
            asha.outcome(asha.submit(asha.get("/uploads/new/"), files=scan, subject="Mathematics", grade="10"))
            assert "HCF" in asha.get("/bank/?status=all").text
            paper = asha.outcome(asha.request("POST", "/papers/first/"))
            job = asha.press(paper, "approve", headers=HTMX).headers["HX-Redirect"]
            assert "Approved and ready" in asha.outcome(asha.get(job)).text
        assert calls_to(proxy) == [] and list(home.rglob("*")) == []
        asking = f"import urllib.request as web\ntry: web.urlopen('{address}/seen', timeout=0.2)\nexcept OSError: pass"
        parcha.python(asking)
        assert [call.split()[1] for call in calls_to(proxy)] == [f"{address}/seen".encode()]  # as a proxy is asked
