"""The `parcha` command: Django's management commands, with a help page that lists only ours."""

import io
import os
import sys
from importlib.metadata import version

OUR_APPS = ("config", "questionbank", "papers", "review")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    words = sys.argv[1:]
    if words == ["--version"]:
        print(version("parcha"))
        return

    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line, get_commands

    try:
        django.setup()
    except ImproperlyConfigured as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    if words in ([], ["-h"], ["--help"], ["help"]):
        print(_help())
    elif words[0] != "help" and words[0] not in get_commands():
        print(f"There is no command {words[0]!r}. `parcha --help` lists them.", file=sys.stderr)
        sys.exit(2)
    else:
        execute_from_command_line(["parcha", *words])


def _help() -> str:
    from django.core.management import get_commands, load_command_class

    ours = sorted((name, app) for name, app in get_commands().items() if app in OUR_APPS)
    lines = [f"  {name:11}{load_command_class(app, name).help}" for name, app in ours]
    return "\n".join(["usage: parcha COMMAND [--help]", "", *lines, "", "Django's own commands work too."])


if __name__ == "__main__":
    main()
