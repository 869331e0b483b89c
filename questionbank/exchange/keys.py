"""A key as people write it: a letter, a number, or the answer's text."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from questionbank.content.draft import LETTERS
from questionbank.content.numerals import LATIN_LETTERS

Options = Mapping[str, str]
_LEAD = r"(?:(?:option|opt|choice|answer|ans)[\s._:-]*)?"
_LETTER = re.compile(rf"{_LEAD}[(\[]?\s*([a-z])\s*[)\].:]*", re.IGNORECASE)
_NUMBER = re.compile(rf"{_LEAD}[(\[]?\s*(\d)(?:[.,]0+)?\s*[)\].]*", re.IGNORECASE)
_LABELLED = re.compile(rf"{_LEAD}\(?([a-z])\s*[).:-]\s*(.+)", re.IGNORECASE | re.DOTALL)
_AND = r"\s*(?:[,;&|+]|and\b)\s*(?:and\s+)?"
_SEVERAL = re.compile(
    rf"\s*(?:\(?[A-Fa-f]\)?(?:{_AND}\(?[A-Fa-f]\b\)?)+|\([1-5A-Fa-f]\)(?:(?:{_AND}|\s*)\([1-5A-Fa-f]\))+)"
)


def _same(first: str, second: str) -> bool:
    return first.casefold().split() == second.casefold().split()


def letter_in(key: str, options: Options) -> str:
    """ "b", "(B)", "Option B" and "B) its own text" are B."""
    if found := _LETTER.fullmatch(key.strip()):
        return found[1].upper()
    found = _LABELLED.fullmatch(key.strip())
    if found and _same(options.get(found[1].upper(), ""), found[2]):
        return found[1].upper()
    return LATIN_LETTERS.get(key, "")


def names_several(key: str, *, opening: bool = False) -> bool:
    return bool((_SEVERAL.match if opening else _SEVERAL.fullmatch)(key))


def _readings(key: str, options: Options) -> dict[str, str]:
    """The letter that the key means under each way of writing keys that fits it."""
    ways = {}
    if letter := letter_in(key, options):
        ways["letter"] = letter
    if (found := _NUMBER.fullmatch(key)) and int(found[1]) <= len(options):
        ways["position"] = LETTERS[int(found[1]) - 1] if found[1] != "0" else "0"
    exact = [letter for letter, text in options.items() if text == key]
    if named := exact or [letter for letter, text in options.items() if _same(text.rstrip("."), key.rstrip("."))]:
        ways["text"] = named[0]
    return {"text": ways["text"]} if "text" in ways and set(ways.values()) - set(options) else ways


def resolve(
    rows: Sequence[tuple[str, Options]], usual: str = "", *, counts_from_zero: bool = False
) -> list[tuple[str, str]]:
    """Each row's letter, or its key as given, with any doubt. Where a key fits two ways, the other rows decide."""
    readings = [_readings(key, options) if key else {} for key, options in rows]
    plain = Counter(next(iter(ways)) for ways in readings if len(ways) == 1)
    usual = next(iter(plain)) if len(plain) == 1 else usual
    from_zero = counts_from_zero or any(ways.get("position") == "0" for ways in readings)
    resolved = []
    for (key, _), ways in zip(rows, readings, strict=True):
        way = usual if usual in ways else next(iter(ways), "")
        letter, doubt = ways.get(way, key), ""
        if way == "position" and from_zero:
            letter = "A" if letter == "0" else chr(ord(letter) + 1)
            doubt = "" if counts_from_zero else f"Some keys are 0, so “{key}” was counted from 0, as option {letter}."
        elif len(set(ways.values())) > 1 and usual not in ways:
            doubt = f"The key “{key}” may name option {letter}, or be the text of option {ways['text']}."
        resolved.append((letter, doubt))
    return resolved
