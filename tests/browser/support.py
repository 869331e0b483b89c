import os
from pathlib import Path
from urllib.parse import quote

from axe_playwright_python.sync_playwright import Axe

from tests.installation import PASSWORD

WCAG_22_AA = {
    "runOnly": {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]},
    "resultTypes": ["violations"],  # describing every element that passed takes longer than the checks
}


def log_in(page, url, username, path="/"):
    page.goto(f"{url}/login/?next={quote(path)}")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url(lambda now: "/login/" not in now)
    return page


def look(page, name):
    """Fails on a WCAG 2.2 AA violation or a page wider than the window."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)
    results = Axe().run(page, options=WCAG_22_AA)
    assert not results.violations_count, f"{name}: {results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{name} scrolls sideways"
