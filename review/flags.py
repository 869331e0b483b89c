"""Finding codes in a teacher's words."""

from questionbank.content import codes

_NAMES = {
    codes.MALFORMED_INPUT: "Not a question",
    codes.QUESTION_TOO_SHORT: "Question too short",
    codes.NO_CORRECT_ANSWER: "Answer missing",
    codes.INVALID_ANSWER_REFERENCE: "Answer is not an option",
    codes.DUPLICATE_QUESTION: "Already in the bank",
    codes.POSSIBLE_DUPLICATE: "May be a repeat",
    codes.KEY_CONFLICT: "Two different answers",
    codes.LOW_CONFIDENCE: "Please check this",
    codes.QUALITY_ISSUE: "Text looks wrong",
    codes.NO_TOPIC_MATCH: "No topic fits",
    codes.NO_SUBJECT_MATCH: "No subject fits",
    codes.REJECTED_BY_REVIEWER: "Rejected by a reviewer",
    codes.MAY_BE_OUT_OF_DATE: "Answer may have changed",
    codes.AUDIT_DEFECT: "Held by an audit",
    codes.REPORTED: "Reported by someone",
    codes.INK_UNREAD: "Ink that was not read",
    codes.HANDWRITING: "May hold handwriting",
    codes.TRANSLATION_UNSURE: "Check the Hindi or Urdu",
    codes.REPAIRED: "Repaired, not yet accepted",
}
_WORDS = {"key": "answer", "stem": "question", "stems": "questions", "glyphs": "letters", "ocr": "scan"}


def flag_name(code: str) -> str:
    if code.startswith(codes.MISSING_OPTION):
        return f"Option {code[-1]} missing"
    return _NAMES.get(code) or " ".join(_WORDS.get(word, word) for word in code.lower().split("_")).capitalize()
