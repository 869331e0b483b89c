"""Joins answers to questions by section and number."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from rapidfuzz import fuzz

from questionbank.content import codes, markup
from questionbank.content.draft import Draft, Finding, Origin

from ..structure.marks import set_marks
from ..structure.parts import label_in
from ..types import KeyEntry
from .giving import GARBLED_ANSWER, give_answer

SAME_QUESTION = 70  # how alike a solved paper's wording must be, out of 100
MISFIT_SHARE = 0.2
MOST_ALIGNED_RUNS = 200


@dataclass
class Run:
    """A stretch of questions, or of answers, in which no number comes twice."""

    names: set[str] = field(default_factory=set)  # of its sections and modules
    members: dict[str, list[int]] = field(default_factory=dict)  # by number: the index of each side of its OR


def match_keys(entries: Sequence[KeyEntry], origins: Sequence[Origin]) -> tuple[dict[int, KeyEntry], list[KeyEntry]]:
    """Each origin's answer by index, and the answers that fit no question or more than one."""
    matched: dict[int, KeyEntry] = {}
    used: set[int] = set()
    for keys, questions in _paired_runs(_key_runs(entries), _question_runs(origins)):
        for number in keys.members.keys() & questions.members.keys():
            sides = [entries[index] for index in keys.members[number]]
            owners = questions.members[number]
            if owners[0] not in matched:
                matched.update(zip(owners, _one_for_each(sides, len(owners)), strict=False))
                used.update(keys.members[number])
    return dict(sorted(matched.items())), [entry for index, entry in enumerate(entries) if index not in used]


def _key_runs(entries: Sequence[KeyEntry]) -> list[Run]:
    runs: dict[int, Run] = {}
    for index, entry in enumerate(entries):
        run = runs.setdefault(entry.run, Run())
        run.names.add(entry.section)
        run.members.setdefault(entry.number.lstrip("0"), []).append(index)
    return list(runs.values())


def _question_runs(origins: Sequence[Origin]) -> list[Run]:
    runs = [Run()]
    for index, origin in enumerate(origins):
        if origin.number in runs[-1].members and not origin.alternative:
            before = origins[index - 1]
            if origin.number != "1" and origin.number == before.number:
                continue  # a mistyped number, whose key cannot be told
            runs.append(Run())
        runs[-1].names.update((origin.section, origin.module))
        runs[-1].members.setdefault(origin.number, []).append(index)
    return runs


def _paired_runs(keys: list[Run], questions: list[Run]) -> list[tuple[Run, Run]]:
    """By their sections' names, or by their order, or else by which numbers they hold. A toss-up pairs nothing."""
    named = [[run for run in questions if (own.names & run.names) - {""}] for own in keys]
    if all(len(runs) == 1 for runs in named) and len({id(runs[0]) for runs in named}) == len(keys):
        return [(own, runs[0]) for own, runs in zip(keys, named, strict=True)]
    if len(keys) == len(questions):
        return list(zip(keys, questions, strict=True))
    if max(len(keys), len(questions)) > MOST_ALIGNED_RUNS:
        return []
    forward, backward = _aligned(keys, questions), _aligned(keys[::-1], questions[::-1])
    return [pair for pair in forward if any(pair[0] is own and pair[1] is run for own, run in backward)]


def _aligned(keys: list[Run], questions: list[Run]) -> list[tuple[Run, Run]]:
    """The pairs, in order, whose numbers agree best. Of equal choices it takes the earliest."""

    @cache
    def best(first_key: int, first_question: int) -> tuple[float, tuple[tuple[int, int], ...]]:
        if first_key == len(keys) or first_question == len(questions):
            return 0, ()
        ours, theirs = keys[first_key].members.keys(), questions[first_question].members.keys()
        score, later = best(first_key + 1, first_question + 1)
        paired = (round(score + len(ours & theirs) / len(ours | theirs), 6), ((first_key, first_question), *later))
        return max(paired, best(first_key + 1, first_question), best(first_key, first_question + 1), key=lambda c: c[0])

    return [(keys[key], questions[question]) for key, question in best(0, 0)[1]]


def _one_for_each(sides: list[KeyEntry], count: int) -> list[KeyEntry]:
    """A scheme's OR may part two questions' answers, or two answers to one. A second question's is often "(b)"."""
    again = [entry for entry in sides[1:] if not entry.alternative]
    if again:
        return [replace(sides[0], unsure=sides[0].unsure or any(entry.key != sides[0].key for entry in again))]
    if len(sides) == 1 and count == 2:
        return _parted_at_b(sides[0])
    if len(sides) <= count:
        return sides
    if count == 1:
        return [_as_one(sides)]
    cuts = [i for i, entry in enumerate(sides) if i and (label_in(entry.whole_text) or " ")[0] in ("b", "B")]
    cut = cuts[0] if cuts else 1
    return [replace(_as_one(own), unsure_side=not cuts) for own in (sides[:cut], sides[cut:])]


