"""Roll numbers, which people write in several ways."""

import re
import unicodedata

from .sheet import ROLL_PLACES

MAX_ROLL, MAX_NAME = 30, 120


def roll_key(roll: str) -> str:
    """The same for "007", "7" and "۷", and for "a-7" and "A 7"."""
    western = "".join(str(unicodedata.decimal(character, character)) for character in roll)
    pieces = re.findall(r"\d+|[^\W\d_]+", western.upper())
    return "-".join(str(int(piece)) if piece.isdecimal() else piece for piece in pieces)


def in_bubbles(roll: str) -> str:
    """What a student fills in on the sheet: the last digits of their roll. Blank if it has none."""
    digits = "".join(str(unicodedata.decimal(character)) for character in roll if character.isdecimal())
    return digits[-ROLL_PLACES:].zfill(ROLL_PLACES) if digits else ""


def roll_order(roll: str) -> list[tuple[int, str]]:
    """For sorting: 2 comes before 10."""
    return [(len(piece), piece) for piece in roll_key(roll).split("-")]
