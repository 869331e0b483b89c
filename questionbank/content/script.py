"""Which language a text is written in, as far as its script tells."""

import re

URDU, HINDI = "\u0600-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc", "\u0900-\u097f"  # ranges, for a pattern's [...]
_URDU, _HINDI = re.compile(f"[{URDU}]"), re.compile(f"[{HINDI}]")
_LATIN = re.compile("[A-Za-z]")
_NOT_PROSE = re.compile(r"\(figure:[0-9a-f]{64}\)|\\[a-z]+")


def language_of(text: str) -> str:
    """ "ur", "hi" or "en": the script that most of the letters are in."""
    if text.isascii():
        return "en"
    text = _NOT_PROSE.sub("", text)
    counts = {"en": len(_LATIN.findall(text)), "ur": len(_URDU.findall(text)), "hi": len(_HINDI.findall(text))}
    return max(counts, key=counts.__getitem__)


def language_of_subject(subject: str) -> str:
    """Blank unless the subject is a language of another script."""
    names = {"urdu": "ur", "hindi": "hi", "sanskrit": "hi"}
    return next((language for name, language in names.items() if name in subject.casefold()), "")


def direction_of(language: str) -> str:
    return "rtl" if language == "ur" else "ltr"
