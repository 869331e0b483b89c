"""The codes that the validator gives, and the status that follows from a question's findings."""

from collections.abc import Iterable

from questionbank.content.draft import Finding, Level, Status

MALFORMED_INPUT = "MALFORMED_INPUT"  # given by a reader
QUESTION_TOO_SHORT = "QUESTION_TOO_SHORT"
MISSING_OPTION = "MISSING_OPTION_"  # and the letter
NO_CORRECT_ANSWER = "NO_CORRECT_ANSWER"
INVALID_ANSWER_REFERENCE = "INVALID_ANSWER_REFERENCE"
DUPLICATE_QUESTION = "DUPLICATE_QUESTION"
POSSIBLE_DUPLICATE = "POSSIBLE_DUPLICATE"
KEY_CONFLICT = "KEY_CONFLICT"
LOW_CONFIDENCE = "LOW_CONFIDENCE"
QUALITY_ISSUE = "QUALITY_ISSUE"
NO_TOPIC_MATCH = "NO_TOPIC_MATCH"
OUT_OF_SYLLABUS = "OUT_OF_SYLLABUS"
NO_SUBJECT_MATCH = "NO_SUBJECT_MATCH"
CHANGES_WITH_TIME = "CHANGES_WITH_TIME"

REJECTION_ORDER = (
    MALFORMED_INPUT,
    QUESTION_TOO_SHORT,
    MISSING_OPTION,
    NO_CORRECT_ANSWER,
    INVALID_ANSWER_REFERENCE,
    DUPLICATE_QUESTION,
)
DUPLICATE_CODES = (DUPLICATE_QUESTION, POSSIBLE_DUPLICATE, KEY_CONFLICT)
TOPIC_CODES = (NO_TOPIC_MATCH, OUT_OF_SYLLABUS, NO_SUBJECT_MATCH)
_OWN = (*REJECTION_ORDER[1:], *DUPLICATE_CODES, *TOPIC_CODES, LOW_CONFIDENCE, QUALITY_ISSUE, CHANGES_WITH_TIME)


def is_validators(code: str) -> bool:
    """Whether validating again would give this finding again, if it still held."""
    return code.startswith(_OWN)


def status_of(findings: Iterable[Finding]) -> Status:
    levels = {finding.level for finding in findings}
    return Status.REJECTED if Level.ERROR in levels else Status.FLAGGED if Level.WARNING in levels else Status.VALID


def rejection_reason(findings: Iterable[Finding]) -> str | None:
    """The first error in the order of the rules. A reader's own errors come last."""

    def rank(code: str) -> int:
        return next((i for i, start in enumerate(REJECTION_ORDER) if code.startswith(start)), len(REJECTION_ORDER))

    return min((finding.code for finding in findings if finding.level == Level.ERROR), key=rank, default=None)
