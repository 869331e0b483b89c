"""Options' letters as people type them. What is stored is always A, B, C…, whatever the paper printed."""

import re
import unicodedata
from functools import cache

from questionbank.content.draft import LETTERS
from questionbank.content.words import LANGUAGE_NAMES, words_in

_OTHER_SPELLINGS = {"ا": "A", "أ": "A", "ه": "E", "ھ": "E"}  # as Arabic and Urdu keyboards give them
_BETWEEN_LETTERS = r"[ ,،;/&+|]*"


def as_typed(text: str) -> str:
    """In capitals and plain forms, without the unseen marks of direction that come with right-to-left text."""
    plain = unicodedata.normalize("NFKC", text)
    return "".join(character for character in plain if unicodedata.category(character) != "Cf").strip().upper()


@cache
def _stored_letters() -> dict[str, str]:
    printed = {words_in(language).letter(letter): letter for language in LANGUAGE_NAMES for letter in LETTERS}
    return printed | _OTHER_SPELLINGS


def letters_in(text: str) -> str:
    """ "AC" for "c, a", "(क) (ग)" or "الف ج". Blank if the text holds anything but letters."""
    stored = _stored_letters()
    letter = "|".join(sorted(stored, key=len, reverse=True))
    bare = re.sub(r"[().۔।]", " ", as_typed(text)).strip()
    if not re.fullmatch(f"(?:(?:{letter}){_BETWEEN_LETTERS})+", bare):
        return ""
    return "".join(sorted({stored[found] for found in re.findall(letter, bare)}))
