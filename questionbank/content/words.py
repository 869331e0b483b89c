"""The words that a paper prints about itself, in English, Hindi or Urdu.

They are in Django's translation files, under questionbank/locale. This reads them without Django, and without an active
language: one page may hold two.
"""

import gettext as catalogues
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from .draft import LETTERS

LANGUAGE_NAMES = {"en": "English", "hi": "Hindi", "ur": "Urdu"}
LOCALE = Path(__file__).parent.parent / "locale"


def gettext_noop(message: str) -> str:
    """Marks words in a table, which are translated when they are used."""
    return message


class Words:
    def __init__(self, language: str) -> None:
        self.language = language
        self._catalogue = catalogues.translation("django", LOCALE, [language], fallback=language not in ("hi", "ur"))

    def gettext(self, message: str, **values: object) -> str:
        return self._catalogue.gettext(message).format(**values)

    def ngettext(self, one: str, several: str, count: float, **values: object) -> str:
        return self._catalogue.ngettext(one, several, 1 if count == 1 else 2).format(**{"count": f"{count:g}"} | values)

    def name(self, name: str) -> str:
        """A subject, a test or a section. One that someone named otherwise prints as they wrote it."""
        found = (self._catalogue.gettext(form) for form in (name, name.capitalize()) if form)
        return next((words for words in found if not words.isascii()), name)

    def listed(self, names: Sequence[str], *, either: bool = False) -> str:
        if len(names) < 2:
            return "".join(names)
        first, last = self.gettext(", ").join(names[:-1]), names[-1]
        if either:
            return self.gettext("{first} or {last}", first=first, last=last)
        return self.gettext("{first} and {last}", first=first, last=last)

    def letter(self, letter: str) -> str:
        """Of an option or a section."""
        own = dict(zip(LETTERS, self.gettext("A B C D E F G H").split(), strict=False))
        return own.get(letter, letter)


@cache
def words_in(language: str) -> Words:
    return Words(language or "en")
