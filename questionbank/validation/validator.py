"""Puts the rules together: a draft goes in, and comes out with its findings and tags. Its text is never altered."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

from questionbank.content import codes
from questionbank.content.draft import Draft, Finding, Level, Status, Tags
from questionbank.content.offers import in_words

from .duplicates.comparison import Likeness, compare
from .duplicates.fingerprint import Fingerprint
from .rules.completeness import USUAL_OPTIONS, completeness_findings
from .rules.figures import figure_findings
from .rules.quality import quality_findings
from .rules.timeliness import changes_with_time
from .tagging.difficulty import estimate_bloom_level, estimate_difficulty
from .tagging.tags import Syllabi, tag
from .text.embedding import Encoder

LEAST_CONFIDENCE = 0.8
MOST_COMPARED, MOST_NAMED = 10, 3
QUOTED_CHARACTERS = 80


@dataclass
class Verdict:
    """`draft` is the question with its tags, and with all findings: the reader's and the validator's."""

    draft: Draft

    @property
    def findings(self) -> list[Finding]:
        return self.draft.findings

    @property
    def status(self) -> Status:
        return codes.status_of(self.findings)

    @property
    def rejection_reason(self) -> str | None:
        return codes.rejection_reason(self.findings)

    @property
    def changes_with_time(self) -> bool:
        return any(finding.code == codes.CHANGES_WITH_TIME for finding in self.findings)

    @property
    def is_question(self) -> bool:
        return all(finding.code != codes.MALFORMED_INPUT for finding in self.findings)

    @cached_property
    def fingerprint(self) -> Fingerprint:
        return Fingerprint(self.draft.content)


@dataclass(eq=False)
class Known:
    """A question that a new one may repeat. `id` is None until it is stored."""

    id: int | None
    fingerprint: Fingerprint
    is_private: bool = False


class Bank(Protocol):
    def candidates(self, fingerprints: Sequence[Fingerprint]) -> list[list[Known]]:
        """For each, the questions that are neither rejected nor retired and are nearest to it, nearest first."""


def examine(
    draft: Draft, syllabi: Syllabi, *, option_count: int = USUAL_OPTIONS, encoder: Encoder | None = None
) -> Verdict:
    """Everything that needs no other question. The draft's tags must name its subject, and its class if it has one."""
    content, tags = draft.content, _copied(draft.tags)
    if not Verdict(draft).is_question:
        return Verdict(replace(draft, tags=tags, findings=list(draft.findings)))
    findings = [*completeness_findings(content, option_count), *draft.findings, *quality_findings(content)]
    if all(finding.code != codes.FIGURE_MISSING for finding in findings):
        findings += figure_findings(content)
    if draft.confidence < LEAST_CONFIDENCE:
        message = f"It was read with only {int(draft.confidence * 100)}% confidence. Compare it with its source."
        findings.append(Finding(codes.LOW_CONFIDENCE, message))
    findings += tag(in_words(content), tags, syllabi, encoder)
    for name, estimate in (("difficulty", estimate_difficulty), ("bloom_level", estimate_bloom_level)):
        if not getattr(tags, name) or name in tags.estimated:
            setattr(tags, name, estimate(content))
            tags.estimated.add(name)
    if changes_with_time(content):
        message = "Its answer changes with time, so it will come back for checking."
        findings.append(Finding(codes.CHANGES_WITH_TIME, message, Level.INFO, "key"))
    return Verdict(replace(draft, tags=tags, findings=findings))


def _copied(tags: Tags) -> Tags:
    return replace(tags, topics=list(tags.topics), labels=list(tags.labels), estimated=set(tags.estimated))


def repeats(verdict: Verdict, candidates: Iterable[Known], encoder: Encoder | None) -> list[tuple[Known, Likeness]]:
    """The few candidates that the question repeats, the most serious first."""
    if not verdict.is_question:
        return []
    found = [
        (other, alike) for other in candidates if (alike := compare(verdict.fingerprint, other.fingerprint, encoder))
    ]
    seriousness = (codes.DUPLICATE_QUESTION, codes.KEY_CONFLICT, codes.POSSIBLE_DUPLICATE)
    found.sort(key=lambda match: (seriousness.index(match[1].code), -match[1].similarity))
    return found[:1] if found and found[0][1].code == codes.DUPLICATE_QUESTION else found[:MOST_NAMED]


def repeat_finding(other: Known, alike: Likeness) -> Finding:
    """A private question is named by its number alone, since whoever reads the note later may not see it."""
    text = " ".join(other.fingerprint.text.split())
    if len(text) > QUOTED_CHARACTERS:
        text = f"{text[:QUOTED_CHARACTERS]}…"
    quoted = "" if other.is_private else f" (“{text}”)"
    name, share = f"question {other.id}{quoted}", f"{alike.similarity:.0%} alike"
    if alike.code == codes.KEY_CONFLICT:
        answers = [] if other.is_private else other.fingerprint.answers
        answer = f"the answer “{answers[0].text[:QUOTED_CHARACTERS]}”" if answers else "another answer"
        message = f"The same question, {share}, is in the bank with {answer}: {name}."
        return Finding(alike.code, message, Level.WARNING, "key", None, other.id, alike.similarity)
    level = Level.ERROR if alike.code == codes.DUPLICATE_QUESTION else Level.WARNING
    message = f"It {'repeats' if level == Level.ERROR else 'may repeat'} {name}: {share}."
    return Finding(alike.code, message, level, "text", None, other.id, alike.similarity)
