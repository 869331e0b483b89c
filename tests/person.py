"""Someone who uses a served installation over HTTP, without a browser."""

import time

import requests

from tests.forms import filled
from tests.installation import PASSWORD, wait_until


class Person:
    def __init__(self, url, username):
        self.url, self.session, self.timings = url, requests.Session(), []
        self.session.trust_env = False
        self.submit(self.get("/login/"), username=username, password=PASSWORD)
        self.timings.clear()

    def request(self, method, path, name="", **details):
        headers = {"X-CSRFToken": self.session.cookies.get("parcha_csrf", ""), **details.pop("headers", {})}
        started = time.perf_counter()
        response = self.session.request(method, self.url + path, headers=headers, timeout=120, **details)
        self.timings.append((name, (time.perf_counter() - started) * 1000))
        response.raise_for_status()
        return response

    def get(self, path, name="", **details):
        return self.request("GET", path, name, **details)

    def submit(self, page, name="", files=None, **changes):
        return self.request("POST", self.path_of(page), name, data=filled(page, **changes), files=files)

    def press(self, page, button, name="", **changes):
        """A button of a paper's pages."""
        return self.submit(page, name, form="//form[@id='paper' or @id='pattern']", do=button, **changes)

    def path_of(self, page):
        return "/" + page.url.split("/", 3)[3]

    def outcome(self, page, seconds=600):
        """Where a job's page leads once the job is done."""

        def led_on():
            now = self.get(self.path_of(page), "waiting for a job")
            assert "Try again" not in now.text, now.text
            time.sleep(0.6 * ("/work/" in now.url))
            return "/work/" not in now.url and now

        return wait_until(led_on, seconds, "a job")
