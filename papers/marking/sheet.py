"""Where everything is on a bubble sheet, in points from the top left of an A4 page.

A `Sheet` is stored with the approval, and is all that reading needs, so this layout is free to change. What a code's
cells mean is not.
"""

import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from papers.assembly.paper import SET_NAMES, PaperContent
from papers.assembly.sets import all_sets
from questionbank.content.draft import LETTERS

Field = Literal["question", "alternative", "roll", "set"]  # an alternative is the second question of an OR
Point = tuple[float, float]

ROLL_PLACES = 6
PAPER_BITS, PAGE_BITS, CHECK_BITS = 22, 6, 20
CODE_COLUMNS, CODE_ROWS = 24, 2

LEFT, WIDTH = 40.0, 515.0
RADIUS, PITCH = 6.0, 18.0
NUMBER_WIDTH = 38.0
FIRST_ROW, BLOCK_HEIGHT = 272.0, 106.0
ROWS_IN_BLOCK, MOST_BLOCKS_DOWN, MOST_COLUMNS = 5, 5, 4
ROLL_ORIGIN, ROLL_PITCH = (440.0, 94.0), 16.0
SET_ORIGIN = (LEFT + NUMBER_WIDTH, 236.0)


@dataclass(frozen=True)
class Bubble:
    page: int
    field: Field
    index: int  # the question's place in the paper, or the digit's from the left; both from 1
    value: str
    x: float
    y: float
    r: float
    block: int  # the bubbles of a block lie close together, and are found together on a bent page


@dataclass(frozen=True)
class Sheet:
    code: int  # of the paper
    bubbles: tuple[Bubble, ...]
    width: float
    height: float
    corners: tuple[Point, ...]  # the centres of the black squares, clockwise from the top left
    corner_size: float
    code_origins: tuple[Point, ...]  # the top left of each copy of the code
    code_cell: float

    @property
    def pages(self) -> range:
        return range(1, self.bubbles[-1].page + 1)

    def code_cells(self, origin: Point) -> list[Point]:
        """Their centres, in the order of `code_bits`."""
        return [
            (origin[0] + (column + 0.5) * self.code_cell, origin[1] + (row + 0.5) * self.code_cell)
            for row in range(CODE_ROWS)
            for column in range(CODE_COLUMNS)
        ]


def code_bits(code: int, page: int) -> list[bool]:
    """The paper, the page and a checksum. True is black."""
    message = code << PAGE_BITS | page
    check = zlib.crc32(message.to_bytes(4, "big")) % 2**CHECK_BITS
    return [digit == "1" for digit in f"{message:0{PAPER_BITS + PAGE_BITS}b}{check:0{CHECK_BITS}b}"]


def is_a_code(bits: Sequence[bool]) -> bool:
    message = int("".join("1" if bit else "0" for bit in bits[: PAPER_BITS + PAGE_BITS]), 2)
    return list(bits) == code_bits(*divmod(message, 2**PAGE_BITS))


def sheet_for(paper: PaperContent, identity: int) -> Sheet | None:
    """One sheet serves every set. None if the paper has no question with options."""
    rows = _rows_of(paper)
    if not rows:
        return None
    letters = LETTERS[: max(len(item.content.options or ()) for item in paper.items())]
    return lay_out(rows, letters, SET_NAMES[: paper.set_count], identity)


def _rows_of(paper: PaperContent) -> list[tuple[Field, int]]:
    sets = all_sets(paper)
    rows: list[tuple[Field, int]] = []
    for index in range(len(paper.places)):
        places = [one.places[index] for one in sets]
        if any(place.main.content.options for place in places):
            rows.append(("question", index + 1))
        if any(place.alternative and place.alternative.content.options for place in places):
            rows.append(("alternative", index + 1))
    return rows


def lay_out(rows: Sequence[tuple[Field, int]], letters: str, sets: str, identity: int) -> Sheet:
    columns = max(1, min(MOST_COLUMNS, int(WIDTH // (NUMBER_WIDTH + PITCH * len(letters)))))
    on_a_page = columns * MOST_BLOCKS_DOWN * ROWS_IN_BLOCK
    bubbles: list[Bubble] = []
    for page, start in enumerate(range(0, len(rows), on_a_page), 1):
        bubbles += _roll_and_set(page, sets)
        bubbles += _answers(page, rows[start : start + on_a_page], letters, columns)
    return Sheet(
        code=identity % 2**PAPER_BITS,
        bubbles=tuple(bubbles),
        width=595.28,
        height=841.89,
        corners=((40, 40), (555, 40), (555, 802), (40, 802)),
        corner_size=20,
        code_origins=((66, 32), (66, 794)),
        code_cell=8,
    )


def _roll_and_set(page: int, sets: str) -> Iterator[Bubble]:
    for place in range(ROLL_PLACES):
        for digit in range(10):
            x, y = ROLL_ORIGIN[0] + place * PITCH, ROLL_ORIGIN[1] + digit * ROLL_PITCH
            yield Bubble(page, "roll", place + 1, str(digit), x, y, RADIUS, block=0)
    if len(sets) > 1:
        for position, name in enumerate(sets):
            yield Bubble(page, "set", 1, name, SET_ORIGIN[0] + position * PITCH, SET_ORIGIN[1], RADIUS, block=1)


def _answers(page: int, rows: Sequence[tuple[Field, int]], letters: str, columns: int) -> Iterator[Bubble]:
    blocks_down = math.ceil(len(rows) / ROWS_IN_BLOCK / columns)
    for position, (field, index) in enumerate(rows):
        block, row = divmod(position, ROWS_IN_BLOCK)
        column, down = divmod(block, blocks_down)
        left = LEFT + column * (WIDTH // columns) + NUMBER_WIDTH
        y = FIRST_ROW + down * BLOCK_HEIGHT + row * PITCH
        for offset, letter in enumerate(letters):
            yield Bubble(page, field, index, letter, left + offset * PITCH, y, RADIUS, block=2 + block)
