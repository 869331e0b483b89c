"""From a key press to the next question with its page on screen, in Chromium.

    python -m tests.benchmarks.review FOLDER [--presses 100]

The page cache is emptied first, and the reviewer looks at each question for half a second.
"""

import argparse
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.large import REVIEWERS, large_installation, spread

STOPWATCH = """() => {
  const before = document.querySelector("#desk").dataset.question;
  window.lap = new Promise((done) => addEventListener("keydown", ({ timeStamp }) => {
    const look = () => {
      const page = document.querySelector("#desk .leaf img");
      const isThere = document.querySelector("#desk").dataset.question !== before && page?.naturalWidth;
      if (isThere) page.decode().then(() => requestAnimationFrame(() => done(performance.now() - timeStamp)));
      else requestAnimationFrame(look);
    };
    look();
    setTimeout(() => done(Infinity), 10000);
  }, { once: true, capture: true }));
}"""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--presses", type=int, default=100)
    options = parser.parse_args()
    parcha = large_installation(options.folder)
    from questionbank import api
    from questionbank.models import Question
    from tests.browser.conftest import QUIET
    from tests.browser.support import log_in

    print(api.status_counts(Question.objects.all()))
    shutil.rmtree(parcha.home / "cache", ignore_errors=True)
    with parcha.serving(), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = log_in(
            browser.new_page(viewport={"width": 1360, "height": 860}),
            parcha.url,
            REVIEWERS[0],
            "/review/next/?flag=LOW_CONFIDENCE",
        )
        laps = []
        for _ in range(options.presses):
            page.wait_for_timeout(500)
            page.evaluate(STOPWATCH)
            page.keyboard.press("a")
            laps.append(page.evaluate("window.lap"))
    print(f"key press to next page: {spread(laps)}")


if __name__ == "__main__":
    main()
