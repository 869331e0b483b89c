"""Headings that say which language their column is in: "Question (Hindi)", "option_a_ur", "प्रश्न"."""

import re
import unicodedata

from questionbank.content.script import language_of

SECOND = "second language"  # as our own export names it
_NAMES = {
    "en": "english|eng|en|अंग्रेज़ी|अंग्रेजी|انگریزی",
    "hi": "hindi|hin|hi|हिंदी|हिन्दी",
    "ur": "urdu|urd|ur|اردو",
    SECOND: "(?:second|2nd|other) language|translation|translated",
}
_BETWEEN = r"[\s_\-:/(\[)\]]"
_MARKS = {
    language: re.compile(rf"^(?:{names}){_BETWEEN}+|{_BETWEEN}+(?:in )?(?:{names}){_BETWEEN}*$", re.IGNORECASE)
    for language, names in _NAMES.items()
}


def language_in(heading: str) -> tuple[str, str]:
    """Its language, and the heading without the words that name it. One that names none goes by its script."""
    spaced = re.sub(r"(?<=[a-zA-D])(?=Hindi|Urdu|English)", " ", unicodedata.normalize("NFKC", heading).strip())
    for language, mark in _MARKS.items():
        if mark.search(spaced):
            return language, mark.sub("", spaced)
    return language_of(heading), heading
