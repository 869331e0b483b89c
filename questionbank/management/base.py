"""What every `parcha` command shares: first run, `--json`, exit codes, and messages instead of tracebacks."""

import json
import logging
import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError
from django.utils.module_loading import import_string

from questionbank import api
from questionbank.base.errors import UnusableInput

INVALID, UNUSABLE = 1, 2


class ParchaCommand(BaseCommand):
    """Subclasses write `run`. `UnusableInput` is exit 2, and `api.Refused` exit 1."""

    needs_database = True
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color")
    }

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if self.needs_database:
                self.prepare()
            self.run(**options)
        except UnusableInput as error:
            raise CommandError(error, returncode=UNUSABLE) from error
        except api.Refused as error:
            raise CommandError(error, returncode=INVALID) from error
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {error}", returncode=UNUSABLE) from error
        except BrokenPipeError:  # as in `parcha export | head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as error:
            raise CommandError(f"{error.filename or 'A file'}: {error.strerror}.", returncode=UNUSABLE) from error

    def prepare(self) -> None:
        import_string(settings.PARCHA_PREPARE)()

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
        except KeyboardInterrupt:
            sys.exit(130)
        except Exception as error:
            if "--traceback" in argv:
                raise
            logging.getLogger(__name__).exception("parcha %s failed", argv[1])
            self.stderr.write(f"Parcha failed: {error!r}. Details are in {settings.PARCHA_HOME / 'parcha.log'}.")
            sys.exit(UNUSABLE)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except CommandError as error:
            if not getattr(self, "_called_from_command_line", False) or options.get("traceback"):
                raise
            self.stderr.write(str(error))  # without Django's "CommandError:" before it
            sys.exit(error.returncode)

    def write_json(self, data: Any) -> None:
        """One value on one line."""
        self.stdout.write(json.dumps(data, ensure_ascii=False))

    def say(self, message: str) -> None:
        """Progress and messages go to standard error."""
        self.stderr.write(message, style_func=str)


def add_json_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON instead of a summary")


def add_scope_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--exam", required=True, help="CBSE, SPSC, PPSC, KPPSC, or one that an admin added")
    parser.add_argument("--subject", required=True, help='"Mixed" detects it for each question')
    parser.add_argument("--class", dest="grade", type=int, metavar="N", help="1 to 12")
    parser.add_argument("--year", type=int)


def scope_from(options: dict[str, Any]) -> api.Scope:
    return api.make_scope(options["exam"], options["subject"], options["grade"], options["year"])


def read_file(path: str | Path) -> bytes:
    path = Path(path)
    if path.is_dir():
        raise UnusableInput(f"{path} is a folder, not a file.")
    try:
        api.check_upload_size(path.name, path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise UnusableInput(f"{path} cannot be read: {error.strerror}.") from error
