"""Finding codes in a teacher's words."""

_NAMES = {
    "MALFORMED_INPUT": "Not a question",
    "QUESTION_TOO_SHORT": "Question too short",
    "NO_CORRECT_ANSWER": "Answer missing",
    "INVALID_ANSWER_REFERENCE": "Answer is not an option",
    "DUPLICATE_QUESTION": "Already in the bank",
    "POSSIBLE_DUPLICATE": "May be a repeat",
    "KEY_CONFLICT": "Two different answers",
    "LOW_CONFIDENCE": "Please check this",
    "QUALITY_ISSUE": "Text looks wrong",
    "NO_TOPIC_MATCH": "No topic fits",
    "NO_SUBJECT_MATCH": "No subject fits",
    "REJECTED_BY_REVIEWER": "Rejected by a reviewer",
    "MAY_BE_OUT_OF_DATE": "Answer may have changed",
    "AUDIT_DEFECT": "Held by an audit",
    "REPORTED": "Reported by someone",
    "REPAIRED": "Repaired, not yet accepted",
}
_WORDS = {"key": "answer", "stem": "question", "stems": "questions", "glyphs": "letters", "ocr": "scan"}


def flag_name(code: str) -> str:
    if code.startswith("MISSING_OPTION_"):
        return f"Option {code[-1]} missing"
    return _NAMES.get(code) or " ".join(_WORDS.get(word, word) for word in code.lower().split("_")).capitalize()
