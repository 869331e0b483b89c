"""Whether two answers are one answer."""

import re
from collections.abc import Mapping
from fractions import Fraction

from .folding import flatten, fold

_DIGITS = r"\d{1,3}(?:,\d{2,3}){0,8},\d{3}(?:\.\d{1,30})?|\d{1,30}(?:\.\d{1,30})?|\.\d{1,30}"
_QUANTITY = re.compile(
    rf"""(?P<money>rs\.?|₹|\$|£|€)?\s*(?P<sign>[-+])?\s*
    (?:(?P<whole>\d{{1,30}})\s+(?=\d+\s*/))?
    (?P<top>{_DIGITS})(?:\s*/\s*(?P<bottom>{_DIGITS}))?
    (?:\s*[x×*]\s*10\s*\^\s*\(?(?P<power>-?\d{{1,2}})\)?)?
    \s*(?P<unit>[%°]?(?:[a-zμω][a-zμω /]*(?:\^-?\d)?)?)""",
    re.VERBOSE,
)
_LETTER = re.compile(r"(?:option\s*)?\(?([a-z])\)?\.?", re.IGNORECASE)
_UNITS = {"degree": "°", "degrees": "°", "percent": "%", "per cent": "%", "rupees": "rs", "₹": "rs", "rs.": "rs"}
_TRUTH = dict.fromkeys(map(fold, ("true", "t", "yes", "درست", "صحیح", "सही", "सत्य")), True) | dict.fromkeys(
    map(fold, ("false", "f", "no", "غلط", "गलत", "असत्य")), False
)


def same_answer(first: str, second: str) -> bool:
    """Numbers compare by value ("0.5", "1/2" and "½"), and words without case, spacing or a final full stop.

    Units must agree, so "5 cm" is neither "5 m" nor "5".
    """
    return answer_form(first) == answer_form(second)


def option_meant(answer: str, options: Mapping[str, str]) -> str | None:
    """ "b", "(B)", "Option B" and the text of option B are all "B"."""
    if (found := _LETTER.fullmatch(answer.strip())) and found[1].upper() in options:
        return found[1].upper()
    named = [letter for letter, text in options.items() if same_answer(text, answer)]
    return named[0] if len(named) == 1 else None


def answer_form(text: str) -> str:
    """A spelling that all the ways of writing one answer share."""
    text = " ".join(fold(flatten(text)).split()).rstrip(". ")
    if quantity := _quantity(text):
        return quantity
    return re.sub(r"(?<!\d) | (?!\d)", "", text)


def truth_of(text: str) -> bool | None:
    """What a true-or-false answer says, or None if it says neither."""
    return _TRUTH.get(fold(text).strip(". "))


def _quantity(text: str) -> str | None:
    if not (match := _QUANTITY.fullmatch(text)):
        return None
    top, bottom = (Fraction((match[name] or "1").replace(",", "")) for name in ("top", "bottom"))
    unit = match["unit"].strip()
    if not bottom or (match["bottom"] and match["unit"] and text[match.start("unit") - 1].isdigit() and len(unit) == 1):
        return None  # "1/2x" may mean 1/(2x)
    value = (int(match["whole"] or 0) + top / bottom) * Fraction(10) ** int(match["power"] or 0)
    units = "".join(_UNITS.get(name, name).replace(" ", "") for name in (match["money"] or "", unit))
    return f"{'-' if match['sign'] == '-' and value else ''}{value}{units}"