def _as_one(sides: list[KeyEntry]) -> KeyEntry:
    first, later = sides[0], [entry.whole_text for entry in sides[1:]]
    return replace(
        first,
        answer_text="\nOR\n".join([first.answer_text, *later]),
        whole_text="\nOR\n".join([first.whole_text, *later]),
        regions=[region for entry in sides for region in entry.regions],
        figures=[figure for entry in sides for figure in entry.figures],
        garbled=any(entry.garbled for entry in sides),
    )


def _parted_at_b(entry: KeyEntry) -> list[KeyEntry]:
    lines = entry.whole_text.split("\n")
    labels = [(label_in(line) or " ")[0] for line in lines]
    if labels[0] != "A" or labels.count("B") != 1:
        return [entry]
    cut = labels.index("B")
    return [replace(entry, whole_text="\n".join(own), key=None) for own in (lines[:cut], lines[cut:])]


def attach_keys(entries: Sequence[KeyEntry], drafts: Sequence[Draft], *, complete: bool = True) -> list[Finding]:
    """Gives drafts their answers. `complete` is false when only some pages were read, so that keys are left over."""
    matched, left = match_keys(entries, [draft.origin for draft in drafts])
    for index, entry in matched.items():
        attach_key(entry, drafts[index])
    _doubt_misfitting_runs(matched, drafts)
    if not left or not complete:
        return []
    numbers = ", ".join(entry.number for entry in left[:30]) + (" and more" if len(left) > 30 else "")
    return [Finding(codes.KEY_UNMATCHED, f"These keys match no question, or more than one: {numbers}.")]


def _doubt(draft: Draft, message: str) -> None:
    draft.findings.append(Finding(codes.KEY_UNSURE, message, field="key"))


def attach_key(entry: KeyEntry, draft: Draft) -> None:
    content, printed = draft.content, draft.content.key
    asked, answered = (markup.plain(text).casefold() for text in (content.whole_text, entry.question_text))
    if answered and max(fuzz.partial_ratio(asked, answered), fuzz.token_set_ratio(asked, answered)) < SAME_QUESTION:
        _doubt(draft, "The answers word this question differently: they may be for another set of the paper.")
    if entry.key and not content.options and not entry.answer_text:
        _doubt(draft, f"The key says {entry.key}, but no options were found.")
    else:
        give_answer(draft, entry.key, entry.answer_text or content.answer_text, _whole_answer(entry, draft))
    content.key = content.key or printed
    if printed and content.key != printed:
        _doubt(draft, f"The question is marked {printed}, but the key says {content.key}.")
    shown = content.pictures()
    content.figures += [f for f in dict.fromkeys(entry.figures) if f.sha256 in shown and f not in content.figures]
    if content.marks is None and entry.marks:
        set_marks(content, entry.marks)
    _pass_on_doubts(entry, draft)
    draft.origin.key_regions = entry.regions or draft.origin.key_regions


def _whole_answer(entry: KeyEntry, draft: Draft) -> str:
    """Without the (a) or (b) that only numbers a side of an OR."""
    text = entry.whole_text or entry.answer_text or draft.content.answer_text
    label = label_in(text)
    has_such_part = any((label_in(f"{part.label} A") or " ")[0].lower() in "ab" for part in draft.content.parts)
    is_side = label and label[0].lower() == "ab"[bool(draft.origin.alternative)] and not has_such_part
    if label and is_side and not any((label_in(line) or " ")[0] in ("b", "c") for line in text.split("\n")[1:]):
        return text[label[1] :].strip() or text
    return text


def _pass_on_doubts(entry: KeyEntry, draft: Draft) -> None:
    has_words = any(part.answer_text for part in (draft.content, *draft.content.parts))
    if entry.garbled and has_words and GARBLED_ANSWER not in draft.findings:
        draft.findings.append(GARBLED_ANSWER)
    if entry.unsure_side:
        message = "The scheme has several ORs under this number, so part of this answer may be the other question's."
        draft.findings.append(Finding(codes.ANSWER_UNSURE, message, field="answer_text"))
    if entry.unsure:
        _doubt(draft, "The key could not be read with certainty, or gives two answers for this number.")


def _doubt_misfitting_runs(matched: dict[int, KeyEntry], drafts: Sequence[Draft]) -> None:
    """Letters for questions without options, or words of other options, suggest a key for other questions."""
    runs: dict[int, list[tuple[KeyEntry, Draft]]] = {}
    for index, entry in matched.items():
        runs.setdefault(entry.run, []).append((entry, drafts[index]))
    for own in runs.values():
        misfits = sum(any(finding.code == codes.KEY_UNSURE for finding in draft.findings) for _, draft in own)
        misfits += sum(bool(draft.content.options) and not draft.content.answer for _, draft in own)
        if misfits - sum(entry.unsure for entry, _ in own) > max(2, MISFIT_SHARE * len(own)):
            for _, draft in own:
                _doubt(draft, "Many answers in this key do not fit their questions: it may be for another paper.")
