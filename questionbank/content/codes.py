"""The codes of findings, and the status that follows from a question's findings."""

from collections.abc import Iterable

from questionbank.content.draft import Finding, Level, Status

# Codes are stored, and programs read them, so none is ever renamed.
# From the readers of files, about a question:
MALFORMED_INPUT = "MALFORMED_INPUT"
CELL_CHANGED = "CELL_CHANGED"
COLUMNS_SHIFTED = "COLUMNS_SHIFTED"
FIGURE_MISSING = "FIGURE_MISSING"
KEY_UNSURE = "KEY_UNSURE"
MARKS_UNSURE = "MARKS_UNSURE"
MATHS_UNSURE = "MATHS_UNSURE"
OPTIONS_DISORDERED = "OPTIONS_DISORDERED"
TWO_STEMS = "TWO_STEMS"
UNKNOWN_FORMAT = "UNKNOWN_FORMAT"
UNREADABLE_SCRIPT = "UNREADABLE_SCRIPT"
# And about a whole file:
COLUMNS_GUESSED = "COLUMNS_GUESSED"
COUNT_MISMATCH = "COUNT_MISMATCH"
ITEM_UNREADABLE = "ITEM_UNREADABLE"
KEY_SET_UNKNOWN = "KEY_SET_UNKNOWN"
SHEET_SKIPPED = "SHEET_SKIPPED"
# From people, audits, the calendar and the language model:
REJECTED_BY_REVIEWER = "REJECTED_BY_REVIEWER"
REPORTED = "REPORTED"
REPAIRED = "REPAIRED"
AUDIT_DEFECT = "AUDIT_DEFECT"
MAY_BE_OUT_OF_DATE = "MAY_BE_OUT_OF_DATE"
MODEL_DRAFT = "MODEL_DRAFT"
MODEL_DISAGREES = "MODEL_DISAGREES"
# From the validator:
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
