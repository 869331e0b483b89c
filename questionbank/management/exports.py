"""What the commands that export questions share."""

from collections.abc import Sequence
from pathlib import Path

from questionbank import exchange
from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Draft

from .base import ParchaCommand

IDS_SHOWN = 20


def write_export(
    command: ParchaCommand, drafts: Sequence[Draft], form: str, out: Path | None, *, as_json: bool
) -> None:
    """Says on standard error what the format could not carry."""
    if out is None and not exchange.FORMATS[form].is_text:
        raise UnusableInput(f"The format {form} needs --out PATH.")
    data, lost = exchange.write(drafts, form), exchange.losses(drafts, form)
    for text, ids in lost.items():
        shown = [*ids[:IDS_SHOWN], "…"] if len(ids) > IDS_SHOWN else ids
        command.say(f"{text}: {len(ids)} of {len(drafts)} ({', '.join(shown)}).")
    if out is None:
        command.stdout.write(data.decode("utf-8-sig"), ending="")
        return
    path = out / f"questions.{exchange.FORMATS[form].extension}" if out.is_dir() else out
    path.write_bytes(data)
    if as_json:
        command.write_json({"path": str(path), "questions": len(drafts), "not_carried": lost})
