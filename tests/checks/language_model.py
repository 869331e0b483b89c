"""The real client against a real llama.cpp server (`llama-server`, from conda-forge), on loopback.

    python -m tests.checks.language_model MODEL.gguf

It checks the protocol, not the answers: a model as small as SmolLM2-135M-Instruct will do.
"""

import subprocess
import sys
import urllib.request
from contextlib import suppress
from typing import Literal

import pytest
from pydantic import BaseModel

from papers.authoring.drafted import Wish
from papers.authoring.researcher import Researcher
from questionbank.assistants import LanguageModel
from questionbank.base.errors import BadReply, Unavailable
from questionbank.content.draft import Format
from tests.installation import free_port, wait_until

KEY = "a-key-for-this-check"


class Choice(BaseModel):
    letter: Literal["A", "B"]


class Brief(LanguageModel):
    def ask(self, *request):
        return super().ask(*request, max_tokens=250)


def is_up(url):
    with suppress(OSError):
        return urllib.request.urlopen(f"{url}/health", timeout=5).status == 200


def check(url):
    question = ("Choose the right option.", {"question": "2 + 2 = ?", "options": {"A": "4", "B": "5"}}, Choice)
    model = LanguageModel(f"{url}/v1", "small", KEY, timeout=600)
    print(f"A reply that fits the schema: {model.ask(*question)}")
    with pytest.raises(BadReply, match="cut off"):
        model.ask(*question, max_tokens=2)
    with pytest.raises(Unavailable, match="key"):
        LanguageModel(f"{url}/v1", "small", "another key").ask(*question)
    print("A cut-off reply and a wrong key are each named.")
    wish = Wish("CBSE", "Mathematics", 3, "Addition", "", Format.VERY_SHORT, 2, "easy")
    for _ in range(6):  # so small a model sometimes rambles until it is cut off
        with suppress(BadReply):
            draft = Researcher(Brief(**vars(model)), None).draft(wish)
            print(f"Drafted, flagged {[finding.code for finding in draft.findings]}: {draft.content.text[:70]!r}")
            return
    raise AssertionError("The researcher got no draft.")


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    port = free_port()
    command = ["llama-server", "-m", sys.argv[1], "--host", "127.0.0.1", "--port", str(port), "--api-key", KEY]
    command += ["--threads", "1"]  # on a busy machine its threads spend their time waiting for each other
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            wait_until(lambda: is_up(f"http://127.0.0.1:{port}"), what="llama-server")
            check(f"http://127.0.0.1:{port}")
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
