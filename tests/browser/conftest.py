"""Chromium against a real `parcha serve` with its workers. Set SCREENSHOTS to a folder to keep `look`'s pictures."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.support import log_in
from tests.installation import Installation
from tests.support import missing

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")  # Playwright's event loop must end before other tests use Django's database
def browser():
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    path = os.environ.get("CHROMIUM") or next(filter(None, found), None)
    if not path:
        missing("Chromium is not installed: put it on PATH, or name it in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """A served installation for one module, with an account for each role and `head`, who has them all."""
    installation = Installation(tmp_path_factory.mktemp("site"))
    installation.add_users(
        head="teacher reviewer admin", teacher="teacher", teacher2="teacher", reviewer="reviewer", reviewer2="reviewer"
    )
    with installation.serving():
        yield installation


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser of its own. A script error or a CSP violation in it fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1360, "height": 860}, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda note: "Content Security Policy" in note.text and errors.append(note.text))
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def visit(site, new_page):
    """visit("teacher", "/bank/") is a page logged in as that account."""

    def open_as(username, path="/", **options):
        return log_in(new_page(**options), site.url, username, path)

    return open_as
