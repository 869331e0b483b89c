"""Someone who uses a served installation over HTTP, without a browser."""

import time

import requests

from tests.forms import filled
from tests.installation import PASSWORD, wait_until

HTMX = {"HX-Request": "true"}
POLL_SECONDS = 0.7  # as a job's page does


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

    def submit(self, page, name="", files=None, headers=None, **changes):
        data = filled(page, **changes)
        return self.request("POST", self.path_of(page), name, data=data, files=files, headers=headers or {})

    def press(self, page, button, name="", **changes):
        """A button of a paper's pages."""
        return self.submit(page, name, form="//form[@id='paper' or @id='pattern']", do=button, **changes)

    def path_of(self, page):
        return "/" + page.url.split("/", 3)[3]

    def outcome(self, page, seconds=600):
        """Where a job's page leads once the job is done."""

        def led_on():
            time.sleep(POLL_SECONDS - 0.1)
            return self.get(self.path_of(page), "job: progress", headers=HTMX).headers.get("HX-Redirect")

        if "/work/" in page.url:
            page = self.get(wait_until(led_on, seconds, "a job"), "job: result")
        assert "Try again" not in page.text, page.text
        return page
