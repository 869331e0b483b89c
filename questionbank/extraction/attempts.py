"""Reads a paper's lines by the likeliest numbering and, if that fails its checks, by the others."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from questionbank.content import codes
from questionbank.content.draft import Check, Finding

from .answers.inline import give_inline_answers
from .checks.arithmetic import check_numbers, check_totals
from .checks.confidence import BOUNDARY_CODES
from .checks.coverage import check_coverage
from .checks.likeness import check_likeness
from .checks.sense import check_sense
from .hints import example_starts, give_hinted_marks
from .structure import unnumbered
from .structure.numbering import CERTAIN, Start, best_chain, candidates
from .structure.numbers import number_of, roman_number_of
from .structure.paper import Paper, read_paper
from .types import Hint, Label, Line, Role

# A reading's faults are the share of the paper's lines that it cannot vouch for.
FEW_FAULTS = 0.15  # with no more, and the count that the paper states, no other reading is tried
WRONG_COUNT, WRONG_MARKS = 0.25, 0.05
CLEARLY_BETTER = 0.6  # another reading is taken if it has at most this share of the first one's faults
MOST_DISPUTED = 4  # first lines; a reading that differs in more is another reading altogether
NEARLY_AS_GOOD = 0.03
USUAL_HEAD, USUAL_INTERLUDE = 45, 12  # lines above the first question and between two, which cost nothing


@dataclass
class Attempt:
    lines: list[Line]
    paper: Paper
    checks: list[Check]
    findings: list[Finding]
    faults: float

    @property
    def first_lines(self) -> set[int]:
        return {item.start.index for item in self.paper.items}


def best_attempt(lines: Sequence[Line], hints: Sequence[Hint] = ()) -> Attempt:
    found = candidates(lines)
    if examples := example_starts(lines, hints):
        return _attempt(lines, _like_examples(lines, found, examples), hints)
    first = _attempt(lines, unnumbered.with_lost_numbers(best_chain(found), lines), hints)
    if completed := _with_missed_runs(first):
        first = min(first, _attempt(lines, completed, hints), key=lambda attempt: attempt.faults)
    if first.faults <= FEW_FAULTS:
        return first
    attempts = [first]
    for starts in _other_numberings(lines, found, first):
        if starts and all({start.index for start in starts} != attempt.first_lines for attempt in attempts):
            attempts.append(_attempt(lines, starts, hints))
    rivals = [attempt for attempt in attempts[1:] if _may_replace(attempt, first)]
    best = min(rivals, key=lambda attempt: attempt.faults, default=first)
    for rival in attempts:
        if rival is not best and rival.paper.items and abs(rival.faults - best.faults) < NEARLY_AS_GOOD:
            _doubt_where_they_differ(best, rival)
    return best


def _may_replace(attempt: Attempt, first: Attempt) -> bool:
    """A reading with few questions has few doubts, so it must also begin as early, and be clearly better."""
    if not first.paper.items:
        return True
    skipped = sum(item.start.index < len(attempt.paper.head) for item in first.paper.items if item.start.worth > 1)
    return len(attempt.paper.items) > 1 and not skipped and attempt.faults <= CLEARLY_BETTER * first.faults


def _with_missed_runs(attempt: Attempt) -> list[Start] | None:
    """Text that went into no question may be a run of questions that is numbered in another way."""
    places = {id(line.label): index for index, line in enumerate(attempt.lines)}
    missed = []
    for item in attempt.paper.items:
        if sum(line.label.role in (Role.UNPLACED, Role.PASSAGE) for line in item.after) > 3:
            run = best_chain(candidates(item.after))
            missed += [replace(start, index=places[id(start.line.label)]) for start in run if len(run) > 1]
    starts = {start.index: start for start in [*missed, *(item.start for item in attempt.paper.items)]}
    return [starts[index] for index in sorted(starts)] if missed else None


def _other_numberings(lines: Sequence[Line], found: list[Start], first: Attempt) -> Iterator[list[Start]]:
    for form, count in Counter(start.number.form for start in found).most_common(3):
        if count > 1:
            yield best_chain([start for start in found if start.number.form == form])
    by_sign, by_options = unnumbered.after_a_sign(lines), unnumbered.above_options(lines)
    numbered = len(first.paper.items)
    roman = best_chain(candidates(lines, roman_number_of)) if numbered < 3 else []
    yield roman
    yield from (starts for starts in (by_sign, by_options) if len(starts) > 2 * max(numbered, len(roman)))
    if numbered < 3 and len(roman) < 3:
        yield unnumbered.asking(lines)


def _like_examples(lines: Sequence[Line], found: list[Start], examples: list[int]) -> list[Start]:
    starts: dict[int, Start] = {}
    for index in examples:
        example = lines[index]
        number = number_of(example) or roman_number_of(example)
        if number is None:
            own = unnumbered.set_like(lines, example)
        else:
            same = found if number_of(example) else candidates(lines, roman_number_of)
            like = [
                s
                for s in same
                if s.number.form == number.form and abs(s.line.indent - example.indent) < 2 * example.size
            ]
            own = [*best_chain([replace(start, worth=CERTAIN) for start in like]), Start(index, number, example)]
        starts.update((start.index, start) for start in own)
    return [starts[index] for index in sorted(starts)]


def _attempt(printed: Sequence[Line], starts: Sequence[Start], hints: Sequence[Hint]) -> Attempt:
    lines = [line.changed(label=Label()) for line in printed]  # each attempt gives roles of its own
    paper = read_paper(lines, [replace(start, line=lines[start.index]) for start in starts])
    give_inline_answers(paper.questions)
    give_hinted_marks(paper.questions, hints)
    check_numbers(paper)
    check_likeness(paper.questions, paper.stated)
    for question in paper.questions:
        check_sense(question)
    coverage, findings = check_coverage(paper)
    checks = [*check_totals(paper), coverage] if paper.items else []
    return Attempt(lines, paper, checks, findings, _faults(paper, checks, len(lines)))


def _faults(paper: Paper, checks: list[Check], line_count: int) -> float:
    if not paper.items:
        return 1
    doubtful = max(0, len(paper.head) - USUAL_HEAD) + sum(line.text.endswith("?") for line in paper.head)
    for item in paper.items:
        doubts = {finding.code for question in item.questions for finding in question.draft.findings}
        if doubts & BOUNDARY_CODES or codes.NUMBER_GUESSED in doubts:
            doubtful += len(item.lines)
        doubtful += sum(line.label.role == Role.UNPLACED for line in item.after)
        doubtful += max(0, sum(line.label.role != Role.PASSAGE for line in item.after) - USUAL_INTERLUDE)
    failed = {check.name for check in checks if not check.passed}
    return doubtful / line_count + (WRONG_COUNT if "count" in failed else 0) + (WRONG_MARKS if "marks" in failed else 0)


def _doubt_where_they_differ(best: Attempt, rival: Attempt) -> None:
    disputed = best.first_lines ^ rival.first_lines
    for item in best.paper.items if len(disputed) <= MOST_DISPUTED else ():
        if any(item.start.index + offset in disputed for offset in range(len(item.lines))):
            message = "The paper can as well be divided into questions in another way here."
            item.questions[0].doubt(codes.NUMBERING_UNSURE, message, "text")
