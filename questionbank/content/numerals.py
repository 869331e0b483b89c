"""Numbers and option letters as papers write them, other than in digits and A to Z."""

import re

COUNTS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth",
    "nineteenth", "twentieth",
)  # fmt: skip
ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
HINDI_LABELS, URDU_LABELS = ("क", "ख", "ग", "घ"), ("الف", "ب", "ج", "د")
LATIN_LETTERS = dict(zip(HINDI_LABELS + URDU_LABELS, "ABCDABCD", strict=True))

_CLASS = re.compile(r"(?:class\s*)?(?:(1[0-2]|[1-9])(?:st|nd|rd|th)?|([ivx]+))")


def class_in(text: str) -> int | None:
    """ "10", "Class 10", "10th" and "X" are 10."""
    if not (found := _CLASS.fullmatch(text.strip().lower())):
        return None
    return int(found[1]) if found[1] else ROMAN.index(found[2]) + 1 if found[2] in ROMAN else None
