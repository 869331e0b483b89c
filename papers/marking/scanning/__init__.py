"""Reading filled bubble sheets: pictures.py opens a file, locating.py finds the page in a picture, measuring.py weighs
the ink in each bubble, and judging.py says what was meant. Only this module is light to import.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from papers.marking.sheet import Field, Sheet
from questionbank.base.file_types import kind_of

_OTHER_PICTURES = (b"II*\0", b"MM\0*", b"RIFF", b"GIF8")


class Doubt(StrEnum):
    """Why one row of bubbles needs a person."""

    DOUBLE = "double"
    RUBBED_OUT = "rubbed_out"
    FAINT = "faint"
    TICK = "tick"
    UNSEEN = "unseen"
    WRONG_ROW = "wrong_row"


class Outcome(StrEnum):
    READ = "read"
    BLANK = "blank"  # such as the back of a sheet
    OTHER_PAPER = "other_paper"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Mark:
    """What one row holds. With a doubt it has no value."""

    value: str | None = None
    doubt: Doubt | None = None


@dataclass(frozen=True)
class Scan:
    outcome: Outcome
    picture: bytes = b""  # a JPEG; straightened, if the page was found
    page: int = 0
    marks: dict[tuple[Field, int], Mark] = field(default_factory=dict)

    @property
    def roll(self) -> str:
        """Blank if it is in doubt. Places may be left empty before or after the digits, but not among them."""
        places = [mark for (field, _), mark in self.marks.items() if field == "roll"]
        digits = "".join(mark.value or " " for mark in places).strip()
        return str(int(digits)) if digits.isdigit() and not any(mark.doubt for mark in places) else ""


def is_scan(data: bytes) -> bool:
    is_bitmap = data.startswith(b"BM") and data[6:10] == bytes(4)
    is_from_a_phone = data[4:8] == b"ftyp"
    return kind_of(data[:2048]) in ("pdf", "image") or data.startswith(_OTHER_PICTURES) or is_bitmap or is_from_a_phone


def read_pages(name: str, path: Path, sheet: Sheet, start: int, count: int) -> tuple[list[Scan], int]:
    """`count` pages of a file from `start`, and how many it has in all."""
    from .pictures import opened
    from .reading import read_picture

    with opened(name, path) as pages:
        return [
            read_picture(pages.picture(n), sheet) for n in range(start, min(start + count, pages.count))
        ], pages.count
