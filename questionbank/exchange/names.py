"""What other people's files call a format or a difficulty."""

import re

from questionbank.content.draft import DIFFICULTIES, Format

_FORMATS = {
    **{member.value: member for member in Format},
    **dict.fromkeys(
        ("MULTIPLE_CHOICE", "MULTICHOICE", "SINGLE_CHOICE", "SINGLE", "OBJECTIVE", "MC", "MCQS"), Format.MCQ
    ),
    **dict.fromkeys(("ASSERTION_REASON", "ASSERTION_AND_REASON", "AR"), Format.MCQ_ASSERTION_REASON),
    **dict.fromkeys(("VSA", "VERY_SHORT_ANSWER"), Format.VERY_SHORT),
    **dict.fromkeys(("SA", "SHORT_ANSWER"), Format.SHORT),
    **dict.fromkeys(("LA", "LONG_ANSWER", "ESSAY"), Format.LONG),
    **dict.fromkeys(("CS", "CASE_BASED", "CASE"), Format.CASE_STUDY),
    **dict.fromkeys(("FILL_IN_THE_BLANK", "FILL_IN_THE_BLANKS", "FILL_BLANKS"), Format.FILL_BLANK),
    **dict.fromkeys(("TRUE_OR_FALSE", "TRUEFALSE", "TF", "T_F"), Format.TRUE_FALSE),
    **dict.fromkeys(("MATCHING", "MATCH_THE_COLUMNS"), Format.MATCH),
    **dict.fromkeys(("NUMERICAL", "NUMERIC_ANSWER"), Format.NUMERIC),
}
_DIFFICULTIES = {name: name for name in DIFFICULTIES}
_DIFFICULTIES |= {"moderate": "medium", "average": "medium", "difficult": "hard", "simple": "easy"}


def format_named(name: str) -> Format | None:
    return _FORMATS.get(re.sub(r"[^A-Z]+", "_", name.upper()).strip("_").removesuffix("_QUESTION"))


def difficulty_named(name: str) -> str:
    """Blank for a word that is none."""
    return _DIFFICULTIES.get(name.strip().lower(), "")
