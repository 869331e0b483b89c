"""Joins keys to questions by section and number."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from questionbank.content import markup
from questionbank.content.draft import Draft, Finding, Level, Origin

from ..structure.answer_lines import GARBLED_ANSWER
from ..structure.questions import apply_key
from ..types import KeyEntry

SAME_QUESTION = 70  # how alike a solved paper's wording must be, out of 100
MISFIT_SHARE = 0.2
_Slot = tuple[str, int]


def match_keys(entries: Sequence[KeyEntry], origins: Sequence[Origin]) -> tuple[dict[int, KeyEntry], list[KeyEntry]]:
    """Each origin's key by index, and the keys that fit no question or more than one.

    Where numbering restarts, a run of keys goes to the run of questions in the same section, or failing that
    to the one in the same place, if both sides have equally many runs.
    """
    runs = _runs_of(origins)
    key_runs: dict[int, list[KeyEntry]] = {}
    for entry in entries:
        key_runs.setdefault(entry.run, []).append(entry)
    matched: dict[int, KeyEntry] = {}
    for position, keys in enumerate(key_runs.values()):
        for entry in keys:
            slot = (entry.number.lstrip("0"), entry.alternative)
            holders = [run for run in runs if slot in run]
            named = [r for r in holders if entry.section and entry.section in _names(origins[r[slot]])]
            if len(named) == 1:
                holders = named
            elif len(runs) == len(key_runs):
                holders = [runs[position]] if slot in runs[position] else []
            elif len(key_runs) > 1:
                holders = [run for run in holders if _last(run) == max(int(key.number) for key in keys)]
                rivals = [
                    k for k in key_runs.values() if max(int(e.number) for e in k) == max(int(e.number) for e in keys)
                ]
                holders = holders if len(rivals) == 1 else []
            if len(holders) == 1:
                matched.setdefault(holders[0][slot], entry)
    used = set(map(id, matched.values()))
    return matched, [entry for entry in entries if id(entry) not in used]


def _names(origin: Origin) -> tuple[str, str]:
    return origin.section, origin.module


def _last(run: dict[_Slot, int]) -> int:
    return max((int(number) for number, _ in run if number.isdigit()), default=0)


def _runs_of(origins: Sequence[Origin]) -> list[dict[_Slot, int]]:
    runs: list[dict[_Slot, int]] = [{}]
    for index, origin in enumerate(origins):
        slot = (origin.number, origin.alternative)
        moved = index > 0 and _names(origin) != _names(origins[index - 1])
        if slot in runs[-1] and (origin.number == "1" or moved):
            runs.append({})
        runs[-1].setdefault(slot, index)
    return runs


def attach_keys(entries: Sequence[KeyEntry], drafts: Sequence[Draft], *, complete: bool = True) -> list[Finding]:
    """Gives drafts their keys. `complete` is false when only some pages were read, so that keys are left over."""
    matched, left = match_keys(entries, [draft.origin for draft in drafts])
    for index, entry in matched.items():
        _attach(entry, drafts[index])
    _doubt_misfitting_runs(matched, drafts)
    for entry in left[:]:
        # The answer to the OR of a sub-part, or a second answer under one number.
        owner = next((i for i, e in matched.items() if (e.number, e.run) == (entry.number, entry.run)), None)
        if owner is not None and entry.alternative:
            drafts[owner].content.answer_text += f"\nOR\n{entry.answer_text}"
            left.remove(entry)
        elif owner is not None and entry.key != matched[owner].key:
            _doubt(drafts[owner], "The key gives two different answers for this number.")
    if not left or not complete:
        return []
    numbers = ", ".join(entry.number for entry in left[:30]) + (" and more" if len(left) > 30 else "")
    return [Finding("KEY_UNMATCHED", f"These keys match no question, or more than one: {numbers}.", Level.WARNING)]


def _doubt(draft: Draft, message: str) -> None:
    draft.findings.append(Finding("KEY_UNSURE", message, field="key"))


def _attach(entry: KeyEntry, draft: Draft) -> None:
    content = draft.content
    asked, answered = (markup.plain(text).casefold() for text in (content.whole_text, entry.question_text))
    if answered and fuzz.partial_ratio(asked, answered) < SAME_QUESTION > fuzz.token_set_ratio(asked, answered):
        _doubt(draft, "The answers word this question differently: they may be for another set of the paper.")
    printed = content.key
    if entry.key and not content.options and not entry.answer_text:
        _doubt(draft, f"The key says {entry.key}, but no options were found.")
    apply_key(draft, entry.key, entry.answer_text or content.answer_text)
    content.key = content.key or printed
    if printed and content.key != printed:
        _doubt(draft, f"The question is marked {printed}, but the key says {content.key}.")
    if entry.garbled and content.answer_text and GARBLED_ANSWER not in draft.findings:
        draft.findings.append(GARBLED_ANSWER)
    if entry.unsure:
        _doubt(draft, "The key could not be read with certainty.")
    draft.origin.key_regions = entry.regions or draft.origin.key_regions


def _doubt_misfitting_runs(matched: dict[int, KeyEntry], drafts: Sequence[Draft]) -> None:
    """Letters for questions without options, and the reverse, suggest that a whole key is for other questions."""
    for run in {entry.run for entry in matched.values()}:
        own = [(entry, drafts[index]) for index, entry in matched.items() if entry.run == run]
        bare = [(entry, draft) for entry, draft in own if not (entry.key and entry.answer_text)]
        misfits = sum(
            bool(entry.key) != bool(draft.content.options) and draft.content.key not in (draft.content.options or {})
            for entry, draft in bare
        )
        if misfits > max(2, MISFIT_SHARE * len(own)):
            for _, draft in own:
                _doubt(draft, "Many answers in this key do not fit their questions: it may be for another paper.")
