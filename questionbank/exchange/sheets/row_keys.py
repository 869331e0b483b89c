"""A row's key: from its column, from a second one, or from the option that is filled in or starred."""

from collections.abc import Sequence
from typing import NamedTuple

from questionbank.content import codes
from questionbank.content.draft import Draft, Finding

from .. import keys

SAME_BY_DESIGN = 5  # rows that all mark one column have a decorated column, and no key


class Keyed(NamedTuple):
    draft: Draft  # its key is as the sheet wrote it
    marked: str  # the letter of the one option that stands out
    again: str  # what a second column of answers says


def set_keys(rows: Sequence[Keyed], usual: str, *, from_zero: bool) -> None:
    options = [row.draft.content.options or {} for row in rows]
    given = [row.draft.content.key or "" for row in rows]
    firsts = keys.resolve(list(zip(given, options, strict=True)), usual, counts_from_zero=from_zero)
    seconds = keys.resolve([(row.again, own) for row, own in zip(rows, options, strict=True)])
    has_keys = any(given)
    is_decoration = len(rows) >= SAME_BY_DESIGN and len({row.marked for row in rows}) == 1
    for row, own, (key, doubt), (again, _) in zip(rows, options, firsts, seconds, strict=True):
        marked = ("" if has_keys else _unstarred(own)) or ("" if is_decoration else row.marked)
        others = [letter for letter in (again, marked) if letter in own]
        key = key or next(iter(others), "")
        if rival := next((letter for letter in others if letter != key), None):
            doubt = f"The answer is given twice, as {key} and as {rival}."
        row.draft.content.key = key or None
        if doubt:
            message = f"{row.draft.origin.place.capitalize()}: {doubt}"
            row.draft.findings.append(Finding(codes.KEY_UNSURE, message, field="key"))


def _unstarred(options: dict[str, str]) -> str:
    """Takes the star off the one option that opens with one, and gives its letter."""
    starred = [letter for letter, text in options.items() if "*" in text]
    if len(starred) != 1 or not options[starred[0]].startswith("*") or options[starred[0]].count("*") > 1:
        return ""
    options[starred[0]] = options[starred[0]][1:].strip()
    return starred[0]
