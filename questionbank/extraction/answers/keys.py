"""Reads the answers of a key, whatever its kind."""

import re
from collections.abc import Sequence
from dataclasses import replace

from questionbank.content import codes
from questionbank.content.draft import Finding, Reading

from ..readers.marked_up import lines_of_markup
from ..types import Hint, HintKind, KeyEntry, Line, without
from ..wording import HEADING, KEY_HEADING, VALUE
from .lists import listed_keys, rows_of_keys
from .schemes import written_keys

FEWEST_WORDY = 10  # one answer in so many must have words, or they are only the notes of a list
_BETWEEN_ENTRIES = re.compile(r"[\n;]|,(?!\s*\(?[A-Ea-e]\b)|(?<=[A-Za-z?)])[ \t]+(?=\d{1,3}\W{1,3}[A-Za-z?]{1,2}\b)")
_LETTERED = re.compile(r"(?i)(?:Q\.? ?)?\d{1,3}[\s.:)=–-]*\(?[a-e]\)?\.?")
_VALUED = re.compile(r"(?:Q\.? ?)?\d{1,3}[\s.:)=–-]+\S*(?:\d|[A-Za-z]{3}|[A-Ea-e] ?(?:,|/|or|and) ?[A-Ea-e]).*")
LONGEST_SLIP = 12


def read_key_lines(lines: Sequence[Line], role: str) -> list[KeyEntry]:
    """A list of letters, written answers, or a list that is followed by its explanations."""
    listed, grids = listed_keys(lines, role), rows_of_keys(lines)
    written = _with_runs(written_keys(without(lines, grids), role))
    wordy = [entry for entry in written if entry.answer_text and not VALUE.fullmatch(entry.answer_text)]
    lettered = [entry for entry in listed if entry.key]
    if listed and len(wordy) < max(1, len(lettered) / FEWEST_WORDY, 0 if lettered else len(written) / 2):
        return _with_runs(listed)
    bare = [entry for entry in written if entry.run == 0 and not entry.answer_text]
    if written and written[-1].run == 1 and len(bare) == sum(entry.run == 0 for entry in written):
        return _merged(bare, [replace(entry, run=0) for entry in written if entry.run])
    return _merged(_with_runs(listed_keys(grids, role)), written)


def _merged(listed: list[KeyEntry], written: list[KeyEntry]) -> list[KeyEntry]:
    """The written answers, each with the list's letter; and the list's entries that have no written answer."""
    first_run = [entry for entry in written if not entry.run]
    restarts = [entry.number for entry in first_run[:1]] == ["1"] and len(first_run) < len(listed) / 2
    if restarts and not any(entry.key and len(entry.answer_text) < 80 for entry in first_run):  # another section's
        return listed + [replace(entry, run=entry.run + listed[-1].run + 1) for entry in written]
    explained = {(entry.run, entry.number): entry for entry in written if not entry.alternative}
    others = []
    for entry in listed:
        twin = explained.get((entry.run, entry.number))
        if twin is None or entry.key_set:
            others.append(entry)
        elif entry.key:
            twin.key = twin.key or entry.key
            twin.unsure |= twin.key != entry.key
    return sorted(others + written, key=lambda entry: entry.run)


def _with_runs(entries: list[KeyEntry]) -> list[KeyEntry]:
    """A run ends where the numbering goes back to a number that it has had."""
    run, last = 0, None
    seen: set[tuple[str, int]] = set()
    for entry in entries:
        if last and entry.key_set != last.key_set:
            run, seen = 0, set()
        elif last and (entry.number, entry.alternative) in seen and entry.number != last.number:
            run, seen = run + 1, set()
        seen.add((entry.number, entry.alternative))
        entry.run, last = run, entry
    return entries


def parse_typed_keys(text: str) -> list[KeyEntry]:
    """Keys as people type them: "1 B, 2 C", "1-b", "Q1. (c)", one to a line, or a bare run of letters."""
    lines = lines_of_markup([_sifted(text)[0]])
    return read_key_lines(lines, "answers") or _bare_letters(lines)


def unread_in_typed_keys(text: str) -> list[str]:
    kept, slips = _sifted(text)
    read = {entry.number for entry in parse_typed_keys(text)}
    valued = (line for line in kept.splitlines() if _VALUED.fullmatch(line) and len(line) <= LONGEST_SLIP)
    return slips + [line for line in valued if re.findall(r"\d+", line)[0] not in read]


def _sifted(text: str) -> tuple[str, list[str]]:
    """A list that is mostly numbers with letters, without the short entries that are not; and those entries."""
    pieces = [piece.strip() for piece in _BETWEEN_ENTRIES.split(text) if piece.strip()]
    others = [piece for piece in pieces if not _LETTERED.fullmatch(piece) and not _is_heading(piece)]
    if not others or 2 * len(others) > len(pieces) or any(len(piece) > LONGEST_SLIP for piece in others):
        return text, []
    if len(others) == len(pieces) - sum(map(_is_heading, pieces)):
        return text, []
    on_own_lines = {line.strip() for line in text.splitlines()}
    slips = [piece for piece in others if not (piece in on_own_lines and _VALUED.fullmatch(piece))]
    return "\n".join(piece for piece in pieces if piece not in slips), slips


def _is_heading(piece: str) -> bool:
    return bool(HEADING.match(piece) or KEY_HEADING.match(piece) or re.match(r"(?i)set\b", piece))


def _bare_letters(lines: Sequence[Line]) -> list[KeyEntry]:
    entries: list[KeyEntry] = []
    section = ""
    for line in lines:
        heading = HEADING.match(line.text)
        section = heading["name"] if heading else section
        letters = re.sub(r"[\s,;.()|/-]", "", line.text[heading.end() if heading else 0 :])
        if re.fullmatch("[A-Ea-e]*", letters):
            entries += [
                KeyEntry(str(i), key.upper(), section=section) for i, key in enumerate(letters, len(entries) + 1)
            ]
        elif not KEY_HEADING.match(line.text):
            return []
    return entries


def keys_of_this_set(
    entries: Sequence[KeyEntry], hints: Sequence[Hint], reading: Reading, printed_set: str = ""
) -> list[KeyEntry]:
    """Where a key serves several sets, and neither a hint nor the paper names one, the reading is left asking which."""
    names = list(dict.fromkeys(entry.key_set for entry in entries if entry.key_set))
    if len(names) < 2:
        return list(entries)
    reading.key_sets = list(dict.fromkeys([*reading.key_sets, *names]))
    hinted = [hint.value for hint in reversed(hints) if hint.kind == HintKind.KEY_SET]
    chosen = next((name for name in (*hinted, printed_set) if name in names), "")
    if not chosen:
        message = f"The key has answers for sets {', '.join(names)}. Say which set this paper is."
        reading.findings.append(Finding(codes.KEY_SET_UNKNOWN, message))
    return [entry for entry in entries if entry.key_set in ("", chosen)]
