"""The label that may open a question: "7.", "Q7", "(7)", "1.7", "VII." or, among answers, "Ans 7"."""

import re
from typing import NamedTuple

from questionbank.content.numerals import ROMAN

from ..types import Line
from ..wording import DIRECTIONS, NUMBER

NAMED, BRACKETED, DOTTED, ROMAN_FORM, BARE = "Q", "()", "1.1", "I.", ""
_DOTTED = re.compile(r"(?:Q\.? ?)?([1-9]\d?)\.([1-9]\d?)(?:[.)]\s*(?!\d)|\t|$| (?=[A-Z(“\"][^\s/]|A [a-z]))")
_ROMAN = re.compile(r"(?:Q\.? ?([IVX]{1,4})\b[.):]?|([IVX]{1,4})[.)])\s*")
_ANSWER = re.compile(r"(?:S|A|(?i:sol(?:ution)?|ans(?:wer)?))\s?[.:\-]?\s?(\d{1,4})\s*(?:[.:)\-–]+|(?=\t|\(|$))\s*")
_SQUARE = re.compile(r"\[(\d{1,3})\]\s+(?=\S)")


class Number(NamedTuple):
    name: str  # as it is cited: "7", "1.7", "VII"
    value: int
    form: str
    end: int  # where the label ends in its line
    major: int = 0  # the 1 of "1.7"


def number_of(line: Line, *, among_answers: bool = False) -> Number | None:
    text = line.masked
    if dotted := _DOTTED.match(text):
        return Number(f"{dotted[1]}.{dotted[2]}", int(dotted[2]), DOTTED, dotted.end(), int(dotted[1]))
    if among_answers and (answer := _ANSWER.match(text)):
        return Number(str(int(answer[1])), int(answer[1]), NAMED, answer.end())
    if square := _SQUARE.match(text):
        return Number(square[1], int(square[1]), BRACKETED, square.end())
    match = NUMBER.match(text)
    if not match or (match["prefix"] and DIRECTIONS.match(text)):
        return None
    value = int(match["named"] or match["plain"] or match["bracketed"])
    return Number(str(value), value, _form_of(match), match.end()) if value else None


def roman_number_of(line: Line) -> Number | None:
    match = _ROMAN.match(line.masked)
    name = match and (match[1] or match[2])
    if not match or not name or name.lower() not in ROMAN:
        return None
    return Number(name, ROMAN.index(name.lower()) + 1, ROMAN_FORM, match.end())


def _form_of(match: re.Match[str]) -> str:
    if match["prefix"]:
        return NAMED
    if match["bracketed"]:
        return BRACKETED
    return (match["stop"] or match["tight"] or match["dash"] or BARE).strip()
