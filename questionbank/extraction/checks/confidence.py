"""How far a question can be trusted: by its reader, and by which checks it failed."""

from collections.abc import Sequence

from questionbank.content import codes
from questionbank.content.draft import Finding, Level

from ..structure.question import Question

CONFIDENCE = {"text": 0.98, "cloud": 0.95, "ocr": 0.9}
# What is left of it after a failed check. One that says that the question may be cut or merged weighs most.
BOUNDS, DETAIL = 0.5, 0.75
BOUNDARY_CODES = frozenset(
    {
        codes.NUMBER_GAP,
        codes.NUMBER_REPEATED,
        codes.NUMBERING_UNSURE,
        codes.TWO_STEMS,
        codes.STEM_MISSING,
        codes.TEXT_LEFT_OUT,
        codes.OPTIONS_INCOMPLETE,
    }
)


def set_confidence(question: Question) -> None:
    scores = [line.score for line in question.lines if line.score is not None and line.text]
    base = min(CONFIDENCE["ocr"], *scores) if scores else CONFIDENCE["text"]
    question.draft.confidence = confidence(base, question.draft.findings)


def confidence(base: float, findings: Sequence[Finding]) -> float:
    failed = [finding.code for finding in findings if finding.level != Level.INFO]
    return round(base * min((BOUNDS if code in BOUNDARY_CODES else DETAIL for code in failed), default=1), 2)
