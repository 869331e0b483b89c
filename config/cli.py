"""The `parcha` command: Django's management commands, with a help page that lists only ours."""

import gc
import io
import os
import sys

# Here as well as in each command, so that the list can be shown without loading Django. A test keeps the two alike.
COMMANDS = {
    "audit": "Audits a batch: its contract, exhibits, blind rounds, defects and repairs.",
    "backup": "Writes the whole installation, data and files, to one archive. The site can keep running.",
    "blueprint": "Checks a blueprint against its policy.",
    "export": "Writes the bank, or part of it, to a file.",
    "extract": "Reads the questions of a PDF, photos or a saved LlamaParse result. Stores nothing.",
    "import": "Reads files of questions, checks them and stores them in the bank.",
    "model": "Fetches the meaning model (23 MB, from Hugging Face), or the data for Hindi and Urdu scans.",
    "paper": "Builds a paper, sends it back with feedback, approves it or cancels it.",
    "results": "Takes in students' answers to an approved paper, and shows scores and statistics.",
    "release": "Builds, verifies, signs off or publishes the release of an audited batch.",
    "rescue": "Lets a locked-out admin back in: makes the account an active admin, and prints a new password.",
    "restore": "Brings a backup into an empty installation, on either database.",
    "serve": "Serves the site, with its workers.",
    "validate": "Check each question of a file against the bank as it stands. Nothing is stored.",
    "verify": "Checks every stored hash and reference.",
    "worker": "Runs the background workers, without the site.",
}
OBJECTS_BETWEEN_COLLECTIONS = 20_000  # at Python's usual 700, a large import spends a tenth of its time on them


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    words = sys.argv[1:]
    if words == ["--version"]:
        from importlib.metadata import version

        print(version("parcha"))
        return
    if words in ([], ["-h"], ["--help"], ["help"]):
        print(_help())
        return
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)

    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line, get_commands

    try:
        django.setup()
    except ImproperlyConfigured as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    if words[0] != "help" and words[0] not in get_commands():
        print(f"There is no command {words[0]!r}. `parcha --help` lists them.", file=sys.stderr)
        sys.exit(2)
    execute_from_command_line(["parcha", *words])


def _help() -> str:
    lines = [f"  {name:11}{summary}" for name, summary in COMMANDS.items()]
    return "\n".join(["usage: parcha COMMAND [--help]", "", *lines, "", "Django's own commands work too."])


if __name__ == "__main__":
    main()
