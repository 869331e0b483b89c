"""What a printed document holds, before it is set in Word or as a PDF."""

from dataclasses import dataclass

from questionbank.content.render.layout import MARGIN_EM, Entry, texts_of, width_in_characters

PAGE_WIDTH, PAGE_HEIGHT = 595.3, 841.9  # A4, in points
SIDE_MARGIN = 40
GUTTER = 14


@dataclass(frozen=True)
class Layout:
    size: float = 11.5
    columns: int = 1
    answer_space: bool = False
    candidate_lines: bool = True  # name, roll number and date
    watermark: str = ""
    marks_column: bool = True  # a paper whose headings give all its marks needs none

    @property
    def width(self) -> float:
        """Of one column, in points."""
        return (PAGE_WIDTH - 2 * SIDE_MARGIN - GUTTER * (self.columns - 1)) / self.columns

    @property
    def room(self) -> float:
        """For a question's words, in points."""
        return self.width - (2 if self.marks_column else 1) * MARGIN_EM * self.size

    @property
    def characters(self) -> int:
        return width_in_characters(self.room, self.size)


@dataclass(frozen=True)
class Letterhead:
    school: str = ""
    logo: str = ""  # a picture's hash
    board_line: str = ""
    footer: str = ""  # page numbers follow it


@dataclass(frozen=True)
class Header:
    letterhead: Letterhead
    exam: str  # "First Term, 2025-26"
    subject: str  # "Mathematics (041), Class 10"
    time: str
    marks: str
    label: str = ""  # "Set B", "Marking scheme"
    candidate_lines: bool = False


@dataclass(frozen=True)
class Heading:
    text: str
    note: str = ""


@dataclass(frozen=True)
class Instructions:
    lines: tuple[str, ...]
    is_brief: bool = False  # they run on as one paragraph, without a heading


@dataclass(frozen=True)
class Grid:
    table: str  # a pipe table


@dataclass(frozen=True)
class Bubbles:
    rows: tuple[tuple[str, str], ...]  # each question's number, and its letters


Block = Heading | Instructions | Entry | Grid | Bubbles


@dataclass(frozen=True)
class Document:
    header: Header
    layout: Layout
    blocks: tuple[Block, ...]

    def texts(self) -> list[str]:
        """Every piece of markup."""
        texts: list[str] = []
        for block in self.blocks:
            texts += texts_of(block) if isinstance(block, Entry) else []
            texts += (
                [block.table] if isinstance(block, Grid) else block.lines if isinstance(block, Instructions) else []
            )
        return texts
