"""A real installation in a folder of its own, driven through the `parcha` command."""

import json
import os
import shlex
import socket
import subprocess
import sys
import time
import urllib.request
import uuid
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from urllib.parse import urlsplit

import django
import psutil
import psycopg

PASSWORD = "chalk-and-slate-42"

# PARCHA_COMMAND points the tests at another copy of the program, such as an installed wheel.
COMMAND = shlex.split(os.environ.get("PARCHA_COMMAND", "")) or [sys.executable, "-m", "config.cli"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=90, what="it"):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def new_database(server_url):
    name = f"parcha_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return urlsplit(server_url)._replace(path=f"/{name}").geturl()


class Installation:
    """On PostgreSQL when the tests are (DATABASE_URL), in a database of its own."""

    def __init__(self, folder, **environment):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.home = self.folder / "data folder"
        self.env = {**os.environ, "PARCHA_HOME": str(self.home), "DJANGO_SETTINGS_MODULE": "config.settings"}
        if os.environ.get("DATABASE_URL") and "DATABASE_URL" not in environment:
            self.env["DATABASE_URL"] = new_database(os.environ["DATABASE_URL"])
        self.env |= environment
        self.url = ""

    def start(self, *words, **how):
        return subprocess.Popen([*COMMAND, *map(str, words)], env=self.env, cwd=self.folder, encoding="utf-8", **how)

    def run(self, *words, code=0):
        process = self.start(*words, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        out, err = process.communicate(timeout=600)
        assert process.returncode == code and "Traceback" not in err, f"{out}\n{err}\n{self.log()}"
        return out if code == 0 else err

    def json(self, *words):
        return json.loads(self.run(*words, "--json"))

    def python(self, source):
        """Runs code inside the installation, and returns what it prints."""
        prelude = "from config.installation import prepare; prepare()\n"
        return self.run("shell", "--no-imports", "-c", prelude + source)

    def attach(self):
        """For scripts: this process becomes part of the installation, and can call the apps' `api`."""
        os.environ |= self.env
        django.setup()
        import_module("config.installation").prepare()

    def add_users(self, **roles):
        """add_users(asha="teacher reviewer") makes an account with the tests' password."""
        flags = {"teacher": "is_teacher", "reviewer": "is_reviewer", "admin": "is_superuser"}
        calls = (
            f"User.objects.create_user({name!r}, password={PASSWORD!r}, "
            f"**{ {flag: role in held.split() for role, flag in flags.items()}!r})"
            for name, held in roles.items()
        )
        self.python("from questionbank.models import User\n" + "\n".join(calls))

    def write_rows(self, name, rows):
        path = self.folder / name
        path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
        return path

    def questions(self):
        return [json.loads(line) for line in self.run("export", "--format", "jsonl", "--status", "all").splitlines()]

    def log(self):
        path = self.home / "parcha.log"
        return path.read_text(encoding="utf-8") if path.exists() else ""

    def printed(self):
        return (self.folder / "serve.txt").read_text(encoding="utf-8")

    def start_server(self, *words):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        with (self.folder / "serve.txt").open("w") as out:
            process = self.start("serve", "--port", port, "--no-browser", *words, stdout=out, stderr=out)

        def is_up():
            assert process.poll() is None, self.printed()
            try:
                return urllib.request.urlopen(f"{self.url}/health", timeout=5).status == 200
            except OSError:
                return False

        wait_until(is_up, what="the server")
        return process

    @contextmanager
    def serving(self, *words):
        process = self.start_server(*words)
        try:
            yield self
        finally:
            process.terminate()
            process.wait(timeout=30)
