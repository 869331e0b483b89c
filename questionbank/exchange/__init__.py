"""One module per file format, reading and writing. Plain Python."""

from pathlib import PurePath

from questionbank.content.draft import Reading, UnusableInput

from . import json_rows


def read(name: str, data: bytes) -> Reading:
    """The questions of a file that is not a PDF."""
    if PurePath(name).suffix.lower() in (".json", ".jsonl", ".ndjson"):
        return json_rows.read(name, data)
    raise UnusableInput(f"{name} is not a kind of file that Parcha reads. Use JSON or JSON Lines.")
